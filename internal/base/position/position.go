// Package position reads a point of a map as people write one: as metres east and north, or as a grid reference.
package position

import (
	"regexp"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/mgrs"
)

// Reader reads positions on one map. If Grid is nil, it accepts only metres.
type Reader struct {
	Grid   *mgrs.Grid
	Bounds geom.Box
}

// Reading is a point as it was read.
type Reading struct {
	At geom.Vec
	// OrGrid is set if a pair of numbers was read as metres, but would also be on the map as a grid reference.
	OrGrid bool
}

const (
	number = `(-?\d+(?:\.\d+)?)`
	unit   = `( ?(?:m|metres|meters))?`
)

var pair = regexp.MustCompile(`(?i)^` + number + unit + `(?:, ?| )` + number + unit + `$`)

// Read reads text such as "120 300", "120 300 m" or "grid 5118 2894". The point may be off the map. A pair with no unit
// is read as metres, unless that is off the map and the same figures as a grid reference are on it.
func (r Reader) Read(text string) (Reading, bool) {
	text = strings.Join(strings.Fields(text), " ")
	parts := pair.FindStringSubmatch(text)
	if parts == nil {
		at, ok := r.reference(text)
		return Reading{At: at}, ok
	}

	east := parts[1]
	north := parts[3]
	hasUnit := parts[2]+parts[4] != ""
	x, _ := strconv.ParseFloat(east, 64) // too large reads as infinity, which is off any map
	y, _ := strconv.ParseFloat(north, 64)
	metres := geom.V(x, y)
	if hasUnit || len(east) != len(north) {
		return Reading{At: metres}, true
	}
	onGrid, ok := r.reference(east + north)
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
