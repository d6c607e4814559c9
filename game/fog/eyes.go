package fog

import (
	"slices"

	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

// Eyes is what one soldier sees and hears for himself.
type Eyes struct {
	world   *world.World
	trainee *world.Entity
	// unmet holds the strangers whom he has yet to see, and unseen the doors that have moved out of his sight.
	unmet  map[event.EntityID]event.Event
	unseen []event.Event
}

// NewEyes returns a soldier's, before the first event.
func NewEyes(w *world.World, soldier event.EntityID) *Eyes {
	return &Eyes{world: w, trainee: w.Entity(soldier), unmet: map[event.EntityID]event.Event{}}
}

// Filter is given each frame in turn, with the events since the last. It must be called on the game loop.
func (y *Eyes) Filter(frame *event.Frame, events []event.Event) (*event.Frame, []event.Event) {
	var noticed []event.Event
	w := y.world
	eye := y.world.Eye(y.trainee)
	for _, e := range events {
		switch b := e.Body.(type) {
		case *event.EntityCreated:
			e.Body = asItLooks(b)
			if b.Side != y.trainee.Side {
				y.unmet[b.Entity] = e
			}
		case *event.Door:
			y.unseen = append(y.unseen, e)
		case *event.Fire:
			if w.Entity(b.Shooter).Side != y.trainee.Side && b.From.Dist(w.Map.Decks.ToMap(eye.Vec3)) < w.Earshot(w.Values.HearShotM) {
				e.Body = &event.Fire{Weapon: b.Weapon, Effect: event.NoEffect, From: b.From, To: b.To}
				noticed = append(noticed, e)
			}
		}
	}
	seen := &event.Frame{Tick: frame.Tick, Blips: frame.Blips, Ships: frame.Ships, Highlines: frame.Highlines}
	for _, pose := range frame.Poses {
		p := w.Entity(pose.Entity)
		if p.Side != y.trainee.Side && !w.InView(y.trainee, p) {
			continue
		}
		if e, first := y.unmet[p.ID]; first {
			noticed = append(noticed, e)
			delete(y.unmet, p.ID)
		}
		seen.Poses = append(seen.Poses, pose)
	}
	y.unseen = slices.DeleteFunc(y.unseen, func(e event.Event) bool {
		ends := w.Map.Portals()[e.Body.(*event.Door).Door].Ends
		shows := w.Map.Sight(eye, w.Map.EyeAt(ends[0], 1.2)) > 0 || w.Map.Sight(eye, w.Map.EyeAt(ends[1], 1.2)) > 0
		if shows {
			noticed = append(noticed, e)
		}
		return shows
	})
	return seen, noticed
}

// asItLooks leaves out a stranger's name and rank, and lets a fighter without a uniform pass for a civilian.
func asItLooks(e *event.EntityCreated) *event.EntityCreated {
	switch {
	case e.Kind != event.KindPerson:
		return &event.EntityCreated{Entity: e.Entity, Side: e.Side, Kind: e.Kind, Role: e.Role}
	case e.NoUniform:
		return &event.EntityCreated{Entity: e.Entity, Side: event.Civilian, Kind: e.Kind}
	}
	return &event.EntityCreated{Entity: e.Entity, Side: e.Side, Kind: e.Kind, Weapon: e.Weapon}
}
