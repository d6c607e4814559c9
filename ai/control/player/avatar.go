// Package player is the soldier whom the trainee is, while he is in first person.
// It chooses nothing: it does what the controls say, as far as the world allows.
package player

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
)

const (
	roundsApart = event.Second / 5
	// The sights are on someone whose middle is within the first distance of their line, and so much more for each metre off.
	aimSlackM    = 0.35
	aimSlackPerM = 0.004
	throwM       = 30.0
)

// Avatar is a soldier under the trainee's hand.
type Avatar struct {
	*world.Entity
	World    *world.World
	Controls event.Controls
	// Order is the event that set the controls.
	Order event.ID

	walker
	nextRound event.Tick
	// tapped holds a touch of the trigger until his next stride.
	tapped bool
}

// Set takes new controls, and does their act if he is on his feet.
func (a *Avatar) Set(c event.Controls, order event.ID) {
	a.Controls = c
	a.Order = order
	if a.Carrier != nil {
		return
	}
	a.Facing = geom.Dir(c.HeadingDeg)
	a.World.SetStance(a.Entity, c.Stance)
	switch c.Act {
	case event.Use:
		a.use()
	case event.Jump:
		a.jump()
	case event.FireOnce:
		a.tapped = true
	case event.ThrowGrenade:
		a.throw(event.Grenade)
	case event.ThrowSmoke:
		a.throw(event.SmokeGrenade)
	}
}

func (a *Avatar) use() {
	w := a.World
	door := w.Map.DoorAhead(a.Pos, a.Facing)
	if door != nil && a.passage == nil {
		w.SetDoor(a.Entity, door, w.Map.Shut(door), a.Order)
		return
	}
	for _, v := range w.Vehicles {
		if v.Side == a.Side && !v.Craft.Immobile && a.Pos.Surface == geom.Ground && catalog.Beside(v.Pos.Vec, a.Pos.Vec) {
			a.boarding = v
		}
	}
}

func (a *Avatar) sights(mostM float64) terrain.Eye {
	end, _ := a.World.Map.Cast(a.World.Eye(a.Entity), a.Controls.HeadingDeg, a.Controls.PitchDeg, mostM)
	return end
}

func (a *Avatar) throw(m event.Munition) {
	a.World.Launch(a.Entity, m, 1, a.sights(throwM).Pos(), a.Order)
}

// Firing reports whether the trigger is down.
func (a *Avatar) Firing() bool { return (a.Controls.Trigger || a.tapped) && !a.Controls.Binoculars }

// Shoot fires a round if the trigger is down and one is ready, and returns its event or zero.
// It is aimed at whoever is in his sights, friend or foe, and the combat calculator settles whether it hits.
func (a *Avatar) Shoot(decision event.ID) event.ID {
	w := a.World
	if !a.Firing() || w.Now < a.nextRound {
		return 0
	}
	a.tapped = false
	a.nextRound = w.Now + roundsApart
	if a.Ammo == 0 {
		return 0
	}
	var target *world.Entity
	at := a.sights(a.Weapon.RangeM)
	for _, p := range w.Entities {
		on, seen := a.Spots(p, aimSlackPerM)
		if seen && p.Health != event.Killed && (target == nil || a.Pos.Dist(p.Pos.Vec) < a.Pos.Dist(target.Pos.Vec)) {
			target, at = p, on
		}
	}
	shot, _ := w.Fire(a.Entity, a.Weapon, target, at, decision)
	return shot
}

// Spots reports whether he has someone in view and near to the middle of it, and returns the point on them that is nearest to that.
func (a *Avatar) Spots(p *world.Entity, slackPerM float64) (terrain.Eye, bool) {
	w := a.World
	slope := geom.Dir(a.Controls.PitchDeg)
	eye := w.Eye(a.Entity)
	on := w.Eye(p)
	off := geom.Axes{Origin: a.Pos.Vec, Forward: geom.Dir(a.Controls.HeadingDeg)}.ToLocal(w.Where(a.Entity, p))
	slackM := aimSlackM + geom.Mul(slackPerM, off.Y)
	if p.Craft != nil {
		slackM += p.Craft.HalfWidthM
	}
	z := eye.Z + geom.Mul(off.Y, slope.X/slope.Y)
	on.Z = geom.Clamp(z, p.Z+0.1, on.Z)
	return on, p != a.Entity && p.Carrier == nil && !p.IsShip() && off.Y > 0 && math.Abs(off.X) < slackM && math.Abs(z-on.Z) < slackM &&
		(w.Map.Sight(eye, on) > 0 || w.Map.Sight(eye, w.Eye(p)) > 0 && math.Abs(z-w.Eye(p).Z) < slackM)
}
