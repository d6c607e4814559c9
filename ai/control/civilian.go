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
	alarmM  = 250.0
	calmsIn = 8 * event.Minute
	// They stroll within strollM of where they started, at this share of a soldier's walk.
	strollM    = 12.0
	strollPace = 0.7
	// They run as far as shelterM for a house. With none so near, they run half that far and lie down.
	shelterM = 200.0
)

var (
	strollRoll  = dice.PurposeOf("stroll")
	shelterRoll = dice.PurposeOf("shelter")
)

// civilian is what a civilian has in mind.
type civilian struct {
	home     geom.Pos
	strollAt event.Tick
	// alarm is the last shot that they heard, and shunned the houses that shots have come from.
	alarm   world.Threat
	shunned []*terrain.Building
	// refuge is where they are fleeing to or hiding, if they have chosen.
	refuge *terrain.Place
}

// startle lets a civilian hear a shot. They give up a refuge that shots come from.
func (p *person) startle(shooter *world.Entity, shot event.ID) {
	if !p.self.Pos.Within(shooter.Pos.Vec, alarmM) {
		return
	}
	c := &p.civilian
	c.alarm = world.Threat{From: p.world.Eye(shooter), At: p.now(), Event: shot}

	house := c.alarm.From.Building()
	if house == nil || slices.Contains(c.shunned, house) {
		return
	}
	c.shunned = append(c.shunned, house)
	if c.refuge != nil && c.refuge.Building == house && !p.arrived {
		c.refuge = nil
	}
}

func (p *person) thinkAsCivilian() {
	if p.walk.crossing != nil {
		return
	}
	c := &p.civilian
	afraid := p.now()-c.alarm.At < calmsIn
	if !afraid {
		c.refuge = nil
	} else if c.refuge == nil {
		c.refuge = p.findRefuge()
		p.sendTo(c.refuge.At)
	}
	p.action = p.chooseAsCivilian(afraid)

	p.walk.speedMps = 0
	switch p.action {
	case hide:
		p.world.SetStance(p.self, event.Prone)
	case flee:
		p.world.SetStance(p.self, event.Standing)
		p.headFor(p.post, p.world.Values.RunMps)
	default:
		p.world.SetStance(p.self, event.Standing)
		p.stroll()
	}
}

func (p *person) chooseAsCivilian(afraid bool) string {
	b := p.newChoice()
	switch {
	case b.Offer(hide).Given(alarmed, afraid).Given(sheltered, p.arrived || p.blocked()).Open():
	case b.Offer(flee).Given(alarmed, afraid).Open():
	default:
		b.Offer(goAbout)
	}

	choice, d := p.settle(actionTopic, 0)
	switch {
	case d == nil:
	case choice == hide:
		d.About = p.world.Map.Locate(p.self.Pos)
	case choice == flee:
		d.About = p.civilian.refuge.Spoken
	}
	p.record(actionTopic, p.civilian.alarm.Event)
	return choice
}

// stroll wanders between spots near where a civilian started, with a pause at each.
func (p *person) stroll() {
	const (
		leastPauseS = 15
		morePauseS  = 45
	)
	c := &p.civilian
	if !p.arrived && !p.blocked() {
		p.headFor(p.post, p.world.Values.WalkMps*strollPace)
		return
	}
	if p.now() < c.strollAt {
		return
	}

	roll := func(n int) float64 { return p.world.Dice.Roll(int(p.self.ID), strollRoll, 3*int(p.now())+n) }
	c.strollAt = p.now() + event.TickAt(leastPauseS+geom.Mul(morePauseS, roll(0)))
	spot := c.home.Along(geom.Dir(360*roll(1)), strollM*roll(2)).On(c.home.Surface)
	if p.graph().Clear(c.home, spot) {
		p.sendTo(spot)
	}
}

// findRefuge picks a spot to hide in: where they are if that is indoors, or else in a house, or else further off.
func (p *person) findRefuge() *terrain.Place {
	here := p.self.Pos
	if p.self.Room != nil {
		return terrain.Point(here, "shelter")
	}

	danger := p.civilian.alarm.From.Flat()
	away := here.Along(danger.Toward(here.Vec), shelterM/2)
	refuge := terrain.Point(away.On(geom.Ground), "somewhere away from the shooting")
	if house := p.safestHouse(danger); house != nil {
		rooms := house.Floors[0].Rooms
		room := rooms[p.world.Dice.Pick(int(p.self.ID), shelterRoll, 0, len(rooms))]
		refuge = terrain.Point(room.Place.At, house.Place.Spoken)
		refuge.Building = house
	}

	spot, found := p.graph().Nearest(refuge.At, shelterM, func(q geom.Pos) bool {
		return p.graph().Connected(here, q) && p.vacant(q)
	})
	refuge.At = here
	if found {
		refuge.At = spot
	}
	return refuge
}

// safestHouse returns the nearest that they can get into, or nil. Any way toward the shots counts twice.
func (p *person) safestHouse(danger geom.Vec) *terrain.Building {
	here := p.self.Pos
	var best *terrain.Building
	bestCost := shelterM
	for _, house := range p.world.Map.BuildingsAround(here.Vec) {
		cost := here.Dist(house.At) + max(0, here.Dist(danger)-house.At.Dist(danger))
		if cost >= bestCost || slices.Contains(p.civilian.shunned, house) {
			continue
		}
		if p.graph().Connected(here, house.Floors[0].Place.At) {
			best, bestCost = house, cost
		}
	}
	return best
}

// vacant reports whether a spot is out of the way of doors, and no other civilian is making for it.
func (p *person) vacant(at geom.Pos) bool {
	if p.world.Map.NearPortal(at) || p.world.Map.OnLandingArea(at) {
		return false
	}
	return !slices.ContainsFunc(p.side.agents, func(other *agent) bool {
		return other != p.agent && other.post.Surface == at.Surface && other.post.Within(at.Vec, 0.9)
	})
}
