package world

import "hotwash/internal/base/geom"

const (
	crowdCellM = 8.0
	nowhere    = -1
)

// crowdIndex keeps a list of the people in each square of the map.
type crowdIndex struct {
	cols, rows int
	first      []*Entity
}

func newCrowdIndex(size geom.Vec) crowdIndex {
	cols := int(size.X/crowdCellM) + 1
	rows := int(size.Y/crowdCellM) + 1
	return crowdIndex{cols, rows, make([]*Entity, cols*rows)}
}

func (c *crowdIndex) cellOf(p geom.Vec) (x, y int) {
	return max(0, min(c.cols-1, int(p.X/crowdCellM))), max(0, min(c.rows-1, int(p.Y/crowdCellM)))
}

// move files a person under the square that they are now in.
func (c *crowdIndex) move(p *Entity) {
	x, y := c.cellOf(p.Pos.Vec)
	cell := int32(y*c.cols + x)
	if cell == p.cell {
		return
	}
	if p.cell != nowhere {
		link := &c.first[p.cell]
		for *link != p {
			link = &(*link).nextInCell
		}
		*link = p.nextInCell
	}
	p.cell = cell
	p.nextInCell = c.first[cell]
	c.first[cell] = p
}
