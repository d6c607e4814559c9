package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/event"
	"hotwash/internal/record"
	"hotwash/internal/report"
	"hotwash/internal/safefile"
	"hotwash/missions"
)

func (a *app) missions() *cobra.Command {
	cmd := &cobra.Command{Use: "missions", Short: "List the shipped missions", Args: takes(0, 0, "no arguments")}
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.action(func(context.Context, []string) error {
		type entry struct {
			Name  string `json:"name"`
			Title string `json:"title"`
		}
		var list []entry
		var text strings.Builder
		for _, name := range missions.Names() {
			m, err := missions.Load(name, 1)
			if err != nil {
				return err
			}
			list = append(list, entry{name, m.Scenario().Title})
			fmt.Fprintf(&text, "%-18s%s\n", name, m.Scenario().Title)
		}
		return result(a, *asJSON, list, text.String())
	})
	return cmd
}

func (a *app) run() *cobra.Command {
	cmd := &cobra.Command{
		Use: "run MISSION", Short: "Execute a mission without a window", Args: takes(1, 1, "a mission's name or file"),
		Example: "  hotwash run schoolhouse --plan plan.csv --seed 3 --out third.mcap",
	}
	var setup game.Setup
	var run game.Run
	var until timeFlag
	setupFlags(cmd, &setup)
	flags := cmd.Flags()
	flags.StringVar(&run.Plan, "plan", "", "the plan's CSV or .xlsx `FILE`, or sample or bad for the mission's own (default: sample)")
	flags.StringVar(&run.Orders, "orders", "", "a CSV or .xlsx `FILE` of orders to give, and when")
	flags.BoolVar(&setup.Rehearsal, "rehearse", false, "play against the enemy that the order describes, not the true one")
	traineeFlag(cmd, &setup)
	flags.Var(&until, "until", "stop at this time")
	flags.Float64Var(&run.Speed, "speed", 0, "run at `X` times real time (default: flat out)")
	out := flags.String("out", "", "the `RECORDING` to write (default: a new file in your data folder)")
	asJSON, force := jsonFlag(cmd), forceFlag(cmd)
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		if flags.Changed("speed") && !(run.Speed > 0) {
			return usageError{errors.New("--speed must be more than 0")}
		}
		setup.Mission, run.Until = args[0], until.duration()
		review, err := a.execute(ctx, setup, run, *out, *force)
		if err != nil {
			return err
		}
		summary := review.Summary()
		for _, fault := range summary.Faults {
			a.warn(fault)
		}
		return result(a, *asJSON, summary, report.Result(summary))
	})
	return cmd
}

func (a *app) warn(text string) { a.note("warning: %s", text) }

// brief loads a mission, and passes on any doubts about it.
func (a *app) brief(setup game.Setup) (*game.Briefing, error) {
	briefing, err := game.Brief(setup)
	if err != nil {
		return nil, err
	}
	for _, doubt := range briefing.Scenario().Doubts {
		a.warn(doubt)
	}
	return briefing, nil
}

// execute runs a mission into a recording, and opens that.
func (a *app) execute(ctx context.Context, setup game.Setup, run game.Run, out string, force bool) (*explain.Review, error) {
	briefing, err := a.brief(setup)
	if err != nil {
		return nil, err
	}
	run.Warn = a.warn
	var file *os.File
	var copied bytes.Buffer // reviewed from memory, as the file may be a pipe
	run.Record = func() (_ io.Writer, err error) {
		if out == "" {
			file, err = record.CreateFresh(briefing.Scenario().Title, time.Now())
		} else {
			file, err = safefile.Create(out, force)
		}
		return io.MultiWriter(file, &copied), err
	}
	limit := briefing.Scenario().TimeLimit
	update, finish := a.progress(int(limit))
	run.Progress = func(elapsed time.Duration) {
		at := event.TickAt(elapsed.Seconds())
		update(int(at), fmt.Sprintf("H+%s of at most %s", at, limit))
	}
	_, err = briefing.Run(ctx, run)
	if finish(); file != nil {
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return nil, err
	}
	a.note("Recorded in %s", file.Name())
	recording, err := record.Read(copied.Bytes())
	if err != nil {
		return nil, err
	}
	return explain.Of(recording), nil
}

func (a *app) demo() *cobra.Command {
	return &cobra.Command{
		Use: "demo", Short: "Run the first mission, and print its review with a few questions and answers",
		Args: takes(0, 0, "no arguments"), RunE: a.action(a.runDemo),
	}
}

func (a *app) runDemo(ctx context.Context, _ []string) error {
	review, err := a.execute(ctx, game.Setup{Mission: missions.Names()[0], Seed: 1}, game.Run{}, "", false)
	if err != nil {
		return err
	}
	interview, err := report.Interview(review)
	if err != nil {
		return err
	}
	return a.print(report.Full(review.Summary()) + interview)
}
