package terrain

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// Works is the obstacles, the lanes and the newly dug positions that are to be shown at some time.
type Works struct {
	Obstacles []*Obstacle
	Lanes     []Lane
	Pits      []Pit
}

// Add brings it up to date with an event of a run on a map. An event of any other sort changes nothing.
func (w *Works) Add(m *Map, body event.Body) {
	switch b := body.(type) {
	case *event.ObstacleFound:
		w.addObstacle(m, Feature(b.Feature), b.Points)
	case *event.ObstacleLaid:
		w.addObstacle(m, Feature(b.Feature), b.Points)
	case *event.Lane:
		w.Lanes = append(w.Lanes, Lane{Segment: geom.Segment{A: b.From.Vec, B: b.To.Vec}, ClearOfMines: b.Mines})
	case *event.Dig:
		w.Pits = slices.DeleteFunc(w.Pits, func(p Pit) bool { return p.At == b.At.Flat() })
		w.Pits = append(w.Pits, Pit{At: b.At.Flat(), RadiusM: OneManPitM, DepthM: b.Depth})
	}
}

// addObstacle takes the map's own obstacle if it has that one, for the sake of its name and its width.
func (w *Works) addObstacle(m *Map, feature Feature, corners []geom.Vec) {
	isIt := func(o *Obstacle) bool { return o.Feature == feature && slices.Equal(o.Corners(), corners) }
	if slices.ContainsFunc(w.Obstacles, isIt) {
		return
	}

	o := &Obstacle{Feature: feature, Outline: corners}
	if feature == FeatureWire {
		o = &Obstacle{Feature: feature, Path: corners, WidthM: feature.Traits().WidthM}
	}
	if i := slices.IndexFunc(m.Obstacles, isIt); i >= 0 {
		o = m.Obstacles[i]
	}
	if o.wellFormed() {
		w.Obstacles = append(w.Obstacles, o)
	}
}

// Standing returns the stretches of some wire that no lane has been cut through.
func (w *Works) Standing(wire *Obstacle) (stretches []geom.Path) {
	const stepM = 1.0
	var stretch geom.Path
	for piece := range wire.Path.Pieces(stepM) {
		isCut := slices.ContainsFunc(w.Lanes, func(l Lane) bool { return l.Opens(wire, piece.A.Lerp(piece.B, 0.5)) })
		switch {
		case isCut && stretch != nil:
			stretches, stretch = append(stretches, stretch), nil
		case isCut:
		case stretch == nil:
			stretch = geom.Path{piece.A, piece.B}
		default:
			stretch = append(stretch, piece.B)
		}
	}
	if stretch != nil {
		stretches = append(stretches, stretch)
	}
	return stretches
}
