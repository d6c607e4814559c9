// Package software is the default renderer: a tiled z-buffer in plain Go, on all cores.
//
// A picture takes two passes. In the first, each core places, lights and clips
// its share of the triangles, and lists them under the tiles that they touch.
// In the second, cores take tiles, each small enough to stay in the cache.
package software

import (
	"image"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/geom3d"
)

const (
	tileW = 320
	tileH = 48
)

// Renderer implements drawlist.Renderer. Its zero value is ready, and it keeps its memory from one picture to the next.
type Renderer struct {
	cores []*core
	job   job
}

// core is one goroutine's work.
type core struct {
	setup
	tile
}

// job is the picture being drawn.
type job struct {
	*drawlist.List
	cols, rows int
	sky        []pixel // by row
	haze       hazeTable
}

// pixel is red, green and blue from the low byte up, and in the top byte how much a shadow would darken it.
type pixel = uint32

func pixelOf(c geom3d.Colour) pixel { return pixel(c>>16 | c&0xFF00 | c&0xFF<<16) }

// hazeTable gives the amount of haze, in 256ths. It is indexed by the leading bits of a nearness (1/depth) as a
// float32.
type hazeTable [1 << (32 - hazeShift)]uint8

const hazeShift = 18

// Draw implements drawlist.Renderer.
func (r *Renderer) Draw(list *drawlist.List, into *image.RGBA) error {
	for len(r.cores) < runtime.GOMAXPROCS(0) {
		r.cores = append(r.cores, &core{})
	}
	j := &r.job
	j.begin(list)
	share := list.Faces()/len(r.cores) + 1
	r.onAllCores(func(i int, c *core) { c.prepare(j, i*share, (i+1)*share) })
	var taken atomic.Int32
	r.onAllCores(func(_ int, c *core) {
		for n := int(taken.Add(1)) - 1; n < j.cols*j.rows; n = int(taken.Add(1)) - 1 {
			c.draw(j, n, r.cores, into)
		}
	})
	return nil
}

func (r *Renderer) onAllCores(work func(int, *core)) {
	var all sync.WaitGroup
	for i, c := range r.cores[1:] {
		all.Go(func() { work(i+1, c) })
	}
	work(0, r.cores[0])
	all.Wait()
}

func (j *job) begin(list *drawlist.List) {
	const farthestM = 1e5
	c := &list.Camera
	j.cols = (c.Width + tileW - 1) / tileW
	j.rows = (c.Height + tileH - 1) / tileH
	j.sky = j.sky[:0]
	j.List = list
	for row := range c.Height {
		j.sky = append(j.sky, pixelOf(list.Air.Sky(c, row)))
	}
	for i := math.Float32bits(1/farthestM) >> hazeShift; i < math.Float32bits(1)>>hazeShift; i++ {
		middle := math.Float32frombits(i<<hazeShift | 1<<(hazeShift-1)) // of the nearnesses that share this entry
		j.haze[i] = uint8(255 * list.Air.Hazed(1/middle))
	}
}
