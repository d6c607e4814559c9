package shipbus

import (
	"cmp"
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

// Trade implements game.Peer.
func (l *Latest) Trade(*event.Frame, []event.Event) (said []event.Outside) {
	if l.traded == nil {
		l.traded = map[string]float64{}
	}
	for _, name := range l.Outside {
		for _, s := range l.Frame().States {
			last, before := l.traded[name]
			if !text.Same(s.Name, name) || before && last == s.T {
				continue
			}
			m := s.Motion()
			course := cmp.Or(s.Course, &Course{})
			o := event.Outside{
				Says: event.SaysState, Key: event.Key("bus " + name), Name: name, Role: s.Type, Running: true, Motion: &[3][6]float64{m.Pos, m.Vel, m.Acc},
				HeadingDeg: course.HeadingDeg, Velocity: geom.Dir(course.HeadingDeg).Scale(s.SpeedMps * event.Truth(s.Course != nil)).At(0),
			}
			l.traded[name] = s.T
			if s.Course != nil {
				o.At = &geom.Vec3{X: course.X, Y: course.Y}
			}
			said = append(said, o)
		}
	}
	return said
}
