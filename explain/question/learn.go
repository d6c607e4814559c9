package question

import (
	"cmp"
	"math"
	"slices"

	"hotwash/internal/base/geom"
)

// example is some features of a question, with its right label.
type example struct {
	features []string
	label    string
}

// sorter labels a question by a weighted count of its features: a logistic regression.
// Its arithmetic and the order of its lessons are fixed, so it is the same on every machine.
type sorter struct {
	labels []string
	// weights holds, for each feature, what it says for each label.
	weights map[string][]float64
}

func learn(examples []example) *sorter {
	const (
		passes = 12
		rate   = 0.1
		stride = 7919
	) // a prime stride mixes the examples
	s := &sorter{weights: map[string][]float64{}}
	for _, e := range examples {
		if !slices.Contains(s.labels, e.label) {
			s.labels = append(s.labels, e.label)
		}
	}
	rows := make([][][]float64, len(examples))
	for i, e := range examples {
		for _, f := range e.features {
			if s.weights[f] == nil {
				s.weights[f] = make([]float64, len(s.labels))
			}
		}
		rows[i] = s.rows(e.features)
	}
	for step := range passes * len(examples) {
		i := step * stride % len(examples)
		miss := s.chances(rows[i])
		miss[slices.Index(s.labels, examples[i].label)]--
		for label, by := range miss {
			if math.Abs(by) < 1e-3 {
				continue
			}
			for _, row := range rows[i] {
				row[label] -= geom.Mul(rate, by)
			}
		}
	}
	return s
}

func (s *sorter) rows(features []string) (rows [][]float64) {
	for _, f := range features {
		if row := s.weights[f]; row != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// chances gives each label's share of belief.
func (s *sorter) chances(rows [][]float64) []float64 {
	chances := make([]float64, len(s.labels))
	sum := 0.0
	for _, row := range rows {
		for label, weight := range row {
			chances[label] += weight
		}
	}
	most := slices.Max(chances)
	for label, score := range chances {
		chances[label] = geom.Exp(score - most)
		sum += chances[label]
	}
	for label := range chances {
		chances[label] /= sum
	}
	return chances
}

// guess is a label, and how sure of it the sorter is, from 0 to 1.
type guess struct {
	label string
	sure  float64
}

// rank lists the labels for a question, the likeliest first.
func (s *sorter) rank(features []string) (all []guess) {
	for i, chance := range s.chances(s.rows(features)) {
		all = append(all, guess{s.labels[i], chance})
	}
	slices.SortStableFunc(all, func(a, b guess) int { return cmp.Compare(b.sure, a.sure) })
	return all
}
