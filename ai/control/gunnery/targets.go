package gunnery

import (
	"math"

	"hotwash/ai/directive"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

const (
	// Within desperateM he fires even when pinned. Within pointBlankM he can aim close past someone.
	desperateM  = 20.0
	pointBlankM = 12.0
	// reserve is the share of his ammunition that he keeps for close range.
	reserve = 0.2
	// friendsAwayM is how far friends must be from a place under area fire.
	friendsAwayM = 15.0
	// A helicopter lower than lowM is worth a rocket.
	lowM = 20.0
	// A drone is worth a shot only within droneM, and its operator leaves it for an enemy within operatorFightsM.
	droneM          = 120.0
	operatorFightsM = 100.0
	// Under weapons hold, he may fire for this long after being fired on.
	selfDefenceFor = 20 * event.Second
)

// MayFire reports whether his orders let him use a weapon.
func (g *Gunner) MayFire() bool {
	if g.lifted == directive.CeaseFire {
		return false
	}
	held := g.rule == directive.WeaponsHold || g.posture.Conduct.HoldFire
	inSelfDefence := g.world.Now-g.self.Last.Threat.At < selfDefenceFor
	return !held || inSelfDefence
}

func (g *Gunner) ammoShare() float64 {
	return float64(g.self.Arms.Ammo) / max(1, g.self.Arms.Weapon.Rounds)
}

// offerTargets offers the best enemy in sight and, if he is masked, the next best. It returns the one chosen.
func (g *Gunner) offerTargets() *world.Entity {
	choice := g.choice
	best, count := g.rankTargets()
	g.masked = nil

	choice.Offer(engage).Given(mayFire, g.MayFire()).AtLeast(enemyInSight, float64(count), 1)
	if !choice.Open() || !g.canEngage(best[0]) {
		return nil
	}
	first := g.world.Eye(best[0])
	if g.lineIsClear(first) {
		return best[0]
	}

	choice.Offer(shiftTarget).Given(mayFire, g.MayFire()).Given(anotherInSight, count > 1)
	if choice.Open() && g.canEngage(best[1]) && g.lineIsClear(g.world.Eye(best[1])) {
		return best[1]
	}
	if !g.clearances(g.world.Eye(g.self), first).spares() {
		g.masked = best[0]
	}
	return nil
}

// canEngage adds the conditions that an enemy is in range, and that the soldier has the rounds and the nerve.
func (g *Gunner) canEngage(target *world.Entity) bool {
	weapon, rounds := g.weaponFor(target)
	rangeM := g.world.Apart(g.self, target)
	reachM := weapon.RangeM
	if g.posture.Walking && g.self.IsPerson() {
		reachM = weapon.CloseRangeM
	}
	if target.IsDrone() {
		reachM = min(reachM, droneM)
	}
	isAgainstArmour := weapon == g.self.Arms.Heavy && !target.IsPerson() && target.Platform().Armoured
	if isAgainstArmour && g.self.IsPerson() { // he has too few rounds for a long shot
		reachM = min(reachM, 2*weapon.HalfRangeM)
	}

	choice := g.choice.AtMost(inRange, rangeM, reachM).AtLeast(hasAmmo, float64(rounds), 1)
	g.checkSetUp(weapon)
	if rangeM > weapon.HalfRangeM && weapon == g.self.Arms.Weapon {
		choice.AtLeast(spare, g.ammoShare(), reserve)
	}
	if rangeM > desperateM {
		choice.AtMost(steady, g.self.Suppression(), g.posture.Bearable)
	}
	if g.posture.Conduct.Suppress != nil {
		choice.Given(ownConcern, g.isHisConcern(target))
	}
	if isAgainstArmour && !g.posture.Conduct.HoldFire { // the line at which to open fire is for small arms
		return choice.Open()
	}
	return g.insideLine(rangeM)
}

// isHisConcern reports whether an enemy is one that he should leave his place of fire for. A man who has been given a
// place keeps to it, unless someone elsewhere is close, is coming on, or is firing at him.
func (g *Gunner) isHisConcern(enemy *world.Entity) bool {
	const (
		closeM = 60.0
		lately = 10 * event.Second
	)
	ordered := g.posture.Conduct.Suppress
	if ordered == nil || !enemy.IsPerson() || g.isPartOf(ordered, g.world.Eye(enemy)) {
		return true
	}
	threat := g.self.Last.Threat
	firesAtHim := g.world.Now-threat.At < lately && threat.From.Flat().Within(enemy.Pos.Vec, aroundTargetM)
	return firesAtHim || g.world.Moving(enemy) || g.world.Apart(g.self, enemy) < closeM
}

// isSetUp reports whether he has been still for as long as a weapon needs. A vehicle's is always ready.
func (g *Gunner) isSetUp(weapon *catalog.Weapon) bool {
	return !g.self.IsPerson() || weapon.SetUpS == 0 || g.world.HaltedFor(g.self).Seconds() >= weapon.SetUpS
}

// checkSetUp adds that as a condition, for a weapon that needs any time.
func (g *Gunner) checkSetUp(weapon *catalog.Weapon) {
	if weapon.SetUpS > 0 && g.self.IsPerson() {
		g.choice.Given(setUp, g.isSetUp(weapon))
	}
}

// weaponFor returns the weapon that a soldier would use on a target, or on a place if that is nil, and its rounds.
// The weapon is nil if he has none that would serve.
func (g *Gunner) weaponFor(target *world.Entity) (*catalog.Weapon, int) {
	arms := g.self.Arms
	switch {
	case target == nil:
		return arms.Weapon, arms.Ammo
	case arms.HeavyAmmo > 0 && g.isWorthHeavyWeapon(target):
		return arms.Heavy, arms.HeavyAmmo
	case target.IsPerson():
		return arms.Weapon, arms.Ammo
	}

	proof := target.Platform().IsProofAgainst(arms.Weapon.Pierce)
	harmless := target.Immobile() && target.Arms.Weapon == nil && len(target.Vehicle.Riders) == 0
	if proof || harmless {
		return nil, 0
	}
	return arms.Weapon, arms.Ammo
}

// isWorthHeavyWeapon reports whether a target is one for his second weapon: a vehicle within its reach or, for one that
// fires shells, a man behind walls or earth. Half of the shells are kept for vehicles.
func (g *Gunner) isWorthHeavyWeapon(target *world.Entity) bool {
	w, arms := g.world, g.self.Arms
	if arms.Heavy.Indirect || target.IsDrone() || arms.Heavy.OutOfRangeM(w.Apart(g.self, target)) > 0 {
		return false
	}
	if !target.IsPerson() {
		return w.Aloft(target) <= lowM && !target.Platform().IsProofAgainst(arms.Heavy.Pierce)
	}

	shell := w.Catalog.Munition(arms.Heavy.Shell)
	if shell == nil || float64(2*arms.HeavyAmmo) <= arms.Heavy.Rounds {
		return false
	}
	isInCover := target.Room != nil || w.Map.IsDugIn(target.Pos.Vec) || w.Map.InDitch(target.Pos.Vec)
	return isInCover && g.nobodyToSpareNear(target, shell.SafeDistanceM)
}

// nobodyToSpareNear reports whether he, his friends, and the civilians and prisoners whom he knows of are all some
// distance from an enemy.
func (g *Gunner) nobodyToSpareNear(enemy *world.Entity, safeM float64) bool {
	const fromTheFirst = 0
	for c := range g.eyes.Pool.Around(geom.Around(enemy.Pos.Vec, safeM), fromTheFirst) {
		if c.Prisoner || c.Kind == event.BlipCivilian && !c.Gone {
			return false
		}
	}
	return min(g.world.Apart(g.self, enemy), g.nearestFriendTo(g.world.Eye(enemy))) >= safeM
}

// rankTargets returns the two most pressing enemies that a soldier has noticed, and how many there are.
func (g *Gunner) rankTargets() (best [2]*world.Entity, count int) {
	scores := [2]float64{math.Inf(1), math.Inf(1)}
	for _, s := range g.eyes.Sightings {
		if !s.Target() {
			continue
		}
		weapon, _ := g.weaponFor(s.Who)
		if weapon == nil {
			continue
		}
		count++
		score := g.scoreOf(s.Who, weapon)
		if score < scores[0] {
			best = [2]*world.Entity{s.Who, best[0]}
			scores = [2]float64{score, scores[0]}
		} else if score < scores[1] {
			best[1], scores[1] = s.Who, score
		}
	}
	return best, count
}

// scoreOf returns an enemy's range, shortened by each thing that makes him a better target. The lowest is the best.
func (g *Gunner) scoreOf(enemy *world.Entity, weapon *catalog.Weapon) float64 {
	const (
		forHeavyWeapon = 0.2
		alreadyAimedAt = 0.7
		hasJustFired   = 0.8
		upAndMoving    = 0.35
		notHisConcern  = 100
	)
	// Each soldier has his own leaning, so that a unit spreads its fire.
	leaning := 1 + float64((g.self.ID*7+enemy.ID*3)%5)/10
	score := g.world.Apart(g.self, enemy) * leaning
	if weapon == g.self.Arms.Heavy && !enemy.IsPerson() {
		score *= forHeavyWeapon
	}
	if enemy.IsDrone() {
		score = geom.Mul(score+droneM, notHisConcern)
	}
	if enemy == g.target {
		score *= alreadyAimedAt
	}
	if g.world.Now-enemy.Last.Shot < 5*event.Second {
		score *= hasJustFired
	}
	if enemy.IsPerson() && enemy.Stance == event.Standing && g.world.Moving(enemy) {
		score *= upAndMoving
	}
	if !g.isHisConcern(enemy) {
		score *= notHisConcern
	}
	return score
}

// offerPlaces offers the best firing place to suppress and, if that is unsafe, the next. It returns the one chosen.
func (g *Gunner) offerPlaces() firingPlace {
	choice := g.choice
	if g.posture.Walking {
		choice.Offer(suppress).Given(halted, false)
		return firingPlace{}
	}
	g.findFiringPlaces()
	for i := range placesKept {
		g.offerPlace(i)
		if !choice.Given(halted, true).Given(placeKnown, len(g.places) > i).Open() {
			break
		}
		g.checkSetUp(g.self.Arms.Weapon)
		choice.Given(mayFire, g.MayFire()).Given(maySuppress, g.lifted != directive.ShiftFire)
		choice.AtLeast(spare, g.ammoShare(), reserve).AtMost(steady, g.self.Suppression(), g.posture.Bearable)
		place := g.places[i]
		if !choice.Open() || !g.insideLine(g.world.Map.Decks.Apart(g.self.Pos.Vec, place.at.Flat())) {
			break
		}
		if choice.AtLeast(friendsAway, g.nearestFriendTo(place.at), friendsAwayM).Open() && g.lineIsClear(place.at) {
			return place
		}
	}
	return firingPlace{}
}

// offerPlace starts the option of suppressing his i-th place, with the reason for the rapid rate if there is one.
func (g *Gunner) offerPlace(i int) {
	switch {
	case i > 0:
		g.choice.Offer(shiftSuppress)
	case g.toldToFireRapidly():
		g.choice.Offer(suppressRapidly).Given(rapidOrdered, true)
	case len(g.places) > 0 && g.friendsClosingOn(g.places[0].at):
		g.choice.Offer(suppressRapidly).Given(friendsClosing, true)
	default:
		g.choice.Offer(suppress)
	}
}

// insideLine adds the condition that a range is within the line at which he was told to open fire. Once he is
// fired on, the line no longer counts, unless he is to hold his fire too.
func (g *Gunner) insideLine(rangeM float64) bool {
	lineM := g.posture.Conduct.OpensAtM
	inFight := g.world.Now-g.self.Last.Threat.At < selfDefenceFor
	if lineM > 0 && (!inFight || g.posture.Conduct.HoldFire) {
		g.choice.AtMost(atTheLine, rangeM, lineM)
	}
	return g.choice.Open()
}
