// Package gunnery is what a soldier or a crew does with a weapon: choosing a target, keeping the line of fire safe, and firing.
package gunnery

import (
	"fmt"

	"hotwash/ai/control/decision"
	"hotwash/ai/control/perception"
	"hotwash/ai/directive"
	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
)

var cadenceRoll = dice.PurposeOf("cadence")

// Gunner is what one soldier or crew has chosen to do with a weapon.
type Gunner struct {
	*perception.Observer
	Ballot  *decision.Ballot
	Friends *Friends
	// RuleCause is the order behind his rule for firing.
	RuleCause event.ID

	rule    directive.FireRule
	lifted  directive.FireRule // shift fire or cease fire, if either has been ordered
	posture Posture

	target *world.Entity
	// masked is the enemy whom he would engage, but for a civilian or a prisoner.
	masked      *world.Entity
	suppressing bool
	aim         terrain.Eye
	nextShot    event.Tick
	burstLeft   int

	// places are the firing places that he can see, the best first.
	places       []firingPlace
	placesSought event.Tick
}

// Posture is what the rest of a soldier's mind means for his firing.
type Posture struct {
	Walking, HandsFull, HoldFire bool
	// Bearable is the suppression above which he keeps his head down.
	Bearable float64
	// Suppress is the place that he is in position to fire on, if any.
	Suppress *terrain.Place
}

// New returns a gunner whose weapon is tight.
func New(o *perception.Observer, b *decision.Ballot) *Gunner {
	return &Gunner{Observer: o, Ballot: b, Friends: &Friends{}, rule: directive.WeaponsTight}
}

// SetRule gives him a rule for firing.
func (g *Gunner) SetRule(rule directive.FireRule, cause event.ID) {
	g.lifted = ""
	g.RuleCause = cause
	switch rule {
	case directive.ShiftFire, directive.CeaseFire:
		g.lifted = rule
	case directive.ResetFire:
		g.RuleCause = 0
	default:
		g.rule = rule
	}
}

// Choose fills in the ballot on whom or what he fires at, and takes aim. It returns the enemy concerned, or zero.
func (g *Gunner) Choose(p Posture) event.EntityID {
	b := g.Ballot
	b.Begin()
	g.posture = p
	var target *world.Entity
	var place firingPlace
	suppressing := false
	if p.HandsFull {
		b.Offer(engage).Given(handsFree, false).Offer(holdFire)
	} else {
		target = g.offerTargets()
		if target == nil {
			place = g.offerPlaces()
			suppressing = b.Open()
			if !suppressing {
				b.Offer(holdFire)
			}
		}
	}
	if !g.firing() || target != nil && target != g.target {
		g.nextShot = max(g.nextShot, g.World.Now+g.pause(0.5))
		g.burstLeft = 0 // time to take aim
	}
	g.target = target
	g.suppressing = suppressing
	g.aim = place.at
	if target == nil {
		return place.entity
	}
	g.aim = g.World.Eye(target)
	return target.ID
}

func (g *Gunner) firing() bool { return g.target != nil || g.suppressing }

// Aim returns his point of aim in his own coordinates, if he is firing.
func (g *Gunner) Aim() (at terrain.Eye, firing bool) { return g.ownAim(), g.firing() }

func (g *Gunner) ownAim() terrain.Eye { return g.ownEye(g.aim) }

// Lower stops him firing until he next chooses.
func (g *Gunner) Lower() {
	g.target = nil
	g.suppressing = false
}

// About words what he is firing at.
func (g *Gunner) About() string {
	if !g.firing() {
		return ""
	}
	what := "the spot"
	building := g.aim.Building()
	switch {
	case g.target != nil && g.target.Room != nil && g.target.Room == g.Room:
		return "an enemy in this room"
	case g.target != nil && g.target.Craft != nil:
		what = "an enemy " + g.target.Craft.Name
	case g.target != nil && building != nil:
		what = "an enemy in " + building.Place.Spoken + ","
	case g.target != nil:
		what = "an enemy"
	case building != nil:
		what = "a window of " + building.Place.Spoken + ","
	}
	return fmt.Sprintf("%s %.0f m %s of me", what, g.Pos.Dist(g.ownAim().Flat()), g.World.Map.Bearing(g.Pos.Vec, g.aim.Flat()))
}

// pause returns about so many seconds, varied so that a unit does not fire in volleys.
func (g *Gunner) pause(seconds float64) event.Tick {
	return event.TickAt(seconds * (0.6 + geom.Mul(0.8, g.World.Dice.Roll(int(g.ID), cadenceRoll, int(g.World.Now)))))
}

// Shoot fires a round if one is due and the shot is still safe, and returns its event or zero.
// The shot is put down to his decision, and anything that he sees of it to the cause of what he is doing.
func (g *Gunner) Shoot(decision, cause event.ID) event.ID {
	w := g.World
	if !g.firing() || w.Now < g.nextShot {
		return 0
	}
	weapon, rounds := g.weaponFor(g.target)
	if rounds == 0 {
		return 0
	}
	if g.target != nil {
		g.aim = w.Eye(g.target)
	}
	if g.target != nil && (!g.target.Fit() || g.target.Carrier != nil) || w.Map.Sight(w.Eye(g.Entity), g.aim) == 0 {
		return 0
	}
	if !g.clearances(w.Eye(g.Entity), g.aim).safe() {
		return 0 // his next decision records why
	}
	if g.Craft == nil {
		g.Facing = g.Pos.Toward(g.ownAim().Flat())
	}
	shot, hurt := w.Fire(g.Entity, weapon, g.target, g.aim, decision)
	if hurt != nil && hurt.Side != g.Side && (hurt == g.target || w.Map.Sight(w.Eye(g.Entity), w.Eye(hurt)) > 0) {
		g.See(hurt, cause)
	}
	if g.burstLeft == 0 {
		g.burstLeft = int(weapon.Burst)
	}
	g.burstLeft--
	if g.burstLeft == 0 {
		slowness := 1.0
		if g.target != nil {
			slowness = min(1, g.Pos.Dist(g.ownAim().Flat())/slowFromM)
		}
		g.nextShot = w.Now + g.pause(geom.Lerp(weapon.RapidS, weapon.SlowS, slowness))
	}
	return shot
}
