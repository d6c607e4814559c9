// Package phases takes a side through its execution matrix: phases, go codes, and the orders that interrupt them.
package phases

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/game/sim/forces"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
)

// lookEvery is how often, in ticks, a phase that waits for an arrival checks for it.
const lookEvery = 15

// Setting is the side that a plan belongs to, and the world in which it is carried out.
type Setting struct {
	Known  *knowledge.Side
	Roster *forces.Roster
	World  *world.World
	// Ground is the map with the plans' graphics.
	Ground  *terrain.Map
	Signals Signals
}

// Signals carries out a landing officer's signals, which are orders that go to no unit.
type Signals interface {
	// Mark notes that he takes the deck to be calm, or no longer so.
	Mark(calm bool, order event.ID)
	// Call gives his call to land or to wave off, and reports whether any helicopter is over his deck.
	Call(land bool, order event.ID) bool
}

// Progress tracks how far a side has got through its plan.
type Progress struct {
	Setting
	Plan *order.Plan
	// orders holds the orders given since the last call of TakeOrders. awaited holds the orders for reinforcements that
	// have not arrived.
	orders, awaited []directive.Order
	// phase is the one in progress, or -1 before the first.
	phase int
	// rows holds each unit's latest cell with a task in it, in the order that the units were first given one.
	rows []*row
	// readyBy is the event that last settled one of those tasks.
	readyBy event.ID
	// amendments holds the cells that have been changed since the plan was made, the latest for each.
	amendments []amendment
	// adoptedAt is when the plan's clock started, and adoptedBy the event that made it the side's.
	adoptedAt event.Tick
	adoptedBy event.ID
}

type row struct {
	order.Addressed
	// waitingOn is the order whose task has not yet ended or taken position, or zero.
	waitingOn event.ID
	// standIn is a fragmentary order that cut that task short, and whose own task has not yet ended or taken position.
	standIn event.ID
	// interrupted is set while the unit has a fragmentary order instead.
	interrupted bool
	// failed is set, until the next phase, if the unit gave its task up.
	failed bool
}

// isAwaited reports whether a phase that starts when all are ready must wait for the unit.
func (r *row) isAwaited() bool { return r.waitingOn != 0 || r.standIn != 0 }

// New returns the progress of a plan whose first phase has not begun.
func New(setting Setting, plan *order.Plan) *Progress {
	return &Progress{Setting: setting, Plan: plan, phase: -1, readyBy: event.First, adoptedBy: event.First}
}

// TakeOrders returns the orders for the command AI that have been given since the last call.
func (m *Progress) TakeOrders() (orders []directive.Order) {
	orders = m.orders
	m.orders = nil
	return orders
}

// Interrupt gives a fragmentary order. A quiet one is not answered by radio.
func (m *Progress) Interrupt(o order.Addressed, id event.ID, quiet bool) {
	for _, r := range m.rows {
		if !o.HasTask() || o.Unit != "" && r.Unit != o.Unit {
			continue
		}
		r.interrupted = true
		if r.isAwaited() && !quiet {
			r.standIn = id
		}
	}
	m.pass(o, id)
	last := len(m.orders) - 1
	if last >= 0 && m.orders[last].Event == id {
		m.orders[last].Quiet = quiet
	}
}

func (m *Progress) rowOf(unit string) *row {
	i := slices.IndexFunc(m.rows, func(r *row) bool { return r.Unit == unit })
	if i < 0 {
		i = len(m.rows)
		m.rows = append(m.rows, &row{})
	}
	return m.rows[i]
}

// Settle notes that an order's task has ended or taken position. by is the event in which it did.
func (m *Progress) Settle(order, by event.ID, failed bool) {
	for _, r := range m.rows {
		if r.waitingOn == order {
			r.waitingOn = 0
			r.failed = failed
			m.readyBy = by
		}
		if r.standIn == order {
			r.standIn = 0
			m.readyBy = by
		}
	}
}

// Ready reports whether every task of the present phase has ended or taken position.
func (m *Progress) Ready() bool {
	return !slices.ContainsFunc(m.rows, (*row).isAwaited)
}

// readiness says whether the phase in progress ended with every unit ready, or names the units that failed.
func (m *Progress) readiness() string {
	var unable []string
	for _, r := range m.rows {
		if r.failed {
			unable = append(unable, r.Unit)
		}
	}
	if unable == nil {
		return "with everyone ready"
	}
	return "although " + text.List(unable, "and") + " could not do as ordered"
}

// Advance begins the next phase if its time has come or the one before is ready.
func (m *Progress) Advance() {
	next := m.phase + 1
	if next == len(m.Plan.Phases) {
		return
	}
	for _, start := range m.Plan.Phases[next].Starts {
		reason, cause := m.hasCome(start, next)
		if cause != 0 {
			m.beginPhase(event.Phase{Index: next, Reason: reason}, cause)
			return
		}
	}
}

// hasCome checks one condition for a phase to start. It returns the reason in words, and the event that met the
// condition. The event is zero if the condition is not met yet.
func (m *Progress) hasCome(start order.Start, phase int) (reason string, cause event.ID) {
	switch {
	case start.Timed() && m.World.Now >= m.adoptedAt+start.At:
		return "at its set time", m.adoptedBy
	case start.Ready && phase == 0:
		return "at the start", m.adoptedBy
	case start.Ready && m.Ready():
		return m.readiness(), m.readyBy
	case start.Place != "" && m.World.Now%lookEvery == 0:
		return fmt.Sprintf("with %s at %s", cmp.Or(start.Unit, "the enemy"), start.Place), m.arrival(start)
	default:
		return "", 0
	}
}

// AwaitsTime reports whether the next phase has a set time.
func (m *Progress) AwaitsTime() bool {
	next := m.phase + 1
	return next < len(m.Plan.Phases) && slices.ContainsFunc(m.Plan.Phases[next].Starts, order.Start.Timed)
}

// arrival returns the event by which a side's commander knows that a unit or the enemy has come to a place, or zero.
func (m *Progress) arrival(start order.Start) event.ID {
	const nearM = 20.0
	place, _ := m.Ground.Find(start.Place) // the parser has checked it
	if u := m.Roster.Find(m.Known.Side, start.Unit); u != nil {
		for _, id := range m.Known.Fit(u.People()) {
			man := m.Known.Member(id)
			if place.Dist(man.Pos.Vec) <= nearM && m.World.Now > 0 {
				return max(man.Decided, event.First)
			}
		}
		return 0
	}
	for _, c := range m.Known.Pools[0].Contacts {
		if c.Kind == event.BlipEnemy && !c.IsDrone() && c.Dangerous(m.World.Now) && place.Dist(c.Pos.Vec) <= nearM {
			return c.Event
		}
	}
	return 0
}

// GoCode begins the phase that waits for a go code at once, even if that skips other phases.
func (m *Progress) GoCode(code string, cause event.ID) {
	index := slices.IndexFunc(m.Plan.Phases, func(p order.Phase) bool {
		return slices.ContainsFunc(p.Starts, func(s order.Start) bool { return s.Code == code })
	})
	if index < 0 {
		m.Announce(event.RadioUnable, cause, "%s changes nothing: no phase starts on it.", code)
		return
	}
	if index <= m.phase {
		m.Announce(
			event.RadioUnable, cause, "%s changes nothing: we are already in %s.", code, m.Plan.Phases[m.phase].Name,
		)
		return
	}
	m.skipTo(event.Phase{Index: index, Reason: "on " + code, Code: code}, code, cause)
}

// skipTo begins a later phase, and says which are left out by the order that is named.
func (m *Progress) skipTo(begins event.Phase, by string, cause event.ID) {
	var skipped []string
	for _, p := range m.Plan.Phases[m.phase+1 : begins.Index] {
		skipped = append(skipped, p.Name)
	}
	if len(skipped) > 0 {
		m.Announce(event.RadioStatus, cause, "%s skips %s.", by, text.List(skipped, "and"))
	}
	m.beginPhase(begins, cause)
}

func (m *Progress) beginPhase(begins event.Phase, cause event.ID) {
	phase := m.Plan.Phases[begins.Index]
	m.phase = begins.Index
	for _, r := range m.rows {
		r.failed = false
	}

	begins.Side = m.Known.Side
	begins.Name = phase.Name
	begun := m.World.Log.Add(&begins, cause)
	m.Announce(event.RadioStatus, begun, "%s begins, %s.", phase.Name, begins.Reason)

	for _, cell := range rejoiningFirst(m.cellsOf(begins.Index)) {
		given := &event.Order{
			Text:   cell.Text,
			Source: event.FromPlan,
			Side:   m.Known.Side,
			Unit:   m.UnitID(cell.Unit),
			Phase:  phase.Name,
		}
		evidence := []event.ID{begun}
		if amended := m.amendedBy(begins.Index, cell.Unit); amended != 0 {
			evidence = append(evidence, amended)
		}
		id := m.World.Log.Add(given, 0, evidence...)
		if cell.HasTask() {
			*m.rowOf(cell.Unit) = row{Addressed: cell, waitingOn: id}
		}
		m.pass(cell, id)
	}
}

// rejoiningFirst orders a phase's cells so that a unit has its sub-units back before it plans its own task.
func rejoiningFirst(cells []order.Addressed) []order.Addressed {
	var rejoining, others []order.Addressed
	for _, cell := range cells {
		if cell.Commands[0].Task == order.Rejoin {
			rejoining = append(rejoining, cell)
		} else {
			others = append(others, cell)
		}
	}
	return append(rejoining, others...)
}

// resume gives a unit, or every unit that was interrupted, its cell again.
func (m *Progress) resume(unit string, cause event.ID) {
	resumed := false
	for _, r := range m.rows {
		if r.Unit == unit || unit == "" && r.interrupted {
			r.waitingOn = cause
			r.interrupted = false
			resumed = true
			m.pass(r.Addressed, cause)
		}
	}
	if !resumed {
		m.Announce(event.RadioUnable, cause, "There is no task in the matrix to resume.")
	}
}

// Announce logs a radio message from the side's own headquarters.
func (m *Progress) Announce(kind event.RadioKind, cause event.ID, format string, args ...any) {
	m.World.Log.Add(
		&event.Radio{Side: m.Known.Side, From: event.Headquarters, Kind: kind, Text: fmt.Sprintf(format, args...)},
		cause,
	)
}

// UnitID returns the id of the side's unit with a name, or zero.
func (m *Progress) UnitID(name string) event.UnitID {
	if u := m.Roster.Find(m.Known.Side, name); u != nil {
		return u.ID
	}
	return 0
}

// pass hands an order to whatever carries it out: the flight deck, the matrix or the command AI.
func (m *Progress) pass(o order.Addressed, id event.ID) {
	first := o.Commands[0]
	switch {
	case o.IsSignal():
		m.signal(first, id)
	case o.Change != nil:
		m.change(o, id)
	case len(o.Commands) == 1 && first.Task == order.Sitrep:
		m.sendSitrep(id)
	case len(o.Commands) == 1 && first.Task == order.Go:
		m.GoCode(first.Args["code"].Text, id)
	case len(o.Commands) == 1 && first.Task == order.Resume:
		m.resume(o.Unit, id)
	default:
		m.passToUnit(o, id)
	}
}

func (m *Progress) signal(c order.Command, id event.ID) {
	if c.Task == order.Mark {
		m.Signals.Mark(c.Args["deck"].Text == "calm", id)
		return
	}
	if !m.Signals.Call(c.Task == order.LandNow, id) {
		m.Announce(event.RadioUnable, id, "No helicopter is over the deck.")
	}
}

func (m *Progress) passToUnit(o order.Addressed, id event.ID) {
	passed := directive.Order{Event: id, Unit: m.Roster.Find(m.Known.Side, o.Unit)}
	for _, c := range o.Commands {
		passed.Commands = append(passed.Commands, m.Roster.Resolve(m.Ground, m.Known.Side, c))
	}
	if !m.isAbsent(passed.Unit) {
		m.orders = append(m.orders, passed)
		return
	}
	m.awaited = append(m.awaited, passed)
	const failed = false
	m.Settle(id, id, failed) // so that the plan goes on without the absent unit
	m.Announce(event.RadioStatus, id, "%s has not arrived, and will have that order when it does.", passed.Unit.Name)
}

func (m *Progress) isAbsent(u *knowledge.Unit) bool {
	return u != nil && u.Echelon != event.Company && len(u.People()) > 0 && m.World.Entity(u.People()[0]).Absent
}

// PassAwaited gives units that have just arrived their orders.
func (m *Progress) PassAwaited() {
	arrived := func(o directive.Order) bool { return !m.isAbsent(o.Unit) }
	for _, o := range m.awaited {
		if arrived(o) {
			m.orders = append(m.orders, o)
		}
	}
	m.awaited = slices.DeleteFunc(m.awaited, arrived)
}
