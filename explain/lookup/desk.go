// Package lookup answers a question that has been read as a typed query, from the tables of facts. It gives the fact
// first, in a soldier's words, and then what an instructor would want beside it.
package lookup

import (
	"cmp"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// Desk answers one question, from what had happened by its moment.
type Desk struct {
	*narrate.Moment
	Ledger *ledger.Ledger
	// Tracks is nil during a live exercise.
	Tracks *ledger.Tracks
	// Own is the side that is asked, and Objective the place that the mission is about, or nil.
	Own       event.Side
	Objective *terrain.Place
	// AskTheDoer puts a "why" to whoever did the thing in a row, at the time that he did it.
	AskTheDoer func(question.Lookup, *ledger.Row) string

	// These gather what goes with the words of an answer.
	shown   []*ledger.Row
	asides  []string
	verdict string
}

// Reply is an answer.
type Reply struct {
	// More is what only the details add to the text.
	Text, More string
	// Rows holds the first few of the facts that it rests on, and Count says how many there are in all.
	Rows  []facts.Link
	Count int
	// Told is the person whom it is about, if it is about one.
	Told ledger.Party
	// Unheeded words each part of the query that its topic has no use for.
	Unheeded []string
	// Change is nil unless the question is a what-if that could be made into orders.
	Change *Change
	// IsForTheCoach is set for one that could not.
	IsForTheCoach bool
}

// mostRows is how many facts an answer lists.
const mostRows = 100

// Answer replies to a lookup. Its text is empty if the tables have nothing to say on the topic.
func (d *Desk) Answer(l question.Lookup) Reply {
	if l.IsSupposed {
		return d.suppose(l)
	}
	said := Reply{Unheeded: unheeded(l)}
	if l.Rival != nil {
		said.Text = d.compare(l)
	} else {
		said.Text = d.answer(l)
	}
	if said.Text != "" && !isOfItsSort(l.Want, said.Text) && d.verdict != "no" {
		said.Text = narrate.Sentences("I cannot give "+wanted[l.Want].noun+" for that, only this", said.Text)
	}
	isSure := l.Unused == nil && said.Unheeded == nil && !l.IsNegated && !l.IsOpen && l.Rival == nil
	if l.Want == question.WantWhether && isSure && said.Text != "" {
		said.Text = narrate.Sentences(d.verdict, said.Text)
	}

	said.More = sentences(d.asides)
	said.Count = len(d.shown)
	for _, r := range d.shown[:min(len(d.shown), mostRows)] {
		d.Cite(r.Event)
		said.Rows = append(said.Rows, facts.Link{Event: r.Event, Text: text.Capital(d.deed(r)), At: r.At})
	}
	if len(d.shown) == 1 {
		who := d.shown[0].By
		if d.shown[0].Deed == ledger.Casualty {
			who = d.shown[0].To
		}
		if who != nil && who.Unit != nil {
			said.Told = partyOfOne(who)
		}
	}
	return said
}

// answer narrows a lookup to the time that it is about, and answers it.
func (d *Desk) answer(l question.Lookup) string {
	var placed string
	if l.Anchor != nil {
		if said := d.relate(l); said != "" {
			return said
		}
		if correction := d.falsePremise(l); correction != "" {
			return correction
		}
		l.Span, placed = d.spanBy(l)
	}
	if l.Span != nil && l.Anchor != nil && isOfState(l) {
		return Joined(d.asOf(l), placed)
	}
	if l.Phase != "" && l.Topic != "phase" && l.Span == nil && l.Code == "" {
		l.Anchor, l.Link = &question.Clause{Topic: "phase", Phase: l.Phase}, question.During
		l.Span, placed = d.spanBy(l)
	}
	if l.IsOfNow && l.Span == nil && !d.isOver() && (l.Deed == ledger.Shot || l.Deed == ledger.Task) {
		l.Closing = event.Minute
	}
	if l.IsOfNow && l.Span == nil && !d.isOver() {
		l.At = &d.At
	}
	isThrown := slices.Contains(l.Means, ledger.Grenade) && !d.isOver()
	if l.At != nil && l.Span == nil && l.Want == question.WantWhether && isThrown && !l.IsOfNow {
		l.Closing = cmp.Or(l.Closing, aFuse) // "was that grenade at 9:49 ours?"
	}
	if l.Closing > 0 {
		l.Span = &ledger.Span{From: max(0, d.At-l.Closing), To: d.At}
	}

	said := d.onTopic(l)
	if said == "" {
		return ""
	}
	if l.Anchor != nil && l.Span == nil { // a yes or a no would be to another question
		d.verdict = ""
	}
	return Joined(said, placed)
}

// aFuse is how long before its burst something may have been thrown.
const aFuse = 10 * event.Second

// isOfState reports whether a lookup asks how things stood when something else happened.
func isOfState(l question.Lookup) bool {
	isAState := l.IsAbout("", "left", "strength", "ammo", "ace", "kit", "spread")
	return isAState && l.By.Side != event.Civilian &&
		(l.Link == question.When || l.Link == question.Before && l.Topic != "")
}

// asOf answers a lookup as things stood at the time of its anchor.
func (d *Desk) asOf(l question.Lookup) string {
	at := l.Span.From
	if l.Link == question.Before {
		at = l.Span.To
	}
	l.At, l.Span, l.Anchor = &at, nil, nil
	if l.Topic == "" && l.Want == question.WantWhether {
		l.Want = question.WantWhere
	}
	now := d.Moment
	d.Moment = d.then(at)
	defer func() {
		now.Evidence = append(now.Evidence, d.Evidence...)
		d.Moment = now
	}()
	return d.onTopic(l)
}

// Joined makes sentences of some answers, less any that has been said already.
func Joined(answers ...string) (all string) {
	for _, answer := range answers {
		var fresh []string
		for sentence := range strings.SplitSeq(answer, ". ") {
			if !strings.Contains(strings.ToLower(all), strings.ToLower(strings.TrimSuffix(sentence, "."))) {
				fresh = append(fresh, sentence)
			}
		}
		all = narrate.Sentences(all, strings.Join(fresh, ". "))
	}
	return all
}

func (d *Desk) onTopic(l question.Lookup) string {
	isOfNoRows := l.Deed == "" && l.IsAbout("", "left", "wait", "stop", "strength", "cover")
	switch {
	case l.Code != "":
		return d.codeWord(l)
	case l.Want == question.WantWhy:
		return d.why(l)
	case l.Want == question.WantSpeed:
		return d.speed(l)
	case l.Want == question.WantRange && (isOfNoRows || l.Deed == ledger.Task || l.Topic == "reach"):
		return d.distance(l)
	case l.Want == question.WantWhere && isOfNoRows:
		return d.whereabouts(l)
	}
	return d.plainly(l)
}

// plainly gives the facts on a lookup's topic.
func (d *Desk) plainly(l question.Lookup) string {
	if answer := topics()[l.Topic].answer; answer != nil {
		return answer(d, l)
	}
	if l.Deed == "" {
		return ""
	}
	return d.fromRows(l)
}

// withNoDeed answers a question that only names someone or somewhere. It is empty if that is not enough to go on.
func (d *Desk) withNoDeed(l question.Lookup) string {
	isSomeone := !l.By.IsAnyone()
	switch {
	case l.Unused != nil && l.Want != question.WantCount:
		return ""
	case l.Place != nil && l.Place.Kind == terrain.KindRoute && l.Want == question.WantWhether:
		return d.useOfRoute(l)
	case l.Want == question.WantWho && l.By.One() != nil:
		return d.story(l)
	case l.Want == question.WantWho && l.By.People != nil:
		return narrate.Sentences(d.leadership(l), d.strength(l))
	case l.Want == question.WantCount && (isSomeone || l.Place != nil) || l.Want == question.WantWho && isSomeone:
		return d.strength(l)
	case l.Place != nil && (l.Pick == "longest" || l.Pick == "shortest" || l.Want == question.WantLength && !isSomeone):
		l.Deed = ledger.Task
		return d.tasks(l)
	case l.Want == question.WantLength && l.Place == nil && !isSomeone:
		return d.outcome(l)
	case l.Place != nil && (l.By.Side == d.enemy() || !isSomeone && l.Pick == "" && l.Want != question.WantWhen):
		return d.whoWasAt(l)
	case l.Place != nil:
		return d.gettingTo(l)
	case l.By.Side == d.enemy() && l.Want == question.WantWhat:
		return d.strength(l)
	}
	return ""
}

func (d *Desk) isOver() bool { return d.End != nil && d.End.Tick <= d.At }

func (d *Desk) hasFailed() bool {
	return d.isOver() && d.End.Body.(*event.End).Outcome == event.Failure
}

func (d *Desk) enemy() event.Side { return enemyOf(d.Own) }

func enemyOf(side event.Side) event.Side {
	if side == event.Red {
		return event.Blue
	}
	return event.Red
}

// then returns the view of an earlier moment.
func (d *Desk) then(at event.Tick) *narrate.Moment {
	earlier := *d.Moment
	earlier.At, earlier.Evidence = min(at, d.At), nil
	return &earlier
}

// show makes some rows the evidence, unless others are already.
func (d *Desk) show(rows ...*ledger.Row) {
	if d.shown == nil {
		d.shown = rows
	}
}

// aside keeps a sentence for the details.
func (d *Desk) aside(words string) { d.asides = append(d.asides, words) }

// rule gives the yes or the no of a question that asks whether, unless that has been given already.
func (d *Desk) rule(isSo bool) {
	switch {
	case d.verdict != "":
	case isSo:
		d.verdict = "yes"
	default:
		d.verdict = "no"
	}
}

func partyOfOne(who *facts.Person) ledger.Party {
	return ledger.PartyOf(facts.Subject{Unit: who.Unit, Person: who})
}

func partyOfUnit(u *facts.Unit) ledger.Party { return ledger.PartyOf(facts.Subject{Unit: u}) }

// unitsIn lists the platoons, and other units straight under the commander, that make up a party. Any party that is
// less than a side stands for itself.
func (d *Desk) unitsIn(party ledger.Party) (all []ledger.Party) {
	if party.Who.Unit != nil {
		return []ledger.Party{party}
	}
	for _, u := range d.Units {
		isTheCommander := len(u.People) == 1 && u.People[0].Role == "commander"
		if u.IsTop() && slices.ContainsFunc(u.People, party.Has) && !isTheCommander && u.Created.Tick <= d.At {
			all = append(all, partyOfUnit(u))
		}
	}
	return all
}
