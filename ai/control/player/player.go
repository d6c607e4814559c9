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
	// The sights are on someone whose middle is within the first distance of their line, and so much more for each
	// metre off.
	aimSlackM    = 0.35
	aimSlackPerM = 0.004
	throwM       = 30.0
)

// Soldier is a soldier under the trainee's hand.
type Soldier struct {
	Controls event.Controls
	// Order is the event that set the controls.
	Order event.ID

	world     *world.World
	self      *world.Entity
	walk      walker
	nextRound event.Tick
	// sinceReload counts the rounds that he has fired from this magazine, and loadedAt is when the next will be in.
	sinceReload int
	loadedAt    event.Tick
	// tapped holds a touch of the trigger until his next stride.
	tapped bool
}

// New puts a soldier under the trainee's hand.
func New(w *world.World, soldier *world.Entity) *Soldier {
	return &Soldier{world: w, self: soldier}
}

// Set takes new controls, and does their act if he is on his feet.
func (s *Soldier) Set(c event.Controls, order event.ID) {
	s.Controls = c
	s.Order = order
	if s.self.Carrier != nil {
		return
	}
	s.self.Facing = geom.Dir(c.HeadingDeg)
	s.world.SetStance(s.self, c.Stance)
	switch c.Act {
	case event.Use:
		s.use()
	case event.Jump:
		s.jump()
	case event.FireOnce:
		s.tapped = true
	case event.ThrowGrenade:
		s.throw(catalog.Grenade)
	case event.ThrowSmoke:
		s.throw(catalog.Smoke)
	}
}

// use opens or shuts the door ahead of him, or else has him board a vehicle that he is beside.
func (s *Soldier) use() {
	w := s.world
	door := w.Map.DoorAhead(s.self.Pos, s.self.Facing)
	if door != nil && s.walk.passage == nil {
		w.SetDoor(s.self, door, w.Map.Shut(door), s.Order)
		return
	}
	if s.self.Pos.Surface != geom.Ground {
		return
	}
	for _, v := range w.Vehicles {
		if v.Side == s.self.Side && !v.Vehicle.Immobile && catalog.Beside(v.Pos.Vec, s.self.Pos.Vec) {
			s.walk.boarding = v
		}
	}
}

func (s *Soldier) sights(mostM float64) terrain.Eye {
	end, _ := s.world.Map.Cast(s.world.Eye(s.self), s.Controls.HeadingDeg, s.Controls.PitchDeg, mostM)
	return end
}

func (s *Soldier) throw(m catalog.Use) {
	s.world.Launch(s.self, m, s.sights(throwM).Pos(), s.Order)
}

// Firing reports whether the trigger is down.
func (s *Soldier) Firing() bool { return (s.Controls.Trigger || s.tapped) && !s.Controls.Binoculars }

// Shoot fires a round if the trigger is down and one is ready, and returns its event or zero.
// It is aimed at whoever is in his sights, friend or foe, and the combat calculator settles whether it hits.
func (s *Soldier) Shoot(decided event.ID) event.ID {
	if !s.Firing() || s.world.Now < s.nextRound {
		return 0
	}
	s.tapped = false
	s.nextRound = s.world.Now + roundsApart
	if s.self.Arms.Ammo == 0 || s.world.Now < s.loadedAt {
		return 0
	}
	s.countRound()

	var target *world.Entity
	at := s.sights(s.self.Arms.Weapon.RangeM)
	nearestM := math.Inf(1)
	for _, e := range s.world.Entities() {
		on, seen := s.Spots(e, aimSlackPerM)
		distM := s.self.Pos.Dist(e.Pos.Vec)
		if seen && e.Health != event.Killed && distM < nearestM {
			target, at, nearestM = e, on, distM
		}
	}
	shot, _ := s.world.Fire(s.self, s.self.Arms.Weapon, target, at, decided)
	return shot
}

// countRound has him reload after the last round of a magazine.
func (s *Soldier) countRound() {
	weapon := s.self.Arms.Weapon
	s.sinceReload++
	if s.sinceReload == int(weapon.Magazine) {
		s.sinceReload = 0
		s.loadedAt = s.world.Now + event.TickAt(weapon.ReloadS)
	}
}

// Spots reports whether he has someone in view and near to the middle of it.
// It returns the point on them that is nearest to that middle.
func (s *Soldier) Spots(e *world.Entity, slackPerM float64) (terrain.Eye, bool) {
	w := s.world
	gaze := geom.Axes{Origin: s.self.Pos.Vec, Forward: geom.Dir(s.Controls.HeadingDeg)}
	off := gaze.ToLocal(w.Where(s.self, e))
	slackM := aimSlackM + geom.Mul(slackPerM, off.Y)
	if !e.IsPerson() {
		slackM += e.Platform().HalfWidthM
	}

	eye, head := w.Eye(s.self), w.Eye(e)
	slope := geom.Dir(s.Controls.PitchDeg)
	gazeZ := eye.Z + geom.Mul(off.Y, slope.X/slope.Y)
	on := head
	on.Z = geom.Clamp(gazeZ, e.Z+0.1, head.Z)

	if e == s.self || e.Carrier != nil || e.IsShip() {
		return on, false
	}
	inLine := off.Y > 0 && math.Abs(off.X) < slackM && math.Abs(gazeZ-on.Z) < slackM
	if !inLine {
		return on, false
	}
	nearHead := math.Abs(gazeZ-head.Z) < slackM
	return on, w.Map.Sight(eye, on) > 0 || nearHead && w.Map.Sight(eye, head) > 0
}
