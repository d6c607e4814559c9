package narrate

import (
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/model/event"
)

// WhyPerson answers for one person: what they are doing with their feet and their weapon, and whose order is behind it.
func (m *Moment) WhyPerson(p *facts.Person) (string, []facts.Link) {
	action := p.Decisions[event.TopicAction].Until(m.At).Last()
	fire := p.Decisions[event.TopicFire].Until(m.At).Last()
	if action == nil {
		chain := m.Follow(p.Created, p.Unit)
		return Sentences("I have not decided anything yet", m.Origin(chain)), chain
	}
	if hurt := p.Casualties.Until(m.At).Last(); hurt != nil {
		return m.whyHurt(p, hurt, action)
	}
	if yielded := p.Surrender(m.At); yielded != nil {
		return m.whyPrisoner(p, yielded)
	}
	var chain []facts.Link
	feet := fmt.Sprintf("since %s I have been %s%s", action.Tick, m.Activity(action), m.Because(action, "I"))
	lines := []string{feet}
	if fire != nil && m.worthTelling(fire) {
		m.Cite(fire)
		lines = []string{"I am " + m.Activity(fire) + m.Because(fire, "I"), feet}
		chain = []facts.Link{m.decisionLink(fire, "I am "+m.Activity(fire))}
	}
	if p.Held(m.At) != nil { // no task accounts for the trainee
		chain = append(chain, m.Follow(action, p.Unit)...)
		return Sentences(append(lines, "the trainee has my controls")...), chain
	}
	purpose, causes := m.purpose(p, action)
	chain = append(chain, causes...)
	if p.Side == event.Civilian {
		return Sentences(lines...), chain
	}
	return Sentences(Clauses(lines...), purpose, m.Origin(chain)), chain
}

// worthTelling leaves out a soldier's holding his fire when he simply has nothing to fire at.
func (m *Moment) worthTelling(fire *event.Event) bool {
	options := fire.Body.(*event.Decision).Options

	// Each option to fire begins with two conditions: that he may fire, and that there is something to fire at. He
	// measures any more only if both of those hold.
	const opening = 2
	forbiddenToFire := options[0].Conditions[0].Fails()
	hadATarget := slices.ContainsFunc(options, func(o event.Option) bool { return len(o.Conditions) > opening })
	return forbiddenToFire || hadATarget
}

// purpose says which task a soldier's decision serves, and gives the causes. If that task is over or has gone on
// without him, he is still acting on its last word, and it is his unit's present task that accounts for him.
func (m *Moment) purpose(p *facts.Person, decision *event.Event) (string, []facts.Link) {
	served := m.Served(decision)
	duty := p.Unit.Duty(m.At)
	if duty != nil && duty != served && !m.stillHas(served, p) {
		m.Cite(decision)
		own := m.decisionLink(decision, "I am "+m.Activity(decision))
		return m.standingOf(duty, p.Unit), slices.Insert(m.Follow(m.Latest(duty), p.Unit), 0, own)
	}
	if served == nil {
		return "", m.Follow(decision, p.Unit)
	}
	return m.standingOf(served, p.Unit), m.Follow(decision, p.Unit)
}

// stillHas reports whether a task is going on, with someone in it. It is false for no task.
func (m *Moment) stillHas(t *facts.Task, p *facts.Person) bool {
	if t == nil {
		return false
	}
	s := t.State(m.At)
	return !s.Status.Ended() && slices.Contains(s.Members, p.Entity)
}

// standingOf says how a task is going, and what it is part of.
func (m *Moment) standingOf(t *facts.Task, speaker *facts.Unit) string {
	return Clauses(m.Progress(t, speaker), m.PartOf(t, speaker))
}

// WhyUnit answers for a unit: its task, how its steps stand, the choices behind it, and the order.
func (m *Moment) WhyUnit(u *facts.Unit) (string, []facts.Link) {
	const mostReasons = 2
	if u.Echelon == event.Company {
		return m.whyCompany(u)
	}
	t := u.Duty(m.At)
	isIdleCrowd := t == nil && u.Side == event.Civilian
	if leader := m.Person(u.State(m.At).Leader); leader != nil && (isIdleCrowd || leader.IsVehicle()) {
		return m.WhyPerson(leader)
	}
	if t == nil {
		chain := m.Follow(u.Created, u)
		return Sentences("we are staying where we are", m.Origin(chain)), chain
	}

	steps := stepReport{focus: t}
	choices := ""
	if status := t.State(m.At).Status; status == event.Active {
		steps = m.reportSteps(t, u)
		choices = m.Choices(t)
	} else if status == event.Complete {
		choices = m.choice(t, m.changeOfMethod(t))
	}
	reasons := slices.Concat(steps.urgent, m.CommonActivities(u), []string{choices}, steps.others)
	reasons = slices.DeleteFunc(reasons, func(reason string) bool { return reason == "" })
	reasons = reasons[:min(len(reasons), mostReasons)]

	chain := m.Follow(m.Latest(steps.focus), u)
	return Sentences(m.standingOf(t, u), Clauses(reasons...), m.Origin(chain)), chain
}

// stepReport is how the steps of a task stand, a clause each.
type stepReport struct {
	// focus is the first step that is held up, or else the task itself.
	focus *facts.Task
	// urgent is about that step and any drills, which are the first things to tell.
	urgent, others []string
}

func (m *Moment) reportSteps(t *facts.Task, u *facts.Unit) stepReport {
	report := stepReport{focus: t}
	about := t // "it" is this task's target, until a step brings up another
	for _, step := range m.LiveSteps(t, u) {
		m.Cite(step.State(m.At).Since)
		if step.Target != t.Target {
			about = nil
		}
		clause := WithTargetAsIt(m.Progress(step, u), about)
		switch {
		case report.focus == t && m.HoldUp(step) != "":
			report.focus = step
			report.urgent = []string{clause}
		case step.Decision(event.TopicDrill, m.At) != nil:
			report.urgent = append(report.urgent, clause)
		default:
			report.others = append(report.others, clause)
		}
	}
	return report
}

// CommonActivities says what a third or more of a unit's men are doing with their feet and with their weapons, if it
// is out of the ordinary. Casualties and prisoners make no more decisions, so their last ones are left out.
func (m *Moment) CommonActivities(u *facts.Unit) (lines []string) {
	fit := slices.DeleteFunc(slices.Clone(u.People), func(p *facts.Person) bool {
		return p.Health(m.At) != event.Fit || p.Surrender(m.At) != nil
	})
	for _, topic := range []event.Topic{event.TopicAction, event.TopicFire} {
		doing, decisions := m.commonestActivity(fit, topic)
		if len(decisions) < 2 || 3*len(decisions) < len(fit) {
			continue
		}
		first := decisions[0]
		m.Cite(first)
		line := fmt.Sprintf("%d of us are %s", len(decisions), doing)
		if reason, given := strings.CutPrefix(m.Because(first, "I"), " because "); given {
			line += fmt.Sprintf(": %s says \"%s\"", m.NameOf(DecisionOf(first).Entity), reason)
		}
		lines = append(lines, line)
	}
	return lines
}

// commonestActivity returns what most of some people have chosen on a topic, with each one's decision. An option that
// has no wording for a group is too ordinary to count.
func (m *Moment) commonestActivity(people []*facts.Person, topic event.Topic) (most string, decisions []*event.Event) {
	alike := map[string][]*event.Event{}
	for _, p := range people {
		e := p.Decisions[topic].Until(m.At).Last()
		if e == nil || topic == event.TopicFire && !m.worthTelling(e) {
			continue
		}
		doing := m.Words.Options[DecisionOf(e).Choice].Many
		if doing == "" {
			continue
		}
		alike[doing] = append(alike[doing], e)
		if len(alike[doing]) > len(alike[most]) {
			most = doing
		}
	}
	return most, alike[most]
}

func (m *Moment) whyCompany(u *facts.Unit) (string, []facts.Link) {
	var chain []facts.Link
	text := m.eachPart(u, func(_ *facts.Unit, duty *facts.Task) string {
		own := m.Follow(duty.Created, u)
		chain = append(chain, own...)
		return Clauses(m.Progress(duty, u), m.Origin(own))
	})
	return text, chain
}

// LiveSteps lists the first few steps that are under way, and the first that waits, as far as they concern a unit.
func (m *Moment) LiveSteps(t *facts.Task, u *facts.Unit) []*facts.Task {
	const mostActive = 3
	var active, waiting []*facts.Task
	for _, step := range m.Steps(t) {
		s := step.State(m.At)
		if len(s.Members) > 0 && !overlap(s.Members, u.Members) {
			continue
		}
		if s.Status == event.Active && len(active) < mostActive {
			active = append(active, step)
		} else if s.Status == event.Waiting && len(waiting) == 0 {
			waiting = append(waiting, step)
		}
	}
	return append(active, waiting...)
}

func overlap(some, others []event.EntityID) bool {
	return slices.ContainsFunc(some, func(id event.EntityID) bool { return slices.Contains(others, id) })
}

func containsAll(whole, part []event.EntityID) bool {
	for _, id := range part {
		if !slices.Contains(whole, id) {
			return false
		}
	}
	return true
}

// Latest returns the task's own last event: a change of status, a decision or a route.
func (m *Moment) Latest(t *facts.Task) *event.Event {
	last := t.Created
	for _, h := range []facts.History{t.Updates, t.Decisions, t.Routes} {
		e := h.Until(m.At).Last()
		if e != nil && e.ID > last.ID {
			last = e
		}
	}
	return last
}

// inReserve reports whether a task has steps under way, and a unit has a part in none of them.
func (m *Moment) inReserve(t *facts.Task, u *facts.Unit) bool {
	return len(m.Steps(t)) > 0 && !slices.ContainsFunc(m.LiveSteps(t, u), func(step *facts.Task) bool {
		return step.State(m.At).Status == event.Active
	})
}

// WithTargetAsIt says "it" for a task's target, in a sentence that follows one about the task.
func WithTargetAsIt(text string, t *facts.Task) string {
	if t == nil || t.Target == "" {
		return text
	}
	return strings.ReplaceAll(text, t.Target, "it")
}

// HoldUp words what a waiting task is waiting for, other than its turn.
func (m *Moment) HoldUp(t *facts.Task) string {
	s := t.State(m.At)
	e := t.Decision(event.TopicStart, m.At)
	if s.Status != event.Waiting || e == nil {
		return ""
	}
	who := s.Unit.Short()
	if len(s.Members) == 0 {
		who = "whoever is to do it"
	}
	return m.Words.FullList(slices.DeleteFunc(m.Telling(e), func(c event.Check) bool {
		return c.Condition == event.UnitFree
	}), who)
}

// Progress says how a task stands, as a whole clause.
func (m *Moment) Progress(t *facts.Task, speaker *facts.Unit) string {
	s := t.State(m.At)
	who := m.Doer(t, speaker)
	is := "is"
	if containsAll(s.Members, speaker.Members) && speaker.Echelon != event.Company {
		who = "we"
	}
	if who == "we" {
		is = "are"
	}
	holdUp := m.HoldUp(t)
	switch {
	case s.Status == event.Waiting && holdUp == "":
		return fmt.Sprintf("%s will %s next", who, t.Text)
	case s.Status == event.Waiting && len(s.Members) == 0:
		return fmt.Sprintf("nobody can %s yet because %s", t.Text, holdUp)
	case s.Status == event.Waiting:
		return fmt.Sprintf("%s %s waiting to %s because %s", who, is, t.Text, holdUp)
	case s.InPosition:
		return fmt.Sprintf("%s %s in position, %s", who, is, t.Doing)
	case s.Status == event.Active && who == "we" && s.Unit != speaker && m.inReserve(t, speaker):
		return fmt.Sprintf("we are standing by while %s is %s", s.Unit.Short(), t.Doing)
	case s.Status == event.Active:
		return fmt.Sprintf("%s %s %s", who, is, t.Doing)
	case s.Status == event.Complete:
		return fmt.Sprintf("%s finished %s at %s", who, t.Doing, s.Since.Tick)
	case s.Status == event.Abandoned:
		return fmt.Sprintf("%s gave up %s at %s because %s", who, t.Doing, s.Since.Tick, s.Reason)
	}
	return fmt.Sprintf("%s stopped %s at %s: %s", who, t.Doing, s.Since.Tick, s.Reason)
}

// Choices gives the measurements behind the drill that began a task, a change of its method, its route, its method or
// its start: the first of these that has any and still matters.
func (m *Moment) Choices(t *facts.Task) string {
	s := t.State(m.At)
	decisions := []*event.Event{t.Decision(event.TopicDrill, m.At), m.changeOfMethod(t)}
	if !s.InPosition {
		decisions = append(decisions, t.Decision(event.TopicRoute, m.At))
	}
	decisions = append(decisions, t.Decision(event.TopicMethod, m.At), t.Decision(event.TopicStart, m.At))
	for _, e := range decisions {
		if choice := m.choice(t, e); choice != "" {
			return choice
		}
	}
	if route := t.Routes.Until(m.At).Last(); route != nil && !s.InPosition {
		return m.RouteChoice(t, route)
	}
	return ""
}

// choice words one of a task's decisions. It is empty for none, or for one that nothing tells about.
func (m *Moment) choice(t *facts.Task, e *event.Event) string {
	if e == nil || len(m.Telling(e)) == 0 {
		return ""
	}
	m.Cite(e)
	because := m.Because(e, t.State(m.At).Unit.Short())
	return fmt.Sprintf("at %s, %s%s", e.Tick, m.UnitChoice(e), WithTargetAsIt(because, t))
}

// changeOfMethod returns a task's last choice of method, if it set out by another. Otherwise it is nil.
func (m *Moment) changeOfMethod(t *facts.Task) *event.Event {
	last := t.Decision(event.TopicMethod, m.At)
	for _, e := range t.Decisions.Until(m.At) {
		if first := DecisionOf(e); first.Topic == event.TopicMethod && first.Choice != DecisionOf(last).Choice {
			return last
		}
	}
	return nil
}

// PartOf names the tasks above one.
func (m *Moment) PartOf(t *facts.Task, speaker *facts.Unit) string {
	root := t.Root()
	if t == root {
		return ""
	}
	whose := root.State(m.At).Unit.Name + "'s"
	if root.State(m.At).Unit == speaker {
		whose = "our"
	}
	if t.Above == root {
		return fmt.Sprintf("that is part of %s task to %s", whose, root.Text)
	}
	return fmt.Sprintf(
		"that is a step to %s, as part of %s task to %s",
		t.Above.Text,
		whose,
		WithTargetAsIt(root.Text, t.Above),
	)
}

// Origin words where a chain of causes ends.
func (m *Moment) Origin(chain []facts.Link) string {
	drill := false
	for _, link := range chain {
		d, ok := link.Event.Body.(*event.Decision)
		if ok && d.Topic == event.TopicDrill {
			drill = true
		}
		o, isOrder := link.Event.Body.(*event.Order)
		if !isOrder {
			continue
		}
		if drill {
			return fmt.Sprintf(
				"that is a drill, which needs no order; the last order was \"%s\", %s",
				o.Text,
				m.source(link.Event, o),
			)
		}
		given := fmt.Sprintf("the order was \"%s\", %s", o.Text, m.source(link.Event, o))
		if made := m.estimateBehind(link.Event); made != nil {
			return Sentences(given, m.Estimate(made))
		}
		return given
	}
	return "nobody has given any orders"
}

// source says who gave an order, and when.
func (m *Moment) source(e *event.Event, o *event.Order) string {
	switch o.Source {
	case event.FromPlan:
		text := fmt.Sprintf("from the %s phase of the plan, which began at %s", o.Phase, e.Tick)
		for _, id := range e.Evidence {
			if began := m.Event(id); began != nil {
				phase, ok := began.Body.(*event.Phase)
				if ok && e.Tick > 0 {
					text += " " + phase.Reason
				}
			}
		}
		return text
	case event.FromControls:
		return "from the commander's controls at " + e.Tick.String()
	case event.FromInstructor:
		return "given at " + e.Tick.String() + " by the instructor"
	case event.FromScript:
		cause := m.Cause(e)
		if cause != nil && cause.Body.Type() == "order" {
			return "given at " + e.Tick.String() + " by the instructor"
		}
		return "given at " + e.Tick.String() + " by higher command, through one of the mission's triggers"
	}
	return "given by the commander at " + e.Tick.String()
}

// RouteChoice words what settled a route.
func (m *Moment) RouteChoice(t *facts.Task, e *event.Event) string {
	m.Cite(e)
	route := e.Body.(*event.Route)
	unit := t.State(m.At).Unit
	d := m.Cause(e)
	switch {
	case route.Ordered:
		return fmt.Sprintf(
			"we are keeping to the route that we were given (%.0f m, %.0f m of it in the enemy's view)",
			route.Length,
			route.Exposed,
		)
	case d != nil && d.Body.Type() == "decision" && DecisionOf(d).Topic == event.TopicRoute:
		m.Cite(d)
		return fmt.Sprintf("at %s, %s%s", d.Tick, m.UnitChoice(d), m.Because(d, unit.Short()))
	case unit.Echelon == event.Vehicle:
		return fmt.Sprintf("we took the quickest way (%.0f m)", route.Length)
	}
	return fmt.Sprintf("we knew of no enemy, so we took the quickest way (%.0f m)", route.Length)
}
