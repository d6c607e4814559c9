package game

import (
	"bytes"
	"context"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/event"
	"hotwash/internal/fixture"
	"hotwash/internal/ledger"
	"hotwash/internal/record"
)

// played is a finished run.
type played struct {
	*explain.Review
	t *testing.T
}

func play(t *testing.T, setup Setup, run Run) played {
	t.Helper()
	b, err := Brief(setup)
	require.NoError(t, err)
	var out bytes.Buffer
	run.Record = func() (io.Writer, error) { return &out, nil }
	digest, err := b.Run(context.Background(), run)
	require.NoError(t, err)
	r, err := record.Read(out.Bytes())
	require.NoError(t, err)
	require.Equal(t, digest, r.Digest(), "the recording holds what was run")
	return played{explain.Of(r), t}
}

// drill describes a run of fixture.Drill.
type drill struct {
	fields, plan, orders, tasks string
	until                       time.Duration
}

func (d drill) play(t *testing.T) played {
	t.Helper()
	setup, run := Setup{Mission: fixture.File(t, "drill.lua", fixture.Drill(d.fields)), Seed: 1}, Run{}
	if d.plan != "" {
		run.Plan = fixture.File(t, "plan.csv", d.plan)
	}
	if d.orders != "" {
		run.Orders = fixture.File(t, "orders.csv", "Time,Unit,Order\n"+d.orders)
	}
	if d.tasks != "" {
		setup.Tasks = filepath.Dir(fixture.File(t, "own.lua", d.tasks))
	}
	if d.until > 0 {
		run.Until = &d.until
	}
	p := play(t, setup, run)
	p.checkInvariants()
	return p
}

// radio returns blue's radio log, a line a message.
func (p played) radio() string {
	var log strings.Builder
	for _, e := range p.Ledger().Radio {
		if m := e.Body.(*event.Radio); m.Side == event.Blue {
			log.WriteString(e.Tick.String() + " " + m.From + ": " + m.Text + "\n")
		}
	}
	return log.String()
}

func (p played) who(name string) ledger.Subject {
	p.t.Helper()
	who, err := p.Find(name)
	require.NoError(p.t, err)
	return who
}

func (p played) ask(name string, at event.Tick, question string) string {
	p.t.Helper()
	a, err := p.Ask(p.who(name), at, question)
	require.NoError(p.t, err)
	return a.Answer
}

// tasks lists every task with a name, in order.
func (p played) tasks(name string) []*ledger.Task {
	var all []*ledger.Task
	for _, e := range p.Recording().Events() {
		if created, ok := e.Body.(*event.TaskCreated); ok && (name == "" || created.Name == name) {
			all = append(all, p.Ledger().Task(created.Task))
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

// long skips a test of many whole runs under -short, which the race detector's pass uses.
func long(t *testing.T) {
	t.Helper()
	if t.Parallel(); testing.Short() {
		t.Skip("this test makes many whole runs, and -short was given")
	}
}
