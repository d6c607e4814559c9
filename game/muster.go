package game

import (
	"math"
	"slices"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/known"
	"hotwash/internal/scenario"
	"hotwash/internal/terrain"
	"hotwash/internal/world"
)

const (
	// Forces that start at one place stand this far apart, and their people this far.
	forcesApartM, peopleApartM = 17.0, 1.6
	goldenDeg                  = 137.5
)

// footing returns a spot to stand on at a place.
func (b *Briefing) footing(p *terrain.Place) (geom.Pos, bool) {
	at := p.At
	if p.Building != nil {
		at = p.Building.Floors[0].Place.At
	}
	return b.graph.Nearest(at, p.Radius+30, func(geom.Pos) bool { return true })
}

// muster puts everyone into the world, and logs the units.
func (e *exercise) muster() {
	counts, forcesAt := map[*scenario.Force]int{}, map[geom.Pos][]*scenario.Force{}
	for _, r := range e.roster.people {
		f := r.force
		if counts[f] == 0 {
			forcesAt[f.Place.At] = append(forcesAt[f.Place.At], f)
		}
		p := &world.Person{Name: r.name, Side: f.Side, Pos: e.startingSpot(f, slices.Index(forcesAt[f.Place.At], f), counts[f])}
		p.Facing = p.Pos.Toward(e.scenario.Map.Bounds().Centre())
		e.arm(p, r)
		e.world.Add(p, r.role, missionEvent)
		counts[f]++
	}
	for _, u := range e.roster.units {
		people := u.People()
		created := &event.UnitCreated{
			Unit: u.ID, Name: u.Name, Side: u.Side, Echelon: u.Echelon, Members: people, Leader: people[0], Formation: event.NoFormation,
		}
		if u.Parent != nil {
			created.Parent = u.Parent.ID
		}
		e.journal.Add(created, missionEvent)
	}
}

func (e *exercise) arm(p *world.Person, r recruit) {
	if p.Side == event.Civilian {
		return
	}
	v := e.values
	if p.Weapon, p.Training = &v.Rifle, v.Soldier; r.gunner {
		p.Weapon = &v.MachineGun
	}
	if r.force.Kind == scenario.Cell {
		p.Training = v.Fighter
	}
}

// startingSpot places the n-th person of the k-th force at a place: through the rooms of a building, or in a spiral outdoors.
func (e *exercise) startingSpot(f *scenario.Force, k, n int) geom.Pos {
	m := e.scenario.Map
	anchor, _ := e.footing(f.Place)
	spacing := peopleApartM
	if f.Kind == scenario.Crowd {
		spacing = max(spacing, 0.9*f.Place.Radius/math.Sqrt(float64(f.Size)))
	}
	ideal := anchor.Along(geom.Dir(float64(k)*goldenDeg), forcesApartM*math.Sqrt(float64(k))).
		Along(geom.Dir(float64(n)*goldenDeg), spacing*math.Sqrt(float64(n))).On(geom.Ground)
	if f.Place.Building != nil {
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
		return e.graph.Connected(anchor, at) && !m.NearPortal(at)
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
	k := &known.Side{Side: side, Pools: make([]known.Pool, 1)}
	for _, u := range e.roster.of(side) {
		if u.Pool == len(k.Pools) {
			k.Pools = append(k.Pools, known.Pool{})
		}
		if k.Pools[u.Pool].Unit == 0 {
			k.Pools[u.Pool].Unit = u.ID
		}
		for _, id := range u.Own {
			p := e.world.Person(id)
			k.Members = append(k.Members, known.Member{Entity: id, Name: p.Name, Pool: u.Pool, Weapon: p.Weapon.Name, Issued: p.Ammo})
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
