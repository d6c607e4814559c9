package gunnery

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file is how a soldier picks a place to fire on, when he can see nobody to fire at.

const (
	searchEvery = 3 * event.Second
	// A place is worth suppressing for this long after an enemy fired from it, or under orders after one was there.
	firedFromFor = 15 * event.Second
	occupiedFor  = 3 * event.Minute
	// triesPerSearch bounds the sight lines that one search for firing places may test.
	triesPerSearch = 6
	// placesKept is enough for him to have another when the first is unsafe.
	placesKept = 2
	// aroundTargetM is how far outside the place that he is ordered to suppress an enemy still counts as in it.
	aroundTargetM = 25.0
	// aheadOfFriendsM is how far along a trench from the nearest friend his fire stays, once it has been shifted.
	aheadOfFriendsM = 40.0
)

var searchRoll = dice.PurposeOf("search")

// firingPlace is somewhere that an enemy fires from, or may. It has no entity if it is only a likely spot.
type firingPlace struct {
	at     terrain.Eye
	entity event.EntityID
}

// findFiringPlaces looks, every few seconds, for two places that a soldier could suppress.
func (g *Gunner) findFiringPlaces() {
	now := g.world.Now
	if now < g.placesSought {
		return
	}
	g.placesSought = now + searchEvery
	g.places = g.places[:0]

	ordered := g.posture.Conduct.Suppress
	isOccupied := g.considerContacts(ordered)
	// Unless he is told to, he fires on mere likely spots only once an enemy is known to be in the place.
	mayGuess := isOccupied || g.posture.Conduct.Blind || g.rule == directive.WeaponsFree
	if ordered == nil || !mayGuess {
		return
	}
	// Part of the time he searches the place even so, or the enemies whom nobody has spotted would be left in peace.
	const searchesAnyway = 3 // once in this many turns
	if len(g.places) > 0 && g.turn()%searchesAnyway == 0 {
		g.places = g.places[:1]
		g.considerLikelySpots(ordered)
		slices.Reverse(g.places)
	} else if len(g.places) < placesKept {
		g.considerLikelySpots(ordered)
	}
}

// turn changes every few searches, and differs from man to man, so that a unit spreads its fire and walks it about.
func (g *Gunner) turn() int { return int(g.self.ID) + int(g.world.Now/(3*searchEvery)) }

// considerContacts keeps the places of enemies who have just fired, or who are in the place that he has been given.
// It reports whether there are any of the second sort.
func (g *Gunner) considerContacts(ordered *terrain.Place) (isOccupied bool) {
	now := g.world.Now
	reach := geom.Around(g.self.Pos.Vec, g.self.Arms.Weapon.RangeM)
	if ordered != nil {
		orderedBox := ordered.Bounds().Grow(aroundTargetM)
		reach = reach.With(orderedBox.Min).With(orderedBox.Max)
	}

	tries := triesPerSearch
	for c := range g.eyes.Pool.Around(g.world.Reaching(reach), g.turn()) {
		searched := tries <= 0 || len(g.places) == placesKept
		if searched && (isOccupied || ordered == nil) {
			break
		}
		if !c.Dangerous(now) || c.Platform != nil { // a vehicle has no head to keep down
			continue
		}

		inOrderedPlace := ordered != nil && now-c.Noticed < occupiedFor && g.isPartOf(ordered, c.Head)
		isOccupied = isOccupied || inOrderedPlace
		if !searched {
			tries -= g.considerContact(c, inOrderedPlace)
		}
	}
	return isOccupied
}

// isPartOf reports whether a spot belongs to the place that he has been given. Fire that is put on one part of a trench
// is also for the rest of it, as far back as it is safe for those who are clearing it.
func (g *Gunner) isPartOf(ordered *terrain.Place, spot terrain.Eye) bool {
	at := spot.Flat()
	if ordered.Bounds().Grow(aroundTargetM).Contains(at) && ordered.Dist(at) < aroundTargetM {
		return true
	}
	trench := g.world.Map.TrenchAt(at)
	if trench == nil || trench.Dist(ordered.At.Vec) > terrain.TrenchTakesInM {
		return false
	}
	return g.nearestFriendTo(spot) >= aheadOfFriendsM
}

// considerContact returns how many sight lines it took. A sound is too vague to fire at, unless he is under fire and
// has been given nothing better.
func (g *Gunner) considerContact(c *knowledge.Contact, inOrderedPlace bool) int {
	now := g.world.Now
	hasJustFired := now-c.Fired < firedFromFor
	isFree := g.posture.Conduct.Suppress == nil
	if c.Kind == event.BlipEnemy && (inOrderedPlace || hasJustFired && isFree) {
		return g.consider(firingPlace{at: c.Head, entity: c.Entity})
	}
	returnsFire := hasJustFired && now-g.self.Last.Threat.At < selfDefenceFor && isFree
	switch {
	case !returnsFire:
		return 0
	case c.Building == nil:
		return g.consider(firingPlace{at: c.Head, entity: c.Entity})
	default:
		g.considerLikelySpots(c.Building.Place)
		return triesPerSearch
	}
}

// consider keeps a place if the soldier could fire on it. It returns how many sight lines that took.
func (g *Gunner) consider(p firingPlace) int {
	m := g.world.Map
	rangeM := m.Decks.Apart(g.self.Pos.Vec, p.at.Flat())
	if len(g.places) == placesKept || rangeM > g.self.Arms.Weapon.RangeM || rangeM <= friendsAwayM {
		return 0
	}
	head := m.BodyAt(g.self.Pos, min(g.self.Stance, event.Kneeling)).Head()
	if m.InLineOfFire(head, p.at) {
		g.places = append(g.places, p)
	}
	return 1
}

func (g *Gunner) considerLikelySpots(target *terrain.Place) {
	if rooms := g.world.Map.RoomsIn(target); len(rooms) > 0 {
		g.considerWindows(target, rooms)
	} else {
		g.considerGround(target)
	}
}

// considerWindows picks among the windows that face the soldier, a different few each time.
func (g *Gunner) considerWindows(target *terrain.Place, rooms []*terrain.Room) {
	const (
		behindSillM = 0.4
		headM       = 1.3
		facesCos    = 0.3
	)
	m := g.world.Map
	tries := triesPerSearch
	from := m.Decks.FlatFrom(target.At.Vec, g.self.Pos.Vec)
	first := int(g.searchRoll(0) * float64(len(rooms)))
	for i := range rooms {
		room := rooms[(first+i)%len(rooms)]
		for j := range room.Windows {
			window := room.Windows[(j+g.turn())%len(room.Windows)]
			if tries > 0 && window.Out.Dot(window.At.Toward(from)) > facesCos {
				inside := window.At.Along(from.Toward(window.At), behindSillM)
				tries -= g.consider(firingPlace{at: m.EyeAt(inside.On(room.Floor.Surface), headM)})
			}
		}
	}
}

// considerGround picks spots along the banks, walls, hedges and ditches of a place, or with none anywhere in it.
func (g *Gunner) considerGround(target *terrain.Place) {
	const leastRadiusM = 10.0
	m := g.world.Map
	lines := slices.DeleteFunc(
		slices.Clone(m.Within(target.Bounds().Grow(leastRadiusM)).Legs),
		func(leg *terrain.Leg) bool {
			return !leg.Shields && !leg.Hides || target.Dist(leg.A) > leastRadiusM
		},
	)
	for try := 0; try < triesPerSearch && len(g.places) < placesKept; try++ {
		which, where := g.searchRoll(2*try), g.searchRoll(2*try+1)
		spot := target.At.Along(geom.Dir(360*which), where*max(leastRadiusM, target.Radius))
		switch {
		case len(lines) > 0:
			line := lines[int(which*float64(len(lines)))]
			spot = line.A.Lerp(line.B, where)
		case target.Outline != nil:
			spot = target.Outline.NearestEdge(g.self.Pos.Vec).Nearest(spot)
		case target.Path != nil:
			spot = target.Path.At(where * target.Path.Len())
		}
		g.consider(firingPlace{at: m.BodyAt(spot.On(geom.Ground), event.Standing).Head()})
	}
}

// searchRoll returns the n-th of the numbers that he picks spots by in this turn.
func (g *Gunner) searchRoll(n int) float64 {
	return g.world.Dice.Roll(int(g.self.ID), searchRoll+dice.Purpose(n), g.turn())
}
