// Package protocol defines the messages between the host of a class and its seats, and the NATS subjects that carry
// them. docs/network.md describes both.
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
	// Port is the default port of a class.
	Port = 7400
	// UsualName is the default name of a class.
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
	// WholeEvery is how often a feed carries a keyframe, which can be decoded without the frames before it.
	WholeEvery = time.Second
	// PageBytes is the size of one page of a file or a feed. It keeps a message under a NATS server's default size
	// limit, even after base64 encoding.
	PageBytes = 512 << 10
)

// The limits on what one person may send.
const (
	MostAskBytes    = 128 << 10
	MostTextLetters = 500
	MostNameLetters = 100
	AsksASecond     = 200
	MostAsksAtOnce  = 600
	MostPeopleASeat = 64
	MostTalk        = 100
)

// Stage is how far a class has got.
type Stage string

// The stages of a class.
const (
	Planning  Stage = "plan"
	Executing Stage = "execute"
	Reviewing Stage = "review"
)

// Room is the state of the class that every seat may know.
type Room struct {
	// Version rises with each change.
	Version int64  `json:"version"`
	Title   string `json:"title"`
	// Round identifies one exercise of the class. It changes when the class goes back to planning.
	Round int64   `json:"round"`
	Stage Stage   `json:"stage"`
	Seats []Place `json:"seats"`
	// Leader is the seat that starts and ends the exercise, and that controls its speed and the review's clock.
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

// Clock is the review's clock. T is its time in seconds, and Rate is its speed as a multiple of real time.
type Clock struct {
	T    float64 `json:"t"`
	Rate float64 `json:"rate"`
}

// Table is what the seats of one side share: the plan and the chat.
type Table struct {
	Version int64        `json:"version"`
	Plan    order.Matrix `json:"plan"`
	Talk    []Line       `json:"talk"`
}

// Line is one numbered line of chat.
type Line struct {
	N    int    `json:"n"`
	From string `json:"from"`
	Text string `json:"text"`
}

// Ask is a request to the host. Do names the request, which decides which of the other fields are used.
type Ask struct {
	Do   string `json:"do"`
	Code string `json:"code,omitempty"`
	// Name is the person's name, and Table is the version of the table that their seat already has.
	Name  string `json:"name,omitempty"`
	Table int64  `json:"table,omitempty"`
	Unit  string `json:"unit,omitempty"`
	Text  string `json:"text,omitempty"`
	// What names a file or a feed to fetch, and From is the index of the first byte or event wanted.
	What     string          `json:"what,omitempty"`
	From     int             `json:"from,omitempty"`
	Value    float64         `json:"value,omitempty"`
	Base     order.Matrix    `json:"base,omitzero"`
	Plan     order.Matrix    `json:"plan,omitzero"`
	Controls *event.Controls `json:"controls,omitempty"`
	Review   Clock           `json:"review,omitzero"`
}

// Message is the host's reply to a request, or news that it publishes.
type Message struct {
	Error string `json:"error,omitempty"`
	Room  *Room  `json:"room,omitempty"`
	Table *Table `json:"table,omitempty"`
	// Soldier is the entity that the seat can control in person. Units names every unit, and only the instructor is
	// given it.
	Soldier event.EntityID `json:"soldier,omitempty"`
	Units   []string       `json:"units,omitempty"`
	// Data is a page of a file of Size bytes.
	Data []byte `json:"data,omitempty"`
	Size int    `json:"size,omitempty"`

	// Feed names the feed that this message belongs to, and N is the message's number in that feed and Round. First is
	// the index in the feed of the first of the Events.
	Feed   string            `json:"feed,omitempty"`
	Round  int64             `json:"round,omitempty"`
	N      int               `json:"n,omitempty"`
	First  int               `json:"first,omitempty"`
	Events []json.RawMessage `json:"events,omitempty"`
	Frame  *Frame            `json:"frame,omitempty"`
	// Afloat holds the ships' poses from the frames that the feed skipped.
	Afloat   []Frame `json:"afloat,omitempty"`
	Grenades int     `json:"grenades,omitempty"`
	Smoke    int     `json:"smoke,omitempty"`
}

// Frame is a frame in the encoding of recording.Stream. Whole marks a keyframe.
type Frame struct {
	Tick  event.Tick `json:"tick"`
	Whole bool       `json:"whole,omitempty"`
	Data  []byte     `json:"data"`
}

// Seat finds a seat by its name, ignoring letter case and spacing.
func (r Room) Seat(name string) (Place, bool) {
	i := slices.IndexFunc(r.Seats, func(p Place) bool { return UserOf(p.Name) == UserOf(name) })
	if i >= 0 {
		return r.Seats[i], true
	}
	return Place{}, false
}

// People counts the people in all the seats.
func (r Room) People() (n int) {
	for _, place := range r.Seats {
		n += len(place.People)
	}
	return n
}

// NoSeat returns the error for an unknown seat's name. The error lists the seats.
func (r Room) NoSeat(name string) error {
	var names []string
	for _, place := range r.Seats {
		names = append(names, place.Name)
	}
	return fmt.Errorf("there is no seat %s; the seats are %s", text.Quote(name), text.List(names, "and"))
}

// CheckSecure returns an error if an existing server would carry the class across a network without TLS.
func CheckSecure(conn *nats.Conn, w connection.Where) error {
	_, err := conn.TLSConnectionState()
	if err != nil && w.URL != "" && w.Exposed() {
		return errors.New("a class beyond loopback needs a NATS server that uses TLS")
	}
	return nil
}

// RecordingFile is the name by which a seat asks for the recording of the exercise.
const RecordingFile = "recording"
