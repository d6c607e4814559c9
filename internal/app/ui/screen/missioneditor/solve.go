package missioneditor

import (
	"context"
	"errors"
	"sync/atomic"

	"hotwash/game/experiment"
	"hotwash/internal/app/editor"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/parallel"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// search is the state of having a plan made, which goes on while the mission is edited.
type search struct {
	// found is nil unless one is under way.
	found   chan solved
	stop    context.CancelFunc
	percent atomic.Int32
}

type solved struct {
	plan editor.Plan
	experiment.Solution
	err error
}

func (s *Screen) startSearch() {
	ctx, stop := context.WithCancel(parallel.Sparing(context.Background()))
	s.search.stop = stop
	s.search.found = make(chan solved, 1)
	s.search.percent.Store(0)

	wanted := experiment.Search{Setup: s.doc.Setup(), Effort: experiment.UsualEffort / 2}
	wanted.Setup.AsRed = s.plan == editor.RedPlan
	wanted.Progress = func(done, total int) { s.search.percent.Store(int32(100 * done / total)) }
	go func(into chan<- solved, plan editor.Plan) {
		solution, err := wanted.Run(ctx)
		into <- solved{plan, solution, err}
	}(s.search.found, s.plan)
}

func (s *Screen) stopSearch() {
	if s.search.found != nil {
		s.search.stop()
		<-s.search.found
		s.search.found = nil
	}
}

// drawSearch cuts a button off the right of a bar, or the progress of the search that it began.
func (s *Screen) drawSearch(f *widget.Frame, bar *canvas.Rect) {
	const progressW = 120
	select {
	case found := <-s.search.found:
		s.search.found = nil
		s.search.stop()
		s.takePlan(f, found)
	default:
	}

	if s.search.found == nil {
		const help = "Search for this side's best plan, and put it in the matrix. Undo brings the old one back."
		if f.ButtonRight(bar, widget.Button{Label: "Make a plan", Help: help}) {
			s.startSearch()
		}
		return
	}
	if f.ButtonRight(bar, widget.Button{Label: "Stop", Help: "Take the best plan so far."}) {
		s.search.stop()
	}
	f.Bar(bar.CutRight(progressW).Inset(theme.Gap, 0).Tall(4), float64(s.search.percent.Load())/100, theme.Focus)
	f.Busy = true
}

func (s *Screen) takePlan(f *widget.Frame, found solved) {
	switch {
	case errors.Is(found.err, context.Canceled):
	case found.err != nil:
		s.showResult(f, found.err)
	default:
		s.plan = found.plan
		s.showResult(f, s.doc.SetPlan(found.plan, found.Ranking[0].Plan))
	}
}
