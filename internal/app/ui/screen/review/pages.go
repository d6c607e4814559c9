package review

import (
	"fmt"
	"slices"
	"strings"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

func (s *Screen) drawStatistics(f *widget.Frame, area, _ canvas.Rect) {
	f.Fill(area, theme.Panel)
	f.Scroll("statistics", area, func(page *canvas.Rect) {
		s.drawTotals(f, page.CutTop(104).Inset(theme.Pad-4, theme.Pad))
		drawSection(f, page, "Teaching point", s.summary.Lesson)
		drawSection(f, page, "At sea", strings.Join(s.summary.AtSea.Lines(), " "))
		s.drawObjectives(f, page)
		for i, side := range event.Sides {
			s.drawSide(f, page, side, [...]string{"Your company", "The enemy", "Civilians"}[i])
		}
		s.drawTallies(f, page)
	})
}

// drawTallies draws the summary of the selection's unit, and of each of its people.
func (s *Screen) drawTallies(f *widget.Frame, page *canvas.Rect) {
	const columnW = 84.0
	u := s.selected.Unit
	if u == nil {
		return
	}
	head := f.Heading(page, "Man by man", "")
	for _, name := range []string{"Killed", "Wounded", "Hits", "Grenades", "Rounds", "Arrived"} {
		f.Right(head.CutRight(columnW), theme.Caption, theme.Secondary, name)
	}
	draw := func(tallies []explain.Tally, id int, who facts.Subject, font canvas.Font) {
		i := slices.IndexFunc(tallies, func(t explain.Tally) bool { return t.ID == id })
		if i < 0 {
			return
		}
		t := tallies[i]
		whole := page.CutTop(26).Inset(theme.Pad, 0)
		row := whole
		f.Rule(row)
		for _, n := range []int{t.OperationalKills, t.MobilityKills, t.Hits, t.Grenades, t.Shots} {
			f.Right(row.CutRight(columnW), theme.Figures, theme.Text, fmt.Sprint(n))
		}
		f.Right(row.CutRight(columnW), theme.Figures, theme.Secondary, event.TickAt(t.Created).String())
		f.Left(row, font, theme.Text, describe(who))
		if f.Hover(whole) {
			f.Help = "Killed and wounded are those whom their fire hit, with kills on vehicles. Select a unit above to see its men."
		}
	}
	draw(s.units, int(u.Unit), facts.Subject{Unit: u}, theme.Label)
	for _, p := range u.People {
		draw(s.entities, int(p.Entity), facts.Subject{Unit: p.Unit, Person: p}, theme.Body)
	}
}

// drawSection draws a paragraph under a heading, unless it is empty.
func drawSection(f *widget.Frame, page *canvas.Rect, heading, paragraph string) {
	if paragraph == "" {
		return
	}
	f.Heading(page, heading, "")
	text := page.Inset(theme.Pad, 0)
	f.Paragraph(&text, theme.Body, theme.Text, paragraph)
	page.CutTop(text.Y - page.Y + theme.Gap)
}

func (s *Screen) drawTotals(f *widget.Frame, row canvas.Rect) {
	tiles := [][2]string{{s.recording.End().String(), "Duration"}}
	for i, side := range event.Sides {
		t := s.summary.Sides[string(side)]
		tiles = append(tiles, [2]string{
			fmt.Sprintf("%d of %d", t.Killed+t.Wounded, t.Strength),
			[...]string{"Friendly", "Enemy", "Civilian"}[i] + " casualties",
		})
	}
	tiles = append(tiles, [2]string{fmt.Sprint(s.summary.Sides[string(event.Blue)].Shots), "Rounds you fired"})
	width := row.W / float64(len(tiles))
	for _, t := range tiles {
		tile := row.CutLeft(width).Inset(4, 0)
		f.Round(tile, 6, theme.Card)
		tile = tile.Inset(theme.Pad, 12)
		f.Left(tile.CutTop(28), theme.Clock, theme.Text, t[0])
		f.Left(tile, theme.Caption, theme.Secondary, t[1])
	}
}

func (s *Screen) drawObjectives(f *widget.Frame, page *canvas.Rect) {
	f.Heading(page, "Objectives", text.Capital(s.summary.Outcome)+": "+s.summary.Reason)
	for i, o := range s.summary.Objectives {
		icon := theme.Cross
		col := theme.Caution
		note := "Not met"
		if o.Met {
			icon = theme.Tick
			col = theme.Good
			note = "Met"
		}
		spec := s.recording.ObjectivesAfter(s.facts.Radio)[i]
		if o.Reason != "" && (!spec.IsLimit() || !o.Met) {
			note += ": " + o.Reason
		}
		panel.Objective(f, page, o.Name, note+" · "+spec.Terms(s.recording.TimeLimit), icon, col)
	}
}

const columnW = 72.0

// drawSide draws a table of a side's units, down to its squads. Its columns are cut from the right.
func (s *Screen) drawSide(f *widget.Frame, page *canvas.Rect, side event.Side, title string) {
	if len(s.facts.Side(side)) == 0 {
		return
	}
	head := f.Heading(page, title, "")
	fromTheRight := []string{"MG ammo", "Rifle ammo", "Hits", "Rounds", "Prisoners", "Wounded", "Killed", "Strength"}
	for _, name := range fromTheRight {
		f.Right(head.CutRight(columnW), theme.Caption, theme.Secondary, name)
	}
	for _, u := range s.facts.Units {
		if u.Side == side && (u.IsTop() || u.Echelon == event.Squad) {
			s.drawUnitRow(f, page.CutTop(26).Inset(theme.Pad, 0), u)
		}
	}
}

func (s *Screen) drawUnitRow(f *widget.Frame, whole canvas.Rect, u *facts.Unit) {
	row := whole
	f.Rule(row)
	const machineGuns, otherWeapons = true, false
	drawStock(f, row.CutRight(columnW), u, machineGuns)
	drawStock(f, row.CutRight(columnW), u, otherWeapons)
	drawTotals(f, &row, explain.TotalsOf(u.People))

	font, ink := theme.Label, theme.Text
	if !u.IsTop() {
		row.CutLeft(theme.Pad)
		font = theme.Body
	}
	if s.selected.Unit == u {
		ink = theme.Focus
	}
	f.Left(row, font, ink, u.Short())
	if f.Pressable(
		"statistics:"+u.Name,
		whole,
		"Select "+u.Name+". Ammunition is the share that was left at the end.",
	) {
		s.selected = facts.Subject{Unit: u}
	}
}

// drawStock shows the ammunition left at the end: for a unit's machine guns if automatic is set, and otherwise for its
// other weapons.
func drawStock(f *widget.Frame, cell canvas.Rect, u *facts.Unit, automatic bool) {
	stock, armed := facts.StockOf(u.People, automatic, event.Latest)
	if !armed {
		return
	}
	panel.AmmoChip(f, cell.CutRight(26).Centre(), stock.State())
	f.Right(cell.Inset(4, 0), theme.Figures, theme.Secondary, fmt.Sprintf("%d%%", 100*stock.Left/max(1, stock.Issued)))
}

func drawTotals(f *widget.Frame, row *canvas.Rect, t explain.Totals) {
	figures := func(counts ...int) {
		for _, n := range counts {
			f.Right(row.CutRight(columnW), theme.Figures, theme.Text, fmt.Sprint(n))
		}
	}
	figures(t.Hits, t.Shots)
	if t.Vehicles == 0 {
		figures(t.Surrendered, t.Wounded, t.Killed, t.Strength)
		return
	}

	state := "whole"
	if t.OperationalKills > 0 {
		state = "operational kill"
	} else if t.MobilityKills > 0 {
		state = "mobility kill"
	}
	f.Right(row.CutRight(4*columnW), theme.Body, theme.Secondary, state)
}

func (s *Screen) drawOrder(f *widget.Frame, area, _ canvas.Rect) {
	f.Fill(area, theme.Panel)
	f.Scroll("order", area, func(page *canvas.Rect) {
		page.W = min(page.W, 760)
		f.Heading(page, "Operation order", panel.Setting(&s.recording.Brief))
		if place := s.opord.Draw(f, page); place != nil {
			s.tab = playbackTab
			s.view.Show(f, place.At.Vec)
		}
		s.drawObjectives(f, page)
	})
}

// drawPlan draws a side's matrix, and beneath it when each phase began and what else was ordered.
func (s *Screen) drawPlan(f *widget.Frame, area, tools canvas.Rect) {
	view := &s.plans[0]
	matrix := s.recording.BluePlan
	if s.tab == redPlanTab {
		view = &s.plans[1]
		matrix = s.recording.RedPlan
	}
	f.Fill(area, theme.Panel)
	f.Heading(&area, "Execution matrix", "")
	view.Pager(f, &tools, len(matrix.Phases))
	if len(matrix.Phases) == 0 {
		f.Left(area.CutTop(32).Inset(theme.Pad, 0), theme.Body, theme.Secondary, "This side had no plan.")
	} else {
		wantedH := panel.MatrixHeadHeight + panel.MatrixRowHeight*float64(len(matrix.Rows))
		view.Draw(f, area.CutTop(min(area.H*0.6, wantedH)).Inset(theme.Pad, 0), matrix)
	}

	area.CutTop(theme.Gap)
	f.Scroll("phases", area, func(page *canvas.Rect) {
		if view.Side == event.Blue {
			s.drawCells(f, page)
		}
		f.Heading(page, "As it ran", "")
		for _, e := range s.facts.Radio {
			m := e.Body.(*event.Radio)
			if m.Side != view.Side || !bearsOnThePlan(m) {
				continue
			}
			column := page.Inset(theme.Pad, 0)
			s.drawTime(f, column.CutLeft(64), e, "phases")
			f.Paragraph(&column, theme.Body, theme.Text, m.From+": "+m.Text)
			page.CutTop(column.Y - page.Y + 6)
		}
	})
}

func bearsOnThePlan(m *event.Radio) bool {
	isFromHeadquarters := m.Unit == 0 && m.Kind == event.RadioStatus
	return isFromHeadquarters || m.Kind == event.RadioOrder || m.Kind == event.RadioUnable
}

// drawTime draws an event's time at the top left of an area, as a link to that moment.
func (s *Screen) drawTime(f *widget.Frame, r canvas.Rect, e *event.Event, group string) {
	r.H = theme.Body.Leading()
	r.W = f.Left(r, theme.Figures, theme.Focus, e.Tick.String())
	f.Fill(canvas.Rect{X: r.X, Y: r.Bottom() - 2, W: r.W, H: 1}, theme.Focus.Fade(0.5))
	if f.Pressable(fmt.Sprint(group, ":", e.ID), r.Inset(-3, 0), "Go to this moment.") {
		s.show(f, frameOf(e), s.selected)
	}
}

// symbolOf returns that of a side's unit, by its name.
func (s *Screen) symbolOf(side event.Side, name string) theme.Unit {
	symbol := theme.Unit{Side: side}
	for _, u := range s.facts.Units {
		if u.Side == side && text.Same(u.Name, name) {
			symbol.Echelon, symbol.Arm = u.Echelon, u.Arm
			if u.Echelon == event.Vehicle {
				symbol.Platform = u.People[0].Platform()
			}
		}
	}
	return symbol
}
