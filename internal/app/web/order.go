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

// WriteOrder writes the operation order, the map with the plan sketched on it, and the matrix. It holds nothing that
// the trainee is not told.
func WriteOrder(w io.Writer, b *game.Briefing, m order.Matrix) error {
	plan, _ := b.Read(m) // a cell with a mistake is printed as it stands, and not sketched
	brief := &b.Scenario().Brief
	return orderLayout.Execute(w, struct {
		*scenario.Brief
		Plan   order.Matrix
		Ground template.URL
	}{brief, m, inline(map2d.Ground(b.Ground(plan), 1600, func(v *map2d.Map) {
		v.DrawSuspects(brief.Suspected)
		v.DrawSketch(b.Sketch(plan), "", -1)
	}))})
}
