package plan

import (
	"context"
	"fmt"
	"sync/atomic"

	"hotwash/game/experiment"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/theme"
)

// This file is a second course of action, and how the two are rehearsed side by side.

// rehearsals is how many times each course is played.
const rehearsals = 10

var courseNames = []string{"Course A", "Course B"}

// courses is the state of having two.
type courses struct {
	// other is the one that is not being edited. It is nil until there is a second.
	other    *draft
	onSecond bool
	// comparison is nil unless they are being compared.
	comparison *comparison
}

// comparison is the rehearsals of both courses, which are played in the background.
type comparison struct {
	drafts [2]draft
	maps   [2]*map2d.Map
	cancel context.CancelFunc
	played atomic.Int64
	// done is closed once trials or err is set.
	done   chan struct{}
	trials []experiment.Trial
	err    error
}

// drawCourses cuts the choice of course off the left of a row. A class has only the one.
func (s *Screen) drawCourses(f *widget.Frame, row *canvas.Rect) {
	if s.seat != nil {
		return
	}
	const help = "The course of action to edit. B starts as a copy of A (Ctrl+B)"
	wanted := f.Either(row.CutLeft(64), help, s.onSecond, "A", "B")
	if s.commitIf(wanted != s.onSecond || f.Shortcut("Ctrl+B", "The other course of action")) {
		s.swapCourses()
	}
	row.CutLeft(theme.Gap)

	compare := widget.Button{Label: "Compare", Help: "Rehearse both courses, and show them side by side. (Shift+F4)"}
	switch {
	case s.other == nil:
		compare.Unavailable = "Make a second course first: choose B, and change it."
	case len(s.problems)+len(s.other.problems) > 0:
		compare.Unavailable = "Fix the errors in both courses first."
	}
	pressed := f.ButtonLeft(row, compare) || f.Shortcut("Shift+F4", "Compare the courses") && compare.Unavailable == ""
	if s.commitIf(pressed) && len(s.problems) == 0 {
		s.compare()
	}
}

func (s *Screen) swapCourses() {
	if s.other == nil {
		s.other = new(newDraft(s.briefing, s.matrix.Clone()))
	}
	s.draft, *s.other = *s.other, s.draft
	s.onSecond = !s.onSecond
	s.keepInMatrix()
}

// putAsideSpare keeps the other course for when the trainee comes back from a rehearsal or a review.
func (s *Screen) putAsideSpare() {
	kit := s.app.Kit()
	if kit.Spare == nil {
		kit.Spare = map[string]panel.SpareCourse{}
	}
	kit.Spare[s.briefing.Setup().Mission] = panel.SpareCourse{Matrix: s.other.matrix, IsFirst: s.onSecond}
}

func (s *Screen) takeUpSpare() {
	if spare, kept := s.app.Kit().Spare[s.briefing.Setup().Mission]; kept {
		s.other = new(newDraft(s.briefing, spare.Matrix))
		s.onSecond = spare.IsFirst
	}
}

// compare starts to rehearse both courses, on the same seeds, against the enemy that the order describes.
func (s *Screen) compare() {
	ctx, cancel := context.WithCancel(context.Background())
	c := &comparison{drafts: [2]draft{s.draft, *s.other}, cancel: cancel, done: make(chan struct{})}
	if s.onSecond {
		c.drafts = [2]draft{*s.other, s.draft}
	}
	for i, d := range c.drafts {
		c.maps[i] = map2d.NewMap(d.ground)
	}

	batch := experiment.Batch{
		Setup:    s.briefing.Setup().ForRehearsal(),
		Plans:    courseNames,
		Matrices: []order.Matrix{c.drafts[0].matrix, c.drafts[1].matrix},
		Runs:     rehearsals,
		Progress: func(done int) { c.played.Store(int64(done)) },
	}
	go func() {
		defer close(c.done)
		c.trials, c.err = batch.Run(ctx)
	}()
	s.comparison = c
}

func (s *Screen) stopComparing() {
	if s.comparison != nil {
		s.comparison.cancel()
		s.comparison = nil
	}
}

func (s *Screen) drawComparison(f *widget.Frame) {
	c := s.comparison
	if c == nil {
		return
	}
	f.Dialog("Two courses of action", 1500, 900, func(body, buttons *canvas.Rect) {
		if f.ButtonRight(buttons, widget.Button{Label: "Close", Key: "Escape"}) {
			s.stopComparing()
		}
		f.Left(*buttons, theme.Caption, theme.Secondary, c.footnote(f))

		left := body.CutLeft((body.W - theme.Pad) / 2)
		body.CutLeft(theme.Pad)
		s.drawCourse(f, left, c, 0)
		s.drawCourse(f, *body, c, 1)
	})
}

func (c *comparison) isOver() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

func (c *comparison) footnote(f *widget.Frame) string {
	switch {
	case !c.isOver():
		f.Watching = true
		return fmt.Sprintf("Rehearsing: %d of %d runs are done.", c.played.Load(), 2*rehearsals)
	case c.err != nil:
		return text.Capital(c.err.Error())
	default:
		const note = "Each was played %d times against the enemy that the order describes. A win or two either way is luck."
		return fmt.Sprintf(note, rehearsals)
	}
}

// drawCourse draws one side of a comparison: the sketch, the results, and the buttons that take the course up.
func (s *Screen) drawCourse(f *widget.Frame, area canvas.Rect, c *comparison, i int) {
	d, name := c.drafts[i], courseNames[i]
	head := area.CutTop(40)
	f.Left(head, theme.Strong, theme.Text, name)
	use := f.ButtonRight(&head, widget.Button{Label: "Use " + name, Help: "Go back to the matrix, with this course."})
	watch := f.ButtonRight(&head, widget.Button{Label: "Watch " + name, Help: "Review one rehearsal of this course."})

	figures := area.CutBottom(76)
	for _, figure := range c.figuresOf(i) {
		column := figures.CutLeft(area.W / 4)
		f.Left(column.CutTop(40), theme.Title, theme.Text, figure.value)
		f.Left(column.CutTop(16), theme.Caption, theme.Secondary, figure.name)
	}

	view := c.maps[i]
	view.Paper = f.PaperMaps
	view.Draw(f.Canvas, area, nil, func() {
		const noUnit, noPhase = "", -1
		view.DrawObstacles()
		view.DrawSuspects(s.brief.Suspected)
		view.DrawSketch(d.legs, noUnit, noPhase)
	})

	if use || watch {
		s.stopComparing()
		if s.onSecond != (i == 1) {
			s.swapCourses()
		}
	}
	if watch {
		s.app.Rehearse(s.briefing.Setup(), s.matrix)
	}
}

type figure struct{ name, value string }

func (c *comparison) figuresOf(course int) []figure {
	const pending = "…"
	figures := []figure{
		{"Won", pending},
		{"Casualties, on average", pending},
		{"Time, on average", pending},
		{"Warnings", fmt.Sprint(len(c.drafts[course].warnings))},
	}
	if !c.isOver() || c.err != nil {
		return figures
	}

	wins, casualties, seconds := 0, 0, 0.0
	for _, run := range c.trials[course].Scores {
		if run.Won() {
			wins++
		}
		casualties += run.Casualties[event.Blue]
		seconds += run.Duration
	}
	figures[0].value = fmt.Sprintf("%d of %d", wins, rehearsals)
	figures[1].value = fmt.Sprintf("%.1f", float64(casualties)/rehearsals)
	figures[2].value = event.TickAt(seconds / rehearsals).String()
	return figures
}
