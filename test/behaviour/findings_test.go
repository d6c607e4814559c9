package behaviour

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

func (p played) findings() (names []string) {
	found, err := p.Findings()
	require.NoError(p.t, err)
	for _, f := range found {
		require.NotEmpty(p.t, f.Evidence, f.Name)
		names = append(names, f.Name)
	}
	return names
}

func TestEachFindingShowsOnAPlanMadeForItAndNotOnAnother(t *testing.T) {
	long(t)
	const (
		support      = "1s,2nd Platoon,support by fire House from Hut\n"
		lineUp       = "0s,Front,weapons hold\n1s,Back,support by fire 260 400 from 100 400\n"
		three        = harmless + `blue = { weapons = "hold", platoon "A" { at = { 100, 360 } }, platoon "B" { at = { 100, 400 } }, platoon "C" { at = { 100, 440 } } }, `
		column       = `blue = { weapons = "hold", platoon "Ours" { at = { 100, 400 }, squads = 2 } }, values = { ["soldier.skill"] = 0 }, `
		gunners      = `red = { cell "Gunners" { at = { 260, 440 }, size = 6 } },`
		closeGunners = `red = { cell "Gunners" { at = { 190, 420 }, size = 6 } },`
		crowd        = `blue = { weapons = "hold", mortars = { bombs = 10 }, squad "Ours" { at = "Pad" } }, civilians = { crowd "Crowd" { at = { 1100, 300 }, size = 10 } },`
		inLine       = harmless + `blue = { squad "Back" { at = { 100, 400 } }, platoon "Front" { at = { 150, 300 }, squads = 3 } }, red = { weapons = "hold", cell "Theirs" { at = { 260, 400 }, size = 2 } },`
	)
	house := func(orders string, minutes time.Duration) drill {
		return drill{fields: harmless + guards, orders: orders, until: minutes * time.Minute}
	}
	hurt := func(orders string) drill {
		d := airfield(graveWounds+`blue = { squad "Ours" { at = { 200, 450 } } },`, orders, 4)
		d.meddle = burst(event.Second, 0)
		return d
	}
	aLongWhile := func(d drill) drill {
		d.until = 20 * time.Minute
		return d
	}
	idle := func(orders string) drill {
		return airfield(
			harmless+`blue = { squad "Near" { at = "LZ" }, squad "Far" { at = "Pad" } }, red = { cell "Guards" { at = "Depot", size = 4 } },`,
			"1s,Near,support by fire Depot from LZ\n"+orders,
			6,
		)
	}
	dry := func(minutes time.Duration) drill {
		return airfield(
			harmless+`blue = { squad "Near" { at = "LZ" } }, red = { cell "Guards" { at = "Depot", size = 4 } },`,
			"1s,Near,support by fire Depot from LZ",
			minutes,
		)
	}
	early := house(support+"1s,1st Platoon,clear House", 4)
	late := house(support+"2:30,1st Platoon,clear House", 5)
	for name, plans := range map[string][2]drill{
		"Assault before support was set":     {early, late},
		"Support was set before the assault": {late, early},
		"A unit stood idle":                  {idle(""), idle("1s,Far,secure Park")},
		"Fire masked by friends": {
			airfield(inLine, lineUp+"1s,Front,move to 150 400", 6),
			airfield(inLine, lineUp+"1s,Front,move to 150 200", 6),
		},
		"Bunching under fire": {
			airfield(three+gunners, "1s,A,secure 130 400\n1s,B,secure 130 400\n1s,C,secure 130 400", 4),
			airfield(three+gunners, "1s,A,move to 130 340\n1s,B,move to 130 400\n1s,C,move to 130 460", 3),
		},
		"Ammunition ran dry": {dry(30), dry(2)},
		"Civilians were endangered": {
			airfield(crowd, "1s,Ours,call for fire on 1100 300", 2),
			airfield(crowd, "1s,Ours,call for fire on 1100 450", 2),
		},
		"A report was not acted on": {
			airfield(column+closeGunners, "1s,Ours,hold", 6),
			airfield(column+closeGunners, "1s,Ours,hold\n20s,Ours,move to 20 300", 6),
		},
		"The wounded were left": {
			aLongWhile(hurt("2s,Ours,by hand speed 0")),
			aLongWhile(hurt("10s,Ours,give aid")),
		},
		"The wounded were dressed in time": {hurt("10s,Ours,give aid"), hurt("2s,Ours,by hand speed 0")},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Contains(t, plans[0].play(t).findings(), name)
			assert.NotContains(t, plans[1].play(t).findings(), name)
		})
	}
}

func TestEachFindingAboutADefenceShowsWhereItsMistakeIsMade(t *testing.T) {
	long(t)
	const (
		raiders = `platoon "Theirs" { at = { 430, 470 }, squads = 5 },`
		assault = `{ "Theirs", "wait 1:00 then move to 535 470 then assault Near" },`
		posts   = `squad "Post" { at = "Near" }, squad "Other" { at = %s },`
		// The raiders come through a wood from the west, and a hill hides the ground to the east.
		ground = `trees { { 400, 400 }, { 545, 400 }, { 545, 540 }, { 400, 540 } },
			hill { at = { 750, 520 }, radius = 70, height = 20 },`
		wire    = `wire "Wire" { { 0, 1200 }, { 1200, 1200 }, known_to = "both" },`
		sappers = `unit "Theirs" { type = "engineer squad", at = { 600, 1300 } },`
	)
	facing := func(way string) scene {
		return scene{
			ground: ground, blue: `squad "Post" { at = "Near" },`, red: raiders, redPlan: assault, minutes: 10,
			orders: "0s,Post,defend Near facing " + way,
		}
	}
	withOther := func(at, order string) scene {
		return scene{
			ground: ground, blue: fmt.Sprintf(posts, at), red: raiders, redPlan: assault, minutes: 10,
			orders: "0s,Post,defend Near facing west\n0s,Other," + order,
		}
	}
	supported := withOther("{ 610, 560 }", "defend 610 560 facing south-west")
	watchedFrom := func(at string) scene {
		return scene{
			ground: wire, blue: `squad "Post" { at = ` + at + ` },`, red: sappers, minutes: 6,
			redPlan: `{ "Theirs", "breach Wire at 600 1200" },`,
		}
	}

	for name, scenes := range map[string][2]scene{
		"A flank was left open": {facing("south"), facing("west")},
		"The posts could not help each other": {
			withOther("{ 900, 560 }", "defend 900 560 facing east"), supported,
		},
		"The reserve was never used": {
			withOther("{ 1100, 100 }", "stand in reserve"), supported,
		},
		"An obstacle was not watched": {watchedFrom("{ 100, 100 }"), watchedFrom("{ 600, 1100 }")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.GreaterOrEqual(t, scenes[0].showingsOfFive(t, name), 3)
			assert.LessOrEqual(t, scenes[1].showingsOfFive(t, name), 1)
		})
	}
}

func TestEachFindingAboutNeedlessLossesShowsWhereItsMistakeIsMade(t *testing.T) {
	long(t)
	tanks := func(order string) scene {
		return scene{
			blue:    `unit "Tanks" { type = "tank platoon", at = "Start" },`,
			red:     `platoon "Theirs" { at = "Far", carries = { "rockets" } },`,
			redPlan: `{ "Theirs", "defend Far" },`, orders: "1:00,Tanks," + order, minutes: 6,
		}
	}
	shelling := func(place string) scene {
		return scene{
			blue:   `platoon "Ours" { at = "Start" }, battery "Guns" { type = "mortars", rounds = 24 },`,
			orders: "0s,Ours,fire 24 rounds on " + place + " danger close", minutes: 5,
		}
	}

	for name, scenes := range map[string][2]scene{
		"Armour went in without infantry": {tanks("drive to Far"), tanks("support by fire Far from Near")},
		"Our own fire hit our men":        {shelling("Start"), shelling("Middle")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.GreaterOrEqual(t, scenes[0].showingsOfFive(t, name), 3)
			assert.LessOrEqual(t, scenes[1].showingsOfFive(t, name), 1)
		})
	}
}

// showingsOfFive plays a scene on five seeds, and counts those with a finding.
func (s scene) showingsOfFive(t *testing.T, finding string) (count int) {
	for s.seed = range 5 {
		if slices.Contains(s.playAgain(t).findings(), finding) {
			count++
		}
	}
	return count
}

func TestAMissionsOwnFindingsAreRecordedRankedAndKeptFromHarmingTheRest(t *testing.T) {
	t.Parallel()
	mission := testkit.File(t, "drill.lua", testkit.Drill(`findings = { "own.lua" },`))
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(mission), "own.lua"), []byte(`
		finding "Cheap" { advice = "a", find = function(run) run:note { text = run.units[1].name, cost = 1, evidence = { run.units[1].event } } end }
		finding "Dear" { advice = "b", find = function(run) run:note { text = run:clock(run.duration), cost = 9, evidence = { 1 } } end }
		finding "Endless" { advice = "c", find = function(run) while true do end end }`), 0o644))
	p := play(t, game.Setup{Mission: mission, Seed: 1}, game.Run{Until: new(5 * time.Second)})
	require.NoError(t, os.RemoveAll(filepath.Dir(mission)))
	found, err := p.Findings()
	require.ErrorContains(t, err, `the finding "Endless" was stopped: own.lua:4`)
	require.Len(t, found, 2)
	assert.Equal(t, []string{"Dear", "00:05", "Cheap"}, []string{found[0].Name, found[0].Text, found[1].Name})
	stages := []string{}
	for _, step := range p.Debrief(found) {
		stages = append(stages, step.Stage)
	}
	assert.Equal(t, []string{"What was planned", "What happened", "Why", "What to do better"}, slices.Compact(stages))
	assert.Contains(t, p.Debrief(found), explain.Step{Stage: "Why", Text: "Dear. 00:05"})
}

func TestAnAssaultIsFoundInsideAnInstructorsOwnTask(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: harmless + guards,
		orders: "1s,1st Platoon,search House\n2s,2nd Platoon,support by fire House from Hut\n",
		until:  6 * time.Minute,
		tasks: `task "search" {
	  phrase = "search {target:building}", method "in" { steps = function(unit, order) return { step(unit, "clear building", { target = order.target }) } end } }`,
	}.play(t)
	assert.Contains(t, p.findings(), "Assault before support was set")
}
