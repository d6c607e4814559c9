package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// enoughRuns is the fewest runs from which it is worth reporting that no difference was found.
const enoughRuns = 10

// Gist describes a run's outcome in one line.
func Gist(s explain.Summary) string {
	losses := text.Count(int(ownLosses.of(game.ScoreOf(s))), "casualty")
	return fmt.Sprintf("%s at %s, with %s", s.Outcome, event.TickAt(s.Duration), losses)
}

// SideBySide compares a run with one rerun of it.
func SideBySide(original, rerun explain.Summary, parting *explain.Parting) string {
	if parting == nil {
		return "The rerun is the same as the original: " + Gist(original) + ".\n"
	}
	rows := []string{"\toriginal\twhat if", cells("Outcome", original.Outcome, rerun.Outcome)}
	for _, m := range []measure{ownLosses, civilianLosses, timeTaken} {
		whole := func(s explain.Summary) string { return strings.TrimSuffix(m.show(m.of(game.ScoreOf(s))), ".0") }
		rows = append(rows, cells(m.name, whole(original), whole(rerun)))
	}
	for _, o := range original.Objectives {
		rows = append(rows, cells(o.Name, standing(original, o.Name), standing(rerun, o.Name)))
	}

	var page strings.Builder
	page.WriteString(parting.Text + "\n")
	section(&page, "One run of each; --runs tells luck from plan", rows)
	return page.String()
}

func standing(s explain.Summary, objective string) string {
	if slices.ContainsFunc(s.Objectives, func(o explain.Objective) bool { return o.Name == objective && o.Met }) {
		return "met"
	}
	return "not met"
}

// LuckOrPlan says how much of a result was due to chance. The first trial has the orders as they were played. The
// second, if there is one, has the change.
func LuckOrPlan(original explain.Summary, trials []experiment.Trial, from time.Duration) string {
	asPlayed := trials[0]
	words := fmt.Sprintf(
		"%s. With new dice from %s, the same orders win %s of runs, with %s casualties against the original's %.0f.",
		luckVerdict(original, asPlayed), event.TickAt(from.Seconds()),
		wins.withInterval(asPlayed), ownLosses.withInterval(asPlayed), ownLosses.of(game.ScoreOf(original)),
	)
	if len(trials) == 1 {
		return words
	}
	changed := trials[1]
	return fmt.Sprintf("%s With the change they win %s, with %s casualties: it %s.",
		words, wins.withInterval(changed), ownLosses.withInterval(changed), effectOf(asPlayed, changed))
}

// withInterval formats a measure's estimate over a trial's runs, with its confidence interval.
func (m measure) withInterval(t experiment.Trial) string {
	e := m.estimate(m.values(t))
	if m.interval(e) == "" {
		return m.show(e.value)
	}
	return fmt.Sprintf("%s (%s)", m.show(e.value), m.interval(e))
}

func luckVerdict(original explain.Summary, asPlayed experiment.Trial) string {
	odds := share(wins.values(asPlayed))
	won := original.Outcome == string(event.Success)
	switch {
	case original.Outcome == string(event.Unfinished):
		return "The original was not played out"
	case won && odds.low > 0.5:
		return "The success was the plan, not luck"
	case won && odds.high < 0.5:
		return "The success was luck"
	case !won && odds.high < 0.5:
		return "The failure was the plan, not luck"
	case !won && odds.low > 0.5:
		return "The failure was bad luck"
	case len(asPlayed.Scores) < enoughRuns:
		return "These are too few runs to tell luck from plan"
	default:
		return "The result could have gone either way"
	}
}

// effectOf says which measures a change clearly raises or lowers.
func effectOf(asPlayed, changed experiment.Trial) string {
	var effects []string
	for _, m := range []measure{wins, ownLosses, timeTaken} {
		const changedIndex = 1
		verdict := m.against(asPlayed, changed, changedIndex)
		if strings.HasPrefix(verdict, "more than ") {
			effects = append(effects, "raises "+strings.ToLower(m.name))
		} else if strings.HasPrefix(verdict, "less than ") {
			effects = append(effects, "lowers "+strings.ToLower(m.name))
		}
	}
	switch {
	case effects != nil:
		return text.List(effects, "and")
	case len(asPlayed.Scores) < enoughRuns:
		return "takes more runs to say what that changes"
	default:
		return "makes no clear difference"
	}
}
