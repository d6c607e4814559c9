package explain

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
)

// lastRoute returns the latest route of a task that most of the subject's people took part in or, failing that, of a
// task that any of them did. It may be nil.
func (m *moment) lastRoute(who facts.Subject) *event.Event {
	var ofMost, ofAny *event.Event
	for _, t := range m.tasksOf(who) {
		route := t.Routes.Until(m.At).Last()
		if isLater(route, ofAny) {
			ofAny = route
		}
		if isLater(route, ofMost) && m.hasMostOf(t, who.People()) {
			ofMost = route
		}
	}
	return cmp.Or(ofMost, ofAny)
}

func (m *moment) hasMostOf(t *facts.Task, people []*facts.Person) bool {
	members := t.State(m.At).Members
	count := 0
	for _, p := range people {
		if slices.Contains(members, p.Entity) {
			count++
		}
	}
	return 2*count > len(people)
}

// whyRoute answers why a unit went the way that it did, and why or why not by the road.
func (m *moment) whyRoute(q question.Query, negated bool) reply {
	road := q.Deed.Has("road")
	var said reply
	switch {
	case road && negated:
		said.read = "Why didn't you use the road?"
	case road:
		said.read = "Why did you use the road?"
	case negated:
		said.read = "Why didn't you go another way?"
	default:
		said.read = "Why did you go that way?"
	}
	e := m.lastRoute(q.Who)
	if e == nil {
		said.text = narrate.Sentences("we have not gone far enough to choose a route", m.doing(q.Who))
		return said
	}
	route := e.Body.(*event.Route)
	t := m.TaskOf(e)
	choice := m.RouteChoice(t, e)
	opening := fmt.Sprintf(
		"Our way to %s was %.0f m, with %.0f m in the enemy's view",
		t.Text,
		route.Length,
		route.Exposed,
	)
	said.chain = slices.Insert(m.Follow(e, q.Who.Unit), 0, facts.Link{Event: e, Text: opening})
	if road {
		opening = m.byRoad(route, negated)
		if !route.Ordered && t.State(m.At).Unit.Echelon != event.Vehicle {
			choice += "; on foot a road counts for nothing unless the order names a route along it"
		}
	}
	said.text = narrate.Sentences(opening, choice, m.UseOfGround(route), m.Origin(said.chain))
	return said
}

// byRoad says how much of a route was on a road, and puts the asker right if he has that wrong.
func (m *moment) byRoad(route *event.Route, negated bool) string {
	const stepM = 4.0
	way := route.Points.Path()
	onRoadM := 0.0
	for d := stepM / 2; d < way.Len(); d += stepM {
		if m.Header.Map.OnRoad(way.At(d)) {
			onRoadM += stepM
		}
	}

	share := fmt.Sprintf("%.0f m of our %.0f m", min(onRoadM, route.Length), route.Length)
	used := onRoadM > route.Length/3
	switch {
	case len(m.Header.Map.Roads) == 0:
		return "there is no road on this map"
	case used && negated:
		return "we did use the road, for " + share
	case used:
		return "the road was " + share
	}
	return "we did not use the road: it was " + share
}
