package sim

import (
	"cmp"
	"slices"

	"hotwash/internal/base/dice"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/world"
	"hotwash/missions"
)

// causedAction is an action that has been checked, with the event of the trigger that it comes from.
type causedAction struct {
	action scenario.Action
	cause  event.ID
}

// inject logs the instructor's line, and carries it out at once.
func (s *State) inject(line string) {
	script := &Script{rules: s.rules, sees: s.seenByScripts()}
	if missions.Inject(line, script) != nil {
		return // TryLine has accepted the line, so it fails only if it depends on the state of the run
	}
	cause := s.journal.Add(&event.Order{Text: line, Source: event.FromInstructor}, 0)
	for _, action := range script.Actions {
		s.perform(action, cause)
	}
}

// perform carries an action out. It has passed Rules.check, so looking its names up again cannot fail.
func (s *State) perform(action scenario.Action, cause event.ID) {
	switch action := action.(type) {
	case scenario.SendRadio:
		s.journal.Add(
			&event.Radio{Side: event.Blue, From: action.From, Kind: event.RadioMessage, Text: action.Text},
			cause,
		)
	case scenario.AskForSitrep:
		s.hearFromHigher(action.From, "Send your sitrep.", event.Claim{AsksForSitrep: true}, cause)
	case scenario.ChangeTask:
		assign, cancel := s.rules.objectiveNamed(action.Assign), s.rules.objectiveNamed(action.Cancel)
		heard := s.hearFromHigher(action.From, action.Text, event.Claim{Assigns: assign, Cancels: cancel}, cause)
		s.umpire.ChangeTask(assign, cancel, heard)
	case scenario.Bookmark:
		s.journal.Add(&event.Bookmark{Text: action.Text}, cause)
	case scenario.Finish:
		s.umpire.Finish(action.Outcome, action.Reason, cause)
	case scenario.ChangeWeather:
		s.weather = action.Weather
		s.setSky()
		s.journal.Add(new(event.Weather(action.Weather)), cause)
	case scenario.ChangeSea:
		s.changeSea(action.Sea, cause)
	case scenario.GiveOrder:
		given, _ := s.rules.scriptedOrder(action)
		s.giveOrder(given, cause)
	case scenario.Reinforce:
		called, _ := s.rules.reinforcement(action.Unit)
		s.reinforce(called, cause)
	case scenario.Jam:
		side, unit, _ := s.rules.station(action.Unit)
		s.side(side).net.Jam(unit, action.Lasts, cause)
		s.cutLinks(action)
	case scenario.Strike:
		s.strike(action, cause)
	}
}

func (s *State) hearFromHigher(from, words string, claim event.Claim, cause event.ID) event.ID {
	message := &event.Radio{Side: event.Blue, From: from, Kind: event.RadioMessage, Text: words, Claim: &claim}
	return s.journal.Add(message, cause)
}

// cutLinks has the jamming of a drone, or of its whole side, cut its link as well.
func (s *State) cutLinks(jam scenario.Jam) {
	for _, e := range s.peopleOf(jam.Unit) {
		if e.IsDrone() {
			e.Vehicle.JammedTo = max(e.Vehicle.JammedTo, s.Now()+jam.Lasts)
		}
	}
}

func (s *State) reinforce(called *scenario.Force, cause event.ID) {
	arrived := s.deployment().BringOn(called.ComesWith, cause)
	for _, e := range arrived {
		s.control.Admit(e)
	}
	if arrived == nil || called.Side == event.Civilian {
		return
	}

	progress := s.side(called.Side).progress
	name := cmp.Or(called.Aboard, called.PartOf, called.Name)
	progress.Announce(event.RadioStatus, cause, "%s has arrived %s.", name, s.world.Map.Locate(arrived[0].Pos))
	progress.PassAwaited()
}

var strikeRoll = dice.PurposeOf("strike")

// strike wounds or kills the soldier whom the action names. If it names a unit or a side, the dice pick one member whom
// the strike would affect.
func (s *State) strike(action scenario.Strike, cause event.ID) {
	roster := s.rules.Roster
	candidates := s.peopleOf(action.Who)
	if _, _, err := roster.Lookup(action.Who); err != nil {
		candidates = []*world.Entity{s.world.Entity(roster.Named(action.Who))}
	}
	if len(candidates) > 1 { // chance never picks a vehicle, a casualty or the trainee
		trainee := roster.Trainee()
		candidates = slices.DeleteFunc(candidates, func(e *world.Entity) bool {
			return !e.IsPerson() || !e.Fit() || e.ID == trainee
		})
	}

	candidates = slices.DeleteFunc(candidates, func(e *world.Entity) bool {
		return e.Absent || e.Health == event.Killed || isCasualty(e) && !action.Kill
	})
	if len(candidates) > 0 {
		picked := s.world.Dice.Pick(0, strikeRoll, int(s.journal.last), len(candidates))
		s.world.Strike(candidates[picked], action.Kill, cause)
	}
}

func isCasualty(e *world.Entity) bool { return e.Health != event.Fit || e.Immobile() }
