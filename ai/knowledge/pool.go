package knowledge

import (
	"iter"
	"math/bits"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// Pool is the contacts that the members of one unit share, in the order that they were made.
type Pool struct {
	Unit event.UnitID
	// Contacts is changed only by Put and Change.
	Contacts []Contact
	// InTouch is whether the unit's radio got through at the last try.
	InTouch bool
	// CivilianSeen is the last time that any was.
	CivilianSeen event.Tick
	// HasPrisoners is set once any contact has been known to give up.
	HasPrisoners bool

	index []int32 // by entity: its place in Contacts, from 1
	// changed has a bit for each contact that has changed since the pool's copy was last brought up to date.
	changed []uint64
	// spots holds each contact's place, packed to be searched, and crowding counts those in each square.
	spots    []spot
	crowding [squaresAcross][squaresAcross]uint16
}

// The squares are 32 m wide. Their grid repeats across the map, so far places share a count.
const (
	squareBits    = 5
	squaresAcross = 32
)

// spot is a place to the metre.
type spot struct{ x, y int32 }

func spotAt(p geom.Vec) spot {
	const furthest = 1 << 29
	return spot{int32(geom.Clamp(p.X, -furthest, furthest)), int32(geom.Clamp(p.Y, -furthest, furthest))}
}

// countAt returns the count of the square in a column and a row.
func (p *Pool) countAt(column, row int32) *uint16 {
	return &p.crowding[uint32(row)%squaresAcross][uint32(column)%squaresAcross]
}

// mayHaveAnyIn is false only if no contact is between two corners.
func (p *Pool) mayHaveAnyIn(low, high spot) bool {
	const worthCountingM = 100
	if high.x-low.x > worthCountingM || high.y-low.y > worthCountingM {
		return true
	}
	for row := low.y >> squareBits; row <= high.y>>squareBits; row++ {
		for column := low.x >> squareBits; column <= high.x>>squareBits; column++ {
			if *p.countAt(column, row) > 0 {
				return true
			}
		}
	}
	return false
}

// Around yields the contacts in a box, and any that are within a metre of it. It starts at the n-th of all, and goes
// round. It serves the game loop, and not a copy.
func (p *Pool) Around(box geom.Box, n int) iter.Seq[*Contact] {
	return func(yield func(*Contact) bool) {
		if len(p.spots) == 0 {
			return
		}
		grown := box.Grow(1)
		low, high := spotAt(grown.Min), spotAt(grown.Max)
		if !p.mayHaveAnyIn(low, high) {
			return
		}

		width, height := uint32(high.x-low.x), uint32(high.y-low.y)
		first := n % len(p.spots)
		for _, span := range [...][2]int{{first, len(p.spots)}, {0, first}} {
			for i, s := range p.spots[span[0]:span[1]] {
				// Unsigned, a spot on the wrong side of the corner seems very far off, so one test does for two.
				inside := uint32(s.x-low.x) <= width && uint32(s.y-low.y) <= height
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

// Change is Find, for a caller who will change anything about the contact but its place.
func (p *Pool) Change(id event.EntityID) *Contact {
	c := p.Find(id)
	if c != nil {
		i := p.index[id] - 1
		p.changed[i/64] |= 1 << (i % 64)
	}
	return c
}

// Put adds a contact, or replaces the one with the same entity.
func (p *Pool) Put(c Contact) {
	if c.Kind == event.BlipCivilian {
		p.CivilianSeen = max(p.CivilianSeen, c.Seen)
	}
	p.HasPrisoners = p.HasPrisoners || c.Prisoner

	at := spotAt(c.Pos.Vec)
	*p.countAt(at.x>>squareBits, at.y>>squareBits)++
	if p.Find(c.Entity) == nil {
		p.add(c.Entity)
		p.spots = append(p.spots, at)
	} else {
		was := &p.spots[p.index[c.Entity]-1]
		*p.countAt(was.x>>squareBits, was.y>>squareBits)--
		*was = at
	}
	*p.Change(c.Entity) = c
}

// add makes room for the contact with an entity.
func (p *Pool) add(id event.EntityID) {
	if missing := int(id) + 1 - len(p.index); missing > 0 {
		p.index = append(p.index, make([]int32, missing)...)
	}
	if len(p.Contacts) == 64*len(p.changed) {
		p.changed = append(p.changed, 0)
	}
	p.Contacts = append(p.Contacts, Contact{})
	p.index[id] = int32(len(p.Contacts))
}

// update brings the pool's one copy up to date, with the contacts that have changed since the last time.
func (p *Pool) update(copied *Pool) {
	copied.Unit = p.Unit
	copied.InTouch = p.InTouch
	copied.HasPrisoners = p.HasPrisoners
	for word, changed := range p.changed {
		for ; changed != 0; changed &= changed - 1 {
			i := 64*word + bits.TrailingZeros64(changed)
			if i == len(copied.Contacts) {
				copied.add(p.Contacts[i].Entity)
			}
			*copied.Change(p.Contacts[i].Entity) = p.Contacts[i]
		}
	}
	clear(p.changed)
}
