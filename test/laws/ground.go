package main

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
)

// ground is one made-up place for the standard attack: a prepared position with open ground in front of it, a screen
// beyond that for the attacker to form up behind, and a covered way round to one flank.
//
// It is laid out in axes of its own. The position is at their origin, the attack comes up the y axis, and the covered
// way is on the side of positive x. Those axes are then turned, and half the time mirrored.
type ground struct {
	number int
	dice   *rand.Rand
	axes   geom.Axes
	mirror float64

	// openM is the depth of the open ground, wayM how far to the side the covered way runs, and gapM how near to the
	// position it ends.
	openM, wayM, gapM  float64
	windKnots, windDeg float64

	// Each of these is lines of Lua. Posts are the two extra positions of the standard defence, and the copse
	// hides the start of the lane from an ambush.
	position, screen, way, posts, hollows, copse, scenery []string
	// places holds the points that plans name, and routes the ways that they follow.
	places []place
	routes []string
	// held is the place that the defenders are told to defend.
	held string
	// lurks is where an enemy is, in a trial where all that is known is that he is somewhere near the origin.
	lurks geom.Vec
}

type place struct {
	name string
	at   geom.Vec
}

const (
	sizeM = 900.0
	// The position is this far beyond the middle of the map, so that there is room for all that is in front of it.
	beyondMiddleM = 110.0
)

// newGround draws the ground with a number. The four kinds of position take turns.
func newGround(number int) *ground {
	g := &ground{number: number, dice: rand.New(rand.NewPCG(uint64(number), 1944))}
	forward := geom.Dir(g.between(0, 360))
	g.axes = geom.Axes{Origin: geom.V(sizeM/2, sizeM/2).Along(forward, beyondMiddleM), Forward: forward}
	g.mirror = float64(2*g.dice.IntN(2) - 1)
	g.openM = g.between(200, 260)
	g.wayM = g.between(150, 190)
	g.gapM = g.between(55, 85)
	g.windKnots = g.between(0, 5)
	g.windDeg = g.between(0, 360)

	g.drawPosition()
	g.drawScreen()
	g.drawCoveredWay()
	g.drawPosts()
	g.drawHollows()
	g.drawScenery()
	g.lurks = geom.Dir(g.between(0, 360)).Scale(g.between(40, 80))
	return g
}

func (g *ground) between(least, most float64) float64 {
	return geom.Round(geom.Lerp(least, most, g.dice.Float64()), 1)
}

func (g *ground) onMap(p geom.Vec) geom.Vec { return g.axes.ToMap(geom.V(p.X*g.mirror, p.Y)) }

// points writes pairs of numbers, in the ground's own axes, as Lua's points on the map.
func (g *ground) points(xy ...float64) string {
	var written []string
	for i := 0; i < len(xy); i += 2 {
		p := g.onMap(geom.V(xy[i], xy[i+1]))
		written = append(written, fmt.Sprintf("{ %.1f, %.1f }", p.X, p.Y))
	}
	return strings.Join(written, ", ")
}

func (g *ground) name(name string, x, y float64) {
	g.places = append(g.places, place{name: name, at: geom.V(x, y)})
}

func (g *ground) route(name string, xy ...float64) {
	g.routes = append(g.routes, fmt.Sprintf("route %q { %s }", name, g.points(xy...)))
}

func (g *ground) drawPosition() {
	kind := []string{"house", "bank", "ditch", "trench"}[g.number%4]
	switch kind {
	case "house":
		g.held = "Objective"
		g.position = []string{fmt.Sprintf(
			`building "Objective" { at = %s, size = { %g, %g }, floors = %d, facing = %.0f }`,
			g.points(0, 0), g.between(12, 20), g.between(9, 12), 1+g.dice.IntN(2),
			g.axes.Forward.Heading()+g.between(-15, 15),
		)}
		return
	case "trench":
		g.held = "Objective"
		halfM := g.between(22, 30)
		line := g.points(-halfM, g.between(0, 6), 0, -2, halfM, g.between(0, 6))
		g.position = []string{fmt.Sprintf(`trench "Objective" { %s }`, line)}
		return
	}

	g.held = "Position"
	halfM := g.between(18, 26)
	g.position = []string{
		fmt.Sprintf(`%s "Position" { %s }`, kind, g.points(-halfM, g.between(0, 6), 0, -2, halfM, g.between(0, 6))),
		fmt.Sprintf(`area "Objective" { at = %s, radius = %g }`, g.points(0, 2), halfM+6),
	}
}

// drawScreen draws the wood or the hedged bank that the open ground ends at, with the places behind it.
func (g *ground) drawScreen() {
	const behindM = 5
	left, right, front := -240.0, g.wayM+50, -g.openM
	if g.dice.IntN(3) > 0 {
		corners := g.points(left, front, right, front, right, front-80, left, front-80)
		g.screen = []string{fmt.Sprintf("trees { %s }", corners)}
	} else {
		g.screen = []string{
			fmt.Sprintf("bank { %s, height = 0.9 }", g.points(left, front-1, right, front-1)),
			fmt.Sprintf("hedge { %s, height = 3 }", g.points(left, front-1, right, front-1)),
		}
	}

	g.name("Assembly", 20, front-55)
	g.name("Support", -g.between(130, 170), front-behindM)
	g.name("Rear Support", 0, front-behindM)
	g.name("Edge", 0, front-30)
	g.name("Forecourt", 0, -30)
	g.route("Open", 0, front-30, 0, -30)

	// The lane runs across the open ground, within an ambush's reach of the screen.
	laneY := front + g.between(45, 70)
	g.name("Lane Start", -300, laneY)
	g.name("Hide", 0, front-behindM)
	copse := g.points(-310, front-5, -70, front-5, -70, laneY-8, -310, laneY-8)
	g.copse = []string{fmt.Sprintf("trees { %s }", copse)}
	g.name("Bend", 0, laneY)
	g.name("Lane End", g.wayM-50, laneY)
	g.route("Lane", -300, laneY, g.wayM-50, laneY)

	g.name("Gap", g.wayM-110, front-25)
	g.name("Far Side", g.wayM+15, front+110)
	g.route("Across", g.wayM-110, front-25, g.wayM-100, front+20, g.wayM+15, front+110)
}

// drawCoveredWay draws a belt of trees, a hedge or a sunken lane, from the screen to the position's flank.
func (g *ground) drawCoveredWay() {
	x, front := g.wayM, -g.openM
	y := g.between(-10, 15)
	switch g.dice.IntN(3) {
	case 0:
		corners := g.points(
			x-20, front-5, x+35, front-5, x+35, y+35, g.gapM, y+35, g.gapM, y-30, x-20, y-30,
		)
		g.way = []string{fmt.Sprintf("trees { %s }", corners)}
	case 1:
		line := g.points(x-10, front, x-10, y-30, g.gapM, y-30, g.gapM, y+45)
		g.way = []string{fmt.Sprintf("hedge { %s, height = 3.5 }", line)}
	default:
		line := g.points(x-10, front, x-10, y-30, g.gapM, y-30, g.gapM, y+45)
		g.way = []string{fmt.Sprintf("bank { %s, height = 3, width = 7 }", line)}
	}
	g.name("Flank", g.gapM+16, y)
	g.route("Covered", 20, front-55, x+5, front-40, x+5, y-12, g.gapM+16, y)
}

// drawPosts draws two more banks. One sweeps the ground between the covered way and the position, and the other the
// position itself and its far side.
func (g *ground) drawPosts() {
	x, y := g.between(0, 25), g.between(80, 105)
	g.posts = append(g.posts, fmt.Sprintf(`bank "Right Post" { %s }`, g.points(x-20, y-4, x+20, y+4)))
	x, y = -g.between(75, 100), g.between(35, 60)
	g.posts = append(g.posts, fmt.Sprintf(`bank "Left Post" { %s }`, g.points(x-14, y-14, x+14, y+14)))
}

// drawScenery puts the position on a slight rise, and hills and copses where they are in nobody's way.
func (g *ground) drawScenery() {
	add := func(format string, args ...any) { g.scenery = append(g.scenery, fmt.Sprintf(format, args...)) }
	add("hill { at = %s, radius = %g, height = %g }", g.points(0, 20), g.between(250, 350), g.between(0.5, 3))
	for range 1 + g.dice.IntN(3) {
		x, y := g.between(-200, 200), g.between(190, 240)
		add("hill { at = %s, radius = %g, height = %g }", g.points(x, y), g.between(50, 80), g.between(2, 8))
	}
	x, y := g.between(-120, 60), g.between(140, 170)
	add("trees { %s }", g.points(x, y, x+70, y, x+70, y+40, x, y+40))
}

func (g *ground) String() string { return strconv.Itoa(g.number) }

func (g *ground) seeds(count int) []int {
	seeds := make([]int, count)
	for i := range seeds {
		seeds[i] = i + 1
	}
	return seeds
}

// scene has only those parts of the ground that a trial needs.
func (g *ground) scene(t *trial, off mechanism) scene {
	parts := [][]string{g.position, g.scenery}
	held := g.held
	if t.position != nil {
		parts[0], held = t.position(g), "Position"
	}
	if t.adds != nil {
		parts = append(parts, t.adds(g))
	}
	if !off.isScreen {
		parts = append(parts, g.screen)
	}
	if !off.isCoveredWay {
		parts = append(parts, g.way)
	}
	if t.hasPosts {
		parts = append(parts, g.posts)
	}
	if t.hasHollows {
		parts = append(parts, g.hollows)
	}
	if t.isAmbush && !off.isScreen {
		parts = append(parts, g.copse)
	}
	return scene{
		mapLua:    g.lua(t.nudgeM, parts...),
		graphics:  g.routes,
		windKnots: g.windKnots,
		windDeg:   g.windDeg,
		names:     strings.NewReplacer("HELD", held),
	}
}

// lua writes the map, with some of its parts. Each named place is moved by nudgeM along the cover that it is in.
func (g *ground) lua(nudgeM float64, parts ...[]string) string {
	var m strings.Builder
	fmt.Fprintf(&m, "map \"Ground %d\" {\n    size = { %g, %g },\n", g.number, sizeM, sizeM)
	for _, part := range parts {
		for _, line := range part {
			fmt.Fprintf(&m, "    %s,\n", line)
		}
	}
	for _, p := range g.places {
		at := p.at.Add(geom.V(nudgeM, 0))
		if p.name == "Flank" {
			at = p.at.Add(geom.V(0, nudgeM))
		}
		fmt.Fprintf(&m, "    point %q %s,\n", p.name, g.points(at.X, at.Y))
	}
	return m.String() + "  }"
}

// drawHollows draws two places to assault from, which differ only in which side of the position they are on. It also
// draws a bank to give fire from, far out on that flank.
func (g *ground) drawHollows() {
	const hollow = "ditch { %s, depth = 2.6, width = 26 }"
	offM := g.gapM + 25
	g.hollows = []string{
		fmt.Sprintf(hollow, g.points(-15, -offM, 15, -offM)),
		fmt.Sprintf(hollow, g.points(-offM, -15, -offM, 15)),
		fmt.Sprintf("bank { %s }", g.points(-g.openM, -45, -g.openM, 15)),
	}
	g.name("Front Hollow", 0, -offM)
	g.name("Side Hollow", -offM, 0)
	g.name("Wing", -g.openM-3, -15)
}
