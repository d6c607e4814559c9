package terrain

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"

	"hotwash/internal/base/geom"
)

// Pit is a fighting position or a bunker. Like a ditch, it lowers the ground for whoever stands in it.
type Pit struct {
	At      geom.Vec `json:"at"`
	RadiusM float64  `json:"radius"`
	DepthM  float64  `json:"depth"`
	// FacingDeg is the way that it looks. A bunker is Roofed, and can be seen into only from that way, or by its door.
	FacingDeg float64 `json:"facing"`
	Roofed    bool    `json:"roofed,omitempty"`
}

// FullDepthM is the depth at which a man who stands shows only his head.
const FullDepthM = 1.3

// The radius of each sort of pit.
const (
	OneManPitM        = 1.0
	FightingPositionM = 1.8
	BunkerM           = 2.6
)

// Feature returns what sort of pit it is.
func (p Pit) Feature() Feature {
	if p.Roofed {
		return FeatureBunker
	}
	return FeatureFightingPosition
}

// Stands lists the spots in it from which men fight, side by side.
func (p Pit) Stands() []geom.Vec {
	const apartM = 1.0
	right := geom.Dir(p.FacingDeg).Right()
	switch {
	case p.Roofed:
		return []geom.Vec{p.At, p.At.Along(right, -apartM), p.At.Along(right, apartM)}
	case p.RadiusM > OneManPitM:
		return []geom.Vec{p.At.Along(right, -apartM/2), p.At.Along(right, apartM/2)}
	default:
		return []geom.Vec{p.At}
	}
}

func (p Pit) wellFormed() bool {
	return p.RadiusM > 0 && p.RadiusM <= BunkerM && p.DepthM <= 2*FullDepthM
}

// pitIndex lists the pits that touch each square of the map. It is never changed, only replaced.
type pitIndex map[image.Point][]Pit

const pitSquareM = 8.0

func pitSquareOf(p geom.Vec) image.Point { return image.Pt(int(p.X/pitSquareM), int(p.Y/pitSquareM)) }

// add lists a pit, in place of any other at the same spot.
func (index pitIndex) add(pit Pit) {
	box := geom.Around(pit.At, pit.RadiusM)
	first, last := pitSquareOf(box.Min), pitSquareOf(box.Max)
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			others := slices.DeleteFunc(slices.Clone(index[image.Pt(x, y)]), func(o Pit) bool { return o.At == pit.At })
			index[image.Pt(x, y)] = append(others, pit)
		}
	}
}

func (m *Map) indexPits() {
	m.pits = pitIndex{}
	for _, pit := range m.Pits {
		m.pits.add(pit)
		m.hasBunkers = m.hasBunkers || pit.Roofed
	}
}

// Dug returns a map with a new pit, or with one made deeper. Its Pits are still only those that were built.
// It shares all else with m, which stays as it was.
func (m *Map) Dug(pit Pit) *Map {
	after := *m
	after.pits = maps.Clone(m.pits)
	after.pits.add(pit)
	return &after
}

// WithPitsOf returns a map that has another's pits in place of its own.
func (m *Map) WithPitsOf(other *Map) *Map {
	with := *m
	with.pits = other.pits
	return &with
}

// PitAt returns the pit that a point is in, or nil.
func (m *Map) PitAt(p geom.Vec) *Pit {
	if len(m.pits) == 0 {
		return nil
	}
	near := m.pits[pitSquareOf(p)]
	for i := range near {
		if near[i].At.Within(p, near[i].RadiusM) {
			return &near[i]
		}
	}
	return nil
}

// pitDipAt returns how far a pit lowers the ground at a point.
func (m *Map) pitDipAt(p geom.Vec) float64 {
	const slopingShare = 0.5 // of its radius; the middle is level
	pit := m.PitAt(p)
	if pit == nil {
		return 0
	}
	inward := 1 - pit.At.Dist(p)/pit.RadiusM
	return geom.Mul(pit.DepthM, min(1, inward/slopingShare))
}

// BunkerAt returns the bunker that a point is in, or nil.
func (m *Map) BunkerAt(p geom.Vec) *Pit {
	if !m.hasBunkers {
		return nil
	}
	if pit := m.PitAt(p); pit != nil && pit.Roofed {
		return pit
	}
	return nil
}

// IsDugIn reports whether a point is in a trench, a fighting position or a bunker.
func (m *Map) IsDugIn(p geom.Vec) bool { return m.PitAt(p) != nil || m.InTrench(p) }

// InTrench reports whether a point is in a trench.
func (m *Map) InTrench(p geom.Vec) bool {
	if m.landAt(p)&nearLeg == 0 {
		return false
	}
	return slices.ContainsFunc(m.bucketAt(p).legs, func(leg *Leg) bool {
		return leg.Feature == FeatureTrench && leg.Holds(p)
	})
}

// WayAlongTrench returns the way between two points that are in one trench, or nil if they are not.
func (m *Map) WayAlongTrench(from, to geom.Vec) geom.Path {
	if !m.InTrench(from) || !m.InTrench(to) {
		return nil
	}
	for _, line := range m.Lines {
		isIn := func(p geom.Vec) bool { return line.Path.Nearest(p).Within(p, line.Width) }
		if line.Feature != FeatureTrench || !isIn(from) || !isIn(to) {
			continue
		}

		fromM, toM := line.Path.DistanceTo(from), line.Path.DistanceTo(to)
		way := line.Path.Part(geom.Stretch{From: min(fromM, toM), To: max(fromM, toM)})
		if fromM > toM {
			slices.Reverse(way)
		}
		if len(way) < 2 {
			return geom.Path{from, to}
		}
		return slices.Concat(geom.Path{from}, way[1:len(way)-1], geom.Path{to})
	}
	return nil
}

// meetFieldworks tests a ray against the fieldworks that its two ends are in. The ground is sampled too coarsely to
// show the lip of a hole that is only as wide as a man.
func (m *Map) meetFieldworks(r *ray) {
	from, to := r.A.At(r.z0), r.B.At(r.z1)
	for _, ends := range [...][2]geom.Vec3{{from, to}, {to, from}} {
		if by := m.shieldedBy(ends[0], ends[1]); by != "" {
			r.block(by)
			return
		}
	}
}

// shieldedBy returns the fieldwork that a point is in, if that stands between it and another point. If not, it
// returns "".
func (m *Map) shieldedBy(inside, other geom.Vec3) Feature {
	const lipM = 1.4
	here := inside.Flat()
	pit := m.PitAt(here)
	feature := FeatureTrench
	switch {
	case pit != nil && pit.At.Within(other.Flat(), pit.RadiusM):
		return ""
	case pit != nil && pit.Roofed && !pit.opensToward(inside, other):
		return FeatureBunker
	case pit != nil:
		feature = pit.Feature()
	case !m.InTrench(here):
		return ""
	}

	distM := here.Dist(other.Flat())
	if distM <= lipM || inside.Z >= m.Height(here) {
		return ""
	}
	if pit == nil && distM > betweenTraversesM && other.Z < m.Height(other.Flat()) {
		return feature // a traverse is in the way
	}
	lip := here.Step(other.Flat(), lipM)
	isAlongTrench := pit == nil && m.InTrench(lip) && distM <= betweenTraversesM
	if !isAlongTrench && geom.Lerp(inside.Z, other.Z, lipM/distM) < m.Height(lip) {
		return feature
	}
	return ""
}

// A trench is cut into bays of BayM. What with the traverses between them, nobody who is down in it can be seen or hit
// from further along than betweenTraversesM.
const (
	BayM              = 12.0
	betweenTraversesM = 8.0
)

// opensToward reports whether a line out of a bunker passes through its slit, or through its door from close by.
func (p Pit) opensToward(inside, other geom.Vec3) bool {
	const (
		slitCos  = 0.5
		doorCos  = -0.5
		atDoorM  = 10.0
		steepest = 0.25
	)
	distM := inside.Flat().Dist(other.Flat())
	ahead := p.At.Toward(other.Flat()).Dot(geom.Dir(p.FacingDeg))
	if distM < atDoorM {
		return ahead > slitCos || ahead < doorCos
	}
	return ahead > slitCos && other.Z-inside.Z < geom.Mul(steepest, distM)
}

// Bay is a part of a trench that is cleared in one go: a stretch of it, or a bunker or a fighting position beside it.
type Bay struct {
	At geom.Vec
	// AlongM is how far along the trench it is.
	AlongM   float64
	IsBunker bool
}

// BaysOf lists the bays of a trench, from its start to its end.
func (m *Map) BaysOf(trench *Place) []Bay {
	lengthM := trench.Path.Len()
	count := math.Ceil(lengthM / BayM)
	var bays []Bay
	for i := 0.5; i < count; i++ {
		bays = append(bays, Bay{At: trench.Path.At(lengthM * i / count), AlongM: lengthM * i / count})
	}
	for _, pit := range m.Pits {
		if trench.covers(pit.At) {
			bays = append(bays, Bay{At: pit.At, AlongM: trench.Path.DistanceTo(pit.At), IsBunker: pit.Roofed})
		}
	}
	slices.SortStableFunc(bays, func(a, b Bay) int { return cmp.Compare(a.AlongM, b.AlongM) })
	return bays
}
