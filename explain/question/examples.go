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

// The labels of examples.tsv that are no kind and no deed.
const (
	noQuestion = "none"
	noDeed     = "-"
	otherDeed  = "other"
)

// schooling is what the reader has learnt from the examples.
type schooling struct {
	kinds, deeds *sorter
	// uses counts each word's examples, and words lists them, the commonest first.
	uses  map[string]int
	words []string
}

var schooled = sync.OnceValue(func() schooling { return school(examplesText) })

// Prepare starts learning the examples, which takes a fifth of a second, so that the first question need not wait for
// it.
func Prepare() { go schooled() }

// school trains the classifiers on a table of examples. Each row has a question, its kind and its deed.
func school(table string) schooling {
	s := schooling{uses: map[string]int{}}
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

// features describes a question by its words and their neighbours, by their meanings, and by which meanings come before
// which.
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
		if _, inLexicon := known().means[s.means]; !inLexicon {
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
