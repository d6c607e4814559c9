package execute

import (
	"cmp"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// drawSide draws the side panel: the instructor's controls, the radio, or the panel of questions if those are allowed.
func (s *Screen) drawSide(f *widget.Frame, area canvas.Rect) {
	s.drawAlert(f, &area)
	tabs := func() canvas.Rect { return area.CutTop(40).Inset(theme.Pad, 0) }
	if s.setup.Instructor {
		const help = "What the trainee knows, or the truth and the ways to step in (F9)"
		s.instructing = f.Either(tabs(), help, s.instructing, "Trainee", "Instructor")
		if f.Shortcut("F9", "The instructor's view") {
			s.instructing = !s.instructing
		}
		if s.instructing {
			s.drawInstructor(f, area)
			return
		}
	}
	if !s.brief.Questions || len(s.facts.Units) == 0 {
		s.drawNet(f, area)
		return
	}

	s.questioning = f.Either(tabs(), "The radio, or questions to your own side (F4)", s.questioning, "Radio", "Ask")
	if f.Shortcut("F4", "The radio, or questions") {
		s.questioning = !s.questioning
	}
	if !s.questioning {
		s.drawNet(f, area)
		return
	}
	who := s.selected
	who.Unit = cmp.Or(who.Unit, s.facts.Units[0])
	s.asking.Draw(f, area, who, s.frame.Tick)
}

// Answered implements ask.Host.
func (s *Screen) Answered(_ *widget.Frame, who facts.Subject, _ event.Tick) {
	if who.Person == nil && who.Unit.Echelon != event.Company {
		s.selected = who
	}
}

// Seek implements ask.Host. The exercise cannot go back, so the claim is only drawn.
func (*Screen) Seek(*widget.Frame, *event.Event) {}

// Follow implements ask.Host.
func (s *Screen) Follow(f *widget.Frame, link string) {
	if place, err := s.brief.Map.Find(link); err == nil {
		s.view.Show(f, place.At.Vec)
	}
}

// Answer returns the latest answer.
func (s *Screen) Answer() explain.Answer { return s.asking.Answer }
