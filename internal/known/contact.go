package known

import (
	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/terrain"
)

const (
	// RelayEvery is how often reports go out on the net. Each arrives one turn later.
	RelayEvery = 2 * event.Second
	// soundFades is how long something that was only heard is taken seriously.
	soundFades = event.Minute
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
}

// Dangerous reports whether the contact is an enemy who may still be there and able to fight.
func (c *Contact) Dangerous(now event.Tick) bool {
	return !c.Gone && (c.Kind == event.BlipEnemy || c.Kind == event.BlipHeard && now-c.Noticed < soundFades)
}

// Pool is the contacts that the members of one unit share, in the order that they were made.
type Pool struct {
	Unit     event.UnitID
	Contacts []Contact
	index    []int32 // by entity: its place in Contacts, from 1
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
	if old := p.Find(c.Entity); old != nil {
		*old = c
		return
	}
	for len(p.index) <= int(c.Entity) {
		p.index = append(p.index, 0)
	}
	p.Contacts = append(p.Contacts, c)
	p.index[c.Entity] = int32(len(p.Contacts))
}

func (p *Pool) copyFrom(from *Pool) {
	p.Unit, p.Contacts, p.index = from.Unit, append(p.Contacts[:0], from.Contacts...), append(p.index[:0], from.index...)
}

// merge takes whatever another pool knows better.
func (p *Pool) merge(from *Pool) {
	for _, c := range from.Contacts {
		if old := p.Find(c.Entity); old == nil || c.supersedes(old) {
			c.FirstHand = false
			p.Put(c)
		}
	}
}

func (c *Contact) supersedes(old *Contact) bool {
	switch {
	case old.Kind == event.BlipEnemyDown:
		return false
	case c.Kind == event.BlipEnemyDown:
		return true
	case c.Kind == event.BlipHeard && old.Kind == event.BlipEnemy && !old.Gone:
		return false
	}
	return c.Noticed > old.Noticed || c.Noticed == old.Noticed && c.Gone && !old.Gone
}

// Relay delivers the reports that went out last time to every pool, and sends what each now knows.
func (s *Side) Relay() {
	for i := range s.Pools {
		s.Pools[i].merge(&s.onTheAir)
	}
	for i := range s.Pools {
		s.onTheAir.merge(&s.Pools[i])
	}
}

// Blips returns the commander's picture.
func (s *Side) Blips() []event.Blip {
	var blips []event.Blip
	for i := range s.Pools[0].Contacts {
		if c := &s.Pools[0].Contacts[i]; !c.Gone && (c.Kind != event.BlipHeard || c.Dangerous(s.Now)) {
			blips = append(blips, event.Blip{Entity: c.Entity, Spot: event.SpotAt(c.Head.Vec3), Kind: c.Kind, Noticed: c.Noticed})
		}
	}
	return blips
}
