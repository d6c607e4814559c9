package question

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/base/text"
	"hotwash/internal/model/terrain"
)

// These placeholders replace the names among a question's words.
const (
	aUnit   = "UNIT"
	aPerson = "PERSON"
	aPlace  = "PLACE"
)

// name is one way to refer to a unit, a person or a place.
type name struct {
	words []string
	who   facts.Subject
	place *terrain.Place
}

var (
	ordinals = strings.Fields("first second third fourth fifth sixth seventh eighth ninth")
	numerals = strings.Fields("one two three four five six seven eight nine")
	letters  = strings.Fields("alpha bravo charlie delta echo foxtrot")
	glued    = regexp.MustCompile(`(?i)\b(\d(?:st|nd|rd|th)?)(pl|plt|platoon|sq|sqd|squad)\b`)
)

// number reads "2", "2nd", "two" or "second", and gives zero for anything else.
func number(word string) int {
	n, _ := strconv.Atoi(strings.TrimRight(word, "stndrh"))
	return max(n, slices.Index(ordinals, word)+1, slices.Index(numerals, word)+1)
}

// callSigns rewrites the various ways of naming a platoon, squad or team into the form that units' names use.
func callSigns(words []string) []string {
	words = slices.Clone(words)
	for i := range words {
		var before, after string
		if i > 0 {
			before = correctSpelling(words[i-1], ordinals)
		}
		if i+1 < len(words) {
			after = words[i+1]
		}
		echelon, _ := meaning(correctSpelling(words[i], nil))
		switch echelon {
		case "platoon", "squad":
			numberedCallSign(words, i, echelon, before, after)
		case "team":
			letteredCallSign(words, i, before, after)
		}
	}
	return words
}

// numberedCallSign turns "second plt" or "platoon 2", where the i-th word is the echelon, into "2nd platoon".
func numberedCallSign(words []string, i int, echelon, before, after string) {
	isNumeral := len(after) == 1 || slices.Contains(numerals, after)
	switch {
	case number(before) > 0:
		words[i-1] = text.Ordinal(number(before))
		words[i] = echelon
	case number(after) > 0 && isNumeral:
		words[i] = text.Ordinal(number(after))
		words[i+1] = echelon
	}
}

// letteredCallSign turns "team bravo" or "bravo team", where the i-th word is the echelon, into "team b".
func letteredCallSign(words []string, i int, before, after string) {
	letter := func(word string) string { return string(rune('a' + slices.Index(letters, word))) }
	switch {
	case slices.Contains(letters, after):
		words[i] = "team"
		words[i+1] = letter(after)
	case slices.Contains(letters, before):
		words[i-1] = "team"
		words[i] = letter(before)
	case before == "b": // "a team" is more often just that
		words[i-1] = "team"
		words[i] = before
	case len(after) == 1:
		words[i] = "team"
	}
}

func lowered(text string) []string { return split(strings.ToLower(text)) }

func namesIn(index *facts.Index, m *terrain.Map) (names []name) {
	for _, who := range index.Subjects() {
		_, surname, ranked := strings.Cut(who.Name(), " ")
		switch {
		case who.Person != nil && who.Person.IsVehicle():
		case who.Person == nil:
			names = append(names, name{words: lowered(who.Unit.Short()), who: who})
			if _, own, isBorrowed := strings.Cut(who.Unit.Short(), "/"); isBorrowed {
				names = append(names, name{words: lowered(own), who: who})
			}
		default:
			names = append(names, name{words: lowered(who.Name()), who: who})
			if ranked {
				names = append(names, name{words: lowered(surname), who: who})
			}
		}
	}
	for _, p := range m.Places() {
		words := lowered(p.Name)
		names = append(names, name{words: words, place: p})
		if len(words) == 2 && len(words[0]) <= 3 { // "Ash" for "CP Ash"
			names = append(
				names,
				name{words: words[1:], place: p},
				name{words: []string{"checkpoint", words[1]}, place: p},
			)
		}
	}
	return slices.DeleteFunc(names, func(n name) bool { return len(n.words) == 0 })
}

// match returns how many of the leading words spell the name, and how many of those are mistyped. The length is zero if
// they do not match.
func (n name) match(words []string) (length, errors int) {
	if len(n.words) == 1 && len(words) > 1 && words[0]+words[1] == n.words[0] { // "school house"
		return 2, 0
	}
	if len(words) < len(n.words) {
		return 0, 0
	}
	for i, want := range n.words {
		_, common := meaning(words[i])
		isPlural := words[i] == want+"s" && !common
		switch {
		case words[i] == want || isPlural:
		case n.isSlipFor(words[i], want):
			errors++
		default:
			return 0, 0
		}
	}
	return len(n.words), errors
}

// isSlipFor reports whether typed is an unknown word that could be a misspelling of want or, for a place, an
// abbreviation of it.
func (n name) isSlipFor(typed, want string) bool {
	if isKnownWord(typed) || len(want) <= 3 {
		return false
	}
	cutShort := n.place != nil && len(typed) >= 6 && strings.HasPrefix(want, typed)
	return cutShort || mistyped(typed, want)
}

// mention is a name in a question, with all that it might refer to.
type mention struct {
	at, length int
	any        []name
}

// find returns the names that a question mentions. words holds its words in lower case, and typed holds them as they
// were typed.
func (r *Reader) find(words, typed []string) []mention {
	var found []mention
	for i := 0; i < len(words); {
		best := r.mentionAt(i, words, typed)
		if best.length > 0 {
			found = append(found, best)
		}
		i += max(1, best.length)
	}
	return found
}

// mentionAt returns the longest names that start at the i-th word, and among those the least mistyped. A one-word name
// that is also an everyday word counts only if it was typed with a capital.
func (r *Reader) mentionAt(i int, words, typed []string) mention {
	word := words[i]
	_, listed := meaning(word)
	hasTellingCapital := i > 0 && typed[i] != word && typed[i] != strings.ToUpper(typed[i])

	best := mention{at: i}
	fewestErrors := 0
	for _, n := range r.names {
		length, errors := n.match(words[i:])
		isEveryday := listed && word != "company" || n.who.Person != nil && isKnownWord(word)
		isOtherWord := errors > 0 && slices.Contains(r.doctrineWords, word)
		if length == 1 && (isEveryday && !hasTellingCapital || isOtherWord) {
			continue
		}

		if length > best.length || length == best.length && errors < fewestErrors {
			best = mention{at: i, length: length}
			fewestErrors = errors
		}
		if length > 0 && length == best.length && errors == fewestErrors {
			best.any = append(best.any, n)
		}
	}
	return best
}

// nearest picks, from the units or people that share a name, the one that is closest in the chain of command to the
// given subjects.
func nearest(options []name, to ...facts.Subject) name {
	return slices.MaxFunc(options, func(a, b name) int { return kinship(a, to) - kinship(b, to) })
}

// kinship scores how close a name is to some subjects in the chain of command. Each subject outweighs all the subjects
// after it.
func kinship(n name, to []facts.Subject) int {
	const radix = 8
	score := 0
	for _, other := range to {
		score *= radix
		if n.place != nil || other.Unit == nil {
			continue
		}
		if n.who.Side() == other.Side() {
			score++
		}
		for ours := n.who.Unit; ours != nil; ours = ours.Above {
			for theirs := other.Unit; theirs != nil; theirs = theirs.Above {
				if ours == theirs {
					score++
				}
			}
		}
	}
	return score
}

var ranks = []string{"pvt", "cpl", "sgt", "ssgt", "lt", "capt"}

// checkUnknownNames returns an error if the words, from which every known name has been removed, still seem to name a
// unit or a soldier.
func (r *Reader) checkUnknownNames(words, typed []string) error {
	var all []string
	for _, n := range r.names {
		if n.place == nil {
			all = append(all, n.who.Name())
		}
	}
	for i := 1; i < len(words); i++ {
		before, word := words[i-1], words[i]
		_, common := meaning(word)
		namesUnit := number(before) > 0 && (word == "platoon" || word == "squad")
		namesSoldier := slices.Contains(ranks, before) && !common && word == strings.ToLower(word)
		if namesUnit || namesSoldier {
			return text.Unknown("unit or soldier", typed[i-1]+" "+typed[i], all)
		}
	}
	return nil
}
