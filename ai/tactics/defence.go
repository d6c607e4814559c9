package tactics

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file is how a leader sites a defence.

// approachM is how far out an approach is taken to be, when all that is known is its direction.
const approachM = 200.0

// PostsToDefend sites the people in a place: in its fieldworks, at the windows of its buildings, along it if it is a
// line or has an edge, and otherwise across it.
//
// They face a direction, or with nil the nearest known enemy. If there is neither, they
// face all round.
func (s Situation) PostsToDefend(place *terrain.Place, facing *geom.Vec) []directive.Post {
	p := s.newPlanner()
	threats := s.Threats()
	if facing != nil {
		approach := s.threat(place.At.Along(*facing, place.Radius+approachM), nil)
		threats = slices.Insert(threats, 0, approach)
	}
	if len(threats) > 0 {
		p.front = &threats[0].At
	}

	p.manFieldworks(place)
	if rooms := s.Rooms(place); len(rooms) > 0 {
		p.manWindows(place, threats, facesAny)
		p.fillRooms(rooms)
	}
	isOpenGround := place.Kind != terrain.KindWay && place.Outline == nil && place.Building == nil
	if isOpenGround && p.front != nil {
		p.lineAcross(place)
	} else {
		p.ring(place)
	}
	return p.posts
}

// lineAcross posts everyone who is left in a line through a place, square to the front.
func (p *planner) lineAcross(place *terrain.Place) {
	out := place.At.Toward(*p.front)
	line := p.newFiringLine()
	for !p.full() {
		spot := place.At.Along(out.Right(), line.nextOffsetM()).Along(out, -p.stagger())
		line.man(spot, out, max(coverM, min(place.Radius, overflowM)))
	}
}

// firingLine hands out the posts of a defended line, from its left end to its right.
type firingLine struct {
	*planner
	// first is how many had posts already, and count how many the line has.
	first, count int
	apartM       float64
}

func (p *planner) newFiringLine() *firingLine {
	const apartM = 6.0
	return &firingLine{planner: p, first: len(p.posts), count: len(p.people) - len(p.posts), apartM: apartM}
}

// nextOffsetM returns how far the next post is to the right of the line's middle.
func (l *firingLine) nextOffsetM() float64 {
	if v := l.Vehicle(); v != nil {
		return v.Vehicle.AbreastM
	}
	return geom.Mul(float64(len(l.posts)-l.first)+0.5-geom.Mul(0.5, float64(l.count)), l.apartM)
}

// man fills the next post, near a spot. The man at each end watches his own flank. A gun goes next to him and fires
// across the front, so that the two guns' sectors interlock and take an attacker from the side.
func (l *firingLine) man(spot, out geom.Vec, searchM float64) {
	const (
		leastForSectors = 6
		flankDeg        = 45.0
		acrossDeg       = 25.0
	)
	fromLeft := len(l.posts) - l.first
	fromEnd, outward := fromLeft, -1.0
	if fromRight := l.count - 1 - fromLeft; fromRight < fromLeft {
		fromEnd, outward = fromRight, 1
	}

	post := spot.On(geom.Ground)
	watch := l.sector(spot, out)
	sector := watch
	isGun := l.count >= leastForSectors && fromEnd == 1
	l.nextIsNearestOf(post, isGun)
	switch {
	case isGun:
		sector = l.sector(spot, out.Turned(-outward*acrossDeg))
	case l.count >= leastForSectors && fromEnd == 0:
		sector = l.sector(spot, out.Turned(outward*flankDeg))
	}
	l.giveFighting(post, watch, searchM, l.sees(watch))
	l.posts[len(l.posts)-1].Watch = sector
}

func (s Situation) isGunner(id event.EntityID) bool {
	weapon := s.Known.Catalog.Weapon(s.Known.Member(id).Weapon)
	return weapon != nil && weapon.Automatic
}

// nextIsNearestOf is nextIsNearest among the gunners, or else among the others, if any of that sort are left.
func (p *planner) nextIsNearestOf(at geom.Pos, gunners bool) {
	p.nextIsCheapest(func(id event.EntityID) float64 {
		if p.isGunner(id) != gunners {
			return p.effortTo(id, at) + terrain.MaxSizeM
		}
		return p.effortTo(id, at)
	})
}

// AlternatePosition returns another sheltered spot of a place, well away from where the people are, that also bears on
// the nearest enemy. It is nil if there is none.
func (s Situation) AlternatePosition(place *terrain.Place) *terrain.Place {
	const (
		leastM    = 35.0
		mostM     = 100.0
		mostShown = 0.3
		insideM   = 3.0
	)
	from, threats := s.Centre(), s.Threats()
	if len(threats) == 0 || from.Surface != geom.Ground {
		return nil
	}
	enemy := threats[0]

	var candidates []candidate
	for _, at := range s.spotsNear(from.Vec, mostM, enemy.At, 0) {
		if at.Within(from.Vec, leastM) || place.Dist(at.Vec) > insideM {
			continue
		}
		isSheltered := s.Map.Shown(enemy.Eye(s.Map, at.Vec), s.Map.BodyAt(at, event.Kneeling)) <= mostShown
		if isSheltered && enemy.SeenFrom(s.Map, s.Map.BodyAt(at, event.Standing).Head()) {
			candidates = append(candidates, candidate{at: at, cost: at.Dist(from.Vec)})
		}
	}
	return s.bestToReach(candidates, threats)
}
