package explain

import (
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// whoSawUs answers, from the enemy's part of the record, who first noticed a unit or a soldier and who was told.
func (m *moment) whoSawUs(q question.Query) reply {
	said := reply{read: "Who saw us?"}
	if m.review.recording == nil {
		said.text = "That will not be known until the review."
		return said
	}

	news := m.newsOf(q.Who)
	if len(news) == 0 {
		said.text = narrate.Sentences("the record shows that no enemy had seen or heard " + q.Who.Name())
		if later := m.review.at(event.Latest).newsOf(q.Who); len(later) > 0 {
			said.hindsight = fmt.Sprintf("the first to do so was at %s, when %s", later[0].Tick, m.noticing(later[0]))
		}
		return said
	}

	first := news[0]
	said.chain = []facts.Link{{Event: first.Event, Text: m.noticing(first)}}
	opening := fmt.Sprintf("the record shows that at %s, %s", first.Tick, m.noticing(first))
	seen := slices.IndexFunc(news, func(w enemyReport) bool { return !w.contact.Heard })
	var sighting string
	switch {
	case seen < 0:
		sighting = "nobody had seen " + voiceOf(q.Who).me
	case seen > 0:
		sighting = fmt.Sprintf("at %s, %s", news[seen].Tick, m.noticing(news[seen]))
		said.chain = append(said.chain, facts.Link{Event: news[seen].Event, Text: m.noticing(news[seen])})
	}
	said.text = narrate.Sentences(opening, sighting, m.spread(first.contact.Side, news, &said))
	return said
}

// newsOf lists every report that the enemy has had of a subject so far.
func (m *moment) newsOf(who facts.Subject) []enemyReport {
	enemy := event.Red
	if who.Side() == event.Red {
		enemy = event.Blue
	}
	return slices.DeleteFunc(m.news(enemy), func(w enemyReport) bool {
		return !slices.Contains(who.People(), m.Person(w.entity))
	})
}

// noticing words a contact, with the names of both men.
func (m *moment) noticing(w enemyReport) string {
	observer := withUnit(m.NameOf(w.contact.Observer), m.Unit(w.contact.Unit))
	if p := m.Person(w.contact.Observer); p != nil && p.IsVehicle() {
		observer = fmt.Sprintf("%s, %s,", p.Name, text.WithArticle(p.Role))
	}
	where := m.Where(w.contact.At.Vec3, w.made)
	if w.contact.Heard {
		return fmt.Sprintf("%s heard %s %s", observer, m.NameOf(w.entity), where)
	}
	return fmt.Sprintf("%s saw %s %s, from %.0f m off", observer, m.NameOf(w.entity), where, w.contact.Range)
}
