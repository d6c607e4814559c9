package tactics

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// MarkHandedOver marks the casualties whom a vehicle has set down where it was sent, far from the rest of their unit.
func MarkHandedOver(k *knowledge.Side) {
	const (
		lyingM = 30.0
		farM   = 150.0
	)
	for i := range k.Members {
		m := &k.Members[i]
		delivered := m.Wounded() && m.Carrier == 0 && m.SetDown.For != nil && m.Pos.Within(m.SetDown.At, lyingM)
		m.HandedOver = delivered && !slices.ContainsFunc(k.Members, func(o knowledge.Member) bool {
			return o.Pool == m.Pool && o.Fit() && o.Pos.Within(m.Pos.Vec, farM)
		})
	}
}

// Patients returns the situation of the wounded whom the people are to look after when they are told to. Those are
// their own and any who lie among them or, if none of those needs it, the rest of the side's who can be reached.
// The urgent come first.
func (s Situation) Patients(needs func(*knowledge.Member) bool) Situation {
	const amongM = 40.0
	from := s.Centre()
	var near, far []event.EntityID
	for i := range s.Known.Members {
		m := &s.Known.Members[i]
		liesWounded := m.Wounded() && m.Vehicle.Platform == nil && m.Carrier == 0
		isMeant := s.Whose == nil || slices.Contains(s.Whose, m.Entity)
		if !liesWounded || !isMeant || m.HandedOver || !needs(m) {
			continue
		}
		switch {
		case slices.Contains(s.People, m.Entity):
			near = append(near, m.Entity)
		case !s.Graph.Connected(from, s.beside(m)):
		case m.Pos.Within(from.Vec, amongM):
			near = append(near, m.Entity)
		default:
			far = append(far, m.Entity)
		}
	}
	s.People = near
	if near == nil {
		s.People = far
	}
	s.sortByUrgency(s.People)
	return s
}

func (s Situation) sortByUrgency(wounded []event.EntityID) {
	rank := func(id event.EntityID) int {
		if s.Known.Member(id).Urgent {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(wounded, func(a, b event.EntityID) int { return rank(a) - rank(b) })
}

// Bleeding returns the situation of the patients whose wounds are not dressed.
func (s Situation) Bleeding() Situation {
	return s.Patients(func(m *knowledge.Member) bool { return !m.Treated })
}

// ToBring returns the situation of the patients who are not at a place, or for a vehicle not aboard.
func (s Situation) ToBring(to *terrain.Place) Situation {
	return s.Patients(func(m *knowledge.Member) bool { return to.Kind == terrain.KindVehicle || !GotTo(m, to) })
}

func (s Situation) woundedAfoot() []event.EntityID {
	wounded := s.Only(func(m *knowledge.Member) bool { return m.Wounded() && m.Carrier == 0 && !m.HandedOver }).People
	s.sortByUrgency(wounded)
	return wounded
}

// beside returns a spot from which someone can be tended.
func (s Situation) beside(m *knowledge.Member) geom.Pos {
	at, _ := s.Graph.Nearest(m.Pos, 3, func(geom.Pos) bool { return true })
	return at
}

// nearestFree returns the post of the man who is nearest to a point, among those with the fewest errands.
func (s Situation) nearestFree(posts []directive.Post, at geom.Pos, able func(*knowledge.Member) bool) *directive.Post {
	const stairsM = 20
	var candidates []*directive.Post
	for i := range posts {
		m := s.Known.Member(posts[i].Entity)
		if m.Afoot() && m.Vehicle.Platform == nil && !m.Escorting && able(m) {
			candidates = append(candidates, &posts[i])
		}
	}
	return least(candidates, func(p *directive.Post) float64 {
		m := s.Known.Member(p.Entity)
		cost := m.Pos.Dist(at.Vec)
		if m.Pos.Surface != at.Surface {
			cost += stairsM
		}
		return cost + geom.Mul(terrain.MaxSizeM, float64(len(p.Errands)))
	})
}

// assignWounded has the nearest men dress some casualties. If deliver is not nil, they also carry each to where that
// says.
func (s Situation) assignWounded(
	posts []directive.Post,
	wounded []event.EntityID,
	deliver func(*directive.Post) directive.Errand,
) {
	for _, id := range wounded {
		patient := s.Known.Member(id)
		at := s.beside(patient)
		canCome := func(m *knowledge.Member) bool { return s.Graph.Connected(m.Pos, at) }
		post := s.nearestFree(posts, at, canCome)
		medic := s.nearestFree(
			posts,
			at,
			func(m *knowledge.Member) bool { return m.Trade == catalog.Medic && canCome(m) },
		)
		if deliver == nil && medic != nil && len(medic.Errands) == 0 {
			post = medic
		}
		if post == nil {
			continue
		}
		if !patient.Treated && (deliver == nil || !s.UnderFire()) {
			post.Errands = append(post.Errands, directive.Errand{Job: directive.DressWound, At: at, Who: id})
		}
		if deliver != nil {
			post.Errands = append(post.Errands, directive.Errand{Job: directive.PickUp, At: at, Who: id}, deliver(post))
		}
	}
	for i := range posts {
		dressFirst(posts[i].Errands)
	}
}

// dressFirst has a man with several casualties stop all their bleeding before he carries any.
func dressFirst(errands []directive.Errand) {
	rank := func(e directive.Errand) int {
		if e.Job == directive.DressWound {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(errands, func(a, b directive.Errand) int { return rank(a) - rank(b) })
}

// OutOfDanger keeps those who lie out of the view of any enemy close enough to hit a man who knelt by them. If their
// helpers are out of his view too, there must also be a way between that is.
func (s Situation) OutOfDanger(helpers Situation) Situation {
	if len(s.People) == 0 {
		return s
	}
	from, threats := helpers.Centre(), s.Threats()
	isCovered := func(at geom.Pos) bool {
		head := s.Map.BodyAt(at, event.Kneeling).Head()
		return slices.ContainsFunc(threats, func(t terrain.Threat) bool {
			return t.At.Within(at.Vec, t.RangeM/2) && t.Sight(s.Map, head) > 0
		})
	}
	return s.Only(func(m *knowledge.Member) bool {
		return !isCovered(m.Pos) && (isCovered(from) || !s.Finder.CrossesFire(from, m.Pos, threats))
	})
}

// BringWounded has some of those who are going to posts take the wounded along.
func (s Situation) BringWounded(posts []directive.Post) []directive.Post {
	return s.bring(posts, s.woundedAfoot())
}

// RescueWounded is BringWounded for a unit that may be under the enemy's guns. It leaves
// those who lie in his view, since each man who went for one would be the next casualty.
func (s Situation) RescueWounded(posts []directive.Post) []directive.Post {
	lying := s
	lying.People = s.woundedAfoot()
	return s.bring(posts, lying.OutOfDanger(s).People)
}

func (s Situation) bring(posts []directive.Post, wounded []event.EntityID) []directive.Post {
	posts = slices.Clone(posts)
	s.assignWounded(posts, wounded, func(p *directive.Post) directive.Errand {
		return directive.Errand{Job: directive.PutDown, At: p.At}
	})
	return posts
}

// PostsToAid has the nearest men dress the wounds of some patients, and come back.
func (s Situation) PostsToAid(patients Situation) []directive.Post {
	posts := s.PostsInPlace((*knowledge.Member).Afoot)
	s.assignWounded(posts, patients.People, nil)
	return posts
}

// PostsForOne leaves the people where they are, and gives an errand to the first of them.
func (s Situation) PostsForOne(e directive.Errand) []directive.Post {
	posts := s.PostsInPlace(isOnFoot)
	if len(posts) > 0 {
		posts[0].Errands = []directive.Errand{e}
	}
	return posts
}

// PostsForAll leaves the people where they are, and gives each of them an errand.
func (s Situation) PostsForAll(e directive.Errand) []directive.Post {
	posts := s.PostsInPlace(isOnFoot)
	for i := range posts {
		posts[i].Errands = []directive.Errand{e}
	}
	return posts
}

func isOnFoot(m *knowledge.Member) bool { return m.Afoot() && m.Vehicle.Platform == nil }

// PostsToCarry has the nearest men carry the wounded to a place, and come back.
func (s Situation) PostsToCarry(to *terrain.Place) []directive.Post {
	posts := s.PostsInPlace((*knowledge.Member).Afoot)
	spots := s.PostsAt(to)
	n := 0
	s.assignWounded(posts, s.ToBring(to).People, func(*directive.Post) directive.Errand {
		n++
		return directive.Errand{Job: directive.PutDown, At: spots[n%len(spots)].At}
	})
	return posts
}

// PostsToThrow has the men nearest to a place throw at it, as far as they can. Smoke is spread across the way to it.
func (s Situation) PostsToThrow(use catalog.Use, count int, at *terrain.Place) []directive.Post {
	const smokeApartM = 15.0
	posts := s.PostsInPlace((*knowledge.Member).Afoot)
	for i := range count {
		post := s.nearestFree(posts, at.At, func(o *knowledge.Member) bool { return o.Kit[use] > 0 })
		if post == nil {
			break
		}
		if use == catalog.Grenade && !post.At.Within(at.At.Vec, catalog.ThrowM) {
			post.At = s.Known.Member(s.nearestFirst(s.Fit(), at.At.Vec)[0]).Pos // or it would fall short, among friends
		}
		aim := post.At.Step(at.At.Vec, catalog.ThrowM)
		if use == catalog.Smoke {
			aim = aim.Along(post.At.Toward(at.At.Vec).Right(), (float64(i)-geom.Mul(0.5, float64(count-1)))*smokeApartM)
		}
		on := geom.Ground
		if aim == at.At.Vec {
			on = at.At.Surface
		}
		post.Errands = append(post.Errands, directive.Errand{
			Job:      directive.Launch,
			Munition: use,
			Aim:      aim.On(on),
		})
	}
	return posts
}

// PostsToResupply has each man draw ammunition at a place, and then stand by near it.
func (s Situation) PostsToResupply(at *terrain.Place) []directive.Post {
	posts := s.PostsAt(at)
	for i := range posts {
		posts[i].Errands = []directive.Errand{{Job: directive.DrawAmmo, At: posts[i].At}}
	}
	return posts
}

// WallBefore returns the point at which a wall stands between the people and a place, or else comes nearest to the
// place.
func (s Situation) WallBefore(p *terrain.Place) (geom.Vec, bool) {
	const nearM = 25.0
	way := geom.Segment{A: p.At.Vec, B: s.Centre().Vec}
	nearest := 2.0
	if leg, found := s.Map.NearestWall(p.At.Vec); found && leg.Dist(p.At.Vec) < 3 {
		return leg.Nearest(p.At.Vec), true
	}
	for _, w := range s.Map.Walls {
		for leg := range w.Path.Legs() {
			if t, crossed := way.Crosses(leg); crossed {
				nearest = min(nearest, t)
			}
		}
	}
	if nearest <= 1 {
		return way.A.Lerp(way.B, nearest), true
	}
	leg, found := s.Map.NearestWall(p.At.Vec)
	return leg.Nearest(p.At.Vec), found && p.Dist(leg.Nearest(p.At.Vec)) < nearM
}

// PostsToBreach lines the people up along a wall, clear of a point on it, while one lays a charge there.
func (s Situation) PostsToBreach(at geom.Vec) []directive.Post {
	const (
		fromWallM = 1.2
		clearM    = 7.0
	)
	p := s.newPlanner()
	leg, _ := s.Map.NearestWall(at)
	along := leg.A.Toward(leg.B)
	out := along.Right()
	if out.Dot(p.from.Sub(at)) < 0 {
		out = out.Scale(-1)
	}
	for i := 0.0; !p.full(); i++ {
		along = along.Scale(-1)
		spot := at.Along(out, fromWallM).Along(along, clearM+geom.Mul(i, 0.7))
		p.give(spot.On(geom.Ground), 30, p.sector(spot, along))
	}
	foot, _ := s.Graph.Nearest(at.Along(out, fromWallM).On(geom.Ground), 3, func(q geom.Pos) bool {
		return s.Graph.Connected(p.from, q)
	})
	post := s.nearestFree(p.posts, foot, func(m *knowledge.Member) bool { return m.Kit[catalog.Charge] > 0 })
	if post != nil {
		lay := directive.Errand{
			Job:      directive.Launch,
			At:       foot,
			Munition: catalog.Charge,
			Aim:      at.On(geom.Ground),
		}
		post.Errands = []directive.Errand{lay}
	}
	return p.posts
}

// AmmunitionGap returns how far the man with least is below the rest who have his weapon, as a share of a full load.
func (s Situation) AmmunitionGap() float64 {
	gap := 0.0
	for _, id := range s.Fit() {
		m := s.Known.Member(id)
		rounds := 0
		alike := s.Only(func(o *knowledge.Member) bool {
			return o.Weapon == m.Weapon && !o.Surrendered && o.Pos.Within(m.Pos.Vec, knowledge.PassedAlongM)
		})
		for _, other := range alike.People {
			rounds += s.Known.Member(other).Ammo
		}
		if 2*m.Ammo < m.Issued {
			gap = max(gap, (float64(rounds)/float64(alike.FitCount())-float64(m.Ammo))/float64(m.Issued))
		}
	}
	return gap
}

// HasSupplies reports whether there is ammunition at a place: in the side's stores, or on a vehicle that stands there.
func (s Situation) HasSupplies(p *terrain.Place) bool {
	for i := range s.Known.Members {
		m := &s.Known.Members[i]
		if m.Vehicle.Stores && m.Vehicle.AtRest && m.Fit() && p.Dist(m.Pos.Vec) <= atPlaceM {
			return true
		}
	}
	return slices.ContainsFunc(s.Known.Supplies, func(store *terrain.Place) bool {
		return p.Dist(store.At.Vec) <= atPlaceM
	})
}

// PrisonersAt lists the enemies near the people who have given up, and whom nobody has taken in charge.
func (s Situation) PrisonersAt(withinM float64) (prisoners []*knowledge.Contact) {
	from := s.Centre()
	for i := range s.Pool.Contacts {
		c := &s.Pool.Contacts[i]
		if c.Prisoner && c.Pos.Within(from.Vec, withinM) && s.Graph.Connected(from, c.Pos) {
			prisoners = append(prisoners, c)
		}
	}
	return prisoners
}

// PostsToEscort has some of the most junior men fetch the prisoners who are within a distance, take them to a place,
// and come back. It gives nobody else a post.
func (s Situation) PostsToEscort(to *terrain.Place, withinM float64) []directive.Post {
	const (
		prisonersEach = 5
		leastGuards   = 2
	)
	prisoners := s.PrisonersAt(withinM)
	posts := s.PostsInPlace(func(m *knowledge.Member) bool {
		return isOnFoot(m) && !m.Escorting && m.Heavy == nil && !s.isGunner(m.Entity)
	})
	guards := min(len(posts), len(prisoners), max(leastGuards, len(prisoners)/prisonersEach))
	posts = posts[len(posts)-guards:]

	for _, c := range prisoners {
		at, _ := s.Graph.Nearest(c.Pos, 3, func(geom.Pos) bool { return true })
		if guard := s.nearestFree(posts, at, func(*knowledge.Member) bool { return true }); guard != nil {
			guard.Errands = append(guard.Errands, directive.Errand{Job: directive.TakePrisoner, At: at, Who: c.Entity})
		}
	}
	for i, spot := range s.PostsAt(to)[:guards] {
		posts[i].Errands = append(posts[i].Errands, directive.Errand{Job: directive.HandOver, At: spot.At})
	}
	return posts
}
