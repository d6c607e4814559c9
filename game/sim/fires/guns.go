package fires

import (
	"cmp"
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/world"
)

// guns is a unit's mortars, or a battery off the map.
type guns struct {
	name     string
	delivery catalog.Delivery
	loadout  catalog.Loadout

	// A unit's people carry its bombs.
	unit   *knowledge.Unit
	people []*world.Entity

	// A battery has an allotment, and a delay from a call to its first round.
	allotment catalog.Kit
	delayS    float64
}

func mortarsOf(w *world.World, u *knowledge.Unit) *guns {
	g := &guns{name: u.Name, delivery: catalog.Mortar, loadout: w.Catalog.LoadoutFor(catalog.Mortar), unit: u}
	for _, id := range u.People() {
		e := w.Entity(id)
		g.people = append(g.people, e)
		for use, count := range e.Person.Kit {
			if count > 0 {
				g.loadout[use] = e.Person.Loadout[use]
			}
		}
	}
	return g
}

func batteryOf(w *world.World, b scenario.Battery) *guns {
	const artilleryDelayS = 120
	usualS := w.Values.MortarDelayS
	if b.Delivery == catalog.Artillery {
		usualS = artilleryDelayS
	}
	return &guns{
		name:      b.Name,
		delivery:  b.Delivery,
		loadout:   w.Catalog.LoadoutFor(b.Delivery),
		allotment: b.Allotment(),
		delayS:    cmp.Or(b.DelayS, usualS),
	}
}

func (g *guns) isOffMap() bool { return g.unit == nil }

func hasMortar(e *world.Entity) bool { return e.Arms.Heavy != nil && e.Arms.Heavy.Indirect }

// gunners lists those who have a mortar and are fit.
func (g *guns) gunners() []*world.Entity {
	return slices.DeleteFunc(slices.Clone(g.people), func(e *world.Entity) bool { return !e.Fit() || !hasMortar(e) })
}

// isSetUp reports whether a gunner has been still in the open for long enough. A shuffle about his pit is no move.
func isSetUp(w *world.World, gunner *world.Entity) bool {
	isOutdoors := gunner.Carrier == nil && gunner.Room == nil
	return isOutdoors && w.HaltedFor(gunner).Seconds() >= gunner.Arms.Heavy.SetUpS
}

func isPinned(gunner *world.Entity) bool {
	const pinnedAt = 0.7
	return gunner.Suppression() >= pinnedAt
}

// tubes lists the gunners who could fire on a point now. If there are none, it says why.
func (g *guns) tubes(w *world.World, at geom.Vec) ([]*world.Entity, event.FireReason) {
	tests := []struct {
		fails  func(*world.Entity) bool
		reason event.FireReason
	}{
		{func(*world.Entity) bool { return false }, event.NoCrew},
		{func(e *world.Entity) bool { return !isSetUp(w, e) }, event.SettingUp},
		{func(e *world.Entity) bool { return e.Arms.Heavy.OutOfRangeM(e.Pos.Dist(at)) > 0 }, event.OutOfRange},
		{isPinned, event.CrewsPinned},
	}

	gunners := g.gunners()
	for _, test := range tests {
		gunners = slices.DeleteFunc(gunners, test.fails)
		if len(gunners) == 0 {
			return nil, test.reason
		}
	}
	return gunners, ""
}

// bearers lists the kits that its rounds come from: the allotment, or those of the people who are by a mortar. A
// casualty's bombs are still there to be used.
func (g *guns) bearers() (kits []*catalog.Kit) {
	if g.isOffMap() {
		return []*catalog.Kit{&g.allotment}
	}

	gunners := g.gunners()
	for _, e := range g.people {
		isNear := slices.ContainsFunc(gunners, func(gunner *world.Entity) bool {
			return gunner.Pos.Within(e.Pos.Vec, knowledge.PassedAlongM)
		})
		if isNear && !e.Surrendered {
			kits = append(kits, &e.Person.Kit)
		}
	}
	return kits
}

func (g *guns) stock(use catalog.Use) (rounds int) {
	for _, kit := range g.bearers() {
		rounds += kit[use]
	}
	return rounds
}

// draw takes one round out of its stock.
func (g *guns) draw(use catalog.Use) {
	for _, kit := range g.bearers() {
		if kit[use] > 0 {
			kit[use]--
			return
		}
	}
}

func (g *guns) describe(w *world.World, isFree bool) knowledge.Guns {
	known := knowledge.Guns{Name: g.name, Unit: g.unit, Delivery: g.delivery, Loadout: g.loadout, Ready: isFree}
	for _, use := range [...]catalog.Use{catalog.Bomb, catalog.SmokeBomb, catalog.Flare} {
		if g.loadout[use] != nil {
			known.Stock[use] = g.stock(use)
		}
	}

	if gunners := g.gunners(); len(gunners) > 0 {
		known.Weapon = gunners[0].Arms.Heavy
		known.At = gunners[0].Pos.Vec
		known.Ready = isFree && isSetUp(w, gunners[0])
	}
	return known
}
