package parallel

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// tally counts how often each piece has been done.
type tally []int

func (t tally) Do(piece int) { t[piece]++ }

func TestATeamDoesEachPieceOfEachJobOnce(t *testing.T) {
	for _, team := range []*Team{nil, {}} {
		for job := range 5000 {
			pieces := job % 7
			done := make(tally, pieces)
			team.Share(done, pieces)
			require.Equal(t, slices.Repeat(tally{1}, pieces), done)
		}
	}
}
