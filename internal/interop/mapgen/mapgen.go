// Package mapgen generates maps of believable countryside.
//
// It works on a layout in which everything is straight. A stream runs along the x axis, roads run beside and across it,
// and the land between them is cut again and again into convex parcels, each of which becomes a field, a wood or a row
// of houses. The layout is then warped and rotated onto the map. So roads and streams wind, and every hedge still meets
// them.
package mapgen

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/interop/mapfile"
	"hotwash/internal/model/terrain"
)

// Kind is a kind of country.
type Kind string

// The kinds of country.
const (
	Farmland Kind = "farmland"
	Forest   Kind = "forest"
	Village  Kind = "village"
	Town     Kind = "town"
)

// Kinds lists every kind of country.
var Kinds = []Kind{Farmland, Forest, Village, Town}

// SmallestM is the side of the smallest map that has room for any country.
const SmallestM = 300

// character holds the parameters that distinguish one kind of country from another.
type character struct {
	// wooded is roughly the fraction of the land that is under trees.
	wooded float64
	// settledM is the radius of the settlement at the crossroads, and blockM the longest side of one of its blocks.
	settledM, blockM float64
	// farm is the probability that a field by a road has a farm, and railway that the map has a railway.
	farm, railway float64
	// reliefM scales the height of the hills above the valley's floor.
	reliefM float64
}

var characters = map[Kind]character{
	Farmland: {wooded: 0.14, settledM: 70, blockM: 400, farm: 0.16, railway: 0.3, reliefM: 50},
	Forest:   {wooded: 0.78, settledM: 45, blockM: 400, farm: 0.1, railway: 0.15, reliefM: 85},
	Village:  {wooded: 0.2, settledM: 250, blockM: 170, farm: 0.1, railway: 0.35, reliefM: 50},
	Town:     {wooded: 0.12, settledM: 480, blockM: 125, farm: 0.06, railway: 0.8, reliefM: 35},
}

// generator makes one map.
type generator struct {
	character
	kind  Kind
	dice  *rand.Rand
	file  *mapfile.Map
	sizeM float64

	bend   bend
	valley valley
	// woods is high where trees grow.
	woods   noise
	parcels []parcel
	names   map[string]bool
	// ways holds the roads, streams and railways as they lie on the map, for houses to keep off.
	ways       []way
	footprints []geom.Polygon
	// gardens holds the boundaries of gardens and farmyards, which are added after all the houses.
	gardens []mapfile.Shape
}

// Generate makes a square map. The same kind, size and seed always give the same map.
func Generate(kind Kind, sizeM float64, seed int64) (*mapfile.Map, error) {
	own, known := characters[kind]
	if !known {
		return nil, text.Unknown(
			"kind of country",
			string(kind),
			[]string{string(Farmland), string(Forest), string(Village), string(Town)},
		)
	}
	if !(sizeM >= SmallestM && sizeM <= terrain.MaxSizeM) {
		return nil, fmt.Errorf("a generated map is %d to %g m a side, not %g", SmallestM, terrain.MaxSizeM, sizeM)
	}

	g := &generator{
		character: own,
		kind:      kind,
		dice:      rand.New(rand.NewPCG(uint64(seed), uint64(slices.Index(Kinds, kind)))),
		sizeM:     math.Round(sizeM),
		names:     map[string]bool{},
	}
	g.settledM = min(g.settledM, 0.36*sizeM)
	g.file = &mapfile.Map{
		Name: g.newName(villageName),
		Preface: []string{
			fmt.Sprintf("Made by: hotwash map generate --kind %s --size %g --seed %d", kind, g.sizeM, seed),
		},
		Size:   geom.V(g.sizeM, g.sizeM),
		Origin: terrain.LatLon{Lat: geom.Round(g.between(50, 53), 3), Lon: geom.Round(g.between(7, 11), 3)},
	}
	g.bend = g.newBend()
	g.woods = g.newNoise(520)

	g.layOutValley()
	for _, p := range g.parcels {
		g.develop(p)
	}
	g.addGardens()
	g.file.Places = append(g.file.Places, mapfile.Place{
		Name:    g.file.Name,
		At:      mapfile.Tenths(g.bend.toMap(geom.Vec{})),
		RadiusM: math.Round(g.settledM),
	})
	g.file.Elevation = g.heights()
	g.file.NumberBuildings()
	return g.file, nil
}

func (g *generator) between(least, most float64) float64 {
	return geom.Lerp(least, most, g.dice.Float64())
}

func (g *generator) chance(share float64) bool { return g.dice.Float64() < share }

func pick[T any](g *generator, options ...T) T { return options[g.dice.IntN(len(options))] }
