package cli

import (
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"hotwash/explain"
	"hotwash/internal/convert"
	"hotwash/internal/record"
	"hotwash/internal/report"
	"hotwash/internal/safefile"
	"hotwash/internal/scene"
	"hotwash/internal/spell"
)

func (a *app) open(path string) (*record.Recording, error) {
	r, err := record.Open(path)
	if err == nil && !r.Whole {
		a.note("warning: %s was cut short or damaged; it can be read up to %s", path, r.End())
	}
	return r, err
}

func (a *app) report() *cobra.Command {
	cmd := &cobra.Command{Use: "report RECORDING", Short: "Print the after-action report", Args: takes(1, 1, "a recording")}
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.action(func(_ context.Context, args []string) error {
		r, err := a.open(args[0])
		if err != nil {
			return err
		}
		summary := explain.Of(r).Summary()
		return result(a, *asJSON, summary, report.Full(summary))
	})
	return cmd
}

func (a *app) ask() *cobra.Command {
	cmd := &cobra.Command{
		Use: "ask RECORDING [QUESTION]", Short: "Ask a unit or a soldier a question, or list the questions",
		Args:    takes(1, math.MaxInt, "a recording and a question"),
		Example: `  hotwash ask third.mcap --unit "2nd Platoon" --at 11:30 "Why are you doing that?"`,
	}
	var at timeFlag
	unit := cmd.Flags().String("unit", "", "the `NAME` of a unit or a soldier (default: the company)")
	cmd.Flags().Var(&at, "at", "the time to ask at (default: the end)")
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.action(func(_ context.Context, args []string) error {
		r, err := a.open(args[0])
		if err != nil {
			return err
		}
		review := explain.Of(r)
		who, err := review.Find(*unit)
		if err != nil {
			return err
		}
		if len(args) == 1 {
			return result(a, *asJSON, explain.Questions(), strings.Join(explain.Questions(), "\n")+"\n")
		}
		answer, err := review.Ask(who, at.or(r.End()), strings.Join(args[1:], " "))
		if err != nil {
			return err
		}
		if typed := strings.Join(args[1:], " "); !*asJSON && !spell.Same(typed, answer.Question) {
			a.note("Read as: %s", answer.Question)
		}
		return result(a, *asJSON, answer, answer.Answer+"\n")
	})
	return cmd
}

func (a *app) export() *cobra.Command {
	cmd := &cobra.Command{
		Use: "export RECORDING --format events|tracks", Short: "Write a recording's events as JSON lines, or its tracks as CSV",
		Args: takes(1, 1, "a recording"), Example: "  hotwash export third.mcap --format tracks --out tracks.csv",
	}
	name := cmd.Flags().String("format", "", "events or tracks")
	out := cmd.Flags().String("out", "", "the `FILE` to write (default: standard output)")
	force := forceFlag(cmd)
	cmd.RunE = a.action(func(_ context.Context, args []string) error {
		format, err := findFormat(*name)
		if err != nil {
			return usageError{err}
		}
		r, err := a.open(args[0])
		switch {
		case err != nil:
			return err
		case *out == "":
			return format.Write(a.out, r)
		}
		return safefile.Write(*out, *force, func(w io.Writer) error { return format.Write(w, r) })
	})
	return cmd
}

func findFormat(name string) (convert.Format, error) {
	var names []string
	for _, f := range convert.Formats() {
		if names = append(names, f.Name); spell.Same(f.Name, name) {
			return f, nil
		}
	}
	if name == "" {
		return convert.Format{}, fmt.Errorf("--format is needed: %s", spell.List(names, "or"))
	}
	return convert.Format{}, spell.Unknown("format", name, names)
}

func (a *app) picture() *cobra.Command {
	cmd := &cobra.Command{
		Use: "picture RECORDING --at TIME --out FILE.png", Short: "Draw one moment of a recording",
		Args: takes(1, 1, "a recording"), Example: `  hotwash picture third.mcap --at 11:30 --unit "2nd Platoon" --out assault.png`,
	}
	var at timeFlag
	cmd.Flags().Var(&at, "at", "the time to draw")
	view := cmd.Flags().String("view", "map", "the view: map")
	unit := cmd.Flags().String("unit", "", "the `NAME` of a unit or a soldier to centre on")
	out := cmd.Flags().String("out", "", "the PNG `FILE` to write")
	force := forceFlag(cmd)
	cmd.RunE = a.action(func(_ context.Context, args []string) error {
		switch {
		case at.at == nil || *out == "":
			return usageError{errors.New("--at and --out are needed")}
		case !spell.Same(*view, "map"):
			return usageError{spell.Unknown("view", *view, []string{"map"})}
		}
		r, err := a.open(args[0])
		if err != nil {
			return err
		}
		review := explain.Of(r)
		moment := scene.Moment{Ledger: review.Ledger(), Frame: r.FrameAt(*at.at), Truth: true, Fire: true}
		if err = review.CheckTime(*at.at); err == nil && *unit != "" {
			moment.Selected, err = review.Find(*unit)
		}
		if err != nil {
			return err
		}
		return safefile.Write(*out, *force, func(w io.Writer) error { return png.Encode(w, scene.Picture(r.Map, moment, r.Title, 1600, 1000)) })
	})
	return cmd
}
