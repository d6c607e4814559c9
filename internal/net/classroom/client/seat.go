// Package client joins a class as one of its seats. It keeps what the host has told the seat, and sends the seat's
// requests.
package client

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/net/classroom/protocol"
	"hotwash/internal/net/connection"
	"hotwash/internal/recording"
)

// Joining says which seat to take.
type Joining struct {
	Where connection.Where
	// Class is the name that the class is hosted under, Seat is the seat's name, and Name is the person's name.
	Class, Seat, Name string
	// Tap, if not nil, is called with every message that arrives. It is never called concurrently.
	Tap func(subject string, data []byte)
}

// Seat is one person's connection to a class. Its methods may be called from any goroutine. It always presents its own
// side as blue.
type Seat struct {
	scenario.Seat
	joining  Joining
	conn     *nats.Conn
	subjects protocol.Subjects
	subject  string
	stop     context.CancelFunc
	work     sync.WaitGroup
	tapping  sync.Mutex

	mu      sync.Mutex
	room    protocol.Room
	roomAt  time.Time
	table   protocol.Table
	soldier event.EntityID
	units   []string
	heard   time.Time
	changes int
	news    game.News
	header  recording.Header
}

// ErrNoHost is the error when the host does not answer.
var ErrNoHost = errors.New("the host does not answer")

// Join takes a seat, at any stage of the class. If the connection is lost, the seat reconnects and catches up.
func Join(j Joining) (*Seat, error) {
	s := &Seat{joining: j, subjects: protocol.SubjectsOf(j.Class)}
	user := protocol.UserOf(j.Seat)
	s.subject = s.subjects.Ask(user) + "." + rand.Text()[:12]
	var err error
	s.conn, err = connection.Dial(j.Where, user, nats.CustomInboxPrefix(s.subjects.Inbox(user)))
	if err != nil {
		return nil, explainRefusal(j, err)
	}
	err = protocol.CheckSecure(s.conn, j.Where)
	if err == nil {
		err = s.hello()
	}
	place, found := s.room.Seat(j.Seat)
	s.Seat = place.Seat
	if err == nil && !found {
		err = connection.ErrRefused
	}
	inbox := make(chan *nats.Msg, 4096)
	for _, subject := range s.subjects.Heard(s.Seat) {
		if err == nil {
			_, err = s.conn.ChanSubscribe(subject, inbox)
		}
	}
	if err != nil {
		s.conn.Close()
		return nil, explainRefusal(j, err)
	}
	var ctx context.Context
	ctx, s.stop = context.WithCancel(context.Background())
	s.work.Go(func() { s.listen(ctx, inbox) })
	s.work.Go(func() { s.keepInTouch(ctx) })
	return s, nil
}

// explainRefusal makes a refusal more helpful. If the class has no codes, it asks the host for the seats and returns an
// error that lists them.
func explainRefusal(j Joining, refusal error) error {
	wasTurnedAway := errors.Is(refusal, connection.ErrRefused) || errors.Is(refusal, ErrNoHost)
	if j.Where.Code != "" || !wasTurnedAway {
		return refusal
	}
	subjects := protocol.SubjectsOf(j.Class)
	conn, err := connection.Dial(j.Where, "", nats.CustomInboxPrefix(subjects.Inbox(protocol.Door)))
	if err != nil {
		return refusal
	}
	defer conn.Close()

	var reply protocol.Message
	m, err := conn.Request(subjects.Door(), nil, time.Second)
	if err != nil || json.Unmarshal(m.Data, &reply) != nil || reply.Room == nil {
		return fmt.Errorf("%w; check the class's name, which is given as %s", refusal, text.Quote(j.Class))
	}
	return reply.Room.NoSeat(j.Seat)
}

func (s *Seat) encode(a protocol.Ask) []byte {
	a.Code = connection.Tidy(s.joining.Where.Code)
	data, _ := json.Marshal(a) // on failure the request is empty, and the host drops it
	return data
}

// ask sends a request and waits for the host's reply. It applies any room or table that the reply holds.
func (s *Seat) ask(a protocol.Ask) (reply protocol.Message, err error) {
	if !s.conn.IsConnected() {
		return reply, ErrNoHost
	}
	m, err := s.conn.Request(s.subject, s.encode(a), connection.Patience)
	if err != nil {
		return reply, ErrNoHost
	}
	reply, err = s.receive(m)
	if err == nil && reply.Error != "" {
		err = errors.New(reply.Error)
	}
	return reply, err
}

func (s *Seat) do(a protocol.Ask) error {
	_, err := s.ask(a)
	return err
}

// tell sends a request without waiting for a reply. It is for requests whose loss a later message would make good.
func (s *Seat) tell(a protocol.Ask) {
	if s.conn.IsConnected() {
		_ = s.conn.Publish(s.subject, s.encode(a))
	}
}

func (s *Seat) receive(raw *nats.Msg) (protocol.Message, error) {
	if tap := s.joining.Tap; tap != nil {
		s.tapping.Lock()
		tap(raw.Subject, raw.Data)
		s.tapping.Unlock()
	}
	var m protocol.Message
	if err := json.Unmarshal(raw.Data, &m); err != nil {
		return m, errors.New("the host's answer cannot be read")
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.heard = time.Now()
	if m.Room != nil && m.Room.Version >= s.room.Version {
		s.enter(*m.Room)
	}
	if m.Table != nil && m.Table.Version > s.table.Version {
		s.table = *m.Table
		s.table.Plan = s.table.Plan.Even()
		s.changes++
	}
	return m, nil
}

// enter applies the latest state of the room from the host. A new round clears the news.
func (s *Seat) enter(room protocol.Room) {
	if room.Round != s.room.Round {
		s.news = game.News{}
		s.soldier = 0
	}
	if room.Version != s.room.Version {
		s.changes++
	}
	s.room = room
	s.roomAt = time.Now()
}

func (s *Seat) hello() error {
	reply, err := s.ask(protocol.Ask{Do: "hello", Name: s.joining.Name, Table: s.Table().Version})
	if err == nil {
		s.mu.Lock()
		s.soldier = max(s.soldier, reply.Soldier)
		s.units = reply.Units
		s.mu.Unlock()
	}
	return err
}

func (s *Seat) keepInTouch(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(protocol.HelloEvery):
			_ = s.hello() // Lost reports a host that keeps failing to answer
		}
	}
}

// Leave gives the seat up. It is safe to call more than once.
func (s *Seat) Leave() {
	s.stop()
	s.tell(protocol.Ask{Do: "bye"})
	if s.conn.IsConnected() {
		_ = s.conn.FlushTimeout(time.Second) // if the goodbye is lost, the host notices the silence
	}
	s.conn.Close()
	s.work.Wait()
}

// Room returns the state of the class, with the review's clock advanced to the present.
func (s *Seat) Room() protocol.Room {
	s.mu.Lock()
	defer s.mu.Unlock()
	room := s.room
	room.Review.T += room.Review.Rate * time.Since(s.roomAt).Seconds()
	return room
}

// Table returns the side's shared plan and chat.
func (s *Seat) Table() protocol.Table {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.table
}

// Changes counts the updates from the host that could alter the display. A caller can poll it to know when to redraw.
func (s *Seat) Changes() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.changes
}

// Lost reports whether the host has fallen silent.
func (s *Seat) Lost() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Since(s.heard) > protocol.GoneAfter
}

// Leads reports whether this seat is the room's leader.
func (s *Seat) Leads() bool { return s.Room().Leader == s.Name }

// fetch downloads one of the host's files, a page at a time.
func (s *Seat) fetch(what string) (data []byte, err error) {
	const maxBytes = 1 << 30
	for round := s.Room().Round; ; {
		page, err := s.ask(protocol.Ask{Do: "fetch", What: what, From: len(data)})
		data = append(data, page.Data...)
		if err != nil || page.Round == round && len(data) >= page.Size {
			return data, err
		}
		if page.Round != round || len(page.Data) == 0 || page.Size > maxBytes {
			return nil, errors.New("the class has moved on")
		}
	}
}

// Brief fetches the briefing, which is as much of the mission as this seat may know.
func (s *Seat) Brief() (*game.Briefing, error) {
	var papers scenario.Papers
	data, err := s.fetch("papers")
	if err == nil {
		err = json.Unmarshal(data, &papers)
	}
	if err != nil {
		return nil, err
	}
	return game.BriefFrom(papers, game.Setup{
		Seed:       1,
		Trainee:    s.joining.Name,
		Instructor: s.Role == scenario.Instructing,
	})
}

// Execute fetches the briefing and the plan of an exercise that has begun, and sets the seat's Header.
func (s *Seat) Execute() (*game.Briefing, *order.Plan, error) {
	b, err := s.Brief()
	err = errors.Join(err, s.hello())
	if err != nil {
		return nil, nil, err
	}
	plan, _ := b.Read(s.Table().Plan) // the host has checked it
	b.Scenario().Map = b.Ground(plan)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.header = recording.Header{Brief: b.Scenario().Brief, BluePlan: plan.Matrix, Glossary: b.Glossary()}
	return b, plan, nil
}

// Review fetches the recording, and keeps a copy in the user's folder.
func (s *Seat) Review() (*explain.Review, error) {
	data, err := s.fetch(protocol.RecordingFile)
	if err != nil {
		return nil, err
	}
	r, err := recording.Read(data)
	if err != nil {
		return nil, err
	}
	r.Path, _ = recording.KeepCopy(r, data) // if no copy can be saved, the review goes on without bookmarks
	return explain.Of(r), nil
}

// Propose edits the side's plan. The host merges the changes from base to edited with any that others have made since.
func (s *Seat) Propose(base, edited order.Matrix) error {
	return s.do(protocol.Ask{Do: "plan", Base: base, Plan: edited})
}

// Say speaks to the side, or in the review to everyone.
func (s *Seat) Say(text string) error { return s.do(protocol.Ask{Do: "say", Text: text}) }

// Start starts the exercise. Only the leader may call it, or Finish, Again, Pace and Show.
func (s *Seat) Start() error { return s.do(protocol.Ask{Do: "start"}) }

// Finish ends the exercise.
func (s *Seat) Finish() error { return s.do(protocol.Ask{Do: "end"}) }

// Again goes from the review back to planning.
func (s *Seat) Again() error { return s.do(protocol.Ask{Do: "again"}) }

// Pace sets the exercise's speed. Zero pauses it.
func (s *Seat) Pace(speed float64) error { return s.do(protocol.Ask{Do: "speed", Value: speed}) }

// Show sets the time of everyone's review.
func (s *Seat) Show(c protocol.Clock) error { return s.do(protocol.Ask{Do: "review", Review: c}) }
