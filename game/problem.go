package game

import (
	"cmp"

	"hotwash/ai/commander"
	"hotwash/ai/knowledge"
	"hotwash/game/sim"
	"hotwash/game/sim/forces"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
)

// Problem returns what blue's commander has been told, for him to make a plan from or to mend the one that he has.
func (b *Briefing) Problem(plan *order.Plan) *commander.Problem { return b.problemAt(plan, nil) }

// problemAt is Problem at some moment of a fight, or with no outlook before it.
func (b *Briefing) problemAt(plan *order.Plan, now *sim.Outlook) *commander.Problem {
	s := b.scenario
	p := &commander.Problem{
		Map:        b.Ground(plan),
		Graph:      b.graph,
		Barriers:   terrain.NewBarriers(s.Map.ObstaclesKnownTo(event.Blue), nil),
		Plan:       plan,
		TimeLimit:  s.TimeLimit,
		SmallArmsM: s.Catalog.SmallArmsRangeM() * s.Sky(0).Light(),
		WalkMps:    s.Values.WalkMps * terrain.DarkGoing(b.Light()),
	}

	roster := forces.Organise(s, map[event.Side]*order.Plan{event.Blue: plan})
	for _, u := range roster.Of(event.Blue) {
		if u.Echelon == event.Company || u.IsSubUnit() || len(u.People()) == 0 {
			continue
		}
		force := forceOf(roster, u)
		goesWithItsInfantry := u.Echelon == event.Vehicle && force.PartOf != ""
		if described := b.describe(roster, u, now); !force.Late && !goesWithItsInfantry && described.Size > 0 {
			p.Units = append(p.Units, described)
		}
	}
	if now == nil {
		b.countRounds(roster, p)
	} else {
		p.UnderWay = true
		p.Barriers = now.Barriers
		for _, guns := range now.Guns {
			p.Bombs += guns.Stock[catalog.Bomb]
			p.Smoke += guns.Stock[catalog.SmokeBomb]
		}
	}

	for _, o := range s.ObjectivesAfter(nil) {
		if !o.Optional {
			p.Objectives = append(
				p.Objectives,
				commander.Objective{Goal: o.Goal, Place: b.placeOf(o.Place), Unit: o.Unit},
			)
		}
	}
	for _, suspect := range s.Suspected {
		p.Enemy = append(p.Enemy, commander.Enemy{
			Place:   b.placeOf(suspect.Location),
			Size:    suspect.Size,
			Moves:   suspect.Does != "",
			Mounted: suspect.Type != "",
		})
	}
	return p
}

// placeOf returns nil for no location. The loader has checked any other.
func (b *Briefing) placeOf(l scenario.Location) *terrain.Place {
	if l == (scenario.Location{}) {
		return nil
	}
	place, _ := l.On(b.scenario.Map)
	return place
}

func forceOf(roster *forces.Roster, u *knowledge.Unit) *scenario.Force {
	return roster.People[u.People()[0]-1].Force
}

func (b *Briefing) describe(roster *forces.Roster, u *knowledge.Unit, now *sim.Outlook) commander.Unit {
	force := forceOf(roster, u)
	described := commander.Unit{
		Name:    u.Name,
		Arm:     cmp.Or(u.Arm, event.Infantry),
		Echelon: u.Echelon,
		Kind:    unitKindOf(force),
		Size:    len(u.People()),
	}
	described.At, _ = forces.Footing(b.graph, force.Place)
	for _, id := range u.People() {
		described.Seats += roster.ForceOf(id).Seats
	}
	if now != nil {
		bringUpToDate(&described, u, now)
	}

	for _, part := range u.Parts {
		if len(part.People()) == 0 {
			continue
		}
		if own := b.describe(roster, part, now); own.Size > 0 {
			described.Parts = append(described.Parts, own)
		}
	}
	return described
}

// bringUpToDate gives a unit's description its present place and strength.
func bringUpToDate(described *commander.Unit, u *knowledge.Unit, now *sim.Outlook) {
	const lately = 30 * event.Second
	var spots []geom.Pos
	for _, id := range u.People() {
		if int(id) > len(now.Members) { // a ship of another side
			continue
		}
		m := &now.Members[id-1]
		switch {
		case m.Fit():
			spots = append(spots, m.Pos)
			described.UnderFire = described.UnderFire || m.ShotAt > 0 && now.Now-m.ShotAt < lately
		case m.Wounded() && m.Urgent && m.Carrier == 0:
			described.Urgent++
		}
	}
	described.Lost = described.Size - len(spots)
	described.Size = len(spots)
	if spots != nil {
		described.At = midmost(spots)
	}
}

func unitKindOf(f *scenario.Force) commander.UnitKind {
	switch {
	case f.Kind == scenario.Commander:
		return commander.Commander
	case f.Platform == nil:
		return commander.OnFoot
	case f.Platform.IsDrone():
		return commander.Drone
	case f.Platform.Gun != "":
		return commander.Armed
	}
	return commander.Transport
}

// countRounds adds up what blue's mortars carry, and what its batteries are allotted.
func (b *Briefing) countRounds(roster *forces.Roster, p *commander.Problem) {
	var kit catalog.Kit
	for _, battery := range b.scenario.Sides[event.Blue].Batteries {
		for use, count := range battery.Allotment() {
			kit[use] += count
		}
	}
	for _, recruit := range roster.People {
		if recruit.Force.Side != event.Blue {
			continue
		}
		for _, munition := range recruit.Munitions(b.scenario.Catalog) {
			kit[munition.Use()] += munition.Issue.Count
		}
	}
	p.Bombs, p.Smoke = kit[catalog.UseOfRounds("")], kit[catalog.UseOfRounds("smoke")]
}
