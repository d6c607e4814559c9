package narrate

import (
	"hotwash/explain/facts"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Trace follows an event's causes to an order or the mission, and words each as an onlooker would. It skips the routine
// changes of a task on the way.
func (m *Moment) Trace(from *event.Event) (chain []facts.Link) {
	for e := from; e != nil; e = m.Cause(e) {
		link := facts.Link{Event: e}
		switch b := e.Body.(type) {
		case *event.TaskUpdated:
			if e != from && b.Status == event.Active {
				continue
			}
		case *event.Decision:
			link = m.decisionLink(e, "")
			if e != from && b.Entity == 0 && len(m.Telling(e)) == 0 {
				continue
			}
		}
		link.Text = text.Capital(m.Happening(e)) + link.Text
		chain = append(chain, link)
	}
	return chain
}

// UnitName names a unit. No unit is everyone.
func (m *Moment) UnitName(id event.UnitID) string {
	if u := m.Unit(id); u != nil {
		return u.Name
	}
	return "everyone"
}

// Happening words an event, in the past tense.
func (m *Moment) Happening(e *event.Event) string {
	return event.Describe(e.Body, narrator{moment: m, event: e})
}

// narrator implements event.Narrator for one event.
type narrator struct {
	moment *Moment
	event  *event.Event
}

func (n narrator) Name(id event.EntityID) string { return n.moment.NameOf(id) }

func (n narrator) UnitName(id event.UnitID) string { return n.moment.UnitName(id) }

func (n narrator) Where(at event.Location) string { return n.moment.Where(at.Vec3, n.event.Tick) }

func (n narrator) AtStart() bool { return n.event.Cause == event.First }

func (n narrator) Station(id event.UnitID) string {
	u := n.moment.Unit(id)
	if u == nil {
		return ""
	}
	return StationName(u)
}

func (n narrator) Task(id event.TaskID) (wording, unit string) {
	t := n.moment.Task(id)
	if t == nil {
		return "", ""
	}
	return t.Text, t.State(n.event.Tick).Unit.Name
}

func (n narrator) Harm(id event.EntityID) string {
	return n.moment.harm(n.moment.Person(id), n.moment.Cause(n.event))
}

func (n narrator) Choice() string {
	if n.event.Body.(*event.Decision).Entity != 0 {
		return n.moment.Activity(n.event)
	}
	return n.moment.UnitChoice(n.event)
}

func (n narrator) Origin() string {
	return n.moment.source(n.event, n.event.Body.(*event.Order))
}

// StationName names a unit as a station on the radio net, where the company is its commander.
func StationName(u *facts.Unit) string {
	if u.Echelon == event.Company {
		return "the commander"
	}
	return u.Name
}
