package software

import (
	"encoding/binary"
	"image"
	"math"

	"hotwash/internal/render/drawlist"
)

// tile is one part of the picture, with its depth buffer. near holds the nearness of what each pixel shows, which is
// zero for the sky.
type tile struct {
	area   image.Rectangle
	colour [tileH][tileW]pixel
	near   [tileH][tileW]float32
}

// draw fills the n-th tile with what every core has listed under it.
func (t *tile) draw(j *job, n int, cores []*core, into *image.RGBA) {
	corner := image.Pt(n%j.cols*tileW, n/j.cols*tileH)
	picture := image.Rect(0, 0, j.Camera.Width, j.Camera.Height)
	t.area = image.Rect(0, 0, tileW, tileH).Add(corner).Intersect(picture)
	clear(t.near[:])
	hazed := false
	for _, c := range cores {
		for _, i := range c.bins[n] {
			if c.triangles[i].layer == drawlist.Veil && !hazed {
				t.addAir(j)
				hazed = true
			}
			t.fill(&c.triangles[i])
		}
	}
	if !hazed {
		t.addAir(j)
	}
	for y := range t.area.Dy() {
		out := into.Pix[into.PixOffset(into.Rect.Min.X+corner.X, into.Rect.Min.Y+corner.Y+y):][:4*t.area.Dx()]
		for x, p := range t.colour[y][:t.area.Dx()] {
			binary.LittleEndian.PutUint32(out[4*x:4*x+4], p|0xFF000000)
		}
	}
}

// mix blends from toward to by share/256, and clears the top byte. It blends red and blue in one multiplication.
func mix(from, to pixel, share uint32) pixel {
	keep := 256 - share
	return (from&0xFF00FF*keep+to&0xFF00FF*share)>>8&0xFF00FF | (from&0xFF00*keep+to&0xFF00*share)>>8&0xFF00
}

// addAir puts haze over what has been drawn, and sky where nothing has.
func (t *tile) addAir(j *job) {
	haze := pixelOf(j.Air.Haze)
	for y := range t.area.Dy() {
		sky := j.sky[t.area.Min.Y+y]
		colours := &t.colour[y]
		for x, near := range &t.near[y] {
			bits := math.Float32bits(near)
			if bits == 0 {
				colours[x] = sky
			} else if share := j.haze[bits>>hazeShift]; share > 0 {
				colours[x] = mix(colours[x], haze, uint32(share))
			}
		}
	}
}

// fill draws the part of a triangle that is in the tile, a row at a time.
func (t *tile) fill(tri *triangle) {
	// The long edge runs from the top corner to the bottom one. The middle corner splits the triangle into two halves,
	// each with its own short edge.
	longSlope := (tri.x[2] - tri.x[0]) / (tri.y[2] - tri.y[0])
	for half := range 2 {
		shortSlope := (tri.x[half+1] - tri.x[half]) / (tri.y[half+1] - tri.y[half])
		first := max(t.area.Min.Y, firstPixel(tri.y[half]))
		end := min(t.area.Max.Y, firstPixel(tri.y[half+1]))
		for y := first; y < end; y++ {
			mid := float32(y) + 0.5
			x0 := firstPixel(tri.x[0] + longSlope*(mid-tri.y[0]))
			x1 := firstPixel(tri.x[half] + shortSlope*(mid-tri.y[half]))
			x0, x1 = max(t.area.Min.X, min(x0, x1)), min(t.area.Max.X, max(x0, x1))
			if x0 >= x1 {
				continue
			}
			near := tri.near + tri.nearX*(float32(x0)+0.5-tri.x[0]) + tri.nearY*(mid-tri.y[0])
			row := y - t.area.Min.Y
			x0 -= t.area.Min.X
			x1 -= t.area.Min.X
			tri.span(t.colour[row][x0:x1], t.near[row][x0:x1], near)
		}
	}
}

// span draws a horizontal run of pixels. near is the triangle's nearness at the first of them.
func (tri *triangle) span(colours []pixel, nears []float32, near float32) {
	col, step := tri.colour, tri.nearX
	colours = colours[:len(nears)]
	switch tri.layer {
	case drawlist.Decal:
		for i, there := range nears {
			if near > there && there > 0 {
				colours[i] = col
			}
			near += step
		}
	case drawlist.Shadow:
		for i, there := range nears {
			if near > there {
				colours[i] = mix(colours[i], 0, colours[i]>>24)
			}
			near += step
		}
	case drawlist.Veil:
		for i, there := range nears {
			if near > there {
				colours[i] = mix(colours[i], col, col>>24)
			}
			near += step
		}
	default:
		for i, there := range nears {
			if near > there {
				colours[i], nears[i] = col, near
			}
			near += step
		}
	}
}
