package world

import (
	"math"

	"hotwash/internal/model/event"
)

// Frame returns the moment as a frame, with some blips.
func (w *World) Frame(blips []event.Blip) *event.Frame {
	f := &event.Frame{Tick: w.Now, Poses: make([]event.Pose, 0, len(w.Entities())), Blips: blips}
	for _, e := range w.Entities() {
		if !e.Absent {
			f.Poses = f.Poses[:len(f.Poses)+1]
			w.pose(e, &f.Poses[len(f.Poses)-1])
		}
	}
	if w.Ships == nil {
		return f
	}

	for _, s := range w.Ships {
		f.Ships = append(f.Ships, s.Pose)
		if s.Line == nil {
			continue
		}
		f.Highlines = append(f.Highlines, event.Highline{
			From:    event.SpotAt(s.Line.Ends[0]),
			To:      event.SpotAt(s.Line.Ends[1]),
			Trolley: event.SpotAt(s.Line.Trolley),
			Loaded:  s.Line.Loaded,
		})
	}
	return f.Float()
}

// pose fills in an entity's pose. To build one and then copy it into place would take twice as long.
func (w *World) pose(e *Entity, pose *event.Pose) {
	if e.filed.facing != e.Facing { // an arc tangent is slow, and few turn in any one frame
		e.filed.facing = e.Facing
		e.filed.headingDeg = uint16(math.Round(e.Facing.Heading())) % 360
	}
	pose.Entity = e.ID
	pose.Spot = event.SpotAt(e.Pos.At(e.Z))
	pose.Surface = e.Pos.Surface
	pose.HeadingDeg = e.filed.headingDeg
	pose.Stance = e.Stance
	pose.Health = e.Health
	if e.Carrier != nil {
		pose.Carrier = e.Carrier.ID
	}
	if e.IsPerson() {
		pose.Suppression = uint8(e.Person.Suppression * 10)
		pose.Marks = w.marksOf(e)
		return
	}

	pose.Rotor = uint8(e.Vehicle.Rotor * 10)
	if e.Vehicle.Immobile {
		pose.Health = max(e.Health, event.MobilityKill.Health())
	}
	if e.Vehicle.Roping {
		pose.Marks = event.Roping
	}
}

// marksOf returns what can be seen of a person besides his place and his stance.
func (w *World) marksOf(e *Entity) event.Marks {
	var marks event.Marks
	mark := func(m event.Marks, shown bool) {
		if shown {
			marks |= m
		}
	}
	p := e.Person
	if e.Afoot() {
		mark(event.Aiming, p.Aiming)
		mark(event.Jumping, p.Jumping)
		mark(p.Signal, w.Now < p.SignalEnds)
	}
	mark(event.Roping, p.Roping)
	mark(event.Carried, p.Bearer != nil)
	mark(event.Treated, p.Wound.Treated)
	mark(event.Surrendered, e.Surrendered)
	return marks
}
