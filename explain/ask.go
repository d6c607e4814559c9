package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
)

// Answer is the reply to a question.
type Answer struct {
	// Question is the question as it was read, and Kind what sort it is.
	Question string `json:"question"`
	Kind     string `json:"kind"`
	Answer   string `json:"answer"`
	// Evidence lists the ids of the events that the answer rests on. None is later than the time asked.
	Evidence []event.ID `json:"evidence"`
	// Speaker is the soldier who answers, and Unit whom the answer is about.
	Speaker string `json:"speaker"`
	Unit    string `json:"unit"`
	// T is the time asked, in seconds.
	T float64 `json:"t"`
	// Hindsight is what they could not know: the truth, or what came after. It is no part of the answer.
	Hindsight string   `json:"hindsight,omitempty"`
	FollowUps []string `json:"follow_ups,omitempty"`
	// Chain is the claims behind the answer, each with its event, from the nearest back to the order.
	Chain []facts.Link `json:"-"`
	// Who is whom the answer is about.
	Who facts.Subject `json:"-"`

	// told counts the links that asking "why?" again has gone through.
	told int
}

// reply is what a kind of question gives.
type reply struct {
	// read is the question in full words.
	read, text, hindsight string
	chain                 []facts.Link
}

// Ask puts a question, in the asker's own words, to a unit or a soldier at a time. A unit, soldier or time that it names comes first.
func (r *Review) Ask(who facts.Subject, at event.Tick, typed string) (Answer, error) {
	return r.AskAfter(Answer{}, who, at, typed)
}

// AskAfter is Ask in a conversation. After an answer, a bare "why?" goes one link deeper into it.
func (r *Review) AskAfter(last Answer, who facts.Subject, at event.Tick, typed string) (Answer, error) {
	if r.reader == nil {
		r.reader = question.NewReader(r.facts, r.header.Map, r.header.Glossary)
	}
	q, err := r.reader.Read(typed, who)
	if err != nil {
		return Answer{}, err
	}
	if q.At != nil {
		at = *q.At
		if at == event.Latest {
			at = r.end()
		}
		at = r.withinTheSecond(q.Who, at)
	}
	switch err := r.CheckTime(at); {
	case q.Kind == "":
		return Answer{}, unclear(typed, q.Nearest)
	case err != nil:
		return Answer{}, err
	case q.Kind == question.Deeper && last.Who == q.Who && last.T == at.Seconds() && len(last.Chain) > 0:
		return r.deeper(last), nil
	}
	m := r.at(at)
	plain := slices.Contains([]question.Kind{question.Mission, question.Status, question.Organisation, question.Strength, question.Ammunition}, q.Kind)
	if plain && q.Who.Person != nil {
		q.Who = facts.Subject{Unit: q.Who.Unit.Top()} // a soldier answers these for his platoon
	}
	a := m.answer(q.Who, m.reply(q))
	a.Kind = string(q.Kind)
	if q.Kind == question.Deeper {
		a.Kind = string(question.Why)
	}
	a.FollowUps = m.followUps(q, a)
	return a, nil
}

// withinTheSecond moves a time that was read off a clock on to someone's first shot or his wound, if that fell in the same second.
func (r *Review) withinTheSecond(who facts.Subject, at event.Tick) event.Tick {
	moved := at
	for _, p := range who.People() {
		for _, e := range slices.Concat(p.Shots[:min(1, len(p.Shots))], p.Casualties) {
			if e.Tick > moved && e.Tick < at+event.Second && at%event.Second == 0 {
				moved = e.Tick
			}
		}
	}
	return moved
}

func (m *moment) reply(q question.Query) reply {
	if side, asked := tollOf(q); asked {
		return m.toll(side)
	}
	people := q.Who.People()
	if len(people) == 1 && people[0].Outside && !slices.Contains([]question.Kind{question.Position, question.Harm, question.Outcome, question.WhatIf}, q.Kind) {
		m.Cite(people[0].Created)
		return reply{read: cmp.Or(plainWords[q.Kind], why), text: "My reasons are not known. Another program moves me, and it tells only what I do, not why."}
	}
	if said, answered := m.whyUnderWay(q); answered {
		return said
	}
	u := q.Who.Unit
	switch q.Kind {
	case question.WhyNot:
		return m.whyNot(q)
	case question.Doctrine:
		return m.doctrine(q)
	case question.Knowledge:
		return m.knowledge(q)
	case question.WhoKnew:
		return m.whoKnew(q)
	case question.Time:
		return m.timeTaken(q)
	case question.Waiting:
		return m.waiting(q.Who)
	case question.Harm:
		return m.harmTo(q)
	case question.Outcome:
		return m.outcome(q)
	case question.WhatIf:
		return reply{read: plainWords[q.Kind], text: "The recording holds only what happened. A what-if reruns it with an order added or withdrawn: press F4 in the review, or use hotwash whatif. The findings say what to do better."}
	case question.Position:
		return m.position(q.Who)
	case question.Mission:
		return reply{read: plainWords[q.Kind], text: m.Mission(u)}
	case question.Status:
		return reply{read: plainWords[q.Kind], text: m.Status(u)}
	case question.Organisation:
		return reply{read: plainWords[q.Kind], text: m.Organisation(u)}
	case question.Strength:
		return reply{read: plainWords[q.Kind], text: m.Strength(u)}
	case question.Ammunition:
		return reply{read: plainWords[q.Kind], text: m.Ammunition(u)}
	}
	return m.whyDid(q)
}

func (m *moment) answer(who facts.Subject, said reply) Answer {
	a := Answer{Question: said.read, Answer: said.text, Chain: said.chain, Unit: who.Name(), Speaker: who.Name(), Who: who, T: m.At.Seconds()}
	leader := m.Person(who.Unit.State(m.At).Leader)
	if who.Person == nil && leader != nil {
		a.Speaker = leader.Name
	}
	if who.Person == nil && who.Unit.Echelon != event.Vehicle && who.Unit.People != nil && facts.StrengthOf(who.Unit.People, m.At).Fit() == 0 {
		a.Answer, a.Speaker = "Nobody is left on his feet to answer, so this is from the record: "+a.Answer, who.Name()
	}
	for _, link := range a.Chain {
		m.Cite(link.Event)
	}
	if len(m.Evidence) == 0 {
		m.Cite(who.Unit.Created)
	}
	a.Evidence = m.Evidence
	if m.review.recording != nil {
		a.Hindsight = narrate.Sentences(said.hindsight)
	}
	return a
}

// deeper tells the next link of an answer's chain.
func (r *Review) deeper(a Answer) Answer {
	a.Question, a.Kind, a.Hindsight = "Why?", string(question.Deeper), ""
	a.told++
	if a.told >= len(a.Chain) {
		a.Answer, a.told = narrate.Sentences("that is as far back as it goes", a.Chain[len(a.Chain)-1].Text), len(a.Chain)-1
	} else {
		a.Answer = told(a.Chain[a.told])
	}
	a.Evidence = []event.ID{a.Chain[a.told].Event.ID}
	return a
}

// told words a link in full, with its measurements and its principle.
func told(link facts.Link) string {
	var measured []string
	for _, g := range link.Gauges {
		measured = append(measured, fmt.Sprintf("%s (%s; it must be %s)", g.Label, g.Amount, g.Limit))
	}
	return narrate.Sentences(fmt.Sprintf("%s (%s)", link.Text, link.Event.Tick), strings.Join(measured, "; "), principle(link.Principle, link.Source))
}

func principle(because string, source event.Origin) string {
	if because == "" || source.Line == 0 {
		return because
	}
	return fmt.Sprintf("%s (%s, line %d)", strings.TrimSuffix(because, "."), source.File, source.Line)
}

// followUps offers what an instructor would ask next.
func (m *moment) followUps(q question.Query, a Answer) (next []string) {
	offer := func(question string, apt bool) {
		if apt && question != a.Question && len(next) < 4 {
			next = append(next, question)
		}
	}
	offer("Why?", len(a.Chain) > 1)
	duty := q.Who.Unit.Duty(m.At)
	held := m.heldStep(q.Who)
	offer("What are you waiting for?", held != nil)
	if first := m.awaited(held); first != nil {
		offer("Why "+first.Text+" first?", q.Kind != question.Doctrine)
	}
	hurt := m.latestCasualty(q.Who.People())
	if hurt != nil && q.Kind != question.Harm {
		offer("How was "+hurt.Name+" hit?", true)
	}
	fired := m.lastShot(q.Who.People())
	offer("What did you know?", q.Who.Side() != event.Civilian)
	offer("Who knew of the enemy, and when?", q.Kind == question.Knowledge || q.Kind == question.Harm)
	offer("Why didn't you fire?", q.Who.Side() != event.Civilian && (fired == nil || m.At-fired.Tick > lately))
	offer("Why didn't you land?", q.Who.Unit.Echelon == event.Vehicle && q.Who.People()[0].Limits != nil)
	offer("Why did you go that way?", m.lastRoute(q.Who) != nil)
	offer("What took so long?", duty != nil)
	offer(why, true)
	return next
}

// position says where someone is.
func (m *moment) position(who facts.Subject) reply {
	said := reply{read: "Where are you?"}
	frame := m.review.frameAt(m.At)
	at, present := who.Centre(frame)
	if !present {
		said.text = "That was not recorded."
		return said
	}
	first, _ := frame.Pose(cmp.Or(who.Person, m.Person(who.Unit.State(m.At).Leader), who.People()[0]).Entity)
	where := m.Header.Map.Locate(at.On(first.Surface))
	if frame.ShipOf(first) != nil {
		where = m.Header.Map.Locate(first.Plan())
	}
	if first.Carrier != 0 {
		where = "aboard " + m.NameOf(first.Carrier) + ", " + where
	}
	grid := "at grid " + m.Header.Map.Grid().Reference(at)
	if !strings.HasSuffix(where, grid) {
		where += ", " + grid
	}
	for _, ship := range frame.Ships {
		if ship.Entity == first.Entity {
			where += fmt.Sprintf(", heading %03d at %.0f knots", (ship.Heading+50)/100%360, float64(ship.Speed)/100)
		}
	}
	said.text = narrate.Sentences(voiceOf(who).am + " " + where)
	return said
}

// voice is how a soldier or a unit speaks of itself.
type voice struct{ i, am, me string }

func voiceOf(who facts.Subject) voice {
	if who.Person != nil {
		return voice{"I", "I am", "me"}
	}
	return voice{"we", "we are", "us"}
}
