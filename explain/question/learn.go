package question

import (
	"cmp"
	"math"
	"slices"

	"hotwash/internal/base/geom"
)

// example is the features of one question, with its correct label.
type example struct {
	features []string
	label    string
}

// classifier labels a question from its features, by multinomial logistic regression. Its arithmetic and its order of
// training are fixed, so it gives the same results on every machine.
type classifier struct {
	labels []string
	// weights holds each feature's weight for each label.
	weights map[string][]float64
}

// learn trains a classifier by stochastic gradient descent.
func learn(examples []example) *classifier {
	const (
		passes = 12
		rate   = 0.1
		stride = 7919 // stepping by a prime shuffles the examples
	)
	s := &classifier{weights: map[string][]float64{}}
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
		gradient := s.probabilities(rows[i])
		gradient[slices.Index(s.labels, examples[i].label)]--
		for label, slope := range gradient {
			if math.Abs(slope) < 1e-3 {
				continue
			}
			for _, row := range rows[i] {
				row[label] -= geom.Mul(rate, slope)
			}
		}
	}
	return s
}

func (s *classifier) rows(features []string) (rows [][]float64) {
	for _, f := range features {
		if row := s.weights[f]; row != nil {
			rows = append(rows, row)
		}
	}
	return rows
}

// probabilities returns the probability of each label: the softmax of the summed weights.
func (s *classifier) probabilities(rows [][]float64) []float64 {
	probabilities := make([]float64, len(s.labels))
	sum := 0.0
	for _, row := range rows {
		for label, weight := range row {
			probabilities[label] += weight
		}
	}
	most := slices.Max(probabilities)
	for label, score := range probabilities {
		probabilities[label] = geom.Exp(score - most)
		sum += probabilities[label]
	}
	for label := range probabilities {
		probabilities[label] /= sum
	}
	return probabilities
}

// guess is a label, with the classifier's confidence in it from 0 to 1.
type guess struct {
	label      string
	confidence float64
}

// rank lists the labels for a question, the likeliest first.
func (s *classifier) rank(features []string) (all []guess) {
	for i, chance := range s.probabilities(s.rows(features)) {
		all = append(all, guess{s.labels[i], chance})
	}
	slices.SortStableFunc(all, func(a, b guess) int { return cmp.Compare(b.confidence, a.confidence) })
	return all
}
