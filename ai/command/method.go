package command

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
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
		if slices.Contains(t.failed, m) {
			tried := given(untried, false)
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
	if !t.def.Reactive || p.known.Now%event.Second != 0 {
		return
	}
	options, ok := p.methodOptions(t)
	chosen := event.Choose(options)
	if ok && (chosen < 0 || t.def.Methods[chosen] != t.method) {
		p.update(t, event.TaskUpdated{Status: event.Active, Reason: "the situation has changed"}, t.begun)
		p.dropMethod(t, "the situation changed")
		p.chooseMethod(t, p.latestContact(t))
	}
}

func (p *Planner) chooseMethod(t *task, evidence ...event.ID) {
	options, ok := p.methodOptions(t)
	if !ok {
		return
	}
	chosen := p.decide(t, event.TopicMethod, options, t.begun, evidence...)
	if chosen < 0 {
		p.endOn(t, event.Abandoned, p.whyNoMethod(t, options), t.last)
		return
	}
	t.method = t.def.Methods[chosen]
	p.announce(t, t.method.Report, whyThisMethod(t, options))
	if t.method.Act != nil {
		p.act(t)
	} else {
		p.expand(t)
	}
}

// whyNoMethod gives what went wrong with the last method that was tried, or else what rules out the last resort.
func (p *Planner) whyNoMethod(t *task, options []event.Option) grounds {
	if t.trouble.text != "" {
		return t.trouble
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
		case slices.Contains(t.failed, t.def.Methods[i]):
			return t.trouble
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
	steps, err := t.method.Steps(p.context(t.group, t.args))
	if err == nil && (t.depth >= maxDepth || t.duty.created+len(steps) > maxTasksPerDuty) {
		err = fmt.Errorf("%s:%d: the task keeps breaking into more steps", t.method.Source.File, t.method.Source.Line)
	}
	if err != nil {
		p.broken(t, err)
		return
	}
	plan := t.last
	for _, s := range steps {
		p.form(t, s.Group, plan)
		t.steps = append(t.steps, p.create(s, t, t.duty, plan))
	}
	if cycle := t.cycle(); cycle != nil {
		p.methodFailed(t, grounds{text: "its steps wait for each other: " + text.List(cycle, "and")}, false, plan)
	}
}

// form makes a split known: an element becomes a unit, and a sub-unit gets its purpose.
func (p *Planner) form(t *task, g *doctrine.Group, cause event.ID) {
	same := func(other *doctrine.Group) bool {
		return other.Purpose == g.Purpose && slices.Equal(other.People, g.People)
	}
	if i := slices.IndexFunc(t.formed, same); i >= 0 {
		g.ID = t.formed[i].ID
		return
	}
	switch {
	case g.Purpose == "" || same(t.group):
		return
	case g.Kind != doctrine.Element:
		p.emit(&event.UnitUpdated{Unit: g.ID, Purpose: &g.Purpose}, cause)
	default:
		p.ids.element += sides
		g.ID = p.ids.element
		created := &event.UnitCreated{
			Unit: g.ID, Name: g.Unit.Name + "/" + text.Capital(g.Purpose) + " element", Parent: g.Unit.ID, Side: g.Unit.Side,
			Echelon: event.Element, Members: g.People, Leader: append(p.known.Fit(g.People), g.People[0])[0], Formation: event.NoFormation, Purpose: g.Purpose,
		}
		for _, part := range g.Parts {
			created.Parts = append(created.Parts, part.ID)
		}
		p.emit(created, cause)
	}
	t.formed = append(t.formed, g)
}

// cycle returns the steps that can never start because their needs go round in a circle, or nil.
func (t *task) cycle() []string {
	waitsFor := map[*task][]*task{}
	for _, s := range t.steps {
		for _, n := range s.needs {
			waitsFor[s] = append(waitsFor[s], s.achievers(n)...)
		}
	}
	stuck := slices.Clone(t.steps)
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
	for _, s := range t.steps {
		p.end(s, event.Cancelled, reason, cause)
	}
	for _, g := range t.formed {
		if g.Kind == doctrine.Element {
			p.emit(&event.UnitUpdated{Unit: g.ID, Dissolved: true}, cause)
		} else {
			p.emit(&event.UnitUpdated{Unit: g.ID, Purpose: new(string)}, cause)
		}
	}
	p.halt(t)
	t.steps = nil
	t.formed = nil
	t.drill = nil
	t.action = doctrine.Action{}
}

// methodFailed plans a task afresh: by the same method if that was getting somewhere, or else by the next.
func (p *Planner) methodFailed(t *task, trouble grounds, retry bool, evidence event.ID) {
	if retry && t.retries < maxRetries {
		t.retries++
	} else {
		t.failed = append(t.failed, t.method)
	}
	t.trouble = trouble
	p.update(t, event.TaskUpdated{Status: event.Active, Reason: "planning again, as " + trouble.text}, t.last, evidence)
	p.dropMethod(t, "the plan changed")
	p.chooseMethod(t, evidence)
}

// handOn gives a step that one sub-unit has abandoned to any other that might do it.
func (p *Planner) handOn(t *task, i int) {
	s := t.steps[i]
	if s.status != event.Abandoned || s.among == nil || s.gaveUp {
		return
	}
	s.refused = append(slices.Clip(s.refused), s.group.ID)
	if len(s.candidates()) == 0 {
		s.among = nil
		return
	}
	t.steps[i] = p.create(doctrine.Step{Group: s.among, Task: s.def, Order: s.args}, t, t.duty, s.last)
	t.steps[i].refused = s.refused
}

// reviewSteps settles a task once its steps have.
func (p *Planner) reviewSteps(t *task) {
	var failed, latest *task
	working := false
	finite := false
	holding := false
	gained := false
	for _, s := range t.steps {
		if s.gaveUp && s.status == event.Abandoned && !s.following() {
			failed = cmp.Or(failed, s) // a step that failed before it is the likelier root of the trouble
			p.methodFailed(t, failed.grounds, false, failed.last)
			return
		}
		if s.following() {
			continue
		}
		if s.status == event.Abandoned && failed == nil {
			failed = s
		}
		if latest == nil || s.changedAt >= latest.changedAt {
			latest = s
		}
		endless := s.def.Endless || s.holding()
		working = working || !s.settled() && (!endless || t.def.Endless)
		finite = finite || !endless
		holding = holding || endless && s.status == event.Active
		gained = gained || s.status == event.Complete && s.started && s.changedAt-s.startedAt > graceTime // one that was over at once found nothing to do
	}
	cause := t.last
	if latest != nil {
		cause = latest.last
	}
	unready := slices.IndexFunc(t.steps, func(s *task) bool { return s.unready })
	switch {
	case unready >= 0 && t.def.Endless:
		p.markUnready(t, t.steps[unready].grounds, t.steps[unready].last)
	case working || !finite && slices.ContainsFunc(t.steps, func(s *task) bool { return !s.settled() && !s.following() }):
	case holding && (t.def.Endless || !finite), t.def.Endless && failed == nil:
		p.takePosition(t, cause)
	default:
		p.conclude(t, failed, gained, cause)
	}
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
	if t.bestGoal == nil || gap < *t.bestGoal-leastGain {
		t.bestGoal = &gap
		t.retries = 0
	}
}

// takePosition puts a task whose people are at their posts in position, for as long as they can do the job from there.
func (p *Planner) takePosition(t *task, cause event.ID) {
	if p.situation(t.group).Count((*knowledge.Member).Fit) == 0 {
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
