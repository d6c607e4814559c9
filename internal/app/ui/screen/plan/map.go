package plan

import (
	"cmp"
	"fmt"
	"slices"

	"hotwash/internal/app/desk"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/panel/maptools"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// This file is the map, and how the plan is written by pointing at it.

// drawMap draws the plan on the map, under the bar of tools.
func (s *Screen) drawMap(f *widget.Frame, area canvas.Rect) {
	if s.named != s.ground {
		s.named = s.ground
		s.table.Names = panel.PlaceLinks(s.ground)
	}
	s.view.Redraw(s.ground)

	bar := f.Panel(area.CutTop(maptools.BarHeight)).Inset(theme.Gap, 0)
	s.tools.DrawBar(f, &bar)
	s.drawWalkButton(f, &bar)
	s.drawEstimateSlider(f, bar)
	if s.walk != nil {
		s.walk.draw(f, area.CutRight(float64(int(area.W*0.6))))
	}

	pointing, clicked := s.tools.DrawMap(f, area, s.drawOverlay)
	switch {
	case !pointing:
	case s.walk != nil:
		f.Help = "Click a place to stand there."
		if clicked {
			s.walk.standAt(s.view.ToMap(f.Mouse), s.enemies())
		}
	case s.view.PlannedAt(f.Mouse) != "" && !s.editing:
		s.pointAtUnit(f, s.view.PlannedAt(f.Mouse), clicked)
	default:
		s.pointAtPlace(f, clicked)
	}
}

func (s *Screen) drawOverlay() {
	s.view.DrawObstacles()
	s.view.DrawSuspects(s.brief.Suspected)
	if s.walk != nil {
		s.view.DrawLookout(s.walk.at, s.walk.headingDeg)
	}

	unit := s.selected().Name
	if s.estimateS > 0 {
		s.view.DrawEstimate(s.legs, event.TickAt(s.estimateS), unit)
		return
	}
	s.view.DrawSketch(s.legs, unit, s.cursor.Phase)
	if at, isPlaced := s.placeOf(unit, s.cursor.Phase); isPlaced {
		s.view.DrawReach(at, s.force.Issued(s.force.Unit(unit)))
	}
}

func (s *Screen) drawEstimateSlider(f *widget.Frame, row canvas.Rect) {
	const stepS = 15
	var ends event.Tick
	for _, leg := range s.legs {
		ends = max(ends, leg.Ends)
	}
	if ends == 0 {
		s.estimateS = 0
		return
	}

	slider := widget.Slider{
		Label:   "Time",
		Reading: "whole plan",
		Help:    "Play the plan's estimate: where each unit should be, if nothing goes wrong",
		Max:     ends.Seconds() + stepS,
		Step:    stepS,
		Less:    "[",
		More:    "]",
	}
	if s.estimateS > 0 {
		slider.Reading = "H+" + event.TickAt(s.estimateS).String()
	}
	s.estimateS = f.Slider(row, slider, s.estimateS)
}

// enemies lists where the order says that the enemy is.
func (s *Screen) enemies() (spots []geom.Vec) {
	for _, suspect := range s.brief.Suspected {
		spots = append(spots, suspect.At)
	}
	return spots
}

// placeOf returns where a unit is by the end of a phase. One with no order of its own yet is with its parent.
func (s *Screen) placeOf(unit string, phase int) (at geom.Vec, isPlaced bool) {
	for u := s.force.Unit(unit); u != nil && !isPlaced; u = u.Parent {
		for _, leg := range s.legs {
			if leg.Unit == u.Name && leg.Phase <= phase {
				at, isPlaced = leg.End(), true
			}
		}
	}
	return at, isPlaced
}

func (s *Screen) pointAtUnit(f *widget.Frame, unit string, clicked bool) {
	f.Help = unit + ": click to select it, and then drag from it for a route."
	if clicked {
		s.choose(unit)
	}
}

// pointAtPlace names the place under the mouse. A click adds it to the order being typed, or offers orders for it.
func (s *Screen) pointAtPlace(f *widget.Frame, clicked bool) {
	spot, onMap := s.view.SpotAt(f.Mouse, s.enemies())
	if !onMap {
		return
	}
	if !s.hasCell() {
		f.Help = spot.Name + ": pick a cell of the matrix, then click here to give an order."
		return
	}
	f.Help = fmt.Sprintf("%s: click for an order for %s.", spot.Name, s.cellName())
	if !clicked {
		return
	}

	if longer, fits := panel.WithPlace(s.plan.Vocabulary, s.field.Text(), spot.Name); fits && s.editing {
		s.fill(f, longer)
		return
	}
	s.commit()
	first, rest := s.force.Offers(s.force.Unit(s.selected().Name), spot)
	s.menu.ShowOffers(s.cellName(), first, rest, f.Mouse)
}

// hasCell reports whether a unit and a phase are selected. The unit may have no row yet.
func (s *Screen) hasCell() bool { return s.cursor.Phase >= 0 && s.selected().Parent != nil }

func (s *Screen) cellName() string {
	return s.selected().Name + " in " + s.matrix.Phases[s.cursor.Phase].Name
}

// ToScreen returns where a point of the map is drawn.
func (s *Screen) ToScreen(p geom.Vec) geom.Vec { return s.view.ToScreen(p) }

// Selected implements maptools.Host. It returns where the unit is when the selected phase begins.
func (s *Screen) Selected() (geom.Vec, bool) { return s.placeOf(s.selected().Name, s.cursor.Phase-1) }

// IsOnSelected implements maptools.Host.
func (s *Screen) IsOnSelected(p geom.Vec) bool { return s.view.PlannedAt(p) == s.selected().Name }

// Graphics implements maptools.Host.
func (s *Screen) Graphics() []order.Graphic { return s.matrix.Graphics }

// IsTaken implements maptools.Host.
func (s *Screen) IsTaken(name string) bool {
	return slices.ContainsFunc(s.plan.Vocabulary.Places, func(p order.Name) bool { return text.Same(p.Text, name) })
}

// EraseGraphic implements maptools.Host.
func (s *Screen) EraseGraphic(name string) {
	s.change(func(m *order.Matrix) {
		m.Graphics = slices.DeleteFunc(m.Graphics, func(g order.Graphic) bool { return g.Name == name })
	})
}

// AddGraphic implements maptools.Host. A planned target is also registered, in the first cell of the row for fires.
// A battle position is given to the selected unit, if its cell is empty.
func (s *Screen) AddGraphic(g order.Graphic) {
	s.commit()
	unit := s.selected()
	s.change(func(m *order.Matrix) {
		m.Graphics = append(m.Graphics, g)
		switch {
		case g.Kind == terrain.PlannedTarget.Spoken() && s.force.Fires() != "":
			first := &rowFor(m, s.force.Fires()).Cells[0]
			*first = desk.Then("plan target "+g.Name, *first)
		case g.Kind == terrain.BattlePosition.Spoken() && s.hasCell():
			cell := &rowFor(m, unit.Name).Cells[s.cursor.Phase]
			*cell = cmp.Or(*cell, "defend "+g.Name)
		}
	})
}

// TakeWay implements maptools.Host. It draws the way, and writes the order to take it in the selected cell.
func (s *Screen) TakeWay(f *widget.Frame, kind terrain.Graphic, way geom.Path) {
	s.commit()
	name := maptools.FreeName(s, kind)
	unit := s.selected()
	end, _ := s.view.SpotAt(s.view.ToScreen(way[len(way)-1]), s.enemies())
	s.change(func(m *order.Matrix) {
		m.Graphics = append(m.Graphics, order.Graphic{Name: name, Kind: kind.Spoken(), Where: order.WordPoints(way, 0)})
		if s.hasCell() {
			rowFor(m, unit.Name).Cells[s.cursor.Phase] = s.force.Along(s.force.Unit(unit.Name), way, name, end)
		}
	})
	s.choose(unit.Name)
	f.Busy = true
}
