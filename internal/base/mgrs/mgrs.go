// Package mgrs lays the Military Grid Reference System over a map.
//
// A map is flat and a few kilometres wide, so the grid is taken to be square across it: shifted, turned and scaled as
// the UTM projection is at the map's south-west corner. The whole map uses that corner's zone, but Parse also accepts a
// reference in any other zone that the map reaches into. The polar grids are not used.
package mgrs

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
)

// Grid converts between a map's coordinates and eastings and northings.
type Grid struct {
	zone                        int
	axes                        geom.Axes // the map's axes, in grid coordinates
	scale                       float64
	latDeg, lonDeg, falseNorthM float64
}

// At returns the grid of a map whose corner is at a latitude and longitude.
func At(latDeg, lonDeg float64) Grid {
	latDeg = geom.Clamp(latDeg, -80, 83.9)
	return inZone(zoneOf(latDeg, lonDeg), latDeg, lonDeg)
}

// zoneOf returns the UTM zone of a point. The zones of south-west Norway and of Svalbard are wider than the rest.
func zoneOf(latDeg, lonDeg float64) int {
	switch {
	case latDeg >= 56 && latDeg < 64 && lonDeg >= 3 && lonDeg < 12:
		return 32
	case latDeg >= 72 && lonDeg >= 0 && lonDeg < 42:
		return 31 + 2*int((lonDeg+3)/12)
	}
	return regularZoneOf(lonDeg)
}

func regularZoneOf(lonDeg float64) int { return min(60, int((lonDeg+180)/6)+1) }

// bandOf returns the letter of the latitude band. Bands are 8 degrees tall from 80 south, except that X is 12.
func bandOf(latDeg float64) byte {
	const bands = "CDEFGHJKLMNPQRSTUVWXX"
	return bands[int((geom.Clamp(latDeg, -80, 83.9)+80)/8)]
}

// inZone returns the grid, in a given zone, of a map whose corner is at a latitude and longitude.
func inZone(zone int, latDeg, lonDeg float64) Grid {
	const stepDeg = 0.01
	meridianDeg := centralMeridianDeg(zone)
	eastDeg := math.Remainder(lonDeg-meridianDeg, 360)
	corner, scale := project(latDeg, eastDeg)
	north, _ := project(latDeg+stepDeg, eastDeg)

	g := Grid{latDeg: latDeg, lonDeg: lonDeg, zone: zone, scale: scale}
	g.axes = geom.Axes{Origin: corner, Forward: corner.Toward(north)}
	if latDeg < 0 {
		g.falseNorthM = southernFalseNorthM
		g.axes.Origin.Y += g.falseNorthM
	}
	return g
}

// southernFalseNorthM is added to northings in the southern hemisphere, to keep them positive.
const southernFalseNorthM = 10_000_000

func centralMeridianDeg(zone int) float64 { return float64(6*zone - 183) }

// project applies the transverse Mercator series on the WGS 84 ellipsoid to a point that is eastDeg east of the
// central meridian. It returns the point's easting and northing, and the scale factor there.
func project(latDeg, eastDeg float64) (geom.Vec, float64) {
	const (
		a  = 6378137.0        // the equatorial radius, in metres
		e2 = 0.00669437999014 // the square of the eccentricity
		k  = 0.9996           // the scale factor on the central meridian
	)
	const (
		e4  = e2 * e2
		e6  = e2 * e2 * e2
		ep2 = e2 / (1 - e2)
	)
	mul := geom.Mul
	lat := geom.Mul(latDeg, math.Pi/180)
	sin := geom.Sin(lat)
	cos := geom.Cos(lat)
	n := a / math.Sqrt(1-mul(e2*sin, sin))
	t := mul(sin/cos, sin/cos)
	c := mul(ep2*cos, cos)
	d := mul(cos*eastDeg, math.Pi/180)
	d2 := mul(d, d)
	meridian := mul(a*(1-e2/4-3*e4/64-5*e6/256), lat) - mul(a*(3*e2/8+3*e4/32+45*e6/1024), geom.Sin(2*lat)) +
		mul(a*(15*e4/256+45*e6/1024), geom.Sin(4*lat)) - mul(a*35*e6/3072, geom.Sin(6*lat))
	east := mul(k*n*d, 1+mul(1-t+c, d2/6)+mul(5-mul(18, t)+mul(t, t), d2*d2/120))
	north := mul(k, meridian+mul(n*sin/cos*d2, 0.5+mul(5-t+mul(9, c), d2/24)))
	return geom.V(500_000+east, north), mul(k, 1+mul(1+c, d2/2))
}

// ToGrid returns a point's easting and northing.
func (g Grid) ToGrid(p geom.Vec) geom.Vec { return g.axes.ToMap(p.Scale(g.scale)) }

// ToMap is the inverse of ToGrid.
func (g Grid) ToMap(p geom.Vec) geom.Vec { return g.axes.ToLocal(p).Scale(1 / g.scale) }

const squareM = 100_000.0

// Square names the zone and the 100 km square of a point, such as "32T MT".
func (g Grid) Square(p geom.Vec) string {
	latDeg, _ := g.ToEarth(p)
	return fmt.Sprintf("%d%c %s", g.zone, bandOf(latDeg), g.letters(p))
}

// letters returns the two letters that name the 100 km square of a point.
func (g Grid) letters(p geom.Vec) string {
	const letters = "ABCDEFGHJKLMNPQRSTUVWXYZ"
	at := g.ToGrid(p).Scale(1 / squareM)
	// Columns use 24 letters, and each of three successive zones starts 8 further on. Rows use 20 letters, and start 5
	// further on in even zones.
	column := ((g.zone-1)%3*8 + int(math.Floor(at.X)) + 47) % 24
	row := (int(math.Floor(at.Y)) + (g.zone+1)%2*5 + 20) % 20
	return string([]byte{letters[column], letters[row]})
}

// Reference gives a point to ten metres, such as "5078 2882".
func (g Grid) Reference(p geom.Vec) string {
	at := g.ToGrid(p)
	return fmt.Sprintf("%04d %04d", int(at.X/10)%10_000, int(at.Y/10+10_000)%10_000)
}

var reference = regexp.MustCompile(`^(?:GRID|GR)?(?:(\d\d?)([C-X]))?([A-Z]{2})?(\d{6}|\d{8}|\d{10})$`)

// Parse reads a reference of 6, 8 or 10 figures, which may follow the word "grid", a zone or a 100 km square. It
// returns the middle of the square that the figures name. Figures repeat every 100 km, so it prefers a point inside
// onMap, and otherwise returns one as near to the map as it can.
func (g Grid) Parse(text string, onMap geom.Box) (at geom.Vec, ok bool) {
	parts := reference.FindStringSubmatch(strings.Join(strings.Fields(strings.ToUpper(text)), ""))
	if parts == nil {
		return at, false
	}
	zone := strings.TrimLeft(parts[1], "0")
	band := parts[2]
	square := parts[3]
	figures := parts[4]

	for _, other := range g.zonesOver(onMap) {
		p := other.nearest(figures, onMap.Centre())
		fitsZone := band == "" || zone == strconv.Itoa(other.zone) && g.touchesBand(band[0], p)
		fitsSquare := square == "" || square == other.letters(p)
		if !fitsZone || !fitsSquare {
			continue
		}
		if onMap.Contains(p) {
			return p, true
		}
		if !ok {
			at = p
			ok = true
		}
	}
	return at, ok
}

// zonesOver returns the map's grid in each zone that a reference to the map may use, with the map's own zone first.
// Where a zone is wider than usual, the list includes the regular zone that it displaces.
func (g Grid) zonesOver(onMap geom.Box) []Grid {
	zones := []int{g.zone, regularZoneOf(g.lonDeg)}
	for _, corner := range onMap.Polygon() {
		zones = append(zones, zoneOf(g.ToEarth(corner)))
	}
	var grids []Grid
	for i, zone := range zones {
		if !slices.Contains(zones[:i], zone) {
			grids = append(grids, inZone(zone, g.latDeg, g.lonDeg))
		}
	}
	return grids
}

// touchesBand reports whether the square that a short reference names may be in a band.
func (g Grid) touchesBand(band byte, p geom.Vec) bool {
	const slackDeg = 0.001
	latDeg, _ := g.ToEarth(p)
	return slices.Contains([]byte{bandOf(g.latDeg), bandOf(latDeg - slackDeg), bandOf(latDeg + slackDeg)}, band)
}

// nearest returns the middle of the square that the figures name. Figures repeat every 100 km, so it picks the repeat
// that is nearest to a point.
func (g Grid) nearest(figures string, near geom.Vec) geom.Vec {
	half := len(figures) / 2
	from := g.ToGrid(near)
	axis := func(figures string, near float64) float64 {
		n, _ := strconv.Atoi(figures) // they are digits
		return near + math.Remainder(geom.Mul(float64(n)+0.5, math.Pow10(5-half))-near, squareM)
	}
	return g.ToMap(geom.V(axis(figures[:half], from.X), axis(figures[half:], from.Y))).Round()
}

// FromEarth returns the point of the map at a latitude and longitude.
func (g Grid) FromEarth(latDeg, lonDeg float64) geom.Vec {
	p, _ := project(latDeg, math.Remainder(lonDeg-centralMeridianDeg(g.zone), 360))
	return g.ToMap(p.Add(geom.V(0, g.falseNorthM)))
}

// ToEarth is the inverse of FromEarth.
func (g Grid) ToEarth(p geom.Vec) (latDeg, lonDeg float64) {
	const metresPerDegree = 111_200
	latDeg, lonDeg = g.latDeg, g.lonDeg
	for range 5 { // each iteration gains two digits of precision
		off := p.Sub(g.FromEarth(latDeg, lonDeg))
		lonDeg += off.X / metresPerDegree / geom.Cos(latDeg/geom.Degrees)
		latDeg += off.Y / metresPerDegree
	}
	return latDeg, math.Remainder(lonDeg, 360)
}

// UTM returns a point's easting and northing in a zone. If southern is set, the northing follows the southern
// hemisphere's convention, whichever side of the equator the point is on.
func UTM(zone int, southern bool, latDeg, lonDeg float64) geom.Vec {
	p, _ := project(latDeg, math.Remainder(lonDeg-centralMeridianDeg(zone), 360))
	if southern {
		p.Y += southernFalseNorthM
	}
	return p
}
