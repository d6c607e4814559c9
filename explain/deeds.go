package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// lately is how long after doing something a soldier still counts as doing it.
const lately = 30 * event.Second

// The values of the parameter negated, for a question that begins "why did" or "why didn't".
const (
	askedWhy    = false
	askedWhyNot = true
)

// deed is an action that a question can ask about, and that a soldier or a crew decides on for itself. options names
// the options of a decision on the topic that count as doing it.
type deed struct {
	verb    string
	topic   event.Topic
	options []string
}

// deeds is keyed by the question reader's word for each deed.
var deeds = map[string]deed{
	"fire": {
		verb:  "fire",
		topic: event.TopicFire,
		options: []string{
			"engage", "engage another", "suppress", "suppress rapidly", "suppress elsewhere", "fire in person",
		},
	},
	"cover": {
		verb:    "take cover",
		topic:   event.TopicAction,
		options: []string{"take cover", "stay down", "go to ground", "wait for a lead", "crawl to cover", "hide"},
	},
	"stop": {verb: "stop", topic: event.TopicAction, options: []string{
		"stay down", "go to ground", "wait for a lead", "take cover", "halt and fight", "wait at door",
		"cover the bound", "stop and report", "wait for the blast", "wait for passengers", "give way",
		"stand damaged", "report no way", "stumble", "hold post", "stand by", "hover", "wait to be passed",
	}},
	"move": {verb: "move", topic: event.TopicAction, options: []string{
		"keep formation", "move to post", "keep station", "carry", "walk aboard", "form line", "fly on", "drive on",
		"flee", "tread carefully", "approach", "move for a clear shot", "make way", "crawl away", "dash on",
	}},
	"lie":     {verb: "lie down", topic: event.TopicStance, options: []string{"lie down"}},
	"kneel":   {verb: "kneel", topic: event.TopicStance, options: []string{"kneel"}},
	"stand":   {verb: "stand", topic: event.TopicStance, options: []string{"stand"}},
	"stumble": {verb: "stumble", topic: event.TopicAction, options: []string{"stumble"}},
}

var aboutRoutes = []string{"route", "road", "turn"}

// deedOf returns the deed that a question is about. It reports false if the question is about a task or a route.
func deedOf(q question.Query) (deed, bool) {
	if q.About() == "cover" && q.Deed.Has("lie") {
		return deeds["lie"], true
	}
	d, isDeed := deeds[q.About()]
	if isDeed && (d.verb != "move" || q.Place == nil) {
		return d, true
	}
	if q.Deed.Has("kill") || q.Deed.Has("wound") && len(q.Deed) == 1 {
		return deeds["fire"], true
	}
	return deed{}, false
}

func (d deed) chosenIn(e *event.Event) bool {
	return e != nil && slices.Contains(d.options, narrate.DecisionOf(e).Choice)
}

// current lists each fit person's latest decision on a topic.
func (m *moment) current(people []*facts.Person, topic event.Topic) (all []*event.Event) {
	for _, p := range people {
		e := p.Decisions[topic].Until(m.At).Last()
		if e != nil && p.Health(m.At) == event.Fit {
			all = append(all, e)
		}
	}
	return all
}

// commonest returns the largest set of decisions that went the same way for the same reasons.
func commonest(decisions []*event.Event) (most []*event.Event) {
	alike := map[string][]*event.Event{}
	for _, e := range decisions {
		key := narrate.DecisionOf(e).Choice
		for _, c := range narrate.Deciding(narrate.DecisionOf(e)) {
			key += "/" + c.Condition
		}
		alike[key] = append(alike[key], e)
		if len(alike[key]) > len(most) {
			most = alike[key]
		}
	}
	return most
}

func (m *moment) lastShot(people []*facts.Person) (last *event.Event) {
	for _, p := range people {
		e := p.Shots.Until(m.At).Last()
		if e != nil && (last == nil || e.ID > last.ID) {
			last = e
		}
	}
	return last
}

// lastDone returns the latest decision in which any of the people chose a deed, or nil.
func (m *moment) lastDone(people []*facts.Person, d deed) *event.Event {
	if d.topic == event.TopicFire {
		shot := m.lastShot(people)
		if shot == nil {
			return nil
		}
		return m.Cause(shot)
	}

	var last *event.Event
	for _, p := range people {
		made := p.Decisions[d.topic].Until(m.At)
		for i := len(made) - 1; i >= 0 && isLater(made[i], last); i-- {
			wasMoving := i > 0 && deeds["move"].chosenIn(made[i-1])
			if d.chosenIn(made[i]) && (d.verb != "stop" || wasMoving) {
				last = made[i]
			}
		}
	}
	return last
}

// whyDid answers why someone did something. If the question names no deed, it answers why he is doing what he is doing
// now.
func (m *moment) whyDid(q question.Query) reply {
	if said, answered := m.whyOnDeck(q, askedWhy); answered {
		return said
	}
	if len(q.Deed) == 0 {
		return m.whyNow(q.Who)
	}
	if slices.Contains(aboutRoutes, q.About()) {
		return m.whyRoute(q, askedWhy)
	}
	d, isDeed := deedOf(q)
	if !isDeed {
		return m.whyTask(q)
	}
	said := m.whyDeed(q, d)
	said.read = "Why did you " + d.verb + "?"
	return said
}

// whyDeed answers for something that a soldier decides for himself.
func (m *moment) whyDeed(q question.Query, d deed) reply {
	e := m.lastDone(q.Who.People(), d)
	if e == nil {
		said := m.whyNotDeed(q, d)
		speaker := text.Capital(voiceOf(q.Who).i)
		said.text = strings.Replace(said.text, speaker+" have not", speaker+" did not", 1)
		if soon := m.review.at(m.At + event.Second); m.At%event.Second == 0 && soon.At <= m.review.end() &&
			soon.lastDone(q.Who.People(), d) != nil {
			said.hindsight = "that came within the next second, and the answer then was: " + soon.whyDeed(q, d).text
		}
		return said
	}

	doing := d.among(m.current(q.Who.People(), d.topic))
	alike := commonest(doing)
	if len(alike) > 1 && d.topic != event.TopicFire {
		e = alike[0]
	}
	decision := narrate.DecisionOf(e)
	if d.isRoutine(decision) {
		return m.whyAt(q.Who, e, len(doing) > 0)
	}

	unit := m.Person(decision.Entity).Unit
	chain := m.Follow(e, unit)
	quoted := m.quoted(q.Who, e, len(alike), m.Because(e, "I"))
	return reply{chain: chain, text: narrate.Sentences(quoted, m.serving(e, unit), m.Origin(chain))}
}

// among returns the decisions in which the deed was chosen.
func (d deed) among(decisions []*event.Event) []*event.Event {
	return slices.DeleteFunc(slices.Clone(decisions), func(e *event.Event) bool { return !d.chosenIn(e) })
}

// isRoutine reports whether a soldier who chose the deed was only following his task, with no reason of his own.
func (d deed) isRoutine(decision *event.Decision) bool {
	const ordinaryStops = 3 // this many options at the end of the list for "stop" are routine
	if d.verb == "move" || len(narrate.Deciding(decision)) == 0 {
		return true
	}
	return d.verb == "stop" && slices.Contains(d.options[max(0, len(d.options)-ordinaryStops):], decision.Choice)
}

// whyAt answers as whyNow does if the decision e still stands. Otherwise it gives the answer as it was a second after
// e.
func (m *moment) whyAt(who facts.Subject, e *event.Event, stands bool) reply {
	if stands {
		return m.whyNow(who)
	}
	then := m.review.at(min(m.At, e.Tick+event.Second))
	said := then.whyNow(who)
	m.Evidence = then.Evidence
	said.hindsight = ""
	said.text = fmt.Sprintf("That was at %s, and the answer then was: %s", e.Tick, said.text)
	return said
}

// quoted puts one soldier's decision into words. If the subject is that soldier or vehicle, it speaks in the first
// person. For a unit it quotes him by name, and says that he is one of so many who chose alike.
func (m *moment) quoted(who facts.Subject, e *event.Event, alike int, reason string) string {
	m.Cite(e)
	d := narrate.DecisionOf(e)
	p := m.Person(d.Entity)
	words := fmt.Sprintf("I am %s%s", m.Activity(e), reason)
	own := who.Person != nil || who.Unit.Echelon == event.Vehicle
	speaker := m.NameOf(d.Entity)
	if alike > 1 {
		speaker += fmt.Sprintf(", one of %d,", alike)
	}
	stands := p.Decisions[d.Topic].Until(m.At).Last() == e && p.Health(m.At) == event.Fit
	since := fmt.Sprintf("since %s I have been %s%s", e.Tick, m.Activity(e), reason)
	switch {
	case stands && own:
		return since
	case stands:
		return fmt.Sprintf("%s says \"%s\"", speaker, since)
	case own:
		return fmt.Sprintf("at %s I would have said \"%s\"", e.Tick, words)
	}
	return fmt.Sprintf("at %s, %s would have said \"%s\"", e.Tick, speaker, words)
}

// serving names the task that a decision was made for.
func (m *moment) serving(e *event.Event, speaker *facts.Unit) string {
	if t := m.Served(e); t != nil {
		return narrate.Clauses("the task was to "+t.Text, m.PartOf(t, speaker))
	}
	return ""
}

// whyNot answers why someone did not do something.
func (m *moment) whyNot(q question.Query) reply {
	if said, answered := m.whyOnDeck(q, askedWhyNot); answered {
		return said
	}
	if q.Words.Has("wait") && q.Other.Unit != nil && q.Other.Side() == q.Who.Side() {
		return m.whyNotAwait(q)
	}
	if len(q.Deed) == 0 && q.Place == nil {
		return m.waiting(q.Who)
	}
	if slices.Contains(aboutRoutes, q.About()) {
		return m.whyRoute(q, askedWhyNot)
	}
	if len(q.Deed) > 0 {
		if d, isDeed := deedOf(q); isDeed {
			return m.whyNotDeed(q, d)
		}
	}
	return m.whyNotTask(q)
}

// whyNotDeed answers why a soldier, or most of a unit, did not do something that each decides for himself.
func (m *moment) whyNotDeed(q question.Query, d deed) reply {
	p := q.Who.Person
	if p != nil && len(p.Casualties.Until(m.At)) > 0 && p.Casualties[0].Tick > 0 {
		return m.whyNotBeforeHit(q, d)
	}

	said := reply{read: "Why didn't you " + d.verb + "?"}
	now := m.current(q.Who.People(), d.topic)
	doing := d.among(now)
	opening, recently := m.whetherDone(q.Who, d, &said)
	if !recently {
		doing = nil
	}

	refusing := commonest(slices.DeleteFunc(now, d.chosenIn))
	switch {
	case len(doing) > 0 && len(doing) >= len(refusing):
		said.chain = m.Follow(doing[0], q.Who.Unit)
		said.text = narrate.Sentences(opening, m.quoted(q.Who, doing[0], len(doing), m.Because(doing[0], "I")))
	case len(refusing) == 0:
		said.text = narrate.Sentences(opening, m.unable(q.Who, d))
	case d.verb == "move" && stoppedByDefault(refusing[0]):
		waits := m.waiting(q.Who)
		waits.read = said.read
		return waits
	default:
		e := refusing[0]
		reason := m.Because(e, "I") // something else came first
		if failed := narrate.Refusals(narrate.DecisionOf(e), d.options...); len(failed) > 0 {
			reason = " because " + m.Words.FullList(failed, "I")
		}
		said.chain = append(m.Follow(e, q.Who.Unit), m.behind(e)...)
		said.chain[0] = m.RefusalLink(e, said.chain[0].Text, d.options...)
		said.text = narrate.Sentences(opening, m.quoted(q.Who, e, len(refusing), reason), m.rule(e))
	}
	return said
}

// whyNotBeforeHit gives a casualty's answer from the moment before he was hit.
func (m *moment) whyNotBeforeHit(q question.Query, d deed) reply {
	p := q.Who.Person
	hit := p.Casualties[0]
	then := m.review.at(hit.Tick - 1)
	said := then.whyNotDeed(q, d)
	m.Evidence = then.Evidence
	m.Cite(hit)

	said.text = fmt.Sprintf("%s was hit at %s, and just before that the answer was: %s", p.Name, hit.Tick, said.text)
	said.hindsight = ""
	return said
}

// whetherDone says when someone last did a deed, or that he has not. It reports false if the deed is to fire, and he
// has not lately: a decision to fire then counts for nothing.
func (m *moment) whetherDone(who facts.Subject, d deed, said *reply) (opening string, recently bool) {
	speaker := voiceOf(who).i
	opening = fmt.Sprintf("%s did not %s", speaker, d.verb)
	if d.topic != event.TopicFire {
		if done := m.lastDone(who.People(), d); done != nil {
			m.Cite(done)
			opening = fmt.Sprintf("%s did %s, last at %s", speaker, d.verb, done.Tick)
		}
		return opening, true
	}

	shot := m.lastShot(who.People())
	if shot == nil {
		said.hindsight = m.firstShotAfter(who.People())
		return opening, false
	}
	m.Cite(shot)
	if m.At-shot.Tick > lately {
		return fmt.Sprintf("%s last fired at %s", speaker, shot.Tick), false
	}
	return fmt.Sprintf("%s did fire, last at %s", speaker, shot.Tick), true
}

// stoppedByDefault reports whether a soldier stays still only because every other option was ruled out.
func stoppedByDefault(e *event.Event) bool {
	decision := narrate.DecisionOf(e)
	return deeds["stop"].chosenIn(e) && len(narrate.Deciding(decision)) == len(narrate.Refusals(decision))
}

// unable says why someone has made no choice about a deed.
func (m *moment) unable(who facts.Subject, d deed) string {
	p := who.People()
	switch {
	case len(p) == 1 && p[0].Health(m.At) != event.Fit:
		return fmt.Sprintf("%s was out of action from %s", p[0].Name, p[0].Casualties[0].Tick)
	case d.topic == event.TopicFire && !slices.ContainsFunc(p, func(p *facts.Person) bool { return p.Weapon != "" }):
		return voiceOf(who).i + " have no weapon"
	}
	return "no choice about it was recorded"
}

// behind returns a link for each order among a decision's evidence, such as a rule for firing.
func (m *moment) behind(e *event.Event) (links []facts.Link) {
	for _, id := range e.Evidence {
		order := m.Event(id)
		if order != nil && order.Body.Type() == "order" {
			link, _ := m.Link(order)
			links = append(links, link)
		}
	}
	return links
}

// rule quotes the first order behind a decision, if the soldier's orders are what ruled an option out.
func (m *moment) rule(e *event.Event) string {
	links := m.behind(e)
	if len(links) > 0 && slices.ContainsFunc(narrate.Refusals(narrate.DecisionOf(e)), func(c event.Check) bool {
		return strings.HasPrefix(c.Condition, "may ")
	}) {
		return links[0].Text
	}
	return ""
}

func (m *moment) firstShotAfter(people []*facts.Person) string {
	first := event.Latest
	for _, p := range people {
		if len(p.Shots) > 0 {
			first = min(first, p.Shots[0].Tick)
		}
	}
	if first == event.Latest {
		return ""
	}
	if first.String() == m.At.String() {
		return "the first shot came later in that same second"
	}
	return "the first shot came at " + first.String()
}

// whyNow answers why a soldier or a unit is doing what he is.
func (m *moment) whyNow(who facts.Subject) reply {
	said := reply{read: plainWhy}
	if who.Person != nil {
		said.text, said.chain = m.WhyPerson(who.Person)
		return said
	}
	said.text, said.chain = m.WhyUnit(who.Unit)
	t := cmp.Or(m.heldStep(who), who.Unit.Duty(m.At))
	if t != nil && who.Unit.Echelon != event.Company {
		said.hindsight = m.fate(t)
	}
	return said
}
