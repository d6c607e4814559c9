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
	Controls event.Controls
	// Order is the event that set the controls.
	Order event.ID

	world     *world.World
	self      *world.Entity
	walk      walker
	nextRound event.Tick
	// tapped holds a touch of the trigger until his next stride.
	tapped bool
}

// New puts a soldier under the trainee's hand.
func New(w *world.World, soldier *world.Entity) *Avatar {
	return &Avatar{world: w, self: soldier}
}

// Set takes new controls, and does their act if he is on his feet.
func (a *Avatar) Set(c event.Controls, order event.ID) {
	a.Controls = c
	a.Order = order
	if a.self.Carrier != nil {
		return
	}
	a.self.Facing = geom.Dir(c.HeadingDeg)
	a.world.SetStance(a.self, c.Stance)
	switch c.Act {
	case event.Use:
		a.use()
	case event.Jump:
		a.jump()
	case event.FireOnce:
		a.tapped = true
	case event.ThrowGrenade:
		a.throw(catalog.Grenade)
	case event.ThrowSmoke:
		a.throw(catalog.Smoke)
	}
}

// use opens or shuts the door ahead of him, or else has him board a vehicle that he is beside.
func (a *Avatar) use() {
	w := a.world
	door := w.Map.DoorAhead(a.self.Pos, a.self.Facing)
	if door != nil && a.walk.passage == nil {
		w.SetDoor(a.self, door, w.Map.Shut(door), a.Order)
		return
	}
	if a.self.Pos.Surface != geom.Ground {
		return
	}
	for _, v := range w.Vehicles {
		if v.Side == a.self.Side && !v.Vehicle.Immobile && catalog.Beside(v.Pos.Vec, a.self.Pos.Vec) {
			a.walk.boarding = v
		}
	}
}

func (a *Avatar) sights(mostM float64) terrain.Eye {
	end, _ := a.world.Map.Cast(a.world.Eye(a.self), a.Controls.HeadingDeg, a.Controls.PitchDeg, mostM)
	return end
}

func (a *Avatar) throw(m catalog.Use) {
	a.world.Launch(a.self, m, 1, a.sights(throwM).Pos(), a.Order)
}

// Firing reports whether the trigger is down.
func (a *Avatar) Firing() bool { return (a.Controls.Trigger || a.tapped) && !a.Controls.Binoculars }

// Shoot fires a round if the trigger is down and one is ready, and returns its event or zero.
// It is aimed at whoever is in his sights, friend or foe, and the combat calculator settles whether it hits.
func (a *Avatar) Shoot(decided event.ID) event.ID {
	if !a.Firing() || a.world.Now < a.nextRound {
		return 0
	}
	a.tapped = false
	a.nextRound = a.world.Now + roundsApart
	if a.self.Arms.Ammo == 0 {
		return 0
	}

	var target *world.Entity
	at := a.sights(a.self.Arms.Weapon.RangeM)
	nearestM := math.Inf(1)
	for _, e := range a.world.Entities() {
		on, seen := a.Spots(e, aimSlackPerM)
		distM := a.self.Pos.Dist(e.Pos.Vec)
		if seen && e.Health != event.Killed && distM < nearestM {
			target, at, nearestM = e, on, distM
		}
	}
	shot, _ := a.world.Fire(a.self, a.self.Arms.Weapon, target, at, decided)
	return shot
}

// Spots reports whether he has someone in view and near to the middle of it.
// It returns the point on them that is nearest to that middle.
func (a *Avatar) Spots(e *world.Entity, slackPerM float64) (terrain.Eye, bool) {
	w := a.world
	gaze := geom.Axes{Origin: a.self.Pos.Vec, Forward: geom.Dir(a.Controls.HeadingDeg)}
	off := gaze.ToLocal(w.Where(a.self, e))
	slackM := aimSlackM + geom.Mul(slackPerM, off.Y)
	if !e.IsPerson() {
		slackM += e.Platform().HalfWidthM
	}

	eye, head := w.Eye(a.self), w.Eye(e)
	slope := geom.Dir(a.Controls.PitchDeg)
	gazeZ := eye.Z + geom.Mul(off.Y, slope.X/slope.Y)
	on := head
	on.Z = geom.Clamp(gazeZ, e.Z+0.1, head.Z)

	if e == a.self || e.Carrier != nil || e.IsShip() {
		return on, false
	}
	inLine := off.Y > 0 && math.Abs(off.X) < slackM && math.Abs(gazeZ-on.Z) < slackM
	if !inLine {
		return on, false
	}
	nearHead := math.Abs(gazeZ-head.Z) < slackM
	return on, w.Map.Sight(eye, on) > 0 || nearHead && w.Map.Sight(eye, head) > 0
}
