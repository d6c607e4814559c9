package behaviour

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// roadsideAmbush has its kill zone at the Flag, on the road from the Start to Far.
const roadsideAmbush = `map = map "Road" {
	size = { 900, 400 }, point "Start" { 200, 200 }, point "Flag" { 450, 200 }, point "Far" { 850, 200 },
	trees { { 400, 255 }, { 500, 255 }, { 500, 300 }, { 400, 300 } },
	building "Barn" { at = { 300, 120 }, size = { 40, 12 } },
},
graphics = { route "Road" { "Start", "Far" } },
red = { squad "Theirs" { at = { 450, 258 } } },
red_plan = matrix { { "Unit", "Wait" }, { "Theirs", "ambush Flag from 450 258" } },` + harmless

// spanOf returns the least and the greatest x of a unit's men at a time.
func (p played) spanOf(unit string, at event.Tick) (west, east float64) {
	west, east = math.Inf(1), math.Inf(-1)
	for _, pose := range p.poses(unit, at) {
		west, east = min(west, pose.Flat().X), max(east, pose.Flat().X)
	}
	return west, east
}

func TestUnitsThatAreSentTheSameWayGoOneBehindTheOther(t *testing.T) {
	t.Parallel()
	const two = `blue = { platoon "Ours" { at = "Start", squads = 3 }, platoon "Next" { at = "Start", squads = 3 } },
		graphics = { route "Track" { { 130, 200 }, "Flag" } },`
	p := drill{
		fields: plain + two,
		plan: told(
			"move to Flag along Track in column",
		) + "\nNext,move to Flag along Track in column",
		until: 8 * time.Minute,
	}.play(t)

	tail, _ := p.spanOf("Ours", 3*event.Minute)
	_, head := p.spanOf("Next", 3*event.Minute)
	assert.InDelta(t, 15, tail-head, 15)
	assert.Contains(t, p.ask("Next", 20*event.Second, "why"), "another unit is on our route, just ahead")
	assert.Contains(t, p.radio(), "Next: Finished moving")
	assert.NotContains(t, p.radio(), "Unable")
}

func TestAnAmbushedPlatoonDoesNotMarchOnThroughTheKillZone(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: roadsideAmbush + ourPlatoon,
		plan:   told("move to Far along Road in column"),
		until:  10 * time.Minute,
	}.play(
		t,
	)
	assert.Contains(t, p.radio(), "Ambush! We cannot go on")
	require.Len(t, p.tasks("win the firefight"), 1)

	began := p.tasks("win the firefight")[0].Created.Tick
	assert.NotEmpty(t, p.shots("Ours", began, began+30*event.Second))
	hide := geom.V(450, 258)
	assert.Greater(t, p.at("Ours", p.Recording().End()).Dist(hide), p.at("Ours", began).Dist(hide)+30)
	assert.Less(t, p.at("Ours", p.Recording().End()).X, 500.0)
}

func TestBrokenMenWhoArePinnedInAKillZoneGiveUp(t *testing.T) {
	t.Parallel()
	const inTheKillZone = `blue = { squad "Ours" { at = "Flag" } },
		triggers = { trigger { at = "40s", run = function(game) for _ = 1, %d do game:kill("Ours") end end } },`
	prisonersAfterLosing := func(men int) int {
		fields := roadsideAmbush + fmt.Sprintf(inTheKillZone, men)
		return len(bodies[*event.Surrender](drill{fields: fields, plan: told("hold"), until: 2 * time.Minute}.play(t)))
	}
	assert.Equal(t, 3, prisonersAfterLosing(6))
	assert.Zero(t, prisonersAfterLosing(1))
}

func TestAUnitThatFollowsCrawlsOutOfFarFire(t *testing.T) {
	t.Parallel()
	const pair = `blue = { squad "Ours" { at = "Start" }, team "Point" { at = "Start" } },`
	p := drill{
		fields: roadsideAmbush + pair,
		plan:   told("follow Point") + "\nPoint,move to Far along Road in column", until: 7 * time.Minute,
	}.play(t)
	require.Len(t, p.tasks("crawl away"), 1)

	began := p.tasks("crawl away")[0].Created.Tick
	assert.Equal(t, 9, p.countPoses("Ours", began+10*event.Second, isProne))
	assert.Empty(t, p.shots("Ours", began+2*event.Second, began+20*event.Second))
}

func TestNobodyCrossesAGapThatIsUnderFireToDressAWound(t *testing.T) {
	t.Parallel()
	// Each unit is behind a wall of its own, with open ground between.
	const walls = `map = map "Walls" {
		size = { 300, 300 },
		building "Fort" { at = { 150, 60 }, size = { 10, 8 } },
		wall { { 60, 150 }, { 125, 150 }, height = 3 },
		wall { { %d, 150 }, { 240, 150 }, height = 3 },
	},
	opord = { enemy = { { at = "Fort", size = 4 } } },
	red = { weapons = "hold", cell "Theirs" { at = "Fort", size = 1 } },
	blue = { squad "Helpers" { at = { 90, 160 } }, team "Ours" { at = { 210, 160 } } },
	triggers = { trigger { at = "10s", run = function(game) for _ = 1, 4 do game:wound("Ours") end end } },`
	dressings := func(secondWallFrom int) int {
		p := drill{
			fields: fmt.Sprintf(walls, secondWallFrom), plan: "Unit,One\nHelpers,hold", until: 5 * time.Minute,
		}.play(t)
		return len(bodies[*event.Aid](p))
	}
	assert.Positive(t, dressings(125), "the walls meet")
	assert.Zero(t, dressings(175))
}

func TestAReserveGetsOutOfTheEnemysSight(t *testing.T) {
	t.Parallel()
	const besideTheHut = `blue = { squad "Ours" { at = { 120, 60 } } },
		map = map "Range" {
			size = { 300, 200 },
			building "House" { at = { 260, 40 }, size = { 8, 8 } },
			building "Barn" { at = { 120, 35 }, size = { 10, 30 } },
		},
		opord = { enemy = { { at = "House", size = 4 } } },`
	p := drill{fields: besideTheHut, plan: told("stand in reserve"), until: 2 * time.Minute}.play(t)
	end := p.at("Ours", p.Recording().End())
	assert.Less(t, end.X, 115.0)
	assert.InDelta(t, 35, end.Y, 18, "behind the Barn")
}
