package missions

import (
	"slices"

	"hotwash/internal/model/terrain"
)

var graphicKinds = func() (kinds []string) {
	for _, g := range terrain.Graphics {
		kinds = append(kinds, string(g))
	}
	return kinds
}()

// addGraphic draws one of a mission's control measures on its map, where orders can name it.
func (r *mapReader) addGraphic(e entry) {
	var mark terrain.Mark
	switch terrain.Graphic(e.kind).Kind() {
	case terrain.KindArea:
		mark = r.area(e)
	case terrain.KindPoint:
		mark = r.point(e)
	default:
		for _, v := range e.List() {
			mark.Path = append(mark.Path, r.spot(e.Fields, "each corner", v))
		}
		mark.Path = slices.Compact(mark.Path)
		if len(mark.Path) < 2 {
			e.Fail("it needs at least 2 different corners")
		}
		mark.Name, mark.At = r.name(e.Fields), mark.Path.At(mark.Path.Len()/2)
	}
	mark.Graphic = terrain.Graphic(e.kind)
	r.Draw(mark)
}
