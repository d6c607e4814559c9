package behaviour

import (
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// crossing is a generated mission about everything but the attack. A road runs through water or trees from west to
// east, and each bank has huts and an alley. Some episodes, each with units of its own, are played on that.
type crossing struct {
	whim
	ground, blue, red, redPlan, values, orders []string
	// bend is how far north of the line between its ends the middle of the road is, and slant its east end.
	bendM, slantM float64
}

func (w whim) between(lo, hi float64) float64 { return geom.Round(lo+(hi-lo)*w.Float64(), 1) }

func add(to *[]string, format string, args ...any) {
	*to = append(*to, fmt.Sprintf(format, args...))
}

// onRoad returns the point of the road that is so far east.
func (c *crossing) onRoad(x float64) string {
	along := (x - 400) / 380
	return fmt.Sprintf("{ %g, %.1f }", x, 300+c.slantM*along+c.bendM*(1-max(along, -along)))
}

func (w whim) crossing() (mission, orders string) {
	c := &crossing{whim: w, bendM: w.between(-40, 40), slantM: w.between(-60, 60)}
	halfM := c.between(15, 90)
	add(&c.ground, "road { %s, %s, %s, width = %g }", c.onRoad(20), c.onRoad(400), c.onRoad(780), c.between(3, 9))
	add(
		&c.ground,
		"%s { { %[2]g, 0 }, { %[3]g, 0 }, { %[3]g, 900 }, { %[2]g, 900 } }",
		c.pick("water", "trees"),
		400-halfM,
		400+halfM,
	)
	add(&c.ground, `point "West" %s, point "East" %s`, c.onRoad(70), c.onRoad(730))

	episodes := []func(){
		c.traffic,
		c.evacuation,
		c.tightDismount,
		c.overfullPosition,
		c.emptyMagazines,
		c.reserve,
		c.surrender,
	}
	for _, i := range c.Perm(len(episodes))[:3] {
		episodes[i]()
	}
	join := func(lines []string) string { return strings.Join(lines, ",\n    ") }
	redPlan := ""
	if c.redPlan != nil {
		redPlan = fmt.Sprintf(`red_plan = matrix { { "Unit", "Go" }, %s },`, join(c.redPlan))
	}
	add(&c.blue, "commander { at = { 20, 450 } }")
	mission = fmt.Sprintf(crossingMission, join(c.ground), join(c.blue), join(c.red), redPlan, join(c.values))
	return mission, "Time,Unit,Order\n" + strings.Join(c.orders, "\n")
}

const crossingMission = `mission "Crossing" {
  map = map "Crossing" {
    size = { 800, 900 },
    %s,
  },
  blue = { %s },
  red = { %s },
  %s
  values = { %s },
}
`

// traffic sends vehicles over the crossing from both ends.
func (c *crossing) traffic() {
	for _, way := range []struct {
		name, to      string
		fromX, facing float64
	}{{"W", "East", 200, 90}, {"E", "West", 600, 270}} {
		for i := range 1 + c.IntN(3) {
			x := way.fromX + (way.fromX-400)/10*float64(i)
			kind := c.pick("truck", "truck", "carrier", "tank")
			add(
				&c.blue,
				`vehicle "%s%d" { at = %s, facing = %g, type = %q }`,
				way.name,
				i,
				c.onRoad(x),
				way.facing,
				kind,
			)
			add(&c.orders, "%ds,%s%d,drive to %s", c.IntN(15), way.name, i, way.to)
		}
	}
}

// evacuation has casualties taken away by a vehicle, which may be lost as they are loaded.
func (c *crossing) evacuation() {
	kind, goes := "vehicle", "drive"
	if c.IntN(2) == 0 {
		kind, goes = "helicopter", "fly"
	}
	add(&c.blue, `squad "Hurt" { at = { 120, 150 } }, %s "Ambulance" { at = { %g, 110 } }`, kind, c.between(60, 260))
	for i := range 1 + c.IntN(3) {
		add(&c.orders, "%ds,Instructor,game:wound('Hurt')", i+1)
	}
	add(
		&c.orders,
		"10s,Hurt,%s",
		c.pick("evacuate casualties to Ambulance", "lift to 650 120 by Ambulance", "move to 250 60"),
	)
	if c.IntN(3) == 0 {
		add(&c.orders, "%ds,Instructor,game:%s('Ambulance')", 20+c.IntN(90), c.pick("kill", "wound"))
	} else {
		add(&c.orders, "7:00,Ambulance,%s to 660 180", goes)
	}
}

// tightDismount has a squad get off in an alley between a wall and a house, and go on foot.
func (c *crossing) tightDismount() {
	widthM := c.between(6.5, 10)
	add(&c.ground, "wall { { 560, 60 }, { 640, 60 }, height = 2 }")
	add(&c.ground, `building "Store" { at = { 600, %g }, size = { 40, 10 } }`, 65+widthM)
	add(&c.blue, `vehicle "Van" { at = { 720, 60 } }, squad "Riders" { at = "Van" }`)
	add(
		&c.orders,
		"0s,Riders,drive to 600 %g then %s",
		60+widthM/2,
		c.pick("dismount", "dismount right", "defend Store", "move to 600 20"),
	)
}

// overfullPosition sends a platoon to a hut, and gives it an order that it must turn down.
func (c *crossing) overfullPosition() {
	add(&c.ground, `building "Hut" { at = { 150, 520 }, size = { %g, %g } }`, c.between(4, 7), c.between(4, 6))
	add(&c.blue, `platoon "Crowd" { at = { 150, 390 }, squads = %d }`, 2+c.IntN(4))
	add(&c.orders, "0s,Crowd,%s", c.pick("defend Hut", "defend Hut", "secure Hut", "support by fire West from Hut"))
	add(&c.orders, "%ds,Crowd,%s", 10+c.IntN(300), c.pick("call for fire on East", "breach Hut", "report"))
}

// emptyMagazines has a squad with next to no ammunition use it up, and then be ordered to fight.
func (c *crossing) emptyMagazines() {
	rounds := c.IntN(4)
	add(&c.values, `["rifle.rounds"] = %d, ["machine_gun.rounds"] = %d`, rounds, rounds)
	add(&c.ground, `building "Barn" { at = { 700, 480 }, size = { 10, 8 } }`)
	add(&c.blue, `squad "Dry" { at = { 600, 440 } }`)
	add(&c.orders, "0s,Dry,support by fire Barn from 620 480")
	add(&c.orders, "4:00,Dry,%s", c.pick("defend Barn", "clear Barn", "report"))
}

// reserve has a raid on a post, whose reserve may be of its own platoon.
func (c *crossing) reserve() {
	add(&c.ground, `building "Post" { at = { 150, 760 }, size = { 12, 10 } }`)
	add(&c.blue, `platoon "Guard" { at = { 150, 720 }, squads = 2 }, squad "Spare" { at = { 60, 680 } }`)
	add(&c.red, `platoon "Raiders" { at = { 230, 880 }, squads = %d }`, 2+c.IntN(2))
	add(&c.redPlan, `{ "Raiders", "clear Post" }`)
	add(&c.orders, "0s,Guard/1st Squad,defend Post")
	add(&c.orders, "0s,%s,stand in reserve", c.pick("Guard/2nd Squad", "Spare"))
}

// surrender has a platoon with grenades clear a house whose defenders are already cut up.
func (c *crossing) surrender() {
	defenders := 4 + c.IntN(5)
	add(
		&c.ground,
		`building "House" { at = { 680, 800 }, size = { %g, 12 }, floors = %d }`,
		c.between(12, 24),
		1+c.IntN(2),
	)
	add(&c.blue, `platoon "Stormers" { at = { 680, 730 }, squads = 2, carries = { "grenades" } }`)
	add(&c.red, `cell "Remnant" { at = "House", size = %d }`, defenders)
	add(&c.redPlan, `{ "Remnant", "defend House" }`)
	add(&c.orders, "0s,Stormers,clear House")
	for i := range defenders - 2 {
		add(&c.orders, "%ds,Instructor,game:wound('Remnant')", 10+i)
	}
}

// checkTraffic holds that with no wreck anywhere, a vehicle that set out for a place is not given up on.
func (p played) checkTraffic() {
	if len(p.Facts().Damage) > 0 {
		return
	}
	for _, task := range slices.Concat(p.tasks("drive"), p.tasks("fly")) {
		s := task.State(event.Latest)
		if s.Status == event.Abandoned && s.Started != nil && s.Since.Tick > task.Created.Tick {
			p.t.Errorf("at %s %s gave up %s: %s", s.Since.Tick, s.Unit.Name, task.Doing, s.Reason)
		}
	}
}
