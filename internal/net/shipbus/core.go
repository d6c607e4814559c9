package shipbus

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"hotwash/internal/base/text"
)

// Core is a bus's clock. In each cycle it sends a frame to the members, and collects their states for the next.
type Core struct {
	RateHz float64
	// Fixed makes the core start the next cycle as soon as every member has answered, and not by the wall clock.
	Fixed  bool
	StartS float64
	// Steps, if not zero, stops the core after that many frames. The core starts by itself once it has Wait members,
	// unless Wait is negative.
	Steps int64
	Wait  int

	conn     *nats.Conn
	subjects Subjects
	inbox    chan *nats.Msg
	timer    *time.Timer
	status   Status
	members  map[string]*member
	states   []State
	// owners maps each state's name to the member that provides it.
	owners map[string]string
	// due is when the next cycle should begin. The fields after it accumulate the timing figures for the status.
	due                   time.Time
	ran                   time.Duration
	cycles, sumMs, sumMs2 float64
}

type member struct {
	answered int64
	// owed is when the core began to wait for this member's answer. It is zero if the member is up to date.
	owed time.Time
}

// Run runs the bus until it is stopped or ctx is done, and returns its final status.
func (c *Core) Run(ctx context.Context, conn *nats.Conn, subjects Subjects) (Status, error) {
	c.conn = conn
	c.subjects = subjects
	c.inbox = make(chan *nats.Msg, 8192)
	c.timer = time.NewTimer(0)
	c.status = Status{Phase: Waiting, N: -1}
	c.members = map[string]*member{}
	c.owners = map[string]string{}
	replies, err := conn.ChanSubscribe(subjects.core(), c.inbox)
	if err != nil {
		return c.status, err
	}
	if _, err := conn.ChanSubscribe(subjects.control(), c.inbox); err != nil {
		return c.status, err
	}
	for ctx.Err() == nil && c.status.Phase != Stopped {
		began := time.Now()
		switch {
		case c.status.Phase == Waiting && c.Wait >= 0 && len(c.members) >= c.Wait:
			c.status.Phase = Running
		case c.status.Phase != Running:
			c.send(nil)
			c.hearUntil(began.Add(callEvery), func() bool { return c.status.Phase == Running })
			c.due = time.Time{}
		case c.Steps > 0 && c.status.N >= c.Steps:
			c.status.Phase = Stopped
		default:
			c.cycle(began)
			c.ran += time.Since(began)
			c.cycles++
		}
	}
	c.status.Phase = Stopped
	c.send(nil)
	flooded, _ := replies.Dropped()
	c.status.Dropped += max(0, flooded)
	return c.report(), nil
}

// timeOf returns the simulated time of frame n, in seconds.
func (c *Core) timeOf(n int64) float64 { return c.StartS + float64(n-1)/c.RateHz }

func (c *Core) send(states []State) {
	for _, m := range c.members {
		if m.owed.IsZero() {
			m.owed = time.Now()
		}
	}
	n := c.status.N
	data, err := json.Marshal(Frame{
		Phase:  c.status.Phase,
		N:      n,
		T:      c.timeOf(max(1, n)),
		Next:   c.timeOf(max(1, n+1)),
		States: append([]State{}, states...), // never null
	})
	if err == nil {
		_ = c.conn.Publish(c.subjects.frame(), data) // if frames keep being lost, the members are dropped as silent
	}
}

func (c *Core) cycle(began time.Time) {
	const maxLate = 200 * time.Millisecond // if the core is later than this, it slows down instead of catching up
	if !c.due.IsZero() && !c.Fixed {
		ms := 1000 * began.Sub(c.due).Seconds()
		c.sumMs += ms
		c.sumMs2 += ms * ms
		c.status.LatestMs = max(c.status.LatestMs, ms)
	}
	if began.Sub(c.due) > maxLate {
		c.due = began
	}
	c.status.N++
	c.due = c.due.Add(time.Duration(float64(time.Second) / c.RateHz))
	c.send(c.states)
	if c.Fixed {
		c.hearUntil(began.Add(2*maxSilence), c.allAnswered)
	} else {
		c.hearUntil(c.due, func() bool { return false })
	}
}

func (c *Core) allAnswered() bool {
	for _, m := range c.members {
		if m.answered < c.status.N {
			return false
		}
	}
	return true
}

// hearUntil handles messages until a deadline, or until enough returns true. It always handles the messages that are
// already waiting. It also drops the members that have fallen silent.
func (c *Core) hearUntil(deadline time.Time, enough func() bool) {
	for first := true; first && len(c.inbox) > 0 || !enough() && time.Now().Before(deadline); first = false {
		c.timer.Reset(min(time.Until(deadline), callEvery))
		select {
		case m := <-c.inbox:
			c.hear(m)
			for range len(c.inbox) {
				c.hear(<-c.inbox)
			}
		case <-c.timer.C:
		}
		for name, m := range c.members {
			if !m.owed.IsZero() && time.Since(m.owed) > maxSilence && len(c.inbox) == 0 {
				c.status.Lost++
				c.drop(name)
			}
		}
	}
}

func (c *Core) drop(name string) {
	delete(c.members, name)
	maps.DeleteFunc(c.owners, func(_, owner string) bool { return owner == name })
	c.states = slices.DeleteFunc(c.states, func(s State) bool { return c.owners[s.Name] == "" })
}

func (c *Core) hear(m *nats.Msg) {
	if m.Subject == c.subjects.control() {
		c.obey(m)
		return
	}
	r, ok := c.readReply(m.Data)
	isStranger := c.members[r.From] == nil
	isFarBehind := c.Fixed && c.status.Phase == Running && r.N < c.status.N-maxFramesBehind
	switch {
	case !ok || isStranger && len(c.members) >= maxMembers:
		c.status.Dropped++
	case r.Bye:
		c.drop(r.From)
	case isStranger && isFarBehind: // it may join once it has caught up
	default:
		c.take(r)
	}
}

func (c *Core) readReply(data []byte) (r reply, ok bool) {
	if len(data) > maxBytes || json.Unmarshal(data, &r) != nil {
		return r, false
	}
	return r, r.From != "" && len(r.From) <= maxNameBytes && r.N <= c.status.N
}

// maxFramesBehind is how far a new member may lag when the core runs in fixed steps, where everyone must wait for it.
const maxFramesBehind = 1000

// take records a member's reply, and adds the member if it is new.
func (c *Core) take(r reply) {
	m := c.members[r.From]
	if m == nil {
		m = &member{}
		c.members[r.From] = m
	}
	m.answered = r.N
	m.owed = time.Time{}
	if r.N < c.status.N {
		m.owed = time.Now()
	}
	for _, s := range r.States {
		s.T = c.timeOf(r.N + 1)
		if !c.keep(s, r.From) {
			c.status.Dropped++
		}
	}
}

// keep stores a member's state, and reports whether it did. It refuses a state that is invalid, that another member
// provides, or that would exceed the limit on states.
func (c *Core) keep(s State, from string) bool {
	byName := func(s State, name string) int { return strings.Compare(s.Name, name) }
	i, found := slices.BinarySearchFunc(c.states, s.Name, byName)
	switch {
	case !s.isValid():
		return false
	case found && c.owners[s.Name] == from:
		c.states[i] = s
	case found || len(c.states) >= maxStates:
		return false
	default:
		c.states = slices.Insert(c.states, i, s)
		c.owners[s.Name] = from
	}
	return true
}

// Commands lists the commands that a core accepts.
var Commands = []string{"start", "pause", "resume", "stop", "status"}

func (c *Core) obey(m *nats.Msg) {
	command := string(m.Data[:min(len(m.Data), maxNameBytes)])
	was := c.status.Phase
	fault := ""
	switch {
	case command == "start" && was == Waiting, command == "resume" && was == Paused:
		c.status.Phase = Running
	case command == "pause" && was == Running:
		c.status.Phase = Paused
	case command == "stop":
		c.status.Phase = Stopped
	case !slices.Contains(Commands, command):
		c.status.Dropped++
		fault = text.Unknown("command", command, Commands).Error()
	case command != "status":
		fault = fmt.Sprintf("it cannot %s, as it is %s", command, was)
	}
	status := c.report()
	status.Error = fault
	if data, err := json.Marshal(status); err == nil {
		_ = m.Respond(data) // the sender may not want a reply
	}
}

func (c *Core) report() Status {
	cycles := max(1, c.cycles)
	s := c.status
	s.N = max(0, s.N)
	s.T = c.timeOf(max(1, s.N))
	s.Members = append([]string{}, slices.Sorted(maps.Keys(c.members))...) // never null
	s.RateHz = c.cycles / max(1e-9, c.ran.Seconds())
	s.LateMs = c.sumMs / cycles
	s.JitterMs = math.Sqrt(max(0, c.sumMs2/cycles-s.LateMs*s.LateMs))
	return s
}

func (s Status) String() string {
	where := fmt.Sprintf("%s at frame %d, %.3f s", text.Capital(string(s.Phase)), s.N, s.T)
	pace := fmt.Sprintf("%.0f cycles a second", s.RateHz)
	if s.LatestMs > 0 {
		pace += fmt.Sprintf(", late by %.2f ± %.2f ms and at most %.1f", s.LateMs, s.JitterMs, s.LatestMs)
	}
	losses := fmt.Sprintf("%s fell silent; %s dropped", text.Count(s.Lost, "member"), text.Count(s.Dropped, "message"))
	return fmt.Sprintf("%s, with %s. %s. %s.\n", where, text.Count(len(s.Members), "member"), pace, losses)
}
