package terrain

import (
	"cmp"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Obstacle is wire or a minefield. It is not built into the ground as a hedge is, since a side that has not found it
// plans its ways as if it were not there.
type Obstacle struct {
	Feature Feature `json:"feature"`
	Name    string  `json:"name,omitempty"`
	// Wire has a path and a width, and a minefield has an outline.
	Path    geom.Path    `json:"path,omitempty"`
	WidthM  float64      `json:"width,omitempty"`
	Outline geom.Polygon `json:"outline,omitempty"`
	Against Against      `json:"against,omitempty"`
	// KnownTo lists the sides that know of it from the start.
	KnownTo []event.Side `json:"known_to,omitempty"`
}

// Against is whom a minefield is laid for.
type Against string

// The choices.
const (
	AgainstBoth     Against = "both"
	AgainstPeople   Against = "people"
	AgainstVehicles Against = "vehicles"
)

func (o *Obstacle) wellFormed() bool {
	return o != nil && (o.IsWire() && len(o.Path) >= 2 || o.Feature == FeatureMinefield && !isDegenerate(o.Outline))
}

// IsWire reports whether it is wire, and not a minefield.
func (o *Obstacle) IsWire() bool { return o.Feature == FeatureWire }

// Corners returns the line of the wire, or the corners of the minefield.
func (o *Obstacle) Corners() []geom.Vec {
	if o.IsWire() {
		return o.Path
	}
	return o.Outline
}

// Edge returns the line of the wire, or the way round the minefield.
func (o *Obstacle) Edge() geom.Path {
	if o.IsWire() {
		return o.Path
	}
	return append(geom.Path(slices.Clone(o.Outline)), o.Outline[0])
}

// Bounds returns a box round it.
func (o *Obstacle) Bounds() geom.Box {
	if o.IsWire() {
		return o.Path.Bounds().Grow(o.WidthM)
	}
	return o.Outline.Bounds()
}

// Dist returns how far a point is from it, which is zero inside.
func (o *Obstacle) Dist(p geom.Vec) float64 {
	if o.IsWire() {
		return max(0, o.Path.Nearest(p).Dist(p)-geom.Mul(0.5, o.WidthM))
	}
	return o.Outline.Dist(p)
}

// Hinders reports whether it does anything to a mobility. Tracks crush wire.
func (o *Obstacle) Hinders(by Mobility) bool {
	switch {
	case o.IsWire():
		return by != Tracks
	case by == Feet:
		return o.Against != AgainstVehicles
	default:
		return o.Against != AgainstPeople
	}
}

// LaneWidthM is the width of a lane, which a vehicle can just use.
const LaneWidthM = 5.0

// Lane is a marked way through obstacles.
type Lane struct {
	geom.Segment
	// ClearOfMines is false for one that has only had its wire cut.
	ClearOfMines bool
}

// Opens reports whether the lane makes a point of an obstacle safe.
func (l Lane) Opens(o *Obstacle, p geom.Vec) bool {
	return (l.ClearOfMines || o.IsWire()) && l.Dist(p) <= LaneWidthM/2
}

// CarriesOn reports whether the lane starts in an earlier one of its sort, and goes on the same way.
func (l Lane) CarriesOn(earlier Lane) bool {
	const sameWayCos = 0.995
	isInLine := l.A.Toward(l.B).Dot(earlier.A.Toward(earlier.B)) > sameWayCos
	return l.ClearOfMines == earlier.ClearOfMines && isInLine && earlier.Dist(l.A) < LaneWidthM/2
}

// Barriers is some obstacles, and the lanes through them. It never changes: each change makes a new one. A nil one
// has nothing in it.
type Barriers struct {
	obstacles []*Obstacle
	bounds    []geom.Box
	lanes     []Lane
}

// NewBarriers returns some obstacles with their lanes, or nil if there are no obstacles.
func NewBarriers(obstacles []*Obstacle, lanes []Lane) *Barriers {
	if len(obstacles) == 0 {
		return nil
	}

	b := &Barriers{obstacles: obstacles, lanes: lanes}
	for _, o := range obstacles {
		b.bounds = append(b.bounds, o.Bounds())
	}
	return b
}

// Obstacles lists them. The list must not be changed.
func (b *Barriers) Obstacles() []*Obstacle {
	if b == nil {
		return nil
	}
	return b.obstacles
}

// Lanes lists them. The list must not be changed.
func (b *Barriers) Lanes() []Lane {
	if b == nil {
		return nil
	}
	return b.lanes
}

// At returns the obstacle that hinders a mobility at a point, or nil. A minefield comes before wire.
func (b *Barriers) At(p geom.Vec, by Mobility) (found *Obstacle) {
	for i, o := range b.Obstacles() {
		if !b.bounds[i].Contains(p) || !o.Hinders(by) || o.Dist(p) > 0 || b.IsOpened(o, p) {
			continue
		}
		if found == nil || !o.IsWire() {
			found = o
		}
	}
	return found
}

// IsOpened reports whether a point of an obstacle is in a lane through it.
func (b *Barriers) IsOpened(o *Obstacle, p geom.Vec) bool {
	return slices.ContainsFunc(b.Lanes(), func(l Lane) bool { return l.Opens(o, p) })
}

// Across returns how many metres of a line are in wire, and how many among mines, that hinder a mobility.
func (b *Barriers) Across(line geom.Segment, by Mobility) (wireM, minesM float64) {
	const stepM = 1.0
	if b == nil || !slices.ContainsFunc(b.bounds, func(box geom.Box) bool { return box.Meets(line) }) {
		return 0, 0
	}

	for piece := range (geom.Path{line.A, line.B}).Pieces(stepM) {
		switch o := b.At(piece.A.Lerp(piece.B, 0.5), by); {
		case o == nil:
		case o.IsWire():
			wireM += piece.Len()
		default:
			minesM += piece.Len()
		}
	}
	return wireM, minesM
}

// Bars reports whether any of a line is in an obstacle that hinders a mobility.
func (b *Barriers) Bars(line geom.Segment, by Mobility) bool {
	wireM, minesM := b.Across(line, by)
	return wireM+minesM > 0
}

// NearLane reports whether a point is within a distance of a lane.
func (b *Barriers) NearLane(p geom.Vec, withinM float64) bool {
	return slices.ContainsFunc(b.Lanes(), func(l Lane) bool { return l.Dist(p) <= withinM })
}

// ObstaclesKnownTo lists those of the map's obstacles that a side knows of from the start.
func (m *Map) ObstaclesKnownTo(side event.Side) []*Obstacle {
	return slices.DeleteFunc(slices.Clone(m.Obstacles), func(o *Obstacle) bool {
		return !slices.Contains(o.KnownTo, side)
	})
}

// AsToldTo returns the map without the obstacles that a side neither knows of nor has a name for.
func (m *Map) AsToldTo(side event.Side) *Map {
	told := *m
	told.Obstacles = slices.DeleteFunc(slices.Clone(m.Obstacles), func(o *Obstacle) bool {
		return o.Name == "" && !slices.Contains(o.KnownTo, side)
	})
	return &told
}

// ObstacleNamed returns the one of the map's obstacles that a place is, or nil.
func (m *Map) ObstacleNamed(place *Place) *Obstacle {
	var named []*Obstacle
	for _, o := range m.Obstacles {
		if o.Feature == place.Feature && text.Same(o.Name, place.Name) {
			named = append(named, o)
		}
	}
	if named == nil {
		return nil
	}
	return slices.MinFunc(named, func(a, b *Obstacle) int {
		return cmp.Compare(a.Dist(place.At.Vec), b.Dist(place.At.Vec))
	})
}
