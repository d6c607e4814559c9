package explain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/lookup"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
)

// This file decides whether a question is one for the tables of facts, or for whoever made a decision.

// The kinds of answer that come from the tables.
const (
	kindFact   = "fact"
	kindStory  = "story"
	kindAdvice = "advice"
)

// Prepare lays out the tables, which the first question would otherwise have to.
func (r *Review) Prepare() {
	if r.reader == nil {
		r.reader = question.NewReader(r.facts, r.header.Map, r.header.Glossary)
	}
	if r.recording == nil { // more has happened since the last question
		r.ledger = ledger.New(r.facts)
	} else if r.ledger == nil {
		r.ledger = ledger.New(r.facts)
		r.tracks = ledger.NewTracks(r.recording)
	}
}

// objective returns the place that the mission is mainly about, or nil.
func (r *Review) objective() *terrain.Place {
	for _, o := range r.header.Objectives {
		if o.Place != (scenario.Location{}) {
			place, _ := o.Place.On(r.header.Map)
			return place
		}
	}
	return nil
}

func (m *moment) desk(asked facts.Subject) *lookup.Desk {
	return &lookup.Desk{Moment: &m.Moment, Ledger: m.review.ledger, Tracks: m.review.tracks, Own: asked.Side()}
}

// codes returns the name of the phase that each of blue's code words starts.
func (r *Review) codes() map[string]string {
	codes := map[string]string{}
	for _, phase := range r.header.BluePlan.Phases {
		for _, found := range onCode.FindAllStringSubmatch(phase.Starts, -1) {
			codes[strings.ToUpper(found[1])] = phase.Name
		}
	}
	return codes
}

var onCode = regexp.MustCompile(`(?i)\bon\s+(\w+)`)

// topicsOfState lists those on which a unit that is asked speaks for itself.
var topicsOfState = strings.Fields(`left strength ammo wait outcome order sitrep story plan see`)

// isForTheAsked reports whether a question is about the mind or the state of whoever is asked, which the stock answers
// are for.
func isForTheAsked(l question.Lookup, stock question.Query, asked facts.Subject) bool {
	isAUnit := asked.Unit.Echelon != event.Company
	isOfHimself := l.IsAddressed || isAUnit && l.Subject().People == nil
	switch {
	case stock.Kind == "" || l.IsSupposed || l.Topic == "advice" || l.Topic == "luck":
		return false
	case stock.Kind == question.Deeper:
		return true
	case stock.Kind == question.Doctrine:
		return l.Topic == "" || l.Want == question.WantWhy && l.By.People == nil
	case l.Topic == "know" || stock.Kind == question.WhoKnew && l.Topic == "" && l.Place == nil:
		return true
	case l.Topic == "":
		return l.By.IsAnyone() && l.Place == nil || isOfHimself
	case stock.Kind == question.Time && l.Topic == "wait":
		return l.IsAddressed || l.Means != nil || l.By.People == nil && l.Place == nil
	case stock.Kind == question.Seen && l.Deed == ledger.Sighting:
		return l.By.IsAnyone() && l.To.People == nil && l.Place == nil && l.Anchor == nil
	case stock.Kind == question.Time && l.Deed == ledger.Task,
		stock.Kind == question.Harm && l.Want == question.WantHow:
		return isAUnit && isOfHimself
	case stock.Kind == question.Outcome && l.Want == question.WantWhy && l.Topic == "lose":
		return l.To.People == nil && l.Pick == "" // "why did we lose the Crossroads?", but not "so many"
	case l.Want == question.WantWhy:
		return isOfHimself && l.Deed != ledger.Casualty && (l.Deed != ledger.Surrender || l.IsNegated)
	case l.IsAddressed && l.IsOfNow && slices.Contains(aboutTheMoment, stock.Kind):
		return true
	}

	isAnyoneMeant := l.Want == question.WantWho || l.Want == question.WantWhen
	isUnbounded := l.Subject().IsAnyone() && l.Means == nil && l.Place == nil && l.Span == nil
	isAHeading := l.Want == question.WantWhat && isUnbounded && slices.Contains(aboutThePlatoon, stock.Kind)
	isForStock := isOfHimself && !isAnyoneMeant && l.Span == nil ||
		isAHeading && l.Topic != "story" && l.Topic != "plan"
	return isForStock && slices.Contains(topicsOfState, l.Topic)
}

// isWhyNoFire reports whether a question asks why someone is not firing, in whatever words.
func isWhyNoFire(l question.Lookup) bool {
	isHeld := l.Topic == "quiet" || l.Topic == "fire" && l.IsNegated
	return l.Want == question.WantWhy && isHeld && !slices.ContainsFunc(l.Means, func(m ledger.Means) bool {
		return m != ledger.Rifle && m != ledger.MachineGun
	})
}

// aboutTheMoment lists the stock questions that tell how things stand.
var aboutTheMoment = []question.Kind{
	question.Status, question.Mission, question.Waiting, question.Position, question.Why,
}

// lookUp answers from the tables. It reports false if they have nothing to say.
func (m *moment) lookUp(l question.Lookup, asked facts.Subject) (Answer, bool) {
	if l.Subject().IsAnyone() && !l.IsSupposed && asked.Unit.Echelon != event.Company && l.Rival == nil {
		l = l.About(ledger.PartyOf(asked))
	}
	said, kind := m.fromTables(l, asked)
	if said.Text == "" {
		return Answer{}, false
	}
	if l.Also != nil {
		also, _ := m.fromTables(*l.Also, asked)
		for sentence := range strings.SplitSeq(also.Text, ". ") {
			if !strings.Contains(strings.ToLower(said.Text), strings.ToLower(strings.TrimSuffix(sentence, "."))) {
				said.Text = narrate.Sentences(said.Text, sentence)
			}
		}
	}

	read := lookup.Reading(l, m.At)
	if !l.IsPlain {
		said.Text = fmt.Sprintf("I read that as %q. %s", read, narrate.Sentences(said.Text))
	}
	a := m.answer(asked, reply{read: read, text: narrate.Sentences(said.Text)})
	a.Answer = strings.TrimPrefix(a.Answer, fromTheRecord)
	a.Kind, a.WhatIf = kind, said.Change
	a.Rows, a.Count = said.Rows, said.Count
	a.asked, a.about = &l, said.Told
	if len(said.Rows) == 1 {
		a.Chain = m.Trace(said.Rows[0].Event)
	}
	return a, true
}

func (m *moment) fromTables(l question.Lookup, asked facts.Subject) (said lookup.Reply, kind string) {
	switch {
	case l.IsSupposed:
		return m.desk(asked).Answer(l), string(question.WhatIf)
	case l.Topic == "advice" && l.Subject().One() != nil:
		return m.desk(asked).Answer(l), kindAdvice
	case l.Topic == "advice" || l.Topic == "luck":
		return lookup.Reply{Text: m.advice(l)}, kindAdvice
	case l.Topic == "story":
		return m.desk(asked).Answer(l), kindStory
	case l.Topic == "outcome" && l.Want == question.WantWhy:
		return lookup.Reply{}, "" // the stock answer has what settled it
	}
	said = m.desk(asked).Answer(l)
	if said.Text == "" && l.Want == question.WantWhy {
		said.Text = m.askTheDoer(l, asked)
	}
	if l.Want == question.WantWhy && l.Stage == "quit" && said.Text != "" && l.By.Side != event.Red {
		said.Text = narrate.Sentences(said.Text, m.chiefFinding())
	}
	return said, kindFact
}

// askTheDoer answers a "why" by putting it to whoever did the thing, at the time that he did. It is empty if the tables
// do not show who that was.
func (m *moment) askTheDoer(l question.Lookup, asked facts.Subject) string {
	r := m.desk(asked).FirstOf(l)
	if r == nil || l.IsNegated {
		return ""
	}

	then := m.review.at(min(m.At, r.Start()+event.Second))
	var said reply
	switch who := (facts.Subject{Unit: r.Unit, Person: r.By}); {
	case r.Deed == ledger.Casualty:
		then = m
		said = m.harmTo(question.Query{Who: facts.Subject{Unit: r.To.Unit, Person: r.To}})
	case r.Task != nil:
		said = then.whyBegan(r.Task, who.Unit)
	case r.Deed == ledger.Shot && r.By != nil && r.Means.IsDirect():
		said = then.whyDeed(question.Query{Who: who}, deeds["fire"])
	case r.Means == ledger.Grenade && r.By != nil:
		said = then.whyDid(question.Query{Kind: question.Why, Who: who, Deed: question.GistOf("grenade")})
	default:
		explained, _ := m.review.Explain(int(r.Event.ID))
		said.text = explained.Answer
	}
	for _, id := range then.Evidence {
		m.Cite(m.Event(id))
	}
	return said.text
}

// whyBegan says why a task was begun: by a drill, with its reasons, or by an order.
func (m *moment) whyBegan(t *facts.Task, u *facts.Unit) reply {
	started := t.State(m.At).Started
	chain := m.Follow(started, u)
	opening := fmt.Sprintf("%s began %s at %s", u.Top().Name, t.Doing, started.Tick)
	for above := t; above != nil; above = above.Above {
		if drill := above.Decision(event.TopicDrill, m.At); drill != nil {
			opening += m.Because(drill, m.Decider(drill))
			break
		}
	}
	return reply{chain: chain, text: narrate.Sentences(opening, m.Origin(chain))}
}

// measurement matches what a stock answer gives in brackets: a value with its threshold, or a line of Lua.
var measurement = regexp.MustCompile(` \((?:[^()]*the threshold is [^()]*|[^()]*\.lua, line \d+)\)`)

// finish moves an answer's measurements to its details, and says which words of the question were not used.
func (a *Answer) finish(unused []string) {
	a.Details = a.Answer
	a.Answer = measurement.ReplaceAllString(a.Answer, "")

	var quoted []string
	for _, word := range unused {
		quoted = append(quoted, text.Quote(word))
	}
	if quoted != nil {
		a.Unused = unused
		a.Answer += fmt.Sprintf(" I could not use %s, so this may not be what you asked.", text.List(quoted, "or"))
	}
}
