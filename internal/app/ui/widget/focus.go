package widget

import (
	"slices"
	"strings"

	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Control is something on the screen that can take the focus.
type Control struct {
	// The part of its ID before a colon names the list that it is in.
	ID   string
	Area canvas.Rect

	// seenAt is the part of the screen that shows it, which for a row of a list that scrolls is the whole list.
	seenAt   canvas.Rect
	disabled bool
}

func (c Control) list() string {
	list, _, _ := strings.Cut(c.ID, ":")
	return list
}

// Focus gives the keyboard focus to a control. An empty id clears the focus.
func (f *Frame) Focus(id string) { f.focus = id }

// Focused reports whether a control has the keyboard focus. With an empty id, it reports whether no control has it.
func (f *Frame) Focused(id string) bool { return f.focus == id }

// Focusable puts a control in the order of the Tab key, outlines it if it has the focus, and reports whether it does.
func (f *Frame) Focusable(id string, r canvas.Rect) bool {
	if !f.receivesKeys() {
		return false
	}
	control := Control{ID: id, Area: r, seenAt: r}
	if f.scrolling != nil {
		control.seenAt = f.scrolling.area
	}
	f.Controls = append(f.Controls, control)

	if f.focus == id && f.byKeyboard {
		f.Outline(r, theme.Corner, 2, theme.Focus)
		f.Outline(r.Inset(2, 2), theme.Corner, 2, theme.Window) // so that it shows on a gold button
		f.ScrollTo(r)
	}
	return f.focus == id
}

// focusedAt returns the place in Controls of the one that has the focus, or -1.
func (f *Frame) focusedAt() int {
	return slices.IndexFunc(f.Controls, func(c Control) bool { return c.ID == f.focus })
}

// panelOf returns the number of the panel that a control is in. All that are in none, as the map's are, have -1.
func (f *Frame) panelOf(c Control) int {
	return slices.IndexFunc(f.panels, func(panel canvas.Rect) bool { return panel.Contains(c.seenAt.Centre()) })
}

// moveFocus handles the keys that move the focus: Tab among all the controls, F6 among the panels, and the arrows
// along a list.
func (f *Frame) moveFocus() {
	n, at := len(f.Controls), f.focusedAt()
	if n == 0 {
		return
	}
	if f.Take("Escape") {
		f.focus = ""
		return
	}

	to := at
	if step := f.Step("Shift+Tab", "Tab"); step != 0 {
		to = stepRound(at, step, n)
	} else if step := f.Step("Shift+F6", "F6"); step != 0 {
		to = f.intoPanelBeside(at, step)
	} else if at >= 0 {
		to = f.alongList(at, f.Step("Up", "Down"))
	}
	if to != at {
		f.focus = f.Controls[to].ID
		f.byKeyboard = true
	}
}

// stepRound returns the next or the last of n things in a ring. From -1, which is none of them, it is an end.
func stepRound(at, step, n int) int {
	if at < 0 && step < 0 {
		return n - 1
	}
	return (at + step + n) % n
}

// intoPanelBeside returns the control to go to in the next panel, or in the last. That is the first row of a list if
// it has one, and otherwise the first control that can be used.
func (f *Frame) intoPanelBeside(at, step int) int {
	var panels, entries []int
	for i, c := range f.Controls {
		panel := f.panelOf(c)
		known := slices.Index(panels, panel)
		switch {
		case c.disabled:
		case known < 0:
			panels, entries = append(panels, panel), append(entries, i)
		case c.isRow() && !f.Controls[entries[known]].isRow():
			entries[known] = i
		}
	}
	if panels == nil {
		return at
	}

	from := -1
	if at >= 0 {
		from = slices.Index(panels, f.panelOf(f.Controls[at]))
	}
	return entries[stepRound(from, step, len(panels))]
}

// isRow reports whether it is a list that scrolls, or is in one.
func (c Control) isRow() bool { return c.seenAt != c.Area || strings.HasSuffix(c.ID, scrollSuffix) }

// alongList returns the control that is above or below one in the same list, or that one itself if there is none.
func (f *Frame) alongList(at, step int) int {
	here := f.Controls[at]
	nearest, nearestPx := at, 0.0
	for i, c := range f.Controls {
		px := float64(step) * (c.Area.Y - here.Area.Y)
		isInLine := c.Area.X < here.Area.Right() && here.Area.X < c.Area.Right()
		if c.list() == here.list() && c.seenAt != c.Area && isInLine && px > 0 && (nearest == at || px < nearestPx) {
			nearest, nearestPx = i, px
		}
	}
	return nearest
}
