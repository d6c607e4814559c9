package behaviour

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/model/event"
)

const (
	scoutsAndKite = `unit "Scouts" { type = "scout team", at = "Rear" }, drone "Kite" { flown_by = "Scouts" },`
	inTheHollow   = `squad "Theirs" { at = "Hollow" },`
)

// sightings lists the events in which one of blue's first sees an enemy.
func (p played) sightings() []event.Event {
	return slices.DeleteFunc(eventsOf[*event.Contact](p), func(e event.Event) bool {
		c := e.Body.(*event.Contact)
		return c.Side != event.Blue || c.Heard
	})
}

func TestADroneDirectsMortarsOntoAnEnemyWhomNobodyElseCanSee(t *testing.T) {
	p := scene{
		blue:    scoutsAndKite + `unit "Mortars" { type = "mortar section", at = "Rear" },`,
		red:     inTheHollow,
		orders:  "0s,Kite,direct fire on Hollow\n",
		minutes: 12,
	}.play(t)

	assert.Equal(t, p.who("Kite").People()[0].Entity, p.firstMissionsEnd().Observer)
	assert.Positive(t, p.fell(event.Red))
	assert.Contains(t, p.radioOf(event.Red), "drone")
	assert.Contains(t, p.radioOf(event.Red), "We are being shelled")
}

func TestADroneComesBackWhenItsBatteryIsLow(t *testing.T) {
	p := scene{blue: scoutsAndKite, orders: "0s,Kite,observe Far\n", minutes: 40}.play(t)

	kite := p.who("Kite").People()[0].Entity
	landed := false
	for at := 5 * event.Minute; at < p.Recording().End(); at += 5 * event.Second {
		pose := p.pose(kite, at)
		landed = landed || pose.Metres().Z < 2 && pose.Flat().Y < 150
	}
	assert.True(t, landed, p.radio())
	assert.Equal(t, event.Fit, p.last("Kite").Health)
}

func TestAJammerKeepsADroneOff(t *testing.T) {
	p := scene{
		catalog: `unit_type "jammers" { echelon = "team", people = { { weapon = "rifle", sensors = { "jammer" } } } }`,
		blue:    scoutsAndKite,
		red:     `unit "Theirs" { type = "jammers", at = "Hollow" },`,
		orders:  "0s,Kite,observe Hollow\n",
		minutes: 6,
	}.play(t)

	assert.Contains(t, p.radio(), "jammed")
	assert.Empty(t, p.sightings())
}

func TestAOneWayDroneStrikesAVehicleAndIsSpent(t *testing.T) {
	p := scene{
		blue:    `team "Ours" { at = "Rear" }, drone "Dart" { type = "one-way drone", flown_by = "Ours" },`,
		red:     `vehicle "Truck" { at = "Hollow" },`,
		orders:  "0s,Dart,strike Hollow\n",
		minutes: 5,
	}.play(t)

	require.Len(t, bodies[*event.Detonation](p), 1, p.radio())
	assert.NotEqual(t, event.Fit, p.last("Truck").Health)
	assert.NotEqual(t, event.Fit, p.last("Dart").Health)
	assert.Zero(t, p.Summary().Sides["blue"].VehiclesLost())
	assert.Contains(t, p.ask("Dart", p.Recording().End(), "why did you fire?"), "strike Hollow")
}

func TestAOneWayDroneWillNotStrikeItsOwnSide(t *testing.T) {
	p := scene{
		blue:    `team "Ours" { at = "Rear" }, squad "Ahead" { at = "Far" }, drone "Dart" { type = "one-way drone", flown_by = "Ours" },`,
		orders:  "0s,Dart,strike Far\n",
		minutes: 3,
	}.play(t)

	assert.Empty(t, bodies[*event.Detonation](p))
	assert.Contains(t, p.radio(), "our men are too close to Far")
}

func TestAUnitThatIsWatchedGetsUnderTheTrees(t *testing.T) {
	p := scene{
		blue:    scoutsAndKite,
		red:     `squad "Theirs" { at = { 1000, 840 } },`,
		orders:  "0s,Scouts,weapons hold\n0s,Kite,observe 1000 840\n",
		minutes: 6,
	}.play(t)

	assert.True(t, p.Recording().Map.Wooded(p.last("Theirs").Flat()), p.radioOf(event.Red))
}

func TestAThermalSightSeesThroughTheDarkButNotThroughAWood(t *testing.T) {
	t.Parallel()
	sees := func(ours, at string) bool {
		s := scene{
			blue:    `unit "Ours" { type = "` + ours + `", at = { 1000, 600 } },`,
			red:     `squad "Theirs" { at = ` + at + ` },`,
			redPlan: `{ "Theirs", "weapons hold" },`,
			orders:  "0s,Ours,weapons hold\n0s,Ours,defend 1000 600 facing north\n",
			atNight: true,
			minutes: 3,
		}
		return len(s.playAgain(t).sightings()) > 0
	}

	assert.False(t, sees("rifle squad", "{ 1000, 860 }"))
	assert.True(t, sees("scout team", "{ 1000, 860 }"))
	assert.False(t, sees("scout team", "{ 1000, 1000 }"))
}

func TestWhoSawUsNamesTheDrone(t *testing.T) {
	p := scene{blue: scoutsAndKite, red: inTheHollow, orders: "0s,Kite,observe Hollow\n", minutes: 4}.play(t)

	first := p.sightings()[0]
	answer := p.ask("Theirs", p.Recording().End(), "Who saw us?")
	assert.Contains(t, answer, "at "+first.Tick.String()+", Kite, a quadcopter, saw")
	assert.Contains(t, p.ask("Theirs", first.Tick-event.Second, "were we spotted"), "no enemy had seen or heard")
}
