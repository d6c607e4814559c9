package software

import (
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/geom3d"
)

const (
	width  = 700
	height = 200
)

// above looks straight down from 10 m at a hundred pixels a metre, with north up. Level ground is lit fully, half by
// the sun.
func above() *drawlist.List {
	list := &drawlist.List{}
	camera := drawlist.Camera{
		Eye:    geom3d.V(0, 0, 10),
		Right:  geom3d.X,
		Down:   geom3d.V(0, -1, 0),
		Ahead:  geom3d.V(0, 0, -1),
		Width:  width,
		Height: height,
		Focal:  1000,
	}
	list.Begin(camera, drawlist.Air{
		ToSun:   geom3d.Z,
		Sun:     geom3d.V(1, 1, 1),
		Ambient: geom3d.V(0.95, 0.95, 0.95),
		HazeM:   1e9,
	})
	return list
}

func square(list *drawlist.List, layer drawlist.Layer, col geom3d.Colour, x, y, z, half float32) {
	m := &geom3d.Mesh{}
	m.Sheet(col, geom3d.Z, geom3d.Ring(geom3d.V(x, y, z), geom3d.X.Scale(half), geom3d.Y.Scale(half), 4)...)
	list.Add(layer, drawlist.Item{Mesh: m, Place: geom3d.Identity, Lighting: drawlist.Glowing, Opacity: 0.5})
}

func draw(t *testing.T, list *drawlist.List) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	require.NoError(t, new(Renderer).Draw(list, img))
	return img
}

func TestASquareCoversExactlyItsPixelsOnceAcrossTiles(t *testing.T) {
	list := above()
	square(list, drawlist.Veil, 0xFF0000, -0.3, 0.2, 0, 0.5)
	img := draw(t, list)
	for y := range height {
		for x := range width {
			want := color.RGBA{A: 255}
			if image.Pt(x, y).In(image.Rect(270, 30, 370, 130)) {
				want.R = 126
			}
			require.Equal(t, want, img.RGBAAt(x, y), "at %d, %d", x, y)
		}
	}
}

func TestTheNearerShowsAndShadowsDarkenOnlyTheGroundAndOnlyOnce(t *testing.T) {
	list := above()
	square(list, drawlist.Ground, 0xC8C8C8, 0, 0, 0, 1e4)
	square(list, drawlist.Shadow, 0, 0, 0, 0, 2)
	square(list, drawlist.Shadow, 0, 1, 0, 0, 0.5)
	square(list, drawlist.Solid, 0x0000FF, -1, 0, 2, 0.1)
	square(list, drawlist.Solid, 0x00FF00, -1, 0, 1, 0.4)
	img := draw(t, list)
	cases := map[int]color.RGBA{
		20:  {R: 200, G: 200, B: 200, A: 255},
		350: {R: 100, G: 100, B: 100, A: 255},
		450: {R: 100, G: 100, B: 100, A: 255},
		225: {R: 0, G: 0, B: 255, A: 255},
		260: {R: 0, G: 255, B: 0, A: 255},
	}
	for x, want := range cases {
		assert.Equal(t, want, img.RGBAAt(x, 100), "at %d", x)
	}
}

func TestAPictureIsTheSameOnAnyNumberOfCoresWhateverCrossesTheCamera(t *testing.T) {
	list := above()
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 400 {
		m := &geom3d.Mesh{TwoSided: true}
		point := func() geom3d.Vec { return geom3d.V(r.Float32()-0.5, r.Float32()-0.5, r.Float32()).Scale(12) }
		m.Sheet(geom3d.Colour(r.Uint32()>>8), geom3d.Z, point(), point(), point().Scale(1+1e4*float32(i%2)))
		list.Add(drawlist.Layer(i)%drawlist.Layers, drawlist.Item{Mesh: m, Place: geom3d.Identity, Opacity: 0.1})
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := draw(t, list)
	runtime.GOMAXPROCS(7)
	assert.Equal(t, one.Pix, draw(t, list).Pix)
}
