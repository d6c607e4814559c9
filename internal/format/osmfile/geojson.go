package osmfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"hotwash/internal/base/text"

	"github.com/paulmach/orb"
)

type geoJSON struct {
	Type        string
	Features    []geoJSON
	Geometry    *geoJSON
	Coordinates json.RawMessage
	Properties  map[string]json.RawMessage
}

// readGeoJSON reads a collection, or one feature after another. The properties are taken for tags.
func readGeoJSON(in io.Reader) (features []Feature, err error) {
	data, err := io.ReadAll(in)
	if err == nil {
		data, err = text.Decode(data)
	}
	if err != nil {
		return nil, fmt.Errorf(" %w", err)
	}

	const recordSeparator = "\x1e" // it comes before each feature of a GeoJSON sequence
	decoder := json.NewDecoder(bytes.NewReader(bytes.ReplaceAll(data, []byte(recordSeparator), []byte(" "))))
	var all []geoJSON
	for decoder.More() {
		var g geoJSON
		if err := decoder.Decode(&g); err != nil {
			return nil, placeJSON(data, err)
		}
		all = append(all, g.Features...)
		if g.Type == "Feature" {
			all = append(all, g)
		} else if g.Type != "FeatureCollection" {
			return nil, errors.New(" this JSON is not a GeoJSON Feature or FeatureCollection")
		}
	}
	for i, g := range all {
		f := Feature{ID: fmt.Sprint("feature ", i+1), Tags: map[string]string{}}
		if err := f.readGeometry(g.Geometry); err != nil {
			return nil, fmt.Errorf(" %s: %w", f.ID, err)
		}
		for key, raw := range g.Properties {
			var value string
			if json.Unmarshal(raw, &value) != nil {
				value = string(raw)
			}
			f.Tags[strings.ToLower(key)] = value
		}
		features = append(features, f)
	}
	return features, nil
}

func placeJSON(text []byte, err error) error {
	var offset int64
	syntax := new(json.SyntaxError)
	mismatch := new(json.UnmarshalTypeError)
	switch {
	case errors.As(err, &syntax):
		offset = syntax.Offset
	case errors.As(err, &mismatch):
		offset = mismatch.Offset
		err = fmt.Errorf("%s cannot be a JSON %s", mismatch.Field, mismatch.Value)
	default:
		offset = int64(len(text))
		err = errors.New("the file ends too soon")
	}
	before := text[:min(offset, int64(len(text)))]
	return fmt.Errorf(
		"%d:%d: %w",
		1+bytes.Count(before, []byte("\n")),
		len(before)-bytes.LastIndexByte(before, '\n'),
		err,
	)
}

func (f *Feature) readGeometry(g *geoJSON) error {
	if g == nil {
		return nil
	}
	// Each sort is read as a list of polygons, by putting it inside the brackets that it lacks.
	lacks, known := map[string]int{
		"Point":           3,
		"LineString":      2,
		"MultiLineString": 1,
		"Polygon":         1,
		"MultiPolygon":    0,
	}[g.Type]
	var polygons [][]orb.LineString
	nested := strings.Repeat("[", lacks) + string(g.Coordinates) + strings.Repeat("]", lacks)
	if known && json.Unmarshal([]byte(nested), &polygons) != nil {
		return fmt.Errorf("its coordinates are not those of a %s", g.Type)
	}
	for _, lines := range polygons {
		for i, line := range lines {
			for _, p := range line {
				if !onEarth(p) {
					return fmt.Errorf(
						"%g, %g is not a longitude and a latitude; export the file in WGS 84 (EPSG:4326)",
						p[0],
						p[1],
					)
				}
			}
			if i > 0 && g.Type != "MultiLineString" {
				f.Holes = append(f.Holes, line)
			} else if len(line) > 0 {
				f.Lines = append(f.Lines, line)
			}
		}
	}
	return nil
}
