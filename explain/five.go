package explain

import (
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/event"
	"hotwash/internal/ledger"
	"hotwash/internal/spell"
)

// doer names whoever does a task, as another unit would speak of them. It is "we" for the unit itself.
func (m *moment) doer(t *ledger.Task, speaker *ledger.Unit) string {
	s := t.State(m.at)
	switch {
	case len(s.Members) == 0:
		return "whoever is free"
	case m.leadersOnly(s):
		if len(s.Members) == 1 {
			return m.nameOf(s.Members[0])
		}
		return "the headquarters"
	case s.Unit == speaker:
		return "we"
	}
	return s.Unit.Short()
}

func (m *moment) nameOf(id event.EntityID) string {
	if p := m.Person(id); p != nil {
		return p.Name
	}
	return "someone"
}

// leadersOnly reports whether a task is for a unit's own leaders and none of its sub-units.
func (m *moment) leadersOnly(s ledger.TaskState) bool {
	return (len(s.Unit.Below) > 0 || s.Unit.Echelon == event.Element) && !slices.ContainsFunc(s.Members, func(id event.EntityID) bool {
		p := m.Person(id)
		return p != nil && p.Unit != s.Unit && (s.Unit.Echelon != event.Element || p.Unit != s.Unit.Above)
	})
}

// steps lists a task's steps, without those that only keep its leaders close.
func (m *moment) steps(t *ledger.Task) []*ledger.Task {
	return slices.DeleteFunc(t.StepsAt(m.at), func(s *ledger.Task) bool {
		state := s.State(m.at)
		return len(state.Members) > 0 && m.leadersOnly(state)
	})
}

// eachPart answers for a company by its platoons.
func (m *moment) eachPart(u *ledger.Unit, say func(part *ledger.Unit, duty *ledger.Task) string) string {
	var lines []string
	for _, part := range u.Below {
		if duty := part.Duty(m.at); duty != nil {
			m.cite(duty.State(m.at).Since)
			lines = append(lines, say(part, duty))
		}
	}
	if len(lines) == 0 {
		return "Nobody has a task yet."
	}
	return sentences(lines...)
}

func (m *moment) mission(u *ledger.Unit) string {
	if u.Echelon == event.Company {
		return strings.TrimSpace(m.missionParagraph() + " " + m.eachPart(u, func(part *ledger.Unit, duty *ledger.Task) string {
			if duty.State(m.at).Status.Ended() {
				return fmt.Sprintf("%s's last task was to %s", part.Name, duty.Text)
			}
			return fmt.Sprintf("%s is to %s", part.Name, duty.Text)
		}))
	}
	t := u.Duty(m.at)
	if t == nil {
		return "We have no mission yet."
	}
	m.cite(t.Created)
	s := t.State(m.at)
	opening := "our mission is to " + t.Text
	if s.Status.Ended() {
		opening = fmt.Sprintf("we have no mission now. Our last was to %s, and it %s", t.Text, standing(s))
	} else if s.Unit != u {
		opening += ", with the rest of " + s.Unit.Short()
	}
	if root := t.Root(); root != t {
		m.cite(root.Created)
		opening += fmt.Sprintf(". That is part of %s's mission to %s", root.State(m.at).Unit.Name, root.Text)
	}
	var steps []string
	for _, step := range m.steps(t) {
		m.cite(step.Created)
		steps = append(steps, m.stepLabel(step, u))
	}
	if len(steps) == 0 {
		return sentences(opening)
	}
	return sentences(opening, "the steps are to "+spell.List(steps, "and"))
}

func (m *moment) missionParagraph() string {
	for _, p := range m.header.Paragraphs {
		if p.Heading == "Mission" {
			return p.Text
		}
	}
	return ""
}

func (m *moment) stepLabel(step *ledger.Task, speaker *ledger.Unit) string {
	if who := m.doer(step, speaker); who != "we" && len(step.State(m.at).Members) > 0 {
		return fmt.Sprintf("%s (%s)", step.Text, who)
	}
	return step.Text
}

// standing words a task's status so that it follows "it".
func standing(s ledger.TaskState) string {
	switch {
	case s.Status == event.Waiting && s.Reason != "":
		return "is waiting, because " + s.Reason
	case s.Status == event.Active && s.InPosition:
		return "is active, in position since " + s.Since.Tick.String()
	case s.Status == event.Active:
		return "is active, since " + s.Started.Tick.String()
	case s.Status == event.Complete:
		return "is complete, since " + s.Since.Tick.String()
	case s.Status.Ended():
		return fmt.Sprintf("was %s at %s: %s", s.Status, s.Since.Tick, s.Reason)
	}
	return "is " + string(s.Status)
}

func (m *moment) status(u *ledger.Unit) string {
	if u.Echelon == event.Company {
		return m.eachPart(u, func(part *ledger.Unit, duty *ledger.Task) string {
			return fmt.Sprintf("%s's task to %s %s", part.Name, duty.Text, standing(duty.State(m.at)))
		})
	}
	t := u.Duty(m.at)
	if t == nil {
		return "We have no mission yet."
	}
	m.cite(t.State(m.at).Since)
	lines := []string{fmt.Sprintf("our task to %s %s", t.Text, standing(t.State(m.at)))}
	for _, step := range m.steps(t) {
		m.cite(step.State(m.at).Since)
		lines = append(lines, fmt.Sprintf("the step to %s %s", m.stepLabel(step, u), standing(step.State(m.at))))
	}
	return sentences(lines...)
}

func (m *moment) organisation(u *ledger.Unit) string {
	m.cite(u.Created)
	m.cite(u.Updates.Until(m.at).Last())
	leader := m.nameOf(u.State(m.at).Leader) + " leads"
	if ledger.StrengthOf(u.People, m.at).Fit() == 0 {
		leader = ""
	}
	if u.Echelon == event.Vehicle && len(u.People) > 0 {
		return fmt.Sprintf("We are one %s, with %s. %s", u.People[0].Role, spell.Count(u.People[0].Seats, "seat"), m.passengers(u))
	}
	if len(u.Below) == 0 {
		var people []string
		for _, p := range u.People {
			people = append(people, fmt.Sprintf("%s (%s)", p.Name, p.Role))
		}
		return sentences(fmt.Sprintf("we are %d, with no sub-units: %s", len(u.People), spell.List(people, "and")), leader)
	}
	var parts, notes []string
	own := len(u.People)
	for _, part := range u.Below {
		m.cite(part.Created)
		parts, own = append(parts, fmt.Sprintf("%s (%d)", part.Short(), len(part.People))), own-len(part.People)
		switch s := part.State(m.at); {
		case s.Detached:
			notes = append(notes, part.Short()+" is detached")
		case s.Purpose != "":
			notes = append(notes, fmt.Sprintf("%s is our %s element", part.Short(), s.Purpose))
		default:
			continue
		}
		m.cite(part.Updates.Until(m.at).Last())
	}
	if own > 0 {
		parts = append(parts, fmt.Sprintf("a headquarters of %d", own))
	}
	for _, element := range u.ElementsAt(m.at) {
		m.cite(element.Created)
		notes = append(notes, fmt.Sprintf("%s is %d strong, with %s", element.Short(), len(element.People), m.partsOf(element)))
	}
	return sentences(append([]string{"we have " + spell.List(parts, "and")}, append(notes, leader)...)...)
}

func (m *moment) partsOf(element *ledger.Unit) string {
	var names []string
	for _, id := range element.Parts {
		if part := m.Unit(id); part != nil {
			names = append(names, part.Short())
		}
	}
	return spell.List(names, "and")
}

func (m *moment) strength(u *ledger.Unit) string {
	m.cite(u.Created)
	for _, p := range u.People {
		m.cite(p.Casualties.Until(m.at)...)
	}
	if u.Echelon == event.Vehicle {
		return m.passengers(u)
	}
	s, noun := ledger.StrengthOf(u.People, m.at), "soldier"
	if s.Surrendered > 0 {
		return fmt.Sprintf("We have %s: %d killed, %d wounded, %d taken prisoner and %d fit.", spell.Count(s.Total, noun), s.Killed, s.Wounded, s.Surrendered, s.Fit())
	}
	if u.Side == event.Civilian {
		noun = "civilian"
	}
	return fmt.Sprintf("We have %s: %d killed, %d wounded and %d fit.", spell.Count(s.Total, noun), s.Killed, s.Wounded, s.Fit())
}

func (m *moment) passengers(u *ledger.Unit) string {
	aboard := 0
	for _, p := range m.People {
		if e := p.Rides.Until(m.at).Last(); e != nil {
			if ride, mounted := e.Body.(*event.Mount); mounted && slices.Contains(u.Members, ride.Carrier) {
				m.cite(e)
				aboard++
			}
		}
	}
	return fmt.Sprintf("We have %s aboard.", spell.Count(aboard, "passenger"))
}

func (m *moment) ammunition(u *ledger.Unit) string {
	m.cite(u.Created)
	for _, p := range u.People {
		m.cite(p.Shots.Until(m.at).Last(), p.Supplies.Until(m.at).Last())
	}
	var lines []string
	for _, s := range ledger.StocksOf(u.People, m.at) {
		lines = append(lines, fmt.Sprintf("%ss are %s, with %d of %d rounds left", s.Weapon, s.State(), s.Left, s.Issued))
	}
	if len(lines) == 0 {
		return "We have no weapons."
	}
	return sentences(lines...)
}
