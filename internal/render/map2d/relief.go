package map2d

import (
	"fmt"
	"image"
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
)

// Every fifth contour is an index contour, which is drawn heavier and is preferred for showing a height.
const indexContourEvery = 5

// steepnessOf returns a rise over run that is typical of a map's slopes. It is zero for a flat map.
func steepnessOf(m *terrain.Map) float64 {
	const samplesPerSide = 40.0
	var slopes []float64
	for y := 0.5; y < samplesPerSide; y++ {
		for x := 0.5; x < samplesPerSide; x++ {
			if slope := m.Gradient(geom.V(m.Size.X*x/samplesPerSide, m.Size.Y*y/samplesPerSide)).Len(); slope > 0 {
				slopes = append(slopes, slope)
			}
		}
	}
	if len(slopes) == 0 {
		return 0
	}
	slices.Sort(slopes)
	return slopes[len(slopes)*3/4]
}

// contourIntervalM returns the finest round interval at which the contours on a typical slope keep apart.
func (v *Map) contourIntervalM() float64 {
	const apartPx = 11
	for _, intervalM := range []float64{1, 2, 5, 10, 20} {
		if intervalM*v.PxPerM >= apartPx*v.steepness {
			return intervalM
		}
	}
	return 50
}

func (v *Map) hasRelief() bool {
	lowest, highest := v.ground.Heights()
	return highest > lowest
}

// atPixel returns the point on the map at a real pixel.
func (v *Map) atPixel(x, y int) geom.Vec {
	return v.ToMap(geom.V(float64(x), float64(y)).Scale(1 / v.canvas.Scale))
}

// drawRelief tints what has been drawn by its height, lights it from the north-west, and adds the contours.
func (v *Map) drawRelief(area image.Rectangle) {
	const leastRangeM = 6
	if !v.hasRelief() {
		return
	}
	style := v.Style()
	img := v.canvas.Image
	lowest, highest := v.ground.Heights()
	intervalM := v.contourIntervalM()
	light := v.lightOver(area)

	below := v.heightsAlong(area, area.Min.Y)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		heights := below
		below = v.heightsAlong(area, y+1)
		for x, heightM := range heights[:area.Dx()] {
			col := canvas.Colour(img.RGBAAt(area.Min.X+x, y))
			col = col.Mix(style.Hilltop, 0.35*(heightM-lowest)/max(leastRangeM, highest-lowest))
			if lit := light.at(x, y-area.Min.Y); lit > 0 {
				col = col.Mix(style.Sunlit, 0.3*lit)
			} else {
				col = col.Mix(style.Shaded, -0.45*lit)
			}

			risePerPx := geom.V(heights[x+1]-heightM, below[x]-heightM).Len()
			col = col.Mix(style.Contour, v.contourAt(heightM/intervalM, risePerPx/intervalM))
			copy(img.Pix[img.PixOffset(area.Min.X+x, y):], []uint8{col.R, col.G, col.B})
		}
	}
}

// heightsAlong returns the heights along a row of an area's pixels, and one more.
func (v *Map) heightsAlong(area image.Rectangle, y int) []float64 {
	heights := make([]float64, area.Dx()+1)
	for i := range heights {
		heights[i] = v.ground.Height(v.atPixel(area.Min.X+i, y))
	}
	return heights
}

// contourAt returns the opacity of the contour line at a pixel. height and risePerPx are measured in contour intervals.
// The lighter contours fade out where they would run together.
func (v *Map) contourAt(height, risePerPx float64) float64 {
	level := math.Round(height)
	if risePerPx < 1e-5 || level == 0 {
		return 0
	}
	weight := 0.5 * geom.Clamp((1/risePerPx-2)/4, 0, 1)
	if math.Mod(level, indexContourEvery) == 0 {
		weight = 0.95
	}
	return weight * geom.Clamp(v.canvas.Scale-math.Abs(height-level)/risePerPx, 0, 1)
}

// lighting says how well the ground is lit, from -1 to 1, at every few pixels of an area. Level ground is 0.
type lighting [][]float64

const lightingPx = 4

func (v *Map) lightOver(area image.Rectangle) lighting {
	// Slopes are measured across enough ground to hide the facets of the heights, and gentle country is exaggerated.
	reachM := max(8, lightingPx/(v.PxPerM*v.canvas.Scale))
	toSun := geom.Dir(315).Scale(reachM)
	fullSlope := max(0.12, 2.2*v.steepness)

	light := make(lighting, area.Dy()/lightingPx+2)
	for y := range light {
		for x := range area.Dx()/lightingPx + 2 {
			at := v.atPixel(area.Min.X+x*lightingPx, area.Min.Y+y*lightingPx)
			fallM := v.ground.Height(at.Sub(toSun)) - v.ground.Height(at.Add(toSun))
			light[y] = append(light[y], math.Tanh(fallM/(2*reachM)/fullSlope))
		}
	}
	return light
}

func (l lighting) at(x, y int) float64 {
	col := x / lightingPx
	row := y / lightingPx
	across := float64(x%lightingPx) / lightingPx
	upper := geom.Lerp(l[row][col], l[row][col+1], across)
	lower := geom.Lerp(l[row+1][col], l[row+1][col+1], across)
	return geom.Lerp(upper, lower, float64(y%lightingPx)/lightingPx)
}

// drawContourHeights writes heights on the contours, at about even distances.
func (v *Map) drawContourHeights() {
	const apartPx = 170
	if !v.hasRelief() {
		return
	}
	font := canvas.Font{Weight: canvas.Medium, Size: 10.5}
	style := v.Style()
	apartM := apartPx / v.PxPerM
	view := v.seen(apartM)
	for y := math.Floor(view.Min.Y / apartM); y*apartM < view.Max.Y; y++ {
		for x := math.Floor(view.Min.X / apartM); x*apartM < view.Max.X; x++ {
			near := geom.V(x+0.5, y+0.5).Scale(apartM)
			if at, heightM, found := v.contourNear(near, 0.4*apartM); found {
				v.pen().write(v.ToScreen(at), font, style.Contour.Mix(style.Ink, 0.35), fmt.Sprint(heightM))
			}
		}
	}
}

// contourNear walks up or down the slope from a point to an index contour or, failing that, to any contour.
func (v *Map) contourNear(from geom.Vec, withinM float64) (at geom.Vec, heightM float64, found bool) {
	const steps = 12
	intervalM := v.contourIntervalM()
	for _, everyM := range []float64{indexContourEvery * intervalM, intervalM} {
		heightM = math.Round(v.ground.Height(from)/everyM) * everyM
		at = from
		for range steps {
			if slope := v.ground.Gradient(at); slope != (geom.Vec{}) {
				runM := (heightM - v.ground.Height(at)) / slope.Len()
				at = at.Along(slope.Unit(), geom.Clamp(runM, -withinM/4, withinM/4))
			}
		}
		isOnIt := math.Abs(v.ground.Height(at)-heightM)*v.PxPerM < v.ground.Gradient(at).Len()
		isInTheClear := v.ground.Bounds().Grow(-15/v.PxPerM).Contains(at) && !v.ground.InWater(at)
		if heightM != 0 && isOnIt && isInTheClear && at.Within(from, withinM) {
			return at, heightM, true
		}
	}
	return at, 0, false
}
