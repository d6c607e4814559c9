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
	rates     directive.Rates
	behaviour event.Formation
	// boundedM is the ground that its two halves have made between them.
	boundedM float64
	members  []*person
}

// steered is one member's state in a team.
type steered struct {
	team *team
	// goal is where he should be and face. While he is in the team, place is the same in its axes.
	goal, place geom.Axes
	// out is set while he has left the formation, to be steered alone at rates of his own.
	out   bool
	rates directive.Rates
}

// takeInHand applies the controls to some people's team, which it forms if they have none of their own.
func (ai *AI) takeInHand(members []*person, steer directive.Steer) {
	t := members[0].steered.team
	if t == nil || !slices.Equal(members, t.members) {
		t = &team{reference: members[0].self.Axes(), behaviour: event.NoFormation, members: members}
		ai.teams = append(ai.teams, t)
		for _, p := range members {
			p.steered = steered{team: t}
			p.settleIn()
		}
	}

	for _, p := range members {
		p.arrived = false
		if p.self.ID == steer.Member {
			p.steerAlone(steer)
		}
	}
	if steer.Member == 0 {
		t.steer(steer)
	}
}

func (t *team) steer(steer directive.Steer) {
	steer.Apply(&t.rates)
	if steer.Behaviour == "" || steer.Behaviour == t.behaviour {
		return
	}
	t.behaviour = steer.Behaviour
	t.boundedM = 0
	for _, p := range t.members {
		p.steered.rates = directive.Rates{}
		p.settleIn()
	}
}

// settleIn makes where a member stands his goal.
func (p *person) settleIn() {
	reference := p.steered.team.reference
	p.steered.goal = p.self.Axes()
	p.steered.place = geom.Axes{
		Origin:  reference.ToLocal(p.self.Pos.Vec),
		Forward: geom.Dir(reference.Forward.TurnTo(p.self.Facing)),
	}
}

// steerAlone applies the controls to one member. Only under "none" can he be steered without leaving the team.
func (p *person) steerAlone(steer directive.Steer) {
	s := &p.steered
	moves := steer.SpeedMps != nil || steer.TurnDegS != nil
	out := s.out || moves && s.team.behaviour != event.NoFormation
	if steer.Joined != nil {
		out = !*steer.Joined
		s.rates = directive.Rates{}
	}
	if out != s.out {
		s.out = out
		p.settleIn()
	}
	steer.Apply(&s.rates)
}

// moved returns some axes after half a second at some rates, which go no faster than a man can.
func (ai *AI) moved(axes geom.Axes, rates directive.Rates) geom.Axes {
	seconds := thinkEvery.Seconds()
	runMps := ai.world.Values.RunMps
	turnDeg := geom.Mul(geom.Clamp(rates.TurnDegS, -180, 180), seconds)
	axes.Forward = axes.Forward.Turned(turnDeg).Unit()
	axes.Origin = axes.Origin.Along(axes.Forward, geom.Clamp(rates.SpeedMps, -runMps, runMps)*seconds)
	return axes
}

func (ai *AI) advanceTeams() {
	for _, t := range ai.teams {
		ai.advanceTeam(t)
	}
	ai.teams = slices.DeleteFunc(ai.teams, func(t *team) bool { return len(t.members) == 0 })
}

// advanceTeam moves the reference point, and sets each member's goal. The point waits for those who fall far behind.
func (ai *AI) advanceTeam(t *team) {
	t.members = slices.DeleteFunc(t.members, func(p *person) bool {
		return p.steered.team != t || !p.self.Afoot() || p.halted()
	})
	joined := slices.DeleteFunc(slices.Clone(t.members), func(p *person) bool { return p.steered.out })

	meanLagM := 0.0
	for _, p := range joined {
		meanLagM += p.marching.lagM / float64(len(joined))
	}
	rates := t.rates
	if meanLagM > waitAtLagM {
		rates.SpeedMps = 0
	}

	next := ai.moved(t.reference, rates)
	if ai.world.Map.Bounds().Contains(next.Origin) {
		madeM := math.Copysign(next.Origin.Dist(t.reference.Origin), rates.SpeedMps)
		t.boundedM += geom.Mul(2, madeM)
		t.reference = next
	}
	for _, p := range t.members {
		p.setGoal(slices.Index(joined, p), len(joined))
	}
}

// setGoal sets the goal of the i-th of the n who are in a team, or of one who has left it.
func (p *person) setGoal(i, n int) {
	s := &p.steered
	t := s.team
	switch {
	case s.out:
		s.goal.Origin = p.self.Pos.Step(s.goal.Origin, leadM) // it does not run away from him
		s.goal = p.ai.moved(s.goal, s.rates)
		return
	case t.behaviour == event.Hold:
		return
	case t.behaviour == event.NoFormation:
		s.place = p.ai.moved(s.place, s.rates)
	default:
		offset := formation.Offset(t.behaviour, i, n)
		if t.behaviour == event.Bound {
			offset.X += formation.Bounded(formation.Covers(i, n), t.boundedM) - geom.Mul(t.boundedM, 0.5)
		}
		s.place = geom.Axes{Origin: geom.V(offset.Y, offset.X), Forward: geom.MapAxes.Forward}
	}
	s.goal = geom.Axes{
		Origin:  t.reference.ToMap(s.place.Origin),
		Forward: t.reference.Forward.Turned(s.place.Forward.Heading()),
	}
}

// keepStation steers a member toward his goal.
func (p *person) keepStation() {
	const thereM = 0.05
	goal := p.reachableGoal()
	lagM := p.self.Pos.Dist(goal.Vec)

	p.post = goal
	p.watch = p.lookAlong(p.self.Pos.Vec, p.steered.goal.Forward, 40)
	p.marching.lagM = lagM
	p.walk.reroutes = 0
	p.walk.speedMps = 0
	if lagM > thereM {
		runMps := p.world.Values.RunMps
		p.chase(goal, min(runMps, lagM/thinkEvery.Seconds()), runMps)
	}
}

// reachableGoal returns his goal, or the nearest ground to it that he can get to. Steered alone, he stops at a wall.
func (p *person) reachableGoal() geom.Pos {
	here := p.self.Pos
	goal := p.steered.goal.Origin.On(here.Surface)
	if p.graph().Clear(here, goal) {
		return goal
	}
	if p.steered.out {
		return here
	}
	near, found := p.graph().Nearest(goal.On(geom.Ground), closeOnM, func(q geom.Pos) bool {
		return p.graph().Connected(here, q)
	})
	if !found {
		return goal
	}
	return near
}

// References returns the reference points of a side's teams that are steered by hand, each under its first member,
// and the place that the trainee's unit has for him.
func (ai *AI) References(side event.Side) []event.Blip {
	m := ai.world.Map
	var blips []event.Blip
	for _, t := range ai.teams {
		first, at := t.members[0].self, t.reference.Origin
		if first.Side != side {
			continue
		}
		blips = append(blips, event.Blip{
			Entity:     first.ID,
			Spot:       event.SpotAt(at.At(m.Height(at))),
			Kind:       event.BlipReference,
			HeadingDeg: uint16(math.Round(t.reference.Forward.Heading())) % 360,
		})
	}
	for _, p := range ai.played {
		if p.directive != nil && p.self.Side == side {
			at := p.work.final.At(m.Z(p.work.final))
			blips = append(blips, event.Blip{Entity: p.self.ID, Spot: event.SpotAt(at), Kind: event.BlipReference})
		}
	}
	return blips
}
