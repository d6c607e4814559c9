package dice

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDiceAreEvenAndIndependent(t *testing.T) {
	const rolls = 100_000
	dice := Dice{Seed: 1}
	a := PurposeOf("a")
	b := PurposeOf("b")
	both := 0
	for n := range rolls {
		if dice.Roll(1, a, n) < 0.5 && dice.Roll(1, b, n) < 0.5 && dice.Roll(2, a, n) < 0.5 {
			both++
		}
	}
	assert.InDelta(t, rolls/8, both, 4*math.Sqrt(rolls*7.0/64))
}
