package question_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/explain/question"
	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// schoolhouse returns a reader for that mission with three of its soldiers renamed as the question sets have them, and
// 2nd Platoon.
func schoolhouse(t testing.TB) (*question.Reader, facts.Subject) {
	b, err := game.Brief(game.Setup{Mission: "schoolhouse", Seed: 1})
	require.NoError(t, err)
	var out bytes.Buffer
	until := time.Second
	_, err = b.Run(context.Background(), game.Run{Until: &until, Record: func() (io.Writer, error) {
		return &out, nil
	}})
	require.NoError(t, err)
	recording, err := recording.Read(out.Bytes())
	require.NoError(t, err)
	review := explain.Of(recording)
	asked, err := review.Find("2nd Platoon")
	require.NoError(t, err)
	for _, p := range review.Facts().People {
		p.Name = strings.NewReplacer("Okafor", "Amsel", "Lindqvist", "Brandt", "Reyes", "Corvin").Replace(p.Name)
	}
	for i, name := range []string{"Sgt Okafor", "Pvt Lindqvist", "Cpl Reyes"} {
		asked.Unit.People[3+i].Name = name
	}
	return question.NewReader(review.Facts(), recording.Map, recording.Glossary), asked
}

// reading gives a query as the question sets label it: kind, deed, unit and seconds.
func reading(q question.Query, named string) []string {
	got := []string{string(q.Kind), "-", q.Who.Name(), "-"}
	if q.Kind == question.Deeper {
		got[0] = string(question.Why)
	}
	about := q.About()
	if about != "" && (q.Kind == question.Why || q.Kind == question.WhyNot) {
		got[1] = about
	}
	// The sets give the unit that is named, even an enemy who is only asked about.
	if q.Other.Unit != nil && q.Other.Side() != q.Who.Side() && q.Other.Name() == named {
		got[2] = q.Other.Name()
	}
	if q.At != nil {
		got[3] = fmt.Sprint(q.At.Seconds())
	}
	return got
}

func TestQuestionsInTraineesOwnWordsAreReadRightly(t *testing.T) {
	reader, asked := schoolhouse(t)
	sets, err := filepath.Glob("testdata/questions-*.tsv")
	require.NoError(t, err)
	require.NotEmpty(t, sets)
	for _, set := range sets {
		t.Run(filepath.Base(set), func(t *testing.T) {
			text, err := os.ReadFile(set)
			require.NoError(t, err)
			var right, unread, misread int
			for line := range strings.Lines(string(text)) {
				if strings.HasPrefix(line, "#") {
					continue
				}
				typed, labels, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
				want := strings.Split(labels, "\t")
				want[2] = cmp.Or(strings.TrimPrefix(want[2], "-"), asked.Name())
				q, err := reader.Read(typed, asked)
				got := reading(q, want[2])
				switch {
				case err != nil || q.Kind == "":
					unread++
					t.Logf("not understood: %s; meant %v", typed, want)
				case !slices.Equal(got, want):
					misread++
					t.Logf("misread: %s; read %v, meant %v", typed, got, want)
				default:
					right++
				}
			}
			t.Logf("%d right, %d not understood, %d misread", right, unread, misread)
			assert.Equal(t, 150, right+unread+misread)
			assert.GreaterOrEqual(t, right, 135)
			assert.Less(t, misread, 3)
		})
	}
}

func TestNonsenseIsNotUnderstoodAndTimesAndStrangersAreNoticed(t *testing.T) {
	reader, asked := schoolhouse(t)
	cases := []string{
		"",
		"???",
		"purple monkey dishwasher",
		"why is the sky blue",
		"asdf qwer",
		strings.Repeat("la ", 5000),
	}
	for _, nonsense := range cases {
		q, err := reader.Read(nonsense, asked)
		require.NoError(t, err)
		assert.Empty(t, q.Kind, nonsense)
	}
	examples := map[string]event.Tick{
		"why stop at 4:20":               260 * event.Second,
		"why stop at H+5":                300 * event.Second,
		"what did you know 3 minutes in": 180 * event.Second,
		"ammo at the end":                event.Latest,
	}
	for typed, want := range examples {
		q, err := reader.Read(typed, asked)
		require.NoError(t, err)
		assert.Equal(t, &want, q.At, typed)
	}
	_, err := reader.Read("why did 7th Platoon stop", asked)
	assert.ErrorContains(t, err, `"7th Platoon"`)
}
