package behaviour

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

const graphics = `graphics = {
	route "Route Teal" { "Start", { 60, 15 }, "Hut", { 180, 20 }, { 180, 150 }, { 250, 190 } },
	phase_line "PL Flint" { { 150, 0 }, { 150, 60 } },
	named_area "NAI 1" { at = "Flag", radius = 15 },
	checkpoint "CP Elm" { 170, 130 },
},`

func TestAUnitKeepsToARouteInEitherDirectionAndTripsAPhaseLine(t *testing.T) {
	t.Parallel()
	const squad = "1st Platoon/1st Squad"
	p := drill{
		fields: graphics + `triggers = { trigger { unit = "1st Platoon", crosses = "PL Flint", run = function(game) game:radio("Umpire", "Crossed.") end } },`,
		plan:   "Unit,Out,Back\n" + squad + ",move to CP Elm along route teal in column,move to Start along Route Teal in column",
		until:  10 * time.Minute,
	}.play(t)
	moves := p.tasks("move")
	require.Len(t, moves, 2)
	for _, move := range moves {
		s := move.State(event.Latest)
		nearest := 1e9
		require.Equal(t, event.Complete, s.Status)
		for at := s.Started.Tick; at < s.Since.Tick; at += event.Second {
			nearest = min(nearest, p.at(squad, at).Dist(geom.V(180, 20)))
			assert.Less(t, p.at(squad, at).Y, 145.0, "it leaves the route at its goal")
		}
		assert.Less(t, nearest, 8.0, "it goes by the route's far corner, not straight")
	}
	require.Len(t, p.Facts().Triggers, 1)
	assert.InDelta(t, 140, p.at(squad, p.Facts().Triggers[0].Tick).X, 10, "the first man is on the line")
	assert.Contains(t, p.ask(squad, event.Minute, "why did you go that way?"), "route that we were given")
	_, err := p.Recording().Map.Find("NAI 1")
	assert.NoError(t, err, "the recording keeps the graphics")
}

func TestByBoundsOneHalfIsStillWhileTheOtherRuns20Metres(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `blue = { cell "Five" { at = { 10, 20 }, size = 5 } }, objectives = { objective "There" { unit = "Five", reaches = { 290, 20 } } },`,
		plan:   "Unit,One\nFive,move to 290 20 by bounds",
	}.play(t)
	require.Equal(t, "success", p.Summary().Outcome)
	counts := map[int]int{}
	widest := 0.0
	covering := 0
	for at := 30 * event.Second; at < 60*event.Second; at += event.TicksPerFrame {
		var spots geom.Polygon
		still := 0
		for i, pose := range p.Recording().FrameAt(at).Poses {
			spots = append(spots, pose.Flat())
			if pose.Spot == p.Recording().FrameAt(at - event.TicksPerFrame).Poses[i].Spot {
				still++
				if pose.Stance != event.Standing {
					covering++
				}
			}
		}
		counts[still]++
		widest = max(widest, spots.Bounds().Size().X)
	}
	assert.Greater(t, counts[2], 100, "two hold while three advance")
	assert.Greater(t, counts[3], 100, "and then the two catch up")
	assert.Less(t, counts[0], 45, "all are seldom moving at once")
	assert.InDelta(t, 20, widest, 2)
	assert.Greater(t, covering, 300, "those who hold get down")
	assert.Contains(t,
		p.ask("Five", 40*event.Second, "why"),
		`"bounding overwatch" because the order is to move by bounds`,
	)
}
