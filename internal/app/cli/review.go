package cli

import (
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"hotwash/explain"
	"hotwash/game/experiment/coach"
	"hotwash/internal/app/report"
	"hotwash/internal/app/web"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// open opens a recording, and warns if part of it is missing.
func (a *app) open(path string) (*recording.Recording, error) {
	r, err := recording.Open(path)
	if err != nil {
		return nil, err
	}
	r.Events() // decode the events now, so that any damage to them is known below
	if !r.Whole {
		a.warn(path + ": " + recording.Lacks(r.Missing))
	}
	return r, nil
}

func (a *app) report() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "report RECORDING",
		Example: "  hotwash report third.mcap --findings\n  hotwash report third.mcap --html third.html",
		Short:   "Print the after-action report",
		Args:    takes(1, 1, "a recording"),
	}
	html := cmd.Flags().String("html", "", "write it as one web page, with playback, to this `FILE`")
	findings := cmd.Flags().Bool("findings", false, "with --json, add the findings and the plan's cells")
	summaries := cmd.Flags().Bool("summaries", false, "add each unit's and each entity's summary")
	asJSON := jsonFlag(cmd)
	force := forceFlag(cmd)
	cmd.RunE = a.abortable(func(args []string) error {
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
			full.Cells, full.Injects = review.Cells(), review.Facts().Orders
			full.Bookmarks, err = review.Bookmarks()
			if err != nil {
				a.warn(err.Error())
			}
			full.Findings, err = review.Findings()
			if err != nil {
				a.warn(err.Error())
			}
		}
		if *html != "" {
			err := atomicfile.Write(*html, *force, func(w io.Writer) error {
				return web.Write(w, review, coach.Coaching{Findings: full.Findings}, full.Bookmarks)
			})
			if err != nil || !*asJSON {
				return err
			}
		}
		return result(a, *asJSON, full, full.String())
	})
	return cmd
}

func (a *app) ask() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "ask RECORDING [QUESTION]",
		Short:   "Ask a unit or a soldier a question in your own words, or list some questions",
		Args:    takes(1, math.MaxInt, "a recording and a question"),
		Example: `  hotwash ask third.mcap "Why didn't 2nd Platoon attack at 11:30?" --then why`,
	}
	var at timeFlag
	unit := cmd.Flags().String("unit", "", "the `NAME` of a unit or a soldier (default: the company)")
	cmd.Flags().Var(&at, "at", "the time to ask at (default: the end)")
	then := cmd.Flags().StringArray("then", nil, "a `QUESTION` that follows on, such as why; give it once for each")
	id := cmd.Flags().Int("event", 0, "ask why the event with this `ID` happened")
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.abortable(func(args []string) error {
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
			answer, err = review.Explain(*id)
			if err != nil {
				return err
			}
			return a.printAnswer(*asJSON, answer, answer.Question)
		case len(args) == 1:
			return result(a, *asJSON, explain.Questions(), strings.Join(explain.Questions(), "\n")+"\n")
		}
		when := at.or(r.End())
		for _, typed := range append([]string{strings.Join(args[1:], " ")}, *then...) {
			answer, err = review.AskAfter(answer, who, when, typed)
			if err == nil {
				err = a.printAnswer(*asJSON, answer, typed)
			}
			who = answer.Who
			when = event.TickAt(answer.T)
			if err != nil {
				return err
			}
		}
		return nil
	})
	return cmd
}

// printAnswer prints an answer. If the question was read as something other than what was typed, it notes how it was
// read.
func (a *app) printAnswer(asJSON bool, answer explain.Answer, typed string) error {
	words := answer.Answer + "\n"
	if answer.Hindsight != "" {
		words += "Hindsight: " + answer.Hindsight + "\n"
	}
	if !asJSON && !text.Same(typed, answer.Question) {
		a.note("Read as: %s (to %s, at %s)", answer.Question, answer.Unit, event.TickAt(answer.T))
	}
	return result(a, asJSON, answer, words)
}
