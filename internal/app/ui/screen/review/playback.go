package review

import (
	"slices"
	"strconv"
	"time"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/theme"
)

var (
	speeds      = []float64{0.25, 1, 4, 16, 64}
	speedLabels = []string{"¼×", "1×", "4×", "16×", "64×"}
)

// playback is the state of the playback page.
type playback struct {
	view *panel.Map
	// at is the playback time in ticks. direction is forwards, backwards or paused.
	at, direction              float64
	speed                      int // an index into speeds
	drawn                      time.Time
	trails, sight, fire, truth bool
	// samples holds a frame for every second, for trails.
	samples []*event.Frame
}

const sampleEvery = event.Second

func (s *Screen) now() event.Tick { return event.Tick(s.at) }

func (s *Screen) seek(t event.Tick) {
	s.at = float64(max(s.recording.Start(), min(t, s.end())))
}

func (s *Screen) advance(f *widget.Frame) {
	if s.direction != paused {
		elapsed := min(f.Now.Sub(s.drawn), 250*time.Millisecond).Seconds()
		s.at += s.direction * elapsed * speeds[s.speed] * float64(event.Second)
		start := float64(s.recording.Start())
		end := float64(s.end())
		if s.at < start || s.at > end {
			s.at = geom.Clamp(s.at, start, end)
			s.direction = paused
		}
		f.Busy = true
	}
	s.drawn = f.Now
}

// show pauses the playback at a time, selects a subject, and brings the subject into view.
func (s *Screen) show(f *widget.Frame, t event.Tick, who facts.Subject) {
	s.seek(t)
	s.direction = paused
	s.tab = playbackTab
	s.selected = who
	if at, ok := who.Centre(s.recording.FrameAt(t)); ok {
		s.view.Show(f, at)
	}
}

func (s *Screen) drawPlayback(f *widget.Frame, area, tools canvas.Rect) {
	f.Toggle(&tools, &s.truth, "Truth", "T", "Show the truth, not only what blue knew")
	f.Toggle(&tools, &s.fire, "Fire", "F", "Show each round")
	f.Toggle(&tools, &s.sight, "Sight", "S", "Show what the selected soldier can see")
	f.Toggle(&tools, &s.trails, "Trails", "R", "Show the way that the selection came")
	timeline := area.CutBottom(s.timelineHeight(area))
	transport := area.CutBottom(44)
	s.drawTools(f, &area)
	s.drawViews(f, area)
	s.drawTransport(f, f.Panel(transport).Inset(theme.Pad, 0))
	s.drawTimeline(f, f.Panel(timeline))
}

// moment returns what the views show. The company as a whole counts as no selection.
func (s *Screen) moment() map2d.Moment {
	m := map2d.Moment{
		Facts:    s.facts,
		Frame:    s.recording.FrameAt(s.now()),
		Blend:    1,
		Selected: s.selected,
		Truth:    s.truth,
		Fire:     s.fire,
	}
	m.Before = s.recording.FrameAt(s.now() - event.TicksPerFrame)
	if s.direction != paused {
		m.Blend = (s.at - float64(m.Frame.Tick)) / float64(event.TicksPerFrame)
	}
	if s.selected.Unit != nil && s.selected.Unit.Echelon == event.Company {
		m.Selected = facts.Subject{}
	}
	return m
}

func (s *Screen) drawMap(f *widget.Frame, area canvas.Rect, m map2d.Moment) {
	s.view.Float(m)
	s.takeStroke(f, canvas.Rect{X: area.X, Y: area.Y, W: area.W - 48, H: area.H}) // clear of the map's buttons
	clicked := s.view.Draw(f, area, func() {
		if s.heat != noHeat {
			s.view.DrawHeat(s.heatPoints())
		}
		s.drawSelection(m)
		s.view.DrawMoment(m)
		s.drawDrawings()
		s.drawBadges()
		claim := s.asking.Claim
		if claim != nil && frameOf(claim) == m.Frame.Tick {
			s.view.DrawClaim(m, claim)
		}
		if s.other != nil {
			s.view.DrawOtherRun(m, s.other.Recording().FrameAt(s.now()))
		}
	})
	who, found := s.view.At(f.Mouse)
	if found && f.Hover(area) {
		f.Help = describe(who) + ". Click to ask."
		if clicked {
			s.selected = who
			s.asking.Ask(f, who, s.now(), explain.Questions()[0])
		}
	}
}

func describe(who facts.Subject) string {
	if who.Person == nil {
		return who.Unit.Name
	}
	return who.Person.Name + ", " + who.Person.Role + ", " + who.Unit.Name
}

func (s *Screen) drawSelection(m map2d.Moment) {
	p := m.Selected.Person
	if p != nil && s.sight && (s.truth || p.Side == event.Blue) {
		pose, ok := m.Frame.Pose(p.Entity)
		if ok && pose.Health == event.Fit {
			shut := s.recording.Map.Doors(!s.recording.DoorsOpen)
			s.facts.ShutDoors(shut, m.Frame.Tick)
			s.view.DrawSight(pose, shut)
		}
	}
	const trailSpacingPx = 4
	for _, trail := range s.trailsTo(m, trailSpacingPx/s.view.PxPerM) {
		var flat geom.Path
		for _, p := range trail.points {
			flat = append(flat, p.Flat())
		}
		s.view.DrawTrail(flat, trail.colour)
	}
}

// drawBadges numbers, on the map, whoever made each decision in the answer's chain of causes, or each fact of its
// table if that is open.
func (s *Screen) drawBadges() {
	for i, fact := range s.asking.Opened() {
		if fact.At != nil {
			s.view.Badge(fact.At.Flat(), strconv.Itoa(i+1), theme.Focus)
		}
	}
	if s.now() != event.TickAt(s.asking.Answer.T) {
		return
	}
	for i, link := range s.asking.Answer.Chain {
		at, ok := s.whoDecided(link.Event).Centre(s.recording.FrameAt(s.now()))
		if ok && i < 6 {
			s.view.Badge(at, strconv.Itoa(i+1), theme.Text)
		}
	}
}

func (s *Screen) whoDecided(e *event.Event) facts.Subject {
	if d, ok := e.Body.(*event.Decision); ok {
		return facts.Subject{Unit: s.facts.Unit(d.Unit), Person: s.facts.Person(d.Entity)}
	}
	return facts.Subject{}
}

// jumps gives how far each key moves the playback.
var jumps = map[string]event.Tick{
	"Left":        -event.Second,
	"Right":       event.Second,
	"Shift+Left":  -10 * event.Second,
	"Shift+Right": 10 * event.Second,
	"Home":        -event.Latest,
	"End":         event.Latest,
}

func (s *Screen) drawTransport(f *widget.Frame, row canvas.Rect) {
	s.drawPlayButtons(f, &row)
	row.CutLeft(theme.Gap)
	row.CutLeft(f.Left(row, theme.Clock, theme.Text, "H+"+s.now().String()) + theme.Pad)
	s.speed = f.Choice(row.CutLeft(190), "The speed of playback", s.speed, speedLabels...)
	drawLegend(f, row)

	f.List("Left Right", "Step one second; with Shift, ten")
	f.List("Home End", "Go to the start or the end")
	for key, by := range jumps {
		if f.Take(key) {
			s.seek(s.now() + by)
		}
	}
}

// The directions of playback.
const (
	backwards = -1
	paused    = 0
	forwards  = 1
)

func (s *Screen) drawPlayButtons(f *widget.Frame, row *canvas.Rect) {
	const unlit = false
	press := func(icon theme.Icon, key, help string, lit bool) bool {
		at := row.CutLeft(theme.ControlHeight).Tall(theme.ControlHeight)
		row.CutLeft(4)
		return f.Button(at, widget.Button{Icon: icon, Key: key, Help: help, Primary: lit})
	}
	if press(theme.First, "[", "The key event before", unlit) {
		s.stepToKeyEvent(f, backwards)
	}
	if press(theme.Back, "B", "Play backwards", s.direction == backwards) {
		if s.direction == backwards {
			s.direction = paused
		} else {
			s.direction = backwards
		}
	}

	icon := theme.Pause
	onPress := float64(paused)
	if s.direction == paused {
		icon = theme.Play
		onPress = forwards
	}
	if press(icon, "Space", "Play or pause", s.direction != backwards) {
		s.direction = onPress
	}

	if press(theme.Forward, "G", "Go faster", unlit) {
		s.direction = forwards
		s.speed = max(1, (s.speed+1)%len(speeds))
	}
	if press(theme.Last, "]", "The next key event", unlit) {
		s.stepToKeyEvent(f, forwards)
	}
}

func (s *Screen) stepToKeyEvent(f *widget.Frame, dir event.Tick) {
	keys := slices.Clone(s.keys)
	if dir < 0 {
		slices.Reverse(keys)
	}
	i := slices.IndexFunc(keys, func(k facts.KeyEvent) bool { return (frameOf(k.Event)-s.now())*dir > 0 })
	if i >= 0 {
		s.show(f, frameOf(keys[i].Event), keys[i].Who)
	}
}

// frameOf returns the time of the first frame that shows an event.
func frameOf(e *event.Event) event.Tick {
	return (e.Tick + event.TicksPerFrame - 1) / event.TicksPerFrame * event.TicksPerFrame
}
