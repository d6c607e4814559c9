package panel

import (
	"encoding/binary"
	"errors"
	"image"
	"math"
	"time"

	"hotwash/internal/app/settings"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/scenario"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/scene3d"
	"hotwash/internal/render/software"
	"hotwash/internal/render/theme"
)

// Viewport shows a 3D scene in part of a screen.
type Viewport struct {
	*scene3d.Stage
	app   App
	pace  governor
	small []byte // the pixels of a picture that is rendered at reduced resolution
}

// NewViewport returns a mission's viewport, and tells the user of any of its models that do not load.
func NewViewport(app App, brief *scenario.Brief) *Viewport {
	v := &Viewport{Stage: scene3d.New(brief), app: app, pace: governor{share: 1}}
	if err := errors.Join(v.Faults()...); err != nil {
		app.Fail(err)
	}
	return v
}

// detailAt gives the value of scene3d.View.Detail for each quality setting.
var detailAt = map[settings.Quality]float32{settings.Low: 0.55, settings.Medium: 1, settings.High: 1.8}

// Draw draws a moment. While the picture is moving it may have a lower resolution, to keep the frame rate up.
func (v *Viewport) Draw(f *widget.Frame, area canvas.Rect, m map2d.Moment, view scene3d.View, moving bool) {
	kit := v.app.Kit()
	into := f.Image.SubImage(f.Pixels(area)).(*image.RGBA)
	kit.Timings.Resolution = 1
	if moving {
		kit.Timings.Resolution = v.pace.resolution(&kit.Timings)
	}
	size := func(full int) int { return max(1, int(float64(full)*kit.Timings.Resolution)) }
	view.Width = size(into.Rect.Dx())
	view.Height = size(into.Rect.Dy())
	view.Detail = detailAt[kit.Settings.Quality]
	view.NoShadows = kit.Settings.Quality == settings.Low

	var list *drawlist.List
	kit.Timings.Measure(SceneModule, func() {
		v.Set(m)
		list = v.List(view)
	})
	if into.Rect.Empty() {
		return
	}
	v.pace.drawing = kit.Timings.Measure(RendererModule, func() { v.render(kit, list, into) })
	if v.Binoculars() {
		drawBinoculars(f, area)
	}
}

func (v *Viewport) render(kit *Kit, list *drawlist.List, into *image.RGBA) {
	target := into
	width := list.Camera.Width
	height := list.Camera.Height
	if width != into.Rect.Dx() || height != into.Rect.Dy() {
		v.small = append(v.small[:0], make([]byte, 4*width*height)...)
		target = &image.RGBA{Pix: v.small, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
	}
	if err := kit.Renderer.Draw(list, target); err != nil {
		kit.Renderer = &software.Renderer{}
		v.app.Fail(errors.Join(err, errors.New("the built-in renderer takes over")))
	}
	if target != into {
		enlarge(into, target)
	}
}

// enlarge scales a picture up by nearest neighbour. Smoothing would cost the time that the lower resolution saves.
func enlarge(into, from *image.RGBA) {
	width := into.Rect.Dx()
	lastRow := -1
	step := from.Rect.Dx() << 16 / width // source pixels for each output pixel, in 16.16 fixed point
	for y := range into.Rect.Dy() {
		out := into.Pix[y*into.Stride:][:4*width]
		row := y * from.Rect.Dy() / into.Rect.Dy()
		if row == lastRow {
			copy(out, into.Pix[(y-1)*into.Stride:])
			continue
		}
		in := from.Pix[row*from.Stride:][:from.Stride]
		for x := range width {
			binary.LittleEndian.PutUint32(out[4*x:], binary.LittleEndian.Uint32(in[4*(x*step>>16):]))
		}
		lastRow = row
	}
}

// governor chooses the resolution of a moving picture.
type governor struct {
	share float64 // the fraction of full resolution
	// drawing is how long the renderer last took. frames is the frame count at the last adjustment, and meanS is the
	// moving average of the frame time.
	drawing time.Duration
	frames  int
	meanS   float64
}

// resolution returns the fraction of full resolution to draw at. It lowers the fraction when the frame rate falls below
// 35 a second, so that the rate stays above 30, and raises it again above 45. It stops lowering once the renderer is so
// fast that there is nothing left to gain.
func (g *governor) resolution(t *Timings) float64 {
	const (
		slowS      = 1.0 / 35
		fastS      = 1.0 / 45
		leastShare = 0.4
		steps      = 20
		cheap      = 4 * time.Millisecond
	)
	if t.Frames != g.frames {
		g.frames = t.Frames
		g.meanS = geom.Lerp(g.meanS, min(t.Frame.Seconds(), 0.06), 0.3)
		if g.meanS > slowS && g.drawing > cheap {
			g.share *= 0.95
		} else if g.meanS < fastS || g.drawing < cheap*3/4 {
			g.share *= 1.01
		}
		g.share = geom.Clamp(g.share, leastShare, 1)
	}
	return math.Round(g.share*steps) / steps
}

// drawBinoculars blacks out all but two overlapping circles, and draws a reticle with a mark every ten mils.
func drawBinoculars(f *widget.Frame, area canvas.Rect) {
	const (
		bandH     = 2
		fieldMils = 140
	)
	middle := area.Centre()
	radius := area.H * 0.49
	for rest := area; rest.H > 0; {
		band := rest.CutTop(min(bandH, rest.H))
		halfOpening := 0.0
		dy := band.Centre().Y - middle.Y
		if math.Abs(dy) < radius {
			halfOpening = math.Sqrt(radius*radius-dy*dy) + radius*0.45
		}
		f.Fill(band.CutLeft(max(0, area.W/2-halfOpening)), theme.Window)
		f.Fill(band.CutRight(max(0, area.W/2-halfOpening)), theme.Window)
	}

	for mils := -50; mils <= 50; mils += 10 {
		length := 6.0
		if mils%50 == 0 {
			length = 12
		}
		at := middle.Add(geom.V(float64(mils)*area.H/fieldMils, 0))
		f.Line(at, at.Add(geom.V(0, length)), 1, theme.Window)
	}
}
