package review

import (
	"math"
	"strings"
	"time"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/panel/deck"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/render/audio"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/meshes"
	"hotwash/internal/render/scene3d"
	"hotwash/internal/render/theme"
)

// The layouts of the playback page.
const (
	onlyMap = iota
	only3D
	sideBySide
	onDeck
)

// floorChoices lists the choices of how many floors of buildings to show, as values of scene3d.View.Floors.
var floorChoices = []int{scene3d.AtSelection, 0, math.MaxInt, 2, 1}

// camera is the state of the 3D view.
type camera struct {
	layout   int
	floors   int // an index into floorChoices
	viewport *panel.Viewport
	rig      scene3d.Rig
	// framed is the selection that the rig was last set for. It is nil if the rig needs setting.
	framed *facts.Subject
	grip   panel.Grip
	heard  event.Tick
	flown  time.Time
	// decks is nil if the mission has no ships.
	decks *deck.View
}

// cycle cuts a choice off the left of a row, with a key that steps to the next option. It returns the chosen index.
func cycle(f *widget.Frame, row *canvas.Rect, width float64, key, help string, chosen int, options ...string) int {
	box := row.CutLeft(width + 26)
	f.Round(box, theme.Corner, theme.Window)
	f.KeyCap(box.CutLeft(26).Inset(4, 0), key, theme.Secondary)
	row.CutLeft(theme.Gap)
	if f.Shortcut(key, help) {
		chosen = (chosen + 1) % len(options)
	}
	return f.Choice(box, help, chosen, options...)
}

// drawViews draws the map, the 3D view or both, with the controls that choose between them.
func (s *Screen) drawViews(f *widget.Frame, area canvas.Rect) {
	m := s.moment()
	bar := f.Panel(area.CutTop(40)).Inset(theme.Gap, 6)
	tools := widget.Button{
		Label:   "Tools",
		Key:     "F2",
		Primary: s.drawerOpen,
		Help:    "Events, notes, heat maps and paths, and clips.",
	}
	if f.ButtonLeft(&bar, tools) {
		s.drawerOpen = !s.drawerOpen
	}
	layouts := []string{"Map", "3D", "Both"}
	if s.decks != nil {
		layouts = append(layouts, "Deck")
	}
	s.layout = cycle(f, &bar, 47*float64(len(layouts)), "V", "The map, 3D, or both", s.layout, layouts...)
	switch s.layout {
	case onlyMap:
		s.drawMap(f, area, m)
		return
	case onDeck:
		s.drawDeck(f, area, m)
		return
	}
	if s.viewport == nil {
		s.viewport = panel.NewViewport(s.app, &s.recording.Brief)
	}
	mode := scene3d.Mode(cycle(f, &bar, 196, "C", "The camera", int(s.rig.Mode), "Orbit", "Ride", "Eyes", "Free"))
	if mode != s.rig.Mode {
		s.rig.Mode = mode
		s.framed = nil
	}
	floorLabels := []string{"Auto", "Whole", "No roofs", "2 floors", "1 floor"}
	const floorsHelp = "What is left of buildings; Auto opens the selection's"
	s.floors = cycle(f, &bar, min(bar.W-26, 340), "X", floorsHelp, s.floors, floorLabels...)
	if s.layout == only3D {
		s.draw3D(f, area, m)
		return
	}
	s.draw3D(f, area.CutRight(math.Round(area.W*0.58)), m)
	f.Fill(area.CutRight(1), theme.Line)
	s.drawMap(f, area, m)
}

// drawDeck draws a ship's deck with its display and charts. It always shows the truth, whatever blue knew.
func (s *Screen) drawDeck(f *widget.Frame, area canvas.Rect, m map2d.Moment) {
	m.Truth = true
	watch := s.decks.Watch(m)
	side := f.Panel(area.CutRight(270)).Inset(0, theme.Gap)
	watch.DrawDisplay(f, &side, side.H)
	text := side.Inset(theme.Pad, theme.Gap)
	f.Within(text, func() {
		f.Paragraph(&text, theme.Caption, theme.Secondary, strings.Join(s.summary.AtSea.Lines(), " "))
	})
	s.decks.Charts.Draw(f, f.Panel(area.CutBottom(math.Round(min(220, area.H*0.48)))), watch)
	s.decks.Draw(f, area, m, "C", s.direction != paused)
}

func (s *Screen) draw3D(f *widget.Frame, area canvas.Rect, m map2d.Moment) {
	if s.rig.Mode != scene3d.Orbit {
		m.Selected = s.selected // with the company selected, the camera follows its commander
	}
	m.Truth = m.Truth || s.rig.Mode == scene3d.Eyes // a soldier's eyes see the truth, not the reports
	s.frameSelection(m)
	view := scene3d.View{Floors: floorChoices[s.floors], Marked: true}
	moved, clicked := s.fly(f, area)
	const trailSpacingM = 1
	for _, trail := range s.trailsTo(m, trailSpacingM) {
		view.Trails = append(view.Trails, scene3d.Trail{Points: trail.points, Colour: meshes.Colour(trail.colour)})
	}
	view.Rig = s.rig
	s.viewport.Draw(f, area, m, view, s.direction != paused || moved)
	if s.rig.Mode != scene3d.Eyes {
		s.viewport.Caption(f.Canvas, area)
	}
	s.drawViewpoint(f, area)
	s.listen(m)
	who, found := s.viewport.At(geom.V((f.Mouse.X-area.X)/area.W, (f.Mouse.Y-area.Y)/area.H))
	if found && f.Hover(area) {
		f.Help = describe(who) + ". Click to ask."
		if clicked {
			s.selected = who
			f.Busy = true
			s.asking.Ask(f, who, s.now(), explain.Questions()[0])
		}
	} else if f.Hover(area) {
		f.Help = "Drag to look round, and turn the wheel to come nearer. I, J, K and L fly."
	}
}

// frameSelection resets the rig when the camera mode or the selection has changed. A free camera starts where the
// previous camera was, and does not follow the selection.
func (s *Screen) frameSelection(m map2d.Moment) {
	was := s.framed
	s.framed = &m.Selected
	if was != nil && (*was == m.Selected || s.rig.Mode == scene3d.Free) {
		return
	}
	c := s.viewport.Camera()
	if s.rig.Mode == scene3d.Free && c.Width > 0 {
		s.rig = scene3d.Rig{Mode: scene3d.Free, At: c.Eye, HeadingDeg: c.HeadingDeg(), PitchDeg: c.PitchDeg()}
		return
	}
	s.viewport.Set(m)
	heading := s.rig.HeadingDeg
	s.rig = s.viewport.Framed(s.rig.Mode)
	if was != nil && s.rig.Mode == scene3d.Orbit {
		s.rig.HeadingDeg = heading
	}
}

// fly moves the camera by the mouse and the keys. It reports whether the camera is being moved, and whether the view
// was clicked.
func (s *Screen) fly(f *widget.Frame, area canvas.Rect) (moving, clicked bool) {
	const zoomStep = 1.25
	turn, clicked := s.grip.Turn(f, "3D", area)
	f.List("I J K L", "Fly the camera; with Shift, fast")
	nearer := notchesNearer(f, area)
	ahead := float32(f.HeldAxis("I", "K"))
	right := float32(f.HeldAxis("L", "J"))
	elapsedS := float32(min(0.1, f.Now.Sub(s.flown).Seconds()))
	s.flown = f.Now

	flying := ahead != 0 || right != 0
	if flying && s.rig.Mode != scene3d.Free {
		c := s.viewport.Camera()
		s.rig = scene3d.Rig{Mode: scene3d.Free, At: c.Eye, HeadingDeg: c.HeadingDeg(), PitchDeg: c.PitchDeg()}
	}
	r := &s.rig
	r.HeadingDeg += float32(turn.X)
	r.PitchDeg = max(-89, min(80, r.PitchDeg+float32(turn.Y)))
	closer := float32(math.Pow(zoomStep, geom.Clamp(nearer, -3, 3)))
	r.DistM = max(1.5, min(6000, r.DistM/closer))

	if r.Mode == scene3d.Free {
		ground := float32(s.recording.Map.Height(r.At.OnMap().Flat()))
		mps := 4 + max(0, r.At.Z-ground) // the higher it is, the faster it goes
		if f.IsHeld("Shift") {
			mps *= 4
		}
		r.At = r.At.Along(geom3d.Bearing(r.HeadingDeg, r.PitchDeg), mps*(ahead*elapsedS+0.25*float32(nearer)))
		r.At = r.At.Along(geom3d.Bearing(r.HeadingDeg+90, 0), mps*right*elapsedS)
		r.At.Z = max(ground+0.4, min(4000, r.At.Z))
	}
	f.Busy = f.Busy || flying
	return flying || s.grip.Sliding(), clicked
}

// notchesNearer returns the zoom input in notches, from the wheel and the keys. Positive is nearer.
func notchesNearer(f *widget.Frame, area canvas.Rect) float64 {
	notches := 0.0
	if f.Hover(area) {
		notches = f.Wheel
	}
	if f.Shortcut("+", "Come nearer") || f.Take("=") {
		notches++
	}
	if f.Shortcut("-", "Go further off") {
		notches--
	}
	return notches
}

// drawViewpoint draws a north arrow, and names the person whom the camera follows.
func (s *Screen) drawViewpoint(f *widget.Frame, area canvas.Rect) {
	inside := area.Inset(12, 12)
	row := inside.CutBottom(theme.ControlHeight)
	dial := row.CutRight(theme.ControlHeight).Centre()
	north := geom.Dir(180 + float64(s.viewport.Camera().HeadingDeg()))
	base := dial.Along(north, 8)
	f.Disc(dial, 15, theme.Window.Fade(0.85))
	f.Centred(dial, theme.Tiny, theme.Text, "N")
	f.Polygon(
		geom.Polygon{dial.Along(north, 15), base.Along(north.Right(), 4), base.Along(north.Right(), -4)},
		theme.Focus,
	)

	who := s.viewport.Followed()
	if who == nil || s.rig.Mode != scene3d.Eyes && s.rig.Mode != scene3d.Ride {
		return
	}
	caption := "Riding with " + who.Name
	if s.rig.Mode == scene3d.Eyes {
		caption = "Through the eyes of " + who.Name
	}
	box := row.CutLeft(min(row.W-theme.Gap, f.Width(theme.Label, caption)+38))
	f.Round(box, theme.Corner, theme.Window.Fade(0.85))
	f.Polygon(theme.Frame(who.Side, box.CutLeft(28).Centre(), 5), theme.Side(who.Side))
	f.Left(box, theme.Label, theme.Text, caption)
}

// listen plays the sounds at the camera's position, while playback runs forward no faster than real time.
func (s *Screen) listen(m map2d.Moment) {
	after := s.heard
	kit := s.app.Kit()
	c := s.viewport.Camera()
	s.heard = m.Frame.Tick
	if s.direction > 0 && speeds[s.speed] <= 1 && s.heard > after && s.heard < after+event.Second {
		kit.Timings.Measure(panel.SoundModule, func() {
			kit.Sound.Hear(s.facts, after, m.Frame, audio.Ears{At: c.Eye.OnMap(), HeadingDeg: float64(c.HeadingDeg())})
		})
	}
}
