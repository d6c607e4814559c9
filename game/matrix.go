package game

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/game/internal/roster"
	"hotwash/internal/geom"

	"hotwash/internal/event"
	"hotwash/internal/known"
	"hotwash/internal/order"
	"hotwash/internal/spell"
	"hotwash/internal/terrain"
)

// matrix is a side's progress through its plan.
type matrix struct {
	plan *order.Plan
	// phase is the one in progress, or -1 before the first.
	phase int
	// rows holds each unit's latest cell with a task in it, in the order that the units were first given one.
	rows []*row
	// readyBy is the event that last settled one of those tasks.
	readyBy event.ID
}

type row struct {
	order.Addressed
	// waitingOn is the order whose task has not yet ended or taken position, or zero.
	waitingOn event.ID
	// interrupted is set while the unit has a fragmentary order instead.
	interrupted bool
	// failed is set, until the next phase, if the unit gave its task up.
	failed bool
}

func newMatrix(plan *order.Plan) matrix { return matrix{plan: plan, phase: -1, readyBy: event.First} }

func (m *matrix) rowOf(unit string) *row {
	i := slices.IndexFunc(m.rows, func(r *row) bool { return r.Unit == unit })
	if i < 0 {
		i, m.rows = len(m.rows), append(m.rows, &row{})
	}
	return m.rows[i]
}

func (m *matrix) settle(order, by event.ID, failed bool) {
	for _, r := range m.rows {
		if r.waitingOn == order {
			r.waitingOn, r.failed, m.readyBy = 0, failed, by
		}
	}
}

func (m *matrix) ready() bool {
	return !slices.ContainsFunc(m.rows, func(r *row) bool { return r.waitingOn != 0 })
}

// readiness words how the phase in progress came to an end.
func (m *matrix) readiness() string {
	var unable []string
	for _, r := range m.rows {
		if r.failed {
			unable = append(unable, r.Unit)
		}
	}
	if unable == nil {
		return "with everyone ready"
	}
	return "although " + spell.List(unable, "and") + " could not do as ordered"
}

// advancePlan begins the next phase if its time has come or the one before is ready.
func (e *exercise) advancePlan(f *force) {
	next := f.phase + 1
	if next == len(f.plan.Phases) {
		return
	}
	for _, start := range f.plan.Phases[next].Starts {
		switch {
		case start.Timed() && e.now() >= start.At:
			e.beginPhase(f, next, "at its set time", event.First)
		case start.Ready && next == 0:
			e.beginPhase(f, next, "at the start", event.First)
		case start.Ready && f.ready():
			e.beginPhase(f, next, f.readiness(), f.readyBy)
		case start.Place != "" && e.now()%handOverEvery == 0 && e.arrival(f, start) != 0:
			e.beginPhase(f, next, fmt.Sprintf("with %s at %s", cmp.Or(start.Unit, "the enemy"), start.Place), e.arrival(f, start))
		default:
			continue
		}
		return
	}
}

// arrival returns the event by which a side's commander knows that a unit or the enemy has come to a place, or zero.
func (e *exercise) arrival(f *force, start order.Start) event.ID {
	const nearM = 20.0
	place, _ := e.scenario.Map.Find(start.Place) // the parser has checked it
	if u := e.roster.Find(f.side, start.Unit); u != nil {
		for _, id := range f.known.Fit(u.People()) {
			if m := f.known.Member(id); place.Dist(m.Pos.Vec) <= nearM && e.now() > 0 {
				return max(m.Decided, event.First)
			}
		}
		return 0
	}
	for _, c := range f.known.Pools[0].Contacts {
		if c.Kind == event.BlipEnemy && c.Dangerous(e.now()) && place.Dist(c.Pos.Vec) <= nearM {
			return c.Event
		}
	}
	return 0
}

// goCode begins a code's phase at once, even if that skips others.
func (e *exercise) goCode(f *force, code string, cause event.ID) {
	index := slices.IndexFunc(f.plan.Phases, func(p order.Phase) bool {
		return slices.ContainsFunc(p.Starts, func(s order.Start) bool { return s.Code == code })
	})
	if index <= f.phase {
		e.announce(f, event.RadioUnable, cause, "%s changes nothing: we are already in %s.", code, f.plan.Phases[f.phase].Name)
		return
	}
	var skipped []string
	for _, p := range f.plan.Phases[f.phase+1 : index] {
		skipped = append(skipped, p.Name)
	}
	if len(skipped) > 0 {
		e.announce(f, event.RadioStatus, cause, "%s skips %s.", code, spell.List(skipped, "and"))
	}
	e.beginPhase(f, index, "on "+code, cause)
}

func (e *exercise) beginPhase(f *force, index int, reason string, cause event.ID) {
	phase := f.plan.Phases[index]
	f.phase = index
	for _, r := range f.rows {
		r.failed = false
	}
	begun := e.journal.Add(&event.Phase{Side: f.side, Index: index, Name: phase.Name, Reason: reason}, cause)
	e.announce(f, event.RadioStatus, begun, "%s begins, %s.", phase.Name, reason)
	cells := slices.Clone(phase.Orders)
	rejoins := func(o order.Addressed) int { return int(event.Truth(o.Commands[0].Task == order.Rejoin)) }
	slices.SortStableFunc(cells, func(a, b order.Addressed) int { return rejoins(b) - rejoins(a) })
	for _, cell := range cells {
		id := e.journal.Add(&event.Order{Text: cell.Text, Source: event.FromPlan, Side: f.side, Unit: e.unitID(f, cell.Unit), Phase: phase.Name}, 0, begun)
		if cell.HasTask() {
			*f.rowOf(cell.Unit) = row{Addressed: cell, waitingOn: id}
		}
		e.pass(f, cell, id)
	}
}

// resume gives a unit, or every unit that was interrupted, its cell again.
func (e *exercise) resume(f *force, unit string, cause event.ID) {
	resumed := false
	for _, r := range f.rows {
		if r.Unit == unit || unit == "" && r.interrupted {
			r.waitingOn, r.interrupted, resumed = cause, false, true
			e.pass(f, r.Addressed, cause)
		}
	}
	if !resumed {
		e.announce(f, event.RadioUnable, cause, "There is no task in the matrix to resume.")
	}
}

// announce speaks for the side's own headquarters.
func (e *exercise) announce(f *force, kind event.RadioKind, cause event.ID, format string, args ...any) {
	e.journal.Add(&event.Radio{Side: f.side, From: event.Headquarters, Kind: kind, Text: fmt.Sprintf(format, args...)}, cause)
}

func (e *exercise) unitID(f *force, name string) event.UnitID {
	if u := e.roster.Find(f.side, name); u != nil {
		return u.ID
	}
	return 0
}

// pass hands an order to whatever carries it out: the matrix or the command AI.
func (e *exercise) pass(f *force, o order.Addressed, id event.ID) {
	switch first := o.Commands[0]; {
	case o.IsSignal():
		e.signal(f, first, id)
	case len(o.Commands) == 1 && first.Task == order.Go:
		e.goCode(f, first.Args["code"].Text, id)
	case len(o.Commands) == 1 && first.Task == order.Resume:
		e.resume(f, o.Unit, id)
	default:
		passed := known.Order{Event: id, Unit: e.roster.Find(f.side, o.Unit)}
		for _, c := range o.Commands {
			passed.Commands = append(passed.Commands, resolve(e.scenario.Map, e.roster, f.side, c))
		}
		if !e.isAbsent(passed.Unit) {
			f.orders = append(f.orders, passed)
			return
		}
		f.awaited = append(f.awaited, passed)
		f.settle(id, id, false) // so that the plan goes on without it
		e.announce(f, event.RadioStatus, id, "%s has not arrived, and will have that order when it does.", passed.Unit.Name)
	}
}

func (e *exercise) isAbsent(u *known.Unit) bool {
	return u != nil && u.Echelon != event.Company && len(u.People()) > 0 && e.world.Entity(u.People()[0]).Absent
}

// passAwaited gives units that have just arrived their orders.
func (e *exercise) passAwaited(f *force) {
	f.awaited = slices.DeleteFunc(f.awaited, func(o known.Order) bool {
		if !e.isAbsent(o.Unit) {
			f.orders = append(f.orders, o)
		}
		return !e.isAbsent(o.Unit)
	})
}

// resolve finds a command's places and vehicles. The parser has checked that they exist.
func resolve(m *terrain.Map, r *roster.Roster, side event.Side, c order.Command) known.Command {
	resolved := known.Command{
		Task: c.Task, Places: map[string]*terrain.Place{}, Words: map[string]string{}, Numbers: map[string]float64{},
		Vehicles: map[string][]*known.Unit{}, Beside: map[string]*known.Unit{},
	}
	for slot, arg := range c.Args {
		switch u := r.Find(side, arg.Text); {
		case arg.Vehicles != nil:
			for _, name := range arg.Vehicles {
				resolved.Vehicles[slot] = append(resolved.Vehicles[slot], r.Find(side, name))
			}
		case arg.Number != nil:
			resolved.Numbers[slot] = geom.Clamp(*arg.Number, -1e6, 1e6)
		case arg.At != nil:
			resolved.Places[slot], _ = m.PlaceAt(*arg.At)
		case arg.Place && u != nil && u.Echelon == event.Vehicle && r.People[u.Own[0]-1].Force.Ship == nil:
			resolved.Beside[slot] = u
		case arg.Place:
			resolved.Places[slot], _ = m.Find(arg.Text)
		default:
			resolved.Words[slot] = arg.Text
		}
	}
	return resolved
}
