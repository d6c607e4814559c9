package ui

import (
	"context"

	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/screen/classroom"
	"hotwash/internal/app/ui/screen/execute"
	"hotwash/internal/app/ui/screen/menu"
	"hotwash/internal/app/ui/screen/plan"
	"hotwash/internal/app/ui/screen/review"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/net/classroom/client"
	"hotwash/internal/net/classroom/protocol"
)

// Class opens the window at a seat in a class. The host is nil unless this process hosts the class.
func Class(ctx context.Context, seat *client.Seat, host panel.ClassHost) error {
	return show(ctx, func(a *app) panel.Screen {
		a.Attend(seat, host)
		return nil
	})
}

// attendance is the window's state while the user has a seat in a class.
type attendance struct {
	classroom.Bar
	// round and stage are the class's round and stage when a screen was last opened for it. changes is the seat's count
	// of changes at the last pass.
	round   int64
	stage   protocol.Stage
	changes int
	// away is set while a screen of the user's own, such as a what-if, is on show.
	away bool
}

func (a *app) Attend(seat *client.Seat, host panel.ClassHost) {
	a.home = nil
	a.class = &attendance{Bar: classroom.Bar{Seat: seat, Host: host}}
}

// classChanged reports whether the class has changed since the last pass.
func (a *app) classChanged() bool { return a.class != nil && a.class.changes != a.class.Seat.Changes() }

// followClass opens the matching screen whenever the class moves to another stage or round.
func (a *app) followClass() {
	c := a.class
	c.changes = c.Seat.Changes()
	room := c.Seat.Room()
	if a.loading == nil && (room.Round != c.round || room.Stage != c.stage) {
		c.round = room.Round
		c.stage = room.Stage
		c.away = false
		a.navigate("Joining the class", func() (panel.Screen, error) {
			screen, err := a.screenFor(c.Seat, room.Stage)
			now := c.Seat.Room()
			if now.Round != room.Round || now.Stage != room.Stage {
				return nil, nil // the class has moved on again, and the next pass follows it
			}
			return screen, err
		})
	}
}

func (a *app) screenFor(seat *client.Seat, stage protocol.Stage) (panel.Screen, error) {
	switch stage {
	case protocol.Planning:
		b, err := seat.Brief()
		if err != nil {
			return nil, err
		}
		return plan.Shared(a, b, seat), nil
	case protocol.Executing:
		return execute.Seated(a, seat)
	}
	r, err := seat.Review()
	if err != nil {
		return nil, err
	}
	return review.Shared(a, r, seat), nil
}

func (a *app) drawClass(f *widget.Frame) {
	c := a.class
	switch c.Draw(f, c.away, a.Fail) {
	case classroom.Return:
		c.stage = "" // so that followClass opens the class's screen again
	case classroom.Leave:
		a.navigate("Leaving the class", func() (panel.Screen, error) { return menu.New(a), c.leave() })
		a.class = nil
	}
}

func (c *attendance) leave() error {
	if c == nil {
		return nil
	}
	c.Seat.Leave()
	if c.Host == nil {
		return nil
	}
	return c.Host.Close()
}
