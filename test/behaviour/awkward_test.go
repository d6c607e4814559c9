package behaviour

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/game"
	"hotwash/internal/testkit"
)

const awkward = `mission "Awkward" {
	map = map "m" { size = { 400, 300 }, point "Start" { 30, 150 }, %s },
	time_limit = "1:30:00",
	values = { ["fighter.skill"] = 0 }, -- so that only the ground can stop blue
	blue = { commander { at = { 10, 10 } }, platoon "Base" { at = "Start" }, platoon "Assault" { at = %s, squads = %d } },
	red = { cell "Guards" { at = "Target", size = %d } },
	red_plan = matrix { { "Unit", "Hold" }, { "Guards", "%s" } },
	sample_plan = matrix { { "Unit", "One", "Two" }, { "Base", "support by fire Target from 150 110", "" }, { "Assault", "", "clear Target" } },
	objectives = { objective "Win" { cleared = "Target" } },
}`

func TestAwkwardGroundIsStillCleared(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	house := func(fields string) string { return `building "Target" { at = { 280, 150 }, ` + fields + ` }` }
	usual := house(`size = { 16, 12 }, floors = 2, facing = 33`)
	for name, c := range map[string]struct {
		ground, start, red string
		squads, guards     int
	}{
		"a narrow tower":   {ground: house(`size = { 3, 3 }, floors = 6, facing = 45`), guards: 3},
		"a long shed":      {ground: house(`size = { 70, 2.5 }, floors = 2, facing = 100`)},
		"a warehouse":      {ground: house(`size = { 90, 50 }, floors = 2, facing = 10`), squads: 5},
		"a block of flats": {ground: house(`size = { 20, 14 }, floors = 12`)},
		"one crowded room": {ground: house(`size = { 5, 5 }`), squads: 8},
		"one squad":        {ground: usual, squads: 1, guards: 2},
		"a walled yard": {
			ground: usual + `, wall { { 297, 152 }, { 297, 166 }, { 264, 166 }, { 264, 134 }, { 297, 134 }, { 297, 150 }, height = 2.5 }`,
		},
		"a maze of walls": {
			ground: usual + `, wall { { 200, 0 }, { 200, 290 } }, wall { { 215, 300 }, { 215, 10 } }, wall { { 230, 0 }, { 230, 290 } }`,
		},
		"an island": {
			ground: usual + `, water { { 240, 110 }, { 320, 110 }, { 320, 135 }, { 255, 135 }, { 255, 165 }, { 320, 165 }, { 320, 190 }, { 240, 190 } }`,
		},
		"a steep hill":        {ground: usual + `, hill { at = { 295, 160 }, radius = 45, height = 25 }`},
		"the edge of the map": {ground: `building "Target" { at = { 392, 293 }, size = { 16, 14 }, floors = 2 }`},
		"deep woods":          {ground: usual + `, trees { { 180, 40 }, { 390, 40 }, { 390, 260 }, { 180, 260 } }`},
		"a terrace": {ground: house(`size = { 10, 12 }, floors = 2`) +
			`, building { at = { 270, 150 }, size = { 10, 12 } }, building { at = { 290, 150 }, size = { 10, 12 } }`},
		"a start indoors": {
			ground: usual + `, building "Barracks" { at = { 60, 200 }, size = { 10, 8 }, floors = 3 }`,
			start:  `"Barracks"`,
		},
		"guards who stand about": {ground: usual, red: "hold"},
		"guards outside":         {ground: usual, red: "secure Target"},
		"an open area": {
			ground: `area "Target" { at = { 280, 150 }, radius = 50 }, wall { { 270, 130 }, { 270, 170 }, { 290, 170 } }`,
		},
		"a hamlet": {
			ground: `area "Target" { at = { 280, 150 }, radius = 60 }, building { at = { 250, 130 }, size = { 9, 8 }, floors = 2 },
			building { at = { 300, 170 }, size = { 14, 11 }, facing = 70 }, building { at = { 310, 120 }, size = { 7, 7 } }`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			source := fmt.Sprintf(
				awkward,
				c.ground,
				cmp.Or(c.start, `"Start"`),
				cmp.Or(c.squads, 3),
				cmp.Or(c.guards, 6),
				cmp.Or(c.red, "defend Target"),
			)
			p := play(t, game.Setup{Mission: testkit.File(t, "m.lua", source), Seed: 1}, game.Run{})
			assert.Equal(t, 1, won(p), p.radio())
			p.checkInvariants()
		})
	}
}
