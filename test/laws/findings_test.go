package main

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
)

// mistakes gives the finding that names what is wrong with each of some trials.
var mistakes = map[*trial]string{
	walking:           "No supporting fire",
	frontal:           "Open ground was crossed under fire",
	inTurn:            "The attack went in piecemeal",
	firedOnFromBehind: "Fire masked by friends",
	tooLate:           "The bombs were not followed up",
	ambushed:          "Nobody scouted ahead",
	shelledInTheOpen:  "The men were not dug in",
}

var soundTrials = []*trial{
	flanking, firedOnFromFlank, onTheHeels, scouted, shelledDugIn, tanksWithInfantry,
}

// firstFindings plays a trial once on each of some grounds, and names the costliest fault of each run, or gives "".
// HOTWASH_GROUND sets the starting number, and HOTWASH_SEEDS how many grounds.
func firstFindings(t *testing.T, tried *trial) (names []string) {
	first, _ := strconv.Atoi(os.Getenv("HOTWASH_GROUND"))
	grounds, _ := strconv.Atoi(os.Getenv("HOTWASH_SEEDS"))
	s := newSet(first, cmp.Or(grounds, 20), 1, t.TempDir())
	for _, g := range s.grounds {
		setup, run, err := s.write(g, variant{trial: tried})
		require.NoError(t, err)
		setup.Seed = int64(g.seeds(1)[0])
		run.Until = new(cmp.Or(tried.lasts, 25*event.Minute).Duration() - time.Second)
		recorded, err := game.RunInMemory(t.Context(), setup, run)
		require.NoError(t, err)
		opened, err := recording.Read(recorded)
		require.NoError(t, err)
		found, err := explain.Of(opened).Findings()
		require.NoError(t, err)

		name := ""
		if len(found) > 0 && !found[0].Good {
			name = found[0].Name
		}
		names = append(names, name)
	}
	return names
}

func TestTheFirstFindingNamesTheMistakeInAPlan(t *testing.T) {
	testkit.Slow(t)
	for tried, mistake := range mistakes {
		t.Run(tried.name, func(t *testing.T) {
			t.Parallel()
			names := firstFindings(t, tried)
			missed := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == mistake })
			t.Logf("named in %d of %d, and otherwise %q", len(names)-len(missed), len(names), missed)
			assert.LessOrEqual(t, 2*len(missed), len(names))
		})
	}
}

func TestASoundPlanIsSeldomBlamedForAnyOfThoseMistakes(t *testing.T) {
	testkit.Slow(t)
	isMistake := map[string]bool{}
	for _, mistake := range mistakes {
		isMistake[mistake] = true
	}
	for _, tried := range soundTrials {
		t.Run(tried.name, func(t *testing.T) {
			t.Parallel()
			names := firstFindings(t, tried)
			blamed := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isMistake[name] })
			t.Logf("blamed in %d of %d: %q", len(blamed), len(names), blamed)
			assert.LessOrEqual(t, 3*len(blamed), len(names))
		})
	}
}
