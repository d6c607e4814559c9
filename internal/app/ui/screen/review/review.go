// Package review is the after-action review: playback with its timeline, the
// statistics, the order and both plans, and the panel in which anyone can be asked why.
package review

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/panel/ask"
	"hotwash/internal/app/ui/panel/deck"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Indices of the tabs that are referred to by name. Draw lists all the tabs.
const (
	playbackTab = 0
	redPlanTab  = 4
)

// Screen is the review screen.
type Screen struct {
	// notice is shown once, when the screen opens.
	notice    error
	app       panel.App
	again     func()
	review    *explain.Review
	recording *recording.Recording
	facts     *facts.Index
	summary   explain.Summary
	keys      []facts.KeyEvent
	links     *regexp.Regexp
	tab       int
	plans     [2]panel.Matrix
	opord     panel.Opord
	selected  facts.Subject

	guide panel.Guide
	playback
	camera
	asking ask.Panel
	who    widget.Field
	debrief
	coaching
	whatIf
	tools
	lesson
	units, entities []explain.Tally
}

// New returns the screen at a time. If again is not nil, it offers to plan the mission again.
func New(app panel.App, r *explain.Review, at event.Tick, again func()) *Screen {
	rec := r.Recording()
	s := &Screen{
		app:       app,
		again:     again,
		review:    r,
		recording: rec,
		facts:     r.Facts(),
		summary:   r.Summary(),
		keys:      r.KeyEvents(),
		links:     panel.PlaceAndTimeLinks(rec.Map),
	}
	s.playback = playback{
		view:   panel.NewMap(rec.Map),
		at:     float64(max(at, rec.Start())),
		speed:  slices.Index(speeds, 1), // real time
		trails: true,
		sight:  true,
		fire:   true,
		truth:  true,
	}
	if rec.Map.Ships != nil {
		s.decks = deck.NewView(app, &rec.Brief)
		s.decks.Charts.Hindsight = true
		if rec.Officer != nil {
			s.layout = onDeck
		}
	}
	s.sampleFrames()

	if !rec.Whole {
		s.notice = errors.New(recording.Lacks(rec.Missing))
	}
	if again != nil { // the mission has only just been played
		s.guide = panel.NewGuide(rec.Hints, "review")
	}
	names := panel.PlaceLinks(rec.Map)
	s.opord = panel.NewOpord(&s.recording.Brief)
	s.plans = [2]panel.Matrix{{Side: event.Blue, Names: names}, {Side: event.Red, Names: names}}
	for i := range s.plans {
		s.plans[i].Symbol = func(unit string) theme.Unit { return s.symbolOf(s.plans[i].Side, unit) }
	}
	r.Prepare()
	s.asking = ask.Panel{Review: r, Host: s, Links: s.links, WhyKey: "W", TypeKey: "/"}
	s.from = rec.Start()
	s.to = rec.End()
	s.descriptions = map[event.ID]string{}
	s.units, s.entities = r.Tallies()
	s.bookmarks, _ = r.Bookmarks() // notes that cannot be read are reported when one is changed
	s.selected, _ = r.Find("")     // a recording with nobody in it has nobody to select
	return s
}

// sampleFrames keeps one frame a second for drawing trails, and the ships' poses from every frame for the charts.
func (s *Screen) sampleFrames() {
	for frame := range s.recording.Frames() {
		if s.decks != nil {
			s.decks.Voyages.Add(frame.Tick, frame.Ships)
		}
		if frame.Tick%sampleEvery == 0 {
			s.samples = append(s.samples, frame)
		}
	}
}

// Play starts the playback at 16 times real time.
func (s *Screen) Play() {
	s.direction = forwards
	s.speed = slices.Index(speeds, 16)
}

// Leave implements panel.Screen.
func (s *Screen) Leave() error {
	s.stopRerun()
	s.stopCoach()
	if s.filming != nil {
		return <-s.filming
	}
	return nil
}

// Draw implements panel.Screen.
func (s *Screen) Draw(f *widget.Frame) {
	if s.notice != nil {
		s.app.Fail(s.notice)
		s.notice = nil
	}
	s.keepTime(f)
	s.hearCoach(f)
	screen := f.Bounds()
	blue := s.summary.Sides[string(event.Blue)]
	details := fmt.Sprintf("Seed %d · %s · casualties: %d", s.summary.Seed, s.recording.End(), blue.Killed+blue.Wounded)
	s.drawResult(f, panel.TopBar(f, &screen, panel.Reviewing, s.summary.Mission, details))
	panel.HelpBar(f,
		&screen,
		"Click a soldier or a unit, then ask. Times and places in gold are links.",
		widget.Shortcut{Key: "Space", Does: "Play"},
		widget.Shortcut{Key: "V", Does: "3D"},
		widget.Shortcut{Key: "[ ]", Does: "Key events"},
		widget.Shortcut{Key: "W", Does: "Why?"},
		widget.Shortcut{Key: "/", Does: "Ask"},
	)
	side := screen.CutRight(float64(int(geom.Clamp(screen.W*0.31, 380, 520))))
	tabs := f.Panel(screen.CutTop(40))
	pages := []struct {
		name string
		draw func(*widget.Frame, canvas.Rect, canvas.Rect)
	}{
		{"Playback", s.drawPlayback},
		{"Statistics", s.drawStatistics},
		{"Order", s.drawOrder},
		{"Your plan", s.drawPlan},
		{"Enemy plan", s.drawPlan},
		{"Findings", s.drawFindings},
	}
	for i, page := range pages {
		s.drawTab(f, tabs.CutLeft(f.Width(theme.Label, page.name)+22), i, page.name)
	}
	s.drawAsking(f, side)
	screen.CutTop(1)
	screen.CutRight(1)
	s.guide.Draw(f, &screen, func() string { return s.asking.Answer.Question })
	s.followDebrief(f)
	pages[s.tab].draw(f, screen, tabs.Inset(theme.Gap, 0))
	s.drawWhatIf(f)
	s.prompt.Draw(f)
}

func (s *Screen) drawTab(f *widget.Frame, r canvas.Rect, index int, name string) {
	ink := theme.Secondary
	if index == s.tab {
		ink = theme.Text
		f.Fill(canvas.Rect{X: r.X + 11, Y: r.Bottom() - 2, W: r.W - 22, H: 2}, theme.Focus)
	}
	f.Centred(r.Centre(), theme.Label, ink, name)
	key := fmt.Sprint(index + 1)
	if f.Pressable("tabs:"+name, r, name+" ("+key+")") || f.Shortcut(key, name) {
		s.tab = index
	}
}

func (s *Screen) drawResult(f *widget.Frame, row canvas.Rect) {
	if f.ButtonRight(&row, widget.Button{Label: s.app.Home(), Help: "Leave the review."}) {
		s.app.Menu()
	}
	again := widget.Button{Label: "Plan again", Key: "F5", Help: "Go back to this plan, with the same dice."}
	if s.again != nil && f.ButtonRight(&row, again) {
		s.again()
	}
	if s.seat != nil {
		s.drawLesson(f, &row)
	}

	row.CutRight(theme.Gap)
	if f.Hover(row) {
		f.Help = text.Capital(s.summary.Reason) + "."
	}
	met := 0
	for _, o := range s.summary.Objectives {
		if o.Met {
			met++
		}
	}
	icon, ink := theme.Icon(theme.Warning), theme.Caution
	if s.summary.Outcome == string(event.Success) {
		icon, ink = theme.Tick, theme.Good
	}
	result := fmt.Sprintf("%s: %d of %d objectives", text.Capital(s.summary.Outcome), met, len(s.summary.Objectives))
	row.CutRight(f.Right(row, theme.Label, ink, result))
	icon(f.Canvas, row.CutRight(24).Centre(), ink)
}
