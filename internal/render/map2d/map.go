// Package map2d turns a frame into a picture. The window, live or in review,
// and the picture command all draw their map with it.
package map2d

import (
	"fmt"
	"math"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const closestPxPerM = 40.0

// Map is a view of a map, north up. It serves one goroutine.
type Map struct {
	ground *terrain.Map
	decks  geom.Decks
	// steepness is the rise over run of the map's typical slope.
	steepness float64

	Look
	// Area is where it is drawn, Centre the point in the middle of that, and PxPerM its scale.
	Area   canvas.Rect
	Centre geom.Vec
	PxPerM float64
	// Covered is the part of Area that lies under controls. Labels avoid it.
	Covered canvas.Rect
	// ShowsHidden has DrawObstacles draw those that blue does not know of too, for the author of a mission.
	ShowsHidden bool

	backdrop
	// showsAll is set from FitAll until the view is next moved.
	showsAll bool
	// These are for the picture being drawn, or last drawn.
	canvas   *canvas.Canvas
	labels   []label
	names    []label // the labels of places, as they were last drawn
	taken    []canvas.Rect
	targets  []target
	stops    []stop
	suspects []suspect
	works    terrain.Works
}

// target is something in the picture that can be clicked.
type target struct {
	area canvas.Rect
	who  facts.Subject
}

// NewMap returns a view that shows the whole map when first drawn.
func NewMap(m *terrain.Map) *Map {
	return &Map{ground: m, decks: m.Decks, steepness: steepnessOf(m)}
}

// Redraw swaps in a map that has the same ground but different tactical graphics. The cached ground is kept.
func (v *Map) Redraw(m *terrain.Map) { v.ground = m }

// Ground returns the map that is drawn, with its graphics.
func (v *Map) Ground() *terrain.Map { return v.ground }

// Fit shows a part of the map as large as it can.
func (v *Map) Fit(box geom.Box) {
	v.Centre = box.Centre()
	v.PxPerM = v.scaleToFit(box)
	v.showsAll = false
}

func (v *Map) scaleToFit(box geom.Box) float64 {
	return max(0.01, min(closestPxPerM, v.Area.W/box.Size().X, v.Area.H/box.Size().Y))
}

// FitAll shows the whole map.
func (v *Map) FitAll() {
	v.Fit(v.extent())
	v.showsAll = true
}

// needsFitting reports whether the view is new, or was showing the whole map and has since been given much more room.
func (v *Map) needsFitting() bool {
	const muchMore = 1.25
	return v.PxPerM == 0 || v.showsAll && v.scaleToFit(v.extent()) > muchMore*v.PxPerM
}

// extent returns the map's bounds, grown to hold any ship that has sailed past them.
func (v *Map) extent() geom.Box {
	const marginM = 150
	box := v.ground.Bounds()
	for _, d := range v.decks {
		at := d.Origin.Flat()
		if !v.ground.Bounds().Contains(at) {
			box = box.With(at.Add(geom.V(marginM, marginM))).With(at.Sub(geom.V(marginM, marginM)))
		}
	}
	return box
}

// Zoom changes the scale by a factor, and keeps a point of the screen still.
func (v *Map) Zoom(factor float64, about geom.Vec) {
	farthest := 0.7 * min(v.Area.W/v.extent().Size().X, v.Area.H/v.extent().Size().Y)
	anchor := v.ToMap(about)
	v.PxPerM = geom.Clamp(v.PxPerM*factor, min(farthest, v.PxPerM), closestPxPerM)
	v.Pan(about.Sub(v.ToScreen(anchor)))
}

// Pan drags the map by a distance in pixels.
func (v *Map) Pan(by geom.Vec) {
	v.showsAll = false
	moved := v.Centre.Add(geom.V(-by.X, by.Y).Scale(1 / v.PxPerM))
	box := v.extent()
	v.Centre = geom.V(geom.Clamp(moved.X, box.Min.X, box.Max.X), geom.Clamp(moved.Y, box.Min.Y, box.Max.Y))
}

// Reveal brings a point into view, if it is not well in view already.
func (v *Map) Reveal(p geom.Vec) {
	at := v.ToScreen(p)
	if v.Area.Inset(v.Area.W/8, v.Area.H/8).Contains(at) {
		return
	}
	zoomedIn := v.PxPerM*v.ground.Size.X > v.Area.W*1.05
	if zoomedIn || !v.Area.Contains(at) {
		v.Centre = v.decks.Flat(p)
	}
}

// ToScreen converts a point on the map, or on a ship's plan.
func (v *Map) ToScreen(p geom.Vec) geom.Vec {
	p = v.decks.Flat(p)
	return v.Area.Centre().Add(geom.V(p.X-v.Centre.X, v.Centre.Y-p.Y).Scale(v.PxPerM))
}

// ToMap converts a point on the screen.
func (v *Map) ToMap(p geom.Vec) geom.Vec {
	d := p.Sub(v.Area.Centre()).Scale(1 / v.PxPerM)
	return v.Centre.Add(geom.V(d.X, -d.Y))
}

func (v *Map) path(p geom.Path) geom.Path { return geom.Path(geom.Polygon(p).Map(v.ToScreen)) }

// Draw draws the ground, then whatever a function adds, then the labels and the scale.
func (v *Map) Draw(c *canvas.Canvas, area canvas.Rect, fog *Fog, overlay func()) {
	v.Area = area
	if v.needsFitting() {
		v.FitAll()
	}
	v.canvas = c
	v.labels, v.names = v.labels[:0], nil
	v.taken = append(v.taken[:0], v.Covered)
	v.targets = v.targets[:0]
	v.stops = v.stops[:0]
	v.suspects = v.suspects[:0]
	c.Within(area, func() {
		v.drawBackdrop(fog)
		v.drawShips()
		v.drawGridNumbers()
		v.drawMarks()
		v.Reserve(v.scaleBox())
		if v.Legend {
			v.Reserve(v.LegendBox())
		}
		v.labelPlaces()
		v.names = v.placeLabels() // first, so that they keep still and nothing crowds them out
		overlay()
		v.drawScale()
		v.drawLabels(slices.Concat(v.names, v.placeLabels()))
		if v.Legend {
			v.drawLegend()
		}
	})
}

// At returns whoever was drawn at a point of the screen.
func (v *Map) At(p geom.Vec) (who facts.Subject, found bool) {
	nearest := math.Inf(1)
	for _, t := range v.targets {
		d := t.area.Centre().Dist(p)
		if t.area.Contains(p) && d < nearest {
			who = t.who
			nearest = d
			found = true
		}
	}
	return who, found
}

// scaleM returns a round length for the scale bar.
func (v *Map) scaleM() float64 {
	lengthM := 1.0
	for _, m := range []float64{2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000} {
		if m*v.PxPerM <= 170 {
			lengthM = m
		}
	}
	return lengthM
}

func (v *Map) scaleBox() canvas.Rect {
	return canvas.Rect{
		X: v.Area.X + theme.Pad,
		Y: v.Area.Bottom() - 44,
		W: v.scaleM()*v.PxPerM + 112,
		H: theme.ControlHeight,
	}
}

func (v *Map) drawScale() {
	c := v.canvas
	box := v.scaleBox()
	text := fmt.Sprintf("%g m", v.scaleM())
	bar := v.scaleM() * v.PxPerM
	c.Round(box, theme.Corner, theme.Window.Fade(0.92))
	theme.North(c, box.CutLeft(28).Centre(), theme.Text)
	c.Left(box.CutLeft(14), theme.Tiny, theme.Text, "N")
	ruler := box.CutLeft(bar).Tall(6)
	c.Outline(ruler, 0, 1, theme.Text)
	c.Fill(ruler.CutLeft(bar/2), theme.Text)
	c.Right(box.Inset(10, 0), theme.Figures, theme.Text, text)
	credit := v.ground.Credit
	if credit != "" {
		strip := canvas.Rect{
			X: v.Area.X + theme.Pad,
			Y: v.Area.Bottom() - 64,
			W: c.Width(theme.Tiny, credit) + 12,
			H: 16,
		}
		c.Round(strip, theme.Corner, theme.Window.Fade(0.8))
		c.Left(strip.Inset(6, 0), theme.Tiny, theme.Secondary, credit)
	}
}

// Thumbnail fills an area with the bare ground.
func (v *Map) Thumbnail(c *canvas.Canvas, area canvas.Rect) {
	v.canvas = c
	v.Area = area
	v.Centre = v.ground.Bounds().Centre()
	v.PxPerM = max(area.W/v.ground.Size.X, area.H/v.ground.Size.Y)
	c.Within(area, func() {
		v.drawBackdrop(nil)
		v.drawShips()
	})
}

// Sketch is Draw for a small picture. It has no grid numbers and no scale, and the overlay's labels come first.
func (v *Map) Sketch(c *canvas.Canvas, area canvas.Rect, overlay func()) {
	v.Area = area
	v.canvas = c
	v.taken = v.taken[:0]
	c.Within(area, func() {
		v.drawBackdrop(nil)
		v.drawMarks()
		overlay()
		v.labelPlaces()
		v.drawLabels(v.placeLabels())
	})
}
