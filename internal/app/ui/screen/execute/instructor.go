package execute

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/game"
	"hotwash/internal/app/editor"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/theme"
)

// instructor is the state of the instructor's view.
type instructor struct {
	// instructing is set while the instructor's view is shown, with the truth on the map.
	instructing   bool
	truth         game.Sight
	everything    *facts.Index // all events, including those that blue does not know of
	redVocabulary *order.Vocabulary
	actions       []editor.Action
	action        int // the index of the chosen action
	// outcome is what became of the last action that was sent.
	outcome string
	failed  bool
}

func (s *Screen) truthAt(f *widget.Frame) map2d.Moment {
	return map2d.Moment{
		Facts:  s.everything,
		Before: s.truth.Before,
		Frame:  s.truth.Frame,
		Blend:  s.blend(f),
		Fire:   true,
		Truth:  true,
	}
}

// drawTruth draws everyone's true position. Clicking someone puts their name in the current action. Clicking a place
// adds it to the action's order.
func (s *Screen) drawTruth(f *widget.Frame, area canvas.Rect) {
	m := s.truthAt(f)
	fog := s.view.Fog
	s.view.Fog = nil
	s.view.Float(m)
	clicked := s.view.Draw(f, area, func() { s.view.DrawMoment(m) })
	s.view.Fog = fog
	f.Outline(area, 0, 2, theme.WhatIf)
	a := &s.actions[s.action]
	who, onSomeone := s.view.At(f.Mouse)
	place, onMap := s.view.PlaceAt(f.Mouse)
	first := &a.Fields[0]
	last := &a.Fields[len(a.Fields)-1]
	switch {
	case !f.Hover(area):
	case onSomeone && namesUnit(*first):
		name := who.Unit.Top().Name
		if a.Name == "wound" || a.Name == "kill" {
			name = who.Name()
		}
		f.Help = name + ": click to choose them."
		if clicked {
			first.Text = name
			sided := string(who.Side()) + " " + name
			if slices.Contains(s.live.Units(), sided) {
				first.Text = sided
			}
		}
	case onMap && a.Name == "order":
		f.Help = place + ": click to add it to the order."
		if clicked {
			last.Text = cmp.Or(strings.TrimSpace(last.Text), "move to") + " " + place
		}
	}
}

// drawInstructor draws a button for each action that a trigger could take, the chosen one's form, and what has been
// done.
func (s *Screen) drawInstructor(f *widget.Frame, area canvas.Rect) {
	s.drawActionButtons(f, &area)
	area.CutTop(theme.Gap)
	a := s.actions[s.action]
	for i, field := range a.Fields {
		if typed, changed := panel.FormRow(f, &area, field, s.styleOf(f, a, field)); changed {
			a.Fields[i].Text = typed
		}
	}

	row := area.CutTop(44).Inset(theme.Pad, 0)
	do := widget.Button{
		Label:   "Do it",
		Key:     "F8",
		Primary: true,
		Help:    "It takes effect on the next tick, and is recorded.",
	}
	if f.ButtonRight(&row, do) {
		s.inject(f, a)
	}
	bookmark := widget.Button{Label: "Bookmark now", Key: "B", Help: "Mark this moment for the review, with no note."}
	if f.ButtonLeft(&row, bookmark) {
		s.report(s.live.Inject(`game:bookmark("Marked by the instructor")`))
	}
	if !s.paused && s.outcome == onceResumed {
		s.report(nil)
	}

	ink := theme.Good
	if s.failed {
		ink = theme.Caution
	}
	column := area.Inset(theme.Pad, 0)
	f.Paragraph(&column, theme.Body, ink, s.outcome)
	area.CutTop(column.Y - area.Y + theme.Gap)
	f.Rule(area)
	f.Heading(&area, "Injects and enemy radio", "")
	s.drawInjects(f, area)
}

func (s *Screen) drawActionButtons(f *widget.Frame, area *canvas.Rect) {
	const across = 3
	var row canvas.Rect
	for i, a := range s.actions {
		if i%across == 0 {
			row = area.CutTop(34).Inset(theme.Pad-2, 3)
		}
		button := widget.Button{
			Label:   text.Capital(a.Name),
			ID:      "actions:" + a.Name,
			Help:    a.Doc,
			Primary: i == s.action,
		}
		if f.Button(row.CutLeft(row.W/float64(across-i%across)).Inset(2, 0), button) {
			s.action = i
			s.outcome = ""
		}
	}
}

func namesUnit(f editor.Field) bool { return f.Name == "unit" || f.Name == "to" }

func (s *Screen) styleOf(f *widget.Frame, a editor.Action, field editor.Field) widget.FieldStyle {
	style := widget.FieldStyle{ID: "inject:" + a.Name + field.Name}
	typing := f.Typing(style.ID)
	if a.Name == "order" && field.Name == "text" && typing != nil {
		return panel.OrderStyle(f, style.ID, s.redVocabulary, typing.Text())
	}
	if a.Name == "reinforce" {
		style.Suggest = panel.Names(slices.DeleteFunc(slices.Clone(s.live.Units()), func(name string) bool {
			return strings.Contains(name, "/") || slices.ContainsFunc(s.everything.Units, func(u *facts.Unit) bool {
				return name == u.Name || name == string(u.Side)+" "+u.Name
			})
		})...)
	} else if namesUnit(field) {
		style.Suggest = panel.Names(append([]string{"red", "blue"}, s.live.Units()...)...)
	}
	return style
}

func (s *Screen) inject(f *widget.Frame, a editor.Action) {
	for i, field := range a.Fields {
		if typing := f.Typing("inject:" + a.Name + field.Name); typing != nil {
			a.Fields[i].Text = typing.Text()
		}
	}
	line, err := a.Lua("game")
	f.Focus("")
	if namesUnit(a.Fields[0]) && a.Fields[0].Text == "" {
		err = errors.New("say whom it is about: type a name, or click a unit")
	} else if err == nil {
		err = s.live.Inject(line)
	}
	s.report(err)
}

const onceResumed = "It takes effect when you go on."

// report shows the outcome of sending an action.
func (s *Screen) report(err error) {
	s.failed = err != nil
	switch {
	case s.failed:
		s.outcome = text.Capital(err.Error()) + "."
	case s.paused:
		s.outcome = onceResumed
	default:
		s.outcome = "Done."
	}
}

func (s *Screen) drawInjects(f *widget.Frame, area canvas.Rect) {
	events := slices.Concat(s.everything.Orders, s.everything.Radio, s.everything.Triggers)
	slices.SortFunc(events, func(a, b *event.Event) int { return cmp.Compare(a.ID, b.ID) })
	f.Log("injects", area, func(rows *canvas.Rect) {
		for _, e := range events {
			words, ink := behindTheScenes(e)
			if words == "" {
				continue
			}
			entry := rows.Inset(theme.Pad, 0)
			margin := entry.CutLeft(48)
			margin.H = theme.Body.Leading()
			f.Left(margin, theme.Figures, theme.Secondary, e.Tick.String())
			f.Paragraph(&entry, theme.Body, ink, words)
			rows.CutTop(entry.Y - rows.Y + 6)
		}
	})
}

// behindTheScenes describes an event that only the instructor knows of. It returns "" for any other event.
func behindTheScenes(e *event.Event) (string, canvas.Colour) {
	switch b := e.Body.(type) {
	case *event.Order:
		return b.Injected(), theme.WhatIf
	case *event.Trigger:
		return strings.TrimSpace(fmt.Sprintf(
			"The trigger at line %d ran %s. %s", b.Line, b.When, b.Error,
		)), theme.WhatIf
	case *event.Radio:
		if b.Side == event.Red {
			return b.From + ": " + b.Text, theme.Text
		}
	default:
	}
	return "", theme.Text
}
