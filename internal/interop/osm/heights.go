package osm

import (
	"fmt"
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/parallel"
	"hotwash/internal/format/elevation"
	"hotwash/internal/model/terrain"
)

// addHeights samples the elevation tiles into the map's grid of heights. The sea has a height of zero.
func (m *Import) addHeights(tiles []*elevation.Grid) error {
	if len(tiles) == 0 {
		return nil
	}
	for _, tile := range tiles {
		if !m.isUnder(tile) {
			return m.missedBy(tile)
		}
	}

	e := &terrain.Elevation{SpacingM: m.spacingFor(tiles)}
	cols := int(math.Ceil(m.file.Size.X/e.SpacingM)) + 1
	samples := make([][]elevation.Sample, int(math.Ceil(m.file.Size.Y/e.SpacingM))+1)
	seas := m.seas()
	parallel.Each(len(samples), func(y int) {
		for x := range cols {
			samples[y] = append(samples[y], m.sample(tiles, seas, geom.V(float64(x), float64(y)).Scale(e.SpacingM)))
		}
	})

	missed := 0
	for _, row := range samples {
		var heights []float32
		for _, s := range row {
			heights = append(heights, float32(geom.Round(s.HeightM, 1)))
			if s.BeyondM > e.SpacingM+tiles[0].SpacingM() {
				missed++
			}
			if s.Filled {
				m.Voids++
			}
		}
		e.Rows = append(e.Rows, heights)
	}
	m.file.Elevation = e

	percent := func(count int) float64 { return math.Ceil(100 * float64(count) / float64(cols*len(samples))) }
	if missed > 0 {
		const partly = "The heights miss %.0f%% of the map, which takes the height at their edge. Give --elevation again for each further tile."
		m.note(partly, percent(missed))
	}
	if m.Voids > 0 {
		m.note(
			"Voids were filled from their neighbours at %d of the map's heights, which is %.0f%%.",
			m.Voids,
			percent(m.Voids),
		)
	}
	return nil
}

// spacingFor returns how far apart the map's heights should be: close enough to follow the source, but not so many that
// the file is too large to load.
func (m *Import) spacingFor(tiles []*elevation.Grid) float64 {
	const (
		finestM    = 2
		coarsestM  = 10
		mostAcross = 400
	)
	spacingM := float64(coarsestM)
	for _, tile := range tiles {
		spacingM = min(spacingM, math.Floor(tile.SpacingM()/3))
	}
	return max(finestM, spacingM, math.Ceil(math.Sqrt(m.file.Size.X*m.file.Size.Y)/mostAcross))
}

// isUnder reports whether a tile covers any of the map. It tests a coarse grid of points.
func (m *Import) isUnder(tile *elevation.Grid) bool {
	const steps = 40.0
	reachM := m.file.Size.Len()/steps + tile.SpacingM()
	for y := 0.0; y <= steps; y++ {
		for x := 0.0; x <= steps; x++ {
			if tile.At(m.grid.ToEarth(geom.V(m.file.Size.X*x/steps, m.file.Size.Y*y/steps))).BeyondM <= reachM {
				return true
			}
		}
	}
	return false
}

func (m *Import) missedBy(tile *elevation.Grid) error {
	south, west := m.grid.ToEarth(geom.Vec{})
	north, east := m.grid.ToEarth(m.file.Size)
	const misses = "%s misses the map: it covers %s, and the map needs longitude %.3f to %.3f and latitude %.3f to %.3f, as in the SRTM tile %s"
	return fmt.Errorf(misses, tile.File, tile.Extent(), west, east, south, north, elevation.TileName(south, west))
}

// sample returns the best height that the tiles give for a point. It prefers a tile that covers the point, and then one
// that has no void there.
func (m *Import) sample(tiles []*elevation.Grid, seas []geom.Polygon, p geom.Vec) elevation.Sample {
	size := m.file.Size
	onMap := geom.V(geom.Clamp(p.X, 1, size.X-1), geom.Clamp(p.Y, 1, size.Y-1))
	if slices.ContainsFunc(seas, func(sea geom.Polygon) bool { return sea.Contains(onMap) }) {
		return elevation.Sample{}
	}

	latDeg, lonDeg := m.grid.ToEarth(p)
	best := tiles[0].At(latDeg, lonDeg)
	for _, tile := range tiles[1:] {
		s := tile.At(latDeg, lonDeg)
		if s.BeyondM < best.BeyondM || s.BeyondM == best.BeyondM && best.Filled && !s.Filled {
			best = s
		}
	}
	return best
}

func (m *Import) seas() (all []geom.Polygon) {
	for _, s := range m.file.Shapes {
		if s.Sea {
			all = append(all, geom.Polygon(s.Points).WithHoles(s.Holes))
		}
	}
	return all
}
