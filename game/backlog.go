package game

import (
	"slices"

	"hotwash/game/fog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
)

// Backlog gathers what blue's commander has been told while nobody was in his seat, so that someone can take it.
type Backlog struct {
	view *fog.Viewpoint
	told []event.Event
	// sights holds the events that first person needs from the past: who the strangers are, and how the doors stand.
	sights []event.Event
	afloat []event.Frame
	latest *event.Frame
}

// NewBacklog returns one for a run that is at H-hour.
func NewBacklog(brief *scenario.Brief) *Backlog {
	return &Backlog{view: fog.NewViewpoint(event.Blue, brief)}
}

// Add is given each frame in turn, with the events since the last.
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

// Resume seats the trainee at an exercise that has been played this far without him. It starts paused, and his first
// news is the backlog, which it uses up.
func (b *Briefing) Resume(e *Exercise, backlog *Backlog) *Live {
	p := b.newPace(e, 0)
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
