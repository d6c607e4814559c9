package question

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// A name stands among a question's words as one of these.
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

// callSigns rewrites the ways of naming a platoon, squad or team into the one that their names have.
func callSigns(words []string) []string {
	words = slices.Clone(words)
	for i := range words {
		echelon, _ := meaning(mend(words[i], nil))
		before, after := "", ""
		if i > 0 {
			before = mend(words[i-1], ordinals)
		}
		if i+1 < len(words) {
			after = words[i+1]
		}
		letter := func(word string) string { return string(rune('a' + slices.Index(letters, word))) }
		switch {
		case (echelon == "platoon" || echelon == "squad") && number(before) > 0:
			words[i-1] = text.Ordinal(number(before))
			words[i] = echelon
		case (echelon == "platoon" || echelon == "squad") && number(after) > 0 && (len(after) == 1 || slices.Contains(numerals, after)):
			words[i] = text.Ordinal(number(after))
			words[i+1] = echelon
		case echelon == "team" && slices.Contains(letters, after):
			words[i+1] = letter(after)
			words[i] = echelon
		case echelon == "team" && slices.Contains(letters, before):
			words[i] = letter(before)
			words[i-1] = echelon
		case echelon == "team" && before == "b":
			words[i-1], words[i] = echelon, before
		case echelon == "team" && len(after) == 1:
			words[i] = echelon
		}
	}
	return words
}

func lowered(text string) []string { return split(strings.ToLower(text)) }

func namesIn(l *facts.Index, m *terrain.Map) (names []name) {
	for _, who := range l.Subjects() {
		_, surname, ranked := strings.Cut(who.Name(), " ")
		switch {
		case who.Person != nil && who.Person.IsVehicle():
		case who.Person == nil:
			names = append(names, name{words: lowered(who.Unit.Short()), who: who})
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
			names = append(names, name{words: words[1:], place: p}, name{words: []string{"checkpoint", words[1]}, place: p})
		}
	}
	return slices.DeleteFunc(names, func(n name) bool { return len(n.words) == 0 })
}

// match returns how many words at the start of some are a name, and how many of them are mistyped.
func (n name) match(words []string) (length, errors int) {
	if len(n.words) == 1 && len(words) > 1 && words[0]+words[1] == n.words[0] { // "school house"
		return 2, 0
	}
	if len(words) < len(n.words) {
		return 0, 0
	}
	for i, want := range n.words {
		_, common := meaning(words[i])
		switch {
		case words[i] == want || words[i] == want+"s" && !common:
		case !spelt(words[i]) && len(want) > 3 && (mistyped(words[i], want) || n.place != nil && len(words[i]) >= 6 && strings.HasPrefix(want, words[i])):
			errors++
		default:
			return 0, 0
		}
	}
	return len(n.words), errors
}

// mention is a name in a question, with all that it might refer to.
type mention struct {
	at, length int
	any        []name
}

// find returns the names among some words. One that is also an everyday word counts only with its capital.
func (r *Reader) find(words, typed []string) (found []mention) {
	for i := 0; i < len(words); i++ {
		best, least := mention{at: i}, 0
		_, listed := meaning(words[i])
		for _, n := range r.names {
			length, errors := n.match(words[i:])
			everyday := listed && words[i] != "company" || n.who.Person != nil && spelt(words[i])
			if length == 1 && everyday && (i == 0 || typed[i] == words[i] || typed[i] == strings.ToUpper(typed[i])) || errors > 0 && slices.Contains(r.spelt, words[i]) && length == 1 {
				continue
			}
			if length > best.length || length == best.length && errors < least {
				best.length, best.any, least = length, nil, errors
			}
			if length > 0 && length == best.length && errors == least {
				best.any = append(best.any, n)
			}
		}
		if best.length > 0 {
			found = append(found, best)
			i = i + best.length - 1
		}
	}
	return found
}

// nearest picks, of the units or people that share a name, the one that is most closely tied to some others.
func nearest(options []name, to ...facts.Subject) name {
	return slices.MaxFunc(options, func(a, b name) int { return kinship(a, to) - kinship(b, to) })
}

func kinship(n name, to []facts.Subject) (score int) {
	for _, other := range to {
		score *= 8
		if n.place != nil || other.Unit == nil {
			continue
		}
		score += int(event.Truth(n.who.Side() == other.Side()))
		for u := n.who.Unit; u != nil; u = u.Above {
			for o := other.Unit; o != nil; o = o.Above {
				score += int(event.Truth(u == o))
			}
		}
	}
	return score
}

// strangeUnit returns an error if some words, from which every known name has been taken, still name a unit or a soldier.
func (r *Reader) strangeUnit(words, typed []string) error {
	var all []string
	for _, n := range r.names {
		if n.place == nil {
			all = append(all, n.who.Name())
		}
	}
	ranks := strings.Fields("pvt cpl sgt ssgt lt capt")
	for i := 1; i < len(words); i++ {
		_, common := meaning(words[i])
		if (words[i] == "platoon" || words[i] == "squad") && number(words[i-1]) > 0 || slices.Contains(ranks, words[i-1]) && !common && words[i] == strings.ToLower(words[i]) {
			return text.Unknown("unit or soldier", typed[i-1]+" "+typed[i], all)
		}
	}
	return nil
}
