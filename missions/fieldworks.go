package missions

import (
	"maps"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
)

// addPit reads a bunker or a fighting position.
func (r *mapReader) addPit(e entry) {
	e.Need("at", "facing")
	pit := terrain.Pit{
		At:        r.onMap(e.Fields, point(e.Fields, "at", e.Get("at"))),
		RadiusM:   terrain.FightingPositionM,
		DepthM:    terrain.FullDepthM,
		FacingDeg: readDegrees(e.Fields, "facing", 0),
		Roofed:    terrain.Feature(e.kind) == terrain.FeatureBunker,
	}
	if pit.Roofed {
		pit.RadiusM = terrain.BunkerM
	}
	r.Pits = append(r.Pits, pit)

	if e.Name != "" {
		const surroundsM = 3 // so that whoever stands over it is at the place
		mark := terrain.Mark{
			Name:    r.name(e.Fields),
			At:      pit.At,
			Radius:  pit.RadiusM + surroundsM,
			Feature: pit.Feature(),
		}
		r.Marks = append(r.Marks, mark)
	}
}

// maxObstacles bounds a map's wire and minefields.
const maxObstacles = 500

// addObstacle reads wire or a minefield.
func (r *mapReader) addObstacle(e entry) {
	if len(r.Obstacles) == maxObstacles {
		e.Fail("a map can have at most %d lines of wire and minefields", maxObstacles)
	}

	o := &terrain.Obstacle{Feature: terrain.Feature(e.kind), Name: e.Name}
	if o.IsWire() {
		o.Path = r.line(e)
		o.WidthM = e.Number("width", o.Feature.Traits().WidthM, 1, 40)
		r.noteName(e, o.Path)
	} else {
		o.Outline = ring(points(e.Fields, 3))
		if len(o.Outline) < 3 || o.Outline.Tangled() {
			e.Fail("its corners must go round it in order")
		}
		against := []string{string(terrain.AgainstBoth), string(terrain.AgainstPeople), string(terrain.AgainstVehicles)}
		o.Against = terrain.Against(e.Word("against", against...))
		r.noteName(e, geom.Path(o.Outline))
	}

	if e.Has("known_to") {
		o.KnownTo = knownTo[e.Word("known_to", slices.Sorted(maps.Keys(knownTo))...)]
	}
	r.Obstacles = append(r.Obstacles, o)
}

// knownTo gives the sides for each word of an obstacle's known_to. None is nil, which stands for a missing field.
var knownTo = map[string][]event.Side{
	"blue":   {event.Blue},
	"red":    {event.Red},
	"both":   {event.Blue, event.Red},
	"nobody": {},
}

// ownObstacles has each obstacle that does not say who knows of it be known to the side that starts nearest, which is
// taken to have laid it. If neither starts near, neither knows.
func ownObstacles(s *scenario.Scenario) {
	const laidWithinM = 300.0
	for _, o := range s.Map.Obstacles {
		if o.KnownTo != nil {
			continue
		}

		nearestM := laidWithinM
		for _, f := range s.Forces {
			if distM := o.Dist(f.Place.At.Vec); f.Side != event.Civilian && !f.Late && distM < nearestM {
				nearestM = distM
				o.KnownTo = []event.Side{f.Side}
			}
		}
	}
}
