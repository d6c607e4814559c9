package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Cell is one cell of blue's execution matrix, with what became of its order. Times are seconds, and are nil for what
// never happened.
type Cell struct {
	Unit  string `json:"unit"`
	Phase string `json:"phase"`
	Order string `json:"order"`
	// Planned is when the phase was to start, as the matrix has it.
	Planned string   `json:"planned"`
	Start   *float64 `json:"start"`
	End     *float64 `json:"end"`
	// Fate is complete, in position, abandoned, cancelled, unfinished, passed on (for an order that is no task) or not
	// reached.
	Fate   string `json:"fate"`
	Reason string `json:"reason,omitempty"`
}

// Actual describes when the cell's order began and ended, and how it ended.
func (c Cell) Actual() string {
	fate := strings.TrimSuffix(c.Fate+": "+c.Reason, ": ")
	switch {
	case c.Start == nil:
		return fate
	case c.End == nil:
		return fmt.Sprintf("from %s, %s", event.TickAt(*c.Start), fate)
	default:
		return fmt.Sprintf("%s to %s, %s", event.TickAt(*c.Start), event.TickAt(*c.End), fate)
	}
}

// Cells lists the filled cells of blue's matrix, a row at a time.
func (r *Review) Cells() (cells []Cell) {
	m := r.at(event.Latest)
	plan := r.header.BluePlan
	for _, row := range plan.Rows {
		for i, text := range row.Cells[:min(len(row.Cells), len(plan.Phases))] {
			if text == "" {
				continue
			}
			cell := Cell{
				Unit:    row.Unit,
				Phase:   plan.Phases[i].Name,
				Order:   text,
				Planned: cmp.Or(plan.Phases[i].Starts, "when ready"),
				Fate:    "not reached",
			}
			if e := m.orderFor(row.Unit, i); e != nil {
				cell.Start, cell.Fate = new(e.Tick.Seconds()), "passed on"
				m.settle(&cell, e)
			}
			cells = append(cells, cell)
		}
	}
	return cells
}

// orderFor returns the order that blue's plan gave a unit in a phase, or nil.
func (m *moment) orderFor(unit string, phase int) *event.Event {
	for _, e := range m.Orders {
		o := e.Body.(*event.Order)
		if o.Side != event.Blue || o.Source != event.FromPlan || len(e.Evidence) == 0 {
			continue
		}
		if o.Unit != 0 && !text.Same(m.UnitName(o.Unit), unit) {
			continue
		}
		begun := m.Event(e.Evidence[0])
		if event.Is[*event.Phase](begun) && begun.Body.(*event.Phase).Index == phase {
			return e
		}
	}
	return nil
}

// settle fills in a cell's fate and end, from the last task that its order became.
func (m *moment) settle(cell *Cell, order *event.Event) {
	tasks := m.tasksGivenBy(order)
	if len(tasks) == 0 {
		if e := m.refusalOf(order); e != nil {
			cell.Fate = string(event.Abandoned)
			cell.Reason = e.Body.(*event.Radio).Text
			cell.End = new(e.Tick.Seconds())
		}
		return
	}

	last := tasks[len(tasks)-1]
	_, settledAt := m.span(last)
	wasInPosition := last.State(settledAt).InPosition
	end := last.State(m.At)
	switch {
	case end.Status == event.Complete:
		cell.Fate = string(end.Status)
		cell.End = new(end.Since.Tick.Seconds())
	case end.Status == event.Abandoned, end.Status == event.Cancelled && !wasInPosition:
		cell.Fate = string(end.Status)
		cell.Reason = end.Reason
		cell.End = new(end.Since.Tick.Seconds())
	case end.NotReady:
		cell.Fate = "unfinished"
		cell.Reason = end.Reason
	case wasInPosition:
		cell.Fate = "in position"
		cell.End = new(settledAt.Seconds())
	default:
		cell.Fate = "unfinished"
	}
}

// Tree lists the subject's task and its steps at a time, each after its parent. Only active tasks have their steps
// listed.
func (r *Review) Tree(who facts.Subject, at event.Tick) []facts.Branch {
	units := []*facts.Unit{who.Unit}
	if who.Unit.Echelon == event.Company {
		units = who.Unit.Below
	}
	m := r.at(at)
	var branches []facts.Branch
	for _, u := range units {
		if duty := u.Duty(at); duty != nil {
			branches = append(branches, m.branchesOf(duty.Root())...)
		}
	}
	return branches
}

func (m *moment) branchesOf(t *facts.Task) []facts.Branch {
	own := facts.Branch{Task: t, State: t.State(m.At), Who: m.Doer(t, nil)}
	if !own.State.Status.Ended() {
		own.Conditions = m.startConditions(t)
	}
	branches := []facts.Branch{own}
	if own.State.Status == event.Active {
		for _, step := range m.Steps(t) {
			branches = append(branches, m.branchesOf(step)...)
		}
	}
	return branches
}

// startConditions lists a task's own needs, and whatever else is keeping it from starting.
func (m *moment) startConditions(t *facts.Task) []facts.Gauge {
	e := t.Decision(event.TopicStart, m.At)
	if e == nil {
		return nil
	}
	var gauges []facts.Gauge
	for _, o := range narrate.DecisionOf(e).Options {
		if o.Name != event.OptionStart {
			continue
		}
		for _, c := range o.Conditions {
			if c.Fails() || slices.Contains(m.Words.Tasks[t.Name].Needs, c.Condition) {
				gauges = append(gauges, facts.Gauge{Check: c, Label: text.Capital(m.Words.Full(c, m.Decider(e)))})
			}
		}
	}
	return gauges
}
