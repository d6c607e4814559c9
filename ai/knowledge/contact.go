package knowledge

import (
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
