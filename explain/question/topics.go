package question

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// This file follows the rules of topics.txt, which say what a clause is about.

//go:embed topics.txt
var topicsText string

var loadedRules = sync.OnceValue(func() []rule { return readRules(topicsText) })

// rule is one line of topics.txt.
type rule struct {
	topic, stage string
	needs, bars  []need
	// allows holds the deeds that add nothing to it.
	allows []string
}

// need is some alternatives, any one of which will do.
type need []string

const anyDeed = "*"

func readRules(text string) (rules []rule) {
	for line := range strings.Lines(text) {
		head, body, isRule := strings.Cut(strings.TrimSpace(line), ": ")
		if !isRule || strings.HasPrefix(line, "#") {
			continue
		}
		var r rule
		r.topic, r.stage, _ = strings.Cut(head, "/")
		body, allowed, _ := strings.Cut(body, "[")
		r.allows = strings.Fields(strings.TrimSuffix(allowed, "]"))
		for _, field := range fieldsOutsideQuotes(body) {
			if barred, isBar := strings.CutPrefix(field, "!"); isBar {
				r.bars = append(r.bars, strings.Split(barred, "|"))
			} else {
				r.needs = append(r.needs, strings.Split(field, "|"))
			}
		}
		rules = append(rules, r)
	}
	return rules
}

func fieldsOutsideQuotes(text string) []string {
	isQuoted := false
	return strings.FieldsFunc(text, func(r rune) bool {
		isQuoted = isQuoted != (r == '"')
		return r == ' ' && !isQuoted
	})
}

// Topics lists every topic that a clause may have.
func Topics() (all []string) {
	for _, r := range loadedRules() {
		if !slices.Contains(all, r.topic) {
			all = append(all, r.topic)
		}
	}
	return all
}

// meets reports whether a token is one of a need's alternatives.
func (t token) meets(n need) bool {
	return slices.ContainsFunc(n, func(wanted string) bool {
		class, value, hasClass := strings.Cut(wanted, ".")
		switch {
		case strings.HasPrefix(wanted, `"`):
			return t.typed == strings.Trim(wanted, `"`)
		case class == "noun":
			return t.isNoun && t.is("deed", value)
		case hasClass:
			return t.is(class, value)
		}
		return t.is(wanted) || t.is("deed", wanted)
	})
}

func (n need) isMetBy(all tokens, want Want) bool {
	return slices.Contains(n, "want."+string(want)) ||
		slices.ContainsFunc(all, func(t token) bool { return t.meets(n) })
}

// ruleFor returns the first rule that fits a clause, or a zero one.
func ruleFor(all tokens, want Want) rule {
	isMet := func(n need) bool { return n.isMetBy(all, want) }
	isMissing := func(n need) bool { return !isMet(n) }
	for _, r := range loadedRules() {
		if !slices.ContainsFunc(r.needs, isMissing) && !slices.ContainsFunc(r.bars, isMet) {
			return r
		}
	}
	return rule{}
}

// verbIn returns the place of the token that is a rule's verb, or -1 for the zero rule. Of several that is the last
// that is not a noun, as in "when did the assault fall back?".
func (r rule) verbIn(all tokens) int {
	found := -1
	for i, t := range all {
		isWeaker := found >= 0 &&
			(t.isNoun && !all[found].isNoun || t.is("task", "move", "defend") && !all[found].isNoun)
		if r.needs != nil && t.meets(r.needs[0]) && !isWeaker {
			found = i
		}
	}
	return found
}

// uses reports whether a rule has a place for a token.
func (r rule) uses(t token) bool {
	return slices.Contains(r.allows, anyDeed) || t.meets(r.allows) || slices.ContainsFunc(r.needs, t.meets)
}
