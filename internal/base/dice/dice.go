// Package dice gives the random numbers of a run. Each number is a hash of the seed, an entity, a purpose and a count,
// so there is no shared sequence that one extra call could disturb.
package dice

import "hotwash/internal/base/geom"

// Dice gives rolls that depend only on the seed and on the arguments, so changing one order does not reroll everything
// else.
type Dice struct{ Seed int64 }

// Purpose keeps the rolls for one kind of question apart from all others.
type Purpose uint64

// PurposeOf derives a Purpose from its name.
func PurposeOf(name string) Purpose {
	var h uint64
	for _, c := range []byte(name) {
		h = mix(h + uint64(c))
	}
	return Purpose(h)
}

// Roll returns a number from 0 up to 1 for an entity's count-th roll of a purpose.
func (d Dice) Roll(entity int, purpose Purpose, count int) float64 {
	return d.Of(entity).Roll(purpose, count)
}

// Own is one entity's dice, which are quicker for many rolls.
type Own uint64

// Of returns an entity's own dice.
func (d Dice) Of(entity int) Own { return Own(mix(mix(uint64(d.Seed)) ^ uint64(entity))) }

// Roll is Dice.Roll for that entity.
func (o Own) Roll(purpose Purpose, count int) float64 {
	h := mix(mix(uint64(o)^uint64(purpose)) ^ uint64(count))
	return geom.Mul(float64(int64(h>>11)), 1.0/(1<<53)) // the top 53 bits, which a float64 holds exactly
}

// Pick is like Roll, but returns a whole number from 0 to n-1.
func (d Dice) Pick(entity int, purpose Purpose, count, n int) int {
	return int(d.Roll(entity, purpose, count) * float64(n))
}

// mix is the SplitMix64 finaliser.
func mix(h uint64) uint64 {
	h += 0x9e3779b97f4a7c15
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}
