package explain

import (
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

// word is one piece of news about an enemy: a contact of a unit's own, or a report of another's.
type word struct {
	*event.Event
	unit   *facts.Unit
	entity event.EntityID
	at     geom.Vec3
	// contact is the sighting or the sound that it comes from.
	contact *event.Contact
	// made is when that was.
	made event.Tick
}

// news lists all that a side has had about its enemies.
func (m *moment) news(side event.Side) (all []word) {
	for _, e := range m.Contacts.Until(m.At) {
		switch b := e.Body.(type) {
		case *event.Contact:
			if b.Side == side && !b.Harmless && m.Unit(b.Unit) != nil {
				all = append(all, word{Event: e, unit: m.Unit(b.Unit), entity: b.Entity, at: b.At.Vec3, contact: b, made: e.Tick})
			}
		case *event.Report:
			from := m.Cause(e)
			if b.Side == side && from != nil && m.Unit(b.Unit) != nil {
				c, ok := from.Body.(*event.Contact)
				if ok && !c.Harmless {
					all = append(all, word{Event: e, unit: m.Unit(b.Unit), entity: b.Entity, at: b.At.Vec3, contact: c, made: from.Tick})
				}
			}
		}
	}
	return all
}

// station returns the unit whose knowledge someone shares: his platoon's, or for the commander the company's.
func (m *moment) station(who facts.Subject) *facts.Unit {
	top := who.Unit.Top()
	if len(top.People) == 1 && top.People[0].Role == "commander" && top.Above != nil {
		return top.Above
	}
	return top
}

// withUnit names someone with his unit, unless it is only himself or the whole company.
func withUnit(name string, u *facts.Unit) string {
	if len(u.People) <= 1 || u.Echelon == event.Company {
		return name
	}
	return name + " of " + u.Name
}

// near reports whether a point is at the place in a question, if it has one.
func near(q question.Query, at geom.Vec3) bool {
	const nearM = 25
	return q.Place == nil || q.Place.Dist(at.Flat()) <= nearM
}

func (m *moment) sighting(w word) string {
	if w.contact.Heard {
		return fmt.Sprintf("%s heard an enemy %s", withUnit(m.NameOf(w.contact.Observer), m.Unit(w.contact.Unit)), m.Where(w.contact.At.Vec3, w.made))
	}
	return fmt.Sprintf("%s saw an enemy %s, %.0f m off", withUnit(m.NameOf(w.contact.Observer), m.Unit(w.contact.Unit)), m.Where(w.contact.At.Vec3, w.made), w.contact.Range)
}

var startsWithFigure = regexp.MustCompile(`^\d`)

// tallied words how many enemies are at each place, the most first.
func tallied(places []string) string {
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
		parts = append(parts, fmt.Sprintf("%d %s", counts[place], startsWithFigure.ReplaceAllString(place, "at a place $0")))
		rest -= counts[place]
	}
	if rest > 0 {
		parts = append(parts, fmt.Sprint(rest, " elsewhere"))
	}
	return text.List(parts, "and")
}

// knowledge answers what a unit knew of the enemy. The truth goes beside that, as hindsight.
func (m *moment) knowledge(q question.Query) reply {
	if q.Other.Unit != nil && q.Other.Side() != q.Who.Side() || q.Words.Has("gun") || q.Words.Has("vehicle") {
		return m.whoKnew(q)
	}
	said := reply{read: "What did you know?"}
	station := m.station(q.Who)
	there := ""
	if q.Place != nil {
		said.read = "What did you know of " + q.Place.Spoken + "?"
		there = " at " + q.Place.Spoken
	}
	var latest []word
	seen := map[event.EntityID]bool{}
	heard := map[event.EntityID]bool{}
	for _, w := range m.news(q.Who.Side()) {
		i := slices.IndexFunc(latest, func(o word) bool { return o.entity == w.entity })
		switch {
		case w.unit != station || !near(q, w.at):
			continue
		case i < 0:
			latest = append(latest, w)
		case !w.contact.Heard || latest[i].contact.Heard:
			latest[i] = w
		}
		if w.Body == w.contact {
			seen[w.entity] = seen[w.entity] || !w.contact.Heard
			heard[w.entity] = true
		}
	}
	said.hindsight = m.truth(q, latest)
	if len(latest) == 0 {
		said.text = narrate.Sentences(fmt.Sprintf("we had not seen, heard or been told of any enemy%s", there), m.warning(q))
		return said
	}
	var places []string
	sighted := 0
	for _, w := range latest {
		places = append(places, m.Where(w.at, w.Tick))
		sighted += int(event.Truth(seen[w.entity]))
		m.Cite(w.Event)
	}
	slices.SortFunc(latest, func(a, b word) int { return int(b.ID - a.ID) })
	for _, w := range latest[:min(len(latest), 5)] {
		said.chain = append(said.chain, facts.Link{Event: w.Event, Text: m.sighting(w)})
	}
	said.text = narrate.Sentences(
		fmt.Sprintf("we had word of %d enemy: %s", len(latest), tallied(places)),
		fmt.Sprintf("we had seen %d ourselves, only heard %d, and had %d by radio; the latest word was at %s", sighted, len(heard)-sighted, len(latest)-len(heard), latest[0].Tick), m.warning(q))
	return said
}

// warning says what blue's order had told it to expect.
func (m *moment) warning(q question.Query) string {
	var warned []string
	for _, s := range m.Header.Suspected {
		place, err := s.On(m.Header.Map)
		if err == nil && q.Who.Side() == event.Blue && near(q, s.At.At(0)) {
			warned = append(warned, strings.TrimPrefix(fmt.Sprintf("about %d enemy at %s", s.Size, place.Spoken), "about 0 "))
		}
	}
	if len(warned) == 0 {
		return ""
	}
	return "the order had warned of " + text.List(warned[:min(3, len(warned))], "and")
}

func (m *moment) truth(q question.Query, known []word) string {
	var places []string
	unknown := 0
	for _, pose := range m.review.frameAt(m.At).Poses {
		p := m.Person(pose.Entity)
		if p != nil && p.Side.Opposes(q.Who.Side()) && pose.Health == event.Fit && pose.Marks&event.Surrendered == 0 && near(q, pose.Metres()) {
			places = append(places, m.Where(pose.Metres(), m.At))
			unknown += int(event.Truth(!slices.ContainsFunc(known, func(w word) bool {
				return w.entity == pose.Entity
			})))
		}
	}
	if len(places) == 0 {
		return "in truth none could still fight"
	}
	return fmt.Sprintf("in truth %d could still fight: %s; they had no word of %d of those", len(places), tallied(places), unknown)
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

// whoKnew follows the first word of an enemy from whoever noticed him up the radio net.
func (m *moment) whoKnew(q question.Query) reply {
	test, what := m.sought(q)
	said := reply{read: "Who knew of " + what + ", and when?"}
	wanted := func(id event.EntityID, at geom.Vec3) bool {
		if p := m.Person(id); p != nil {
			return test(p) && near(q, at)
		}
		return strings.HasPrefix(what, "the enemy") && near(q, at) // live, nothing is known of him but the contact
	}
	news := slices.DeleteFunc(m.news(q.Who.Side()), func(w word) bool { return !wanted(w.entity, w.contact.At.Vec3) })
	if len(news) == 0 {
		said.text, said.hindsight = narrate.Sentences(fmt.Sprintf("nobody on our side had seen or heard %s", what), m.warning(q)), m.firstWordOf(q, wanted)
		return said
	}
	first := news[0]
	said.chain = []facts.Link{{Event: first.Event, Text: m.sighting(first)}}
	reached := []*facts.Unit{first.unit}
	told := []string{}
	for _, w := range news {
		if !slices.Contains(reached, w.unit) && w.unit.Echelon != event.Vehicle {
			how := map[bool]string{true: "found him first-hand", false: "had it by radio"}[w.Body == w.contact]
			reached = append(reached, w.unit)
			told = append(told, fmt.Sprintf("%s %s at %s", narrate.StationName(w.unit), how, w.Tick))
			said.chain = append(said.chain, facts.Link{Event: w.Event, Text: text.Capital(narrate.StationName(w.unit) + " " + how)})
		}
	}
	for _, u := range m.Units {
		station := m.station(facts.Subject{Unit: u})
		if u.Side == q.Who.Side() && u.IsTop() && u.Echelon != event.Vehicle && !slices.Contains(reached, station) {
			told = append(told, narrate.StationName(station)+" had not heard")
		}
	}
	said.text = narrate.Sentences(fmt.Sprintf("the first word was at %s, when %s", first.Tick, m.sighting(first)), m.spoken(news, &said), text.List(told, "and"))
	return said
}

// spoken quotes the first radio message about some news.
func (m *moment) spoken(news []word, said *reply) string {
	for _, e := range m.Radio.Until(m.At) {
		r := e.Body.(*event.Radio)
		if r.Kind == event.RadioContact && slices.ContainsFunc(news, func(w word) bool { return w.ID == e.Cause }) {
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
	if slices.ContainsFunc(m.review.frameAt(m.At).Poses, func(p event.Pose) bool {
		return m.Person(p.Entity) != nil && m.Person(p.Entity).Side.Opposes(q.Who.Side()) && wanted(p.Entity, p.Metres())
	}) {
		return "there was one, and nobody ever found it"
	}
	return "there was none"
}
