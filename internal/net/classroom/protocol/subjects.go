package protocol

import (
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/net/connection"
)

// Subjects is the prefix of every NATS subject of one class.
type Subjects string

// SubjectsOf returns the subjects of the named class.
func SubjectsOf(name string) Subjects {
	return Subjects("hotwash.class." + connection.Token(name) + ".")
}

const (
	// Door is both the NATS user and the last token of the subject by which a newcomer asks for the list of seats.
	Door = "door"
	// Truth is the feed of everything that happens, which only the instructor hears.
	Truth = "truth"
)

// Room carries the state of the class to everybody.
func (s Subjects) Room() string { return string(s) + "room" }

// Door takes the requests of those who have no seat yet.
func (s Subjects) Door() string { return string(s) + Door }

// Table carries a side's plan while it is being made.
func (s Subjects) Table(side event.Side) string { return string(s) + "table." + string(side) }

// Feed carries the events and frames of one viewpoint.
func (s Subjects) Feed(name string) string { return string(s) + "feed." + name }

// Ask takes a user's requests to the host.
func (s Subjects) Ask(user string) string { return string(s) + "ask." + user }

// Inbox carries the host's replies to a user.
func (s Subjects) Inbox(user string) string { return string(s) + "inbox." + user }

// UserOf returns the NATS user that a seat connects as.
func UserOf(seat string) string { return "seat-" + connection.Token(seat) }

// FeedsOf names the feeds that a seat receives: what its side knows, what its own soldier sees, and for the instructor
// the truth.
func FeedsOf(seat scenario.Seat) []string {
	feeds := []string{string(seat.Side()), UserOf(seat.Name)}
	if seat.Role == scenario.Instructing {
		return append(feeds, Truth)
	}
	return feeds
}

// Heard lists the subjects that a seat subscribes to, apart from its inbox.
func (s Subjects) Heard(seat scenario.Seat) []string {
	all := []string{s.Room(), s.Table(seat.Side())}
	for _, name := range FeedsOf(seat) {
		all = append(all, s.Feed(name))
	}
	return all
}
