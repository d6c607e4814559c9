package missioneditor

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"hotwash/internal/app/editor"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
	"hotwash/internal/script/luaapi"
)

// drawForm draws the selection's fields, as the Lua API declares them.
func (s *Screen) drawForm(f *widget.Frame, area canvas.Rect) {
	const madeByCode = "Code makes this, and the editor leaves it as it is. " +
		"Change it in a text editor; the file is loaded again when you save it there."
	e, found := s.doc.Entry(s.selected)
	if !found {
		s.selected = editor.Ref{}
		e, _ = s.doc.Entry(s.selected)
	}
	head := f.Heading(&area, cmp.Or(strings.ReplaceAll(e.Kind, "_", " "), "code"), "")
	if e.List != "" && asksToRemove(f, &head) {
		s.showResult(f, s.doc.Remove(e.Ref))
		s.selected = editor.Ref{}
		return
	}
	f.Right(head, theme.Caption, theme.Secondary, fmt.Sprintf("%s, line %d", filepath.Base(e.File), e.Line))

	maker := luaapi.Global(e.Kind)
	if maker == nil {
		note := area.Inset(theme.Pad, 0)
		f.Paragraph(&note, theme.Body, theme.Secondary, madeByCode)
		return
	}
	f.Scroll("form", area, func(rows *canvas.Rect) { s.drawFields(f, rows, e, maker) })
}

func asksToRemove(f *widget.Frame, head *canvas.Rect) bool {
	if f.ButtonRight(head, widget.Button{Label: "Remove", Help: "Take it out of the mission. (Delete)"}) {
		return true
	}
	return !f.Occupied() && f.Shortcut("Delete", "Remove the selection")
}

func (s *Screen) drawFields(f *widget.Frame, rows *canvas.Rect, e editor.Entry, maker *luaapi.Function) {
	id := fmt.Sprint("form:", e.Ref)
	if maker.Named {
		name := editor.Field{Field: luaapi.Field{Doc: maker.Doc}, Path: []string{"name"}, Text: e.Name}
		if typed, changed := panel.FormRow(f, rows, name, widget.FieldStyle{ID: id}); changed {
			s.showResult(f, s.doc.Rename(e.Ref, typed))
		}
	}
	if e.List == editor.Triggers {
		s.drawActions(f, rows, e)
		f.Heading(rows, "When", "one of these")
	}

	group := ""
	for _, field := range s.doc.Fields(e.Ref) {
		if field.Group() != group {
			group = field.Group()
			f.Heading(rows, group, "")
		}
		if typed, changed := panel.FormRow(f, rows, field, s.styleOf(f, id+group+field.Label(), field)); changed {
			s.showResult(f, s.doc.Set(e.Ref, field, typed))
		}
		drawOverflow(f, rows, field.Text)
	}
	rows.CutTop(theme.Pad)
}

// drawOverflow repeats a field's text in full beneath it, if the text is too long for the field.
func drawOverflow(f *widget.Frame, rows *canvas.Rect, text string) {
	rest := rows.Inset(theme.Pad, 0)
	const fieldChars = 30
	if len(text) > fieldChars {
		f.Paragraph(&rest, theme.Caption, theme.Secondary, text)
		rows.CutTop(rest.Y - rows.Y + 4)
	}
}

// styleOf returns a field's style, with suggestions of the places, units or equipment that the field can name.
func (s *Screen) styleOf(f *widget.Frame, id string, field editor.Field) widget.FieldStyle {
	style := widget.FieldStyle{ID: id}
	switch {
	case !f.Focused(id):
	case field.Type == "Location" || field.Name == "crosses" || field.Name == "supplies":
		style.Suggest = panel.Names(s.ground.Names()...)
	case slices.Contains([]string{"unit", "to", "defeated"}, field.Name):
		names := []string{"blue", "red"}
		for _, e := range s.all() {
			if sides[e.List] != "" && e.Name != "" {
				names = append(names, e.Name)
			}
		}
		style.Suggest = panel.Names(names...)
	case field.Type == "Equipment[]" && s.briefing != nil:
		equipment := s.briefing.Scenario().Catalog.Equipment()
		style.Suggest = panel.Names(append(equipment, catalog.Stores)...)
	}
	return style
}

// drawActions draws a form for each thing that a trigger does, and a button to add another.
func (s *Screen) drawActions(f *widget.Frame, rows *canvas.Rect, e editor.Entry) {
	actions := s.doc.ActionsOf(e.Ref)
	for n, a := range actions {
		id := fmt.Sprint("form:", e.Ref, " action ", n)
		head := f.Heading(rows, "Does: "+a.Name, "")
		if f.ButtonRight(&head, widget.Button{Icon: theme.Cross, ID: id, Help: "Take this action out"}) {
			s.showResult(f, s.doc.SetAction(e.Ref, n, nil))
		}
		for i, field := range a.Fields {
			style := s.styleOf(f, id+field.Name, field)
			typing := f.Typing(style.ID)
			if typing != nil && a.Name == "order" && field.Name == "text" && s.briefing != nil {
				style = panel.OrderStyle(f, style.ID, s.briefing.Vocabulary(event.Red), typing.Text())
			}
			if typed, changed := panel.FormRow(f, rows, field, style); changed {
				a.Fields[i].Text = typed
				s.showResult(f, s.doc.SetAction(e.Ref, n, &a))
			}
			drawOverflow(f, rows, field.Text)
		}
	}
	row := rows.CutTop(40).Inset(theme.Pad, 0)
	at := geom.V(row.X, row.Bottom())
	add := widget.Button{Label: "Add an action", Icon: theme.Plus, Help: "Something more for the trigger to do."}
	if f.ButtonLeft(&row, add) {
		var choices []widget.Suggestion
		for _, a := range editor.Actions() {
			choices = append(choices, widget.Suggestion{Text: a.Name, Label: text.Capital(a.Name)})
		}
		s.menu.Show(choices, at)
		s.choose = func(name string) {
			a := editor.Actions()[slices.IndexFunc(choices, func(c widget.Suggestion) bool { return c.Text == name })]
			s.showResult(f, s.doc.SetAction(e.Ref, len(actions), &a))
		}
	}
}
