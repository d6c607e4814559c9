package behaviour

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// This file is what leaders and their men decide for themselves, where an order is silent.

// steadfast makes a fight in which nobody is hit and nobody's nerve fails.
const steadfast = `values = {
	["fighter.skill"] = 0, ["soldier.skill"] = 0, ["fighter.resolve"] = 1, ["soldier.resolve"] = 1,
},`

func TestDefendersLeaveTheWindowsForTheDoorsWhenTheEnemyIsAtTheWalls(t *testing.T) {
	t.Parallel()
	d := drill{fields: squadAtFlag + guards + steadfast, plan: told("clear House"), until: 2 * time.Minute}
	isAtTheWalls := func(pose event.Pose) bool { return pose.Flat().Within(theHouse, 14) }

	inTime := 0 // they learn that he is there in about half of all runs
	for d.seed = range 20 {
		p := d.play(t)
		if drills := p.tasks("cover the doors"); drills != nil {
			inTime++
			assert.Positive(t, p.countPoses("Ours", drills[0].Created.Tick, isAtTheWalls))
		}
	}
	assert.GreaterOrEqual(t, inTime, 4)
}

func TestAPlatoonKeepsInsideANarrowWoodThatPassesTheEnemy(t *testing.T) {
	t.Parallel()
	p := onGround(
		`trees { { 0, 0 }, { 50, 0 }, { 50, 400 }, { 0, 400 } }`,
		`blue = { platoon "Ours" { at = { 25, 60 }, squads = 3 } },
		red = { cell "Post" { at = { 260, 200 }, size = 3 } },
		opord = { enemy = { { at = { 260, 200 }, size = 3 } } },`,
		"1s,Ours,move to 25 330",
		5,
	).play(t)
	isAtTheEdge := func(pose event.Pose) bool { return pose.Flat().X > 45 }
	for at := event.Minute; at < p.Recording().End(); at += 20 * event.Second {
		assert.Zero(t, p.countPoses("Ours", at, isAtTheEdge))
	}
	assert.Empty(t, p.shots("Post", 0, 5*event.Minute))
}

func TestTheHouseByTheGateIsClearedBeforeTheOneBehindTheWall(t *testing.T) {
	t.Parallel()
	p := onGround(
		`wall { { 340, 204 }, { 340, 230 }, { 260, 230 }, { 260, 170 }, { 340, 170 }, { 340, 196 }, height = 2.5 },
		building "Barn" { at = { 275, 200 }, size = { 10, 8 } }, building "Lodge" { at = { 325, 185 }, size = { 8, 8 } },
		area "Farm" { at = { 300, 200 }, radius = 45 }`,
		`blue = { squad "Ours" { at = { 180, 200 } } },`,
		"1s,Ours,clear Farm",
		1,
	).play(t)
	assert.Equal(t, "the Lodge", p.tasks("clear building")[0].Target)
}

func TestSupportingFireStaysOnItsPlaceWhileAnotherEnemyIsOnlyInSight(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: squadAtFlag + harmless + theirs("{ 200, 185 }", "weapons hold then wait 5 min") + `
			opord = { enemy = { { at = { 200, 185 }, size = 4 } } },`,
		plan: told("suppress Hut"), until: 90 * time.Second,
	}.play(t)
	shots := p.shots("Ours", 30*event.Second, 90*event.Second)
	require.NotEmpty(t, shots)
	assert.Equal(t, len(shots), landingNear(geom.V(120, 40), shots))
}

func TestADefenceThatIsPinnedCloseToItsPostsIsNotGivenUp(t *testing.T) {
	t.Parallel()
	p := onGround(
		`area "Knoll" { at = { 300, 200 }, radius = 30 }`,
		steadfast+`blue = { weapons = "hold", squad "Ours" { at = { 300, 200 } } },
		red = { cell "Gunners" { at = { 300, 300 }, size = 12 } },`,
		"10s,Ours,defend Knoll",
		3,
	).play(t)
	assert.Contains(t, p.radio(), "In position, defending")
	assert.NotContains(t, p.radio(), "Unable to defend")
}

func TestAnOrderToHoldFireAtHHourIsInTimeForTheFirstRound(t *testing.T) {
	t.Parallel()
	p := onGround(
		"",
		`blue = { platoon "Ours" { at = { 300, 200 } } }, red = { cell "Theirs" { at = { 330, 200 }, size = 4 } },`+harmless,
		"0s,Ours,cease fire",
		1,
	).play(t)
	assert.Empty(t, p.shots("Ours", 0, 10*event.Second))
}
