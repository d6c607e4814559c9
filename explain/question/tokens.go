package question

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"hotwash/explain/facts"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file cuts a question into tokens for a lookup: names, times, and the terms of terms.txt.

//go:embed terms.txt
var termsText string

var loadedTerms = sync.OnceValue(func() lexicon { return readLexicon(termsText) })

// token is a word or a phrase, with what it stands for. Its class is empty for a word that is not known.
type token struct {
	class, value string
	typed        string

	// These are set for the classes name, place and time. A name may stand for any of several.
	who   []name
	place *terrain.Place
	at    event.Tick
}

// The classes that are not in terms.txt.
const (
	nameClass  = "name"
	placeClass = "place"
	timeClass  = "time"
)

func (t token) is(class string, values ...string) bool {
	return t.class == class && (values == nil || slices.Contains(values, t.value))
}

func (t token) isAny(classes ...string) bool { return slices.Contains(classes, t.class) }

// tokens is a question, or a part of one.
type tokens []token

// index returns the place of the first token of a class, with any of some values, or -1.
func (all tokens) index(class string, values ...string) int {
	return slices.IndexFunc(all, func(t token) bool { return t.is(class, values...) })
}

func (all tokens) has(class string, values ...string) bool { return all.index(class, values...) >= 0 }

// valueOf returns the value of the first token of a class, or "".
func (all tokens) valueOf(class string) string { return all.at(all.index(class)).value }

// at returns a token, or a zero one beyond either end.
func (all tokens) at(i int) token {
	if i < 0 || i >= len(all) {
		return token{}
	}
	return all[i]
}

const timeMark = "TIME"

// severalUnits matches a count of units, which would otherwise be taken for a call sign.
var severalUnits = regexp.MustCompile(`(?i)\b(?:for|of|between) the (two|three|four) (platoon|squad|team)s\b`)

// tokenize returns a question's tokens, without the words that carry no meaning.
func (r *Reader) tokenize(text string, asked facts.Subject) (all tokens, err error) {
	text = glued.ReplaceAllString(text[:min(len(text), mostLetters)], "$1 $2")
	text, times, err := markTimes(severalUnits.ReplaceAllString(text, "by $2"))
	if err != nil {
		return nil, err
	}
	typed := split(text)
	typed = typed[:min(len(typed), mostWords)]
	words := make([]string, len(typed))
	for i, word := range typed {
		words[i] = strings.ToLower(word)
	}
	words = r.withEchelons(callSigns(words), asked)

	unnamed := slices.Clone(words)
	for i := 0; i < len(words); {
		next, length := r.tokenAt(i, words, typed, asked)
		if n, isTime := strings.CutPrefix(typed[i], timeMark); isTime && n != "" {
			if nth, err := strconv.Atoi(n); err == nil && nth < len(times) {
				next, length = token{class: timeClass, at: times[nth], typed: times[nth].String()}, 1
			}
		}
		if next.who != nil || next.place != nil {
			clear(unnamed[i : i+length])
		}
		if next.class != "" || next.typed != "" {
			all = append(all, next)
		}
		i += length
	}
	return withoutIdleTakes(all), r.checkUnknownNames(unnamed, typed)
}

// withoutIdleTakes drops each "take the" that is not of a place, as in "who took the most casualties?".
func withoutIdleTakes(all tokens) (kept tokens) {
	for i, t := range all {
		if !t.is("task") || !strings.HasSuffix(t.typed, " the") || all.at(i+1).is(placeClass) {
			kept = append(kept, t)
		}
	}
	return kept
}

// markTimes puts a numbered mark in the place of each time in a question.
func markTimes(text string) (marked string, times []event.Tick, err error) {
	for {
		found := timeCues.FindString(text)
		_, at, err := takeTime(found)
		if found == "" || at == nil || err != nil {
			return text, times, err
		}
		link := ""
		word, _, _ := strings.Cut(strings.ToLower(found), " ")
		if slices.Contains([]string{"at", "after", "by"}, word) {
			link = word
		}
		text = strings.Replace(text, found, fmt.Sprintf(" %s %s%d ", link, timeMark, len(times)), 1)
		times = append(times, *at)
	}
}

// withEchelons joins a bare "1st" to the echelon that the side's own units of that number have.
func (r *Reader) withEchelons(words []string, asked facts.Subject) []string {
	for i, word := range words {
		isBare := len(word) == 3 && number(word) > 0 && word[0] <= '9'
		isNamed := i+1 < len(words) && slices.Contains([]string{"platoon", "squad"}, words[i+1])
		if isBare && !isNamed && r.unitNumbered(word, asked) != nil {
			words[i] = word + "#"
		}
	}
	return words
}

// unitNumbered returns the highest unit of a side whose name begins with an ordinal, or nil.
func (r *Reader) unitNumbered(ordinal string, asked facts.Subject) (found *facts.Unit) {
	for _, u := range r.index.Units {
		isHigher := found == nil || u.IsTop() && !found.IsTop()
		if u.Side == asked.Side() && strings.HasPrefix(u.Short(), ordinal+" ") && isHigher {
			found = u
		}
	}
	return found
}

// tokenAt returns the token that starts at the i-th word, and how many words it takes. It is the zero one for words
// with no meaning. The longer of a name and a term wins, and a name that is as long wins if it cannot be an everyday
// word.
func (r *Reader) tokenAt(i int, words, typed []string, asked facts.Subject) (token, int) {
	if ordinal, isBare := strings.CutSuffix(words[i], "#"); isBare {
		who := facts.Subject{Unit: r.unitNumbered(ordinal, asked)}
		return token{class: nameClass, typed: ordinal, who: []name{{who: who}}}, 1
	}

	means, length := termAt(words[i:])
	named := r.mentionAt(i, words, typed)
	isCapital := typed[i] != words[i] && typed[i] != strings.ToUpper(typed[i]) && i > 0
	isCommon := length > 0 && !strings.HasPrefix(means, "role.") && !isCapital
	if named.length > length || named.length > 0 && named.length == length && !isCommon {
		t := token{class: nameClass, typed: strings.Join(typed[i:i+named.length], " "), who: named.any}
		if !slices.ContainsFunc(named.any, func(n name) bool { return n.place == nil }) {
			t.class, t.place, t.who = placeClass, named.any[0].place, nil
		}
		t.who = slices.DeleteFunc(slices.Clone(t.who), func(n name) bool { return n.place != nil })
		return t, named.length
	}

	if t := r.shortName(words[i]); length == 0 && t.class != "" {
		return t, 1
	}
	if length == 0 {
		means, length = termAt([]string{mended(words[i])})
	}
	switch class, value, _ := strings.Cut(means, "."); {
	case length == 0:
		return token{typed: typed[i]}, 1
	case typed[i] == "HE":
		return token{class: "means", value: "bomb", typed: "HE"}, 1
	case class == "":
		return token{}, length
	default:
		return token{class: class, value: value, typed: strings.Join(words[i:i+length], " ")}, length
	}
}

// shortName reads a word as the only place that ends in it, as "the copse" is, or as a team's letter. It returns the
// zero token if it is neither.
func (r *Reader) shortName(word string) (t token) {
	if i := slices.Index(letters, word); i >= 0 {
		team := []string{"team", string(rune('a' + i))}
		if named := r.mentionAt(0, team, team); named.length > 0 {
			return token{class: nameClass, typed: word, who: named.any}
		}
	}
	for _, n := range r.names {
		if n.place == nil || n.place == t.place || n.words[len(n.words)-1] != word {
			continue
		}
		if t.place != nil {
			return token{}
		}
		t = token{class: placeClass, typed: word, place: n.place}
	}
	return t
}

// termAt returns the meaning of the longest term that some words start with, and its length, which is zero for none.
func termAt(words []string) (means string, length int) {
	terms := loadedTerms()
	for n := min(longestPhrase, len(words)); n > 1; n-- {
		if means, listed := terms.means[phrase(words[:n])]; listed {
			return means, n
		}
	}
	for _, stem := range stems(words[0]) {
		if means, listed := terms.means[stem]; listed {
			return means, 1
		}
	}
	return "", 0
}

// mended returns the term that a word is a slip for, or else the word.
func mended(word string) string {
	if _, isListed := meaning(word); isListed || isKnownWord(word) && trained().uses[word] > 1 {
		return word
	}
	for _, stem := range stems(word) {
		for _, meant := range loadedTerms().typed {
			if mistyped(stem, meant) && len(meant) > 3 {
				return meant
			}
		}
	}
	return word
}
