package game

import (
	"slices"
	"sync"
	"time"

	"hotwash/game/sim"
	"hotwash/internal/model/event"
)

// mostLag is how far a paced run may fall behind before it slows down instead of catching up.
const mostLag = 200 * time.Millisecond

// pacer is the game loop. It steps an exercise in real time, on a goroutine of its own, for all of the exercise's
// seats.
type pacer struct {
	briefing *Briefing
	rules    *sim.Rules
	exercise *Exercise
	seated   []*Live
	wake     chan struct{}
	done     chan struct{}

	// stepping is held while the exercise is stepped or forked. It also guards aside, which steps the forks.
	stepping sync.Mutex
	aside    *sim.Worker

	// mu guards what the seats can change, and also each seat's news.
	mu     sync.Mutex
	speed  float64
	ending bool
	// inbox holds the inputs that the next tick will take.
	inbox []sim.Input
}

func (b *Briefing) newPacer(e *Exercise, speed float64) *pacer {
	return &pacer{
		briefing: b,
		rules:    e.State.Rules(),
		exercise: e,
		speed:    speed,
		wake:     make(chan struct{}, 1),
		done:     make(chan struct{}),
	}
}

// nextDue returns the wall time at which the next frame is due, given when the last one was due.
func nextDue(due time.Time, speed float64) time.Time {
	const slowest = 1e-6
	if time.Since(due) > mostLag {
		due = time.Now()
	}
	return due.Add(time.Duration(float64(event.TicksPerFrame.Duration()) / max(speed, slowest)))
}

func (p *pacer) run() {
	defer close(p.done)
	due := time.Now()
	for !p.exercise.Over() {
		p.mu.Lock()
		speed, ending := p.speed, p.ending
		p.mu.Unlock()

		wait := time.Until(due)
		if speed == 0 || p.exercise.frozen() {
			wait = mostLag
		}
		if wait > 0 && !ending {
			p.sleep(wait)
			continue
		}

		if ending {
			p.stepping.Lock()
			p.exercise.State.Stop("the commander ended the mission")
			p.stepping.Unlock()
		}
		p.advance()
		due = nextDue(due, speed)
	}
	_, _ = p.exercise.Recorder.Close() // Live.Err reports a failure
}

// sleep waits for a time, or until a seat changes the pace.
func (p *pacer) sleep(wait time.Duration) {
	select {
	case <-p.wake:
	case <-time.After(wait):
	}
}

// advance plays one frame, and adds it to everyone's news.
func (p *pacer) advance() {
	p.stepping.Lock()
	defer p.stepping.Unlock()

	p.mu.Lock()
	inputs := p.inbox
	p.inbox = nil
	p.mu.Unlock()

	truth, happened := p.exercise.Step(inputs...)
	for _, l := range p.seated {
		l.addToNews(truth, happened)
	}
}

// change sets the speed or ends the exercise, and has the loop notice at once.
func (p *pacer) change(set func()) {
	p.mu.Lock()
	set()
	p.mu.Unlock()
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

func (p *pacer) post(in sim.Input) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inbox = append(p.inbox, in)
}

// postControls is post for a soldier's first-person controls. It drops any of his controls that are still waiting,
// unless they carry an action.
func (p *pacer) postControls(c sim.Controls) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inbox = slices.DeleteFunc(p.inbox, func(in sim.Input) bool {
		waiting, isControls := in.(sim.Controls)
		return isControls && waiting.Entity == c.Entity && waiting.Act == ""
	})
	p.inbox = append(p.inbox, c)
}
