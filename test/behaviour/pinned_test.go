// Package behaviour tests whole runs: what soldiers do, and what is said about it afterwards.
package behaviour

import (
	"bytes"
	"encoding/json"
	flags "flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/app/cli"
	"hotwash/internal/testkit"
	"hotwash/missions"
)

var update = flags.Bool("update", false, "rewrite testdata/pinned.json from what the program does now")

const (
	pinnedFile  = "testdata/pinned.json"
	pinnedSeeds = 3
)

// pinned is the content of pinnedFile.
type pinned struct {
	// Fields lists the fields of events that the hashes cover. A field added since is left out of them.
	Fields fieldSet `json:"fields"`
	// Runs is keyed by mission, plan and seed.
	Runs map[string]hashes `json:"runs"`
}

// hashes stands for one run. Only the first seed of each plan has answers and pictures.
type hashes struct {
	Events   string `json:"events"`
	Frames   string `json:"frames"`
	Answers  string `json:"answers,omitempty"`
	Pictures string `json:"pictures,omitempty"`
}

// pinnedRun is a shipped mission with one of its own plans.
type pinnedRun struct {
	mission, plan string
	seed          int
}

func (r pinnedRun) String() string {
	return fmt.Sprintf("%s/%s/%d", r.mission, r.plan, r.seed)
}

// slowIfLarge leaves a test to CI if its mission has more people than a company.
func slowIfLarge(t *testing.T, mission string) {
	t.Helper()
	if peopleIn(t, mission) > 110 {
		testkit.Slow(t)
	}
}

// isHuge reports whether a mission has so many people that it takes minutes.
func isHuge(t *testing.T, mission string) bool { return peopleIn(t, mission) > 1000 }

func peopleIn(t *testing.T, mission string) int {
	b, err := game.Brief(game.Setup{Mission: mission, Seed: 1})
	require.NoError(t, err)
	people := 0
	for _, force := range b.Scenario().Forces {
		people += b.Scenario().People(force)
	}
	return people
}

// TestShippedMissionsPlayAsPinned fails on any change to a run, an answer or a picture.
// After a change that is meant, rewrite the hashes:
//
//	go test ./test/behaviour -run Pinned -update
func TestShippedMissionsPlayAsPinned(t *testing.T) {
	if *update {
		rewritePins(t)
		return
	}
	t.Parallel()

	data, err := os.ReadFile(pinnedFile)
	require.NoError(t, err)
	var want pinned
	require.NoError(t, json.Unmarshal(data, &want))

	runs := pinnedRuns(t)
	assert.Len(t, want.Runs, len(runs))
	for _, run := range runs {
		if run.seed > 1 && !testkit.Thorough() {
			continue
		}
		t.Run(run.String(), func(t *testing.T) {
			t.Parallel()
			slowIfLarge(t, run.mission)
			expected := want.Runs[run.String()]
			review := run.record(t)
			got := run.hash(t, review, want.Fields.has)
			if runtime.GOARCH != "amd64" {
				// Drawing, unlike the simulation, may round differently on another processor.
				got.Pictures = expected.Pictures
			}
			assert.Equal(t, expected, got)
			assert.Equal(t, review.Summary(), explain.Summarise(review.Recording()))

			if run.seed == 1 && run.plan == "sample" {
				assert.Equal(
					t,
					game.ScoreOf(review.Summary()),
					run.rollOut(t),
					"a rollout ends as the recorded run does",
				)
			}
		})
	}
}

func rewritePins(t *testing.T) {
	pins := pinned{Fields: fieldSet{}, Runs: map[string]hashes{}}
	var mutex sync.Mutex

	t.Run("all", func(t *testing.T) {
		for _, run := range pinnedRuns(t) {
			t.Run(run.String(), func(t *testing.T) {
				t.Parallel()
				seen := fieldSet{}
				got := run.hash(t, run.record(t), seen.add)

				mutex.Lock()
				defer mutex.Unlock()
				pins.Runs[run.String()] = got
				pins.Fields.merge(seen)
			})
		}
	})
	require.False(t, t.Failed())

	data, err := json.MarshalIndent(pins, "", "  ")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(pinnedFile, append(data, '\n'), 0o644))
}

func pinnedRuns(t *testing.T) []pinnedRun {
	var runs []pinnedRun
	for _, mission := range missions.Names() {
		briefing, err := game.Brief(game.Setup{Mission: mission})
		require.NoError(t, err)

		plans := []string{"sample"}
		if len(briefing.Scenario().BadPlan.Phases) > 0 {
			plans = append(plans, "bad")
		}
		seeds := pinnedSeeds
		if briefing.Scenario().CourseStep > 0 {
			seeds = 1 // as the course is many missions
		}
		for _, plan := range plans {
			for seed := 1; seed <= seeds; seed++ {
				runs = append(runs, pinnedRun{mission: mission, plan: plan, seed: seed})
			}
		}
	}
	return runs
}

func (r pinnedRun) record(t *testing.T) *explain.Review {
	path := filepath.Join(t.TempDir(), "run.mcap")
	command := []string{"run", r.mission, "--plan", r.plan, "--seed", strconv.Itoa(r.seed), "--out", path}
	if r.seed > 1 && isHuge(t, r.mission) {
		command = append(command, "--until", "6:00") // one whole run of it is as much as CI has time for
	}
	hotwash(t, command...)
	review, err := explain.Open(path)
	require.NoError(t, err)
	return review
}

func (r pinnedRun) rollOut(t *testing.T) game.Score {
	setup := game.Setup{Mission: r.mission, Seed: int64(r.seed)}
	score, err := game.RollOut(t.Context(), setup, game.Run{OwnPlan: r.plan})
	require.NoError(t, err)
	return score
}

func (r pinnedRun) hash(t *testing.T, review *explain.Review, covers fieldFilter) hashes {
	got := hashes{
		Events: hashEvents(t, review.Recording(), covers),
		Frames: hashFrames(review.Recording()),
	}
	if r.seed == 1 {
		got.Answers = hashAnswers(t, review)
		got.Pictures = hashPictures(t, review.Recording())
	}
	return got
}

// hotwash runs a command that must succeed.
func hotwash(t *testing.T, args ...string) {
	t.Helper()
	var out, log bytes.Buffer
	require.Zero(t, cli.Main(args, &out, &log), log.String())
}
