package map2d

import (
	"image"
	"image/color"
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/parallel"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const (
	// raysPerUpdate limits how many lines of sight one call of Update tests.
	raysPerUpdate = 3_000
	// Soldiers who are closer together than this share one lookout, whose view stands for them all.
	lookoutsApartM = 14.0
	indoorsApartM  = 2.0
	fogDarkness    = 0.42
)

// Fog is the fog of war: the ground that none of a side's people can see. It is worked out a little each frame.
type Fog struct {
	// Light scales the range at which people see. It is 1 in daylight.
	Light  float64
	ground *terrain.Map
	rangeM float64
	// glow is how strongly the ground that is seen is tinted.
	glow  float64
	cellM float64
	cols  int
	// shown and next hold how clearly each cell is seen, from 0 to 1. shown is the last complete pass, and next is the
	// pass in progress, of which done cells are finished.
	shown, next []float32
	done        int
	lookouts    []terrain.Eye
	// version counts the completed passes, so that a cached picture can tell when it is stale.
	version int
}

// NewFog returns the fog round a side's people, which hides nothing yet.
func NewFog(m *terrain.Map) *Fog {
	const (
		rangeM = 350
		cells  = 12_000
		// However large the map, the fog must follow the edge of a wood.
		coarsestM = 15
	)
	return newFog(m, rangeM, min(coarsestM, math.Sqrt(m.Size.X*m.Size.Y/cells)))
}

func newFog(m *terrain.Map, rangeM, cellM float64) *Fog {
	f := &Fog{Light: 1, ground: m, rangeM: rangeM, cellM: max(3, cellM)}
	f.cols = int(m.Size.X/f.cellM) + 2
	f.next = make([]float32, f.cols*(int(m.Size.Y/f.cellM)+2))
	return f
}

// Update works out some more of the fog, from the positions in a frame. It reports whether there was any work to do.
func (f *Fog) Update(frame *event.Frame) bool {
	if f.done == 0 && !f.chooseLookouts(frame) {
		return false
	}
	for rays := 0; f.done < len(f.next) && rays < raysPerUpdate; f.done++ {
		rays += f.lookAt(f.done)
	}
	if f.done == len(f.next) {
		f.shown = slices.Clone(f.next)
		f.done = 0
		f.version++
	}
	return true
}

// lookAt works out how clearly a standing man in a cell is seen, and returns how many lines of sight that took.
func (f *Fog) lookAt(cell int) (rays int) {
	at := geom.V(float64(cell%f.cols), float64(cell/f.cols)).Scale(f.cellM)
	clearest := 0.0
	for _, eye := range f.lookouts {
		if clearest == 1 || !eye.Flat().Within(at, f.rangeM*f.Light) {
			continue
		}
		to := f.ground.EyeAt(at.On(geom.Ground), 1.5)
		if b := f.ground.BuildingAt(at); b != nil {
			to.Z = b.Top() + 1
		}
		clearest = max(clearest, f.ground.Sight(eye, to))
		rays++
	}
	f.next[cell] = float32(clearest)
	return rays
}

// DeadGround returns the fog of all that a standing man at a point could not see at any range. In a building he looks
// from every window of the top floor.
func DeadGround(m *terrain.Map, from geom.Vec) *Fog {
	const (
		cells         = 90_000
		eyeM          = 1.6
		behindWindowM = 0.3
		mostWindows   = 12
	)
	f := newFog(m, math.Inf(1), math.Sqrt(m.Size.X*m.Size.Y/cells))
	f.glow = 0.24
	f.lookouts = []terrain.Eye{m.EyeAt(from.On(geom.Ground), eyeM)}
	if b := m.BuildingAt(from); b != nil {
		top := b.Floors[len(b.Floors)-1]
		var windows []terrain.Eye
		for _, r := range top.Rooms {
			for _, w := range r.Windows {
				windows = append(windows, m.EyeAt(w.At.Along(w.Out, -behindWindowM).On(top.Surface), eyeM))
			}
		}
		f.lookouts = nil
		for few := range slices.Chunk(windows, len(windows)/mostWindows+1) {
			f.lookouts = append(f.lookouts, few[0])
		}
	}

	parallel.Each(len(f.next)/f.cols, func(row int) {
		for col := range f.cols {
			f.lookAt(row*f.cols + col)
		}
	})
	f.shown = f.next
	return f
}

// chooseLookouts picks the eyes that the fog is worked out from. It reports whether they have changed since the last
// call.
func (f *Fog) chooseLookouts(frame *event.Frame) bool {
	const eyeM = 1.6
	var eyes []terrain.Eye
	for _, p := range frame.Poses {
		apartM := lookoutsApartM
		if p.Surface != geom.Ground {
			apartM = indoorsApartM
		}
		if p.Health != event.Fit || p.Carrier != 0 {
			continue
		}
		isNear := func(e terrain.Eye) bool { return e.Flat().Within(p.Flat(), apartM) }
		if slices.ContainsFunc(eyes, isNear) {
			continue
		}
		surface := p.Surface
		if p.Aboard != (event.Spot{}) {
			surface = geom.Ground // a ship has lookouts, so those inside her see as if from outside
		}
		eye := f.ground.EyeAt(p.Flat().On(surface), eyeM)
		eye.Z = max(eye.Z, p.Metres().Z) // it is higher in a helicopter
		eyes = append(eyes, eye)
	}
	changed := !slices.Equal(eyes, f.lookouts)
	f.lookouts = eyes
	return changed
}

// darken dims the unseen parts of a picture. corner is the picture's top left, in pixels right and down from the map's
// south-west corner.
func (f *Fog) darken(img *image.RGBA, corner image.Point, pxPerM float64) {
	if f.shown == nil {
		return
	}
	rows := len(f.shown) / f.cols
	perPx := 1 / (pxPerM * f.cellM)
	line := make([]float32, f.cols)
	east := int(f.ground.Size.X * pxPerM)
	for y := range img.Rect.Dy() {
		row, down := math.Modf(geom.Clamp(-float64(corner.Y+y)*perPx, 0, float64(rows)-1.001))
		var onMap float32
		if corner.Y+y <= 0 && -float64(corner.Y+y) <= f.ground.Size.Y*pxPerM {
			onMap = 1
		}
		for i, south := range f.shown[int(row)*f.cols:][:f.cols] {
			line[i] = onMap * (south + (f.shown[(int(row)+1)*f.cols+i]-south)*float32(down))
		}
		pix := img.Pix[y*img.Stride:][:img.Stride]
		for x := range img.Rect.Dx() {
			at := max(0, min(float32(corner.X+x)*float32(perPx), float32(f.cols)-1.001))
			col := int(at)
			seen := line[col] + (line[col+1]-line[col])*(at-float32(col))
			if corner.X+x < 0 || corner.X+x > east {
				seen = 0
			}
			if seen < 1 {
				keep := uint32(256 * (1 - fogDarkness*(1-seen)))
				p := pix[4*x : 4*x+3]
				p[0] = uint8(uint32(p[0]) * keep >> 8)
				p[1] = uint8(uint32(p[1]) * keep >> 8)
				p[2] = uint8(uint32(p[2]) * keep >> 8)
			}
			if f.glow > 0 && seen > 0 {
				lit := canvas.Colour(img.RGBAAt(x, y)).Mix(theme.Focus, f.glow*float64(seen))
				img.SetRGBA(x, y, color.RGBA(lit))
			}
		}
	}
}
