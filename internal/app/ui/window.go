package ui

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"time"

	"github.com/atotto/clipboard"
	"github.com/hajimehoshi/ebiten/v2"

	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/opengl"
)

// ErrNoDisplay is the error when a window cannot be opened.
var ErrNoDisplay = errors.New("there is no display to open a window on")

// The window's initial size, and the smallest size at which every screen fits, in logical pixels.
const (
	defaultWidth  = 1600
	defaultHeight = 900
	minWidth      = 1180
	minHeight     = 640
)

// window shows an app's picture and feeds it input. It implements ebiten.Game.
type window struct {
	done   <-chan struct{}
	app    *app
	canvas *canvas.Canvas
	input  input
	// passesOwed counts the passes to draw before the window may go idle. Input needs one pass to handle it, and
	// another to show the result.
	passesOwed int
	fresh      bool // the canvas has changed since it was last copied to the screen
	opened     bool // Update has run, so the window did open
	// began and painted are when the last frame's passes began and ended. began is zero while the window is idle.
	began, painted time.Time
}

// show opens the window on the screen that first returns, and runs until the window closes or ctx ends.
func show(ctx context.Context, first func(*app) panel.Screen) error {
	if os.Getenv("DISPLAY") == "" && runtime.GOOS != "windows" && runtime.GOOS != "darwin" {
		return ErrNoDisplay
	}
	w := &window{done: ctx.Done(), app: newApp(first)}
	if opengl.Built {
		renderer, err := opengl.Open()
		if err != nil {
			w.app.Fail(err)
		} else {
			w.app.kit.Renderer = renderer
		}
	}
	silence := make(chan struct{})
	defer close(silence)
	go speak(&w.app.kit.Sound, silence)
	configure()
	err := ebiten.RunGame(w)
	if err != nil && !w.opened {
		err = fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	}
	if errors.Is(err, ErrNoDisplay) { // the caller may go on without a window
		return errors.Join(err, w.app.leave())
	}
	return errors.Join(err, w.app.leave(), w.app.class.leave())
}

func configure() {
	ebiten.SetWindowTitle("Hotwash")
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowSize(defaultWidth, defaultHeight)
	if monitor := ebiten.Monitor(); monitor != nil {
		if width, height := monitor.Size(); width > 0 {
			ebiten.SetWindowSize(min(defaultWidth, width), min(defaultHeight, height))
		}
	}
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
}

// Layout sizes the canvas to the monitor's physical pixels.
func (w *window) Layout(width, height int) (int, int) {
	density := ebiten.Monitor().DeviceScaleFactor()
	pw := int(math.Ceil(float64(width) * density))
	ph := int(math.Ceil(float64(height) * density))
	scale := min(density*w.app.kit.Settings.Scale, float64(pw)/minWidth, float64(ph)/minHeight)
	c := w.canvas
	if c == nil || c.Image.Rect.Dx() != pw || c.Image.Rect.Dy() != ph || c.Scale != scale {
		w.canvas = canvas.NewCanvas(pw, ph, scale)
		w.passesOwed = 2
	}
	return pw, ph
}

// Update makes a pass for each key that was pressed, and otherwise one only if something may have changed.
func (w *window) Update() error {
	const passesToSettle = 3
	select {
	case <-w.done:
		return ebiten.Termination
	default:
	}
	w.opened = true
	inputs, changed := w.input.read(w.canvas.Scale)
	isStale := w.app.frame.Watching && time.Since(w.painted) > time.Second
	if changed {
		w.passesOwed = passesToSettle
	} else if w.passesOwed == 0 && (w.app.classChanged() || isStale) {
		w.passesOwed = 1
	}

	timings := &w.app.kit.Timings
	if !w.began.IsZero() {
		timings.Add("Window", time.Since(w.painted))
		timings.EndFrame(time.Since(w.began))
	}
	w.began = time.Time{}
	if w.passesOwed == 0 {
		time.Sleep(8 * time.Millisecond)
		return nil
	}

	w.passesOwed--
	w.began = time.Now()
	for _, in := range inputs {
		w.pass(in)
	}
	w.input.capture(w.app.frame.Capture && ebiten.IsFocused())
	w.painted = time.Now()
	timedSeparately := timings.Spent(panel.SceneModule, panel.RendererModule, panel.SoundModule)
	timings.Add("Map and panels", w.painted.Sub(w.began)-timedSeparately)
	return nil
}

func (w *window) pass(in widget.Input) {
	if w.app.pass(w.canvas, in) {
		w.passesOwed = max(w.passesOwed, 2)
	}
	w.fresh = true

	if copied := w.app.frame.Copied; copied != "" {
		if err := clipboard.WriteAll(copied); err != nil {
			w.app.Fail(fmt.Errorf("nothing could be copied: %w", err))
		}
	}
}

// Draw copies the canvas to the screen, if it has changed.
func (w *window) Draw(screen *ebiten.Image) {
	if w.fresh && screen.Bounds() == w.canvas.Image.Rect {
		screen.WritePixels(w.canvas.Image.Pix)
		w.fresh = false
	}
}

// DrawFinalScreen implements ebiten.FinalScreenDrawer. A plain copy costs a machine with no GPU far less than the usual
// blend.
func (*window) DrawFinalScreen(screen ebiten.FinalScreen, picture *ebiten.Image, place ebiten.GeoM) {
	screen.DrawImage(picture, &ebiten.DrawImageOptions{GeoM: place, Blend: ebiten.BlendCopy})
}
