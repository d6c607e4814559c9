// Package position reads a point of a map as people write one: as metres east and north, or as a grid reference.
package position

import (
	"regexp"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/mgrs"
)

// Reader reads the points of one map. One with no grid reads only metres.
type Reader struct {
	Grid   *mgrs.Grid
	Bounds geom.Box
}

// Reading is a point as it was read.
type Reading struct {
	At geom.Vec
	// OrGrid is set for a pair that was taken for metres, and that is also on the map as a grid reference.
	OrGrid bool
}

const (
	number = `(-?\d+(?:\.\d+)?)`
	unit   = `( ?(?:m|metres|meters))?`
)

var pair = regexp.MustCompile(`(?i)^` + number + unit + `(?:, ?| )` + number + unit + `$`)

// Read reads "120 300", "120 300 m", "grid 5118 2894" and their like. The point may be off the map.
// A bare pair is metres, unless only as a grid reference is it on the map.
func (r Reader) Read(text string) (Reading, bool) {
	text = strings.Join(strings.Fields(text), " ")
	parts := pair.FindStringSubmatch(text)
	if parts == nil {
		at, ok := r.reference(text)
		return Reading{At: at}, ok
	}

	x, _ := strconv.ParseFloat(parts[1], 64) // too large reads as infinity, which is off any map
	y, _ := strconv.ParseFloat(parts[3], 64)
	metres := geom.V(x, y)
	if parts[2]+parts[4] != "" || len(parts[1]) != len(parts[3]) {
		return Reading{At: metres}, true
	}
	onGrid, ok := r.reference(parts[1] + parts[3])
	switch {
	case !ok || !r.Bounds.Contains(onGrid):
		return Reading{At: metres}, true
	case !r.Bounds.Contains(metres):
		return Reading{At: onGrid}, true
	}
	return Reading{At: metres, OrGrid: true}, true
}

func (r Reader) reference(text string) (geom.Vec, bool) {
	if r.Grid == nil {
		return geom.Vec{}, false
	}
	return r.Grid.Parse(text, r.Bounds)
}
