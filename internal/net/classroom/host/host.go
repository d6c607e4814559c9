// Package host seats several people at one exercise. The host alone runs it, tells each seat what its side knows, and
// checks all that they ask.
package host

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/time/rate"

	"hotwash/game"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/net/broker"
	"hotwash/internal/net/classroom/protocol"
	"hotwash/internal/net/connection"
	"hotwash/internal/recording"
)

// Hosting says what to host, and where.
type Hosting struct {
	Where connection.Where
	// Name tells apart classes that share a server.
	Name string
	// Briefing is the first exercise's, and Plan what blue's table starts with.
	Briefing *game.Briefing
	Plan     order.Matrix
	// Codes are made if there are none, and other machines can reach the class.
	Codes Codes
	// Speed is the one that each exercise starts at.
	Speed float64
	// Create opens the first recording. If it is nil, and for later ones, they go into the user's folder.
	Create func() (*atomicfile.File, error)
}

// Host runs a class. Its methods may be called from any goroutine.
type Host struct {
	hosting  Hosting
	subjects protocol.Subjects
	broker   *broker.Broker
	stop     context.CancelFunc
	stopped  chan struct{}
	asks     []*nats.Subscription
	closing  sync.Once
	fault    error

	mu      sync.Mutex
	room    protocol.Room
	chairs  []*chair
	tables  map[event.Side]*protocol.Table
	version int64
	dropped int
	// reviewSet is when the review's clock was as the room has it.
	reviewSet time.Time
	round
}

// round is what lasts for one exercise.
type round struct {
	briefing *game.Briefing
	// files holds what can be fetched: each side's papers, and at the end the recording.
	files map[string][]byte
	feeds map[string]*feed
	file  *recording.Spool
}

// chair is a seat as the host keeps it.
type chair struct {
	scenario.Seat
	people map[string]*person
	live   *game.Live
	// driver is whoever has its soldier's controls, and held how they last were.
	driver *person
	held   event.Controls
}

type person struct {
	name  string
	heard time.Time
	asks  *rate.Limiter
}

// Open starts a class, at its planning.
func Open(h Hosting) (*Host, error) {
	s := h.Briefing.Scenario()
	seats := s.Seats()
	if len(h.Codes) == 0 && h.Where.Exposed() {
		h.Codes = NewCodes(seats)
	}
	host := &Host{
		hosting:  h,
		subjects: protocol.SubjectsOf(h.Name),
		stopped:  make(chan struct{}),
		version:  time.Now().UnixMilli(),
	}
	for _, seat := range seats {
		host.chairs = append(host.chairs, &chair{Seat: seat, people: map[string]*person{}})
	}
	host.tables = map[event.Side]*protocol.Table{
		event.Blue: {Version: host.version, Plan: h.firstPlan().Even()},
		event.Red:  {Version: host.version, Plan: s.RedPlan.Even()},
	}
	if err := host.brief(h.Briefing); err != nil {
		return nil, err
	}

	options := broker.Options{Users: users(host.subjects, seats, h.Codes)}
	if len(h.Codes) == 0 {
		options.Guest = protocol.Door
	}
	var err error
	host.broker, err = broker.Open(h.Where, options)
	if err != nil {
		return nil, err
	}
	if err := host.listen(); err != nil {
		host.broker.Close()
		return nil, err
	}

	ctx, stop := context.WithCancel(context.Background())
	host.stop = stop
	go host.run(ctx)
	return host, nil
}

// firstPlan returns the one that blue starts from. A drill needs no planning, so it has its sample.
func (h Hosting) firstPlan() order.Matrix {
	s := h.Briefing.Scenario()
	switch {
	case len(h.Plan.Phases) > 0:
		return h.Plan
	case s.IsDrill() || s.Officer != nil:
		return s.SamplePlan
	default:
		return h.Briefing.BlankPlan()
	}
}

// listen gives each seat a queue of its own, so that a flood from one holds up no other.
func (h *Host) listen() error {
	if err := protocol.CheckSecure(h.broker.Conn, h.hosting.Where); err != nil {
		return err
	}
	handlers := map[string]nats.MsgHandler{h.subjects.Door(): h.answerDoor}
	for _, c := range h.chairs {
		handlers[h.subjects.Ask(protocol.UserOf(c.Name))+".*"] = func(m *nats.Msg) { h.answer(c, m) }
	}
	for subject, handle := range handlers {
		sub, err := h.broker.Subscribe(subject, handle)
		if err != nil {
			return err
		}
		if err := sub.SetPendingLimits(4*protocol.MostAsksAtOnce, 64*protocol.MostAskBytes); err != nil {
			return err
		}
		h.asks = append(h.asks, sub)
	}
	return h.broker.FlushTimeout(connection.Patience)
}

// brief starts a round.
func (h *Host) brief(b *game.Briefing) (err error) {
	h.round = round{briefing: b, files: map[string][]byte{}, feeds: map[string]*feed{}}
	for side := range h.tables {
		h.files[string(side)], err = json.Marshal(b.Papers(side))
		if err != nil {
			return err
		}
	}
	for _, c := range h.chairs {
		c.live = nil
		c.driver = nil
	}
	h.version++
	h.room = protocol.Room{
		Title: b.Scenario().Title,
		Round: h.version,
		Stage: protocol.Planning,
		Speed: cmp.Or(h.hosting.Speed, 1),
	}
	h.callRoll()
	return nil
}

// Start executes the plans as they stand.
func (h *Host) Start() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.start()
}

func (h *Host) start() (err error) {
	if h.room.Stage != protocol.Planning {
		return errors.New("the exercise has started already")
	}
	blue := h.tables[event.Blue].Plan
	red := h.tables[event.Red].Plan
	if _, _, err := h.briefing.ReadBoth(blue, red); err != nil {
		return err
	}
	var file *atomicfile.File
	create := h.hosting.Create
	if create == nil {
		h.file, err = recording.SpoolFresh(h.room.Title)
	} else {
		file, err = create()
		if err == nil {
			h.file = recording.NewSpool(file)
		}
	}
	if err != nil {
		return err
	}
	lives, err := h.briefing.PlayedBy(h.trainees()).Host(blue, red, h.room.Speed, h.file)
	if err != nil {
		return h.file.CutShort(err)
	}
	for i, c := range h.chairs {
		c.live = lives[i]
		for _, name := range protocol.FeedsOf(c.Seat) {
			h.feeds[name] = &feed{}
		}
	}
	h.hosting.Create = nil
	h.room.Stage = protocol.Executing
	h.announce()
	return nil
}

// trainees names those who are seated on blue's side, for the library.
func (h *Host) trainees() string {
	var names []string
	for _, c := range h.chairs {
		if c.Side() != event.Blue || c.Role == scenario.Instructing || c.Role == scenario.Observing {
			continue
		}
		for _, p := range c.people {
			names = append(names, p.name)
		}
	}
	slices.Sort(names)
	return text.List(slices.Compact(names), "and")
}

func (h *Host) run(ctx context.Context) {
	defer close(h.stopped)
	beat := time.NewTicker(protocol.NewsEvery)
	defer beat.Stop()
	for ctx.Err() == nil {
		<-beat.C
		h.mu.Lock()
		if h.callRoll() {
			h.announce()
		}
		if h.room.Stage == protocol.Executing {
			h.follow()
		}
		h.mu.Unlock()
	}
}

// follow passes the exercise's news on, and opens the review once that is over.
func (h *Host) follow() {
	live, over := h.chairs[0].live, false
	select {
	case <-live.Done():
		over = true
	default:
	}
	h.tellNews()
	if over {
		_ = h.file.Close() // Err reports it
		h.files[protocol.RecordingFile] = h.file.Bytes()
		h.room.Stage = protocol.Reviewing
	}
	was := h.room.Fault
	h.room.Fault = ""
	if cmp.Or(live.Err(), h.file.Err()) != nil {
		h.room.Fault = cmp.Or(live.Err(), h.file.Err()).Error()
	}
	if over || h.room.Fault != was {
		h.announce()
	}
}

// callRoll forgets those who have fallen silent, so that the AI takes their soldiers back. It reports whether the room
// has changed.
func (h *Host) callRoll() bool {
	var places []protocol.Place
	leader := string(scenario.Commanding)
	for _, c := range h.chairs {
		place := protocol.Place{Seat: c.Seat, People: []string{}}
		for id, p := range c.people {
			if time.Since(p.heard) < protocol.GoneAfter {
				place.People = append(place.People, p.name)
				continue
			}
			delete(c.people, id)
			if c.driver == p {
				c.steer(nil, event.Controls{HeadingDeg: c.held.HeadingDeg, Stance: c.held.Stance, Act: event.LetGo})
			}
		}
		slices.Sort(place.People)
		places = append(places, place)
		if c.Role == scenario.Instructing && len(c.people) > 0 {
			leader = c.Name
		}
	}
	changed := !slices.EqualFunc(places, h.room.Seats, func(a, b protocol.Place) bool {
		return slices.Equal(a.People, b.People)
	})
	h.room.Seats, h.room.Leader = places, leader
	return changed
}

func (c *chair) steer(driver *person, controls event.Controls) {
	c.driver = driver
	c.held = controls
	if controls.Act == event.LetGo {
		c.driver = nil
	}
	c.live.InPerson(controls)
}

// now returns the room, with the review's clock as it stands.
func (h *Host) now() *protocol.Room {
	room := h.room
	room.Version = h.version
	room.Review.T += room.Review.Rate * time.Since(h.reviewSet).Seconds()
	return &room
}

func (h *Host) announce() {
	h.version++
	h.publish(h.subjects.Room(), protocol.Message{Room: h.now()})
}

func (h *Host) changeTable(side event.Side, change func(*protocol.Table)) {
	h.version++
	change(h.tables[side])
	h.tables[side].Version = h.version
	h.publish(h.subjects.Table(side), protocol.Message{Table: h.tables[side]})
}

// publish never waits for a seat. One that misses a message asks again.
func (h *Host) publish(subject string, m protocol.Message) {
	if data, err := json.Marshal(m); err == nil {
		_ = h.broker.Publish(subject, data)
	}
}

// Room returns how the class stands.
func (h *Host) Room() protocol.Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	return *h.now()
}

// Recording returns the path of this round's, once it has begun.
func (h *Host) Recording() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.file == nil {
		return ""
	}
	return h.file.Path
}

// Dropped counts the messages that were malformed, too large, too frequent or without the right code.
func (h *Host) Dropped() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	dropped := h.dropped
	for _, sub := range h.asks {
		n, _ := sub.Dropped()
		dropped += max(0, n)
	}
	return dropped
}

// Close ends any exercise, completes its recording, and ends the class. It may be called again.
func (h *Host) Close() error {
	h.closing.Do(func() { h.fault = h.close() })
	return h.fault
}

func (h *Host) close() (err error) {
	h.stop()
	<-h.stopped
	h.mu.Lock()
	live := h.chairs[0].live
	if h.room.Stage == protocol.Executing {
		live.End()
		<-live.Done()
		h.follow()
	}
	if h.room.Fault != "" {
		err = errors.New(h.room.Fault)
	}
	h.mu.Unlock()
	h.broker.Close()
	return err
}
