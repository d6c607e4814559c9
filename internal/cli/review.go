package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"hotwash/internal/report/page"

	"hotwash/internal/event"

	"github.com/spf13/cobra"

	"hotwash/explain"
	"hotwash/internal/convert"
	"hotwash/internal/record"
	"hotwash/internal/report"
	"hotwash/internal/safefile"
	"hotwash/internal/spell"
)

func (a *app) open(path string) (*record.Recording, error) {
	r, err := record.Open(path)
	if err == nil && !r.Whole {
		a.warn(path + ": " + record.Lacks(r.Missing))
	}
	return r, err
}

func (a *app) report() *cobra.Command {
	cmd := &cobra.Command{Use: "report RECORDING", Example: "  hotwash report third.mcap --findings\n  hotwash report third.mcap --html third.html", Short: "Print the after-action report", Args: takes(1, 1, "a recording")}
	html := cmd.Flags().String("html", "", "write it as one web page, with playback, to this `FILE`")
	findings := cmd.Flags().Bool("findings", false, "with --json, add the findings and the plan's cells")
	summaries := cmd.Flags().Bool("summaries", false, "add each unit's and each entity's summary")
	asJSON, force := jsonFlag(cmd), forceFlag(cmd)
	cmd.RunE = a.action(func(_ context.Context, args []string) error {
		r, err := a.open(args[0])
		if err != nil {
			return err
		}
		review := explain.Of(r)
		full := report.Review{Summary: review.Summary()}
		if *summaries {
			full.Units, full.Each = review.Tallies()
		}
		if !*asJSON || *findings || *html != "" {
			full.Cells, full.Injects = review.Cells(), review.Ledger().Orders
			if full.Bookmarks, err = review.Bookmarks(); err != nil {
				a.warn(err.Error())
			}
			if full.Findings, err = review.Findings(); err != nil {
				a.warn(err.Error())
			}
		}
		if *html != "" {
			if err := safefile.Write(*html, *force, func(w io.Writer) error { return page.Write(w, review, full.Findings, full.Bookmarks) }); err != nil || !*asJSON {
				return err
			}
		}
		return result(a, *asJSON, full, full.String())
	})
	return cmd
}

func (a *app) ask() *cobra.Command {
	cmd := &cobra.Command{
		Use: "ask RECORDING [QUESTION]", Short: "Ask a unit or a soldier a question in your own words, or list some questions",
		Args:    takes(1, math.MaxInt, "a recording and a question"),
		Example: `  hotwash ask third.mcap "Why didn't 2nd Platoon attack at 11:30?" --then why`,
	}
	var at timeFlag
	unit := cmd.Flags().String("unit", "", "the `NAME` of a unit or a soldier (default: the company)")
	cmd.Flags().Var(&at, "at", "the time to ask at (default: the end)")
	then := cmd.Flags().StringArray("then", nil, "a `QUESTION` that follows on, such as why; give it once for each")
	id := cmd.Flags().Int("event", 0, "ask why the event with this `ID` happened")
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.action(func(_ context.Context, args []string) error {
		r, err := a.open(args[0])
		if err != nil {
			return err
		}
		review := explain.Of(r)
		who, err := review.Find(*unit)
		var answer explain.Answer
		switch {
		case err != nil:
			return err
		case cmd.Flags().Changed("event"):
			if answer, err = review.Explain(*id); err != nil {
				return err
			}
			return a.tell(*asJSON, answer, answer.Question)
		case len(args) == 1:
			return result(a, *asJSON, explain.Questions(), strings.Join(explain.Questions(), "\n")+"\n")
		}
		when := at.or(r.End())
		for _, typed := range append([]string{strings.Join(args[1:], " ")}, *then...) {
			if answer, err = review.AskAfter(answer, who, when, typed); err == nil {
				err = a.tell(*asJSON, answer, typed)
			}
			if who, when = answer.Who, event.TickAt(answer.T); err != nil {
				return err
			}
		}
		return nil
	})
	return cmd
}

func (a *app) tell(asJSON bool, answer explain.Answer, typed string) error {
	text := answer.Answer + "\n"
	if answer.Hindsight != "" {
		text += "Hindsight: " + answer.Hindsight + "\n"
	}
	if !asJSON && !spell.Same(typed, answer.Question) {
		a.note("Read as: %s (to %s, at %s)", answer.Question, answer.Unit, event.TickAt(answer.T))
	}
	return result(a, asJSON, answer, text)
}

func (a *app) export() *cobra.Command {
	cmd := &cobra.Command{
		Use: "export RECORDING --format events|tracks|xml|acmi|x3d|decks|pcap", Short: "Write a recording in a format that other programs read",
		Args: takes(1, 1, "a recording"), Example: "  hotwash export third.mcap --format tracks --out tracks.csv",
	}
	name := cmd.Flags().String("format", "", "events (JSON lines), tracks or decks (CSV), xml, acmi (for Tacview), x3d or pcap (DIS)")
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

func (a *app) trim() *cobra.Command {
	cmd := &cobra.Command{
		Use: "trim RECORDING --from TIME --to TIME --out RECORDING", Short: "Keep a span of a recording; its times keep their values",
		Args: takes(1, 1, "a recording"), Example: "  hotwash trim third.mcap --from 10:00 --to 13:30 --out assault.mcap",
	}
	var from, to timeFlag
	cmd.Flags().Var(&from, "from", "the start of the span (default: the recording's)")
	cmd.Flags().Var(&to, "to", "the end of the span (default: the recording's)")
	out := cmd.Flags().String("out", "", "the `RECORDING` to write")
	force := forceFlag(cmd)
	cmd.RunE = a.action(func(_ context.Context, args []string) error {
		if *out == "" || from.at == nil && to.at == nil {
			return usageError{errors.New("--out is needed, with --from, --to or both")}
		}
		r, err := a.open(args[0])
		if err != nil {
			return err
		}
		return convert.TrimTo(*out, *force, r, from.or(0), to.or(r.End()))
	})
	return cmd
}
