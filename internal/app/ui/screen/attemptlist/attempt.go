package attemptlist

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/internal/app/attempts"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

func (s *Screen) find(file string) int {
	return slices.IndexFunc(s.all, func(a attempts.Attempt) bool { return a.File == file })
}

// drawAttempt draws the selected attempt, its trainee's progress at its mission, and its comparison with another.
func (s *Screen) drawAttempt(f *widget.Frame, area canvas.Rect) {
	i := s.find(s.selected)
	if i < 0 {
		return
	}
	a := s.all[i]
	head := area.CutTop(52).Inset(theme.Pad, 0)
	if f.ButtonRight(&head, widget.Button{Label: "Review", Key: "R", Primary: true, Help: a.File}) {
		s.app.Review(recording.At(a.File), nil)
	}
	f.Left(head, theme.Title, theme.Text, a.Mission)
	name, changed := f.Entry(area.CutTop(36).Inset(theme.Pad, 3), a.Trainee, widget.FieldStyle{ID: "name:" + a.File, Placeholder: "The trainee's name"})
	if changed {
		s.annotate(i, func(n *recording.Notes) { n.Trainee = table.Tidy(name) })
	}
	if remark, changed := f.Entry(area.CutTop(36).Inset(theme.Pad, 3), a.Remark, widget.FieldStyle{ID: "remark:" + a.File, Placeholder: "Your mark or remark"}); changed {
		s.annotate(i, func(n *recording.Notes) { n.Remark = remark })
	}
	series := a.Series(s.all)
	s.drawProgress(f, area.CutTop(176), series)
	head = f.Heading(&area, "Compared", "")
	pin := widget.Button{Label: "Pin this one", Key: "P", Primary: s.pinned == a.File, Help: "Compare whichever you select next with this one, and not with the attempt before it."}
	if f.ButtonRight(&head, pin) {
		s.pinned = map[bool]string{false: a.File}[s.pinned == a.File]
	}
	other := s.find(s.pinned)
	switch {
	case other >= 0 && other != i:
		drawComparison(f, area, s.all[other], a)
	case !a.Counts():
		area = area.Inset(theme.Pad, 0)
		f.Paragraph(&area, theme.Body, theme.Secondary, fmt.Sprintf("This is a %s, so it does not count as an attempt.", a.Kind))
	case a.Number > 1 && a.Number <= len(series):
		drawComparison(f, area, series[a.Number-2], a)
	default:
		area = area.Inset(theme.Pad, 0)
		f.Paragraph(&area, theme.Body, theme.Secondary, "This is a first attempt. To compare it with any other, pin it and select that.")
	}
}

// annotate changes the notes beside a recording.
func (s *Screen) annotate(i int, change func(*recording.Notes)) {
	n, err := recording.ChangeNotes(s.all[i].Owner, change)
	if err != nil {
		s.app.Fail(err)
		return
	}
	s.all[i].Trainee, s.all[i].Remark = cmp.Or(n.Trainee, s.all[i].Trainee), n.Remark
	attempts.Number(s.all)
}

// drawProgress draws a bar of casualties for each of the latest attempts, in the colour of its outcome.
func (s *Screen) drawProgress(f *widget.Frame, area canvas.Rect, series []attempts.Attempt) {
	const mostBars = 8
	f.Heading(&area, "Progress", "casualties, time and attempt")
	series = series[max(0, len(series)-mostBars):]
	area = area.Inset(theme.Pad, 4)
	most, width := 1, area.W/mostBars
	for _, a := range series {
		most = max(most, a.Friendly)
	}
	for _, a := range series {
		whole := area.CutLeft(width)
		cell := whole.Inset(6, 2)
		if a.File == s.selected {
			f.Round(whole, theme.Corner, theme.Selected)
		}
		f.Centred(cell.CutBottom(16).Centre(), theme.Small, theme.Text, fmt.Sprint(a.Number))
		f.Centred(cell.CutBottom(16).Centre(), theme.Caption, theme.Secondary, event.TickAt(a.Duration).String())
		bar := cell.CutBottom(3 + (cell.H-24)*float64(a.Friendly)/float64(most))
		f.Round(bar, 2, inkOf(a))
		f.Centred(geom.V(bar.Centre().X, bar.Y-9), theme.Small, theme.Text, fmt.Sprint(a.Friendly))
		if f.Pressable("progress:"+a.File, whole, a.When()+": "+a.Outcome) {
			s.selected = a.File
			f.Busy = true
		}
	}
}

func drawComparison(f *widget.Frame, area canvas.Rect, a, b attempts.Attempt) {
	const columnW = 96
	title := func(a attempts.Attempt) string { return cmp.Or(a.Trainee, "Try") + " " + try(a) }
	f.Scroll("compared", area, func(rows *canvas.Rect) {
		for _, d := range append([]attempts.Difference{{First: title(a), Second: title(b)}}, attempts.Compare(a, b)...) {
			row := rows.CutTop(26).Inset(theme.Pad, 0)
			f.Right(row.CutRight(columnW), theme.Label, [...]canvas.Colour{theme.Caution, theme.Text, theme.Good}[d.Better+1], d.Second)
			f.Right(row.CutRight(columnW-16), theme.Body, theme.Secondary, d.First)
			f.Left(row, theme.Body, theme.Text, d.Measure)
		}
	})
}
