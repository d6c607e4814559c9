package map2d

import (
	"cmp"
	"math"
	"slices"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Look is how the ground is shown.
type Look struct {
	// Paper asks for a printed map's colours.
	Paper bool
	Going Going
	// Legend shows what the symbols mean.
	Legend bool
}

// Style returns the look's colours.
func (l Look) Style() *theme.MapStyle {
	if l.Paper {
		return &theme.PaperMap
	}
	return &theme.DarkMap
}

func (v *Map) pen() pen { return pen{Canvas: v.canvas, MapStyle: v.Style(), pxPerM: v.PxPerM} }

// seen returns the part of the map that is in view, with a margin.
func (v *Map) seen(marginM float64) geom.Box {
	topLeft := v.ToMap(geom.V(v.Area.X, v.Area.Y))
	bottomRight := v.ToMap(geom.V(v.Area.Right(), v.Area.Bottom()))
	return geom.Segment{A: topLeft, B: bottomRight}.Bounds().Grow(marginM)
}

// shows reports whether a feature with these bounds could be in view, allowing for the width of its symbol.
func (v *Map) shows(box geom.Box) bool {
	const (
		widestM  = 20
		widestPx = 12
	)
	return box.Overlaps(v.seen(widestM + widestPx/v.PxPerM))
}

// drawGround draws all that never moves, from the bottom up.
func (v *Map) drawGround() {
	c := v.canvas
	style := v.Style()
	c.Fill(v.Area, theme.Window.Mix(theme.Ground, 0.35))
	if v.ground.Ships != nil {
		c.Fill(v.Area, style.Halo.Mix(style.Water, 0.6)) // the sea continues past the map's edge
	}
	corner := v.ToScreen(geom.V(0, v.ground.Size.Y))
	land := canvas.Rect{X: corner.X, Y: corner.Y, W: v.ground.Size.X * v.PxPerM, H: v.ground.Size.Y * v.PxPerM}
	pixels := c.Pixels(land).Intersect(c.Image.Rect)
	if pixels.Empty() {
		return
	}

	c.Within(land, func() {
		c.Fill(land, style.Ground)
		v.drawGrowth()
		v.drawRelief(pixels)
		v.drawWater()
		v.drawGoing(pixels)
		v.drawLines()
		v.drawRoads()
		for _, pit := range v.ground.Pits {
			v.pen().pit(v.ToScreen(pit.At), pit)
		}
		v.drawGrid()
		v.drawContourHeights()
		for _, w := range v.ground.Walls {
			v.pen().wall(v.path(w.Path), w.Height)
		}
		for _, b := range v.ground.Buildings {
			if v.shows(b.Outline.Bounds()) {
				v.drawRoof(b)
			}
		}
	})
}

var plantRoll = dice.PurposeOf("tree")

// drawGrowth fills the fields and the woods, and scatters each with its plants.
func (v *Map) drawGrowth() {
	p := v.pen()
	fill := func(f terrain.Feature, outline geom.Polygon) {
		if v.shows(outline.Bounds()) {
			p.Polygon(outline.Map(v.ToScreen), p.fillOf(f))
		}
	}
	for _, patch := range v.ground.Patches {
		fill(patch.Feature, patch.Outline)
	}
	for _, wood := range v.ground.Woods {
		fill(terrain.FeatureTrees, wood)
	}

	pitchM := max(6, plantPx/v.PxPerM)
	view := v.seen(2 * pitchM)
	for y := math.Ceil(view.Max.Y / pitchM); y*pitchM > view.Min.Y; y-- {
		for x := math.Floor(view.Min.X / pitchM); x*pitchM < view.Max.X; x++ {
			roll := func(n int) float64 { return dice.Dice{Seed: int64(x)}.Roll(int(y), plantRoll, n) }
			at := geom.V(x+roll(0), y+roll(1)).Scale(pitchM)
			if growth := v.ground.GrowthAt(at); growth != "" {
				p.plant(growth, v.ToScreen(at), pitchM*v.PxPerM, roll(2))
			}
		}
	}
}

func (v *Map) drawWater() {
	style := v.Style()
	waters := slices.DeleteFunc(slices.Clone(v.ground.Waters), func(g geom.Polygon) bool {
		return !v.shows(g.Bounds())
	})
	for _, water := range waters {
		for _, shore := range water.Sides() {
			v.canvas.Line(v.ToScreen(shore.A), v.ToScreen(shore.B), 2, style.Water.Mix(style.Stream, 0.7))
		}
	}
	for _, water := range waters { // fill last, to cover the shore line where two bodies of water meet
		v.canvas.Polygon(water.Map(v.ToScreen), style.Water)
	}
}

func (v *Map) drawLines() {
	for _, line := range v.ground.Stretches() {
		if !v.shows(line.Path.Bounds()) {
			continue
		}
		path := v.path(line.Path)
		if tint, hinders := v.Going.tintOfLine(line.Feature); hinders {
			v.canvas.Path(path, max(5, line.Width*v.PxPerM+3), v.Style().Ground.Mix(tint, 0.75))
		}
		v.pen().line(line.Feature, path, line.Width)
	}
}

// drawRoads draws the narrow ones first, and every edge before any surface, so that junctions are open.
func (v *Map) drawRoads() {
	roads := slices.DeleteFunc(slices.Clone(v.ground.Roads), func(r terrain.Road) bool {
		return !v.shows(r.Path.Bounds())
	})
	slices.SortStableFunc(roads, func(a, b terrain.Road) int { return cmp.Compare(a.Width, b.Width) })
	for _, r := range roads {
		v.pen().roadEdge(v.path(r.Path), r.Width)
	}
	for _, r := range roads {
		v.pen().road(v.path(r.Path), r.Width)
	}
}
