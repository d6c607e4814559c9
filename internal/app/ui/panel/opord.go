package panel

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/app/ui/widget"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// PlaceLinks returns a pattern that matches the names of a map's places.
func PlaceLinks(m *terrain.Map) *regexp.Regexp { return regexp.MustCompile(placePattern(m)) }

// PlaceAndTimeLinks returns a pattern that matches the names of a map's places, and times such as 12:30.
func PlaceAndTimeLinks(m *terrain.Map) *regexp.Regexp {
	const timePattern = `\b(\d+:)?\d\d:\d\d\b`
	return regexp.MustCompile(placePattern(m) + "|" + timePattern)
}

func placePattern(m *terrain.Map) string {
	const mostNames = 500
	var names []string
	numbered := false
	for _, p := range slices.Backward(m.Places()) { // the mission's own places come last, and matter most
		if p.IsNumbered() {
			numbered = true
		} else if len([]rune(p.Name)) > 2 && len(names) < mostNames {
			names = append(names, p.Name)
		}
	}
	slices.SortFunc(names, func(a, b string) int { return len(b) - len(a) })

	patterns := []string{`$^\b`} // matches nothing, for a map with no names
	for _, name := range names {
		patterns = append(patterns, regexp.QuoteMeta(strings.ToValidUTF8(name, "")))
	}
	if numbered {
		patterns = append(patterns, `\bBuilding \d+`)
	}
	return strings.Join(patterns, "|")
}

// Opord cuts the operation order off the top of an area. It returns the place that was clicked in it, if any.
func Opord(f *widget.Frame, area *canvas.Rect, b *scenario.Brief, links *regexp.Regexp) *terrain.Place {
	if len(b.Paragraphs) == 0 {
		f.Left(area.CutTop(24).Inset(theme.Pad, 0), theme.Body, theme.Secondary, "This mission has no order.")
	}
	light := scenario.Paragraph{Heading: "Light and weather", Text: b.Sky(0).String() + "."}

	var clicked *terrain.Place
	for i, p := range append(slices.Clip(b.Paragraphs), light) {
		column := area.Inset(theme.Pad, 0)
		number := column.CutLeft(28)
		number.W = 18
		number.H = 20
		f.Round(number, 3, theme.Control)
		f.Centred(number.Centre(), theme.Tiny, theme.Secondary, strconv.Itoa(i+1))

		f.Left(column.CutTop(20), theme.Strong, theme.Text, p.Heading)
		column.CutTop(2)
		if name := f.Linked(&column, theme.Body, theme.Text.Mix(theme.Secondary, 0.2), p.Text, links); name != "" {
			clicked, _ = b.Map.Find(name) // the pattern matches only names that are on the map
		}
		area.CutTop(column.Y - area.Y + 12)
	}
	return clicked
}

// Objective cuts one objective off the top of an area, with an icon and a line about it.
func Objective(f *widget.Frame, area *canvas.Rect, name, note string, icon theme.Icon, col canvas.Colour) {
	text := area.Inset(theme.Pad, 0)
	mark := text.CutLeft(28)
	mark.W, mark.H = 18, 20
	icon(f.Canvas, mark.Centre(), col)
	f.Paragraph(&text, theme.Body, theme.Text, name)
	f.Paragraph(&text, theme.Caption, theme.Secondary, note)
	area.CutTop(text.Y - area.Y + 6)
}
