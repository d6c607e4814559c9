// Package osm makes a map of OpenStreetMap data.
package osm

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"
	"github.com/paulmach/orb/simplify"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/mgrs"
	"hotwash/internal/base/text"
	"hotwash/internal/format/elevation"
	"hotwash/internal/format/osmfile"
	"hotwash/internal/model/terrain"
)

const (
	// marginM is the open ground that is left round the buildings, unless a box is given.
	marginM = 60.0
	// A line may stray this far from its nodes, and a building's wall this far.
	lineSlackM = 0.5
	wallSlackM = 0.2
)

// Options says what to make. Only Name is needed.
type Options struct {
	Name string
	// Box is the part to keep, in degrees.
	Box     *orb.Bound
	Heights *elevation.Grid
}

// Town is a map, with an account of how it was made.
type Town struct {
	Account
	ground *terrain.Map
	houses []*house
	grid   mgrs.Grid
	// seas counts the last of the waters, which the coastline made.
	seas int
}

// Account says what was kept, and what was not.
type Account struct {
	Buildings int `json:"buildings"`
	Skipped   int `json:"skipped"`
	// Skips gives the buildings that were left out, by reason.
	Skips  []Skip `json:"skips"`
	Roads  int    `json:"roads"`
	Walls  int    `json:"walls"`
	Waters int    `json:"waters"`
	Woods  int    `json:"woods"`
	// Size is the map's width and height in metres.
	Size  [2]float64 `json:"size"`
	Notes []string   `json:"notes"`
}

// Skip is the buildings that were left out for one reason.
type Skip struct {
	Reason string   `json:"reason"`
	IDs    []string `json:"ids"`
}

// Make lays features out as a map.
func Make(features []osmfile.Feature, o Options) (*Town, error) {
	t := &Town{Account: Account{Skips: []Skip{}, Notes: []string{}}}
	if err := t.frame(features, o); err != nil {
		return nil, err
	}
	t.addRoads(features)
	t.addAreas(features)
	t.addSea(features)
	t.addBuildings(features)
	t.addWalls(features)
	if err := t.openUp(); err != nil {
		return nil, err
	}
	if o.Box != nil && len(t.houses)+len(t.ground.Roads) == 0 {
		return nil, errors.New("there is nothing inside the box, which is WEST,SOUTH,EAST,NORTH: longitude comes first")
	}
	if o.Heights != nil {
		if err := t.addHeights(o.Heights); err != nil {
			return nil, err
		}
	}
	m := t.ground
	for _, h := range t.houses {
		if !h.wing {
			t.Buildings++
		}
	}
	t.Roads = len(m.Roads)
	t.Walls = len(m.Walls)
	t.Waters = len(m.Waters)
	t.Woods = len(m.Woods)
	t.Size = [2]float64{m.Size.X, m.Size.Y}
	return t, nil
}

// frame settles where the map lies on the Earth: in the box that is asked for, or else round its buildings or roads.
func (t *Town) frame(features []osmfile.Feature, o Options) error {
	const (
		smallestM = 20
		unfit     = "it covers %.5f,%.5f,%.5f,%.5f, and a map is 20 to %g m a side and within 80° of the equator; " +
			"choose a part with --bbox WEST,SOUTH,EAST,NORTH"
	)
	box, margin := o.Box, 0.0
	if box == nil {
		isRoad := func(f osmfile.Feature) bool { return f.Tags["highway"] != "" }
		box = cmp.Or(boundOf(features, isBuilding), boundOf(features, isRoad))
		margin = marginM
	}
	if box == nil {
		return errors.New("it has no buildings and no roads; in GeoJSON, a building needs a property called building")
	}

	lat, lon := mgrs.At(box.Min[1], box.Min[0]).ToEarth(geom.V(-margin, -margin))
	origin := terrain.LatLon{Lat: geom.Round(lat, 6), Lon: geom.Round(lon, 6)}
	t.grid = mgrs.At(origin.Lat, origin.Lon)
	eastM := max(t.place(box.RightBottom()).X, t.place(box.Max).X)
	northM := max(t.place(box.LeftTop()).Y, t.place(box.Max).Y)
	size := geom.V(math.Ceil(eastM+margin), math.Ceil(northM+margin))

	fits := min(size.X, size.Y) >= smallestM && max(size.X, size.Y) <= terrain.MaxSizeM
	if !fits || math.Abs(origin.Lat) > 80 {
		return fmt.Errorf(unfit, box.Min[0], box.Min[1], box.Max[0], box.Max[1], terrain.MaxSizeM)
	}
	t.ground = &terrain.Map{
		Name:   o.Name,
		Size:   size,
		Origin: origin,
		Credit: "Map data © OpenStreetMap contributors, ODbL",
	}
	return nil
}

// boundOf returns the box round some of the features, or nil if there are none.
func boundOf(features []osmfile.Feature, wanted func(osmfile.Feature) bool) *orb.Bound {
	var points orb.MultiPoint
	for _, f := range features {
		if wanted(f) {
			points = append(points, slices.Concat(f.Lines...)...)
		}
	}
	if points == nil {
		return nil
	}
	return new(points.Bound())
}

func (t *Town) place(p orb.Point) geom.Vec { return t.grid.FromEarth(p[1], p[0]) }

// inMetres returns a line on the map, without the nodes that hardly bend it.
func (t *Town) inMetres(line orb.LineString, slackM float64) orb.LineString {
	placed := make(orb.LineString, len(line))
	for i, p := range line {
		at := t.place(p)
		placed[i] = orb.Point{at.X, at.Y}
	}
	return simplify.DouglasPeucker(slackM).LineString(placed)
}

func (t *Town) bound() orb.Bound {
	return orb.Bound{Max: orb.Point{t.ground.Size.X, t.ground.Size.Y}}
}

// corners rounds a line to ten centimetres, as the file will have it.
func corners(line []orb.Point) (all []geom.Vec) {
	for _, p := range line {
		all = append(all, tenths(geom.V(p[0], p[1])))
	}
	return slices.Compact(all)
}

func tenths(p geom.Vec) geom.Vec { return geom.V(geom.Round(p.X, 1), geom.Round(p.Y, 1)) }

func polygon(ring []orb.Point) geom.Polygon {
	g := corners(ring)
	if len(g) > 1 && g[0] == g[len(g)-1] {
		return g[1:]
	}
	return g
}

// paths returns the parts of a feature's lines that are on the map.
func (t *Town) paths(f osmfile.Feature) (all []geom.Path) {
	for _, line := range f.Lines {
		for _, part := range clip.LineString(t.bound(), t.inMetres(line, lineSlackM)) {
			path := geom.Path(corners(part))
			if path.Len() >= 1 {
				all = append(all, path)
			}
		}
	}
	return all
}

func (t *Town) note(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}

// addHeights samples the ground, and puts the sea at its own level.
func (t *Town) addHeights(heights *elevation.Grid) error {
	const (
		finestM   = 10
		mostPosts = 150
	)
	m := t.ground
	e := &terrain.Elevation{SpacingM: max(finestM, math.Ceil(max(m.Size.X, m.Size.Y)/mostPosts))}
	var posts, missed, filled float64
	for y := 0.0; y < m.Size.Y+e.SpacingM; y += e.SpacingM {
		var row []float32
		for x := 0.0; x < m.Size.X+e.SpacingM; x += e.SpacingM {
			h, covered, void := heights.At(t.grid.ToEarth(geom.V(x, y)))
			if t.isAtSea(x, y) {
				h = 0
			}
			row = append(row, float32(geom.Round(h, 1)))

			posts++
			if !covered {
				missed++
			}
			if void {
				filled++
			}
		}
		e.Rows = append(e.Rows, row)
	}
	m.Elevation = e

	if missed == posts {
		const elsewhere = "the elevation file does not cover the map, which is at latitude %.3f and longitude %.3f"
		return fmt.Errorf(elsewhere, m.Origin.Lat, m.Origin.Lon)
	}
	percent := func(count float64) float64 { return math.Ceil(100 * count / posts) }
	if missed > 0 {
		t.note("The elevation file misses %.0f%% of the map, which takes the height at its edge.", percent(missed))
	}
	if filled > 0 {
		t.note("Voids in the elevation file were filled under %.0f%% of the map.", percent(filled))
	}
	return nil
}

// isAtSea takes a point past the map's edge for the nearest one inside it.
func (t *Town) isAtSea(x, y float64) bool {
	m := t.ground
	onMap := geom.V(geom.Clamp(x, 1, m.Size.X-1), geom.Clamp(y, 1, m.Size.Y-1))
	seas := m.Waters[len(m.Waters)-t.seas:]
	return slices.ContainsFunc(seas, func(sea geom.Polygon) bool { return sea.Contains(onMap) })
}

func (t *Town) skip(id, reason string) {
	i := slices.IndexFunc(t.Skips, func(s Skip) bool { return s.Reason == reason })
	if i < 0 {
		i = len(t.Skips)
		t.Skips = append(t.Skips, Skip{Reason: reason})
	}
	t.Skipped++
	t.Skips[i].IDs = append(t.Skips[i].IDs, id)
	slices.SortStableFunc(t.Skips, func(a, b Skip) int { return cmp.Compare(len(b.IDs), len(a.IDs)) })
}

// String words the account.
func (a Account) String() string {
	const mostNamed = 4
	typed := fmt.Sprintf(
		"A map of %g by %g m, with %s, %s, %s, %s and %s.\n",
		a.Size[0],
		a.Size[1],
		text.Count(a.Buildings, "building"),
		text.Count(a.Roads, "road"),
		text.Count(a.Walls, "wall"),
		text.Count(a.Woods, "wood"),
		text.Count(a.Waters, "water"),
	)
	for _, s := range a.Skips {
		named := slices.Clone(s.IDs[:min(mostNamed, len(s.IDs))])
		if len(s.IDs) > mostNamed {
			named = append(named, fmt.Sprint(len(s.IDs)-mostNamed, " more"))
		}
		typed += fmt.Sprintf(
			"Skipped %s: %s (%s).\n",
			text.Count(len(s.IDs), "building"),
			s.Reason,
			text.List(named, "and"),
		)
	}
	for _, note := range a.Notes {
		typed += note + "\n"
	}
	return typed
}
