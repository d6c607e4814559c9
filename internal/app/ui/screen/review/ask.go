package review

import (
	"strings"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const whoField = "who"

// Answer returns the answer that is on show.
func (s *Screen) Answer() explain.Answer { return s.asking.Answer }

// Seek implements ask.Host.
func (s *Screen) Seek(f *widget.Frame, e *event.Event) { s.show(f, frameOf(e), s.selected) }

// Answered implements ask.Host. It pauses, and goes to the subject and the time of the answer. It runs a
// what-if.
func (s *Screen) Answered(f *widget.Frame, who facts.Subject, at event.Tick) {
	s.direction = paused
	isSelected := who == s.selected || who.Unit == s.selected.Unit.Top()
	if at != s.now() || !isSelected {
		s.show(f, at, who)
	}
	if change := s.asking.Answer.WhatIf; change != nil {
		s.rerunWith(*change)
	}
}

// Follow implements ask.Host.
func (s *Screen) Follow(f *widget.Frame, link string) {
	t, err := event.ParseTime(link)
	if err == nil {
		s.show(f, t, s.selected)
	} else if place, err := s.recording.Map.Find(link); err == nil {
		s.tab = playbackTab
		s.view.Show(f, place.At.Vec)
	}
}

func (s *Screen) drawAsking(f *widget.Frame, area canvas.Rect) {
	f.Fill(canvas.Rect{X: area.X - 1, Y: area.Y, W: 1, H: area.H}, theme.Line)
	f.Fill(area, theme.Panel)
	head := area.CutTop(41).Inset(theme.Pad, 0)
	f.Rule(area)
	head.CutLeft(f.Left(head, theme.Heading, theme.Secondary, "ASK") + 12)
	whatIf := widget.Button{Label: "What if", Key: "F4", Help: "Add or withdraw an order at this moment, and rerun."}
	if f.ButtonRight(&head, whatIf) {
		s.openWhatIf()
	}
	s.drawWho(f, head.Tall(30))
	s.drawRerun(f, &area)
	s.drawCoachCard(f, &area)
	if s.selected.Unit != nil {
		s.asking.Draw(f, area, s.selected, s.now())
	}
}

// drawWho draws the field that names whoever is being asked.
func (s *Screen) drawWho(f *widget.Frame, r canvas.Rect) {
	wasFocused := f.Focused(whoField)
	if !wasFocused && s.selected.Unit != nil {
		s.who.Set(s.selected.Name())
	}
	entered := f.Field(
		r,
		&s.who,
		widget.FieldStyle{ID: whoField, Placeholder: "A unit or a soldier", Suggest: s.namesLike},
	)
	if f.Shortcut("U", "Choose whom to ask") {
		f.Focus(whoField)
	}
	if !f.Focused(whoField) {
		return
	}
	if !wasFocused {
		s.who.SelectAll()
	}

	typed := s.who.Text()
	who, err := s.review.Find(typed)
	if near := s.namesLike(typed); err != nil && entered && len(near) > 0 {
		who, err = s.review.Find(near[0].Text)
	}
	switch {
	case err != nil:
	case entered:
		s.selected = who
		s.show(f, s.now(), who)
		f.Focus("")
	case text.Same(who.Name(), typed):
		s.selected = who
	}
}

// namesLike suggests the units and soldiers whose names contain the typed text, other than an exact match.
func (s *Screen) namesLike(typed string) []widget.Suggestion {
	var all []widget.Suggestion
	for _, who := range s.facts.Subjects() {
		if strings.Contains(text.Key(who.Name()), text.Key(typed)) && !text.Same(who.Name(), typed) {
			all = append(all, widget.Suggestion{Text: who.Name(), Label: who.Name(), Note: string(who.Side())})
		}
	}
	return all
}
