package tactics

import (
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// What each thing takes from morale, on top of the share of the unit that is down.
const (
	strainCosts  = 0.6
	leaderCosts  = 0.1
	noAmmoCosts  = 0.4
	shockCosts   = 0.5
	shockFadesIn = 3 * event.Minute
	// mostFromSuccess is the most that it gains from the enemy's losses.
	mostFromSuccess = 0.1
	// mostFromPastSuccess is the same for an earlier fight, which is remembered for successLasts.
	mostFromPastSuccess = 0.25
	successLasts        = 20 * event.Minute
	// oddsCost is for each multiple of its own number that it has close upon it, beyond the first. oddsGain is the same
	// the other way round.
	oddsCost       = 0.25
	mostLostToOdds = 0.3
	oddsGain       = 0.1
	mostFromOdds   = 0.15
	// victoryGain is for having the enemy close by give up, with none of them left fighting.
	victoryGain = 0.3
	closeM      = 40.0
	// successM is how near an enemy must fall for it to hearten them.
	successM = 100.0

	shotAtFor = 5 * event.Second
)

// Call is a unit's call for help, and when the rest of its side hears it.
type Call struct {
	From  *knowledge.Unit
	Place *terrain.Place
	Heard event.Tick
	Event event.ID
}

// ShotAt reports whether a round has just come near someone.
func (s Situation) ShotAt(m *knowledge.Member) bool {
	return m.Fit() && s.Known.Now-m.ShotAt < shotAtFor
}

// StalkedFrom returns the direction of any anti-armour fire on the vehicles in the last half minute.
func (s Situation) StalkedFrom() (direction geom.Vec, isStalked bool) {
	for _, id := range s.Fit() {
		if m := s.Known.Member(id); s.Known.Now-m.StalkedAt < 30*event.Second {
			return m.StalkedFrom, true
		}
	}
	return geom.Vec{}, false
}

// Firing reports whether someone has fired in the last half minute.
func (s Situation) Firing(m *knowledge.Member) bool {
	return m.Fit() && s.Known.Now-m.FiredAt < 30*event.Second
}

// UnderFire reports whether any of the people has just been shot at.
func (s Situation) UnderFire() bool { return s.Count(s.ShotAt) > 0 }

// QuietFor returns how long it is since any of the people was shot at, or an enemy was noticed close to them.
func (s Situation) QuietFor() event.Tick {
	const closeM = 80.0
	last := event.Tick(0)
	at := s.Centre()
	for _, id := range s.People {
		last = max(last, s.Known.Member(id).ShotAt)
	}
	for i := range s.Pool.Contacts {
		c := &s.Pool.Contacts[i]
		if c.Dangerous(s.Known.Now) && !c.IsDrone() && c.Pos.Within(at.Vec, closeM) {
			last = max(last, c.Noticed)
		}
	}
	return s.Known.Now - last
}

// Morale runs from 0 to 1. It falls with casualties and all the more while they are fresh, with time under fire, with
// the loss of the leader and as ammunition runs out. It rises as the enemy is seen to fall or to give up.
func (s Situation) Morale() float64 {
	fit := s.FitCount()
	here := s.Centre()
	leader := s.Known.Member(s.People[0])
	morale := float64(fit)/float64(len(s.People)) + leader.Resolve
	if !leader.Fit() {
		morale -= leaderCosts
	}
	morale -= geom.Mul(strainCosts, s.Strain())
	morale -= geom.Mul(shockCosts, s.shock())
	morale += s.fromCloseOdds(here)
	fresh, past := s.successNear(here.Vec)
	morale += min(mostFromSuccess, fresh)
	morale += min(mostFromPastSuccess, past)
	if s.hasWonAt(here) {
		morale += victoryGain
	}

	unarmed := s.Count(func(m *knowledge.Member) bool { return m.Fit() && m.Ammo == 0 })
	morale -= noAmmoCosts * float64(unarmed) / float64(max(1, fit))
	return geom.Clamp(morale, 0, 1)
}

// Strain returns the suppression of the fit over the last minute or so, from 0 to 1.
func (s Situation) Strain() float64 {
	fit := s.FitCount()
	strain := 0.0
	for _, id := range s.People {
		if m := s.Known.Member(id); m.Fit() {
			strain += m.Strain / float64(fit)
		}
	}
	return strain
}

// fromCloseOdds returns what morale gains from outnumbering the enemies who are close upon the people, or loses from
// being outnumbered by them.
func (s Situation) fromCloseOdds(here geom.Pos) float64 {
	enemies := float64(s.enemiesUpon(here))
	fit := float64(s.FitCount())
	switch {
	case enemies == 0 || fit == 0:
		return 0
	case enemies > fit:
		return -min(mostLostToOdds, geom.Mul(oddsCost, enemies/fit-1))
	default:
		return min(mostFromOdds, geom.Mul(oddsGain, fit/enemies-1))
	}
}

// EnemiesUponThem counts the enemies who have lately been seen or heard close to the people. Men in a house cannot
// watch those who have come up to it, so they go on counting them for longer. For men in a trench, any who have got
// into it are close.
func (s Situation) EnemiesUponThem() int { return s.enemiesUpon(s.Centre()) }

func (s Situation) enemiesUpon(here geom.Pos) int {
	lately := event.Minute
	if here.Surface != geom.Ground {
		lately = 3 * event.Minute
	}
	trench := s.trenchAt(here)
	count := 0
	for i := range s.Pool.Contacts {
		c := &s.Pool.Contacts[i]
		isClose := c.Pos.Within(here.Vec, closeM) || trench != nil && s.Map.Holds(trench, c.Pos)
		isEnemy := !c.Gone && (c.Kind == event.BlipEnemy || c.Kind == event.BlipHeard) && !c.Flies()
		if isEnemy && s.Known.Now-c.Noticed <= lately && isClose {
			count++
		}
	}
	return count
}

// hasWonAt reports whether the enemies who are close upon the people have all given up, and nobody else is firing at
// them.
func (s Situation) hasWonAt(centre geom.Pos) bool {
	if !s.Pool.HasPrisoners {
		return false
	}
	here := terrain.Point(centre, "")
	return s.PrisonersNear(here, closeM) > 0 && s.EnemiesNear(here, closeM, event.Minute) == 0 && !s.UnderFire()
}

// shock returns the share of the people who have just been hit. Each counts for less as time goes by.
func (s Situation) shock() float64 {
	shock := 0.0
	for _, id := range s.People {
		m := s.Known.Member(id)
		if m.Health != event.Fit && m.Vehicle.Platform == nil {
			shock += freshness(s.Known.Now-m.HurtAt) / float64(len(s.People))
		}
	}
	return shock
}

// recentEnemies lists the enemies on the ground who have been seen, or heard to fire, in the last while.
func (s Situation) recentEnemies(since event.Tick) []*knowledge.Contact {
	var recent []*knowledge.Contact
	for i := range s.Pool.Contacts {
		c := &s.Pool.Contacts[i]
		if s.isRecentEnemy(c, since) {
			recent = append(recent, c)
		}
	}
	return recent
}

func (s Situation) isRecentEnemy(c *knowledge.Contact, since event.Tick) bool {
	return s.Known.Now-max(c.Seen, c.Fired) <= since && c.Dangerous(s.Known.Now) && !c.Flies()
}

// EnemiesNear counts the enemies who have been seen or heard to fire within a distance of a place in the last while.
func (s Situation) EnemiesNear(p *terrain.Place, withinM float64, since event.Tick) int {
	near := p.Bounds().Grow(withinM)
	n := 0
	for i := range s.Pool.Contacts {
		c := &s.Pool.Contacts[i]
		if near.Contains(c.Pos.Vec) && s.isRecentEnemy(c, since) && p.Dist(c.Pos.Vec) <= withinM {
			n++
		}
	}
	return n
}

// NearestEnemy returns the nearest enemy who has been seen or heard to fire in the last while, or nil.
func (s Situation) NearestEnemy(since event.Tick) *knowledge.Contact {
	at := s.Centre()
	return least(s.recentEnemies(since), func(c *knowledge.Contact) float64 {
		return s.Map.Decks.Apart(at.Vec, c.Pos.Vec)
	})
}

// CiviliansNear counts those who have been seen within a distance of a place, and not found to have gone.
func (s Situation) CiviliansNear(p *terrain.Place, withinM float64) int {
	n := 0
	for i := range s.Pool.Contacts {
		c := &s.Pool.Contacts[i]
		if c.Kind == event.BlipCivilian && !c.Gone && p.Dist(c.Pos.Vec) <= withinM {
			n++
		}
	}
	return n
}

// PrisonersNear counts the enemies within a distance of a place who are known to have given up.
func (s Situation) PrisonersNear(p *terrain.Place, withinM float64) int {
	n := 0
	for i := range s.Pool.Contacts {
		if c := &s.Pool.Contacts[i]; c.Prisoner && p.Dist(c.Pos.Vec) <= withinM {
			n++
		}
	}
	return n
}

// NearestFriend returns how far from a place the nearest of the side's living is.
func (s Situation) NearestFriend(p *terrain.Place) float64 { return NearestFriend(s.Known, p) }

// ShareFacing returns the share of the fit whose sector takes in a place.
func (s Situation) ShareFacing(p *terrain.Place) float64 {
	const sectorCos = 0.4
	facing := s.Count(func(m *knowledge.Member) bool {
		return m.Fit() && m.Post.Toward(m.Watch).Dot(m.Post.Toward(p.At.Vec)) > sectorCos
	})
	return float64(facing) / float64(max(1, s.FitCount()))
}

// Refuge returns the nearest other building, within a distance, that is further from every threat than the people are.
// It may be nil.
func (s Situation) Refuge(withinM float64) *terrain.Building {
	const furtherM = 30.0
	from := s.Centre()
	threats := s.Threats()
	refuges := slices.DeleteFunc(slices.Clone(s.Map.BuildingsAround(from.Vec)), func(b *terrain.Building) bool {
		for _, t := range threats {
			if t.At.Dist(b.At) < min(withinM, t.At.Dist(from.Vec)+furtherM) {
				return true
			}
		}
		return !b.At.Within(from.Vec, withinM) || b.Outline.Dist(from.Vec) < furtherM || len(s.Rooms(b.Place)) == 0
	})
	return least(refuges, func(b *terrain.Building) float64 { return b.At.Dist(from.Vec) })
}

// LatestCall returns the last call for help from another unit that has been heard in the last while, or nil.
func (s Situation) LatestCall(since event.Tick) *Call {
	for i, call := range slices.Backward(s.Calls) {
		age := s.Known.Now - call.Heard
		if age < 0 || age > since {
			continue
		}
		ours := slices.ContainsFunc(call.From.People(), func(id event.EntityID) bool {
			return slices.Contains(s.People, id)
		})
		if !ours {
			return &s.Calls[i]
		}
	}
	return nil
}

// successNear returns how many of the enemy the people have seen put out of the fight near them, for each of their own
// number. Each counts as fresh at first, and as past in time: men who have beaten off one attack expect to beat off
// the next.
func (s Situation) successNear(here geom.Vec) (fresh, past float64) {
	for i := range s.Pool.Contacts {
		c := &s.Pool.Contacts[i]
		if c.Kind != event.BlipEnemyDown || !c.Pos.Within(here, successM) {
			continue
		}
		age := s.Known.Now - c.Noticed
		fresh += freshness(age) / float64(len(s.People))
		if age < successLasts {
			past += (1 - freshness(age)) / float64(len(s.People))
		}
	}
	return fresh, past
}

// freshness falls from 1 to 0 as a casualty recedes into the past.
func freshness(age event.Tick) float64 { return max(0, 1-age.Seconds()/shockFadesIn.Seconds()) }
