// Package gunnery is what a soldier or a crew does with a weapon: choosing a target, keeping the line of fire safe, and
// firing.
package gunnery

import (
	"fmt"

	"hotwash/ai/control/decision"
	"hotwash/ai/control/perception"
	"hotwash/ai/directive"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
)

// Gunner is what one soldier or crew has chosen to do with a weapon.
type Gunner struct {
	// RuleCause is the order behind his rule for firing.
	RuleCause event.ID

	world  *world.World
	self   *world.Entity
	eyes   *perception.Observer
	choice *decision.Choice

	rule directive.FireRule
	// lifted is shift fire or cease fire, and rate is sustained or rapid, if any of those has been ordered.
	lifted, rate directive.FireRule
	posture      Posture

	target *world.Entity
	// masked is the enemy whom he would engage, but for a civilian or a prisoner.
	masked      *world.Entity
	suppressing bool
	aim         terrain.Eye
	nextShot    event.Tick
	burstLeft   int
	// sinceReload counts the rounds that he has fired from this magazine, and loadedAt is when the next will be in.
	sinceReload int
	loadedAt    event.Tick

	// places are the firing places that he can see, the best first.
	places       []firingPlace
	placesSought event.Tick
}

// Posture is what the rest of a soldier's mind means for his firing.
type Posture struct {
	Walking, HandsFull, Throwing, Flying bool
	// Bearable is the suppression above which he keeps his head down.
	Bearable float64
	// Conduct is his directive's. It names a place to suppress only while he is in position to.
	Conduct directive.Conduct
}

// New returns a gunner whose weapon is tight.
func New(eyes *perception.Observer, choice *decision.Choice) *Gunner {
	// By then the orders that a plan gives at H-hour have reached him. One of them may be to hold his fire.
	const firstShot = 2 * event.Second
	return &Gunner{
		world:    eyes.World,
		self:     eyes.Self,
		eyes:     eyes,
		choice:   choice,
		rule:     directive.WeaponsTight,
		nextShot: firstShot,
	}
}

// SetRule gives him a rule for firing.
func (g *Gunner) SetRule(rule directive.FireRule, cause event.ID) {
	g.RuleCause = cause
	switch rule {
	case directive.SustainedRate, directive.RapidRate:
		g.rate = rule
	case directive.ShiftFire, directive.CeaseFire:
		g.lifted = rule
	case directive.ResetFire:
		g.RuleCause = 0
		g.lifted = ""
		g.rate = ""
	default:
		g.lifted = ""
		g.rule = rule
	}
}

// Choose decides whom or what he fires at, and takes aim. It returns the enemy concerned, or zero.
func (g *Gunner) Choose(p Posture) event.EntityID {
	g.posture = p
	choice := g.choice
	choice.Begin()

	var target *world.Entity
	var place firingPlace
	switch {
	case p.HandsFull:
		choice.Offer(engage).Given(handsFree, false)
	case p.Flying && g.eyes.NearestEnemyM() > operatorFightsM:
		choice.Offer(engage).Given(eyesUp, false)
	case p.Throwing:
		choice.Offer(engage).Given(weaponUp, false)
	case g.reloading():
		choice.Offer(engage).Given(loaded, false)
	default:
		target = g.offerTargets()
		if target == nil {
			place = g.offerPlaces()
		}
	}
	fires := choice.Open()
	switch {
	case fires:
	case g.reloading():
		choice.Offer(reload)
	default:
		choice.Offer(holdFire)
	}

	newTarget := target != nil && target != g.target
	if !g.firing() || newTarget {
		g.nextShot = max(g.nextShot, g.world.Now+g.pause(g.secondsToAim(target)))
		g.burstLeft = 0
	}
	g.target = target
	g.suppressing = fires && target == nil
	if target == nil {
		g.aim = place.at
		return place.entity
	}
	g.aim = g.world.Eye(target)
	return target.ID
}

// secondsToAim returns how long he takes to get a first round off, at a target or with nil at a place. It is least for
// a steady man who is still, and already faces that way.
func (g *Gunner) secondsToAim(target *world.Entity) float64 {
	const (
		takesAimS = 0.5
		// A man who is wholly unsteady takes this many times as long again.
		slowerShaken = 3
		bringsRoundS = 0.8
		coveredCos   = 0.8
	)
	seconds := geom.Mul(takesAimS, 1+geom.Mul(slowerShaken, g.self.Unsteadiness()))
	if target == nil || !g.self.IsPerson() {
		return seconds
	}
	isCovered := g.self.Pos.Toward(g.world.Where(g.self, target)).Dot(g.self.Facing) >= coveredCos
	if !isCovered || g.world.Moving(g.self) {
		seconds += bringsRoundS
	}
	return seconds
}

func (g *Gunner) firing() bool { return g.target != nil || g.suppressing }

// IdleUntil returns when he next looks for a place to fire on, if he has none and no target. Otherwise it returns zero.
func (g *Gunner) IdleUntil() event.Tick {
	if len(g.places) > 0 || g.eyes.HasTarget() || g.reloading() {
		return 0
	}
	return g.placesSought
}

// Target returns the enemy whom he is engaging, or nil.
func (g *Gunner) Target() *world.Entity { return g.target }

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
	building := g.aim.Building()
	var what string
	switch {
	case g.target == nil && building == nil:
		what = "the spot"
	case g.target == nil:
		what = "a window of " + building.Place.Spoken + ","
	case g.target.Room != nil && g.target.Room == g.self.Room:
		return "an enemy in this room"
	case !g.target.IsPerson():
		what = "an enemy " + g.target.Platform().Name
	case building != nil:
		what = "an enemy in " + building.Place.Spoken + ","
	default:
		what = "an enemy"
	}
	bearing := g.world.Map.Bearing(g.self.Pos.Vec, g.aim.Flat())
	return fmt.Sprintf("%s %.0f m %s of me", what, g.aimRangeM(), bearing)
}

func (g *Gunner) aimRangeM() float64 { return g.self.Pos.Dist(g.ownAim().Flat()) }

// Shoot fires a round if one is due and the shot is still safe, and returns its event or zero.
// The shot is put down to his decision, and anything that he sees of it to the cause of what he is doing.
func (g *Gunner) Shoot(decided, cause event.ID) event.ID {
	w := g.world
	if !g.firing() || w.Now < g.nextShot {
		return 0
	}
	weapon, rounds := g.weaponFor(g.target)
	if rounds == 0 || !g.isSetUp(weapon) {
		return 0
	}
	if g.target != nil {
		g.aim = w.Eye(g.target)
	}
	if !g.shotIsOn() {
		return 0 // his next decision records why
	}

	if g.self.IsPerson() {
		g.self.Facing = g.self.Pos.Toward(g.ownAim().Flat())
	}
	shot, hurt := w.Fire(g.self, weapon, g.target, g.aim, decided)
	if hurt != nil && hurt.Side != g.self.Side && g.seesFall(hurt) {
		g.eyes.See(hurt, cause)
	}
	g.countRound(weapon)
	return shot
}

// shotIsOn reports whether his target is still there to be hit, and his line of fire is clear and safe.
func (g *Gunner) shotIsOn() bool {
	if g.target != nil && (!g.target.Fit() || g.target.Carrier != nil) {
		return false
	}
	eye := g.world.Eye(g.self)
	return g.world.Map.InLineOfFire(eye, g.aim) && g.clearances(eye, g.aim).safe()
}

func (g *Gunner) seesFall(hurt *world.Entity) bool {
	return hurt == g.target || g.world.Map.Sight(g.world.Eye(g.self), g.world.Eye(hurt)) > 0
}
