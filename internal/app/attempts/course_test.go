package attempts

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestARecordCountsOnlyTheTraineesOwnAttemptsAtTheMission(t *testing.T) {
	all := []Attempt{
		{Trainee: "Ann", Mission: "Farm", Outcome: "failure", Friendly: 1},
		{Trainee: "ann", Mission: "Farm", Outcome: "success", Friendly: 6},
		{Trainee: "Ann", Mission: "Farm", Outcome: "success", Friendly: 4},
		{Trainee: "Ann", Mission: "Farm", Outcome: "success", Kind: Copy},
		{Trainee: "Ann", Mission: "Mill", Outcome: "success"},
		{Trainee: "Bo", Mission: "Farm", Outcome: "success"},
	}
	assert.Equal(t, Record{Tries: 3, Wins: 2, Fewest: 4}, RecordOf(all, "Ann", "Farm"))
}
