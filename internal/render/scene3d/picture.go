package scene3d

import (
	"image"

	"golang.org/x/image/draw"

	"hotwash/internal/render/canvas"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/software"
)

// Picture draws the moment under a title, without a window. It is drawn at twice the size and shrunk, which smooths its
// edges.
func (s *Stage) Picture(view View, title string, width, height int) (*image.RGBA, error) {
	c := canvas.NewCanvas(width, height, 1)
	area := map2d.TitleBar(c, title, s.Frame.Tick)
	into := c.Pixels(area)
	view.Width, view.Height = 2*into.Dx(), 2*into.Dy()
	large := image.NewRGBA(image.Rect(0, 0, view.Width, view.Height))
	err := new(software.Renderer).Draw(s.List(view), large)
	draw.ApproxBiLinear.Scale(c.Image, into, large, large.Rect, draw.Src, nil)
	if view.Marked && s.viewer == nil {
		s.Caption(c, area)
	}
	return c.Image, err
}
