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
	"hotwash/internal/render/map2d"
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

// Opord shows an operation order.
type Opord struct {
	brief *scenario.Brief
	links *regexp.Regexp
	// sketch is nil if the order has none.
	sketch *map2d.Map
}

// NewOpord returns a mission's.
func NewOpord(b *scenario.Brief) Opord {
	o := Opord{brief: b, links: PlaceLinks(b.Map)}
	if b.Sketch != nil {
		o.sketch = map2d.NewMap(b.Map)
	}
	return o
}

// Draw cuts the order off the top of an area. It returns the place that was clicked in it, if any.
func (o Opord) Draw(f *widget.Frame, area *canvas.Rect) (clicked *terrain.Place) {
	if len(o.brief.Paragraphs) == 0 {
		f.Left(area.CutTop(24).Inset(theme.Pad, 0), theme.Body, theme.Secondary, "This mission has no order.")
	}
	write := func(column *canvas.Rect, words string) {
		if words == "" {
			return
		}
		if name := f.Linked(column, theme.Body, theme.Text.Mix(theme.Secondary, 0.2), words, o.links); name != "" {
			clicked, _ = o.brief.Map.Find(name) // the pattern matches only names that are on the map
		}
	}

	for i, p := range o.brief.Paragraphs {
		column := area.Inset(theme.Pad, 0)
		head := column.CutTop(22)
		number := head.CutLeft(18).Tall(20)
		f.Round(number, 3, theme.Control)
		f.Centred(number.Centre(), theme.Tiny, theme.Secondary, strconv.Itoa(i+1))
		f.Left(head.Inset(theme.Gap, 0), theme.Strong, theme.Text, p.Heading)

		write(&column, p.Text)
		for _, part := range p.Parts {
			column.CutTop(4)
			f.Left(column.CutTop(18), theme.Small, theme.Secondary, part.Heading)
			write(&column, part.Text)
		}
		area.CutTop(column.Y - area.Y + 12)
	}

	column := area.Inset(theme.Pad, 0)
	f.Paragraph(&column, theme.Caption, theme.Secondary, "At H-hour: "+o.brief.Sky(0).String()+".")
	if o.sketch != nil {
		column.CutTop(theme.Gap)
		o.drawSketch(f, column.CutTop(min(column.W, 420)))
	}
	area.CutTop(column.Y - area.Y + 12)
	return clicked
}

func (o Opord) drawSketch(f *widget.Frame, area canvas.Rect) {
	const marginM = 60
	if f.Hides(area) {
		return
	}
	box := o.brief.Sketch[0].Path.Bounds()
	for _, arrow := range o.brief.Sketch {
		box = box.With(arrow.Path.Bounds().Min).With(arrow.Path.Bounds().Max)
	}

	o.sketch.Paper = f.PaperMaps
	o.sketch.Area = area
	o.sketch.Fit(box.Grow(marginM))
	o.sketch.Sketch(f.Canvas, area, func() { o.sketch.DrawArrows(o.brief.Sketch) })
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
