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
	end, ends := body.(*event.End)
	if ends && end.Outcome != event.Unfinished {
		end.Outcome = map[bool]event.Outcome{true: event.Failure, false: event.Success}[end.Outcome == event.Success]
	}
	for _, field := range reflect.ValueOf(body).Elem().Fields() {
		other, has := map[string]event.Side{string(event.Blue): event.Red, string(event.Red): event.Blue}[field.String()]
		if has && field.Type() == reflect.TypeOf(other) {
			field.SetString(string(other))
		}
	}
}

func (s *Seat) learn(m protocol.Message, events []event.Event, latest *event.Frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m.Round != s.room.Round {
		return
	}
	n := &s.news
	add := func(frame, before **event.Frame, all *[]event.Event) bool {
		fresh := latest != nil && (*frame == nil || (*frame).Tick != latest.Tick)
		*all = append(*all, events...)
		if fresh {
			*before, *frame = *frame, latest
		}
		s.changes += int(event.Truth(fresh || len(events) > 0))
		return fresh
	}
	switch m.Feed {
	case protocol.Truth:
		add(&n.Truth.Frame, &n.Truth.Before, &n.Truth.Events)
	case string(s.Side()):
		if !add(&n.Frame, &n.Before, &n.Events) || latest.Ships == nil {
			return
		}
		for _, skipped := range m.Afloat {
			if f, err := new(recording.Stream).Decode(skipped.Tick, skipped.Data); err == nil {
				n.Afloat = append(n.Afloat, *f)
			}
		}
		n.Afloat = append(n.Afloat, event.Frame{Tick: latest.Tick, Ships: latest.Ships})
	default:
		add(&n.Sight.Frame, &n.Sight.Before, &n.Sight.Events)
		n.Sight.Grenades, n.Sight.Smoke = m.Grenades, m.Smoke
	}
}

// News is game.Live's.
func (s *Seat) News() game.News {
	s.mu.Lock()
	defer s.mu.Unlock()
	news := s.news
	news.Speed = s.room.Speed
	s.news.Events, s.news.Sight.Events, s.news.Truth.Events, s.news.Afloat = nil, nil, nil, nil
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
