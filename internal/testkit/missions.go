package testkit

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"hotwash/internal/base/geom"
)

const drill = `mission "Drill" {
  map = map "Range" {
    size = { 300, 200 },
    building "House" { at = { 220, 100 }, size = { 14, 11 }, floors = 2 },
    building "Hut" { at = { 120, 40 }, size = { 6, 5 } },
    water { { 20, 140 }, { 90, 140 }, { 90, 195 }, { 20, 195 } },
    point "Start" { 30, 60 },
    point "Flag" { 130, 120 },
    point "Lake" { 55, 168 },
    area "Yard" { at = { 120, 45 }, radius = 25 },
  },
  time_limit = "15:00",
  blue = {
    commander { at = "Start" },
    platoon "1st Platoon" { at = "Start", squads = 2 },
    platoon "2nd Platoon" { at = "Start", squads = 2 },
  },
  %s
}
`

// Drill returns a small mission with no enemy and no plan, and with some more fields, which replace its own.
func Drill(fields string) string { return fmt.Sprintf(drill, fields) }

// Generated returns a mission with the schoolhouse's odds and a sensible plan: one platoon gives supporting fire, and
// another clears. Its bad plan is a rush. The building's size, floors and angle, the walls, water and houses in the
// way, and the platoons' size all come from n.
func Generated(n int) string {
	r := rand.New(rand.NewPCG(uint64(n), 2026))
	between := func(lo, hi float64) float64 { return geom.Round(lo+(hi-lo)*r.Float64(), 1) }
	pair := func(p geom.Vec) string { return fmt.Sprintf("{ %.1f, %.1f }", p.X, p.Y) }
	// The attack comes up the local y axis.
	axes := geom.Axes{Origin: geom.V(300, 300), Forward: geom.Dir(between(0, 360))}
	at := func(x, y float64) string { return pair(axes.ToMap(geom.V(x, y))) }
	var m strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&m, "    "+format+",\n", args...) }

	add(
		`building "Target" { at = %s, size = { %g, %g }, floors = %d, facing = %g }`,
		at(0, 0),
		between(5, 40),
		between(5, 22),
		1+r.IntN(4),
		between(0, 360),
	)
	for range 2 + r.IntN(6) {
		spot := geom.Dir(between(-100, 130)).Scale(between(45, 110))
		add(
			`building { at = %s, size = { %g, %g }, floors = %d, facing = %g }`,
			at(spot.X, spot.Y),
			between(5, 16),
			between(5, 12),
			1+r.IntN(2),
			between(0, 360),
		)
	}
	for range 1 + r.IntN(3) {
		x := between(-20, 60)
		y := between(-110, -35)
		add(
			`wall { %s, %s, %s, height = %g }`,
			at(x, y),
			at(x+between(30, 70), y+between(-10, 10)),
			at(x+between(70, 90), y+between(15, 30)),
			between(1, 2.5),
		)
	}
	y := between(-200, -180)
	if r.IntN(2) == 0 { // a river with one bridge, or else a pond
		add(`water { %s, %s, %s, %s }`, at(-450, y), at(450, y), at(450, y+14), at(-450, y+14))
		x := between(-60, 60)
		add(`road { %s, %s, width = %g }`, at(x, y-30), at(x, y+40), between(3, 7))
	} else {
		add(
			`water { %s, %s, %s, %s }`,
			at(-50, y-10),
			at(between(20, 70), y-15),
			at(60, y+25),
			at(-40, y+between(15, 30)),
		)
	}
	add(`trees { %s, %s, %s, %s }`, at(20, -160), at(130, -160), at(130, -115), at(20, -120))
	add(`hill { at = %s, radius = 60, height = %g }`, at(-115, -125), between(2, 9))
	add(`point "Assembly" %s, point "Support" %s, point "Attack" %s`, at(0, -255), at(-105, -115), at(70, -135))
	squads := 1 + r.IntN(5)
	return fmt.Sprintf(generated, n, m.String(), squads, max(1, (8*squads+1)/3), (25*squads+2)/3)
}

const generated = `mission "Generated %d" {
  map = map "Generated" {
    size = { 600, 600 },
%s  },
  time_limit = "40:00",
  blue = {
    commander { at = "Assembly" },
    platoon "Base" { at = "Assembly", squads = %[3]d },
    platoon "Assault" { at = "Assembly", squads = %[3]d },
    platoon "Reserve" { at = "Assembly", squads = %[3]d },
  },
  red = { cell "Guards" { at = "Target", size = %d } },
  civilians = { crowd "Walkers" { at = "Attack", size = 5 } },
  red_plan = matrix { { "Unit", "Hold" }, { "Guards", "defend Target" } },
  sample_plan = matrix {
    { "Unit", "Approach", "Assault" },
    { "Starts", "at H+00:00", "when ready" },
    { "Base", "support by fire Target from Support", "" },
    { "Assault", "move to Attack in column", "clear Target" },
    { "Reserve", "hold", "" },
  },
  bad_plan = matrix { { "Unit", "Rush" }, { "Assault", "clear Target" } },
  objectives = {
    objective "Clear" { cleared = "Target" },
    objective "Losses" { blue_casualties_at_most = %d },
    objective "Civilians" { civilian_casualties_at_most = 2 },
  },
}
`

const airfield = `mission "Airfield" {
  map = map "Airfield" {
    size = { 1500, 700 },
    water { { 600, 0 }, { 680, 0 }, { 680, 700 }, { 600, 700 } },
    water { { 700, 0 }, { 1500, 0 }, { 1500, 120 }, { 700, 120 } },
    road { { 60, 150 }, { 400, 150 }, { 400, 560 }, { 900, 560 }, width = 7 },
    trees { { 900, 200 }, { 1040, 200 }, { 1040, 320 }, { 900, 320 } },
    building "Depot" { at = { 1250, 420 }, size = { 30, 20 } },
    point "Pad" { 150, 300 }, point "Park" { 80, 150 }, point "Bridgehead" { 880, 560 },
    point "River" { 640, 300 }, point "Wood" { 970, 260 },
    area "LZ" { at = { 1120, 450 }, radius = 40 },
  },
  time_limit = "40:00",
  %s
}
`

// Airfield returns a mission with a river, one bridge and room to fly. The fields must give it forces.
func Airfield(fields string) string { return fmt.Sprintf(airfield, fields) }

// Skirmish is fields for Drill that give it an enemy, a plan and an objective.
const Skirmish = `
  red = { cell "Guards" { at = "House", size = 3 } },
  red_plan = matrix { { "Unit", "Hold" }, { "Guards", "defend House" } },
  sample_plan = matrix { { "Unit", "Attack" }, { "1st Platoon", "clear House" } },
  objectives = { objective "Take the House" { cleared = "House" } },`
