package elevation

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
)

// The tags that GeoTIFF and GDAL add.
const (
	tagPixelScale     = 33550
	tagTiePoint       = 33922
	tagTransformation = 34264
	tagGeoKeys        = 34735
	tagGeoText        = 34737
	tagMetadata       = 42112
	tagNoData         = 42113
)

// The GeoKeys that are read.
const (
	keyModel         = 1024
	keyRaster        = 1025
	keyGeographic    = 2048
	keyProjected     = 3072
	keyVerticalUnits = 4099
)

func readGeoTIFF(data []byte) (*Grid, error) {
	t, err := openTIFF(data)
	if err != nil {
		return nil, err
	}
	keys := t.geoKeys()
	g := &Grid{}
	g.projection, err = t.projection(keys)
	if err != nil {
		return nil, err
	}
	g.first, g.step, err = t.placement(keys)
	if err != nil {
		return nil, err
	}
	g.heights, g.cols, g.rows, err = t.samples(t.heightReader(keys))
	return g, err
}

// geoKeys returns the keys whose values are numbers.
func (t *tiff) geoKeys() map[int]int {
	keys := map[int]int{}
	directory := t.numbers(tagGeoKeys)
	// The directory has a header of four numbers, and then four for each key: its id, the tag that holds its value
	// (zero if the value is inline), a count, and the value.
	for at := 4; at+4 <= len(directory); at += 4 {
		if isInline := directory[at+1] == 0; isInline {
			keys[int(directory[at])] = int(directory[at+3])
		}
	}
	return keys
}

func (t *tiff) projection(keys map[int]int) (projection, error) {
	const (
		geographic  = 2
		userDefined = 32767
	)
	if len(keys) == 0 {
		return projection{}, errors.New("this TIFF does not say where on the Earth it is; export it as a GeoTIFF")
	}
	code := keys[keyProjected]
	if keys[keyModel] == geographic {
		code = keys[keyGeographic]
		if slices.Contains(nearWGS84, code) {
			return degrees, nil
		}
	}
	if known, found := projectionOf(code); found {
		return known, nil
	}

	name, _, _ := strings.Cut(t.text(tagGeoText), "|")
	what := fmt.Sprintf("%.80q", cmp.Or(name, "unnamed"))
	if code != 0 && code != userDefined {
		what += fmt.Sprintf(" (EPSG:%d)", code)
	}
	return projection{}, fmt.Errorf("its projection is %s; %s", what, projectionAdvice)
}

// nearWGS84 lists the EPSG codes of latitude and longitude systems whose datums are within a metre or two of WGS 84.
var nearWGS84 = []int{4326, 4979, 4258, 4269, 6318, 4283, 7844, 4617, 4167, 4612, 6668, 4674, 4490}

// placement returns where the first sample is, and how far apart the samples are.
func (t *tiff) placement(keys map[int]int) (first, step geom.Vec, err error) {
	const pixelIsPoint = 2
	scale := t.numbers(tagPixelScale)
	tie := t.numbers(tagTiePoint)          // a pixel's column, row and layer, and then its x, y and z
	matrix := t.numbers(tagTransformation) // 4 by 4, row by row
	switch {
	case len(scale) >= 2 && len(tie) >= 6:
		step = geom.V(scale[0], scale[1])
		first = geom.V(tie[3]-tie[0]*step.X, tie[4]+tie[1]*step.Y)
	case len(matrix) == 16 && matrix[1] == 0 && matrix[4] == 0:
		step = geom.V(matrix[0], -matrix[5])
		first = geom.V(matrix[3], matrix[7])
	}
	isFinite := math.Abs(first.X+first.Y+step.X+step.Y) < math.MaxFloat32
	if !isFinite || step.X <= 0 || step.Y <= 0 {
		return first, step, errors.New("its rows do not run from west to east, north first; " + projectionAdvice)
	}
	if keys[keyRaster] != pixelIsPoint {
		first = first.Along(geom.V(step.X, -step.Y), 0.5) // from the corner of the first cell to its middle
	}
	return first, step, nil
}

var scaleOrOffset = regexp.MustCompile(`role="(scale|offset)">([^<]+)<`)

// heightReader returns a function that converts a raw sample to a height in metres, or to void if it has no data.
func (t *tiff) heightReader(keys map[int]int) func(float64) float32 {
	const foot, surveyFoot = 9002, 9003
	unitM := 1.0
	if units := keys[keyVerticalUnits]; units == foot || units == surveyFoot {
		unitM = 0.3048
	}
	given := map[string]float64{"scale": 1}
	for _, match := range scaleOrOffset.FindAllStringSubmatch(t.text(tagMetadata), -1) {
		if n, err := strconv.ParseFloat(match[2], 64); err == nil {
			given[match[1]] = n
		}
	}
	scale, offset := given["scale"], given["offset"]
	noData, err := strconv.ParseFloat(t.text(tagNoData), 64)
	if err != nil {
		noData = math.NaN()
	}

	return func(sample float64) float32 {
		heightM := (sample*scale + offset) * unitM
		if float32(sample) == float32(noData) || !(math.Abs(heightM) < highestM) {
			return void
		}
		return float32(heightM)
	}
}
