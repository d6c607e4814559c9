//go:build g3n

package opengl

import (
	"fmt"
	"image"
	"runtime"
	"sync"

	"github.com/g3n/engine/gls"
	"github.com/go-gl/glfw/v3.3/glfw"

	"hotwash/internal/render/drawlist"
)

// Built reports whether the program has this renderer.
const Built = true

// renderer draws in a hidden window, on a thread that keeps that window's context.
type renderer struct {
	jobs chan func()
	size image.Point
	*painter
}

// Open returns the renderer. The first call must be on the main thread, before any other window opens.
func Open() (drawlist.Renderer, error) { return open() }

var open = sync.OnceValues(func() (drawlist.Renderer, error) {
	window, err := hiddenWindow()
	if err != nil {
		return nil, fmt.Errorf("g3n cannot start: %w", err)
	}
	r := &renderer{jobs: make(chan func())}
	r.size.X, r.size.Y = window.GetFramebufferSize()
	go func() {
		runtime.LockOSThread()
		window.MakeContextCurrent()
		for job := range r.jobs {
			job()
		}
	}()
	r.do(func() { r.painter, err = newPainter() })
	if err != nil {
		return nil, fmt.Errorf("g3n cannot start: %w", err)
	}
	return r, nil
})

// hiddenWindow makes a window as large as the screen, since only the main thread could resize it later.
func hiddenWindow() (window *glfw.Window, err error) {
	defer func() { // GLFW's binding reports that there is no display by a panic in the call after Init
		if cause := recover(); cause != nil {
			err = fmt.Errorf("there is no display (%v)", cause)
		}
	}()
	if err := glfw.Init(); err != nil {
		return nil, err
	}
	for hint, value := range map[glfw.Hint]int{
		glfw.Visible:                 glfw.False,
		glfw.ContextVersionMajor:     3,
		glfw.ContextVersionMinor:     3,
		glfw.OpenGLProfile:           glfw.OpenGLCoreProfile,
		glfw.OpenGLForwardCompatible: glfw.True,
	} {
		glfw.WindowHint(hint, value)
	}
	width, height := 1280, 720
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		width = max(width, mode.Width)
		height = max(height, mode.Height)
	}
	return glfw.CreateWindow(width, height, "g3n", nil, nil)
}

// do runs a job on the thread that has the OpenGL context, and waits for it.
func (r *renderer) do(job func()) {
	done := make(chan struct{})
	r.jobs <- func() {
		job()
		close(done)
	}
	<-done
}

// Draw implements drawlist.Renderer.
func (r *renderer) Draw(list *drawlist.List, into *image.RGBA) error {
	width, height := list.Camera.Width, list.Camera.Height
	if width > r.size.X || height > r.size.Y {
		return fmt.Errorf("g3n cannot draw a picture larger than the screen, which is %d by %d", r.size.X, r.size.Y)
	}
	r.do(func() {
		r.paint(list)
		pixels := r.gl.ReadPixels(0, 0, width, height, gls.RGBA, gls.UNSIGNED_BYTE)
		for y := range height {
			row := into.Pix[into.PixOffset(into.Rect.Min.X, into.Rect.Min.Y+y):][:4*width]
			copy(row, pixels[4*width*(height-1-y):])
			for x := 3; x < len(row); x += 4 {
				row[x] = 255
			}
		}
	})
	return nil
}
