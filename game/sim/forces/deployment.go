package forces

import (
	"cmp"
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
	"hotwash/nav"
)

// Deployment is the forces of one exercise, and the world that they come into.
type Deployment struct {
	Scenario *scenario.Scenario
	Roster   *Roster
	Graph    *nav.Graph
	World    *world.World
}

// Begin enrols everyone, and puts all but the reinforcements on the map.
func (d *Deployment) Begin() {
	for _, r := range d.Roster.People {
		d.World.Enrol(d.newEntity(r))
	}
	d.BringOn(func(f *scenario.Force) bool { return !f.Late }, event.First)
}

// BringOn puts some forces on the map, and logs their units. It returns those who have arrived.
func (d *Deployment) BringOn(due func(*scenario.Force) bool, cause event.ID) []*world.Entity {
	ground := d.newPlacing(due)
	var arrived []*world.Entity
	for i, r := range d.Roster.People {
		e := d.World.Entities()[i]
		footing := d.footingOf(e)
		if !due(r.Force) || !e.Absent || footing != nil && footing.Out {
			continue
		}
		var at geom.Pos
		at, e.Facing = ground.next(r.Force)
		if footing != nil {
			at = d.stand(e, footing)
		}

		sensors := r.Sensors(d.Scenario.Catalog)
		d.World.Arrive(e, at, world.Introduction{Role: r.Member.Role, Sensors: sensors}, cause)
		if e.IsShip() {
			d.float(e, r.Force)
		}
		arrived = append(arrived, e)
	}

	for _, u := range d.Roster.Units {
		d.introduce(u, arrived, cause)
	}
	d.embark(arrived, cause)
	return arrived
}

// footingOf returns how someone stands at the start of an imagined run, or nil if he starts as the mission says.
func (d *Deployment) footingOf(e *world.Entity) *scenario.Footing {
	standing := d.Scenario.Standing
	if standing == nil || int(e.ID) > len(standing.Members) || e.IsShip() {
		return nil
	}
	return &standing.Members[e.ID-1]
}

// stand gives someone the rounds and the hole that he has, and returns where he is.
func (d *Deployment) stand(e *world.Entity, f *scenario.Footing) geom.Pos {
	e.Arms.Ammo = f.Ammo
	if e.IsPerson() {
		e.Person.Kit = f.Kit
	}
	if f.DugIn {
		hole := terrain.Pit{At: f.At.Vec, RadiusM: terrain.OneManPitM, DepthM: terrain.FullDepthM}
		d.World.Map = d.World.Map.Dug(hole)
	}
	return f.At
}

// introduce logs a unit whose people have arrived.
// The company, and a unit that a plan has emptied, are logged at the start.
func (d *Deployment) introduce(u *knowledge.Unit, arrived []*world.Entity, cause event.ID) {
	people := slices.DeleteFunc(u.People(), func(id event.EntityID) bool {
		return !slices.Contains(arrived, d.World.Entity(id))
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
		Arm:       u.Arm,
		Members:   people,
		Formation: event.NoFormation,
	}
	if len(people) > 0 {
		created.Leader = people[0]
	}
	if u.Parent != nil {
		created.Parent = u.Parent.ID
	}
	d.World.Log.Add(created, cause)
}

// embark seats those who start aboard, and lifts the helicopters that start in the air.
func (d *Deployment) embark(arrived []*world.Entity, cause event.ID) {
	const hoverM = 30.0
	w := d.World
	for _, e := range arrived {
		aboard := d.Roster.ForceOf(e.ID).Aboard
		if aboard == "" {
			continue
		}
		if carrier := d.Roster.Find(e.Side, aboard); carrier != nil {
			w.Seat(e, w.Entity(carrier.Own[0]), cause)
		}
	}
	for _, e := range arrived {
		if d.Roster.ForceOf(e.ID).Hovering {
			e.Vehicle.Rotor = 1
			w.Move(e, e.Pos.Vec, w.Map.Skyline(e.Pos.Vec, e.Platform().RotorM)+hoverM, e.Facing)
		}
	}
}

// float launches the ship that an entity is.
func (d *Deployment) float(e *world.Entity, f *scenario.Force) {
	w := d.World
	if w.Sea == nil {
		w.Sea = sea.NewSurface(*d.Scenario.Sea, d.Scenario.SeaSeed)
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

	officer := d.Scenario.Officer
	w.AddShip(&world.Ship{
		Ship:    sea.Launch(ship),
		Plan:    f.Ship,
		Entity:  e,
		Patrol:  f.Patrol,
		Officer: officer != nil && officer.Berth == f.Ship.Berth(),
	})
}

// Knowledge returns what a side knows at the start.
func (d *Deployment) Knowledge(side event.Side) *knowledge.Side {
	given := d.Scenario.Sides[side]
	known := &knowledge.Side{
		Side:     side,
		Catalog:  d.Scenario.Catalog,
		Pools:    []*knowledge.Pool{{}},
		Supplies: given.Supplies,
	}
	if side == event.Blue {
		known.Suspected = d.Scenario.SuspectedPlaces()
	}

	for _, u := range d.Roster.Of(side) {
		if u.Pool == len(known.Pools) {
			known.Pools = append(known.Pools, &knowledge.Pool{})
		}
		pool := known.Pools[u.Pool]
		pool.Unit = cmp.Or(pool.Unit, u.ID) // the highest of those that share it
		for _, id := range u.Own {
			known.Members = append(known.Members, d.memberOf(d.World.Entity(id), u.Pool))
		}
	}
	return known
}

func (d *Deployment) memberOf(e *world.Entity, pool int) knowledge.Member {
	m := knowledge.Member{Entity: e.ID, Name: e.Name, Pool: pool, Resolve: e.Training.Resolve}
	if !e.IsPerson() {
		m.Vehicle.AbreastM = d.Roster.abreastM(d.Roster.ForceOf(e.ID))
	}
	return m
}
