package elevation

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
)

var tileName = regexp.MustCompile(`([NS])(\d\d)_?([EW])(\d\d\d)`)

// readHGT reads a square of big-endian heights, one degree a side. Its name gives its south-west corner.
func readHGT(name string, data []byte) (*Grid, error) {
	const voidMark = -32768
	side := int(math.Sqrt(float64(len(data) / 2)))
	corner := tileName.FindStringSubmatch(strings.ToUpper(name))
	switch {
	case side < 2 || 2*side*side != len(data):
		return nil, errors.New(" this is not a GeoTIFF, a DTED cell, an ASCII grid or a whole .hgt tile")
	case corner == nil:
		return nil, errors.New(" an .hgt file must keep the name that says where it is, like N43E007.hgt")
	}

	g := &Grid{
		projection: degrees,
		first:      geom.V(signedDegrees(corner[3], corner[4]), signedDegrees(corner[1], corner[2])+1),
		step:       geom.V(1, 1).Scale(1 / float64(side-1)),
		cols:       side,
		rows:       side,
		heights:    make([]float32, side*side),
	}
	for i := range g.heights {
		g.heights[i] = float32(int16(binary.BigEndian.Uint16(data[2*i:])))
		if g.heights[i] == voidMark {
			g.heights[i] = void
		}
	}
	return g, nil
}

func signedDegrees(hemisphere, digits string) float64 {
	deg, _ := strconv.ParseFloat(digits, 64) // the pattern has only digits
	if hemisphere == "S" || hemisphere == "W" {
		return -deg
	}
	return deg
}

// TileName returns the name of the SRTM tile that holds a point.
func TileName(latDeg, lonDeg float64) string {
	part := func(deg float64, above, below string, figures int) string {
		if deg < 0 {
			above = below
		}
		return fmt.Sprintf("%s%0*.0f", above, figures, math.Abs(math.Floor(deg)))
	}
	return part(latDeg, "N", "S", 2) + part(lonDeg, "E", "W", 3) + ".hgt"
}
