// Package widget is the window's immediate-mode controls. A screen draws its controls afresh on each pass, and each
// control reports the user's input as it is drawn. They paint into a plain image, so whole screens can be tested
// without a display.
// Layout works by cutting rectangles: a function that "cuts" something off an area draws it at that edge, and shrinks
// the area by the space that it used.
package widget

import (
	"slices"
	"time"
	"unicode"

	"hotwash/internal/base/geom"
	"hotwash/internal/render/canvas"
)

// Input is what the user has done since the last pass. It holds at most one key, so keys are never reordered.
type Input struct {
	Now           time.Time
	Mouse         geom.Vec
	Down, Pressed bool
	Wheel         float64
	// Key names a key that types no character, such as "Enter" or "Ctrl+S". Char is a typed character.
	Key  string
	Char rune
	// Paste is text pasted from the clipboard. PasteFault is the error if the clipboard could not be read.
	Paste      string
	PasteFault error
	// Held names the keys that are down, and Struck those that have just been pressed. Both name keys by their position
	// on the keyboard.
	Held, Struck []string
	// While the mouse is Captured it points at nothing, and Look is how far it has moved.
	Captured bool
	Look     geom.Vec
}

// Shortcut is a keyboard shortcut and its description.
type Shortcut struct{ Key, Does string }

// Frame is the context of one pass over a screen. It also holds the little state that lasts between passes, such as the
// focus and the scroll positions.
type Frame struct {
	*canvas.Canvas
	Input
	// Help is the line of help for whatever is under the pointer or has the focus.
	Help string
	// Busy asks for another pass soon, even if the user does nothing.
	Busy bool
	// Watching asks for another pass in about a second, to poll for outside changes.
	Watching bool
	// Footer is the height that the window keeps for itself, below the screen.
	Footer float64
	// PaperMaps is set if maps are to be drawn in the colours of a printed map.
	PaperMaps bool
	// Capture asks for the mouse to be hidden and captured.
	Capture bool
	// Copied, if not empty, is text to put on the clipboard.
	Copied    string
	Shortcuts []Shortcut
	// Controls lists those that can take the focus, in the order of the Tab key.
	Controls []Control

	// focus is the id of the control that has the keyboard, and held that of the control being dragged.
	focus, held string
	// byKeyboard is set if the keyboard moved the focus, in which case the focused control is outlined.
	byKeyboard bool
	// panels lists those of this pass, which F6 moves between.
	panels []canvas.Rect
	// typing is whether a field had the focus in the last pass, and cover is the largest overlay of that pass. willType
	// and willCover collect the same for the next pass.
	typing, willType bool
	cover, willCover canvas.Rect
	// onTop is set while the overlays are drawn, which Above queues in later.
	onTop     bool
	later     []func()
	scrolls   map[string]*scroll
	scrolling *scroll
	wrapped   map[wrapKey][]string
	// entries holds what is being typed into each Entry, and lastEntries the same from the last pass.
	entries, lastEntries map[string]*Field
}

// Pass draws a screen once.
func (f *Frame) Pass(c *canvas.Canvas, in Input, draw func(*Frame)) {
	const maxCachedWraps = 4000
	if f.Canvas != c || len(f.wrapped) > maxCachedWraps {
		f.wrapped = map[wrapKey][]string{}
	}
	f.Canvas = c
	f.Input = in
	f.Help = ""
	f.Busy = false
	f.Capture = false
	f.Copied = ""
	f.Watching = false
	f.lastEntries = f.entries
	f.entries = map[string]*Field{}
	f.Shortcuts = f.Shortcuts[:0]
	f.Controls = f.Controls[:0]
	f.panels = f.panels[:0]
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
	f.onTop = true
	for len(f.later) > 0 { // an overlay may queue another
		f.later[0]()
		f.later = f.later[1:]
	}
	f.moveFocus()
	if !in.Down {
		f.held = ""
	}
}

// Above queues an overlay, to be drawn after the rest of the screen. Controls beneath its area cannot be clicked.
func (f *Frame) Above(area canvas.Rect, draw func()) {
	if area.W*area.H > f.willCover.W*f.willCover.H {
		f.willCover = area
	}
	f.later = append(f.later, draw)
}

// receivesKeys reports whether the control being drawn receives keys. Controls beneath a dialog do not.
func (f *Frame) receivesKeys() bool { return f.onTop || f.cover != f.Bounds() }

// Occupied reports whether the user is typing, or has a menu or a dialog open.
func (f *Frame) Occupied() bool { return f.typing || f.cover != (canvas.Rect{}) }

// Hover reports whether the pointer is over an area.
func (f *Frame) Hover(r canvas.Rect) bool {
	isCovered := !f.onTop && f.cover.Contains(f.Mouse)
	return r.Contains(f.Mouse) && f.Shows(f.Mouse) && !isCovered
}

// Click reports whether the mouse was just pressed in an area, and if so consumes the press.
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

// Take reports whether a key was pressed, and if so consumes it. While a field has the focus, keys that type a
// character are left for the field.
func (f *Frame) Take(key string) bool {
	if key == "" || !f.receivesKeys() {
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

// Bounds returns the area that a screen has.
func (f *Frame) Bounds() canvas.Rect {
	r := f.Canvas.Bounds()
	r.H -= f.Footer
	return r
}
