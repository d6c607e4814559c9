package fog

import (
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

// Eyes filters a run down to what one soldier sees and hears for himself.
type Eyes struct {
	world   *world.World
	trainee *world.Entity
	// unmet holds the creation events of other sides' entities that he has not yet seen. unseen holds the events of
	// doors that were opened or shut out of his sight.
	unmet  map[event.EntityID]event.Event
	unseen []event.Event
}

// NewEyes returns the filter for one soldier. It must be given every event from the start of the run.
func NewEyes(w *world.World, soldier event.EntityID) *Eyes {
	return &Eyes{world: w, trainee: w.Entity(soldier), unmet: map[event.EntityID]event.Event{}}
}

// Filter takes the next frame, with the events since the last one, and returns what the soldier sees and hears of them.
// It must be called on the game loop.
func (y *Eyes) Filter(frame *event.Frame, events []event.Event) (*event.Frame, []event.Event) {
	var noticed []event.Event
	for _, e := range events {
		if heard, hears := y.take(e); hears {
			noticed = append(noticed, heard)
		}
	}

	seen := &event.Frame{Tick: frame.Tick, Blips: frame.Blips, Ships: frame.Ships, Highlines: frame.Highlines}
	for _, pose := range frame.Poses {
		other := y.world.Entity(pose.Entity)
		if other.Side != y.trainee.Side && !y.world.InView(y.trainee, other) {
			continue
		}
		if introduction, first := y.unmet[other.ID]; first {
			noticed = append(noticed, introduction)
			delete(y.unmet, other.ID)
		}
		seen.Poses = append(seen.Poses, pose)
	}
	return seen, append(noticed, y.doorsInSight()...)
}

// take holds back the event of a stranger or a door until the soldier sees it. If the event is another side's shot
// within earshot, take returns it without its shooter, and reports true.
func (y *Eyes) take(e event.Event) (heard event.Event, hears bool) {
	w := y.world
	switch b := e.Body.(type) {
	case *event.EntityCreated:
		if b.Side != y.trainee.Side {
			e.Body = asItLooks(b)
			y.unmet[b.Entity] = e
		}
	case *event.Door:
		y.unseen = append(y.unseen, e)
	case *event.Fire:
		ears := w.Locate(w.Eye(y.trainee).Vec3)
		inEarshot := b.From.Dist(ears.Vec3) < w.Earshot(w.Values.HearShotM)
		e.Body = &event.Fire{Weapon: b.Weapon, Effect: event.NoEffect, From: b.From, To: b.To}
		return e, inEarshot && w.Entity(b.Shooter).Side != y.trainee.Side
	default:
	}
	return e, false
}

// doorsInSight returns the events of the doors that have moved, and that he can now see.
func (y *Eyes) doorsInSight() []event.Event {
	const handleM = 1.2
	m, eye := y.world.Map, y.world.Eye(y.trainee)
	var seen, unseen []event.Event
	for _, e := range y.unseen {
		ends := m.Portals()[e.Body.(*event.Door).Door].Ends
		if m.Sight(eye, m.EyeAt(ends[0], handleM)) > 0 || m.Sight(eye, m.EyeAt(ends[1], handleM)) > 0 {
			seen = append(seen, e)
		} else {
			unseen = append(unseen, e)
		}
	}
	y.unseen = unseen
	return seen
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
