// Package attemptlist is the library's screen: every recording, by trainee, mission and date.
package attemptlist

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"hotwash/internal/app/attempts"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Screen is the library.
type Screen struct {
	app    panel.App
	folder string
	all    []attempts.Attempt
	search widget.Field
	sortBy int
	// selected and pinned are the paths of recordings. The selected attempt is compared with the pinned one, or else
	// with the attempt before it.
	selected, pinned string
	notice           string
	prompt           panel.Prompt

	// reading delivers the folder's recordings from another goroutine. It is nil once they have arrived.
	reading     chan readResult
	stop        context.CancelFunc
	done, total atomic.Int64
}

type readResult struct {
	all    []attempts.Attempt
	faults []error
}

// New returns the screen, showing the user's own recordings.
func New(app panel.App) *Screen {
	s := &Screen{app: app}
	s.open(recording.Folder("recordings"))
	return s
}

func (s *Screen) open(folder string) {
	ctx, stop := context.WithCancel(context.Background())
	s.stop = stop
	s.folder = folder
	s.all = nil
	s.reading = make(chan readResult, 1)
	go func(into chan<- readResult) {
		all, faults := attempts.Read(ctx, folder, func(done, total int) {
			s.done.Store(int64(done))
			s.total.Store(int64(total))
		})
		into <- readResult{all, faults}
	}(s.reading)
}

// Leave implements panel.Screen. It waits for the reading to stop, so that what has been read is kept for next time.
func (s *Screen) Leave() error {
	s.stop()
	if s.reading != nil {
		s.applyResult(<-s.reading)
	}
	return nil
}

func (s *Screen) applyResult(read readResult) {
	s.all = read.all
	s.reading = nil
	s.notice = ""
	if read.faults != nil {
		s.notice = fmt.Sprintf("%s could not be read: %v", text.Count(len(read.faults), "file"), read.faults[0])
	}
	if len(s.all) > 0 {
		s.selected = s.all[len(s.all)-1].File
	}
}

// Draw implements panel.Screen.
func (s *Screen) Draw(f *widget.Frame) {
	select {
	case read := <-s.reading:
		s.applyResult(read)
	default:
		f.Busy = s.reading != nil
	}
	screen := f.Bounds()
	shown := s.shown()
	f.Fill(screen, theme.Window)
	bar := panel.TopBar(f, &screen, panel.NoStage, "Library", text.Count(len(s.all), "recording"))
	s.drawButtons(f, bar, shown)
	panel.HelpBar(f,
		&screen,
		cmp.Or(s.notice, s.folder),
		widget.Shortcut{Key: "/", Does: "Find"},
		widget.Shortcut{Key: "Up Down", Does: "Select"},
		widget.Shortcut{Key: "R", Does: "Review"},
	)
	s.drawAttempt(f, f.Panel(screen.CutRight(430)))
	f.Field(
		screen.CutTop(52).Inset(theme.Pad, 10),
		&s.search,
		widget.FieldStyle{ID: "find", Placeholder: "Find by trainee, mission, date or outcome"},
	)
	if f.Shortcut("/", "Find") {
		f.Focus("find")
	}
	s.drawTable(f, screen, shown)
	s.prompt.Draw(f)
}

func (s *Screen) drawButtons(f *widget.Frame, bar canvas.Rect, shown []attempts.Attempt) {
	if f.ButtonRight(&bar, widget.Button{Label: "Menu", Help: "Go back to the missions."}) {
		s.app.Menu()
	}

	save := widget.Button{Label: "Save as CSV", Key: "Ctrl+S", Help: "Save the rows that are shown, for a spreadsheet."}
	if f.ButtonRight(&bar, save) {
		suggested := filepath.Join(s.folder, f.Now.Format("results-20060102-1504.csv"))
		note := text.Count(len(shown), "row") + ", as CSV."
		write := func(path string) error { return s.save(path, shown) }
		s.prompt.Ask("Save the results", "Save", note, suggested, write)
	}

	open := widget.Button{
		Label: "Open a folder",
		Key:   "Ctrl+O",
		Help:  "Show the recordings that a class has handed in.",
	}
	if f.ButtonRight(&bar, open) {
		s.prompt.Ask("Open a folder", "Open", "The folders inside it are read too.", s.folder, s.changeFolder)
	}
}

func (s *Screen) save(path string, shown []attempts.Attempt) error {
	const overwrite = false
	err := atomicfile.Write(path, overwrite, func(w io.Writer) error { return table.Write(w, attempts.Rows(shown)) })
	if err != nil {
		return err
	}
	s.notice = "Saved as " + path
	return nil
}

func (s *Screen) changeFolder(folder string) error {
	if _, err := os.ReadDir(folder); err != nil {
		return err
	}
	s.stop()
	s.open(folder)
	return nil
}

// column is a column of the table, with its share of the width. Rows are sorted by key, or by text if key is nil. Ties
// are listed newest first.
type column struct {
	name  string
	share float64
	text  func(attempts.Attempt) string
	key   func(attempts.Attempt) float64
}

var columns = []column{
	{"Date", 0.16, attempts.Attempt.When, func(attempts.Attempt) float64 { return 0 }},
	{"Trainee", 0.14, func(a attempts.Attempt) string { return cmp.Or(a.Trainee, "No name") }, nil},
	{"Mission", 0.16, func(a attempts.Attempt) string { return a.Mission }, nil},
	{"Try", 0.07, numberOrKind, func(a attempts.Attempt) float64 { return float64(a.Number) }},
	{"Outcome", 0.1, func(a attempts.Attempt) string { return text.Capital(a.Outcome) }, nil},
	{"Time", 0.07, func(a attempts.Attempt) string {
		return event.TickAt(a.Duration).String()
	}, func(a attempts.Attempt) float64 {
		return a.Duration
	}},
	{"Met", 0.08, func(a attempts.Attempt) string {
		return fmt.Sprint(a.Met, " of ", a.Objectives)
	}, func(a attempts.Attempt) float64 {
		return -float64(a.Met)
	}},
	{"Casualties", 0.1, func(a attempts.Attempt) string {
		return fmt.Sprint(a.Friendly)
	}, func(a attempts.Attempt) float64 {
		return float64(a.Friendly)
	}},
	{"Mark", 0.12, func(a attempts.Attempt) string { return a.Remark }, nil},
}

// shown returns the attempts that match the search, sorted by the chosen column.
func (s *Screen) shown() []attempts.Attempt {
	shown := slices.DeleteFunc(slices.Clone(s.all), func(a attempts.Attempt) bool { return !a.Has(s.search.Text()) })
	by := columns[s.sortBy]
	slices.Reverse(shown)
	slices.SortStableFunc(shown, func(a, b attempts.Attempt) int {
		if by.key != nil {
			return cmp.Compare(by.key(a), by.key(b))
		}
		return cmp.Compare(strings.ToLower(by.text(a)), strings.ToLower(by.text(b)))
	})
	return shown
}

func (s *Screen) drawTable(f *widget.Frame, area canvas.Rect, shown []attempts.Attempt) {
	width := area.W - 2*theme.Pad
	s.drawHeadings(f, area.CutTop(28).Inset(theme.Pad, 0), width)

	note := area.Inset(theme.Pad, theme.Gap)
	if s.reading != nil {
		done, total := s.done.Load(), s.total.Load()
		progress := fmt.Sprintf("Reading recording %d of %d. Each is read only once.", done+1, total)
		f.Left(note.CutTop(28), theme.Body, theme.Secondary, progress)
		f.Bar(note.CutTop(4), float64(done)/float64(max(1, total)), theme.Focus)
	} else if len(shown) == 0 {
		f.Paragraph(&note, theme.Body, theme.Secondary, "There are no recordings to show.")
	}

	step := f.Step("Up", "Down")
	if step != 0 && len(shown) > 0 {
		at := slices.IndexFunc(shown, func(a attempts.Attempt) bool { return a.File == s.selected })
		s.selected = shown[max(0, min(len(shown)-1, at+step))].File
	}
	f.Scroll("attempts", area, func(rows *canvas.Rect) {
		for _, a := range shown {
			row := rows.CutTop(32)
			if a.File == s.selected && step != 0 {
				f.ScrollTo(row)
			}
			if !f.Hides(row) {
				s.drawRow(f, row, a, width)
			}
		}
	})
}

func (s *Screen) drawHeadings(f *widget.Frame, row canvas.Rect, width float64) {
	for i, c := range columns {
		cell := row.CutLeft(c.share * width)
		ink := theme.Secondary
		if i == s.sortBy {
			ink = theme.Focus
		}
		f.Left(cell, theme.Small, ink, c.name)
		if f.Pressable("sort:"+c.name, cell, "Sort by this column.") {
			s.sortBy = i
		}
	}
}

func (s *Screen) drawRow(f *widget.Frame, row canvas.Rect, a attempts.Attempt, width float64) {
	f.Rule(row)
	if a.File == s.selected {
		f.Fill(row, theme.Selected)
	} else if f.Hover(row) {
		f.Fill(row, theme.Card)
	}
	if f.Click(row) {
		s.selected = a.File
		f.Busy = true
	}
	if a.File == s.pinned {
		f.Fill(canvas.Rect{X: row.X, Y: row.Y, W: 3, H: row.H}, theme.WhatIf)
	}
	row = row.Inset(theme.Pad, 0)
	for _, c := range columns {
		ink := theme.Text
		if c.name == "Outcome" {
			ink = inkOf(a)
		}
		f.Left(row.CutLeft(c.share*width-theme.Gap), theme.Body, ink, c.text(a))
		row.CutLeft(theme.Gap)
	}
}

func inkOf(a attempts.Attempt) canvas.Colour {
	switch event.Outcome(a.Outcome) {
	case event.Success:
		return theme.Good
	case event.Failure:
		return theme.Caution
	default:
		return theme.Secondary
	}
}

// numberOrKind returns an attempt's number, or the recording's kind if it does not count as an attempt.
func numberOrKind(a attempts.Attempt) string { return cmp.Or(string(a.Kind), fmt.Sprint(a.Number)) }
