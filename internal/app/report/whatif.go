package report

import (
	"fmt"
	"math"
	"strings"
	"time"

	"hotwash/explain"
	"hotwash/game/experiment"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Gist words how a run came out, in a line.
func Gist(s explain.Summary) string {
	return fmt.Sprintf("%s at %s, with %s", s.Outcome, event.TickAt(s.Duration), text.Count(int(casualties(event.Blue)(s)), "casualty"))
}

// SideBySide compares a run with one rerun of it.
func SideBySide(original, rerun explain.Summary, parting *explain.Parting) string {
	if parting == nil {
		return "The rerun is the same as the original: " + Gist(original) + ".\n"
	}
	var page strings.Builder
	page.WriteString(parting.Text + "\n")
	rows := []string{"\toriginal\twhat if", "Outcome\t" + original.Outcome + "\t" + rerun.Outcome}
	for _, m := range measures[1:] {
		rows = append(rows, m.name+"\t"+strings.TrimSuffix(m.show(m.of(original)), ".0")+"\t"+strings.TrimSuffix(m.show(m.of(rerun)), ".0"))
	}
	met := map[bool]string{true: "met", false: "not met"}
	for i, o := range original.Objectives {
		rows = append(rows, o.Name+"\t"+met[o.Met]+"\t"+met[i < len(rerun.Objectives) && rerun.Objectives[i].Met])
	}
	section(&page, "One run of each; --runs tells luck from plan", rows)
	return page.String()
}

// LuckOrPlan says how much of a result the dice account for. The trials are as played, and then with the change if there is one.
func LuckOrPlan(original explain.Summary, trials []experiment.Trial, from time.Duration) string {
	wins, losses := measures[0], measures[1]
	span := func(m measure, t experiment.Trial) string {
		e := m.estimate(m.values(t))
		if math.IsNaN(e.low) {
			return m.show(e.value)
		}
		return fmt.Sprintf("%s (%s to %s)", m.show(e.value), m.show(max(0, e.low)), m.show(e.high))
	}
	odds := share(wins.values(trials[0]))
	won := wins.of(original) == 1
	verdict := "The result could have gone either way"
	switch {
	case original.Outcome == string(event.Unfinished):
		verdict = "The original was not played out"
	case won && odds.low > 0.5:
		verdict = "The success was the plan, not luck"
	case won && odds.high < 0.5:
		verdict = "The success was luck"
	case !won && odds.high < 0.5:
		verdict = "The failure was the plan, not luck"
	case !won && odds.low > 0.5:
		verdict = "The failure was bad luck"
	case len(trials[0].Runs) < 10:
		verdict = "These are too few runs to tell luck from plan"
	}
	typed := fmt.Sprintf("%s. With new dice from %s, the same orders win %s of runs, with %s casualties against the original's %.0f.",
		verdict, event.TickAt(from.Seconds()), span(wins, trials[0]), span(losses, trials[0]), losses.of(original))
	if len(trials) == 1 {
		return typed
	}
	var effects []string
	for _, m := range []measure{wins, losses, measures[3]} {
		if way, _, differs := strings.Cut(m.against(trials[0], trials[1], 1), " than "); differs {
			effects = append(effects, map[string]string{"more": "raises ", "less": "lowers "}[way]+strings.ToLower(m.name))
		}
	}
	if effects == nil {
		effects = []string{map[bool]string{true: "takes more runs to say what that changes", false: "makes no clear difference"}[len(trials[0].Runs) < 10]}
	}
	return fmt.Sprintf("%s With the change they win %s, with %s casualties: it %s.", typed, span(wins, trials[1]), span(losses, trials[1]), text.List(effects, "and"))
}
