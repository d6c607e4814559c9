package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"hotwash/internal/base/geom"
)

// site is a ground that the generator did not make: one that was drawn by hand, or imported. Its places were picked
// from the map, as a platoon's leader would pick them.
type site struct {
	name, mapFile string
	// objective and the two posts are places of the map, or else of its graphics.
	objective, rightPost, leftPost string
	objectiveAt                    geom.Vec
	places                         []place
	// graphics is Lua for its routes and areas.
	graphics string
}

var sites = []site{
	{
		name: "Mill Farm", mapFile: "mill-farm.lua",
		objective: "Farm", objectiveAt: geom.V(390, 520), rightPost: "Yard Bank", leftPost: "Mill Bank",
		places: []place{
			{"Assembly", geom.V(410, 230)},
			{"Edge", geom.V(390, 258)},
			{"Forecourt", geom.V(390, 490)},
			{"Support", geom.V(250, 298)},
			{"Rear Support", geom.V(390, 283)},
			{"Flank", geom.V(490, 528)},
			{"Gap", geom.V(470, 270)},
			{"Far Side", geom.V(585, 410)},
			{"Lane Start", geom.V(70, 358)},
			{"Bend", geom.V(390, 345)},
			{"Lane End", geom.V(530, 350)},
			{"Hide", geom.V(390, 283)},
		},
		graphics: `route "Open" { "Edge", "Forecourt" },
    route "Covered" { "Assembly", { 595, 245 }, { 590, 330 }, { 577, 450 }, { 578, 505 }, "Flank" },
    route "Across" { "Gap", { 480, 320 }, "Far Side" },
    route "Lane" { "Lane Start", "Bend", "Lane End" }`,
	},
	{
		name: "Trebgast", mapFile: "trebgast.lua",
		objective: "Building 1", objectiveAt: geom.V(445, 444), rightPost: "South Copse", leftPost: "Lake Shore",
		places: []place{
			{"Assembly", geom.V(476, 750)},
			{"Edge", geom.V(430, 705)},
			{"Forecourt", geom.V(445, 474)},
			{"Support", geom.V(354, 720)},
			{"Rear Support", geom.V(424, 677)},
			{"Flank", geom.V(514, 453)},
			{"Gap", geom.V(445, 700)},
			{"Far Side", geom.V(610, 490)},
			{"Lane Start", geom.V(20, 688)},
			{"Bend", geom.V(217, 708)},
			{"Lane End", geom.V(340, 742)},
			{"Hide", geom.V(212, 745)},
		},
		graphics: `route "Open" { "Edge", "Forecourt" },
    route "Covered" { "Assembly", { 515, 708 }, { 595, 610 }, { 660, 528 }, { 599, 472 }, "Flank" },
    route "Across" { "Gap", "Far Side" },
    route "Lane" { "Lane Start", "Bend", "Lane End" },
    named_area "South Copse" { at = { 475, 390 }, radius = 15 },
    named_area "Lake Shore" { at = { 400, 362 }, radius = 15 }`,
	},
	{
		name: "Jurablick", mapFile: "jurablick.lua",
		objective: "Building 36", objectiveAt: geom.V(488, 441), rightPost: "Wood Edge", leftPost: "Building 35",
		places: []place{
			{"Assembly", geom.V(690, 615)},
			{"Edge", geom.V(562, 655)},
			{"Forecourt", geom.V(498, 472)},
			{"Support", geom.V(634, 545)},
			{"Rear Support", geom.V(545, 632)},
			{"Flank", geom.V(550, 420)},
			{"Gap", geom.V(570, 645)},
			{"Far Side", geom.V(635, 445)},
			{"Lane Start", geom.V(345, 628)},
			{"Bend", geom.V(522, 777)},
			{"Lane End", geom.V(597, 866)},
			{"Hide", geom.V(488, 826)},
		},
		graphics: `route "Open" { "Edge", "Forecourt" },
    route "Covered" { "Assembly", { 700, 466 }, { 615, 430 }, "Flank" },
    route "Across" { "Gap", { 570, 590 }, "Far Side" },
    route "Lane" { "Lane Start", { 470, 712 }, "Bend", "Lane End" },
    named_area "Wood Edge" { at = { 525, 425 }, radius = 15 }`,
	},
}

// visit is a site on one seed. A site is only one ground, so its seeds are what an interval is drawn from.
type visit struct {
	*site
	// maps is the folder that its map is in.
	maps string
	seed int
}

func (v visit) String() string { return fmt.Sprint(v.name, " ", v.seed) }

func (v visit) seeds(int) []int { return []int{v.seed} }

// scene moves each place across the line to the objective by the trial's nudge, which keeps it in the same cover.
func (v visit) scene(t *trial, _ mechanism) scene {
	var graphics []string
	for _, p := range v.places {
		at := p.at.Along(p.at.Toward(v.objectiveAt).Right(), t.nudgeM)
		graphics = append(graphics, fmt.Sprintf("checkpoint %q { at = { %.1f, %.1f } }", p.name, at.X, at.Y))
	}
	return scene{
		mapLua:   fmt.Sprintf("%q", v.mapFile),
		mapFile:  filepath.Join(v.maps, v.mapFile),
		graphics: append(graphics, v.graphics),
		names: strings.NewReplacer(
			"HELD", v.objective, "Objective", v.objective, "Right Post", v.rightPost, "Left Post", v.leftPost,
		),
	}
}
