package order

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// syntaxError says what was expected at the furthest token that any phrase reached.
func (p *parser) syntaxError() error {
	if len(p.tokens) == 0 {
		return errors.New("the order is empty")
	}
	at := slices.MaxFunc(p.wanted, func(a, b want) int { return a.at - b.at }).at
	wanted := slices.DeleteFunc(slices.Clone(p.wanted), func(w want) bool { return w.at != at })
	var words, kinds []string
	for _, w := range wanted {
		head := w.parts[0]
		words = appendNew(words, head.word)
		kinds = appendNew(kinds, head.kind)
		words = appendNew(words, head.choices...)
	}
	form := wanted[0].phrase.Usage()
	switch {
	case at == len(p.tokens) && wanted[0].first:
		return errors.New(`an order is missing after "then"`)
	case at == len(p.tokens):
		return fmt.Errorf("the order ends too soon; it goes: %s", form)
	case wanted[0].first:
		return p.unknownPhrase(at)
	case at == 1 && len(p.meaningMuchTheSame(0, len(p.tokens))) > 0:
		return p.unknownPhrase(0)
	case slices.Equal(kinds, []string{kindNumber}) && len(words) > 0:
		return fmt.Errorf("%s is out of place; the order goes: %s", text.Quote(p.tokens[at].text), form)
	case len(kinds) > 0:
		return p.unknownName(at, kinds, wanted[0].parts[1:])
	}
	return fmt.Errorf("%w, as in: %s", text.Unknown("word", p.tokens[at].text, words), form)
}

func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if item != "" && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// unknownPhrase names an order that means much the same as what was typed, or that it may be a slip for, or else none.
func (p *parser) unknownPhrase(at int) error {
	typed := text.Quote(p.span(at, len(p.tokens)))
	// typedInPlaceOf returns as many of the typed words as there are in some other words.
	typedInPlaceOf := func(words string) string { return p.span(at, min(len(p.tokens), at+len(strings.Fields(words)))) }
	if alike := p.meaningMuchTheSame(at, 1); alike != nil {
		return fmt.Errorf("unknown order %s; the nearest is %s", typed, text.List(alike, "or"))
	}
	const shortName = "3rd Squad"
	if alike := p.subUnitsCalled(typedInPlaceOf(shortName)); alike != nil {
		return whoseIsMeant(typedInPlaceOf(shortName), alike[0])
	}

	distance := func(phrase *Phrase) int {
		lead := leadingWords(phrase.parts)
		return text.Distance(typedInPlaceOf(lead), lead)
	}
	nearest := slices.MinFunc(p.Phrases, func(a, b *Phrase) int { return distance(a) - distance(b) })
	lead := leadingWords(nearest.parts)
	if text.IsSlip(typedInPlaceOf(lead), lead) {
		return fmt.Errorf("unknown order %s; the nearest is %s", typed, text.Quote(nearest.Usage()))
	}
	return fmt.Errorf("unknown order %s; no order is like it", typed)
}

// meaningMuchTheSame lists the forms of the orders that have a synonym at a token, of at least so many words.
func (p *parser) meaningMuchTheSame(at, leastWords int) (forms []string) {
	isTyped := func(synonym string) bool {
		words := len(strings.Fields(synonym))
		return words >= leastWords && text.Same(p.span(at, min(len(p.tokens), at+words)), synonym)
	}
	for _, phrase := range p.Phrases {
		if slices.ContainsFunc(phrase.Synonyms, isTyped) {
			forms = append(forms, text.Quote(phrase.Usage()))
		}
	}
	return forms
}

func (p *parser) unknownName(at int, kinds []string, after []part) error {
	end := at + 1
	for end < len(p.tokens) && !p.isWord(end, "then") && !p.isWord(end, "+") && !p.startsAny(end, after) {
		end++
	}
	typed := p.span(at, end)
	needed := text.List(kinds, "or")
	if kinds[0] == kindCode {
		if len(p.Codes) == 0 {
			return fmt.Errorf("unknown go code %s; no phase of the plan starts on one", text.Quote(typed))
		}
		return text.Unknown("go code", typed, p.Codes)
	}
	if kinds[0] == kindNumber {
		return fmt.Errorf("%s is not a number", text.Quote(typed))
	}
	if kinds[0] == kindTime {
		if _, err := event.ParseTime(typed); err != nil {
			return err
		}
	}
	if kinds[0] == kindVehicle && len(p.namesOf(kindVehicle)) == 0 {
		return fmt.Errorf("unknown vehicle %s; this side has none", text.Quote(typed))
	}
	if point, n := p.position(at); n > 0 {
		if _, err := p.KindAt(point.At); err != nil {
			return err
		}
		return fmt.Errorf("there is no %s at %s", needed, typed)
	}
	var valid []string
	for _, kind := range kinds {
		valid = append(valid, p.namesOf(kind)...)
	}
	if name, known := p.place(typed); known {
		return fmt.Errorf(
			"%s is a kind of place (%s) that this order does not take: %w",
			text.Quote(name.Text),
			name.Kind,
			text.Unknown(needed, typed, valid),
		)
	}
	return text.Unknown(needed, typed, valid)
}

// startsAny reports whether a token is the word of any of some parts, or of the optional parts within them.
func (p *parser) startsAny(at int, parts []part) bool {
	for _, next := range parts {
		if next.word != "" && p.isWord(at, next.word) {
			return true
		}
		if p.startsAny(at, next.optional) {
			return true
		}
	}
	return false
}

func (p *parser) namesOf(kind string) []string {
	if kind == kindCode {
		return p.Codes
	}
	names := texts(slices.DeleteFunc(slices.Clone(p.Places), func(n Name) bool { return !fits(n.Kind, kind) }))
	switch kind {
	case kindDirection:
		return append(slices.Clone(geom.CompassPoints[:]), names...)
	case kindUnit:
		return append(texts(p.unitsAsPlaces()), names...)
	default:
		return names
	}
}

// Relevant reports whether a phrase is worth offering to the side.
func (v *Vocabulary) Relevant(p *Phrase) bool {
	return !p.Mounted || slices.ContainsFunc(v.Places, func(n Name) bool { return n.Kind == kindVehicle })
}

// Completion is a way to go on from what has been typed.
type Completion struct {
	// Text is the whole order with the completion made.
	Text string
	// Adds is the word or name that it completes, and Note a few words about that.
	Adds, Note string
	Phrase     *Phrase
}

// Complete lists the ways to go on from a partly typed order.
func (v *Vocabulary) Complete(words string) []Completion {
	p := v.newParser(words)
	if len(p.tokens) > maxTokens {
		return nil
	}
	p.order(reading{})
	var all []Completion
	for _, w := range p.wanted {
		before := strings.TrimRight(words, " ") + " "
		typed := ""
		if w.at < len(p.tokens) {
			before = words[:p.tokens[w.at].start]
			typed = text.Key(p.span(w.at, len(p.tokens)))
		} else if words != "" && !strings.HasSuffix(words, " ") {
			continue // the last word may not be finished
		}
		for _, c := range p.candidates(w) {
			key := text.Key(c.Adds)
			c.Text = strings.TrimLeft(before, " ") + c.Adds
			fresh := !slices.ContainsFunc(all, func(o Completion) bool { return text.Same(o.Text, c.Text) })
			if fresh && v.Relevant(c.Phrase) && key != typed && strings.HasPrefix(key, typed) {
				all = append(all, c)
			}
		}
	}
	return all
}

func (p *parser) candidates(w want) []Completion {
	var all []Completion
	head := w.parts[0]
	switch {
	case w.first:
		all = append(all, Completion{Adds: leadingWords(w.parts), Note: w.phrase.Usage()})
	case head.word != "":
		all = append(all, Completion{Adds: leadingWords(w.parts), Note: usage(w.parts)})
	case head.choices != nil:
		for _, word := range head.choices {
			all = append(all, Completion{Adds: word, Note: head.slot})
		}
	default:
		for _, name := range p.namesOf(head.kind) {
			all = append(all, Completion{Adds: name, Note: p.places[text.Key(name)].Kind})
		}
	}
	for i := range all {
		all[i].Phrase = w.phrase
	}
	return all
}

// PhraseOf returns the phrase that a partly typed order is in the middle of, or nil.
func (v *Vocabulary) PhraseOf(text string) *Phrase {
	p := v.newParser(text)
	if r, ok := p.order(reading{}); ok {
		return r.commands[len(r.commands)-1].Phrase
	}
	w := slices.MaxFunc(p.wanted, func(a, b want) int { return a.at - b.at })
	if !w.first {
		return w.phrase
	}
	return nil
}

// Example returns the shortest order of a phrase, with the first name that fits each slot, or "" if there is none.
func (v *Vocabulary) Example(phrase *Phrase) string {
	p := v.newParser("")
	var words []string
	for _, part := range phrase.parts {
		names := p.namesOf(part.kind)
		switch {
		case part.optional != nil:
		case part.word != "":
			words = append(words, part.word)
		case part.choices != nil:
			words = append(words, part.choices[0])
		case part.kind == kindNumber:
			words = append(words, "1")
		case len(names) == 0:
			return ""
		default:
			words = append(words, `"`+names[0]+`"`)
		}
	}
	text := strings.Join(words, " ")
	if _, err := v.Parse(text); err != nil {
		return ""
	}
	return text
}
