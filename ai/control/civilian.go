package control

import (
	"slices"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
)

const (
	// Shots within alarmM frighten a civilian, who comes out again after this long a quiet.
	alarmM   = 250.0
	calmsIn  = 8 * event.Minute
	strollM  = 12.0
	strollAt = 0.7 // of a soldier's walk
	// With no house within shelterM, a civilian runs that far from the shots and lies down.
	shelterM = 200.0
)

var (
	strollRoll  = dice.PurposeOf("stroll")
	shelterRoll = dice.PurposeOf("shelter")
)

// townsman is what a civilian has in mind.
type townsman struct {
	home     geom.Pos
	strollAt event.Tick
	// alarm is the last shot that they heard, and shunned the houses that shots have come from.
	alarm   world.Threat
	shunned []*terrain.Building
	// refuge is where they are fleeing to or hiding, if they have chosen.
	refuge *terrain.Place
}

// startle lets a civilian hear a shot. They give up a refuge that shots come from.
func (ai *AI) startle(a, shooter *agent, shot event.ID) {
	if !a.Pos.Within(shooter.Pos.Vec, alarmM) {
		return
	}
	a.alarm = world.Threat{From: ai.world.Eye(shooter.Entity), At: ai.world.Now, Event: shot}
	b := a.alarm.From.Building()
	if b != nil && !slices.Contains(a.shunned, b) {
		a.shunned = append(a.shunned, b)
		if a.refuge != nil && a.refuge.Building == b && !a.arrived {
			a.refuge = nil
		}
	}
}

func (ai *AI) thinkAsCivilian(a *agent) {
	b, w := &ai.ballot, ai.world
	if a.crossing != nil {
		return
	}
	afraid := w.Now-a.alarm.At < calmsIn
	if !afraid {
		a.refuge = nil
	} else if a.refuge == nil {
		a.refuge = ai.findRefuge(a)
		ai.sendTo(a, a.refuge.At)
	}
	b.Begin()
	if !b.Offer(hide).Given(alarmed, afraid).Given(sheltered, a.arrived || a.blocked()).Open() && !b.Offer(flee).Given(alarmed, afraid).Open() {
		b.Offer(goAbout)
	}
	var d *event.Decision
	a.action, d = ai.settle(a, actionTopic, 0)
	if d != nil {
		switch d.Choice {
		case hide:
			d.About = w.Map.Locate(a.Pos)
		case flee:
			d.About = a.refuge.Spoken
		}
		ai.record(a, actionTopic, d, a.alarm.Event)
	}
	a.speedMps = 0
	switch a.action {
	case hide:
		w.SetStance(a.Entity, event.Prone)
	case flee:
		w.SetStance(a.Entity, event.Standing)
		ai.headFor(a, a.post, w.Values.RunMps)
	default:
		w.SetStance(a.Entity, event.Standing)
		ai.stroll(a)
	}
}

// stroll wanders between spots near where a civilian started, with a pause at each.
func (ai *AI) stroll(a *agent) {
	w := ai.world
	if !a.arrived && !a.blocked() {
		ai.headFor(a, a.post, w.Values.WalkMps*strollAt)
		return
	}
	if w.Now < a.strollAt {
		return
	}
	roll := func(n int) float64 { return w.Dice.Roll(int(a.ID), strollRoll, 3*int(w.Now)+n) }
	a.strollAt = w.Now + event.TickAt(15+geom.Mul(45, roll(0)))
	spot := a.home.Along(geom.Dir(360*roll(1)), strollM*roll(2)).On(a.home.Surface)
	if ai.graph.Clear(a.home, spot) {
		ai.sendTo(a, spot)
	}
}

// findRefuge picks a spot in the nearest house that is not toward the shots.
func (ai *AI) findRefuge(a *agent) *terrain.Place {
	if a.Room != nil {
		return terrain.Point(a.Pos, "shelter")
	}
	m := ai.world.Map
	danger := a.alarm.From.Flat()
	var best *terrain.Building
	cost := func(b *terrain.Building) float64 {
		return a.Pos.Dist(b.At) + max(0, a.Pos.Dist(danger)-b.At.Dist(danger))
	}
	for _, b := range m.BuildingsAround(a.Pos.Vec) {
		if cost(b) < shelterM && (best == nil || cost(b) < cost(best)) && !slices.Contains(a.shunned, b) && ai.graph.Connected(a.Pos, b.Floors[0].Place.At) {
			best = b
		}
	}
	refuge := terrain.Point(a.Pos.Along(danger.Toward(a.Pos.Vec), shelterM/2).On(geom.Ground), "somewhere away from the shooting")
	if best != nil {
		rooms := best.Floors[0].Rooms
		room := rooms[ai.world.Dice.Pick(int(a.ID), shelterRoll, 0, len(rooms))]
		refuge = terrain.Point(room.Place.At, best.Place.Spoken)
		refuge.Building = best
	}
	spot, found := ai.graph.Nearest(refuge.At, shelterM, func(p geom.Pos) bool {
		return ai.graph.Connected(a.Pos, p) && ai.vacant(a, p)
	})
	refuge.At = spot
	if !found {
		refuge.At = a.Pos
	}
	return refuge
}

// vacant reports whether a spot is out of the way of doors, and no other civilian is making for it.
func (ai *AI) vacant(a *agent, at geom.Pos) bool {
	return !ai.world.Map.NearPortal(at) && !ai.world.Map.OnLandingArea(at) &&
		!slices.ContainsFunc(a.side.agents, func(o *agent) bool {
			return o != a && o.post.Surface == at.Surface && o.post.Within(at.Vec, 0.9)
		})
}
