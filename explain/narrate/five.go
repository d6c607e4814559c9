package narrate

import (
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Doer names whoever does a task, as another unit would speak of them. It is "we" for the unit itself.
func (m *Moment) Doer(t *facts.Task, speaker *facts.Unit) string {
	s := t.State(m.At)
	switch {
	case len(s.Members) == 0:
		return "whoever is free"
	case m.leadersOnly(s):
		if len(s.Members) == 1 {
			return m.NameOf(s.Members[0])
		}
		return "the headquarters"
	case s.Unit == speaker:
		return "we"
	}
	return s.Unit.Short()
}

// NameOf names a person or a vehicle, as far as he is known.
func (m *Moment) NameOf(id event.EntityID) string {
	if p := m.Person(id); p != nil {
		return p.Name
	}
	return "someone"
}

// leadersOnly reports whether a task is for a unit's own leaders and none of its sub-units.
func (m *Moment) leadersOnly(s facts.TaskState) bool {
	isElement := s.Unit.Echelon == event.Element
	if len(s.Unit.Below) == 0 && !isElement {
		return false
	}
	return !slices.ContainsFunc(s.Members, func(id event.EntityID) bool {
		p := m.Person(id)
		if p == nil {
			return false
		}
		isLeader := p.Unit == s.Unit || isElement && p.Unit == s.Unit.Above
		return !isLeader
	})
}

// Steps lists a task's steps, without those that only keep its leaders close.
func (m *Moment) Steps(t *facts.Task) []*facts.Task {
	return slices.DeleteFunc(t.StepsAt(m.At), func(s *facts.Task) bool {
		state := s.State(m.At)
		return len(state.Members) > 0 && m.leadersOnly(state)
	})
}

// eachPart answers for a company by its platoons.
func (m *Moment) eachPart(u *facts.Unit, say func(part *facts.Unit, duty *facts.Task) string) string {
	var lines []string
	for _, part := range u.Below {
		if duty := part.Duty(m.At); duty != nil {
			m.Cite(duty.State(m.At).Since)
			lines = append(lines, say(part, duty))
		}
	}
	if len(lines) == 0 {
		return "Nobody has a task yet."
	}
	return Sentences(lines...)
}

// Mission answers with a unit's top task and its steps.
func (m *Moment) Mission(u *facts.Unit) string {
	if u.Echelon == event.Company {
		return strings.TrimSpace(
			m.MissionParagraph() + " " + m.eachPart(u, func(part *facts.Unit, duty *facts.Task) string {
				if duty.State(m.At).Status.Ended() {
					return fmt.Sprintf("%s's last task was to %s", part.Name, duty.Text)
				}
				return fmt.Sprintf("%s is to %s", part.Name, duty.Text)
			}),
		)
	}
	t := u.Duty(m.At)
	if t == nil {
		return "We have no mission yet."
	}
	m.Cite(t.Created)
	s := t.State(m.At)
	opening := "our mission is to " + t.Text
	if s.Status.Ended() {
		opening = fmt.Sprintf("we have no mission now. Our last was to %s, and it %s", t.Text, Standing(s))
	} else if s.Unit != u {
		opening += ", with the rest of " + s.Unit.Short()
	}
	if root := t.Root(); root != t {
		m.Cite(root.Created)
		opening += fmt.Sprintf(". That is part of %s's mission to %s", root.State(m.At).Unit.Name, root.Text)
	}
	var steps []string
	for _, step := range m.Steps(t) {
		m.Cite(step.Created)
		steps = append(steps, m.stepLabel(step, u))
	}
	if len(steps) == 0 {
		return Sentences(opening)
	}
	return Sentences(opening, "the steps are to "+text.List(steps, "and"))
}

// MissionParagraph returns the mission as blue's order gives it.
func (m *Moment) MissionParagraph() string {
	for _, p := range m.Header.Paragraphs {
		if p.Heading == "Mission" {
			return p.Text
		}
	}
	return ""
}

func (m *Moment) stepLabel(step *facts.Task, speaker *facts.Unit) string {
	who := m.Doer(step, speaker)
	if who != "we" && len(step.State(m.At).Members) > 0 {
		return fmt.Sprintf("%s (%s)", step.Text, who)
	}
	return step.Text
}

// Standing words a task's status so that it follows "it".
func Standing(s facts.TaskState) string {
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

// Status answers how a unit's task and each of its steps stand.
func (m *Moment) Status(u *facts.Unit) string {
	if u.Echelon == event.Company {
		return m.eachPart(u, func(part *facts.Unit, duty *facts.Task) string {
			return fmt.Sprintf("%s's task to %s %s", part.Name, duty.Text, Standing(duty.State(m.At)))
		})
	}
	t := u.Duty(m.At)
	if t == nil {
		return "We have no mission yet."
	}
	m.Cite(t.State(m.At).Since)
	lines := []string{fmt.Sprintf("our task to %s %s", t.Text, Standing(t.State(m.At)))}
	for _, step := range m.Steps(t) {
		m.Cite(step.State(m.At).Since)
		lines = append(lines, fmt.Sprintf("the step to %s %s", m.stepLabel(step, u), Standing(step.State(m.At))))
	}
	return Sentences(lines...)
}

// Organisation answers with the parts of a unit, and who leads it.
func (m *Moment) Organisation(u *facts.Unit) string {
	m.Cite(u.Created)
	m.Cite(u.Updates.Until(m.At).Last())
	if len(u.People) == 0 {
		return "We have no soldiers, only the crews of our vehicles."
	}
	if u.Echelon == event.Vehicle {
		vehicle := u.People[0]
		return fmt.Sprintf(
			"We are one %s, with %s. %s",
			vehicle.Role,
			text.Count(vehicle.Seats, "seat"),
			m.passengers(u),
		)
	}

	leader := ""
	if facts.StrengthOf(u.People, m.At).Fit() > 0 {
		leader = m.NameOf(u.State(m.At).Leader) + " leads"
	}
	if len(u.Below) > 0 {
		return Sentences(append(m.subUnits(u), leader)...)
	}
	var people []string
	for _, p := range u.People {
		people = append(people, fmt.Sprintf("%s (%s)", p.Name, p.Role))
	}
	return Sentences(fmt.Sprintf("we are %d, with no sub-units: %s", len(u.People), text.List(people, "and")), leader)
}

// subUnits returns a sentence that lists a unit's parts, and then one for each that has a special part to play.
func (m *Moment) subUnits(u *facts.Unit) []string {
	var parts, notes []string
	headquarters := len(u.People)
	for _, part := range u.Below {
		m.Cite(part.Created)
		parts = append(parts, fmt.Sprintf("%s (%d)", part.Short(), len(part.People)))
		headquarters -= len(part.People)

		s := part.State(m.At)
		switch {
		case s.Detached:
			notes = append(notes, part.Short()+" is detached")
		case s.Purpose != "":
			notes = append(notes, fmt.Sprintf("%s is our %s element", part.Short(), s.Purpose))
		default:
			continue
		}
		m.Cite(part.Updates.Until(m.At).Last())
	}
	if headquarters > 0 {
		parts = append(parts, fmt.Sprintf("a headquarters of %d", headquarters))
	}

	for _, element := range u.ElementsAt(m.At) {
		m.Cite(element.Created)
		note := fmt.Sprintf("%s is %d strong", element.Short(), len(element.People))
		if made := m.partsOf(element); made != "" {
			note += ", with " + made
		}
		notes = append(notes, note)
	}
	return slices.Insert(notes, 0, "we have "+text.List(parts, "and"))
}

func (m *Moment) partsOf(element *facts.Unit) string {
	var names []string
	for _, id := range element.Parts {
		if part := m.Unit(id); part != nil {
			names = append(names, part.Short())
		}
	}
	return text.List(names, "and")
}

// Strength answers with how many a unit has, and has lost.
func (m *Moment) Strength(u *facts.Unit) string {
	m.Cite(u.Created)
	for _, p := range u.People {
		m.Cite(p.Casualties.Until(m.At)...)
	}
	if u.Echelon == event.Vehicle {
		return m.passengers(u)
	}
	s := facts.StrengthOf(u.People, m.At)
	if len(u.People) > 0 && u.People[0].IsVehicle() {
		const vehicles = "We have %s: %d destroyed, %d immobilised and %d fit."
		return fmt.Sprintf(vehicles, text.Count(s.Total, "vehicle"), s.Killed, s.Wounded, s.Fit())
	}
	noun := "soldier"
	if s.Surrendered > 0 {
		return fmt.Sprintf(
			"We have %s: %d killed, %d wounded, %d taken prisoner and %d fit.",
			text.Count(s.Total, noun),
			s.Killed,
			s.Wounded,
			s.Surrendered,
			s.Fit(),
		)
	}
	if u.Side == event.Civilian {
		noun = "civilian"
	}
	return fmt.Sprintf(
		"We have %s: %d killed, %d wounded and %d fit.", text.Count(s.Total, noun), s.Killed, s.Wounded, s.Fit(),
	)
}

func (m *Moment) passengers(u *facts.Unit) string {
	aboard := 0
	for _, p := range m.People {
		if e := p.Rides.Until(m.At).Last(); e != nil {
			ride, mounted := e.Body.(*event.Mount)
			if mounted && slices.Contains(u.Members, ride.Carrier) {
				m.Cite(e)
				aboard++
			}
		}
	}
	return fmt.Sprintf("We have %s aboard.", text.Count(aboard, "passenger"))
}

// Ammunition answers with what a unit has left for each weapon.
func (m *Moment) Ammunition(u *facts.Unit) string {
	m.Cite(u.Created)
	for _, p := range u.People {
		m.Cite(p.Shots.Until(m.At).Last(), p.Supplies.Until(m.At).Last())
	}
	var lines []string
	for _, s := range facts.StocksOf(u.People, m.At) {
		lines = append(
			lines,
			fmt.Sprintf("%ss are %s, with %d of %d rounds left", s.Weapon, s.State(), s.Left, s.Issued),
		)
	}
	for _, s := range m.HeavyStocksOf(u.People, m.At) {
		lines = append(lines, fmt.Sprintf("we have %d of %d %s rounds left", s.Left, s.Issued, s.Weapon))
	}
	if len(lines) == 0 {
		return "We have no weapons."
	}
	return Sentences(lines...)
}
