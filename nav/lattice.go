package nav

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/pqueue"
)

const (
	latticeM = 2.0
	// asideM is how far a lattice reaches beyond the path that it was laid for.
	asideM = 20.0
	// gapWeight is as exposureWeight. It is greater, since a file of men who pass a gap all show at the same spot.
	gapWeight = 12.0
)

// lattice is a grid of closely spaced points round a short path, for finding the least exposed way between its ends.
type lattice struct {
	finder     *Finder
	path       geom.Path
	origin     geom.Vec
	cols, rows int
	points     []latticePoint
}

type latticePoint struct {
	isMeasured, isReached, isClosed bool
	danger, cost                    float64
	parent                          int
}

// newLattice lays the points so that one of them is on the path's start.
func (f *Finder) newLattice(path geom.Path) *lattice {
	box := path.Bounds().Grow(asideM)
	before := path[0].Sub(box.Min)
	l := &lattice{
		finder: f,
		path:   path,
		origin: path[0].Sub(geom.V(math.Floor(before.X/latticeM), math.Floor(before.Y/latticeM)).Scale(latticeM)),
		cols:   int(box.Size().X / latticeM),
		rows:   int(box.Size().Y / latticeM),
	}
	l.points = make([]latticePoint, l.cols*l.rows)
	return l
}

func (l *lattice) at(i int) geom.Vec {
	return l.origin.Along(geom.V(float64(i%l.cols), float64(i/l.cols)), latticeM)
}

func (l *lattice) nearest(p geom.Vec) int {
	offset := p.Sub(l.origin)
	col := geom.Clamp(math.Round(offset.X/latticeM), 0, float64(l.cols-1))
	row := geom.Clamp(math.Round(offset.Y/latticeM), 0, float64(l.rows-1))
	return int(row)*l.cols + int(col)
}

func (l *lattice) neighbours(i int) []int {
	col, row := i%l.cols, i/l.cols
	around := make([]int, 0, 9)
	for y := max(0, row-1); y <= min(l.rows-1, row+1); y++ {
		for x := max(0, col-1); x <= min(l.cols-1, col+1); x++ {
			around = append(around, y*l.cols+x)
		}
	}
	return around
}

func (l *lattice) danger(i int) float64 {
	point := &l.points[i]
	if !point.isMeasured {
		point.danger = l.finder.dangerAt(l.at(i).On(geom.Ground))
		point.isMeasured = true
	}
	return point.danger
}

// dangerNear returns the mean danger of the points round a spot, since men do not keep exactly to their route.
func (l *lattice) dangerNear(p geom.Vec) float64 {
	around := l.neighbours(l.nearest(p))
	sum := 0.0
	for _, i := range around {
		sum += l.danger(i)
	}
	return sum / float64(len(around))
}

func (l *lattice) costOf(path geom.Path) float64 {
	cost := 0.0
	for stride := range path.Pieces(2 * latticeM) {
		weight := 1 + geom.Mul(gapWeight, l.dangerNear(stride.A.Lerp(stride.B, 0.5)))
		cost += geom.Mul(l.finder.graph.ground.Effort(stride), weight)
	}
	return cost
}

func (l *lattice) isClear(a, b geom.Vec) bool {
	return l.finder.graph.Clear(a.On(geom.Ground), b.On(geom.Ground))
}

// saferWay returns a way between the path's ends that is clearly safer than it, or nil if there is none.
func (l *lattice) saferWay() geom.Path {
	const clearly = 0.85
	way := l.search(l.path[0], l.path[len(l.path)-1])
	if way == nil {
		return nil
	}
	way = l.straighten(way)
	if l.costOf(way) > geom.Mul(clearly, l.costOf(l.path)) {
		return nil
	}
	return way
}

// search is A* over the points. It returns nil if they leave no way through.
func (l *lattice) search(from, to geom.Vec) geom.Path {
	var open pqueue.Min
	start := l.nearest(from)
	open.Push(int32(start), 0)
	for open.Len() > 0 {
		i := int(open.Pop())
		here, at := &l.points[i], l.at(i)
		if here.isClosed {
			continue
		}
		here.isClosed = true
		if i != start && at.Within(to, 1.5*latticeM) && l.isClear(at, to) {
			return l.trace(start, i, from, to)
		}

		for _, j := range l.neighbours(i) {
			next, nextAt := &l.points[j], l.at(j)
			if next.isClosed || !l.path.Nearest(nextAt).Within(nextAt, asideM) || !l.isClear(at, nextAt) {
				continue
			}
			cost := here.cost + l.costOf(geom.Path{at, nextAt})
			if !next.isReached || cost < next.cost {
				next.isReached, next.cost, next.parent = true, cost, i
				open.Push(int32(j), cost+nextAt.Dist(to))
			}
		}
	}
	return nil
}

func (l *lattice) trace(start, last int, from, to geom.Vec) geom.Path {
	way := geom.Path{to}
	for i := last; i != start; i = l.points[i].parent {
		way = append(way, l.at(i))
	}
	way = append(way, from)
	slices.Reverse(way)
	return way
}

// straighten drops each corner that a straight line can skip at no greater cost.
func (l *lattice) straighten(way geom.Path) geom.Path {
	const slack = 1.02
	straight := geom.Path{way[0]}
	from := 0
	for to := 2; to < len(way); to++ {
		shortCut := geom.Path{way[from], way[to]}
		if !l.isClear(way[from], way[to]) || l.costOf(shortCut) > geom.Mul(slack, l.costOf(way[from:to+1])) {
			from = to - 1
			straight = append(straight, way[from])
		}
	}
	return append(straight, way[len(way)-1])
}
