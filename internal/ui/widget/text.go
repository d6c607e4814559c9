package widget

import (
	"regexp"
	"strings"

	"hotwash/internal/geom"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
)

type wrapKey struct {
	font  paint.Font
	text  string
	width float64
}

// Lines is Wrap, remembered from one pass to the next.
func (f *Frame) Lines(font paint.Font, text string, width float64) []string {
	key := wrapKey{font, text, width}
	if _, known := f.wrapped[key]; !known {
		f.wrapped[key] = f.Wrap(font, text, width)
	}
	return f.wrapped[key]
}

// Height returns how tall text is when wrapped to a width.
func (f *Frame) Height(font paint.Font, text string, width float64) float64 {
	return float64(len(f.Lines(font, text, width))) * font.Leading()
}

// Paragraph cuts wrapped text off the top of an area.
func (f *Frame) Paragraph(area *paint.Rect, font paint.Font, col paint.Colour, text string) {
	f.Linked(area, font, col, text, nil)
}

// Linked is Paragraph with whatever matches a pattern as links. It returns the one that was clicked, if any.
func (f *Frame) Linked(area *paint.Rect, font paint.Font, col paint.Colour, text string, links *regexp.Regexp) (clicked string) {
	lines := f.Lines(font, text, area.W)
	whole, start := strings.Join(lines, " "), 0
	var spans [][]int
	if links != nil {
		spans = links.FindAllStringIndex(whole, -1) // in the whole, as a name may run over two lines
	}
	for _, line := range lines {
		row, done, end := area.CutTop(font.Leading()), start, start+len(line)
		if start = end + 1; f.Hides(row) {
			continue
		}
		put := func(until int, col paint.Colour) paint.Rect {
			piece := whole[done:until]
			done = until
			return row.CutLeft(f.Text(geom.V(row.X, row.Centre().Y), font, col, piece))
		}
		for _, span := range spans {
			if span[1] <= done || span[0] >= end {
				continue
			}
			put(max(done, span[0]), col)
			link := put(min(end, span[1]), look.Focus)
			if f.Hover(link) {
				f.Fill(paint.Rect{X: link.X, Y: link.Bottom() - 2, W: link.W, H: 1}, look.Focus)
			}
			if f.Click(link) {
				clicked = whole[span[0]:span[1]]
			}
		}
		put(end, col)
	}
	return clicked
}

// Heading cuts a panel's heading off the top of an area, with a note at its right. It returns the row.
func (f *Frame) Heading(area *paint.Rect, title, note string) paint.Rect {
	row := area.CutTop(36).Inset(look.Pad, 0)
	row.CutLeft(f.Left(row, look.Heading, look.Secondary, strings.ToUpper(title)) + look.Gap)
	f.Right(row, look.Caption, look.Secondary, note)
	return row
}

// Rule draws a line across the top of an area.
func (f *Frame) Rule(r paint.Rect) { f.Fill(r.CutTop(1), look.Line) }

// Panel fills a panel, with a line around it.
func (f *Frame) Panel(r paint.Rect) paint.Rect {
	f.Fill(r, look.Panel)
	f.Outline(r.Inset(-1, -1), 0, 1, look.Line)
	return r
}
