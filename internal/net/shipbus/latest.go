package shipbus

import (
	"slices"
	"sync"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Latest is a client that keeps the last frame, for a reader that runs at its own pace. It implements game.Peer.
type Latest struct {
	// Outside names the vehicles and ships of a mission that the bus moves.
	Outside []string

	mu    sync.Mutex
	frame Frame
	// traded holds, for each name, the time of the last state that Trade returned.
	traded map[string]float64
}

// Member returns the bus member that keeps the last frame up to date.
func (l *Latest) Member(name string) Member {
	return Member{Name: name, Hear: func(f Frame) error {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.frame = f
		return nil
	}}
}

// Frame returns the last frame received.
func (l *Latest) Frame() Frame {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.frame
}

// Lacks returns the first name in Outside that the last frame has no state for, or "" if it has them all.
func (l *Latest) Lacks() string {
	for _, name := range l.Outside {
		if !slices.ContainsFunc(l.Frame().States, func(s State) bool { return text.Same(s.Name, name) }) {
			return name
		}
	}
	return ""
}

// Frozen implements game.Peer. It is always false, because the bus never pauses a mission.
func (*Latest) Frozen() bool { return false }

// Trade implements game.Peer. It returns each state that is new since the last call.
func (l *Latest) Trade(*event.Frame, []event.Event) []event.Outside {
	if l.traded == nil {
		l.traded = map[string]float64{}
	}
	var said []event.Outside
	for _, name := range l.Outside {
		for _, s := range l.Frame().States {
			last, before := l.traded[name]
			if text.Same(s.Name, name) && (!before || last != s.T) {
				l.traded[name] = s.T
				said = append(said, s.asOutside(name))
			}
		}
	}
	return said
}

func (s State) asOutside(name string) event.Outside {
	m := s.Motion()
	o := event.Outside{
		Says:    event.SaysState,
		Key:     event.Key("bus " + name),
		Name:    name,
		Role:    s.Type,
		Running: true,
		Motion:  &[3][6]float64{m.Pos, m.Vel, m.Acc},
	}
	if s.Course != nil {
		o.At = &geom.Vec3{X: s.Course.X, Y: s.Course.Y}
		o.HeadingDeg = s.Course.HeadingDeg
		o.Velocity = geom.Dir(s.Course.HeadingDeg).Scale(s.SpeedMps).At(0)
	}
	return o
}
