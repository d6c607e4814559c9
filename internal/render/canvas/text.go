package canvas

import (
	"image"
	"image/draw"
	"math"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"hotwash/internal/base/geom"
)

// Weight picks one of the Go fonts, which cover Latin, Greek and Cyrillic.
type Weight int

// The weights.
const (
	Regular Weight = iota
	Medium
	Bold
	Italic
	Mono
	MonoBold
)

// Font is a weight at a size in logical pixels.
type Font struct {
	Weight Weight
	Size   float64
	// Spacing is added between letters.
	Spacing float64
}

// Leading returns the distance between lines of the font.
func (f Font) Leading() float64 { return math.Round(f.Size * 1.42) }

// subpixels is how many positions within a pixel each glyph is drawn for.
const subpixels = 4

type glyph struct {
	advance float64
	masks   [subpixels]*image.Alpha
}

type faceKey struct {
	weight Weight
	sizePx float64
}

type face struct {
	font.Face
	glyphs map[rune]*glyph
}

var faces = struct {
	sync.Mutex
	loaded map[faceKey]*face
}{loaded: map[faceKey]*face{}}

// faceFor returns the face for a weight and a size, and loads it on first use. The caller must hold the lock on faces.
// The fonts are built in, so a failure to load one is a bug.
func faceFor(key faceKey) *face {
	if faces.loaded[key] == nil {
		ttf := [...][]byte{
			goregular.TTF,
			gomedium.TTF,
			gobold.TTF,
			goitalic.TTF,
			gomono.TTF,
			gomonobold.TTF,
		}[key.weight]
		parsed, err := opentype.Parse(ttf)
		if err != nil {
			panic(err)
		}
		sized, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: key.sizePx, DPI: 72})
		if err != nil {
			panic(err)
		}
		faces.loaded[key] = &face{sized, map[rune]*glyph{}}
	}
	return faces.loaded[key]
}

func (f *face) glyph(r rune) *glyph {
	if g := f.glyphs[r]; g != nil {
		return g
	}
	g := &glyph{}
	for i := range g.masks {
		area, mask, from, advance, _ := f.Glyph(fixed.Point26_6{X: fixed.Int26_6(64 * i / subpixels)}, r)
		g.advance = float64(advance) / 64
		g.masks[i] = image.NewAlpha(area)
		if mask != nil {
			draw.Draw(g.masks[i], area, mask, from, draw.Src)
		}
	}
	f.glyphs[r] = g
	return g
}

// eachGlyph visits a string's glyphs with their offsets in real pixels, and returns its logical width.
func (c *Canvas) eachGlyph(f Font, text string, visit func(g *glyph, x float64)) float64 {
	faces.Lock()
	defer faces.Unlock()
	face := faceFor(faceKey{f.Weight, f.Size * c.Scale})
	x := 0.0
	for _, r := range norm.NFC.String(text) {
		g := face.glyph(max(r, ' '))
		visit(g, x)
		x += g.advance + f.Spacing*c.Scale
	}
	return x / c.Scale
}

// Width measures a string.
func (c *Canvas) Width(f Font, text string) float64 {
	return c.eachGlyph(f, text, func(*glyph, float64) {})
}

// Text draws a string, and returns its width. The point at is on the string's left edge, half way up its capitals.
func (c *Canvas) Text(at geom.Vec, f Font, col Colour, text string) float64 {
	const (
		halfCapHeight = 0.36 // as a share of the font's size
		bias          = 1e4  // keeps x positive, so that Modf rounds it down
	)
	baseline := int(math.Round((at.Y + f.Size*halfCapHeight) * c.Scale))
	return c.eachGlyph(f, text, func(g *glyph, x float64) {
		whole, fraction := math.Modf(at.X*c.Scale + x + bias)
		c.stencil(g.masks[int(fraction*subpixels)], image.Pt(int(whole)-bias, baseline), col)
	})
}

// Left draws a string at the left of a rectangle, shortened if it does not fit. It returns its width.
func (c *Canvas) Left(r Rect, f Font, col Colour, text string) float64 {
	return c.Text(geom.V(r.X, r.Centre().Y), f, col, c.Fit(f, text, r.W))
}

// Right is like Left, but aligns the string with the right of the rectangle.
func (c *Canvas) Right(r Rect, f Font, col Colour, text string) float64 {
	text = c.Fit(f, text, r.W)
	return c.Text(geom.V(r.Right()-c.Width(f, text), r.Centre().Y), f, col, text)
}

// Centred draws a string about a point.
func (c *Canvas) Centred(at geom.Vec, f Font, col Colour, text string) {
	c.Text(at.Sub(geom.V(c.Width(f, text)/2, 0)), f, col, text)
}

// Fit shortens a string to a width, with an ellipsis.
func (c *Canvas) Fit(f Font, text string, width float64) string {
	if c.Width(f, text) <= width+0.01 {
		return text
	}
	head, _ := c.split(f, text, width-c.Width(f, "…"))
	if head == "" {
		return ""
	}
	return strings.TrimSpace(head) + "…"
}

// split cuts a string where it passes a width.
func (c *Canvas) split(f Font, text string, width float64) (head, tail string) {
	runes := []rune(norm.NFC.String(text))
	n := 0
	c.eachGlyph(f, text, func(g *glyph, x float64) {
		if x+g.advance <= width*c.Scale {
			n++
		}
	})
	return string(runes[:n]), string(runes[n:])
}

// Wrap breaks text into lines of at most a width, between words where it can.
func (c *Canvas) Wrap(f Font, text string, width float64) []string {
	var lines []string
	for rest := strings.Join(strings.Fields(text), " "); rest != ""; {
		head, tail := c.split(f, rest, max(width, 2*f.Size))
		space := strings.LastIndexByte(head, ' ')
		if tail != "" && tail[0] != ' ' && space > 0 {
			tail = head[space:] + tail
			head = head[:space]
		}
		lines = append(lines, head)
		rest = strings.TrimLeft(tail, " ")
	}
	return lines
}
