package command

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"hotwash/ai/doctrine"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Bounds on a plan, so that faulty doctrine ends with a reason.
const (
	maxDepth        = 16
	maxTasksPerDuty = 20_000
	// maxRetries is how often a method that is getting somewhere may be planned afresh.
	maxRetries = 3
)

// planned is the state of a task that has chosen a method.
type planned struct {
	// begun is the event that made it active.
	begun   event.ID
	method  *doctrine.Method
	failed  []*doctrine.Method
	retries int
	// bestGoal is the nearest that its goal has been to holding when a method ended.
	bestGoal *float64
	// trouble is why its last method failed.
	trouble grounds
	steps   []*task
	// formed lists the groups that the method gave a purpose.
	formed []*doctrine.Group
}

// methodOptions measures a task's methods, as far as the first whose conditions hold and that has not failed.
func (p *Planner) methodOptions(t *task) (options []event.Option, ok bool) {
	for _, m := range t.def.Methods {
		checks, ok := p.measure(t, t.group, m.When...)
		if !ok {
			return nil, false
		}
		if slices.Contains(t.plan.failed, m) {
			tried := event.Given(untried, false)
			tried.Target = `"` + m.Name + `"`
			checks = append(checks, tried)
		}
		options = append(options, event.Option{Name: m.Name, Conditions: checks, Source: m.Source})
		if event.Choose(options) >= 0 {
			break
		}
	}
	return options, true
}

// react changes a reactive task's method when another has become the first choice.
func (p *Planner) react(t *task) {
	if !t.def.Reactive || t.isForFleet() || p.known.Now%event.Second != 0 {
		return
	}
	options, ok := p.methodOptions(t)
	chosen := event.Choose(options)
	if ok && (chosen < 0 || t.def.Methods[chosen] != t.plan.method) {
		p.update(t, event.TaskUpdated{Status: event.Active, Reason: "the situation has changed"}, t.plan.begun)
		p.dropMethod(t, "the situation changed")
		p.chooseMethod(t, p.latestContact(t))
	}
}

func (p *Planner) chooseMethod(t *task, evidence ...event.ID) {
	if t.isForFleet() {
		p.shareOut(t, evidence...)
		return
	}

	options, ok := p.methodOptions(t)
	if !ok {
		return
	}
	chosen := p.decide(t, event.TopicMethod, options, t.plan.begun, evidence...)
	if chosen < 0 {
		p.endOn(t, event.Abandoned, p.whyNoMethod(t, options), t.last)
		return
	}
	t.plan.method = t.def.Methods[chosen]
	p.announce(t, t.plan.method.Report, whyThisMethod(t, options))
	if t.plan.method.Act != 0 {
		t.act.begunAt = p.known.Now
		p.act(t)
	} else {
		p.expand(t)
	}
}

// whyNoMethod gives what went wrong with the last method that was tried, or else what rules out the last resort.
func (p *Planner) whyNoMethod(t *task, options []event.Option) grounds {
	if t.plan.trouble.text != "" {
		return t.plan.trouble
	}
	return p.groundsOf(t, options[len(options)-1].Failed())
}

// whyThisMethod gives the reason for the last of some options, which has been chosen: whatever rules out those back to
// the one that the commander expects, or with none before it what speaks for it. A condition that rules out several is
// enough for them all.
func whyThisMethod(t *task, options []event.Option) grounds {
	chosen := len(options) - 1
	var why grounds
	for i := chosen - 1; i >= 0; i-- {
		failed := options[i].Failed()
		explained := slices.ContainsFunc(failed, func(c event.Check) bool { return slices.Contains(why.checks, c) })
		switch {
		case slices.Contains(t.plan.failed, t.def.Methods[i]):
			return t.plan.trouble
		case !explained:
			why.checks = append(failed, why.checks...)
		}
		if t.def.Methods[i].Report == "" {
			break
		}
	}
	if why.checks == nil {
		why.checks = options[chosen].Conditions
	}
	return why
}

// expand turns a method into steps.
func (p *Planner) expand(t *task) {
	method := t.plan.method
	steps, err := p.scripts.Steps(method.Steps, p.context(t.group, t.args))
	if err != nil {
		p.broken(t, err)
		return
	}
	if t.depth >= maxDepth || t.duty.created+len(steps) > maxTasksPerDuty {
		p.broken(t,
			fmt.Errorf("%s:%d: the task keeps breaking into more steps", method.Source.File, method.Source.Line),
		)
		return
	}

	choice := t.last
	for _, s := range steps {
		p.form(t, s.Group, choice)
		t.plan.steps = append(t.plan.steps, p.create(s, t, t.duty, choice))
	}
	if cycle := t.cycle(); cycle != nil {
		p.methodFailed(t, grounds{text: "its steps wait for each other: " + text.List(cycle, "and")}, false, choice)
	}
}

// form makes a split known: an element becomes a unit, and a sub-unit gets its purpose.
func (p *Planner) form(t *task, g *doctrine.Group, cause event.ID) {
	same := func(other *doctrine.Group) bool {
		return other.Purpose == g.Purpose && slices.Equal(other.People, g.People)
	}
	if i := slices.IndexFunc(t.plan.formed, same); i >= 0 {
		g.ID = t.plan.formed[i].ID
		return
	}
	if g.Purpose == "" || same(t.group) {
		return
	}

	if g.Kind == doctrine.Element {
		p.formElement(g, cause)
	} else {
		p.emit(&event.UnitUpdated{Unit: g.ID, Purpose: new(g.Purpose)}, cause)
	}
	t.plan.formed = append(t.plan.formed, g)
}

func (p *Planner) formElement(g *doctrine.Group, cause event.ID) {
	p.ids.element += sides
	g.ID = p.ids.element
	created := &event.UnitCreated{
		Unit:      g.ID,
		Name:      g.Unit.Name + "/" + text.Capital(g.Purpose) + " element",
		Parent:    g.Unit.ID,
		Side:      g.Unit.Side,
		Echelon:   event.Element,
		Members:   g.People,
		Leader:    g.People[0],
		Formation: event.NoFormation,
		Purpose:   g.Purpose,
	}
	if fit := p.known.Fit(g.People); len(fit) > 0 {
		created.Leader = fit[0]
	}
	for _, part := range g.Parts {
		created.Parts = append(created.Parts, part.ID)
	}
	p.emit(created, cause)
}

// cycle returns the steps that can never start because their needs go round in a circle, or nil.
func (t *task) cycle() []string {
	waitsFor := map[*task][]*task{}
	for _, s := range t.plan.steps {
		for _, n := range s.wait.needs {
			waitsFor[s] = append(waitsFor[s], s.achievers(n)...)
		}
	}
	stuck := slices.Clone(t.plan.steps)
	for before := -1; len(stuck) != before; {
		before = len(stuck)
		stuck = slices.DeleteFunc(stuck, func(s *task) bool {
			if slices.ContainsFunc(waitsFor[s], func(other *task) bool { return waitsFor[other] != nil }) {
				return false
			}
			delete(waitsFor, s)
			return true
		})
	}
	var names []string
	for _, s := range stuck {
		names = append(names, s.text())
	}
	return names
}

// dropMethod stops whatever a task's method has going.
func (p *Planner) dropMethod(t *task, reason string) {
	cause := t.last
	for _, s := range t.plan.steps {
		p.end(s, event.Cancelled, reason, cause)
	}
	for _, g := range t.plan.formed {
		if g.Kind == doctrine.Element {
			p.emit(&event.UnitUpdated{Unit: g.ID, Dissolved: true}, cause)
		} else {
			p.emit(&event.UnitUpdated{Unit: g.ID, Purpose: new(string)}, cause)
		}
	}
	p.halt(t)
	p.dropFire(t)
	t.plan.steps = nil
	t.plan.formed = nil
	t.drill = nil
	t.act.action = doctrine.Action{}
}

// methodFailed plans a task afresh: by the same method if that was getting somewhere, or else by the next.
func (p *Planner) methodFailed(t *task, trouble grounds, retry bool, evidence event.ID) {
	if retry && t.plan.retries < maxRetries {
		t.plan.retries++
	} else {
		t.plan.failed = append(t.plan.failed, t.plan.method)
	}
	t.plan.trouble = trouble
	p.update(t, event.TaskUpdated{Status: event.Active, Reason: "planning again, as " + trouble.text}, t.last, evidence)
	p.dropMethod(t, "the plan changed")
	p.chooseMethod(t, evidence)
}

// handOn gives a step that one sub-unit has abandoned to any other that might do it.
func (p *Planner) handOn(t *task, i int) {
	s := t.plan.steps[i]
	if s.status != event.Abandoned || s.among == nil || s.wait.gaveUp {
		return
	}
	s.refused = append(slices.Clip(s.refused), s.group.ID)
	if len(s.candidates()) == 0 {
		s.among = nil
		return
	}
	t.plan.steps[i] = p.create(doctrine.Step{Group: s.among, Task: s.def, Order: s.args}, t, t.duty, s.last)
	t.plan.steps[i].refused = s.refused
}

// reviewSteps settles a task once its steps have.
func (p *Planner) reviewSteps(t *task) {
	s := surveySteps(t)
	if s.hopeless {
		p.methodFailed(t, s.failed.grounds, false, s.failed.last)
		return
	}
	if s.failed != nil && s.failed.lostSurprise {
		const retry = true
		p.methodFailed(t, s.failed.grounds, retry, s.failed.last)
		return
	}
	cause := t.last
	if s.latest != nil {
		cause = s.latest.last
	}

	// A task with no end of its own, or whose steps have none, is in position once they are.
	holdsOn := s.holding && (t.def.Endless || !s.finite)
	switch {
	case s.unready != nil && t.def.Endless:
		p.markUnready(t, s.unready.grounds, s.unready.last)
	case s.working, s.unsettled && !s.finite:
	case holdsOn, t.def.Endless && s.failed == nil:
		p.takePosition(t, cause)
	default:
		p.conclude(t, s.failed, s.gained, cause)
	}
}

// survey is how a task's steps stand. It leaves out those that only follow others.
type survey struct {
	// failed is the first that was abandoned, which is the likeliest root of any trouble.
	// hopeless is set if one was given up for a reason that no other sub-unit could get round.
	failed   *task
	hopeless bool
	// latest is the last to have changed, and unready the first that cannot do its job from its posts.
	latest, unready *task
	// unsettled is set if any has yet to end or take position, and working if the task must wait for such a one.
	unsettled, working bool
	// finite is set if any comes to an end of itself, and holding if any is going on with no end.
	finite, holding bool
	// gained is set if any was completed after some work. One that was over at once found nothing to do.
	gained bool
}

func surveySteps(t *task) survey {
	var s survey
	for _, step := range t.plan.steps {
		if step.unready && s.unready == nil {
			s.unready = step
		}
		if step.following() {
			continue
		}
		if step.status == event.Abandoned {
			s.failed = cmp.Or(s.failed, step)
			s.hopeless = s.hopeless || step.wait.gaveUp
		}
		if s.latest == nil || step.changedAt >= s.latest.changedAt {
			s.latest = step
		}

		endless := step.def.Endless || step.holding()
		if !step.settled() {
			s.unsettled = true
			s.working = s.working || !endless || t.def.Endless
		}
		s.finite = s.finite || !endless
		s.holding = s.holding || endless && step.status == event.Active
		if step.status == event.Complete && step.started && step.changedAt-step.startedAt > graceTime {
			s.gained = true
		}
	}
	return s
}

// conclude completes a task whose steps are over, if its goal holds or it has none and no step failed.
func (p *Planner) conclude(t *task, failed *task, gained bool, cause event.ID) {
	if failed != nil {
		cause = failed.last
	}
	if t.def.Achieves == nil || t.def.Endless {
		if failed != nil {
			p.methodFailed(t, failed.grounds, gained, cause)
		} else {
			p.end(t, event.Complete, "every step is done", cause)
		}
		return
	}

	checks, ok := p.measure(t, t.group, t.def.Achieves)
	if !ok {
		return
	}
	goal := checks[0]
	t.noteGoal(goal)
	if goal.Holds() {
		p.endOn(t, event.Complete, p.achieved(t.group, goal), cause)
		return
	}
	trouble := p.missed(t, goal)
	if failed != nil {
		trouble = failed.grounds
	}
	if !t.status.Ended() { // a fault in a part of the goal has ended it
		p.methodFailed(t, trouble, gained, cause)
	}
}

// noteGoal gives a task all its retries back if its goal is nearer than ever, as it is after each of several lifts.
func (t *task) noteGoal(goal event.Check) {
	const leastGain = 0.001
	gap := math.Abs(goal.Value - goal.Threshold)
	if t.plan.bestGoal == nil || gap < *t.plan.bestGoal-leastGain {
		t.plan.bestGoal = &gap
		t.plan.retries = 0
	}
}

// takePosition puts a task whose people are at their posts in position, for as long as they can do the job from there.
func (p *Planner) takePosition(t *task, cause event.ID) {
	if p.situation(t.group).FitCount() == 0 {
		return // mustAbandon will say so
	}
	checks, ok := p.measure(t, t.group, t.def.ReadyWhen...)
	if !ok {
		return
	}
	lacking := slices.DeleteFunc(checks, event.Check.Holds)
	if len(lacking) > 0 {
		p.markUnready(t, p.groundsOf(t, lacking), cause)
	} else if !t.inPosition {
		p.update(t, event.TaskUpdated{Status: event.Active, Reason: "in position", InPosition: true}, cause)
	}
}

func (p *Planner) markUnready(t *task, why grounds, cause event.ID) {
	if !t.unready {
		p.update(t, event.TaskUpdated{Status: event.Active, Reason: "in place, but " + why.text, NotReady: true}, cause)
		t.grounds = why
	}
}
