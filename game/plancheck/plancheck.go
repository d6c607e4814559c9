// Package plancheck follows a plan through without running it, going by the enemy that the order describes, and says
// what is likely to go wrong.
package plancheck

import (
	"cmp"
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

// The shipped tasks whose pace, way or effect cannot be told from their definitions.
const (
	move          = "move"
	run           = "run"
	crawl         = "crawl"
	follow        = "follow"
	digIn         = "dig in"
	recon         = "recon"
	smoke         = "smoke"
	breakContact  = "break contact"
	clearBuilding = "clear building"
	clearArea     = "clear area"
	planFinalFire = "plan final protective fire"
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
	// sentTo is the place that each unit last went to. It is nil once the unit has gone where its leader chose.
	sentTo map[*knowledge.Unit]*terrain.Place
	// aloft holds the drones that have been launched.
	aloft map[*knowledge.Unit]bool
	fires knowledge.Fires
}

// Legs works out where a plan sends each unit.
// It gives each unit that has no parent but the company a leg of no length where it starts.
func (t *Checker) Legs(plan *order.Plan) []scenario.Leg {
	s := &sketcher{
		Checker: t,
		at:      map[*knowledge.Unit]geom.Pos{},
		aboard:  map[*knowledge.Unit][]*knowledge.Unit{},
		sentTo:  map[*knowledge.Unit]*terrain.Place{},
		aloft:   map[*knowledge.Unit]bool{},
	}
	s.roster = forces.Organise(s.Scenario, map[event.Side]*order.Plan{event.Blue: plan})
	s.raiseGuns()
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
		for _, o := range s.subUnitsFirst(column.Orders) {
			legs = append(legs, s.legsOf(o.Unit, o.Commands, phase)...)
		}
	}

	for _, leg := range legs {
		for i, p := range leg.Path {
			leg.Path[i] = s.Ground.Decks.Flat(p)
		}
	}
	t.timeLegs(plan, legs)
	return legs
}

// subUnitsFirst orders a phase's cells so that a sub-unit sets off from where its parent is when the phase begins.
func (s *sketcher) subUnitsFirst(cells []order.Addressed) []order.Addressed {
	var parts, others []order.Addressed
	for _, cell := range cells {
		if u := s.roster.Find(event.Blue, cell.Unit); u != nil && u.IsSubUnit() {
			parts = append(parts, cell)
		} else {
			others = append(others, cell)
		}
	}
	return append(parts, others...)
}

// legsOf sketches one cell.
func (s *sketcher) legsOf(unit string, commands []order.Command, phase int) []scenario.Leg {
	u := s.roster.Find(event.Blue, unit)
	var legs []scenario.Leg
	for _, c := range commands {
		if c.Task == order.Rejoin && u != nil && u.IsSubUnit() {
			delete(s.at, u)
		}
		leg := s.leg(u, s.roster.Resolve(s.Ground, event.Blue, c))
		if leg.Path == nil {
			continue
		}
		leg.Task = c.Task
		leg.Unit = u.Name
		leg.Echelon = u.Echelon
		leg.Arm = u.Arm
		leg.Phase = phase
		legs = append(legs, leg)
	}
	return legs
}

// guide returns the unit that shows where another is. That is its parent, for a sub-unit with no order of its own, and
// for the company its first unit.
func (s *sketcher) guide(u *knowledge.Unit) *knowledge.Unit {
	for above := u; above != nil; above = above.Parent {
		if _, placed := s.at[above]; placed {
			return above
		}
	}
	for _, first := range s.roster.Of(event.Blue) {
		if _, placed := s.at[first]; placed {
			return first
		}
	}
	return u
}

func (s *sketcher) forceOf(u *knowledge.Unit) *scenario.Force {
	return s.roster.People[u.People()[0]-1].Force
}

func (s *sketcher) start(u *knowledge.Unit) scenario.Leg {
	f := s.forceOf(u)
	s.at[u], _ = forces.Footing(s.Graph, f.Place)
	s.sentTo[u] = f.Place
	if f.Platform != nil && f.FlownBy == "" {
		spot, _ := forces.Parking(s.Graph, f, func(geom.Vec) bool { return true })
		s.at[u] = spot.On(geom.Ground)
	}
	if carrier := s.roster.Find(event.Blue, f.Aboard); carrier != nil {
		s.aboard[u] = []*knowledge.Unit{carrier}
	}
	here := geom.Path{s.at[u].Vec}
	return scenario.Leg{Unit: u.Name, Echelon: u.Echelon, Arm: u.Arm, Phase: -1, Path: here, By: f.Platform}
}

// leg sketches one command. It has no path if the command takes the unit nowhere.
func (s *sketcher) leg(u *knowledge.Unit, c directive.Command) (leg scenario.Leg) {
	def := s.Doctrine.Task(c.Task)
	vehicles := s.aboard[u]
	if def == nil || u.Echelon == event.Company || s.forceOf(u).Ship != nil {
		return leg
	}
	guide := s.guide(u)
	s.at[u] = s.at[guide]
	s.sentTo[u] = s.sentTo[guide]
	for slot, v := range c.Beside {
		c.Places[slot] = terrain.Point(s.at[s.guide(v)], v.Name)
	}
	leg.ReachM = s.reachM(u)
	leg.Refusal = cmp.Or(
		def.Misaimed(u, c.Beside[doctrine.Target]),
		def.Unsuited(u.ActsAs()),
		s.lackOfArms(u, def),
		s.lackOfSupport(u, def, c),
	)
	if leg.Refusal != "" {
		leg.Path = geom.Path{s.at[u].Vec}
		return leg
	}
	if !def.Mounted || def.Dismounts {
		vehicles = nil
		s.aboard[u] = nil
	}
	if u.ActsAs() == event.Vehicle {
		vehicles = []*knowledge.Unit{u}
	}
	if s.movesMounted(u, c) {
		vehicles = u.Vehicles
		leg.People = len(u.People())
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
	// A task with a goal goes by the place that it is from. Any other stays there, and fires or watches.
	firesFrom := c.Places["from"] != nil && !def.Mounted && def.Achieves == nil
	if firesFrom {
		leg.FiresOn = to
		to = c.Places["from"]
	}
	leg.PlacesFire = !firesFrom && placesFire(def, u)
	leg.HoldsForFriends = to != nil && holdsForFriends(def, c)
	waitS, waits := c.Numbers["time"]
	leg.WaitS = waitS

	switch {
	case c.Vehicles[doctrine.Target] != nil:
		s.aboard[u] = vehicles
		leg.Path = geom.Path{s.at[u].Vec}
	case to == nil && waits:
		leg.Path = geom.Path{s.at[u].Vec}
	case leg.Target != nil && s.forceOf(u).FlownBy != "":
		leg.Path = s.fly(u, leg.Target)
		leg.FiresOn = nil
		leg.By = s.forceOf(u).Platform
		leg.MovingS = leg.Path.Len() / s.forceOf(u).Platform.SpeedMps
	case to != nil && def.InPlace && !firesFrom:
		s.stay(&leg, u, def)
	case to != nil && vehicles != nil:
		s.ride(&leg, u, vehicles, to, c.Places)
	case to != nil && !def.Mounted:
		speedMps := s.speedMps(u, def)
		if by := s.goesBy(u, def, c); by != nil {
			s.walk(&leg, u, by, nil, speedMps)
		}
		if !leg.NoWay {
			s.walk(&leg, u, to, c.Places["route"], speedMps)
		}
	case def.Name == breakContact:
		s.sentTo[u] = nil
	}
	return leg
}

// movesMounted reports whether a unit has vehicles of its own, and a move that is long enough to mount them for.
func (s *sketcher) movesMounted(u *knowledge.Unit, c directive.Command) bool {
	const worthMountingM = 400
	if c.Task != move || len(u.Vehicles) == 0 || len(c.Words) > 0 {
		return false
	}
	return c.Places[doctrine.Target].Dist(s.at[u].Vec) > worthMountingM
}

// stay sketches a task that names no place to go to. Its fire can be checked only if the unit's place is known.
func (s *sketcher) stay(leg *scenario.Leg, u *knowledge.Unit, def *doctrine.Task) {
	leg.Path = geom.Path{s.at[u].Vec}
	platform, here := s.forceOf(u).Platform, s.sentTo[u]
	switch {
	case leg.PlacesFire, def.Name == follow, def.Name == recon:
		s.sentTo[u] = nil
	case !def.Fires:
	case here == nil, platform != nil && platform.Flies():
		leg.PlacesFire = true
	default:
		leg.FiresOn = leg.Target
		leg.Indoors = platform == nil && len(s.Scenario.Map.RoomsIn(here)) > 0
	}
}

// goesBy returns the place that a unit goes to on its way to its goal, or nil.
func (s *sketcher) goesBy(u *knowledge.Unit, def *doctrine.Task, c directive.Command) *terrain.Place {
	// An assault position is about this far from its target.
	const formsUpM, searchM = 90.0, 60.0
	target, from := c.Places[doctrine.Target], c.Places["from"]
	if def.Achieves == nil || target == nil {
		return nil
	}
	side, hasSide := geom.FromCompass(c.Words["from"])
	if from != nil && (def.Name == clearBuilding || def.Name == clearArea) { // these only take their bearing from it
		side, hasSide = target.At.Toward(from.At.Vec), true
	}
	if !hasSide {
		return from
	}
	wanted := target.At.Along(side, target.Radius+formsUpM).On(geom.Ground)
	at, found := s.Graph.Nearest(wanted, searchM, func(p geom.Pos) bool { return s.Graph.Connected(s.at[u], p) })
	if !found {
		return nil
	}
	return terrain.Point(at, "")
}

// walk adds the way to a place to a leg.
func (s *sketcher) walk(leg *scenario.Leg, u *knowledge.Unit, to, along *terrain.Place, speedMps float64) {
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
		leg.Path = joined(leg.Path, geom.Path{from.Vec, goal.Vec})
		leg.NoWay = true
		return
	}
	leg.Path = joined(leg.Path, route.Path())
	leg.MovingS += s.Graph.Effort(route) / speedMps
	leg.ExposedM += s.Finder.Exposed(route, s.closeThreats)
	s.at[u] = end
	s.sentTo[u] = to
}

// joined returns one path followed by another that starts where it ends.
func joined(first, second geom.Path) geom.Path {
	if len(first) == 0 {
		return second
	}
	return slices.Concat(first[:len(first)-1], second)
}

// speedMps returns a unit's pace in a task, on open, level ground in the light at H-hour.
func (s *sketcher) speedMps(u *knowledge.Unit, def *doctrine.Task) float64 {
	light := s.Scenario.Sky(0).Light()
	for _, sensor := range s.Scenario.Catalog.Sensors {
		if slices.Contains(s.roster.People[u.People()[0]-1].Carries, sensor.Name) {
			light = max(light, sensor.Dark)
		}
	}
	speedMps := s.Scenario.Values.WalkMps
	switch def.Name {
	case run:
		speedMps = s.Scenario.Values.RunMps
	case crawl:
		speedMps = s.Scenario.Values.CrawlMps
	}
	return speedMps * terrain.DarkGoing(light)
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
		s.sentTo[moved] = to
	}
}
