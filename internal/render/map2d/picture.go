package map2d

import (
	"image"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Picture draws one moment under a title, without a window. If the view is new and anyone is selected, it shows the
// ground around them. The fog may be nil.
func (v *Map) Picture(m Moment, fog *Fog, title string, width, height int) *image.RGBA {
	const aroundM = 70.0
	c := canvas.NewCanvas(width, height, 1)
	area := TitleBar(c, title, m.Frame.Tick)
	v.Float(m)
	at, ok := m.Selected.Centre(m.Frame)
	if ok && v.PxPerM == 0 {
		v.Area = area
		v.Fit(geom.Box{Min: at, Max: at}.Grow(aroundM))
	}
	v.Draw(c, area, fog, func() { v.DrawMoment(m) })
	return c.Image
}

// TitleBar draws a picture's title and time, and returns the area beneath them.
func TitleBar(c *canvas.Canvas, title string, at event.Tick) canvas.Rect {
	area := c.Bounds()
	bar := area.CutTop(44)
	c.Fill(bar, theme.Window)
	c.Left(bar.Inset(theme.Pad, 0), theme.Title, theme.Text, title)
	c.Right(bar.Inset(theme.Pad, 0), theme.Clock, theme.Text, "H+"+at.String())
	return area
}

// Ground draws a whole map and its place names, edge to edge, with its longer side longestPx long. overlay may be nil.
func Ground(m *terrain.Map, longestPx float64, overlay func(*Map)) image.Image {
	const scale = 1.6 // so that the names can still be read when it is shrunk
	size := m.Size.Scale(longestPx / max(m.Size.X, m.Size.Y))
	c := canvas.NewCanvas(max(1, int(size.X)), max(1, int(size.Y)), scale)
	v := NewMap(m)
	v.Draw(c, c.Bounds(), nil, func() {
		v.DrawObstacles()
		if overlay != nil {
			overlay(v)
		}
	})
	return c.Image
}
