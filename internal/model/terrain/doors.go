package terrain

import (
	"slices"

	"hotwash/internal/base/geom"
)

// WithDoors returns a map on which shut doors block sight. shut is indexed by portal id; with nil, every door is open.
// The map keeps the slice, so it sees later changes to it. It shares all else with m.
func (m *Map) WithDoors(shut []bool) *Map {
	with := *m
	with.shut = shut
	return &with
}

// Shut reports whether a portal, which may be nil, is a door that is shut.
func (m *Map) Shut(p *Portal) bool { return p != nil && m.shut != nil && m.shut[p.ID] }

// SetShut shuts or opens a door of a map from WithDoors, and reports whether that changed anything.
func (m *Map) SetShut(p *Portal, shut bool) bool {
	if p.Stairs || m.shut == nil || m.shut[p.ID] == shut {
		return false
	}
	m.shut[p.ID] = shut
	return true
}

// Fork returns a map with doors and decks of its own. Those are all that can change, so it shares the rest with m.
func (m *Map) Fork() *Map {
	fork := *m
	fork.shut = slices.Clone(m.shut)
	fork.Decks = slices.Clone(m.Decks)
	return &fork
}

// Doors returns a slice for WithDoors in which every door is shut, or every door is open.
func (m *Map) Doors(shut bool) []bool {
	marks := make([]bool, len(m.portals))
	for i, p := range m.portals {
		marks[i] = shut && !p.Stairs
	}
	return marks
}

// PortalsNear lists the doors and stairs of the room that someone is in, or outdoors the doors of the buildings beside
// him.
func (m *Map) PortalsNear(p geom.Pos) (near []*Portal) {
	if r := m.RoomAt(p); r != nil {
		return r.Portals
	}
	for _, b := range m.bucketAt(p.Vec).buildings {
		near = append(near, b.Exits...)
	}
	return near
}

// DoorAhead returns the door that someone could reach out to, or nil.
func (m *Map) DoorAhead(p geom.Pos, facing geom.Vec) (door *Portal) {
	const reachM = 2.4
	most := 0.3
	for _, portal := range m.PortalsNear(p) {
		ahead := p.Toward(portal.At).Dot(facing)
		if !portal.Stairs && p.Within(portal.At, reachM) && ahead > most {
			door, most = portal, ahead
		}
	}
	return door
}

// SurfaceAt returns the surface at a point on the way through the portal. The surface changes at the wall, or half way
// up the stairs.
func (p *Portal) SurfaceAt(at geom.Vec) geom.Surface {
	switch {
	case p.Stairs && at.Dist(p.Ends[0].Vec) < at.Dist(p.Ends[1].Vec), !p.Stairs && !p.Rooms[1].Outline.Contains(at):
		return p.Ends[0].Surface
	default:
		return p.Ends[1].Surface
	}
}

// EyeIn returns a point in the air, with the floor that it is on if it is inside a building.
func (m *Map) EyeIn(p geom.Vec3) Eye {
	b := m.BuildingAt(p.Flat())
	if b != nil && p.Z < b.Top() {
		return Eye{p, b.Floors[max(0, int((p.Z-b.Base)/StoreyM))]}
	}
	return Eye{Vec3: p}
}

// Cast follows a line from an eye for at most a distance. It returns the last point before anything solid, and whether
// it met any.
func (m *Map) Cast(from Eye, headingDeg, pitchDeg, mostM float64) (end Eye, met bool) {
	const stepM = 0.2
	dir := geom.Dir(headingDeg)
	// slope.X is the sine of the pitch, and slope.Y is its cosine.
	slope := geom.Dir(pitchDeg)
	end = from
	for d := stepM; d < mostM; d += stepM {
		over := from.Flat().Along(dir, geom.Mul(d, slope.Y))
		next := m.EyeIn(over.At(from.Z + geom.Mul(d, slope.X)))
		throughRoof := end.Building() != next.Building() && max(end.Z, next.Z) >= max(end.top(), next.top())
		if next.Z < m.Z(next.Pos()) || m.Sight(end, next) == 0 || throughRoof {
			return end, true
		}
		end = next
	}
	return end, false
}

// Pos returns the position under the eye.
func (e Eye) Pos() geom.Pos {
	if e.Floor == nil {
		return e.Flat().On(geom.Ground)
	}
	return e.Flat().On(e.Floor.Surface)
}

// top returns the height of the roof over the eye, or zero.
func (e Eye) top() float64 {
	if e.Floor == nil {
		return 0
	}
	return e.Floor.Building.Top()
}
