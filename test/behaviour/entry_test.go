package behaviour

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// street has an enemy in the Fort, at its south end. He can see the Shop's east and south walls, and not its west one.
// The Inn overlooks him too.
func street(shopDoors string) string {
	const fields = `map = map "Street" {
		size = { 300, 320 },
		building "Fort" { at = { 200, 60 }, size = { 14, 10 }, floors = 2 },
		building "Shop" { at = { 150, 150 }, size = { 12, 10 }, doors = { %s },
			rooms = { room { { -6, -5 }, { 6, -5 }, { 6, 5 }, { -6, 5 } } } },
		building "Inn" { at = { 110, 175 }, size = { 18, 10 }, floors = 2 },
		wall { { 120, 186 }, { 175, 186 }, height = 3 },
		point "Start" { 150, 215 },
	},
	red = { squad "Theirs" { at = "Fort" } },
	red_plan = matrix { { "Unit", "Hold" }, { "Theirs", "defend Fort" } },
	opord = { enemy = { { at = "Fort", size = 9 } } },`
	return fmt.Sprintf(fields, shopDoors) + harmless
}

// entries lists where each man of a unit was when he first came inside a rectangle.
func (p played) entries(unit string, centre, half geom.Vec) (places []geom.Vec) {
	inside := geom.Box{Min: centre.Sub(half), Max: centre.Add(half)}
	for _, man := range p.who(unit).People() {
		for at := event.Tick(0); at < p.Recording().End(); at += event.Second / 2 {
			if here := p.pose(man.Entity, at).Flat(); inside.Contains(here) {
				places = append(places, here)
				break
			}
		}
	}
	return places
}

func TestMenGoRoundToTheDoorThatTheEnemyCannotSee(t *testing.T) {
	t.Parallel()
	const nearerTheEastDoor = `blue = { squad "Ours" { at = { 162, 200 } } },`
	p := drill{
		fields: street(`{ 6, 0 }, { -6, 0 }`) + nearerTheEastDoor,
		plan:   told("clear Shop"), until: 3 * time.Minute,
	}.play(t)

	entries := p.entries("Ours", geom.V(150, 150), geom.V(6, 5))
	require.NotEmpty(t, entries)
	for _, at := range entries {
		assert.Less(t, at.X, 150.0, "by the west door")
	}
}

func TestAPlatoonPutsFireOnTheEnemyWhoCoversTheDoorBeforeItGoesIn(t *testing.T) {
	t.Parallel()
	const inHisView = `blue = { platoon "Ours" { at = { 190, 200 }, squads = 2 } },`
	p := drill{
		fields: street(`{ 6, 0 }`) + inHisView,
		plan:   told("wait 20s then clear Shop"), until: 8 * time.Minute,
	}.play(t)
	assert.Contains(t, p.ask("Ours", 25*event.Second, "why"), "because nobody else has the Fort under fire")
	p.completion(p.tasks("clear building")[0])

	support := p.tasks("support by fire")
	require.NotEmpty(t, support)
	assert.Equal(t, "the Fort", support[0].Target)
}

func TestAHouseThatHasBeenTakenIsTheBaseOfFireForTheNext(t *testing.T) {
	t.Parallel()
	supportFor := func(order string) (texts []string) {
		// It stops early, as nobody here can be hit and so a fight for a room never ends.
		p := drill{fields: street(`{ -6, 0 }`) + ourPlatoon, plan: told(order), until: 210 * time.Second}.play(t)
		for _, task := range p.tasks("support by fire") {
			if task.Target == "the Fort" { // and not a man in it, as in a drill
				texts = append(texts, task.Text)
			}
		}
		return texts
	}
	assert.Contains(t, supportFor("clear Inn then clear Fort"), "give supporting fire on the Fort from the Inn")
	assert.Empty(t, supportFor("clear Fort"), "with no house taken, the fire is for the commander to arrange")
}

func TestAManWhoHasJustThrownAGrenadeDoesNotFire(t *testing.T) {
	t.Parallel()
	// They are in sight over a wall, and within a throw.
	const overAWall = `map = map "Wall" { size = { 200, 200 }, wall { { 120, 80 }, { 120, 120 }, height = 1.1 } },
		blue = { squad "Ours" { at = { 97, 100 }, carries = { "grenades" } } },
		red = { squad "Theirs" { at = { 122, 100 } } },`
	p := drill{fields: overAWall + harmless, plan: told("hold"), until: time.Minute}.play(t)
	throws := 0
	for _, e := range p.Recording().Events() {
		thrown, ok := e.Body.(*event.Launch)
		if !ok || p.Facts().Person(thrown.Entity).Side != event.Blue {
			continue
		}
		throws++
		isHis := func(shot event.Event) bool { return shot.Body.(*event.Fire).Shooter == thrown.Entity }
		assert.False(t, slices.ContainsFunc(p.shots("Ours", e.Tick, e.Tick+2*event.Second), isHis), e.Tick)
	}
	assert.Positive(t, throws)
}
