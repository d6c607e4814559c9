package knowledge

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// RelayEvery is how often reports go out on the net.
const RelayEvery = 2 * event.Second

// Relay is one turn of the net. Each pool that is in touch sends what it knows, and hears what was sent so many
// turns before about its own area. Blur makes a first-hand contact as inexact as a report of it.
func (s *Side) Relay(turns int, blur func(Contact) Contact, areaOf func(pool int) geom.Box) {
	for len(s.onTheAir) <= turns {
		s.onTheAir = append(s.onTheAir, &Pool{})
	}
	for i := range turns {
		s.onTheAir[i+1].update(s.onTheAir[i])
	}
	for i := range s.Pools {
		if s.Pools[i].InTouch {
			s.onTheAir[turns].merge(s.Pools[i], geom.Everywhere(), blur)
		}
	}
	for i := range s.Pools {
		if s.Pools[i].InTouch {
			s.Pools[i].merge(s.onTheAir[0], areaOf(i), blur)
		}
	}
}

// merge takes whatever another pool knows better, of an area and of anyone whom it knows already.
func (p *Pool) merge(from *Pool, area geom.Box, blur func(Contact) Contact) {
	for i := range from.Contacts {
		c := &from.Contacts[i]
		old := p.Find(from.Contacts[i].Entity)
		if old == nil && area.Contains(c.Pos.Vec) || old != nil && c.supersedes(old) {
			told := *c
			if told.FirstHand {
				told = blur(told)
				told.FirstHand = false
			}
			p.Put(told)
		}
	}
}

// supersedes reports whether a contact says more than an older one about the same entity.
func (c *Contact) supersedes(old *Contact) bool {
	switch {
	case old.Kind == event.BlipEnemyDown:
		return false
	case c.Kind == event.BlipEnemyDown:
		return true
	case c.Kind == event.BlipEnemy && old.Kind == event.BlipCivilian:
		return true // he has shown a weapon
	case old.Kind == event.BlipEnemy && c.Kind == event.BlipCivilian:
		return false
	case old.Kind == event.BlipEnemy && c.Kind == event.BlipHeard && !old.Gone:
		return false // a sound is only a guess at where he is
	case c.Noticed == old.Noticed:
		return c.Gone && !old.Gone
	default:
		return c.Noticed > old.Noticed
	}
}
