package panel

import (
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// RedoAndUndo cuts the redo and undo buttons off the right of a row, and reports which was pressed. A button with no
// steps is disabled.
func RedoAndUndo(f *widget.Frame, row *canvas.Rect, redoSteps, undoSteps int) (redo, undo bool) {
	redoButton := widget.Button{Icon: theme.Redo, Key: "Ctrl+Y", Help: "Redo"}
	if redoSteps == 0 {
		redoButton.Unavailable = "Nothing to redo"
	}
	undoButton := widget.Button{Icon: theme.Undo, Key: "Ctrl+Z", Help: "Undo"}
	if undoSteps == 0 {
		undoButton.Unavailable = "Nothing to undo"
	}
	redo = f.ButtonRight(row, redoButton) || f.Take("Ctrl+Shift+Z")
	return redo, f.ButtonRight(row, undoButton)
}
