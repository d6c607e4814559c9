// Package world is the truth: where every person and vehicle is, what state they are in,
// and what each round does. It decides nothing; the AI acts on it.
package world

import (
	"iter"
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
	Map    *terrain.Map
	Values *Values
	Dice   dice.Dice
	Log    event.Log
	Now    event.Tick
	// Roll holds every entity, in order from 1.
	Roll
	// Vehicles lists those of them that have a Craft and are not ships.
	Vehicles []*Entity
	// Outsiders lists those that other programs move.
	Outsiders []*Entity
	// Ships is by berth, and Sea is nil unless there are some.
	Ships []*Ship
	Sea   *sea.Surface
	// Mortars holds the bombs that each side has left.
	Mortars map[event.Side]*catalog.Kit

	// Breaches counts the gaps that have been blown in the map.
	Breaches int

	air
	shut     []bool // by portal
	inFlight []munition
	crowd    crowdIndex
	entered  map[event.Side][]event.ID // by room
}

// Entity is a soldier, a fighter, a civilian, or a vehicle, whose crew sees, chooses and fires as one.
type Entity struct {
	ID     event.EntityID
	Name   string
	Side   event.Side
	Pos    geom.Pos
	Z      float64
	Room   *terrain.Room
	Facing geom.Vec
	Stance event.Stance
	Health event.Health
	// Craft is nil for a person.
	Craft *Craft
	rider

	Weapon *Weapon // nil for a civilian
	Ammo   int
	// Heavy is a second weapon, for use on vehicles, or nil.
	Heavy                  *Weapon
	HeavyAmmo              int
	Kit                    catalog.Kit
	NightVision, NoUniform bool
	// Absent is set for a reinforcement that has not yet arrived.
	Absent bool
	// Outside is nil unless another program moves it.
	Outside *Outside
	Training
	condition
	// Suppression runs from 0, calm, to 1.
	Suppression float64
	// Strain is its average over the last minute or so.
	Strain float64
	// Running and the rest show in how he holds himself. A Signal shows until SignalEnds.
	Running, Aiming, Jumping, Roping bool
	Signal                           event.Marks
	SignalEnds                       event.Tick

	// ChangedAt is when he last moved or changed stance, and so could see or be seen anew.
	ChangedAt, SteppedAt, FiredAt event.Tick
	// Threat is the last round that came near him.
	Threat Threat
	// Bang is a grenade or a charge of his that has gone off, and gives him away to those who have yet to hear it.
	Bang event.ID
	// Created and Casualty are the events that introduced him and that last hurt him.
	Created, Casualty event.ID

	shots      int
	cell       int32
	nextInCell *Entity
	heading    struct {
		of  geom.Vec
		deg uint16
	}
}

// Threat is a round as its target knows it.
type Threat struct {
	From  terrain.Eye
	At    event.Tick
	Event event.ID
}

// Fit reports whether the entity can act.
func (p *Entity) Fit() bool { return p.Health == event.Fit && !p.Surrendered && !p.Absent }

// Afoot reports whether it is a fit person who is aboard nothing.
func (p *Entity) Afoot() bool { return p.Fit() && p.Craft == nil && p.Carrier == nil }

// CanFight reports whether the entity is fit and has something to fire.
func (p *Entity) CanFight() bool { return p.Fit() && p.Ammo > 0 }

// New returns a world with nobody in it.
func New(m *terrain.Map, values *Values, seed int64, log event.Log) *World {
	w := &World{Map: m, Values: values, Dice: dice.Dice{Seed: seed}, Log: log, crowd: newCrowdIndex(m.Size)}
	w.Mortars = map[event.Side]*catalog.Kit{}
	w.air = air{light: 1, visibilityM: math.Inf(1)}
	w.entered = map[event.Side][]event.ID{}
	for _, side := range event.Sides {
		w.entered[side] = make([]event.ID, len(m.Rooms()))
		w.Mortars[side] = &catalog.Kit{}
	}
	return w
}

// offMap is far from everything, so that nothing need look out for whoever is absent.
var offMap = geom.V(-1e5, -1e5).On(geom.Ground)

// Enrol gives an entity its id and full ammunition. It is absent until it arrives.
func (w *World) Enrol(p *Entity) {
	p.ID = event.EntityID(len(w.Entities) + 1)
	p.Absent = true
	p.Pos = offMap
	p.SteppedAt = event.Never
	p.FiredAt = event.Never
	p.Threat.At = event.Never
	p.cell = nowhere
	w.Add(p)
	if p.Weapon != nil {
		p.Ammo = int(p.Weapon.Rounds)
	}
	if p.Outside != nil {
		w.Outsiders = append(w.Outsiders, p)
	}
}

// Arrive puts an entity that has been enrolled on the map.
func (w *World) Arrive(p *Entity, at geom.Pos, role string, cause event.ID) {
	created := &event.EntityCreated{Entity: p.ID, Name: p.Name, Side: p.Side, Kind: event.KindPerson, Role: role, NoUniform: p.NoUniform, NightVision: p.NightVision, Outside: p.Outside != nil}
	if c := p.Craft; c != nil {
		created.Kind = c.Kind()
		created.Seats = c.Seats
		created.Limits = c.Limits
		if !c.Floats {
			w.Vehicles = append(w.Vehicles, p)
		}
	}
	if p.Weapon != nil {
		created.Weapon = p.Weapon.Name
		created.Ammo = p.Ammo
	}
	p.Created = w.Log.Add(created, cause)
	p.Absent = false
	w.Put(p, at, w.Map.Z(at), p.Created)
	p.SteppedAt = event.Never
	w.boxes = w.boxes[:0]
}

// Advance lets what nobody chooses happen: ships sail, munitions go off, smoke drifts and wounds bleed. Call it once a frame.
func (w *World) Advance() {
	w.sail()
	w.Refresh(w)
	w.detonateDue()
	w.driftSmoke()
	if w.Now%event.Second == 0 {
		w.bleed()
	}
}

// Entity returns the entity with an id.
func (w *World) Entity(id event.EntityID) *Entity { return w.Entities[id-1] }

// Put moves a person. The cause is named if that takes their side into a room for the first time.
func (w *World) Put(p *Entity, at geom.Pos, z float64, cause event.ID) {
	p.Pos = at
	p.Z = z
	p.ChangedAt = w.Now
	p.SteppedAt = w.Now
	w.crowd.move(p)
	if p.Room != nil && p.Room.Floor.Surface == at.Surface && p.Room.Outline.Contains(at.Vec) {
		return
	}
	p.Room = w.Map.RoomAt(at)
	if p.Room != nil && p.Side != event.Civilian && w.entered[p.Side][p.Room.ID] == 0 {
		entry := &event.RoomEntered{Side: p.Side, Entity: p.ID, Room: p.Room.ID, Building: p.Room.Floor.Building.Place.Spoken}
		w.entered[p.Side][p.Room.ID] = w.Log.Add(entry, cause)
	}
}

// Entered gives, by room, the event of a side's first entry, or zero. It must not be changed.
func (w *World) Entered(side event.Side) []event.ID { return w.entered[side] }

// SetStance changes how a person holds their body.
func (w *World) SetStance(p *Entity, s event.Stance) {
	if p.Stance != s {
		p.Stance = s
		p.ChangedAt = w.Now
	}
}

// Moving reports whether a person has just taken a step.
func (w *World) Moving(p *Entity) bool { return w.Now-p.SteppedAt <= 2*event.TicksPerFrame }

func (w *World) poses() []event.Pose {
	poses := make([]event.Pose, 0, len(w.Entities))
	for _, p := range w.Entities {
		if p.Absent {
			continue
		}
		if p.heading.of != p.Facing {
			p.heading.of, p.heading.deg = p.Facing, uint16(math.Round(p.Facing.Heading()))%360
		}
		pose := event.Pose{
			Entity: p.ID, Spot: event.SpotAt(p.Pos.At(p.Z)), Surface: p.Pos.Surface, HeadingDeg: p.heading.deg,
			Stance: p.Stance, Health: p.Health, Suppression: uint8(p.Suppression * 10), Marks: p.marks(w.Now),
		}
		if p.Carrier != nil {
			pose.Carrier = p.Carrier.ID
		}
		if c := p.Craft; c != nil {
			pose.Rotor = uint8(c.Rotor * 10)
			if c.Immobile {
				pose.Health = max(p.Health, event.MobilityKill.Health())
			}
		}
		poses = append(poses, pose)
	}
	return poses
}

// Near yields everyone within a distance of a point on the map, on any floor.
func (w *World) Near(at geom.Vec, radiusM float64) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		c := &w.crowd
		reach := geom.V(radiusM, radiusM)
		x0, y0 := c.cellOf(at.Sub(reach))
		x1, y1 := c.cellOf(at.Add(reach))
		for y := y0; y <= y1; y++ {
			for _, first := range c.first[y*c.cols+x0 : y*c.cols+x1+1] {
				for p := first; p != nil; p = p.nextInCell {
					if p.Pos.Within(at, radiusM) && !yield(p) {
						return
					}
				}
			}
		}
	}
}
