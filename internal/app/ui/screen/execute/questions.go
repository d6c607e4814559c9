package execute

import (
	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// drawSide draws the radio or, with the instructor's leave, the panel of questions.
func (s *Screen) drawSide(f *widget.Frame, area canvas.Rect) {
	if s.setup.Instructor {
		chosen := f.Choice(area.CutTop(40).Inset(theme.Pad, 0), "What the trainee knows, or the truth and the ways to step in (F9)", int(event.Truth(s.instructing)), "Trainee", "Instructor")
		s.instructing = (chosen == 1) != f.Shortcut("F9", "The instructor's view")
		if s.instructing {
			s.drawInstructor(f, area)
			return
		}
	}
	if !s.brief.Questions || len(s.ledger.Units) == 0 {
		s.drawNet(f, area)
		return
	}
	chosen := f.Choice(area.CutTop(40).Inset(theme.Pad, 0), "The radio, or questions to your own side (F4)", int(event.Truth(s.questioning)), "Radio", "Ask")
	s.questioning = (chosen == 1) != f.Shortcut("F4", "The radio, or questions")
	if !s.questioning {
		s.drawNet(f, area)
		return
	}
	who := s.selected
	if who.Unit == nil {
		who.Unit = s.ledger.Units[0]
	}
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
