package explain_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
	"hotwash/missions"
)

func run(t testing.TB, mission string, r game.Run) *explain.Review {
	t.Helper()
	b, err := game.Brief(game.Setup{Mission: mission, Seed: 1})
	require.NoError(t, err)
	var out bytes.Buffer
	r.Record = func() (io.Writer, error) { return &out, nil }
	_, err = b.Run(context.Background(), r)
	require.NoError(t, err)
	recording, err := recording.Read(out.Bytes())
	require.NoError(t, err)
	return explain.Of(recording)
}

var samples struct {
	sync.Mutex
	reviews map[string]*explain.Review
}

// eachMission visits a run of every shipped mission's sample plan, and some made-up fights of all arms. The runs are
// made once, and their users take turns.
func eachMission(t *testing.T, visit func(name string, r *explain.Review)) {
	t.Parallel()
	if testing.Short() {
		t.Skip("this test makes many whole runs, and -short was given")
	}
	samples.Lock()
	defer samples.Unlock()
	if samples.reviews == nil {
		samples.reviews = map[string]*explain.Review{}
	}
	for _, name := range missions.Names() {
		if name == "battalion" { // which is company's doctrine ten times over
			continue
		}
		if name == "company" && !testkit.Thorough() { // which takes as long as all the rest
			continue
		}
		if samples.reviews[name] == nil {
			samples.reviews[name] = run(t, name, game.Run{})
		}
		visit(name, samples.reviews[name])
	}

	for n := range testkit.Cases(2, 8) {
		name := fmt.Sprint("combined arms ", n)
		if samples.reviews[name] == nil {
			mission, orders := testkit.CombinedArms(n)
			given := game.Run{Orders: testkit.File(t, "orders.csv", orders), Until: new(12 * time.Minute)}
			samples.reviews[name] = run(t, testkit.File(t, "arms.lua", mission), given)
		}
		visit(name, samples.reviews[name])
	}
}

// spread returns up to n of some things, evenly spaced.
func spread[T any](all []T, n int) (some []T) {
	for i := range min(n, len(all)) {
		some = append(some, all[i*len(all)/min(n, len(all))])
	}
	return some
}
