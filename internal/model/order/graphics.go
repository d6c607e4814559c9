package order

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
)

// Graphic is a control measure that a plan draws, as it was written.
type Graphic struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	// Where reads like "Farm to 120 300 to Mill", or for an area "Mill radius 40".
	Where string `json:"where"`
	Line  int    `json:"-"`
}

// Drawn is a graphic that has been read.
type Drawn struct {
	Name, Kind string
	Points     geom.Path
	RadiusM    float64
}

// graphicHeaders head the table of graphics, which follows the matrix.
var graphicHeaders = []string{"Graphic", "Kind", "Where"}

// maxGraphics is how many a plan may draw.
const maxGraphics = 10_000

// cutGraphics takes the table of graphics off the end of some rows.
func cutGraphics(t table.Table, rows []table.Row) ([]table.Row, []Graphic, error) {
	t.Rows = rows
	at, err := headerRow(t, graphicHeaders...)
	if err != nil {
		return rows, nil, nil //nolint:nilerr // there is no such table
	}
	header, body := rows[at], rows[at+1:]
	if len(body) > maxGraphics {
		return nil, nil, fmt.Errorf(
			"%s:%d: a plan can have at most %d graphics", t.File, body[maxGraphics].Line, maxGraphics,
		)
	}
	var graphics []Graphic
	for _, row := range body {
		if err := strayCell(t, header, row, "heading"); err != nil {
			return nil, nil, err
		}
		cell := func(i int) string { return row.Cell(column(header, graphicHeaders[i])) }
		graphics = append(graphics, Graphic{cell(0), cell(1), cell(2), row.Line})
	}
	return rows[:at], graphics, nil
}

// WordPoints writes points, and a radius unless that is zero, as a graphic's Where.
func WordPoints(points geom.Path, radiusM float64) string {
	var words []string
	for _, p := range points {
		words = append(words, fmt.Sprintf("%.0f %.0f", p.X, p.Y))
	}
	if radiusM > 0 {
		return fmt.Sprintf("%s radius %.0f", words[0], radiusM)
	}
	return strings.Join(words, " to ")
}

var (
	toWord     = regexp.MustCompile(`(?i)\s+to\s+`)
	withRadius = regexp.MustCompile(`(?i)^(.+?)\s+radius\s+(\d{1,4}(?:\.\d+)?)\s*m?$`)
)

// draw reads a graphic, and adds it to the places that orders can name.
func (p *Plan) draw(g Graphic) error {
	v := p.Vocabulary
	i := slices.IndexFunc(v.Graphics, func(kind Name) bool {
		return text.Same(kind.Text, strings.ReplaceAll(g.Kind, "_", " "))
	})
	namesake, taken := v.indexed[text.Key(g.Name)]
	switch {
	case g.Name == "":
		return errors.New("a graphic needs a name")
	case taken && !namesake.Yields:
		return errors.New("another place has this name already")
	case i < 0:
		return text.Unknown("kind of graphic", g.Kind, texts(v.Graphics))
	}
	drawn := Drawn{Name: g.Name, Kind: v.Graphics[i].Text}
	shape := v.Graphics[i].Kind
	where := g.Where
	m := withRadius.FindStringSubmatch(where)
	if m != nil && shape == kindArea {
		where = m[1]
		drawn.RadiusM, _ = strconv.ParseFloat(m[2], 64) // the pattern has checked it
	}
	if shape == kindArea && drawn.RadiusM < 1 {
		return errors.New(`an area needs a middle and a radius, as in "120 300 radius 40"`)
	}
	for _, text := range toWord.Split(where, maxTokens) {
		at, err := v.locate(text)
		if err != nil {
			return err
		}
		drawn.Points = append(drawn.Points, at)
	}
	drawn.Points = slices.Compact(drawn.Points)
	switch {
	case (shape == kindLine || shape == kindRoute) && len(drawn.Points) < 2:
		return fmt.Errorf(`a %s needs two points or more, as in "120 300 to 200 340"`, drawn.Kind)
	case shape != kindLine && shape != kindRoute && len(drawn.Points) > 1:
		return fmt.Errorf("a %s has only one point", drawn.Kind)
	}
	name := Name{Text: g.Name, Kind: shape, At: drawn.Points[0]}
	kind, err := v.KindAt(name.At)
	if err == nil && len(drawn.Points) == 1 && shape != kindArea {
		name.Kind = kind // a point in a building stands for that
	}
	p.Graphics = append(p.Graphics, drawn)
	v.Places = append(v.Places, name)
	v.indexed[text.Key(name.Text)] = name
	return nil
}

// locate finds a place that stays put, given by its name, its coordinates or a grid reference.
func (v *Vocabulary) locate(typed string) (geom.Vec, error) {
	p := v.newParser(typed)
	point, n := p.position(0)
	if n > 0 && n == len(p.tokens) {
		_, err := v.KindAt(point.At)
		return point.At, err
	}
	name, known := p.place(typed)
	if known && name.Kind != kindVehicle {
		return name.At, nil
	}
	return geom.Vec{}, text.Unknown("place", typed, texts(slices.DeleteFunc(slices.Clone(v.Places), func(n Name) bool {
		return n.Kind == kindVehicle
	})))
}
