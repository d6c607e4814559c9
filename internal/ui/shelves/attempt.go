package shelves

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/internal/event"
	"hotwash/internal/format/table"
	"hotwash/internal/geom"
	"hotwash/internal/record"
	"hotwash/internal/report/library"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
	"hotwash/internal/ui/widget"
)

func (s *Screen) find(file string) int {
	return slices.IndexFunc(s.all, func(a library.Attempt) bool { return a.File == file })
}

// drawAttempt draws the selected attempt, its trainee's progress at its mission, and its comparison with another.
func (s *Screen) drawAttempt(f *widget.Frame, area paint.Rect) {
	i := s.find(s.selected)
	if i < 0 {
		return
	}
	a, head := s.all[i], area.CutTop(52).Inset(look.Pad, 0)
	if f.ButtonRight(&head, widget.Button{Label: "Review", Key: "R", Primary: true, Help: a.File}) {
		s.app.Review(record.At(a.File), nil)
	}
	f.Left(head, look.Title, look.Text, a.Mission)
	if name, changed := f.Entry(area.CutTop(36).Inset(look.Pad, 3), a.Trainee, widget.FieldStyle{ID: "name:" + a.File, Placeholder: "The trainee's name"}); changed {
		s.annotate(i, func(n *record.Notes) { n.Trainee = table.Tidy(name) })
	}
	if remark, changed := f.Entry(area.CutTop(36).Inset(look.Pad, 3), a.Remark, widget.FieldStyle{ID: "remark:" + a.File, Placeholder: "Your mark or remark"}); changed {
		s.annotate(i, func(n *record.Notes) { n.Remark = remark })
	}
	series := a.Series(s.all)
	s.drawProgress(f, area.CutTop(176), series)
	head = f.Heading(&area, "Compared", "")
	pin := widget.Button{Label: "Pin this one", Key: "P", Primary: s.pinned == a.File, Help: "Compare whichever you select next with this one, and not with the attempt before it."}
	if f.ButtonRight(&head, pin) {
		s.pinned = map[bool]string{false: a.File}[s.pinned == a.File]
	}
	switch other := s.find(s.pinned); {
	case other >= 0 && other != i:
		drawComparison(f, area, s.all[other], a)
	case !a.Counts():
		area = area.Inset(look.Pad, 0)
		f.Paragraph(&area, look.Body, look.Secondary, fmt.Sprintf("This is a %s, so it does not count as an attempt.", a.Kind))
	case a.Number > 1 && a.Number <= len(series):
		drawComparison(f, area, series[a.Number-2], a)
	default:
		area = area.Inset(look.Pad, 0)
		f.Paragraph(&area, look.Body, look.Secondary, "This is a first attempt. To compare it with any other, pin it and select that.")
	}
}

// annotate changes the notes beside a recording.
func (s *Screen) annotate(i int, change func(*record.Notes)) {
	n, err := record.ChangeNotes(s.all[i].Owner, change)
	if err != nil {
		s.app.Fail(err)
		return
	}
	s.all[i].Trainee, s.all[i].Remark = cmp.Or(n.Trainee, s.all[i].Trainee), n.Remark
	library.Number(s.all)
}

// drawProgress draws a bar of casualties for each of the latest attempts, in the colour of its outcome.
func (s *Screen) drawProgress(f *widget.Frame, area paint.Rect, series []library.Attempt) {
	const mostBars = 8
	f.Heading(&area, "Progress", "casualties, time and attempt")
	series, area = series[max(0, len(series)-mostBars):], area.Inset(look.Pad, 4)
	most, width := 1, area.W/mostBars
	for _, a := range series {
		most = max(most, a.Friendly)
	}
	for _, a := range series {
		whole := area.CutLeft(width)
		cell := whole.Inset(6, 2)
		if a.File == s.selected {
			f.Round(whole, look.Corner, look.Selected)
		}
		f.Centred(cell.CutBottom(16).Centre(), look.Small, look.Text, fmt.Sprint(a.Number))
		f.Centred(cell.CutBottom(16).Centre(), look.Caption, look.Secondary, event.TickAt(a.Duration).String())
		bar := cell.CutBottom(3 + (cell.H-24)*float64(a.Friendly)/float64(most))
		f.Round(bar, 2, inkOf(a))
		f.Centred(geom.V(bar.Centre().X, bar.Y-9), look.Small, look.Text, fmt.Sprint(a.Friendly))
		if f.Pressable("progress:"+a.File, whole, a.When()+": "+a.Outcome) {
			s.selected, f.Busy = a.File, true
		}
	}
}

func drawComparison(f *widget.Frame, area paint.Rect, a, b library.Attempt) {
	const columnW = 96
	title := func(a library.Attempt) string { return cmp.Or(a.Trainee, "Try") + " " + try(a) }
	f.Scroll("compared", area, func(rows *paint.Rect) {
		for _, d := range append([]library.Difference{{First: title(a), Second: title(b)}}, library.Compare(a, b)...) {
			row := rows.CutTop(26).Inset(look.Pad, 0)
			f.Right(row.CutRight(columnW), look.Label, [...]paint.Colour{look.Caution, look.Text, look.Good}[d.Better+1], d.Second)
			f.Right(row.CutRight(columnW-16), look.Body, look.Secondary, d.First)
			f.Left(row, look.Body, look.Text, d.Measure)
		}
	})
}
