package client

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"

	"github.com/nats-io/nats.go"

	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/net/classroom/protocol"
	"hotwash/internal/recording"
)

// follower is a seat's place in one feed.
type follower struct {
	events, n int
	frames    recording.Stream
	// inStep is false from a missed message until the next whole frame.
	inStep bool
}

func (s *Seat) listen(ctx context.Context, inbox <-chan *nats.Msg) {
	var round int64
	var followers map[string]*follower
	for {
		select {
		case <-ctx.Done():
			return
		case raw := <-inbox:
			m, err := s.receive(raw)
			if err != nil || m.Feed == "" || m.Round != s.Room().Round {
				continue
			}
			if m.Round != round {
				round = m.Round
				followers = map[string]*follower{}
			}
			if followers[m.Feed] == nil {
				followers[m.Feed] = &follower{}
			}
			s.follow(followers[m.Feed], m)
		}
	}
}

// follow adds a message to the news, after any events that were missed. If it cannot, the next message tries again.
func (s *Seat) follow(f *follower, m protocol.Message) {
	for f.events < m.First {
		page, err := s.ask(protocol.Ask{Do: "fetch", What: m.Feed, From: f.events})
		if err != nil || page.Round != m.Round || len(page.Events) == 0 {
			return
		}
		f.events += len(page.Events)
		s.learn(m, s.decode(page.Events), nil)
	}
	fresh := m.Events[min(len(m.Events), f.events-max(0, m.First)):]
	f.events += len(fresh)
	f.inStep = f.inStep && m.N == f.n+1
	f.n = m.N
	var latest *event.Frame
	if m.Frame != nil && (f.inStep || m.Frame.Whole) {
		latest, _ = f.frames.Decode(m.Frame.Tick, m.Frame.Data)
		f.inStep = latest != nil
	}
	s.learn(m, s.decode(fresh), latest)
}

func (s *Seat) decode(lines []json.RawMessage) (events []event.Event) {
	for _, line := range lines {
		var e event.Event
		if e.UnmarshalJSON(line) != nil {
			continue
		}
		if s.Side() == event.Red {
			mirror(e.Body)
		}
		events = append(events, e)
	}
	return events
}

// mirror swaps red and blue in an event, so that the opponent's screens show his side as the friendly one.
func mirror(body event.Body) {
	if end, ends := body.(*event.End); ends {
		end.Outcome = swapped(end.Outcome, event.Success, event.Failure)
	}
	for _, field := range reflect.ValueOf(body).Elem().Fields() {
		if field.Type() == reflect.TypeFor[event.Side]() {
			field.SetString(string(swapped(event.Side(field.String()), event.Blue, event.Red)))
		}
	}
}

// swapped returns the other of a pair, or anything else as it is.
func swapped[T comparable](value, a, b T) T {
	switch value {
	case a:
		return b
	case b:
		return a
	default:
		return value
	}
}

// learn adds what one of the host's feeds has sent to the news.
func (s *Seat) learn(m protocol.Message, events []event.Event, latest *event.Frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m.Round != s.room.Round {
		return
	}
	n := &s.news
	switch m.Feed {
	case protocol.Truth:
		s.addTo(&n.Truth, latest, events)
	case string(s.Side()):
		told := game.Sight{Frame: n.Frame, Before: n.Before, Events: n.Events}
		isNewFrame := s.addTo(&told, latest, events)
		n.Frame = told.Frame
		n.Before = told.Before
		n.Events = told.Events
		if isNewFrame && latest.Ships != nil {
			s.addAfloat(m.Afloat, latest)
		}
	default:
		s.addTo(&n.Sight, latest, events)
		n.Sight.Grenades = m.Grenades
		n.Sight.Smoke = m.Smoke
	}
}

// addTo adds some events to a view, and moves it on to a frame if that is new. It reports whether it was.
func (s *Seat) addTo(view *game.Sight, latest *event.Frame, events []event.Event) bool {
	isNew := latest != nil && (view.Frame == nil || view.Frame.Tick != latest.Tick)
	view.Events = append(view.Events, events...)
	if isNew {
		view.Before = view.Frame
		view.Frame = latest
	}
	if isNew || len(events) > 0 {
		s.changes++
	}
	return isNew
}

// addAfloat keeps the ships of the frames that were skipped, and of the latest.
func (s *Seat) addAfloat(skipped []protocol.Frame, latest *event.Frame) {
	for _, sent := range skipped {
		if f, err := new(recording.Stream).Decode(sent.Tick, sent.Data); err == nil {
			s.news.Afloat = append(s.news.Afloat, *f)
		}
	}
	s.news.Afloat = append(s.news.Afloat, event.Frame{Tick: latest.Tick, Ships: latest.Ships})
}

// News is game.Live's.
func (s *Seat) News() game.News {
	s.mu.Lock()
	defer s.mu.Unlock()
	news := s.news.Take()
	news.Speed = s.room.Speed
	return news
}

// Header is game.Live's. Execute sets it.
func (s *Seat) Header() *recording.Header { return &s.header }

// SetSpeed is Pace for a caller who will see from the news whether it worked.
func (s *Seat) SetSpeed(speed float64) { s.tell(protocol.Ask{Do: "speed", Value: speed}) }

// Order is game.Live's.
func (s *Seat) Order(unit, text string) error {
	return s.do(protocol.Ask{Do: "order", Unit: unit, Text: text})
}

// Control is game.Live's.
func (s *Seat) Control(unit, text string) error {
	return s.do(protocol.Ask{Do: "control", Unit: unit, Text: text})
}

// Inject is game.Live's.
func (s *Seat) Inject(line string) error { return s.do(protocol.Ask{Do: "inject", Text: line}) }

// SetWaves is game.Live's.
func (s *Seat) SetWaves(heightM float64) error {
	return s.do(protocol.Ask{Do: "waves", Value: heightM})
}

// InPerson is game.Live's.
func (s *Seat) InPerson(c event.Controls) { s.tell(protocol.Ask{Do: "person", Controls: &c}) }

// Units is game.Live's.
func (s *Seat) Units() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.units
}

// Trainee is game.Live's.
func (s *Seat) Trainee() event.EntityID {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.soldier
}

// Err is game.Live's.
func (s *Seat) Err() error {
	fault := s.Room().Fault
	if fault != "" {
		return errors.New(fault)
	}
	return nil
}
