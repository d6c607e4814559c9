// Package osm makes a map of OpenStreetMap data.
package osm

import (
	"errors"
	"io"

	"github.com/paulmach/orb"

	"hotwash/internal/base/mgrs"
	"hotwash/internal/format/elevation"
	"hotwash/internal/format/osmfile"
	"hotwash/internal/interop/mapfile"
	"hotwash/internal/model/terrain"
)

// Options says what to make. Only Name is needed.
type Options struct {
	Name string
	// Box is the part to keep, in degrees.
	Box *orb.Bound
	// Heights holds any number of tiles. Where they overlap, the first counts.
	Heights []*elevation.Grid
}

// Import is a map, with an account of how it was made.
type Import struct {
	Account
	file   mapfile.Map
	grid   mgrs.Grid
	houses []*house
	// overhead marks, by their place among the file's shapes, the roads that are bridges.
	overhead map[int]bool
}

const credit = "Map data © OpenStreetMap contributors, ODbL"

// Make lays a file's features out as a map.
func Make(file *osmfile.File, o Options) (*Import, error) {
	m := &Import{Account: newAccount(), overhead: map[int]bool{}}
	m.file.Name = o.Name
	m.file.Credit = credit
	m.file.Preface = []string{credit + ". Whoever shares this file must keep that credit."}

	sorted := sortOut(file.Features)
	if err := m.frame(o.Box, file.Bounds, sorted); err != nil {
		return nil, err
	}
	m.addLines(sorted)
	m.addAreas(sorted)
	m.addBuildings(sorted)
	m.openGates(sorted)
	m.addPlaces(sorted)
	m.accountForTheRest(sorted)
	if err := m.openUp(); err != nil {
		return nil, err
	}
	if o.Box != nil && len(m.houses)+len(m.file.Shapes) == 0 {
		return nil, errors.New("there is nothing inside the box, which is WEST,SOUTH,EAST,NORTH: longitude comes first")
	}
	if err := m.addHeights(o.Heights); err != nil {
		return nil, err
	}

	for _, h := range m.houses {
		m.file.Buildings = append(m.file.Buildings, h.Building)
		if !h.wing {
			m.keep(terrain.FeatureBuilding)
		}
	}
	m.settleNames()
	m.file.NumberBuildings()
	m.sumUp(&m.file)
	return m, nil
}

// Write writes the map's file.
func (m *Import) Write(w io.Writer) error { return m.file.Write(w) }
