package facts

import (
	"slices"

	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
)

// Voyage is one ship's pose in each frame from a time on.
type Voyage struct {
	Start event.Tick
	Poses []event.ShipPose
}

// Voyages holds every ship's voyage, indexed by her number on the map.
type Voyages []Voyage

// Add appends the ships' poses in the next frame. If frames were missed, it repeats these poses to fill the gap.
func (all *Voyages) Add(tick event.Tick, ships []event.ShipPose) {
	for n, pose := range ships {
		if n == len(*all) {
			*all = append(*all, Voyage{Start: tick})
		}
		for v := &(*all)[n]; v.TickOf(len(v.Poses)) <= tick; {
			v.Poses = append(v.Poses, pose)
		}
	}
}

// Between returns the part of the voyage from one time to another.
func (v Voyage) Between(from, to event.Tick) Voyage {
	index := func(t event.Tick) int { return max(0, min(len(v.Poses), int((t-v.Start)/event.TicksPerFrame))) }
	first := index(from)
	end := max(first, index(to+event.TicksPerFrame))
	return Voyage{Start: v.Start + event.Tick(first)*event.TicksPerFrame, Poses: v.Poses[first:end]}
}

// TickOf returns the time of the i-th pose.
func (v Voyage) TickOf(i int) event.Tick { return v.Start + event.Tick(i)*event.TicksPerFrame }

// CalmPeriods returns the stretches in which her deck was calm.
func (v Voyage) CalmPeriods(l event.DeckLimits) []sea.Period {
	readings := make([]sea.Reading, len(v.Poses))
	for i, p := range v.Poses {
		readings[i] = sea.Read(p)
	}
	return sea.CalmPeriods(readings, v.Start, l)
}

// DeckLimits returns the subject's limits of deck motion, if it is a blue helicopter. Otherwise it returns those of
// blue's first helicopter, or the usual limits if blue has none.
func (index *Index) DeckLimits(who Subject) event.DeckLimits {
	for _, v := range slices.Concat(who.People(), index.Vehicles) {
		if v.Limits != nil && v.Side == event.Blue {
			return *v.Limits
		}
	}
	return sea.UsualLimits
}

// Marked returns the periods that the landing officer has marked as calm by a time.
func (index *Index) Marked(t event.Tick) (periods []sea.Period) {
	calm := false
	for _, e := range index.Marks.Until(t) {
		now := e.Body.(*event.Mark).Calm
		if now && !calm {
			periods = append(periods, sea.Period{From: e.Tick, To: t})
		} else if !now && calm {
			periods[len(periods)-1].To = e.Tick
		}
		calm = e.Body.(*event.Mark).Calm
	}
	return periods
}
