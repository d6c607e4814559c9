package control

import (
	"cmp"
	"slices"

	"hotwash/ai/control/decision"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

func (p *person) offerCover(choice *decision.Choice) bool {
	pressingOn := p.urgent() || p.conduct().Assault && !p.arrived
	choice.Offer(takeCover).Given(underFire, p.underFire()).Given(mayStop, !pressingOn)
	if !choice.Open() {
		return false
	}
	if !p.arrived && !p.mayHalt(choice) {
		return false
	}
	return p.hasCoverNear(choice)
}

// hasCoverNear adds the conditions that he is in the open, and that there is cover which he can get to.
func (p *person) hasCoverNear(choice *decision.Choice) bool {
	const looksEvery = 3 * event.Second
	if !choice.AtMost(exposed, p.ownCover(), enoughCover).Open() {
		return false
	}
	if !p.makingForCover() && p.now() >= p.posture.coverSought {
		p.posture.cover = p.findCover()
		p.posture.coverSought = p.now() + looksEvery
	}
	cover := p.posture.cover
	if !choice.Given(coverFound, cover != geom.Pos{} && cover != p.self.Pos).Open() {
		return false
	}
	return choice.AtMost(coverNear, p.self.Pos.Dist(cover.Vec), coverWithinM).Open()
}

// ownCover is coverAt where he is. In a hole, however shallow, he counts on lying down.
func (p *person) ownCover() float64 {
	if p.world.Map.PitAt(p.self.Pos.Vec) != nil {
		return p.world.Cover(p.self.Last.Threat.From, p.world.Map.BodyAt(p.self.Pos, event.Prone))
	}
	return p.coverAt(p.self.Pos)
}

func (p *person) makingForCover() bool { return p.action == takeCover || p.action == crawlToCover }

// coverAt returns how much of him would be shielded from the last shot at him, if he knelt at a spot.
func (p *person) coverAt(at geom.Pos) float64 {
	return p.world.Cover(p.self.Last.Threat.From, p.world.Map.BodyAt(at, event.Kneeling))
}

// findCover returns the nearest free spot that shields a soldier from the last shot at him. Failing that, it returns
// the nearest that hides him, if he is in view where he is. With neither, it returns zero.
func (p *person) findCover() geom.Pos {
	here := p.self.Pos
	if here.Surface != geom.Ground {
		return geom.Pos{}
	}
	spots := p.refuges()
	for _, at := range spots {
		if p.coverAt(at) > enoughCover && p.canUse(at) {
			return at
		}
	}
	if p.hiddenAt(here) {
		return geom.Pos{}
	}
	for _, at := range spots {
		if p.hiddenAt(at) && p.canUse(at) {
			return at
		}
	}
	return geom.Pos{}
}

// refuges lists the spots near him that may shield or hide him, the nearest first.
func (p *person) refuges() []geom.Pos {
	const leastSlope = 0.03
	m, here := p.world.Map, p.self.Pos
	points := p.graph().CoverFrom(p.self.Last.Threat.From.Flat(), here.Vec, coverWithinM)

	// A fold in the ground, a patch of crops or the shadow of a far house has no edge to line up along, so he looks
	// all round.
	amongHouses := m.HasBuildingsWithin(geom.Around(here.Vec, 4*coverWithinM))
	onSlope := m.Gradient(here.Vec).Len() > leastSlope
	for _, distM := range [...]float64{coverWithinM / 2, coverWithinM - 1} {
		for deg := 0.0; deg < 360; deg += 45 {
			at := here.Along(geom.Dir(deg), distM)
			if onSlope || amongHouses || m.GrowthAt(at) != m.GrowthAt(here.Vec) {
				points = append(points, at)
			}
		}
	}

	slices.SortStableFunc(points, func(a, b geom.Vec) int { return cmp.Compare(here.Dist(a), here.Dist(b)) })
	spots := make([]geom.Pos, len(points))
	for i, at := range points {
		spots[i] = at.On(geom.Ground)
	}
	return spots
}

// canUse reports whether he can dash to a spot and have it to himself. At his post, he only takes one that he can fight
// from.
func (p *person) canUse(at geom.Pos) bool {
	m := p.world.Map
	if !p.graph().Clear(p.self.Pos, at) || p.taken(at) || p.isBarredFrom(at) {
		return false
	}
	return !p.arrived || m.Sight(m.BodyAt(at, event.Standing).Head(), p.self.Last.Threat.From) > 0
}

// hiddenAt reports whether whoever last shot at him could not see him, if he knelt at a spot.
func (p *person) hiddenAt(at geom.Pos) bool {
	m := p.world.Map
	return m.Shown(p.self.Last.Threat.From, m.BodyAt(at, event.Kneeling)) == 0
}

// coverAbout words where he is making for, such as "into cover in the ditch".
func (p *person) coverAbout() string {
	m, spot := p.world.Map, p.posture.cover
	shelter := m.Shelter(p.self.Last.Threat.From, m.BodyAt(spot, event.Kneeling))
	if shelter == "" {
		return "into cover"
	}
	if p.coverAt(spot) > enoughCover {
		return "into cover " + shelter.AsShelter()
	}
	return "out of sight " + shelter.AsShelter() + ", though that stops no bullets"
}

// postAbout words what he watches from his post, and what shelters him from that side.
func (p *person) postAbout() string {
	m, here := p.world.Map, p.self.Pos
	bearing := m.Bearing(here.Vec, p.watch.Flat())
	if here.Surface != geom.Ground {
		return bearing
	}
	shelter := m.Shelter(p.watch, m.BodyAt(here, event.Kneeling))
	switch {
	case shelter == "":
		return bearing
	case shelter.Traits().Shields:
		return bearing + " from " + shelter.AsShelter()
	default:
		return bearing + " from " + shelter.AsShelter() + ", which hides me but stops no bullets"
	}
}

// taken reports whether a friend is at a spot, or on his way into it.
func (p *person) taken(at geom.Pos) bool {
	for e := range p.world.Near(at.Vec, coverWithinM) {
		if e == p.self || e.Side != p.self.Side {
			continue
		}
		if e.Pos.Within(at.Vec, 1) {
			return true
		}
		friend := p.ai.personOf(e)
		if friend != nil && friend.makingForCover() && friend.posture.cover == at {
			return true
		}
	}
	return false
}
