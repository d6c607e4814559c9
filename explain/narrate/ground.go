package narrate

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// UseOfGround words what hides a route from the enemy, and how it gets over what lies across it.
func (m *Moment) UseOfGround(route *event.Route) string {
	var shelters []string
	for _, screen := range route.HiddenBy {
		words := terrain.Feature(screen).AsShelter()
		if terrain.Feature(screen) == terrain.FeatureHill {
			words = "on the reverse slope"
		}
		shelters = append(shelters, words)
	}

	var clauses []string
	if shelters != nil {
		clauses = append(clauses, "it keeps us out of the enemy's sight "+text.List(shelters, "and"))
	}
	if crossings := crossingsOf(m.Header.Map, route.Points.Path()); crossings != nil && !route.Aboard {
		clauses = append(clauses, "it "+text.List(crossings, "and"))
	}
	return Clauses(clauses...)
}

// crossingsOf words each different way in which a path gets over a line of the map.
func crossingsOf(ground *terrain.Map, path geom.Path) (crossings []string) {
	const gapM = 4
	for leg := range path.Legs() {
		for _, line := range ground.Lines {
			if !line.Path.Bounds().Overlaps(leg.Bounds()) {
				continue
			}
			for piece := range line.Path.Legs() {
				share, crossed := leg.Crosses(piece)
				if !crossed {
					continue
				}
				words := crossing(line.Feature, ground.NearGap(leg.A.Lerp(leg.B, share), gapM))
				if !slices.Contains(crossings, words) {
					crossings = append(crossings, words)
				}
			}
		}
	}
	return crossings
}

func crossing(f terrain.Feature, byGap bool) string {
	switch {
	case byGap && (f == terrain.FeatureHedge || f == terrain.FeatureFence):
		return "goes through a gate in the " + string(f)
	case byGap && f.Traits().Sunken:
		return "crosses the " + string(f) + " by a bridge"
	case f == terrain.FeatureStream:
		return "fords the stream"
	case f == terrain.FeatureHedge:
		return "pushes through the hedge"
	case f == terrain.FeatureFence:
		return "climbs the fence"
	default:
		return "crosses the " + string(f)
	}
}
