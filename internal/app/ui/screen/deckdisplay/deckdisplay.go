// Package deckdisplay is the bus's viewer: its providers in 3D, their numbers, and the first ship's deck motion
// display.
package deckdisplay

import (
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/panel/deck"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/terrain"
	"hotwash/internal/net/shipbus"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/theme"
	"hotwash/internal/script/luacatalog"
)

// Screen is the viewer.
type Screen struct {
	app    panel.App
	latest *shipbus.Latest
	watch  deck.Watch
	charts deck.Charts
	picture
}

// New returns the viewer. The meshes replace the default models of some providers, and are keyed by text.Key of the
// provider's name.
func New(app panel.App, latest *shipbus.Latest, meshes map[string]*geom3d.Mesh) *Screen {
	return &Screen{
		app:     app,
		latest:  latest,
		watch:   deck.Watch{Limits: sea.UsualLimits, Facts: facts.New(luacatalog.BuiltIn(), nil)},
		picture: newPicture(meshes),
	}
}

// Leave implements panel.Screen.
func (*Screen) Leave() error { return nil }

// Draw implements panel.Screen.
func (s *Screen) Draw(f *widget.Frame) {
	frame := s.latest.Frame()
	screen := f.Bounds()
	s.recordPose(frame)
	f.Busy = true
	bar := panel.TopBar(f,
		&screen,
		panel.NoStage,
		"Bus",
		fmt.Sprintf("Frame %d · %s", frame.N, text.Count(len(frame.States), "provider")),
	)
	f.Right(bar, theme.Clock, theme.Text, fmt.Sprintf("%.1f s", frame.T))
	panel.HelpBar(f,
		&screen,
		"The water is drawn at its mean level, as the bus does not carry the waves. Drag to turn, and scroll to zoom.",
	)
	side := f.Panel(screen.CutRight(panel.SideWidth(f) + 24))
	s.charts.Draw(f, f.Panel(screen.CutBottom(screen.H*0.36)), s.watch)
	s.draw(f, screen, s.app, frame.States)
	f.Heading(&side, "Deck", "")
	if len(s.watch.Poses) > 0 {
		s.watch.DrawDisplay(f, &side, side.H*0.55)
	} else {
		f.Left(side.CutTop(24).Inset(theme.Pad, 0), theme.Body, theme.Secondary, "No ship has been provided yet.")
	}
	f.Scroll("numbers", side, func(rows *canvas.Rect) {
		for _, state := range frame.States {
			drawNumbers(f, rows, state)
		}
	})
}

// recordPose appends the first ship's pose to the history that the charts show, and drops poses that are too old to
// show.
func (s *Screen) recordPose(frame shipbus.Frame) {
	const kept = 11 * event.Minute
	i := slices.IndexFunc(frame.States, func(state shipbus.State) bool { return state.Type == "ship" })
	if i < 0 {
		return
	}
	state, w := frame.States[i], &s.watch
	now := event.TickAt(min(state.T, event.Latest.Seconds())) / event.TicksPerFrame * event.TicksPerFrame
	if len(w.Poses) == 0 || now < w.Now || now > w.Now+kept {
		w.Voyage = facts.Voyage{Start: now}
	}
	ship := sea.Ship{
		Hull:     state.Ship(),
		Surface:  sea.NewSurface(event.Sea{}, 0),
		SpeedMps: state.SpeedMps,
		Motion:   state.Motion(),
	}
	all := facts.Voyages{w.Voyage}
	all.Add(now, []event.ShipPose{ship.Pose(terrain.LandingSpotOf(ship.Name), geom.Vec{})})
	w.Voyage = all[0].Between(now-kept, now)
	w.Now = now
}

func drawNumbers(f *widget.Frame, rows *canvas.Rect, state shipbus.State) {
	f.Rule(*rows)
	f.Heading(rows, state.Name, state.Type)
	line := func(font canvas.Font, ink canvas.Colour, label string, cell func(int) string) {
		row := rows.CutTop(20).Inset(theme.Pad, 0)
		f.Left(row.CutLeft(70), theme.Caption, theme.Secondary, label)
		for n, width := 0, row.W/3; n < 3; n++ {
			f.Right(row.CutLeft(width), font, ink, cell(n))
		}
	}
	line(theme.Caption, theme.Secondary, "", func(n int) string {
		return [...]string{"Position", "Velocity", "Accel."}[n]
	})
	for i, name := range sea.Names {
		unit, scale := " (m)", 1.0
		if i >= sea.Roll {
			unit, scale = " (°)", geom.Degrees
		}
		line(theme.Figures, theme.Text, text.Capital(name)+unit, func(n int) string {
			return fmt.Sprintf("%+.2f", state.Values[6*n+i]*scale)
		})
	}
	rows.CutTop(theme.Gap)
}
