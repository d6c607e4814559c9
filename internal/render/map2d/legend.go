package map2d

import (
	"fmt"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// legendEntry is a sign and its meaning.
type legendEntry struct {
	meaning string
	draw    func(p pen, sample canvas.Rect)
}

const (
	legendWidth   = 284.0
	legendRowH    = 22.0
	legendColumns = 2
)

// LegendBox returns where the legend goes, which is at the bottom right, clear of the map's buttons.
func (v *Map) LegendBox() canvas.Rect {
	const (
		fromRight  = 52
		fromBottom = 52
	)
	rows := (len(v.legend()) + legendColumns - 1) / legendColumns
	height := float64(rows)*legendRowH + 2*theme.Gap
	return canvas.Rect{
		X: v.Area.Right() - fromRight - legendWidth,
		Y: v.Area.Bottom() - fromBottom - height,
		W: legendWidth,
		H: height,
	}
}

func (v *Map) drawLegend() {
	box := v.LegendBox()
	v.canvas.Round(box, theme.Corner, theme.Window.Fade(0.94))
	rows := box.Inset(theme.Gap, theme.Gap)
	p := pen{Canvas: v.canvas, MapStyle: v.Style(), pxPerM: 1}
	for entries := range slices.Chunk(v.legend(), legendColumns) {
		row := rows.CutTop(legendRowH)
		for _, e := range entries {
			cell := row.CutLeft(rows.W / legendColumns)
			sample := cell.CutLeft(32).Tall(18)
			p.Fill(sample, p.Ground)
			p.Within(sample, func() { e.draw(p, sample) })
			cell.CutLeft(6)
			p.Left(cell, theme.Caption, theme.Text, e.meaning)
		}
	}
}

// legend lists the signs that this map uses.
func (v *Map) legend() (entries []legendEntry) {
	m := v.ground
	add := func(used bool, meaning string, draw func(pen, canvas.Rect)) {
		if used {
			entries = append(entries, legendEntry{meaning: meaning, draw: draw})
		}
	}
	isTrack := func(r terrain.Road) bool { return r.Width < minRoadWidthM }
	isRoad := func(r terrain.Road) bool { return !isTrack(r) }
	add(slices.ContainsFunc(m.Roads, isRoad), "Road", roadSample(5))
	add(slices.ContainsFunc(m.Roads, isTrack), "Track or path", roadSample(2.9))
	add(len(m.Buildings) > 0, "Building", func(p pen, r canvas.Rect) { p.Fill(r.Inset(8, 4), p.Building) })
	add(len(m.Walls) > 0, "Wall", func(p pen, r canvas.Rect) { p.wall(across(r), 2) })
	for _, f := range terrain.LineFeatures {
		used := slices.ContainsFunc(m.Lines, func(l terrain.Line) bool { return l.Feature == f })
		add(used, text.Capital(string(f)), func(p pen, r canvas.Rect) { p.line(f, across(r), f.Traits().WidthM) })
	}

	add(len(m.Woods) > 0, "Trees", areaSample(terrain.FeatureTrees))
	for _, f := range terrain.PatchFeatures {
		used := slices.ContainsFunc(m.Patches, func(p terrain.Patch) bool { return p.Feature == f })
		add(used, text.Capital(string(f)), areaSample(f))
	}
	add(len(m.Waters) > 0, "Deep water", areaSample(terrain.FeatureWater))

	isBunker := func(pit terrain.Pit) bool { return pit.Roofed }
	add(slices.ContainsFunc(m.Pits, isBunker), "Bunker", func(p pen, r canvas.Rect) {
		p.pit(r.Centre(), terrain.Pit{Roofed: true})
	})
	isMines := func(o *terrain.Obstacle) bool { return !o.IsWire() }
	add(slices.ContainsFunc(v.works.Obstacles, (*terrain.Obstacle).IsWire), "Wire", func(p pen, r canvas.Rect) {
		p.wire(across(r))
	})
	add(slices.ContainsFunc(v.works.Obstacles, isMines), "Mines", func(p pen, r canvas.Rect) {
		p.minefield(geom.Around(r.Centre(), r.H/3).Polygon(), r)
	})

	isHilltop := func(mark terrain.Mark) bool { return mark.Feature == terrain.FeatureHill }
	add(slices.ContainsFunc(m.Marks, isHilltop), "Hilltop", func(p pen, r canvas.Rect) { p.hilltop(r.Centre()) })
	add(v.hasRelief(), fmt.Sprintf("Contours, %g m", v.contourIntervalM()), func(p pen, r canvas.Rect) {
		p.Path(across(r), 1.2, p.Contour)
	})
	add(v.Going != "", "Slow for "+string(v.Going), tintSample(slowGo))
	add(v.Going != "", "Bars "+string(v.Going), tintSample(noGo))
	return entries
}

// across returns a horizontal line through the middle of a rectangle.
func across(r canvas.Rect) geom.Path {
	return geom.Path{geom.V(r.X, r.Centre().Y), geom.V(r.Right(), r.Centre().Y)}
}

func roadSample(widthM float64) func(pen, canvas.Rect) {
	return func(p pen, r canvas.Rect) {
		p.roadEdge(across(r), widthM)
		p.road(across(r), widthM)
	}
}

func areaSample(f terrain.Feature) func(pen, canvas.Rect) {
	return func(p pen, r canvas.Rect) {
		p.Fill(r, p.fillOf(f))
		for _, offset := range []geom.Vec{{X: -9, Y: 4}, {Y: -2}, {X: 9, Y: 4}} {
			p.plant(f, r.Centre().Add(offset), plantPx, 0.3)
		}
	}
}

func tintSample(tint canvas.Colour) func(pen, canvas.Rect) {
	return func(p pen, r canvas.Rect) { p.Fill(r, tint.Fade(overlayOpacity)) }
}
