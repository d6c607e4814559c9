package game

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"hotwash/game/fog"
	"hotwash/game/sim"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/sea"
	"hotwash/internal/recording"
)

// Live is one player's view of an exercise that runs in real time. A seat is a player's role in it. The methods may be
// called from any goroutine.
type Live struct {
	pacer   *pacer
	seat    scenario.Seat
	soldier event.EntityID
	header  recording.Header

	// Only the game loop uses view and eyes. eyes is nil if the seat has no first-person soldier.
	view *fog.Viewpoint
	eyes *fog.Eyes
	// news is guarded by pacer.mu.
	news News
}

// alone is the seat of someone who plays alone.
var alone = scenario.Seat{Name: sim.CommanderName, Role: scenario.Commanding}

// Start executes a plan at normal speed, and records it.
func (b *Briefing) Start(plan *order.Plan, out io.Writer) (*Live, error) {
	const unattended, normalSpeed = false, 1
	e, err := b.Begin(b.Rules(plan, nil), unattended, out)
	if err != nil {
		return nil, err
	}
	p := b.newPacer(e, normalSpeed)
	l := p.seat(alone)
	go p.run()
	return l, nil
}

// Host is Start for several players, with a plan for each side. It returns one Live for each of the scenario's seats,
// in the same order.
func (b *Briefing) Host(blue, red order.Matrix, speed float64, out io.Writer) ([]*Live, error) {
	plan, opposing, err := b.ReadBoth(blue, red)
	if err != nil {
		return nil, err
	}
	const unattended = false
	e, err := b.Begin(b.Rules(plan, opposing), unattended, out)
	if err != nil {
		return nil, err
	}
	p := b.newPacer(e, speed)
	for _, seat := range b.scenario.Seats() {
		p.seat(seat)
	}
	go p.run()
	return p.seated, nil
}

// ReadBoth reads each side's plan. Its error only counts the mistakes in red's plan, so as not to give that plan away.
func (b *Briefing) ReadBoth(blue, red order.Matrix) (plan, opposing *order.Plan, err error) {
	plan, problems := b.Read(blue)
	if problems != nil {
		return nil, nil, problems.Err()
	}
	opposing, problems = b.vocabulary[event.Red].Read(red)
	if problems != nil {
		return nil, nil, fmt.Errorf("the opponent's plan has %s", text.Count(len(problems), "mistake"))
	}
	for _, g := range red.Graphics {
		if slices.ContainsFunc(blue.Graphics, func(other order.Graphic) bool { return text.Same(other.Name, g.Name) }) {
			return nil, nil, fmt.Errorf("both sides have drawn something named %s; rename one", text.Quote(g.Name))
		}
	}
	return plan, opposing, nil
}

func (p *pacer) seat(seat scenario.Seat) *Live {
	whole := p.briefing.Header(p.rules)
	l := &Live{
		pacer:   p,
		seat:    seat,
		soldier: p.rules.Roster.SoldierOf(seat),
		header:  recording.Header{Brief: whole.Brief, BluePlan: whole.BluePlan, Glossary: whole.Glossary},
		view:    fog.NewViewpoint(seat.Side(), &p.rules.Scenario.Brief),
	}
	if l.soldier != 0 {
		l.eyes = fog.NewEyes(p.exercise.State.World(), l.soldier)
	}
	p.seated = append(p.seated, l)
	return l
}

// Header returns what questions are answered with: the brief, blue's plan and the wording of the doctrine.
func (l *Live) Header() *recording.Header { return &l.header }

// SetSpeed sets how many times faster than real time the exercise runs. Zero pauses it.
func (l *Live) SetSpeed(speed float64) { l.pacer.change(func() { l.pacer.speed = speed }) }

// End ends the exercise, unfinished unless it is over already.
func (l *Live) End() { l.pacer.change(func() { l.pacer.ending = true }) }

// Done is closed when the exercise is over and its recording is complete.
func (l *Live) Done() <-chan struct{} { return l.pacer.done }

// Err returns the failure to write the recording, if there has been one.
func (l *Live) Err() error { return l.pacer.exercise.Recorder.Err() }

// Order sends a fragmentary order or a go code to a unit, or with no unit to all.
func (l *Live) Order(unit, typed string) error { return l.send(unit, typed, event.FromFrago) }

// Control is Order for a command from the direct controls, which does not go by radio.
func (l *Live) Control(unit, typed string) error { return l.send(unit, typed, event.FromControls) }

func (l *Live) send(unit, typed string, source event.Source) error {
	given, err := l.read(unit, typed, source)
	if err == nil {
		l.pacer.post(given)
	}
	return err
}

// read reads an order from this seat. A name at the start of the order takes the place of the unit.
func (l *Live) read(unit, typed string, source event.Source) (given sim.Order, err error) {
	rules := l.pacer.rules
	given = sim.Order{Side: l.seat.Side(), Source: source}
	vocabulary := rules.Plans[given.Side].Vocabulary
	if named, rest, isNamed := vocabulary.Addressee(typed); isNamed {
		unit, typed = named, rest
	}
	if l.seat.Role == scenario.Leading {
		unit = cmp.Or(unit, l.seat.Name)
		given.By = l.seat.Name
	}

	given.Addressed, err = vocabulary.Address(unit, typed)
	if err != nil {
		return given, err
	}
	return given, rules.Roster.Allows(l.seat, given.Addressed)
}

// Inject carries out the instructor's line of Lua, such as game:wound("1st Platoon"), on the next tick.
func (l *Live) Inject(line string) error {
	if err := l.pacer.rules.TryLine(line); err != nil {
		return err
	}
	l.pacer.post(sim.Inject(line))
	return nil
}

// Say sends some words on the side's radio.
func (l *Live) Say(typed string) {
	l.pacer.post(sim.Talk{Side: l.seat.Side(), From: text.Capital(l.seat.Name), Kind: event.RadioTalk, Text: typed})
}

// SetWaves makes the sea build or ease to a significant wave height, with the wave period of that sea state.
func (l *Live) SetWaves(heightM float64) error {
	s := l.pacer.rules.Scenario
	if len(s.Map.Ships) == 0 {
		return sim.ErrNoShips
	}
	heightM = geom.Round(geom.Clamp(heightM, 0, sea.MaxHeightM), 2)
	waves := sea.OfState(sea.StateOf(heightM), s.Sea.FromDeg)
	waves.HeightM = heightM
	waves.SpreadDeg = s.Sea.SpreadDeg
	waves.Spectrum = cmp.Or(s.Sea.Spectrum, waves.Spectrum)
	l.pacer.post(sim.NewSea(waves))
	return nil
}

// Trainee returns the soldier whom this seat can control in first person, or zero.
func (l *Live) Trainee() event.EntityID { return l.soldier }

// InPerson sets the first-person controls of the seat's soldier.
func (l *Live) InPerson(c event.Controls) {
	if l.soldier == 0 {
		return
	}
	c.Entity = l.soldier
	l.pacer.postControls(sim.Controls(c))
}

// Units names every unit of every side, for an instructor. If two sides use the same name, the later unit's name is
// prefixed with its side.
func (l *Live) Units() []string {
	roster := l.pacer.rules.Roster
	var names []string
	for _, u := range roster.Units {
		name := u.Name
		if _, first, _ := roster.Lookup(name); first != u {
			name = string(u.Side) + " " + name
		}
		names = append(names, name)
	}
	return names
}
