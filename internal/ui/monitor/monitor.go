// Package monitor is the bus's viewer: its providers in 3D, their numbers, and the first ship's deck motion display.
package monitor

import (
	"fmt"
	"slices"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/ledger"
	"hotwash/internal/link/bus"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
	"hotwash/internal/sea"
	"hotwash/internal/solid"
	"hotwash/internal/spell"
	"hotwash/internal/terrain"
	"hotwash/internal/ui/deck"
	"hotwash/internal/ui/panel"
	"hotwash/internal/ui/widget"
)

// Screen is the viewer.
type Screen struct {
	app    panel.App
	latest *bus.Latest
	watch  deck.Watch
	charts deck.Charts
	picture
}

// New returns it. The meshes stand for some providers, by their names' keys.
func New(app panel.App, latest *bus.Latest, meshes map[string]*solid.Mesh) *Screen {
	return &Screen{app: app, latest: latest, watch: deck.Watch{Limits: sea.UsualLimits, Ledger: ledger.New(nil)}, picture: newPicture(meshes)}
}

// Leave implements panel.Screen.
func (*Screen) Leave() error { return nil }

// Draw implements panel.Screen.
func (s *Screen) Draw(f *widget.Frame) {
	frame, screen := s.latest.Frame(), f.Bounds()
	s.keep(frame)
	f.Busy = true
	bar := panel.TopBar(f, &screen, panel.NoStage, "Bus", fmt.Sprintf("Frame %d · %s", frame.N, spell.Count(len(frame.States), "provider")))
	f.Right(bar, look.Clock, look.Text, fmt.Sprintf("%.1f s", frame.T))
	panel.HelpBar(f, &screen, "The water is drawn at its mean level, as the bus does not carry the waves. Drag to turn, and scroll to zoom.")
	side := f.Panel(screen.CutRight(panel.SideWidth(f) + 24))
	s.charts.Draw(f, f.Panel(screen.CutBottom(screen.H*0.36)), s.watch)
	s.draw(f, screen, s.app, frame.States)
	if f.Heading(&side, "Deck", ""); len(s.watch.Poses) > 0 {
		s.watch.DrawDisplay(f, &side, side.H*0.55)
	} else {
		f.Left(side.CutTop(24).Inset(look.Pad, 0), look.Body, look.Secondary, "No ship has been provided yet.")
	}
	f.Scroll("numbers", side, func(rows *paint.Rect) {
		for _, state := range frame.States {
			drawNumbers(f, rows, state)
		}
	})
}

// keep adds the first ship's pose to the last ten minutes of them.
func (s *Screen) keep(frame bus.Frame) {
	const kept = 11 * event.Minute
	i := slices.IndexFunc(frame.States, func(state bus.State) bool { return state.Type == "ship" })
	if i < 0 {
		return
	}
	state, w := frame.States[i], &s.watch
	now := event.TickAt(min(state.T, event.Latest.Seconds())) / event.TicksPerFrame * event.TicksPerFrame
	if len(w.Poses) == 0 || now < w.Now || now > w.Now+kept {
		w.Voyage = ledger.Voyage{Start: now}
	}
	ship, all := sea.Ship{Hull: state.Ship(), Surface: sea.NewSurface(event.Sea{}, 0), SpeedMps: state.SpeedMps, Motion: state.Motion()}, ledger.Voyages{w.Voyage}
	all.Add(now, []event.ShipPose{ship.Pose(terrain.LandingSpotOf(ship.Name), geom.Vec{})})
	w.Voyage, w.Now = all[0].Between(now-kept, now), now
}

func drawNumbers(f *widget.Frame, rows *paint.Rect, state bus.State) {
	f.Rule(*rows)
	f.Heading(rows, state.Name, state.Type)
	line := func(font paint.Font, ink paint.Colour, label string, cell func(int) string) {
		row := rows.CutTop(20).Inset(look.Pad, 0)
		f.Left(row.CutLeft(70), look.Caption, look.Secondary, label)
		for n, width := 0, row.W/3; n < 3; n++ {
			f.Right(row.CutLeft(width), font, ink, cell(n))
		}
	}
	line(look.Caption, look.Secondary, "", func(n int) string { return [...]string{"Position", "Velocity", "Accel."}[n] })
	for i, name := range sea.Names {
		unit, scale := " (m)", 1.0
		if i >= sea.Roll {
			unit, scale = " (°)", geom.Degrees
		}
		line(look.Figures, look.Text, spell.Capital(name)+unit, func(n int) string { return fmt.Sprintf("%+.2f", state.Values[6*n+i]*scale) })
	}
	rows.CutTop(look.Gap)
}
