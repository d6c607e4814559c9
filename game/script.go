package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hotwash/ai/knowledge"
	"hotwash/game/sim/forces"
	"hotwash/internal/base/dice"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/world"
	"hotwash/missions"
)

// act is an action that has been checked. It is given its cause.
type act func(cause event.ID)

// script is one run of a trigger, or of the instructor's line. It implements missions.Controls.
// Do reads nothing that changes, so a line can be tried out on any goroutine.
type script struct {
	exercise *exercise
	state    scenario.State
	actions  []act
	// called holds the units that it has brought on.
	called []string
}

func (e *exercise) newScript() *script {
	s := &script{exercise: e, state: scenario.State{Now: e.now(), Weather: e.weather}}
	if e.world.Sea != nil {
		s.state.Sea = e.world.Sea.Sea(e.now().Seconds())
	}
	return s
}

func (s *script) State() scenario.State { return s.state }

func (s *script) Do(a scenario.Action) error {
	e := s.exercise
	do, err := e.plan(a)
	sound := err == nil
	if e.scenario.Rehearsal && (!sound || !s.fitsRehearsal(a)) {
		return nil
	}
	if sound {
		s.actions = append(s.actions, do)
	}
	if a.Kind == scenario.Reinforce {
		s.called = append(s.called, a.Who)
	}
	return err
}

// fitsRehearsal reports whether an action can give nothing of the true enemy away.
func (s *script) fitsRehearsal(a scenario.Action) bool {
	side, _, _ := s.exercise.roster.Lookup(a.Who)
	return a.Kind == scenario.ChangeSea || a.Kind == scenario.ChangeWeather || side == event.Blue && (a.Kind == scenario.GiveOrder || a.Kind == scenario.Reinforce)
}

// plan checks an action, and returns the way to carry it out.
func (e *exercise) plan(a scenario.Action) (act, error) {
	log := func(body event.Body) act { return func(cause event.ID) { e.journal.Add(body, cause) } }
	switch a.Kind {
	case scenario.SendRadio:
		return log(&event.Radio{Side: event.Blue, From: a.Who, Kind: event.RadioMessage, Text: a.Text}), nil
	case scenario.Bookmark:
		return log(&event.Bookmark{Text: a.Text}), nil
	case scenario.Finish:
		return func(cause event.ID) { e.umpire.Finish(a.Outcome, a.Text, cause) }, nil
	case scenario.ChangeWeather:
		return func(cause event.ID) {
			e.weather = a.Weather
			e.setSky()
			e.journal.Add(new(event.Weather(a.Weather)), cause)
		}, nil
	case scenario.ChangeSea:
		if e.scenario.Sea == nil || e.scenario.Map.Ships == nil {
			return nil, errNoShips
		}
		return func(cause event.ID) { e.changeSea(&a.Sea, cause) }, nil
	case scenario.Wound, scenario.Kill:
		return e.planStrike(a)
	}
	side, unit, err := e.roster.Lookup(a.Who)
	switch {
	case err != nil:
		return nil, err
	case a.Kind == scenario.Reinforce:
		return e.planArrival(unit)
	case side == event.Civilian:
		return nil, errors.New("civilians have no radio, and take no orders")
	case a.Kind == scenario.Jam:
		return func(cause event.ID) { e.forceOf(side).net.Jam(unit, a.Lasts, cause) }, nil
	}
	to := ""
	if unit != nil {
		to = unit.Name
	}
	o, err := e.forceOf(side).plan.Plan.Vocabulary.Address(to, a.Text)
	return func(cause event.ID) {
		e.giveOrder(e.forceOf(side), input{order: o, source: event.FromScript, cause: cause})
	}, err
}

func (e *exercise) planArrival(u *knowledge.Unit) (act, error) {
	if u == nil || len(u.People()) == 0 || !e.roster.People[u.People()[0]-1].Force.Late {
		return nil, errors.New("only a force with reinforcement = true can be brought on")
	}
	called := e.roster.People[u.People()[0]-1].Force
	return func(cause event.ID) {
		name := cmp.Or(called.Aboard, called.Name) // a vehicle and its passengers come together
		arrived := e.muster().BringOn(func(f *scenario.Force) bool {
			return f.Side == called.Side && (f.Name == name || f.Aboard == name)
		}, cause)
		for _, p := range arrived {
			e.control.Admit(p)
		}
		f := e.forceOf(called.Side)
		if called.Side != event.Civilian && arrived != nil {
			f.plan.Announce(event.RadioStatus, cause, "%s has arrived %s.", name, e.world.Map.Locate(arrived[0].Pos))
			f.plan.PassAwaited()
		}
	}, nil
}

var strikeRoll = dice.PurposeOf("strike")

// planStrike is for a soldier by name, or else for whichever of a unit the dice pick, among those whom it would change.
func (e *exercise) planStrike(a scenario.Action) (act, error) {
	named := slices.IndexFunc(e.roster.People, func(r forces.Recruit) bool {
		_, surname, _ := strings.Cut(r.Name, " ")
		return r.Force.Model == nil && (text.Same(r.Name, a.Who) || text.Same(surname, a.Who))
	})
	_, unit, err := e.roster.Lookup(a.Who)
	if named < 0 && err != nil {
		return nil, err
	}
	if unit != nil && len(unit.Own) > 0 && e.roster.People[unit.Own[0]-1].Force.Ship != nil {
		return nil, fmt.Errorf("%s is a ship, and cannot be hit", unit.Name)
	}
	return func(cause event.ID) {
		among := e.peopleOf(a.Who)
		if err != nil {
			among = []*world.Entity{e.world.Entities[named]}
		}
		if len(among) > 1 {
			among = slices.DeleteFunc(among, func(p *world.Entity) bool {
				return p.Craft != nil || !p.Fit() || p.ID == e.roster.Trainee()
			})
		}
		kill := a.Kind == scenario.Kill
		among = slices.DeleteFunc(among, func(p *world.Entity) bool {
			return p.Absent || p.Health == event.Killed || !kill && (p.Health != event.Fit || p.Craft != nil && p.Craft.Immobile)
		})
		if len(among) > 0 {
			e.world.Strike(among[int(e.world.Dice.Roll(0, strikeRoll, int(e.journal.last))*float64(len(among)))], kill, cause)
		}
	}, nil
}

// inject logs the instructor's line, and carries it out at once.
func (e *exercise) inject(line string) {
	s := e.newScript()
	if missions.Inject(line, s) != nil {
		return // tryOut has passed it, so only a script that reads the clock to fail on purpose gets here
	}
	cause := e.journal.Add(&event.Order{Text: line, Source: event.FromInstructor}, 0)
	for _, act := range s.actions {
		act(cause)
	}
}
