package knowledge

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// Fires is what a side knows of its mortars and its artillery.
type Fires struct {
	Guns    []Guns
	Planned []PlannedTarget
	// Missions holds every call that has been made, by its number from 1.
	Missions []FireMission
}

// Guns is a unit's mortars, or a battery off the map.
type Guns struct {
	Name string
	// Unit is nil for a battery.
	Unit     *Unit
	Delivery catalog.Delivery
	// Stock counts its rounds, and Loadout says which they are.
	Stock   catalog.Kit
	Loadout catalog.Loadout
	// Weapon is one of its mortars that has a crew, and At where that is. It is nil if none has, and for a battery.
	Weapon *catalog.Weapon
	At     geom.Vec
	// Ready is set if it could take a call at once.
	Ready bool
}

// CanFire reports whether anyone is left to fire them.
func (g *Guns) CanFire() bool { return g.Unit == nil || g.Weapon != nil }

// OutOfRangeM returns by how much a point is too far off for them, or too near.
func (g *Guns) OutOfRangeM(at geom.Vec) float64 {
	if g.Weapon == nil {
		return 0
	}
	return g.Weapon.OutOfRangeM(g.At.Dist(at))
}

// PlannedTarget is a place whose figures the guns have worked out already.
type PlannedTarget struct {
	Place *terrain.Place
	// Final is set for a final protective fire.
	Final bool
}

// FireMission is how a call stands.
type FireMission struct {
	// Landing is set once its fire for effect has begun to land, and Ended says why it is over, if it is.
	Landing bool
	Ended   event.FireReason
	Fired   int
	// Event is that of its latest stage.
	Event event.ID
}

// GunsFor returns the place in the list of the guns that someone would call on, or -1 if there are none. Those are
// his own mortars if he has any. Otherwise they are the first that have the rounds and the range, and of those one that
// is ready. With a delivery, they are of that sort.
func (f *Fires) GunsFor(caller event.EntityID, use catalog.Use, at geom.Vec, delivery catalog.Delivery) int {
	best, leastCost := -1, math.MaxInt
	for i := range f.Guns {
		g := &f.Guns[i]
		if delivery != "" && g.Delivery != delivery || !g.CanFire() {
			continue
		}
		if g.Unit != nil && slices.Contains(g.Unit.People(), caller) {
			return i
		}

		cost := 0
		for _, drawback := range [...]bool{g.Stock[use] == 0, g.OutOfRangeM(at) > 0, !g.Ready} {
			cost *= 2 // so that each counts for more than all that come after it
			if drawback {
				cost++
			}
		}
		if cost < leastCost {
			best, leastCost = i, cost
		}
	}
	return best
}

// IsPlanned reports whether a place is a planned target, or close enough to one.
func (f *Fires) IsPlanned(place *terrain.Place) bool {
	const sameM = 50.0
	return slices.ContainsFunc(f.Planned, func(t PlannedTarget) bool { return t.Place.At.Within(place.At.Vec, sameM) })
}

func (f *Fires) copyTo(into *Fires) {
	into.Guns = append(into.Guns[:0], f.Guns...)
	into.Planned = append(into.Planned[:0], f.Planned...)
	into.Missions = append(into.Missions[:0], f.Missions...)
}
