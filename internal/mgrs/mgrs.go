// Package mgrs lays the Military Grid Reference System over a map.
//
// A map is flat and a few kilometres wide, so the grid is taken to be square across it: shifted, turned and
// scaled as the UTM projection is at its south-west corner. The odd zones off Norway and the polar grids are not used.
package mgrs

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"hotwash/internal/geom"
)

// Grid converts between a map's coordinates and eastings and northings.
type Grid struct {
	zone                        int
	band                        byte
	axes                        geom.Axes // the map's, on the grid
	scale                       float64
	latDeg, lonDeg, falseNorthM float64
}

// At returns the grid of a map whose corner is at a latitude and longitude.
func At(latDeg, lonDeg float64) Grid {
	const bands, stepDeg = "CDEFGHJKLMNPQRSTUVWXX", 0.01
	latDeg = geom.Clamp(latDeg, -80, 83.9)
	g := Grid{latDeg: latDeg, lonDeg: lonDeg, zone: min(60, int((lonDeg+180)/6)+1), band: bands[int((latDeg+80)/8)]}
	eastDeg := lonDeg - float64(6*g.zone-183)
	corner, scale := project(latDeg, eastDeg)
	north, _ := project(latDeg+stepDeg, eastDeg)
	g.axes, g.scale = geom.Axes{Origin: corner, Forward: corner.Toward(north)}, scale
	if latDeg < 0 {
		g.falseNorthM = 10_000_000
		g.axes.Origin.Y += g.falseNorthM
	}
	return g
}

// project is the transverse Mercator series on the WGS 84 ellipsoid. It returns the point and the scale there.
func project(latDeg, eastDeg float64) (geom.Vec, float64) {
	const a, e2, k = 6378137.0, 0.00669437999014, 0.9996
	const e4, e6, ep2 = e2 * e2, e2 * e2 * e2, e2 / (1 - e2)
	mul, lat := geom.Mul, geom.Mul(latDeg, math.Pi/180)
	sin, cos := geom.Sin(lat), geom.Cos(lat)
	n, t, c := a/math.Sqrt(1-mul(e2*sin, sin)), mul(sin/cos, sin/cos), mul(ep2*cos, cos)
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
	const letters = "ABCDEFGHJKLMNPQRSTUVWXYZ"
	at := g.ToGrid(p).Scale(1 / squareM)
	return fmt.Sprintf("%d%c %c%c", g.zone, g.band, letters[((g.zone-1)%3*8+int(at.X)+23)%24], letters[(int(at.Y)+(g.zone+1)%2*5+20)%20])
}

// Reference gives a point to ten metres, such as "5078 2882".
func (g Grid) Reference(p geom.Vec) string {
	at := g.ToGrid(p)
	return fmt.Sprintf("%04d %04d", int(at.X/10)%10_000, int(at.Y/10+10_000)%10_000)
}

var reference = regexp.MustCompile(`^(GRID|GR)?(\d\d?[C-X])?([A-Z]{2})?(\d{6}|\d{8}|\d{10})$`)

// Parse reads a reference of 6, 8 or 10 figures, which may follow "grid", its zone or its square. It returns the
// middle of what that names, as near to a point as can be. Figures alone must be one word, or they are coordinates.
func (g Grid) Parse(text string, near geom.Vec) (geom.Vec, bool) {
	words := strings.Fields(strings.ToUpper(text))
	m := reference.FindStringSubmatch(strings.Join(words, ""))
	if m == nil || m[0] == m[4] && len(words) > 1 {
		return geom.Vec{}, false
	}
	half, from := len(m[4])/2, g.ToGrid(near)
	axis := func(figures string, near float64) float64 {
		n, _ := strconv.Atoi(figures) // they are digits
		return near + math.Remainder(geom.Mul(float64(n)+0.5, math.Pow10(5-half))-near, squareM)
	}
	p := g.ToMap(geom.V(axis(m[4][:half], from.X), axis(m[4][half:], from.Y)))
	zone, square, _ := strings.Cut(g.Square(p), " ")
	return p.Round(), (m[2] == "" || strings.TrimLeft(m[2], "0") == zone) && (m[3] == "" || m[3] == square)
}

// FromEarth returns the point of the map at a latitude and longitude.
func (g Grid) FromEarth(latDeg, lonDeg float64) geom.Vec {
	p, _ := project(latDeg, math.Remainder(lonDeg-float64(6*g.zone-183), 360))
	return g.ToMap(p.Add(geom.V(0, g.falseNorthM)))
}

// ToEarth is the inverse of FromEarth.
func (g Grid) ToEarth(p geom.Vec) (latDeg, lonDeg float64) {
	const degreeM = 111_200
	latDeg, lonDeg = g.latDeg, g.lonDeg
	for range 5 { // each pass gains two figures
		off := p.Sub(g.FromEarth(latDeg, lonDeg))
		latDeg, lonDeg = latDeg+off.Y/degreeM, lonDeg+off.X/degreeM/geom.Cos(latDeg/geom.Degrees)
	}
	return latDeg, math.Remainder(lonDeg, 360)
}
