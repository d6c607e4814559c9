package behaviour

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// This file is the infantry orders that give fire, and what fire does to those who are under it.

const squadAtFlag = `blue = { squad "Ours" { at = "Flag" } },`

// shots returns the rounds that a unit or a person fired from one time until another.
func (p played) shots(who string, from, until event.Tick) (all []event.Event) {
	isTheirs := map[event.EntityID]bool{}
	for _, person := range p.who(who).People() {
		isTheirs[person.Entity] = true
	}
	for _, e := range p.Recording().Events() {
		round, ok := e.Body.(*event.Fire)
		if ok && isTheirs[round.Shooter] && e.Tick >= from && e.Tick < until {
			all = append(all, e)
		}
	}
	return all
}

// landingNear counts the rounds that were aimed within 15 m of a spot.
func landingNear(spot geom.Vec, shots []event.Event) (n int) {
	for _, e := range shots {
		if e.Body.(*event.Fire).To.Flat().Within(spot, 15) {
			n++
		}
	}
	return n
}

// firstDecision returns the name of the first of a unit to make a decision that passes a test, and when he did.
func (p played) firstDecision(unit string, test func(*event.Decision) bool) (string, event.Tick) {
	p.t.Helper()
	names := map[event.EntityID]string{}
	for _, person := range p.who(unit).People() {
		names[person.Entity] = person.Name
	}
	for _, e := range p.Recording().Events() {
		d, ok := e.Body.(*event.Decision)
		if ok && names[d.Entity] != "" && test(d) {
			return names[d.Entity], e.Tick
		}
	}
	require.FailNow(p.t, "nobody made such a decision", p.radio())
	return "", 0
}

func chose(option string) func(*event.Decision) bool {
	return func(d *event.Decision) bool { return d.Choice == option }
}

func TestSuppressKeepsUpFireOnAPlaceWhereNobodyIsKnownToBe(t *testing.T) {
	t.Parallel()
	for order, from := range map[string]geom.Vec{"suppress House": start, "suppress House from 60 70": geom.V(60, 70)} {
		p := drill{fields: ourSquad, plan: told(order), until: 3 * time.Minute}.play(t)
		assert.Less(t, p.at("Ours", 3*event.Minute).Dist(from), 10.0, order)
		for at := event.Minute; at < 3*event.Minute; at += 30 * event.Second {
			shots := p.shots("Ours", at, at+30*event.Second)
			assert.Greater(t, len(shots), 30, order)
			assert.Equal(t, len(shots), landingNear(theHouse, shots), order)
		}
	}
}

func TestSuppressionLastsUntilTheTimeOfTheNextTask(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: squadAtFlag, plan: "Unit,One,Two\nStarts,,at 1:00\nOurs,suppress House,hold", until: 90 * time.Second,
	}.play(t)
	assert.NotEmpty(t, p.shots("Ours", 50*event.Second, event.Minute))
	assert.Empty(t, p.shots("Ours", 65*event.Second, 90*event.Second))
}

func TestAnAttackByFireDestroysTheEnemyWithoutClosing(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: squadAtFlag + theirs("{ 220, 160 }", "cease fire"),
		plan:   told("attack by fire 220 160 from Flag"), until: 3 * time.Minute,
	}.play(t)
	end := p.Recording().End()
	isFit := func(pose event.Pose) bool { return pose.Health == event.Fit }
	assert.LessOrEqual(t, p.countPoses("Theirs", end, isFit), 1)
	assert.Less(t, p.at("Ours", end).Dist(flag), 15.0)
}

func TestAnAttackByFireIsHeavierThanSupport(t *testing.T) {
	t.Parallel()
	rounds := func(order string) int {
		p := drill{fields: squadAtFlag + guards + harmless, plan: told(order), until: 90 * time.Second}.play(t)
		return len(p.shots("Ours", 30*event.Second, 90*event.Second))
	}
	assert.Greater(t, 2*rounds("attack by fire House from Flag"), 3*rounds("support by fire House from Flag"))
}

func TestIsolatePutsTeamsOnBothSidesWhoFireOnAnyoneLeaving(t *testing.T) {
	t.Parallel()
	const farm = `map = map "Farm" {
		size = { 500, 400 }, building "Hut" { at = { 300, 200 }, size = { 6, 5 } }, point "Start" { 150, 200 },
	},
	red = { cell "Theirs" { at = "Hut", size = 2 } },
	red_plan = matrix { { "Unit", "One", "Two" }, { "Starts", "", "at 3:00" },
		{ "Theirs", "weapons hold", "run to 480 200" } },`
	p := drill{fields: farm + ourSquad + harmless, plan: told("isolate Hut"), until: 4 * time.Minute}.play(t)
	hut := geom.V(300, 200)
	a := hut.Toward(p.at("Ours/Team A", 3*event.Minute))
	b := hut.Toward(p.at("Ours/Team B", 3*event.Minute))
	assert.Less(t, a.Dot(b), -0.3, "the hut is between them")
	assert.Positive(t, max(a.X, b.X), "one of them watches its far side")
	isAimed := func(e event.Event) bool { return e.Body.(*event.Fire).Target != 0 }
	assert.True(t, slices.ContainsFunc(p.shots("Ours", 3*event.Minute, 4*event.Minute), isAimed))
}

func TestAFiringLineDoesNotFormAlongADitchThatPointsAtItsTarget(t *testing.T) {
	t.Parallel()
	const ditch = `map = map "Ditch" {
		size = { 400, 200 }, building "Hut" { at = { 300, 100 }, size = { 6, 5 } }, point "Start" { 100, 100 },
		ditch { { 60, 100 }, { 160, 100 } },
	},`
	p := drill{fields: ditch + ourSquad, plan: told("suppress Hut from 120 100"), until: 90 * time.Second}.play(t)
	inTheDitch := func(pose event.Pose) bool { return math.Abs(pose.Flat().Y-100) < 0.5 }
	assert.LessOrEqual(t, p.countPoses("Ours", 90*event.Second, inTheDitch), 1)
}

func TestLiftFireStopsSuppressionAndTheMenSayWhy(t *testing.T) {
	t.Parallel()
	for _, to := range []string{"Ours", "Ours/Team A"} {
		p := drill{
			fields: squadAtFlag, plan: told("suppress House"), orders: "40s," + to + ",lift fire", until: time.Minute,
		}.play(t)
		assert.Contains(t, p.radio(), "Wilco, lifting fire.")
		assert.NotEmpty(t, p.shots(to, 0, 40*event.Second))
		assert.Empty(t, p.shots(to, 45*event.Second, event.Minute))
		man := p.who(to).People()[1].Name
		assert.Contains(t, p.ask(man, event.Minute, "why aren't you firing?"), "my orders are to lift my fire")
	}
}

func TestShiftFireMovesTheFireAndNotTheMen(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: squadAtFlag, plan: told("suppress House"), until: 90 * time.Second,
		orders: "30s,Ours,lift fire\n40s,Ours,shift fire to 220 160",
	}.play(t)
	shots := p.shots("Ours", 45*event.Second, 90*event.Second)
	assert.Greater(t, len(shots), 30)
	assert.Equal(t, len(shots), landingNear(geom.V(220, 160), shots))
	assert.Less(t, p.at("Ours", 40*event.Second).Dist(p.at("Ours", 90*event.Second)), 3.0)
}

func TestTheRapidRateFiresAboutTwiceAsMuchUntilTheSustainedIsOrdered(t *testing.T) {
	t.Parallel()
	for _, order := range []string{"rate rapid then suppress House", "suppress House then rate rapid"} {
		p := drill{
			fields: squadAtFlag, plan: told(order), orders: "1:20,Ours,rate sustained", until: 140 * time.Second,
		}.play(t)
		rapid := len(p.shots("Ours", 20*event.Second, 80*event.Second))
		sustained := len(p.shots("Ours", 80*event.Second, 140*event.Second))
		assert.InDelta(t, 2, float64(rapid)/float64(sustained), 0.5, order)
	}
}

func TestSupportingFireLiftsByItselfAsFriendsClose(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `blue = { squad "Ours" { at = "Flag" }, squad "Assault" { at = { 220, 20 } } },`,
		plan:   told("suppress House") + "\nAssault,wait 20s then assault House", until: 3 * time.Minute,
	}.play(t)
	arrives := p.firstWithin("Assault", 8, theHouse)
	assert.NotEmpty(t, p.shots("Ours", 0, p.firstWithin("Assault", 50, theHouse)))
	assert.Empty(t, p.shots("Ours", arrives, p.Recording().End()))
	assert.Empty(t, bodies[*event.Casualty](p))
	man := p.who("Ours").People()[1].Name
	assert.Contains(t, p.ask(man, arrives+10*event.Second, "why aren't you firing?"), "our men are too close")
}

func TestARiflemanReloadsAfterEachMagazineAndSaysSo(t *testing.T) {
	t.Parallel()
	const magazine, reload = 30, 4 * event.Second // the rifle's, in the catalog
	p := drill{fields: squadAtFlag, plan: told("suppress House then rate rapid"), until: 2 * time.Minute}.play(t)
	man := p.who("Ours").People()[0].Name
	shots := p.shots(man, 0, p.Recording().End())
	require.Greater(t, len(shots), magazine)
	emptied := shots[magazine-1].Tick
	assert.GreaterOrEqual(t, shots[magazine].Tick-emptied, reload)
	assert.Contains(t, p.ask(man, emptied+reload/2, "what are you doing?"), "reloading")
	assert.Contains(t, p.ask(man, emptied+reload/2, "why aren't you firing?"), "my magazine is empty")
}

func TestMenGoToGroundUnderEffectiveFireAndSayWhy(t *testing.T) {
	t.Parallel()
	const forces = `blue = { squad "Ours" { at = { 250, 200 } } }, red = { squad "Theirs" { at = "Flag" } },`
	p := drill{fields: plain + forces + harmless, plan: told("move to 400 200 in line"), until: time.Minute}.play(t)
	man, dropped := p.firstDecision("Ours", chose("go to ground"))
	assert.Regexp(t, `the fire is too close to walk through \(\d+% suppression`, p.ask(man, dropped, "why?"))
	assert.Contains(t, p.ask(man, dropped, "why aren't you moving?"), "the fire is too close to walk through")
	assert.True(t, isProne(p.pose(p.who(man).People()[0].Entity, dropped+2*event.Second)))
	assert.NotEmpty(t, p.shots("Theirs", 0, dropped+1))
}
