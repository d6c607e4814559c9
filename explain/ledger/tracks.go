package ledger

import (
	"cmp"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/recording"
)

// SampleEvery is how far apart a run's positions are kept.
const SampleEvery = 5 * event.Second

// Tracks is where everyone was through a run, and in what state.
type Tracks struct{ samples []*event.Frame }

// NewTracks samples a recording's frames.
func NewTracks(r *recording.Recording) *Tracks {
	t := &Tracks{}
	for frame := range r.Frames() {
		if frame.Tick%SampleEvery == 0 || frame.Tick == r.End() {
			t.samples = append(t.samples, frame)
		}
	}
	return t
}

// Each calls visit with the poses of those of some people who are fit and free, at each sample in a span that has any.
func (t *Tracks) Each(people []*facts.Person, within Span, visit func(at event.Tick, fit []event.Pose)) {
	var fit []event.Pose
	for _, frame := range t.samples {
		if !within.Holds(frame.Tick) {
			continue
		}
		fit = fit[:0]
		for _, p := range people {
			if pose, ok := frame.Pose(p.Entity); ok && pose.Health == event.Fit && pose.Marks&event.Surrendered == 0 {
				fit = append(fit, pose)
			}
		}
		if len(fit) > 0 {
			visit(frame.Tick, fit)
		}
	}
}

// Middle returns the middle of some poses.
func Middle(poses []event.Pose) geom.Vec {
	var sum geom.Vec
	for _, pose := range poses {
		sum = sum.Add(pose.Flat())
	}
	return sum.Scale(1 / float64(len(poses)))
}

// Visit is some people's time at a place.
type Visit struct {
	// First is the first of them to get there, and when. It is zero if none did.
	First   event.EntityID
	FirstAt event.Tick
	// Most is when at least half of those who were fit were there. It is nil if they never were.
	Most *Span
}

// VisitTo returns some people's time at a place.
func (t *Tracks) VisitTo(place *terrain.Place, people []*facts.Person, within Span) Visit {
	var v Visit
	t.Each(people, within, func(at event.Tick, fit []event.Pose) {
		there := 0
		for _, pose := range fit {
			if !isAt(place, pose) {
				continue
			}
			there++
			if v.First == 0 {
				v.First, v.FirstAt = pose.Entity, at
			}
		}
		switch {
		case 2*there < len(fit):
		case v.Most == nil:
			v.Most = &Span{From: at, To: at}
		default:
			v.Most.To = at
		}
	})
	return v
}

func isAt(place *terrain.Place, pose event.Pose) bool {
	const atPointM, insideM = 25, 3
	if place.Kind == terrain.KindPoint {
		return place.Dist(pose.Flat()) <= atPointM
	}
	return place.Dist(pose.Flat()) <= insideM
}

// Arrivals gives when each of some people last came to a place, the earliest first. One who never did is left out.
func (t *Tracks) Arrivals(place *terrain.Place, people []*facts.Person, within Span) (all []Approach) {
	for _, who := range people {
		var last *Approach
		wasThere := false
		t.Each([]*facts.Person{who}, within, func(at event.Tick, fit []event.Pose) {
			isThere := isAt(place, fit[0])
			if isThere && !wasThere {
				last = &Approach{Who: who, At: at}
			}
			wasThere = isThere
		})
		if last != nil {
			all = append(all, *last)
		}
	}
	slices.SortStableFunc(all, func(a, b Approach) int { return cmp.Compare(a.At, b.At) })
	return all
}

// Approach is how near someone came to a place, and when he first did.
type Approach struct {
	Who      *facts.Person
	NearestM float64
	At       event.Tick
}

// Approaches gives that of each of some people who was ever fit in a span.
func (t *Tracks) Approaches(place *terrain.Place, people []*facts.Person, within Span) (all []Approach) {
	for _, who := range people {
		best := Approach{NearestM: terrain.MaxSizeM}
		t.Each([]*facts.Person{who}, within, func(at event.Tick, fit []event.Pose) {
			if offM := place.Dist(fit[0].Flat()); offM < best.NearestM {
				best = Approach{Who: who, NearestM: offM, At: at}
			}
		})
		if best.Who != nil {
			all = append(all, best)
		}
	}
	return all
}

// Crossings gives when each of some people first got over a line, the earliest first.
func (t *Tracks) Crossings(line geom.Path, people []*facts.Person, within Span) (all []Approach) {
	for _, who := range people {
		var before *geom.Vec
		hasCrossed := false
		t.Each([]*facts.Person{who}, within, func(at event.Tick, fit []event.Pose) {
			now := fit[0].Flat()
			if before != nil && !hasCrossed && crosses(geom.Segment{A: *before, B: now}, line) {
				hasCrossed = true
				all = append(all, Approach{Who: who, At: at})
			}
			before = &now
		})
	}
	slices.SortStableFunc(all, func(a, b Approach) int { return cmp.Compare(a.At, b.At) })
	return all
}

func crosses(step geom.Segment, line geom.Path) bool {
	for leg := range line.Legs() {
		if _, isCrossed := step.Crosses(leg); isCrossed {
			return true
		}
	}
	return false
}

// Stays lists the times in a span for which some people kept to one spot, with the first and the last however brief.
func (t *Tracks) Stays(people []*facts.Person, within Span) []Span {
	const stillM, worthTelling = 35, 90 * event.Second
	var all []Span
	var spot geom.Vec
	t.Each(people, within, func(at event.Tick, fit []event.Pose) {
		last := len(all) - 1
		switch now := Middle(fit); {
		case last >= 0 && now.Within(spot, stillM):
			all[last].To = at
		case last > 0 && all[last].To-all[last].From < worthTelling:
			all[last], spot = Span{From: at, To: at}, now
		default:
			all, spot = append(all, Span{From: at, To: at}), now
		}
	})
	return all
}
