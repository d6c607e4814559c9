package host

import (
	"cmp"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nats-io/nats.go"
	"golang.org/x/time/rate"

	"hotwash/game"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/net/classroom/protocol"
	"hotwash/internal/net/connection"
)

// Asks lists the requests that a seat can make.
var Asks = strings.Fields("hello bye fetch say plan start speed end review again order try control person inject waves")

const nameless = "someone"

// answerDoor lists the seats for someone who has not joined yet. A class that has codes does not answer.
func (h *Host) answerDoor(m *nats.Msg) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.hosting.Codes) == 0 && strings.HasPrefix(m.Reply, h.subjects.Inbox(protocol.Door)+".") {
		h.publish(m.Reply, protocol.Message{Room: h.now()})
	}
}

// answer handles a request on a seat's subject. The subject's last token identifies the person within that seat.
func (h *Host) answer(c *chair, m *nats.Msg) {
	h.mu.Lock()
	defer h.mu.Unlock()
	id := m.Subject[strings.LastIndex(m.Subject, ".")+1:]
	p := c.people[id]
	if p == nil && len(c.people) < protocol.MostPeopleASeat {
		p = &person{name: nameless, asks: rate.NewLimiter(protocol.AsksASecond, protocol.MostAsksAtOnce)}
	}
	a, ok := h.admit(c, p, m)
	if !ok {
		h.dropped++
		return
	}

	var reply protocol.Message
	err := connection.ErrRefused
	if subtle.ConstantTimeCompare([]byte(a.Code), []byte(h.hosting.Codes[c.Name])) == 1 {
		c.people[id] = p
		p.heard = time.Now()
		reply, err = h.do(c, p, a)
	} else {
		h.dropped++
	}
	if err != nil {
		reply = protocol.Message{Error: err.Error()}
	}
	if m.Reply != "" {
		h.publish(m.Reply, reply)
	}
}

// admit decodes a request. It refuses the request if the seat is full, or if the request is too large, exceeds the rate
// limit, is malformed or asks for a reply outside the seat's own inbox.
func (h *Host) admit(c *chair, p *person, m *nats.Msg) (a protocol.Ask, ok bool) {
	// A reply to any other subject would let a seat publish there with the host's permissions.
	ownInbox := h.subjects.Inbox(protocol.UserOf(c.Name)) + "."
	if m.Reply != "" && !strings.HasPrefix(m.Reply, ownInbox) {
		return a, false
	}
	if p == nil || len(m.Data) > protocol.MostAskBytes || !p.asks.Allow() {
		return a, false
	}
	err := json.Unmarshal(m.Data, &a)
	return a, err == nil
}

// do carries out a request that has been admitted, and returns the reply.
func (h *Host) do(c *chair, p *person, a protocol.Ask) (reply protocol.Message, err error) {
	if max(utf8.RuneCountInString(a.Text), utf8.RuneCountInString(a.Unit)) > protocol.MostTextLetters {
		return reply, fmt.Errorf("that is too long; the limit is %d letters", protocol.MostTextLetters)
	}
	if utf8.RuneCountInString(a.Name) > protocol.MostNameLetters {
		return reply, fmt.Errorf("that name is too long; the limit is %d letters", protocol.MostNameLetters)
	}
	switch a.Do {
	case "hello":
		return h.greet(c, p, a), nil
	case "bye":
		p.heard = time.Time{}
	case "fetch":
		return h.fetch(c, a)
	case "say":
		h.say(c, p, oneLine(a.Text))
	case "plan":
		err = h.edit(c, a.Base, a.Plan)
		reply.Table = h.tables[c.Side()]
	case "start", "speed", "end", "review", "again":
		if h.room.Leader != c.Name {
			return reply, fmt.Errorf("only the %s can do that", h.room.Leader)
		}
		err = h.lead(a)
		reply.Room = h.now()
	default:
		err = h.act(c, p, a)
	}
	return reply, err
}

func oneLine(typed string) string {
	return strings.Join(strings.Fields(text.Printable(typed)), " ")
}

func (h *Host) greet(c *chair, p *person, a protocol.Ask) (reply protocol.Message) {
	p.name = cmp.Or(oneLine(a.Name), nameless)
	if h.updateAttendance() {
		h.announce()
	}
	reply.Room = h.now()
	if a.Table != h.tables[c.Side()].Version {
		reply.Table = h.tables[c.Side()]
	}
	if c.live != nil {
		reply.Soldier = c.live.Trainee()
		if c.Role == scenario.Instructing {
			reply.Units = c.live.Units()
		}
	}
	return reply
}

func (h *Host) fetch(c *chair, a protocol.Ask) (protocol.Message, error) {
	var file string
	switch a.What {
	case "papers":
		file = string(c.Side())
	case protocol.RecordingFile:
		file = a.What
	}
	data, found := h.files[file]
	from := max(0, min(a.From, len(data)))
	switch {
	case found:
		return protocol.Message{
			Round: h.room.Round,
			Data:  data[from:min(len(data), from+protocol.PageBytes)],
			Size:  len(data),
		}, nil
	case h.feeds[a.What] != nil && slices.Contains(protocol.FeedsOf(c.Seat), a.What):
		return protocol.Message{Round: h.room.Round, Events: h.feeds[a.What].page(a.From)}, nil
	}
	return protocol.Message{}, fmt.Errorf("this seat cannot have %s now", text.Quote(a.What))
}

// say adds a line to the chat of the seat's side, or of both sides during the review. During the exercise the line goes
// on the radio too, and so into the recording.
func (h *Host) say(c *chair, p *person, typed string) {
	if typed == "" {
		return
	}
	if h.room.Stage == protocol.Executing && c.Role != scenario.Observing {
		c.live.Say(typed)
	}
	from := text.Capital(c.Name)
	if p.name != nameless {
		from += " (" + p.name + ")"
	}

	add := func(t *protocol.Table) {
		line := protocol.Line{N: 1, From: from, Text: typed}
		if len(t.Talk) > 0 {
			line.N += t.Talk[len(t.Talk)-1].N
		}
		forgotten := max(0, len(t.Talk)+1-protocol.MostTalk)
		t.Talk = append(t.Talk[forgotten:], line)
	}
	for side := range h.tables {
		if side == c.Side() || h.room.Stage == protocol.Reviewing {
			h.changeTable(side, add)
		}
	}
}

// edit merges a seat's changes into its side's plan, if the seat may make them.
func (h *Host) edit(c *chair, base, edited order.Matrix) error {
	const (
		maxRows   = 200
		maxPhases = 50
	)
	was := h.tables[c.Side()].Plan
	switch {
	case h.room.Stage != protocol.Planning:
		return errors.New("the exercise has started, so give the order by radio")
	case max(len(base.Rows), len(edited.Rows)) > maxRows || max(len(base.Phases), len(edited.Phases)) > maxPhases:
		return fmt.Errorf("a shared plan has at most %d rows and %d phases", maxRows, maxPhases)
	}
	merged := order.Merge(was, base, edited)
	data, err := json.Marshal(merged)
	if err != nil || len(data) > protocol.MostAskBytes/3 || len(merged.Phases) == 0 {
		return errors.New("the plan would be too large to share, or have no phase")
	}
	if err := mayEdit(c.Seat, h.briefing.Vocabulary(c.Side()), was, merged); err != nil {
		return err
	}
	h.changeTable(c.Side(), func(t *protocol.Table) { t.Plan = merged })
	return nil
}

// mayEdit returns an error if a seat may not make a change to the plan. An observer may change nothing. A unit's leader
// may change only the graphics and the rows of his own units.
func mayEdit(seat scenario.Seat, words *order.Vocabulary, was, now order.Matrix) error {
	switch {
	case seat.Role == scenario.Observing:
		return errors.New("an observer does not change the plan")
	case seat.Role != scenario.Leading:
		return nil
	case !slices.Equal(was.Phases, now.Phases):
		return errors.New("only the commander changes the phases")
	}

	plan, _ := words.Read(now) // the plan's graphics are usable even if it has mistakes
	written := rowsOnlyIn(now, was)
	for i, row := range slices.Concat(written, rowsOnlyIn(was, now)) {
		unit, err := words.Unit(row.Unit)
		if err != nil || row.MadeOf != "" || !strings.HasPrefix(unit.Text+"/", seat.Name+"/") {
			return fmt.Errorf("%s can plan only for its own units", seat.Name)
		}
		if i < len(written) && sendsCode(plan.Vocabulary, row) {
			return errors.New("only the commander sends go codes")
		}
	}
	return nil
}

// rowsOnlyIn lists the rows of m that are not blank and are not in other.
func rowsOnlyIn(m, other order.Matrix) []order.Row {
	var rows []order.Row
	for _, row := range m.Rows {
		same := func(r order.Row) bool {
			return r.Unit == row.Unit && r.MadeOf == row.MadeOf && slices.Equal(r.Cells, row.Cells)
		}
		isBlank := row.Unit+row.MadeOf+strings.Join(row.Cells, "") == ""
		if !isBlank && !slices.ContainsFunc(other.Rows, same) {
			rows = append(rows, row)
		}
	}
	return rows
}

// sendsCode reports whether any of a row's orders sends a go code.
func sendsCode(words *order.Vocabulary, row order.Row) bool {
	for _, cell := range row.Cells {
		o, err := words.Parse(cell)
		if err == nil && slices.ContainsFunc(o.Commands, func(c order.Command) bool { return c.Task == order.Go }) {
			return true
		}
	}
	return false
}

// lead carries out a request that only the room's leader may make.
func (h *Host) lead(a protocol.Ask) error {
	live := h.chairs[0].live
	reviewing := h.room.Stage == protocol.Reviewing
	isValidClock := math.Abs(a.Review.Rate) <= protocol.Fastest && math.Abs(a.Review.T) <= event.Latest.Seconds()
	switch {
	case a.Do == "start":
		return h.start()
	case a.Do == "speed" && !reviewing:
		h.room.Speed = max(0, min(a.Value, protocol.Fastest))
		if live != nil {
			live.SetSpeed(h.room.Speed)
		}
	case a.Do == "end" && h.room.Stage == protocol.Executing:
		live.End()
	case a.Do == "review" && reviewing && isValidClock:
		h.room.Review = a.Review
		h.room.Moves++
		h.reviewSet = time.Now()
	case a.Do == "again" && reviewing:
		if err := h.briefAgain(); err != nil {
			return err
		}
	default:
		return fmt.Errorf("that cannot be done at the %s stage", h.room.Stage)
	}
	h.announce()
	return nil
}

// briefAgain takes the class back to planning, with the mission as its files now have it.
func (h *Host) briefAgain() error {
	b, err := game.Brief(h.briefing.Setup())
	if err != nil {
		return err
	}
	if !slices.Equal(b.Scenario().Seats(), h.briefing.Scenario().Seats()) {
		return errors.New("the mission's units have changed, so host it afresh")
	}
	return h.brief(b)
}

// act passes a request to the running exercise, which checks what each seat may order.
func (h *Host) act(c *chair, p *person, a protocol.Ask) error {
	running := h.room.Stage == protocol.Executing
	switch {
	case !slices.Contains(Asks, a.Do), a.Do == "person" && a.Controls == nil:
		h.dropped++
		return fmt.Errorf("%s is not something to ask", text.Quote(a.Do))
	case !running:
		return errors.New("the exercise is not running")
	case a.Do == "order":
		return c.live.Order(a.Unit, a.Text)
	case a.Do == "try":
		return c.live.Try(a.Unit, a.Text)
	case a.Do == "control":
		return c.live.Control(a.Unit, a.Text)
	case a.Do == "person":
		c.steer(p, *a.Controls)
		return nil
	case a.Do == "inject" && c.Role == scenario.Instructing:
		return c.live.Inject(a.Text)
	case a.Do == "waves" && h.room.Leader == c.Name:
		return c.live.SetWaves(a.Value)
	}
	return errors.New("only the instructor can do that")
}
