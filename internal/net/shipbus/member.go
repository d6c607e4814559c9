package shipbus

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go"

	"hotwash/internal/net/connection"
)

// Member is a participant in a bus: a client, which reads frames, a provider, which supplies states, or both. Any of
// its functions may be nil.
type Member struct {
	Name string
	// Hear is called with each frame of a running bus, from frame 1. Provide is then called for the member's states at
	// time t.
	Hear    func(Frame) error
	Provide func(t float64) ([]State, error)
	// Set is called with each request to change settings that is sent to the member's name.
	Set func(Settings) error
}

// ErrFinished is what a member's function returns when it has no more to do. The member then leaves the bus.
var ErrFinished = errors.New("finished")

// Run serves until the core stops or ctx is done.
func (m Member) Run(ctx context.Context, conn *nats.Conn, subjects Subjects) (err error) {
	const giveUpAfter = 10 * time.Second
	inbox := make(chan *nats.Msg, 1<<14)
	answer := reply{From: m.Name[:min(len(m.Name), maxNameBytes-8)] + "-" + rand.Text()[:6], N: -1}
	if m.Set != nil && Set(conn, subjects, m.Name, Settings{}) == nil {
		return fmt.Errorf("the bus already has a provider named %s", m.Name)
	}
	heard := []string{subjects.frame()}
	if m.Set != nil {
		heard = append(heard, subjects.set(m.Name))
	}
	for _, subject := range heard {
		if _, err := conn.ChanSubscribe(subject, inbox); err != nil {
			return err
		}
	}
	send := func() error {
		data, err := json.Marshal(answer)
		if err != nil {
			return errors.New("a state holds something that is not a number")
		}
		return conn.Publish(subjects.core(), data)
	}
	defer func() {
		answer.States = nil
		answer.Bye = true
		_ = errors.Join(send(), conn.FlushTimeout(time.Second)) // if the goodbye is lost, the core notices the silence
		if errors.Is(err, ErrFinished) {
			err = nil
		}
	}()
	for quiet := time.NewTimer(giveUpAfter); err == nil; {
		select {
		case <-ctx.Done():
			return nil
		case <-quiet.C:
			return errNoCore
		case raw := <-inbox:
			if raw.Subject != subjects.frame() {
				m.obey(raw)
				continue
			}
			f, ok := readFrame(raw.Data)
			if !ok {
				continue
			}
			answer.N = f.N
			answer.States, err = m.turn(f)
			if err == nil {
				err = send()
			}
			quiet.Reset(giveUpAfter)
		}
	}
	return err
}

// readFrame decodes a frame, and reports whether it and all its states are valid.
func readFrame(data []byte) (f Frame, ok bool) {
	if json.Unmarshal(data, &f) != nil {
		return f, false
	}
	isInvalid := func(s State) bool { return !s.isValid() }
	return f, !slices.ContainsFunc(f.States, isInvalid)
}

// turn passes a frame to the member, and returns the member's states for the next frame.
func (m Member) turn(f Frame) (states []State, err error) {
	if f.Phase == Stopped {
		return nil, ErrFinished
	}
	if f.Phase == Running && f.N > 0 && m.Hear != nil {
		err = m.Hear(f)
	}
	// A provider answers during a pause too, so that one that joins then is in the next frame.
	if err == nil && f.Phase != Waiting && f.N >= 0 && m.Provide != nil {
		return m.Provide(f.Next)
	}
	return nil, err
}

func (m Member) obey(raw *nats.Msg) {
	var settings Settings
	var status struct {
		Error string `json:"error,omitempty"`
	}
	err := settings.read(raw.Data)
	if err != nil {
		status.Error = err.Error()
	} else if err := m.Set(settings); err != nil {
		status.Error = err.Error()
	}
	if data, err := json.Marshal(status); err == nil {
		_ = raw.Respond(data) // the sender may not want a reply
	}
}

// request sends a request and returns the status in its reply. It returns the error silent if no valid reply comes.
func request(conn *nats.Conn, subject string, data []byte, silent error) (s Status, err error) {
	m, err := conn.Request(subject, data, connection.Patience)
	if err != nil || json.Unmarshal(m.Data, &s) != nil {
		return s, silent
	}
	if s.Error != "" {
		return s, errors.New(s.Error)
	}
	return s, nil
}

// Command tells a core to do something.
func Command(conn *nats.Conn, subjects Subjects, command string) (Status, error) {
	return request(conn, subjects.control(), []byte(command), errNoCore)
}

// Set sends a provider some settings.
func Set(conn *nats.Conn, subjects Subjects, provider string, s Settings) error {
	data, err := json.Marshal(s)
	if err == nil {
		_, err = request(conn, subjects.set(provider), data, errors.New("no provider named "+provider+" answers"))
	}
	return err
}
