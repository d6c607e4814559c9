package control

import (
	"hotwash/ai/control/decision"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

// This file is how a soldier keeps out of the wire and the mines that his side knows of, or gets through them.

func (p *person) barriers() *terrain.Barriers { return p.world.KnownBarriers(p.self.Side) }

// isBarredFrom reports whether an obstacle that he knows of is on the straight way to a spot.
func (p *person) isBarredFrom(goal geom.Pos) bool {
	return goal.Surface == geom.Ground && p.barriers().Bars(geom.Segment{A: p.self.Pos.Vec, B: goal.Vec}, terrain.Feet)
}

// offerObstacle offers to work his way through the obstacle that he is in.
func (p *person) offerObstacle(choice *decision.Choice) bool {
	o := p.barriers().At(p.self.Pos.Vec, terrain.Feet)
	switch {
	case o == nil || p.self.Pos.Surface != geom.Ground || p.work.patient != nil:
		return false
	case o.IsWire():
		return choice.Offer(crossWire).Given(inTheWire, true).Open()
	default:
		return choice.Offer(probeMines).Given(amongMines, true).Open()
	}
}

// reportObstacles brings a side's knowledge of obstacles up to date. If that has changed, whoever is making his own way
// finds it again.
func (ai *AI) reportObstacles(s *side) {
	barriers := ai.world.KnownBarriers(s.known.Side)
	if barriers == s.known.Barriers {
		return
	}

	s.known.Barriers = barriers
	s.known.Found = s.known.Found[:0]
	for _, o := range barriers.Obstacles() {
		s.known.Found = append(s.known.Found, knowledge.Finding(ai.world.FoundBy(s.known.Side, o)))
	}
	for _, p := range s.people {
		if p.self.Afoot() && p.walk.crossing == nil {
			p.dropRoute()
		}
	}
}
