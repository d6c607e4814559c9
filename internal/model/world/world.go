// Package world is the truth: where every person and vehicle is, what state they are in, and what each round does.
// It decides nothing. The control AI acts on it, and it logs what comes of that.
package world

import (
	"math"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/terrain"
)

// World is everyone on a map.
type World struct {
	Map     *terrain.Map
	Catalog *catalog.Catalog
	Values  *catalog.Values
	Dice    dice.Dice
	Log     event.Log
	Now     event.Tick

	// All holds every entity, in order of id from 1.
	All Index
	// People lists those of them who are persons, whether or not they have arrived.
	People []*Entity
	// Vehicles lists the vehicles, helicopters and drones that have arrived.
	Vehicles []*Entity
	// Ships is by berth, and Sea is nil unless there are some.
	Ships []*Ship
	Sea   *sea.Surface
	// Outsiders lists the entities that other programs move.
	Outsiders []*Entity

	// Breaches counts the gaps that have been blown in the map.
	Breaches int

	air       air
	inFlight  []munition
	missiles  []missile
	obstacles obstacles
	crowd     crowdIndex
	// entered gives, by side and then by room, the event of the side's first entry.
	entered map[event.Side][]event.ID
}

// New returns a world with nobody in it.
func New(m *terrain.Map, c *catalog.Catalog, values *catalog.Values, seed int64, log event.Log) *World {
	w := &World{
		Map:     m,
		Catalog: c,
		Values:  values,
		Dice:    dice.Dice{Seed: seed},
		Log:     log,
		air:     air{light: 1, visibilityM: math.Inf(1)},
		crowd:   newCrowdIndex(m.Size),
		entered: map[event.Side][]event.ID{},
	}
	for _, side := range event.Sides {
		w.entered[side] = make([]event.ID, len(m.Rooms()))
	}
	return w
}

// Entities lists every entity, in order of id. It must not be changed.
func (w *World) Entities() []*Entity { return w.All.Entities }

// Entity returns the entity with an id.
func (w *World) Entity(id event.EntityID) *Entity { return w.All.Entities[id-1] }

// offMap is far from everything, so that nothing need look out for whoever is absent.
var offMap = geom.V(-1e5, -1e5).On(geom.Ground)

// Enrol gives an entity its id and full ammunition. It is absent until it arrives.
func (w *World) Enrol(e *Entity) {
	e.ID = event.EntityID(len(w.Entities()) + 1)
	e.Absent = true
	e.Pos = offMap
	never := Threat{At: event.Never}
	e.Last = History{Step: event.Never, Shot: event.Never, Threat: never, Piercing: never}
	e.filed.cell = nowhere
	e.sides = Only(e.Side)
	if e.Arms.Weapon != nil {
		e.Arms.Ammo = int(e.Arms.Weapon.Rounds)
	}

	w.All.Add(e)
	if e.IsPerson() {
		w.People = append(w.People, e)
	}
	if e.Outside != nil {
		w.Outsiders = append(w.Outsiders, e)
	}
}

// Introduction is what the recording says of a new entity, beyond what the world keeps.
type Introduction struct {
	Role    string
	Sensors []string
}

// Arrive puts an entity that has been enrolled on the map.
func (w *World) Arrive(e *Entity, at geom.Pos, as Introduction, cause event.ID) {
	created := &event.EntityCreated{
		Entity:      e.ID,
		Name:        e.Name,
		Side:        e.Side,
		Kind:        event.KindPerson,
		Role:        as.Role,
		NoUniform:   e.Disguised(),
		NightVision: e.Sight.Dark > 0,
		Sensors:     as.Sensors,
		Outside:     e.Outside != nil,
	}
	if !e.IsPerson() {
		created.Kind = string(e.Platform().Kind)
		created.Seats = e.Vehicle.Seats
		created.Limits = e.Vehicle.Limits
	} else {
		created.Bombs = e.bombs()
	}
	if e.IsDrone() && len(e.Vehicle.Operators) > 0 {
		created.Operator = e.Vehicle.Operators[0]
	}
	if e.Arms.Weapon != nil {
		created.Weapon = e.Arms.Weapon.Name
		created.Ammo = e.Arms.Ammo
	}
	if e.Arms.Heavy != nil {
		created.HeavyWeapon = e.Arms.Heavy.Name
	}

	e.Created = w.Log.Add(created, cause)

	e.Absent = false
	if e.Kind == VehicleKind || e.IsDrone() {
		w.Vehicles = append(w.Vehicles, e)
	}
	w.Put(e, at, w.Map.Z(at), e.Created)
	e.Last.Step = event.Never // arriving is not a step
	e.Last.halt.since = event.Never
	w.All.Forget()
}

// Advance lets what nobody chooses happen: ships sail, munitions go off, smoke drifts, wounds bleed and
// obstacles come into view. Call it once a frame.
func (w *World) Advance() {
	w.sail()
	w.All.Refresh(w)
	w.detonateDue()
	w.landMissiles()
	w.clearAir()
	if w.Now%event.Second == 0 {
		w.bleed()
		w.lookForObstacles()
	}
}

// Put moves an entity. The cause is named if that takes its side into a room for the first time.
func (w *World) Put(e *Entity, at geom.Pos, z float64, cause event.ID) {
	if w.obstacles.all != nil {
		w.tread(e, at, cause)
	}

	e.Pos = at
	e.Z = z
	e.Last.Change = w.Now
	e.Last.Step = w.Now
	w.noteHalt(e)
	w.crowd.move(e)

	sameRoom := e.Room != nil && e.Room.Floor.Surface == at.Surface && e.Room.Outline.Contains(at.Vec)
	if sameRoom {
		return
	}
	e.Room = w.Map.RoomAt(at)
	if e.Room == nil || e.Side == event.Civilian || w.entered[e.Side][e.Room.ID] != 0 {
		return
	}
	building := e.Room.Floor.Building.Place.Spoken
	entry := &event.RoomEntered{Side: e.Side, Entity: e.ID, Room: e.Room.ID, Building: building}
	w.entered[e.Side][e.Room.ID] = w.Log.Add(entry, cause)
}

// Entered gives, by room, the event of a side's first entry, or zero. It must not be changed.
func (w *World) Entered(side event.Side) []event.ID { return w.entered[side] }

// SetStance changes how a person holds their body.
func (w *World) SetStance(e *Entity, s event.Stance) {
	if e.Stance != s {
		e.Stance = s
		e.Last.Change = w.Now
	}
}

// Moving reports whether an entity has just taken a step.
func (w *World) Moving(e *Entity) bool { return w.Now-e.Last.Step <= 2*event.TicksPerFrame }
