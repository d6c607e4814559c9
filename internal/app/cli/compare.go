package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/app/report"
	"hotwash/internal/base/text"
)

const (
	maxRuns      = 100_000
	maxFirstSeed = 1e15 // which JSON readers still hold exactly
)

func (a *app) batch() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "batch MISSION --runs N",
		Short:   "Run plans over many seeds, and compare them",
		Args:    takes(1, 1, "a mission's name or file"),
		Example: "  hotwash batch schoolhouse --plan careful.csv --plan rush.csv --runs 20",
	}
	var batch experiment.Batch
	flags := cmd.Flags()
	flags.StringArrayVar(
		&batch.Plans,
		"plan",
		nil,
		"a plan's CSV or .xlsx `FILE`, or sample or bad for the mission's own; give it once for each plan (default: sample)",
	)
	flags.StringVar(&batch.Orders, "orders", "", "a CSV or .xlsx `FILE` of orders that every run is given")
	flags.IntVar(&batch.Runs, "runs", 0, "run each plan with `N` seeds")
	firstSeed := flags.Int64("first-seed", 1, "start from the seed `N`")
	flags.BoolVar(&batch.Findings, "findings", false, "count the runs in which each finding shows")
	flags.StringVar(&batch.Folder, "out", "", "a `DIR` to save each run's recording in (default: none are saved)")
	tasksFlag(cmd, &batch.Setup)
	opponentFlag(cmd, &batch.Setup)
	asJSON := jsonFlag(cmd)
	force := forceFlag(cmd)
	workers := newPoolFlags(cmd)
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		if batch.Runs < 1 || batch.Runs > maxRuns {
			return usageError{fmt.Errorf("--runs must be from 1 to %d", maxRuns)}
		}
		if *firstSeed < 0 || *firstSeed > maxFirstSeed {
			return usageError{fmt.Errorf("--first-seed must be from 0 to %d", int64(maxFirstSeed))}
		}
		batch.Skipped = *firstSeed - 1
		batch.Overwrite = *force
		batch.Summaries = *asJSON
		batch.Setup.Mission = args[0]
		if batch.Folder != "" {
			if err := os.MkdirAll(batch.Folder, 0o755); err != nil {
				return err
			}
		}
		total := batch.Runs * max(1, len(batch.Plans))
		update, finish := a.progress(total)
		batch.Progress = func(done int) { update(done, fmt.Sprintf("%d of %d runs", done, total)) }
		var trials []experiment.Trial
		err := a.withPool(workers, func(pool experiment.Pool) (err error) {
			batch.Pool = pool
			trials, err = batch.Run(ctx)
			return err
		})
		finish()
		if errors.Is(err, context.Canceled) {
			return errors.New("the batch was interrupted")
		}
		if err != nil {
			return err
		}
		return result(a, *asJSON, map[string][]experiment.Trial{"plans": trials}, report.Comparison(trials))
	})
	return cmd
}

func (a *app) check() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "check FILE",
		Short:   "Find the mistakes in a mission, plan, map, task file or recording",
		Args:    takes(1, 1, "a mission's name or a file"),
		Example: "  hotwash check raid.lua --plan plan.csv",
	}
	var setup game.Setup
	setupFlags(cmd, &setup)
	plan := cmd.Flags().String(
		"plan",
		"",
		"a plan's CSV or .xlsx `FILE` to check against the mission (default: its sample)",
	)
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.abortable(func(args []string) error {
		setup.Mission = args[0]
		verdict := game.Check(setup, *plan)
		err := result(a, *asJSON, verdict, report.Verdict(args[0], verdict))
		if err != nil || len(verdict.Errors) == 0 {
			return err
		}
		return fmt.Errorf(
			"the check found %s; the first is at %s",
			text.Count(len(verdict.Errors), "error"),
			verdict.Errors[0],
		)
	})
	return cmd
}
