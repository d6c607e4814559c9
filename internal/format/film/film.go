// Package film writes pictures as an animated GIF.
package film

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
	"time"
)

// MaxFrames keeps a film to a size that can be sent to someone.
const MaxFrames = 240

// Write writes a GIF of the given number of frames, each shown for the duration each. It calls draw for each picture,
// and all must be the same size. A frame stores only the pixels that have changed since the one before.
func Write(w io.Writer, frames int, each time.Duration, draw func(n int) (*image.RGBA, error)) error {
	// Choose the palette from the first, middle and last frames.
	var counts [1 << 15]int
	for _, n := range []int{0, frames / 2, frames - 1} {
		sample, err := draw(n)
		if err != nil {
			return err
		}
		for i := 0; i < len(sample.Pix); i += 4 {
			counts[shade(sample.Pix[i:])]++
		}
	}
	colours, nearest := paletteOf(&counts)
	film := &gif.GIF{}
	var shown []uint8
	for n := range frames {
		picture, err := draw(n)
		if err != nil {
			return err
		}
		frame := image.NewPaletted(picture.Rect, colours)
		if shown == nil {
			shown = make([]uint8, len(frame.Pix))
		}
		for i := range frame.Pix {
			index := nearest[shade(picture.Pix[4*i:])]
			if index != shown[i] {
				frame.Pix[i] = index
				shown[i] = index
			}
		}
		film.Image = append(film.Image, frame)
		film.Delay = append(film.Delay, int(each/(10*time.Millisecond))) // GIF counts in hundredths of a second
		film.Disposal = append(film.Disposal, gif.DisposalNone)
	}
	return gif.EncodeAll(w, film)
}

// shade reduces a pixel to a 15-bit colour, with five bits each of red, green and blue.
func shade(pixel []uint8) int {
	return int(pixel[0]>>3)<<10 | int(pixel[1]>>3)<<5 | int(pixel[2]>>3)
}

// colourOf returns the colour in the middle of the range that a shade stands for.
func colourOf(shade int) color.RGBA {
	return color.RGBA{R: uint8(shade>>10)<<3 | 4, G: uint8(shade>>5&31)<<3 | 4, B: uint8(shade&31)<<3 | 4, A: 255}
}

// paletteOf builds a palette from the number of pixels of each shade. The palette has a transparent colour, a 4 by 4 by
// 4 colour cube so that every shade has a fair match, and then the commonest shades. nearest gives the palette index to
// use for each shade.
func paletteOf(counts *[1 << 15]int) (colours color.Palette, nearest *[1 << 15]uint8) {
	colours = color.Palette{color.RGBA{}}
	nearest = new([1 << 15]uint8)
	for i := range uint8(64) {
		colours = append(colours, color.RGBA{R: i >> 4 * 85, G: i >> 2 & 3 * 85, B: i & 3 * 85, A: 255})
	}
	shades := make([]int, len(counts))
	for i := range shades {
		shades[i] = i
	}
	slices.SortStableFunc(shades, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	for _, s := range shades[:256-len(colours)] {
		colours = append(colours, colourOf(s))
	}
	for s := range nearest {
		nearest[s] = uint8(1 + colours[1:].Index(colourOf(s)))
	}
	return colours, nearest
}
