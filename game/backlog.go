package game

import (
	"slices"

	"hotwash/game/fog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
)

// Backlog collects what blue's commander would have been told during a replay with no trainee, so that a trainee can
// take command part-way through.
type Backlog struct {
	view *fog.Viewpoint
	told []event.Event
	// sights holds the past events that the first-person view needs: the creation of entities, and the opening and
	// shutting of doors. afloat holds the ships' poses in every frame.
	sights []event.Event
	afloat []event.Frame
	latest *event.Frame
}

// NewBacklog returns an empty backlog for a run that is at H-hour.
func NewBacklog(brief *scenario.Brief) *Backlog {
	return &Backlog{view: fog.NewViewpoint(event.Blue, brief)}
}

// Add takes the next frame, with the events since the last one.
func (b *Backlog) Add(frame *event.Frame, events []event.Event) {
	b.latest = frame
	b.told = append(b.told, b.view.Events(frame, events)...)
	if frame.Ships != nil {
		b.afloat = append(b.afloat, shipsOf(frame))
	}
	for _, e := range events {
		switch e.Body.(type) {
		case *event.EntityCreated, *event.Door:
			b.sights = append(b.sights, e)
		default:
		}
	}
}

// Fork returns a copy that can go on with other frames.
func (b *Backlog) Fork() *Backlog {
	return &Backlog{
		view:   b.view.Fork(),
		told:   slices.Clip(b.told),
		sights: slices.Clip(b.sights),
		afloat: slices.Clip(b.afloat),
		latest: b.latest,
	}
}

// Resume hands the trainee an exercise that has been played this far without him. The exercise starts paused, and his
// first news is the backlog. The backlog must not be used again.
func (b *Briefing) Resume(e *Exercise, backlog *Backlog) *Live {
	const paused = 0
	p := b.newPacer(e, paused)
	l := p.seat(alone)
	l.view = backlog.view
	if backlog.latest != nil {
		l.news = News{
			Frame:  l.view.Frame(backlog.latest),
			Events: slices.Clip(backlog.told),
			Afloat: slices.Clip(backlog.afloat),
			Sight:  l.look(backlog.latest, backlog.sights),
		}
	}
	go p.run()
	return l
}
