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

// This file puts a question to the tables of facts.

// The kinds of answer that come from the tables.
const (
	kindFact    = "fact"
	kindStory   = "story"
	kindAdvice  = "advice"
	kindNearest = "nearest"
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

// contextFor returns what a question is read in.
func (r *Review) contextFor(asked facts.Subject, last Answer) question.Context {
	c := question.Context{Asked: asked, Ledger: r.ledger, Codes: r.codes(), Last: last.asked, Told: last.about}
	c.Objective, c.Defender = r.objective()
	return c
}

// objective returns the place that the mission is mainly about, or nil, and the side that is to hold it.
func (r *Review) objective() (*terrain.Place, event.Side) {
	for _, o := range r.header.Objectives {
		if o.Place == (scenario.Location{}) {
			continue
		}
		place, _ := o.Place.On(r.header.Map)
		if o.Goal == scenario.Holds || o.Goal == scenario.Defeated {
			return place, event.Blue
		}
		return place, event.Red
	}
	return nil, event.Red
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

func (m *moment) desk(asked facts.Subject) *lookup.Desk {
	d := &lookup.Desk{Moment: &m.Moment, Ledger: m.review.ledger, Tracks: m.review.tracks, Own: asked.Side()}
	d.Objective, _ = m.review.objective()
	d.AskTheDoer = m.askTheDoer
	return d
}

// lookUp answers from the tables. It reports false if they have nothing to say.
func (m *moment) lookUp(l question.Lookup, asked facts.Subject) (Answer, bool) {
	said, kind := m.fromTables(l, asked)
	if said.Text == "" {
		return Answer{}, false
	}
	if l.Also != nil {
		also, _ := m.fromTables(*l.Also, asked)
		said.Text = lookup.Joined(said.Text, also.Text)
		if also.Text == "" {
			said.Unheeded = append(said.Unheeded, "the second question")
		}
	}

	a := m.answerOf(said, l, asked, kind)
	isADenial := l.Deed != "" && said.Count == 0 && kind == kindFact
	if !l.IsPlain || isADenial {
		a.reading = a.Question
	}
	a.finish(slices.Concat(l.Unused, said.Unheeded))
	a.Details = narrate.Sentences(a.Details, said.More)
	return a, true
}

// nearest answers with what the record has that is most like a question. It reports false if that is nothing.
func (m *moment) nearest(l question.Lookup, asked facts.Subject) (Answer, bool) {
	said := m.desk(asked).Nearest(l)
	isOfThisRun := l.Topic != "" || !l.Subject().IsAnyone() || l.Place != nil || len(l.Foreign) < len(l.Words)
	if said.Text == "" || !isOfThisRun {
		return Answer{}, false
	}
	a := m.answerOf(said, l, asked, kindNearest)
	a.Question = "What does the record have on " + text.List(l.Words, "and") + "?"
	a.Answer = "I could not read that fully, so this is only the nearest that the record has. " + a.Answer
	a.finish(nil)
	a.Unused = l.Unused
	return a, true
}

func (m *moment) answerOf(said lookup.Reply, l question.Lookup, asked facts.Subject, kind string) Answer {
	a := m.answer(asked, reply{read: lookup.Reading(l, m.At), text: narrate.Sentences(said.Text)})
	a.Answer = strings.TrimPrefix(a.Answer, fromTheRecord)
	a.Kind, a.WhatIf = kind, said.Change
	a.Rows, a.Count = said.Rows, said.Count
	a.asked, a.about = &l, said.Told
	if len(said.Rows) == 1 {
		a.Chain = m.Trace(said.Rows[0].Event)
	}
	return a
}

func (m *moment) fromTables(l question.Lookup, asked facts.Subject) (said lookup.Reply, kind string) {
	if l.Subject().IsAnyone() && !l.IsSupposed && asked.Unit.Echelon != event.Company && l.Rival == nil {
		l = l.About(ledger.PartyOf(asked))
	}
	if asked.Person != nil && l.Topic == "left" && l.By.Who == asked && l.Want != question.WantWhether {
		platoon := l // "who have you got left?"
		platoon.By = ledger.PartyOf(facts.Subject{Unit: asked.Unit.Top()})
		l.By = m.desk(asked).UnitOf(asked.Person)
		d := m.desk(asked)
		return lookup.Reply{Text: lookup.Joined(d.Answer(l).Text, d.Answer(platoon).Text)}, kindFact
	}
	if asked.Person != nil && l.Topic == "lose" && l.To.Who == asked { // "how many have you lost?"
		l.To = m.desk(asked).UnitOf(asked.Person)
	}
	if own, isOwn := m.inHisOwnWords(l, asked); isOwn && l.Topic != "" {
		return lookup.Reply{Text: own.text}, kindFact
	}
	if l.IsSupposed {
		said = m.desk(asked).Answer(l)
		if said.IsForTheCoach && m.isOver() {
			said.Text = narrate.Sentences(
				"that cannot be rerun as it is put, so here is what the review shows",
				m.advice(l),
			)
			said.More = lookup.HowToSuppose
		}
		return said, string(question.WhatIf)
	}
	if !isForTheCoach(l) {
		said = m.desk(asked).Answer(l)
	}

	isWhy := l.Want == question.WantWhy
	isOfOurSetback := (l.Stage == "quit" || l.IsNegated) && l.Sort == "assault" && l.By.Side != event.Red
	switch {
	case isForTheCoach(l) || l.Topic == "save" && said.Text == "":
		return lookup.Reply{Text: m.advice(l)}, kindAdvice
	case l.Topic == "story":
		return said, kindStory
	case isWhy && (l.IsAbout("outcome", "clock") || said.Text == "" && l.Stage == "quit"):
		said.Text = m.whyItEnded(l, asked)
	case isWhy && isOfOurSetback:
		said.Text = narrate.Sentences(said.Text, m.chiefFinding())
	}
	return said, kindFact
}

// whyItEnded gives what settled the mission, and the finding that did most to.
func (m *moment) whyItEnded(l question.Lookup, asked facts.Subject) string {
	q := question.Query{Who: asked, Place: l.Place, Words: question.GistOf("why " + strings.Join(l.Words, " "))}
	if l.IsNegated {
		q.Words = append(q.Words, question.GistOf("not")...)
	}
	return narrate.Sentences(m.outcome(q).text, m.chiefFinding())
}

// askTheDoer answers a "why" by putting it to whoever did the thing in a row, at the time that he did.
func (m *moment) askTheDoer(_ question.Lookup, r *ledger.Row) string {
	then := m.review.at(min(m.At, r.Start()+event.Second))
	var said reply
	switch who := (facts.Subject{Unit: r.Unit, Person: r.By}); {
	case r.Deed == ledger.Casualty:
		then = m
		said = m.harmTo(question.Query{Who: facts.Subject{Unit: r.To.Unit, Person: r.To}})
	case r.Means.IsDirect() && r.By != nil:
		said = then.whyDeed(question.Query{Who: who}, deeds["fire"])
		said.text = "in his own words: " + said.text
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

// measurement matches what a stock answer gives in brackets: a value with its threshold, or a line of Lua.
var measurement = regexp.MustCompile(` \((?:[^()]*the threshold is [^()]*|[^()]*\.lua, line \d+)\)`)

// finish moves an answer's measurements to its details, and says how the question was read and which of its words
// were not used.
func (a *Answer) finish(unused []string) {
	a.Details = a.Answer
	a.Answer = measurement.ReplaceAllString(a.Answer, "")
	if a.reading != "" {
		a.Answer = fmt.Sprintf(`I read that as "%s". %s`, a.reading, a.Answer)
	}

	var quoted []string
	for _, word := range unused {
		quoted = append(quoted, text.Quote(word))
	}
	if quoted != nil {
		a.Unused = unused
		a.Answer += fmt.Sprintf(" I could not use %s, so this may not be what you asked.", text.List(quoted, "or"))
	}
}
