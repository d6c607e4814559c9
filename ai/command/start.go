package command

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"hotwash/ai/doctrine"
	"hotwash/internal/model/event"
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
func (p *Planner) findNeeds(t *task) error {
	for _, n := range t.def.Needs {
		if n.When != nil {
			applies, err := n.When.Check(p.scripts, p.context(t.group, t.args))
			if err != nil {
				return err
			}
			if applies.Fails() {
				continue
			}
		}

		args := t.args
		if n.About != 0 {
			target, err := p.scripts.About(n.About, t.args)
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
			t.wait.needs = append(t.wait.needs, need{n, args})
		}
	}
	return nil
}

// waives reports whether the method of any task above this one does without a condition.
func (t *task) waives(c *doctrine.Condition) bool {
	for above := t.parent; above != nil; above = above.parent {
		if slices.Contains(above.plan.method.Waives, c) {
			return true
		}
	}
	return false
}

// achievers lists the other steps of the same method whose goal is a need.
func (t *task) achievers(n need) []*task {
	if t.parent == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.parent.plan.steps), func(s *task) bool {
		return s == t || s.def.Achieves != n.Condition || s.args[doctrine.Target] != n.args[doctrine.Target]
	})
}

// busy reports whether another step has any of a group's people.
func (t *task) busy(g *doctrine.Group) bool {
	return t.parent != nil && slices.ContainsFunc(t.parent.plan.steps, func(s *task) bool {
		return s.status == event.Active && s.group.Overlaps(g)
	})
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
	look, ok := p.weighStart(t, g)
	if !ok {
		return
	}
	blockers := look.start.Failed()
	if look.choice() == event.OptionWait && slices.EqualFunc(blockers, t.wait.blockers, muchTheSame) {
		return
	}
	t.wait.blockers = blockers
	p.actOnStart(t, g, look)
}

// startLook is everything that starting turns on, as it was measured at one moment.
type startLook struct {
	options []event.Option
	start   event.Option
	// hopeless lists what is false and not worth waiting for.
	hopeless []event.Check
	// evidence is the latest word of the steps that the task waits for.
	evidence []event.ID
}

func (l startLook) choice() string { return l.options[event.Choose(l.options)].Name }

func (p *Planner) actOnStart(t *task, g *doctrine.Group, look startLook) {
	if look.choice() == event.OptionStart {
		t.group = g
	}
	p.decide(t, event.TopicStart, look.options, t.created, look.evidence...)
	switch look.choice() {
	case event.OptionDone:
		p.endOn(t, event.Complete, p.achieved(g, look.options[0].Conditions[0]), t.last)
	case event.OptionStart:
		p.start(t)
	case event.OptionWait:
		why := p.groundsOf(t, look.start.Failed())
		p.update(t, event.TaskUpdated{Status: event.Waiting, Reason: why.text}, t.last)
		t.grounds = why
	default:
		t.wait.gaveUp = true
		p.endOn(t, event.Abandoned, p.groundsOf(t, look.hopeless), t.last)
	}
}

// turnDown ends an ordered task that would end at once in any case, before the unit has dropped anything for it.
// One that is done already is left alone if more of the order follows. It reports whether the task lacks something
// that it needs and is worth waiting for.
func (p *Planner) turnDown(t *task, more bool) (lacksNeed bool) {
	look, ok := p.weighStart(t, t.group)
	if !ok {
		return false
	}
	choice := look.choice()
	switch {
	case choice == event.OptionGiveUp, choice == event.OptionDone && !more:
		p.actOnStart(t, t.group, look)
		return false
	case choice == event.OptionDone:
		return false
	}
	waitsFor := slices.DeleteFunc(look.start.Failed(), func(c event.Check) bool { return c.Condition == inCommand })
	if len(waitsFor) > 0 { // its methods can be judged only when its time comes
		return !slices.ContainsFunc(waitsFor, func(c event.Check) bool { return c.Condition == vehicleFree })
	}
	methods, ok := p.methodOptions(t)
	if ok && event.Choose(methods) < 0 {
		p.decide(t, event.TopicMethod, methods, t.created)
		p.endOn(t, event.Abandoned, p.whyNoMethod(t, methods), t.last)
	}
	return false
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
	var best *doctrine.Group
	var lowest float64
	for _, g := range t.candidates() {
		fit, ok := p.fitness(t, g)
		if !ok {
			return nil, false
		}
		cost := p.costOfSending(t, g, fit.Open())
		if best == nil || cost < lowest {
			best, lowest = g, cost
		}
	}
	return best, true
}

// costOfSending ranks those who might do a step: by their distance, but after them any who are busy, and last the
// unfit.
func (p *Planner) costOfSending(t *task, g *doctrine.Group, fit bool) float64 {
	const furtherThanAnyone = 1e6
	cost := 0.0
	if t.busy(g) {
		cost += furtherThanAnyone
	}
	if !fit {
		cost += 2 * furtherThanAnyone
	}
	if place := t.args[doctrine.Target].Place; place != nil {
		cost += p.situation(g).DistanceTo(place)
	}
	return cost
}

func (t *task) candidates() []*doctrine.Group {
	whole := *t.among
	whole.Any = ""
	return slices.DeleteFunc(whole.Subunits(t.among.Any), func(g *doctrine.Group) bool {
		return slices.Contains(t.refused, g.ID)
	})
}

// weighStart measures everything that starting turns on. After a fault in doctrine, it has ended the task.
func (p *Planner) weighStart(t *task, g *doctrine.Group) (look startLook, ok bool) {
	fit, ok := p.fitness(t, g)
	done := cmp.Or(t.def.Achieves, t.def.NotNeededIf)
	if ok && done != nil && !t.def.Endless {
		var goal []event.Check
		goal, ok = p.measure(t, g, done)
		look.options = append(look.options, event.Option{Name: event.OptionDone, Conditions: goal})
	}
	if !ok {
		return look, false
	}

	free := event.Given(event.UnitFree, !t.busy(g))
	led := event.Given(inCommand, t.def.Drill != nil || p.known.Now >= p.unitOf(g.Unit).ledFrom)
	look.start = event.Option{Name: event.OptionStart, Source: t.def.Source}
	look.start.Conditions = slices.Concat([]event.Check{free, led}, p.vehicleChecks(t), fit.Conditions)
	look.hopeless = fit.Failed()
	wait := event.Option{Name: event.OptionWait, Conditions: fit.Failed()}

	elapsed := p.known.Now - max(t.wait.lookedAt, t.changedAt)
	t.wait.lookedAt = p.known.Now
	for _, n := range t.wait.needs {
		check, err := n.Check(p.scripts, p.context(g, n.args))
		if err != nil {
			p.broken(t, err)
			return look, false
		}
		if !slices.Contains(look.start.Conditions, check) {
			look.start.Conditions = append(look.start.Conditions, check)
		}
		for _, s := range t.achievers(n) {
			look.evidence = append(look.evidence, s.last)
		}
		if check.Holds() || free.Fails() {
			continue
		}
		t.wait.waited += elapsed
		elapsed = 0
		hope := p.hope(t, n)
		wait.Conditions = append(wait.Conditions, hope...)
		if slices.ContainsFunc(hope, event.Check.Fails) && !slices.Contains(look.hopeless, check) {
			look.hopeless = append(look.hopeless, check)
		}
	}
	look.options = append(look.options, look.start, wait, event.Option{Name: event.OptionGiveUp})
	return look, true
}

// hope measures whether a false need is worth waiting for.
func (p *Planner) hope(t *task, n need) []event.Check {
	achievers := t.achievers(n)
	working := slices.ContainsFunc(achievers, func(s *task) bool {
		return !s.settled() || p.known.Now-s.changedAt < settleTime
	})
	var checks []event.Check
	if len(achievers) > 0 || n.Wait == 0 {
		checks = append(checks, event.Given(stepAtWork, working))
	}
	if n.Wait > 0 {
		checks = append(checks, withinTimeLimit(worthWaiting, t.wait.waited, n.Wait))
	}
	return checks
}

func (t *task) settled() bool { return t.status.Ended() || t.holding() }

// holding reports whether a task is in position for good, and not just for a time.
func (t *task) holding() bool { return t.inPosition && (t.def.Endless || t.act.action.Stay == 0) }

func (p *Planner) start(t *task) {
	change := event.TaskUpdated{Status: event.Active, Reason: "started"}
	if t.among != nil {
		change.Unit, change.Members = t.group.ID, t.group.People
	}
	change.Vehicles = t.borrowedIDs()
	p.update(t, change, t.last)
	t.started = true
	t.startedAt = p.known.Now
	t.plan.begun = t.last
	for _, v := range t.borrowed() {
		p.relieve(p.unitOf(v), "needed by "+t.duty.unit.Name, t.last)
	}
	p.chooseMethod(t)
}
