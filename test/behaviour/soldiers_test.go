package behaviour

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

const harmless = `values = { ["fighter.skill"] = 0, ["soldier.skill"] = 0 },`

// choices counts the decisions of a side's people, by what they chose and by each condition that failed.
func (p played) choices(side event.Side) map[string]int {
	counts := map[string]int{}
	for _, d := range bodies[*event.Decision](p) {
		who := p.Facts().Person(d.Entity)
		if who == nil || who.Side != side {
			continue
		}
		counts[d.Choice]++
		for _, o := range d.Options {
			for _, c := range o.Failed() {
				counts["not "+c.Condition]++
			}
		}
	}
	return counts
}

func TestABuildingIsIsolatedFirstOnlyIfNobodyIsThoughtToCoverTheWayRound(t *testing.T) {
	t.Parallel()
	p := drill{plan: "Unit,One\n1st Platoon,clear House", until: 8 * time.Minute}.play(t)
	assert.Contains(t, p.radio(), "1st Platoon: Finished clearing the House.")
	isolated := p.tasks("assault building")[0].Decision(event.TopicStart, event.Latest).Body.(*event.Decision)
	chosen, _ := isolated.Chosen()
	assert.Contains(t,
		chosen.Conditions,
		event.Check{Condition: "isolated", Target: "the House", Value: 1, Test: event.AtLeast, Threshold: 0.75},
	)
	assert.Contains(t,
		p.ask("1st Platoon", 2*event.Second, "why"),
		"waiting to assault it because it is not isolated (0% of its exits watched; the threshold is 75%)",
	)

	held := drill{
		fields: guards + `objectives = { objective "Win" { cleared = "House" } },`,
		plan:   "Unit,One\n1st Platoon,clear House",
		until:  10 * time.Second,
	}.play(t)
	assert.Empty(t, held.tasks("secure building perimeter"))
	assert.Contains(t, held.ask("1st Platoon", 2*event.Second, "why"), "the ground round it is under the enemy's guns")
}

func TestABuildingIsSuppressedAndThenTakenFloorByFloor(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: guards + `objectives = { objective "Win" { cleared = "House" } },`,
		plan:   "Unit,One,Two\n1st Platoon,support by fire House from Flag,\n2nd Platoon,,clear House",
	}.play(t)
	require.Equal(t, "success", p.Summary().Outcome)
	assert.Contains(t, p.radio(), "2nd Platoon: Finished clearing the House.")
	upstairs := p.tasks("clear floor")[1].Decision(event.TopicStart, event.Latest).Body.(*event.Decision)
	chosen, _ := upstairs.Chosen()
	assert.Contains(t,
		chosen.Conditions,
		event.Check{Condition: "floor clear", Target: "the ground floor", Value: 1, Test: event.AtLeast, Threshold: 1},
	)

	entered := p.Facts().Entries[slices.IndexFunc(p.Facts().Entries, func(e *event.Event) bool {
		return e.Body.(*event.RoomEntered).Side == event.Blue
	})].Tick
	atPlaces := func(from, to event.Tick) (n int) {
		for _, e := range p.Facts().Fire.Between(from, to) {
			round := e.Body.(*event.Fire)
			if round.Target == 0 && p.Facts().Person(round.Shooter).Side == event.Blue {
				n++
			}
		}
		return n
	}
	assert.Greater(t, atPlaces(0, entered), 200, "the windows are suppressed on the way in")
	assert.Zero(t, atPlaces(entered+event.Second, event.Latest), "and the fire is lifted once friends are inside")
	assert.Positive(t, p.choices(event.Blue)["wait at door"])
	assert.Positive(t, p.choices(event.Red)["stay down"])
}

func TestTheExampleTaskFileReplacesTheBuiltInOne(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile(testkit.Shared(t, "examples/clear_building.lua"))
	require.NoError(t, err)
	p := drill{
		fields: guards + `values = { ["fighter.skill"] = 0 }, objectives = { objective "Win" { cleared = "House" } },`,
		tasks:  string(source),
		orders: "1s,1st Platoon/1st Squad,clear House\n2s,2nd Platoon,clear House",
	}.play(t)
	assert.Equal(t, "success", p.Summary().Outcome)
	assert.Contains(t, p.radio(), "Unable to clear the House: that is a task for a platoon.")
	assert.Empty(t, p.tasks("close in"))
}

func TestAUnitThatLosesTooManyGivesUpTakesCoverAndReplacesItsLeaders(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `red = { cell "Guards" { at = "House", size = 12 } }, red_plan = matrix { { "Unit", "Hold" }, { "Guards", "defend House" } },
			values = { ["fighter.skill"] = 1.5, ["soldier.skill"] = 0, ["soldier.armour"] = 0 },`,
		plan:  "Unit,One\n1st Platoon,clear House",
		until: 12 * time.Minute,
		meddle: func(e *exercise) {
			if e.now() == 30*event.Second {
				const kill = true
				leader := e.world.Entity(e.roster.Find(event.Blue, "1st Platoon").People()[0])
				e.world.Strike(leader, kill, event.First)
			}
		},
	}.play(t)
	assert.Regexp(t, `1st Platoon: Unable to clear the House: .*(not fit to fight|two men|lost the will)`, p.radio())
	assert.Len(t, p.tasks("take cover"), 1)
	assert.Contains(t, p.radio(), "has taken command")
	for _, u := range p.Facts().Units {
		leader := p.Facts().Person(u.State(event.Latest).Leader)
		if u.Echelon != event.Company && leader.Health(11*event.Minute) != event.Fit {
			for _, person := range u.People {
				assert.NotEqual(t,
					event.Fit,
					person.Health(event.Latest),
					"%s is led by a casualty while %s is fit",
					u.Name,
					person.Name,
				)
			}
		}
	}
}

func TestSoldiersUnderFireUseAWall(t *testing.T) {
	t.Parallel()
	p := play(t, game.Setup{Seed: 1, Mission: testkit.File(t, "wall.lua", `mission "Wall" {
		map = map "m" { size = { 200, 100 }, wall { { 54, 55 }, { 54, 70 }, height = 1 } }, `+harmless+`
		blue = { squad "Ours" { at = { 50, 50 } } }, red = { cell "Theirs" { at = { 130, 50 }, size = 4 } },
	}`)}, game.Run{Until: new(time.Minute)})
	behind := 0
	for _, person := range p.who("Ours").People() {
		pose, _ := p.Recording().FrameAt(event.Minute).Pose(person.Entity)
		if pose.Flat().X < 54 && pose.Flat().Y > 54.5 {
			behind++
		}
	}
	assert.Positive(t, behind, "nobody starts behind it")
	assert.Positive(t, p.choices(event.Blue)["take cover"])
	assert.Positive(t, p.choices(event.Red)["lie down"], "with no cover, they lie flat")
}

func TestNobodyFiresThroughAFriendOrACivilian(t *testing.T) {
	t.Parallel()
	p := play(t, game.Setup{Seed: 1, Mission: testkit.File(t, "crowd.lua", `mission "Crowd" {
		map = map "m" { size = { 200, 100 }, area "Square" { at = { 75, 50 }, radius = 6 } }, `+harmless+`
		blue = { platoon "Ours" { at = { 50, 50 } } }, red = { weapons = "hold", cell "Theirs" { at = { 100, 50 }, size = 2 } },
		civilians = { crowd "Crowd" { at = "Square", size = 10 } },
	}`)}, game.Run{Until: new(2 * time.Minute)})
	blue := p.choices(event.Blue)
	assert.Positive(t, blue["not clear of friends"])
	assert.Positive(t, blue["not clear of civilians"])
	require.NotEmpty(t, p.Facts().Fire)
	for _, e := range p.Facts().Fire {
		round := e.Body.(*event.Fire)
		line := geom.Segment{A: round.From.Flat(), B: round.To.Flat()}
		side := p.Facts().Person(round.Shooter).Side
		for _, pose := range p.Recording().FrameAt(e.Tick).Poses {
			if p.Facts().Person(pose.Entity).Side == side && pose.Entity != round.Shooter &&
				pose.Stance == event.Standing {
				require.Greater(t, line.Dist(pose.Flat()), 0.2, "round %d", e.ID)
			}
		}
	}
	assert.Equal(t, 10, p.choices(event.Civilian)["flee"])
	assert.Greater(t, p.at("Crowd", 2*event.Minute).Dist(geom.V(75, 50)), 10.0)
}

func TestCiviliansStrollAndThenHideIndoors(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: guards + harmless + `civilians = { crowd "Crowd" { at = "Yard", size = 5 } },`,
		orders: "2:00,1st Platoon,support by fire House from Flag",
		until:  6 * time.Minute,
	}.play(t)
	person := p.who("Crowd").People()[1]
	pose := func(at event.Tick) event.Pose {
		pose, _ := p.Recording().FrameAt(at).Pose(person.Entity)
		return pose
	}
	assert.NotEqual(t, pose(0).Spot, pose(event.Minute).Spot)
	assert.Equal(t, "Hut", p.Recording().Map.Floor(pose(6*event.Minute).Surface).Building.Name)
	assert.Contains(t, p.ask(person.Name, 6*event.Minute, "why"), "hiding in the Hut because there is shooting nearby")
}

func TestTheOpponentUsesTheSamePlanner(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `red = { cell "Raiders" { at = { 280, 30 }, size = 9 } }, red_plan = matrix { { "Unit", "Raid" }, { "Raiders", "clear House" } },
			blue = { weapons = "hold", commander { at = { 5, 5 } } },` + harmless,
		until: 4 * time.Minute,
	}.play(t)
	assert.Contains(t, p.ask("Raiders", 4*event.Minute, "status"), "Our task to clear the House is complete")
}

func TestAnEnemyWhomNobodyHasNoticedChangesNothingForBlue(t *testing.T) {
	t.Parallel()
	blue := func(where string) (log []string) {
		p := drill{
			fields: `red = { weapons = "hold", cell "Hidden" { at = ` + where + `, size = 1 } },`,
			plan:   "Unit,One\n1st Platoon,move to 100 100",
			until:  2 * time.Minute,
		}.play(t)
		for frame := range p.Recording().Frames() {
			log = append(log, fmt.Sprint(frame.Poses[:len(frame.Poses)-1], frame.Blips))
		}
		return append(log, strings.Split(p.radio(), "\n")...)
	}
	assert.True(t, slices.Equal(blue("{ 229, 100 }"), blue("{ 240, 105 }")))
}
