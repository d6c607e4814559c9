package world

import (
	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

// Person is what only a soldier, a fighter or a civilian has.
type Person struct {
	NoUniform bool
	Trade     catalog.Trade
	// Kit counts his munitions, and Loadout says which they are.
	Kit     catalog.Kit
	Loadout catalog.Loadout
	// Bang is a grenade or a charge of his that has gone off, and gives him away to those who have yet to hear it.
	Bang event.ID

	// Suppression runs from 0, calm, to 1. Strain is its average over the last minute or so.
	Suppression, Strain float64
	// Dazed is the least that his suppression can be, after bombs have fallen near him. It wears off slowly.
	Dazed   float64
	shelter shelter
	// HitAt is when he first became a casualty.
	HitAt event.Tick
	Wound Wound
	// Bearer is whoever is carrying him, and Guard whoever is taking him back as a prisoner.
	Bearer, Guard *Entity

	// Aboard a vehicle, Offset is where he is in its axes, and Seat where he is making for or sits.
	Offset, Seat geom.Vec

	// These show in how he holds himself. A Signal shows until SignalEnds.
	Running, Aiming, Jumping, Roping bool
	Signal                           event.Marks
	SignalEnds                       event.Tick
}

// Wound is how a person has been hurt.
type Wound struct {
	At                event.Tick
	Treated, ByFriend bool
	// Urgent is set if a dressing will only gain him time.
	Urgent bool
	// killsAt is when it kills him unless more is done, or zero if it never will.
	killsAt event.Tick
}

// NewPerson returns a person who is yet to be armed and enrolled.
func (w *World) NewPerson(name string, side event.Side) *Entity {
	return &Entity{
		Name:   name,
		Side:   side,
		Kind:   PersonKind,
		Sight:  catalog.Sight{Magnifies: 1},
		Person: &Person{Loadout: w.Catalog.UsualLoadout()},
	}
}

var bleedRoll = dice.PurposeOf("bleed")

// hurt wounds or kills a person, who falls where he is.
func (w *World) hurt(e *Entity, effect event.Effect, by event.Side, cause event.ID) {
	if e.Health == event.Fit {
		e.Person.HitAt = w.Now
	}
	if e.Afoot() {
		w.shockComrades(e)
	}
	wound := &e.Person.Wound
	wound.ByFriend = by == e.Side
	wound.killsAt, wound.Urgent = 0, false
	e.Health = event.Killed
	if effect == event.Wounds {
		e.Health = event.Wounded
		wound.At = w.Now
		wound.killsAt, wound.Urgent = w.rollWound(e)
	}

	e.Person.Suppression = 0
	e.Stance = event.Prone
	e.Last.Change = w.Now
	fallen := &event.Casualty{Entity: e.ID, Health: e.Health, At: w.locationOf(e), Urgent: wound.Urgent}
	e.Last.Casualty = w.Log.Add(fallen, cause)
}

// rollWound rolls for when a new wound kills, which is zero if it never will. The worst are urgent.
func (w *World) rollWound(e *Entity) (killsAt event.Tick, urgent bool) {
	v := w.Values
	mildness := w.Dice.Roll(int(e.ID), bleedRoll, 0)
	if mildness >= v.WoundFatal {
		return 0, false
	}
	bleedsS := geom.Lerp(v.WoundSoonestS, v.WoundLatestS, mildness/v.WoundFatal)
	return w.Now + event.TickAt(bleedsS), mildness < v.WoundUrgent
}

func (w *World) bleed() {
	for _, e := range w.People {
		killsAt := e.Person.Wound.killsAt
		if killsAt != 0 && w.Now >= killsAt {
			w.hurt(e, event.Kills, "", e.Last.Casualty)
		}
	}
}

// Dress stops a wound from getting worse. For an urgent one it only gains time, unless the man is aboard a vehicle.
func (w *World) Dress(e, by *Entity, cause event.ID) {
	wound := &e.Person.Wound
	if e.Health != event.Wounded || wound.Treated {
		return
	}

	wound.Treated = true
	gained := event.TickAt(w.Values.WoundDressedS)
	switch {
	case !wound.Urgent || e.Carrier != nil || wound.killsAt == 0:
		wound.killsAt = 0
	case by.Is(catalog.Medic):
		wound.killsAt += 2 * gained
	default:
		wound.killsAt += gained
	}
	w.Log.Add(&event.Aid{Entity: e.ID, By: by.ID}, cause, e.Last.Casualty)
}

// SetGuard puts a prisoner in someone's charge or, with nil, leaves him to lie down where he is.
func (w *World) SetGuard(prisoner, guard *Entity, cause event.ID) {
	if guard == nil {
		w.Log.Add(&event.Escort{Entity: prisoner.Person.Guard.ID, Prisoner: prisoner.ID, Over: true}, cause)
		w.SetStance(prisoner, event.Prone)
	} else {
		w.Log.Add(&event.Escort{Entity: guard.ID, Prisoner: prisoner.ID}, cause)
		w.SetStance(prisoner, event.Standing)
	}
	prisoner.Person.Guard = guard
}

// Surrender takes a person out of the fight. He lies down where he is.
func (w *World) Surrender(e *Entity, cause event.ID) {
	e.Surrendered = true
	e.Person.Suppression = 0
	w.SetStance(e, event.Prone)
	e.Last.Casualty = w.Log.Add(&event.Surrender{Entity: e.ID}, cause)
}

// Rearm sets the rounds that a person has for his own weapon.
func (w *World) Rearm(e *Entity, rounds int, cause event.ID) {
	if rounds != e.Arms.Ammo {
		w.Log.Add(&event.Ammunition{Entity: e.ID, Rounds: rounds - e.Arms.Ammo}, cause)
		e.Arms.Ammo = rounds
	}
}

// Strike wounds or kills someone, or immobilises or destroys a vehicle, by nobody's fire.
func (w *World) Strike(e *Entity, kill bool, cause event.ID) {
	damage, effect := event.MobilityKill, event.Wounds
	if kill {
		damage, effect = event.OperationalKill, event.Kills
	}
	if e.IsPerson() {
		w.hurt(e, effect, "", cause)
	} else {
		w.damage(e, damage, event.Disabled, "", cause)
	}
}
