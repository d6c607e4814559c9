// Package forces puts a mission's forces on the map, armed, parked and seated.
package forces

import (
	"math"
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
	"hotwash/nav"
)

const (
	// Forces that start at one place stand this far apart, and their people this far.
	forcesApartM = 17.0
	peopleApartM = 1.6
	// A reinforcing vehicle keeps this far from whoever is there already.
	besideM   = 12.0
	goldenDeg = 137.5
)

// Muster is the forces of one exercise, and the world that they come into.
type Muster struct {
	Scenario *scenario.Scenario
	Roster   *Roster
	Graph    *nav.Graph
	World    *world.World
}

// Footing returns a spot to stand on at a place.
func Footing(graph *nav.Graph, p *terrain.Place) (geom.Pos, bool) {
	at := p.At
	if p.Building != nil {
		at = p.Building.Floors[0].Place.At
	}
	return graph.Nearest(at, p.Radius+30, func(geom.Pos) bool { return true })
}

// Begin enrols everyone, and puts all but the reinforcements on the map.
func (mu *Muster) Begin() {
	for _, r := range mu.Roster.People {
		p := &world.Entity{Name: r.Name, Side: r.Force.Side, NoUniform: r.Force.NoUniform, NightVision: r.Force.Has(scenario.NightVision)}
		mu.arm(p, r)
		if p.Craft != nil && slices.ContainsFunc(mu.Scenario.Outside, func(name string) bool {
			return text.Same(name, r.Name)
		}) {
			p.Outside = &world.Outside{}
		}
		mu.World.Enrol(p)
	}
	mu.BringOn(func(f *scenario.Force) bool { return !f.Late }, event.First)
}

// BringOn puts some forces on the map, and logs their units. It returns those who have arrived.
func (mu *Muster) BringOn(due func(*scenario.Force) bool, cause event.ID) (arrived []*world.Entity) {
	counts := map[*scenario.Force]int{}
	forcesAt := map[geom.Pos][]*scenario.Force{}
	parked := mu.parkVehicles(due)
	for i, r := range mu.Roster.People {
		f, p := r.Force, mu.World.Entities[i]
		if !due(f) || !p.Absent {
			continue
		}
		at := parked[f].Origin.On(geom.Ground)
		p.Facing = parked[f].Forward
		if f.Model == nil {
			if counts[f] == 0 {
				forcesAt[f.Place.At] = append(forcesAt[f.Place.At], f)
			}
			at = mu.startingSpot(f, slices.Index(forcesAt[f.Place.At], f), counts[f], parked)
			p.Facing = at.Toward(mu.Scenario.Map.Bounds().Centre())
		}
		mu.World.Arrive(p, at, r.Role, cause)
		if f.Ship != nil {
			mu.float(p, f)
		}
		counts[f]++
		arrived = append(arrived, p)
	}
	for _, u := range mu.Roster.Units {
		people := slices.DeleteFunc(u.People(), func(id event.EntityID) bool {
			return !slices.Contains(arrived, mu.World.Entity(id))
		})
		atStart := cause == event.First
		if len(people) == 0 && (!atStart || len(u.People()) > 0 && u.Echelon != event.Company) || u.Echelon == event.Company && !atStart {
			continue
		}
		created := &event.UnitCreated{Unit: u.ID, Name: u.Name, Side: u.Side, Echelon: u.Echelon, Members: people, Formation: event.NoFormation}
		if len(people) > 0 {
			created.Leader = people[0]
		}
		if u.Parent != nil {
			created.Parent = u.Parent.ID
		}
		mu.World.Log.Add(created, cause)
	}
	mu.embark(arrived, cause)
	return arrived
}

// Parking returns a spot for a vehicle to start on, among those that pass a test.
func Parking(graph *nav.Graph, f *scenario.Force, free func(geom.Vec) bool) (geom.Vec, bool) {
	const withinM = 200
	ship := graph.Map().ShipAt(f.Place.At.Vec)
	if ship != nil {
		return ship.Spot, true
	}
	if f.Ship != nil {
		return f.Ship.Start, true
	}
	return terrain.Search(f.Place.At.Vec, f.Place.Radius+withinM, func(p geom.Vec) bool {
		if !f.Model.Flies {
			return free(p) && graph.Drivable(p, p)
		}
		return free(p) && (f.Hovering || graph.Map().FootingAt(p, f.Model.ReachM()) == terrain.OnOpenGround)
	})
}

// parkVehicles finds each vehicle its own ground. Unless the mission says otherwise, it faces the middle of the map.
func (mu *Muster) parkVehicles(due func(*scenario.Force) bool) map[*scenario.Force]geom.Axes {
	parked := map[*scenario.Force]geom.Axes{}
	forces := mu.Scenario.Forces
	for i := range forces {
		f := &forces[i]
		if f.Model == nil || !due(f) {
			continue
		}
		at, _ := Parking(mu.Graph, f, func(p geom.Vec) bool {
			for range mu.World.Near(p, f.Model.ReachM()+besideM) {
				return false
			}
			for j := range forces[:i] {
				o := &forces[j]
				if o.Model != nil && o.Ship == nil && due(o) && parked[o].Origin.Within(p, f.Model.ApartM(o.Model)) {
					return false
				}
			}
			return true
		})
		pose := geom.Axes{Origin: at, Forward: at.Toward(mu.Scenario.Map.Bounds().Centre())}
		if at.Berth() != geom.Ashore {
			pose.Forward = geom.MapAxes.Forward
		} else if f.FacingDeg != nil {
			pose.Forward = geom.Dir(*f.FacingDeg)
		}
		parked[f] = pose
	}
	return parked
}

// embark seats those who start aboard, and lifts the helicopters that start in the air.
func (mu *Muster) embark(arrived []*world.Entity, cause event.ID) {
	const hoverM = 30.0
	for _, p := range arrived {
		carrier := mu.Roster.Find(p.Side, mu.Roster.People[p.ID-1].Force.Aboard)
		if carrier != nil {
			mu.World.Seat(p, mu.World.Entity(carrier.Own[0]), cause)
		}
	}
	for _, v := range arrived {
		if mu.Roster.People[v.ID-1].Force.Hovering {
			v.Craft.Rotor = 1
			mu.World.Move(v, v.Pos.Vec, mu.World.Map.Skyline(v.Pos.Vec, v.Craft.RotorM)+hoverM, v.Facing)
		}
	}
}

// startingSpot places the n-th person of the k-th force at a place: through the rooms of a building, or in a spiral outdoors.
func (mu *Muster) startingSpot(f *scenario.Force, k, n int, parked map[*scenario.Force]geom.Axes) geom.Pos {
	m := mu.Scenario.Map
	anchor, _ := Footing(mu.Graph, f.Place)
	spacing := peopleApartM
	if f.Kind == scenario.Crowd {
		spacing = max(spacing, 0.9*f.Place.Radius/math.Sqrt(float64(f.Size)))
	}
	ideal := anchor.Along(geom.Dir(float64(k)*goldenDeg), forcesApartM*math.Sqrt(float64(k))).
		Along(geom.Dir(float64(n)*goldenDeg), spacing*math.Sqrt(float64(n))).On(geom.Ground)
	ship := f.Place.Ship
	if ship != nil && ship.FlightDeck {
		anchor = ship.Muster()
		ideal = anchor.Along(geom.Dir(float64(n)*goldenDeg), math.Sqrt(float64(n))).On(anchor.Surface)
	} else if f.Place.Building != nil {
		rooms := slices.DeleteFunc(m.RoomsIn(f.Place), func(r *terrain.Room) bool {
			return !mu.Graph.Connected(anchor, r.Place.At)
		})
		ideal = anchor
		if len(rooms) > 0 {
			ideal = rooms[(n+k)%len(rooms)].Place.At
		}
	}
	vacant := func(at geom.Pos) bool {
		for other := range mu.World.Near(at.Vec, 0.7) {
			if other.Pos.Surface == at.Surface {
				return false
			}
		}
		for vehicle, pose := range parked {
			if at.Surface == geom.Ground && vehicle.Ship == nil && pose.Origin.Within(at.Vec, vehicle.Model.ReachM()+2) {
				return false
			}
		}
		return mu.Graph.Connected(anchor, at) && !m.NearPortal(at) && !m.OnLandingArea(at)
	}
	for _, near := range [...]geom.Pos{ideal, anchor, anchor.On(geom.Ground)} {
		if near.Surface == geom.Ground && anchor.Surface == geom.Ground && !mu.Graph.Clear(anchor, near) {
			continue // a wall would split the force
		}
		if at, found := mu.Graph.Nearest(near, 60, vacant); found {
			return at
		}
	}
	return anchor
}

// Knowledge returns what a side knows at the start.
func (mu *Muster) Knowledge(side event.Side) *knowledge.Side {
	k := &knowledge.Side{Side: side, Pools: make([]knowledge.Pool, 1), Supplies: mu.Scenario.Sides[side].Supplies}
	*mu.World.Mortars[side] = catalog.Kit{Bombs: mu.Scenario.Sides[side].Bombs, SmokeBombs: mu.Scenario.Sides[side].SmokeBombs}
	for _, u := range mu.Roster.Of(side) {
		if u.Pool == len(k.Pools) {
			k.Pools = append(k.Pools, knowledge.Pool{})
		}
		if k.Pools[u.Pool].Unit == 0 {
			k.Pools[u.Pool].Unit = u.ID
		}
		for _, id := range u.Own {
			p := mu.World.Entity(id)
			m := knowledge.Member{Entity: id, Name: p.Name, Pool: u.Pool, Issued: p.Ammo, Resolve: p.Resolve}
			if p.Weapon != nil {
				m.Weapon = p.Weapon.Name
			}
			k.Members = append(k.Members, m)
		}
	}
	if side == event.Blue {
		k.Suspected = mu.Scenario.SuspectedPlaces()
	}
	return k
}

// float launches the ship that an entity is.
func (mu *Muster) float(p *world.Entity, f *scenario.Force) {
	w := mu.World
	officer := mu.Scenario.Officer
	if w.Sea == nil {
		w.Sea = sea.NewSurface(*mu.Scenario.Sea, mu.Scenario.SeaSeed)
	}
	ship := sea.Ship{Hull: sea.HullNamed(f.Ship.Class), Surface: w.Sea, Record: f.Record, At: f.Ship.Start, HeadingDeg: f.Ship.HeadingDeg, SpeedMps: f.Knots * geom.Knot}
	if f.Table != nil {
		ship.Response = f.Table
	}
	w.AddShip(&world.Ship{Ship: sea.Launch(ship), Plan: f.Ship, Entity: p, Patrol: f.Patrol, Officer: officer != nil && officer.Berth == f.Ship.Berth()})
}
