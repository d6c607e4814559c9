package network

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/net/connection"
	"hotwash/internal/net/workqueue"
	"hotwash/internal/testkit"
	"hotwash/internal/testkit/program"
)

const duel = `
  blue = { cell "Ours" { at = { 170, 100 }, size = 5 } },
  red = { cell "Guards" { at = "House", size = 2 } },
  red_plan = matrix { { "Unit", "Hold" }, { "Guards", "defend House" } },
  sample_plan = matrix { { "Unit", "Attack" }, { "Ours", "clear House" } },
  objectives = { objective "Take the House" { cleared = "House" } },
  time_limit = "3:00",`

func TestWorkersGiveTheLocalDigestsThoughOneIsKilled(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	mission := testkit.File(t, "duel.lua", testkit.Drill(duel))
	url := program.NATSServer(t, "-js", "-sd", t.TempDir())
	var workers []*program.Process
	for range 3 {
		workers = append(workers, program.Start(t, "worker", "--nats", url, "--cores", "2"))
		workers[len(workers)-1].Says("Ready")
	}
	batch := program.Start(t, "batch", mission, "--runs", "100", "--json", "--nats", url)
	workers[0].Says(`(?s)(Did run.*){5}`)
	workers[0].Kill()
	spread := batch.Output()
	assert.JSONEq(t, program.Start(t, "batch", mission, "--runs", "100", "--json").Output(), spread)
	digests := map[string]bool{}
	for _, run := range program.Decoded[struct {
		Plans []struct{ Runs []explain.Summary }
	}](t, spread).Plans[0].Runs {
		digests[run.Digest] = true
	}
	assert.Len(t, digests, 100)
	workers[1].Says("Did run")
	workers[2].Says("Did run")

	rolledOut := program.Start(t, "batch", mission, "--runs", "10", "--nats", url).Output()
	assert.Equal(t, program.Start(t, "batch", mission, "--runs", "10").Output(), rolledOut)

	later := []string{"batch", mission, "--runs", "4", "--first-seed", "200", "--findings", "--json"}
	counted := program.Start(t, append(later, "--nats", url)...).Output()
	assert.JSONEq(t, program.Start(t, later...).Output(), counted)

	search := []string{
		"solve",
		"outpost",
		"--effort",
		"1",
		"--json",
		"--force",
		"--out",
		filepath.Join(t.TempDir(), "p.csv"),
	}
	found := program.Start(t, append(search, "--nats", url)...).Output()
	assert.JSONEq(t, program.Start(t, search...).Output(), found)
}

func TestAWhatIfIsSpreadOverWorkersOfItsOwnVersion(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "first.mcap")
	program.Run(t, nil, testkit.File(t, "duel.lua", testkit.Drill(duel)), "--out", path)
	args := []string{
		"whatif",
		path,
		"--orders",
		testkit.File(t, "orders.csv", "Time,Unit,Order\n10s,Ours,move to Flag"),
		"--runs",
		"4",
		"--json",
	}
	code := connection.NewCode()
	study := program.Start(t, append(args, "--listen", "127.0.0.1:0", "--code", code)...)
	assert.Contains(t, program.Start(t, "worker", study.Address(), "--code", connection.NewCode()).Refusal(), "refused")

	conn, err := connection.DialAsPeer(connection.Where{Address: study.Address(), Code: code})
	require.NoError(t, err)
	defer conn.Close()
	ctx, cancel := context.WithTimeout(t.Context(), program.Patience)
	defer cancel()
	stranger := &workqueue.Worker{Conn: conn, Engine: "another", Cores: 1, Did: func(int, time.Duration, error) {
		t.Error("it was given a run")
	}}
	require.ErrorContains(t, stranger.Work(ctx), "turned away")
	study.Says("a worker was turned away, as it has Hotwash another")

	program.Start(t, "worker", study.Address(), "--code", code)
	assert.JSONEq(t, program.Start(t, args...).Output(), study.Output())
}
