package control

import (
	"math"
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/formation"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// team is some people who follow a reference point that the trainee steers.
type team struct {
	reference geom.Axes
	rates
	behaviour event.Formation
	// boundedM is the ground that its two halves have made between them.
	boundedM float64
	members  []*agent
}

type rates struct{ speedMps, turnDegS float64 }

// steered is one member's state in a team.
type steered struct {
	team *team
	// goal is where he should be and face. While he is in the team, own is the same in its axes.
	goal, own geom.Axes
	out       bool
	ownRates  rates
}

// takeInHand applies the controls to some people's team, which it forms if they have none of their own.
func (ai *AI) takeInHand(members []*agent, s *directive.Steering) {
	t := members[0].team
	if t == nil || !slices.Equal(members, t.members) {
		t = &team{reference: members[0].Axes(), behaviour: event.NoFormation, members: members}
		ai.teams = append(ai.teams, t)
		for _, a := range members {
			a.steered = steered{team: t}
			a.settleIn()
		}
	}
	for _, a := range members {
		a.arrived = false
	}
	if s.Member == 0 {
		s.Apply(&t.speedMps, &t.turnDegS, new(float64))
		if s.Behaviour != "" && s.Behaviour != t.behaviour {
			t.behaviour = s.Behaviour
			t.boundedM = 0
			for _, a := range members {
				a.ownRates = rates{}
				a.settleIn()
			}
		}
	} else if i := slices.IndexFunc(members, func(a *agent) bool { return a.ID == s.Member }); i >= 0 {
		members[i].steerAlone(s)
	}
}

// settleIn makes where a member stands his goal.
func (a *agent) settleIn() {
	ref := a.team.reference
	a.goal = a.Axes()
	a.own = geom.Axes{Origin: ref.ToLocal(a.Pos.Vec), Forward: geom.Dir(ref.Forward.TurnTo(a.Facing))}
}

// steerAlone applies the controls to one member. Only under "none" can he be steered without leaving the team.
func (a *agent) steerAlone(s *directive.Steering) {
	out := a.out || a.team.behaviour != event.NoFormation && (s.SpeedMps != nil || s.TurnDegS != nil)
	if s.Joined != nil {
		out = !*s.Joined
		a.ownRates = rates{}
	}
	if out != a.out {
		a.out = out
		a.settleIn()
	}
	s.Apply(&a.ownRates.speedMps, &a.ownRates.turnDegS, new(float64))
}

// moved returns some axes after half a second at some rates, which go no faster than a man can.
func (ai *AI) moved(axes geom.Axes, r rates) geom.Axes {
	seconds := thinkEvery.Seconds()
	fastest := ai.world.Values.RunMps
	axes.Forward = axes.Forward.Turned(geom.Mul(geom.Clamp(r.turnDegS, -180, 180), seconds)).Unit()
	axes.Origin = axes.Origin.Along(axes.Forward, geom.Clamp(r.speedMps, -fastest, fastest)*seconds)
	return axes
}

// advanceTeams moves each reference point, and sets each member's goal. The point waits for those who fall far behind.
func (ai *AI) advanceTeams() {
	ai.teams = slices.DeleteFunc(ai.teams, func(t *team) bool {
		t.members = slices.DeleteFunc(t.members, func(a *agent) bool {
			return a.team != t || !a.Afoot() || a.directive.Halt
		})
		joined := slices.DeleteFunc(slices.Clone(t.members), func(a *agent) bool { return a.out })
		lagM, pace := 0.0, t.rates
		for _, a := range joined {
			lagM += a.lagM / float64(len(joined))
		}
		if lagM > waitAtLagM {
			pace.speedMps = 0
		}
		next := ai.moved(t.reference, pace)
		if ai.world.Map.Bounds().Contains(next.Origin) {
			t.boundedM += geom.Mul(2, math.Copysign(next.Origin.Dist(t.reference.Origin), pace.speedMps))
			t.reference = next
		}
		for _, a := range t.members {
			ai.setGoal(a, slices.Index(joined, a), len(joined))
		}
		return len(t.members) == 0
	})
}

// setGoal sets the goal of the i-th of the n who are in a team, or with i negative of one who has left it.
func (ai *AI) setGoal(a *agent, i, n int) {
	t := a.team
	switch {
	case a.out:
		a.goal.Origin = a.Pos.Step(a.goal.Origin, leadM) // it does not run away from him
		a.goal = ai.moved(a.goal, a.ownRates)
		return
	case t.behaviour == event.Hold:
		return
	case t.behaviour == event.NoFormation:
		a.own = ai.moved(a.own, a.ownRates)
	default:
		offset := formation.Offset(t.behaviour, i, n)
		if t.behaviour == event.Bound {
			offset.X += formation.Bounded(formation.Covers(i, n), t.boundedM) - geom.Mul(t.boundedM, 0.5)
		}
		a.own = geom.Axes{Origin: geom.V(offset.Y, offset.X), Forward: geom.MapAxes.Forward}
	}
	a.goal = geom.Axes{Origin: t.reference.ToMap(a.own.Origin), Forward: t.reference.Forward.Turned(a.own.Forward.Heading())}
}

// keepStation steers a member toward his goal, or to the nearest ground to it that he can get to.
func (ai *AI) keepStation(a *agent) {
	goal := a.goal.Origin.On(a.Pos.Surface)
	if !ai.graph.Clear(a.Pos, goal) {
		if a.out {
			goal = a.Pos
		} else if near, found := ai.graph.Nearest(a.goal.Origin.On(geom.Ground), closeOnM, func(p geom.Pos) bool {
			return ai.graph.Connected(a.Pos, p)
		}); found {
			goal = near
		}
	}
	a.post = goal
	a.reroutes = 0
	a.lagM = a.Pos.Dist(goal.Vec)
	a.watch = ai.world.Map.EyeAt(a.Pos.Along(a.goal.Forward, 40).On(geom.Ground), 1)
	a.speedMps = 0
	if a.lagM > 0.05 {
		ai.chase(a, goal, min(ai.world.Values.RunMps, a.lagM/thinkEvery.Seconds()), ai.world.Values.RunMps)
	}
}

// References returns the reference points of a side's teams that are steered by hand, each under its first member.
func (ai *AI) References(side event.Side) []event.Blip {
	var blips []event.Blip
	for _, t := range ai.teams {
		first := t.members[0]
		at := t.reference.Origin
		if first.Side == side {
			blips = append(blips, event.Blip{
				Entity: first.ID, Spot: event.SpotAt(at.At(ai.world.Map.Height(at))), Kind: event.BlipReference,
				HeadingDeg: uint16(math.Round(t.reference.Forward.Heading())) % 360,
			})
		}
	}
	for _, a := range ai.agents {
		if a.avatar != nil && a.directive != nil && a.Side == side {
			blips = append(blips, event.Blip{Entity: a.ID, Spot: event.SpotAt(a.final.At(ai.world.Map.Z(a.final))), Kind: event.BlipReference})
		}
	}
	return blips
}
