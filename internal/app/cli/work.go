package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/base/text"
	"hotwash/internal/net/broker"
	"hotwash/internal/net/connection"
	"hotwash/internal/net/workqueue"
)

// poolFlags holds the flags of a command that can hand its runs to workers.
type poolFlags struct {
	where  *connection.Where
	wanted *bool
}

func newPoolFlags(cmd *cobra.Command) poolFlags {
	return poolFlags{
		peersFlags(cmd, workqueue.Port),
		cmd.Flags().Bool("workers", false, "hand the runs to workers; --listen and --nats imply it"),
	}
}

// given reports whether the flags ask for workers, directly or by giving an address.
func (p poolFlags) given() bool { return *p.wanted || p.where.URL+p.where.Address != "" }

// withPool calls do with a work queue if the flags ask for workers, and otherwise with nil, so that the runs are local.
func (a *app) withPool(p poolFlags, do func(experiment.Pool) error) error {
	if !p.given() {
		return do(nil)
	}
	store, err := os.MkdirTemp("", "hotwash-queue")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(store) }() // a leftover temporary folder does no harm
	server, err := broker.OpenToPeers(*p.where, store)
	if err != nil {
		return err
	}
	defer server.Close()
	a.announce(server)
	workerArgs := "--nats URL"
	if server.Where.URL == "" {
		workerArgs = server.Where.Outward() + " --code " + connection.Tidy(server.Where.Code)
		workerArgs = strings.TrimSuffix(workerArgs, " --code ") // drop the flag if there is no code
	}
	a.note("The runs wait for workers. Start each with: hotwash worker %s", workerArgs)
	return do(workqueue.Queue{Conn: server.Conn, Engine: game.Version(), TurnedAway: func(engine string) {
		a.warn("a worker was turned away, as it has Hotwash " + engine)
	}})
}

func (a *app) worker() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "worker [ADDRESS]",
		Short:   "Do the runs of a batch or a what-if, until stopped",
		Args:    takes(0, 1, "the queue's address"),
		Example: "  hotwash worker --nats nats://192.168.1.20:4222",
	}
	where := dialFlags(cmd, workqueue.Port, "")
	cores := cmd.Flags().Int("cores", runtime.GOMAXPROCS(0), "do `N` runs at once")
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		const maxCores = 1024
		if err := addressFrom(args, where); err != nil {
			return err
		}
		if *cores < 1 || *cores > maxCores {
			return usageError{fmt.Errorf("--cores must be from 1 to %d", maxCores)}
		}
		conn, err := connection.DialAsPeer(*where)
		if errors.Is(err, connection.ErrAbsent) {
			a.note("%v. Waiting for it.", err)
			conn, err = connection.Await(ctx, *where)
		}
		if conn == nil {
			return err
		}
		defer conn.Close()
		a.note("Ready, with %s.", text.Count(*cores, "core"))
		worker := &workqueue.Worker{Conn: conn, Engine: game.Version(), Cores: *cores}
		worker.Did = func(run int, took time.Duration, err error) {
			if err != nil {
				a.warn(fmt.Sprintf("run %d: %v", run+1, err))
			} else {
				a.note("Did run %d in %.1f s.", run+1, took.Seconds())
			}
		}
		return worker.Work(ctx)
	})
	return cmd
}
