package plan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hotwash/ai/knowledge"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// organisation is the state of the tree of units.
type organisation struct {
	open map[string]bool
	// picked is the unit last clicked in the tree, for as long as the cursor stays in the row that it was in then.
	picked, pickedIn string
}

func (s *Screen) selected() *knowledge.Unit {
	name := s.unit()
	if s.picked != "" && s.pickedIn == name {
		name = s.picked
	}
	all := s.company.All()
	return all[max(0, slices.IndexFunc(all, func(u *knowledge.Unit) bool { return text.Same(u.Name, name) }))]
}

func (s *Screen) rowOf(unit string) int {
	return slices.IndexFunc(s.matrix.Rows, func(r order.Row) bool { return text.Same(r.Unit, unit) })
}

func (s *Screen) drawOrganisation(f *widget.Frame, area canvas.Rect) {
	f.Heading(&area, "Task organisation", text.Count(soldiers(s.company), "soldier"))
	buttons := area.CutTop(80).Inset(theme.Pad, 0)
	selected := s.selected() // at the top, where a new row does not move them
	f.Scroll("units", area, func(rows *canvas.Rect) { s.drawUnit(f, rows, s.company, selected, 0) })
	s.drawRegrouping(f, buttons, selected)
}

func soldiers(u *knowledge.Unit) int {
	n := len(u.People())
	for _, part := range u.All() {
		n -= int(event.Truth(part.Echelon == event.Vehicle))
	}
	return n
}

func (s *Screen) drawUnit(f *widget.Frame, rows *canvas.Rect, u, selected *knowledge.Unit, depth float64) {
	row := rows.CutTop(26)
	ink := theme.Text
	if u == selected {
		ink = theme.Focus
		f.Fill(row, theme.Selected)
		f.Fill(canvas.Rect{X: row.X, Y: row.Y, W: 3, H: row.H}, theme.Focus)
	}
	inside := row.Inset(12, 0)
	inside.CutLeft(depth * 16)
	arrow := inside.CutLeft(18)
	icon := theme.Closed
	if s.open[u.Name] {
		icon = theme.Opened
	}
	if len(u.Parts) > 0 {
		icon(f.Canvas, arrow.Centre(), theme.Secondary)
	}
	theme.Unit(f.Canvas, inside.CutLeft(26).Centre().Add(geom.V(0, 2)), 5.5, event.Blue, theme.Kind(u.Echelon, s.source.Scenario().PlatformOf(u.Name)), false)
	size := strconv.Itoa(soldiers(u))
	help := fmt.Sprintf("%s, led by %s.", u.Name, s.names[u.People()[0]])
	for _, v := range s.briefing.Scenario().Forces {
		if u.Echelon == event.Vehicle && v.Side == event.Blue && v.Name == u.Name {
			size = v.Platform.Name
			help = fmt.Sprintf("%s, a %s.", u.Name, v.Platform.Name)
			if v.Seats > 0 {
				size = text.Count(v.Seats, "seat")
			}
		}
	}
	inside.CutRight(f.Right(inside.Inset(4, 0), theme.Body, theme.Secondary, size) + theme.Gap)
	name := u.Name
	if u.Parent != nil {
		name = strings.TrimPrefix(name, u.Parent.Name+"/")
	}
	f.Left(inside.Inset(4, 0), theme.Label, ink, panel.Abbreviate(f, theme.Label, name, inside.W-8))
	if f.Click(arrow) {
		s.open[u.Name] = !s.open[u.Name]
	}
	if s.after(f.Pressable("units:"+u.Name, row, help)) {
		if u == selected || u.Echelon == event.Platoon {
			s.open[u.Name] = u != selected || !s.open[u.Name]
		}
		if i := s.rowOf(u.Name); i >= 0 {
			s.jumpTo(panel.Cell{Row: i, Phase: s.cursor.Phase})
		}
		s.picked = u.Name
		s.pickedIn = s.unit()
	}
	for _, part := range u.Parts {
		if s.open[u.Name] {
			s.drawUnit(f, rows, part, selected, depth+1)
		}
	}
}

// drawRegrouping draws the buttons that give the selected unit a row, or move it into a new unit.
func (s *Screen) drawRegrouping(f *widget.Frame, area canvas.Rect, u *knowledge.Unit) {
	press := func(r canvas.Rect, b widget.Button) bool { return s.after(f.Button(r.Tall(theme.ControlHeight), b)) }
	if press(area.CutTop(36), widget.Button{
		Label: "Give it a row", Key: "Ctrl+R", Help: "Add a row for " + u.Name + ". A sub-unit leaves its parent at its first order, until told to rejoin.",
		Unavailable: unless(s.rowOf(u.Name) < 0 && u.Parent != nil, "Select a unit that has no row."),
	}) {
		s.change(func(m *order.Matrix) { addRow(m, u.Name) })
		s.jumpTo(panel.Cell{Row: len(s.matrix.Rows) - 1})
	}
	latest, taken := -1, false
	for i, r := range s.matrix.Rows {
		if r.MadeOf != "" {
			latest = i
			taken = taken || u.Parent != nil && text.Same(r.Unit, u.Parent.Name)
		}
	}
	immovable := unless(u.Pool != 0 && u.Echelon != event.Platoon && u.Echelon != event.Vehicle && !taken, "Select a squad or team that is still with its own platoon.")
	if press(area.CutLeft(area.W/2-4), widget.Button{Label: "New unit", Help: "Form a new unit, led by " + u.Name + ".", Unavailable: immovable}) {
		name := "Task Force"
		for n := 2; s.rowOf(name) >= 0; n++ {
			name = fmt.Sprint("Task Force ", n)
		}
		s.change(func(m *order.Matrix) { addRow(m, name).MadeOf = u.Name })
		s.open[name] = true
	}
	if immovable == "" && latest < 0 {
		immovable = "Form a new unit first."
	}
	area.CutLeft(theme.Gap)
	if press(area, widget.Button{Label: "Attach", Help: "Add " + u.Name + " to the unit that was formed last.", Unavailable: immovable}) {
		s.change(func(m *order.Matrix) { m.Rows[latest].MadeOf += " + " + u.Name })
	}
}
