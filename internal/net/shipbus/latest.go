package shipbus

import (
	"slices"
	"sync"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Latest is a client that keeps the last frame, for someone who reads at his own pace. It implements game.Peer.
type Latest struct {
	// Outside names the vehicles and ships of a mission that it moves.
	Outside []string

	mu     sync.Mutex
	frame  Frame
	traded map[string]float64
}

// Member returns it as one.
func (l *Latest) Member(name string) Member {
	return Member{Name: name, Hear: func(f Frame) error {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.frame = f
		return nil
	}}
}

// Frame returns the last.
func (l *Latest) Frame() Frame {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.frame
}

// Lacks names one of the Outside that the last frame does not have, or else nothing.
func (l *Latest) Lacks() string {
	for _, name := range l.Outside {
		if !slices.ContainsFunc(l.Frame().States, func(s State) bool { return text.Same(s.Name, name) }) {
			return name
		}
	}
	return ""
}

// Frozen implements game.Peer. A mission keeps its own time.
func (*Latest) Frozen() bool { return false }

// Trade implements game.Peer. It tells of each state that is new since the last call.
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
