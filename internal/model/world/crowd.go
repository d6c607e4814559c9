package world

import (
	"iter"

	"hotwash/internal/base/geom"
)

const (
	crowdCellM = 8.0
	nowhere    = -1
)

// crowdIndex keeps a linked list of the entities in each square of the map.
type crowdIndex struct {
	cols, rows int
	first      []*Entity
}

func newCrowdIndex(size geom.Vec) crowdIndex {
	cols := int(size.X/crowdCellM) + 1
	rows := int(size.Y/crowdCellM) + 1
	return crowdIndex{cols: cols, rows: rows, first: make([]*Entity, cols*rows)}
}

// cellOf returns the square that a point is in, or the nearest if it is off the map.
func (c *crowdIndex) cellOf(p geom.Vec) (x, y int) {
	x = max(0, min(c.cols-1, int(p.X/crowdCellM)))
	y = max(0, min(c.rows-1, int(p.Y/crowdCellM)))
	return x, y
}

// move files an entity under the square that it is now in.
func (c *crowdIndex) move(e *Entity) {
	if e.IsDrone() {
		return
	}

	x, y := c.cellOf(e.Pos.Vec)
	cell := int32(y*c.cols + x)
	if cell == e.filed.cell {
		return
	}
	if e.filed.cell != nowhere {
		link := &c.first[e.filed.cell]
		for *link != e {
			link = &(*link).filed.nextInCell
		}
		*link = e.filed.nextInCell
	}
	e.filed.cell = cell
	e.filed.nextInCell = c.first[cell]
	c.first[cell] = e
}

// Near yields everyone within a distance of a point on the map, on any floor. It leaves out drones.
func (w *World) Near(at geom.Vec, radiusM float64) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		c := &w.crowd
		reach := geom.V(radiusM, radiusM)
		x0, y0 := c.cellOf(at.Sub(reach))
		x1, y1 := c.cellOf(at.Add(reach))
		for y := y0; y <= y1; y++ {
			for _, first := range c.first[y*c.cols+x0 : y*c.cols+x1+1] {
				for e := first; e != nil; e = e.filed.nextInCell {
					if e.Pos.Within(at, radiusM) && !yield(e) {
						return
					}
				}
			}
		}
	}
}
