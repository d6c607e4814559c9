package elevation

import (
	"fmt"
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/mgrs"
)

// projection maps latitude and longitude to a grid's own coordinates.
type projection struct {
	name string
	// place returns a point's coordinates, east and north.
	place         func(latDeg, lonDeg float64) geom.Vec
	metresPerUnit float64
}

var degrees = projection{
	name:          "degrees",
	place:         func(latDeg, lonDeg float64) geom.Vec { return geom.V(lonDeg, latDeg) },
	metresPerUnit: 111_200,
}

var webMercator = projection{
	name: "Web Mercator",
	place: func(latDeg, lonDeg float64) geom.Vec {
		const radiusM = 6378137
		return geom.V(lonDeg/geom.Degrees, math.Asinh(math.Tan(latDeg/geom.Degrees))).Scale(radiusM)
	},
	metresPerUnit: 1,
}

func utm(zone int, southern bool) projection {
	return projection{
		name:          fmt.Sprint("UTM zone ", zone),
		place:         func(latDeg, lonDeg float64) geom.Vec { return mgrs.UTM(zone, southern, latDeg, lonDeg) },
		metresPerUnit: 1,
	}
}

// utmCodes lists the EPSG codes of UTM on the datums that are within a metre or two of WGS 84. A zone's code is the
// base plus its number.
var utmCodes = []struct {
	base, firstZone, lastZone int
	southern                  bool
}{
	{32600, 1, 60, false}, // WGS 84
	{32700, 1, 60, true},
	{25800, 28, 38, false}, // ETRS89
	{26900, 1, 23, false},  // NAD83
	{6329, 1, 19, false},   // NAD83(2011)
	{28300, 48, 58, true},  // GDA94
	{7800, 46, 59, true},   // GDA2020
}

// projectionOf returns the projection with an EPSG code, and whether it is one that can be read.
func projectionOf(code int) (projection, bool) {
	webMercatorCodes := []int{3857, 3785}
	if slices.Contains(webMercatorCodes, code) {
		return webMercator, true
	}
	for _, run := range utmCodes {
		if zone := code - run.base; zone >= run.firstZone && zone <= run.lastZone {
			return utm(zone, run.southern), true
		}
	}
	return projection{}, false
}

// projectionAdvice ends the error message for a grid whose projection cannot be read.
const projectionAdvice = "Hotwash reads degrees, UTM and Web Mercator, so convert it with: gdalwarp -t_srs EPSG:4326 IN OUT.tif"
