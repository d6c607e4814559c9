package canvas

import "hotwash/internal/base/geom"

// Rect is a rectangle, with y running down. The Cut methods lay a screen out by taking pieces off it.
type Rect struct{ X, Y, W, H float64 }

// Around returns a rectangle of a size with its centre at a point.
func Around(centre geom.Vec, w, h float64) Rect {
	return Rect{centre.X - w/2, centre.Y - h/2, w, h}
}

// Right returns the x of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Centre returns the middle.
func (r Rect) Centre() geom.Vec { return geom.V(r.X+r.W/2, r.Y+r.H/2) }

// Contains reports whether a point is inside.
func (r Rect) Contains(p geom.Vec) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

// Overlaps reports whether two rectangles share any area.
func (r Rect) Overlaps(o Rect) bool {
	return r.X < o.Right() && o.X < r.Right() && r.Y < o.Bottom() && o.Y < r.Bottom()
}

// Inset returns the rectangle with a margin taken off both sides, and another off the top and bottom.
func (r Rect) Inset(x, y float64) Rect {
	return Rect{r.X + x, r.Y + y, max(0, r.W-2*x), max(0, r.H-2*y)}
}

// Tall returns the rectangle at another height, about the same middle.
func (r Rect) Tall(h float64) Rect { return r.Inset(0, (r.H-h)/2) }

// CutLeft takes a piece off the left and returns it.
func (r *Rect) CutLeft(w float64) Rect {
	w = min(w, r.W)
	r.X += w
	r.W -= w
	return Rect{r.X - w, r.Y, w, r.H}
}

// CutRight takes a piece off the right and returns it.
func (r *Rect) CutRight(w float64) Rect {
	w = min(w, r.W)
	r.W -= w
	return Rect{r.Right(), r.Y, w, r.H}
}

// CutTop takes a piece off the top and returns it.
func (r *Rect) CutTop(h float64) Rect {
	h = min(h, r.H)
	r.Y += h
	r.H -= h
	return Rect{r.X, r.Y - h, r.W, h}
}

// CutBottom takes a piece off the bottom and returns it.
func (r *Rect) CutBottom(h float64) Rect {
	h = min(h, r.H)
	r.H -= h
	return Rect{r.X, r.Bottom(), r.W, h}
}
