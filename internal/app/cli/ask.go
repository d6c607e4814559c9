package cli

import (
	"context"
	"fmt"
	"io"
	"math"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"hotwash/explain"
	"hotwash/game/experiment"
	"hotwash/game/experiment/coach"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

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
	details := cmd.Flags().
		Bool("details", false, "give the measurements, the lines of Lua and the facts that were counted")
	asJSON := jsonFlag(cmd)
	cmd.RunE = a.abortable(func(args []string) error {
		r, err := a.open(args[0])
		if err != nil {
			return err
		}
		style := answerStyle{asJSON: *asJSON, details: *details}
		review := explain.Of(r)
		school := coach.SchoolOf(review)
		review.SetTutor(explain.Tutor{
			Advice:     sync.OnceValues(func() (explain.Advice, bool) { return a.adviceOn(review) }),
			SamplePlan: school.Plan,
			Comparison: school.Compare,
		})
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
			return a.printAnswer(style, review, answer, answer.Question)
		case len(args) == 1:
			return result(a, *asJSON, explain.Questions(), strings.Join(explain.Questions(), "\n")+"\n")
		}
		when := at.or(r.End())
		for _, typed := range append([]string{strings.Join(args[1:], " ")}, *then...) {
			answer, err = review.AskAfter(answer, who, when, typed)
			if err == nil {
				err = a.printAnswer(style, review, answer, typed)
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

// adviceOn has the coach work through a run, and reports false if it could not.
func (a *app) adviceOn(review *explain.Review) (explain.Advice, bool) {
	findings, _ := review.Findings() // hotwash report names any that failed
	coaching, err := a.coachWith(context.Background(), coach.New(review, findings))
	if err != nil {
		a.warn("the coach could not go on: " + err.Error())
		return explain.Advice{}, false
	}
	return coaching.Advice()
}

// answerStyle is how answers are printed.
type answerStyle struct {
	asJSON, details bool
}

// answered is what hotwash ask prints.
type answered struct {
	explain.Answer
	// Rerun is what came of a what-if.
	Rerun *rerun `json:"rerun,omitempty"`
}

// printAnswer prints an answer, and what comes of it if it is a what-if. If the question was read as something other
// than what was typed, it notes how it was read.
func (a *app) printAnswer(style answerStyle, review *explain.Review, answer explain.Answer, typed string) error {
	if !style.asJSON && !text.Same(typed, answer.Question) {
		a.note("Read as: %s (to %s, at %s)", answer.Question, answer.Unit, event.TickAt(answer.T))
	}
	all := answered{Answer: answer}
	words := wordAnswer(answer, style.details)
	if answer.WhatIf == nil {
		return result(a, style.asJSON, all, words)
	}

	if !style.asJSON { // the orders are shown before the wait
		if err := a.print(words + "\n"); err != nil {
			return err
		}
	}
	w, err := experiment.NewWhatIf(review.Recording())
	if err == nil {
		err = w.Make(*answer.WhatIf)
	}
	if err != nil {
		a.warn("it cannot be run: " + err.Error())
		return result(a, style.asJSON, all, "")
	}
	found, words, err := a.rerun(context.Background(), review, w, 0, io.Discard)
	if err != nil {
		return err
	}
	all.Rerun = &found
	return result(a, style.asJSON, all, words)
}

func wordAnswer(answer explain.Answer, withDetails bool) string {
	lines := []string{answer.Answer}
	if withDetails {
		lines[0] = answer.Details
		for _, row := range answer.Rows {
			lines = append(lines, fmt.Sprintf("  %s  %s", row.Event.Tick, row.Text))
		}
		if more := answer.Count - len(answer.Rows); more > 0 {
			lines = append(lines, fmt.Sprintf("  and %d more", more))
		}
	}
	if answer.Hindsight != "" {
		lines = append(lines, "Hindsight: "+answer.Hindsight)
	}
	return strings.Join(lines, "\n") + "\n"
}
