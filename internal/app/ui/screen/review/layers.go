package review

import (
	"fmt"
	"slices"
	"sort"

	"hotwash/explain/facts"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/theme"
)

// What a heat map counts.
const (
	noHeat = iota
	firedFrom
	firedAt
	casualties
)

// layers is the state of the paths and the heat map.
type layers struct {
	paths []path
	// apartM is the least distance between a path's points.
	apartM float64
	// heatSide is 0 for everyone, and otherwise counts event.Sides from 1.
	heat, heatSide int
}

// path is someone whose way stays on show.
type path struct {
	who    facts.Subject
	colour canvas.Colour
}

var pathColours = []canvas.Colour{theme.Focus, theme.Good, theme.WhatIf, theme.Caution, theme.Friendly, theme.Enemy, theme.Civilian}

func (s *Screen) drawLayers(f *widget.Frame, area canvas.Rect) {
	f.Heading(&area, "Heat map", "up to this moment")
	s.heat = f.Choice(area.CutTop(34).Inset(theme.Gap, 0), "Where rounds were fired from, where they went, or where people were hit", s.heat, "Off", "Firing", "Struck", "Casualties")
	s.heatSide = f.Choice(area.CutTop(34).Inset(theme.Gap, 0), "Whose rounds or casualties", s.heatSide, "All", "Friendly", "Enemy", "Civilian")
	f.Heading(&area, "Paths", "pick a colour for the selection")
	row := area.CutTop(32).Inset(theme.Pad, 3)
	for i, col := range pathColours {
		swatch := row.CutLeft(36).Inset(3, 0)
		f.Round(swatch, theme.Corner, col)
		if s.selected.Unit != nil && f.Pressable(fmt.Sprint("colours:", i), swatch, "Keep the path of "+s.selected.Name()+" on show, in this colour.") {
			s.paths = append(slices.DeleteFunc(s.paths, func(p path) bool {
				return p.who == s.selected
			}), path{s.selected, col})
		}
	}
	s.apartM = f.Slider(area.CutTop(36).Inset(theme.Pad, 0), widget.Slider{ID: "apart", Label: "Thin to", Reading: fmt.Sprintf("%g m", s.apartM), Help: "The least distance between a path's points", Max: 50, Step: 1}, s.apartM)
	f.Scroll("paths", area, func(rows *canvas.Rect) {
		for _, p := range slices.Clone(s.paths) {
			row := rows.CutTop(32).Inset(theme.Pad, 0)
			if f.ButtonRight(&row, widget.Button{Icon: theme.Cross, ID: "paths:" + p.who.Name(), Help: "Take this path off"}) {
				s.paths = slices.DeleteFunc(s.paths, func(o path) bool { return o == p })
			}
			f.Fill(row.CutLeft(18).Tall(3), p.colour)
			f.Left(row.Inset(theme.Gap, 0), theme.Body, theme.Text, p.who.Name())
		}
	})
}

func (s *Screen) heatPoints() (points []geom.Vec) {
	events := s.ledger.Fire
	if s.heat == casualties {
		events = s.ledger.Casualties
	}
	for _, e := range events.Until(s.now()) {
		who := s.ledger.Person(e.Body.(event.Personal).Who())
		if who == nil || s.heatSide > 0 && who.Side != event.Sides[s.heatSide-1] {
			continue
		}
		switch b := e.Body.(type) {
		case *event.Fire:
			points = append(points, map[bool]geom.Vec3{true: b.From.Vec3, false: b.To.Vec3}[s.heat == firedFrom].Flat())
		case *event.Casualty:
			if who.Casualties[0] == e { // not again when he dies of it
				points = append(points, b.At.Flat())
			}
		}
	}
	return points
}

// trail is a way that someone has come.
type trail struct {
	points []geom.Vec3
	colour canvas.Colour
}

// trailsTo returns the ways of the selection and of those whose paths are kept, with points at least so far apart.
// A unit is followed by its teams' first men, since the middle of a squad may be inside a wall.
func (s *Screen) trailsTo(m map2d.Moment, apartM float64) (trails []trail) {
	paths := s.paths
	if s.trails && m.Selected.Unit != nil && m.Selected.Unit.Echelon != event.Company {
		paths = append([]path{{m.Selected, theme.Focus.Fade(0.5)}}, paths...)
	}
	passed := sort.Search(len(s.samples), func(i int) bool { return s.samples[i].Tick > m.Frame.Tick })
	samples := append(slices.Clip(s.samples[:passed]), m.Frame)
	for _, path := range paths {
		for _, p := range path.who.People() {
			if !s.truth && p.Side != event.Blue || path.who.Person == nil && (len(p.Unit.Below) > 0 || p != p.Unit.People[0]) {
				continue
			}
			t := trail{colour: path.colour}
			for _, sample := range samples {
				pose, ok := sample.Pose(p.Entity)
				if ok && (t.points == nil || sample == m.Frame || pose.Metres().Dist(t.points[len(t.points)-1]) > max(apartM, s.apartM)) {
					t.points = append(t.points, pose.Metres())
				}
			}
			trails = append(trails, t)
		}
	}
	return trails
}
