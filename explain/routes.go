package explain

import (
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
)

// lastRoute returns the latest route that most of someone's people were given, or failing that any of them.
func (m *moment) lastRoute(who facts.Subject) (last *event.Event) {
	most := false
	for _, t := range m.tasksOf(who) {
		e := t.Routes.Until(m.At).Last()
		members := t.State(m.At).Members
		whole := 2*len(slices.DeleteFunc(slices.Clone(who.People()), func(p *facts.Person) bool {
			return !slices.Contains(members, p.Entity)
		})) > len(who.People())
		if e != nil && (last == nil || whole && !most || whole == most && e.ID > last.ID) {
			last, most = e, whole
		}
	}
	return last
}

// whyRoute answers why a unit went the way that it did, and why or why not by the road.
func (m *moment) whyRoute(q question.Query, not bool) reply {
	road := q.Deed.Has("road")
	said := reply{read: map[[2]bool]string{
		{false, false}: "Why did you go that way?", {false, true}: "Why did you use the road?", {true, false}: "Why didn't you go another way?", {true, true}: "Why didn't you use the road?",
	}[[2]bool{not, road}]}
	e := m.lastRoute(q.Who)
	if e == nil {
		said.text = narrate.Sentences("we have not gone far enough to choose a route", m.doing(q.Who))
		return said
	}
	route := e.Body.(*event.Route)
	t := m.TaskOf(e)
	choice := m.RouteChoice(t, e)
	said.chain = slices.Insert(m.Follow(e, q.Who.Unit), 0, facts.Link{Event: e, Text: fmt.Sprintf("Our way to %s was %.0f m, with %.0f m in the enemy's view", t.Text, route.Length, route.Exposed)})
	opening := said.chain[0].Text
	if road {
		opening = m.byRoad(route, not)
		if !route.Ordered && t.State(m.At).Unit.Echelon != event.Vehicle {
			choice += "; on foot a road counts for nothing unless the order names a route along it"
		}
	}
	said.text = narrate.Sentences(opening, choice, m.Origin(said.chain))
	return said
}

// byRoad says how much of a route was on a road, and puts the asker right if he has that wrong.
func (m *moment) byRoad(route *event.Route, askedWhyNot bool) string {
	const stepM = 4.0
	onM := 0.0
	for d := stepM / 2; d < route.Points.Path().Len(); d += stepM {
		onM += stepM * event.Truth(m.Header.Map.OnRoad(route.Points.Path().At(d)))
	}
	share := fmt.Sprintf("%.0f m of our %.0f m", min(onM, route.Length), route.Length)
	used := onM > route.Length/3
	switch {
	case len(m.Header.Map.Roads) == 0:
		return "there is no road on this map"
	case used && askedWhyNot:
		return "we did use the road, for " + share
	case used:
		return "the road was " + share
	}
	return "we did not use the road: it was " + share
}
