package gunnery

import (
	"math"

	"hotwash/ai/directive"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

const (
	// Within closeM a soldier fires on the move, and spends his last ammunition.
	closeM = 40.0
	// Within pointBlankM he fires even when pinned.
	pointBlankM = 12.0
	// reserve is the share of his ammunition that he keeps for close range.
	reserve = 0.2
	// friendsAwayM is how far friends must be from a place under area fire.
	friendsAwayM = 15.0
	// A helicopter lower than lowM is worth a rocket.
	lowM = 20.0
	// slowFromM is the range from which he fires at his weapon's slow rate.
	slowFromM = 120.0
	// Under weapons hold, he may fire for this long after being fired on.
	selfDefenceFor = 20 * event.Second
)

func (g *Gunner) mayFire() bool {
	held := g.rule == directive.WeaponsHold || g.posture.HoldFire
	return g.lifted != directive.CeaseFire && (!held || g.World.Now-g.Threat.At < selfDefenceFor)
}

func (g *Gunner) ammoShare() float64 { return float64(g.Ammo) / max(1, g.Weapon.Rounds) }

// offerTargets offers the best enemy in sight and, if he is masked, the next best. It returns the one chosen.
func (g *Gunner) offerTargets() *world.Entity {
	b := g.Ballot
	best, count := g.rankTargets()
	g.masked = nil
	for i, option := range [...]string{engage, shiftTarget} {
		b.Offer(option).Given(mayFire, g.mayFire())
		if option == engage {
			b.AtLeast(enemyInSight, float64(count), 1)
		} else {
			b.Given(anotherInSight, count > 1)
		}
		if !b.Open() {
			return nil
		}
		weapon, rounds := g.weaponFor(best[i])
		rangeM := g.World.Apart(g.Entity, best[i])
		reachM := weapon.RangeM
		if g.posture.Walking {
			reachM = closeM
		}
		b.AtMost(inRange, rangeM, reachM).AtLeast(hasAmmo, float64(rounds), 1)
		if rangeM > closeM && weapon == g.Weapon {
			b.AtLeast(spare, g.ammoShare(), reserve)
		}
		if rangeM > pointBlankM {
			b.AtMost(steady, g.Suppression, g.posture.Bearable)
		}
		if !b.Open() {
			return nil
		}
		if g.lineIsClear(g.World.Eye(best[i])) {
			g.masked = nil
			return best[i]
		}
		if option == engage && !g.clearances(g.World.Eye(g.Entity), g.World.Eye(best[i])).spares() {
			g.masked = best[i]
		}
	}
	return nil
}

// weaponFor returns the weapon that a soldier would use on a target, and its rounds. It is nil if he has none that would serve.
func (g *Gunner) weaponFor(target *world.Entity) (*world.Weapon, int) {
	switch {
	case target == nil || target.Craft == nil:
	case g.HeavyAmmo > 0 && g.World.Aloft(target) <= lowM && g.Pos.Within(g.World.Where(g.Entity, target), g.Heavy.RangeM):
		return g.Heavy, g.HeavyAmmo
	case target.Craft.Armoured, target.Craft.Immobile && target.Weapon == nil && len(target.Craft.Riders) == 0:
		return nil, 0
	}
	return g.Weapon, g.Ammo
}

// rankTargets returns the two most pressing enemies that a soldier has noticed, and how many there are.
func (g *Gunner) rankTargets() (best [2]*world.Entity, count int) {
	scores := [2]float64{math.Inf(1), math.Inf(1)}
	for _, s := range g.Sightings {
		if !s.Target() {
			continue
		}
		weapon, _ := g.weaponFor(s.Who)
		if weapon == nil {
			continue
		}
		count++
		// Each soldier has his own leaning, so that a unit spreads its fire.
		score := g.World.Apart(g.Entity, s.Who) * (1 + float64((g.ID*7+s.Who.ID*3)%5)/10)
		if weapon == g.Heavy {
			score *= 0.2
		}
		if s.Who == g.target {
			score *= 0.6
		}
		if g.World.Now-s.Who.FiredAt < 5*event.Second {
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
	b := g.Ballot
	for i, option := range [...]string{suppress, shiftSuppress} {
		if !b.Offer(option).Given(halted, !g.posture.Walking).Open() {
			break
		}
		g.findFiringPlaces()
		if !b.Given(placeKnown, len(g.places) > i).Open() {
			break
		}
		b.Given(mayFire, g.mayFire()).Given(maySuppress, g.lifted != directive.ShiftFire)
		if !b.AtLeast(spare, g.ammoShare(), reserve).AtMost(steady, g.Suppression, g.posture.Bearable).Open() {
			break
		}
		place := g.places[i]
		if b.AtLeast(friendsAway, g.nearestFriendTo(place.at), friendsAwayM).Open() && g.lineIsClear(place.at) {
			return place
		}
	}
	return firingPlace{}
}
