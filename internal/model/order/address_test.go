package order

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnOrderMayBeginWithItsUnit(t *testing.T) {
	v := vocabulary(t)
	v.Units = append(v.Units, Name{Text: "Clear", Kind: "squad"})
	cases := []struct {
		typed, unit, rest string
		isNamed           bool
	}{
		{"move to Mill", "", "move to Mill", false},
		{"1st platoon move to Mill", "1st Platoon", "move to Mill", true},
		{"1st Platoon, move to Mill", "1st Platoon", "move to Mill", true},
		{"1st Platoon/1st Squad: clear Mill", "1st Platoon/1st Squad", "clear Mill", true},
		{"1-1-1 clear Mill", "1st Platoon/1st Squad/Team A", "clear Mill", true},
		{"all: report", "", "report", true},
		{"team a report", "1st Platoon/1st Squad/Team A", "report", true},
		{"clear Mill", "", "clear Mill", false},
		{"clear: report", "Clear", "report", true},
		{"3rd Platoon report", "", "3rd Platoon report", false},
	}
	for _, c := range cases {
		unit, rest, isNamed := v.Addressee(c.typed)
		assert.Equal(t, []any{c.unit, c.rest, c.isNamed}, []any{unit, rest, isNamed}, c.typed)
	}
}

func TestWordsThatPeopleReachForAreAnsweredWithTheRightOnes(t *testing.T) {
	v := vocabulary(t)
	for typed, want := range map[string]string{
		"hold fire":        "weapons hold|tight|free",
		"1st squad report": `say whose "1st squad" is meant`,
	} {
		_, err := v.Parse(typed)
		assert.ErrorContains(t, err, want)
	}
}

func TestCallSignsFollowTheOrganisation(t *testing.T) {
	v := &Vocabulary{Units: []Name{
		{Text: "Company", Kind: "company"},
		{Text: "Commander", Kind: "team", Commands: true},
		{Text: "Truck", Kind: "vehicle"},
		{Text: "A", Kind: "platoon"},
		{Text: "A/1st Squad", Kind: "squad"},
		{Text: "A/2nd Squad", Kind: "squad"},
		{Text: "B", Kind: "squad"},
	}}
	want := map[string]string{"A": "1-0", "A/1st Squad": "1-1", "A/2nd Squad": "1-2", "B": "2-0", "Truck": "3-0"}
	assert.Equal(t, want, v.CallSigns())
}

func TestAnAmendmentReadsAgainAsItWasWorded(t *testing.T) {
	v := vocabulary(t)
	v.Phases = []string{"One", "Two: the assault"}
	for typed, cell := range map[string]string{
		"in two: the assault: clear mill": "clear Mill",
		"IN Two: the assault, carry on":   "",
	} {
		read, err := v.Address("1st Platoon", typed)
		require.NoError(t, err)
		assert.Equal(t, 1, read.Change.Phase)
		assert.Equal(t, cell, read.Change.Cell.Text)

		again, err := v.Address("1st Platoon", read.Text)
		require.NoError(t, err)
		assert.Equal(t, read.Text, again.Text)
	}

	_, err := v.Address("", "in One: clear Mill")
	require.ErrorContains(t, err, "whose cell")
}
