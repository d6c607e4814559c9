package explain

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// enemyReport is one piece of news about an enemy that reached a unit: its own contact, or a radio report of another
// unit's contact.
type enemyReport struct {
	*event.Event
	unit   *facts.Unit
	entity event.EntityID
	at     geom.Vec3
	// contact is the sighting or the sound that the news comes from.
	contact *event.Contact
	// made is when that contact was made.
	made event.Tick
}

// news lists every report that a side's units have had of the enemy so far.
func (m *moment) news(side event.Side) (all []enemyReport) {
	for _, e := range m.Contacts.Until(m.At) {
		switch b := e.Body.(type) {
		case *event.Contact:
			if b.Side == side && !b.Harmless && m.Unit(b.Unit) != nil {
				all = append(all, enemyReport{
					Event:   e,
					unit:    m.Unit(b.Unit),
					entity:  b.Entity,
					at:      b.At.Vec3,
					contact: b,
					made:    e.Tick,
				})
			}
		case *event.Report:
			from := m.Cause(e)
			if b.Side == side && from != nil && m.Unit(b.Unit) != nil {
				c, ok := from.Body.(*event.Contact)
				if ok && !c.Harmless {
					all = append(all, enemyReport{
						Event:   e,
						unit:    m.Unit(b.Unit),
						entity:  b.Entity,
						at:      b.At.Vec3,
						contact: c,
						made:    from.Tick,
					})
				}
			}
		}
	}
	return all
}

// station returns the unit whose pool of contacts the subject shares: his platoon, or for the commander the company.
func (m *moment) station(who facts.Subject) *facts.Unit {
	top := who.Unit.Top()
	if len(top.People) == 1 && top.People[0].Role == "commander" && top.Above != nil {
		return top.Above
	}
	return top
}

// withUnit returns a name followed by the unit's name, unless the unit is only that one person or is the whole company.
func withUnit(name string, u *facts.Unit) string {
	if len(u.People) <= 1 || u.Echelon == event.Company {
		return name
	}
	return name + " of " + u.Name
}

// near reports whether a point is near the place that a question names. It is true if the question names no place.
func near(q question.Query, at geom.Vec3) bool {
	const nearM = 25
	return q.Place == nil || q.Place.Dist(at.Flat()) <= nearM
}

func (m *moment) sighting(w enemyReport) string {
	observer := withUnit(m.NameOf(w.contact.Observer), m.Unit(w.contact.Unit))
	where := m.Where(w.contact.At.Vec3, w.made)
	if w.contact.Heard {
		return fmt.Sprintf("%s heard an enemy %s", observer, where)
	}
	return fmt.Sprintf("%s saw an enemy %s, %.0f m off", observer, where, w.contact.Range)
}

// isFirstHand reports whether a unit found the enemy itself, and was not told of him.
func (w enemyReport) isFirstHand() bool { return w.Body == w.contact }

// enemyPicture is what one station of the radio net had learnt.
type enemyPicture struct {
	// latest holds the best report of each enemy. That is the latest, except that a sound never replaces a sighting.
	latest []enemyReport
	// found holds the enemies that the station's own people saw or heard, and seen only those that they saw.
	found, seen map[event.EntityID]bool
}

func (m *moment) enemyPicture(q question.Query) enemyPicture {
	station := m.station(q.Who)
	p := enemyPicture{found: map[event.EntityID]bool{}, seen: map[event.EntityID]bool{}}
	for _, w := range m.news(q.Who.Side()) {
		if w.unit != station || !near(q, w.at) {
			continue
		}
		i := slices.IndexFunc(p.latest, func(other enemyReport) bool { return other.entity == w.entity })
		if i < 0 {
			p.latest = append(p.latest, w)
		} else if !w.contact.Heard || p.latest[i].contact.Heard {
			p.latest[i] = w
		}

		if w.isFirstHand() {
			p.found[w.entity] = true
		}
		if w.isFirstHand() && !w.contact.Heard {
			p.seen[w.entity] = true
		}
	}
	return p
}

var startsWithFigure = regexp.MustCompile(`^\d`)

// countByPlace takes one place for each person, and says how many are at each, starting with the largest count.
func countByPlace(places []string) string {
	const mostPlaces = 3
	counts := map[string]int{}
	var order []string
	for _, place := range places {
		counts[place]++
		if counts[place] == 1 {
			order = append(order, place)
		}
	}
	slices.SortStableFunc(order, func(a, b string) int { return counts[b] - counts[a] })
	var parts []string
	rest := len(places)
	for _, place := range order[:min(len(order), mostPlaces)] {
		parts = append(
			parts,
			fmt.Sprintf("%d %s", counts[place], startsWithFigure.ReplaceAllString(place, "at a place $0")),
		)
		rest -= counts[place]
	}
	if rest > 0 {
		parts = append(parts, fmt.Sprint(rest, " elsewhere"))
	}
	return text.List(parts, "and")
}

// knowledge answers what a unit knew of the enemy. The truth is given separately, as hindsight.
func (m *moment) knowledge(q question.Query) reply {
	const mostLinks = 5
	namesAnEnemy := q.Other.Unit != nil && q.Other.Side() != q.Who.Side()
	if namesAnEnemy || q.Words.Has("gun") || q.Words.Has("vehicle") {
		return m.whoKnew(q)
	}
	said := reply{read: "What did you know?"}
	there := ""
	if q.Place != nil {
		said.read = "What did you know of " + q.Place.Spoken + "?"
		there = " at " + q.Place.Spoken
	}

	picture := m.enemyPicture(q)
	latest := picture.latest
	said.hindsight = m.truth(q, latest)
	if len(latest) == 0 {
		said.text = narrate.Sentences("we had not seen, heard or been told of any enemy"+there, m.warning(q))
		return said
	}

	var places []string
	for _, w := range latest {
		places = append(places, m.Where(w.at, w.Tick))
		m.Cite(w.Event)
	}
	slices.SortFunc(latest, func(a, b enemyReport) int { return cmp.Compare(b.ID, a.ID) })
	for _, w := range latest[:min(len(latest), mostLinks)] {
		said.chain = append(said.chain, facts.Link{Event: w.Event, Text: m.sighting(w)})
	}

	seen, found := len(picture.seen), len(picture.found)
	said.text = narrate.Sentences(
		fmt.Sprintf("we had word of %d enemy: %s", len(latest), countByPlace(places)),
		fmt.Sprintf("we had seen %d ourselves, only heard %d, and had %d by radio; the latest word was at %s",
			seen, found-seen, len(latest)-found, latest[0].Tick),
		m.warning(q),
	)
	return said
}

func (m *moment) isEnemyOf(who facts.Subject, id event.EntityID) bool {
	p := m.Person(id)
	return p != nil && p.Side.Opposes(who.Side())
}

// warning says what blue's order had told it to expect.
func (m *moment) warning(q question.Query) string {
	var warned []string
	for _, s := range m.Header.Suspected {
		place, err := s.On(m.Header.Map)
		if err == nil && q.Who.Side() == event.Blue && near(q, s.At.At(0)) {
			warned = append(
				warned,
				strings.TrimPrefix(fmt.Sprintf("about %d enemy at %s", s.Size, place.Spoken), "about 0 "),
			)
		}
	}
	if len(warned) == 0 {
		return ""
	}
	return "the order had warned of " + text.List(warned[:min(3, len(warned))], "and")
}

// truth says where the enemies who could still fight really were, and how many of them were not known.
func (m *moment) truth(q question.Query, known []enemyReport) string {
	var places []string
	unknown := 0
	for _, pose := range m.review.frameAt(m.At).Poses {
		canFight := pose.Health == event.Fit && pose.Marks&event.Surrendered == 0
		if !canFight || !m.isEnemyOf(q.Who, pose.Entity) || !near(q, pose.Metres()) {
			continue
		}
		places = append(places, m.Where(pose.Metres(), m.At))
		if !slices.ContainsFunc(known, func(w enemyReport) bool { return w.entity == pose.Entity }) {
			unknown++
		}
	}
	if len(places) == 0 {
		return "in truth none could still fight"
	}
	const truth = "in truth %d could still fight: %s; they had no word of %d of those"
	return fmt.Sprintf(truth, len(places), countByPlace(places), unknown)
}

// sought returns a test for the enemies that a question is about, and what to call one.
func (m *moment) sought(q question.Query) (test func(*facts.Person) bool, what string) {
	switch {
	case q.Other.Unit != nil && q.Other.Side() != q.Who.Side():
		return func(p *facts.Person) bool { return slices.Contains(q.Other.People(), p) }, q.Other.Name()
	case q.Words.Has("gun"):
		return (*facts.Person).HasAutomatic, "the machine gun"
	case q.Words.Has("vehicle"):
		return (*facts.Person).IsVehicle, "the vehicle"
	case q.Place != nil:
		return func(*facts.Person) bool { return true }, "the enemy at " + q.Place.Spoken
	}
	return func(*facts.Person) bool { return true }, "the enemy"
}

// whoKnew answers who first noticed an enemy, and how the report spread over the radio net.
func (m *moment) whoKnew(q question.Query) reply {
	test, what := m.sought(q)
	said := reply{read: "Who knew of " + what + ", and when?"}
	wanted := func(id event.EntityID, at geom.Vec3) bool {
		if p := m.Person(id); p != nil {
			return test(p) && near(q, at)
		}
		return strings.HasPrefix(what, "the enemy") && near(q, at) // in a live exercise, only the contact is known
	}
	news := slices.DeleteFunc(m.news(q.Who.Side()), func(w enemyReport) bool {
		return !wanted(w.entity, w.contact.At.Vec3)
	})
	if len(news) == 0 {
		said.text = narrate.Sentences("nobody on our side had seen or heard "+what, m.warning(q))
		said.hindsight = m.firstWordOf(q, wanted)
		return said
	}

	first := news[0]
	said.chain = []facts.Link{{Event: first.Event, Text: m.sighting(first)}}
	spread := m.spread(q.Who.Side(), news, &said)
	opening := fmt.Sprintf("the first word was at %s, when %s", first.Tick, m.sighting(first))
	said.text = narrate.Sentences(opening, m.spoken(news, &said), spread)
	return said
}

// spread says when each of the side's other radio stations first had the news, or that it never did.
func (m *moment) spread(side event.Side, news []enemyReport, said *reply) string {
	reached := []*facts.Unit{news[0].unit}
	var told []string
	for _, w := range news {
		if slices.Contains(reached, w.unit) || w.unit.Echelon == event.Vehicle {
			continue
		}
		learnt := narrate.StationName(w.unit) + " had it by radio"
		if w.isFirstHand() {
			learnt = narrate.StationName(w.unit) + " found him first-hand"
		}
		reached = append(reached, w.unit)
		told = append(told, fmt.Sprintf("%s at %s", learnt, w.Tick))
		said.chain = append(said.chain, facts.Link{Event: w.Event, Text: text.Capital(learnt)})
	}

	for _, u := range m.Units {
		station := m.station(facts.Subject{Unit: u})
		isStation := u.Side == side && u.IsTop() && u.Echelon != event.Vehicle
		if isStation && !slices.Contains(reached, station) {
			told = append(told, narrate.StationName(station)+" had not heard")
		}
	}
	return text.List(told, "and")
}

// spoken quotes the first radio message about some news.
func (m *moment) spoken(news []enemyReport, said *reply) string {
	for _, e := range m.Radio.Until(m.At) {
		r := e.Body.(*event.Radio)
		isCause := func(w enemyReport) bool { return w.ID == e.Cause }
		if r.Kind == event.RadioContact && slices.ContainsFunc(news, isCause) {
			text := fmt.Sprintf("%s reported \"%s\"", r.From, strings.TrimSuffix(r.Text, "."))
			said.chain = append(said.chain, facts.Link{Event: e, Text: text})
			text += " at " + e.Tick.String()
			if r.Lost > 0 {
				text += fmt.Sprintf(", and had to say it %d times", r.Lost+1)
			}
			return text
		}
	}
	return ""
}

func (m *moment) firstWordOf(q question.Query, wanted func(event.EntityID, geom.Vec3) bool) string {
	for _, w := range m.review.at(event.Latest).news(q.Who.Side()) {
		if wanted(w.entity, w.contact.At.Vec3) {
			return fmt.Sprintf("the first word came at %s, when %s", w.Tick, m.sighting(w))
		}
	}
	for _, pose := range m.review.frameAt(m.At).Poses {
		if m.isEnemyOf(q.Who, pose.Entity) && wanted(pose.Entity, pose.Metres()) {
			return "there was one, and nobody ever found it"
		}
	}
	return "there was none"
}
