package explain

import (
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
)

// deckDeeds are those of a helicopter that works from a ship. Elsewhere the same words are about its task.
var deckDeeds = map[string]deed{
	"land":    {"land", event.TopicAction, []string{"land on deck", "land in an emergency"}},
	"launch":  {"take off", event.TopicAction, []string{"launch", "launch to make room", "launch in an emergency"}},
	"waveoff": {"wave off", event.TopicAction, []string{"wave off from the deck"}},
}

// whyOnDeck answers why a helicopter did or did not land on a ship, leave her or wave off.
// It is for whoever is asked if that is one, and otherwise for the one that he is aboard or that last faced the choice.
func (m *moment) whyOnDeck(q question.Query, not bool) (said reply, answered bool) {
	d, known := deckDeeds[q.About()]
	if !known || q.Place != nil && m.Header.Map.ShipAt(q.Place.At.Vec) == nil {
		return said, false
	}
	var done, refused *event.Event
	for _, v := range m.helicoptersOf(q.Who) {
		for _, e := range v.Decisions[d.topic].Until(m.At) {
			if d.chosenIn(e) && (done == nil || e.ID > done.ID) {
				done = e
			} else if len(narrate.Refusals(narrate.DecisionOf(e), d.options...)) > 0 && (refused == nil || e.ID > refused.ID && !d.stillWaiting(e, refused, done)) {
				refused = e
			}
		}
	}
	e, opening := done, ""
	said.read = "Why did you " + d.verb + "?"
	if not {
		said.read = "Why didn't you " + d.verb + "?"
	}
	switch {
	case refused != nil && (not || done == nil):
		e = refused
		if done != nil && done.ID > refused.ID {
			m.Cite(done)
			opening = fmt.Sprintf("the choice to %s came at %s", d.verb, done.Tick)
		}
	case done == nil:
		return said, false
	}
	pilot := m.Person(narrate.DecisionOf(e).Entity)
	reason := m.Because(e, "I")
	checks := narrate.Refusals(narrate.DecisionOf(e), d.options...)
	if d.verb == "wave off" && e == done {
		checks = narrate.Refusals(narrate.DecisionOf(e), deckDeeds["land"].options...)
	}
	said.chain = m.Follow(e, pilot.Unit)
	if len(checks) > 0 {
		reason = " because " + m.Words.FullList(checks, "I")
		said.chain[0] = m.RefusalLink(e, said.chain[0].Text, slices.Concat(d.options, deckDeeds["land"].options)...)
	}
	who := facts.Subject{Unit: pilot.Unit}
	if q.Who.Unit != pilot.Unit {
		who = facts.Subject{Unit: m.Units[0]}
	}
	said.text = narrate.Sentences(m.quoted(who, e, 1, reason), opening, m.serving(e, pilot.Unit))
	return said, true
}

// stillWaiting reports whether a later refusal only repeats that the helicopter has not yet got back over the spot, and so says less than the one before.
func (d deed) stillWaiting(later, earlier, done *event.Event) bool {
	return later.Tick-earlier.Tick < lately && (done == nil || done.ID < earlier.ID) && narrate.DecisionOf(later).Choice == narrate.DecisionOf(earlier).Choice &&
		narrate.Refusals(narrate.DecisionOf(later), d.options...)[0].Condition == "over the spot"
}

// helicoptersOf lists the helicopter that a subject is or is aboard, or else all of his side's.
func (m *moment) helicoptersOf(who facts.Subject) []*facts.Person {
	all := slices.DeleteFunc(slices.Clone(m.Vehicles), func(v *facts.Person) bool {
		return v.Limits == nil || v.Side != who.Side()
	})
	for _, p := range who.People() {
		pose, _ := m.FrameAt(m.At).Pose(p.Entity)
		i := slices.IndexFunc(all, func(v *facts.Person) bool { return v == p || v.Entity == pose.Carrier })
		if i >= 0 {
			return all[i : i+1]
		}
	}
	return all
}

// whyUnderWay answers for a ship's course and speed, and for a pace that her deck has slowed, from the choice that stands.
func (m *moment) whyUnderWay(q question.Query) (said reply, answered bool) {
	if q.Kind != question.Why && q.Kind != question.WhyNot && q.Kind != question.Time {
		return said, false
	}
	now := commonest(m.current(q.Who.People(), event.TopicAction))
	if len(now) == 0 {
		return said, false
	}
	d := narrate.DecisionOf(now[0])
	p := m.Person(d.Entity)
	aboutHerWay := slices.Contains([]string{"turn", "route", "move", "stop"}, q.About())
	overruled := d.Choice == "keep off the shore" || d.Choice == "give way to a ship"
	switch {
	case p.IsShip() && (aboutHerWay || overruled || q.Kind == question.Time):
		said.read = "Why this course and speed?"
	case d.Choice == "tread carefully" && q.Kind == question.Time:
		said.read = "Why so slow?"
	default:
		return said, false
	}
	said.chain = m.Follow(now[0], p.Unit)
	said.text = narrate.Sentences(m.quoted(q.Who, now[0], len(now), m.Because(now[0], "I")), m.serving(now[0], p.Unit))
	return said, true
}
