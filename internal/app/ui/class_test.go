package ui

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/screen/deckdisplay"
	"hotwash/internal/app/ui/screen/execute"
	"hotwash/internal/app/ui/screen/plan"
	"hotwash/internal/app/ui/screen/review"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/net/classroom/host"
	"hotwash/internal/net/classroom/protocol"
	"hotwash/internal/net/connection"
	"hotwash/internal/net/shipbus"
	"hotwash/internal/render/canvas"
	"hotwash/internal/testkit"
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
	return func() bool {
		_, is := u.screen.(T)
		return is
	}
}

func TestEverySeatsWindowFollowsTheClass(t *testing.T) {
	b, err := game.Brief(game.Setup{
		Seed: 1,
		Mission: testkit.File(t, "drill.lua", testkit.Drill(`red = { cell "Guards" { at = "House", size = 3 } },
		red_plan = matrix { { "Unit", "Hold" }, { "Guards", "defend House" } }, objectives = { objective "Win" { cleared = "House" } },`)),
	})
	require.NoError(t, err)
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	host, err := host.Open(host.Hosting{
		Where:    connection.Where{Address: "127.0.0.1:0"},
		Name:     protocol.UsualName,
		Briefing: b,
	})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, host.Close()) })
	seated := map[string]*user{}
	for _, name := range []string{"instructor", "commander", "1st Platoon", "opponent", "observer"} {
		seat, err := host.Sit(name, "")
		require.NoError(t, err)
		u := &user{newApp(func(a *app) panel.Screen {
			a.Attend(seat, nil)
			return nil
		}), t, canvas.NewCanvas(1280, 720, 1)}
		t.Cleanup(func() { assert.NoError(t, u.leave()) })
		u.until(name, showing[*plan.Screen](u))
		seated[name] = u
	}
	instructor := seated["instructor"]
	leader := seated["1st Platoon"]
	leader.press("'move to Flag", "Enter")
	leader.until("the edit arrives", func() bool {
		return instructor.class.Seat.Table().Plan.Rows[0].Cells[0] == "move to Flag"
	})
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
	latest := &shipbus.Latest{}
	u := &user{newApp(func(a *app) panel.Screen {
		return deckdisplay.New(a, latest, nil)
	}), t, canvas.NewCanvas(1280, 720, 1)}
	u.do(widget.Input{})
	water := u.canvas.Image.RGBAAt(480, 260)
	require.NoError(t,
		latest.Member("view").Hear(shipbus.Frame{
			N:      1,
			States: []shipbus.State{{Name: "Ship", Type: "ship", Values: make([]float64, 18)}},
		}),
	)
	u.do(widget.Input{})
	assert.NotEqual(t, water, u.canvas.Image.RGBAAt(480, 260))
}
