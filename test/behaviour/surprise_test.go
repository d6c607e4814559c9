package behaviour

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// passers walk across blue's front, and do not fire first.
const passers = `blue = { squad "Ours" { at = { 130, 60 } } },
	red = { weapons = "hold", cell "Passers" { at = { 280, 150 }, size = 5 } },
	red_plan = matrix { { "Unit", "Walk" }, { "Starts", "at 1:00" }, { "Passers", "move to 100 120 in column" } },`

func TestAnAmbushHoldsItsFireUntilTheEnemyIsInTheKillZone(t *testing.T) {
	t.Parallel()
	p := drill{fields: passers, plan: "Unit,One\nOurs,ambush Flag from 130 70", until: 6 * time.Minute}.play(t)
	require.NotEmpty(t, p.Facts().Fire)
	sprung := p.Facts().Fire[0].Tick
	nearest := 1e9
	for _, person := range p.who("Passers").People() {
		pose, _ := p.Recording().FrameAt(sprung).Pose(person.Entity)
		nearest = min(nearest, pose.Flat().Dist(flag))
	}
	assert.InDelta(t, 22, nearest, 5)
	assert.Contains(t, p.radio(), "Contact:", "they were seen long before")
	assert.Contains(t, p.ask("Ours", sprung-10*event.Second, "why"), `"lie in wait" because nobody has come to it yet`)
	assert.Contains(t, p.ask("Ours", sprung, "why"), `"spring it" because the enemy is in the kill zone`)
}

func TestAnAmbushFellsFourOfFive(t *testing.T) {
	t.Parallel()
	const runs = 10
	d := drill{fields: passers, plan: "Unit,One\nOurs,ambush Flag from 130 70", until: 6 * time.Minute}
	casualties := 0
	for d.seed = range runs {
		casualties += len(d.play(t).Facts().Casualties)
	}
	assert.GreaterOrEqual(t, casualties, 4*runs)
}

func TestObserversReportAndDoNotFire(t *testing.T) {
	t.Parallel()
	p := drill{fields: passers, plan: "Unit,One\nOurs,observe Flag from 130 70", until: 5 * time.Minute}.play(t)
	assert.Contains(t, p.radio(), "Contact:")
	assert.Empty(t, p.Facts().Fire)
}

func TestShootAndScootFiresBrieflyAndEndsOutOfSight(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: guards + harmless + `blue = { squad "Ours" { at = { 135, 75 } } },`,
		orders: "20s,Ours,shoot and scoot House",
		until:  4 * time.Minute,
	}.play(t)
	assert.Contains(t, p.radio(), "Finished shooting at the House and scooting.")
	volley := p.tasks("fire a volley")[0].Updates
	assert.InDelta(t, 20, (volley.Last().Tick - volley[len(volley)-2].Tick).Seconds(), 1)
	m := p.Recording().Map
	assert.Zero(t,
		terrain.Threat{Building: m.Buildings[0]}.Sight(m, m.EyeAt(p.at("Ours", 4*event.Minute).On(geom.Ground), 1.1)),
	)
}

func TestAPatrolWalksItsRouteOutAndBack(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: graphics,
		plan:   "Unit,One\n1st Platoon/1st Squad,patrol Route Teal",
		until:  14 * time.Minute,
	}.play(t)
	assert.Contains(t, p.radio(), "Finished patrolling Route Teal.")
	assert.Less(t,
		p.at("1st Platoon/1st Squad", p.tasks("move")[0].State(event.Latest).Since.Tick).Dist(geom.V(250, 190)),
		5.0,
	)
	assert.Less(t, p.at("1st Platoon/1st Squad", 14*event.Minute).Dist(start), 5.0)
}
