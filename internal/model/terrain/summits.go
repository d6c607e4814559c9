package terrain

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"hotwash/internal/base/geom"
)

// NameHilltops makes a place such as "Hill 412" of each hill that stands out and has no name yet.
func (m *Map) NameHilltops() {
	const (
		namedWithinM = 60
		most         = 26
	)
	summits := m.summits()
	for _, top := range summits[:min(len(summits), most)] {
		isNamed := func(mark Mark) bool {
			isMapsOwnSpot := mark.Path == nil && mark.Outline == nil && mark.Graphic == ""
			return isMapsOwnSpot && mark.At.Within(top, namedWithinM)
		}
		if slices.ContainsFunc(m.Marks, isNamed) {
			continue
		}
		height := fmt.Sprintf("Hill %.0f", m.Height(top))
		name := height
		for letter := 'B'; m.Named(name) != nil; letter++ {
			name = height + string(letter)
		}
		m.Draw(Mark{Name: name, At: top, Feature: FeatureHill})
	}
}

// summit is the top of a hill, and how far it stands above the saddle that leads to any higher ground.
type summit struct {
	at          geom.Vec
	prominenceM float64
}

// summits lists the hilltops, the most prominent first.
func (m *Map) summits() []geom.Vec {
	const (
		leastProminenceM = 8
		fromEdgeM        = 30 // ground that is still rising at the edge has its top off the map
	)
	if m.relief.heights == nil {
		return nil
	}
	spacingM := max(postSpacingM, math.Ceil(max(m.Size.X, m.Size.Y)/250))
	found := slices.DeleteFunc(m.summitsByProminence(spacingM), func(s summit) bool {
		return s.prominenceM < leastProminenceM || !m.Bounds().Grow(-max(fromEdgeM, spacingM)).Contains(s.at)
	})
	slices.SortStableFunc(found, func(a, b summit) int { return cmp.Compare(b.prominenceM, a.prominenceM) })

	var tops []geom.Vec
	for _, s := range found {
		top := s.at
		m.relief.each(geom.Around(s.at, spacingM), func(_ int, p geom.Vec) {
			if m.Height(p) > m.Height(top) {
				top = p
			}
		})
		if m.BuildingAt(top) == nil && !m.InWater(top) {
			tops = append(tops, top)
		}
	}
	return tops
}

// summitsByProminence finds every summit and its prominence, by uncovering the ground from the top down like a falling
// flood. Each summit begins as an island, and its prominence is settled when it joins a higher one.
func (m *Map) summitsByProminence(spacingM float64) []summit {
	cols := int(m.Size.X/spacingM) + 1
	count := cols * (int(m.Size.Y/spacingM) + 1)
	place := func(i int) geom.Vec { return geom.V(float64(i%cols), float64(i/cols)).Scale(spacingM) }
	heights := make([]float64, count)
	highestFirst := make([]int, count)
	for i := range count {
		heights[i] = m.Height(place(i))
		highestFirst[i] = i
	}
	slices.SortFunc(highestFirst, func(a, b int) int { return cmp.Or(cmp.Compare(heights[b], heights[a]), a-b) })

	// uphill is a union-find forest: following it from any uncovered point leads to the top of that point's island.
	const flooded = -1
	uphill := slices.Repeat([]int{flooded}, count)
	topOf := func(i int) int {
		for uphill[i] != i {
			uphill[i] = uphill[uphill[i]]
			i = uphill[i]
		}
		return i
	}

	var found []summit
	for _, i := range highestFirst {
		uphill[i] = i
		for _, next := range [...]int{i - 1, i + 1, i - cols, i + cols} {
			if next < 0 || next >= count || uphill[next] == flooded || !place(next).Within(place(i), 2*spacingM) {
				continue
			}
			lower, higher := topOf(i), topOf(next)
			if heights[lower] > heights[higher] {
				lower, higher = higher, lower
			}
			if lower != higher && lower != i {
				found = append(found, summit{place(lower), heights[lower] - heights[i]})
			}
			uphill[lower] = higher
		}
	}
	highest := topOf(highestFirst[0])
	return append(found, summit{place(highest), heights[highest] - m.relief.lowest})
}
