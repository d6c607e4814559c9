package panel

import (
	"fmt"
	"slices"
	"time"

	"hotwash/internal/app/settings"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/model/order"
	"hotwash/internal/render/audio"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/theme"
)

// Kit holds the resources that the window shares with every screen.
type Kit struct {
	Settings settings.Settings
	Renderer drawlist.Renderer
	Sound    audio.Mixer
	Timings  Timings
	// Spare is the course of action that was not on show when a mission's planning was last left, by the mission.
	Spare map[string]SpareCourse
}

// SpareCourse is a course of action that has been put aside.
type SpareCourse struct {
	Matrix order.Matrix
	// IsFirst is set if it is course A.
	IsFirst bool
}

// Timings measures how long each module takes in a frame, as a moving average.
type Timings struct {
	// Frame is the total time of the last frame, and Frames is the number of frames so far.
	Frame  time.Duration
	Frames int
	// Resolution is the share of its full width at which the 3D view was last drawn.
	Resolution float64

	modules []module
	meanMs  float64
}

type module struct {
	name   string
	spent  time.Duration
	meanMs float64
}

// Add adds time to a module's total for this frame.
func (t *Timings) Add(name string, spent time.Duration) {
	i := slices.IndexFunc(t.modules, func(m module) bool { return m.name == name })
	if i < 0 {
		i = len(t.modules)
		t.modules = append(t.modules, module{name: name})
	}
	t.modules[i].spent += spent
}

// Measure runs work, adds its duration to a module's total, and returns the duration.
func (t *Timings) Measure(name string, work func()) time.Duration {
	began := time.Now()
	work()
	spent := time.Since(began)
	t.Add(name, spent)
	return spent
}

// Spent returns the total time of the named modules in this frame.
func (t *Timings) Spent(names ...string) (total time.Duration) {
	for _, m := range t.modules {
		if slices.Contains(names, m.name) {
			total += m.spent
		}
	}
	return total
}

// The modules that run inside a pass over a screen.
const (
	SceneModule    = "3D scene"
	RendererModule = "3D renderer"
	SoundModule    = "Sound"
)

// EndFrame records a frame's total duration, updates the averages, and resets the modules' totals.
func (t *Timings) EndFrame(took time.Duration) {
	const averagedFrames = 20
	smooth := func(mean float64, spent time.Duration) float64 {
		return mean + (1000*spent.Seconds()-mean)/float64(min(t.Frames, averagedFrames))
	}
	t.Frame = took
	t.Frames++
	t.meanMs = smooth(t.meanMs, took)
	for i, m := range t.modules {
		t.modules[i] = module{name: m.name, meanMs: smooth(m.meanMs, m.spent)}
	}
}

// Draw shows the timings over the top left of the screen.
func (t *Timings) Draw(f *widget.Frame) {
	const (
		rowH     = 20.0
		budgetMs = 1000.0 / 30
	)
	box := canvas.Rect{X: theme.Pad, Y: 100, W: 330, H: 40 + rowH*float64(len(t.modules)+2)}
	f.Round(box, 6, theme.Window.Fade(0.92))
	f.Heading(&box, "Time a frame", "F12")
	line := func(name, reading string) canvas.Rect {
		row := box.CutTop(rowH).Inset(theme.Pad, 0)
		f.Left(row.CutLeft(130), theme.Caption, theme.Text, name)
		f.Right(row, theme.Figures, theme.Text, reading)
		return row.CutLeft(row.W - 70)
	}
	for _, m := range t.modules {
		f.Bar(line(m.name, fmt.Sprintf("%.1f ms", m.meanMs)).Tall(4), m.meanMs/budgetMs, theme.Focus)
	}
	line("Whole frame", fmt.Sprintf("%.0f a second, %.1f ms", 1000/max(t.meanMs, 1), t.meanMs))
	line("3D resolution", fmt.Sprintf("%.0f%%", 100*t.Resolution))
}
