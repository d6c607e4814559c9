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
	// spacingM is the least distance between a path's points.
	spacingM float64
	// heatSide is 0 for everyone, and otherwise counts event.Sides from 1.
	heat, heatSide int
}

// path is a soldier or a unit whose trail stays on show, whatever is selected.
type path struct {
	who    facts.Subject
	colour canvas.Colour
}

var pathColours = []canvas.Colour{
	theme.Focus,
	theme.Good,
	theme.WhatIf,
	theme.Caution,
	theme.Friendly,
	theme.Enemy,
	theme.Civilian,
}

func (s *Screen) drawLayers(f *widget.Frame, area canvas.Rect) {
	const aboutHeat = "Where rounds were fired from, where they went, or where people were hit"
	choiceRow := func() canvas.Rect { return area.CutTop(34).Inset(theme.Gap, 0) }
	f.Heading(&area, "Heat map", "up to this moment")
	s.heat = f.Choice(choiceRow(), aboutHeat, s.heat, "Off", "Firing", "Struck", "Casualties")
	s.heatSide = f.Choice(choiceRow(), "Whose rounds or casualties", s.heatSide, "All", "Friendly", "Enemy", "Civilian")

	f.Heading(&area, "Paths", "pick a colour for the selection")
	s.drawSwatches(f, area.CutTop(32).Inset(theme.Pad, 3))
	thinning := widget.Slider{
		ID:      "apart",
		Label:   "Thin to",
		Reading: fmt.Sprintf("%g m", s.spacingM),
		Help:    "The least distance between a path's points",
		Max:     50,
		Step:    1,
	}
	s.spacingM = f.Slider(area.CutTop(36).Inset(theme.Pad, 0), thinning, s.spacingM)

	f.Scroll("paths", area, func(rows *canvas.Rect) {
		for _, p := range slices.Clone(s.paths) {
			row := rows.CutTop(32).Inset(theme.Pad, 0)
			remove := widget.Button{Icon: theme.Cross, ID: "paths:" + p.who.Name(), Help: "Take this path off"}
			if f.ButtonRight(&row, remove) {
				s.dropPath(p.who)
			}
			f.Fill(row.CutLeft(18).Tall(3), p.colour)
			f.Left(row.Inset(theme.Gap, 0), theme.Body, theme.Text, p.who.Name())
		}
	})
}

func (s *Screen) drawSwatches(f *widget.Frame, row canvas.Rect) {
	for i, colour := range pathColours {
		swatch := row.CutLeft(36).Inset(3, 0)
		f.Round(swatch, theme.Corner, colour)
		if s.selected.Unit == nil {
			continue
		}
		help := "Keep the path of " + s.selected.Name() + " on show, in this colour."
		if f.Pressable(fmt.Sprint("colours:", i), swatch, help) {
			s.dropPath(s.selected)
			s.paths = append(s.paths, path{s.selected, colour})
		}
	}
}

func (s *Screen) dropPath(who facts.Subject) {
	s.paths = slices.DeleteFunc(s.paths, func(p path) bool { return p.who == who })
}

func (s *Screen) heatPoints() []geom.Vec {
	events := s.facts.Fire
	if s.heat == casualties {
		events = s.facts.Casualties
	}
	var points []geom.Vec
	for _, e := range events.Until(s.now()) {
		who := s.facts.Person(e.Body.(event.Personal).Who())
		if who == nil || s.heatSide > 0 && who.Side != event.Sides[s.heatSide-1] {
			continue
		}
		switch {
		case s.heat == firedFrom:
			points = append(points, e.Body.(*event.Fire).From.Flat())
		case s.heat != casualties:
			points = append(points, e.Body.(*event.Fire).To.Flat())
		case who.Casualties[0] == e: // count a man once, even if he later dies of his wound
			points = append(points, e.Body.(*event.Casualty).At.Flat())
		}
	}
	return points
}

// trail is the track that someone has followed.
type trail struct {
	points []geom.Vec3
	colour canvas.Colour
}

// trailsTo returns the trails, up to a moment, of the selection and of the kept paths, with points at least spacingM
// apart. A unit is traced by the first man of each of its teams, since the centre of a squad may be inside a wall.
func (s *Screen) trailsTo(m map2d.Moment, spacingM float64) []trail {
	paths := s.paths
	if s.trails && m.Selected.Unit != nil && m.Selected.Unit.Echelon != event.Company {
		paths = append([]path{{m.Selected, theme.Focus.Fade(0.5)}}, paths...)
	}
	passed := sort.Search(len(s.samples), func(i int) bool { return s.samples[i].Tick > m.Frame.Tick })
	samples := append(slices.Clip(s.samples[:passed]), m.Frame)

	var trails []trail
	for _, path := range paths {
		for _, p := range path.who.People() {
			isShown := s.truth || p.Side == event.Blue
			leadsATeam := len(p.Unit.Below) == 0 && p == p.Unit.People[0]
			if isShown && (leadsATeam || path.who.Person != nil) {
				points := trackOf(p.Entity, samples, max(spacingM, s.spacingM))
				trails = append(trails, trail{colour: path.colour, points: points})
			}
		}
	}
	return trails
}

// trackOf returns an entity's positions in some frames, thinned to at least spacingM apart. The first and the last are
// always kept.
func trackOf(who event.EntityID, frames []*event.Frame, spacingM float64) []geom.Vec3 {
	var points []geom.Vec3
	for i, frame := range frames {
		pose, present := frame.Pose(who)
		if !present {
			continue
		}
		isEnd := points == nil || i == len(frames)-1
		if isEnd || pose.Metres().Dist(points[len(points)-1]) > spacingM {
			points = append(points, pose.Metres())
		}
	}
	return points
}
