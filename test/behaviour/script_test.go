package behaviour

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
)

func TestEachKindOfTriggerRunsOnceAtItsMoment(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: `triggers = {
			trigger { at = "10s", run = function(g) g:radio("T", "time") g:wound("2nd Platoon") g:kill("2nd Platoon") end },
			trigger { unit = "blue", casualties = 2, delay = "5s", run = function(g) g:radio("T", "losses") end },
			trigger { code = "HAMMER", run = function(g) g:radio("T", "code") end },
			trigger { unit = "1st Platoon", enters = "Yard", run = function(g) g:radio("T", "place") end },
			trigger { unit = "1st Platoon", status = "complete", task = "Yard", run = function(g) g:radio("T", "task") g:finish("success", "they are there") end },
			trigger { unit = "2nd Platoon", enters = "House", run = function(g) g:radio("T", "never") end },
		},`,
		plan: "Unit,Wait,Go\nStarts,at 0s,on HAMMER\n1st Platoon,hold,move to Yard", orders: "30s,,go HAMMER",
	}.play(t)
	var said []string
	for _, m := range regexp.MustCompile(`(?m)^(\S+) T: (\w+)`).FindAllStringSubmatch(p.radio(), -1) {
		said = append(said, m[2]+" "+m[1])
	}
	require.Len(t, said, 5)
	assert.Regexp(t, `^time 00:10,losses 00:15,code 00:3\d,place 0[01]:\d\d,task 0[123]:\d\d$`, strings.Join(said, ","))
	s := p.Summary()
	assert.Equal(t, []string{"success", "they are there"}, []string{s.Outcome, s.Reason})
	assert.Equal(t, []int{1, 1}, []int{s.Sides["blue"].Killed, s.Sides["blue"].Wounded})
}

const relief = `red = { cell "Relief" { at = { 280, 180 }, size = 3, reinforcement = true } }, red_plan = matrix { { "Unit", "Come" }, { "Relief", "defend House" } },`

func TestAReinforcementIsNowhereUntilItIsCalledAndThenFollowsItsOrder(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: relief + `triggers = { trigger { at = "20s", run = function(g) g:reinforce("Relief") end } },`,
		until:  40 * time.Second,
	}.play(t)
	assert.Len(t, p.Recording().FrameAt(19*event.Second).Poses, 41)
	assert.Len(t, p.Recording().FrameAt(21*event.Second).Poses, 44)
	assert.Contains(t, p.ask("Relief", 25*event.Second, "What is your mission?"), "defend the House")
}

func TestTheInstructorsActionsAreInputsThatARerunRepeats(t *testing.T) {
	t.Parallel()
	p := drill{
		fields: relief,
		until:  90 * time.Second,
		orders: `5s,Instructor,"game:jam(""1st Platoon"", ""40s"") game:weather { visibility = 30 }"
6s,1st Platoon,move to Flag
6s,2nd Platoon,move to Yard
10s,Instructor,"game:reinforce(""Relief"") game:bookmark(""Here"")"
20s,Instructor,"game:order(""Relief"", ""hold"") game:wound(""2nd Platoon"")"`,
	}.play(t)
	assert.Contains(t, p.ask("2nd Platoon", 15*event.Second, "What is your mission?"), "Yard")
	assert.NotContains(t, p.ask("1st Platoon", 40*event.Second, "What is your mission?"), "Flag", "its radio is out")
	assert.Contains(t, p.ask("1st Platoon", 55*event.Second, "What is your mission?"), "Flag")
	assert.Contains(t, p.ask("Relief", 30*event.Second, "What is your mission?"), "hold")
	assert.InDelta(t, 30, bodies[*event.Weather](p)[0].VisibilityM, 0)
	marks, err := p.Bookmarks()
	require.NoError(t, err)
	assert.Equal(t, "Here", marks[0].Text)

	again, err := experiment.NewWhatIf(p.Recording())
	require.NoError(t, err)
	again.Until = new(90 * time.Second)
	var out bytes.Buffer
	require.NoError(t, again.Rerun(t.Context(), 0, &out))
	rerun, err := recording.Read(out.Bytes())
	require.NoError(t, err)
	assert.Equal(t, p.Recording().Digest(), rerun.Digest())
}

func TestAMistakeInAnInstructorsRowIsFoundBeforeTheRun(t *testing.T) {
	b, err := game.Brief(game.Setup{Mission: testkit.File(t, "m.lua", testkit.Drill(""))})
	require.NoError(t, err)
	_, err = b.Prepare(game.Run{
		Orders: testkit.File(t, "o.csv", "Time,Unit,Order\n5s,Instructor,game:wound('1st Platon')"),
	})
	require.ErrorContains(t, err, "o.csv:2: ")
	assert.ErrorContains(t, err, `the nearest is "1st Platoon"`)
}

func TestAMissionUsesModulesInItsFolderAndNoneOutside(t *testing.T) {
	outside := testkit.File(t, "secret.lua", `return "secret"`)
	folder := filepath.Join(filepath.Dir(outside), "mission")
	require.NoError(t, os.MkdirAll(filepath.Join(folder, "lib"), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "lib", "words.lua"), []byte(`return "Look first."`), 0o644))
	require.NoError(t, os.Symlink(outside, filepath.Join(folder, "link.lua")))
	mission := filepath.Join(folder, "m.lua")
	for _, module := range []string{"../secret", "link", strings.TrimSuffix(outside, ".lua"), "lib.words"} {
		require.NoError(t,
			os.WriteFile(mission, []byte(testkit.Drill(fmt.Sprintf("lesson = require %q", module))), 0o644),
		)
		_, err := game.Brief(game.Setup{Mission: mission})
		assert.Equal(t, module == "lib.words", err == nil, "%s: %v", module, err)
	}
	p := play(t, game.Setup{Mission: mission}, game.Run{Until: new(time.Second)})
	assert.Equal(t, "Look first.", p.Recording().Lesson)
	require.NoError(t, os.RemoveAll(folder))
	_, err := experiment.NewWhatIf(p.Recording())
	assert.NoError(t, err, "the recording holds the module")
}
