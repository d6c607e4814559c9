package question

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file cuts a question into tokens for a lookup: names, times, and the terms of terms.txt.

// tokenize returns a question's tokens, without the words that carry no meaning.
func (r *Reader) tokenize(text string, asked facts.Subject) (all tokens, err error) {
	text = text[:min(len(text), mostLetters)]
	text = plainly(glued.ReplaceAllString(text, "$1 $2"))
	text = numeralAfterH.ReplaceAllStringFunc(text, func(time string) string {
		return fmt.Sprint("H+", number(strings.TrimPrefix(time, "H+")))
	})
	text, times, err := markTimes(text)
	if err != nil {
		return nil, err
	}
	typed := split(pauses.ReplaceAllString(text, " "+pauseMark+" "))
	typed = typed[:min(len(typed), mostWords)]
	words := make([]string, len(typed))
	for i, word := range typed {
		words[i] = strings.ToLower(word)
	}
	words = r.withEchelons(callSigns(words), asked)

	unnamed := slices.Clone(words)
	for i := 0; i < len(words); {
		next, length := markAt(typed[i], times), 1
		if next.class == "" {
			next, length = r.tokenAt(i, words, typed, asked)
		}
		if next.who != nil || next.place != nil {
			clear(unnamed[i : i+length])
		}
		if next.class != "" || next.typed != "" {
			all = append(all, next)
		}
		i += length
	}
	return withoutArticles(all), r.checkUnknownNames(unnamed, typed)
}

// markAt returns the token for a mark, or a zero one for any other word.
func markAt(word string, times []event.Tick) token {
	n, isTime := strings.CutPrefix(word, timeMark)
	nth, err := strconv.Atoi(n)
	switch {
	case word == pauseMark:
		return token{class: pauseClass}
	case isTime && err == nil && nth < len(times):
		return token{class: timeClass, at: times[nth], typed: times[nth].String()}
	}
	return token{}
}

// withoutArticles drops each "the", and marks the words that it and its like show to be nouns. "Take the" is kept as an
// assault only if a place follows, and not in "who took the most casualties?".
func withoutArticles(all tokens) (kept tokens) {
	for i, t := range all {
		before := all.at(i - 1)
		isOwned := before.says("our", "their", "his", "my", "your", "enemy", "friendly", "us")
		isCounted := before.is("pick") && kept.at(len(kept)-1).isNoun || before.is("ask", "many") ||
			before.says("any", "one") ||
			before.class == "" && number(before.typed) > 0
		t.isNoun = before.is("the") || isOwned && !before.says("enemy", "us") || isCounted
		t.isNoun = t.isNoun || t.says("hits", "kills") || before.is("pick") && t.is("task")

		takesNoPlace := !all.at(i+1).isAny(placeClass, "group") || all.at(i+1).is("group", "soldier", "platoon")
		if t.is("task") && strings.HasSuffix(t.typed, " the") && takesNoPlace {
			t.class, t.value = "verb", "take"
		}
		if !t.is("the") {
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
// with no meaning. The longer of a name and a term wins, and a name that is as long wins unless it is an everyday word.
func (r *Reader) tokenAt(i int, words, typed []string, asked facts.Subject) (token, int) {
	if ordinal, isBare := strings.CutSuffix(words[i], "#"); isBare {
		who := facts.Subject{Unit: r.unitNumbered(ordinal, asked)}
		return token{class: nameClass, typed: ordinal, who: []name{{who: who}}}, 1
	}

	means, length := termAt(words[i:])
	class, value, _ := strings.Cut(means, ".")
	named := r.mentionAt(i, words, typed)
	if named.length == 0 && slices.Contains([]string{"role", "side", "place", "vehicle"}, class) {
		named = r.exactlyNamed(words[i : i+length])
	}
	isCapital := typed[i] != words[i] && typed[i] != strings.ToUpper(typed[i]) && i > 0
	isCommon := length > 0 && !slices.Contains([]string{"role", "side", "place", "vehicle"}, class) && !isCapital
	isOurs := i > 0 && (words[i-1] == "our" || words[i-1] == "my")
	if isOurs && length > 0 && named.length > 0 && !named.isOf(asked.Side()) { // "our gunners" are not his Gunners
		named = mention{}
	}
	isCommon = isCommon && (i == 0 || words[i-1] != "enemy" || class != "") // "the enemy point"
	isTheSubject := isCapital && named.length > 0 && slices.Contains([]string{"did", "was", "had"}, words[i-1])
	if named.length > length || named.length > 0 && named.length == length && !isCommon || isTheSubject {
		return tokenOfName(named, strings.Join(typed[i:i+named.length], " ")), named.length
	}

	isPlaceWord := length == 0 || length == 1 && means == "group.place" && i > 0 && words[i-1] == "the"
	if t := r.shortName(words[i], typed[i]); isPlaceWord && t.class != "" {
		return t, 1
	}
	if other, longer := termAt(withSlipsMended(words[i:])); longer > length {
		length = longer
		class, value, _ = strings.Cut(other, ".")
	}
	switch {
	case length == 0:
		return token{typed: typed[i]}, 1
	case class == "":
		return token{}, length
	}
	return token{class: class, value: value, typed: strings.Join(words[i:i+length], " ")}, length
}

// exactlyNamed finds the units and places that some everyday words are the whole name of, as "the garrison" may be.
func (r *Reader) exactlyNamed(words []string) (m mention) {
	if slices.Equal(words, []string{"hq"}) {
		words = []string{"headquarters"}
	}
	for _, n := range r.names {
		if slices.Equal(n.words, words) && n.who.Person == nil && (n.place != nil || n.who.Unit.IsTop()) {
			m.any = append(m.any, n)
			m.length = len(words)
		}
	}
	return m
}

// tokenOfName is a unit's or a person's if any has the name, and otherwise a place's.
func tokenOfName(named mention, typed string) token {
	people := slices.DeleteFunc(slices.Clone(named.any), func(n name) bool { return n.place != nil })
	t := token{class: nameClass, typed: typed, who: people}
	if i := slices.IndexFunc(named.any, func(n name) bool { return n.place != nil }); i >= 0 {
		t.place = named.any[i].place
	}
	if len(people) == 0 {
		t.class, t.who = placeClass, nil
	}
	return t
}

// shortName reads a word as a team's letter, or as part of a place's name, as "the copse" and "the school" are. Of
// several places it takes the only one that a task was about. It returns the zero token if there is no such place.
func (r *Reader) shortName(word, typed string) token {
	if t := r.teamLettered(word, typed); t.class != "" {
		return t
	}

	var places []*terrain.Place
	for _, n := range r.names {
		if n.place != nil && isPartOfName(word, n.words) && !slices.Contains(places, n.place) {
			places = append(places, n.place)
		}
	}
	if len(places) > 1 && slices.ContainsFunc(places, func(p *terrain.Place) bool { return isWordOf(word, p) }) {
		places = slices.DeleteFunc(places, func(p *terrain.Place) bool { return !isWordOf(word, p) })
	}
	if len(places) > 1 {
		places = slices.DeleteFunc(places, func(p *terrain.Place) bool { return !r.wasOrderedTo(p) })
	}
	if len(places) != 1 {
		return token{}
	}
	return token{class: placeClass, typed: word, place: places[0]}
}

func (r *Reader) teamLettered(word, typed string) token {
	letter := word[:1]
	if !slices.Contains(letters, word) && typed != strings.ToUpper(letter) {
		return token{}
	}
	team := []string{"team", letter}
	if named := r.mentionAt(0, team, team); named.length > 0 {
		return token{class: nameClass, typed: typed, who: named.any}
	}
	return token{}
}

func isWordOf(word string, p *terrain.Place) bool { return slices.Contains(lowered(p.Name), word) }

func isPartOfName(word string, name []string) bool {
	const shortest = 4
	last := name[len(name)-1]
	isItsStart := len(word) >= shortest && strings.HasPrefix(last, word) && len(last)-len(word) >= shortest
	return slices.Contains(name, word) || isItsStart
}

func (r *Reader) wasOrderedTo(p *terrain.Place) bool {
	return slices.ContainsFunc(r.index.Orders, func(e *event.Event) bool {
		return strings.Contains(e.Body.(*event.Order).Text, p.Name)
	})
}

// presentOf gives the present tense of the irregular verbs that phrases begin with.
var presentOf = map[string]string{
	"went": "go", "gone": "go", "goes": "go", "going": "go", "took": "take", "taken": "take", "got": "get",
	"gave": "give", "given": "give", "fell": "fall", "fallen": "fall", "came": "come", "held": "hold",
	"broke": "break", "broken": "break", "threw": "throw", "thrown": "throw", "ran": "run", "made": "make",
	"shot": "shoot", "dug": "dig", "lay": "lie", "lying": "lie", "kept": "keep", "stuck": "stick", "did": "do",
	"done": "do", "does": "do", "had": "have", "has": "have", "drew": "draw", "bled": "bleed",
	"died": "die", "burnt": "burn", "stood": "stand", "hung": "hang", "drove": "drive", "driven": "drive",
	"became": "become", "knew": "know", "fought": "fight", "been": "be", "dried": "dry", "ground": "grind",
	"brought": "bring", "left": "leave",
}

// termAt returns the meaning of the longest term that some words start with, and its length, which is zero for none.
func termAt(words []string) (means string, length int) {
	terms := loadedTerms()
	words = words[:min(longestPhrase, len(words))]
	present := slices.Clone(words)
	if verb, isIrregular := presentOf[words[0]]; isIrregular {
		present[0] = verb
	}
	for n := len(words); n > 1; n-- {
		for _, form := range [][]string{words, present} {
			if means, listed := terms.means[phrase(form[:n])]; listed {
				return means, n
			}
		}
	}
	for _, stem := range append(stems(words[0]), present[0], strings.TrimSuffix(words[0], "ied")+"y") {
		if means, listed := terms.means[stem]; listed {
			return means, 1
		}
	}
	return "", 0
}

// mended returns the word that another is a slip for, or else that word.
func mended(word string) string {
	if _, isListed := meaning(word); isListed || isKnownWord(word) && trained().uses[word] > 1 {
		return word
	}
	for _, stem := range stems(word) {
		for _, meant := range loadedTerms().typed {
			takesEndings := stem == word || loadedTerms().means[meant] != "deed.if"
			if mistyped(stem, meant) && len(meant) > 3 && takesEndings {
				return meant
			}
		}
	}
	return word
}

// isOf reports whether a mention may be of a place, or of anyone of a side.
func (m mention) isOf(side event.Side) bool {
	return slices.ContainsFunc(m.any, func(n name) bool { return n.place != nil || n.who.Side() == side })
}

// withSlipsMended returns the first few of some words, with each that is no term put right if it is near one.
func withSlipsMended(words []string) []string {
	const most = 4
	words = slices.Clone(words[:min(len(words), most)])
	for i := range words {
		if _, length := termAt(words[i:]); length == 0 {
			words[i] = mended(words[i])
		}
	}
	return words
}
