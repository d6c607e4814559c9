// Package elevation reads heights on a grid of degrees: SRTM's .hgt, zipped or not, and Esri's ASCII grid.
package elevation

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// MaxBytes is the size of the largest file, once it is unzipped. A tile at one arc second is a tenth of that.
const MaxBytes = 256 << 20

// Grid is heights in metres.
type Grid struct {
	// west and north are the degrees of the first sample.
	west, north, step float64
	cols, rows        int
	heights           []float32 // NaN in a void
}

// Read tells the format from the contents. An .hgt file's place is in its name.
func Read(file string, data []byte) (g *Grid, err error) {
	name := filepath.Base(file)
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		name, data, err = unzip(data)
	}
	text := bytes.TrimLeft(data, "\xef\xbb\xbf \t\r\n")
	switch {
	case err != nil:
	case len(data) > MaxBytes:
		err = fmt.Errorf(" the file is larger than %d MB", MaxBytes>>20)
	case slices.Contains([]string{"ncols", "nrows"}, strings.ToLower(string(text[:min(5, len(text))]))):
		g, err = readASCII(string(text))
	default:
		g, err = readHGT(name, data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s:%w", file, err)
	}
	return g, nil
}

func unzip(data []byte) (name string, inside []byte, err error) {
	damaged := errors.New(" the zip file is damaged")
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return "", nil, damaged
	}
	var files []*zip.File
	for _, f := range archive.File {
		extension := strings.ToLower(filepath.Ext(f.Name))
		isHidden := strings.HasPrefix(filepath.Base(f.Name), ".")
		if !isHidden && (extension == ".hgt" || extension == ".asc") {
			files = append(files, f)
		}
	}
	if len(files) != 1 {
		return "", nil, fmt.Errorf(" the zip file must hold one .hgt or .asc file, and has %d", len(files))
	}

	r, err := files[0].Open()
	if err != nil {
		return "", nil, damaged
	}
	inside, err = io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return "", nil, damaged
	}
	return filepath.Base(files[0].Name), inside, nil
}

var tileName = regexp.MustCompile(`([NS])(\d\d)_?([EW])(\d\d\d)`)

// readHGT reads a square of big-endian heights, one degree a side. Its name gives its south-west corner.
func readHGT(name string, data []byte) (*Grid, error) {
	const void = -32768
	side := int(math.Sqrt(float64(len(data) / 2)))
	corner := tileName.FindStringSubmatch(strings.ToUpper(name))
	switch {
	case side < 2 || 2*side*side != len(data):
		return nil, errors.New(" this is neither an ASCII grid nor a whole .hgt tile")
	case corner == nil:
		return nil, errors.New(" an .hgt file must keep the name that says where it is, like N43E007.hgt")
	}

	g := &Grid{
		west:    signedDegrees(corner[3], corner[4]),
		north:   signedDegrees(corner[1], corner[2]) + 1,
		step:    1 / float64(side-1),
		cols:    side,
		rows:    side,
		heights: make([]float32, side*side),
	}
	for i := range g.heights {
		g.heights[i] = float32(int16(binary.BigEndian.Uint16(data[2*i:])))
		if g.heights[i] == void {
			g.heights[i] = float32(math.NaN())
		}
	}
	return g, nil
}

func signedDegrees(hemisphere, digits string) float64 {
	degrees, _ := strconv.ParseFloat(digits, 64) // the pattern has only digits
	if hemisphere == "S" || hemisphere == "W" {
		return -degrees
	}
	return degrees
}

func readASCII(text string) (*Grid, error) {
	header := map[string]float64{"nodata_value": -9999}
	g := &Grid{}
	n := 0
	for line := range strings.Lines(text) {
		words := strings.Fields(strings.ReplaceAll(line, ",", "."))
		n++
		if len(words) == 2 && g.heights == nil && words[0][0] >= 'A' && !strings.EqualFold(words[0], "nan") {
			value, err := strconv.ParseFloat(words[1], 64)
			header[strings.ToLower(words[0])] = value
			if err != nil {
				return nil, fmt.Errorf("%d: %.20s is %.20q, which is not a number", n, words[0], words[1])
			}
			continue
		}
		for _, word := range words {
			h, err := strconv.ParseFloat(word, 64)
			if h == header["nodata_value"] {
				h = math.NaN()
			}
			g.heights = append(g.heights, float32(h))
			if err != nil || math.Abs(h) > 12_000 {
				return nil, fmt.Errorf("%d: %.20q is not a height in metres", n, word)
			}
		}
	}
	return g, g.place(header)
}

func (g *Grid) place(header map[string]float64) error {
	g.cols = int(header["ncols"])
	g.rows = int(header["nrows"])
	g.step = header["cellsize"]
	centre := func(axis string) float64 {
		if corner, given := header[axis+"llcorner"]; given {
			return corner + g.step/2
		}
		if centre, given := header[axis+"llcenter"]; given {
			return centre
		}
		return math.NaN()
	}
	g.west, g.north = centre("x"), centre("y")+g.step*float64(g.rows-1)
	switch {
	case g.cols < 1 || g.rows < 1 || !(g.step > 0) || math.IsNaN(g.west+g.north):
		return errors.New("1: the header needs ncols, nrows, xllcorner, yllcorner and cellsize")
	case header["ncols"]*header["nrows"] != float64(len(g.heights)) || g.cols*g.rows != len(g.heights):
		return fmt.Errorf(" the header promises %d by %d heights, and there are %d", g.cols, g.rows, len(g.heights))
	case math.Abs(g.west) > 181 || math.Abs(g.north) > 91 || g.step > 0.1:
		return errors.New("1: the grid is not in degrees; export it in WGS 84 (EPSG:4326)")
	}
	return nil
}

// At returns the height at a place, whether the grid covers that, and whether any void had to be filled. Past its edge,
// it gives the height at the edge.
func (g *Grid) At(latDeg, lonDeg float64) (heightM float64, covered, filled bool) {
	x := (lonDeg - g.west) / g.step
	y := (g.north - latDeg) / g.step
	covered = x >= -1 && y >= -1 && x <= float64(g.cols) && y <= float64(g.rows)
	x = max(0, min(x, float64(g.cols-1)))
	y = max(0, min(y, float64(g.rows-1)))
	tx := x - math.Floor(x)
	ty := y - math.Floor(y)
	for corner := range 4 {
		col := min(int(x)+corner&1, g.cols-1)
		row := min(int(y)+corner>>1, g.rows-1)
		h := float64(g.heights[row*g.cols+col])
		if math.IsNaN(h) {
			h = g.fill(col, row)
			filled = true
		}
		heightM += h * [2]float64{1 - tx, tx}[corner&1] * [2]float64{1 - ty, ty}[corner>>1]
	}
	return heightM, covered, filled
}

// fill weighs the nearest height in each of eight directions by the inverse square of its distance. With none, it gives
// sea level.
func (g *Grid) fill(col, row int) float64 {
	sum, weights := 0.0, 1e-12
	for _, d := range [...][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}} {
		for x, y := col+d[0], row+d[1]; x >= 0 && y >= 0 && x < g.cols && y < g.rows; x, y = x+d[0], y+d[1] {
			h := float64(g.heights[y*g.cols+x])
			if !math.IsNaN(h) {
				weight := 1 / float64((x-col)*(x-col)+(y-row)*(y-row))
				sum += weight * h
				weights += weight
				break
			}
		}
	}
	return sum / weights
}
