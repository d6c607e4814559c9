package gunnery

import (
	"math"

	"hotwash/ai/directive"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

const (
	// Within pointBlankM he fires even when pinned.
	pointBlankM = 12.0
	// reserve is the share of his ammunition that he keeps for close range.
	reserve = 0.2
	// friendsAwayM is how far friends must be from a place under area fire.
	friendsAwayM = 15.0
	// A helicopter lower than lowM is worth a rocket.
	lowM = 20.0
	// Under weapons hold, he may fire for this long after being fired on.
	selfDefenceFor = 20 * event.Second
)

func (g *Gunner) mayFire() bool {
	if g.lifted == directive.CeaseFire {
		return false
	}
	held := g.rule == directive.WeaponsHold || g.posture.HoldFire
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

	choice.Offer(engage).Given(mayFire, g.mayFire()).AtLeast(enemyInSight, float64(count), 1)
	if !choice.Open() || !g.canEngage(best[0]) {
		return nil
	}
	first := g.world.Eye(best[0])
	if g.lineIsClear(first) {
		return best[0]
	}

	choice.Offer(shiftTarget).Given(mayFire, g.mayFire()).Given(anotherInSight, count > 1)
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
	if g.posture.Walking {
		reachM = weapon.CloseRangeM
	}

	choice := g.choice.AtMost(inRange, rangeM, reachM).AtLeast(hasAmmo, float64(rounds), 1)
	if rangeM > weapon.CloseRangeM && weapon == g.self.Arms.Weapon {
		choice.AtLeast(spare, g.ammoShare(), reserve)
	}
	if rangeM > pointBlankM {
		choice.AtMost(steady, g.self.Suppression(), g.posture.Bearable)
	}
	return choice.Open()
}

// weaponFor returns the weapon that a soldier would use on a target, or on a place if that is nil, and its rounds.
// The weapon is nil if he has none that would serve.
func (g *Gunner) weaponFor(target *world.Entity) (*catalog.Weapon, int) {
	arms := g.self.Arms
	if target == nil || target.IsPerson() {
		return arms.Weapon, arms.Ammo
	}

	low := g.world.Aloft(target) <= lowM
	if arms.HeavyAmmo > 0 && low && g.self.Pos.Within(g.world.Where(g.self, target), arms.Heavy.RangeM) {
		return arms.Heavy, arms.HeavyAmmo
	}
	proof := target.Platform().Armoured && arms.Weapon.Pierce == 0
	harmless := target.Immobile() && target.Arms.Weapon == nil && len(target.Vehicle.Riders) == 0
	if proof || harmless {
		return nil, 0
	}
	return arms.Weapon, arms.Ammo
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
		// Each soldier has his own leaning, so that a unit spreads its fire.
		score := g.world.Apart(g.self, s.Who) * (1 + float64((g.self.ID*7+s.Who.ID*3)%5)/10)
		if weapon == g.self.Arms.Heavy {
			score *= 0.2
		}
		if s.Who == g.target {
			score *= 0.6
		}
		if g.world.Now-s.Who.Last.Shot < 5*event.Second {
			score *= 0.8
		}
		if score < scores[0] {
			best = [2]*world.Entity{s.Who, best[0]}
			scores = [2]float64{score, scores[0]}
		} else if score < scores[1] {
			best[1], scores[1] = s.Who, score
		}
	}
	return best, count
}

// offerPlaces offers the best firing place to suppress and, if that is unsafe, the next. It returns the one chosen.
func (g *Gunner) offerPlaces() firingPlace {
	choice := g.choice
	for i, option := range [...]string{suppress, shiftSuppress} {
		if !choice.Offer(option).Given(halted, !g.posture.Walking).Open() {
			break
		}
		g.findFiringPlaces()
		if !choice.Given(placeKnown, len(g.places) > i).Open() {
			break
		}
		choice.Given(mayFire, g.mayFire()).Given(maySuppress, g.lifted != directive.ShiftFire)
		choice.AtLeast(spare, g.ammoShare(), reserve).AtMost(steady, g.self.Suppression(), g.posture.Bearable)
		if !choice.Open() {
			break
		}
		place := g.places[i]
		if choice.AtLeast(friendsAway, g.nearestFriendTo(place.at), friendsAwayM).Open() && g.lineIsClear(place.at) {
			return place
		}
	}
	return firingPlace{}
}
