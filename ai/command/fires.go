package command

import (
	"hotwash/ai/directive"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// This file is a leader's dealings with the side's mortars and artillery.

// askGuns sends a request, which may be nil. An action that is planned again does not repeat its call.
func (p *Planner) askGuns(t *task, ask directive.FireAsk) {
	if ask == nil || t.act.mission != 0 {
		return
	}

	if _, isCall := ask.(directive.FireCall); isCall {
		p.ids.mission++
		t.act.mission = p.ids.mission
	}
	p.out.FireRequests = append(p.out.FireRequests, directive.FireRequest{Cause: t.last, Asks: ask})
}

// isFiring reports whether a task is seeing a call for fire through.
func (t *task) isFiring() bool { return t.act.mission != 0 && t.act.action.SeesItThrough }

// dropFire checks the fire that a task was seeing through, as the task will not be doing that any more.
func (p *Planner) dropFire(t *task) {
	if t.isFiring() {
		check := directive.FireRequest{Cause: t.last, Asks: directive.CheckFire{Mission: t.act.mission}}
		p.out.FireRequests = append(p.out.FireRequests, check)

		missions := p.known.Fires.Missions
		if t.act.mission <= len(missions) && missions[t.act.mission-1].Ended == "" {
			p.say(t.duty.unit, event.RadioStatus, t.last, "We have stopped %s.", t.args.Fill(t.def.Doing))
		}
	}
	t.act.mission = 0
}

// checkFire carries out the order of that name.
func (p *Planner) checkFire(u *unit, cause event.ID) {
	p.out.FireRequests = append(
		p.out.FireRequests,
		directive.FireRequest{Cause: cause, Asks: directive.CheckFire{Unit: u.Unit}},
	)
	p.say(u, event.RadioReadBack, cause, "Wilco, checking fire.")
}

// watchFire follows a call to its end. Fire that lasts a time is in position once it has begun to land.
func (p *Planner) watchFire(t *task) {
	if t.act.mission > len(p.known.Fires.Missions) {
		return // the guns have yet to hear of it
	}

	mission := p.known.Fires.Missions[t.act.mission-1]
	call, _ := t.act.action.Asks.(directive.FireCall)
	switch {
	case mission.Ended == event.RoundsFired:
		p.end(t, event.Complete, text.Count(mission.Fired, "round")+" fired", t.last, mission.Event)
	case mission.Ended == event.NoRounds && mission.Landing:
		p.say(t.duty.unit, event.RadioStatus, mission.Event, "We have no more rounds of that kind.")
		p.end(t, event.Complete, text.Count(mission.Fired, "round")+" fired, which was all", t.last, mission.Event)
	case mission.Ended != "":
		stopped := []event.Check{event.Given(fireConditions[mission.Ended], false)}
		p.decideToGiveUp(t, stopped, mission.Event)
		p.endOn(t, event.Abandoned, p.groundsOf(t, stopped), t.last)
	case mission.Landing && call.Lasts > 0:
		p.takePosition(t, t.last)
	}
}

// fireConditions gives the condition that fails, for each reason that a fire can be cut short.
var fireConditions = map[event.FireReason]string{
	event.FireChecked:   "fire unchecked",
	event.NoRounds:      "rounds to go on",
	event.NoCrew:        "mortars crewed",
	event.OutOfRange:    "mortars in range",
	event.FriendsInside: "friends out of the fire",
}

var fireTerms = map[event.FireReason]event.Term{
	event.FireChecked: {Says: "the fire has not been checked", Fails: "the fire has been checked"},
	event.NoRounds:    {Says: "there are rounds left", Fails: "the rounds have run out"},
	event.NoCrew:      {Says: "the mortars have a crew", Fails: "nobody is left to fire the mortars"},
	event.OutOfRange:  {Says: "the target is in range", Fails: "the target is out of the mortars' range"},
	event.FriendsInside: {
		Says: "our men are clear of the target", Fails: "our men have come too close to the target",
		Because: "A bomb that falls short does not know whose it is.",
	},
}
