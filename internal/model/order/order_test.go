package order

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
)

func vocabulary(t testing.TB) *Vocabulary {
	v := &Vocabulary{
		Places: []Name{
			{Text: "Mill", Kind: "building"},
			{Text: "Mill in Line", Kind: "point"},
			{Text: "CP Ash", Kind: "point"},
			{Text: "Вяз", Kind: "point"},
			{Text: "Süd", Kind: "area"},
		},
		Units: []Name{
			{Text: "1st Platoon", Kind: "platoon"},
			{Text: "1st Platoon/1st Squad", Kind: "squad"},
			{Text: "1st Platoon/1st Squad/Team A", Kind: "team"},
		},
		Codes: []string{"HAMMER"},
		KindAt: func(at geom.Vec) (string, error) {
			if at.X > 500 {
				return "", errors.New("off the map")
			}
			return "point", nil
		},
	}
	cases := []string{
		"move to {target:place} [in {formation:wedge|line}]",
		"clear {target:building}",
		"support by fire {target:place} from {from:place}",
		"hold",
	}
	for _, pattern := range cases {
		p, err := NewPhrase(strings.Fields(pattern)[0], pattern)
		require.NoError(t, err)
		v.Phrases = append(v.Phrases, p)
	}
	v.Phrases = append(v.Phrases, Standing()...)
	return v
}

func TestOrdersAreReadWhateverTheirCaseAndSpacing(t *testing.T) {
	for typed, want := range map[string]string{
		"MOVE  to cpash":                         "move to CP Ash",
		"move to mill in line":                   "move to Mill in Line",
		`move to "mill" in line`:                 `move to "Mill" in line`,
		"move to mill in wedge":                  "move to Mill in wedge",
		"clear the Mill, then hold.":             "clear Mill then hold",
		"support by fire вЯЗ from su\u0308d":     "support by fire Вяз from Süd",
		"move to 120.5, 80 then go hammer":       "move to 120.5 80 then go HAMMER",
		"weapons Free then move to Süd in wedge": "weapons free then move to Süd in wedge",
	} {
		o, err := vocabulary(t).Parse(typed)
		require.NoError(t, err, typed)
		assert.Equal(t, want, o.Text)
	}
}

func TestAMistakeNamesTheNearestValidThing(t *testing.T) {
	for typed, want := range map[string]string{
		"mvoe to Mill":                    `the nearest is "move to PLACE [in wedge|line]"`,
		"move to CP Ahs in line":          `unknown place "CP Ahs"; the nearest is "CP Ash"`,
		"move to Süd in wedje":            `unknown word "wedje"; the nearest is "wedge"`,
		"clear CP Ash":                    `the nearest is "Mill"`,
		"support by fire Mill":            "ends too soon; it goes: support by fire PLACE from PLACE",
		"move to 900 10":                  "off the map",
		"go HAMER":                        `the nearest is "HAMMER"`,
		"hold then":                       `missing after "then"`,
		"":                                "empty",
		strings.Repeat("hold then ", 500): "too long",
		strings.Repeat("move to mill in line then ", 30) + "x": "unknown order",
	} {
		_, err := vocabulary(t).Parse(typed)
		assert.ErrorContains(t, err, want)
	}
}

func TestCompletion(t *testing.T) {
	for typed, want := range map[string][]string{
		"su":                   {"support by fire"},
		"clear ":               {"clear Mill"},
		"move to cp a":         {"move to CP Ash"},
		"move to Süd ":         {"move to Süd in", "move to Süd then"},
		"move to Süd in w":     {"move to Süd in wedge"},
		"support by fire Вяз ": {"support by fire Вяз from"},
		"hold":                 nil,
	} {
		var got []string
		for _, c := range vocabulary(t).Complete(typed) {
			got = append(got, c.Text)
		}
		assert.Equal(t, want, got, typed)
	}
}

func read(t *testing.T, text string) (*Plan, Problems) {
	rows, err := table.Read("plan.csv", []byte(text))
	require.NoError(t, err)
	m, err := ReadMatrix(rows)
	require.NoError(t, err)
	return vocabulary(t).Read(m)
}

func TestAPlanIsReadAndWrittenBack(t *testing.T) {
	plan, problems := read(
		t,
		"My plan\nunit,Made of,One,Two\nstarts,,at 90s,when ready OR on anvil\nScouts,1st platoon/1st squad,hold,go ANVIL\n",
	)
	require.Empty(t, problems)
	assert.Equal(t, []Start{{At: 90 * event.Second}}, plan.Phases[0].Starts)
	assert.Equal(t, []Start{{Ready: true}, {Code: "ANVIL"}}, plan.Phases[1].Starts)
	assert.Equal(t, []Formed{{"Scouts", []string{"1st Platoon/1st Squad"}}}, plan.Formed)
	assert.Equal(t, []string{"Scouts", "1st platoon/1st squad", "hold", "go ANVIL"}, plan.Matrix.Cells()[2])
}

func TestEveryMistakeInAPlanIsReportedAtOnce(t *testing.T) {
	_, problems := read(t, `Unit,Made of,One,Two
Starts,,whenever,on GO
A,1st Platoon/1st Squad,hold,
B,1st Platoon/1st Squad/Team A,,
1st Platoon,,,clear Mil
1st platoon,,,
`)
	require.Len(t, problems, 4)
	cases := []string{
		`plan.csv:2: Starts, One: cannot read "whenever"`,
		"plan.csv:4: B: 1st Platoon/1st Squad/Team A is part of A already",
		"plan.csv:5: 1st Platoon, Two: unknown building",
		"plan.csv:6: 1st platoon: this unit has a row already",
	}
	for _, want := range cases {
		assert.ErrorContains(t, problems.Err(), want)
	}
}

func TestAColumnOfRemarksIsNotAPhase(t *testing.T) {
	read, err := table.Read("plan.csv", []byte("Unit,One,REMARKS\n1st Platoon,hold,checked\n"))
	require.NoError(t, err)
	m, err := ReadMatrix(read)
	require.NoError(t, err)
	assert.Equal(t, []string{"hold"}, m.Rows[0].Cells)
}
