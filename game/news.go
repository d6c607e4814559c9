package game

import (
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
)

// News is what a seat has learnt since it last asked. Apart from Truth, it holds nothing that its side does not know.
type News struct {
	// Frame is the latest frame, and Before is the one before it. Both are nil until the exercise has begun.
	Frame, Before *event.Frame
	Events        []event.Event
	// Sight is empty if the seat has no first-person soldier.
	Sight Sight
	Spent Spent
	// Afloat holds the ships of every frame since the last call, for the strip charts.
	Afloat []event.Frame
	// Truth is empty unless the exercise was set up for an instructor.
	Truth Sight
	// Speed is the pace that has been set, and zero during a pause.
	Speed float64
}

// Sight is what the trainee sees and hears for himself, for the first-person view. None of it reaches his map.
type Sight struct {
	// Frame holds his own side, and everyone else to whom he has a line of sight. Before is the one before it.
	Frame, Before *event.Frame
	// Events introduces strangers as they look to him, and reports their shots and the doors that he sees move.
	Events []event.Event
	// Grenades and Smoke count what he has left to throw.
	Grenades, Smoke int
}

// add moves the sight on to a new frame, and appends that frame's events.
func (s *Sight) add(frame *event.Frame, events []event.Event) {
	s.Before = s.Frame
	s.Frame = frame
	s.Events = append(s.Events, events...)
}

// Take returns the news, and clears the lists of events and ships' poses. The latest frames stay.
func (n *News) Take() News {
	taken := *n
	n.Events = nil
	n.Sight.Events = nil
	n.Truth.Events = nil
	n.Afloat = nil
	return taken
}

// News returns the latest frames, and the events since the last call.
func (l *Live) News() News {
	l.pacer.mu.Lock()
	defer l.pacer.mu.Unlock()
	news := l.news.Take()
	news.Speed = l.pacer.speed
	return news
}

// addToNews adds what the seat may know of a true frame and its events to the news. The game loop calls it.
func (l *Live) addToNews(truth *event.Frame, happened []event.Event) {
	mapped := *truth
	if l.seat.Side() != event.Blue {
		mapped.Blips = l.pacer.exercise.State.Blips(l.seat.Side())
	}
	told := l.view.Events(&mapped, happened)
	frame := l.view.Frame(&mapped)
	sight := l.look(&mapped, happened)

	l.pacer.mu.Lock()
	defer l.pacer.mu.Unlock()
	n := &l.news
	n.Before = n.Frame
	n.Frame = frame
	n.Events = append(n.Events, told...)
	n.Spent = l.pacer.exercise.spent()
	n.Sight.add(sight.Frame, sight.Events)
	n.Sight.Grenades = sight.Grenades
	n.Sight.Smoke = sight.Smoke
	if truth.Ships != nil {
		n.Afloat = append(n.Afloat, shipsOf(truth))
	}
	if l.seesTruth() {
		n.Truth.add(truth, happened)
	}
}

// look returns what the seat's soldier sees and hears of a frame, if it has one.
func (l *Live) look(frame *event.Frame, happened []event.Event) Sight {
	if l.eyes == nil {
		return Sight{}
	}
	kit := l.pacer.exercise.State.World().Entity(l.soldier).Person.Kit
	sight := Sight{Grenades: kit[catalog.Grenade], Smoke: kit[catalog.Smoke]}
	sight.Frame, sight.Events = l.eyes.Filter(frame, happened)
	return sight
}

func (l *Live) seesTruth() bool {
	if l.seat == alone {
		return l.pacer.briefing.setup.Instructor
	}
	return l.seat.Role == scenario.Instructing
}

func shipsOf(frame *event.Frame) event.Frame {
	return event.Frame{Tick: frame.Tick, Ships: frame.Ships}
}
