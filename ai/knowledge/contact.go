package knowledge

import (
	"iter"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

const (
	// soundFades is how long something that was only heard is taken seriously.
	soundFades = event.Minute
	// sightFades is the same for someone who was seen outdoors, and will have moved.
	sightFades = 6 * event.Minute
	// firingPlaceFades is for one who was seen and has fired, and is likelier to have stayed where he was.
	firingPlaceFades = 30 * event.Minute
)

// Contact is what is believed about someone who is not on the side.
type Contact struct {
	Entity event.EntityID
	Kind   event.BlipKind
	Pos    geom.Pos
	Head   terrain.Eye
	// Building is the one that they are believed to be in.
	Building *terrain.Building
	// Noticed is when they were last seen or heard, Seen when last seen, and Fired when they last fired.
	Noticed, Seen, Fired event.Tick
	// Gone is set once someone has looked at that place and found it empty.
	Gone  bool
	Event event.ID
	// FirstHand is false for what came over the radio.
	FirstHand bool
	// Prisoner is set for an enemy who is out of the fight because he has given up.
	Prisoner bool
	// RangeM is how far off the observer was.
	RangeM float64
	// Platform is set for a vehicle.
	Platform *catalog.Platform
}

// Dangerous reports whether the contact is an enemy who may still be there and able to fight.
func (c *Contact) Dangerous(now event.Tick) bool {
	age := now - c.Noticed
	switch {
	case c.Gone:
		return false
	case c.IsDrone():
		return c.Kind != event.BlipEnemyDown && age < soundFades
	case c.Kind == event.BlipEnemy:
		return c.Building != nil || age < sightFades || c.Fired != event.Never && age < firingPlaceFades
	default:
		return c.Kind == event.BlipHeard && age < soundFades
	}
}

// Flies reports whether the contact is a helicopter or a drone.
func (c *Contact) Flies() bool { return c.Platform != nil && c.Platform.Flies() }

// IsDrone reports whether the contact is a drone.
func (c *Contact) IsDrone() bool { return c.Platform != nil && c.Platform.IsDrone() }

// Pool is the contacts that the members of one unit share, in the order that they were made.
type Pool struct {
	Unit     event.UnitID
	Contacts []Contact
	// InTouch is whether the unit's radio got through at the last try.
	InTouch bool
	// CivilianSeen is the last time that any was.
	CivilianSeen event.Tick
	// HasPrisoners is set once any contact has been known to give up.
	HasPrisoners bool
	index        []int32 // by entity: its place in Contacts, from 1
	// spots holds each contact's place to the metre, packed to be searched.
	spots [][2]int32
}

// Around yields the contacts in a box, and any that are within a metre of it. It starts at the n-th of all, and goes
// round. It serves the game loop, and not a copy.
func (p *Pool) Around(box geom.Box, n int) iter.Seq[*Contact] {
	return func(yield func(*Contact) bool) {
		const furthest = 1 << 29
		whole := func(v float64) int32 { return int32(geom.Clamp(v, -furthest, furthest)) }
		x, y := whole(box.Min.X-1), whole(box.Min.Y-1)
		width := uint32(whole(box.Max.X+1) - x)
		height := uint32(whole(box.Max.Y+1) - y)

		first := n % max(1, len(p.spots))
		for _, span := range [...][2]int{{first, len(p.spots)}, {0, first}} {
			for i, s := range p.spots[span[0]:span[1]] {
				// Unsigned, a spot on the wrong side of the corner seems very far off, so one test does for two.
				inside := uint32(s[0]-x) <= width && uint32(s[1]-y) <= height
				if inside && !yield(&p.Contacts[span[0]+i]) {
					return
				}
			}
		}
	}
}

// Find returns the contact with an entity, or nil. It is good until the next Put.
func (p *Pool) Find(id event.EntityID) *Contact {
	if int(id) >= len(p.index) || p.index[id] == 0 {
		return nil
	}
	return &p.Contacts[p.index[id]-1]
}

// Put adds a contact, or replaces the one with the same entity.
func (p *Pool) Put(c Contact) {
	spot := [2]int32{int32(c.Pos.X), int32(c.Pos.Y)}
	if c.Kind == event.BlipCivilian {
		p.CivilianSeen = max(p.CivilianSeen, c.Seen)
	}
	p.HasPrisoners = p.HasPrisoners || c.Prisoner
	if old := p.Find(c.Entity); old != nil {
		p.spots[p.index[c.Entity]-1] = spot
		*old = c
		return
	}
	for len(p.index) <= int(c.Entity) {
		p.index = append(p.index, 0)
	}
	p.Contacts = append(p.Contacts, c)
	p.spots = append(p.spots, spot)
	p.index[c.Entity] = int32(len(p.Contacts))
}

func (p *Pool) copyFrom(from *Pool) {
	p.InTouch = from.InTouch
	p.Unit = from.Unit
	p.Contacts = append(p.Contacts[:0], from.Contacts...)
	p.index = append(p.index[:0], from.index...)
}

// Blips returns the commander's picture.
func (s *Side) Blips() []event.Blip {
	var blips []event.Blip
	for i := range s.Pools[0].Contacts {
		c := &s.Pools[0].Contacts[i]
		faded := (c.Kind == event.BlipHeard || c.IsDrone()) && !c.Dangerous(s.Now)
		if c.Gone || faded {
			continue
		}
		blip := event.Blip{Entity: c.Entity, Spot: event.SpotAt(c.Head.Vec3), Kind: c.Kind, Noticed: c.Noticed}
		if c.Platform != nil {
			blip.Model = c.Platform.Number
		}
		blips = append(blips, blip)
	}
	return blips
}

// PassedAlongM is how far ammunition can be handed from man to man.
const PassedAlongM = 60.0
