package game

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"hotwash/game/fog"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/recording"
)

// Live is an exercise that runs in real time, from one seat. Its methods may be called from any goroutine.
type Live struct {
	*pace
	seat    scenario.Seat
	soldier event.EntityID
	view    *fog.Viewpoint
	own     *fog.Eyes // nil with no soldier
	news    News
}

// Sight is what the trainee sees and hears for himself, for the first-person view. None of it reaches his map.
type Sight struct {
	// Frame holds his own side, and everyone else to whom he has a line of sight. Before is the one before it.
	Frame, Before *event.Frame
	// Events introduce strangers as they look to him, and tell of their fire and of doors.
	Events []event.Event
	// Grenades and Smoke count what he has left to throw.
	Grenades, Smoke int
}

// News is what a seat has learnt since it last asked. Apart from Truth, it holds nothing that its side does not know.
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
	// Speed is the pace that has been set, and zero during a pause.
	Speed float64
}

// Start executes a plan at normal speed, and records it.
func (b *Briefing) Start(plan *order.Plan, recording io.Writer) (*Live, error) {
	e, err := b.begin(plan, recording)
	if err != nil {
		return nil, err
	}
	l := newPace(e, 1).seat(alone)
	go l.run()
	return l, nil
}

// alone is the seat of someone who plays alone.
var alone = scenario.Seat{Name: "Commander", Role: scenario.Commanding}

// ReadBoth reads each side's plan. Its error tells nothing of what is in red's.
func (b *Briefing) ReadBoth(blue, red order.Matrix) (plan, opposing *order.Plan, err error) {
	plan, problems := b.Read(blue)
	opposing, theirs := b.vocabulary[event.Red].Read(red)
	if problems != nil {
		return nil, nil, problems.Err()
	}
	if theirs != nil {
		return nil, nil, fmt.Errorf("the opponent's plan has %s", text.Count(len(theirs), "mistake"))
	}
	for _, g := range red.Graphics {
		if slices.ContainsFunc(blue.Graphics, func(o order.Graphic) bool { return text.Same(o.Name, g.Name) }) {
			return nil, nil, fmt.Errorf("both sides have drawn something named %s; rename one", text.Quote(g.Name))
		}
	}
	return plan, opposing, nil
}

// Host is Start for a class, with a plan for each side. It returns the exercise from each of the scenario's seats, in their order.
func (b *Briefing) Host(blue, red order.Matrix, speed float64, recording io.Writer) ([]*Live, error) {
	plan, opposing, err := b.ReadBoth(blue, red)
	if err != nil {
		return nil, err
	}
	b.redPlan = opposing
	e, err := b.begin(plan, recording)
	if err != nil {
		return nil, err
	}
	p := newPace(e, speed)
	for _, seat := range b.scenario.Seats() {
		p.seat(seat)
	}
	go p.run()
	return p.seated, nil
}

func (p *pace) seat(seat scenario.Seat) *Live {
	e := p.exercise
	l := &Live{pace: p, seat: seat, soldier: e.roster.SoldierOf(seat), view: fog.NewViewpoint(seat.Side(), e.scenario.Questions)}
	p.seated = append(p.seated, l)
	if l.soldier != 0 {
		l.own = fog.NewEyes(e.world, l.soldier)
	}
	return l
}

// learn adds a frame to the news.
func (l *Live) learn(truth *event.Frame, happened []event.Event) {
	e, told := l.exercise, *truth
	if l.seat.Side() != event.Blue {
		told.Blips = e.blipsOf(l.seat.Side())
	}
	frame, events := l.view.Filter(&told, happened)
	var own Sight
	if l.own != nil {
		own.Frame, own.Events = l.own.Filter(&told, happened)
		own.Grenades, own.Smoke = e.world.Entity(l.soldier).Kit.Grenades, e.world.Entity(l.soldier).Kit.Smoke
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	n := &l.news
	own.Before, own.Events = n.Sight.Frame, append(n.Sight.Events, own.Events...)
	n.Before = n.Frame
	n.Frame = frame
	n.Events = append(n.Events, events...)
	n.Sight = own
	n.Spent = e.spent
	if e.setup.Instructor && l.seat == alone || l.seat.Role == scenario.Instructing {
		n.Truth = Sight{Frame: truth, Before: n.Truth.Frame, Events: append(n.Truth.Events, happened...)}
	}
	if frame.Ships != nil {
		n.Afloat = append(n.Afloat, event.Frame{Tick: frame.Tick, Ships: frame.Ships})
	}
}

// Header returns what questions are answered with: the brief, blue's plan and the wording of the doctrine.
func (l *Live) Header() *recording.Header { return &l.exercise.blues }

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
		_, found, _ := l.exercise.roster.Lookup(u.Name)
		if found != u {
			names = append(names, string(u.Side)+" "+u.Name)
		} else {
			names = append(names, u.Name)
		}
	}
	return names
}

// Trainee returns the soldier whom the seat can be in first person, or zero.
func (l *Live) Trainee() event.EntityID { return l.soldier }

// InPerson sets that soldier's controls.
func (l *Live) InPerson(c event.Controls) {
	c.Entity = l.soldier
	if l.soldier != 0 {
		l.exercise.inputs.steer(c)
	}
}

// Say sends some words on the side's radio.
func (l *Live) Say(typed string) {
	l.exercise.inputs.push(input{talk: &event.Radio{Side: l.seat.Side(), From: text.Capital(l.seat.Name), Kind: event.RadioTalk, Text: typed}})
}

func (l *Live) send(unit, text string, source event.Source) error {
	in := input{side: l.seat.Side(), source: source}
	e := l.exercise
	if l.seat.Role == scenario.Leading {
		unit = cmp.Or(unit, l.seat.Name)
		in.by = l.seat.Name
	}
	var err error
	in.order, err = e.forceOf(in.side).plan.Plan.Vocabulary.Address(unit, text)
	if err == nil {
		err = e.roster.Allows(l.seat, in.order)
	}
	if err == nil {
		e.inputs.push(in)
	}
	return err
}

// News returns the latest frames, and the events since the last call.
func (l *Live) News() News {
	l.mu.Lock()
	defer l.mu.Unlock()
	news := l.news
	news.Speed = l.speed
	l.news.Events, l.news.Sight.Events, l.news.Truth.Events, l.news.Afloat = nil, nil, nil, nil
	return news
}

// Done is closed when the exercise is over and its recording is complete.
func (l *Live) Done() <-chan struct{} { return l.done }

// Err returns the failure to write the recording, if there has been one.
func (l *Live) Err() error { return l.exercise.recorder.Err() }
