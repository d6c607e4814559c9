package web

import (
	_ "embed"
	"html/template"
	"io"

	"hotwash/game"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/render/map2d"
)

//go:embed order.html
var orderMarkup string

var orderLayout = template.Must(template.New("order").Parse(orderMarkup))

// WriteOrder writes a page with the operation order, the map with the plan sketched on it, and the matrix. The page
// reveals nothing that the trainee is not told.
func WriteOrder(w io.Writer, b *game.Briefing, m order.Matrix) error {
	plan, _ := b.Read(m) // a cell with a mistake is printed as it stands, and not sketched
	brief := &b.Scenario().Brief
	const (
		mapSidePx = 1600
		// No cell of the matrix is highlighted in the sketch.
		noUnit, noPhase = "", -1
	)
	sketched := map2d.Ground(b.Ground(plan), mapSidePx, func(v *map2d.Map) {
		v.DrawSuspects(brief.Suspected)
		v.DrawArrows(brief.Sketch)
		v.DrawSketch(b.Sketch(plan), noUnit, noPhase)
	})
	return orderLayout.Execute(w, struct {
		*scenario.Brief
		Plan   order.Matrix
		Ground template.URL
	}{brief, m, dataURL(sketched)})
}
