package explain

import (
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
)

// deckDeeds holds the deeds of a helicopter that works from a ship. Ashore, the same words refer to its task instead.
var deckDeeds = map[string]deed{
	"land": {verb: "land", topic: event.TopicAction, options: []string{"land on deck", "land in an emergency"}},
	"launch": {
		verb:    "take off",
		topic:   event.TopicAction,
		options: []string{"launch", "launch to make room", "launch in an emergency"},
	},
	"waveoff": {verb: "wave off", topic: event.TopicAction, options: []string{"wave off from the deck"}},
}

// whyOnDeck answers why a helicopter did, or with negated did not, land on a ship, take off from her or wave off. The
// helicopter is the subject itself, or the one that he is aboard, or else the one of his side that last faced the
// choice.
func (m *moment) whyOnDeck(q question.Query, negated bool) (said reply, answered bool) {
	d, known := deckDeeds[q.About()]
	isAshore := q.Place != nil && m.Header.Map.ShipAt(q.Place.At.Vec) == nil
	if !known || isAshore {
		return said, false
	}
	said.read = "Why did you " + d.verb + "?"
	if negated {
		said.read = "Why didn't you " + d.verb + "?"
	}

	done, refused := m.lastOnDeck(q.Who, d)
	e, opening := done, ""
	if refused != nil && (negated || done == nil) {
		e = refused
		if isLater(done, refused) {
			m.Cite(done)
			opening = fmt.Sprintf("the choice to %s came at %s", d.verb, done.Tick)
		}
	}
	if e == nil {
		return said, false
	}

	decision := narrate.DecisionOf(e)
	pilot := m.Person(decision.Entity)
	landing := deckDeeds["land"].options
	reason := m.Because(e, "I")
	checks := narrate.Refusals(decision, d.options...)
	if d.verb == "wave off" && e == done {
		checks = narrate.Refusals(decision, landing...)
	}
	said.chain = m.Follow(e, pilot.Unit)
	if len(checks) > 0 {
		reason = " because " + m.Words.FullList(checks, "I")
		said.chain[0] = m.RefusalLink(e, said.chain[0].Text, slices.Concat(d.options, landing)...)
	}

	speaker := facts.Subject{Unit: pilot.Unit}
	if q.Who.Unit != pilot.Unit {
		speaker = facts.Subject{Unit: m.Units[0]}
	}
	said.text = narrate.Sentences(m.quoted(speaker, e, 1, reason), opening, m.serving(e, pilot.Unit))
	return said, true
}

// lastOnDeck returns the latest decision in which the subject's helicopter did a deed, and the latest in which the deed
// was ruled out. Either may be nil.
func (m *moment) lastOnDeck(who facts.Subject, d deed) (done, refused *event.Event) {
	for _, v := range m.helicoptersOf(who) {
		for _, e := range v.Decisions[d.topic].Until(m.At) {
			if d.chosenIn(e) && isLater(e, done) {
				done = e
				continue
			}
			isRefusal := len(narrate.Refusals(narrate.DecisionOf(e), d.options...)) > 0
			if !isRefusal || !isLater(e, refused) {
				continue
			}
			if refused == nil || !d.stillWaiting(e, refused, done) {
				refused = e
			}
		}
	}
	return done, refused
}

// stillWaiting reports whether a later refusal only repeats that the helicopter has not yet got back over the spot, and
// so says less than the one before.
func (d deed) stillWaiting(later, earlier, done *event.Event) bool {
	if later.Tick-earlier.Tick >= lately || !isLater(earlier, done) {
		return false
	}
	decision := narrate.DecisionOf(later)
	sameChoice := decision.Choice == narrate.DecisionOf(earlier).Choice
	return sameChoice && narrate.Refusals(decision, d.options...)[0].Condition == "over the spot"
}

// helicoptersOf lists the helicopter that a subject is or is aboard, or else all the helicopters of his side.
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

// whyUnderWay answers a question about a ship's course and speed, or about a man whom a moving deck has slowed down,
// from the current decision. It reports false for any other question.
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
