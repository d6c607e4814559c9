package question

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file has the tokens of a lookup, and the ways to search them.

//go:embed terms.txt
var termsText string

var loadedTerms = sync.OnceValue(func() lexicon { return readLexicon(termsText) })

// token is a word or a phrase, with what it stands for. Its class is empty for a word that is not known.
type token struct {
	class, value string
	typed        string
	// isNoun is set if it follows a word such as "the" or "our".
	isNoun bool

	// These are set for the classes name, party, place and time. A name may stand for any of several.
	who   []name
	party ledger.Party
	place *terrain.Place
	at    event.Tick
}

// The classes that are not in terms.txt.
const (
	nameClass  = "name"
	partyClass = "party"
	placeClass = "place"
	timeClass  = "time"
	phaseClass = "phase"
	codeClass  = "code"
	pauseClass = "pause"
)

func (t token) is(class string, values ...string) bool {
	return t.class == class && (values == nil || slices.Contains(values, t.value))
}

func (t token) isAny(classes ...string) bool { return slices.Contains(classes, t.class) }

func (t token) says(words ...string) bool { return slices.Contains(words, t.typed) }

func (t token) isNameOf(who facts.Subject) bool {
	return slices.ContainsFunc(t.who, func(n name) bool { return n.who == who })
}

// isEvent reports whether a token names something that happens.
func (t token) isEvent() bool {
	return t.isAny("deed", "task", "means", "stage", phaseClass, codeClass)
}

// tokens is a question, or a part of one.
type tokens []token

// index returns the place of the first token of a class, with any of some values, or -1.
func (all tokens) index(class string, values ...string) int {
	return slices.IndexFunc(all, func(t token) bool { return t.is(class, values...) })
}

func (all tokens) has(class string, values ...string) bool { return all.index(class, values...) >= 0 }

// first returns the first token of a class, with any of some values, or a zero one.
func (all tokens) first(class string, values ...string) token {
	return all.at(all.index(class, values...))
}

func (all tokens) says(words ...string) bool {
	return slices.ContainsFunc(all, func(t token) bool { return t.says(words...) })
}

func (all tokens) hasEvent() bool { return slices.ContainsFunc(all, token.isEvent) }

// at returns a token, or a zero one beyond either end.
func (all tokens) at(i int) token {
	if i < 0 || i >= len(all) {
		return token{}
	}
	return all[i]
}

// replaced returns the tokens with others in the place of those from one up to another.
func (all tokens) replaced(from, to int, with ...token) tokens {
	return slices.Concat(all[:from], with, all[to:])
}

func (all tokens) String() string {
	var words []string
	for _, t := range all {
		words = append(words, t.typed)
	}
	return strings.Join(words, " ")
}

// These stand in a question's text for what would not survive being split into words.
const (
	timeMark  = "TIME"
	pauseMark = "PAUSE"
)

var (
	pauses        = regexp.MustCompile(`[,;?!]|[.:] | - `)
	numeralAfterH = regexp.MustCompile(`H\+[a-z]+`)
)
