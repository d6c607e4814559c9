// Package osm makes a map from OpenStreetMap data.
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
	// Heights holds any number of elevation tiles. Where they overlap, the earlier tile is preferred.
	Heights []*elevation.Grid
}

// Import is a map, with an account of how it was made.
type Import struct {
	Account
	file   mapfile.Map
	grid   mgrs.Grid
	houses []*house
	// overhead marks the lines that are bridges, by their index in file.Shapes.
	overhead map[int]bool
}

const credit = "Map data © OpenStreetMap contributors, ODbL"

// Make converts the features of an OpenStreetMap file to a map.
func Make(file *osmfile.File, o Options) (*Import, error) {
	m := &Import{Account: newAccount(), overhead: map[int]bool{}}
	m.file.Name = o.Name
	m.file.Credit = credit
	m.file.Preface = []string{credit + ". Whoever shares this file must keep that credit."}

	elements := classify(file.Features)
	if err := m.frame(o.Box, file.Bounds, elements); err != nil {
		return nil, err
	}
	m.addLines(elements)
	m.addAreas(elements)
	m.addBuildings(elements)
	m.openGates(elements)
	m.addPlaces(elements)
	m.accountForTheRest(elements)
	if err := m.ensureAccess(); err != nil {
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
