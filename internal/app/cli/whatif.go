package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"hotwash/explain"
	"hotwash/game/experiment"
	"hotwash/internal/app/report"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/model/event"
)

// rerun is the result that hotwash whatif prints.
type rerun struct {
	Original explain.Summary   `json:"original"`
	Runs     []explain.Summary `json:"runs"`
	// Unchanged holds the control runs, which use the same dice but leave out the change.
	Unchanged []explain.Summary `json:"unchanged,omitempty"`
	Parting   *explain.Parting  `json:"parting,omitempty"`
}

func (a *app) whatIf() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "whatif RECORDING --orders FILE",
		Short:   "Rerun a recording with orders added or withdrawn, and compare",
		Args:    takes(1, 1, "a recording"),
		Example: "  hotwash whatif third.mcap --orders smoke.csv --runs 20\n  hotwash whatif third.mcap --list",
	}
	var from, until timeFlag
	flags := cmd.Flags()
	orders := flags.String("orders", "", "a CSV or .xlsx `FILE` of orders to add")
	withdrawn := flags.IntSlice("withdraw", nil, "the `ID` of an order to take back; --list shows them")
	list := flags.Bool("list", false, "list the orders that can be withdrawn")
	runs := flags.Int(
		"runs",
		0,
		"roll the dice afresh `N` times, with and without the change (default: once, on the original dice)",
	)
	flags.Var(&from, "from", "roll afresh from this time (default: that of the first change)")
	flags.Var(&until, "until", "stop each rerun at this time")
	out := flags.String("out", "", "the `RECORDING` to save the first rerun as")
	asJSON := jsonFlag(cmd)
	force := forceFlag(cmd)
	workers := newPoolFlags(cmd)
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		if flags.Changed("runs") && (*runs < 1 || *runs > maxRuns) {
			return usageError{fmt.Errorf("--runs must be from 1 to %d", maxRuns)}
		}
		if workers.given() && *runs == 0 {
			return usageError{errors.New("workers are only for --runs")}
		}
		original, w, err := a.openWhatIf(args[0], *orders, *withdrawn)
		if err != nil {
			return err
		}
		if *list {
			return a.print(w.Orders())
		}
		w.From = from.duration()
		w.Until = until.duration()
		w.Summaries = *asJSON
		moment := event.TickAt(w.Moment().Seconds())
		if moment > original.Recording().End() {
			return fmt.Errorf("the recording ends at %s, before the change at %s", original.Recording().End(), moment)
		}
		var found rerun
		var text string
		play := func(into io.Writer) error {
			return a.withPool(workers, func(pool experiment.Pool) (err error) {
				w.Pool = pool
				found, text, err = a.rerun(ctx, original, w, *runs, into)
				return err
			})
		}
		if *out == "" {
			err = play(io.Discard)
		} else {
			err = atomicfile.Write(*out, *force, play)
		}
		if errors.Is(err, context.Canceled) {
			return errors.New("the what-if was interrupted")
		}
		if err != nil {
			return err
		}
		return result(a, *asJSON, found, text)
	})
	return cmd
}

func (a *app) openWhatIf(path, orders string, withdrawn []int) (*explain.Review, *experiment.WhatIf, error) {
	r, err := a.open(path)
	if err != nil {
		return nil, nil, err
	}
	original := explain.Of(r)
	w, err := experiment.NewWhatIf(original.Recording())
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, id := range withdrawn {
		if err := w.Withdraw(id); err != nil {
			return nil, nil, fmt.Errorf("%w; --list shows those that are", err)
		}
	}
	if orders != "" {
		err = w.AddFile(orders)
	}
	return original, w, err
}

// rerun plays a what-if: once on the original dice if runs is 0, and otherwise that many times with new dice. It writes
// the first rerun's recording to into, and returns the result as both data and text.
func (a *app) rerun(
	ctx context.Context, original *explain.Review, w *experiment.WhatIf, runs int, into io.Writer,
) (rerun, string, error) {
	update, finish := a.progress(100)
	defer finish()
	w.Progress = func(share float64) { update(int(100*share), fmt.Sprintf("%.0f%% rerun", 100*share)) }
	baseline, err := w.Baseline(ctx, original)
	if err != nil {
		return rerun{}, "", err
	}
	if runs > 0 {
		return rerunWithNewDice(ctx, baseline, w, runs, into)
	}

	var recorded bytes.Buffer
	const originalDice = 0
	if err := w.Rerun(ctx, originalDice, io.MultiWriter(&recorded, into)); err != nil {
		return rerun{}, "", err
	}
	other, err := explain.Read(recorded.Bytes())
	if err != nil {
		return rerun{}, "", err
	}
	found := rerun{
		Original: baseline.Summary(),
		Runs:     []explain.Summary{other.Summary()},
		Parting:  baseline.PartingFrom(other),
	}
	return found, report.SideBySide(found.Original, found.Runs[0], found.Parting), nil
}

func rerunWithNewDice(
	ctx context.Context, baseline *explain.Review, w *experiment.WhatIf, runs int, into io.Writer,
) (rerun, string, error) {
	trials, first, err := w.Trials(ctx, runs)
	if err != nil {
		return rerun{}, "", err
	}
	found := rerun{Original: baseline.Summary(), Runs: trials[0].Runs}
	if len(trials) > 1 {
		found.Unchanged = trials[1].Runs
	}

	slices.Reverse(trials) // the reports expect the unchanged trial first
	words := report.LuckOrPlan(found.Original, trials, w.Moment()) + "\n\n" + report.Comparison(trials)
	_, err = into.Write(first)
	return found, words, err
}
