package behaviour

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/model/event"
)

func TestAPinnedUnitSaysSoAndDoesNotClaimToHaveArrived(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `blue = { squad "Ours" { at = { 60, 100 } } }, red = { platoon "Theirs" { at = { 150, 100 } } },
			values = { ["soldier.skill"] = 0, ["rifle.rounds"] = 5000, ["rifle.suppression"] = 1 },`,
		plan: "Unit,One\nOurs,clear House", until: 5 * time.Minute,
	}.play(t)
	assert.Regexp(t,
		`\d of us are keeping our heads down: .* says "the fire on me is too heavy \(\d+% suppression`,
		p.ask("Ours", event.Minute, "why are you waiting?"),
	)
	assert.Contains(t, p.radio(), "Unable to clear the House: we are pinned down by fire")
	assert.Empty(t, p.tasks("clear room"))
}

func TestASoldierCitesTheOrderThatNowGovernsHim(t *testing.T) {
	t.Parallel()
	const squad = "1st Platoon/2nd Squad"
	p := drill{
		fields: guards + harmless, plan: "Unit,One\n1st Platoon,support by fire House from Flag",
		orders: "3:00," + squad + ",move to Hut\n3:30,1st Platoon,cease fire", until: 4 * time.Minute,
	}.play(t)
	for _, person := range p.who(squad).People() {
		assert.Contains(t, p.ask(person.Name, 4*event.Minute, "why"), `order was "move to Hut"`)
	}
	assert.Contains(t, p.ask("1st Platoon", 4*event.Minute, "why"), `holding our fire`)
	assert.Contains(t,
		p.ask(p.who("1st Platoon").People()[3].Name, 4*event.Minute, "why"),
		"I am holding my fire because my orders are not to fire",
	)
}

func TestTheFallenDoNotSpeak(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `blue = { squad "Ours" { at = { 60, 100 } } }, red = { platoon "Theirs" { at = { 75, 100 } } },
			values = { ["soldier.armour"] = 0, ["hit.kills"] = 1, ["soldier.resolve"] = 1 },`,
		orders: "50s,Ours,hold", until: time.Minute,
	}.play(t)
	assert.Contains(t, p.radio(), "00:50 Headquarters: Ours does not answer.")
	assert.Regexp(t,
		`^Nobody is left on his feet to answer`,
		p.ask("Ours", event.Minute, "How are you task organized?"),
	)
	assert.Regexp(t,
		`^Sgt \w+ was killed at 00:\d\d by a .* round from \d+ m`,
		p.ask(p.who("Ours").People()[0].Name, event.Minute, "why"),
	)
}

func TestPrisonersDoNotSayThatTheyAreStillFighting(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `blue = { squad "Ours" { at = { 60, 100 } } }, red = { squad "Theirs" { at = { 160, 100 } } },
			red_plan = matrix { { "Unit", "Fire" }, { "Theirs", "suppress Hut" } }, ` + harmless,
		meddle: surrenders("Theirs", 20*event.Second),
		until:  time.Minute,
	}.play(t)
	end := p.Recording().End()
	for _, man := range p.who("Theirs").People() {
		require.NotNil(t, man.Surrender(end))
	}
	assert.Contains(t, p.ask("Theirs", 19*event.Second, "why"), "of us are")
	assert.NotContains(t, p.ask("Theirs", end, "why"), "of us are")
}
