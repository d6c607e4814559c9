package osm

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"
	"github.com/paulmach/orb/simplify"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/mgrs"
	"hotwash/internal/interop/mapfile"
	"hotwash/internal/model/terrain"
)

const (
	// lineSlackM and wallSlackM are the tolerances for simplifying a line and a building's outline.
	lineSlackM = 0.5
	wallSlackM = 0.2
	// metresPerDegree is the length of one degree of latitude.
	metresPerDegree = 111_200.0
)

// frame sets the map's origin, size and grid. It uses the box that the user asked for, or else the box that the file
// was downloaded with, or else a box round the file's contents.
func (m *Import) frame(asked, downloaded *orb.Bound, all []element) error {
	var box orb.Bound
	switch {
	case asked != nil:
		box = *asked
	case downloaded != nil:
		box = withItsBuildings(*downloaded, all)
	default:
		var found bool
		box, found = boxRound(all)
		if !found {
			return errors.New(
				"it has nothing that a map can hold; in GeoJSON, features need OpenStreetMap's tags as properties, such as building or highway",
			)
		}
	}

	var err error
	m.file.Origin, m.file.Size, err = layOut(box)
	m.grid = mgrs.At(m.file.Origin.Lat, m.file.Origin.Lon)
	return err
}

// withItsBuildings grows a download's box just enough to hold the buildings that its edge runs through.
func withItsBuildings(downloaded orb.Bound, all []element) orb.Bound {
	const marginM = 5
	box := downloaded
	for e := range ofKind(all, terrain.FeatureBuilding) {
		if outline, found := e.bound(); found && outline.Intersects(downloaded) {
			box = box.Union(padded(outline, marginM))
		}
	}
	return box
}

// boxRound returns a bounding box for the elements. For a town it covers only the buildings, because the roads run on
// far beyond the area that was wanted. With only a few buildings the area is open country, and the box covers
// everything that a map can hold.
func boxRound(all []element) (box orb.Bound, found bool) {
	const (
		marginM        = 60
		townsBuildings = 20
	)
	wanted := slices.Collect(ofKind(all, terrain.FeatureBuilding))
	if len(wanted) < townsBuildings {
		wanted = slices.DeleteFunc(slices.Clone(all), func(e element) bool { return e.kind == kindOther })
	}
	for _, e := range wanted {
		own, hasPoints := e.bound()
		if hasPoints && found {
			box = box.Union(own)
		} else if hasPoints {
			box, found = own, true
		}
	}
	return padded(box, marginM), found
}

func (e element) bound() (box orb.Bound, found bool) {
	points := orb.MultiPoint(slices.Concat(e.Lines...))
	return points.Bound(), len(points) > 0
}

// padded grows a box, which is in degrees, by a distance in metres on each side.
func padded(box orb.Bound, metres float64) orb.Bound {
	north := metres / metresPerDegree
	east := north / math.Cos(box.Center().Lat()/geom.Degrees)
	return orb.Bound{
		Min: orb.Point{box.Min.Lon() - east, box.Min.Lat() - north},
		Max: orb.Point{box.Max.Lon() + east, box.Max.Lat() + north},
	}
}

// CheckBox returns an error if no map can be made of a box.
func CheckBox(box orb.Bound) error {
	_, _, err := layOut(box)
	return err
}

// layOut returns the south-west corner and the size of the map that holds a box.
func layOut(box orb.Bound) (origin terrain.LatLon, size geom.Vec, err error) {
	const (
		smallestM    = 20
		furthestDeg  = 80
		suggestedM   = 6000
		widestForUTM = 3 // degrees
	)
	if max(-box.Min.Lat(), box.Max.Lat()) > furthestDeg {
		return origin, size, fmt.Errorf(
			"the area is %s, and a map must be within %d° of the equator",
			boxText(box),
			furthestDeg,
		)
	}
	origin = terrain.LatLon{Lat: geom.Round(box.Min.Lat(), 6), Lon: geom.Round(box.Min.Lon(), 6)}
	spanDeg := geom.V(box.Max.Lon()-box.Min.Lon(), box.Max.Lat()-box.Min.Lat())
	size = geom.V(spanDeg.X*math.Cos(box.Center().Lat()/geom.Degrees), spanDeg.Y).Scale(metresPerDegree)
	if spanDeg.Len() < widestForUTM {
		grid := mgrs.At(origin.Lat, origin.Lon)
		place := func(p orb.Point) geom.Vec { return grid.FromEarth(p.Lat(), p.Lon()) }
		size.X = math.Ceil(max(place(box.RightBottom()).X, place(box.Max).X))
		size.Y = math.Ceil(max(place(box.LeftTop()).Y, place(box.Max).Y))
	}

	switch {
	case max(size.X, size.Y) > terrain.MaxSizeM:
		middle := padded(box.Center().Bound(), suggestedM/2)
		middle.Min = orb.Point{max(middle.Min.Lon(), box.Min.Lon()), max(middle.Min.Lat(), box.Min.Lat())}
		middle.Max = orb.Point{min(middle.Max.Lon(), box.Max.Lon()), min(middle.Max.Lat(), box.Max.Lat())}
		const tooLarge = "the area is %.1f by %.1f km, and a map is at most %g km a side; its middle would fit, with --bbox %s"
		err = fmt.Errorf(tooLarge, size.X/1000, size.Y/1000, terrain.MaxSizeM/1000, boxText(middle))
	case min(size.X, size.Y) < smallestM:
		const tooSmall = "the area is %g by %g m, and a map is at least %d m a side; this would do: --bbox %s"
		err = fmt.Errorf(tooSmall, size.X, size.Y, smallestM, boxText(padded(box, 100)))
	}
	return origin, size, err
}

func boxText(box orb.Bound) string {
	return fmt.Sprintf("%.5f,%.5f,%.5f,%.5f", box.Min.Lon(), box.Min.Lat(), box.Max.Lon(), box.Max.Lat())
}

func (m *Import) place(p orb.Point) geom.Vec { return m.grid.FromEarth(p.Lat(), p.Lon()) }

func (m *Import) bounds() geom.Box { return geom.Box{Max: m.file.Size} }

func (m *Import) clipBox() orb.Bound { return orb.Bound{Max: orb.Point{m.file.Size.X, m.file.Size.Y}} }

// touches reports whether an element's bounding box overlaps the map.
func (m *Import) touches(e element) bool {
	box, found := e.bound()
	corners := geom.Polygon{m.place(box.Min), m.place(box.Max), m.place(box.LeftTop()), m.place(box.RightBottom())}
	return found && corners.Bounds().Overlaps(m.bounds())
}

// inMetres projects a line onto the map, and simplifies it with a tolerance of slackM.
func (m *Import) inMetres(line orb.LineString, slackM float64) orb.LineString {
	placed := make(orb.LineString, len(line))
	for i, p := range line {
		at := m.place(p)
		placed[i] = orb.Point{at.X, at.Y}
	}
	return simplify.DouglasPeucker(slackM).LineString(placed)
}

// corners rounds a line's points to the precision of a map's file, and drops consecutive duplicates.
func corners(line []orb.Point) (all []geom.Vec) {
	for _, p := range line {
		all = append(all, mapfile.Tenths(geom.V(p[0], p[1])))
	}
	return slices.Compact(all)
}

func polygon(ring []orb.Point) geom.Polygon {
	g := corners(ring)
	if len(g) > 1 && g[0] == g[len(g)-1] {
		return g[1:]
	}
	return g
}

// paths returns the parts of some lines that are on the map.
func (m *Import) paths(lines ...orb.LineString) (all []geom.Path) {
	for _, line := range lines {
		for _, part := range clip.LineString(m.clipBox(), m.inMetres(line, lineSlackM)) {
			path := geom.Path(corners(part))
			if path.Len() >= 1 {
				all = append(all, path)
			}
		}
	}
	return all
}
