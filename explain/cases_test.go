package explain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

// No enemy is expected, so the Hut is safe to isolate.
const clearTheHut = `
	sample_plan = matrix { { "Unit", "One" }, { "Starts", "at 0s" }, { "1st Platoon", "clear Hut" } },`

func TestEachKindOfQuestionGetsItsKindOfAnswer(t *testing.T) {
	t.Parallel()
	runs := map[string]*explain.Review{
		"school":  run(t, "schoolhouse", game.Run{}),
		"lift":    run(t, "air-assault", game.Run{Plan: "bad"}),
		"defence": run(t, "defence", game.Run{Plan: "bad"}),
		"hut":     run(t, testkit.File(t, "hut.lua", testkit.Drill(clearTheHut)), game.Run{}),
	}
	for _, c := range []struct{ run, unit, question, want string }{
		{
			"school",
			"",
			"why hasn't 2nd platoon attacked at 8:00?",
			`the Assault phase, which has not begun\. .*3rd Platoon is still securing the Bakery`,
		},
		{
			"hut",
			"1st Platoon",
			"why haven't you gone in at 0:05",
			`not isolated \(\d+% of its exits watched; the threshold is 75%\)`,
		},
		{"hut", "1st Platoon", "why secure the perimeter first? 0:05", `isolated.*\.lua, line \d+`},
		{
			"school",
			"2nd Platoon",
			"why didn't you isolate the Schoolhouse?",
			`under the enemy's guns \(\d+ m of the way`,
		},
		{"school", "2nd Platoon", "why didn't you clear the Mill?", `nobody ordered us to`},
		{"school", "2nd Platoon", "why did you go that way at 3:00", `covered route|shortest way|direct route`},
		{
			"school",
			"2nd Platoon",
			"how long did it take to clear the Schoolhouse?",
			`^Clearing the Schoolhouse took \d+:\d\d.*closing in on the Schoolhouse for \d`,
		},
		{"school", "1st Platoon", "why did you fire at 0:30", `^We did not fire\.`},
		{
			"school",
			"1st Platoon",
			"what did you know at the start",
			`^We had not seen, heard or been told of any enemy`,
		},
		{"school", "", "who knew of the enemy in the Schoolhouse, and when?", `^The first word was at \d\d:\d\d, when`},
		{"school", "", "why did we fail?", `^We did not fail: we won`},
		{"school", "", "were any civilians hurt?", `^No\. None of the 12 civilians was killed or wounded`},
		{"school", "Guards", "why didn't you surrender at 9:00", `the drill was not set off.*lost the will to fight`},
		{
			"lift",
			"1st Platoon",
			"why didn't you wait for 2nd Platoon at 3:00",
			`^Nothing in our task.*waiting on 2nd Platoon`,
		},
		{"lift", "Kestrel 1", "why did you land there at 2:30", `LZ Crow is hot`},
		{"defence", "", "why did we lose the Crossroads?", `The Crossroads was not what failed`},
		{"school", "", "how many enemy did we kill?", `\d+ killed and \d+ wounded`},
		{"defence", "1st Platoon", "how was he killed?", `round from \d+ m.*the chance of a hit was.*under the order`},
	} {
		r := runs[c.run]
		who, err := r.Find(c.unit)
		require.NoError(t, err)
		a, err := r.Ask(who, r.Recording().End(), c.question)
		if assert.NoError(t, err) {
			assert.Regexp(t, c.want, a.Details, c.question)
		}
	}

	r := runs["school"]
	for _, k := range r.KeyEvents() {
		if _, fired := k.Event.Body.(*event.Fire); fired {
			a, err := r.Ask(k.Who, 0, "why did you open fire at "+k.Event.Tick.String())
			require.NoError(t, err)
			assert.NotContains(t, a.Answer, "did not fire", "a time that is copied from the report finds its event")
		}
	}
}
