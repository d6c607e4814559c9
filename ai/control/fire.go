package control

import (
	"fmt"
	"math"
	"slices"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/known"
	"hotwash/internal/terrain"
	"hotwash/internal/world"
)

const (
	// Within closeM a soldier fires on the move, and spends his last ammunition.
	closeM = 40.0
	// Within pointBlankM he fires even when pinned.
	pointBlankM = 12.0
	// reserve is the share of his ammunition that he keeps for close range.
	reserve = 0.2
	// Safe distances from the line of fire, and for friends from a place under area fire.
	friendClearM, civilianClearM, friendsAwayM = 0.6, 2.5, 15.0
	// A helicopter lower than lowM is worth a rocket.
	lowM = 20.0
	// slowFromM is the range from which he fires at his weapon's slow rate.
	slowFromM = 120.0
	// Under weapons hold, he may fire for this long after being fired on.
	selfDefenceFor = 20 * event.Second
)

var cadenceRoll = geom.PurposeOf("cadence")

// gunner is what a soldier has chosen to do with his weapon.
type gunner struct {
	rule      known.FireRule
	lifted    known.FireRule // shift fire or cease fire, if either has been ordered
	ruleCause event.ID

	target      *world.Entity
	suppressing bool
	aim         terrain.Eye
	nextShot    event.Tick
	burstLeft   int

	// places are the firing places that he can see, the best first.
	places       []firingPlace
	placesSought event.Tick
}

// chooseFire decides whom or what a soldier fires at.
func (ai *AI) chooseFire(a *agent) {
	b := &ai.ballot
	b.Begin()
	var target *world.Entity
	var place firingPlace
	if a.patient != nil {
		b.Offer(engage).Given(handsFree, false).Offer(holdFire)
	} else if target = ai.offerTargets(a); target == nil {
		if place = ai.offerPlaces(a); !b.Open() {
			b.Offer(holdFire)
		}
	}
	subject := place.entity
	if target != nil {
		subject = target.ID
	}
	choice, d := ai.settle(a, fireTopic, subject)
	if a.target == nil && !a.suppressing || target != nil && target != a.target {
		a.nextShot, a.burstLeft = max(a.nextShot, ai.world.Now+ai.pause(a, 0.5)), 0 // time to take aim
	}
	a.target, a.suppressing, a.aim = target, target == nil && choice != holdFire, place.at
	if target != nil {
		a.aim = ai.world.Eye(target)
	}
	if d != nil {
		var contact event.ID
		if c := a.pool.Find(subject); c != nil {
			contact = c.Event
		}
		d.About = ai.fireAbout(a, choice)
		ai.record(a, fireTopic, d, contact, a.ruleCause)
	}
}

func (ai *AI) mayFire(a *agent) bool {
	held := a.rule == known.WeaponsHold || a.directive != nil && a.directive.HoldFire
	return a.lifted != known.CeaseFire && (!held || ai.world.Now-a.Threat.At < selfDefenceFor)
}

func (a *agent) ammoShare() float64 { return float64(a.Ammo) / max(1, a.Weapon.Rounds) }

// offerTargets offers the best enemy in sight and, if he is masked, the next best. It returns the one chosen.
func (ai *AI) offerTargets(a *agent) *world.Entity {
	b := &ai.ballot
	best, count := ai.rankTargets(a)
	for i, option := range [...]string{engage, shiftTarget} {
		if !b.Offer(option).Given(mayFire, ai.mayFire(a)).AtLeast(enemyInSight, float64(count), float64(i+1)).Open() {
			return nil
		}
		weapon, rounds := ai.weaponFor(a, best[i])
		rangeM, reachM := a.Pos.Dist(best[i].Pos.Vec), weapon.RangeM
		if a.walking() {
			reachM = closeM
		}
		b.AtMost(inRange, rangeM, reachM).AtLeast(hasAmmo, float64(rounds), 1)
		if rangeM > closeM && weapon == a.Weapon {
			b.AtLeast(spare, a.ammoShare(), reserve)
		}
		if rangeM > pointBlankM {
			b.AtMost(steady, a.Suppression, a.bearable())
		}
		if !b.Open() {
			return nil
		}
		if ai.lineIsClear(a, ai.world.Eye(best[i])) {
			return best[i]
		}
	}
	return nil
}

// weaponFor returns the weapon that a soldier would use on a target, and its rounds. It is nil if he has none that would serve.
func (ai *AI) weaponFor(a *agent, target *world.Entity) (*world.Weapon, int) {
	switch {
	case target == nil || target.Craft == nil:
	case a.HeavyAmmo > 0 && ai.world.Aloft(target) <= lowM && a.Pos.Within(target.Pos.Vec, a.Heavy.RangeM):
		return a.Heavy, a.HeavyAmmo
	case target.Craft.Armoured, target.Craft.Immobile && target.Weapon == nil && len(target.Craft.Riders) == 0:
		return nil, 0
	}
	return a.Weapon, a.Ammo
}

func (s sighting) isTarget() bool { return s.noticed && s.hostile && s.who.Fit() }

// rankTargets returns the two most pressing enemies that a soldier has noticed, and how many there are.
func (ai *AI) rankTargets(a *agent) (best [2]*world.Entity, count int) {
	scores := [2]float64{math.Inf(1), math.Inf(1)}
	for _, s := range a.sightings {
		if !s.isTarget() {
			continue
		}
		weapon, _ := ai.weaponFor(a, s.who)
		if weapon == nil {
			continue
		}
		count++
		// Each soldier has his own leaning, so that a unit spreads its fire.
		score := a.Pos.Dist(s.who.Pos.Vec) * (1 + float64((a.ID*7+s.who.ID*3)%5)/10)
		if weapon == a.Heavy {
			score *= 0.2
		}
		if s.who == a.target {
			score *= 0.6
		}
		if ai.world.Now-s.who.FiredAt < 5*event.Second {
			score *= 0.8
		}
		if score < scores[0] {
			best, scores = [2]*world.Entity{s.who, best[0]}, [2]float64{score, scores[0]}
		} else if score < scores[1] {
			best[1], scores[1] = s.who, score
		}
	}
	return best, count
}

func (ai *AI) nearestEnemyInSight(a *agent) float64 {
	nearest := math.Inf(1)
	for _, s := range a.sightings {
		if s.isTarget() {
			nearest = min(nearest, a.Pos.Dist(s.who.Pos.Vec))
		}
	}
	return nearest
}

// offerPlaces offers the best firing place to suppress and, if that is unsafe, the next. It returns the one chosen.
func (ai *AI) offerPlaces(a *agent) firingPlace {
	b := &ai.ballot
	for i, option := range [...]string{suppress, shiftSuppress} {
		if !b.Offer(option).Given(halted, !a.walking()).Open() {
			break
		}
		ai.findFiringPlaces(a)
		if !b.Given(placeKnown, len(a.places) > i).Open() {
			break
		}
		b.Given(mayFire, ai.mayFire(a)).Given(maySuppress, a.lifted != known.ShiftFire)
		if !b.AtLeast(spare, a.ammoShare(), reserve).AtMost(steady, a.Suppression, a.bearable()).Open() {
			break
		}
		place := a.places[i]
		if b.AtLeast(friendsAway, ai.nearestFriendTo(a, place.at), friendsAwayM).Open() && ai.lineIsClear(a, place.at) {
			return place
		}
	}
	return firingPlace{}
}

// farEnoughM stands for any distance that is too great to matter.
const farEnoughM = 100.0

// nearestFriendTo counts a friend anywhere in the building that is fired on as at no distance.
func (ai *AI) nearestFriendTo(a *agent, at terrain.Eye) float64 {
	nearest := farEnoughM
	for _, friend := range a.side.agents {
		if friend == a || friend.Health == event.Killed || !friend.Pos.Within(at.Flat(), farEnoughM) || !ai.keepsTrackOf(a, friend) {
			continue
		}
		if friend.Room != nil && friend.Room.Floor.Building == at.Building() {
			return 0
		}
		nearest = min(nearest, friend.Pos.Dist(at.Flat()))
	}
	return nearest
}

// keepsTrackOf reports whether a soldier knows where a friend is. He loses other units in the dark and in smoke.
func (ai *AI) keepsTrackOf(a, friend *agent) bool {
	w := ai.world
	return friend.pool == a.pool || a.Pos.Within(friend.Pos.Vec, w.Values.SightM*w.Light(a.Entity)) && w.Haze(w.Eye(a.Entity), w.Eye(friend.Entity)) > 0
}

// lineIsClear adds the conditions that no friend, and no civilian that he knows of, is in the line of fire.
func (ai *AI) lineIsClear(a *agent, to terrain.Eye) bool {
	friendM, civilianM := ai.clearances(a, to)
	return ai.ballot.AtLeast(friendClear, friendM, friendClearM).AtLeast(civilianClear, civilianM, civilianClearM).Open()
}

func (ai *AI) clearances(a *agent, to terrain.Eye) (friendM, civilianM float64) {
	line := newLineOfFire(ai.world.Eye(a.Entity), to)
	friendM, civilianM = farEnoughM, farEnoughM
	for _, friend := range a.side.agents {
		if friend != a && friend.Fit() && friend.Carrier == nil && line.box.Contains(friend.Pos.Vec) && ai.keepsTrackOf(a, friend) {
			friendM = min(friendM, line.clearance(ai.world.Eye(friend.Entity)))
		}
	}
	for i := range a.pool.Contacts {
		c := &a.pool.Contacts[i]
		if c.Kind == event.BlipCivilian && ai.world.Now-c.Seen < 5*event.Second && line.box.Contains(c.Pos.Vec) {
			civilianM = min(civilianM, line.clearance(c.Head))
		}
	}
	return friendM, civilianM
}

// lineOfFire runs from a muzzle to a little beyond the point of aim.
type lineOfFire struct {
	from, to terrain.Eye
	dir      geom.Vec
	lengthM  float64
	box      geom.Box
}

const overshootM = 3.0

func newLineOfFire(from, to terrain.Eye) lineOfFire {
	flat := geom.Segment{A: from.Flat(), B: to.Flat()}
	return lineOfFire{from, to, flat.A.Toward(flat.B), max(0.1, flat.Len()), flat.Bounds().Grow(10)}
}

// clearance returns how far the line passes from a person, less the spread of the rounds at that range.
func (l *lineOfFire) clearance(head terrain.Eye) float64 {
	const spread = 0.008
	way := head.Flat().Sub(l.from.Flat())
	along := way.Dot(l.dir)
	if along <= 0.2 || along > l.lengthM+overshootM || head.Floor != nil && head.Floor != l.from.Floor && head.Floor != l.to.Floor {
		return farEnoughM
	}
	above := max(0, geom.Lerp(l.from.Z, l.to.Z, along/l.lengthM)-head.Z)
	return max(0, geom.V(way.Cross(l.dir), above).Len()-geom.Mul(along, spread))
}

func (ai *AI) fireAbout(a *agent, choice string) string {
	if choice == holdFire {
		return ""
	}
	what := "the spot"
	switch building := a.aim.Building(); {
	case a.target != nil && a.target.Room != nil && a.target.Room == a.Room:
		return "an enemy in this room"
	case a.target != nil && a.target.Craft != nil:
		what = "an enemy " + a.target.Craft.Name
	case a.target != nil && building != nil:
		what = "an enemy in " + building.Place.Spoken + ","
	case a.target != nil:
		what = "an enemy"
	case building != nil:
		what = "a window of " + building.Place.Spoken + ","
	}
	return fmt.Sprintf("%s %.0f m %s of me", what, a.Pos.Dist(a.aim.Flat()), a.Pos.Toward(a.aim.Flat()).Compass())
}

// pause returns about so many seconds, varied so that a unit does not fire in volleys.
func (ai *AI) pause(a *agent, seconds float64) event.Tick {
	return event.TickAt(seconds * (0.6 + geom.Mul(0.8, ai.world.Dice.Roll(int(a.ID), cadenceRoll, int(ai.world.Now)))))
}

// shoot fires a round if one is due and the shot is still safe.
func (ai *AI) shoot(a *agent) {
	w := ai.world
	if a.target == nil && !a.suppressing || w.Now < a.nextShot {
		return
	}
	weapon, rounds := ai.weaponFor(a, a.target)
	if rounds == 0 {
		return
	}
	if a.target != nil {
		a.aim = w.Eye(a.target)
	}
	if a.target != nil && (!a.target.Fit() || a.target.Carrier != nil) || w.Map.Sight(w.Eye(a.Entity), a.aim) == 0 {
		return
	}
	if friendM, civilianM := ai.clearances(a, a.aim); friendM < friendClearM || civilianM < civilianClearM {
		return // his next decision records why
	}
	if a.pilot == nil {
		a.Facing = a.Pos.Toward(a.aim.Flat())
	}
	shot, hurt := w.Fire(a.Entity, weapon, a.target, a.aim, a.recorded[fireTopic].event)
	if hurt != nil && slices.ContainsFunc(a.sightings, func(s sighting) bool { return s.who == hurt }) {
		ai.see(a, hurt)
	}
	ai.sound(a, w.Values.HearShotM, shot, true)
	if a.burstLeft == 0 {
		a.burstLeft = int(weapon.Burst)
	}
	if a.burstLeft--; a.burstLeft == 0 {
		slowness := 1.0
		if a.target != nil {
			slowness = min(1, a.Pos.Dist(a.aim.Flat())/slowFromM)
		}
		a.nextShot = w.Now + ai.pause(a, geom.Lerp(weapon.RapidS, weapon.SlowS, slowness))
	}
}
