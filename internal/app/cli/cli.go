// Package cli defines the commands and their flags. docs/commands.md is their manual.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"hotwash/game"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
)

// Exit statuses.
const (
	exitOK = iota
	exitFailed
	exitUsage
)

// app holds the state that all commands share. Results go to out, and progress and warnings go to log.
type app struct {
	out, log io.Writer
	// started is set once a command's usage has been accepted.
	started bool
	// outputs lists the files that the command has been told to write.
	outputs []string
}

// usageError marks an error as wrong usage, when a command detects that after its flags have been parsed.
type usageError struct{ error }

// Main runs the command that args name, and returns the exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	ctx, stop := watchInterrupts()
	defer stop()
	a := &app{out: stdout, log: stderr}
	root := a.root()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return exitOK
	case !a.started || errors.As(err, new(usageError)):
		a.note("hotwash: %v\nSee: %s --help", err, cmd.CommandPath())
		return exitUsage
	case errors.Is(err, fs.ErrExist):
		err = fmt.Errorf("%w; add --force to overwrite it", err)
	}
	a.note("hotwash: %v", err)
	return exitFailed
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "hotwash",
		Short: "A command trainer whose AI explains itself",
		Long: "Plan a mission, execute it with a company of AI soldiers, and ask any of them why.\n" +
			"With no command, hotwash opens its window.",
		Example: `  hotwash
  hotwash run schoolhouse --out first.mcap
  hotwash ask first.mcap --unit "2nd Platoon" --at 12:00 why
  source <(hotwash completion bash)`,
		Version:       game.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          a.action(a.openMenu),
	}
	root.AddCommand(a.demo(), a.missions(), a.play(), a.run(), a.batch(), a.solve(), a.whatIf(), a.coach())
	root.AddCommand(a.review(), a.report(), a.ask(), a.picture(), a.library())
	root.AddCommand(a.newMission(), a.edit(), a.check(), a.plan(), a.maps(), a.catalog(), a.sea())
	root.AddCommand(a.export(), a.importFile(), a.trim(), a.schemas())
	root.AddCommand(a.host(), a.join(), a.worker(), a.bus(), a.dis())
	complete(root)
	return root
}

// group sets up a command that only holds subcommands, so that a missing or unknown subcommand is a usage error.
func group(cmd *cobra.Command) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var names []string
		for _, sub := range cmd.Commands() {
			names = append(names, sub.Name())
		}
		if len(args) == 0 {
			return fmt.Errorf("%s needs a command: %s", cmd.Name(), text.List(names, "or"))
		}
		return text.Unknown("command", args[0], names)
	}
	return cmd
}

// action adapts do to be a cobra RunE. It records that the command has started, so that Main no longer takes every
// error for wrong usage, and checks that no output would overwrite an input.
func (a *app) action(do func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		a.started = true
		err := a.guardFiles(cmd, args)
		if err != nil {
			return err
		}
		return do(cmd.Context(), args)
	}
}

// note writes a line of progress or a warning to the log. It ignores a failed write, as there is nowhere to report one.
func (a *app) note(format string, args ...any) {
	_, _ = fmt.Fprintln(a.log, text.Printable(fmt.Sprintf(format, args...)))
}

// print writes to standard output, with any unprintable characters cleaned away.
func (a *app) print(output string) error {
	_, err := io.WriteString(a.out, text.Printable(output))
	return err
}

// result prints a command's result: value as JSON if asJSON is set, and otherwise text.
func result[T any](a *app, asJSON bool, value T, text string) error {
	if !asJSON {
		return a.print(text)
	}
	encoder := json.NewEncoder(a.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// timeFlag is a flag that takes a TIME. Its at field is nil unless the flag was given.
type timeFlag struct{ at *event.Tick }

func (f *timeFlag) Type() string { return "TIME" }

func (f *timeFlag) String() string {
	if f.at == nil {
		return ""
	}
	return f.at.String()
}

func (f *timeFlag) Set(text string) error {
	at, err := event.ParseTimeOrSeconds(text)
	f.at = &at
	return err
}

// or returns the flag's time, or fallback if the flag was not given.
func (f *timeFlag) or(fallback event.Tick) event.Tick {
	if f.at == nil {
		return fallback
	}
	return *f.at
}

// takes returns a check that a command has from least to most arguments. The error describes them with what.
func takes(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s takes %s, and was given %s", cmd.Name(), what, text.Count(len(args), "argument"))
		}
		return nil
	}
}

func tasksFlag(cmd *cobra.Command, setup *game.Setup) {
	cmd.Flags().StringVar(&setup.Tasks, "tasks", "", "a `DIR` of Lua files that add or replace tasks")
}

func setupFlags(cmd *cobra.Command, setup *game.Setup) {
	tasksFlag(cmd, setup)
	cmd.Flags().Int64Var(&setup.Seed, "seed", 1, "the seed of the dice")
}

// opponentValue is the value of --opponent.
type opponentValue struct{ *scenario.Opponent }

func (v opponentValue) String() string { return string(*v.Opponent) }
func (v opponentValue) Type() string   { return "WHO" }

func (v opponentValue) Set(typed string) error {
	*v.Opponent = scenario.Opponent(strings.ToLower(typed))
	if *v.Opponent != scenario.Scripted && !v.Thinks() {
		return errors.New("it must be scripted, novice or veteran")
	}
	return nil
}

func opponentFlag(cmd *cobra.Command, setup *game.Setup) {
	const help = "`WHO` commands red: scripted, novice or veteran (default: as the mission says, or else scripted)"
	cmd.Flags().Var(opponentValue{&setup.Opponent}, "opponent", help)
}

func traineeFlag(cmd *cobra.Command, setup *game.Setup) {
	cmd.Flags().StringVar(&setup.Trainee, "trainee", "", "the `NAME` that the library lists the recording under")
}

func outsideFlag(cmd *cobra.Command, setup *game.Setup) {
	cmd.Flags().StringArrayVar(
		&setup.Outside,
		"outside",
		nil,
		"the `NAME` of a ship or a vehicle of the mission that another program moves; give it once for each",
	)
}

func jsonFlag(cmd *cobra.Command) *bool { return cmd.Flags().Bool("json", false, "print JSON") }

func forceFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("force", false, "overwrite the output file if there is one")
}

// duration returns the flag's time as a duration, or nil if the flag was not given.
func (f *timeFlag) duration() *time.Duration {
	if f.at == nil {
		return nil
	}
	return new(f.at.Duration())
}
