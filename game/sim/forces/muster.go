package forces

import (
	"cmp"
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/world"
	"hotwash/nav"
)

// Muster is the forces of one exercise, and the world that they come into.
type Muster struct {
	Scenario *scenario.Scenario
	Roster   *Roster
	Graph    *nav.Graph
	World    *world.World
}

// Begin enrols everyone, and puts all but the reinforcements on the map.
func (mu *Muster) Begin() {
	for _, r := range mu.Roster.People {
		mu.World.Enrol(mu.newEntity(r))
	}
	mu.BringOn(func(f *scenario.Force) bool { return !f.Late }, event.First)
}

// BringOn puts some forces on the map, and logs their units. It returns those who have arrived.
func (mu *Muster) BringOn(due func(*scenario.Force) bool, cause event.ID) []*world.Entity {
	ground := mu.newPlacing(due)
	var arrived []*world.Entity
	for i, r := range mu.Roster.People {
		e := mu.World.Entities()[i]
		if !due(r.Force) || !e.Absent {
			continue
		}
		var at geom.Pos
		at, e.Facing = ground.next(r.Force)

		_, sensors := mu.Scenario.Catalog.SightWith(r.equipment())
		mu.World.Arrive(e, at, world.Introduction{Role: r.Member.Role, Sensors: sensors}, cause)
		if e.IsShip() {
			mu.float(e, r.Force)
		}
		arrived = append(arrived, e)
	}

	for _, u := range mu.Roster.Units {
		mu.introduce(u, arrived, cause)
	}
	mu.embark(arrived, cause)
	return arrived
}

// introduce logs a unit whose people have arrived.
// The company, and a unit that a plan has emptied, are logged at the start.
func (mu *Muster) introduce(u *knowledge.Unit, arrived []*world.Entity, cause event.ID) {
	people := slices.DeleteFunc(u.People(), func(id event.EntityID) bool {
		return !slices.Contains(arrived, mu.World.Entity(id))
	})
	due := len(people) > 0
	if u.Echelon == event.Company || len(u.People()) == 0 {
		due = cause == event.First
	}
	if !due {
		return
	}

	created := &event.UnitCreated{
		Unit:      u.ID,
		Name:      u.Name,
		Side:      u.Side,
		Echelon:   u.Echelon,
		Members:   people,
		Formation: event.NoFormation,
	}
	if len(people) > 0 {
		created.Leader = people[0]
	}
	if u.Parent != nil {
		created.Parent = u.Parent.ID
	}
	mu.World.Log.Add(created, cause)
}

// embark seats those who start aboard, and lifts the helicopters that start in the air.
func (mu *Muster) embark(arrived []*world.Entity, cause event.ID) {
	const hoverM = 30.0
	w := mu.World
	for _, e := range arrived {
		carrier := mu.Roster.Find(e.Side, mu.Roster.ForceOf(e.ID).Aboard)
		if carrier != nil {
			w.Seat(e, w.Entity(carrier.Own[0]), cause)
		}
	}
	for _, e := range arrived {
		if mu.Roster.ForceOf(e.ID).Hovering {
			e.Vehicle.Rotor = 1
			w.Move(e, e.Pos.Vec, w.Map.Skyline(e.Pos.Vec, e.Platform().RotorM)+hoverM, e.Facing)
		}
	}
}

// float launches the ship that an entity is.
func (mu *Muster) float(e *world.Entity, f *scenario.Force) {
	w := mu.World
	if w.Sea == nil {
		w.Sea = sea.NewSurface(*mu.Scenario.Sea, mu.Scenario.SeaSeed)
	}
	ship := sea.Ship{
		Hull:       sea.HullNamed(f.Ship.Class),
		Surface:    w.Sea,
		Record:     f.Record,
		At:         f.Ship.Start,
		HeadingDeg: f.Ship.HeadingDeg,
		SpeedMps:   f.Knots * geom.Knot,
	}
	if f.Table != nil {
		ship.Response = f.Table
	}

	officer := mu.Scenario.Officer
	w.AddShip(&world.Ship{
		Ship:    sea.Launch(ship),
		Plan:    f.Ship,
		Entity:  e,
		Patrol:  f.Patrol,
		Officer: officer != nil && officer.Berth == f.Ship.Berth(),
	})
}

// Knowledge loads a side's mortars, and returns what it knows at the start.
func (mu *Muster) Knowledge(side event.Side) *knowledge.Side {
	given := mu.Scenario.Sides[side]
	*mu.World.Mortars[side] = catalog.Kit{catalog.Bomb: given.Bombs, catalog.SmokeBomb: given.SmokeBombs}

	known := &knowledge.Side{
		Side:     side,
		Catalog:  mu.Scenario.Catalog,
		Pools:    []*knowledge.Pool{{}},
		Supplies: given.Supplies,
	}
	if side == event.Blue {
		known.Suspected = mu.Scenario.SuspectedPlaces()
	}

	for _, u := range mu.Roster.Of(side) {
		if u.Pool == len(known.Pools) {
			known.Pools = append(known.Pools, &knowledge.Pool{})
		}
		pool := known.Pools[u.Pool]
		pool.Unit = cmp.Or(pool.Unit, u.ID) // the highest of those that share it
		for _, id := range u.Own {
			known.Members = append(known.Members, memberOf(mu.World.Entity(id), u.Pool))
		}
	}
	return known
}

func memberOf(e *world.Entity, pool int) knowledge.Member {
	m := knowledge.Member{Entity: e.ID, Name: e.Name, Pool: pool, Issued: e.Arms.Ammo, Resolve: e.Training.Resolve}
	if e.Arms.Weapon != nil {
		m.Weapon = e.Arms.Weapon.Name
	}
	return m
}
