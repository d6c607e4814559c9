package explain

import (
	"fmt"
	"slices"

	"hotwash/explain/internal/query"
	"hotwash/internal/event"
	"hotwash/internal/ledger"
)

// lastRoute returns the latest route that most of someone's people were given, or failing that any of them.
func (m *moment) lastRoute(who ledger.Subject) (last *event.Event) {
	most := false
	for _, t := range m.tasksOf(who) {
		e, members := t.Routes.Until(m.at).Last(), t.State(m.at).Members
		whole := 2*len(slices.DeleteFunc(slices.Clone(who.People()), func(p *ledger.Person) bool { return !slices.Contains(members, p.Entity) })) > len(who.People())
		if e != nil && (last == nil || whole && !most || whole == most && e.ID > last.ID) {
			last, most = e, whole
		}
	}
	return last
}

// whyRoute answers why a unit went the way that it did, and why or why not by the road.
func (m *moment) whyRoute(q query.Query, not bool) reply {
	road := q.Deed.Has("road")
	said := reply{read: map[[2]bool]string{
		{false, false}: "Why did you go that way?", {false, true}: "Why did you use the road?", {true, false}: "Why didn't you go another way?", {true, true}: "Why didn't you use the road?",
	}[[2]bool{not, road}]}
	e := m.lastRoute(q.Who)
	if e == nil {
		said.text = sentences("we have not gone far enough to choose a route", m.doing(q.Who))
		return said
	}
	route, t := e.Body.(*event.Route), m.taskOf(e)
	choice := m.routeChoice(t, e)
	said.chain = slices.Insert(m.follow(e, q.Who.Unit), 0, ledger.Link{Event: e, Text: fmt.Sprintf("Our way to %s was %.0f m, with %.0f m in the enemy's view", t.Text, route.Length, route.Exposed)})
	opening := said.chain[0].Text
	if road {
		opening = m.byRoad(route, not)
		if !route.Ordered && t.State(m.at).Unit.Echelon != event.Vehicle {
			choice += "; on foot a road counts for nothing unless the order names a route along it"
		}
	}
	said.text = sentences(opening, choice, m.origin(said.chain))
	return said
}

// routeChoice words what settled a route.
func (m *moment) routeChoice(t *ledger.Task, e *event.Event) string {
	m.cite(e)
	route, unit := e.Body.(*event.Route), t.State(m.at).Unit
	switch d := m.cause(e); {
	case route.Ordered:
		return fmt.Sprintf("we are keeping to the route that we were given (%.0f m, %.0f m of it in the enemy's view)", route.Length, route.Exposed)
	case d != nil && d.Body.Type() == "decision" && decisionOf(d).Topic == event.TopicRoute:
		m.cite(d)
		return fmt.Sprintf("at %s, %s%s", d.Tick, m.unitChoice(d), m.because(d, unit.Short()))
	case unit.Echelon == event.Vehicle:
		return fmt.Sprintf("we took the quickest way (%.0f m)", route.Length)
	}
	return fmt.Sprintf("we knew of no enemy, so we took the shortest way (%.0f m)", route.Length)
}

// byRoad says how much of a route was on a road, and puts the asker right if he has that wrong.
func (m *moment) byRoad(route *event.Route, askedWhyNot bool) string {
	const stepM = 4.0
	onM := 0.0
	for d := stepM / 2; d < route.Points.Len(); d += stepM {
		onM += stepM * event.Truth(m.header.Map.OnRoad(route.Points.At(d)))
	}
	share := fmt.Sprintf("%.0f m of our %.0f m", min(onM, route.Length), route.Length)
	switch used := onM > route.Length/3; {
	case len(m.header.Map.Roads) == 0:
		return "there is no road on this map"
	case used && askedWhyNot:
		return "we did use the road, for " + share
	case used:
		return "the road was " + share
	}
	return "we did not use the road: it was " + share
}
