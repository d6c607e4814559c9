package world

import (
	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// condition is what has become of a person, beyond his health.
type condition struct {
	Treated, Surrendered, HurtByFriend bool
	WoundedAt                          event.Tick
	// Bearer is whoever is carrying him.
	Bearer *Entity
	// diesAt is when a wound that is not dressed kills him, or zero if it never will.
	diesAt event.Tick
}

var bleedRoll = dice.PurposeOf("bleed")

func (p *Entity) marks(now event.Tick) (marks event.Marks) {
	if p.Afoot() {
		marks = event.Aiming*event.Marks(event.Truth(p.Aiming)) | event.Jumping*event.Marks(event.Truth(p.Jumping)) | p.Signal*event.Marks(event.Truth(now < p.SignalEnds))
	}
	if p.Roping {
		marks |= event.Roping
	}
	if p.Bearer != nil {
		marks |= event.Carried
	}
	if p.Treated {
		marks |= event.Treated
	}
	if p.Surrendered {
		marks |= event.Surrendered
	}
	return marks
}

func (w *World) hurt(p *Entity, effect event.Effect, by event.Side, cause event.ID) {
	v := w.Values
	p.Health = event.Killed
	p.Suppression = 0
	p.diesAt = 0
	p.HurtByFriend = by == p.Side
	if effect == event.Wounds {
		p.Health = event.Wounded
		p.WoundedAt = w.Now
		worse := w.Dice.Roll(int(p.ID), bleedRoll, 0)
		if worse < v.WoundFatal {
			p.diesAt = w.Now + event.TickAt(geom.Lerp(v.BleedFromS, v.BleedToS, worse/v.WoundFatal))
		}
	}
	p.Stance = event.Prone
	p.ChangedAt = w.Now
	p.Casualty = w.Log.Add(&event.Casualty{Entity: p.ID, Health: p.Health, At: p.Pos.At(p.Z).Round()}, cause)
}

func (w *World) bleed() {
	for _, p := range w.Entities {
		if p.diesAt != 0 && w.Now >= p.diesAt {
			w.hurt(p, event.Kills, "", p.Casualty)
		}
	}
}

// Dress stops a wound from getting worse.
func (w *World) Dress(p, by *Entity, cause event.ID) {
	if p.Health == event.Wounded && !p.Treated {
		p.Treated = true
		p.diesAt = 0
		w.Log.Add(&event.Aid{Entity: p.ID, By: by.ID}, cause, p.Casualty)
	}
}

// Surrender takes a person out of the fight. He lies down where he is.
func (w *World) Surrender(p *Entity, cause event.ID) {
	p.Surrendered = true
	p.Suppression = 0
	w.SetStance(p, event.Prone)
	p.Casualty = w.Log.Add(&event.Surrender{Entity: p.ID}, cause)
}

// Rearm sets the rounds that a person has for his own weapon.
func (w *World) Rearm(p *Entity, rounds int, cause event.ID) {
	if rounds != p.Ammo {
		w.Log.Add(&event.Ammunition{Entity: p.ID, Rounds: rounds - p.Ammo}, cause)
		p.Ammo = rounds
	}
}

// Strike wounds or kills someone, or immobilises or destroys a vehicle, by nobody's fire.
func (w *World) Strike(p *Entity, kill bool, cause event.ID) {
	damage := event.MobilityKill
	effect := event.Wounds
	if kill {
		damage = event.OperationalKill
		effect = event.Kills
	}
	if p.Craft != nil {
		w.damage(p, damage, event.Disabled, "", cause)
		return
	}
	w.hurt(p, effect, "", cause)
}
