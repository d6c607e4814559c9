package missions

import (
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
)

// graphicKinds lists the Lua functions that make control measures.
func graphicKinds() []string {
	var kinds []string
	for _, g := range terrain.Graphics {
		kinds = append(kinds, string(g))
	}
	return kinds
}

// addGraphic draws one of a mission's control measures on its map, where orders can name it.
func (r *mapReader) addGraphic(e entry) {
	graphic := terrain.Graphic(e.kind)
	var mark terrain.Mark
	switch graphic.Kind() {
	case terrain.KindArea:
		mark = r.area(e)
	case terrain.KindPoint:
		mark = r.point(e)
	default:
		mark = r.namedLine(e)
	}
	mark.Graphic = graphic
	r.Draw(mark)
}

func (r *mapReader) namedLine(e entry) terrain.Mark {
	var path geom.Path
	for _, v := range e.List() {
		path = append(path, r.spot(e.Fields, "each corner", v))
	}
	path = slices.Compact(path)
	if len(path) < 2 {
		e.Fail("it needs at least 2 different corners")
	}
	return terrain.Mark{Name: r.name(e.Fields), At: path.At(path.Len() / 2), Path: path}
}
