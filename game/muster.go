package game

import (
	"math"
	"slices"

	"hotwash/game/internal/roster"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/known"
	"hotwash/internal/scenario"
	"hotwash/internal/spell"
	"hotwash/internal/terrain"
	"hotwash/internal/world"
)

const (
	// Forces that start at one place stand this far apart, and their people this far.
	forcesApartM, peopleApartM = 17.0, 1.6
	// A reinforcing vehicle keeps this far from whoever is there already.
	besideM   = 12.0
	goldenDeg = 137.5
)

// footing returns a spot to stand on at a place.
func (b *Briefing) footing(p *terrain.Place) (geom.Pos, bool) {
	at := p.At
	if p.Building != nil {
		at = p.Building.Floors[0].Place.At
	}
	return b.graph.Nearest(at, p.Radius+30, func(geom.Pos) bool { return true })
}

// muster enrols everyone, and puts all but the reinforcements on the map.
func (e *exercise) muster() {
	for _, r := range e.roster.People {
		p := &world.Entity{Name: r.Name, Side: r.Force.Side, NoUniform: r.Force.NoUniform, NightVision: r.Force.Has(scenario.NightVision)}
		if e.arm(p, r); p.Craft != nil && slices.ContainsFunc(e.scenario.Outside, func(name string) bool { return spell.Same(name, r.Name) }) {
			p.Outside = &world.Outside{}
		}
		e.world.Enrol(p)
	}
	e.bringOn(func(f *scenario.Force) bool { return !f.Late }, event.First)
}

// bringOn puts some forces on the map, and logs their units. It returns those who have arrived.
func (e *exercise) bringOn(due func(*scenario.Force) bool, cause event.ID) (arrived []*world.Entity) {
	counts, forcesAt, parked := map[*scenario.Force]int{}, map[geom.Pos][]*scenario.Force{}, e.parkVehicles(due)
	for i, r := range e.roster.People {
		f, p := r.Force, e.world.Entities[i]
		if !due(f) || !p.Absent {
			continue
		}
		at := parked[f].Origin.On(geom.Ground)
		if p.Facing = parked[f].Forward; f.Model == nil {
			if counts[f] == 0 {
				forcesAt[f.Place.At] = append(forcesAt[f.Place.At], f)
			}
			at = e.startingSpot(f, slices.Index(forcesAt[f.Place.At], f), counts[f], parked)
			p.Facing = at.Toward(e.scenario.Map.Bounds().Centre())
		}
		if e.world.Arrive(p, at, r.Role, cause); f.Ship != nil {
			e.float(p, f)
		}
		counts[f], arrived = counts[f]+1, append(arrived, p)
	}
	for _, u := range e.roster.Units {
		people := slices.DeleteFunc(u.People(), func(id event.EntityID) bool { return !slices.Contains(arrived, e.world.Entity(id)) })
		if atStart := cause == event.First; len(people) == 0 && (!atStart || len(u.People()) > 0 && u.Echelon != event.Company) || u.Echelon == event.Company && !atStart {
			continue
		}
		created := &event.UnitCreated{Unit: u.ID, Name: u.Name, Side: u.Side, Echelon: u.Echelon, Members: people, Formation: event.NoFormation}
		if len(people) > 0 {
			created.Leader = people[0]
		}
		if u.Parent != nil {
			created.Parent = u.Parent.ID
		}
		e.journal.Add(created, cause)
	}
	e.embark(arrived, cause)
	return arrived
}

// parking returns a spot for a vehicle to start on, among those that pass a test.
func (b *Briefing) parking(f *scenario.Force, free func(geom.Vec) bool) (geom.Vec, bool) {
	const withinM = 200
	if ship := b.scenario.Map.ShipAt(f.Place.At.Vec); ship != nil {
		return ship.Spot, true
	} else if f.Ship != nil {
		return f.Ship.Start, true
	}
	return terrain.Search(f.Place.At.Vec, f.Place.Radius+withinM, func(p geom.Vec) bool {
		if !f.Model.Flies {
			return free(p) && b.graph.Drivable(p, p)
		}
		return free(p) && (f.Hovering || b.scenario.Map.FootingAt(p, f.Model.ReachM()) == terrain.OnOpenGround)
	})
}

// parkVehicles finds each vehicle its own ground. Unless the mission says otherwise, it faces the middle of the map.
func (e *exercise) parkVehicles(due func(*scenario.Force) bool) map[*scenario.Force]geom.Axes {
	parked, forces := map[*scenario.Force]geom.Axes{}, e.scenario.Forces
	for i := range forces {
		f := &forces[i]
		if f.Model == nil || !due(f) {
			continue
		}
		at, _ := e.parking(f, func(p geom.Vec) bool {
			for range e.world.Near(p, f.Model.ReachM()+besideM) {
				return false
			}
			for j := range forces[:i] {
				if o := &forces[j]; o.Model != nil && o.Ship == nil && due(o) && parked[o].Origin.Within(p, f.Model.ApartM(o.Model)) {
					return false
				}
			}
			return true
		})
		pose := geom.Axes{Origin: at, Forward: at.Toward(e.scenario.Map.Bounds().Centre())}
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
func (e *exercise) embark(arrived []*world.Entity, cause event.ID) {
	const hoverM = 30.0
	for _, p := range arrived {
		if carrier := e.roster.Find(p.Side, e.roster.People[p.ID-1].Force.Aboard); carrier != nil {
			e.world.Seat(p, e.world.Entity(carrier.Own[0]), cause)
		}
	}
	for _, v := range arrived {
		if e.roster.People[v.ID-1].Force.Hovering {
			v.Craft.Rotor = 1
			e.world.Move(v, v.Pos.Vec, e.world.Map.Skyline(v.Pos.Vec, v.Craft.RotorM)+hoverM, v.Facing)
		}
	}
}

// What each man is issued, if his force carries it. Soldiers always carry grenades.
const grenadesEach, smokePerLeader, chargesPerLeader, gunshipLoads = 2, 2, 2, 4

func (e *exercise) arm(p *world.Entity, r roster.Recruit) {
	v, f := e.values, r.Force
	if p.Side == event.Civilian && f.Model == nil {
		return
	}
	if p.Weapon, p.Training = &v.Rifle, v.Soldier; r.Gunner {
		p.Weapon = &v.MachineGun
	}
	issue := func(item scenario.Equipment, to bool, n int) int { return n * int(event.Truth(to && f.Has(item))) }
	p.Kit = known.Kit{Grenades: grenadesEach, Smoke: issue(scenario.Smoke, r.Leads, smokePerLeader), Charges: issue(scenario.Charges, r.Leads, chargesPerLeader)}
	switch {
	case f.Model != nil:
		p.Craft = &world.Craft{Model: f.Model, Performance: v.Vehicles[f.Model.Name], Seats: f.Seats, Stores: f.Has(scenario.Ammunition)}
		if p.Craft.FuelS, p.Craft.EnduranceS = f.FuelS, f.FuelS; f.Model.Flies && e.scenario.Map.Ships != nil {
			p.Craft.Limits = &f.Limits
		}
		p.Weapon, p.Heavy, p.Kit = v.Weapon(f.Model.Gun), v.Weapon(f.Model.HeavyWeapon), known.Kit{}
	case r.Rocketeer && f.Has(scenario.Rockets):
		p.Heavy = &v.Rocket
	}
	if f.Kind == scenario.Cell {
		p.Training, p.Kit.Grenades = v.Fighter, issue(scenario.Grenades, true, grenadesEach)
	}
	if p.Heavy != nil {
		if p.HeavyAmmo = int(p.Heavy.Rounds); f.Model != nil && f.Model.Flies {
			p.HeavyAmmo *= gunshipLoads
		}
	}
}

// startingSpot places the n-th person of the k-th force at a place: through the rooms of a building, or in a spiral outdoors.
func (e *exercise) startingSpot(f *scenario.Force, k, n int, parked map[*scenario.Force]geom.Axes) geom.Pos {
	m := e.scenario.Map
	anchor, _ := e.footing(f.Place)
	spacing := peopleApartM
	if f.Kind == scenario.Crowd {
		spacing = max(spacing, 0.9*f.Place.Radius/math.Sqrt(float64(f.Size)))
	}
	ideal := anchor.Along(geom.Dir(float64(k)*goldenDeg), forcesApartM*math.Sqrt(float64(k))).
		Along(geom.Dir(float64(n)*goldenDeg), spacing*math.Sqrt(float64(n))).On(geom.Ground)
	if ship := f.Place.Ship; ship != nil && ship.FlightDeck {
		anchor = ship.Muster()
		ideal = anchor.Along(geom.Dir(float64(n)*goldenDeg), math.Sqrt(float64(n))).On(anchor.Surface)
	} else if f.Place.Building != nil {
		rooms := slices.DeleteFunc(m.RoomsIn(f.Place), func(r *terrain.Room) bool { return !e.graph.Connected(anchor, r.Place.At) })
		if ideal = anchor; len(rooms) > 0 {
			ideal = rooms[(n+k)%len(rooms)].Place.At
		}
	}
	vacant := func(at geom.Pos) bool {
		for other := range e.world.Near(at.Vec, 0.7) {
			if other.Pos.Surface == at.Surface {
				return false
			}
		}
		for vehicle, pose := range parked {
			if at.Surface == geom.Ground && vehicle.Ship == nil && pose.Origin.Within(at.Vec, vehicle.Model.ReachM()+2) {
				return false
			}
		}
		return e.graph.Connected(anchor, at) && !m.NearPortal(at) && !m.OnLandingArea(at)
	}
	for _, near := range [...]geom.Pos{ideal, anchor, anchor.On(geom.Ground)} {
		if near.Surface == geom.Ground && anchor.Surface == geom.Ground && !e.graph.Clear(anchor, near) {
			continue // a wall would split the force
		}
		if at, found := e.graph.Nearest(near, 60, vacant); found {
			return at
		}
	}
	return anchor
}

// newKnowledge returns what a side knows at the start.
func (e *exercise) newKnowledge(side event.Side) *known.Side {
	k := &known.Side{Side: side, Pools: make([]known.Pool, 1), Supplies: e.scenario.Sides[side].Supplies}
	*e.world.Mortars[side] = known.Kit{Bombs: e.scenario.Sides[side].Bombs, SmokeBombs: e.scenario.Sides[side].SmokeBombs}
	for _, u := range e.roster.Of(side) {
		if u.Pool == len(k.Pools) {
			k.Pools = append(k.Pools, known.Pool{})
		}
		if k.Pools[u.Pool].Unit == 0 {
			k.Pools[u.Pool].Unit = u.ID
		}
		for _, id := range u.Own {
			p := e.world.Entity(id)
			m := known.Member{Entity: id, Name: p.Name, Pool: u.Pool, Issued: p.Ammo, Resolve: p.Resolve}
			if p.Weapon != nil {
				m.Weapon = p.Weapon.Name
			}
			k.Members = append(k.Members, m)
		}
	}
	if side == event.Blue {
		k.Suspected = e.suspected()
	}
	return k
}

func (b *Briefing) suspected() []*terrain.Place {
	var places []*terrain.Place
	for _, s := range b.scenario.Suspected {
		if place, err := s.On(b.scenario.Map); err == nil { // the loader has checked it
			places = append(places, place)
		}
	}
	return places
}
