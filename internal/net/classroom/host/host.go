// Package host runs a class, in which several people take seats in one exercise. Only the host runs the simulation. It
// tells each seat what that seat's side knows, and checks every request.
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
	// Name distinguishes classes that share a server.
	Name string
	// Briefing is the briefing of the first exercise, and Plan is the plan that blue starts with.
	Briefing *game.Briefing
	Plan     order.Matrix
	// Codes holds the seats' access codes. If it is empty and other machines can reach the class, Open makes codes.
	Codes Codes
	// Speed is the speed at which each exercise starts.
	Speed float64
	// Create opens the file for the first exercise's recording. Later recordings go into the user's folder, as does the
	// first if Create is nil.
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
	// reviewSet is when room.Review was last set. The review's clock runs on from that time.
	reviewSet time.Time
	round
}

// round holds the state that lasts for one exercise.
type round struct {
	briefing *game.Briefing
	// files holds the files that seats can fetch: each side's papers, and the recording once the exercise is over.
	files map[string][]byte
	feeds map[string]*feed
	file  *recording.Spool
}

// chair is the host's state for one seat.
type chair struct {
	scenario.Seat
	people map[string]*person
	live   *game.Live
	// driver is the person who controls the seat's soldier, if anyone does. held is the last state of those controls.
	driver *person
	held   event.Controls
}

type person struct {
	name  string
	heard time.Time
	asks  *rate.Limiter
}

// Open starts a class, at the planning stage.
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

// firstPlan returns the plan that blue starts with. That is the given plan if there is one, or else the sample plan for
// a mission that needs no planning, such as a drill, or else a blank plan.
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

// listen subscribes to each seat's requests separately, so that a flood from one seat does not hold up the others.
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
	h.updateAttendance()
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

// trainees lists the people who play on blue's side, for the recording's header.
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
		if h.updateAttendance() {
			h.announce()
		}
		if h.room.Stage == protocol.Executing {
			h.follow()
		}
		h.mu.Unlock()
	}
}

// follow publishes the exercise's news, and starts the review once the exercise is over.
func (h *Host) follow() {
	live := h.chairs[0].live
	over := false
	select {
	case <-live.Done():
		over = true
	default:
	}
	h.tellNews()
	var unreadable error
	if over {
		_ = h.file.Close() // Err reports it
		h.files[protocol.RecordingFile], unreadable = h.file.Bytes()
		h.room.Stage = protocol.Reviewing
	}
	was := h.room.Fault
	h.room.Fault = ""
	if fault := cmp.Or(live.Err(), h.file.Err(), unreadable); fault != nil {
		h.room.Fault = fault.Error()
	}
	if over || h.room.Fault != was {
		h.announce()
	}
}

// updateAttendance removes the people who have fallen silent, so that the AI takes their soldiers back. It then updates
// the room's seats and leader, and reports whether the people in the seats have changed.
func (h *Host) updateAttendance() bool {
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
	h.room.Seats = places
	h.room.Leader = leader
	return changed
}

// steer passes a person's controls to the seat's soldier.
func (c *chair) steer(driver *person, controls event.Controls) {
	c.driver = driver
	c.held = controls
	if controls.Act == event.LetGo {
		c.driver = nil
	}
	c.live.InPerson(controls)
}

// now returns the state of the room, with the review's clock advanced to the present.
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

// publish sends a message without waiting for any seat. A seat that misses a message asks for its content again.
func (h *Host) publish(subject string, m protocol.Message) {
	if data, err := json.Marshal(m); err == nil {
		_ = h.broker.Publish(subject, data)
	}
}

// Room returns the state of the class.
func (h *Host) Room() protocol.Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	return *h.now()
}

// Recording returns the path of this round's recording, or "" if the exercise has not begun.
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

// Close ends any exercise, completes its recording, and ends the class. It is safe to call more than once.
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
