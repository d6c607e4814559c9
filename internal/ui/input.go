package ui

import (
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"hotwash/internal/geom"
	"hotwash/internal/ui/widget"
)

// A key that is held down repeats after the first time, at the second.
const repeatAfter, repeatEvery = 400 * time.Millisecond, 40 * time.Millisecond

// input turns Ebitengine's state of the mouse and keys into the widgets' input.
type input struct {
	mouse    geom.Vec
	held     ebiten.Key
	repeatAt time.Time
}

// read returns one input for the mouse, followed by one for each key, and whether the user did anything.
func (i *input) read(scale float64) (inputs []widget.Input, changed bool) {
	x, y := ebiten.CursorPosition()
	rest := widget.Input{Now: time.Now(), Mouse: geom.V(float64(x), float64(y)).Scale(1 / scale), Down: ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)}
	first := rest
	first.Pressed = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft)
	_, first.Wheel = ebiten.Wheel()
	changed = first.Pressed || first.Wheel != 0 || rest.Mouse != i.mouse || inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft)
	i.mouse, inputs = rest.Mouse, []widget.Input{first}
	control := (ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)) && !ebiten.IsKeyPressed(ebiten.KeyAlt)
	for _, char := range ebiten.AppendInputChars(nil) {
		if in := rest; !control {
			in.Char = char
			inputs = append(inputs, in)
		}
	}
	for _, key := range i.keys(rest.Now) {
		in := rest
		if in.Key = keyName(key, control); in.Key != "" {
			inputs = append(inputs, in)
		}
	}
	return inputs, changed || len(inputs) > 1
}

func (i *input) keys(now time.Time) []ebiten.Key {
	keys := inpututil.AppendJustPressedKeys(nil)
	switch {
	case len(keys) > 0:
		i.held, i.repeatAt = keys[len(keys)-1], now.Add(repeatAfter)
	case ebiten.IsKeyPressed(i.held) && now.After(i.repeatAt) && i.held != ebiten.KeyEnter:
		i.repeatAt = now.Add(repeatEvery)
		return []ebiten.Key{i.held}
	}
	return keys
}

var namedKeys = strings.Fields("Enter Escape Tab Backspace Delete Left Right Up Down Home End PageUp PageDown")

// keyName names a key with its modifiers, or returns "" for one that only types a character or only modifies.
func keyName(key ebiten.Key, control bool) string {
	name := strings.NewReplacer("Arrow", "", "Digit", "", "Numpad", "").Replace(key.String())
	if local := ebiten.KeyName(key); len(name) == 1 && len(local) == 1 && local >= "a" && local <= "z" {
		name = strings.ToUpper(local) // where the letter is on this keyboard
	}
	named := slices.Contains(namedKeys, name) || key >= ebiten.KeyF1 && key <= ebiten.KeyF12
	if shortcut := control && len(name) == 1; !named && !shortcut {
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
