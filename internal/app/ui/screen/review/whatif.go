package review

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/explain/lookup"
	"hotwash/game/experiment"
	"hotwash/game/experiment/coach"
	"hotwash/internal/app/report"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// luckRuns is the number of reruns with new dice that the "Luck or plan?" button makes.
const luckRuns = 20

// onceOnSameDice is the number of runs that asks for a single rerun on the original dice.
const onceOnSameDice = 0

// whatIf is the state of setting a what-if up, of running it, and of showing it beside the original.
type whatIf struct {
	// replay is made for the first what-if, and keeps its snapshots for the next.
	replay *experiment.Replay
	// draft is not nil while the dialog is open.
	draft     *experiment.WhatIf
	order     widget.Field
	refusal   string
	withdrawn []event.ID

	cancel   context.CancelFunc
	finished chan rerun
	percent  atomic.Int32
	rerun
}

// rerun is the result of a what-if.
type rerun struct {
	other     *explain.Review
	otherKeys []facts.KeyEvent
	recorded  []byte
	verdict   string
	parting   *explain.Parting
	// taught is the lesson whose better choice it is, or nil.
	taught *coach.Lesson
	err    error
}

// end returns the end of the longer of the runs on show.
func (s *Screen) end() event.Tick {
	if s.other != nil {
		return max(s.recording.End(), s.other.Recording().End())
	}
	return s.recording.End()
}

// newWhatIf returns one with no changes yet, or nil after an error.
func (s *Screen) newWhatIf() *experiment.WhatIf {
	if s.replay == nil {
		replay, err := experiment.NewReplay(s.recording)
		if err != nil {
			s.app.Fail(fmt.Errorf("there can be no what-if on this recording: %w", err))
			return nil
		}
		s.replay = replay
	}
	return s.replay.WhatIf()
}

func (s *Screen) openWhatIf() {
	s.draft = s.newWhatIf()
	s.seek(min(s.now(), s.recording.End()))
	s.direction = paused
	s.withdrawn = nil
	s.refusal = ""
}

// addressee returns the name of the selected blue unit, or "" to address everyone.
func (s *Screen) addressee() string {
	u := s.selected.Unit
	if u != nil && u.Side == event.Blue && u.Echelon != event.Company {
		return u.Name
	}
	return ""
}

func (s *Screen) drawWhatIf(f *widget.Frame) {
	if s.draft == nil {
		return
	}
	f.Dialog("What if, at H+"+s.now().String(), 760, 480, func(body, buttons *canvas.Rect) {
		f.Left(body.CutTop(24), theme.Label, theme.Text, "Add an order to "+cmp.Or(s.addressee(), "everyone"))
		field := body.CutTop(36)
		body.CutTop(12)
		f.Left(body.CutTop(28), theme.Label, theme.Text, "Withdraw any of those that were still to come")
		f.Scroll("withdraw", *body, func(list *canvas.Rect) { s.drawWithdrawals(f, list) })

		style := panel.OrderStyle(f, "what-if", s.draft.Vocabulary(), s.order.Text())
		style.Placeholder = "Begin to type an order, or leave it empty to add none"
		style.Below = true
		if s.order.Text() == "" { // the list of all orders would hide the rest of the dialog
			style.Suggest = nil
		}
		style.Problem = cmp.Or(s.refusal, style.Problem)
		if f.Focused("") {
			f.Focus("what-if")
		}
		entered := f.Field(field, &s.order, style)
		s.drawWhatIfButtons(f, buttons, entered)
	})
}

func (s *Screen) drawWhatIfButtons(f *widget.Frame, row *canvas.Rect, entered bool) {
	once := widget.Button{
		Label:   "Rerun",
		Key:     "Enter",
		Primary: true,
		Help:    "Play it again with the same dice, and show both runs.",
	}
	luck := widget.Button{
		Label: "Luck or plan?",
		Key:   "Ctrl+L",
		Help:  fmt.Sprintf("Play it %d times with new dice from this moment.", luckRuns),
	}
	command := widget.Button{
		Label: "Take command",
		Key:   "Ctrl+T",
		Help:  "Go on from this moment yourself. Later orders by radio are dropped.",
	}
	switch {
	case f.ButtonRight(row, once) || entered:
		s.startRerun(onceOnSameDice)
	case f.ButtonRight(row, luck):
		s.startRerun(luckRuns)
	case f.ButtonRight(row, command):
		if w := s.finishDraft(); w != nil {
			s.app.TakeCommand(w, s.recording.Title+" what if")
		}
	case f.ButtonLeft(row, widget.Button{Label: "Cancel", Key: "Escape"}):
		s.draft = nil
	}
}

func (s *Screen) drawWithdrawals(f *widget.Frame, list *canvas.Rect) {
	top := list.Y
	for _, e := range s.facts.Orders.Between(s.now()-event.Second, event.Latest) {
		o, to := e.Body.(*event.Order), "All"
		if u := s.facts.Unit(o.Unit); u != nil {
			to = u.Name
		}
		if o.Side != event.Blue || o.Source == event.FromScript {
			continue
		}
		label := f.Fit(theme.Label, fmt.Sprintf("%s  %s: %s", e.Tick, to, o.Text), list.W-60)
		on := slices.Contains(s.withdrawn, e.ID)
		row := list.CutTop(30)
		row.W = f.Width(theme.Label, label) + 34
		s.withdrawn = slices.DeleteFunc(s.withdrawn, func(id event.ID) bool { return id == e.ID })
		f.Toggle(&row, &on, label, "", "Withdraw this order")
		if on {
			s.withdrawn = append(s.withdrawn, e.ID)
		}
	}
	if list.Y == top {
		f.Paragraph(
			list,
			theme.Body,
			theme.Secondary,
			"No order was given after this moment. Go back in time to withdraw an earlier one.",
		)
	}
}

// finishDraft closes the dialog and returns its what-if, or nil after an error. If the order is not understood, the
// dialog stays open.
func (s *Screen) finishDraft() *experiment.WhatIf {
	w := s.draft
	now := time.Duration(s.now().Seconds() * float64(time.Second))
	var err error
	w.From = &now
	if s.order.Text() != "" {
		err = w.Add(now, s.addressee(), s.order.Text())
	}
	if err != nil {
		s.refusal = text.Capital(err.Error()) + "."
		return nil
	}
	for _, id := range s.withdrawn {
		err = errors.Join(err, w.Withdraw(int(id)))
	}
	s.draft = nil
	if err != nil {
		s.app.Fail(err)
		return nil
	}
	return w
}

func (s *Screen) startRerun(runs int) {
	if w := s.finishDraft(); w != nil {
		s.rerunAs(w, runs)
	}
}

// rerunWith runs the what-if that a question asked for.
func (s *Screen) rerunWith(change lookup.Change) {
	w := s.newWhatIf()
	if w == nil {
		return
	}
	if err := w.Make(change); err != nil {
		s.app.Fail(err)
		return
	}
	s.rerunAs(w, onceOnSameDice)
}

func (s *Screen) rerunAs(w *experiment.WhatIf, runs int) {
	w.Progress = func(share float64) { s.percent.Store(int32(100 * share)) }
	original := s.summary
	s.beginRerun(func(ctx context.Context) rerun { return play(ctx, w, runs, original) })
}

// beginRerun does the work of a what-if on another goroutine.
func (s *Screen) beginRerun(work func(context.Context) rerun) {
	s.stopRerun()
	ctx, cancel := context.WithCancel(context.Background())
	s.cancel = cancel
	s.finished = make(chan rerun, 1)
	s.rerun = rerun{}
	s.percent.Store(0)
	go func(done chan<- rerun) { done <- work(ctx) }(s.finished)
}

// play reruns a what-if: once on the original dice, or runs times with new dice.
func play(ctx context.Context, w *experiment.WhatIf, runs int, original explain.Summary) rerun {
	recorded, verdict, err := record(ctx, w, runs, original)
	if err != nil {
		return rerun{err: err}
	}
	other, err := explain.Read(recorded)
	if err != nil {
		return rerun{err: err}
	}
	if runs == onceOnSameDice {
		const ends = "The what-if ends in %s. The original ended in %s."
		verdict = fmt.Sprintf(ends, report.Gist(other.Summary()), report.Gist(original))
	}
	return rerun{other: other, otherKeys: other.KeyEvents(), recorded: recorded, verdict: verdict}
}

// record plays a what-if, and returns the recording of the rerun to show. After runs with new dice, it also returns a
// verdict on them all.
func record(ctx context.Context, w *experiment.WhatIf, runs int, original explain.Summary) ([]byte, string, error) {
	if runs == onceOnSameDice {
		var out bytes.Buffer
		const originalDice = 0
		err := w.Rerun(ctx, originalDice, &out)
		return out.Bytes(), "", err
	}
	trials, first, err := w.Trials(ctx, runs)
	if err != nil {
		return nil, "", err
	}
	slices.Reverse(trials) // the report expects the unchanged trial first
	return first, report.LuckOrPlan(original, trials, w.Moment()) + " The map shows the first of them.", nil
}

// collectRerun takes a what-if's result, if it has come.
func (s *Screen) collectRerun() {
	select {
	case s.rerun = <-s.finished:
		s.finished = nil
	default:
		return
	}
	if s.err != nil {
		s.app.Fail(s.err)
		return
	}
	s.parting = s.review.PartingFrom(s.other)
	if s.parting != nil {
		s.verdict += " " + s.parting.Text
		s.tab = playbackTab
	}
}

func (s *Screen) stopRerun() {
	if s.finished != nil {
		s.cancel()
		<-s.finished
		s.finished = nil
	}
}

// drawRerun cuts a card off the top of an area, with a what-if's progress or its result.
func (s *Screen) drawRerun(f *widget.Frame, area *canvas.Rect) {
	s.collectRerun()
	if s.finished == nil && s.other == nil {
		return
	}
	card := area.CutTop(f.Height(theme.Body, cmp.Or(s.verdict, " "), area.W-2*theme.Pad) + 56)
	f.Fill(card, theme.Panel.Mix(theme.WhatIf, 0.1))
	body := card.Inset(theme.Pad, 4)
	head := body.CutTop(38)
	closed := f.ButtonRight(&head, widget.Button{Label: "Close", Help: "Stop the what-if, and show only the original."})
	keep := widget.Button{Label: "Review it", Help: "Save the what-if among your recordings, and open it."}
	if s.other != nil && f.ButtonRight(&head, keep) {
		s.reviewRerun()
	}
	if s.taught != nil && f.ButtonRight(&head, tryAgainButton) {
		s.tryAgain(*s.taught)
	}
	f.Ring(head.CutLeft(20).Centre(), 5, 1.5, theme.WhatIf)
	f.Left(head, theme.Strong, theme.WhatIf, "What if")

	if s.other == nil {
		f.Bar(body.Tall(4), float64(s.percent.Load())/100, theme.WhatIf)
		f.Busy = true
	} else if link := f.Linked(&body, theme.Body, theme.Text, s.verdict, s.links); link != "" {
		s.Follow(f, link)
	}
	if closed {
		s.stopRerun()
		s.rerun = rerun{}
		s.seek(s.now())
	}
}

func (s *Screen) reviewRerun() {
	path, err := recording.SaveFresh(s.recording.Title+" what if", time.Now(), s.recorded)
	if err != nil {
		s.app.Fail(err)
		return
	}
	s.app.Review(recording.At(path), nil)
}

// drawOtherLane draws the what-if's key events and its length on the timeline, from where it diverges from the
// original.
func (s *Screen) drawOtherLane(f *widget.Frame, sc scale, lane canvas.Rect) {
	f.Left(lane.Inset(theme.Pad, 0), theme.Caption, theme.WhatIf, "What if")
	if s.parting == nil {
		return
	}
	from := event.TickAt(s.parting.T)
	y := lane.Centre().Y
	f.Line(geom.V(sc.x(from), y), geom.V(sc.x(s.other.Recording().End()), y), 1.5, theme.WhatIf)
	f.Dashed(geom.Path{geom.V(sc.x(from), sc.Y+axisH), geom.V(sc.x(from), sc.Bottom())}, 1.5, 4, 3, theme.WhatIf)
	for _, k := range s.otherKeys {
		at := geom.V(sc.x(k.Event.Tick), y)
		if k.Event.Tick >= from && k.Kind != facts.TaskStarted {
			drawMark(f, at, k.Kind, k.Who.Side())
			if f.Hover(canvas.Around(at, 12, laneH)) {
				f.Help = fmt.Sprintf("In the what-if, at %s: %s", k.Event.Tick, k.Text)
			}
		}
	}
}
