package explain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/lookup"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Answer is the reply to a question.
type Answer struct {
	// Question is the question as it was understood, in plain words. Kind is its question.Kind.
	Question string `json:"question"`
	Kind     string `json:"kind"`
	Answer   string `json:"answer"`
	// Details is the answer with its measurements, thresholds and lines of Lua.
	Details string `json:"details"`
	// WhatIf holds the changed orders, if the question is a what-if. Running them is up to the caller.
	WhatIf *lookup.Change `json:"what_if,omitempty"`
	// Unused lists the words of the question that could not be used.
	Unused []string `json:"unused,omitempty"`
	// Evidence lists the ids of the events that the answer rests on. None is later than the time asked.
	Evidence []event.ID `json:"evidence"`
	// Speaker is the soldier who answers, and Unit is the name of the unit or soldier that the answer is about.
	Speaker string `json:"speaker"`
	Unit    string `json:"unit"`
	// T is the time asked, in seconds.
	T float64 `json:"t"`
	// Hindsight is what the speaker could not have known: the truth, or what happened later. It is kept apart from the
	// answer.
	Hindsight string   `json:"hindsight,omitempty"`
	FollowUps []string `json:"follow_ups,omitempty"`
	// Chain lists the causes behind the answer, each with its event, from the most immediate back to the order.
	Chain []facts.Link `json:"-"`
	// Who is whom the answer is about.
	Who facts.Subject `json:"-"`

	// Rows holds the first few of the facts that a count or a list is of, and Count says how many there are.
	Rows  []facts.Link `json:"-"`
	Count int          `json:"-"`

	// asked is the question as a lookup, if it was answered as one, and about is the one person whom that was about.
	asked *question.Lookup
	about ledger.Party
	// reading is how the question was read, if the answer must begin with that.
	reading string
	// told is the index in Chain of the link that repeated "why?" questions have reached.
	told int
}

// reply is the body of an answer, before it is given a speaker and evidence.
type reply struct {
	// read is the question as it was understood, in plain words, and text is the answer.
	read, text, hindsight string
	chain                 []facts.Link
}

// Ask puts a question, in the asker's own words, to a unit or a soldier at a time. If the question itself names a unit,
// a soldier or a time, that overrides the argument.
func (r *Review) Ask(who facts.Subject, at event.Tick, typed string) (Answer, error) {
	return r.AskAfter(Answer{}, who, at, typed)
}

// aboutThePlatoon lists the questions that a soldier answers for his platoon.
var aboutThePlatoon = []question.Kind{
	question.Mission, question.Status, question.Organisation, question.Strength, question.Ammunition,
}

// needNoReasons lists the questions that can be answered for someone whom another program moves.
var needNoReasons = []question.Kind{question.Position, question.Harm, question.Outcome, question.WhatIf}

// AskAfter is Ask with the previous answer of a conversation. A bare "why?" then goes one link further back in that
// answer's chain of causes.
func (r *Review) AskAfter(last Answer, who facts.Subject, at event.Tick, typed string) (Answer, error) {
	r.Prepare()
	q, err := r.reader.Read(typed, who)
	if err != nil {
		return Answer{}, err
	}
	l, err := r.reader.Look(typed, r.contextFor(who, last))
	if ambiguous := new(question.Ambiguous); errors.As(err, &ambiguous) {
		return Answer{}, &Unclear{Typed: typed, Reason: err.Error(), Nearest: ambiguous.Readings}
	}
	if err != nil {
		return Answer{}, err
	}
	when := r.timeOfLookup(l, who, at)
	if err := r.CheckTime(when); err != nil {
		return Answer{}, err
	}

	q = asStock(l, q, who)
	m := r.at(when)
	if said, isOwn := m.inHisOwnWords(l, who); isOwn {
		a := m.answer(who, said)
		a.Kind = string(cmp.Or(q.Kind, question.Status))
		a.FollowUps = m.followUps(q, a)
		return m.withSecond(a, l, who), nil
	}
	if isStock(l, q, who) {
		a, err := r.askTheUnit(last, q, r.timeOf(q, at))
		if !l.IsPlain && q.Kind != question.Deeper && !text.Same(a.Question, typed) &&
			!slices.Contains(Questions(), typed) {
			a.reading = a.Question
		}
		return m.withSecond(a, l, who), err
	}
	if a, isAnswered := m.lookUp(l, who); isAnswered {
		return m.inItsName(a, l, q), nil
	}

	isSure := l.Want == question.WantWhy && l.Unused == nil && l.By.People != nil
	if a, isAnswered := r.at(when).nearest(l, who); isAnswered && (q.Kind == "" || !isSure) {
		return a, nil
	}
	if q.Kind == "" {
		return Answer{}, unclear(typed, q.Nearest)
	}
	a, err := r.askTheUnit(last, q, r.timeOf(q, at))
	if !text.Same(a.Question, typed) {
		a.Answer = fmt.Sprintf("I can only take that as %s %s", text.Quote(a.Question), a.Answer)
	}
	a.finish(l.Foreign)
	return a, err
}

// inItsName makes the answer to a "why" about one unit that unit's own, although the tables gave it.
func (m *moment) inItsName(a Answer, l question.Lookup, q question.Query) Answer {
	isWhy := l.Want == question.WantWhy && (q.Kind == question.Why || q.Kind == question.WhyNot)
	if isWhy && a.Kind == kindFact && q.Who == l.By.Who {
		its := m.answer(q.Who, reply{})
		a.Kind, a.Who, a.Unit, a.Speaker = string(q.Kind), its.Who, its.Unit, its.Speaker
	}
	return a
}

// withSecond finishes a stock answer, with that to any second question that was asked in the same breath.
func (m *moment) withSecond(a Answer, l question.Lookup, who facts.Subject) Answer {
	if l.Also != nil && (l.Also.Topic != l.Topic || l.Also.Sort != l.Sort) {
		second, _ := m.fromTables(*l.Also, who)
		if second.Text == "" {
			l.Foreign = append(l.Foreign, "the second question")
		}
		a.Answer = lookup.Joined(a.Answer, second.Text)
	}
	a.finish(l.Foreign)
	return a
}

// timeOfLookup returns the moment as of which the tables are read.
func (r *Review) timeOfLookup(l question.Lookup, who facts.Subject, asked event.Tick) event.Tick {
	if l.IsSupposed || isForTheCoach(l) {
		return r.end()
	}
	if l.Topic == "outcome" && l.Want == question.WantWhy { // any time in it is only roughly that of the end
		return asked
	}
	when := r.timeOf(question.Query{Who: who, At: l.At}, asked)
	if l.At != nil && when%event.Second == 0 && when+event.Second <= min(r.end(), asked) {
		when += event.Second - 1 // a clock shows only whole seconds
	}
	return when
}

// askTheUnit gives a stock answer, in which a soldier or a unit speaks for itself.
func (r *Review) askTheUnit(last Answer, q question.Query, at event.Tick) (Answer, error) {
	if err := r.CheckTime(at); err != nil {
		return Answer{}, err
	}

	followsOn := last.Who == q.Who && last.T == at.Seconds() && len(last.Chain) > 0
	if q.Kind == question.Deeper && followsOn {
		return r.deeper(last), nil
	}
	own := ""
	if man := q.Who.Person; man != nil && slices.Contains(aboutThePlatoon, q.Kind) {
		if stock := man.Stock(at); q.Kind == question.Ammunition && stock.Issued > 0 && !man.IsVehicle() {
			own = fmt.Sprintf("I have %d of my own %d rounds left", stock.Left, stock.Issued)
		}
		q.Who = facts.Subject{Unit: q.Who.Unit.Top()}
	}

	m := r.at(at)
	said := m.reply(q)
	if q.Kind == question.Outcome {
		said.text = narrate.Sentences(said.text, m.chiefFinding())
	}
	if own != "" {
		said.text = narrate.Sentences(said.text, own)
	}
	a := m.answer(q.Who, said)
	a.Kind = string(q.Kind)
	if q.Kind == question.Deeper {
		a.Kind = string(question.Why)
	}
	a.FollowUps = m.followUps(q, a)
	return a, nil
}

// timeOf returns the time that a question names, or else the one at which it is asked.
func (r *Review) timeOf(q question.Query, asked event.Tick) event.Tick {
	switch {
	case q.At == nil:
		return asked
	case *q.At == event.Latest:
		return r.withinTheSecond(q.Who, r.end())
	default:
		return r.withinTheSecond(q.Who, *q.At)
	}
}

// withinTheSecond allows for clocks that show only whole seconds. If the subject first fired or was hit during the
// second that begins at the given time, it returns the time of that event, so that the answer includes it.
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

// reply picks the way of answering that suits a question.
func (m *moment) reply(q question.Query) reply {
	const (
		movedFromOutside = "My reasons are not known. Another program moves me, and it tells only what I do, not why."
		noWhatIfs        = "The recording holds only what happened. " +
			"A what-if reruns it with an order added or withdrawn: press F4 in the review, or use hotwash whatif. " +
			"The findings say what to do better."
	)
	if side, asked := tollOf(q); asked {
		return m.toll(side)
	}
	people := q.Who.People()
	if len(people) == 1 && people[0].Outside && !slices.Contains(needNoReasons, q.Kind) {
		m.Cite(people[0].Created)
		return reply{read: cmp.Or(plainWords[q.Kind], plainWhy), text: movedFromOutside}
	}
	if said, answered := m.whyUnderWay(q); answered {
		return said
	}

	if said, answered := m.aboutFires(q); answered {
		return said
	}
	if said, answered := m.strike(q); answered {
		return said
	}

	plainly := func(answer string) reply { return reply{read: plainWords[q.Kind], text: answer} }
	switch q.Kind {
	case question.WhyNot:
		return m.whyNot(q)
	case question.Doctrine:
		return m.doctrine(q)
	case question.Knowledge:
		return m.knowledge(q)
	case question.WhoKnew:
		return m.whoKnew(q)
	case question.Seen:
		return m.whoSawUs(q)
	case question.Time:
		return m.timeTaken(q)
	case question.Waiting:
		return m.waiting(q.Who)
	case question.Harm:
		return m.harmTo(q)
	case question.Outcome:
		return m.outcome(q)
	case question.Position:
		return m.position(q.Who)
	case question.WhatIf:
		return plainly(noWhatIfs)
	case question.Mission:
		return plainly(m.Mission(q.Who.Unit))
	case question.Status:
		return plainly(m.Status(q.Who.Unit))
	case question.Organisation:
		return plainly(m.Organisation(q.Who.Unit))
	case question.Strength:
		return plainly(m.Strength(q.Who.Unit))
	case question.Ammunition:
		return plainly(m.Ammunition(q.Who.Unit))
	}
	return m.whyDid(q)
}

const fromTheRecord = "Nobody is left on his feet to answer, so this is from the record: "

// answer gives a reply its speaker and its evidence.
func (m *moment) answer(who facts.Subject, said reply) Answer {
	a := Answer{
		Question: said.read,
		Answer:   said.text,
		Chain:    said.chain,
		Unit:     who.Name(),
		Speaker:  who.Name(),
		Who:      who,
		T:        m.At.Seconds(),
	}
	leader := m.Person(who.Unit.State(m.At).Leader)
	switch {
	case who.Person != nil:
	case m.isWipedOut(who.Unit):
		a.Answer = fromTheRecord + a.Answer
	case leader != nil:
		a.Speaker = leader.Name
	}

	for _, link := range a.Chain {
		m.Cite(link.Event)
	}
	if len(m.Evidence) == 0 {
		m.Cite(who.Unit.Created)
	}
	a.Details = a.Answer
	a.Evidence = m.Evidence
	if m.review.recording != nil {
		a.Hindsight = narrate.Sentences(said.hindsight)
	}
	return a
}

func (m *moment) isWipedOut(u *facts.Unit) bool {
	return u.Echelon != event.Vehicle && u.People != nil && facts.StrengthOf(u.People, m.At).Fit() == 0
}

// deeper answers a repeated "why?" with the next link of the previous answer's chain.
func (r *Review) deeper(a Answer) Answer {
	a.Question = "Why?"
	a.Kind = string(question.Deeper)
	a.Hindsight = ""

	last := len(a.Chain) - 1
	if a.told < last {
		a.told++
		a.Answer = told(a.Chain[a.told])
	} else {
		a.told = last
		a.Answer = narrate.Sentences("that is as far back as it goes", a.Chain[last].Text)
	}
	a.Evidence = []event.ID{a.Chain[a.told].Event.ID}
	return a
}

// told returns the full text of a link, with its measurements and the principle of doctrine behind it.
func told(link facts.Link) string {
	var measured []string
	for _, g := range link.Gauges {
		measured = append(measured, fmt.Sprintf("%s (%s; it must be %s)", g.Label, g.Amount, g.Limit))
	}
	return narrate.Sentences(
		fmt.Sprintf("%s (%s)", link.Text, link.Event.Tick),
		strings.Join(measured, "; "),
		principle(link.Principle, link.Source),
	)
}

func principle(because string, source event.Origin) string {
	if because == "" || source.Line == 0 {
		return because
	}
	return fmt.Sprintf("%s (%s, line %d)", strings.TrimSuffix(because, "."), source.File, source.Line)
}

// followUps suggests the questions that an instructor would ask next.
func (m *moment) followUps(q question.Query, a Answer) []string {
	const most = 4
	var next []string
	offer := func(question string, apt bool) {
		if apt && question != a.Question && len(next) < most {
			next = append(next, question)
		}
	}
	people := q.Who.People()
	fights := q.Who.Side() != event.Civilian
	held := m.heldStep(q.Who)
	fired := m.lastShot(people)
	hasFiredLately := fired != nil && m.At-fired.Tick <= lately

	offer("Why?", len(a.Chain) > 1)
	offer("What are you waiting for?", held != nil)
	if first := m.awaited(held); first != nil {
		offer("Why "+first.Text+" first?", q.Kind != question.Doctrine)
	}
	if hurt := m.latestCasualty(people); hurt != nil {
		offer("How was "+hurt.Name+" hit?", q.Kind != question.Harm)
	}
	offer("What did you know?", fights)
	offer("Who knew of the enemy, and when?", q.Kind == question.Knowledge || q.Kind == question.Harm)
	offer("Why didn't you fire?", fights && !hasFiredLately)
	offer("Why didn't you land?", q.Who.Unit.Echelon == event.Vehicle && people[0].Limits != nil)
	offer("Why did you go that way?", m.lastRoute(q.Who) != nil)
	offer("What took so long?", q.Who.Unit.Duty(m.At) != nil)
	offer(plainWhy, true)
	return next
}

// isLater reports whether e comes after than. It is false if e is nil, and otherwise true if than is nil.
func isLater(e, than *event.Event) bool { return e != nil && (than == nil || e.ID > than.ID) }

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

// voice holds the pronouns with which a soldier or a unit speaks of itself.
type voice struct{ i, am, me string }

func voiceOf(who facts.Subject) voice {
	if who.Person != nil {
		return voice{i: "I", am: "I am", me: "me"}
	}
	return voice{i: "we", am: "we are", me: "us"}
}
