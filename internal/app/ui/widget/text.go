package widget

import (
	"regexp"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

type wrapKey struct {
	font  canvas.Font
	text  string
	width float64
}

// Lines wraps text as Wrap does, and caches the result between passes.
func (f *Frame) Lines(font canvas.Font, text string, width float64) []string {
	key := wrapKey{font, text, width}
	if _, known := f.wrapped[key]; !known {
		f.wrapped[key] = f.Wrap(font, text, width)
	}
	return f.wrapped[key]
}

// Height returns how tall text is when wrapped to a width.
func (f *Frame) Height(font canvas.Font, text string, width float64) float64 {
	return float64(len(f.Lines(font, text, width))) * font.Leading()
}

// Paragraph cuts wrapped text off the top of an area.
func (f *Frame) Paragraph(area *canvas.Rect, font canvas.Font, col canvas.Colour, text string) {
	f.Linked(area, font, col, text, nil)
}

// Brief draws as many whole lines of wrapped text as fit in an area, and ends in an ellipsis if that is not all.
func (f *Frame) Brief(area canvas.Rect, font canvas.Font, col canvas.Colour, text string) {
	lines := f.Lines(font, text, area.W)
	fit := min(len(lines), int(area.H/font.Leading()))
	for i, line := range lines[:fit] {
		if i == fit-1 {
			line = strings.Join(lines[i:], " ") // which Left cuts short
		}
		f.Left(area.CutTop(font.Leading()), font, col, line)
	}
}

// Linked is like Paragraph, but draws each match of a pattern as a link. It returns the link that was clicked, or "".
func (f *Frame) Linked(
	area *canvas.Rect,
	font canvas.Font,
	col canvas.Colour,
	text string,
	links *regexp.Regexp,
) (clicked string) {
	lines := f.Lines(font, text, area.W)
	whole := strings.Join(lines, " ")
	start := 0
	var spans [][]int
	if links != nil {
		spans = links.FindAllStringIndex(whole, -1) // search the joined lines, as a name may span two
	}
	for _, line := range lines {
		row := area.CutTop(font.Leading())
		done := start
		end := start + len(line)
		start = end + 1
		if f.Hides(row) {
			continue
		}
		put := func(until int, col canvas.Colour) canvas.Rect {
			piece := whole[done:until]
			done = until
			return row.CutLeft(f.Text(geom.V(row.X, row.Centre().Y), font, col, piece))
		}
		for _, span := range spans {
			if span[1] <= done || span[0] >= end {
				continue
			}
			put(max(done, span[0]), col)
			link := put(min(end, span[1]), theme.Focus)
			if f.Hover(link) {
				f.Fill(canvas.Rect{X: link.X, Y: link.Bottom() - 2, W: link.W, H: 1}, theme.Focus)
			}
			if f.Click(link) {
				clicked = whole[span[0]:span[1]]
			}
		}
		put(end, col)
	}
	return clicked
}

// Heading cuts a panel's heading off the top of an area, with a note at its right. It returns the rest of the row,
// after the title.
func (f *Frame) Heading(area *canvas.Rect, title, note string) canvas.Rect {
	row := area.CutTop(36).Inset(theme.Pad, 0)
	row.CutLeft(f.Left(row, theme.Heading, theme.Secondary, strings.ToUpper(title)) + theme.Gap)
	f.Right(row, theme.Caption, theme.Secondary, note)
	return row
}

// Rule draws a line across the top of an area.
func (f *Frame) Rule(r canvas.Rect) { f.Fill(r.CutTop(1), theme.Line) }

// Panel fills a panel, with a line around it.
func (f *Frame) Panel(r canvas.Rect) canvas.Rect {
	f.panels = append(f.panels, r)
	f.Fill(r, theme.Panel)
	f.Outline(r.Inset(-1, -1), 0, 1, theme.Line)
	return r
}
