package sim

import (
	"errors"
	"fmt"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/missions"
)

// ErrNoShips is the error for changing the sea in a mission that has no ships.
var ErrNoShips = errors.New("the mission has no ships")

// Script is one run of a trigger, or of the instructor's line. It checks each action and keeps it for later, so it
// reads nothing that changes, and a line can be tried out on any goroutine. It implements missions.Controls.
type Script struct {
	// Actions lists the actions that the script has asked for, which are still to be carried out.
	Actions []scenario.Action

	rules *Rules
	sees  scenario.ScriptState
}

// NewScript returns a script that sees the run as it is at H-hour, for trying out a trigger or an instructor's line.
func (r *Rules) NewScript() *Script {
	script := &Script{rules: r, sees: scenario.ScriptState{Weather: r.Scenario.Weather}}
	if r.Scenario.Sea != nil {
		script.sees.Sea = *r.Scenario.Sea
	}
	return script
}

// seenByScripts returns the run as a script finds it now.
func (s *State) seenByScripts() scenario.ScriptState {
	sees := scenario.ScriptState{Now: s.Now(), Weather: s.weather}
	if s.world.Sea != nil {
		sees.Sea = s.world.Sea.Sea(s.Now().Seconds())
	}
	return sees
}

// State implements missions.Controls.
func (s *Script) State() scenario.ScriptState { return s.sees }

// Do implements missions.Controls. In a rehearsal it silently skips any action that fails its check, or that could give
// the true enemy away.
func (s *Script) Do(action scenario.Action) error {
	err := s.rules.check(action)
	if s.rules.Scenario.Rehearsal && (err != nil || !s.rules.fitsRehearsal(action)) {
		return nil //nolint:nilerr // the action is for the real exercise
	}
	if err == nil {
		s.Actions = append(s.Actions, action)
	}
	return err
}

// TryLine says what is wrong with the instructor's line, if anything is.
func (r *Rules) TryLine(line string) error {
	script := r.NewScript()
	if err := missions.Inject(line, script); err != nil {
		return err
	}
	if script.Actions == nil {
		return errors.New(`it does nothing; write an action like game:wound("1st Platoon")`)
	}
	return nil
}

// TryLines tries the instructor's lines among the rows of an orders file.
func (r *Rules) TryLines(rows []order.Timed) error {
	var faults []error
	for _, row := range rows {
		if row.Action == "" {
			continue
		}
		if err := r.TryLine(row.Action); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", row.Origin, err))
		}
	}
	return errors.Join(faults...)
}

func (r *Rules) fitsRehearsal(action scenario.Action) bool {
	isBlue := func(name string) bool {
		side, _, _ := r.Roster.Lookup(name)
		return side == event.Blue
	}
	switch action := action.(type) {
	case scenario.ChangeSea, scenario.ChangeWeather:
		return true
	case scenario.GiveOrder:
		return isBlue(action.To)
	case scenario.Reinforce:
		return isBlue(action.Unit)
	default:
		return false
	}
}

// check says why an action cannot be carried out, if it cannot.
func (r *Rules) check(action scenario.Action) error {
	var err error
	switch action := action.(type) {
	case scenario.SendRadio, scenario.AskForSitrep, scenario.Bookmark, scenario.Finish, scenario.ChangeWeather:
	case scenario.ChangeSea:
		if r.Scenario.Sea == nil || r.Scenario.Map.Ships == nil {
			err = ErrNoShips
		}
	case scenario.ChangeTask:
		err = r.checkChange(action)
	case scenario.GiveOrder:
		_, err = r.scriptedOrder(action)
	case scenario.Reinforce:
		_, err = r.reinforcement(action.Unit)
	case scenario.Jam:
		_, _, err = r.station(action.Unit)
	case scenario.Strike:
		err = r.checkStrike(action.Who)
	}
	return err
}

func (r *Rules) checkChange(change scenario.ChangeTask) error {
	var names []string
	for _, o := range r.Scenario.Objectives {
		names = append(names, o.Name)
	}
	for _, typed := range []string{change.Assign, change.Cancel} {
		if typed != "" && r.objectiveNamed(typed) == "" {
			return text.Unknown("objective", typed, names)
		}
	}
	return nil
}

// objectiveNamed returns an objective's name as the mission spells it, or "" if it has no such objective.
func (r *Rules) objectiveNamed(typed string) string {
	for _, o := range r.Scenario.Objectives {
		if text.Same(o.Name, typed) {
			return o.Name
		}
	}
	return ""
}

// station looks up a side or a unit by name, and refuses civilians. The unit is nil if the name is that of a side.
func (r *Rules) station(name string) (event.Side, *knowledge.Unit, error) {
	side, unit, err := r.Roster.Lookup(name)
	if err == nil && side == event.Civilian {
		err = errors.New("civilians have no radio, and take no orders")
	}
	return side, unit, err
}

func (r *Rules) scriptedOrder(action scenario.GiveOrder) (Order, error) {
	side, unit, err := r.station(action.To)
	if err != nil {
		return Order{}, err
	}
	to := ""
	if unit != nil {
		to = unit.Name
	}
	addressed, err := r.Plans[side].Vocabulary.Address(to, action.Text)
	return Order{Side: side, Addressed: addressed, Source: event.FromScript}, err
}

// reinforcement returns the force that a unit's name calls onto the map.
func (r *Rules) reinforcement(name string) (*scenario.Force, error) {
	_, unit, err := r.Roster.Lookup(name)
	if err != nil {
		return nil, err
	}
	if unit == nil || len(unit.People()) == 0 || !r.Roster.ForceOf(unit.People()[0]).Late {
		return nil, errors.New("only a force with reinforcement = true can be brought on")
	}
	return r.Roster.ForceOf(unit.People()[0]), nil
}

func (r *Rules) checkStrike(name string) error {
	_, unit, err := r.Roster.Lookup(name)
	if err != nil && r.Roster.Named(name) == 0 {
		return err
	}
	if unit != nil && len(unit.Own) > 0 && r.Roster.ForceOf(unit.Own[0]).Ship != nil {
		return fmt.Errorf("%s is a ship, and cannot be hit", unit.Name)
	}
	return nil
}
