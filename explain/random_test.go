package explain_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

// deedOf picks out one sort of event, and says whom it is of.
type deedOf func(*event.Event) (who event.EntityID, isOne bool)

func shooter(e *event.Event) (event.EntityID, bool) {
	shot, isOne := e.Body.(*event.Fire)
	if !isOne {
		return 0, false
	}
	return shot.Shooter, true
}

func victim(e *event.Event) (event.EntityID, bool) {
	hurt, isOne := e.Body.(*event.Casualty)
	if !isOne {
		return 0, false
	}
	return hurt.Entity, true
}

func dead(e *event.Event) (event.EntityID, bool) {
	who, isOne := victim(e)
	return who, isOne && e.Body.(*event.Casualty).Health == event.Killed
}

// queryKinds lists the deeds that are asked about. Each wording takes a party, and then a span.
var queryKinds = []struct {
	deed deedOf
	// isOnce is set if only a man's first such event counts.
	isOnce              bool
	counts, first, last []string
}{
	{
		deed: shooter,
		counts: []string{
			"How many rounds did %s fire%s?", "how many shots did %s fire%s", "Rounds fired by %s%s?",
			"How many rounds were fired by %s%s?",
		},
		first: []string{"When did %s first fire%s?", "when did %s fire the first shot%s"},
		last:  []string{"When did %s last fire%s?", "What time was the last shot by %s%s?"},
	},
	{
		deed: victim, isOnce: true,
		counts: []string{"How many casualties did %s take%s?", "how many men did %s lose%s", "Casualties of %s%s?"},
		first:  []string{"Who was the first casualty of %s%s?", "When did %s take the first casualty%s?"},
		last:   []string{"Who was the last casualty of %s%s?"},
	},
	{
		deed:   dead,
		counts: []string{"How many of %s died%s?", "How many KIA did %s have%s?", "How many of %s were killed%s?"},
	},
}

// randomQuery is a party and a span, each with its words.
type randomQuery struct {
	party, span string
	isOf        func(*facts.Person) bool
	from, to    event.Tick
}

func anyOf[T any](dice *rand.Rand, options []T) T { return options[dice.IntN(len(options))] }

func newRandomQuery(dice *rand.Rand, r *explain.Review) randomQuery {
	q := randomQuery{to: event.Latest}
	side := anyOf(dice, []event.Side{event.Blue, event.Red})
	q.party = string(side)
	q.isOf = func(p *facts.Person) bool { return p.Side == side }

	someone := anyOf(dice, r.Facts().People)
	switch dice.IntN(3) {
	case 0:
		q.party = someone.Unit.Top().Name
		q.isOf = func(p *facts.Person) bool { return p.Unit.Top() == someone.Unit.Top() }
	case 1:
		q.party = someone.Name
		q.isOf = func(p *facts.Person) bool { return p == someone }
	}

	second := func() event.Tick { return event.Tick(1+dice.IntN(int(r.Recording().End().Seconds()))) * event.Second }
	one, other := second(), second()
	switch dice.IntN(4) {
	case 0:
		q.to = one - 1
		q.span = fmt.Sprint(" before ", one)
	case 1:
		q.from = one
		q.span = fmt.Sprint(" after ", one)
	case 2:
		q.from, q.to = min(one, other), max(one, other)+event.Second-1
		q.span = fmt.Sprintf(anyOf(dice, []string{" between %s and %s", " from %s to %s"}), q.from, max(one, other))
	}
	return q
}

// among lists the query's events straight from the recording.
func (q randomQuery) among(r *explain.Review, deed deedOf, isOnce bool) (found []*event.Event) {
	seen := map[event.EntityID]bool{}
	for _, e := range r.Facts().All() {
		who, isOne := deed(e)
		if !isOne || isOnce && seen[who] {
			continue
		}
		seen[who] = true
		if q.isOf(r.Facts().Person(who)) && e.Tick >= q.from && e.Tick <= q.to {
			found = append(found, e)
		}
	}
	return found
}

var reading = regexp.MustCompile(`^I read that as ".*?"\. `)

func TestARandomQueryAgreesWithACountOverTheEvents(t *testing.T) {
	t.Parallel()
	var reviews []*explain.Review
	for _, mission := range []string{"mill-race", "defence", "causeway"} {
		reviews = append(reviews, run(t, mission, game.Run{Plan: "bad"}))
	}

	dice := rand.New(rand.NewPCG(22, 1))
	withRows := 0
	cases := testkit.Cases(1000, 10_000)
	for range cases {
		r, kind := anyOf(dice, reviews), anyOf(dice, queryKinds)
		q := newRandomQuery(dice, r)
		wording := anyOf(dice, slices.Concat(kind.counts, kind.first, kind.last))
		typed := fmt.Sprintf(wording, q.party, q.span)
		company, err := r.Find("")
		require.NoError(t, err)
		a, err := r.Ask(company, r.Recording().End(), typed)
		require.NoError(t, err, typed)
		require.Empty(t, a.Unused, typed)

		a.Answer = reading.ReplaceAllString(a.Answer, "")
		want := q.among(r, kind.deed, kind.isOnce)
		switch {
		case len(want) == 0:
			require.Regexp(t, `^(No|[^.]* was (not|only) )`, a.Answer, typed)
			continue
		case slices.Contains(kind.first, wording):
			require.Equal(t, want[0].ID, a.Rows[0].Event.ID, "%s %s", typed, a.Answer)
		case slices.Contains(kind.last, wording):
			require.Equal(t, want[len(want)-1].ID, a.Rows[0].Event.ID, "%s %s", typed, a.Answer)
		default:
			require.Equal(t, len(want), a.Count, "%s %s", typed, a.Answer)
			require.Regexp(t, fmt.Sprintf(`^[^.]*\b%d\b|^At `, len(want)), a.Answer, typed)
		}
		withRows++
	}
	assert.Greater(t, withRows, cases/4)
}
