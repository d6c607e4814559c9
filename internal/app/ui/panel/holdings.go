package panel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/app/desk"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// Symbol returns that of one of a force's units, by its name. An unknown name gets the infantry's.
func Symbol(force *desk.Force, name string) theme.Unit {
	u := force.Unit(name)
	if u == nil {
		return theme.Unit{Side: event.Blue}
	}
	symbol := theme.Unit{Side: event.Blue, Echelon: u.Echelon, Arm: u.Arm}
	switch {
	case force.IsCommander(u):
		symbol.Echelon, symbol.Arm = event.Company, event.Staff
	case u.Echelon == event.Vehicle:
		symbol.Platform = force.Platform(u)
	}
	return symbol
}

// Holdings cuts a table of a unit's weapons and stores off the top of an area.
func Holdings(f *widget.Frame, area *canvas.Rect, h desk.Holdings) {
	const rangeW, leftW = 52, 46
	line := func(ink canvas.Colour, name, reach, left string) {
		row := area.CutTop(18)
		f.Right(row.CutRight(leftW), theme.Caption, ink, left)
		if reach != "" {
			f.Right(row.CutRight(rangeW), theme.Caption, ink, reach)
		}
		if f.Hover(row) {
			f.Help = text.Capital(name)
		}
		f.Left(row, theme.Caption, ink, name)
	}

	if h.Weapons != nil {
		line(theme.Secondary, "Weapons", "Range", "Rounds")
	}
	for _, w := range h.Weapons {
		line(inkFor(w), fmt.Sprintf("%d × %s", w.Weapons, w.Name), fmt.Sprintf("%.0f m", w.RangeM), roundsOf(w))
	}
	if h.Stores != nil {
		line(theme.Secondary, "Stores", "", "Left")
	}
	for _, s := range h.Stores {
		line(inkFor(s), s.Name, "", roundsOf(s))
	}
	if h.LinkM > 0 {
		line(theme.Text, "link", fmt.Sprintf("%.0f m", h.LinkM), "")
	}
	if h.Sensors != nil {
		f.Paragraph(area, theme.Caption, theme.Secondary, "Sights: "+strings.Join(h.Sensors, ", "))
	}
	area.CutTop(4)
}

func inkFor(h desk.Holding) canvas.Colour {
	if h.Issued > 0 && event.AmmoStateOf(h.Left, h.Issued) != event.AmmoGreen {
		return theme.Caution
	}
	return theme.Text
}

func roundsOf(h desk.Holding) string {
	if h.Issued == 0 {
		return ""
	}
	return strconv.Itoa(h.Left)
}

// DrawReach rings a point at the range of each of a unit's weapons. Call it from the map's overlay.
func (m *Map) DrawReach(from geom.Vec, h desk.Holdings) {
	var drawn []float64
	for _, w := range h.Weapons {
		if w.Weapons > 0 && !slices.Contains(drawn, w.RangeM) {
			drawn = append(drawn, w.RangeM)
			m.Map.DrawReach(from, w.RangeM, text.Capital(w.Name))
		}
	}
	if h.LinkM > 0 {
		m.Map.DrawReach(from, h.LinkM, "Link")
	}
}
