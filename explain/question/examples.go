package question

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"
)

//go:embed examples.tsv
var examplesText string

// The special labels in examples.tsv: for text that is not a question, for a question that names no deed, and for a
// deed that is not in the list.
const (
	noQuestion = "none"
	noDeed     = "-"
	otherDeed  = "other"
)

// trainedModel is what the reader has learnt from the examples.
type trainedModel struct {
	kinds, deeds *classifier
	// uses counts how often each word appears in the examples, and words lists the words, the commonest first.
	uses  map[string]int
	words []string
}

var trained = sync.OnceValue(func() trainedModel { return train(examplesText) })

// Prepare starts training the classifiers in the background. That takes a fifth of a second, which the first question
// then need not wait for.
func Prepare() { go trained() }

// train trains the classifiers on a table of examples. Each row has a question, its kind and its deed.
func train(table string) trainedModel {
	s := trainedModel{uses: map[string]int{}}
	var kinds, deeds []example
	for line := range strings.Lines(table) {
		cells := strings.Split(strings.TrimSpace(line), "\t")
		if len(cells) != 3 {
			continue
		}
		typed, kind, deed := cells[0], cells[1], cells[2]

		words := split(typed)
		for i, word := range words {
			if !isName(word) {
				words[i] = strings.ToLower(word)
				s.uses[words[i]]++
			}
		}
		found := features(words)
		kinds = append(kinds, example{found, kind})
		if Kind(kind) == Why || Kind(kind) == WhyNot {
			deeds = append(deeds, example{found, deed})
		}
	}

	s.kinds = learn(kinds)
	s.deeds = learn(deeds)
	s.words = slices.Sorted(maps.Keys(s.uses))
	slices.SortStableFunc(s.words, func(a, b string) int { return s.uses[b] - s.uses[a] })
	return s
}

func isName(word string) bool { return word == aUnit || word == aPerson || word == aPlace }

// features returns the classifier's features for a question: its word stems and pairs of adjacent stems, its meanings
// and pairs of adjacent meanings, and the order of each question word and each other meaning. "^" and "$" stand for the
// start and the end.
func features(words []string) []string {
	all, last := []string{"any"}, "^"
	for _, word := range words {
		word = root(word)
		all = append(all, "word "+word, "words "+last+" "+word)
		last = word
	}
	var listed []string
	last = "^"
	for _, s := range senses(words) {
		if _, inLexicon := loadedLexicon().means[s.means]; !inLexicon {
			continue
		}
		all = append(all, "sense "+s.means, "again "+s.means)
		if slices.Contains(anybody, s.means) {
			continue
		}
		all = append(all, "senses "+last+" "+s.means)
		last = s.means
		for _, earlier := range listed {
			if slices.Contains(asking, earlier) || slices.Contains(asking, s.means) {
				all = append(all, "order "+earlier+" "+s.means)
			}
		}
		listed = append(listed, s.means)
	}
	all = append(all, "senses "+last+" $")
	slices.Sort(all)
	return slices.Compact(all)
}

var (
	anybody = strings.Fields("you your he they platoon squad team company")
	asking  = strings.Fields("why not what who when where how many if first must")
)
