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
	// detached is set when a follower changes the playback, until the leader next sets the clock. moves is the number
	// of times that the leader had set it at the last pass.
	detached bool
	moves    int
	// lastClock is the clock as keepTime last left it. Any difference means that the user has changed the playback.
	lastClock protocol.Clock
}

// Shared returns the review screen for a seat in a class. The playback time follows the leader's, but the camera and
// the questions are the seat's own.
func Shared(app panel.App, r *explain.Review, seat *client.Seat) *Screen {
	s := New(app, r, event.TickAt(max(0, seat.Room().Review.T)), nil)
	s.seek(s.now())
	s.seat = seat
	s.lastClock = s.clock()
	return s
}

func (s *Screen) clock() protocol.Clock {
	return protocol.Clock{T: s.at / float64(event.Second), Rate: s.direction * speeds[s.speed]}
}

// keepTime advances the playback. In a class, the leader also publishes the time, and followers adopt it.
func (s *Screen) keepTime(f *widget.Frame) {
	if s.seat == nil {
		s.advance(f)
		return
	}
	room := s.seat.Room()
	touched := s.clock() != s.lastClock
	s.advance(f)
	s.detached = touched || s.detached && room.Moves == s.moves
	s.moves = room.Moves
	own := s.clock()
	theirs := room.Review
	switch {
	case room.Leader == s.seat.Name:
		s.detached = false
		if own.Rate != theirs.Rate || math.Abs(own.T-theirs.T) > 0.01+math.Abs(own.Rate)/2 {
			_ = s.seat.Show(own) // the bar says if the host has gone, and the next pass tries again
		}
	case !s.detached:
		s.at = geom.Clamp(theirs.T*float64(event.Second), float64(s.recording.Start()), float64(s.end()))
		s.direction = float64(cmp.Compare(theirs.Rate, 0))
		if slices.Contains(speeds, math.Abs(theirs.Rate)) {
			s.speed = slices.Index(speeds, math.Abs(theirs.Rate))
		}
		if s.direction == paused {
			s.at = math.Round(s.at*1000) / 1000 // undo rounding error, which could land just short of the tick
		}
		f.Busy = f.Busy || s.direction != paused
	}
	s.lastClock = s.clock()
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
	case s.detached:
		s.detached = !f.ButtonRight(row, widget.Button{
			Label:   "Follow",
			Key:     "F5",
			Primary: true,
			Help:    "Go back to the " + leader + "'s time.",
		})
	}
}
