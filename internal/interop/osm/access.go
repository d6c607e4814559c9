package osm

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/interop/mapfile"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

// ground builds a terrain map of the given houses, with the roads and with everything that can block a man on foot.
func (m *Import) ground(houses []*house) *terrain.Map {
	ground := &terrain.Map{Size: m.file.Size}
	for _, s := range m.file.Shapes {
		switch s.Feature {
		case terrain.FeatureRoad:
			ground.Roads = append(ground.Roads, terrain.Road{Path: s.Points, Width: s.WidthM})
		case terrain.FeatureWall:
			ground.Walls = append(ground.Walls, terrain.Wall{Path: s.Points, Height: s.HeightM})
		case terrain.FeatureWater:
			ground.Waters = append(ground.Waters, geom.Polygon(s.Points).WithHoles(s.Holes))
		case terrain.FeatureCliff:
			ground.Lines = append(ground.Lines, terrain.NewLine(s.Feature, s.Points))
		}
	}
	for _, h := range houses {
		ground.Buildings = append(ground.Buildings, h.build())
	}
	return ground
}

// ensureAccess makes sure that every building can be reached on foot. OpenStreetMap seldom has every gate, so it first
// makes gaps in the walls close to a building that is shut off, and then in walls further away. It drops any building
// that is still shut off.
func (m *Import) ensureAccess() error {
	reachesM := []float64{6, 40}
	for {
		shut, err := m.shutOff()
		if err != nil || len(shut) == 0 {
			return err
		}
		broke := false
		for !broke && len(reachesM) > 0 {
			broke = m.breakWalls(shut, reachesM[0])
			reachesM = reachesM[1:]
		}
		if broke {
			continue
		}
		for _, h := range shut {
			m.drop(h, "other buildings or water shut it off from the streets")
		}
		m.houses = slices.DeleteFunc(m.houses, func(h *house) bool { return slices.Contains(shut, h) })
	}
}

// shutOff builds the map, and lists the houses that have no way out to open ground.
func (m *Import) shutOff() (shut []*house, err error) {
	// An enclosed area, such as an island or the far bank of a river, counts as open ground if it is at least this
	// large. A yard is smaller.
	const openM2 = 10_000
	if len(m.houses) == 0 {
		return nil, nil
	}
	ground := m.ground(m.houses)
	ground.Furnish()
	if err := ground.Prepare(); err != nil {
		return nil, err
	}

	areaAround := nav.Build(ground).OpenGround()
	enoughM2 := min(openM2, ground.Size.X*ground.Size.Y/5)
	for _, h := range m.houses {
		if areaAround(h.built.Floors[0].Place.At) < enoughM2 {
			shut = append(shut, h)
		}
	}
	return shut, nil
}

// breakWalls makes a gap in each wall that comes within a distance of one of the houses, at the wall's nearest point to
// that house. It reports whether it made any gap.
func (m *Import) breakWalls(houses []*house, withinM float64) (broke bool) {
	var shapes []mapfile.Shape
	for _, s := range m.file.Shapes {
		if s.Feature != terrain.FeatureWall {
			shapes = append(shapes, s)
			continue
		}
		wall := geom.Path(s.Points)
		var gaps []geom.Stretch
		for _, h := range houses {
			if nearest := wall.Nearest(h.At); h.Outline.Dist(nearest) < withinM {
				gaps = append(gaps, geom.StretchAround(wall.DistanceTo(nearest), gateM))
				broke = true
			}
		}
		shapes = append(shapes, pierce(s, gaps)...)
	}
	m.file.Shapes = shapes
	return broke
}
