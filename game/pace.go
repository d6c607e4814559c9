package game

import (
	"sync"
	"time"

	"hotwash/internal/model/event"
)

// mostLag is how far a paced run may fall behind before it slows down instead of catching up.
const mostLag = 200 * time.Millisecond

// pace drives an exercise in real time, for everyone who is seated at it.
type pace struct {
	exercise *exercise
	seated   []*Live
	wake     chan struct{}
	done     chan struct{}

	// mu also guards each seat's news.
	mu     sync.Mutex
	speed  float64
	ending bool
}

func newPace(e *exercise, speed float64) *pace {
	return &pace{exercise: e, speed: speed, wake: make(chan struct{}, 1), done: make(chan struct{})}
}

// next returns when the frame after one that was due at a time is.
func next(due time.Time, speed float64) time.Time {
	if time.Since(due) > mostLag {
		due = time.Now()
	}
	return due.Add(time.Duration(float64(event.TicksPerFrame.Duration()) / max(speed, 1e-6)))
}

func (p *pace) run() {
	defer close(p.done)
	for due := time.Now(); p.exercise.ended == nil; {
		p.mu.Lock()
		speed, ending := p.speed, p.ending
		p.mu.Unlock()
		wait := time.Until(due)
		if speed == 0 || p.exercise.frozen() {
			wait = mostLag
		}
		if ending || wait <= 0 {
			p.advance(ending)
			due = next(due, speed)
			continue
		}
		select {
		case <-p.wake:
		case <-time.After(wait):
		}
	}
	_, _ = p.exercise.close() // Err reports a failure
}

// advance plays one frame, and adds it to everyone's news.
func (p *pace) advance(ending bool) {
	truth, happened := p.exercise.step(func(event.Tick) string {
		if ending {
			return "the commander ended the mission"
		}
		return ""
	})
	for _, l := range p.seated {
		l.learn(truth, happened)
	}
}

func (p *pace) change(set func()) {
	p.mu.Lock()
	set()
	p.mu.Unlock()
	select {
	case p.wake <- struct{}{}:
	default:
	}
}
