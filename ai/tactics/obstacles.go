package tactics

import (
	"math"
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file is how a leader breaches wire and mines, and lays them.

// Breach is the next stretch of a lane that is to be opened.
type Breach struct {
	Obstacle *terrain.Obstacle
	// Foot is where a charge is laid from, and Ahead the way that the lane goes.
	Foot, Ahead geom.Vec
	// LeftM is how much of the lane is still blocked.
	LeftM float64
}

// BreachOf returns the breach of the obstacle that a place is, or else of a known one at the place or on the way to it.
// It is nil if there is no such obstacle. The lane is as near to another place as it can be, which may be nil.
func (s Situation) BreachOf(target, at *terrain.Place) *Breach {
	from := s.Centre().Vec
	o, near := s.obstacleAt(target)
	if o == nil {
		return nil
	}
	if at != nil {
		near = at.At.Vec
	}

	edge := nearSideOf(o, from, near)
	entry := edge.Nearest(near)
	ahead := edge.A.Toward(edge.B).Right()
	if ahead.Dot(entry.Sub(from)) < 0 {
		ahead = ahead.Scale(-1)
	}
	return s.measureBreach(o, entry, ahead)
}

// obstacleAt also returns the point that a lane should be near, unless the order names another.
func (s Situation) obstacleAt(target *terrain.Place) (*terrain.Obstacle, geom.Vec) {
	const nearM = 25.0
	from := s.Centre().Vec
	if target.IsObstacle() {
		return s.Map.ObstacleNamed(target), from
	}

	known := s.Known.Barriers.Obstacles()
	nearest := least(known, func(o *terrain.Obstacle) float64 { return o.Dist(target.At.Vec) })
	if nearest != nil && nearest.Dist(target.At.Vec) <= nearM {
		return nearest, target.At.Vec
	}
	for piece := range (geom.Path{from, target.At.Vec}).Pieces(1) {
		for _, o := range known {
			if o.Bounds().Contains(piece.B) && o.Dist(piece.B) == 0 && !s.Known.Barriers.IsOpened(o, piece.B) {
				return o, piece.B
			}
		}
	}
	return nil, from
}

// nearSideOf returns the stretch of an obstacle's edge that is nearest to a point. For a minefield it is one of those
// that face the people, if they are outside it.
func nearSideOf(o *terrain.Obstacle, from, near geom.Vec) geom.Segment {
	return least(slices.Collect(o.Edge().Legs()), func(edge geom.Segment) float64 {
		justOutside := edge.A.Lerp(edge.B, 0.5).Step(from, 1)
		if !o.IsWire() && o.Outline.Contains(justOutside) {
			return edge.Dist(near) + terrain.MaxSizeM
		}
		return edge.Dist(near)
	})
}

// measureBreach follows a line through an obstacle, as far as it has been opened and then to the other side.
func (s Situation) measureBreach(o *terrain.Obstacle, entry, ahead geom.Vec) *Breach {
	const (
		stepM  = 0.5
		shortM = 2.0
	)
	startM := -geom.Mul(0.5, o.WidthM)
	b := &Breach{Obstacle: o, Foot: entry.Along(ahead, startM-shortM), Ahead: ahead}
	for atM := startM + stepM/2; o.Dist(entry.Along(ahead, atM)) == 0; atM += stepM {
		if s.Known.Barriers.IsOpened(o, entry.Along(ahead, atM)) {
			continue
		}
		if b.LeftM == 0 {
			b.Foot = entry.Along(ahead, atM-shortM-geom.Mul(0.5, stepM))
		}
		b.LeftM += stepM
	}
	return b
}

// MeansFor returns the munition that the people would use on an obstacle, and how many they have. Any charge cuts wire,
// but only a line charge clears mines.
func (s Situation) MeansFor(o *terrain.Obstacle) (use catalog.Use, count int) {
	count = s.Stock(catalog.LineCharge)
	if count > 0 || !o.IsWire() {
		return catalog.LineCharge, count
	}
	return catalog.Charge, s.Stock(catalog.Charge)
}

// Stock counts what the fit carry for a use.
func (s Situation) Stock(use catalog.Use) (count int) {
	for _, id := range s.Fit() {
		count += s.Known.Member(id).Kit[use]
	}
	return count
}

// PostsToBlowLane leaves the people where they are, while the nearest who has the means goes up and lays a charge.
func (s Situation) PostsToBlowLane(b *Breach) []directive.Post {
	const chargeReachesM = 5.0
	use, _ := s.MeansFor(b.Obstacle)
	aim := b.Foot.Along(b.Ahead, chargeReachesM)
	if use == catalog.LineCharge {
		aim = b.Foot.Along(b.Ahead, s.Known.Catalog.UsualLoadout()[use].ClearsM)
	}

	posts := s.PostsInPlace(isOnFoot)
	foot, _ := s.Graph.Nearest(b.Foot.On(geom.Ground), 3, func(geom.Pos) bool { return true })
	if post := s.nearestFree(posts, foot, func(m *knowledge.Member) bool { return m.Kit[use] > 0 }); post != nil {
		post.Errands = []directive.Errand{{Job: directive.Launch, At: foot, Munition: use, Aim: aim.On(geom.Ground)}}
	}
	return posts
}

// PostsToLay has the people lay as much wire or mines as they carry, and then gather behind it. It runs along the place
// if that is a line, and otherwise through it, across the enemy's likeliest way.
func (s Situation) PostsToLay(use catalog.Use, place *terrain.Place) []directive.Post {
	const (
		pieceM     = catalog.ObstaclePieceM
		worksFromM = 3.5
		gathersM   = 25.0
	)
	pieces := s.Stock(use)
	front := s.LikelyApproachTo(place)
	line := place.Path
	if line == nil {
		halfM := geom.Mul(pieceM/2, float64(pieces))
		line = geom.Path{place.At.Along(front.Right(), -halfM), place.At.Along(front.Right(), halfM)}
	}
	pieces = min(pieces, int(math.Ceil(line.Len()/pieceM-0.01)))
	firstM := geom.Mul(0.5, line.Len()-geom.Mul(pieceM, float64(pieces-1)))

	posts := s.PostsAt(terrain.Point(place.At.Along(front, -gathersM).On(geom.Ground), ""))
	for i := range pieces {
		atM := firstM + geom.Mul(pieceM, float64(i))
		out := line.At(atM - 1).Toward(line.At(atM + 1)).Right()
		out = out.Scale(math.Copysign(1, out.Dot(front)))
		at := line.At(atM).Along(out, -worksFromM).On(geom.Ground)

		post := s.nearestFree(posts, at, func(m *knowledge.Member) bool {
			return m.Kit[use] > errandsOf(posts, m.Entity) && s.Graph.Connected(m.Pos, at)
		})
		if post != nil {
			lay := directive.Errand{Job: directive.Launch, At: at, Munition: use, Aim: line.At(atM).On(geom.Ground)}
			post.Errands = append(post.Errands, lay)
		}
	}
	return posts
}

func errandsOf(posts []directive.Post, id event.EntityID) int {
	return len(posts[slices.IndexFunc(posts, func(p directive.Post) bool { return p.Entity == id })].Errands)
}

// LikelyApproachTo returns the direction from a place of the nearest enemy who is known or suspected. With none, the
// enemy is taken to be beyond it, as seen from where the people started.
func (s Situation) LikelyApproachTo(place *terrain.Place) geom.Vec {
	const startedThereM = 20.0
	if threats := s.Threats(); len(threats) > 0 {
		return place.At.Toward(threats[0].At)
	}

	origin := s.Known.Member(s.People[0]).Origin
	if origin.Within(place.At.Vec, startedThereM) {
		return place.At.Toward(s.Map.Bounds().Centre())
	}
	return origin.Toward(place.At.Vec)
}
