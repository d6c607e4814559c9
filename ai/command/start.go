package command

import (
	"maps"
	"math"
	"slices"

	"hotwash/internal/doctrine"
	"hotwash/internal/event"
	"hotwash/internal/geom"
)

// settleTime is how long a need is given to come true after the steps that achieve it have settled.
const settleTime = 5 * event.Second

// waiter is the state of a task that has not started.
type waiter struct {
	needs []need
	// blockers lists the conditions that were false at its last recorded decision.
	blockers []event.Check
	waited   event.Tick
	lookedAt event.Tick
	// gaveUp is set when it ends for a reason that no other sub-unit could get round.
	gaveUp bool
}

// need is one of a task's needs, with the order that it is measured against.
type need struct {
	doctrine.Need
	args doctrine.Args
}

// findNeeds lists a task's needs, without those that a method above it waives or that have lapsed.
func (t *task) findNeeds() error {
	for _, n := range t.def.Needs {
		args := t.args
		if n.About != nil {
			target, err := n.About(t.args)
			if err != nil {
				return err
			}
			if target == (doctrine.Arg{}) {
				continue
			}
			args = maps.Clone(t.args)
			args[doctrine.Target] = target
		}
		if !t.waives(n.Condition) {
			t.needs = append(t.needs, need{n, args})
		}
	}
	return nil
}

func (t *task) waives(c *doctrine.Condition) bool {
	return t.parent != nil && (slices.Contains(t.parent.method.Waives, c) || t.parent.waives(c))
}

// achievers lists the other steps of the same method whose goal is a need.
func (t *task) achievers(n need) []*task {
	if t.parent == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.parent.steps), func(s *task) bool {
		return s == t || s.def.Achieves != n.Condition || s.args[doctrine.Target] != n.args[doctrine.Target]
	})
}

// busy reports whether another step has any of a group's people.
func (t *task) busy(g *doctrine.Group) bool {
	return t.parent != nil && slices.ContainsFunc(t.parent.steps, func(s *task) bool { return s.status == event.Active && s.group.Overlaps(g) })
}

// considerStarting decides whether a waiting task is done already, starts, waits on, or is given up.
func (p *Planner) considerStarting(t *task) {
	now := p.known.Now
	if now < t.nextLook {
		return
	}
	t.nextLook = now + 2*event.Second
	g, ok := p.pick(t)
	if !ok {
		return
	}
	options, evidence, ok := p.startOptions(t, g)
	if !ok {
		return
	}
	choice, start := options[event.Choose(options)].Name, options[slices.IndexFunc(options, func(o event.Option) bool { return o.Name == event.OptionStart })]
	blockers := start.Failed()
	if choice == event.OptionWait && slices.EqualFunc(blockers, t.blockers, muchTheSame) {
		return
	}
	if t.blockers = blockers; choice == event.OptionStart {
		t.group = g
	}
	p.decide(t, event.TopicStart, options, t.created, evidence...)
	switch choice {
	case event.OptionDone:
		p.end(t, event.Complete, p.words.Statement(options[0].Conditions[0], g.Spoken())+" already", t.last)
	case event.OptionStart:
		p.start(t)
	case event.OptionWait:
		p.update(t, event.TaskUpdated{Status: event.Waiting, Reason: p.whyNot(t, start)}, t.last)
	default:
		t.gaveUp = true
		p.end(t, event.Abandoned, p.whyNot(t, start), t.last)
	}
}

// muchTheSame reports whether a condition is still as far from its threshold, to within a tenth of it.
func muchTheSame(a, b event.Check) bool {
	return a.Condition == b.Condition && math.Abs(a.Value-b.Value) <= math.Abs(a.Threshold)/10
}

// pick returns the people who would do a task now. For a step that any sub-unit
// may do, that is the nearest of those that are fit for it and free.
func (p *Planner) pick(t *task) (*doctrine.Group, bool) {
	if t.group.Any == "" {
		return t.group, true
	}
	const far = 1e6
	var best *doctrine.Group
	var lowest float64
	for _, g := range t.candidates() {
		fit, ok := p.fitness(t, g)
		if !ok {
			return nil, false
		}
		cost := geom.Mul(far, event.Truth(t.busy(g))) + geom.Mul(2*far, event.Truth(!fit.Open()))
		if place := t.args[doctrine.Target].Place; place != nil {
			cost += p.situation(g).DistanceTo(place)
		}
		if best == nil || cost < lowest {
			best, lowest = g, cost
		}
	}
	return best, true
}

func (t *task) candidates() []*doctrine.Group {
	whole := *t.among
	whole.Any = ""
	return slices.DeleteFunc(whole.Subunits(t.among.Any), func(g *doctrine.Group) bool { return slices.Contains(t.refused, g.ID) })
}

// startOptions measures everything that starting turns on. The evidence is the latest word of the steps that it waits for.
func (p *Planner) startOptions(t *task, g *doctrine.Group) (options []event.Option, evidence []event.ID, ok bool) {
	fit, ok := p.fitness(t, g)
	if ok && t.def.Achieves != nil && !t.def.Endless {
		var goal []event.Check
		goal, ok = p.measure(t, g, t.def.Achieves)
		options = append(options, event.Option{Name: event.OptionDone, Conditions: goal})
	}
	if !ok {
		return nil, nil, false
	}
	free, led := given(event.UnitFree, !t.busy(g)), given(inCommand, t.def.Drill != nil || p.known.Now >= p.unitOf(g.Unit).ledFrom)
	start := event.Option{Name: event.OptionStart, Conditions: slices.Concat([]event.Check{free, led}, p.vehicleChecks(t), fit.Conditions), Source: t.def.Source}
	wait := event.Option{Name: event.OptionWait, Conditions: fit.Failed()}
	elapsed := p.known.Now - max(t.lookedAt, t.changedAt)
	t.lookedAt = p.known.Now
	for _, n := range t.needs {
		check, err := n.Check(p.context(g, n.args))
		if err != nil {
			p.broken(t, err)
			return nil, nil, false
		}
		if !slices.Contains(start.Conditions, check) {
			start.Conditions = append(start.Conditions, check)
		}
		for _, s := range t.achievers(n) {
			evidence = append(evidence, s.last)
		}
		if check.Fails() && free.Holds() {
			t.waited, elapsed = t.waited+elapsed, 0
			wait.Conditions = append(wait.Conditions, p.hope(t, n)...)
		}
	}
	return append(options, start, wait, event.Option{Name: event.OptionGiveUp}), evidence, true
}

// hope measures whether a false need is worth waiting for.
func (p *Planner) hope(t *task, n need) []event.Check {
	achievers := t.achievers(n)
	working := slices.ContainsFunc(achievers, func(s *task) bool { return !s.settled() || p.known.Now-s.changedAt < settleTime })
	var checks []event.Check
	if len(achievers) > 0 || n.Wait == 0 {
		checks = append(checks, given(stepAtWork, working))
	}
	if n.Wait > 0 {
		checks = append(checks, within(worthWaiting, t.waited, n.Wait))
	}
	return checks
}

func (t *task) settled() bool { return t.status.Ended() || t.holding() }

// holding reports whether a task is in position for good, and not just for a time.
func (t *task) holding() bool { return t.inPosition && (t.def.Endless || t.action.Stay == 0) }

func (p *Planner) start(t *task) {
	change := event.TaskUpdated{Status: event.Active, Reason: "started"}
	if t.among != nil {
		change.Unit, change.Members = t.group.ID, t.group.People
	}
	change.Vehicles = t.borrowedIDs()
	p.update(t, change, t.last)
	t.started, t.startedAt, t.begun = true, p.known.Now, t.last
	for _, v := range t.borrowed() {
		p.relieve(p.unitOf(v), "needed by "+t.duty.unit.Name, t.last)
	}
	p.chooseMethod(t)
}
