package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/testkit"
)

// A sample this small cannot show that a law holds, but it does refute one that a change has plainly broken.
func TestASampleOfGroundsRefutesNoLaw(t *testing.T) {
	testkit.Slow(t)
	const first, grounds, seeds = 1, 6, 1
	sample := newSet(first, grounds, seeds, t.TempDir())
	for _, l := range laws {
		for _, c := range l.claims {
			e, err := sample.evidenceFor(c, mechanism{})
			require.NoError(t, err)
			found := e.estimate(c)
			assert.False(t, found.refutes(c), "law %d: %s is %s, and must be %s", l.number, c.text, found, c.wanted())
		}
	}
}

func TestOnlyAnIntervalThatIsWhollyWrongRefutesAClaim(t *testing.T) {
	c := wins(flanking).atLeast(75)
	won := []outcome{{won: true}}
	lost := []outcome{{}}

	mixed := evidence{{won, lost, won, lost}}.estimate(c)
	assert.InDelta(t, 50, mixed.value, 1e-9)
	assert.False(t, c.allows(mixed.value))
	assert.False(t, mixed.refutes(c), "four grounds are too few to be sure")

	assert.True(t, evidence{{lost, lost, lost, lost}}.estimate(c).refutes(c))
}
