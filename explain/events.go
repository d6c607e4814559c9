package explain

import (
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/event"
	"hotwash/internal/ledger"
	"hotwash/internal/spell"
)

// Explain answers why one event happened, as of its own time. For a decision it gives every condition that ruled out each other option.
func (r *Review) Explain(id int) (Answer, error) {
	e := r.ledger.Event(event.ID(id))
	if all := r.ledger.All(); e == nil && len(all) > 0 {
		near := slices.MinFunc(all, func(a, b *event.Event) int { return max(int(a.ID)-id, id-int(a.ID)) - max(int(b.ID)-id, id-int(b.ID)) })
		return Answer{}, fmt.Errorf("the recording has no event %d; the nearest is %d", id, near.ID)
	} else if e == nil {
		return Answer{}, fmt.Errorf("the recording has no events")
	}
	m := r.at(e.Tick)
	chain := m.trace(e)
	second, last := "", ""
	if d, decided := e.Body.(*event.Decision); decided {
		second = m.weighing(e, d)
	} else if len(chain) > 2 {
		second = fmt.Sprintf("that came of what happened at %s: %s", chain[1].Event.Tick, m.happening(chain[1].Event))
	}
	if len(chain) > 1 {
		last = "it goes back to " + chain[len(chain)-1].Event.Tick.String() + ", when " + m.happening(chain[len(chain)-1].Event)
	}
	a := Answer{Question: "Why did that happen?", Kind: "why", Answer: sentences(fmt.Sprintf("at %s, %s", e.Tick, m.happening(e)), second, last), Chain: chain, T: e.Tick.Seconds()}
	for ; e != nil; e = m.cause(e) {
		a.Evidence = append(a.Evidence, e.ID)
	}
	return a, nil
}

// weighing words the conditions of the option that was taken, and all that failed of those before it.
func (m *moment) weighing(e *event.Event, d *event.Decision) string {
	var parts []string
	for _, o := range d.Options {
		if failed := o.Failed(); len(failed) > 0 {
			parts = append(parts, fmt.Sprintf("%q was ruled out because %s", o.Name, m.words.FullList(failed, m.decider(e))))
		} else if len(o.Conditions) > 0 {
			parts = append(parts, fmt.Sprintf("%q was open because %s", o.Name, m.words.FullList(o.Conditions, m.decider(e))))
		}
	}
	if len(parts) == 0 {
		return "there was no other option"
	}
	return "of the options, " + strings.Join(parts, "; ")
}

// trace follows an event's causes to an order or the mission, and words each as an onlooker would. It skips the routine changes of a task on the way.
func (m *moment) trace(from *event.Event) (chain []ledger.Link) {
	for e := from; e != nil; e = m.cause(e) {
		link := ledger.Link{Event: e}
		switch b := e.Body.(type) {
		case *event.TaskUpdated:
			if e != from && b.Status == event.Active {
				continue
			}
		case *event.Decision:
			if link = m.decisionLink(e, ""); e != from && b.Entity == 0 && len(m.telling(e)) == 0 {
				continue
			}
		}
		link.Text = spell.Capital(m.happening(e)) + link.Text
		chain = append(chain, link)
	}
	return chain
}

func (m *moment) unitName(id event.UnitID) string {
	if u := m.Unit(id); u != nil {
		return u.Name
	}
	return "everyone"
}

// happening words an event, in the past tense.
func (m *moment) happening(e *event.Event) string {
	for _, word := range []func(*event.Event) string{m.ofPeople, m.ofUnits, m.ofExercise} {
		if text := word(e); text != "" {
			return text
		}
	}
	return "something happened that this version of Hotwash has no words for"
}

func (m *moment) ofPeople(e *event.Event) string {
	switch b := e.Body.(type) {
	case *event.EntityCreated:
		return fmt.Sprintf("the mission put %s on the map", b.Name)
	case *event.Fire:
		target := "a place"
		if b.Target != 0 {
			target = m.nameOf(b.Target)
		}
		return fmt.Sprintf("%s fired a %s at %s, %.0f m off, and %s", m.nameOf(b.Shooter), b.Weapon, target, b.Range, map[bool]string{true: "hit", false: "hit nobody"}[b.Hit])
	case *event.Casualty:
		return fmt.Sprintf("%s was %s%s", m.nameOf(b.Entity), b.Health, m.harm(m.Person(b.Entity), m.cause(e)))
	case *event.Damage:
		return fmt.Sprintf("%s was %s%s", m.nameOf(b.Entity), killWords[b.Kill], m.harm(m.Person(b.Entity), m.cause(e)))
	case *event.Contact:
		return fmt.Sprintf("%s %s someone %s", m.nameOf(b.Observer), map[bool]string{true: "heard", false: "saw"}[b.Heard], m.where(b.At))
	case *event.RoomEntered:
		return fmt.Sprintf("%s went into a room of %s that his side had not yet entered", m.nameOf(b.Entity), b.Building)
	case *event.Mount:
		return m.nameOf(b.Entity) + " went aboard " + m.nameOf(b.Carrier)
	case *event.Dismount:
		return m.nameOf(b.Entity) + " left " + m.nameOf(b.Carrier)
	case *event.Launch:
		return fmt.Sprintf("%s sent a %s on its way", m.nameOf(b.Entity), b.Munition)
	case *event.Detonation:
		return fmt.Sprintf("a %s went off %s", b.Munition, m.where(b.At))
	case *event.Ammunition:
		return fmt.Sprintf("%s %s %s", m.nameOf(b.Entity), map[bool]string{true: "was given", false: "gave up"}[b.Rounds >= 0], spell.Count(max(b.Rounds, -b.Rounds), "round"))
	case *event.Aid:
		return fmt.Sprintf("%s dressed %s's wound", m.nameOf(b.By), m.nameOf(b.Entity))
	case *event.Surrender:
		return m.nameOf(b.Entity) + " gave himself up"
	case *event.Door:
		return fmt.Sprintf("%s %s a door", m.nameOf(b.Entity), map[bool]string{true: "opened", false: "shut"}[b.Open])
	}
	return ""
}

func (m *moment) ofUnits(e *event.Event) string {
	t := m.taskOf(e)
	switch b := e.Body.(type) {
	case *event.Decision:
		if b.Entity != 0 {
			return fmt.Sprintf("%s decided: \"I am %s\"", m.nameOf(b.Entity), m.activity(e))
		}
		return fmt.Sprintf("%s decided, in its leader's words: %s", m.unitName(b.Unit), m.unitChoice(e))
	case *event.UnitCreated:
		return b.Name + " was formed"
	case *event.UnitUpdated:
		return m.unitName(b.Unit) + m.change(b)
	case *event.Report:
		if u := m.Unit(b.Unit); u != nil {
			return fmt.Sprintf("word of an enemy %s reached %s", m.where(b.At), stationName(u))
		}
	case *event.TaskCreated:
		return fmt.Sprintf("%s took on the task to %s", m.unitName(b.Unit), b.Text)
	case *event.TaskUpdated:
		if t != nil {
			return strings.TrimSuffix(fmt.Sprintf("the task to %s was %s: %s", t.Text, b.Status, b.Reason), ": ")
		}
	case *event.Route:
		if t != nil {
			return fmt.Sprintf("%s chose a way of %.0f m to %s", t.State(e.Tick).Unit.Name, b.Length, t.Text)
		}
	}
	return ""
}

func (m *moment) change(u *event.UnitUpdated) string {
	switch {
	case u.Dissolved:
		return " was dissolved"
	case u.Leader != 0:
		return " came under " + m.nameOf(u.Leader)
	case u.Detached != nil:
		return map[bool]string{true: " was detached", false: " rejoined"}[*u.Detached]
	case u.Purpose != nil && *u.Purpose != "":
		return " became the " + *u.Purpose + " element"
	case u.Formation != "":
		return " changed its formation to " + string(u.Formation)
	}
	return " went back to its own role"
}

func (m *moment) ofExercise(e *event.Event) string {
	switch b := e.Body.(type) {
	case *event.Mission:
		return "the mission began"
	case *event.Order:
		if b.Controls != nil {
			return "the trainee set his controls: " + b.Text
		}
		return fmt.Sprintf("%s got the order \"%s\", %s", m.unitName(b.Unit), b.Text, m.source(e, b))
	case *event.Phase:
		return fmt.Sprintf("%s's %s phase began, %s", b.Side, b.Name, b.Reason)
	case *event.Radio:
		return fmt.Sprintf("%s said \"%s\"", b.From, strings.TrimSuffix(b.Text, "."))
	case *event.Objective:
		return fmt.Sprintf("%s was %s: %s", spell.Quote(b.Name), map[bool]string{true: "met", false: "lost"}[b.Met], b.Reason)
	case *event.Trigger:
		return fmt.Sprintf("the trigger on line %d of the mission ran %s", b.Line, b.When)
	case *event.Flag:
		return fmt.Sprintf("%s was %s", b.Name, b.State)
	case *event.Dice:
		return "a what-if rolled the dice afresh"
	case *event.End:
		return fmt.Sprintf("the mission ended in %s: %s", strings.Replace(string(b.Outcome), "unfinished", "no result", 1), b.Reason)
	}
	return ""
}

// Parting is the first point at which two runs of one mission differ.
type Parting struct {
	T    float64 `json:"t"`
	Text string  `json:"text"`
}

// PartingFrom returns where another run first differs from this one, or nil if it never does.
func (r *Review) PartingFrom(other *Review) *Parting {
	same := func(a, b *event.Event) bool {
		x, _ := a.MarshalJSON() // both were read from JSON
		y, _ := b.MarshalJSON()
		return slices.Equal(x, y)
	}
	for _, ours := range r.ledger.All() {
		theirs := other.ledger.Event(ours.ID)
		if theirs != nil && same(ours, theirs) {
			continue
		}
		at, text := ours.Tick, "only in the original, "+r.at(ours.Tick).happening(ours)
		if theirs != nil && (theirs.Tick < ours.Tick || theirs.Tick == ours.Tick && (theirs.Cause == 0 || ours.Cause != 0)) {
			at, text = theirs.Tick, "only in the what-if, "+other.at(theirs.Tick).happening(theirs)
		}
		return &Parting{at.Seconds(), sentences(fmt.Sprintf("the runs part at %s: %s", at, text), r.firstStep(other, at))}
	}
	return nil
}

// firstStep says who is the first to stand somewhere else.
func (r *Review) firstStep(other *Review, from event.Tick) string {
	const apartM = 1.0
	for at := from; at <= min(r.end(), other.end()); at += event.Second {
		theirs := other.frameAt(at)
		for _, pose := range r.frameAt(at).Poses {
			if there, ok := theirs.Pose(pose.Entity); ok && there.Metres().Dist(pose.Metres()) > apartM && r.ledger.Person(pose.Entity) != nil {
				p := r.ledger.Person(pose.Entity)
				return fmt.Sprintf("the first to go another way is %s, at %s", withUnit(p.Name, p.Unit.Top()), at)
			}
		}
	}
	return ""
}
