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

// document is the top of a JSON file, which is either GeoJSON or a list of OpenStreetMap's elements.
type document struct {
	geoJSON
	BBox     []float64
	Elements []overpassElement
	Bounds   struct{ MinLat, MinLon, MaxLat, MaxLon float64 }
	Remark   string
}

// readJSON reads one document, or one GeoJSON feature after another.
func (d *data) readJSON(in io.Reader) error {
	contents, err := io.ReadAll(in)
	if err == nil {
		contents, err = text.Decode(contents)
	}
	if err != nil {
		return err
	}

	const recordSeparator = "\x1e" // it comes before each feature of a GeoJSON sequence
	decoder := json.NewDecoder(bytes.NewReader(bytes.ReplaceAll(contents, []byte(recordSeparator), []byte(" "))))
	for decoder.More() {
		var doc document
		if err := decoder.Decode(&doc); err != nil {
			return placeJSON(contents, err)
		}
		if err := d.addDocument(doc); err != nil {
			return err
		}
	}
	return nil
}

func (d *data) addDocument(doc document) error {
	switch {
	case doc.Type == "Feature":
		return d.addShape(doc.geoJSON)
	case doc.Type == "FeatureCollection":
		if len(doc.BBox) == 4 {
			d.addBounds(doc.BBox[0], doc.BBox[1], doc.BBox[2], doc.BBox[3])
		}
		for _, feature := range doc.Features {
			if err := d.addShape(feature); err != nil {
				return err
			}
		}
	case doc.Elements != nil:
		d.addBounds(doc.Bounds.MinLon, doc.Bounds.MinLat, doc.Bounds.MaxLon, doc.Bounds.MaxLat)
		for _, e := range doc.Elements {
			if err := d.addOverpass(e); err != nil {
				return err
			}
		}
		return checkRemark(doc.Remark)
	default:
		return errors.New(
			"this JSON is neither a GeoJSON Feature or FeatureCollection, nor a list of OpenStreetMap elements",
		)
	}
	return nil
}

// addShape adds a GeoJSON feature, and uses its properties as tags.
func (d *data) addShape(g geoJSON) error {
	f := Feature{ID: fmt.Sprint("feature ", len(d.shapes)+1), Tags: map[string]string{}}
	if err := f.readGeometry(g.Geometry); err != nil {
		return fmt.Errorf("%s: %w", f.ID, err)
	}
	for key, raw := range g.Properties {
		var value string
		if json.Unmarshal(raw, &value) != nil {
			value = string(raw)
		}
		f.Tags[strings.ToLower(key)] = value
	}
	d.shapes = append(d.shapes, f)
	return nil
}

// placeJSON puts the line and the column in front of a JSON decoding error.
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
	line := 1 + bytes.Count(before, []byte("\n"))
	column := len(before) - bytes.LastIndexByte(before, '\n')
	return positionedError{fmt.Errorf("%d:%d: %w", line, column, err)}
}

func (f *Feature) readGeometry(g *geoJSON) error {
	if g == nil {
		return nil
	}
	// Every type of geometry is read as a MultiPolygon, by wrapping its coordinates in the brackets that they lack.
	missingBrackets, known := map[string]int{
		"Point":           3,
		"LineString":      2,
		"MultiLineString": 1,
		"Polygon":         1,
		"MultiPolygon":    0,
	}[g.Type]
	var polygons [][]orb.LineString
	nested := strings.Repeat("[", missingBrackets) + string(g.Coordinates) + strings.Repeat("]", missingBrackets)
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
