package behaviour

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// onGround returns a drill on 600 by 400 m with some features, which runs for so many minutes.
func onGround(features, fields, orders string, minutes time.Duration) drill {
	const mission = `mission "Ground" { map = map "Ground" { size = { 600, 400 }, %s }, time_limit = "40:00", %s }`
	return drill{mission: fmt.Sprintf(mission, features, fields), orders: orders, until: minutes * time.Minute}
}

func TestSlopeWoodsMarshAndTheDarkEachSlowAMarch(t *testing.T) {
	t.Parallel()
	const belt = `{ { 100, 0 }, { 250, 0 }, { 250, 400 }, { 100, 400 } }`
	timeOver := func(features, sky string) float64 {
		squad := sky + `blue = { squad "Ours" { at = { 80, 200 } } }`
		p := onGround(features, squad, "1s,Ours,move to 270 200", 8).play(t)
		return p.completion(p.tasks("move")[0]).Seconds()
	}
	open := timeOver("", "")
	woods := timeOver("trees "+belt, "")
	assert.Greater(t, woods, 1.15*open)
	assert.Greater(t, timeOver("marsh "+belt, ""), 1.4*woods)
	assert.Greater(t, timeOver("elevation { spacing = 600, { 0, 120 } }", ""), 1.5*open)
	assert.Greater(t, timeOver("", night), 1.3*open)
}

// fireOn has some men walk past a feature while a gun that never hits fires at them from the north.
func fireOn(t *testing.T, features string) played {
	return onGround(
		features,
		`blue = { weapons = "hold", squad "Ours" { at = { 300, 200 } } },
		red = { cell "Gunners" { at = { 300, 330 }, size = 4 } },
		values = { ["fighter.skill"] = 0 },`,
		"",
		2,
	).play(t)
}

// reasonsForCover returns what each man who took cover says of it.
func (p played) reasonsForCover() (said []string) {
	for _, e := range p.Facts().All() {
		d, isDecision := e.Body.(*event.Decision)
		if isDecision && d.Choice == "take cover" && p.Facts().Person(d.Entity).Side == event.Blue {
			said = append(said, p.ask(p.Facts().Person(d.Entity).Name, e.Tick, "Why did you take cover?"))
		}
	}
	require.NotEmpty(p.t, said)
	return said
}

func TestMenUnderFireFindCoverOrFailingThatConcealmentAndSayWhich(t *testing.T) {
	t.Parallel()
	inDitch := fireOn(t, `ditch { { 200, 194 }, { 400, 194 } }`)
	assert.Contains(t, inDitch.reasonsForCover()[0], "into cover in the ditch")
	sheltered := slices.DeleteFunc(inDitch.who("Ours").People(), func(man *facts.Person) bool {
		return !inDitch.Recording().Map.InDitch(inDitch.pose(man.Entity, event.Minute).Flat())
	})
	assert.GreaterOrEqual(t, len(sheltered), 5)

	byHedge := fireOn(t, `hedge { { 200, 195 }, { 400, 195 } }`)
	assert.Contains(t, byHedge.reasonsForCover()[0], "behind the hedge, though that stops no bullets")
}

func TestARouteTakesTheReverseSlopeAndFordsAStreamAndSaysSo(t *testing.T) {
	t.Parallel()
	p := onGround(
		`hill { at = { 230, 200 }, radius = 70, height = 8 }, hill { at = { 370, 200 }, radius = 70, height = 8 },
		hill { at = { 300, 200 }, radius = 70, height = 8 }, stream { { 480, 0 }, { 480, 400 } }`,
		`blue = { squad "Ours" { at = { 90, 205 } } }, red = { weapons = "hold", cell "Post" { at = { 300, 380 }, size = 2 } },
		opord = { enemy = { { at = { 300, 380 }, size = 2 } } },`,
		"1s,Ours,move to 520 205",
		3,
	).play(t)
	answer := p.ask("Ours", 30*event.Second, "Why did you go that way?")
	assert.Contains(t, answer, "on the reverse slope")
	assert.Contains(t, answer, "fords the stream")
	assert.Less(t, p.last("Ours").Flat().Y, 200.0)
}

func TestAUnitThatDefendsAWoodLinesItsEdgeAndSeesFirst(t *testing.T) {
	t.Parallel()
	p := onGround(
		`trees "Oak Wood" { { 20, 100 }, { 150, 100 }, { 150, 300 }, { 20, 300 } }`,
		`blue = { weapons = "hold", squad "Ours" { at = { 90, 200 } } },
		red = { weapons = "hold", cell "Walkers" { at = { 590, 200 }, size = 4 } },
		red_plan = matrix { { "Unit", "Go" }, { "Starts", "at H+02:00" }, { "Walkers", "move to 230 200" } },`,
		"1s,Ours,defend Oak Wood",
		7,
	).play(t)
	for _, man := range p.who("Ours").People() {
		assert.InDelta(t, 145, p.pose(man.Entity, 3*event.Minute).Flat().X, 5)
	}
	seenBy := map[event.Side]int{}
	for _, contact := range bodies[*event.Contact](p) {
		seenBy[contact.Side]++
	}
	assert.Positive(t, seenBy[event.Blue])
	assert.Zero(t, seenBy[event.Red])
}

func TestStreetsStreamsHilltopsAndNumberedBuildingsCanBeGivenInOrders(t *testing.T) {
	t.Parallel()
	p := onGround(
		`road "Mill Lane" { { 0, 100 }, { 600, 100 } }, stream "Ash Brook" { { 200, 0 }, { 200, 400 } },
		hill { at = { 100, 300 }, radius = 80, height = 12 }, building { at = { 60, 160 }, size = { 8, 8 }, number = 7 },
		village "Ashby" { at = { 160, 60 }, radius = 30 }`,
		`blue = { squad "A" { at = { 100, 200 } }, squad "B" { at = { 100, 200 } }, squad "C" { at = { 100, 200 } },
		squad "D" { at = { 100, 200 } }, squad "E" { at = { 100, 200 } } },`,
		"1s,A,move to Mill Lane\n1s,B,defend Ash Brook\n1s,C,move to Hill 12\n1s,D,clear Building 7\n1s,E,move to Ashby",
		5,
	).play(t)
	assert.Empty(t, p.Summary().Refusals)
	assert.Contains(t, p.radio(), "D: Finished clearing Building 7")
	m := p.Recording().Map
	for unit, place := range map[string]string{"A": "Mill Lane", "B": "Ash Brook", "C": "Hill 12", "E": "Ashby"} {
		assert.Less(t, m.Named(place).Dist(p.last(unit).Flat()), 15.0, place)
	}
	assert.Equal(t, terrain.FeatureHill, m.Named("Hill 12").Feature)
	assert.Equal(t, "in Building 7", m.Locate(geom.V(60, 160).On(1)))
}

// completion returns when a task was done.
func (p played) completion(task *facts.Task) event.Tick {
	for _, e := range task.Updates {
		if task.State(e.Tick).Status == event.Complete {
			return e.Tick
		}
	}
	require.Fail(p.t, "it was never done", p.radio())
	return 0
}

func TestSupportByFireFromAWoodStaysInsideItsEdge(t *testing.T) {
	t.Parallel()
	p := onGround(
		`trees "Oak Wood" { { 20, 100 }, { 150, 100 }, { 150, 300 }, { 20, 300 } },
		building "Farm" { at = { 330, 200 }, size = { 14, 10 }, floors = 2 }`,
		`blue = { weapons = "hold", squad "Ours" { at = { 110, 200 } } },`,
		"1s,Ours,support by fire Farm from Oak Wood",
		2,
	).play(t)
	m := p.Recording().Map
	farm := terrain.Threat{Building: m.Named("Farm").Building}
	for _, man := range p.who("Ours").People() {
		head := m.BodyAt(p.pose(man.Entity, p.Recording().End()).Flat().On(geom.Ground), event.Kneeling).Head()
		assert.True(t, farm.SeenFrom(m, head))
		assert.Zero(t, farm.Sight(m, head))
	}
}

func TestAHelicopterThatHoldsOverAForestStaysInTheAir(t *testing.T) {
	t.Parallel()
	const forest = `trees { { 0, 0 }, { 600, 0 }, { 600, 400 }, { 0, 400 } }`
	p := onGround(forest, `blue = { helicopter "Bird" { over = { 300, 200 } } },`, "1s,Bird,hold", 1).play(t)
	assert.Greater(t, p.last("Bird").Metres().Z, terrain.CanopyM)
}
