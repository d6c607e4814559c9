// Package protocol holds the messages between the host of a class and its seats, and the subjects that they go by.
// docs/network.md describes them.
package protocol

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go"

	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/net/connection"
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
	// HelloEvery is how often a seat says that it is there.
	HelloEvery = time.Second
	// GoneAfter is how long a seat may be silent before it counts as having left.
	GoneAfter = 3 * time.Second
	// NewsEvery is the shortest time between two messages of a feed.
	NewsEvery = 100 * time.Millisecond
	// WholeEvery is how often a feed carries a whole frame.
	WholeEvery = time.Second
	// PageBytes keeps a message under a server's usual limit, even as base 64.
	PageBytes = 512 << 10
)

// The limits on what one person may send.
const (
	MostAskBytes    = 128 << 10
	MostTextBytes   = 500
	AsksASecond     = 200
	MostAsksAtOnce  = 600
	MostPeopleASeat = 64
	MostTalk        = 100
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

// Ask is a request to the host. Do says which of the other fields count.
type Ask struct {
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

// Message is an answer from the host, or its news.
type Message struct {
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
	Frame  *Frame            `json:"frame,omitempty"`
	// Afloat holds the ships of the frames that were not sent.
	Afloat   []Frame `json:"afloat,omitempty"`
	Grenades int     `json:"grenades,omitempty"`
	Smoke    int     `json:"smoke,omitempty"`
}

// Frame is one as a recording has it.
type Frame struct {
	Tick  event.Tick `json:"tick"`
	Whole bool       `json:"whole,omitempty"`
	Data  []byte     `json:"data"`
}

// Seat finds one by its name.
func (r Room) Seat(name string) (Place, bool) {
	i := slices.IndexFunc(r.Seats, func(p Place) bool { return UserOf(p.Name) == UserOf(name) })
	if i >= 0 {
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

// NoSeat returns the error for a name that is no seat's, which lists the seats.
func (r Room) NoSeat(name string) error {
	var names []string
	for _, place := range r.Seats {
		names = append(names, place.Name)
	}
	return fmt.Errorf("there is no seat %s; the seats are %s", text.Quote(name), text.List(names, "and"))
}

// CheckSecure refuses an outside server that would carry a class across a network in the clear.
func CheckSecure(conn *nats.Conn, w connection.Where) error {
	_, err := conn.TLSConnectionState()
	if err != nil && w.URL != "" && w.Exposed() {
		return errors.New("a class beyond loopback needs a NATS server that uses TLS")
	}
	return nil
}

// RecordingFile is the name by which a seat asks for the recording of the exercise.
const RecordingFile = "recording"
