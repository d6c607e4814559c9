// Package question reads a question that is typed in the asker's own words.
//
// It takes out the times and names, corrects typing errors, and finds the meanings of
// what is left in lexicon.txt. The kind of question and what it is about then come
// from the weights that those words and meanings have in examples.tsv. The same
// question always reads the same way.
package question

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// Kind is what a question asks for.
type Kind string

// The kinds. A question that is not understood has none.
const (
	Why          Kind = "why"
	WhyNot       Kind = "why_not"
	Deeper       Kind = "deeper"
	Doctrine     Kind = "doctrine"
	Knowledge    Kind = "knowledge"
	WhoKnew      Kind = "who_knew"
	Seen         Kind = "seen"
	Time         Kind = "time"
	Waiting      Kind = "waiting"
	Harm         Kind = "harm"
	Outcome      Kind = "outcome"
	WhatIf       Kind = "what_if"
	Position     Kind = "position"
	Mission      Kind = "mission"
	Status       Kind = "status"
	Organisation Kind = "organisation"
	Strength     Kind = "strength"
	Ammunition   Kind = "ammunition"
)

// Query is a question as it was read.
type Query struct {
	Kind Kind
	// Who is the unit or soldier that is asked, or the casualty that is asked about. Other is anyone else who is named.
	Who, Other facts.Subject
	Place      *terrain.Place
	// At is nil unless the question names a time.
	At *event.Tick
	// Deed is what a why, a why-not or a question of doctrine is about. For a plain why it is empty.
	Deed Gist
	// Words holds the meanings of all the question's words.
	Words Gist
	// Nearest lists, for a question that is not understood, what it may have meant.
	Nearest []Reading
}

// Reading is a kind of question, and for a why or a why-not what it is about.
type Reading struct {
	Kind  Kind
	About string
}

func nearestTo(kinds []guess, deed string) (nearest []Reading) {
	const offered = 3
	for _, g := range kinds {
		if g.label != noQuestion && len(nearest) < offered {
			nearest = append(nearest, Reading{Kind(g.label), deed})
		}
	}
	return nearest
}

// Reader reads questions about one run.
type Reader struct {
	index  *facts.Index
	ground *terrain.Map
	names  []name
	// doctrineWords lists the words that the doctrine uses, and doings holds the gist of each of its tasks, methods and
	// options.
	doctrineWords []string
	doings        []Gist
	// verbs holds the first word of each task's name.
	verbs Gist
}

// NewReader returns a reader that knows a run's names and its doctrine's words.
func NewReader(index *facts.Index, m *terrain.Map, words event.Glossary) *Reader {
	r := &Reader{index: index, ground: m, names: namesIn(index, m)}
	texts := slices.Sorted(maps.Keys(words.Options))
	for _, name := range slices.Sorted(maps.Keys(words.Tasks)) {
		texts = append(append(texts, name+" "+words.Tasks[name].Says), words.Tasks[name].Methods...)
		gist := GistOf(name)
		if len(gist) > 0 {
			r.verbs = append(r.verbs, gist[0])
		}
	}
	for _, text := range texts {
		r.doctrineWords = append(r.doctrineWords, lowered(text)...)
		r.doings = append(r.doings, GistOf(text))
	}
	slices.Sort(r.doctrineWords)
	r.doctrineWords = slices.Compact(r.doctrineWords)
	return r
}

// Only so much of a question is read.
const (
	mostWords   = 60
	mostLetters = 20 * mostWords
)

// leastConfidence is the lowest probability at which a reading is accepted. Below it, the asker is offered the nearest
// questions.
const leastConfidence = 0.7

// deeper matches the meanings of a question that only asks to hear more.
var deeper = regexp.MustCompile(
	`^(why|how|more|you more|report more|why more|more why|because|why happen|what behind|what cause|cause)$`,
)

// Read reads a question that is put to someone. It returns an error if the question names an unknown unit or soldier,
// or has a time that cannot be read.
func (r *Reader) Read(text string, asked facts.Subject) (Query, error) {
	q := Query{Who: asked}
	text = text[:min(len(text), mostLetters)]
	text = glued.ReplaceAllString(text, "$1 $2") // "2ndplt" becomes "2nd plt"
	text, at, err := takeTime(text)
	q.At = at
	if err != nil {
		return q, err
	}
	typed := split(text)
	typed = typed[:min(len(typed), mostWords)]
	words := make([]string, len(typed))
	for i, word := range typed {
		words[i] = strings.ToLower(word)
	}
	words = callSigns(words)
	named := r.takeNames(&q, words, typed)
	r.takePosition(&q, words)
	if err := r.checkUnknownNames(words, typed); err != nil {
		return q, err
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	for i, word := range words {
		if word == strings.ToLower(word) {
			words[i] = correctSpelling(word, r.doctrineWords)
		}
	}
	q.Words = senses(words)
	var meanings []string
	for _, s := range q.Words {
		meanings = append(meanings, s.means)
	}
	meanings = slices.Compact(meanings)
	questionFeatures := features(words)
	kinds := trained().kinds.rank(questionFeatures)
	if deeper.MatchString(strings.Join(meanings, " ")) {
		q.Kind = Deeper
	} else if kinds[0].confidence >= leastConfidence && kinds[0].label != noQuestion && len(meanings) > 0 {
		q.Kind = Kind(kinds[0].label)
	}
	r.assignSubjects(&q, meanings, named)
	deed := trained().deeds.rank(questionFeatures)[0]
	r.findDeed(&q, deed)
	if q.Kind == "" {
		q.Nearest = nearestTo(kinds, deed.label)
	}
	return q, nil
}

// takeNames replaces each name among the words with a placeholder, and sets q.Place. It returns the units and people
// that were named, in order.
func (r *Reader) takeNames(q *Query, words, typed []string) []facts.Subject {
	var named []facts.Subject
	for found := r.find(words, typed); len(found) > 0; {
		start := found[0].at
		n, used := wholeName(found, words, q.Who)
		last := found[used-1]
		found = found[used:]

		clear(words[start : last.at+last.length])
		switch {
		case n.place != nil:
			words[start] = aPlace
			q.Place = cmp.Or(q.Place, n.place)
		case n.who.Person != nil:
			words[start] = aPerson
			named = append(named, n.who)
		default:
			words[start] = aUnit
			named = append(named, n.who)
		}
	}
	return named
}

// wholeName resolves the first mention, together with any that follow to narrow it down, as in "2nd Platoon, 1st Squad"
// or "Team A of 1st Squad". It returns the name that they mean together, and how many mentions it used.
func wholeName(found []mention, words []string, asked facts.Subject) (n name, used int) {
	candidates := found[0].any
	n = nearest(candidates, asked)
	for used = 1; used < len(found) && n.place == nil; used++ {
		end := found[used-1].at + found[used-1].length
		between := words[end:found[used].at]
		isJoined := len(between) <= 1 && slices.Contains([]string{"", "of", "in", "from"}, strings.Join(between, ""))
		next := nearest(found[used].any, n.who, asked)
		if !isJoined || next.place != nil {
			break
		}

		n = nearest(candidates, next.who, asked)
		if len(next.who.People()) < len(n.who.People()) {
			n = next
			candidates = found[used].any
		}
	}
	return n, used
}

var enemyAsked = regexp.MustCompile(`^(why|what|how many|how much) (not )?enemy \w`)

// assignSubjects sets q.Who and q.Other. The first name in the question is who is asked, unless that name is the object
// of the question.
func (r *Reader) assignSubjects(q *Query, meanings []string, named []facts.Subject) {
	startsWithPlatoon := len(meanings) > 1 && slices.Contains(meanings[:min(3, len(meanings))], "platoon")
	switch {
	case len(named) > 0 && isObject(q, meanings, named[0]):
		q.Other = named[0]
	case len(named) > 0:
		q.Who = named[0]
		if len(named) > 1 {
			q.Other = named[1]
		}
	case asksTheEnemy(q, meanings):
		i := slices.IndexFunc(r.index.Units, func(u *facts.Unit) bool { return u.Side.Opposes(q.Who.Side()) })
		if i >= 0 {
			q.Who = facts.Subject{Unit: r.index.Units[i]}
		}
	case startsWithPlatoon && q.Kind != WhoKnew:
		q.Who = facts.Subject{Unit: q.Who.Unit.Top()}
	}
}

// isObject reports whether the first name in a question is its grammatical object: someone to whom a thing was done, or
// who was known about.
func isObject(q *Query, meanings []string, named facts.Subject) bool {
	isOtherSide := named.Side() != q.Who.Side()
	if q.Kind == WhoKnew && (isOtherSide || named.Name() == "Commander") {
		return true
	}
	if q.Kind == Harm || q.Kind == Seen {
		return false
	}

	first := slices.IndexFunc(meanings, func(word string) bool { return word == aUnit || word == aPerson })
	before := meanings[:max(0, first)]
	you := slices.Index(before, "you")
	carriesMeaning := func(word string) bool { return !slices.Contains(framing, word) && word != "mission" }
	youDidSomething := you >= 0 && slices.ContainsFunc(before[you+1:], carriesMeaning)
	if youDidSomething || slices.Contains(before, "aid") {
		return true
	}
	followsDeed := slices.ContainsFunc(before, func(word string) bool { return slices.Contains(deeds, word) })
	return isOtherSide && (you >= 0 || followsDeed)
}

// asksTheEnemy reports whether a question that names nobody is put to the other side.
func asksTheEnemy(q *Query, meanings []string) bool {
	switch {
	case q.Kind == WhoKnew || q.Kind == Seen || q.Kind == Harm || q.Kind == Outcome:
		return false
	case q.Kind == Knowledge && !slices.Contains(meanings, "know"):
		return false
	default:
		return enemyAsked.MatchString(strings.Join(meanings, " ")) && !slices.Contains(meanings, "you")
	}
}
