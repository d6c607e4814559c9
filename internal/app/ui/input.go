package ui

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/atotto/clipboard"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
)

// A key that is held down starts to repeat after repeatAfter, and then repeats every repeatEvery.
const (
	repeatAfter = 400 * time.Millisecond
	repeatEvery = 40 * time.Millisecond
)

// input turns Ebitengine's state of the mouse and keys into the widgets' input.
type input struct {
	mouse    geom.Vec
	held     ebiten.Key
	repeatAt time.Time
	// captured counts the reads since the mouse was captured, and is zero while it is free.
	captured int
}

// capture hides the mouse and keeps it in the window, or lets it go.
func (i *input) capture(wanted bool) {
	if wanted && i.captured == 0 {
		i.captured = 1
		ebiten.SetCursorMode(ebiten.CursorModeCaptured)
	} else if !wanted && i.captured > 0 {
		i.captured = 0
		ebiten.SetCursorMode(ebiten.CursorModeVisible)
	}
}

// physicalNames names keys by their position on the keyboard. It skips the left and right variants of the modifiers,
// since Ebitengine also reports the plain modifier.
func physicalNames(keys []ebiten.Key) (names []string) {
	for _, key := range keys {
		name := key.String()
		if !sidedModifier.MatchString(name) {
			names = append(names, strings.TrimPrefix(name, "Arrow"))
		}
	}
	return names
}

var sidedModifier = regexp.MustCompile(`^(Shift|Control|Alt|Meta)(Left|Right)$`)

// read returns one input for the mouse, followed by one for each key, and whether the user did anything.
func (i *input) read(scale float64) (inputs []widget.Input, changed bool) {
	const settledAfter = 3 // the pointer may jump in the first frames of being captured
	x, y := ebiten.CursorPosition()
	common := widget.Input{
		Now:      time.Now(),
		Mouse:    geom.V(float64(x), float64(y)).Scale(1 / scale),
		Down:     ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		Held:     physicalNames(inpututil.AppendPressedKeys(nil)),
		Captured: i.captured > 0,
	}
	moved := common.Mouse.Sub(i.mouse)
	i.mouse = common.Mouse
	if common.Captured {
		common.Mouse = geom.V(-1, -1)
		i.captured++
	}

	first := common
	first.Pressed = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	first.Struck = physicalNames(inpututil.AppendJustPressedKeys(nil))
	_, first.Wheel = ebiten.Wheel()
	if i.captured > settledAfter {
		first.Look = moved
	}
	typed := i.typed(common)

	clicked := first.Pressed || inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft)
	usedMouse := clicked || first.Wheel != 0 || moved != geom.Vec{}
	usedKeys := len(common.Held) > 0 || len(first.Struck) > 0 || len(typed) > 0
	return slices.Insert(typed, 0, first), usedMouse || usedKeys
}

// typed returns an input for each character, named key and paste since the last frame.
func (i *input) typed(common widget.Input) []widget.Input {
	control := ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)
	if ebiten.IsKeyPressed(ebiten.KeyAlt) { // with Control, that is AltGr
		control = false
	}

	var inputs []widget.Input
	if !control {
		for _, char := range ebiten.AppendInputChars(nil) {
			in := common
			in.Char = char
			inputs = append(inputs, in)
		}
	}
	for _, key := range i.keys(common.Now) {
		in := common
		in.Key = keyName(key, control)
		if in.Key == "Ctrl+V" || in.Key == "Shift+Insert" {
			in.Key = ""
			in.Paste, in.PasteFault = clipboard.ReadAll()
		}
		if in.Key != "" || in.Paste != "" || in.PasteFault != nil {
			inputs = append(inputs, in)
		}
	}
	return inputs
}

// keys returns the keys that have just been pressed, or else the held key if it is due to repeat. Enter never repeats.
func (i *input) keys(now time.Time) []ebiten.Key {
	keys := inpututil.AppendJustPressedKeys(nil)
	switch {
	case len(keys) > 0:
		i.held = keys[len(keys)-1]
		i.repeatAt = now.Add(repeatAfter)
	case ebiten.IsKeyPressed(i.held) && now.After(i.repeatAt) && i.held != ebiten.KeyEnter:
		i.repeatAt = now.Add(repeatEvery)
		return []ebiten.Key{i.held}
	}
	return keys
}

var namedKeys = strings.Fields("Enter Escape Tab Backspace Insert Delete Left Right Up Down Home End PageUp PageDown")

// keyName names a key with its modifiers, or returns "" for one that only types a character or only modifies.
func keyName(key ebiten.Key, control bool) string {
	name := legend(key, ebiten.KeyName(key))
	isFunctionKey := key >= ebiten.KeyF1 && key <= ebiten.KeyF12
	isShortcut := control && len(name) == 1
	if !isFunctionKey && !isShortcut && !slices.Contains(namedKeys, name) {
		return ""
	}
	if ebiten.IsKeyPressed(ebiten.KeyShift) && name != "Enter" && name != "Backspace" {
		name = "Shift+" + name
	}
	if control {
		name = "Ctrl+" + name
	}
	return name
}

// legend names a key by the character that it types in the current layout. In a layout without Latin letters, it names
// the key by its position on a US keyboard.
func legend(key ebiten.Key, typedChar string) string {
	positionName := strings.NewReplacer("Arrow", "", "Digit", "", "Numpad", "").Replace(key.String())
	ascii := len(typedChar) == 1
	switch {
	case ascii && typedChar >= "a" && typedChar <= "z":
		return strings.ToUpper(typedChar)
	case ascii && key >= ebiten.KeyA && key <= ebiten.KeyZ:
		return typedChar
	}
	return positionName
}
