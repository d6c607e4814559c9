package perception

import (
	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/world"
)

// This file finds the few who are worth a closer look, among all who are in range. It rules out nobody whom that
// closer look would have noticed.

// sweep is what one look needs to know of the observer.
type sweep struct {
	from   geom.Vec
	others world.Sides
	// These distances are squared.
	far, furthest float64
	// seems turns a squared distance into the least that it can seem to him.
	seems float64
	// heat multiplies an outline, and attention is the most that the rest of his prominence can be multiplied by.
	heat, attention float64

	values *catalog.Values
	dice   dice.Own
	looks  int
}

func (o *Observer) newSweep() sweep {
	const margin = 1.001 // for the rounding of a figure
	w, self := o.World, o.Self
	far := farM * self.Sight.Magnifies
	furthest := min(w.SightM(self), o.busyBeyondM)
	nearer := max(1, w.Light(self)) * self.Sight.Magnifies
	s := sweep{
		from:      self.Pos.Vec,
		others:    self.Others(),
		far:       far * far,
		furthest:  furthest * furthest,
		seems:     1 / (nearer * nearer),
		heat:      1,
		attention: margin * pointedOutShows * o.attention(),
		values:    w.Values,
		dice:      w.Dice.Of(int(self.ID)),
		looks:     o.looks,
	}
	if self.Sight.Thermal {
		s.heat = heatShows
	}
	return s
}

// mayNotice reports whether he might notice the i-th of a field, whose turn it is in the sweep.
func (s *sweep) mayNotice(f *figure, i int) bool {
	way := f.at.Sub(s.from)
	squared := way.Dot(way)
	switch {
	case f.side&s.others == 0:
		return false
	case !f.isPerson || squared <= s.far:
		return true
	case squared > s.furthest:
		return false
	}
	prominence := (geom.Mul(float64(f.outline), s.heat) + float64(f.flash)) * s.attention
	chance := chanceOfPerson(s.values, squared*s.seems, prominence)
	return s.dice.Roll(noticeRoll+dice.Purpose(i+1), s.looks) < looksPerSweep*chance
}

// isSwept reports whether this look is the i-th entity's turn. Each observer begins at another place, so that a unit
// does not all look the same way at once.
func (o *Observer) isSwept(i int) bool { return o.nextSwept(i) == i }

// nextSwept returns the first place, from i on, whose turn it is.
func (o *Observer) nextSwept(i int) int {
	return i + looksPerSweep - 1 - int(uint32(i+o.looks+int(o.Self.ID)+looksPerSweep-1)%looksPerSweep)
}

// candidates lists, in order, the places in the field of those whom he may newly see or hear at this look.
func (o *Observer) candidates() []int {
	l := o.lookout
	found := l.candidates[:0]
	if len(l.inRange) == 0 {
		return found
	}

	figures := l.field.figures
	s := o.newSweep()
	isAtSea := o.World.Ships != nil // where a figure's place may be on another deck
	for _, part := range l.inRange {
		if part.mayBeNear {
			swept := o.nextSwept(part.from)
			for i := part.from; i < part.to; i++ {
				if swept < i {
					swept += looksPerSweep
				}
				f := &figures[i]
				isNear := f.side&s.others != 0 && (isAtSea || f.at.Within(s.from, nearM))
				if isNear || i == swept && s.mayNotice(f, i) {
					found = append(found, i)
				}
			}
			continue
		}

		for i := o.nextSwept(part.from); i < part.to; i += looksPerSweep {
			if s.mayNotice(&figures[i], i) {
				found = append(found, i)
			}
		}
	}
	l.candidates = found
	return found
}
