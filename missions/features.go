package missions

import (
	"cmp"
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/terrain"
)

// addLine reads a road, a wall, or a line such as a hedge.
func (r *mapReader) addLine(e entry) {
	feature := terrain.Feature(e.kind)
	usual := feature.Traits()
	path := r.line(e)
	gates := r.gates(e, path)
	switch feature {
	case terrain.FeatureRoad:
		r.Roads = append(r.Roads, terrain.Road{Path: path, Width: e.Number("width", usual.WidthM, 2, 40)})
	case terrain.FeatureWall:
		r.addWall(path, e.Number("height", usual.HeightM, 0.2, 50), gates)
	default:
		line := terrain.NewLine(feature, path)
		line.Gates = gates
		readSection(e, &line)
		r.Lines = append(r.Lines, line)
	}
	r.noteName(e, path)
}

// readSection reads a line's width, and its height or depth.
func readSection(e entry, line *terrain.Line) {
	const widthPerHeight = 2 // a bank or a ditch is at least this wide for its height, so that it can be crossed
	traits := line.Feature.Traits()
	switch {
	case traits.Sunken:
		line.Height = e.Number("depth", line.Height, 0.2, 3)
	case traits.Raised:
		line.Height = e.Number("height", line.Height, 0.2, 10)
	default:
		line.Height = e.Number("height", line.Height, 0.5, 100)
	}
	line.Width = e.Number("width", line.Width, 1, 40)
	if traits.Sunken || traits.Raised {
		line.Width = max(line.Width, widthPerHeight*line.Height)
	}
}

func (r *mapReader) addWall(path geom.Path, heightM float64, gates []geom.Vec) {
	const gateM = 3
	var gaps []geom.Stretch
	for _, gate := range gates {
		gaps = append(gaps, geom.StretchAround(path.DistanceTo(gate), gateM))
	}
	for _, part := range path.Without(gaps) {
		r.Walls = append(r.Walls, terrain.Wall{Path: part, Height: heightM})
	}
}

func (r *mapReader) gates(e entry, path geom.Path) (gates []geom.Vec) {
	const slackM = 5
	for _, v := range e.Sub("gates").List() {
		gate := point(e.Fields, "each gate", v)
		if offM := path.Nearest(gate).Dist(gate); offM > slackM {
			e.Field("gates").Fail("the gate at %s is %.0f m from the %s", terrain.Coordinates(gate), offM, e.kind)
		}
		gates = append(gates, gate)
		r.linesM += float64(len(path)) // charge for the search along the line that places the gate
	}
	return gates
}

func (r *mapReader) line(e entry) geom.Path {
	path := geom.Path(points(e.Fields, 2))
	r.linesM += path.Len() + float64(len(path))
	return path
}

// addArea reads a wood, a body of water or a field.
func (r *mapReader) addArea(e entry) {
	outline := geom.Polygon(points(e.Fields, 3))
	var holes []geom.Polygon
	for _, v := range e.Sub("holes").List() {
		hole := ring(points(e.Table("each hole", v), 3))
		if !outline.Contains(hole.Middle()) {
			e.Field("holes").Fail("the hole at %s is not inside the outline", terrain.Coordinates(hole[0]))
		}
		holes = append(holes, hole)
	}
	r.noteName(e, geom.Path(outline))
	if holes != nil {
		outline = ring(outline).WithHoles(holes)
	}

	size := outline.Bounds().Size()
	r.areasM2 += geom.Mul(min(size.X, r.Size.X), min(size.Y, r.Size.Y))
	r.linesM += geom.Path(outline).Len()
	switch feature := terrain.Feature(e.kind); feature {
	case terrain.FeatureTrees:
		r.Woods = append(r.Woods, outline)
	case terrain.FeatureWater:
		r.Waters = append(r.Waters, outline)
	default:
		r.Patches = append(r.Patches, terrain.Patch{Feature: feature, Outline: outline})
	}
}

// namedFeature collects the pieces that have the same kind and name, such as the stretches of a street.
type namedFeature struct {
	name    string
	feature terrain.Feature
	pieces  []geom.Path
}

func (r *mapReader) noteName(e entry, piece geom.Path) {
	if e.Name == "" {
		return
	}
	feature := terrain.Feature(e.kind)
	for _, known := range r.named {
		if known.feature == feature && (known.name == e.Name || text.Same(known.name, e.Name)) {
			known.pieces = append(known.pieces, piece)
			return
		}
	}
	r.named = append(r.named, &namedFeature{r.name(e.Fields), feature, []geom.Path{piece}})
}

// markNamedFeatures makes a place for each named feature. For an area, the place is its largest piece. For a line, it
// is the longest piece joined to the pieces that continue it.
func (r *mapReader) markNamedFeatures() {
	for _, named := range r.named {
		mark := terrain.Mark{Name: named.name, Feature: named.feature}
		if named.feature.IsArea() {
			area := func(piece geom.Path) float64 { return math.Abs(geom.Polygon(piece).Area()) }
			largest := slices.MaxFunc(named.pieces, func(a, b geom.Path) int { return cmp.Compare(area(a), area(b)) })
			mark.Outline = geom.Polygon(largest)
			mark.At = mark.Outline.Middle().Round()
			mark.Radius = geom.Round(math.Sqrt(area(largest)/math.Pi), 1)
		} else {
			mark.Path = joined(named.pieces)
			mark.At = mark.Path.At(mark.Path.Len() / 2).Round()
		}
		mark.At = geom.V(geom.Clamp(mark.At.X, 0, r.Size.X), geom.Clamp(mark.At.Y, 0, r.Size.Y))
		r.Marks = append(r.Marks, mark)
	}
}

// joined returns the longest piece, extended at both ends by the pieces that continue it.
func joined(pieces []geom.Path) geom.Path {
	const gapM = 30
	pieces = slices.SortedStableFunc(slices.Values(pieces), func(a, b geom.Path) int {
		return cmp.Compare(b.Len(), a.Len())
	})
	whole := slices.Clone(pieces[0])
	left := pieces[1:]
	for range 2 { // once for each end
		for {
			end := whole[len(whole)-1]
			i := slices.IndexFunc(left, func(p geom.Path) bool {
				return p[0].Within(end, gapM) || p[len(p)-1].Within(end, gapM)
			})
			if i < 0 {
				break
			}
			next := slices.Clone(left[i])
			if next[len(next)-1].Dist(end) < next[0].Dist(end) {
				slices.Reverse(next)
			}
			whole = append(whole, next...)
			left = slices.Delete(left, i, i+1)
		}
		slices.Reverse(whole)
	}
	return slices.Compact(whole)
}
