package panel

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/scenario"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
	"hotwash/internal/terrain"
	"hotwash/internal/ui/widget"
)

// Links returns a pattern that finds the names of a map's places, and times, in text.
func Links(m *terrain.Map, times bool) *regexp.Regexp {
	names := m.Names()
	slices.SortFunc(names, func(a, b string) int { return len(b) - len(a) })
	patterns := []string{`$^\b`} // matches nothing, for a map with no names
	for _, name := range names[:min(len(names), 500)] {
		if len([]rune(name)) > 2 {
			patterns = append(patterns, regexp.QuoteMeta(strings.ToValidUTF8(name, "")))
		}
	}
	if times {
		patterns = append(patterns, `\b(\d+:)?\d\d:\d\d\b`)
	}
	return regexp.MustCompile(strings.Join(patterns, "|"))
}

// Opord cuts the operation order off the top of an area. It returns the place that was clicked in it, if any.
func Opord(f *widget.Frame, area *paint.Rect, b *scenario.Brief, links *regexp.Regexp) (clicked *terrain.Place) {
	if len(b.Paragraphs) == 0 {
		f.Left(area.CutTop(24).Inset(look.Pad, 0), look.Body, look.Secondary, "This mission has no order.")
	}
	for i, p := range append(slices.Clip(b.Paragraphs), scenario.Paragraph{Heading: "Light and weather", Text: b.Sky(0).String() + "."}) {
		text := area.Inset(look.Pad, 0)
		number := text.CutLeft(28)
		number.W, number.H = 18, 20
		f.Round(number, 3, look.Control)
		f.Centred(number.Centre(), look.Tiny, look.Secondary, strconv.Itoa(i+1))
		f.Left(text.CutTop(20), look.Strong, look.Text, p.Heading)
		text.CutTop(2)
		if name := f.Linked(&text, look.Body, look.Text.Mix(look.Secondary, 0.2), p.Text, links); name != "" {
			clicked, _ = b.Map.Find(name) // the pattern holds only names that it has
		}
		area.CutTop(text.Y - area.Y + 12)
	}
	return clicked
}

// Objective cuts one objective off the top of an area, with an icon and a line about it.
func Objective(f *widget.Frame, area *paint.Rect, name, note string, icon look.Icon, col paint.Colour) {
	text := area.Inset(look.Pad, 0)
	mark := text.CutLeft(28)
	mark.W, mark.H = 18, 20
	icon(f.Canvas, mark.Centre(), col)
	f.Paragraph(&text, look.Body, look.Text, name)
	f.Paragraph(&text, look.Caption, look.Secondary, note)
	area.CutTop(text.Y - area.Y + 6)
}
