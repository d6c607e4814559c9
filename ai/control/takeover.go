package control

import (
	"math"
	"slices"

	"hotwash/ai/directive"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// This file is how another man takes over the weapon of a gunner who has fallen.

// takeoverM is how far anyone goes for it.
const takeoverM = 15.0

// manWeapons sends the nearest man who can be spared for each weapon that lies idle.
func (ai *AI) manWeapons() {
	for _, s := range ai.sides {
		errands := s.errandsInHand()
		for _, fallen := range s.people {
			forIt := func(e directive.Errand) bool { return e.Job == directive.TakeOver && e.Who == fallen.self.ID }
			if fallen.hasWeaponToPassOn() && !slices.ContainsFunc(errands, forIt) {
				fallen.passWeaponOn()
			}
		}
	}
}

// hasHeavyWeapon reports whether he has a mortar, or a second weapon with rounds left.
func (p *person) hasHeavyWeapon() bool {
	arms := p.self.Arms
	return arms.Heavy != nil && (arms.Heavy.Indirect || arms.HeavyAmmo > 0)
}

func (p *person) hasMachineGun() bool {
	return p.self.Arms.Weapon != nil && p.self.Arms.Weapon.Automatic
}

// hasWeaponToPassOn reports whether he lies hit beside a weapon that his unit would miss.
func (p *person) hasWeaponToPassOn() bool {
	e := p.self
	isDown := e.Health != event.Fit && !e.Surrendered && e.Carrier == nil && e.Outside == nil && p.body().Bearer == nil
	return isDown && (p.hasHeavyWeapon() || p.hasMachineGun() && e.Arms.Ammo > 0)
}

func (p *person) passWeaponOn() {
	const besideM = 2.0
	var nearest *person
	nearestM := math.Inf(1)
	for e := range p.world.Near(p.self.Pos.Vec, takeoverM) {
		other := p.ai.personOf(e)
		if other == nil || !other.canTakeOverFrom(p) {
			continue
		}

		distM := e.Pos.Dist(p.self.Pos.Vec)
		if other.leads { // who has his own work
			distM += takeoverM
		}
		if distM < nearestM {
			nearest, nearestM = other, distM
		}
	}
	if nearest == nil {
		return
	}

	at, found := p.graph().
		Nearest(p.self.Pos, besideM, func(q geom.Pos) bool { return p.graph().Clear(nearest.self.Pos, q) })
	if found {
		nearest.goFirst(directive.Errand{Job: directive.TakeOver, At: at, Who: p.self.ID})
	}
}

// canTakeOverFrom reports whether he is at a post in a fallen gunner's unit, with his hands free for that weapon.
// Nobody gets up for it while he is being shot at.
func (p *person) canTakeOverFrom(fallen *person) bool {
	isFree := p.self.Afoot() && p.arrived && len(p.work.errands) == 0 && p.player == nil && p.self.Outside == nil
	if !isFree || p.side != fallen.side || p.eyes.Pool != fallen.eyes.Pool || p.self.Room != fallen.self.Room {
		return false
	}
	if p.body().Suppression >= unpinnedAt || p.steered.team != nil || p.mounting.boarding != nil {
		return false
	}
	if fallen.hasHeavyWeapon() {
		return !p.hasHeavyWeapon()
	}
	return !p.hasMachineGun()
}

// takeOverFrom takes up a fallen gunner's weapon, unless someone else has done so meanwhile.
func (p *person) takeOverFrom(fallen *person) {
	if fallen.hasHeavyWeapon() || fallen.hasMachineGun() {
		p.world.TakeOver(p.self, fallen.self, fallen.hasHeavyWeapon(), p.decided())
	}
}
