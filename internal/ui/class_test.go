package ui

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/fixture"
	"hotwash/internal/link/bus"
	"hotwash/internal/link/class"
	"hotwash/internal/link/exchange"
	"hotwash/internal/scene/paint"
	"hotwash/internal/ui/execute"
	"hotwash/internal/ui/monitor"
	"hotwash/internal/ui/panel"
	"hotwash/internal/ui/plan"
	"hotwash/internal/ui/review"
	"hotwash/internal/ui/widget"
)

// until makes passes, as the window would, until something is so.
func (u *user) until(what string, so func() bool) {
	u.t.Helper()
	for began := time.Now(); !so(); time.Sleep(20 * time.Millisecond) {
		require.Less(u.t, time.Since(began), time.Minute, what)
		u.do(widget.Input{})
	}
}

func showing[T panel.Screen](u *user) func() bool {
	return func() bool { _, is := u.screen.(T); return is }
}

func TestEverySeatsWindowFollowsTheClass(t *testing.T) {
	b, err := game.Brief(game.Setup{Seed: 1, Mission: fixture.File(t, "drill.lua", fixture.Drill(`red = { cell "Guards" { at = "House", size = 3 } },
		red_plan = matrix { { "Unit", "Hold" }, { "Guards", "defend House" } }, objectives = { objective "Win" { cleared = "House" } },`))})
	require.NoError(t, err)
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	host, err := class.Open(class.Hosting{Where: exchange.Where{Address: "127.0.0.1:0"}, Name: class.UsualName, Briefing: b})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, host.Close()) })
	seated := map[string]*user{}
	for _, name := range []string{"instructor", "commander", "1st Platoon", "opponent", "observer"} {
		seat, err := host.Sit(name, "")
		require.NoError(t, err)
		u := &user{newApp(func(a *app) panel.Screen { a.Attend(seat, nil); return nil }), t, paint.NewCanvas(1280, 720, 1)}
		t.Cleanup(func() { assert.NoError(t, u.leave()) })
		u.until(name, showing[*plan.Screen](u))
		seated[name] = u
	}
	instructor, leader := seated["instructor"], seated["1st Platoon"]
	leader.press("'move to Flag", "Enter")
	leader.until("the edit arrives", func() bool { return instructor.class.Seat.Table().Plan.Rows[0].Cells[0] == "move to Flag" })
	leader.press("Ctrl+T", "'Ready", "Enter")
	leader.until("the talk arrives", func() bool { return len(instructor.class.Seat.Table().Talk) == 1 })
	assert.Empty(t, seated["opponent"].class.Seat.Table().Talk)
	instructor.do(widget.Input{})
	instructor.press("F5")
	for name, u := range seated {
		u.until(name, showing[*execute.Screen](u))
	}
	require.NoError(t, instructor.class.Seat.Finish())
	for name, u := range seated {
		u.until(name, showing[*review.Screen](u))
	}
	instructor.press("F5")
	leader.until("planning again", showing[*plan.Screen](leader))
}

func TestTheBusViewerDrawsAShip(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	latest := &bus.Latest{}
	u := &user{newApp(func(a *app) panel.Screen { return monitor.New(a, latest, nil) }), t, paint.NewCanvas(1280, 720, 1)}
	u.do(widget.Input{})
	water := u.canvas.Image.RGBAAt(480, 260)
	require.NoError(t, latest.Member("view").Hear(bus.Frame{N: 1, States: []bus.State{{Name: "Ship", Type: "ship", Values: make([]float64, 18)}}}))
	u.do(widget.Input{})
	assert.NotEqual(t, water, u.canvas.Image.RGBAAt(480, 260))
}
