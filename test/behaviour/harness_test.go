package behaviour

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/game"
	"hotwash/game/sim/forces"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
)

// exercise is a run in progress, with the parts that a test may look at or meddle with.
type exercise struct {
	*game.Exercise
	world  *world.World
	roster *forces.Roster
}

func prepare(t *testing.T, b *game.Briefing, run game.Run) *exercise {
	t.Helper()
	e, err := b.Prepare(run)
	require.NoError(t, err)
	return &exercise{Exercise: e, world: e.State.World(), roster: e.State.Rules().Roster}
}

func (e *exercise) now() event.Tick { return e.State.Now() }

// played is a finished run.
type played struct {
	*explain.Review
	t *testing.T
}

func play(t *testing.T, setup game.Setup, run game.Run) played {
	t.Helper()
	return playMeddling(t, setup, run, nil)
}

// playMeddling is play with a function that may change the world once a simulated second.
func playMeddling(t *testing.T, setup game.Setup, run game.Run, meddle func(*exercise)) played {
	t.Helper()
	b, err := game.Brief(setup)
	require.NoError(t, err)
	var out bytes.Buffer
	run.Record = func() (io.Writer, error) { return &out, nil }
	e := prepare(t, b, run)
	if meddle != nil {
		run.Progress = func(time.Duration) { meddle(e) }
	}
	digest, err := e.Play(context.Background(), run)
	require.NoError(t, err)
	r, err := recording.Read(out.Bytes())
	require.NoError(t, err)
	require.Equal(t, digest, r.Digest(), "the recording holds what was run")
	return played{explain.Of(r), t}
}

// drill describes a run of testkit.Drill.
type drill struct {
	fields, plan, orders, tasks string
	until                       time.Duration
	// mission replaces the whole of testkit.Drill.
	mission   string
	seed      int64
	rehearsal bool
	meddle    func(*exercise)
}

func (d drill) play(t *testing.T) played {
	t.Helper()
	setup := game.Setup{
		Mission:   testkit.File(t, "drill.lua", cmp.Or(d.mission, testkit.Drill(d.fields))),
		Seed:      d.seed + 1,
		Rehearsal: d.rehearsal,
	}
	run := game.Run{}
	if d.plan != "" {
		run.Plan = testkit.File(t, "plan.csv", d.plan)
	}
	if d.orders != "" {
		run.Orders = testkit.File(t, "orders.csv", "Time,Unit,Order\n"+d.orders)
	}
	if d.tasks != "" {
		setup.Tasks = filepath.Dir(testkit.File(t, "own.lua", d.tasks))
	}
	if d.until > 0 {
		run.Until = &d.until
	}
	p := playMeddling(t, setup, run, d.meddle)
	require.Empty(t, slices.DeleteFunc(p.Summary().Faults, func(string) bool {
		return d.tasks != "" || strings.Contains(d.fields, "trigger")
	}))
	p.checkInvariants()
	return p
}

// radio returns blue's radio log, a line a message.
func (p played) radio() string { return p.radioOf(event.Blue) }

func (p played) radioOf(side event.Side) string {
	var log strings.Builder
	for _, e := range p.Facts().Radio {
		m := e.Body.(*event.Radio)
		if m.Side == side {
			log.WriteString(e.Tick.String() + " " + m.From + ": " + m.Text + "\n")
		}
	}
	return log.String()
}

func (p played) who(name string) facts.Subject {
	p.t.Helper()
	who, err := p.Find(name)
	require.NoError(p.t, err)
	return who
}

func (p played) ask(name string, at event.Tick, question string) string {
	p.t.Helper()
	a, err := p.Ask(p.who(name), at, question)
	require.NoError(p.t, err)
	return a.Details
}

// tasks lists every task with a name, in order.
func (p played) tasks(name string) []*facts.Task {
	var all []*facts.Task
	for _, e := range p.Recording().Events() {
		created, ok := e.Body.(*event.TaskCreated)
		if ok && (name == "" || created.Name == name) {
			all = append(all, p.Facts().Task(created.Task))
		}
	}
	return all
}

func bodies[T event.Body](p played) (all []T) {
	for _, e := range p.Recording().Events() {
		if body, ok := e.Body.(T); ok {
			all = append(all, body)
		}
	}
	return all
}

// burst has a grenade go off at the feet of the n-th man of "Ours" at a time.
func burst(at event.Tick, n int) func(*exercise) {
	return func(e *exercise) {
		people := e.roster.Find(event.Blue, "Ours").People()
		man := e.world.Entity(people[n%len(people)])
		if e.now() == at && man.Carrier == nil {
			man.Person.Kit[catalog.Grenade]++
			e.world.Launch(man, catalog.Grenade, man.Pos, event.First)
		}
	}
}

func (p played) pose(id event.EntityID, at event.Tick) event.Pose {
	pose, _ := p.Recording().FrameAt(at).Pose(id)
	return pose
}

func (p played) last(name string) event.Pose {
	return p.pose(p.who(name).People()[0].Entity, p.Recording().End())
}

func axesOf(p event.Pose) geom.Axes {
	return geom.Axes{Origin: p.Flat(), Forward: geom.Dir(float64(p.HeadingDeg))}
}

// manySeeds is how many the tests of whole missions take.
func manySeeds(t *testing.T) int {
	seeds, err := strconv.Atoi(cmp.Or(os.Getenv("HOTWASH_SEEDS"), "20"))
	require.NoError(t, err)
	return seeds
}

// long skips a test of many whole runs under -short, which the race detector's pass uses.
func long(t *testing.T) {
	t.Helper()
	t.Parallel()
	if testing.Short() {
		t.Skip("this test makes many whole runs, and -short was given")
	}
}
