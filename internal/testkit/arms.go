package testkit

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"hotwash/internal/base/geom"
)

// armsWriter makes up a fight between two forces of all arms, in which any order may be given to any unit.
type armsWriter struct {
	*rand.Rand
	// units holds the names of each side's units.
	units map[string][]string
}

// armsTypes lists the shipped unit types.
var armsTypes = []string{
	"rifle squad", "mechanised platoon", "weapons squad", "mortar section", "engineer squad", "scout team",
	"medical team", "tank platoon", "company headquarters",
}

// CombinedArms returns a mission in which both sides have fieldworks, obstacles and some of every sort of unit, and a
// file of orders for blue. Red has its own in its plan. All of that comes from n.
func CombinedArms(n int) (mission, orders string) {
	w := &armsWriter{Rand: rand.New(rand.NewPCG(uint64(n), 18)), units: map[string][]string{}}
	const frame = `unit_type "jammers" { echelon = "team", people = { { weapon = "rifle", sensors = { "jammer" }, count = 2 } } }
mission "Arms" {
  map = map "Arms" { size = { 800, 1000 },
%s  },
  start = "2026-06-12 %s",
  time_limit = "30:00",
  blue = {
%s  },
  red = {
%s  },
  red_plan = matrix { { "Unit", "One", "Two" }, { "Starts", "at 0s", "at %ds" },
%s  },
}
`
	ground, hour := w.ground(), w.pick("12:00", "12:00", "00:30")
	blue, red := w.force("Blue", 170), w.force("Red", 830)
	return fmt.Sprintf(frame, ground, hour, blue, red, 60+w.IntN(400), w.redPlan()), w.orders()
}

func (w *armsWriter) pick(options ...string) string { return options[w.IntN(len(options))] }

func (w *armsWriter) near(x, y, withinM float64) geom.Vec {
	return geom.V(x+withinM*(2*w.Float64()-1), y+withinM*(2*w.Float64()-1))
}

func luaPoints(points ...geom.Vec) string {
	var pairs []string
	for _, p := range points {
		pairs = append(pairs, fmt.Sprintf("{ %.0f, %.0f }", p.X, p.Y))
	}
	return strings.Join(pairs, ", ")
}

func (w *armsWriter) ground() string {
	var m strings.Builder
	add := func(format string, args ...any) { fmt.Fprintf(&m, "    "+format+",\n", args...) }
	add(`hill { at = %s, radius = %d, height = %d }`, luaPoints(w.near(400, 500, 200)), 80+w.IntN(100), 2+w.IntN(15))
	add(`trees "Wood" { %s }`, luaPoints(geom.Around(w.near(130, 500, 50), 60).Polygon()...))
	add(`building "Farm" { at = %s, size = { 12, 9 } }`, luaPoints(w.near(660, 500, 40)))

	for i, side := range []string{"Blue", "Red"} {
		y, ahead := 270+460*float64(i), 1-2*float64(i)
		add(`point "%s Rear" %s`, side, luaPoints(geom.V(400, y-180*ahead)))
		add(`trench "%s Trench" { %s }`, side, luaPoints(w.near(340, y, 8), w.near(380, y, 8), w.near(420, y, 8)))
		add(`%s { at = %s, facing = %d }`, w.pick("bunker", "fighting_position"), luaPoints(w.near(460, y, 15)), 180*i)
		add(`wire "%s Wire" { %s }`, side, luaPoints(w.near(250, y+50*ahead, 10), w.near(550, y+50*ahead, 10)))

		mines := geom.Box{Min: w.near(300, y+110*ahead-15, 5), Max: w.near(500, y+110*ahead+15, 5)}
		add(`minefield "%s Mines" { %s, against = %q }`,
			side, luaPoints(mines.Polygon()...), w.pick("both", "people", "vehicles"))
	}
	return m.String()
}

func (w *armsWriter) force(side string, y float64) string {
	var f strings.Builder
	add := func(kind, name, fields string) {
		name = side + " " + name
		w.units[side] = append(w.units[side], name)
		fmt.Fprintf(&f, "    %s %q { %s },\n", kind, name, fields)
	}
	at := func(column int) string { return "at = " + luaPoints(w.near(120+140*float64(column), y, 20)) }

	add("squad", "Squad", fmt.Sprintf(`at = "%s Trench"`, side))
	for column, i := range w.Perm(len(armsTypes))[:3] {
		add("unit", fmt.Sprint("Unit ", column), fmt.Sprintf(`type = %q, %s`, armsTypes[i], at(column)))
	}
	add("drone", "Drone", fmt.Sprintf(`type = %q, flown_by = "%s Squad"`, w.pick("quadcopter", "one-way drone"), side))
	add("vehicle", "Vehicle", fmt.Sprintf(`type = %q, %s`, w.pick("ambulance", "fighting vehicle"), at(3)))
	if w.IntN(5) == 0 {
		add("unit", "Jammers", `type = "jammers", `+at(4))
	}
	if w.IntN(2) == 0 {
		fmt.Fprintf(&f, "    battery \"Guns\" { type = %q, rounds = 20, smoke = 8, illumination = 4 },\n",
			w.pick("artillery", "mortars"))
	}
	return f.String()
}

func (w *armsWriter) place() string {
	anywhere := w.near(400, 500, 300)
	side := w.pick("Blue", "Red")
	return w.pick(
		side+" Trench",
		side+" Trench",
		side+" Rear",
		"Wood",
		"Farm",
		fmt.Sprintf("%.0f %.0f", anywhere.X, anywhere.Y),
	)
}

// order returns any order for one of a side's units. That of a drone is usually one that a drone can do.
func (w *armsWriter) order(side, unit string) string {
	pick, place := w.pick, w.place()
	if strings.HasSuffix(unit, "Drone") && w.IntN(5) > 0 {
		return pick("observe "+place, "direct fire on "+place, "strike "+place, "come back")
	}

	fire := "fire " + pick("", "6 rounds ", "smoke ", "2 rounds of illumination ") + "on " + place
	return pick(
		fire+pick("", " for 2:00", " danger close"),
		pick("plan target "+place, "plan final protective fire on "+place+" then final protective fire", "check fire"),
		pick("direct fire on ", "observe ", "call for fire on ", "suppress ")+place,
		"breach "+pick("Blue", "Red")+pick(" Wire", " Mines"),
		pick("dig in", "dig in at "+place, "lay wire at "+place, "lay mines at "+place),
		pick("attack ", "assault ", "seize ")+place+pick("", " then consolidate"),
		"clear "+pick("Blue", "Red")+" Trench",
		pick("move to ", "defend ")+place,
		pick("follow "+pick(w.units[side]...), "send prisoners to "+side+" Rear", "consolidate"),
		"evacuate casualties"+pick("", " of "+side+" Squad")+" to "+side+pick(" Rear", " Vehicle"),
	)
}

func (w *armsWriter) redPlan() string {
	var plan strings.Builder
	for _, unit := range w.units["Red"] {
		fmt.Fprintf(&plan, "    { %q, %q, %q },\n", unit, w.order("Red", unit), w.pick("", w.order("Red", unit)))
	}
	return plan.String()
}

func (w *armsWriter) orders() string {
	orders := "Time,Unit,Order\n"
	for range 10 + w.IntN(20) {
		unit := w.pick(w.units["Blue"]...)
		orders += fmt.Sprintf("%ds,%s,%s\n", w.IntN(480), unit, w.order("Blue", unit))
	}
	return orders
}
