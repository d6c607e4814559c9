package game

import (
	"hotwash/internal/doctrine"
	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/order"
	"hotwash/internal/scenario"
	"hotwash/internal/terrain"
	"hotwash/nav"
)

// closeRangeM is the range within which ground in the enemy's view is worth a warning.
const closeRangeM = 150.0

// Sketch works out where a plan sends each unit, going by the enemy that the order describes.
// It gives each unit that has no parent but the company a leg of no length where it starts.
func (b *Briefing) Sketch(plan *order.Plan) []scenario.Leg {
	if b.finder == nil {
		b.finder = b.graph.NewFinder()
	}
	var threats []nav.Threat
	for _, p := range b.suspected() {
		threats = append(threats, nav.Threat{At: p.At.Vec, Building: p.Building})
	}
	r := organise(b.scenario, map[event.Side]*order.Plan{event.Blue: plan})
	at := map[event.UnitID]geom.Pos{}
	var legs []scenario.Leg
	for _, u := range r.units[0].Parts {
		at[u.ID], _ = b.footing(r.people[u.People()[0]-1].force.Place)
		legs = append(legs, scenario.Leg{Unit: u.Name, Echelon: u.Echelon, Phase: -1, Path: geom.Path{at[u.ID].Vec}})
	}
	for phase, column := range plan.Phases {
		for _, o := range column.Orders {
			u := r.find(event.Blue, o.Unit)
			for above := u; above != nil && at[u.ID] == (geom.Pos{}); above = above.Parent {
				at[u.ID] = at[above.ID]
			}
			for _, c := range o.Commands {
				if leg, end, moves := b.leg(at[u.ID], b.resolve(c).Places, threats); moves && u.Parent != nil {
					leg.Task = c.Task
					leg.Unit, leg.Echelon, leg.Phase, at[u.ID] = u.Name, u.Echelon, phase, end
					legs = append(legs, leg)
				}
			}
		}
	}
	return legs
}

// leg sketches one command: to its "from" place if it has one, and otherwise to its target.
func (b *Briefing) leg(from geom.Pos, places map[string]*terrain.Place, threats []nav.Threat) (leg scenario.Leg, end geom.Pos, moves bool) {
	const slackM = 12
	to := places[doctrine.Target]
	if places["from"] != nil {
		to, leg.FiresOn = places["from"], to
	}
	if to == nil {
		return leg, from, false
	}
	goal := to.At
	if leg.Indoors = to.Building != nil && leg.FiresOn != nil; to.Building != nil {
		goal.Vec = to.Building.Outline.NearestEdge(from.Vec).Nearest(from.Vec)
	}
	end, found := b.graph.Nearest(goal, to.Radius+slackM, func(p geom.Pos) bool { return b.graph.Connected(from, p) })
	route := b.finder.Find(from, end, threats)
	if along := places["route"]; along != nil && along.Path != nil {
		route = b.finder.Along(from, end, along.Path)
	}
	if !found || route == nil {
		leg.Path, leg.NoWay = geom.Path{from.Vec, goal.Vec}, true
		return leg, from, true
	}
	leg.Path, leg.ExposedM = route.Path(), b.finder.Exposed(route, threats, closeRangeM)
	leg.Target = places[doctrine.Target]
	return leg, end, true
}
