package plan

import (
	"hotwash/game"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/model/order"
	"hotwash/internal/net/classroom/client"
)

// sandTable is the state of a plan that a class shares.
type sandTable struct {
	// seat is nil for someone who plans alone.
	seat *client.Seat
	// agreed is the matrix as of the last exchange with the host.
	agreed order.Matrix
}

// Shared returns the screen for a seat's side, on which everyone sees everyone's edits.
func Shared(app panel.App, b *game.Briefing, seat *client.Seat) *Screen {
	s := New(app, b, seat.Table().Plan)
	s.seat = seat
	s.agreed = s.matrix
	s.savedTo = ""
	s.courses = courses{}
	return s
}

// share sends local edits to the host, and applies other people's edits. It merges theirs into the undo history too, so
// that undo takes back only the user's own edits.
func (s *Screen) share() {
	if s.seat == nil {
		return
	}
	if differ(s.agreed, s.matrix) {
		if err := s.seat.Propose(s.agreed, s.matrix); err != nil {
			s.app.Fail(err)
		}
	}
	theirs := s.seat.Table().Plan
	if differ(theirs, s.matrix) {
		for _, history := range [][]order.Matrix{s.past, s.undone} {
			for i := range history {
				history[i] = order.Merge(history[i], s.matrix, theirs)
			}
		}
		isReshaped := len(theirs.Rows) < len(s.matrix.Rows) || len(theirs.Phases) != len(s.matrix.Phases)
		if s.editing && isReshaped { // the cursor may now point at a different cell
			s.editing = false
			s.rescued = s.field.Text()
		}
		s.set(theirs)
		s.keepInMatrix()
	}
	s.agreed = s.matrix
}

func (s *Screen) execute() {
	if s.seat == nil {
		s.app.Execute(s.briefing, s.plan)
		return
	}
	s.share()
	if err := s.seat.Start(); err != nil {
		s.app.Fail(err)
	}
}
