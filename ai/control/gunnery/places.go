package gunnery

import (
	"hotwash/ai/directive"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

const (
	// A place is worth suppressing for this long after an enemy fired from it, or under orders after one was there.
	firedFromFor = 15 * event.Second
	occupiedFor  = 3 * event.Minute
	// triesPerSearch bounds the sight lines that one search for firing places may test.
	triesPerSearch = 6
	// aroundTargetM is how far outside the place that he is ordered to suppress an enemy still counts as in it.
	aroundTargetM = 25.0
)

// firingPlace is somewhere that an enemy fires from, or may. It has no entity if it is only a likely window.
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
	g.placesSought = now + 3*event.Second
	g.places = g.places[:0]

	ordered := g.posture.Suppress
	reach := geom.Around(g.self.Pos.Vec, g.self.Arms.Weapon.RangeM)
	var orderedBox geom.Box
	if ordered != nil {
		orderedBox = ordered.Bounds().Grow(aroundTargetM)
		reach = reach.With(orderedBox.Min).With(orderedBox.Max)
	}

	// Unless his weapon is free, he fires on mere windows only once an enemy is known to be in the place.
	mayGuess := g.rule == directive.WeaponsFree
	tries := triesPerSearch
	for c := range g.eyes.Pool.Around(g.world.Reaching(reach), int(g.self.ID)) { // each starts at his own
		searched := tries == 0 || len(g.places) == placesKept
		if searched && (mayGuess || ordered == nil) {
			break
		}
		if !c.Dangerous(now) || c.Platform != nil { // a vehicle has no head to keep down
			continue
		}

		inOrderedPlace := ordered != nil && now-c.Noticed < occupiedFor &&
			orderedBox.Contains(c.Pos.Vec) && ordered.Dist(c.Pos.Vec) < aroundTargetM
		mayGuess = mayGuess || inOrderedPlace
		worthIt := inOrderedPlace || now-c.Fired < firedFromFor
		if c.Kind == event.BlipEnemy && worthIt && tries > 0 {
			tries -= g.consider(firingPlace{at: c.Head, entity: c.Entity})
		}
	}
	if ordered != nil && mayGuess && len(g.places) == 0 {
		g.considerWindows(ordered)
	}
}

// placesKept is enough for him to have another when the first is unsafe.
const placesKept = 2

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

// considerWindows picks among the windows that face the soldier, a different few each time.
func (g *Gunner) considerWindows(target *terrain.Place) {
	const (
		behindSillM = 0.4
		headM       = 1.3
	)
	m := g.world.Map
	rooms := m.RoomsIn(target)
	tries := triesPerSearch
	from := m.Decks.FlatFrom(target.At.Vec, g.self.Pos.Vec)
	turn := int(g.self.ID) + int(g.world.Now/(12*event.Second))
	for i := range rooms {
		room := rooms[(i+turn*5)%len(rooms)]
		for j := range room.Windows {
			window := room.Windows[(j+turn)%len(room.Windows)]
			if tries > 0 && window.Out.Dot(window.At.Toward(from)) > 0.3 {
				inside := window.At.Along(from.Toward(window.At), behindSillM)
				tries -= g.consider(firingPlace{at: m.EyeAt(inside.On(room.Floor.Surface), headM)})
			}
		}
	}
	if len(rooms) == 0 && g.rule == directive.WeaponsFree {
		spot := target.At.Along(geom.Dir(float64(turn*137%360)), target.Radius/2)
		g.consider(firingPlace{at: m.EyeAt(spot.On(geom.Ground), 1)})
	}
}
