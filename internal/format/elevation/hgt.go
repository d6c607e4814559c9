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

// readHGT reads an SRTM tile: a square of big-endian 16-bit heights, one degree a side. The file's name gives its
// south-west corner.
//
// The format has no signature, so read tries it last, on any file that no other format has claimed. That is why the
// error for a file of the wrong size lists all the formats.
func readHGT(name string, data []byte) (*Grid, error) {
	const voidMark = -32768
	side := int(math.Sqrt(float64(len(data) / 2)))
	if side < 2 || 2*side*side != len(data) {
		return nil, errors.New("this is not a GeoTIFF, a DTED cell, an ASCII grid or a whole .hgt tile")
	}
	southDeg, westDeg, ok := tileCorner(name)
	if !ok {
		return nil, errors.New("an .hgt file must keep the name that says where it is, like N43E007.hgt")
	}

	northDeg := southDeg + 1
	g := &Grid{
		projection: degrees,
		first:      geom.V(westDeg, northDeg),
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

// tileCorner reads a tile's south-west corner from a name like N43E007.hgt.
func tileCorner(name string) (southDeg, westDeg float64, ok bool) {
	match := tileName.FindStringSubmatch(strings.ToUpper(name))
	if match == nil {
		return 0, 0, false
	}
	northOrSouth, latDigits := match[1], match[2]
	eastOrWest, lonDigits := match[3], match[4]
	return signedDegrees(northOrSouth, latDigits), signedDegrees(eastOrWest, lonDigits), true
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
	northOrSouth := "N"
	if latDeg < 0 {
		northOrSouth = "S"
	}
	eastOrWest := "E"
	if lonDeg < 0 {
		eastOrWest = "W"
	}
	cornerLat := math.Abs(math.Floor(latDeg))
	cornerLon := math.Abs(math.Floor(lonDeg))
	return fmt.Sprintf("%s%02.0f%s%03.0f.hgt", northOrSouth, cornerLat, eastOrWest, cornerLon)
}
