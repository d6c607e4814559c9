package explain_test

import (
	"bytes"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/interop/export"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
)

// raw matches a placeholder, a slip of formatting or an identifier in an answer's text.
var raw = regexp.MustCompile(
	`[{}<>#]|%!|\b[a-z]+_[a-z]+\b[^.]|\b(nil|NaN|Inf|entity \d|unit \d|task \d|event \d)\b|no words for|  |\(\)|""| [,.;:]|\bbecause[.,;]|\.\.`,
)

func TestEveryEventHasAWhyThatEndsAtAnOrderOrTheMission(t *testing.T) {
	testkit.Slow(t)
	events := 0
	eachMission(t, func(name string, r *explain.Review) {
		for _, e := range r.Facts().All() {
			a, err := r.Explain(int(e.ID))
			require.NoError(t, err)
			root := a.Chain[len(a.Chain)-1].Event.Body.Type()
			if root != "order" && root != "mission" {
				t.Fatalf("%s: the why of event %d ends at a %s", name, e.ID, root)
			}
			text := a.Answer + " " + a.Chain[0].Text
			if raw.MatchString(text) {
				t.Fatalf("%s, event %d: %q in %s", name, e.ID, raw.FindString(text), text)
			}
			events++
		}
	})
	t.Log(events)
	assert.Greater(t, events, 100_000)
}

func TestEveryQuestionAndFollowUpIsAnsweredForAnyone(t *testing.T) {
	eachMission(t, func(name string, r *explain.Review) {
		end := r.Recording().End()
		for i, who := range spread(r.Facts().Subjects(), 14) {
			at := end * event.Tick(i%7+1) / 7
			for _, question := range explain.Questions() {
				a, err := r.Ask(who, at, question)
				require.NoError(t, err, question)
				require.NotEmpty(t, a.Answer, question)
				require.NotRegexp(t, raw, a.Answer+a.Hindsight, "%s: %s to %s at %s", name, question, who.Name(), at)
				for _, id := range a.Evidence {
					require.LessOrEqual(t, r.Facts().Event(id).Tick, at, "%s: %s to %s", name, question, who.Name())
				}
				for _, next := range a.FollowUps {
					_, err := r.AskAfter(a, a.Who, at, next)
					require.NoError(t, err, name)
				}
			}
		}
	})
}

func TestTheWindowsOneWordQuestionsAreUnderstood(t *testing.T) {
	r := run(t, "tutorial", game.Run{Until: new(time.Second)})
	cases := map[string]string{
		"Why?":         "why",
		"Mission":      "mission",
		"Status":       "status",
		"Organisation": "organisation",
		"Strength":     "strength",
		"Ammo":         "ammunition",
	}
	for word, kind := range cases {
		a, err := r.Ask(r.Facts().Subjects()[1], event.Second, word)
		require.NoError(t, err)
		assert.Equal(t, kind, a.Kind)
	}
}

func TestAnAnswerIsTheSameWithEverythingAfterItsTimeCutOff(t *testing.T) {
	eachMission(t, func(name string, whole *explain.Review) {
		at := whole.Recording().End() * 2 / 3 / event.Second * event.Second
		var out bytes.Buffer
		require.NoError(t, export.Trim(&out, whole.Recording(), 0, at))
		recording, err := recording.Read(out.Bytes())
		require.NoError(t, err)
		cut := explain.Of(recording)
		subjects := cut.Facts().Subjects()
		for _, who := range spread(subjects, 12) {
			same := who
			same.Unit = whole.Facts().Unit(who.Unit.Unit)
			if who.Person != nil {
				same.Person = whole.Facts().Person(who.Person.Entity)
			}
			for _, question := range explain.Questions() {
				want, err := cut.Ask(who, at, question)
				require.NoError(t, err)
				got, err := whole.Ask(same, at, question)
				require.NoError(t, err)
				require.Equal(t, want.Answer, got.Answer, "%s: %s to %s at %s", name, question, who.Name(), at)
				require.Equal(t, want.Evidence, got.Evidence, "%s: %s to %s at %s", name, question, who.Name(), at)
			}
		}
	})
}

// BenchmarkAnswer puts every kind of question to units and soldiers all through a run of company, and reports the
// slowest too.
func BenchmarkAnswer(b *testing.B) {
	r := run(b, "company", game.Run{})
	subjects := spread(r.Facts().Subjects(), 53)
	questions := append(
		explain.Questions(),
		"Walk me through the fight",
		"Which platoon fired the most?",
		"Why did we lose so many?",
		"Who was our first casualty?",
		"How many enemy were in the Mill?",
		"When did we first see the enemy?",
		"Why didn't 2nd Platoon fire?",
		"How close did we get to the Foundry?",
		"Compare 2nd and 3rd Platoon",
		"Where did the fire come from?",
		"How long were we in the open?",
		"Did everyone get to the Town Hall?",
		"Was the enemy pinned down during the assault?",
		"Why did the enemy hardly fire?",
		"Was 2nd Platoon's fire masked?",
		"Which way did we go in?",
		"Where was the enemy?",
		"Who lost the wheelbarrow near the Mill?",
	)
	r.Prepare()
	slowest := 0.0
	time.Sleep(time.Second) // nobody asks in the instant that a recording opens
	for i := 0; b.Loop(); i++ {
		before := b.Elapsed()
		_, err := r.Ask(
			subjects[i%len(subjects)],
			r.Recording().End()*event.Tick(i%17+1)/17,
			questions[i%len(questions)],
		)
		require.NoError(b, err)
		slowest = max(slowest, (b.Elapsed()-before).Seconds()*1000)
	}
	b.ReportMetric(slowest, "slowest-ms")
}
