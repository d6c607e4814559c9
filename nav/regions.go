package nav

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/pqueue"
	"hotwash/internal/model/terrain"
)

// regionSearch is A* over a network's regions. It keeps its memory from one search to the next.
type regionSearch struct {
	nodes  []node
	open   pqueue.Min
	search uint32
}

type node struct {
	search, closed uint32 // the numbers of the searches that last reached and last expanded this node
	cost           float64
	parent         int32
	via            *terrain.Portal
}

// risks says how exposed each part of a way is, from 0 to 1, and what obstacles add to its cost.
type risks interface {
	danger(region int32) float64
	dangerAtDoor(portal *terrain.Portal) float64
	hindrance(from, to geom.Pos) float64
}

// cross returns the waypoints between two connected regions: the ends of portals, and the centres of outdoor regions.
func (s *regionSearch) cross(n *network, start, goal int32, risks risks) []terrain.Waypoint {
	s.nodes = append(s.nodes, make([]node, max(0, len(n.regions)-len(s.nodes)))...)
	s.search++
	s.open.Reset()
	s.open.Push(start, 0)
	s.nodes[start] = node{search: s.search, parent: noRegion}
	target := n.regions[goal].centre.Vec

	for at := s.open.Pop(); at != goal; at = s.open.Pop() {
		here := &s.nodes[at]
		if here.closed == s.search {
			continue
		}
		here.closed = s.search
		dangerHere := risks.danger(at)
		for _, e := range n.regions[at].edges {
			next := &s.nodes[e.to]
			if next.closed == s.search {
				continue
			}
			weight := 1 + geom.Mul(exposureWeight/2, dangerHere+risks.danger(e.to))
			cost := here.cost + geom.Mul(float64(e.effortM), weight)
			cost += risks.hindrance(n.regions[at].centre, n.regions[e.to].centre)
			if e.via != nil {
				cost += geom.Mul(SweptDoorM, risks.dangerAtDoor(e.via))
			}
			if next.search != s.search || cost < next.cost {
				*next = node{search: s.search, cost: cost, parent: at, via: e.via}
				s.open.Push(e.to, cost+geom.Mul(heuristicWeight, n.regions[e.to].centre.Dist(target)))
			}
		}
	}
	return s.trace(n, start, goal)
}

// heuristicWeight inflates the estimate of the remaining distance, as in weighted A*. That saves searching most of the
// map, and makes a route cost at most this many times the optimum.
const heuristicWeight = 1.05

func (s *regionSearch) trace(n *network, start, goal int32) []terrain.Waypoint {
	var stops []terrain.Waypoint
	for at := goal; at != start; at = s.nodes[at].parent {
		centre := n.regions[at].centre
		if at != goal && centre.Surface == geom.Ground {
			stops = append(stops, terrain.Waypoint{Pos: centre})
		}
		if p := s.nodes[at].via; p != nil {
			near, far := p.Ends[0], p.Ends[1]
			if n.regionAt(near) == at {
				near, far = far, near
			}
			stops = append(stops, terrain.Waypoint{Pos: far, Via: p}, terrain.Waypoint{Pos: near})
		}
	}
	slices.Reverse(stops)
	return stops
}
