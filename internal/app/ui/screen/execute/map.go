package execute

import (
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/explain/facts"
	"hotwash/game"
	"hotwash/internal/app/desk"
	"hotwash/internal/app/ui/panel/maptools"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/theme"
)

// This file is the commander's map, and how he gives orders by pointing at it.

// overlay is what the commander draws on his own map during the exercise. His units do not have it, so orders name its
// places by their coordinates.
type overlay struct {
	briefing *game.Briefing
	// drawn is the plan, with the overlay's graphics after its own.
	drawn order.Matrix
}

func (s *Screen) drawMap(f *widget.Frame, area canvas.Rect) {
	s.drawMapBar(f, f.Panel(area.CutTop(maptools.BarHeight)).Inset(theme.Gap, 0))
	moment := s.moment(f)
	s.view.Float(moment)
	pointing, clicked := s.tools.DrawMap(f, area, func() { s.drawReports(moment) })
	if !pointing {
		return
	}

	who, onSomeone := s.view.At(f.Mouse)
	if onSomeone && !s.awaitsPlace() {
		s.pointAtFriend(f, who, clicked)
		return
	}
	if spot, onMap := s.spotAt(f.Mouse); onMap {
		f.Help = spot.Name + ": click to give an order about it."
		if clicked {
			s.clickSpot(f, spot, f.Mouse)
		}
	}
}

func (s *Screen) drawMapBar(f *widget.Frame, row canvas.Rect) {
	s.tools.DrawBar(f, &row)
	matrix := widget.Button{Label: "Matrix", Key: "Ctrl+M", Primary: s.showsMatrix, Help: "Show or hide the matrix."}
	if f.ButtonRight(&row, matrix) {
		s.showsMatrix = !s.showsMatrix
	}
	if s.seat != nil {
		return
	}

	prefs := &s.app.Kit().Settings
	was := prefs.PauseOnAlerts
	const help = "Stop the clock at each alert"
	f.Toggle(&row, &prefs.PauseOnAlerts, "Pause on alerts", "Ctrl+P", help)
	if prefs.PauseOnAlerts == was {
		return
	}
	if err := prefs.Save(); err != nil {
		s.app.Fail(err)
	}
}

func (s *Screen) drawReports(moment map2d.Moment) {
	const mostMarked = 2 // or they would hide the fight
	for _, alert := range s.watch.Unseen[max(0, len(s.watch.Unseen)-mostMarked):] {
		if at, isPlaced := s.placeOf(alert); isPlaced {
			s.view.DrawAlert(at, string(alert.Concern))
		}
	}
	s.view.DrawMoment(moment)
	if s.questioning && s.asking.Claim != nil {
		s.view.DrawClaim(moment, s.asking.Claim)
	}
	if !slices.ContainsFunc(s.frame.Blips, func(b event.Blip) bool { return b.Kind != event.BlipCivilian }) {
		s.view.DrawSuspects(s.brief.Suspected)
	}
	if at, isSelected := s.Selected(); isSelected {
		s.view.DrawReach(at, s.force.Reported(s.facts, s.selected.Unit, s.frame.Tick))
	}
}

// enemies lists where the enemy is reported, or before any report where the order says that he is.
func (s *Screen) enemies() (spots []geom.Vec) {
	for _, b := range s.frame.Blips {
		if b.Kind == event.BlipEnemy {
			spots = append(spots, b.Flat())
		}
	}
	if spots != nil {
		return spots
	}
	for _, suspect := range s.brief.Suspected {
		spots = append(spots, suspect.At)
	}
	return spots
}

// spotAt describes what is at a point of the screen, in words that the units know.
func (s *Screen) spotAt(p geom.Vec) (desk.Spot, bool) {
	spot, onMap := s.view.SpotAt(p, s.enemies())
	for _, name := range []*string{&spot.Name, &spot.Facing} {
		if slices.ContainsFunc(s.Graphics(), func(g order.Graphic) bool { return g.Name == *name }) {
			place, _ := s.view.Ground().Find(*name) // the map has every graphic
			*name = terrain.Coordinates(place.At.Vec)
		}
	}
	return spot, onMap
}

// pointAtFriend selects whoever is clicked. If he is selected already it offers orders that need no place, and with
// Shift it offers the selected unit orders about him.
func (s *Screen) pointAtFriend(f *widget.Frame, who facts.Subject, clicked bool) {
	f.Help = who.Name()
	if whole := who.Unit.Top().Name; whole != who.Name() {
		f.Help += ", of " + whole
	}
	if !clicked {
		return
	}
	unit := who.Unit
	if who.Person != nil {
		unit = unit.Top()
	}

	switch {
	case unit == s.selected.Unit:
		s.menu.ShowOffers(s.title(), s.force.OffersInPlace(s.ordered()), nil, f.Mouse)
	case f.IsHeld("Shift") && s.selected.Unit != nil:
		s.clickSpot(f, desk.Spot{Name: unit.Name, IsFriend: true}, f.Mouse)
	default:
		s.selectUnit(unit)
	}
}

// ordered returns the selected unit as the force has it, or nil.
func (s *Screen) ordered() *knowledge.Unit { return s.force.Unit(s.addressee()) }

// ToScreen returns where a point of the map is drawn.
func (s *Screen) ToScreen(p geom.Vec) geom.Vec { return s.view.ToScreen(p) }

// Selected implements maptools.Host.
func (s *Screen) Selected() (geom.Vec, bool) {
	if s.selected.Unit == nil {
		return geom.Vec{}, false
	}
	return s.selected.Centre(s.frame)
}

// IsOnSelected implements maptools.Host.
func (s *Screen) IsOnSelected(p geom.Vec) bool {
	who, onSomeone := s.view.At(p)
	return onSomeone && who.Unit == s.selected.Unit
}

// Graphics implements maptools.Host. It leaves out the plan's, which cannot be erased now.
func (s *Screen) Graphics() []order.Graphic { return s.drawn.Graphics[len(s.plan.Matrix.Graphics):] }

// IsTaken implements maptools.Host.
func (s *Screen) IsTaken(name string) bool {
	return slices.ContainsFunc(s.view.Ground().Places(), func(p *terrain.Place) bool { return text.Same(p.Name, name) })
}

// AddGraphic implements maptools.Host.
func (s *Screen) AddGraphic(g order.Graphic) { s.redraw(append(slices.Clip(s.drawn.Graphics), g)) }

// EraseGraphic implements maptools.Host.
func (s *Screen) EraseGraphic(name string) {
	s.redraw(slices.DeleteFunc(slices.Clone(s.drawn.Graphics), func(g order.Graphic) bool { return g.Name == name }))
}

func (s *Screen) redraw(graphics []order.Graphic) {
	s.drawn.Graphics = graphics
	plan, _ := s.briefing.Read(s.drawn) // the pen makes no mistakes
	s.view.Redraw(s.briefing.Ground(plan))
	s.watch.Ground = s.view.Ground()
}

// TakeWay implements maptools.Host. It offers the order to take the way.
func (s *Screen) TakeWay(f *widget.Frame, _ terrain.Graphic, way geom.Path) {
	end, _ := s.spotAt(s.view.ToScreen(way[len(way)-1]))
	offer := desk.Offer{Text: s.force.ByCorners(s.ordered(), way, end)}
	s.menu.ShowOffers(s.title(), []desk.Offer{offer}, nil, f.Mouse)
}
