package behaviour

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
)

// liveState is what a unit's answers must say, taken from the world and the planner as they run.
type liveState struct {
	unit string
	at   event.Tick
	says map[string][]string
}

func (e *exercise) capture(u *knowledge.Unit, plan directive.Plan) liveState {
	var killed, wounded int
	left := map[string]int{}
	issued := map[string]int{}
	for _, id := range u.People() {
		p := e.world.Entity(id)
		if p.Health == event.Killed {
			killed++
		}
		if p.Health == event.Wounded {
			wounded++
		}
		left[p.Arms.Weapon.Name] += p.Arms.Ammo
		issued[p.Arms.Weapon.Name] += int(p.Arms.Weapon.Rounds)
	}
	says := map[string][]string{
		"strength": {
			fmt.Sprintf("have %d soldier", len(u.People())),
			fmt.Sprintf(": %d killed, %d wounded", killed, wounded),
		},
	}
	for weapon, n := range left {
		colour := "green"
		if n == 0 {
			colour = "black"
		} else if float64(issued[weapon]-n) >= 0.75*float64(issued[weapon]) {
			colour = "red"
		}
		says["ammo"] = append(
			says["ammo"],
			fmt.Sprintf("%ss are %s, with %d of %d rounds", weapon[1:], colour, n, issued[weapon]),
		)
	}
	for _, part := range u.Parts {
		says["organization"] = append(
			says["organization"],
			fmt.Sprintf("%s (%d)", strings.TrimPrefix(part.Name, u.Name+"/"), len(part.People())),
		)
	}
	if killed+wounded < len(u.People()) {
		says["organization"] = append(says["organization"], e.world.Entity(plan.Leader).Name+" leads")
	}
	for _, task := range plan.Tasks {
		says["mission"] = append(says["mission"], task.Text)
		says["status"] = append(
			says["status"],
			regexp.QuoteMeta(task.Text)+`( \([^)]*\))? (is|was) `+string(task.Status),
		)
	}
	return liveState{u.Name, e.now(), says}
}

func TestTheFiveAnswersEqualTheLiveStateAfterTheMissionFileIsGone(t *testing.T) {
	long(t)
	source, err := os.ReadFile("../../missions/shipped/schoolhouse.lua")
	require.NoError(t, err)
	// Blue is short of rounds and easily wounded, and still gets into the house.
	weaker := strings.NewReplacer(
		"  objectives = {",
		`values = { ["soldier.armour"] = 0, ["hit.kills"] = 0, ["rifle.rounds"] = 90 }, objectives = {`,
		`"Schoolhouse", size = 16`,
		`"Schoolhouse", size = 10`,
	)
	path := testkit.File(t, "m.lua", weaker.Replace(string(source)))
	b, err := game.Brief(game.Setup{Mission: path, Seed: 1})
	require.NoError(t, err)
	var out bytes.Buffer
	e := prepare(t, b, game.Run{Record: func() (io.Writer, error) { return &out, nil }})

	var states []liveState
	const handOverEvery = event.Second / 2
	moments := 0
	for ; !e.Over(); e.Step() {
		if e.now()%(30*event.Second) != handOverEvery {
			continue
		}
		// The planner's state now is what the next hand-over will put into effect.
		plans := map[*knowledge.Unit]directive.Plan{}
		for _, u := range e.roster.Of(event.Blue)[1:] {
			plans[u] = e.State.PlanOf(u)
		}
		for until := e.now() + handOverEvery; e.now() < until; {
			e.Step()
		}
		for u, plan := range plans {
			states = append(states, e.capture(u, plan))
		}
		moments++
	}
	_, err = e.Recorder.Close()
	require.NoError(t, err)
	require.GreaterOrEqual(t, moments, 20)
	require.NoError(t, os.Remove(path))

	r, err := recording.Read(out.Bytes())
	require.NoError(t, err)
	p := played{explain.Of(r), t}
	all := ""
	for _, s := range states {
		for question, wants := range s.says {
			answer := p.ask(s.unit, s.at, question)
			for _, want := range wants {
				if question != "status" {
					want = regexp.QuoteMeta(want)
				}
				require.Regexp(t, want, answer, "%s at %s", s.unit, s.at)
				all += want + "\n"
			}
		}
	}
	for _, seen := range []string{"are red", "[1-9] wounded", "waiting", "complete", "clear room"} {
		assert.Regexp(t, seen, all, "the moments must cover this")
	}
}

func TestALiveExerciseShowsOnlyWhatBlueKnowsAndMatchesARunWithoutAWindow(t *testing.T) {
	t.Parallel()
	setup := game.Setup{Seed: 1, Mission: testkit.File(t, "drill.lua", testkit.Drill(guards+`
		sample_plan = matrix { { "Unit", "One" }, { "1st Platoon", "clear House" } }, objectives = { objective "Win" { cleared = "House" } },`))}
	b, err := game.Brief(setup)
	require.NoError(t, err)
	plan, _ := b.Read(b.Scenario().SamplePlan)
	var out bytes.Buffer
	live, err := b.Start(plan, &out)
	require.NoError(t, err)
	live.SetSpeed(0)
	require.ErrorContains(t, live.Order("1st Platoon", "move to Flagg"), `the nearest is "Flag"`)
	time.Sleep(50 * time.Millisecond)
	live.SetSpeed(1e6)
	<-live.Done()
	require.NoError(t, live.Err())

	headless := play(t, setup, game.Run{})
	news := live.News()
	r, err := recording.Read(out.Bytes())
	require.NoError(t, err)
	assert.Equal(t, headless.Summary().Digest, r.Digest())
	assert.Len(t, news.Frame.Poses, 41)
	assert.NotEmpty(t, news.Frame.Blips)
	for _, e := range news.Events {
		line, err := e.MarshalJSON()
		require.NoError(t, err)
		require.NotRegexp(t, `"red"|Guards|Fighter|"hit":true|defend`, string(line))
	}
}
