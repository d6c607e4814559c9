package widget

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/internal/render/canvas"
)

func TestALogStaysAtItsEndWhenItsPanelShrinks(t *testing.T) {
	var f Frame
	c := canvas.NewCanvas(200, 400, 1)
	var last canvas.Rect
	draw := func(height float64, lines int) {
		for range 3 {
			f.Pass(c, Input{}, func(f *Frame) {
				f.Log("log", canvas.Rect{W: 200, H: height}, func(page *canvas.Rect) {
					for range lines {
						last = page.CutTop(20)
					}
				})
			})
		}
	}

	draw(400, 30)
	draw(250, 30)
	draw(250, 40)
	assert.InDelta(t, 250, last.Bottom(), 1)
}
