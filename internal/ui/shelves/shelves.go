// Package shelves is the library's screen: every recording, by trainee, mission and date.
package shelves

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

	"hotwash/internal/event"
	"hotwash/internal/format/table"
	"hotwash/internal/record"
	"hotwash/internal/report/library"
	"hotwash/internal/safefile"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
	"hotwash/internal/spell"
	"hotwash/internal/ui/panel"
	"hotwash/internal/ui/widget"
)

// Screen is the library.
type Screen struct {
	app    panel.App
	folder string
	all    []library.Attempt
	search widget.Field
	sortBy int
	// selected and pinned are files. The first is compared with the second, or else with the attempt before it.
	selected, pinned string
	notice           string
	prompt           panel.Prompt

	// reading brings the folder's recordings, and is nil once it has.
	reading     chan shelf
	stop        context.CancelFunc
	done, total atomic.Int64
}

type shelf struct {
	all    []library.Attempt
	faults []error
}

// New returns the screen on the user's own recordings.
func New(app panel.App) *Screen {
	s := &Screen{app: app}
	s.open(record.Folder("recordings"))
	return s
}

func (s *Screen) open(folder string) {
	ctx, stop := context.WithCancel(context.Background())
	s.folder, s.all, s.reading, s.stop = folder, nil, make(chan shelf, 1), stop
	go func(into chan<- shelf) {
		all, faults := library.Read(ctx, folder, func(done, total int) {
			s.done.Store(int64(done))
			s.total.Store(int64(total))
		})
		into <- shelf{all, faults}
	}(s.reading)
}

// Leave implements panel.Screen. It waits for the reading to stop, so that what has been read is kept for next time.
func (s *Screen) Leave() error {
	if s.stop(); s.reading != nil {
		s.take(<-s.reading)
	}
	return nil
}

func (s *Screen) take(read shelf) {
	if s.all, s.reading, s.notice = read.all, nil, ""; read.faults != nil {
		s.notice = fmt.Sprintf("%s could not be read: %v", spell.Count(len(read.faults), "file"), read.faults[0])
	}
	if len(s.all) > 0 {
		s.selected = s.all[len(s.all)-1].File
	}
}

// Draw implements panel.Screen.
func (s *Screen) Draw(f *widget.Frame) {
	select {
	case read := <-s.reading:
		s.take(read)
	default:
		f.Busy = s.reading != nil
	}
	screen, shown := f.Bounds(), s.shown()
	f.Fill(screen, look.Window)
	s.drawButtons(f, panel.TopBar(f, &screen, panel.NoStage, "Library", spell.Count(len(s.all), "recording")), shown)
	panel.HelpBar(f, &screen, cmp.Or(s.notice, s.folder), widget.Shortcut{Key: "/", Does: "Find"}, widget.Shortcut{Key: "Up Down", Does: "Select"}, widget.Shortcut{Key: "R", Does: "Review"})
	s.drawAttempt(f, f.Panel(screen.CutRight(430)))
	f.Field(screen.CutTop(52).Inset(look.Pad, 10), &s.search, widget.FieldStyle{ID: "find", Placeholder: "Find by trainee, mission, date or outcome"})
	if f.Shortcut("/", "Find") {
		f.Focus("find")
	}
	s.drawTable(f, screen, shown)
	s.prompt.Draw(f)
}

func (s *Screen) drawButtons(f *widget.Frame, bar paint.Rect, shown []library.Attempt) {
	if f.ButtonRight(&bar, widget.Button{Label: "Menu", Help: "Go back to the missions."}) {
		s.app.Menu()
	}
	if f.ButtonRight(&bar, widget.Button{Label: "Save as CSV", Key: "Ctrl+S", Help: "Save the rows that are shown, for a spreadsheet."}) {
		s.prompt.Ask("Save the results", "Save", spell.Count(len(shown), "row")+", as CSV.", filepath.Join(s.folder, f.Now.Format("results-20060102-1504.csv")), func(path string) error {
			s.notice = "Saved as " + path
			return safefile.Write(path, false, func(w io.Writer) error { return table.Write(w, library.Rows(shown)) })
		})
	}
	if f.ButtonRight(&bar, widget.Button{Label: "Open a folder", Key: "Ctrl+O", Help: "Show the recordings that a class has handed in."}) {
		s.prompt.Ask("Open a folder", "Open", "The folders inside it are read too.", s.folder, func(folder string) error {
			if _, err := os.ReadDir(folder); err != nil {
				return err
			}
			s.stop()
			s.open(folder)
			return nil
		})
	}
}

// column is one of the table's. Sorting is by its key, or else its text, and then from the newest.
type column struct {
	name  string
	share float64
	text  func(library.Attempt) string
	key   func(library.Attempt) float64
}

var columns = []column{
	{"Date", 0.16, library.Attempt.When, func(library.Attempt) float64 { return 0 }},
	{"Trainee", 0.14, func(a library.Attempt) string { return cmp.Or(a.Trainee, "No name") }, nil},
	{"Mission", 0.16, func(a library.Attempt) string { return a.Mission }, nil},
	{"Try", 0.07, try, func(a library.Attempt) float64 { return float64(a.Number) }},
	{"Outcome", 0.1, func(a library.Attempt) string { return spell.Capital(a.Outcome) }, nil},
	{"Time", 0.07, func(a library.Attempt) string { return event.TickAt(a.Duration).String() }, func(a library.Attempt) float64 { return a.Duration }},
	{"Met", 0.08, func(a library.Attempt) string { return fmt.Sprint(a.Met, " of ", a.Objectives) }, func(a library.Attempt) float64 { return -float64(a.Met) }},
	{"Casualties", 0.1, func(a library.Attempt) string { return fmt.Sprint(a.Friendly) }, func(a library.Attempt) float64 { return float64(a.Friendly) }},
	{"Mark", 0.12, func(a library.Attempt) string { return a.Remark }, nil},
}

func (s *Screen) shown() []library.Attempt {
	shown, by := slices.DeleteFunc(slices.Clone(s.all), func(a library.Attempt) bool { return !a.Has(s.search.Text()) }), columns[s.sortBy]
	slices.Reverse(shown)
	slices.SortStableFunc(shown, func(a, b library.Attempt) int {
		if by.key != nil {
			return cmp.Compare(by.key(a), by.key(b))
		}
		return cmp.Compare(strings.ToLower(by.text(a)), strings.ToLower(by.text(b)))
	})
	return shown
}

func (s *Screen) drawTable(f *widget.Frame, area paint.Rect, shown []library.Attempt) {
	head, width := area.CutTop(28).Inset(look.Pad, 0), area.W-2*look.Pad
	for i, c := range columns {
		cell := head.CutLeft(c.share * width)
		if f.Left(cell, look.Small, map[bool]paint.Colour{true: look.Focus, false: look.Secondary}[i == s.sortBy], c.name); f.Pressable("sort:"+c.name, cell, "Sort by this column.") {
			s.sortBy = i
		}
	}
	if note := area.Inset(look.Pad, look.Gap); s.reading != nil {
		f.Left(note.CutTop(28), look.Body, look.Secondary, fmt.Sprintf("Reading recording %d of %d. Each is read only once.", s.done.Load()+1, s.total.Load()))
		f.Bar(note.CutTop(4), float64(s.done.Load())/float64(max(1, s.total.Load())), look.Focus)
	} else if len(shown) == 0 {
		f.Paragraph(&note, look.Body, look.Secondary, "There are no recordings to show.")
	}
	at := slices.IndexFunc(shown, func(a library.Attempt) bool { return a.File == s.selected })
	step := int(event.Truth(f.Take("Down")) - event.Truth(f.Take("Up")))
	if step != 0 && len(shown) > 0 {
		s.selected = shown[max(0, min(len(shown)-1, at+step))].File
	}
	f.Scroll("attempts", area, func(rows *paint.Rect) {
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

func (s *Screen) drawRow(f *widget.Frame, row paint.Rect, a library.Attempt, width float64) {
	if f.Rule(row); a.File == s.selected {
		f.Fill(row, look.Selected)
	} else if f.Hover(row) {
		f.Fill(row, look.Card)
	}
	if f.Click(row) {
		s.selected, f.Busy = a.File, true
	}
	if a.File == s.pinned {
		f.Fill(paint.Rect{X: row.X, Y: row.Y, W: 3, H: row.H}, look.WhatIf)
	}
	row = row.Inset(look.Pad, 0)
	for _, c := range columns {
		ink := look.Text
		if c.name == "Outcome" {
			ink = inkOf(a)
		}
		f.Left(row.CutLeft(c.share*width-look.Gap), look.Body, ink, c.text(a))
		row.CutLeft(look.Gap)
	}
}

func inkOf(a library.Attempt) paint.Colour {
	return cmp.Or(map[event.Outcome]paint.Colour{event.Success: look.Good, event.Failure: look.Caution}[event.Outcome(a.Outcome)], look.Secondary)
}

// try gives an attempt's number, or what a recording is in place of one.
func try(a library.Attempt) string { return cmp.Or(string(a.Kind), fmt.Sprint(a.Number)) }
