package ledger

import (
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

// Each calls visit with the poses of those of some people who are fit, at each sample in a span at which any is.
func (t *Tracks) Each(people []*facts.Person, within Span, visit func(at event.Tick, fit []event.Pose)) {
	var fit []event.Pose
	for _, frame := range t.samples {
		if !within.Holds(frame.Tick) {
			continue
		}
		fit = fit[:0]
		for _, p := range people {
			if pose, ok := frame.Pose(p.Entity); ok && pose.Health == event.Fit {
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
	// NearestM is how close any came.
	NearestM float64
}

// VisitTo returns some people's time at a place.
func (t *Tracks) VisitTo(place *terrain.Place, people []*facts.Person, within Span) Visit {
	const atPointM, insideM = 25, 3
	reachM := float64(insideM)
	if place.Kind == terrain.KindPoint {
		reachM = atPointM
	}

	v := Visit{NearestM: terrain.MaxSizeM}
	t.Each(people, within, func(at event.Tick, fit []event.Pose) {
		there := 0
		for _, pose := range fit {
			offM := place.Dist(pose.Flat())
			v.NearestM = min(v.NearestM, offM)
			if offM > reachM {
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
