package perception

import (
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

// Lookout is what the observers of one unit share. A look changes nothing but the observer, his lookout and its pool,
// so each unit can look on a core of its own.
type Lookout struct {
	// Pool is what the unit knows. It is nil for civilians.
	Pool *knowledge.Pool

	// members is in order.
	members []event.EntityID
	// These hold from one Survey to the next.
	field   *Field    `copy:"-"`
	inRange []stretch `copy:"-"`
	// news holds the contacts that have been made, and are yet to be logged.
	news []news
	// candidates is one observer's, and is kept to avoid allocating.
	candidates []int `copy:"-"`
}

// stretch is some neighbours in a field, from one place to just before another.
type stretch struct {
	from, to int
	// mayBeNear is set if any of them may be within nearM of an observer.
	mayBeNear bool
}

type news struct {
	contact *event.Contact
	cause   event.ID
}

// NewObserver gives eyes and ears to someone of the unit. Each must have a greater id than the last.
func (l *Lookout) NewObserver(w *world.World, who *world.Entity) *Observer {
	l.members = append(l.members, who.ID)
	return &Observer{Self: who, World: w, Pool: l.Pool, lookout: l}
}

// IsComrade reports whether someone is of the observer's own unit.
func (o *Observer) IsComrade(other *world.Entity) bool {
	_, found := slices.BinarySearch(o.lookout.members, other.ID)
	return found
}

// Survey looks from unit to unit, so that some observers who are about to look need go through only those of a field
// whom one of them might see.
func (l *Lookout) Survey(field *Field, observers ...*Observer) {
	first := observers[0]
	ground := geom.Around(first.Self.Pos.Vec, 0)
	furthestM := 0.0
	for _, o := range observers {
		ground = ground.Union(geom.Around(o.Self.Pos.Vec, 0))
		furthestM = max(furthestM, o.furthestM())
	}

	others := first.Self.Others()
	l.field = field
	l.inRange = l.inRange[:0]
	for run := range first.World.All.Runs(ground.Grow(furthestM), others) {
		l.add(stretch{from: run.From, to: run.To, mayBeNear: run.MayHave(ground.Grow(nearM), others)})
	}
}

// add puts a stretch at the end of those in range. It joins it to the last, if it can.
func (l *Lookout) add(next stretch) {
	if len(l.inRange) > 0 {
		last := &l.inRange[len(l.inRange)-1]
		if last.to == next.from && last.mayBeNear == next.mayBeNear {
			last.to = next.to
			return
		}
	}
	l.inRange = append(l.inRange, next)
}

// Tell logs the contacts that have been made since it was last called.
func (l *Lookout) Tell(log event.Log) {
	for _, n := range l.news {
		l.Pool.Change(n.contact.Entity).Event = log.Add(n.contact, n.cause)
	}
	l.news = l.news[:0]
}
