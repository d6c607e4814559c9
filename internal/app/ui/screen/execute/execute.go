// Package execute is the screen on which the trainee commands. Apart from the instructor's view, it shows only what
// blue has reported.
package execute

import (
	"fmt"
	"time"

	"hotwash/explain/facts"
	"hotwash/game"
	"hotwash/internal/app/desk"
	"hotwash/internal/app/settings"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/panel/ask"
	"hotwash/internal/app/ui/panel/maptools"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/net/classroom/client"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/map2d"
)

// Screen is the execution screen.
type Screen struct {
	app   panel.App
	setup game.Setup
	brief *scenario.Brief
	plan  *order.Plan
	live  live
	// seat is nil for someone who plays alone.
	seat *client.Seat

	facts         *facts.Index
	before, frame *event.Frame
	arrived       time.Time // when the latest frame arrived
	speed         int       // an index into speeds
	paused        bool
	ending        bool // the user is being asked to confirm ending the mission
	surveying     bool // the result has been dismissed, to look at the map

	force    *desk.Force
	progress *desk.Progress
	watch    *desk.Watch
	// skipping is set while the exercise runs flat out until something happens.
	skipping bool

	view     *panel.Map
	tools    *maptools.Tools
	selected facts.Subject
	overlay
	matrixPanel
	orderBox
	radio
	teamPanel
	person
	flightDeck
	instructor

	asking ask.Panel
	// questioning is set while the asking panel is shown in place of the radio.
	questioning bool
	// drill is set if the trainee plays one member of a team, until the view has switched to first person.
	drill bool
	spent game.Spent
	guide panel.Guide
}

// Draw implements panel.Screen.
func (s *Screen) Draw(f *widget.Frame) {
	s.catchUp(f)
	screen := f.Bounds()
	s.menu.Draw(f, func(choice string) { s.takeOffer(f, choice) })
	s.tools.TakeKeys(f)
	s.drawClock(f, panel.TopBar(f, &screen, panel.Executing, s.brief.Title, panel.Setting(s.brief)))
	panel.HelpBar(f, &screen, s.help(), s.shortcuts()...)

	onMap := !s.inPerson && !s.onDeck
	var left canvas.Rect
	if onMap {
		left = screen.CutLeft(panel.SideWidth(f))
	}
	right := screen.CutRight(panel.SideWidth(f) + 24)
	box := screen.CutBottom(60)
	if onMap && s.steering {
		s.drawTeamPanel(f, f.Panel(screen.CutBottom(teamPanelH)))
	} else if onMap && s.showsMatrix {
		s.drawMatrix(f, &screen)
	}
	s.guide.Draw(f, &screen, s.radioText)

	switch {
	case s.inPerson:
		s.drawPerson(f, screen)
	case s.onDeck:
		s.drawDeck(f, screen)
	case s.instructing && s.truth.Frame != nil:
		s.drawTruth(f, screen)
	default:
		s.drawMap(f, screen)
	}
	if onMap {
		s.drawStatus(f, f.Panel(left))
	}
	s.drawOrderBox(f, f.Panel(box))
	if s.onDeck {
		s.drawDeckSide(f, f.Panel(right))
	} else {
		s.drawSide(f, f.Panel(right))
	}
	s.tools.DrawDialog(f)
	s.drawDialogs(f)
}

func (s *Screen) help() string {
	if err := s.live.Err(); err != nil {
		return "The exercise goes on, and is saved if room is made before it ends: " + err.Error()
	}
	switch {
	case s.inPerson:
		return "You see only what your soldier can."
	case s.instructing:
		return "The map shows the truth, which the trainee does not know."
	case s.onDeck:
		const calm = "The deck is calm once roll, pitch, rise and wind have kept within their limits for %g s."
		return fmt.Sprintf(calm, s.facts.DeckLimits(s.selected).CalmS)
	default:
		return "Click a unit, and then a place or an enemy. The map shows what has been reported, not the truth."
	}
}

func (s *Screen) shortcuts() []widget.Shortcut {
	if !s.inPerson {
		space := widget.Shortcut{Key: "Space", Does: "Pause"}
		if s.paused {
			space.Does = "Paused: go on"
		}
		return []widget.Shortcut{{Key: "/", Does: "Order"}, space, {Key: "1-9", Does: "Unit"}}
	}
	key := s.app.Kit().Settings.Key
	return []widget.Shortcut{
		{Key: key(settings.Forward) + key(settings.Left) + key(settings.Back) + key(settings.Right), Does: "Walk"},
		{Key: key(settings.Use), Does: "Use"},
		{Key: key(settings.Grenade), Does: "Grenade"},
		{Key: key(settings.Point), Does: "Order here"},
		{Key: key(settings.Binoculars), Does: "Binoculars"},
		{Key: key(settings.Map), Does: "Map"},
		{Key: "Escape", Does: "Free the mouse"},
	}
}

// catchUp takes in the frames, events and timings that the exercise has produced since the last pass.
func (s *Screen) catchUp(f *widget.Frame) {
	news := s.live.News()
	timings := &s.app.Kit().Timings
	if news.Frame != nil && news.Frame != s.frame {
		s.before = news.Before
		s.frame = news.Frame
		s.arrived = f.Now
	}
	s.sight = news.Sight
	s.truth = news.Truth
	for _, frame := range news.Afloat {
		s.decks.Voyages.Add(frame.Tick, frame.Ships)
	}
	s.facts.Add(news.Events)
	s.everything.Add(news.Truth.Events)
	s.seen.Add(news.Events)
	s.seen.Add(news.Sight.Events)
	s.listen()
	s.keepDesk()
	if !s.inPerson && !s.onDeck || s.mapAtHand {
		s.view.Fog.Update(s.frame)
	}
	timings.Add("World", news.Spent.World-s.spent.World)
	timings.Add("Soldiers' AI", news.Spent.Control-s.spent.Control)
	timings.Add("Command AI, waited", news.Spent.Command-s.spent.Command)
	timings.Add("Recorder, waited", news.Spent.Recorder-s.spent.Recorder)
	s.spent = news.Spent
	f.Busy = !s.paused && s.facts.End == nil
}

// keepDesk brings the matrix, the log and the alerts up to date, and stops the clock for whatever should.
func (s *Screen) keepDesk() {
	for _, e := range s.facts.Radio[s.guided:] {
		m := e.Body.(*event.Radio)
		s.guide.Hear(m)
		if s.skipping && m.Kind == event.RadioCasualty {
			s.stopSkipping()
		}
	}
	s.guided = len(s.facts.Radio)
	s.traffic.Update(s.facts.Radio)

	phase := s.progress.Phase
	s.progress.Update()
	isAlerted := s.watch.Update(s.frame)
	if s.skipping && (isAlerted || s.progress.Phase != phase && phase >= 0 || s.facts.End != nil) {
		s.stopSkipping()
	}
	if isAlerted && s.seat == nil && s.app.Kit().Settings.PauseOnAlerts {
		s.paused = true
	}
}

// moment returns what blue knows at this moment.
func (s *Screen) moment(f *widget.Frame) map2d.Moment {
	return map2d.Moment{
		Facts:    s.facts,
		Before:   s.before,
		Frame:    s.frame,
		Blend:    s.blend(f),
		Selected: s.selected,
		Fire:     true,
	}
}

// drawDialogs draws the dialogs that confirm ending the mission and that announce its result.
func (s *Screen) drawDialogs(f *widget.Frame) {
	switch {
	case s.facts.End != nil && s.seat != nil: // the class goes on to its review by itself
	case s.facts.End != nil && !s.surveying:
		end := s.facts.End.Body.(*event.End)
		message := fmt.Sprintf(
			"The exercise ended at H+%s: %s. It has been saved, and you can now ask anyone why they did what they did.",
			s.facts.End.Tick,
			end.Reason,
		)
		f.Confirm(text.Capital(string(end.Outcome)), message, "Review", "Look at the map", func(yes bool) {
			s.surveying = true
			if yes {
				s.review()
			}
		})
	case s.toAll != "":
		s.confirmToAll(f)
	case s.ending:
		f.Confirm(
			"End the mission?",
			"It cannot be resumed. It is recorded as unfinished, and the review opens.",
			"End mission",
			"Cancel",
			func(yes bool) {
				s.ending = false
				if yes {
					s.review()
				}
			},
		)
	}
}
