package widget

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Field is one line of text that is being typed.
type Field struct {
	text  []rune
	caret int
	// selected is set while the whole text is selected, so that typing replaces it.
	selected bool
	// highlighted is the index of the highlighted suggestion. browsing is set once the arrow keys have moved the
	// highlight.
	highlighted int
	browsing    bool
}

// Suggestion is a way to finish what is being typed.
type Suggestion struct {
	// Text is what the field would hold, and Label the part of it to show.
	Text, Label, Note string
	// Help is shown at the foot of the screen while it is pointed at.
	Help string
}

// Text returns what has been typed.
func (t *Field) Text() string { return string(t.text) }

// Set replaces the text, and puts the caret at its end.
func (t *Field) Set(text string) { *t = Field{text: []rune(text), caret: len([]rune(text))} }

// SelectAll makes the next thing typed replace the text.
func (t *Field) SelectAll() { t.selected = len(t.text) > 0 }

// Insert types text at the caret.
func (t *Field) Insert(text string) {
	t.cut(t.caret, t.caret)
	t.text = slices.Insert(t.text, t.caret, []rune(text)...)
	t.caret += len([]rune(text))
}

// cut deletes a range of the text, or the whole text if that is selected.
func (t *Field) cut(from, to int) {
	if t.selected {
		from, to = 0, len(t.text)
	}
	from = max(from, 0)
	to = min(to, len(t.text))
	*t = Field{text: slices.Delete(t.text, from, to), caret: from}
}

func (t *Field) wordStart() int {
	before := strings.TrimRightFunc(string(t.text[:t.caret]), unicode.IsSpace)
	return len([]rune(before[:strings.LastIndexByte(before, ' ')+1]))
}

func (t *Field) edit(f *Frame) {
	move := func(to int) {
		t.caret = max(0, min(len(t.text), to))
		t.selected = false
	}
	switch {
	case f.Char != 0:
		t.Insert(string(f.Char))
		f.Char = 0
	case f.Paste != "":
		t.Insert(pasted(f.Paste))
		f.Paste = ""
	case f.Take("Backspace"):
		t.cut(t.caret-1, t.caret)
	case f.Take("Ctrl+Backspace"):
		t.cut(t.wordStart(), t.caret)
	case f.Take("Delete"):
		t.cut(t.caret, t.caret+1)
	case f.Take("Left"):
		move(t.caret - 1)
	case f.Take("Right"):
		move(t.caret + 1)
	case f.Take("Home"):
		move(0)
	case f.Take("End"):
		move(len(t.text))
	case f.Take("Ctrl+A"):
		t.SelectAll()
	}
}

// pasted converts pasted text to a single line. It drops the line break that a spreadsheet puts after a cell.
func pasted(typed string) string {
	lines := strings.FieldsFunc(text.Printable(typed), func(r rune) bool { return r == '\n' || r == '\t' })
	return strings.Join(lines, " ")
}

// FieldStyle is how a field is shown.
type FieldStyle struct {
	ID, Placeholder string
	// Hint is shown at the right of the field, if there is room.
	Hint string
	// Problem, if not empty, is an error message that is shown above the field.
	Problem string
	// Question, if not empty, is shown in place of Problem. The field cannot be entered until a suggestion has been
	// taken to answer it.
	Question string
	// Below puts the problem and the suggestions under the field.
	Below   bool
	Suggest func(text string) []Suggestion
}

// Field draws a field, and reports whether Enter was pressed in it.
func (f *Frame) Field(r canvas.Rect, t *Field, style FieldStyle) (entered bool) {
	if f.Click(r) {
		f.focus = style.ID
		t.selected = false
		t.caret = 0
		for t.caret < len(t.text) && f.Width(theme.Body, string(t.text[:t.caret]))+14 < f.Mouse.X-r.X {
			t.caret++
		}
	}
	style.Problem = cmp.Or(style.Question, style.Problem)
	focused := f.Focusable(style.ID, r)
	edge := theme.Raised
	width := 1.0
	if focused {
		f.willType = true
		edge = theme.Focus
		width = 2
		t.edit(f)
		f.suggest(r, t, style)
		entered = f.Take("Enter") && style.Question == ""
	}
	if style.Problem != "" {
		edge = theme.Caution
	}
	f.Round(r, theme.Corner, theme.Window)
	f.Outline(r, theme.Corner, width, edge)
	f.fieldText(r.Inset(10, 2), t, style, focused)
	return entered
}

func (f *Frame) fieldText(r canvas.Rect, t *Field, style FieldStyle, focused bool) {
	caret := f.Width(theme.Body, string(t.text[:t.caret]))
	used := f.Width(theme.Body, t.Text())
	if len(t.text) == 0 {
		used = f.Left(r, theme.Body, theme.Secondary, style.Placeholder)
	}
	if used+f.Width(theme.Figures, style.Hint)+2*theme.Pad < r.W {
		f.Right(r, theme.Figures, theme.Secondary, style.Hint)
	}
	f.Within(r.Inset(-2, 0), func() {
		x := r.X - max(0, caret-r.W)
		if t.selected {
			f.Fill(canvas.Rect{X: x, Y: r.Centre().Y - 9, W: used, H: 18}, theme.Focus.Fade(0.3))
		}
		f.Text(geom.V(x, r.Centre().Y), theme.Body, theme.Text, t.Text())
		if focused {
			f.Fill(canvas.Rect{X: x + caret, Y: r.Centre().Y - 9, W: 1.5, H: 18}, theme.Focus)
		}
	})
}

// suggest shows a focused field's problem and suggestions in a popup. Tab accepts the highlighted suggestion, and so
// does Enter after the arrow keys have been used.
func (f *Frame) suggest(field canvas.Rect, t *Field, style FieldStyle) {
	const (
		rowH      = 28.0
		footH     = 22.0
		mostRows  = 8
		wheelRows = 4
	)
	var all []Suggestion
	if style.Suggest != nil {
		all = style.Suggest(t.Text())
	}
	if n := len(all); n > 0 {
		t.highlighted = min(t.highlighted, n-1)
		switch {
		case f.Take("Down"):
			t.highlighted = (t.highlighted + 1) % n
			t.browsing = true
		case f.Take("Up"):
			t.highlighted = (t.highlighted + n - 1) % n
			t.browsing = true
		case f.Take("Tab") || t.browsing && f.Take("Enter"):
			t.Set(all[t.highlighted].Text)
		}
	}
	first := max(0, t.highlighted-mostRows+1)
	shown := all[min(first, len(all)):min(len(all), first+mostRows)]
	box := canvas.Rect{W: geom.Clamp(field.W, 340, 460), H: float64(len(shown))*rowH + 8}
	if len(all) > mostRows {
		box.H += footH
	}
	listH := box.H - 8
	if style.Problem != "" {
		box.H += f.Height(theme.Body, style.Problem, box.W-44) + 10
	} else if len(shown) == 0 {
		return
	}
	box.X = min(field.X, f.Bounds().W-box.W-4)
	box.Y = field.Y - box.H - 4
	if box.Y < 0 || style.Below {
		box.Y = field.Bottom() + 4
	}
	f.Above(box, func() {
		rows := f.Popup(box)
		if f.Hover(box) && f.Wheel != 0 && len(all) > mostRows {
			last := first + mostRows - 1 - int(math.Copysign(wheelRows, f.Wheel))
			t.highlighted = max(mostRows-1, min(last, len(all)-1))
			f.Busy = true
		}
		if style.Problem != "" {
			text := rows.CutTop(box.H-8-listH).Inset(0, 5)
			theme.Warning(f.Canvas, geom.V(text.CutLeft(32).Centre().X, text.Y+10), theme.Caution)
			text.W = box.W - 44
			f.Paragraph(&text, theme.Body, theme.Caution, style.Problem)
		}
		if len(all) > mostRows {
			more := fmt.Sprintf("%d to %d of %d. Type or scroll for the rest.", first+1, first+len(shown), len(all))
			f.Left(rows.CutBottom(footH).Inset(theme.Gap, 0), theme.Caption, theme.Secondary, more)
		}
		for i, s := range shown {
			if f.MenuRow(rows.CutTop(rowH), s, first+i == t.highlighted, "Tab") {
				t.Set(s.Text)
				if f.entries[style.ID] == t && !strings.HasSuffix(s.Text, " ") {
					f.focus = ""
					f.Busy = true // clicking a complete value commits an Entry on the next pass
				}
			}
		}
	})
}

// Popup draws the box of a menu, and returns the area for its rows.
func (f *Frame) Popup(box canvas.Rect) canvas.Rect {
	f.Round(box, 6, theme.Panel)
	f.Outline(box, 6, 1, theme.Raised)
	return box.Inset(4, 4)
}

// MenuRow draws one choice of a menu, and reports whether it was clicked.
func (f *Frame) MenuRow(r canvas.Rect, s Suggestion, highlighted bool, key string) bool {
	row := r.Inset(theme.Gap, 0)
	if highlighted {
		f.Round(r, theme.Corner, theme.Selected)
		f.KeyCap(row.CutRight(f.KeyWidth(key)), key, theme.Secondary)
		row.CutRight(theme.Gap)
	} else if f.Hover(r) {
		f.Round(r, theme.Corner, theme.Control)
	}
	if s.Help != "" && (f.Hover(r) || highlighted && f.Help == "") {
		f.Help = s.Help
	}
	row.CutLeft(f.Left(row, theme.Label, theme.Text, s.Label) + theme.Pad)
	f.Right(row, theme.Caption, theme.Secondary, s.Note)
	return f.Click(r)
}

// Starting returns a Suggest function that offers the options that begin with the typed text, other than an exact
// match.
func Starting(options []Suggestion) func(string) []Suggestion {
	return func(typed string) (all []Suggestion) {
		for _, o := range options {
			if strings.HasPrefix(text.Key(o.Text), text.Key(typed)) && !text.Same(o.Text, typed) {
				o.Label = cmp.Or(o.Label, o.Text)
				all = append(all, o)
			}
		}
		return all
	}
}
