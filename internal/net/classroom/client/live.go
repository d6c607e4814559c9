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

// follower tracks how far a seat has read one feed.
type follower struct {
	// events counts the events received, and n is the number of the last message.
	events, n int
	frames    recording.Stream
	// inStep is false from a missed message until the next keyframe. Delta frames cannot be decoded in that time.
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

// follow adds a feed's message to the seat's news. It first fetches any events that the seat has missed. If that fails
// it gives up, and the next message tries again.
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

// swapped returns b for a, and a for b. It returns any other value unchanged.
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

// learn adds the events and the frame of a feed's message to the seat's news.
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

// addTo appends events to a view, and advances the view to a frame if that frame is new. It reports whether the frame
// was new.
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

// addAfloat adds the ships' poses to the news, from the frames that the host skipped and from the latest frame.
func (s *Seat) addAfloat(skipped []protocol.Frame, latest *event.Frame) {
	for _, sent := range skipped {
		if f, err := new(recording.Stream).Decode(sent.Tick, sent.Data); err == nil {
			s.news.Afloat = append(s.news.Afloat, *f)
		}
	}
	s.news.Afloat = append(s.news.Afloat, event.Frame{Tick: latest.Tick, Ships: latest.Ships})
}

// News returns what has happened since the last call. It mirrors game.Live.News, as the methods below mirror theirs.
func (s *Seat) News() game.News {
	s.mu.Lock()
	defer s.mu.Unlock()
	news := s.news.Take()
	news.Speed = s.room.Speed
	return news
}

// Header returns the header of the running exercise, which Execute sets.
func (s *Seat) Header() *recording.Header { return &s.header }

// SetSpeed is like Pace, but does not wait for an answer. The news shows whether the speed has changed.
func (s *Seat) SetSpeed(speed float64) { s.tell(protocol.Ask{Do: "speed", Value: speed}) }

// Order sends an order for a unit to the host. See game.Live.Order.
func (s *Seat) Order(unit, text string) error {
	return s.do(protocol.Ask{Do: "order", Unit: unit, Text: text})
}

// Try asks the host what is wrong with an order, without sending it. See game.Live.Try.
func (s *Seat) Try(unit, text string) error {
	return s.do(protocol.Ask{Do: "try", Unit: unit, Text: text})
}

// Control sends a control command for a unit to the host. See game.Live.Control.
func (s *Seat) Control(unit, text string) error {
	return s.do(protocol.Ask{Do: "control", Unit: unit, Text: text})
}

// Inject sends a line of the instructor's Lua to the host. See game.Live.Inject.
func (s *Seat) Inject(line string) error { return s.do(protocol.Ask{Do: "inject", Text: line}) }

// SetWaves asks the host to change the height of the waves. See game.Live.SetWaves.
func (s *Seat) SetWaves(heightM float64) error {
	return s.do(protocol.Ask{Do: "waves", Value: heightM})
}

// InPerson sends the controls of the seat's own soldier, and does not wait for an answer. See game.Live.InPerson.
func (s *Seat) InPerson(c event.Controls) { s.tell(protocol.Ask{Do: "person", Controls: &c}) }

// Units returns the names of all the units. The host gives them only to the instructor.
func (s *Seat) Units() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.units
}

// Trainee returns the soldier whom this seat can control in person.
func (s *Seat) Trainee() event.EntityID {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.soldier
}

// Err returns the fault that the host has reported in the exercise or its recording, if there is one.
func (s *Seat) Err() error {
	fault := s.Room().Fault
	if fault != "" {
		return errors.New(fault)
	}
	return nil
}
