package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/lookup"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
)

// This file decides whether a question is for whoever is asked, about his own mind and state, or for the tables.

// isOfHimself reports whether a lookup is about the unit or the soldier that it is put to.
func isOfHimself(l question.Lookup, asked facts.Subject) bool {
	subject := l.Subject()
	isAUnit := asked.Unit.Echelon != event.Company
	return isAUnit &&
		(subject.IsAnyone() || subject.Who == asked || subject.IsSide() && subject.Side == asked.Side()) ||
		l.IsAddressed && subject.Side == asked.Side() && subject.People == nil
}

// inHisOwnWords answers the questions that a leader puts to someone in the middle of things, such as for a sitrep. It
// reports false for any other.
func (m *moment) inHisOwnWords(l question.Lookup, asked facts.Subject) (reply, bool) {
	isOfAnotherTime := l.Span != nil || l.Anchor != nil || m.isDecided()
	if !isOfHimself(l, asked) || asked.Unit.Echelon == event.Company || isOfAnotherTime {
		return reply{}, false
	}
	isWhy := l.Want == question.WantWhy
	isHalted := l.Topic == "stop" && !l.IsNegated || l.Topic == "wait" && !l.IsNegated ||
		l.IsNegated && (l.Sort == "move" || l.Topic == "reach")
	switch {
	case l.Topic == "sitrep" && !slices.Contains(l.Words, "status") || l.Topic == "ace":
		return m.sitrep(asked), true
	case l.Topic == "" && isWhy && l.IsNegated && l.Unused == nil && l.Place == nil && len(l.Words) > 0:
		return m.whyHalted(asked), true
	case l.Topic == "doing" && !isWhy, isWhy && l.Topic == "task" && l.IsOfNow && !l.IsNegated:
		said := m.whyNow(asked)
		said.text = narrate.Sentences(m.lastSetback(asked), said.text)
		said.read = "What are you doing, and why?"
		return said, true
	case isWhy && isHalted:
		return m.whyHalted(asked), true
	case isWhy && l.Topic == "cover" && !l.IsNegated && !slices.Contains(l.Words, "take cover"):
		said := m.whyNow(asked)
		said.text = narrate.Sentences(m.incoming(asked), said.text)
		return said, true
	}
	return reply{}, false
}

// sitrep says where someone is, what he is doing, and what he has left.
func (m *moment) sitrep(who facts.Subject) reply {
	said := m.whyNow(who)
	u := who.Unit
	said.read = "Send your sitrep."
	lines := []string{
		m.position(who).text,
		m.lastSetback(who),
		said.text,
		m.incoming(who),
		m.Strength(u),
		m.Ammunition(u),
	}
	if leader := m.Person(u.State(m.At).Leader); leader != nil && leader.Entity != u.Leader {
		lines = append(lines, leader.Name+" is in command")
	}
	said.text = narrate.Sentences(append(lines, m.knowledge(question.Query{Who: who}).text)...)
	return said
}

// whyHalted says why someone is not going on: a wound, a drill of his unit's, his own reason, or a wait.
func (m *moment) whyHalted(who facts.Subject) reply {
	said := m.waiting(who)
	if p := who.People(); len(p) == 1 {
		own, chain := m.WhyPerson(p[0])
		isWaiting := m.heldStep(who) != nil || !m.isBusy(who.Unit.Top().Duty(m.At))
		if p[0].Health(m.At) != event.Fit || !isWaiting {
			said.text, said.chain = "", chain
		}
		said.text = lookup.Joined(said.text, own)
	} else if drill := m.drillInHand(who); drill != nil && m.heldStep(who) == nil {
		now := m.whyNow(who)
		said.chain = now.chain
		own := now.text
		if who.Person == nil && !m.isBusy(drill.Root()) {
			own = m.awaitedPhase(who, &said)
		}
		said.text = narrate.Sentences(narrate.Clauses(m.Progress(drill, who.Unit), m.Choices(drill)), own)
	}
	said.text = lookup.Joined(m.lastSetback(who), said.text, m.incoming(who))
	said.read = "Why are you not moving?"
	return said
}

// lastSetback says why someone's unit gave up its last order, or is empty if it did not.
func (m *moment) lastSetback(who facts.Subject) string {
	for _, t := range slices.Backward(m.tasksOf(who)) {
		isOrdered := t.Above == nil && event.Is[*event.Order](m.Cause(t.Created))
		switch state := t.State(m.At); {
		case isOrdered && state.Status == event.Abandoned:
			m.Cite(state.Since)
			return m.Progress(t, who.Unit)
		case isOrdered:
			return ""
		}
	}
	return ""
}

// incoming says what fire has lately come at someone's unit, or is empty if none has.
func (m *moment) incoming(who facts.Subject) string {
	aimed := ledger.Filter{Deed: ledger.Shot, To: ledger.PartyOf(facts.Subject{Unit: who.Unit})}
	aimed.Span = &ledger.Span{From: m.At - event.Minute, To: m.At}
	shots := m.review.ledger.Select(aimed, m.At)
	if shots == nil {
		return m.shelling(who)
	}
	last := shots[len(shots)-1]
	m.Cite(last.Event)
	way := last.At.Flat().Toward(last.From.Flat()).Compass()
	return fmt.Sprintf("we are under fire from about %.0f m to our %s, last at %s", last.RangeM, way, last.Start())
}

// shelling says that the other side's bombs have lately burst near someone, or is empty.
func (m *moment) shelling(who facts.Subject) string {
	const nearM = 100
	here, isThere := who.Centre(m.FrameAt(m.At))
	isClose := func(r *ledger.Row) bool {
		isFresh := r.HasEnded(m.At) && r.End.Tick > m.At-event.Minute
		return isFresh && isThere && r.Side != who.Side() && r.At.Flat().Within(here, nearM)
	}
	bombs := ledger.Filter{Deed: ledger.Shot, Means: []ledger.Means{ledger.Bomb}, Keep: isClose}
	bursts := m.review.ledger.Select(bombs, m.At)
	if bursts == nil {
		return ""
	}
	last := bursts[len(bursts)-1].End
	m.Cite(last)
	return "bombs are falling on us, the last at " + last.Tick.String()
}

// drillInHand returns the drill that someone's unit is carrying out, or nil.
func (m *moment) drillInHand(who facts.Subject) *facts.Task {
	for _, t := range slices.Backward(m.tasksOf(who)) {
		if t.State(m.At).Status == event.Active && t.Decision(event.TopicDrill, m.At) != nil {
			return t
		}
	}
	return nil
}

// topicsOfState lists those on which a unit that is asked speaks for itself.
var topicsOfState = strings.Fields(`left strength ammo wait outcome order sitrep plan see organised slow`)

// isStock reports whether a question is one of those that the stock answers are for.
func isStock(l question.Lookup, stock question.Query, asked facts.Subject) bool {
	isAUnit := asked.Unit.Echelon != event.Company
	isOwn := isOfHimself(l, asked) || l.IsAddressed
	isWhy := stock.Kind == question.Why || stock.Kind == question.WhyNot
	switch {
	case stock.Kind == "" || l.IsSupposed || isForTheCoach(l):
		return false
	case l.Topic == "left" && asked.Person != nil && l.IsAddressed:
		return false
	case stock.Kind == question.Deeper:
		return true
	case stock.Kind == question.Doctrine:
		return l.Topic == "" && l.Want != question.WantWhether || l.Want == question.WantWhy && l.Pick == "first"
	case l.Topic == "know":
		return true
	case stock.Kind == question.WhoKnew && l.Topic == "" && l.Place == nil && l.Want == question.WantWho:
		return true
	case l.Topic == "":
		return l.By.IsAnyone() && l.Place == nil && l.Unused == nil || isOwn
	case stock.Kind == question.Time && l.Topic == "slow":
		isOfMortars := l.Means != nil || l.By.Who.Unit != nil && l.By.Who.Unit.Arm == event.Mortars
		return isOwn || isOfMortars && l.Place == nil || l.By.People == nil && l.Place == nil && l.Sort == ""
	case stock.Kind == question.Seen && l.Deed == ledger.Sighting:
		return l.Want == question.WantWho && l.By.IsAnyone() && l.To.People == nil && l.Pick == "" || isAUnit && isOwn
	case stock.Kind == question.Time && l.Deed == ledger.Task,
		stock.Kind == question.Harm && l.Want == question.WantHow:
		return isAUnit && (isOwn || l.To.People == nil)
	case l.Want == question.WantWhy && isWhy:
		isOfOneShot := l.Deed == ledger.Shot && l.By.One() != nil
		isOfATaskLeft := l.Deed == ledger.Task && l.IsNegated && l.Anchor == nil && l.By.Who == stock.Who
		isOfAMoment := isOwn || l.At != nil && (isOfOneShot || isOfATaskLeft)
		return isOfAMoment && l.Deed != ledger.Casualty && (l.Deed != ledger.Surrender || l.IsNegated)
	case isOwn && l.Topic == "fire" && l.Want == question.WantWhat:
		return isWhy
	}

	isAnyoneMeant := l.Want == question.WantWho || l.Want == question.WantWhen
	isUnbounded := l.Subject().IsAnyone() && l.Means == nil && l.Place == nil && l.Span == nil
	isAHeading := l.Want == question.WantWhat && isUnbounded && len(l.Words) == 1 && l.Topic != "plan" &&
		slices.Contains(aboutThePlatoon, stock.Kind)
	return (isOwn && !isAnyoneMeant && l.Span == nil && l.Means == nil || isAHeading) &&
		slices.Contains(topicsOfState, l.Topic)
}

// asStock mends the stock reading of a question that is put to someone about himself, where the lookup is surer.
func asStock(l question.Lookup, q question.Query, asked facts.Subject) question.Query {
	isWhy := l.Want == question.WantWhy
	isHeld := l.Topic == "quiet" || l.Deed == ledger.Shot && l.IsNegated
	isGunfire := !slices.ContainsFunc(l.Means, func(m ledger.Means) bool {
		return m != ledger.Rifle && m != ledger.MachineGun
	})
	isOwn := isOfHimself(l, asked) && asked.Unit.Echelon != event.Company
	switch {
	case isWhy && isHeld && isGunfire:
		q.Kind, q.Deed = question.WhyNot, question.GistOf("fire")
	case !isOwn:
	case l.Topic == "fire" && l.Want == question.WantWhat && l.IsAddressed:
		q.Kind, q.Deed = question.Why, question.GistOf("fire")
	case l.Topic == "know" && q.Kind == "",
		l.Topic == "see" && l.By.Who == asked && l.Want != question.WantWhen:
		q.Kind = question.Knowledge
	case isWhy && q.Kind == "":
		q.Kind, q.Deed = question.Why, nil
	case l.Topic == "order" && l.Want == question.WantWhat:
		q.Kind = cmp.Or(q.Kind, question.Mission)
	}
	if isOwn {
		q.Who = asked
	}
	return q
}
