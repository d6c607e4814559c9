package review

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"hotwash/explain"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/app/web"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// debrief is the state of the findings and of the guided review. Its lists are made when first shown.
type debrief struct {
	findings []explain.Finding
	searched bool
	cells    []explain.Cell
	steps    []explain.Step
	// shown is the step that the playback has gone to, and savedAs where the report last went.
	shown   int
	savedAs string
}

// found returns the review's findings, which it computes on first use.
func (s *Screen) found() []explain.Finding {
	if !s.searched {
		var err error
		s.findings, err = s.review.Findings()
		if err != nil {
			s.notice = errors.Join(s.notice, err)
		}
		s.searched = true
	}
	return s.findings
}

func (s *Screen) drawFindings(f *widget.Frame, area, _ canvas.Rect) {
	f.Fill(area, theme.Panel)
	row := area.CutTop(56).Inset(theme.Pad, 0)
	guided := widget.Button{
		Label:   "Guided review",
		Key:     "G",
		Primary: true,
		Help:    "Step through what was planned, what happened, why, and what to do better.",
	}
	if f.ButtonLeft(&row, guided) {
		s.startDebrief()
	}
	ask := widget.Button{Label: "Coach", Key: "F8", Help: "Open the coach's card, and start it if it has not been."}
	if f.ButtonLeft(&row, ask) {
		s.StartCoach()
	}
	save := widget.Button{
		Label: "Save the report",
		Key:   "Ctrl+S",
		Help:  "One web page to take home, with playback and answers.",
	}
	if f.ButtonLeft(&row, save) {
		s.saveReport()
	}
	f.Left(row, theme.Caption, theme.Secondary, s.savedAs)
	f.Scroll("findings", area, func(page *canvas.Rect) {
		column := page.Inset(theme.Pad, 0)
		s.drawLessons(f, &column)
		if len(s.found()) == 0 {
			f.Paragraph(
				&column,
				theme.Body,
				theme.Secondary,
				"Nothing stood out. A what-if with new dice will show how much was luck.",
			)
		}
		for i, found := range s.found() {
			s.drawFinding(f, &column, found, i)
		}
		page.CutTop(column.Y - page.Y) // which tells the scroll bar how much was drawn
	})
}

func (s *Screen) drawFinding(f *widget.Frame, page *canvas.Rect, found explain.Finding, index int) {
	const (
		iconW    = 26
		headH    = 26
		marginsH = 32
	)
	width := page.W - 2*theme.Pad - iconW
	if slices.ContainsFunc(s.findings[:index], func(o explain.Finding) bool { return o.Name == found.Name }) {
		found.Advice = "" // an earlier finding has already given this advice
	}
	wordsH := f.Height(theme.Body, found.Text, width) + f.Height(theme.Quote, found.Advice, width)
	card := page.CutTop(wordsH+headH+marginsH).Inset(0, 4)
	f.Round(card, 6, theme.Card)
	body := card.Inset(theme.Pad, theme.Gap)
	icon := theme.Warning
	col := theme.Caution
	note := ""
	if found.Good {
		icon = theme.Tick
		col = theme.Good
		note = "done well · "
	}
	icon(f.Canvas, geom.V(body.CutLeft(iconW).X+8, body.Y+13), col)
	head := body.CutTop(headH)
	note += event.TickAt(found.T).String()
	noteW := f.Right(head, theme.Figures, theme.Focus, note)
	head.CutRight(noteW)
	f.Left(head, theme.Strong, theme.Text, found.Name)
	f.Paragraph(&body, theme.Body, theme.Text, found.Text)
	body.CutTop(4)
	f.Paragraph(&body, theme.Quote, theme.Secondary, found.Advice)
	if f.Pressable(fmt.Sprint("findings:", index), card, "Go to its evidence.") {
		s.visit(f, found.T, found.Unit)
		s.asking.Claim = s.facts.Event(found.Evidence[0])
	}
}

// visit goes to a time, and selects the named unit if there is one.
func (s *Screen) visit(f *widget.Frame, seconds float64, unit string) {
	who, err := s.review.Find(unit)
	if err != nil {
		who = s.selected
	}
	s.show(f, frameOf(&event.Event{Tick: event.TickAt(seconds)}), who)
}

func (s *Screen) startDebrief() {
	s.steps = s.review.Debrief(s.found())
	s.shown = -1 // no step has been shown yet
	var hints []scenario.Hint
	for _, step := range s.steps {
		hints = append(hints, scenario.Hint{Title: step.Stage, Text: step.Text})
	}
	s.guide = panel.NewGuide(hints, "")
}

// followDebrief takes the playback to each step of the guided review as it comes up.
func (s *Screen) followDebrief(f *widget.Frame) {
	at := s.guide.Step()
	if at != s.shown && at < len(s.steps) {
		s.shown = at
		f.Busy = true
		s.visit(f, s.steps[at].T, s.steps[at].Unit)
	}
}

func (s *Screen) saveReport() {
	name := recording.Slug(s.recording.Title) + time.Now().Format("-2006-01-02-150405") + ".html"
	path := filepath.Join(recording.Folder("reports"), name)
	taught := s.advice.Coaching
	taught.Findings = s.found()
	write := func(w io.Writer) error { return web.Write(w, s.review, taught, s.bookmarks) }

	s.savedAs = ""
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		s.app.Fail(err)
		return
	}
	const overwrite = true
	if err := atomicfile.Write(path, overwrite, write); err != nil {
		s.app.Fail(err)
		return
	}
	s.savedAs = "Saved as " + path
}

// drawCells draws each cell of the matrix with its real start, end and fate.
func (s *Screen) drawCells(f *widget.Frame, page *canvas.Rect) {
	if s.cells == nil {
		s.cells = s.review.Cells()
	}
	f.Heading(page, "Planned against actual", "")
	for i, c := range s.cells {
		drawn := drawCell(f, page, c)
		if c.Start != nil && f.Pressable(fmt.Sprint("cells:", i), drawn, "Go to its start.") {
			s.visit(f, *c.Start, c.Unit)
		}
	}
}

// drawCell cuts a row of three columns off the top of a page, and returns it.
func drawCell(f *widget.Frame, page *canvas.Rect, c explain.Cell) canvas.Rect {
	width := page.W - 2*theme.Pad
	unitW, plannedW, actualW := width*0.16, width*0.48, width*0.36
	planned := c.Phase + ", " + c.Planned + ": " + c.Order
	actual := text.Capital(c.Actual())
	height := max(f.Height(theme.Body, planned, plannedW-8), f.Height(theme.Body, actual, actualW-24))
	whole := page.CutTop(height+8).Inset(theme.Pad, 0)
	f.Rule(whole)

	row := whole.Inset(0, 4)
	unit := row.CutLeft(unitW)
	f.Left(unit.CutTop(20), theme.Label, theme.Text, c.Unit)
	order := row.CutLeft(plannedW)
	order.W -= 8
	f.Paragraph(&order, theme.Body, theme.Secondary, planned)

	iconAt := geom.V(row.CutLeft(24).X+8, row.Y+10)
	switch c.Fate {
	case "complete", "in position":
		theme.Tick(f.Canvas, iconAt, theme.Good)
	case "abandoned":
		theme.Cross(f.Canvas, iconAt, theme.Caution)
	default:
		theme.Pending(f.Canvas, iconAt, theme.Secondary)
	}
	f.Paragraph(&row, theme.Body, theme.Text, actual)
	return whole
}
