package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/app/report"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/missions"
)

func (a *app) missions() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "missions",
		Example: "  hotwash missions --json",
		Short:   "List the shipped missions",
		Args:    takes(0, 0, "no arguments"),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.action(func(context.Context, []string) error {
		type entry struct {
			Name  string `json:"name"`
			Title string `json:"title"`
		}
		var list []entry
		var text strings.Builder
		for _, name := range missions.Names() {
			const seed = 1
			m, err := missions.Load(name, seed)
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

// runFlags holds the flags of a command that executes a mission.
type runFlags struct {
	setup         game.Setup
	run           game.Run
	until         timeFlag
	out           string
	asJSON, force *bool
	changed       func(string) bool
}

// Values of game.Run.Speed.
const (
	flatOut  = 0 // as fast as the machine can go
	realTime = 1
)

// newRunFlags adds the run flags to a command, with speed as the default for --speed.
func newRunFlags(cmd *cobra.Command, speed float64) *runFlags {
	flags := cmd.Flags()
	r := &runFlags{asJSON: jsonFlag(cmd), force: forceFlag(cmd), changed: flags.Changed}
	setupFlags(cmd, &r.setup)
	opponentFlag(cmd, &r.setup)
	traineeFlag(cmd, &r.setup)
	outsideFlag(cmd, &r.setup)
	flags.StringVar(
		&r.run.Plan,
		"plan",
		"",
		"the plan's CSV or .xlsx `FILE`, or sample or bad for the mission's own (default: sample)",
	)
	flags.StringVar(&r.run.Orders, "orders", "", "a CSV or .xlsx `FILE` of orders to give, and when")
	flags.Var(&r.until, "until", "stop at this time")
	speedHelp := "run at `X` times real time"
	if speed == flatOut {
		speedHelp += " (default: flat out)"
	}
	flags.Float64Var(&r.run.Speed, "speed", speed, speedHelp)
	flags.StringVar(&r.out, "out", "", "the `RECORDING` to write (default: a new file in your data folder)")
	return r
}

// resolve validates the flags, and completes the setup and the run from them.
func (r *runFlags) resolve(mission string) error {
	if r.changed("speed") && !(r.run.Speed > 0) {
		return usageError{errors.New("--speed must be more than 0")}
	}
	r.setup.Mission = mission
	r.run.Until = r.until.duration()
	return nil
}

func (a *app) run() *cobra.Command {
	cmd := &cobra.Command{
		Use: "run MISSION", Short: "Execute a mission without a window", Args: takes(1, 1, "a mission's name or file"),
		Example: "  hotwash run schoolhouse --plan plan.csv --seed 3 --out third.mcap",
	}
	r := newRunFlags(cmd, flatOut)
	core := newBusFlags(cmd)
	cmd.Flags().BoolVar(
		&r.setup.Rehearsal,
		"rehearse",
		false,
		"play against the enemy that the order describes, not the true one",
	)
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		err := r.resolve(args[0])
		if err != nil {
			return err
		}
		if r.setup.Outside != nil {
			r.run.Speed = cmp.Or(r.run.Speed, realTime)
		}
		return core.withOutsideVehicles(ctx, &r.setup, func() error {
			briefing, err := a.brief(r.setup)
			if err != nil {
				return err
			}
			return a.executeAndPrint(ctx, briefing, r)
		})
	})
	return cmd
}

func (a *app) executeAndPrint(ctx context.Context, b *game.Briefing, r *runFlags) error {
	recorded, err := a.execute(ctx, b, r.run, r.out, *r.force)
	if recorded == nil {
		return err
	}
	return errors.Join(a.printResult(recorded, *r.asJSON), err)
}

func (a *app) printResult(recorded *recording.Recording, asJSON bool) error {
	summary := explain.Summarise(recorded)
	for _, fault := range summary.Faults {
		a.warn(fault)
	}
	return result(a, asJSON, summary, report.Result(summary))
}

func (a *app) warn(text string) { a.note("warning: %s", text) }

// brief loads a mission, prints its warnings, and checks that no output would overwrite one of its files.
func (a *app) brief(setup game.Setup) (*game.Briefing, error) {
	briefing, err := game.Brief(setup)
	if err != nil {
		return nil, err
	}
	for _, doubt := range briefing.Scenario().Doubts {
		a.warn(doubt)
	}
	return briefing, a.protectInputs(filesOf(briefing, setup))
}

// execute runs a mission, and returns its recording. If the run succeeds but the recording cannot be saved, it returns
// both the recording and the error.
func (a *app) execute(
	ctx context.Context,
	briefing *game.Briefing,
	run game.Run,
	out string,
	force bool,
) (*recording.Recording, error) {
	run.Warn = a.warn
	var spool *recording.Spool
	run.Record = func() (_ io.Writer, err error) {
		if out == "" {
			spool, err = recording.SpoolFresh(briefing.Scenario().Title)
			return spool, err
		}
		file, err := atomicfile.Create(out, force)
		if err == nil {
			spool = recording.NewSpool(file)
		}
		return spool, err
	}
	warnOfDisk := sync.OnceFunc(func() {
		a.warn(fmt.Sprintf("%v; the exercise goes on, and is saved if room is made before it ends", spool.Err()))
	})
	limit := briefing.Scenario().TimeLimit
	update, finish := a.progress(int(limit))
	run.Progress = func(elapsed time.Duration) {
		at := event.TickAt(elapsed.Seconds())
		update(int(at), fmt.Sprintf("H+%s of at most %s", at, limit))
		if spool.Err() != nil {
			warnOfDisk()
		}
	}
	digest, err := briefing.Run(ctx, run)
	finish()
	if spool == nil {
		return nil, err
	}
	if err != nil {
		return nil, spool.CutShort(err)
	}

	saveErr := spool.Close()
	recorded, err := spool.Open()
	if err != nil {
		return nil, err
	}
	recorded.KnownDigest = digest
	if saveErr != nil {
		return recorded, fmt.Errorf("the recording could not be saved: %w", saveErr)
	}
	a.note("Recorded in %s", spool.Path)
	return recorded, nil
}

func (a *app) demo() *cobra.Command {
	return &cobra.Command{
		Use:     "demo",
		Example: "  hotwash demo",
		Short:   "Run the first mission, and print its review with a few questions and answers",
		Args:    takes(0, 0, "no arguments"),
		RunE:    a.action(a.runDemo),
	}
}

func (a *app) runDemo(ctx context.Context, _ []string) error {
	briefing, err := a.brief(game.Setup{Mission: missions.Names()[0], Seed: 1})
	if err != nil {
		return err
	}
	const (
		out   = "" // record to a new file in the user's data folder
		force = false
	)
	recorded, err := a.execute(ctx, briefing, game.Run{}, out, force)
	if err != nil {
		return err
	}
	review := explain.Of(recorded)
	interview, err := report.Interview(review)
	if err != nil {
		return err
	}
	return a.print(report.Full(review.Summary()) + interview)
}
