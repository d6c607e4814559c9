package world

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

// halt is where an entity has been for a while, and since when.
type halt struct {
	at    geom.Vec
	since event.Tick
}

// noteHalt starts a new halt once an entity has gone more than a few steps from its last.
func (w *World) noteHalt(e *Entity) {
	const shuffleM = 6.0
	if !e.Pos.Within(e.Last.halt.at, shuffleM) {
		e.Last.halt = halt{at: e.Pos.Vec, since: w.Now}
	}
}

// HaltedFor returns how long an entity has been within a few steps of where it is. A weapon is set up in that time.
func (w *World) HaltedFor(e *Entity) event.Tick { return w.Now - e.Last.halt.since }

// IsServed reports whether a gunner has the crew that a weapon needs. Any fit comrade who is close by will do.
func (w *World) IsServed(gunner *Entity, weapon *catalog.Weapon) bool {
	const besideM = 10.0
	if !weapon.IsServed() || !gunner.IsPerson() {
		return true
	}

	crew := 0
	for e := range w.Near(gunner.Pos.Vec, besideM) {
		if e.Side == gunner.Side && e.Afoot() {
			crew++
		}
	}
	return crew >= weapon.Crew
}

// TakeOver has someone take up a fallen gunner's weapon. He takes a second weapon beside his own, and any other in
// exchange for it.
func (w *World) TakeOver(e, fallen *Entity, heavy bool, cause event.ID) {
	own, his := &e.Arms, &fallen.Arms
	taken := &event.Takeover{Entity: e.ID, From: fallen.ID, Weapon: his.Weapon.Name, Heavy: heavy}
	if heavy {
		taken.Weapon = his.Heavy.Name
		own.Heavy, his.Heavy = his.Heavy, nil
		own.HeavyAmmo, his.HeavyAmmo = his.HeavyAmmo, 0
	} else {
		own.Weapon, his.Weapon = his.Weapon, own.Weapon
		own.Ammo, his.Ammo = his.Ammo, own.Ammo
	}

	taken.Ammo = own.Ammo
	w.Log.Add(taken, cause, fallen.Last.Casualty)
}

// bombs lists the mortar bombs that a person carries.
func (e *Entity) bombs() (bombs []event.Load) {
	for use, count := range e.Person.Kit {
		if munition := e.Person.Loadout[use]; count > 0 && munition.Delivery == catalog.Mortar {
			bombs = append(bombs, event.Load{Munition: munition.Name, Count: count})
		}
	}
	return bombs
}
