package findings

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// This file is the measurements that a script can take of its run.

// blocked gives the man-seconds for which a condition kept a unit's men from firing, and the time and event of the
// first such decision.
func (s *study) blocked(L *lua.LState) int {
	condition := L.CheckString(3)
	total := event.Tick(0)
	var first *event.Event
	for _, p := range s.people(L) {
		made := p.Decisions[event.TopicFire]
		until := s.recording.End()
		s.box.Spend(len(made) / eventsPerInstruction)
		if len(p.Casualties) > 0 {
			until = p.Casualties[0].Tick
		}
		for _, e := range slices.Backward(made) {
			d := e.Body.(*event.Decision)
			chosen, _ := d.Chosen()
			if len(chosen.Conditions) == 0 && slices.ContainsFunc(d.Options, func(o event.Option) bool {
				return slices.ContainsFunc(o.Conditions, func(c event.Check) bool {
					return c.Condition == condition && c.Fails()
				})
			}) {
				total += max(0, until-e.Tick)
				if first == nil || e.ID < first.ID {
					first = e
				}
			}
			until = min(until, e.Tick)
		}
	}
	if first == nil {
		return pushNumbers(L, 0)
	}
	return pushNumbers(L, total.Seconds(), first.Tick.Seconds(), float64(first.ID))
}

func (s *study) shots(L *lua.LState) int {
	n := 0
	from := tickAt(L, 3)
	to := tickAt(L, 4)
	for _, p := range s.people(L) {
		n += len(p.Shots.Between(from, to))
	}
	return pushNumbers(L, float64(n))
}

// incoming counts the enemy's rounds that were aimed at a unit's men between two times, or passed close to them. It
// also gives the event of the first such round.
func (s *study) incoming(L *lua.LState) int {
	const nearM = 5
	people := s.people(L)
	rounds := s.Fire.Between(tickAt(L, 3), tickAt(L, 4))
	n := 0.0
	first := 0.0
	s.box.Spend(len(rounds) / eventsPerInstruction)
	for _, e := range slices.Backward(rounds) {
		round := e.Body.(*event.Fire)
		shooter := s.Person(round.Shooter)
		if shooter == nil || shooter.Side == event.Blue {
			continue
		}
		if slices.ContainsFunc(people, func(p *facts.Person) bool {
			if round.Target != 0 {
				return round.Target == p.Entity
			}
			pose, present := s.recording.FrameAt(e.Tick / event.Second * event.Second).Pose(p.Entity)
			return present && geom.Segment{A: round.From.Flat(), B: round.To.Flat()}.Dist(pose.Flat()) < nearM
		}) {
			n, first = n+1, float64(e.ID)
		}
	}
	return pushNumbers(L, n, first)
}

// spacing gives the median distance from each of a unit's men in the open to the nearest friend, and how many they are.
func (s *study) spacing(L *lua.LState) int {
	people := s.people(L)
	frame := s.recording.FrameAt(tickAt(L, 3))
	s.box.Spend(frameCost)
	inTheOpen := func(people []*facts.Person) (poses []event.Pose) {
		for _, p := range people {
			pose, ok := frame.Pose(p.Entity)
			if ok && pose.Active() && pose.Surface == geom.Ground {
				poses = append(poses, pose)
			}
		}
		return poses
	}
	spots := inTheOpen(people)
	friends := inTheOpen(s.Side(event.Blue))
	gaps := []float64{farOffM}
	for _, a := range spots {
		nearest := farOffM
		for _, b := range friends {
			if a.Entity != b.Entity {
				nearest = min(nearest, a.Flat().Dist(b.Flat()))
			}
		}
		gaps = append(gaps, nearest)
	}
	slices.Sort(gaps)
	return pushNumbers(L, gaps[len(spots)/2], float64(len(spots)))
}

// ammunition gives the share of its rounds that a unit has left for the weapon that is shortest of them, and that
// weapon's name.
func (s *study) ammunition(L *lua.LState) int {
	people := s.people(L)
	least := 1.0
	weapon := ""
	for _, p := range people {
		s.box.Spend(len(p.Shots) / 16)
	}
	for _, stock := range facts.StocksOf(people, tickAt(L, 3)) {
		if share := float64(stock.Left) / float64(max(1, stock.Issued)); share < least {
			least, weapon = share, stock.Weapon
		}
	}
	L.Push(lua.LNumber(least))
	L.Push(lua.LString(weapon))
	return 2
}

// fireNear counts blue's rounds that ended within some metres of a place between two times.
func (s *study) fireNear(L *lua.LState) int {
	place := geom.V(float64(L.CheckNumber(2)), float64(L.CheckNumber(3)))
	withinM := float64(L.CheckNumber(4))
	rounds := s.Fire.Between(tickAt(L, 5), tickAt(L, 6))
	s.box.Spend(len(rounds) / eventsPerInstruction)

	near := 0.0
	for _, e := range rounds {
		round := e.Body.(*event.Fire)
		if round.To.Flat().Within(place, withinM) && s.isBlue(round.Shooter) {
			near++
		}
	}
	return pushNumbers(L, near)
}

// activePoses returns those of the unit and the time that a method names, who are still in the fight.
func (s *study) activePoses(L *lua.LState) (poses []event.Pose) {
	people := s.people(L)
	frame := s.recording.FrameAt(tickAt(L, 3))
	s.box.Spend(frameCost)
	for _, p := range people {
		if pose, present := frame.Pose(p.Entity); present && pose.Active() {
			poses = append(poses, pose)
		}
	}
	return poses
}

// centre gives the middle of a unit.
func (s *study) centre(L *lua.LState) int {
	var spots geom.Polygon
	for _, pose := range s.activePoses(L) {
		spots = append(spots, pose.Flat())
	}
	if spots == nil {
		return noResults
	}
	return pushNumbers(L, spots.Mean().X, spots.Mean().Y)
}

// facing gives the bearing that a unit's men face. It gives none if they face all round.
func (s *study) facing(L *lua.LState) int {
	const leastAgreement = 0.6
	var ways geom.Polygon
	for _, pose := range s.activePoses(L) {
		ways = append(ways, geom.Dir(float64(pose.HeadingDeg)))
	}
	if ways == nil || ways.Mean().Len() < leastAgreement {
		return noResults
	}
	return pushNumbers(L, ways.Mean().Heading())
}
