package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"hotwash/internal/base/atomicfile"
)

var errInterrupted = errors.New("it was interrupted, and nothing was written")

// watchInterrupts returns a context that the first interrupt cancels. A second interrupt removes any half-written files
// and exits the program.
func watchInterrupts() (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		for range signals {
			if ctx.Err() != nil {
				atomicfile.Abandon()
				os.Exit(exitFailed)
			}
			cancel()
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(signals)
		cancel()
	}
}

// abortable is like action, for a command that does not watch a context. On the first interrupt it removes any
// half-written files and returns, without waiting for do.
func (a *app) abortable(do func(args []string) error) func(*cobra.Command, []string) error {
	return a.action(func(ctx context.Context, args []string) error {
		finished := make(chan error, 1)
		go func() { finished <- do(args) }()
		select {
		case err := <-finished:
			return err
		case <-ctx.Done():
			atomicfile.Abandon()
			return errInterrupted
		}
	})
}
