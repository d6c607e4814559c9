package game

import (
	"io"
	"sync"
	"time"

	"hotwash/internal/record"

	"hotwash/internal/event"
	"hotwash/internal/order"
)

// Live is an exercise that runs in real time for a trainee. Its methods may be called from any goroutine.
type Live struct {
	exercise   *exercise
	vocabulary *order.Vocabulary
	view       *viewpoint
	own        eyes
	wake       chan struct{}
	done       chan struct{}

	mu     sync.Mutex
	speed  float64
	ending bool
	news   News
}

// News is what blue's commander has learnt since he last asked. Apart from Truth, it holds nothing that his side does not know.
type News struct {
	// Frame is the latest, and Before the one before it. Both are nil until the exercise has begun.
	Frame, Before *event.Frame
	Events        []event.Event
	// Sight is empty if the trainee is nobody on the ground.
	Sight Sight
	Spent Spent
	// Afloat holds the ships of every frame since the last call, for the strip charts.
	Afloat []event.Frame
	// Truth is empty unless the exercise was set up for an instructor.
	Truth Sight
}

// Start executes a plan at normal speed, and records it.
func (b *Briefing) Start(plan *order.Plan, recording io.Writer) (*Live, error) {
	e, err := b.begin(plan, recording)
	if err != nil {
		return nil, err
	}
	l := newLive(e, plan, 1)
	go l.run()
	return l, nil
}

func newLive(e *exercise, plan *order.Plan, speed float64) *Live {
	l := &Live{exercise: e, vocabulary: plan.Vocabulary, speed: speed, wake: make(chan struct{}, 1), done: make(chan struct{})}
	l.view, l.own = newViewpoint(event.Blue), eyes{world: e.world, unmet: map[event.EntityID]event.Event{}}
	if l.view.reasons = e.scenario.Questions; l.Trainee() != 0 {
		l.own.trainee = e.world.Entity(l.Trainee())
	}
	return l
}

func (l *Live) run() {
	const mostLag = 200 * time.Millisecond // further behind than this, it slows down instead of catching up
	defer close(l.done)
	for due := time.Now(); l.exercise.ended == nil; {
		l.mu.Lock()
		speed, ending := l.speed, l.ending
		l.mu.Unlock()
		if wait := time.Until(due); !ending && (speed == 0 || wait > 0) {
			l.doze(speed == 0, wait)
			continue
		}
		if l.advance(ending); time.Since(due) > mostLag {
			due = time.Now()
		}
		due = due.Add(time.Duration(float64(duration(event.TicksPerFrame)) / max(speed, 0.01)))
	}
	_, _ = l.exercise.close() // Err reports a failure
}

// advance plays one frame, and adds it to the news.
func (l *Live) advance(ending bool) {
	truth, happened := l.exercise.step(func(event.Tick) string {
		if ending {
			return "the commander ended the mission"
		}
		return ""
	})
	frame, events := l.view.filter(truth, happened)
	sight := l.own.filter(truth, happened)
	l.mu.Lock()
	defer l.mu.Unlock()
	sight.Before, sight.Events = l.news.Sight.Frame, append(l.news.Sight.Events, sight.Events...)
	l.news = News{frame, l.news.Frame, append(l.news.Events, events...), sight, l.exercise.spent, l.news.Afloat, l.news.Truth}
	if was := l.news.Truth; l.exercise.setup.Instructor {
		l.news.Truth = Sight{Frame: truth, Before: was.Frame, Events: append(was.Events, happened...)}
	}
	if frame.Ships != nil {
		l.news.Afloat = append(l.news.Afloat, event.Frame{Tick: frame.Tick, Ships: frame.Ships})
	}
}

// Header returns what questions are answered with: the brief, blue's plan and the wording of the doctrine.
func (l *Live) Header() *record.Header { return &l.exercise.blues }

// doze waits to be woken, and unless paused for no longer than a time.
func (l *Live) doze(paused bool, longest time.Duration) {
	if paused {
		<-l.wake
		return
	}
	select {
	case <-l.wake:
	case <-time.After(longest):
	}
}

func (l *Live) change(set func()) {
	l.mu.Lock()
	set()
	l.mu.Unlock()
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// SetSpeed sets how many times faster than real time the exercise runs. Zero pauses it.
func (l *Live) SetSpeed(speed float64) { l.change(func() { l.speed = speed }) }

// End ends the exercise, unfinished unless it is over already.
func (l *Live) End() { l.change(func() { l.ending = true }) }

// Order sends a fragmentary order or a go code to a unit, or with no unit to all.
func (l *Live) Order(unit, text string) error { return l.send(unit, text, event.FromFrago) }

// Control is Order for a touch of the controls, which does not go by radio.
func (l *Live) Control(unit, text string) error { return l.send(unit, text, event.FromControls) }

// Inject carries out the instructor's line of Lua, such as game:wound("1st Platoon"), on the next tick.
func (l *Live) Inject(line string) error {
	err := l.exercise.tryOut(line)
	if err == nil {
		l.exercise.inputs.push(input{line: line})
	}
	return err
}

// Units names every unit of every side, for an instructor. Where two sides use a name, the later has its side's before it.
func (l *Live) Units() (names []string) {
	for _, u := range l.exercise.roster.Units {
		if _, found, _ := l.exercise.roster.Lookup(u.Name); found != u {
			names = append(names, string(u.Side)+" "+u.Name)
		} else {
			names = append(names, u.Name)
		}
	}
	return names
}

// Trainee returns the soldier whom the trainee can be in first person, or zero.
func (l *Live) Trainee() event.EntityID { return l.exercise.roster.Trainee() }

// InPerson sets that soldier's controls.
func (l *Live) InPerson(c event.Controls) { l.exercise.inputs.steer(c) }

func (l *Live) send(unit, text string, source event.Source) error {
	o, err := l.vocabulary.Address(unit, text)
	if err == nil {
		l.exercise.inputs.push(input{side: event.Blue, order: o, source: source})
	}
	return err
}

// News returns the latest frames, and the events since the last call.
func (l *Live) News() News {
	l.mu.Lock()
	defer l.mu.Unlock()
	news := l.news
	l.news.Events, l.news.Sight.Events, l.news.Truth.Events, l.news.Afloat = nil, nil, nil, nil
	return news
}

// Done is closed when the exercise is over and its recording is complete.
func (l *Live) Done() <-chan struct{} { return l.done }

// Err returns the failure to write the recording, if there has been one.
func (l *Live) Err() error { return l.exercise.recorder.Err() }
