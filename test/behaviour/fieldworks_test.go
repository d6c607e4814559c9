package behaviour

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

const minesAcross = `minefield "Mines" { { 0, 600 }, { 1200, 600 }, { 1200, 630 }, { 0, 630 }, known_to = "red" },`

func TestPositionsAreDugInStages(t *testing.T) {
	p := scene{blue: `team "Ours" { at = "Start" },`, orders: "0s,Ours,dig in facing north\n", minutes: 59}.play(t)

	first := p.who("Ours").People()[0].Entity
	depths := []float64{}
	for _, dig := range bodies[*event.Dig](p) {
		if dig.Entity == first {
			depths = append(depths, dig.Depth)
		}
	}
	require.Len(t, depths, 3)
	assert.True(t, slices.IsSorted(depths))
	assert.InDelta(t, terrain.FullDepthM, depths[2], 0.01)
	assert.Less(t, p.last("Ours").Metres().Z, -1.0)
}

func TestMinesAreKnownOnlyOnceFound(t *testing.T) {
	p := scene{
		ground:  minesAcross,
		blue:    `squad "Ours" { at = "Start" },`,
		orders:  "0s,Ours,move to Far\n",
		minutes: 12,
	}.play(
		t,
	)

	found := slices.DeleteFunc(eventsOf[*event.ObstacleFound](p), func(e event.Event) bool {
		return e.Body.(*event.ObstacleFound).Side != event.Blue
	})
	require.Len(t, found, 1, p.radio())
	assert.Equal(t, eventsOf[*event.Detonation](p)[0].Tick, found[0].Tick)
	assert.Contains(t, p.radio(), "ine")
}

func TestOthersUseTheLaneThatEngineersOpen(t *testing.T) {
	p := scene{
		ground:  minesAcross,
		blue:    `unit "Sappers" { type = "engineer squad", at = "Start" }, platoon "Ours" { at = { 400, 400 } },`,
		orders:  "0s,Sappers,breach Mines\n10:00,Ours,move to Far\n",
		minutes: 25,
	}.play(t)

	require.NotEmpty(t, bodies[*event.Lane](p), p.radio())
	assert.Zero(t, p.fell(event.Blue), p.radio())
	assert.Greater(t, p.last("Ours").Flat().Y, 900.0, p.radio())
}

func TestWireThatEngineersLayTurnsATruckAside(t *testing.T) {
	p := scene{
		blue:    `unit "Sappers" { type = "engineer squad", at = "Near" },`,
		red:     `vehicle "Truck" { at = { 600, 1500 } },`,
		redPlan: `{ "Truck", "wait 15:00 then drive to Start" },`,
		orders:  "0s,Sappers,weapons hold\n0s,Sappers,lay wire at 600 520 then move to Wood\n",
		minutes: 22,
	}.play(t)

	assert.Len(t, bodies[*event.ObstacleLaid](p), 16, p.radio())
	truck := p.who("Truck").People()[0].Entity
	for frame := range p.Recording().Frames() {
		if pose, _ := frame.Pose(truck); math.Abs(pose.Flat().Y-520) < 1 {
			require.Greater(t, math.Abs(pose.Flat().X-600), 80.0)
		}
	}
	assert.Less(t, p.last("Truck").Flat().Y, 450.0, p.radioOf(event.Red))
}

func TestATrenchIsClearedBayByBay(t *testing.T) {
	p := scene{
		ground:  `trench "Line" { { 600, 520 }, { 660, 520 } },`,
		blue:    `squad "Ours" { at = { 520, 520 } },`,
		orders:  "0s,Ours,clear Line\n",
		minutes: 10,
	}.play(t)

	bays := p.tasks("clear bay")
	require.Len(t, bays, 5, p.radio())
	assert.Equal(t, event.Complete, p.tasks("clear area")[0].State(p.Recording().End()).Status)
	assert.Zero(t, p.fell(event.Blue))
}

func TestABayIsBombedAgainIfAManFallsGoingIntoIt(t *testing.T) {
	s := scene{
		ground:  `trench "Line" { { 600, 520 }, { 612, 520 } },`,
		blue:    `squad "Ours" { at = { 570, 520 } },`,
		orders:  "0s,Ours,clear Line\n",
		minutes: 3,
	}
	unopposed := s.play(t)
	require.Len(t, unopposed.tasks("grenade the bay"), 1)

	thrown := eventsOf[*event.Launch](unopposed)[0].Tick
	s.meddle = wound(thrown-thrown%event.Second+4*event.Second, "Ours", func(string) bool { return true })
	opposed := s.playAgain(t)

	assert.Len(t, opposed.tasks("grenade the bay"), 2, opposed.radio())
	assert.Equal(t, event.Complete, opposed.tasks("clear area")[0].State(opposed.Recording().End()).Status)
}
