package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/event"
	"hotwash/internal/ledger"
)

// whyPerson answers for one person: what they are doing with their feet and their weapon, and whose order is behind it.
func (m *moment) whyPerson(p *ledger.Person) (string, []ledger.Link) {
	action, fire := p.Decisions[event.TopicAction].Until(m.at).Last(), p.Decisions[event.TopicFire].Until(m.at).Last()
	if action == nil {
		chain := m.follow(p.Created, p.Unit)
		return sentences("I have not decided anything yet", m.origin(chain)), chain
	}
	if hurt := p.Casualties.Until(m.at).Last(); hurt != nil {
		return m.whyHurt(p, hurt, action)
	}
	if yielded := p.Surrender(m.at); yielded != nil {
		return m.whyPrisoner(p, yielded)
	}
	var chain []ledger.Link
	feet := fmt.Sprintf("since %s I have been %s%s", action.Tick, m.activity(action), m.because(action, "I"))
	lines := []string{feet}
	if fire != nil && m.worthTelling(fire) {
		m.cite(fire)
		lines, chain = []string{"I am " + m.activity(fire) + m.because(fire, "I"), feet}, []ledger.Link{m.decisionLink(fire, "I am "+m.activity(fire))}
	}
	if p.Held(m.at) != nil { // no task accounts for the trainee
		chain = append(chain, m.follow(action, p.Unit)...)
		return sentences(append(lines, "the trainee has my controls")...), chain
	}
	purpose, causes := m.purpose(p, action)
	if chain = append(chain, causes...); p.Side == event.Civilian {
		return sentences(lines...), chain
	}
	return sentences(clauses(lines...), purpose, m.origin(chain)), chain
}

// worthTelling leaves out a soldier's holding his fire when he simply has nothing to fire at.
func (m *moment) worthTelling(fire *event.Event) bool {
	options := fire.Body.(*event.Decision).Options
	return options[0].Conditions[0].Fails() || slices.ContainsFunc(options, func(o event.Option) bool { return len(o.Conditions) > 2 })
}

// purpose says which task a soldier's decision serves, and gives the causes. If that task is over or has gone on
// without him, he is still acting on its last word, and it is his unit's present task that accounts for him.
func (m *moment) purpose(p *ledger.Person, decision *event.Event) (string, []ledger.Link) {
	served, duty := m.served(decision), p.Unit.Duty(m.at)
	if served != nil && !served.State(m.at).Status.Ended() && slices.Contains(served.State(m.at).Members, p.Entity) || duty == nil || duty == served {
		if served == nil {
			return "", m.follow(decision, p.Unit)
		}
		return clauses(m.progress(served, p.Unit), m.partOf(served, p.Unit)), m.follow(decision, p.Unit)
	}
	m.cite(decision)
	own := m.decisionLink(decision, "I am "+m.activity(decision))
	return clauses(m.progress(duty, p.Unit), m.partOf(duty, p.Unit)), append([]ledger.Link{own}, m.follow(m.latest(duty), p.Unit)...)
}

// whyUnit answers for a unit: its task, how its steps stand, the choices behind it, and the order.
func (m *moment) whyUnit(u *ledger.Unit) (string, []ledger.Link) {
	if u.Echelon == event.Company {
		return m.whyCompany(u)
	}
	t := u.Duty(m.at)
	if leader := m.Person(u.State(m.at).Leader); leader != nil && (t == nil && u.Side == event.Civilian || leader.IsVehicle()) {
		return m.whyPerson(leader)
	}
	if t == nil {
		chain := m.follow(u.Created, u)
		return sentences("we are staying where we are", m.origin(chain)), chain
	}
	const mostReasons = 2
	var held, steps []string
	focus, choices := t, ""
	if t.State(m.at).Status == event.Active {
		about := t // "it" is this task's target, until a step brings up another
		for _, step := range m.liveSteps(t, u) {
			if m.cite(step.State(m.at).Since); step.Target != t.Target {
				about = nil
			}
			if line := again(m.progress(step, u), about); focus == t && m.holdUp(step) != "" {
				focus, held = step, []string{line}
			} else if step.Decision(event.TopicDrill, m.at) != nil { // a drill is the first thing to tell
				held = append(held, line)
			} else {
				steps = append(steps, line)
			}
		}
		choices = m.choices(t)
	}
	reasons := slices.DeleteFunc(slices.Concat(held, m.mood(u), []string{choices}, steps), func(s string) bool { return s == "" })
	chain := m.follow(m.latest(focus), u)
	return sentences(clauses(m.progress(t, u), m.partOf(t, u)), clauses(reasons[:min(len(reasons), mostReasons)]...), m.origin(chain)), chain
}

// whyNow answers why a soldier or a unit is doing what he is.
func (m *moment) whyNow(who ledger.Subject) reply {
	said := reply{read: why}
	if who.Person != nil {
		said.text, said.chain = m.whyPerson(who.Person)
		return said
	}
	said.text, said.chain = m.whyUnit(who.Unit)
	if t := cmp.Or(m.heldStep(who), who.Unit.Duty(m.at)); t != nil && who.Unit.Echelon != event.Company {
		said.hindsight = m.fate(t)
	}
	return said
}

// mood says what a third or more of a unit's men are doing with their feet and with their weapons, if it is out of the ordinary.
func (m *moment) mood(u *ledger.Unit) (lines []string) {
	fit := slices.DeleteFunc(slices.Clone(u.People), func(p *ledger.Person) bool { return p.Health(m.at) != event.Fit })
	for _, topic := range []event.Topic{event.TopicAction, event.TopicFire} {
		alike, most := map[string][]*event.Event{}, ""
		for _, p := range fit {
			if e := p.Decisions[topic].Until(m.at).Last(); e != nil && (topic == event.TopicAction || m.worthTelling(e)) {
				doing := m.words.Options[e.Body.(*event.Decision).Choice].Many
				if alike[doing] = append(alike[doing], e); doing != "" && (most == "" || len(alike[doing]) > len(alike[most])) {
					most = doing
				}
			}
		}
		if n := len(alike[most]); most != "" && 3*n >= len(fit) && n > 1 {
			e := alike[most][0]
			m.cite(e)
			line := fmt.Sprintf("%d of us are %s", n, most)
			if reason, given := strings.CutPrefix(m.because(e, "I"), " because "); given {
				line += fmt.Sprintf(": %s says \"%s\"", m.nameOf(e.Body.(*event.Decision).Entity), reason)
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func (m *moment) whyCompany(u *ledger.Unit) (string, []ledger.Link) {
	var chain []ledger.Link
	text := m.eachPart(u, func(_ *ledger.Unit, duty *ledger.Task) string {
		own := m.follow(duty.Created, u)
		chain = append(chain, own...)
		return clauses(m.progress(duty, u), m.origin(own))
	})
	return text, chain
}

// liveSteps lists the first few steps that are under way, and the first that waits, as far as they concern a unit.
func (m *moment) liveSteps(t *ledger.Task, u *ledger.Unit) []*ledger.Task {
	const mostActive = 3
	var active, waiting []*ledger.Task
	for _, step := range m.steps(t) {
		s := step.State(m.at)
		if len(s.Members) > 0 && !slices.ContainsFunc(s.Members, func(id event.EntityID) bool { return slices.Contains(u.Members, id) }) {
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

// latest returns the task's own last event: a change of status, a decision or a route.
func (m *moment) latest(t *ledger.Task) *event.Event {
	last := t.Created
	for _, h := range []ledger.History{t.Updates, t.Decisions, t.Routes} {
		if e := h.Until(m.at).Last(); e != nil && e.ID > last.ID {
			last = e
		}
	}
	return last
}

// inReserve reports whether a task has steps under way, and a unit has a part in none of them.
func (m *moment) inReserve(t *ledger.Task, u *ledger.Unit) bool {
	return len(m.steps(t)) > 0 && !slices.ContainsFunc(m.liveSteps(t, u), func(step *ledger.Task) bool { return step.State(m.at).Status == event.Active })
}

// again says "it" for a task's target, in a sentence that follows one about the task.
func again(text string, t *ledger.Task) string {
	if t == nil || t.Target == "" {
		return text
	}
	return strings.ReplaceAll(text, t.Target, "it")
}

// holdUp words what a waiting task is waiting for, other than its turn.
func (m *moment) holdUp(t *ledger.Task) string {
	s, e := t.State(m.at), t.Decision(event.TopicStart, m.at)
	if s.Status != event.Waiting || e == nil {
		return ""
	}
	who := s.Unit.Short()
	if len(s.Members) == 0 {
		who = "whoever is to do it"
	}
	return m.words.FullList(slices.DeleteFunc(m.telling(e), func(c event.Check) bool { return c.Condition == event.UnitFree }), who)
}

// progress says how a task stands, as a whole clause.
func (m *moment) progress(t *ledger.Task, speaker *ledger.Unit) string {
	s, who, is := t.State(m.at), m.doer(t, speaker), "is"
	if !slices.ContainsFunc(speaker.Members, func(id event.EntityID) bool { return !slices.Contains(s.Members, id) }) && speaker.Echelon != event.Company {
		who = "we"
	}
	if who == "we" {
		is = "are"
	}
	switch holdUp := m.holdUp(t); {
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

// choices gives the measurements behind a task's route, its method or its start, the first of these that has any and still matters.
func (m *moment) choices(t *ledger.Task) string {
	s := t.State(m.at)
	for _, topic := range []event.Topic{event.TopicDrill, event.TopicRoute, event.TopicMethod, event.TopicStart} {
		if e := t.Decision(topic, m.at); e != nil && len(m.telling(e)) > 0 && (topic != event.TopicRoute || !s.InPosition) {
			m.cite(e)
			return fmt.Sprintf("at %s, %s%s", e.Tick, m.unitChoice(e), again(m.because(e, s.Unit.Short()), t))
		}
	}
	if e := t.Routes.Until(m.at).Last(); e != nil && !s.InPosition {
		return m.routeChoice(t, e)
	}
	return ""
}

// partOf names the tasks above one.
func (m *moment) partOf(t *ledger.Task, speaker *ledger.Unit) string {
	root := t.Root()
	if t == root {
		return ""
	}
	whose := root.State(m.at).Unit.Name + "'s"
	if root.State(m.at).Unit == speaker {
		whose = "our"
	}
	if t.Above == root {
		return fmt.Sprintf("that is part of %s task to %s", whose, root.Text)
	}
	return fmt.Sprintf("that is a step to %s, as part of %s task to %s", t.Above.Text, whose, again(root.Text, t.Above))
}

// origin words where a chain of causes ends.
func (m *moment) origin(chain []ledger.Link) string {
	drill := false
	for _, link := range chain {
		if d, ok := link.Event.Body.(*event.Decision); ok && d.Topic == event.TopicDrill {
			drill = true
		}
		if o, ok := link.Event.Body.(*event.Order); ok && drill {
			return fmt.Sprintf("that is a drill, which needs no order; the last order was \"%s\", %s", o.Text, m.source(link.Event, o))
		} else if ok {
			return fmt.Sprintf("the order was \"%s\", %s", o.Text, m.source(link.Event, o))
		}
	}
	return "nobody has given any orders"
}

// source says who gave an order, and when.
func (m *moment) source(e *event.Event, o *event.Order) string {
	switch o.Source {
	case event.FromPlan:
		text := fmt.Sprintf("from the %s phase of the plan, which began at %s", o.Phase, e.Tick)
		for _, id := range e.Evidence {
			if began := m.Event(id); began != nil {
				if phase, ok := began.Body.(*event.Phase); ok && e.Tick > 0 {
					text += " " + phase.Reason
				}
			}
		}
		return text
	case event.FromControls:
		return "from the commander's controls at " + e.Tick.String()
	case event.FromScript:
		return "given at " + e.Tick.String() + " by higher command, through one of the mission's triggers"
	}
	return "given by the commander at " + e.Tick.String()
}
