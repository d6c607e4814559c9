package explain_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

const amount = `(-?\d+:\d\d(?::\d\d)?|-?[\d.]+(?:%|°| m| s)?)`

var slot = regexp.MustCompile(`\\\{\w+\\\}`)

func parseAmount(text string) float64 {
	t, err := event.ParseTime(text)
	if err == nil && strings.Contains(text, ":") {
		return t.Seconds()
	}
	v, _ := strconv.ParseFloat(strings.TrimRight(text, "%° ms"), 64)
	if strings.HasSuffix(text, "%") {
		return v / 100
	}
	return v
}

// cited reads a condition back out of an answer's words: its value and threshold are those that the text gives, not the
// recording's.
func cited(text string, words event.Glossary, c event.Check, unit string) (event.Check, bool) {
	holding, failing := c, c
	holding.Value = c.Threshold
	failing.Value = c.Threshold + map[event.Test]float64{event.AtLeast: -1, event.AtMost: 1}[c.Test]
	shown := words.Conditions[c.Condition].ShownAs
	for _, claim := range []event.Check{failing, holding} {
		pattern := `(?i)(?:because |, |and )` + regexp.QuoteMeta(words.Statement(claim, unit))
		if shown != "" {
			pattern += ` \(` + slot.ReplaceAllLiteralString(
				regexp.QuoteMeta(shown),
				amount,
			) + `(?:; the threshold is ` + amount + `)?\)`
		}
		m := regexp.MustCompile(pattern).FindStringSubmatch(text)
		if m == nil {
			continue
		}
		if len(m) == 3 {
			claim.Value = parseAmount(m[1])
			if m[2] != "" {
				claim.Threshold = parseAmount(m[2])
			}
		}
		return claim, true
	}
	return c, false
}

// audit gives the values that an answer cites to the code that makes every choice, and then mends what it blames.
// clause returns the part of the answer that is about an option, or nothing if the answer is not about it.
func audit(words event.Glossary, d *event.Decision, unit string, clause func(event.Option) string) error {
	told := slices.Clone(d.Options)
	for i, o := range d.Options {
		text := clause(o)
		if text == "" {
			continue
		}
		mended := event.Option{Conditions: slices.Clone(o.Conditions)}
		told[i].Conditions = nil
		for j, c := range o.Conditions {
			claim, found := cited(text, words, c, unit)
			if !found {
				continue
			}
			told[i].Conditions = append(told[i].Conditions, claim)
			if math.Abs(claim.Value-c.Value) >= 1 && words.Conditions[c.Condition].ShownAs != "" {
				return fmt.Errorf("%q is cited as %g, and was %g", c.Condition, claim.Value, c.Value)
			}
			if claim.Fails() {
				mended.Conditions[j].Value = c.Threshold
			}
		}
		if !mended.Open() {
			return fmt.Errorf("with all that is blamed made to hold, %q is still refused", o.Name)
		}
	}
	chosen := event.Choose(told)
	if chosen < 0 && d.Choice != "" || chosen >= 0 && told[chosen].Name != d.Choice {
		return errors.New("the cited values do not give the choice")
	}
	return nil
}

var optionOpening = regexp.MustCompile(`"[^"]+" was (?:ruled out|open) `)

// clauseIn finds the options' clauses, one after another, in the answer to why a decision was made.
func clauseIn(text string) func(event.Option) string {
	starts := append(optionOpening.FindAllStringIndex(text, -1), []int{len(text)})
	return func(o event.Option) string {
		if len(starts) < 2 || !strings.HasPrefix(text[starts[0][0]:], strconv.Quote(o.Name)) {
			return "nothing is said of it"
		}
		clause := text[starts[0][0]:starts[1][0]]
		starts = starts[1:]
		return clause
	}
}

func decider(r *explain.Review, d *event.Decision) string {
	if u := r.Facts().Unit(d.Unit); u != nil {
		return u.Short()
	}
	return "I"
}

// decisions lists a run's by topic and choice, so that the rare are sampled with the common.
func decisions(r *explain.Review) map[string][]*event.Event {
	sorts := map[string][]*event.Event{}
	for _, e := range r.Facts().All() {
		if d, ok := e.Body.(*event.Decision); ok {
			sorts[string(d.Topic)+" "+d.Choice] = append(sorts[string(d.Topic)+" "+d.Choice], e)
		}
	}
	return sorts
}

func TestCitedValuesReproduceTheChoiceAndMendingWhatIsBlamedLiftsTheRefusal(t *testing.T) {
	testkit.Slow(t)
	audited := map[string]int{}
	eachMission(t, func(name string, r *explain.Review) {
		sorts := decisions(r)
		for _, sort := range slices.Sorted(maps.Keys(sorts)) {
			for _, e := range spread(sorts[sort], 6) {
				d := e.Body.(*event.Decision)
				a, err := r.Explain(int(e.ID))
				require.NoError(t, err)
				require.NoError(t,
					audit(r.Recording().Glossary, d, decider(r, d), clauseIn(a.Answer)),
					"%s, event %d: %s",
					name,
					e.ID,
					a.Answer,
				)
				if d.Entity == 0 {
					audited["leaders"]++
				} else {
					audited["soldiers"]++
				}
			}
		}
	})
	t.Log(audited)
	assert.Greater(t, audited["leaders"], 250)
	assert.Greater(t, audited["soldiers"], 500)
}

func TestWhyDidntYouFireBlamesAllThatStoppedHimAndNothingElse(t *testing.T) {
	audited := 0
	eachMission(t, func(name string, r *explain.Review) {
		for _, e := range spread(decisions(r)["fire hold fire"], 60) {
			d := e.Body.(*event.Decision)
			p := r.Facts().Person(d.Entity)
			if p.Decisions[event.TopicFire].Until(e.Tick).Last() != e || p.Health(e.Tick) != event.Fit {
				continue
			}
			a, err := r.Ask(facts.Subject{Unit: p.Unit, Person: p}, e.Tick, "Why didn't you fire?")
			require.NoError(t, err)
			require.NoError(t, audit(r.Recording().Glossary, d, "I", func(o event.Option) string {
				if o.Name != "engage" {
					return "" // the options after the first may share its conditions, with other values
				}
				return a.Details
			}), "%s, event %d: %s", name, e.ID, a.Details)
			audited++
		}
	})
	t.Log(audited)
	assert.Greater(t, audited, 300)
}

func TestAPlantedLieFailsTheAudit(t *testing.T) {
	caught := map[string]int{}
	eachMission(t, func(_ string, r *explain.Review) {
		words := r.Recording().Glossary
		for _, e := range spread(decisions(r)["fire hold fire"], 20) {
			d := e.Body.(*event.Decision)
			a, err := r.Explain(int(e.ID))
			require.NoError(t, err)
			blamed := d.Options[0].Failed()[0]
			better := blamed
			better.Value = blamed.Threshold
			cases := map[string]string{
				"a reason left out": "it was raining",
				"a value changed":   words.Full(better, "I"),
			}
			for lie, instead := range cases {
				text := strings.Replace(a.Answer, words.Full(blamed, "I"), instead, 1)
				require.Error(t, audit(words, d, "I", clauseIn(text)), text)
				caught[lie]++
			}
		}
	})
	assert.Greater(t, caught["a value changed"], 100)
}
