package terrain

import (
	"cmp"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// Eye is a point in the air, indoors if it has a floor.
type Eye struct {
	geom.Vec3
	Floor *Floor
}

// EyeAt returns the point a height above a position.
func (m *Map) EyeAt(p geom.Pos, heightM float64) Eye {
	return Eye{p.At(m.Z(p) + heightM), m.Floor(p.Surface)}
}

// Raised returns the point some way above the eye.
func (e Eye) Raised(byM float64) Eye { return Eye{Vec3: e.Flat().At(e.Z + byM), Floor: e.Floor} }

// Building returns the building that the eye is in, or nil.
func (e Eye) Building() *Building {
	if e.Floor == nil {
		return nil
	}
	return e.Floor.Building
}

// Sight returns how clearly one point is seen from another: 0 when it is hidden, 1 through open air, and between them
// through what grows. Sight does not pass through a building that neither point is in.
//
// It is not the same both ways. A man close behind a hedge, or just inside a wood, sees out and is not seen.
func (m *Map) Sight(from, to Eye) float64 { return m.clarity(from, to, forSight) }

// InLineOfFire reports whether a bullet could go from one point to another. A hedge, crops and scrub do not stop one.
func (m *Map) InLineOfFire(from, to Eye) bool { return m.clarity(from, to, forBullet) > 0 }

func (m *Map) clarity(from, to Eye, bullet bool) float64 {
	if len(m.Ships) == 0 || from.Flat().Berth() == to.Flat().Berth() {
		return m.clarityOneWay(from, to, bullet)
	}
	// From one ship to another or to the land, each end has its own things to see past.
	return min(
		m.clarityOneWay(from, m.EyeFrom(from.Flat(), to), bullet),
		m.clarityOneWay(to, m.EyeFrom(to.Flat(), from), bullet),
	)
}

func (m *Map) clarityOneWay(from, to Eye, bullet bool) float64 {
	r := ray{bullet: bullet}
	r.aim(from, to)
	m.trace(&r, from.Floor, to.Floor)
	return r.clarity()
}

// trace follows a ray whose ends may be on floors.
func (m *Map) trace(r *ray, from, to *Floor) {
	if r.own[0] != nil && r.own[0] == r.own[1] {
		if from != to || m.hitsWalls(r, from) {
			r.block(FeatureBuilding)
		}
		return
	}
	if m.hitsWalls(r, from) || m.hitsWalls(r, to) {
		r.block(FeatureBuilding)
		return
	}
	m.traceOutdoors(r)
}

// hitsWalls reports whether the ray meets any of a floor's walls other than at
// an opening. A ray that leaves through the ceiling misses the openings too.
func (m *Map) hitsWalls(r *ray, f *Floor) bool {
	if f == nil {
		return false
	}
	way := r.B.Sub(r.A)
	for i := range f.Walls {
		wall := &f.Walls[i]
		if way.Cross(wall.A.Sub(r.A))*way.Cross(wall.B.Sub(r.A)) > 1e-6 { // both its ends are to one side
			continue
		}
		t, crossed := r.Crosses(wall.Segment)
		if crossed && !m.openAt(wall, r.A.Lerp(r.B, t), r.z(t)-f.Z) {
			return true
		}
	}
	return false
}

func (m *Map) openAt(w *RoomWall, p geom.Vec, height float64) bool {
	for _, o := range w.Openings {
		if height >= o.Bottom && height <= o.Top && o.At.Within(p, o.Width/2) {
			return !m.Shut(o.Portal)
		}
	}
	return false
}

// Threat is a known or suspected enemy. One in a building may be at any of its windows.
type Threat struct {
	At       geom.Vec
	Building *Building
	// RangeM is how far off it is dangerous.
	RangeM float64
}

// Sight returns how clearly the threat sees a point.
func (t Threat) Sight(m *Map, to Eye) float64 {
	if t.Building == nil {
		return m.Sight(t.Eye(m, to.Flat()), to)
	}
	if to.Floor != nil || to.Flat().Berth() != t.Building.At.Berth() {
		return 0
	}
	clearest := 0.0
	for _, eye := range t.eyesAlongFront(m, to.Flat()) {
		clearest = max(clearest, m.sightFromWall(t.Building, eye, to))
		if clearest == 1 {
			break
		}
	}
	return clearest
}

// sightFromWall is Sight from a point on the outside of a building, which is itself no obstacle.
func (m *Map) sightFromWall(b *Building, from, to Eye) float64 {
	var r ray
	r.aim(from, to)
	r.own[0] = b
	m.traceOutdoors(&r)
	return r.clarity()
}

// eyesAlongFront returns the middle and the two ends of a building's front, as it is seen from a point. Each of them
// looks down a different gap between the houses opposite.
func (t Threat) eyesAlongFront(m *Map, toward geom.Vec) [3]Eye {
	const insetShare = 0.85 // since no window is at the very corner
	nearest := t.Eye(m, toward)
	across := t.Building.At.Toward(toward).Right()
	left, right := nearest.Flat(), nearest.Flat()
	for _, corner := range t.Building.Outline {
		if corner.Dot(across) < left.Dot(across) {
			left = corner
		}
		if corner.Dot(across) > right.Dot(across) {
			right = corner
		}
	}
	eyeNear := func(end geom.Vec) Eye { return Eye{Vec3: nearest.Flat().Lerp(end, insetShare).At(nearest.Z)} }
	return [3]Eye{nearest, eyeNear(left), eyeNear(right)}
}

// Eye returns where the threat would look at a point from. In a building, that is the nearest wall of its top floor.
func (t Threat) Eye(m *Map, toward geom.Vec) Eye {
	if t.Building == nil {
		return m.BodyAt(t.At.On(geom.Ground), event.Standing).Head()
	}
	const outsideM = 0.05
	wall := t.Building.Outline.NearestEdge(toward).Nearest(toward)
	return Eye{Vec3: wall.Step(toward, outsideM).At(t.Building.Top() - StoreyM/2)}
}

// Screen returns the feature that hides a point outdoors from an eye, or "" if the point is in sight.
func (m *Map) Screen(from, to Eye) Feature {
	const glimpse = 0.2 // a view that is less clear than this hardly counts
	var r ray
	r.aim(m.EyeFrom(to.Flat(), from), to)
	m.trace(&r, from.Floor, to.Floor)
	if r.clarity() >= glimpse {
		return ""
	}
	if pit := m.PitAt(to.Flat()); pit != nil && to.Z < m.Height(to.Flat()) {
		return pit.Feature()
	}
	if leg := m.LegAt(to.Flat()); leg != nil && leg.Sunken && to.Z < m.Height(to.Flat()) {
		return leg.Feature
	}
	return r.by
}

// FaceOf returns the part of a place to look for from a point. That is the place itself, unless it is an area whose
// middle is hidden: then it is its nearest building, or else the nearest spot on its edge.
func (m *Map) FaceOf(p *Place, from geom.Vec) *Place {
	head := func(at geom.Vec) Eye { return m.BodyAt(at.On(geom.Ground), event.Standing).Head() }
	if p.Kind != KindArea || p.Dist(from) == 0 || m.Sight(head(from), head(p.At.Vec)) > 0 {
		return p
	}

	if houses := m.BuildingsIn(p); len(houses) > 0 {
		nearer := func(a, b *Building) int { return cmp.Compare(a.At.Dist(from), b.At.Dist(from)) }
		return slices.MinFunc(houses, nearer).Place
	}
	if p.Outline != nil {
		return Point(p.Outline.NearestEdge(from).Nearest(from).On(geom.Ground), p.Spoken)
	}
	return p
}

// SeenFrom reports whether the threat, or any of its building, can be seen from a point outdoors.
func (t Threat) SeenFrom(m *Map, from Eye) bool {
	if t.Building != nil && (from.Floor != nil || from.Flat().Berth() != t.Building.At.Berth()) {
		return false
	}
	return m.Sight(from, t.Eye(m, from.Flat())) > 0
}
