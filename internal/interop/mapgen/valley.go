package mapgen

import (
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/parallel"
	"hotwash/internal/interop/mapfile"
	"hotwash/internal/model/terrain"
)

// valley holds the layout's streams, from which the ground's heights are worked out.
type valley struct {
	// The main stream runs toward +x along streamY, with meadows for meadowM either side.
	streamY, meadowM float64
	// reachM is how far the layout extends from its origin, which is well past the map's corners.
	reachM float64
	// brooks each run from the hills down to the main stream.
	brooks []geom.Segment
}

// way is a road, a stream or a railway on the map.
type way struct {
	path   geom.Path
	bounds geom.Box
	widthM float64
}

// The widths of the ways that cross the layout.
const (
	streamWidthM     = 4
	brookWidthM      = 2
	highStreetWidthM = 6.5
	crossRoadWidthM  = 5.5
	laneWidthM       = 4
	railwayWidthM    = 5
)

// layOutValley makes the first parcels, by cutting the layout with the streams, roads and railway that cross it.
func (g *generator) layOutValley() {
	v := &g.valley
	v.reachM = 0.85*g.sizeM + 300
	v.meadowM = g.between(30, 50)
	v.streamY = -v.meadowM - g.between(0.07, 0.17)*min(g.sizeM, 1500)
	edge := &cut{}
	var whole parcel
	for s := range geom.Around(geom.Vec{}, v.reachM).Polygon().Anticlockwise().Edges() {
		whole = append(whole, side{s, edge})
	}
	g.parcels = []parcel{whole}

	alongValley := func(y float64) geom.Segment { return geom.Segment{A: geom.V(-v.reachM, y), B: geom.V(v.reachM, y)} }
	everywhere := func(geom.Vec) bool { return true }
	g.lay(&cut{alongValley(v.streamY), terrain.FeatureStream, streamWidthM}, g.newName(streamName), everywhere)
	g.lay(&cut{alongValley(0), terrain.FeatureRoad, highStreetWidthM}, "High Street", everywhere)
	across := geom.V(g.between(-0.3, 0.3), 1).Scale(v.reachM)
	crossRoad := geom.Segment{A: across.Scale(-1), B: across}
	g.lay(&cut{crossRoad, terrain.FeatureRoad, crossRoadWidthM}, g.newName(roadName), everywhere)
	if g.chance(g.railway) {
		railway := alongValley(v.streamY - v.meadowM - g.between(40, 110))
		g.lay(&cut{railway, terrain.FeatureRailway, railwayWidthM}, "", everywhere)
	}

	for _, uphill := range []float64{1, -1} {
		for y := g.between(480, 760); y < v.reachM; y += g.between(650, 950) {
			lane := alongValley(min(0, uphill)*-v.streamY + uphill*y)
			lane.A.Y += g.between(-90, 90)
			g.lay(&cut{lane, terrain.FeatureRoad, laneWidthM}, g.newName(laneName), everywhere)
		}
		g.layOutHillside(uphill)
		g.splitAll(&cut{Segment: alongValley(v.streamY + uphill*v.meadowM), feature: g.newBoundary()}, everywhere)
	}
}

// layOutHillside adds alternating brooks and lanes to one side of the valley. uphill is the sign of y on that side.
func (g *generator) layOutHillside(uphill float64) {
	v := &g.valley
	far := geom.V(-g.between(0.1, 0.45), uphill).Scale(2 * v.reachM) // a brook joins the stream pointing downstream
	beyond := func(y float64) func(geom.Vec) bool {
		return func(p geom.Vec) bool { return (p.Y-y)*uphill > 0 }
	}
	for _, along := range []float64{1, -1} {
		isBrook := g.chance(0.5)
		for x := max(g.settledM*0.8, 150) + g.between(60, 260); x < 2*v.reachM; x += g.between(330, 560) {
			if isBrook {
				mouth := geom.V(along*x, v.streamY)
				brook := geom.Segment{A: mouth.Add(far), B: mouth}
				v.brooks = append(v.brooks, brook)
				g.lay(&cut{brook, terrain.FeatureStream, brookWidthM}, g.newName(streamName), beyond(v.streamY))
			} else {
				junction := geom.V(along*x, 0)
				lane := geom.Segment{A: junction, B: junction.Add(far)}
				g.lay(&cut{lane, terrain.FeatureRoad, laneWidthM}, g.newName(laneName), beyond(0))
			}
			isBrook = !isBrook
		}
	}
}

// lay puts a road, a stream or a railway on the map, and splits the parcels whose middles pass a test.
func (g *generator) lay(c *cut, name string, splits func(middle geom.Vec) bool) {
	g.splitAll(c, splits)
	g.addWay(c, name)
}

func (g *generator) splitAll(c *cut, splits func(middle geom.Vec) bool) {
	var parcels []parcel
	for _, p := range g.parcels {
		if splits(p.middle()) {
			parcels = append(parcels, p.split(c)...)
		} else {
			parcels = append(parcels, p)
		}
	}
	g.parcels = parcels
}

func (g *generator) addWay(c *cut, name string) {
	var extra *sway
	if c.feature == terrain.FeatureStream {
		extra = &g.bend.meander
	}
	for _, path := range g.paths(c.Segment, extra) {
		g.file.Shapes = append(g.file.Shapes, mapfile.Shape{
			Feature: c.feature,
			Name:    name,
			Points:  path,
			WidthM:  c.widthM,
		})
		g.ways = append(g.ways, way{path, path.Bounds(), c.widthM})
	}
}

// heights gives the land its shape. The ground falls along each stream and rises away from it, and the hills die away
// toward every stream. So water always runs downhill.
func (g *generator) heights() *terrain.Elevation {
	const (
		// fall is the gradient of a stream.
		fall = 0.008
		// A valley's side reaches half its height at valleyM from the main stream, and at brookM from a brook.
		valleyM = 380
		brookM  = 170
		// A stream meanders on a floor that is level for this far either side.
		floorM = 26
	)
	v := &g.valley
	seaLevelM := math.Round(g.between(80, 420)) + fall*v.reachM
	hills, knolls, folds := g.newNoise(1100), g.newNoise(480), g.newNoise(170)
	heightAt := func(p geom.Vec) float64 {
		fromStreamM := max(0, math.Abs(p.Y-v.streamY)-floorM)
		fromBrookM := v.reachM
		for _, brook := range v.brooks {
			fromBrookM = min(fromBrookM, max(0, brook.Dist(p)-floorM))
		}
		upValley := fromStreamM / (fromStreamM + valleyM)
		upFromBrook := fromBrookM * fromBrookM / (fromBrookM*fromBrookM + brookM*brookM)
		hilliness := 0.8 + 0.45*hills.at(p) + 0.33*knolls.at(p) + 0.07*folds.at(p)
		return seaLevelM - fall*p.X + fall*fromStreamM + g.reliefM*upValley*(0.25+upFromBrook*hilliness)
	}

	e := &terrain.Elevation{SpacingM: max(10, math.Ceil(g.sizeM/320))}
	across := int(math.Ceil(g.sizeM/e.SpacingM)) + 1
	e.Rows = make([][]float32, across)
	parallel.Each(across, func(y int) {
		for x := range across {
			onMap := geom.V(float64(x), float64(y)).Scale(e.SpacingM)
			e.Rows[y] = append(e.Rows[y], float32(geom.Round(heightAt(g.bend.toLayout(onMap)), 1)))
		}
	})
	return e
}
