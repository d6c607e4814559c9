package nav

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

// This file is how a route is fitted to the dead ground among houses. The search between regions looks at one point
// every 16 m, and a gap that the enemy can fire down may be only 3 m wide.

const (
	// A stretch of a route is threaded from leadInM before it comes into view, until as far after.
	leadInM = 24.0
	// longestStretchM leaves out the long crossings of open ground, where a few steps aside hide nobody.
	longestStretchM = 200.0
)

// Thread returns a route that keeps within a few metres of another, and out of the threats' sight wherever the houses
// beside it allow.
func (f *Finder) Thread(r Route, threats []terrain.Threat) Route {
	if len(threats) == 0 {
		return r
	}
	f.setThreats(threats)
	var threaded Route
	for len(r) > 0 {
		n := outdoorRun(r)
		threaded = append(threaded, r[0])
		for _, p := range f.threadPath(r[:n].Path())[1:] {
			threaded = append(threaded, terrain.Waypoint{Pos: p.On(geom.Ground)})
		}
		r = r[n:]
	}
	return threaded
}

// outdoorRun counts a route's waypoints as far as the first door or stairs. It is 1 for a route that starts indoors.
func outdoorRun(r Route) int {
	n := 1
	for r[0].Surface == geom.Ground && n < len(r) && r[n].Surface == geom.Ground && r[n].Via == nil {
		n++
	}
	return n
}

func (f *Finder) threadPath(path geom.Path) geom.Path {
	if len(path) < 2 {
		return path
	}
	threaded := geom.Path{path[0]}
	doneM := 0.0
	for _, stretch := range f.overlookedStretches(path) {
		if stretch.To-stretch.From > longestStretchM {
			continue
		}
		if better := f.newLattice(path.Part(stretch)).
			saferWay(); better != nil &&
			f.obstacleCostOf(better, terrain.Feet) == 0 {
			threaded = append(threaded, path.Part(geom.Stretch{From: doneM, To: stretch.From})...)
			threaded = append(threaded, better...)
			doneM = stretch.To
		}
	}
	if doneM == 0 {
		return path
	}
	threaded = append(threaded, path.Part(geom.Stretch{From: doneM, To: path.Len()})...)
	threaded = append(threaded, path[len(path)-1])
	return slices.CompactFunc(threaded, func(a, b geom.Vec) bool { return a == b })
}

// overlookedStretches lists the parts of a path that are near to a house, and in close view of a threat.
func (f *Finder) overlookedStretches(path geom.Path) []geom.Stretch {
	const leastDanger = 0.3
	var stretches []geom.Stretch
	lengthM := path.Len()
	for atM := 0.0; atM < lengthM; atM += latticeM {
		at := path.At(atM)
		if f.dangerAt(at.On(geom.Ground)) < leastDanger || !f.nearHouse(at) {
			continue
		}
		next := geom.Stretch{From: max(0, atM-leadInM), To: min(lengthM, atM+leadInM)}
		if last := len(stretches) - 1; last >= 0 && next.From <= stretches[last].To {
			stretches[last].To = next.To
		} else {
			stretches = append(stretches, next)
		}
	}
	return stretches
}

func (f *Finder) nearHouse(p geom.Vec) bool {
	houses := f.graph.ground.Within(geom.Around(p, leadInM)).Buildings
	return slices.ContainsFunc(houses, func(b *terrain.Building) bool { return b.Outline.Dist(p) < leadInM })
}
