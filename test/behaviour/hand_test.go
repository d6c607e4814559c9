package behaviour

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

const fiveMen = `blue = { cell "Ours" { at = { 250, 350 }, size = 5 }, helicopter "Hawk" { at = "Pad", facing = 90 }, vehicle "Truck" { at = { 480, 300 }, facing = 90 } },`

// offsets returns where the men of Ours stand from their reference point, to half a metre: x forward, and y to the
// right.
func (p played) offsets(at event.Tick) (all [][2]float64) {
	frame := p.Recording().FrameAt(at)
	require.NotEmpty(p.t, frame.Blips)
	ref := frame.Blips[len(frame.Blips)-1]
	for _, man := range p.who("Ours").People() {
		off := axesOf(event.Pose{Spot: ref.Spot, HeadingDeg: ref.HeadingDeg}).ToLocal(p.pose(man.Entity, at).Flat())
		all = append(all, [2]float64{geom.Round(2*off.Y, 0) / 2, geom.Round(2*off.X, 0) / 2})
	}
	return all
}

func TestASteeredTeamTakesUpTheReferenceOffsets(t *testing.T) {
	t.Parallel()
	p := airfield(fiveMen, `1s,Ours,by hand speed 1.4 turn 3 in wedge
		30s,Ours,by hand speed 0 turn 0
		1:00,Ours,by hand in line
		2:00,Ours,by hand in column
		3:00,Ours,by hand in none speed 1.4
		3:30,Ours,by hand speed 0
		4:00,Ours,by hand in hold speed 1
		4:20,Ours,by hand speed 0`, 5).play(t)
	column := [][2]float64{{7.5, 0}, {2.5, 0}, {-2.5, 0}, {-7.5, 0}, {-12.5, 0}}
	assert.Equal(t, [][2]float64{{-5, 0}, {-10, 5}, {-10, -5}, {-15, 10}, {-15, -10}}, p.offsets(59*event.Second))
	assert.Equal(t, [][2]float64{{0, -5}, {0, -10}, {0, -15}, {0, -20}, {0, -25}}, p.offsets(119*event.Second))
	assert.Equal(t, column, p.offsets(179*event.Second))
	assert.Equal(t, column, p.offsets(239*event.Second), "under none they keep their offsets")
	assert.InDelta(t, 42, p.at("Ours", 179*event.Second).Dist(p.at("Ours", 239*event.Second)), 1)
	assert.InDelta(t,
		0,
		p.at("Ours", 239*event.Second).Dist(p.at("Ours", 299*event.Second)),
		0.01,
		"under hold they stay",
	)
	assert.InDelta(t, 7.5-20, p.offsets(299 * event.Second)[0][0], 0.5, "while the point moves")
	assert.Contains(t, p.ask("Ours", 10*event.Second, "why"), "moving by hand")
}

func TestASteeredTeamBoundsTwentyMetresAtATime(t *testing.T) {
	t.Parallel()
	p := airfield(fiveMen, "1s,Ours,by hand in line\n30s,Ours,by hand in bound speed 1", 2).play(t)
	gone := func(at event.Tick) (all []float64) {
		for _, man := range p.who("Ours").People() {
			all = append(all, p.pose(man.Entity, at).Flat().Dist(p.pose(man.Entity, 30*event.Second).Flat()))
		}
		return all
	}
	assert.InDeltaSlice(t, []float64{0, 0, 20, 20, 20}, gone(41*event.Second), 1.5)
	assert.InDeltaSlice(t, []float64{20, 20, 20, 20, 20}, gone(51*event.Second), 1.5)
	assert.InDeltaSlice(t, []float64{20, 20, 40, 40, 40}, gone(61*event.Second), 1.5)
}

func TestAManLeavesIsSteeredAndRejoinsWithoutAJump(t *testing.T) {
	t.Parallel()
	p := airfield(fiveMen, `1s,Ours,by hand in wedge
		30s,Ours,by hand man 5 leave
		31s,Ours,by hand man 5 speed 2
		51s,Ours,by hand man 5 join
		1:30,Ours,by hand in none
		1:31,Ours,by hand man 1 speed 1
		1:36,Ours,by hand man 1 speed 0`, 2).play(t) // the invariants refuse any jump
	wedge := p.offsets(29 * event.Second)
	assert.InDelta(t, 25, p.offsets(52 * event.Second)[4][0], 2.5)
	assert.Equal(t, wedge[:4], p.offsets(52 * event.Second)[:4])
	assert.Equal(t, wedge, p.offsets(89*event.Second))
	assert.Equal(t,
		append([][2]float64{{0, 0}}, wedge[1:]...),
		p.offsets(119*event.Second),
		"under none he moves within the team",
	)
}

func TestVehiclesAreSteeredByHandButNotIntoHarm(t *testing.T) {
	t.Parallel()
	p := airfield(fiveMen, `1s,Hawk,by hand climb 3
		40s,Hawk,by hand climb 0 speed 20
		1:04.5,Hawk,by hand speed 0
		1:20,Hawk,by hand climb -3
		2:00,Hawk,by hand speed 10 climb 0
		2:12,Hawk,by hand speed 0 climb -3
		1s,Truck,by hand speed 14`, 3).play(t)
	hawk := p.who("Hawk").People()[0].Entity
	assert.InDelta(t, 42, p.pose(hawk, event.Minute).Metres().Z, 5)
	over := p.pose(hawk, 119*event.Second)
	assert.True(t, p.Recording().Map.InWater(over.Flat()) && over.Z > 200, "it will not land in the river: %+v", over)
	assert.Zero(t, p.last("Hawk").Z, "but does beyond it")
	assert.InDelta(t, 592, p.last("Truck").Flat().X, 6, "the truck stops at the bank")
}

func TestATruckIsNotSteeredOffARoadIntoTheTrees(t *testing.T) {
	t.Parallel()
	const forestTrack = `map = map "Forest" {
		size = { 200, 200 },
		trees { { 10, 10 }, { 190, 10 }, { 190, 190 }, { 10, 190 } },
		road { { 70, 5 }, { 130, 195 }, width = 3.5 },
	},
	blue = { vehicle "Truck" { type = "truck", at = { 100, 100 } }, team "Ours" { at = { 70, 5 } } },`
	for _, turn := range []string{"-25", "-10", "10", "25"} {
		p := drill{fields: forestTrack, orders: "1s,Truck,by hand speed 1 turn " + turn, until: time.Minute}.play(t)
		assert.True(t, p.Recording().Map.OnRoad(p.last("Truck").Flat()), turn)
	}
}
