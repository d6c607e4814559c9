package theme

import "hotwash/internal/render/canvas"

// MapStyle is a set of colours for the ground.
type MapStyle struct {
	// Ink is for names and grid lines, and Halo is what they stand out against.
	Ink, Halo canvas.Colour
	// Sunlit and Shaded are what slopes tend toward.
	Ground, Hilltop, Sunlit, Shaded, Contour canvas.Colour

	Woods, Crown, Crops, Scrub, Marsh canvas.Colour
	Water, Stream                     canvas.Colour
	Road, RoadEdge, Track, Rail       canvas.Colour
	Hedge, Fence, Earth               canvas.Colour
	Building                          canvas.Colour
}

// DarkMap matches the rest of the window.
var DarkMap = MapStyle{
	Ink:      Text,
	Halo:     Window,
	Ground:   Ground,
	Hilltop:  canvas.RGB(0x5A5C45),
	Sunlit:   canvas.RGB(0x9AA08A),
	Shaded:   canvas.RGB(0x0B100F),
	Contour:  canvas.RGB(0x9A9168),
	Woods:    canvas.RGB(0x21452F),
	Crown:    canvas.RGB(0x2F6446),
	Crops:    canvas.RGB(0x4B4B33),
	Scrub:    canvas.RGB(0x384B30),
	Marsh:    canvas.RGB(0x2E4A4C),
	Water:    Water,
	Stream:   canvas.RGB(0x4B8FBF),
	Road:     Road,
	RoadEdge: canvas.RGB(0x232A27),
	Track:    canvas.RGB(0x9A9480),
	Rail:     canvas.RGB(0xC3C6C9),
	Hedge:    canvas.RGB(0x529160),
	Fence:    canvas.RGB(0x9AA09A),
	Earth:    canvas.RGB(0xC09A68),
	Building: Building,
}

// PaperMap has the colours of a printed topographic sheet.
var PaperMap = MapStyle{
	Ink:      canvas.RGB(0x1B1B1B),
	Halo:     canvas.RGB(0xFFFDF6),
	Ground:   canvas.RGB(0xF7F3E4),
	Hilltop:  canvas.RGB(0xEBD9B4),
	Sunlit:   canvas.RGB(0xFFFFFF),
	Shaded:   canvas.RGB(0x6F6A60),
	Contour:  canvas.RGB(0xB0703A),
	Woods:    canvas.RGB(0xB9DBA0),
	Crown:    canvas.RGB(0x9CC884),
	Crops:    canvas.RGB(0xF5EBB4),
	Scrub:    canvas.RGB(0xDBE8B8),
	Marsh:    canvas.RGB(0xD8ECEA),
	Water:    canvas.RGB(0xA6D4F0),
	Stream:   canvas.RGB(0x2F86C8),
	Road:     canvas.RGB(0xF2B25C),
	RoadEdge: canvas.RGB(0x4A4036),
	Track:    canvas.RGB(0x4A4036),
	Rail:     canvas.RGB(0x222222),
	Hedge:    canvas.RGB(0x3D8A3F),
	Fence:    canvas.RGB(0x555555),
	Earth:    canvas.RGB(0x8A4E1E),
	Building: canvas.RGB(0x4C4744),
}

// Legible adapts a colour that was chosen for the dark window, so that it can be read on this style of map. It darkens
// the colour for PaperMap, and otherwise leaves it unchanged.
func (s *MapStyle) Legible(col canvas.Colour) canvas.Colour {
	if s == &PaperMap {
		return col.Mix(s.Ink, 0.72)
	}
	return col
}
