package behaviour

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/model/event"
)

func (p played) roundsOf(weapon string) []*event.Fire {
	return slices.DeleteFunc(bodies[*event.Fire](p), func(f *event.Fire) bool { return f.Weapon != weapon })
}

func TestMechanisedInfantryRideUpAndAssaultUnderTheirVehiclesFire(t *testing.T) {
	t.Parallel()
	s := scene{
		ground:  `building "Farm" { at = { 600, 1300 }, size = { 14, 10 } },`,
		blue:    `unit "Ours" { type = "mechanised platoon", at = "Rear" },`,
		red:     `team "Theirs" { at = "Farm" },`,
		redPlan: `{ "Theirs", "defend Farm" },`,
		orders:  "0s,Ours,attack Farm\n",
		minutes: 30,
	}

	taken := 0
	for s.seed = range 6 {
		p := s.playAgain(t)
		leader := p.who("Ours").People()[0].Entity
		assert.NotZero(t, p.pose(leader, 2*event.Minute).Carrier)
		assert.NotEmpty(t, p.roundsOf("autocannon"))
		if p.tasks("attack")[0].State(p.Recording().End()).Status == event.Complete {
			taken++
		}
	}
	assert.GreaterOrEqual(t, taken, 4)
}

func TestATankPlatoonAttacksAsOne(t *testing.T) {
	p := scene{
		blue:    `unit "Ours" { type = "tank platoon", at = "Rear" },`,
		red:     `squad "Theirs" { at = "Far" },`,
		orders:  "0s,Ours,attack Far\n",
		minutes: 15,
	}.play(t)

	for _, tank := range p.who("Ours").People() {
		assert.Greater(t, p.pose(tank.Entity, p.Recording().End()).Flat().Y, 800.0, p.radio())
	}
}

func TestAMissileTakesTimeToFly(t *testing.T) {
	p := scene{
		catalog: `weapon "sure" { like = "guided missile", accuracy = 1 }
		  unit_type "crew" { echelon = "team", people = { { weapon = "rifle", heavy_weapon = "sure" }, { weapon = "rifle" } } }`,
		blue:    `unit "Ours" { type = "crew", at = "Rear" },`,
		red:     `vehicle "Carrier" { type = "carrier", at = "Far" },`,
		redPlan: `{ "Carrier", "weapons hold" },`,
		orders:  "0s,Ours,defend Rear facing north\n",
		minutes: 6,
	}.play(t)

	require.NotEmpty(t, p.roundsOf("sure"), p.radio())
	for _, damage := range eventsOf[*event.Damage](p) {
		assert.Greater(t, damage.Tick-p.Facts().Event(damage.Cause).Tick, 4*event.Second)
	}
	assert.NotEmpty(t, bodies[*event.Damage](p))
}

func TestMedicsCarryAnotherUnitsCasualtyToAnAmbulance(t *testing.T) {
	p := scene{
		blue: `squad "Ours" { at = "Near" }, unit "Medics" { type = "medical team", at = "Start" },
		  vehicle "Ambulance" { type = "ambulance", at = "Start" },`,
		orders:  "1:00,Medics,evacuate casualties of Ours to Ambulance\n",
		meddle:  wound(5*event.Second, "Ours", func(weapon string) bool { return strings.Contains(weapon, "machine") }),
		minutes: 12,
	}.play(t)

	casualty := bodies[*event.Casualty](p)[0].Entity
	assert.Equal(t, p.who("Ambulance").People()[0].Entity, p.pose(casualty, p.Recording().End()).Carrier, p.radio())
}

func TestConsolidatingReportsAndSendsThePrisonersBack(t *testing.T) {
	giveUp := func(e *exercise) {
		for _, id := range e.roster.Find(event.Red, "Theirs").People() {
			if e.now() == event.Second {
				e.world.Surrender(e.world.Entity(id), event.First)
			}
		}
	}
	p := scene{
		blue:    `squad "Ours" { at = "Start" },`,
		red:     `team "Theirs" { at = { 600, 560 } },`,
		redPlan: `{ "Theirs", "weapons hold" },`,
		orders:  "0s,Ours,weapons hold\n0s,Ours,move to 600 540 then consolidate\n",
		meddle:  giveUp,
		minutes: 14,
	}.play(t)

	assert.NotEmpty(t, bodies[*event.Escort](p), p.radio())
	assert.InDelta(t, 400, p.last("Theirs").Flat().Y, 30, p.radio())
	assert.Equal(t, event.Complete, p.tasks("send a report")[0].State(p.Recording().End()).Status)
}

func TestIdleTanksDriveOffFromMissilesThatTheyCannotAnswer(t *testing.T) {
	p := scene{
		catalog: `weapon "wild" { like = "guided missile", accuracy = 0.01 }
		  unit_type "crew" { echelon = "team", people = { { weapon = "rifle", heavy_weapon = "wild" }, { weapon = "rifle" } } }`,
		blue:    `unit "Ours" { type = "tank platoon", at = "Start" },`,
		red:     `unit "Theirs" { type = "crew", at = "Far" },`,
		redPlan: `{ "Theirs", "defend Far facing south" },`,
		orders:  "0s,Ours,cease fire\n",
		minutes: 6,
	}.play(t)

	require.NotEmpty(t, p.roundsOf("wild"), p.radio())
	missile := p.roundsOf("wild")[0]
	rangeAt := func(at event.Tick) float64 { return p.pose(missile.Target, at).Flat().Dist(missile.From.Flat()) }
	assert.Greater(t, rangeAt(p.Recording().End()), rangeAt(0)+50, p.radio())
}
