// Package widget is the window's controls. A screen draws them afresh on each
// pass, and each reports what was done to it as it is drawn. They paint into a
// plain image, so whole screens are tested without a display.
package widget

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"hotwash/internal/base/geom"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Input is what the user has done since the last pass. It holds at most one key, so keys are never reordered.
type Input struct {
	Now           time.Time
	Mouse         geom.Vec
	Down, Pressed bool
	Wheel         float64
	// Key is one that types nothing, such as "Enter" or "Ctrl+S", and Char one that does.
	Key  string
	Char rune
	// Paste is text from the clipboard, and PasteFault why there is none if that could not be read.
	Paste      string
	PasteFault error
	// Held and Struck name the keys that are down and that have just gone down, by where they are on the keyboard.
	Held, Struck []string
	// While the mouse is Captured it points at nothing, and Look is how far it has moved.
	Captured bool
	Look     geom.Vec
}

// Shortcut is a key that the screen answers to.
type Shortcut struct{ Key, Does string }

// Frame is one pass over a screen, and the little that must last from one to the next.
type Frame struct {
	*canvas.Canvas
	Input
	// Help is the line of help for whatever is under the pointer or has the focus.
	Help string
	// Busy asks for another pass soon, even if the user does nothing.
	Busy bool
	// Watching asks for one in a second or so, to look for changes outside.
	Watching bool
	// Footer is the height that the window keeps for itself, below the screen.
	Footer float64
	// PaperMaps is set if the user likes maps in a printed map's colours.
	PaperMaps bool
	// Capture asks for the mouse to be hidden and captured.
	Capture   bool
	Shortcuts []Shortcut

	focus, held string
	// byKeyboard is set while the focus should show.
	byKeyboard bool
	focusables []string
	// typing and cover are from the last pass: whether a field had the focus, and what lay on top.
	typing, willType bool
	cover, willCover canvas.Rect
	onTop            bool
	later            []func()
	scrolls          map[string]*scroll
	scrolling        *scroll
	wrapped          map[wrapKey][]string
	// entries holds what is being typed into each Entry, and lastEntries the same from the last pass.
	entries, lastEntries map[string]*Field
}

// Pass draws a screen once.
func (f *Frame) Pass(c *canvas.Canvas, in Input, draw func(*Frame)) {
	if f.Canvas != c || len(f.wrapped) > 4000 {
		f.wrapped = map[wrapKey][]string{}
	}
	f.Canvas = c
	f.Input = in
	f.Help = ""
	f.Busy = false
	f.Capture = false
	f.Watching = false
	f.lastEntries = f.entries
	f.entries = map[string]*Field{}
	f.Shortcuts = f.Shortcuts[:0]
	f.focusables = f.focusables[:0]
	f.later = nil
	f.typing = f.willType
	f.cover = f.willCover
	f.willType = false
	f.willCover = canvas.Rect{}
	f.onTop = false
	if in.Pressed && !f.cover.Contains(in.Mouse) {
		f.focus = ""
		f.byKeyboard = false
	}
	draw(f)
	for f.onTop = true; len(f.later) > 0; f.later = f.later[1:] {
		f.later[0]()
	}
	f.moveFocus()
	if !in.Down {
		f.held = ""
	}
}

// Above draws something over the rest of the screen, which then cannot be clicked beneath it.
func (f *Frame) Above(area canvas.Rect, draw func()) {
	if area.W*area.H > f.willCover.W*f.willCover.H {
		f.willCover = area
	}
	f.later = append(f.later, draw)
}

// live reports whether what is being drawn gets keys, which it does not beneath a dialog.
func (f *Frame) live() bool { return f.onTop || f.cover != f.Bounds() }

// Occupied reports whether the user is typing, or has a menu or a dialog open.
func (f *Frame) Occupied() bool { return f.typing || f.cover != (canvas.Rect{}) }

// Hover reports whether the pointer is over an area.
func (f *Frame) Hover(r canvas.Rect) bool {
	isCovered := !f.onTop && f.cover.Contains(f.Mouse)
	return r.Contains(f.Mouse) && f.Shows(f.Mouse) && !isCovered
}

// Click reports whether an area was just pressed, and if so uses the press up.
func (f *Frame) Click(r canvas.Rect) bool {
	clicked := f.Pressed && f.Hover(r)
	f.Pressed = f.Pressed && !clicked
	return clicked
}

// Drag reports whether the button went down in an area and is still down, or has only just come up.
func (f *Frame) Drag(id string, r canvas.Rect) bool {
	if f.Click(r) {
		f.held = id
	}
	return f.held == id
}

// Take reports whether a key was pressed, and if so uses it up. A key that types something is left to a focused field.
func (f *Frame) Take(key string) bool {
	if key == "" || !f.live() {
		return false
	}
	char := string(unicode.ToUpper(f.Char))
	if f.Char == ' ' {
		char = "Space"
	}
	wasTyped := f.Char != 0 && key == char && !f.typing
	if key != f.Key && !wasTyped {
		return false
	}
	f.Key = ""
	f.Char = 0
	return true
}

// Shortcut is Take for a key that is listed among the screen's keys.
func (f *Frame) Shortcut(key, does string) bool {
	f.List(key, does)
	return f.Take(key)
}

// List adds keys to the list that F1 shows.
func (f *Frame) List(keys, does string) {
	s := Shortcut{keys, does}
	if keys != "" && !f.onTop && !slices.Contains(f.Shortcuts, s) {
		f.Shortcuts = append(f.Shortcuts, s)
	}
}

// Focus gives the keyboard to a control, or with no id to none.
func (f *Frame) Focus(id string) { f.focus = id }

// Focused reports whether a control has the keyboard. With no id, it reports whether none has.
func (f *Frame) Focused(id string) bool { return f.focus == id }

// Focusable puts a control in the order of the Tab key, outlines it if it has the focus, and reports whether it does.
func (f *Frame) Focusable(id string, r canvas.Rect) bool {
	if !f.live() {
		return false
	}
	f.focusables = append(f.focusables, id)
	if f.focus == id && f.byKeyboard {
		f.Outline(r, theme.Corner, 2, theme.Focus)
		f.ScrollTo(r)
	}
	return f.focus == id
}

// moveFocus handles Tab, and F6, which skips to the next control whose id starts with a different word.
func (f *Frame) moveFocus() {
	n := len(f.focusables)
	at := slices.Index(f.focusables, f.focus)
	group := func(id string) string {
		first, _, _ := strings.Cut(id, ":")
		return first
	}
	switch {
	case n == 0:
		return
	case f.Take("Tab"):
		at++
	case f.Take("Shift+Tab"):
		at = max(at, 0) + n - 1
	case f.Take("F6"):
		for at++; at < n && group(f.focusables[at]) == group(f.focus); {
			at++
		}
	case f.Take("Escape"):
		f.focus = ""
		return
	default:
		return
	}
	f.focus = f.focusables[at%n]
	f.byKeyboard = true
}

// Bounds returns the area that a screen has.
func (f *Frame) Bounds() canvas.Rect {
	r := f.Canvas.Bounds()
	r.H -= f.Footer
	return r
}
