package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
	"hotwash/internal/testkit/program"
)

func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_DATA_HOME", filepath.Join(env.WorkDir, "data"))
			return os.WriteFile(filepath.Join(env.WorkDir, "drill.lua"), []byte(testkit.Drill(testkit.Skirmish)), 0o644)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits STATUS ARGS... runs hotwash and checks its exit status.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				err := ts.Exec("hotwash", args[1:]...)
				if fmt.Sprint(err) != "exit status "+args[0] {
					ts.Fatalf("wanted exit status %s, and got: %v", args[0], err)
				}
			},
		},
	})
}

func TestOneSeedGivesOneDigest(t *testing.T) {
	t.Parallel()
	mission := "schoolhouse"
	if testing.Short() {
		mission = testkit.File(t, "drill.lua", testkit.Drill(testkit.Skirmish))
	}
	digest := func(env []string, args ...string) string {
		s, _ := program.Run(t, env, append(args, mission)...)
		return s.Digest
	}
	want := digest(nil)
	assert.Equal(t, want, digest([]string{"GOMAXPROCS=1"}))
	assert.Equal(t, want, digest([]string{"GOMAXPROCS=8", "GODEBUG=cpu.fma=off"}))
	assert.Equal(t, want, digest(nil, "--speed", "300"))
	assert.NotEqual(t, want, digest(nil, "--seed", "2"))
}

func TestARunThatSharesItsWorkHasOneDigestOnAnyNumberOfCores(t *testing.T) {
	t.Parallel()
	mission := testkit.Brigade(t, 2)
	digest := func(cores string) string {
		s, _ := program.Run(t, []string{"GOMAXPROCS=" + cores}, mission, "--until", "1:30")
		require.Positive(t, s.Sides["red"].Shots)
		return s.Digest
	}
	want := digest("1")
	assert.Equal(t, want, digest("2"))
	assert.Equal(t, want, digest("7"))
}

func TestAKilledRunLeavesARecording(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "cut.mcap")
	cmd := exec.Command(
		"hotwash", "run", testkit.File(t, "drill.lua", testkit.Drill(testkit.Skirmish)), "--speed", "1", "--out", path,
	)
	require.NoError(t, cmd.Start())
	// At this speed no chunk fills by play alone, so whatever reaches the disk was flushed by the clock.
	require.Eventually(t, func() bool {
		r, err := recording.Open(path)
		return err == nil && r.End().Seconds() >= 2
	}, time.Minute, 50*time.Millisecond)
	require.NoError(t, cmd.Process.Kill())
	require.Error(t, cmd.Wait())

	review, err := explain.Open(path)
	require.NoError(t, err)
	s := review.Summary()
	assert.False(t, s.Whole)
	assert.Equal(t, "unfinished", s.Outcome)
	assert.Less(t, s.Duration, 9.0)
	who, err := review.Find("1st Platoon")
	require.NoError(t, err)
	answer, err := review.Ask(who, review.Recording().End(), "What is your mission?")
	require.NoError(t, err)
	assert.Contains(t, answer.Answer, "clear the House")
}

func codeBlocks(t *testing.T, page, language string) (blocks []string) {
	text, err := os.ReadFile(filepath.Join(testkit.Root(), "docs", page))
	require.NoError(t, err)
	for _, m := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		blocks = append(blocks, m[1])
	}
	return blocks
}

func TestTheManualsExamplesWork(t *testing.T) {
	t.Parallel()
	missions := codeBlocks(t, "missions.md", "lua")
	tables := codeBlocks(t, "orders.md", "csv")
	withBarn := strings.Replace(missions[0], `  point "Start"`, missions[1]+`, point "Start"`, 1)
	mission := testkit.File(t, "farm.lua", withBarn)
	s, _ := program.Run(t, nil, mission)
	assert.Equal(t, "success", s.Outcome)

	s, _ = program.Run(t, nil, testkit.File(t, "trial.lua", codeBlocks(t, "sea.md", "lua")[0]))
	assert.Equal(t, "success", s.Outcome)

	s, _ = program.Run(t, nil, testkit.File(t, "kinds.lua", codeBlocks(t, "catalog.md", "lua")[0]))
	assert.Positive(t, s.Sides["red"].Shots, "the gun truck fires")
	tasks := filepath.Dir(testkit.File(t, "scout.lua", codeBlocks(t, "doctrine.md", "lua")[0]))
	plan := testkit.File(t, "plan.csv", "Unit,Only\n1st Platoon,scout 90 90 then clear Barn")
	s, _ = program.Run(t, nil, mission, "--tasks", tasks, "--plan", plan, "--until", "8:00")
	var done []string
	for _, k := range s.KeyEvents {
		if k.Kind == "task_completed" {
			done = append(done, k.Text)
		}
	}
	assert.Equal(t,
		[]string{"1st Platoon finished scouting 90 90", "1st Platoon finished clearing the Barn"},
		done[:min(2, len(done))],
	)

	s, _ = program.Run(t,
		nil,
		"schoolhouse",
		"--until",
		"5s",
		"--plan",
		testkit.File(t, "plan.csv", tables[0]+tables[1]),
		"--orders",
		testkit.File(t, "orders.csv", tables[2]),
	)
	assert.InDelta(t, 5, s.Duration, 0)
}
