// Package desk is what a commander has in front of him, apart from how it is drawn: what his units carry, the orders
// that suit a place, what needs his attention, the radio's traffic, and how far the matrix has got.
//
// It works from a briefing and from what the side has been told, and so can show nothing else.
package desk

import (
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/explain/facts"
	"hotwash/game"
	"hotwash/game/sim/forces"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
)

// Force is the commander's own side, as a plan organises it.
type Force struct {
	// CallSigns gives each unit's, by its name.
	CallSigns map[string]string

	briefing   *game.Briefing
	catalog    *catalog.Catalog
	roster     *forces.Roster
	vocabulary *order.Vocabulary
}

// NewForce returns blue's.
func NewForce(b *game.Briefing, plan *order.Plan) *Force {
	return &Force{
		CallSigns:  plan.Vocabulary.CallSigns(),
		briefing:   b,
		catalog:    b.Scenario().Catalog,
		roster:     forces.Organise(b.Scenario(), map[event.Side]*order.Plan{event.Blue: plan}),
		vocabulary: plan.Vocabulary,
	}
}

// Unit returns a unit by its name, or nil.
func (f *Force) Unit(name string) *knowledge.Unit { return f.roster.Find(event.Blue, name) }

// Platform returns what sort of vehicle a unit is, or is made of. It is nil for a unit of people.
func (f *Force) Platform(u *knowledge.Unit) *catalog.Platform {
	if u.ActsAs() != event.Vehicle {
		return nil
	}
	return f.roster.ForceOf(u.People()[0]).Platform
}

// IsCommander reports whether a unit is only the commander himself.
func (f *Force) IsCommander(u *knowledge.Unit) bool {
	people := u.People()
	return len(people) == 1 && f.roster.ForceOf(people[0]).Kind == scenario.Commander
}

// Holding is a number of one weapon with their ammunition, or a unit's stock of one munition.
type Holding struct {
	Name string
	// Weapons is how many there are. It is zero for stores, such as grenades.
	Weapons int
	// RangeM is how far it reaches, if it has a range, and LeastRangeM how near it cannot fire.
	RangeM, LeastRangeM float64
	// Left and Issued count rounds or pieces. Both are zero for a mortar, whose bombs are stores.
	Left, Issued int
	// IsForGuns is set for the stores that mortars or artillery fire.
	IsForGuns bool
}

// Holdings is all that a unit has to fight with.
type Holdings struct {
	Weapons, Stores []Holding
	Sensors         []string
	// LinkM is how far a drone can be from its operator, and is zero for any other unit.
	LinkM float64
}

// Issued returns what a unit starts with. The commander's includes the guns off the map.
func (f *Force) Issued(u *knowledge.Unit) Holdings {
	var h Holdings
	for _, id := range u.People() {
		recruit := f.roster.People[id-1]
		own := recruit.Member.Weapon
		if platform := recruit.Force.Platform; platform != nil {
			own = platform.Gun
			h.LinkM = platform.LinkM
		}
		h.addWeapon(f.catalog.Weapon(own))
		h.addWeapon(recruit.HeavyWeapon(f.catalog))

		for _, munition := range recruit.Munitions(f.catalog) {
			h.addStores(munition.Name, munition.Use(), munition.Issue.Count)
		}
		for _, sensor := range recruit.Sensors(f.catalog) {
			if !slices.Contains(h.Sensors, sensor) {
				h.Sensors = append(h.Sensors, sensor)
			}
		}
	}

	if f.IsCommander(u) {
		for _, battery := range f.batteries() {
			for use, count := range battery.Allotment() {
				h.addStores(roundsOf(battery.Name, catalog.Use(use)), catalog.Use(use), count)
			}
		}
	}
	return h
}

func (f *Force) batteries() []scenario.Battery {
	return f.briefing.Scenario().Sides[event.Blue].Batteries
}

// roundsOf names a battery's rounds of one sort.
func roundsOf(battery string, use catalog.Use) string {
	sorts := map[catalog.Use]string{catalog.Bomb: "explosive", catalog.SmokeBomb: "smoke", catalog.Flare: "flares"}
	return battery + ", " + sorts[use]
}

func (h *Holdings) addWeapon(w *catalog.Weapon) {
	if w == nil {
		return
	}
	held := entry(&h.Weapons, w.Name)
	held.Weapons++
	held.RangeM = w.RangeM
	held.LeastRangeM = w.LeastRangeM
	if !w.Indirect {
		held.Issued += int(w.Rounds)
		held.Left = held.Issued
	}
}

func (h *Holdings) addStores(name string, use catalog.Use, count int) {
	if count > 0 {
		held := entry(&h.Stores, name)
		held.IsForGuns = use.IsIndirect()
		held.Issued += count
		held.Left = held.Issued
	}
}

// entry returns the holding with a name, which it adds to the list if need be.
func entry(list *[]Holding, name string) *Holding {
	i := slices.IndexFunc(*list, func(h Holding) bool { return h.Name == name })
	if i < 0 {
		i = len(*list)
		*list = append(*list, Holding{Name: name})
	}
	return &(*list)[i]
}

// Reported returns what a unit has left at a time. A weapon counts only while a fit man has it.
func (f *Force) Reported(told *facts.Index, u *facts.Unit, now event.Tick) Holdings {
	planned := f.Unit(u.Name)
	if planned == nil {
		return Holdings{}
	}

	h := f.Issued(planned)
	stocks := slices.Concat(facts.StocksOf(u.People, now), told.HeavyStocksOf(u.People, now))
	for i := range h.Weapons {
		held := &h.Weapons[i]
		held.Weapons = told.Serving(u.People, held.Name, now)
		if j := slices.IndexFunc(stocks, func(s facts.Stock) bool { return s.Weapon == held.Name }); j >= 0 {
			held.Left = stocks[j].Left
		}
	}

	for _, e := range told.Launches.Until(now) {
		launch := e.Body.(*event.Launch)
		name, isOwn := launch.Munition, slices.Contains(u.People, told.Person(launch.Entity))
		if launch.Battery != "" {
			name, isOwn = roundsOf(launch.Battery, f.catalog.Munition(launch.Munition).Use()), true
		}
		if i := slices.IndexFunc(h.Stores, func(s Holding) bool { return s.Name == name }); i >= 0 && isOwn {
			h.Stores[i].Left = max(0, h.Stores[i].Left-1)
		}
	}
	return h
}
