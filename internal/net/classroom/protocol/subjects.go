package protocol

import (
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/net/connection"
)

// Subjects is the start of every subject of one class.
type Subjects string

func SubjectsOf(name string) Subjects {
	return Subjects("hotwash.class." + connection.Token(name) + ".")
}

const (
	Door  = "door"
	Truth = "truth"
)

func (s Subjects) Room() string { return string(s) + "room" }

func (s Subjects) Door() string { return string(s) + Door }

func (s Subjects) Table(side event.Side) string { return string(s) + "table." + string(side) }

func (s Subjects) Feed(name string) string { return string(s) + "feed." + name }

func (s Subjects) Ask(user string) string { return string(s) + "ask." + user }

func (s Subjects) Inbox(user string) string { return string(s) + "inbox." + user }

func UserOf(seat string) string { return "seat-" + connection.Token(seat) }

// FeedsOf names a seat's: its side's, its own eyes', and for the instructor the truth.
func FeedsOf(seat scenario.Seat) []string {
	feeds := []string{string(seat.Side()), UserOf(seat.Name)}
	if seat.Role == scenario.Instructing {
		return append(feeds, Truth)
	}
	return feeds
}

// Heard lists the subjects on which a seat is told things.
func (s Subjects) Heard(seat scenario.Seat) []string {
	all := []string{s.Room(), s.Table(seat.Side())}
	for _, name := range FeedsOf(seat) {
		all = append(all, s.Feed(name))
	}
	return all
}
