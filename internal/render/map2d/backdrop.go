package map2d

import (
	"image"
	"math"

	"hotwash/internal/base/geom"
	"hotwash/internal/render/canvas"
)

const (
	tilePx   = 256
	maxTiles = 256
)

// backdrop caches the drawing of everything that does not move, so that most frames only copy it.
type backdrop struct {
	tiles   map[image.Point]*image.RGBA
	tilesOf tilesKey
	// layer is the tiles joined into one picture, with the fog applied. layerOf says what it was drawn for.
	layer   *canvas.Canvas
	layerOf layerKey
}

type tilesKey struct {
	pxPerM, canvasScale float64
	paper               bool
	going               Going
}

type layerKey struct {
	view       image.Rectangle // in real pixels from the map's south-west corner
	fog        *Fog
	fogVersion int
}

func (v *Map) drawBackdrop(fog *Fog) {
	c := v.canvas
	wanted := tilesKey{pxPerM: v.PxPerM, canvasScale: c.Scale, paper: v.Paper, going: v.Going}
	if wanted != v.tilesOf || len(v.tiles) > maxTiles {
		v.tiles = map[image.Point]*image.RGBA{}
		v.tilesOf = wanted
		v.layerOf = layerKey{}
	}
	area := c.Pixels(v.Area)
	if v.layer == nil || v.layer.Image.Rect.Size() != area.Size() {
		v.layer = canvas.NewCanvas(area.Dx(), area.Dy(), 1)
		v.layerOf = layerKey{}
	}

	corner := v.ToMap(geom.V(v.Area.X, v.Area.Y)).Scale(v.PxPerM * c.Scale)
	cornerPx := image.Pt(int(math.Round(corner.X)), int(math.Round(-corner.Y)))
	key := layerKey{view: area.Sub(area.Min).Add(cornerPx)}
	if fog != nil {
		key.fog = fog
		key.fogVersion = fog.version
	}
	if key != v.layerOf {
		v.layerOf = key
		v.composeLayer()
	}
	c.Copy(v.layer.Image, area.Min)
}

func (v *Map) composeLayer() {
	view := v.layerOf.view
	west := int(math.Floor(float64(view.Min.X) / tilePx))
	north := int(math.Floor(float64(view.Min.Y) / tilePx))
	for y := north; y*tilePx < view.Max.Y; y++ {
		for x := west; x*tilePx < view.Max.X; x++ {
			v.layer.Copy(v.tile(image.Pt(x, y)), image.Pt(x, y).Mul(tilePx).Sub(view.Min))
		}
	}
	if fog := v.layerOf.fog; fog != nil {
		fog.darken(v.layer.Image, view.Min, v.PxPerM*v.canvas.Scale)
	}
}

func (v *Map) tile(index image.Point) *image.RGBA {
	if v.tiles[index] == nil {
		c := canvas.NewCanvas(tilePx, tilePx, v.canvas.Scale)
		centre := geom.V(float64(index.X)+0.5, -float64(index.Y)-0.5).Scale(tilePx / (v.PxPerM * c.Scale))
		piece := &Map{
			Look:      v.Look,
			Area:      c.Bounds(),
			Centre:    centre,
			PxPerM:    v.PxPerM,
			ground:    v.ground,
			steepness: v.steepness,
			canvas:    c,
		}
		piece.drawGround()
		v.tiles[index] = c.Image
	}
	return v.tiles[index]
}
