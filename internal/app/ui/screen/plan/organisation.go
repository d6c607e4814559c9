package plan

import (
	"cmp"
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
	// picked is the unit that was last clicked in the tree, and pickedIn is the unit of the cursor's row at the time.
	// The pick holds only while the cursor is in that row.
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
	buttons := area.CutTop(36).Inset(theme.Pad, 0) // at the top, where a new row does not move them
	selected := s.selected()
	f.Scroll("units", area, func(rows *canvas.Rect) { s.drawUnit(f, rows, s.company, selected, 0) })
	s.drawRegrouping(f, buttons, selected)
}

// soldiers counts a unit's people, without its vehicles.
func soldiers(u *knowledge.Unit) int {
	n := len(u.People())
	for _, part := range u.All() {
		if part.Echelon == event.Vehicle {
			n--
		}
	}
	return n
}

// drawUnit draws a unit's row of the tree and, if it is open, those of its parts.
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
	if len(u.Parts) > 0 && s.open[u.Name] {
		theme.Opened(f.Canvas, arrow.Centre(), theme.Secondary)
	} else if len(u.Parts) > 0 {
		theme.Closed(f.Canvas, arrow.Centre(), theme.Secondary)
	}
	panel.Symbol(s.force, u.Name).Draw(f.Canvas, inside.CutLeft(26).Centre().Add(geom.V(0, 2)), 5.5)

	size, help := s.describe(u)
	inside.CutRight(f.Right(inside.Inset(4, 0), theme.Body, theme.Secondary, size) + theme.Gap)
	name := u.Name
	if u.Parent != nil {
		name = strings.TrimPrefix(name, u.Parent.Name+"/")
	}
	f.Left(inside.Inset(4, 0), theme.Label, ink, panel.Abbreviate(f, theme.Label, name, inside.W-8))

	if f.Click(arrow) {
		s.open[u.Name] = !s.open[u.Name]
	}
	if s.commitIf(f.Pressable("units:"+u.Name, row, help)) {
		s.pick(u, selected)
	}
	if f.Focused("units:" + u.Name) {
		if step := f.Step("Left", "Right"); step != 0 {
			s.open[u.Name] = step > 0
		}
	}
	if u == selected && u.Parent != nil {
		s.drawHoldings(f, rows, u)
	}
	if s.open[u.Name] {
		for _, part := range u.Parts {
			s.drawUnit(f, rows, part, selected, depth+1)
		}
	}
}

func (s *Screen) drawHoldings(f *widget.Frame, rows *canvas.Rect, u *knowledge.Unit) {
	table := rows.Inset(theme.Pad, 2)
	panel.Holdings(f, &table, s.force.Issued(s.force.Unit(u.Name)))
	rows.CutTop(table.Y - rows.Y)
}

func (s *Screen) describe(u *knowledge.Unit) (size, help string) {
	for _, v := range s.briefing.Scenario().Forces {
		if u.Echelon != event.Vehicle || v.Side != event.Blue || v.Name != u.Name {
			continue
		}
		help = fmt.Sprintf("%s, a %s.", u.Name, v.Platform.Name)
		if v.Seats > 0 {
			return text.Count(v.Seats, "seat"), help
		}
		return v.Platform.Name, help
	}
	if u.IsFleet() {
		return text.Count(len(u.Parts), "vehicle"), u.Name + "."
	}
	return strconv.Itoa(soldiers(u)), fmt.Sprintf("%s, led by %s.", u.Name, s.names[u.People()[0]])
}

// pick selects a unit and its row. A platoon opens when it is picked, and any unit opens or shuts if picked again.
func (s *Screen) pick(u, selected *knowledge.Unit) {
	if u == selected {
		s.open[u.Name] = !s.open[u.Name]
	} else if u.Echelon == event.Platoon {
		s.open[u.Name] = true
	}
	s.choose(u.Name)
}

// choose selects a unit, and its cell for the selected phase if it has a row.
func (s *Screen) choose(unit string) {
	if i := s.rowOf(unit); i >= 0 {
		s.jumpTo(panel.Cell{Row: i, Phase: max(0, s.cursor.Phase)})
	}
	s.picked = unit
	s.pickedIn = s.unit()
}

// giveRow adds a row for the selected unit if it has none, and puts the cursor in it.
func (s *Screen) giveRow() {
	if u := s.selected(); u.Parent != nil && s.rowOf(u.Name) < 0 {
		s.change(func(m *order.Matrix) { addRow(m, u.Name) })
		s.choose(u.Name)
	}
}

// drawRegrouping draws the buttons that give the selected unit a row, or move it into a new unit.
func (s *Screen) drawRegrouping(f *widget.Frame, area canvas.Rect, u *knowledge.Unit) {
	press := func(b widget.Button) bool {
		defer area.CutLeft(4)
		return s.commitIf(f.Button(area.CutLeft(f.ButtonWidth(b)-6).Tall(theme.ControlHeight), b))
	}
	giveRow := widget.Button{
		Label:       "Add row",
		Help:        "Give " + u.Name + " a row. A sub-unit leaves its parent at its first order, until it rejoins. (Ctrl+R)",
		Unavailable: unless(s.rowOf(u.Name) < 0 && u.Parent != nil, "Select a unit that has no row."),
	}
	if press(giveRow) || s.commitIf(f.Shortcut("Ctrl+R", "Give the selected unit a row")) {
		s.giveRow()
		f.Focus("")
	}

	latest, hasMoved := s.formedUnits(u)
	isMovable := u.Pool != 0 && u.Echelon != event.Platoon && u.Echelon != event.Vehicle && !hasMoved
	immovable := unless(isMovable, "Select a squad or team that is still with its own platoon.")
	form := widget.Button{Label: "New unit", Help: "Form a new unit, led by " + u.Name + ".", Unavailable: immovable}
	if press(form) {
		name := "Task Force"
		for n := 2; s.rowOf(name) >= 0; n++ {
			name = fmt.Sprint("Task Force ", n)
		}
		s.change(func(m *order.Matrix) { addRow(m, name).MadeOf = u.Name })
		s.open[name] = true
	}

	attach := widget.Button{
		Label:       "Attach",
		Help:        "Add " + u.Name + " to the unit that was formed last.",
		Unavailable: cmp.Or(immovable, unless(latest >= 0, "Form a new unit first.")),
	}
	if press(attach) {
		s.change(func(m *order.Matrix) { m.Rows[latest].MadeOf += " + " + u.Name })
	}
}

// formedUnits looks at the new units that the plan forms. It returns the row of the last one, or -1 if there is none,
// and whether u is in one of them.
func (s *Screen) formedUnits(u *knowledge.Unit) (latest int, isInOne bool) {
	latest = -1
	for i, r := range s.matrix.Rows {
		if r.MadeOf == "" {
			continue
		}
		latest = i
		if u.Parent != nil && text.Same(r.Unit, u.Parent.Name) {
			isInOne = true
		}
	}
	return latest, isInOne
}
