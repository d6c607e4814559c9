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
	now := g.World.Now
	if now < g.placesSought {
		return
	}
	g.placesSought = now + 3*event.Second
	g.places = g.places[:0]
	ordered := g.posture.Suppress
	hostile := g.rule == directive.WeaponsFree
	tries := triesPerSearch
	reach := geom.Around(g.Pos.Vec, g.Weapon.RangeM)
	var target geom.Box
	if ordered != nil {
		target = ordered.Bounds().Grow(aroundTargetM)
		reach = reach.With(target.Min).With(target.Max)
	}
	for c := range g.Pool.Around(g.World.Reaching(reach), int(g.ID)) { // each starts at his own, to spread the fire
		if (hostile || ordered == nil) && (tries == 0 || len(g.places) == 2) {
			break
		}
		if c.Kind == event.BlipCivilian || !c.Dangerous(now) || c.Model != nil { // a vehicle has no head to keep down
			continue
		}
		inTarget := ordered != nil && now-c.Noticed < occupiedFor && target.Contains(c.Pos.Vec) && ordered.Dist(c.Pos.Vec) < aroundTargetM
		hostile = hostile || inTarget
		if c.Kind == event.BlipEnemy && (inTarget || now-c.Fired < firedFromFor) && tries > 0 {
			tries -= g.consider(firingPlace{c.Head, c.Entity})
		}
	}
	if ordered != nil && hostile && len(g.places) == 0 {
		g.considerWindows(ordered)
	}
}

// consider keeps a place if the soldier could fire on it. It returns how many sight lines that took.
func (g *Gunner) consider(p firingPlace) int {
	m := g.World.Map
	rangeM := m.Decks.Apart(g.Pos.Vec, p.at.Flat())
	if len(g.places) == 2 || rangeM > g.Weapon.RangeM || rangeM <= friendsAwayM {
		return 0
	}
	if m.Sight(m.BodyAt(g.Pos, min(g.Stance, event.Kneeling)).Head(), p.at) > 0 {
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
	m := g.World.Map
	rooms := m.RoomsIn(target)
	tries := triesPerSearch
	from := m.Decks.FlatFrom(target.At.Vec, g.Pos.Vec)
	turn := int(g.ID) + int(g.World.Now/(12*event.Second))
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
