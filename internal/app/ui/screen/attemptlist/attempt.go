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

	entry := func(id, value, placeholder string) (string, bool) {
		style := widget.FieldStyle{ID: id + a.File, Placeholder: placeholder}
		return f.Entry(area.CutTop(36).Inset(theme.Pad, 3), value, style)
	}
	if name, changed := entry("name:", a.Trainee, "The trainee's name"); changed {
		s.annotate(i, func(n *recording.Notes) { n.Trainee = table.Tidy(name) })
	}
	if remark, changed := entry("remark:", a.Remark, "Your mark or remark"); changed {
		s.annotate(i, func(n *recording.Notes) { n.Remark = remark })
	}

	series := a.Series(s.all)
	s.drawProgress(f, area.CutTop(176), series)
	s.drawCompared(f, area, a, series)
}

// drawCompared compares an attempt with the pinned attempt, or else with the previous attempt in its series.
func (s *Screen) drawCompared(f *widget.Frame, area canvas.Rect, a attempts.Attempt, series []attempts.Attempt) {
	head := f.Heading(&area, "Compared", "")
	pin := widget.Button{
		Label:   "Pin this one",
		Key:     "P",
		Primary: s.pinned == a.File,
		Help:    "Compare whichever you select next with this one, and not with the attempt before it.",
	}
	if f.ButtonRight(&head, pin) {
		s.pinned = a.File
		if pin.Primary {
			s.pinned = ""
		}
	}

	note := area.Inset(theme.Pad, 0)
	explain := func(words string) { f.Paragraph(&note, theme.Body, theme.Secondary, words) }
	pinned := s.find(s.pinned)
	switch {
	case pinned >= 0 && s.pinned != a.File:
		drawComparison(f, area, s.all[pinned], a)
	case !a.Counts():
		explain(fmt.Sprintf("This is a %s, so it does not count as an attempt.", a.Kind))
	case a.Number > 1 && a.Number <= len(series):
		drawComparison(f, area, series[a.Number-2], a)
	default:
		explain("This is a first attempt. To compare it with any other, pin it and select that.")
	}
}

// annotate changes the notes that are stored beside the i-th attempt's recording.
func (s *Screen) annotate(i int, change func(*recording.Notes)) {
	a := &s.all[i]
	notes, err := recording.ChangeNotes(a.Owner, change)
	if err != nil {
		s.app.Fail(err)
		return
	}
	a.Trainee = cmp.Or(notes.Trainee, a.Trainee)
	a.Remark = notes.Remark
	attempts.Number(s.all)
}

// drawProgress draws a bar of casualties for each of the latest attempts, in the colour of its outcome.
func (s *Screen) drawProgress(f *widget.Frame, area canvas.Rect, series []attempts.Attempt) {
	const mostBars = 8
	f.Heading(&area, "Progress", "casualties, time and attempt")
	series = series[max(0, len(series)-mostBars):]
	area = area.Inset(theme.Pad, 4)
	width := area.W / mostBars
	maxCasualties := 1
	for _, a := range series {
		maxCasualties = max(maxCasualties, a.Friendly)
	}
	for _, a := range series {
		whole := area.CutLeft(width)
		cell := whole.Inset(6, 2)
		if a.File == s.selected {
			f.Round(whole, theme.Corner, theme.Selected)
		}
		f.Centred(cell.CutBottom(16).Centre(), theme.Small, theme.Text, fmt.Sprint(a.Number))
		f.Centred(cell.CutBottom(16).Centre(), theme.Caption, theme.Secondary, event.TickAt(a.Duration).String())
		bar := cell.CutBottom(3 + (cell.H-24)*float64(a.Friendly)/float64(maxCasualties))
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
	title := func(a attempts.Attempt) string { return cmp.Or(a.Trainee, "Try") + " " + numberOrKind(a) }
	differences := slices.Insert(attempts.Compare(a, b), 0, attempts.Difference{First: title(a), Second: title(b)})
	worseSameBetter := [...]canvas.Colour{theme.Caution, theme.Text, theme.Good}
	f.Scroll("compared", area, func(rows *canvas.Rect) {
		for _, d := range differences {
			row := rows.CutTop(26).Inset(theme.Pad, 0)
			f.Right(row.CutRight(columnW), theme.Label, worseSameBetter[d.Better+1], d.Second)
			f.Right(row.CutRight(columnW-16), theme.Body, theme.Secondary, d.First)
			f.Left(row, theme.Body, theme.Text, d.Measure)
		}
	})
}
