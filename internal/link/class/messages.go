// Package class seats several people at one exercise. The host alone runs it, tells each seat what its side knows, and checks all that
// they ask. docs/network.md describes the messages.
package class

import (
	"encoding/json"
	"slices"
	"time"

	"hotwash/internal/event"
	"hotwash/internal/link/exchange"
	"hotwash/internal/order"
	"hotwash/internal/scenario"
)

const (
	// Port is the usual one.
	Port = 7400
	// UsualName is a class's unless it is given another.
	UsualName = "class"
	// Fastest is the greatest speed of an exercise or a review.
	Fastest = 1000
)

const (
	// A seat says hello at this interval, and has left once it has been silent for the second.
	helloEvery, goneAfter = time.Second, 3 * time.Second
	// Each feed has news at most at the first interval, and a whole frame at the second.
	newsEvery, wholeEvery = 100 * time.Millisecond, time.Second
	// pageBytes keeps a message under a server's usual limit, even as base 64.
	pageBytes = 512 << 10
	// The limits on what one person may send.
	mostAskBytes, mostTextBytes = 128 << 10, 500
	asksASecond, mostAsksAtOnce = 200, 600
	mostPeopleASeat, mostTalk   = 64, 100
)

// Stage is how far a class has got.
type Stage string

// The stages.
const (
	Planning  Stage = "plan"
	Executing Stage = "execute"
	Reviewing Stage = "review"
)

// Room is what every seat may know of the class.
type Room struct {
	// Version rises with each change.
	Version int64  `json:"version"`
	Title   string `json:"title"`
	// Round tells one exercise from the next.
	Round int64   `json:"round"`
	Stage Stage   `json:"stage"`
	Seats []Place `json:"seats"`
	// Leader is the seat that starts and ends the exercise, and keeps its time and the review's.
	Leader string  `json:"leader"`
	Speed  float64 `json:"speed"`
	Review Clock   `json:"review"`
	// Moves counts the times that the leader has set the review's clock.
	Moves int `json:"moves"`
	// Fault says why the recording is no longer being written.
	Fault string `json:"fault,omitempty"`
}

// Place is a seat, and who is in it.
type Place struct {
	scenario.Seat
	People []string `json:"people"`
}

// Clock is a moment of the review in seconds, and how many times real time it is going.
type Clock struct {
	T    float64 `json:"t"`
	Rate float64 `json:"rate"`
}

// Table is what one side shares.
type Table struct {
	Version int64        `json:"version"`
	Plan    order.Matrix `json:"plan"`
	Talk    []Line       `json:"talk"`
}

// Line is something that a person said.
type Line struct {
	N    int    `json:"n"`
	From string `json:"from"`
	Text string `json:"text"`
}

// ask is a request to the host. Do says which of the other fields count.
type ask struct {
	Do   string `json:"do"`
	Code string `json:"code,omitempty"`
	// Name is the person's, and Table the version that they have.
	Name  string `json:"name,omitempty"`
	Table int64  `json:"table,omitempty"`
	Unit  string `json:"unit,omitempty"`
	Text  string `json:"text,omitempty"`
	// What names a file or a feed to fetch, From a byte or an event on.
	What     string          `json:"what,omitempty"`
	From     int             `json:"from,omitempty"`
	Value    float64         `json:"value,omitempty"`
	Base     order.Matrix    `json:"base,omitzero"`
	Plan     order.Matrix    `json:"plan,omitzero"`
	Controls *event.Controls `json:"controls,omitempty"`
	Review   Clock           `json:"review,omitzero"`
}

// message is an answer from the host, or its news.
type message struct {
	Error string `json:"error,omitempty"`
	Room  *Room  `json:"room,omitempty"`
	Table *Table `json:"table,omitempty"`
	// Soldier is whom the seat can be in person. Units names everyone's, for the instructor.
	Soldier event.EntityID `json:"soldier,omitempty"`
	Units   []string       `json:"units,omitempty"`
	// Data is a page of a file of Size bytes.
	Data []byte `json:"data,omitempty"`
	Size int    `json:"size,omitempty"`

	// Feed names the one that this is the N-th message of, in a Round. Events are its events from the First on.
	Feed   string            `json:"feed,omitempty"`
	Round  int64             `json:"round,omitempty"`
	N      int               `json:"n,omitempty"`
	First  int               `json:"first,omitempty"`
	Events []json.RawMessage `json:"events,omitempty"`
	Frame  *frame            `json:"frame,omitempty"`
	// Afloat holds the ships of the frames that were not sent.
	Afloat   []frame `json:"afloat,omitempty"`
	Grenades int     `json:"grenades,omitempty"`
	Smoke    int     `json:"smoke,omitempty"`
}

// frame is one as a recording has it.
type frame struct {
	Tick  event.Tick `json:"tick"`
	Whole bool       `json:"whole,omitempty"`
	Data  []byte     `json:"data"`
}

// subjects is the start of every subject of one class.
type subjects string

func subjectsOf(name string) subjects { return subjects("hotwash.class." + exchange.Token(name) + ".") }

const door, truth = "door", "truth"

func (s subjects) room() string                 { return string(s) + "room" }
func (s subjects) door() string                 { return string(s) + door }
func (s subjects) table(side event.Side) string { return string(s) + "table." + string(side) }
func (s subjects) feed(name string) string      { return string(s) + "feed." + name }
func (s subjects) ask(user string) string       { return string(s) + "ask." + user }
func (s subjects) inbox(user string) string     { return string(s) + "inbox." + user }

func userOf(seat string) string { return "seat-" + exchange.Token(seat) }

// feedsOf names a seat's: its side's, its own eyes', and for the instructor the truth.
func feedsOf(seat scenario.Seat) []string {
	feeds := []string{string(seat.Side()), userOf(seat.Name)}
	if seat.Role == scenario.Instructing {
		return append(feeds, truth)
	}
	return feeds
}

// heard lists the subjects on which a seat is told things.
func (s subjects) heard(seat scenario.Seat) []string {
	all := []string{s.room(), s.table(seat.Side())}
	for _, name := range feedsOf(seat) {
		all = append(all, s.feed(name))
	}
	return all
}

// Seat finds one by its name.
func (r Room) Seat(name string) (Place, bool) {
	if i := slices.IndexFunc(r.Seats, func(p Place) bool { return userOf(p.Name) == userOf(name) }); i >= 0 {
		return r.Seats[i], true
	}
	return Place{}, false
}

// People counts everyone who is there.
func (r Room) People() (n int) {
	for _, place := range r.Seats {
		n += len(place.People)
	}
	return n
}
