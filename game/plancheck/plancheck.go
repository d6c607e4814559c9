// Package plancheck follows a plan through without running it, going by the enemy that the order describes, and says
// what is likely to go wrong.
package plancheck

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/game/sim/forces"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

// Checker is all that a plan is looked over with.
type Checker struct {
	Scenario *scenario.Scenario
	// Ground is the map with the plan's graphics.
	Ground   *terrain.Map
	Graph    *nav.Graph
	Finder   *nav.Finder
	Doctrine *doctrine.Library
}

// sketcher follows a plan through, with nothing going wrong.
type sketcher struct {
	*Checker
	roster *forces.Roster
	// threats are those that units will choose their ways by. In closeThreats each has only the range within which
	// ground in its view is worth a warning.
	threats, closeThreats []terrain.Threat
	at                    map[*knowledge.Unit]geom.Pos
	aboard                map[*knowledge.Unit][]*knowledge.Unit
}

// Legs works out where a plan sends each unit.
// It gives each unit that has no parent but the company a leg of no length where it starts.
func (t *Checker) Legs(plan *order.Plan) []scenario.Leg {
	s := &sketcher{Checker: t, at: map[*knowledge.Unit]geom.Pos{}, aboard: map[*knowledge.Unit][]*knowledge.Unit{}}
	s.roster = forces.Organise(s.Scenario, map[event.Side]*order.Plan{event.Blue: plan})
	for _, p := range s.Scenario.SuspectedPlaces() {
		threat := terrain.Threat{At: p.At.Vec, Building: p.Building, RangeM: s.Scenario.Catalog.SmallArmsRangeM()}
		s.threats = append(s.threats, threat)
		threat.RangeM *= s.Scenario.Sky(0).Light() / 2 // a defence opens fire at about half its weapons' range
		s.closeThreats = append(s.closeThreats, threat)
	}

	var legs []scenario.Leg
	for _, u := range s.roster.Of(event.Blue) {
		if u.Echelon != event.Company && !u.IsSubUnit() {
			legs = append(legs, s.start(u))
		}
	}
	for phase, column := range plan.Phases {
		for _, o := range column.Orders {
			legs = append(legs, s.legsOf(o.Unit, o.Commands, phase)...)
		}
	}

	for _, leg := range legs {
		for i, p := range leg.Path {
			leg.Path[i] = s.Ground.Decks.Flat(p)
		}
	}
	return legs
}

// legsOf sketches one cell. A sub-unit that has had no order of its own starts from where its parent is.
func (s *sketcher) legsOf(unit string, commands []order.Command, phase int) []scenario.Leg {
	u := s.roster.Find(event.Blue, unit)
	for above := u; above != nil && s.at[u] == (geom.Pos{}); above = above.Parent {
		s.at[u] = s.at[above]
	}

	var legs []scenario.Leg
	for _, c := range commands {
		leg := s.leg(u, s.roster.Resolve(s.Ground, event.Blue, c))
		if leg.Path == nil {
			continue
		}
		leg.Task = c.Task
		leg.Unit = u.Name
		leg.Echelon = u.Echelon
		leg.Phase = phase
		legs = append(legs, leg)
	}
	return legs
}

func (s *sketcher) forceOf(u *knowledge.Unit) *scenario.Force {
	return s.roster.People[u.People()[0]-1].Force
}

func (s *sketcher) start(u *knowledge.Unit) scenario.Leg {
	f := s.forceOf(u)
	s.at[u], _ = forces.Footing(s.Graph, f.Place)
	if f.Platform != nil {
		spot, _ := forces.Parking(s.Graph, f, func(geom.Vec) bool { return true })
		s.at[u] = spot.On(geom.Ground)
	}
	if carrier := s.roster.Find(event.Blue, f.Aboard); carrier != nil {
		s.aboard[u] = []*knowledge.Unit{carrier}
	}
	return scenario.Leg{Unit: u.Name, Echelon: u.Echelon, Phase: -1, Path: geom.Path{s.at[u].Vec}, By: f.Platform}
}

// leg sketches one command. It has no path if the command takes the unit nowhere.
func (s *sketcher) leg(u *knowledge.Unit, c directive.Command) (leg scenario.Leg) {
	def := s.Doctrine.Task(c.Task)
	vehicles := s.aboard[u]
	if def == nil || u.Echelon == event.Company || s.forceOf(u).Ship != nil {
		return leg
	}
	for slot, v := range c.Beside {
		c.Places[slot] = terrain.Point(s.at[v], v.Name)
	}
	if !def.Mounted || def.Dismounts {
		vehicles = nil
		s.aboard[u] = nil
	}
	if u.Echelon == event.Vehicle {
		vehicles = []*knowledge.Unit{u}
	}
	for _, named := range c.Vehicles {
		vehicles = named
		leg.People = len(u.People())
	}
	for _, v := range vehicles {
		leg.Seats += s.forceOf(v).Seats
	}
	leg.Target = c.Places[doctrine.Target]
	to := leg.Target
	if c.Places["from"] != nil && !def.Mounted {
		leg.FiresOn = to
		to = c.Places["from"]
	}
	switch {
	case c.Vehicles[doctrine.Target] != nil:
		s.aboard[u] = vehicles
		leg.Path = geom.Path{s.at[u].Vec}
	case to != nil && def.InPlace:
		leg.Path = geom.Path{s.at[u].Vec}
	case to != nil && vehicles != nil:
		s.ride(&leg, u, vehicles, to, c.Places)
	case to != nil && !def.Mounted:
		s.walk(&leg, u, to, c.Places["route"])
	}
	return leg
}

func (s *sketcher) walk(leg *scenario.Leg, u *knowledge.Unit, to, along *terrain.Place) {
	const slackM = 12
	from, goal := s.at[u], to.At
	leg.Indoors = to.Building != nil && leg.FiresOn != nil
	if to.Building != nil {
		goal.Vec = to.Building.Outline.NearestEdge(from.Vec).Nearest(from.Vec)
	}
	end, found := s.Graph.Nearest(goal, to.Radius+slackM, func(p geom.Pos) bool { return s.Graph.Connected(from, p) })
	route := s.Finder.Find(from, end, s.threats)
	if along != nil && along.Path != nil {
		route = s.Finder.Along(from, end, along.Path)
	}
	if !found || route == nil {
		leg.Path = geom.Path{from.Vec, goal.Vec}
		leg.NoWay = true
		return
	}
	leg.Path = route.Path()
	leg.MovingS = s.Graph.Effort(route) / s.walkingMps(u)
	leg.ExposedM = s.Finder.Exposed(route, s.closeThreats)
	s.at[u] = end
}

// walkingMps returns a unit's pace on open, level ground in the light at H-hour.
func (s *sketcher) walkingMps(u *knowledge.Unit) float64 {
	light := s.Scenario.Sky(0).Light()
	for _, sensor := range s.Scenario.Catalog.Sensors {
		if slices.Contains(s.roster.People[u.People()[0]-1].Carries, sensor.Name) {
			light = max(light, sensor.Dark)
		}
	}
	return s.Scenario.Values.WalkMps * terrain.DarkGoing(light)
}

// drivingS returns how long a vehicle takes over a path, if it never has to slow down but for the ground.
func (s *sketcher) drivingS(v *catalog.Platform, path geom.Path) float64 {
	const stepM = 4
	if v.Flies() {
		return path.Len() / v.SpeedMps
	}
	seconds := 0.0
	for piece := range path.Pieces(stepM) {
		seconds += piece.Len() / (v.SpeedMps * s.Graph.DrivingPace(piece.B, nav.MobilityOf(v), v.OffRoad))
	}
	return seconds
}

func (s *sketcher) ride(
	leg *scenario.Leg,
	u *knowledge.Unit,
	vehicles []*knowledge.Unit,
	to *terrain.Place,
	places map[string]*terrain.Place,
) {
	const slackM = 150
	leg.By = s.forceOf(vehicles[0]).Platform
	from := s.at[u].Vec
	parked := s.at[vehicles[0]].Vec
	pickup := places["from"]
	if pickup != nil && leg.FiresOn == nil {
		from = pickup.At.Vec
	}
	near := func(p geom.Vec) (geom.Vec, bool) {
		return terrain.Search(p, to.Radius+slackM, func(q geom.Vec) bool {
			return s.Graph.CanGo(leg.By, parked, q)
		})
	}
	var along geom.Path
	if route := places["route"]; route != nil {
		along = route.Path
	}
	from, _ = near(from)
	end, found := near(to.At.Vec)
	route := s.Finder.ByVehicle(leg.By, s.Ground.Decks.Flat(from), s.Ground.Decks.Flat(end), along)
	if !found || route == nil {
		leg.Path = geom.Path{from, to.At.Vec}
		leg.NoWay = true
		return
	}
	leg.Path = route.Path()
	leg.MovingS = s.drivingS(leg.By, leg.Path)
	for _, moved := range append(vehicles[:len(vehicles):len(vehicles)], u) {
		s.at[moved], _ = s.Graph.Nearest(end.On(geom.Ground), slackM, func(geom.Pos) bool { return true })
	}
}
