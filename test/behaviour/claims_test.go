package behaviour

import (
	"fmt"
	"maps"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/model/event"
)

// checkClaims checks what each report on the radio asserts against the rest of the recording.
func (p played) checkClaims() {
	for _, e := range p.Facts().Radio {
		message := e.Body.(*event.Radio)
		if message.Claim == nil {
			continue
		}
		cases := []func(*event.Event, *event.Radio) error{
			p.stageClaimed,
			p.reasonClaimed,
			p.strengthClaimed,
			p.enemyClaimed,
		}
		for _, check := range cases {
			if err := check(e, message); err != nil {
				p.t.Errorf("at %s %s said %q, but %v", e.Tick, message.From, message.Text, err)
			}
		}
	}
}

// atSomeTime reports whether something held at any tick that a message's sender may have had in mind.
func atSomeTime(e *event.Event, holds func(event.Tick) bool) bool {
	for at := e.Tick; at >= max(0, e.Tick-staleBy); at-- {
		if holds(at) {
			return true
		}
	}
	return false
}

func (p played) stageClaimed(e *event.Event, message *event.Radio) error {
	if message.Claim.Stage == "" {
		return nil
	}
	latest := &event.TaskUpdated{Status: event.Waiting}
	started := false
	for _, update := range p.Facts().Task(message.Claim.Task).Updates {
		if update.ID < e.ID {
			latest = update.Body.(*event.TaskUpdated)
			started = started || latest.Status == event.Active
		}
	}
	borneOut := map[event.Stage]bool{
		event.StageAccepted:   latest.Status != event.Abandoned,
		event.StageWaiting:    latest.Status == event.Waiting,
		event.StageNotReady:   latest.NotReady,
		event.StageInPosition: latest.InPosition,
		event.StageFinished:   latest.Status == event.Complete && started,
		event.StageNotNeeded:  latest.Status == event.Complete && !started,
		event.StageGivenUp:    latest.Status == event.Abandoned,
	}
	if !borneOut[message.Claim.Stage] {
		return fmt.Errorf("the task is %s: %s", latest.Status, latest.Reason)
	}
	return nil
}

// reasonClaimed measures afresh the reasons that the recording alone can settle.
func (p played) reasonClaimed(e *event.Event, message *event.Radio) error {
	task := p.Facts().Task(message.Claim.Task)
	if task == nil || len(task.Steps) > 0 { // the reason may be a step's, and about only some of the people
		return nil
	}
	members := task.State(e.Tick).Members
	for _, c := range message.Claim.Because {
		var holds func(event.Tick) bool
		switch c.Condition {
		case "combat effective":
			holds = func(at event.Tick) bool {
				return float64(len(p.fitAmong(members, at))) >= c.Threshold*float64(len(members))
			}
		case "rounds left":
			holds = func(at event.Tick) bool { return anyRounds(p.fitAmong(members, at), at) }
		case "dry ground":
			holds = func(event.Tick) bool { return !p.Recording().Map.InWater(task.At.Vec) }
		default:
			continue
		}
		if !atSomeTime(e, func(at event.Tick) bool { return holds(at) == c.Holds() }) {
			return fmt.Errorf("%q was otherwise", c.Condition)
		}
	}
	return nil
}

func (p played) strengthClaimed(e *event.Event, message *event.Radio) error {
	claim := message.Claim
	if claim.Of == 0 && claim.Casualties == nil && claim.Ammunition == nil {
		return nil
	}
	people := p.Facts().Unit(message.Unit).People
	sameFit := func(at event.Tick) bool {
		return len(p.fitAmong(p.Facts().Unit(message.Unit).Members, at)) == claim.Fit
	}
	if claim.Of != 0 && (claim.Of != len(people) || !atSomeTime(e, sameFit)) {
		return fmt.Errorf("its strength is %+v", facts.StrengthOf(people, e.Tick))
	}
	for _, id := range claim.Casualties {
		hurt := p.Facts().Person(id).Casualties.Until(e.Tick)
		if len(hurt) == 0 {
			return fmt.Errorf("entity %d is unhurt", id)
		}
		sameMishap := func(e *event.Event) bool {
			damage, ok := e.Body.(*event.Damage)
			return !ok || damage.Mishap == claim.Mishap
		}
		if !slices.ContainsFunc(hurt, sameMishap) {
			return fmt.Errorf("it was not %s", claim.Mishap)
		}
	}
	for weapon, state := range claim.Ammunition {
		sameState := func(at event.Tick) bool {
			return slices.ContainsFunc(facts.StocksOf(people, at), func(s facts.Stock) bool {
				return s.Weapon == weapon && s.State() == state
			})
		}
		if !atSomeTime(e, sameState) {
			return fmt.Errorf("it has %+v", facts.StocksOf(people, e.Tick))
		}
	}
	return nil
}

func (p played) enemyClaimed(e *event.Event, message *event.Radio) error {
	if message.Claim.Enemies+message.Claim.Prisoners == 0 {
		return nil
	}
	noticed := map[event.EntityID]bool{}
	surrendered := 0
	for _, earlier := range p.Recording().Events()[:e.ID] {
		switch b := earlier.Body.(type) {
		case *event.Contact:
			noticed[b.Entity] = noticed[b.Entity] || b.Side == message.Side
		case *event.Surrender:
			if p.Facts().Person(b.Entity).Side != message.Side {
				surrendered++
			}
		}
	}
	maps.DeleteFunc(noticed, func(_ event.EntityID, byUs bool) bool { return !byUs })
	if message.Claim.Enemies > len(noticed) || message.Claim.Prisoners > surrendered {
		return fmt.Errorf("its side has noticed %d, and %d have given up", len(noticed), surrendered)
	}
	return nil
}
