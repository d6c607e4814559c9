package doctrine

import (
	"regexp"
	"strconv"
	"strings"

	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Spoken words an argument for a sentence.
func (a Arg) Spoken() string {
	switch {
	case a.Place != nil:
		return a.Place.Spoken
	case a.Group != nil:
		return a.Group.Spoken()
	case a.Number != nil && a.Word == "":
		return strconv.FormatFloat(*a.Number, 'f', -1, 64)
	}
	return a.Word
}

var (
	slot     = regexp.MustCompile(`\{(\w+)(:[^{}]*)?\}`)
	optional = regexp.MustCompile(`\s*\[[^\[\]]*\]`)
)

// Fill words a pattern such as "move to {target} [in {formation}]". A part in
// brackets is left out unless its slots are filled, or if it has none, the slot named by its last word.
func (args Args) Fill(pattern string) string {
	pattern = optional.ReplaceAllStringFunc(pattern, func(part string) string {
		words := strings.Fields(strings.Trim(part, " []"))
		if len(words) > 0 && !slot.MatchString(part) && args[words[len(words)-1]] == (Arg{}) {
			return ""
		}
		for _, m := range slot.FindAllStringSubmatch(part, -1) {
			if args[m[1]] == (Arg{}) {
				return ""
			}
		}
		return strings.NewReplacer("[", "", "]", "").Replace(part)
	})
	return slot.ReplaceAllStringFunc(pattern, func(s string) string {
		text := args[slot.FindStringSubmatch(s)[1]].Spoken()
		if text != "" {
			return text
		}
		return "the place"
	})
}

var shortVerb = regexp.MustCompile(`^[^aeiou]*[aeiou][^aeiouwxy]$`)

// Gerund turns "clear {target}" into "clearing {target}".
func Gerund(says string) string {
	verb, rest, more := strings.Cut(says, " ")
	switch {
	case shortVerb.MatchString(verb):
		verb += verb[len(verb)-1:]
	case !strings.HasSuffix(verb, "ee") && len(verb) > 2:
		verb = strings.TrimSuffix(verb, "e")
	}
	if more {
		return verb + "ing " + rest
	}
	return verb + "ing"
}

// Unsuited says why a unit of some size cannot take a task, or returns "".
func (t *Task) Unsuited(size event.Echelon) string {
	if t.Suits(size) {
		return ""
	}
	var sizes []string
	for _, e := range t.Units {
		sizes = append(sizes, "a "+string(e))
	}
	return "that is a task for " + text.List(sizes, "or")
}
