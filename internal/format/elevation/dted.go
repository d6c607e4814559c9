package elevation

import (
	"encoding/binary"
	"errors"
	"strconv"

	"hotwash/internal/base/geom"
)

// readDTED reads a cell of Digital Terrain Elevation Data (MIL-PRF-89020B), of any level. After its headers it has a
// record for each line of longitude, from the west, with the heights from the south.
func readDTED(data []byte) (*Grid, error) {
	const (
		headersBytes = 80 + 648 + 2700
		// A record has a head before its heights, and a checksum after them.
		headBytes, checksumBytes = 8, 4
		sentinel                 = 0xAA
		signBit                  = 0x8000
		voidMark                 = 0xFFFF
	)
	damaged := errors.New("the DTED file is damaged or cut short")
	if len(data) < headersBytes {
		return nil, damaged
	}
	wellFormed := true
	number := func(from, to int) float64 {
		n, err := strconv.ParseUint(string(data[from:to]), 10, 32)
		wellFormed = wellFormed && err == nil
		return float64(n)
	}
	angle := func(at int) float64 { // written DDDMMSSH
		deg := number(at, at+3) + number(at+3, at+5)/60 + number(at+5, at+7)/3600
		if data[at+7] == 'S' || data[at+7] == 'W' {
			return -deg
		}
		return deg
	}

	// The first header has the corner's longitude and latitude at bytes 4 and 12, the spacing of the samples at 20 and
	// 24, and the numbers of columns and rows at 47 and 51.
	const tenthsOfASecondPerDegree = 36_000
	g := &Grid{projection: degrees, cols: int(number(47, 51)), rows: int(number(51, 55))}
	g.step = geom.V(number(20, 24)/tenthsOfASecondPerDegree, number(24, 28)/tenthsOfASecondPerDegree)
	westDeg := angle(4)
	southDeg := angle(12)
	g.first = geom.V(westDeg, southDeg+g.step.Y*float64(g.rows-1))
	recordBytes := headBytes + 2*g.rows + checksumBytes
	if !wellFormed || min(g.cols, g.rows) < 1 || min(g.step.X, g.step.Y) == 0 ||
		len(data) < headersBytes+g.cols*recordBytes {
		return nil, damaged
	}

	g.heights = make([]float32, g.cols*g.rows)
	for col := range g.cols {
		record := data[headersBytes+col*recordBytes:]
		if record[0] != sentinel {
			return nil, damaged
		}
		for fromSouth := range g.rows {
			bits := binary.BigEndian.Uint16(record[headBytes+2*fromSouth:])
			h := float32(bits &^ signBit)
			switch {
			case bits == voidMark || h > highestM:
				h = void
			case bits&signBit != 0:
				h = -h
			}
			g.heights[(g.rows-1-fromSouth)*g.cols+col] = h
		}
	}
	return g, nil
}
