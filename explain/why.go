package explain

import (
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/event"
	"hotwash/internal/ledger"
	"hotwash/internal/spell"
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
	var chain []ledger.Link
	feet := fmt.Sprintf("since %s I have been %s%s", action.Tick, m.activity(action), m.because(action, "I"))
	lines := []string{feet}
	if fire != nil && m.worthTelling(fire) {
		m.cite(fire)
		lines, chain = []string{"I am " + m.activity(fire) + m.because(fire, "I"), feet}, []ledger.Link{m.decisionLink(fire, "I am "+m.activity(fire))}
	}
	chain = append(chain, m.follow(action, p.Unit)...)
	return sentences(append(lines, m.purpose(action, p.Unit), m.origin(chain))...), chain
}

// worthTelling leaves out a soldier's holding his fire when he simply has nothing to fire at.
func (m *moment) worthTelling(fire *event.Event) bool {
	options := fire.Body.(*event.Decision).Options
	return slices.ContainsFunc(options, func(o event.Option) bool { return len(o.Conditions) > 2 })
}

func (m *moment) whyHurt(p *ledger.Person, hurt, action *event.Event) (string, []ledger.Link) {
	who, they := "I was wounded", "I"
	if p.Health(m.at) == event.Killed {
		who, they = p.Name+" was killed", p.Name
	}
	text := fmt.Sprintf("%s at %s", who, hurt.Tick)
	m.cite(hurt)
	if shot := m.Event(hurt.Cause); shot != nil {
		if round, ok := shot.Body.(*event.Fire); ok {
			m.cite(shot)
			text += fmt.Sprintf(" by a %s round from %.0f m %s", round.Weapon, round.Range, round.To.Flat().Toward(round.From.Flat()).Compass())
		}
	}
	chain := append([]ledger.Link{{Event: hurt, Text: text}}, m.follow(action, p.Unit)...)
	chain[1].Text = they + " had been " + m.activity(action)
	return sentences(text, chain[1].Text, m.origin(chain)), chain
}

// whyUnit answers for a unit: its task, how its steps stand, the choices behind it, and the order.
func (m *moment) whyUnit(u *ledger.Unit) (string, []ledger.Link) {
	if u.Echelon == event.Company {
		return m.whyCompany(u)
	}
	t := u.Duty(m.at)
	if leader := m.Person(u.State(m.at).Leader); t == nil && u.Side == event.Civilian && leader != nil {
		return m.whyPerson(leader)
	}
	if t == nil {
		chain := m.follow(u.Created, u)
		return sentences("we are staying where we are", m.origin(chain)), chain
	}
	lines, focus := []string{m.progress(t, u)}, t
	if s := t.State(m.at); s.Status == event.Active {
		for _, step := range m.liveSteps(t, u) {
			m.cite(step.State(m.at).Since)
			if lines = append(lines, again(m.progress(step, u), t)); focus == t && m.holdUp(step) != "" {
				focus = step
			}
		}
		lines = append(lines, m.choices(t))
	}
	chain := m.follow(m.latest(focus), u)
	return sentences(append(lines, m.partOf(t, u), m.origin(chain))...), chain
}

func (m *moment) whyCompany(u *ledger.Unit) (string, []ledger.Link) {
	var chain []ledger.Link
	text := m.eachPart(u, func(_ *ledger.Unit, duty *ledger.Task) string {
		own := m.follow(duty.Created, u)
		chain = append(chain, own...)
		return m.progress(duty, u) + ". " + spell.Capital(m.origin(own))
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

// again says "it" for a task's target, in a sentence that follows one about the task.
func again(text string, t *ledger.Task) string {
	if t.Target == "" {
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
	case s.Status == event.Active:
		return fmt.Sprintf("%s %s %s", who, is, t.Doing)
	case s.Status == event.Complete:
		return fmt.Sprintf("%s finished %s at %s", who, t.Doing, s.Since.Tick)
	case s.Status == event.Abandoned:
		return fmt.Sprintf("%s gave up %s at %s because %s", who, t.Doing, s.Since.Tick, s.Reason)
	}
	return fmt.Sprintf("%s stopped %s at %s: %s", who, t.Doing, s.Since.Tick, s.Reason)
}

// choices gives the measurements behind a task's route, its method or its start, the first of these that has any.
func (m *moment) choices(t *ledger.Task) string {
	who := t.State(m.at).Unit.Short()
	for _, topic := range []event.Topic{event.TopicRoute, event.TopicMethod, event.TopicStart} {
		if e := t.Decision(topic, m.at); e != nil && len(m.telling(e)) > 0 {
			m.cite(e)
			return again(m.unitChoice(e)+m.because(e, who), t)
		}
	}
	if e := t.Routes.Until(m.at).Last(); e != nil {
		m.cite(e)
		return fmt.Sprintf("we know of no enemy, so we took the shortest way (%.0f m)", e.Body.(*event.Route).Length)
	}
	return ""
}

// purpose says which task a soldier's decision serves.
func (m *moment) purpose(decision *event.Event, speaker *ledger.Unit) string {
	for e := decision; e != nil; e = m.cause(e) {
		if t := m.taskOf(e); t != nil {
			text := m.progress(t, speaker)
			if next := speaker.Duty(m.at); t.State(m.at).Status.Ended() && next != nil && !next.State(m.at).Status.Ended() {
				m.cite(next.State(m.at).Since)
				return text + ", and now " + m.progress(next, speaker)
			}
			if above := m.partOf(t, speaker); above != "" {
				return text + ". " + spell.Capital(above)
			}
			return text
		}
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
	for _, link := range chain {
		if o, ok := link.Event.Body.(*event.Order); ok {
			return fmt.Sprintf("the order was \"%s\", %s", o.Text, m.source(link.Event, o))
		}
	}
	return "nobody has given any order for it since the mission began"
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
	case event.FromScript:
		return "given at " + e.Tick.String() + " by one of the mission's triggers"
	}
	return "given by the commander at " + e.Tick.String()
}
