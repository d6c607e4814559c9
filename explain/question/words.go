package question

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

//go:embed lexicon.txt
var lexiconText string

// lexicon maps each word or phrase that may be typed to its meaning, which is the one word that stands for all its
// synonyms.
type lexicon struct {
	means map[string]string
	// typed lists the single words in the file's order, which settles a tie between corrections.
	typed []string
}

const longestPhrase = 5

var loadedLexicon = sync.OnceValue(func() lexicon { return readLexicon(lexiconText) })

func readLexicon(text string) lexicon {
	l := lexicon{means: map[string]string{}}
	for line := range strings.Lines(text) {
		meaning, forms, isEntry := strings.Cut(line, ":")
		if !isEntry || strings.HasPrefix(line, "#") {
			continue
		}
		for _, form := range slices.Concat(strings.Fields(meaning), strings.Fields(forms)) {
			l.add(form, meaning)
		}
	}
	return l
}

// add gives a word or a phrase a meaning, unless it has one already or is only one word of that meaning.
func (l *lexicon) add(form, meaning string) {
	if strings.Contains(form, "_") {
		form = phrase(strings.Split(form, "_"))
	}
	_, listed := l.means[form]
	isPartOfMeaning := strings.Contains(meaning, " ") && strings.Contains(meaning, form)
	if listed || isPartOfMeaning {
		return
	}
	l.means[form] = meaning
	if !strings.Contains(form, "_") {
		l.typed = append(l.typed, form)
	}
}

// split cuts text into words, without their apostrophes. A possessive loses its s.
func split(text string) []string {
	var words []string
	text = strings.NewReplacer("’", "'", "`", "'").Replace(norm.NFC.String(text))
	for _, word := range strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\''
	}) {
		stem, possessive := strings.CutSuffix(word, "'s")
		if possessive && loadedLexicon().means[strings.ToLower(stem)+"s"] == "" {
			word = stem
		}
		word = strings.ReplaceAll(word, "'", "")
		if word != "" {
			words = append(words, word)
		}
	}
	return words
}

// stems returns a word, and what it might be without an ending.
func stems(word string) []string {
	all := []string{word}
	for _, ending := range []string{"ing", "in", "ed", "es", "s", "ly"} {
		stem, cut := strings.CutSuffix(word, ending)
		n := len(stem)
		if cut && n >= 3 {
			all = append(all, stem, stem+"e")
			if stem[n-1] == stem[n-2] {
				all = append(all, stem[:n-1])
			}
		}
	}
	return all
}

// root returns a word cut down so that its forms agree: "moving", "moved" and "move" all give "mov".
func root(word string) string {
	for _, ending := range []string{"ing", "ed", "es", "s", "e"} {
		stem, cut := strings.CutSuffix(word, ending)
		if cut && len(stem) >= 3 {
			word = stem
			break
		}
	}
	n := len(word)
	if n > 3 && word[n-1] == word[n-2] {
		return word[:n-1]
	}
	return word
}

// phrase returns the lexicon's key for a phrase, which ignores the endings of its words.
func phrase(words []string) string {
	roots := make([]string, len(words))
	for i, word := range words {
		roots[i] = root(word)
	}
	return strings.Join(roots, "_")
}

// editDistance counts the letters that are wrong, missing, extra or swapped between two words, up to 3.
func editDistance(a, b string) int {
	const most = 3
	if max(len(a)-len(b), len(b)-len(a)) >= most || len(a) > 40 {
		return most
	}
	var rows [3][44]int
	for i := 0; i <= len(a); i++ {
		row := &rows[i%3]
		above := &rows[(i+2)%3]
		twoAbove := &rows[(i+1)%3]
		for j := 0; j <= len(b); j++ {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = above[j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				row[j] = 1 + min(twoAbove[j-2], above[j], row[j-1])
			default:
				row[j] = 1 + min(above[j-1], above[j], row[j-1])
			}
		}
	}
	return min(most, rows[len(a)%3][len(b)])
}

// mistyped reports whether a word could be a slip of the fingers for another.
// A wrong letter in a short word makes another word too often, so those allow less.
func mistyped(typed, meant string) bool {
	n := len(meant)
	if n < 3 || len(typed) < 3 {
		return false
	}
	if n <= 5 && len(typed) == n {
		return editDistance(typed, meant) == 1 && slices.Equal(sortedLetters(typed), sortedLetters(meant))
	}
	if typed[0] != meant[0] {
		return false
	}
	switch {
	case n <= 4:
		return editDistance(typed, meant) == 1 && (len(typed) < n || doubles(typed))
	case n < 9:
		return editDistance(typed, meant) == 1
	default:
		return editDistance(typed, meant) <= 2
	}
}

func sortedLetters(word string) []string { return slices.Sorted(strings.SplitSeq(word, "")) }

func doubles(word string) bool {
	for i := range len(word) - 1 {
		if word[i] == word[i+1] {
			return true
		}
	}
	return false
}

// meaning returns the lexicon's meaning for a typed word. If the lexicon lacks the word, it returns the word itself and
// false.
func meaning(word string) (string, bool) {
	for _, stem := range stems(word) {
		if means, listed := loadedLexicon().means[stem]; listed {
			return means, true
		}
	}
	return word, false
}

// isKnownWord reports whether a word is in the lexicon or the examples.
func isKnownWord(word string) bool {
	_, listed := meaning(word)
	return listed || trained().uses[word] > 0
}

// correctSpelling returns the word that a mistyped word was meant to be. A word is left alone if it is in the lexicon,
// the examples or others, or if nothing in those is close to it.
func correctSpelling(word string, others []string) string {
	if isKnownWord(word) || slices.ContainsFunc(stems(word), func(stem string) bool {
		return slices.Contains(others, stem)
	}) {
		return word
	}
	for _, stem := range stems(word) {
		for _, list := range [][]string{others, trained().words, loadedLexicon().typed} {
			for _, meant := range list {
				if mistyped(stem, meant) && (stem == word || len(meant) > 4) {
					return meant
				}
			}
		}
	}
	return word
}

// sense is a word's meaning in the lexicon, with the text that was typed for it.
type sense struct{ means, typed string }

// senses reads words as the longest phrases that the lexicon has, and drops those that mean nothing.
func senses(words []string) (all []sense) {
	for len(words) > 0 {
		means, _ := meaning(words[0])
		n := 1
		for length := min(longestPhrase, len(words)); length > 1 && n == 1; length-- {
			if together, listed := loadedLexicon().means[phrase(words[:length])]; listed {
				means, n = together, length
			}
		}
		for _, part := range strings.Fields(means) {
			all = append(all, sense{part, strings.Join(words[:n], " ")})
		}
		words = words[n:]
	}
	return all
}

// Gist is the words of a task, a method or an option, or those of a question that might name one.
type Gist []sense

// GistOf returns the gist of some text, such as the wording of a task.
func GistOf(text string) Gist { return senses(split(strings.ToLower(text))) }

// Fit scores how well a question's gist matches another gist: two for each meaning that they share, and one more if the
// typed word is also the same. The score is zero unless the question's first meaning is shared.
func (g Gist) Fit(other Gist) (fit int) {
	for i, s := range g {
		if !slices.ContainsFunc(other, func(o sense) bool { return root(o.means) == root(s.means) }) {
			if i == 0 {
				return 0
			}
			continue
		}
		fit += 2
		if slices.ContainsFunc(other, func(o sense) bool { return root(o.typed) == root(s.typed) }) {
			fit++
		}
	}
	return fit
}

// Has reports whether any of the gist's words has the given meaning.
func (g Gist) Has(means string) bool {
	return slices.ContainsFunc(g, func(s sense) bool { return s.means == means })
}

// String gives the words as they were typed.
func (g Gist) String() string {
	var words []string
	for _, s := range g {
		words = append(words, s.typed)
	}
	return strings.Join(slices.Compact(words), " ")
}

// Types reports whether any of the gist's words was typed as one of some words.
func (g Gist) Types(words ...string) bool {
	return slices.ContainsFunc(g, func(s sense) bool { return slices.Contains(words, s.typed) })
}

// Stems returns the words of some text, each cut down so that its forms agree.
func Stems(text string) (all []string) {
	for _, word := range lowered(text) {
		all = append(all, root(word))
	}
	return all
}
