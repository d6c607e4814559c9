package ui

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"

	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
)

func TestAShortcutGoesByTheLetterOnTheKey(t *testing.T) {
	assert.Equal(t, "S", legend(ebiten.KeySemicolon, "s"), "Dvorak")
	assert.Equal(t, "O", legend(ebiten.KeyS, "o"), "Dvorak")
	assert.Equal(t, ";", legend(ebiten.KeyZ, ";"), "Dvorak")
	assert.Equal(t, "M", legend(ebiten.KeySemicolon, "m"), "AZERTY")
	assert.Equal(t, "1", legend(ebiten.KeyDigit1, "&"), "AZERTY")
	assert.Equal(t, "S", legend(ebiten.KeyS, "ы"), "Russian")
}

func TestTextIsPastedIntoACellThatIsBeingEditedAsOneLine(t *testing.T) {
	u := planning(t)
	u.press("Enter")
	u.do(widget.Input{Paste: "move to\r\nFlag\r\n"})
	u.press("Enter")
	assert.Contains(t, u.saved(), "1st Platoon,move to Flag,")
}

func TestTypingGoesToTheCellThatWasClickedDuringAnEdit(t *testing.T) {
	u := planning(t)
	u.press("Enter")
	secondRow := geom.V(560, 620)
	u.do(widget.Input{Mouse: secondRow, Pressed: true, Down: true})
	u.press("'hold", "Enter")
	assert.Regexp(t, "2nd Platoon,+hold", u.saved())
}
