package review

import (
	"cmp"
	"math"
	"slices"

	"hotwash/explain"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/net/classroom/client"
	"hotwash/internal/net/classroom/protocol"
	"hotwash/internal/render/canvas"
)

// lesson is the state of a review that a class shares.
type lesson struct {
	// seat is nil for someone who reviews alone.
	seat *client.Seat
	// astray is set from when a follower goes to another time until the leader next moves. moves is how often the
	// leader had.
	astray bool
	moves  int
	// left is the clock as the last pass began.
	left protocol.Clock
}

// Shared returns the screen for a seat. Its time is the leader's, and its camera and questions are its own.
func Shared(app panel.App, r *explain.Review, seat *client.Seat) *Screen {
	s := New(app, r, event.TickAt(max(0, seat.Room().Review.T)), nil)
	s.seek(s.now())
	s.seat = seat
	s.left = s.clock()
	return s
}

func (s *Screen) clock() protocol.Clock {
	return protocol.Clock{T: s.at / float64(event.Second), Rate: s.heading * speeds[s.speed]}
}

// keepTime moves the time on, and for a class has the leader tell it or a follower take it.
func (s *Screen) keepTime(f *widget.Frame) {
	if s.seat == nil {
		s.advance(f)
		return
	}
	room := s.seat.Room()
	touched := s.clock() != s.left
	s.advance(f)
	s.astray = touched || s.astray && room.Moves == s.moves
	s.moves = room.Moves
	own := s.clock()
	theirs := room.Review
	switch {
	case room.Leader == s.seat.Name:
		s.astray = false
		if own.Rate != theirs.Rate || math.Abs(own.T-theirs.T) > 0.01+math.Abs(own.Rate)/2 {
			_ = s.seat.Show(own) // the bar says if the host has gone, and the next pass tries again
		}
	case !s.astray:
		s.at = geom.Clamp(theirs.T*float64(event.Second), float64(s.recording.Start()), float64(s.end()))
		s.heading = float64(cmp.Compare(theirs.Rate, 0))
		if slices.Contains(speeds, math.Abs(theirs.Rate)) {
			s.speed = slices.Index(speeds, math.Abs(theirs.Rate))
		}
		if s.heading == 0 {
			s.at = math.Round(s.at*1000) / 1000 // the tick itself, and not just short of it
		}
		f.Busy = f.Busy || s.heading != 0
	}
	s.left = s.clock()
}

func (s *Screen) drawLesson(f *widget.Frame, row *canvas.Rect) {
	leader := s.seat.Room().Leader
	switch {
	case leader == s.seat.Name:
		planAgain := widget.Button{
			Label: "Plan again",
			Key:   "F5",
			Help:  "Take the class back to its plan, with the same dice.",
		}
		if f.ButtonRight(row, planAgain) {
			if err := s.seat.Again(); err != nil {
				s.app.Fail(err)
			}
		}
	case s.astray:
		s.astray = !f.ButtonRight(row, widget.Button{
			Label:   "Follow",
			Key:     "F5",
			Primary: true,
			Help:    "Go back to the " + leader + "'s time.",
		})
	}
}
