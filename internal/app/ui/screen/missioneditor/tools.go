package missioneditor

import (
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/app/editor"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/format/luatext"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// tool adds one kind of entry.
type tool struct {
	group, label, help string
	list               editor.List
	// corners is the minimum number of points in the tool's shape. It is 0 if one click places the entry.
	corners int
	// stem is the base of the new entry's name, if it has one. lua is the entry's template, in which NAME stands for
	// that name, PLACE for the place that was clicked, POINTS for the clicked points, and OPERATOR for a unit on foot.
	stem, lua string
}

const (
	oneClick = "Click on the map to add one."
	aLine    = "Click its corners. Click the last again, or press Enter, to finish."
	aUnit    = "Click on the map to add one, and then give its type in its form: engineers, scouts, tanks and so on."
	aDrone   = "Click on the map to add one. Its form says which unit flies it."
)

// selectTool is the index in toolbox of the tool that selects and drags, and adds nothing.
const selectTool = 0

var toolbox = []tool{
	{
		label: "Select",
		help:  "Click to select. Drag the selection to move it, or one of its corners; drag the ground to move the map.",
	},
	{
		"Ground",
		"Building",
		oneClick,
		editor.Ground,
		0,
		"House",
		"building NAME { at = POINTS, size = { 14, 10 }, floors = 2 }",
	},
	{
		"Ground",
		"Any shape",
		"A building. " + aLine,
		editor.Ground,
		3,
		"House",
		"building NAME { floors = 2, outline = { POINTS } }",
	},
	{"Ground", "Road", aLine, editor.Ground, 2, "", "road { POINTS, width = 5 }"},
	{"Ground", "Wall", aLine, editor.Ground, 2, "", "wall { POINTS, height = 2 }"},
	{"Ground", "Trees", aLine, editor.Ground, 3, "", "trees { POINTS }"},
	{"Ground", "Water", aLine, editor.Ground, 3, "", "water { POINTS }"},
	{"Ground", "Hill", oneClick, editor.Ground, 0, "", "hill { at = POINTS, radius = 60, height = 6 }"},
	{country, "Stream", aLine, editor.Ground, 2, "", "stream { POINTS }"},
	{country, "Ditch", aLine, editor.Ground, 2, "", "ditch { POINTS }"},
	{country, "Hedge", aLine, editor.Ground, 2, "", "hedge { POINTS }"},
	{country, "Fence", aLine, editor.Ground, 2, "", "fence { POINTS }"},
	{country, "Bank", aLine, editor.Ground, 2, "", "bank { POINTS }"},
	{
		country,
		"Cliff",
		"It falls to the right of the way that you draw it. " + aLine,
		editor.Ground,
		2,
		"",
		"cliff { POINTS }",
	},
	{country, "Railway", aLine, editor.Ground, 2, "", "railway { POINTS }"},
	{country, "Crops", aLine, editor.Ground, 3, "", "crops { POINTS }"},
	{country, "Scrub", aLine, editor.Ground, 3, "", "scrub { POINTS }"},
	{country, "Marsh", aLine, editor.Ground, 3, "", "marsh { POINTS }"},
	{fieldworks, "Trench", aLine, editor.Ground, 2, "Trench", "trench NAME { POINTS }"},
	{fieldworks, "Bunker", oneClick, editor.Ground, 0, "Bunker", "bunker NAME { at = POINTS, facing = 180 }"},
	{fieldworks, "Position", oneClick, editor.Ground, 0, "", "fighting_position { at = POINTS, facing = 180 }"},
	{fieldworks, "Wire", aLine, editor.Ground, 2, "Wire", "wire NAME { POINTS }"},
	{fieldworks, "Minefield", aLine, editor.Ground, 3, "Mines", "minefield NAME { POINTS }"},
	{"Places", "Point", oneClick, editor.Graphics, 0, "CP", "checkpoint NAME { at = POINTS }"},
	{"Places", "Area", oneClick, editor.Graphics, 0, "Area", "named_area NAME { at = POINTS, radius = 40 }"},
	{"Places", "Route", aLine, editor.Graphics, 2, "Route", "route NAME { POINTS }"},
	{"Places", "Phase line", aLine, editor.Graphics, 2, "PL", "phase_line NAME { POINTS }"},
	{"Blue", "Platoon", oneClick, editor.Blue, 0, "Platoon", "platoon NAME { at = PLACE, squads = 3 }"},
	{"Blue", "Squad", oneClick, editor.Blue, 0, "Squad", "squad NAME { at = PLACE }"},
	{"Blue", "Commander", oneClick, editor.Blue, 0, "", "commander { at = PLACE }"},
	{"Blue", "Vehicle", oneClick, editor.Blue, 0, "Truck", "vehicle NAME { at = POINTS }"},
	{"Blue", "Helicopter", oneClick, editor.Blue, 0, "Hawk", "helicopter NAME { at = POINTS }"},
	{"Blue", "Other unit", aUnit, editor.Blue, 0, "Mortars", `unit NAME { type = "mortar section", at = PLACE }`},
	{"Blue", "Drone", aDrone, editor.Blue, 0, "Kite", `drone NAME { at = PLACE, flown_by = OPERATOR }`},
	{"Red and civilians", "Fighters", oneClick, editor.Red, 0, "Cell", "cell NAME { at = PLACE, size = 4 }"},
	{
		"Red and civilians",
		"Vehicle",
		oneClick,
		editor.Red,
		0,
		"Carrier",
		`vehicle NAME { at = POINTS, type = "carrier" }`,
	},
	{
		"Red and civilians",
		"Other unit",
		aUnit,
		editor.Red,
		0,
		"Enemy",
		`unit NAME { type = "rifle platoon", at = PLACE }`,
	},
	{"Red and civilians", "Crowd", oneClick, editor.Civilians, 0, "Crowd", "crowd NAME { at = PLACE, size = 6 }"},
	{
		"Rules",
		"Objective",
		"Click a building or an area that is to be cleared. Its form has the other goals.",
		editor.Objectives,
		0,
		"Objective",
		"objective NAME { cleared = PLACE }",
	},
	{
		"Rules",
		"Trigger",
		"Click a place, for a trigger that runs when blue gets there. Its form has the other things to wait for.",
		editor.Triggers,
		0,
		"",
		"trigger { unit = \"blue\", enters = PLACE, run = function(game)\n  game:radio(\"Battalion\", \"Report when you can.\")\nend }",
	},
}

func (s *Screen) tool() tool { return toolbox[s.using] }

// roundPoint rounds a point for the file: to a metre, or to a tenth of a metre when the map is zoomed in far enough.
func (s *Screen) roundPoint(p geom.Vec) geom.Vec {
	decimals := 0
	if s.view.PxPerM > 6 {
		decimals = 1
	}
	return geom.V(geom.Round(p.X, decimals), geom.Round(p.Y, decimals))
}

// placeAt returns, as Lua, the name of the place at a point, or else the point's coordinates. Only objectives and
// triggers use the name of an area.
func (s *Screen) placeAt(p geom.Vec) string {
	name, _ := s.view.PlaceAt(s.view.ToScreen(p))
	place := s.ground.Named(name)
	if place == nil || place.Path != nil {
		return luatext.Point(p)
	}
	if place.Kind == terrain.KindArea && s.tool().group != "Rules" {
		return luatext.Point(p)
	}
	return luatext.Quote(name)
}

// add writes the tool's entry, with the corners that have been clicked, and selects it.
func (s *Screen) add(f *widget.Frame) {
	t := s.tool()
	ordinal := t.stem == "Platoon"
	blanks := strings.NewReplacer(
		"NAME", luatext.Quote(s.doc.FreshName(t.stem, ordinal)),
		"PLACE", s.placeAt(s.corners[0]),
		"POINTS", luatext.Points(s.corners),
		"OPERATOR", luatext.Quote(s.lastOnFoot(t.list)),
	)
	added, err := s.doc.Add(t.list, blanks.Replace(t.lua))
	s.showResult(f, err)
	if err == nil {
		s.selected = added
	}
	s.corners = nil
	s.using = selectTool
}

// lastOnFoot returns the name of the last entry of a list that could fly a drone, or "".
func (s *Screen) lastOnFoot(list editor.List) (name string) {
	for _, e := range s.all() {
		if e.List == list && slices.Contains([]string{"platoon", "squad", "team", "unit"}, e.Kind) {
			name = e.Name
		}
	}
	return name
}

func (s *Screen) drawTools(f *widget.Frame, area canvas.Rect) {
	const across = 2
	f.Scroll("tools", area, func(rows *canvas.Rect) {
		var row canvas.Rect
		rows.CutTop(theme.Gap)
		for i, t := range toolbox {
			if i > 0 && t.group != toolbox[i-1].group {
				s.drawGroupHeading(f, rows.CutTop(26).Inset(theme.Pad, 0), t.group)
				row.W = 0
			}
			if folded[t.group] != "" && s.unfolded != t.group {
				continue
			}
			if row.W < 1 {
				row = rows.CutTop(30).Inset(theme.Pad-2, 2)
			}
			cell := row.CutLeft((rows.W-2*theme.Pad+4)/across).Inset(2, 0)
			button := widget.Button{
				Label:   t.label,
				ID:      "tools:" + t.group + t.label,
				Help:    t.help,
				Primary: i == s.using,
			}
			if f.Button(cell, button) {
				s.using = i
				s.corners = nil
			}
		}
		rows.CutTop(theme.Gap)
		f.Rule(*rows)
		s.drawContents(f, rows)
	})
}

const (
	country    = "Country"
	fieldworks = "Fieldworks"
)

// folded gives the contents of each group that is folded away, to leave room for the list beneath the tools.
var folded = map[string]string{
	country:    "streams, hedges, crops and the like",
	fieldworks: "trenches, bunkers, wire and mines",
}

func (s *Screen) drawGroupHeading(f *widget.Frame, row canvas.Rect, group string) {
	f.Left(row, theme.Heading, theme.Secondary, strings.ToUpper(group))
	if folded[group] == "" {
		return
	}

	arrow, next := theme.Closed, group
	if s.unfolded == group {
		arrow, next = theme.Opened, ""
	}
	if f.Pressable("tools:"+strings.ToLower(group), row, "Show or hide the tools for "+folded[group]) {
		s.unfolded = next
	}
	arrow(f.Canvas, row.CutRight(12).Centre(), theme.Text)
}

// drawContents lists the mission and its entries. It leaves out the map's entries, which are selected on the map.
func (s *Screen) drawContents(f *widget.Frame, rows *canvas.Rect) {
	f.Heading(rows, "In the mission", "")
	mission, _ := s.doc.Entry(editor.Ref{})
	s.drawListed(f, rows, mission)
	for _, e := range s.all() {
		if e.List != editor.Ground {
			s.drawListed(f, rows, e)
		}
	}
}

func (s *Screen) drawListed(f *widget.Frame, rows *canvas.Rect, e editor.Entry) {
	whole := rows.CutTop(26).Inset(theme.Gap, 1)
	if e.Ref == s.selected {
		f.Round(whole, theme.Corner, theme.Selected)
		if s.revealed != e.Ref && e.List != "" {
			s.revealed = e.Ref
			f.ScrollTo(whole)
		}
	}
	row := whole.Inset(theme.Gap, 0)
	row.CutRight(f.Right(row, theme.Caption, theme.Secondary, strings.ReplaceAll(e.Kind, "_", " ")) + theme.Gap)
	f.Left(row, theme.Body, inkOf(e.List), e.Label())
	if f.Pressable(fmt.Sprint("contents:", e.Ref), whole, fmt.Sprint("Line ", e.Line)) {
		s.show(f, e)
	}
}

func inkOf(list editor.List) canvas.Colour {
	switch list {
	case editor.Blue:
		return theme.Friendly
	case editor.Red:
		return theme.Enemy
	default:
		return theme.Text
	}
}
