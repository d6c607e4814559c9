package desk

import (
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
)

// Standing is how far a cell of the matrix has got.
type Standing string

// The standings, in the words that the matrix shows.
const (
	NotBegun   Standing = ""
	Waiting    Standing = "waiting"
	UnderWay   Standing = "under way"
	InPosition Standing = "in position"
	Done       Standing = "done"
	Failed     Standing = "unable"
	Replaced   Standing = "replaced"
)

// Progress is the matrix as it stands during an exercise.
type Progress struct {
	// Matrix has the cells that have been changed by radio.
	Matrix order.Matrix
	// Phase is the one in progress, or -1 before the first.
	Phase int

	plan *order.Plan
	told *facts.Index
	// given holds the order that each cell was given as.
	given         map[cell]*event.Event
	orders, heard int
}

type cell struct {
	unit  string
	phase int
}

// NewProgress returns that of a plan which has not begun.
func NewProgress(plan *order.Plan, told *facts.Index) *Progress {
	return &Progress{Matrix: plan.Matrix.Clone(), Phase: -1, plan: plan, told: told, given: map[cell]*event.Event{}}
}

// Update takes in what has been told since the last time.
func (p *Progress) Update() {
	if last := p.told.Phases.Last(); last != nil {
		p.Phase = last.Body.(*event.Phase).Index
	}

	for _, e := range p.told.Orders[p.orders:] {
		o := e.Body.(*event.Order)
		unit := p.told.Unit(o.Unit)
		if o.Source == event.FromPlan && unit != nil {
			phase := p.told.Phases.Until(e.Tick).Last().Body.(*event.Phase).Index
			p.given[cell{text.Key(unit.Name), phase}] = e
		}
	}
	p.orders = len(p.told.Orders)

	for _, e := range p.told.Radio[p.heard:] {
		if e.Body.(*event.Radio).Kind == event.RadioReadBack {
			p.amend(p.told.Event(e.Cause))
		}
	}
	p.heard = len(p.told.Radio)
}

// amend changes a cell, if the event that has been read back is an order to do so.
func (p *Progress) amend(readBack *event.Event) {
	if readBack == nil {
		return
	}
	o, isOrder := readBack.Body.(*event.Order)
	if !isOrder || p.told.Unit(o.Unit) == nil {
		return
	}
	unit := p.told.Unit(o.Unit).Name
	read, err := p.plan.Vocabulary.Address(unit, o.Text)
	if err != nil || read.Change == nil {
		return
	}

	row := slices.IndexFunc(p.Matrix.Rows, func(r order.Row) bool { return text.Same(r.Unit, unit) })
	if row < 0 {
		row = len(p.Matrix.Rows)
		p.Matrix.Rows = append(p.Matrix.Rows, order.Row{Unit: unit, Cells: make([]string, len(p.Matrix.Phases))})
	}
	p.Matrix.Rows[row].Cells[read.Change.Phase] = read.Change.Cell.Text
}

// Of returns how a unit's cell for a phase stands at a time.
func (p *Progress) Of(unit string, phase int, now event.Tick) Standing {
	given := p.given[cell{text.Key(unit), phase}]
	if given == nil {
		return NotBegun
	}

	var latest *facts.Task
	for _, t := range p.told.Unit(given.Body.(*event.Order).Unit).Tasks {
		if t.Above == nil && t.Created.Cause == given.ID {
			latest = t
		}
	}
	if latest == nil {
		return p.withNoTask(given)
	}

	state := latest.State(now)
	switch {
	case state.Status == event.Abandoned || state.NotReady:
		return Failed
	case state.Status == event.Cancelled:
		return Replaced
	case state.Status == event.Complete:
		return Done
	case state.Status == event.Waiting:
		return Waiting
	case state.InPosition:
		return InPosition
	}
	return UnderWay
}

// withNoTask returns the standing of an order that has started no task, going by the answer to it.
func (p *Progress) withNoTask(given *event.Event) Standing {
	for _, e := range p.told.Radio {
		switch {
		case e.Cause != given.ID:
		case e.Body.(*event.Radio).Kind == event.RadioUnable:
			return Failed
		default:
			return Done
		}
	}
	return Waiting
}

// AwaitedCode returns the go code that the next phase is waiting for, if every cell so far is settled and nothing else
// will start that phase. Otherwise it returns "".
func (p *Progress) AwaitedCode(now event.Tick) string {
	next := p.Phase + 1
	if p.Phase < 0 || next == len(p.plan.Phases) {
		return ""
	}
	starts := p.plan.Phases[next].Starts
	if slices.ContainsFunc(starts, func(s order.Start) bool { return s.Code == "" }) {
		return ""
	}
	for c := range p.given {
		if standing := p.Of(c.unit, c.phase, now); standing == UnderWay || standing == Waiting {
			return ""
		}
	}
	return starts[0].Code
}
