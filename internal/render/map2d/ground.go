package map2d

import (
	"image"
	"math"
	"slices"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const (
	tilePx    = 256
	mostTiles = 256
)

// backdrop keeps what does not move, so that most frames only copy it.
type backdrop struct {
	tiles   map[image.Point]*image.RGBA
	tilesAt [2]float64 // the map's scale and the canvas's
	// layer is the tiles put together and fogged, as layerOf describes.
	layer   *canvas.Canvas
	layerOf layerKey
}

type layerKey struct {
	view       image.Rectangle // in real pixels from the map's south-west corner
	fog        *Fog
	fogVersion int
}

func (v *Map) drawBackdrop(fog *Fog) {
	c := v.canvas
	pxPerM := v.PxPerM * v.canvas.Scale
	at := [2]float64{v.PxPerM, c.Scale}
	if at != v.tilesAt || len(v.tiles) > mostTiles {
		v.tiles = map[image.Point]*image.RGBA{}
		v.tilesAt = at
		v.layerOf = layerKey{}
	}
	area := c.Pixels(v.Area)
	corner := v.ToMap(geom.V(v.Area.X, v.Area.Y)).Scale(pxPerM)
	key := layerKey{view: area.Sub(area.Min).Add(image.Pt(int(math.Round(corner.X)), int(math.Round(-corner.Y))))}
	if fog != nil {
		key.fog, key.fogVersion = fog, fog.version
	}
	if v.layer == nil || v.layer.Image.Rect.Size() != area.Size() {
		v.layer = canvas.NewCanvas(area.Dx(), area.Dy(), 1)
		v.layerOf = layerKey{}
	}
	if key != v.layerOf {
		v.layerOf = key
		first := image.Pt(
			int(math.Floor(float64(key.view.Min.X)/tilePx)),
			int(math.Floor(float64(key.view.Min.Y)/tilePx)),
		)
		for y := first.Y; y*tilePx < key.view.Max.Y; y++ {
			for x := first.X; x*tilePx < key.view.Max.X; x++ {
				v.layer.Copy(v.tile(image.Pt(x, y)), image.Pt(x, y).Mul(tilePx).Sub(key.view.Min))
			}
		}
		if fog != nil {
			fog.darken(v.layer.Image, key.view.Min, pxPerM)
		}
	}
	c.Copy(v.layer.Image, area.Min)
}

func (v *Map) tile(index image.Point) *image.RGBA {
	if v.tiles[index] == nil {
		c := canvas.NewCanvas(tilePx, tilePx, v.canvas.Scale)
		centre := geom.V(float64(index.X)+0.5, -float64(index.Y)-0.5).Scale(tilePx / (v.PxPerM * c.Scale))
		piece := &Map{ground: v.ground, Area: c.Bounds(), Centre: centre, PxPerM: v.PxPerM, canvas: c}
		piece.drawGround()
		v.tiles[index] = c.Image
	}
	return v.tiles[index]
}

// seen returns the part of the map that is in view, with a margin.
func (v *Map) seen(marginM float64) geom.Box {
	topLeft := v.ToMap(geom.V(v.Area.X, v.Area.Y))
	bottomRight := v.ToMap(geom.V(v.Area.Right(), v.Area.Bottom()))
	return geom.Segment{A: topLeft, B: bottomRight}.Bounds().Grow(marginM)
}

func (v *Map) drawGround() {
	c, m := v.canvas, v.ground
	c.Fill(v.Area, theme.Window.Mix(theme.Ground, 0.35))
	if m.Ships != nil {
		c.Fill(v.Area, theme.Window.Mix(theme.Water, 0.6)) // the sea goes on
	}
	corner := v.ToScreen(geom.V(0, m.Size.Y))
	land := canvas.Rect{X: corner.X, Y: corner.Y, W: m.Size.X * v.PxPerM, H: m.Size.Y * v.PxPerM}
	c.Within(land, func() {
		c.Fill(land, theme.Ground)
		v.drawRelief(c.Pixels(land).Intersect(c.Image.Rect))
		for _, water := range m.Waters {
			c.Polygon(water.Map(v.ToScreen), theme.Water)
			c.Path(canvas.Closed(water.Map(v.ToScreen)), 1.2, theme.Water.Mix(theme.Friendly, 0.35))
		}
		v.drawWoods()
		v.drawRoads()
		v.drawGrid()
		for _, w := range m.Walls {
			width := max(1.2, min(w.Height, 2), 0.35*v.PxPerM)
			c.Path(v.path(w.Path), width+2, theme.Window.Fade(0.6))
			c.Path(v.path(w.Path), width, theme.Building)
		}
		for _, b := range m.Buildings {
			if b.Outline.Bounds().Overlaps(v.seen(20)) {
				v.drawRoof(b)
			}
		}
	})
}

// drawRelief tints the ground by its height, with a contour every metre where there is room, and a heavier one every
// five. Among mountains, both are five times that.
func (v *Map) drawRelief(area image.Rectangle) {
	m, img := v.ground, v.canvas.Image
	near := m.Elevation != nil || slices.ContainsFunc(m.Hills, func(h terrain.Hill) bool {
		return v.seen(h.Radius + 10).Contains(h.At)
	})
	if !near || area.Empty() {
		return
	}
	lowest, highest := m.Heights()
	stepM := 1.0
	if highest-lowest > 60 {
		stepM = 5
	}
	highest = max(highest, lowest+6) / stepM
	lowest = math.Floor(lowest / stepM)
	row := func(y int) []float64 {
		heights := make([]float64, area.Dx()+1)
		for i := range heights {
			heights[i] = m.Height(v.ToMap(geom.V(float64(area.Min.X+i), float64(y)).Scale(1/v.canvas.Scale))) / stepM
		}
		return heights
	}
	for y, below := area.Min.Y, row(area.Min.Y); y < area.Max.Y; y++ {
		heights := below
		below = row(y + 1)
		for i, h := range heights[:area.Dx()] {
			col := theme.Ground.Mix(theme.Hilltop, geom.Clamp((math.Floor(h+0.001)-lowest)/(highest-lowest), 0, 1))
			slope := geom.V(heights[i+1]-h, below[i]-h).Len()
			level := math.Round(h)
			if slope > 1e-5 && level != 0 {
				weight := 0.5 * geom.Clamp((1/slope-2)/4, 0, 1)
				if math.Mod(level, 5) == 0 {
					weight = 0.9
				}
				col = col.Mix(theme.Contour, weight*geom.Clamp(v.canvas.Scale-math.Abs(h-level)/slope, 0, 1))
			}
			copy(img.Pix[img.PixOffset(area.Min.X+i, y):], []uint8{col.R, col.G, col.B})
		}
	}
}

var treeRoll = dice.PurposeOf("tree")

func (v *Map) drawWoods() {
	c, pitch := v.canvas, max(6, 7/v.PxPerM)
	view := v.seen(2 * pitch)
	for _, wood := range v.ground.Woods {
		if !wood.Bounds().Overlaps(view) {
			continue
		}
		c.Polygon(wood.Map(v.ToScreen), theme.Woods)
		for y := math.Ceil(view.Max.Y / pitch); y*pitch > view.Min.Y; y-- {
			for x := math.Floor(view.Min.X / pitch); x*pitch < view.Max.X; x++ {
				roll := func(n int) float64 { return dice.Dice{Seed: int64(x)}.Roll(int(y), treeRoll, n) }
				at := geom.V(x+roll(0), y+roll(1)).Scale(pitch)
				if wood.Contains(at) && roll(2) < 0.8 {
					p := v.ToScreen(at)
					r := (0.3 + 0.2*roll(3)) * pitch * v.PxPerM
					c.Disc(p.Add(geom.V(r/5, r/4)), r, theme.Window.Fade(0.25))
					c.Disc(p, r, theme.Woods.Mix(theme.Good, 0.08+0.07*roll(4)))
					c.Disc(p.Sub(geom.V(r/4, r/4)), r/2, theme.Good.Fade(0.07))
				}
			}
		}
	}
}

func (v *Map) drawRoads() {
	for _, r := range v.ground.Roads {
		v.canvas.Path(v.path(r.Path), r.Width*v.PxPerM, theme.Road)
	}
	for _, r := range v.ground.Roads {
		if r.Width >= 6 && v.PxPerM > 0.8 {
			v.canvas.Dashed(v.path(r.Path), max(0.8, 0.12*v.PxPerM), 5*v.PxPerM, 5*v.PxPerM, theme.Text.Fade(0.4))
		}
	}
}

// drawRoof draws a building from above: a shadow as long as it is tall, and two slopes of roof.
func (v *Map) drawRoof(b *terrain.Building) {
	c := v.canvas
	outline := b.Outline.Map(v.ToScreen)
	shadow := geom.V(0.5, 0.7).Scale(float64(min(len(b.Floors), 6)) * v.PxPerM).Add(geom.V(1, 1))
	c.Polygon(outline.Map(shadow.Add), theme.Window.Fade(0.45))
	c.Polygon(outline, theme.Building)
	if len(outline) != 4 || outline[0].Lerp(outline[2], 0.5).Dist(outline[1].Lerp(outline[3], 0.5)) > 0.3*v.PxPerM {
		for _, side := range outline.Sides() { // which tells it from a neighbour that it touches
			c.Line(side.A, side.B, 0.7, theme.Window.Fade(0.45))
		}
		return
	}
	if outline[0].Dist(outline[1]) < outline[1].Dist(outline[2]) {
		outline = append(outline[1:], outline[0])
	}
	shadedSlope := geom.Polygon{
		outline[0],
		outline[1],
		outline[1].Lerp(outline[2], 0.5),
		outline[0].Lerp(outline[3], 0.5),
	}
	c.Polygon(shadedSlope, theme.Window.Fade(0.17))
}

// drawFloor lifts a building's roof off, and shows one floor's rooms, doors, windows and stairs.
func (v *Map) drawFloor(f *terrain.Floor, entered func(*terrain.Room) bool) {
	c := v.canvas
	inside := canvas.RGB(0x4A4C48)
	width := max(1.1, 0.2*v.PxPerM)
	c.Polygon(f.Building.Outline.Map(v.ToScreen), inside)
	for _, r := range f.Rooms {
		if entered(r) {
			c.Polygon(r.Outline.Map(v.ToScreen), theme.Friendly.Fade(0.18))
		}
	}
	for _, s := range f.Stairs {
		for t, across := 0.0, s.Foot.Toward(s.Head).Right().Scale(0.45); t <= 1 && v.PxPerM > 4; t += 0.125 {
			step := s.Foot.Lerp(s.Head, t)
			c.Line(v.ToScreen(step.Sub(across)), v.ToScreen(step.Add(across)), 1, theme.Building.Fade(0.7))
		}
	}
	for _, w := range f.Walls {
		c.Line(v.ToScreen(w.A), v.ToScreen(w.B), width, theme.Building.Mix(theme.Text, 0.3))
	}
	for _, w := range f.Walls {
		for _, o := range w.Openings {
			half := o.Out.Right().Scale(max(0.1, o.Width/2-width/2/v.PxPerM))
			col := theme.Water.Mix(theme.Friendly, 0.4)
			if o.IsDoor() {
				col = inside
			}
			c.Line(v.ToScreen(o.At.Sub(half)), v.ToScreen(o.At.Add(half)), width+0.4, col)
		}
	}
}
