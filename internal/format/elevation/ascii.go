package elevation

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
)

// readASCII reads an Esri ASCII grid: header lines of a key and a value, and then the heights row by row from the
// north.
func readASCII(text string) (*Grid, error) {
	header := map[string]float64{"nodata_value": -9999}
	g := &Grid{}
	lineNumber := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) {
		words := strings.Fields(strings.ReplaceAll(line, ",", "."))
		lineNumber++
		isHeader := len(words) == 2 && g.heights == nil && words[0][0] >= 'A' && !strings.EqualFold(words[0], "nan")
		if isHeader {
			value, err := strconv.ParseFloat(words[1], 64)
			header[strings.ToLower(words[0])] = value
			if err != nil {
				return nil, errorAtLine(lineNumber, "%.20s is %.20q, which is not a number", words[0], words[1])
			}
			continue
		}
		for _, word := range words {
			h, err := strconv.ParseFloat(word, 64)
			if h == header["nodata_value"] {
				h = math.NaN()
			}
			g.heights = append(g.heights, float32(h))
			if err != nil || math.Abs(h) > highestM {
				return nil, errorAtLine(lineNumber, "%.20q is not a height in metres", word)
			}
		}
	}
	return g, g.place(header)
}

// place sets the grid's size and position from an ASCII grid's header, and checks them.
func (g *Grid) place(header map[string]float64) error {
	g.projection = degrees
	g.cols = int(header["ncols"])
	g.rows = int(header["nrows"])
	g.step = geom.V(cmp.Or(header["dx"], header["cellsize"]), cmp.Or(header["dy"], header["cellsize"]))
	centre := func(axis string, step float64) float64 {
		if corner, given := header[axis+"llcorner"]; given {
			return corner + step/2
		}
		if centre, given := header[axis+"llcenter"]; given {
			return centre
		}
		return math.NaN()
	}
	g.first = geom.V(centre("x", g.step.X), centre("y", g.step.Y)+g.step.Y*float64(g.rows-1))
	const headerLine = 1
	switch {
	case g.cols < 1 || g.rows < 1 || !(min(g.step.X, g.step.Y) > 0) || math.IsNaN(g.first.X+g.first.Y):
		return errorAtLine(headerLine, "the header needs ncols, nrows, xllcorner, yllcorner, and cellsize or dx and dy")
	case header["ncols"]*header["nrows"] != float64(len(g.heights)) || g.cols*g.rows != len(g.heights):
		return fmt.Errorf("the header promises %d by %d heights, and there are %d", g.cols, g.rows, len(g.heights))
	case math.Abs(g.first.X) > 181 || math.Abs(g.first.Y) > 91 || max(g.step.X, g.step.Y) > 0.1:
		return errorAtLine(headerLine, "the grid is not in degrees, and an ASCII grid does not name its projection; "+
			"export it as a GeoTIFF, or in WGS 84 (EPSG:4326)")
	}
	return nil
}
