package command

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/doctrine"
	"hotwash/internal/model/event"
	"hotwash/nav"
)

// graceTime is how long a condition may be false before a task is abandoned over it.
const graceTime = 3 * event.Second

// task is one node of a unit's plan.
type task struct {
	id     event.TaskID
	def    *doctrine.Task
	args   doctrine.Args
	duty   *duty
	parent *task
	depth  int
	// group is who does it. Until a step for any sub-unit starts, it is all who might.
	group *doctrine.Group
	// among is all who might have done such a step, and refused those who have given it up.
	among   *doctrine.Group
	refused []event.UnitID

	status event.Status
	// grounds is why it has that status.
	grounds           grounds
	started, fallback bool
	inPosition        bool
	// unready is set while its people are at their posts but cannot do the job.
	unready bool
	// lostSurprise is set if its action had to be sudden, and was not. The task above is then planned afresh at once.
	lostSurprise bool
	// changedAt is when its status last changed. Its first event is created, and its latest last.
	changedAt, startedAt event.Tick
	created, last        event.ID
	// nextLook is when its conditions are next measured.
	nextLook event.Tick

	wait         waiter
	plan         planned
	act          acting
	doubtedSince event.Tick
	// drill is the one that it has broken off for, if any.
	drill *task
	// inherited is, for a drill, the conduct of the action that it broke into.
	inherited directive.Conduct
}

// grounds is a reason in words, with the measurements that it was worded from, if any.
type grounds struct {
	text   string
	checks []event.Check
	// spoken is the text as it is said on the radio, if that is shorter.
	spoken string
}

func (g grounds) onTheRadio() string { return cmp.Or(g.spoken, g.text) }

func (t *task) text() string { return t.args.Fill(t.def.Says) }

// create adds a task, which starts out waiting.
func (p *Planner) create(s doctrine.Step, parent *task, d *duty, cause event.ID, evidence ...event.ID) *task {
	p.ids.task += sides
	d.created++
	t := &task{
		id:           p.ids.task,
		def:          s.Task,
		args:         s.Order,
		duty:         d,
		parent:       parent,
		group:        s.Group,
		status:       event.Waiting,
		changedAt:    p.known.Now,
		doubtedSince: event.Never,
	}

	body := &event.TaskCreated{
		Task:  t.id,
		Name:  t.def.Name,
		Unit:  s.Group.ID,
		Text:  t.text(),
		Doing: t.args.Fill(t.def.Doing),
	}
	if s.Group.Any == "" {
		body.Members = s.Group.People
	} else {
		t.among = s.Group
	}
	if parent != nil {
		body.Parent = parent.id
		t.depth = parent.depth + 1
	}
	t.created = p.emit(body, cause, evidence...)
	t.last = t.created
	if place := t.args[doctrine.Target].Place; place != nil {
		body.Target = place.Spoken
		p.lastEmitted().At = new(place.At.Vec)
	}

	if err := p.findNeeds(t); err != nil {
		p.broken(t, err)
	}
	return t
}

// advance is one turn of the planner for a task and all beneath it.
func (p *Planner) advance(t *task) {
	if t.status == event.Waiting {
		p.considerStarting(t)
	}
	if t.status != event.Active || p.mustAbandon(t) {
		return
	}
	if p.interrupt(t) {
		return
	}
	p.react(t)
	if t.status != event.Active {
		return
	}
	if t.act.directive != nil {
		p.watchAction(t)
		return
	}
	for i := 0; i < len(t.plan.steps); i++ {
		p.advance(t.plan.steps[i])
		p.handOn(t, i)
	}
	p.reviewSteps(t)
}

func (p *Planner) update(t *task, change event.TaskUpdated, cause event.ID, evidence ...event.ID) {
	change.Task = t.id
	t.status = change.Status
	t.grounds = grounds{text: change.Reason}
	t.inPosition = change.InPosition
	t.unready = change.NotReady
	t.changedAt = p.known.Now
	t.last = p.emit(&change, cause, evidence...)
	if t.parent != nil {
		for _, sibling := range t.parent.plan.steps {
			sibling.nextLook = 0
		}
	}
}

// end finishes a task, and cancels whatever is still going on beneath it.
func (p *Planner) end(t *task, status event.Status, reason string, cause event.ID, evidence ...event.ID) {
	p.endWith(t, event.TaskUpdated{Status: status, Reason: reason}, cause, evidence...)
}

func (p *Planner) endWith(t *task, change event.TaskUpdated, cause event.ID, evidence ...event.ID) {
	if t.status.Ended() {
		return
	}
	p.update(t, change, cause, evidence...)
	if change.Status == event.Complete {
		t.act.directive = nil // they stay at the posts that they have reached
	}
	p.dropMethod(t, "no longer needed")
}

// endOn ends a task on grounds that were measured.
func (p *Planner) endOn(t *task, status event.Status, why grounds, cause event.ID) {
	if !t.status.Ended() {
		p.end(t, status, why.text, cause)
		t.grounds = why
	}
}

// broken ends a task whose doctrine has a fault.
func (p *Planner) broken(t *task, err error) {
	t.wait.gaveUp = true
	fault := err.Error()
	if t.parent != nil {
		by := t.parent.plan.method.Source
		fault += fmt.Sprintf(", in the step %q from %s:%d", t.def.Name, by.File, by.Line)
	}
	p.endWith(t, event.TaskUpdated{Status: event.Abandoned, Reason: event.ScriptFailed + fault, Fault: fault}, t.last)
}

// measure checks conditions. After a fault in one, it has ended the task and reports false.
func (p *Planner) measure(t *task, g *doctrine.Group, conditions ...*doctrine.Condition) ([]event.Check, bool) {
	var checks []event.Check
	for _, c := range conditions {
		check, err := c.Check(p.scripts, p.context(g, t.args))
		if err != nil {
			p.broken(t, err)
			return nil, false
		}
		checks = append(checks, check)
	}
	return checks, true
}

// decide records a choice among options, and returns the one chosen, or -1.
func (p *Planner) decide(t *task, topic event.Topic, options []event.Option, cause event.ID, evidence ...event.ID) int {
	chosen := event.Choose(options)
	d := &event.Decision{Unit: t.group.ID, Task: t.id, Topic: topic, Options: options}
	if chosen >= 0 {
		d.Options = options[:chosen+1]
		d.Choice = options[chosen].Name
	}
	t.last = p.emit(d, cause, evidence...)
	return chosen
}

// passOver notes, on the choice of route that has just been made, the way that was not taken.
func (p *Planner) passOver(r nav.Route) { p.lastEmitted().Way = r.Path() }

// groundsOf words some measurements as the reason for what a task does.
func (p *Planner) groundsOf(t *task, checks []event.Check) grounds {
	who := t.group.Spoken()
	if t.group.Any != "" {
		who = "each " + string(t.group.Any)
		whole := *t.group
		whole.Any = ""
		parts := whole.Subunits(t.group.Any)
		if len(parts) == 1 {
			who = parts[0].Spoken()
		}
	}
	return grounds{text: p.words.FullList(checks, who), checks: checks, spoken: p.words.Spoken(checks, who)}
}

// achieved words a task's goal as the reason that it is complete.
func (p *Planner) achieved(g *doctrine.Group, goal event.Check) grounds {
	return grounds{text: p.words.Statement(goal, g.Spoken()), checks: []event.Check{goal}}
}

// missed says why a task's goal does not hold: by the parts of it that fail, if doctrine names any.
func (p *Planner) missed(t *task, goal event.Check) grounds {
	parts, _ := p.measure(t, t.group, t.def.GoalParts...)
	failing := slices.DeleteFunc(parts, event.Check.Holds)
	if len(failing) == 0 {
		failing = []event.Check{goal}
	}
	return p.groundsOf(t, failing)
}

// fitness measures what must hold throughout a task, for some people.
func (p *Planner) fitness(t *task, g *doctrine.Group) (event.Option, bool) {
	count := p.situation(g).FitCount()
	fit := event.Check{Condition: anyoneFit, Value: float64(count), Test: event.AtLeast, Threshold: 1}
	if g.Unit.ActsAs() == event.Vehicle {
		fit.Condition = inAction
	}
	if fit.Fails() {
		return event.Option{Name: event.OptionCarryOn, Conditions: []event.Check{fit}}, true
	}
	checks, ok := p.measure(t, g, t.def.AbandonUnless...)
	return event.Option{Name: event.OptionCarryOn, Conditions: checks}, ok
}

// mustAbandon ends a task once a condition that it depends on has been false for a few seconds.
func (p *Planner) mustAbandon(t *task) bool {
	now := p.known.Now
	if now < t.nextLook {
		return false
	}
	t.nextLook = now + 2*event.Second

	carryOn, ok := p.fitness(t, t.group)
	switch {
	case !ok:
		return true
	case carryOn.Open():
		t.doubtedSince = event.Never
	case t.doubtedSince == event.Never:
		t.doubtedSince = now
	case now-t.doubtedSince >= graceTime:
		p.decideToGiveUp(t, carryOn.Conditions, p.casualties(t.group)...)
		p.endOn(t, event.Abandoned, p.groundsOf(t, carryOn.Failed()), t.last)
		return true
	}
	return false
}

func (p *Planner) casualties(g *doctrine.Group) []event.ID {
	var ids []event.ID
	for _, id := range g.People {
		ids = append(ids, p.known.Member(id).Casualty)
	}
	return ids
}

// regroup plans a task again for different people.
func (p *Planner) regroup(t *task, g *doctrine.Group, cause event.ID) {
	if len(g.People) == 0 {
		p.end(t, event.Cancelled, "all its people have orders of their own", t.last, cause)
		return
	}
	t.group = g
	change := event.TaskUpdated{
		Status:   t.status,
		Reason:   "reorganised",
		Members:  slices.Clone(g.People),
		Vehicles: t.borrowedIDs(),
	}
	p.update(t, change, t.created, cause)
	if t.status == event.Active {
		p.dropMethod(t, "the unit was reorganised")
		t.plan.begun = t.last
		p.chooseMethod(t)
	}
}

func withinTimeLimit(condition string, elapsed, limit event.Tick) event.Check {
	return event.Check{Condition: condition, Value: elapsed.Seconds(), Test: event.AtMost, Threshold: limit.Seconds()}
}
