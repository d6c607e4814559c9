package question

import (
	"slices"
	"strings"
)

// deeds lists the lexicon's meanings for actions that a question can be about. framing lists the meanings that only
// frame a question, and are never its topic.
var (
	deeds = strings.Fields(
		"fire stop move route road cover lie kneel stand clear secure support withdraw quit surrender mount dismount land launch waveoff stumble turn grenade smoke aid evacuate mortar help see know",
	)
	framing = strings.Fields(
		"why not what how who when where you your he they anyone enemy men platoon squad team company doing happen doctrine first must more many time long cause say says said UNIT PERSON PLACE",
	)
)

// findDeed sets q.Deed, the action that a question asks about. That is the deed that the classifier guessed, or else
// words that the run's doctrine uses. If it is neither, findDeed clears q.Kind, because the question is not understood.
func (r *Reader) findDeed(q *Query, guessed guess) {
	if !slices.Contains([]Kind{Why, WhyNot, Doctrine, Time}, q.Kind) {
		return
	}
	words := slices.DeleteFunc(slices.Clone(q.Words), func(s sense) bool { return slices.Contains(framing, s.means) })
	first := slices.IndexFunc(words, r.isDeed)
	startsWithOwnVerb := len(words) > 0 && r.isOwnVerb(words[0]) && !words.Has(guessed.label)

	// If the question has no word for a deed but has an unknown word, the classifier must be more confident than usual.
	needed := leastConfidence
	unheardOf := slices.ContainsFunc(words, func(s sense) bool { return !isKnownWord(s.typed) && s.means == s.typed })
	if first < 0 && unheardOf && guessed.label != otherDeed {
		needed = (1 + leastConfidence) / 2
	}

	switch {
	case q.Kind == Doctrine || q.Kind == Time:
		q.Deed = words[max(0, first):]
	case first >= 0 && (startsWithOwnVerb || guessed.label == otherDeed):
		q.Deed = words[first:]
	case guessed.confidence < needed:
		q.Kind = ""
	case guessed.label == otherDeed:
		q.Deed = words
		if q.Kind == Why {
			q.Kind = ""
		}
	case guessed.label != noDeed:
		q.Deed = startingWith(guessed.label, words)
	}
}

// isDeed reports whether a word is in the list of deeds, or appears in the wording of a task, method or option of the
// doctrine.
func (r *Reader) isDeed(word sense) bool {
	fits := func(doing Gist) bool { return Gist{word}.Fit(doing) > 0 }
	return slices.Contains(deeds, word.means) || slices.ContainsFunc(r.doings, fits)
}

// startingWith returns the words from the deed onward. If they do not include the deed, it puts the deed in front of
// them.
func startingWith(deed string, words Gist) Gist {
	at := slices.IndexFunc(words, func(s sense) bool { return s.means == deed })
	if at < 0 {
		return append(GistOf(deed), words...)
	}
	return words[at:]
}

// isOwnVerb reports whether a word that the lexicon lacks begins the name of a task, such as one that an instructor
// wrote.
func (r *Reader) isOwnVerb(s sense) bool {
	_, listed := loadedLexicon().means[s.means]
	return !listed && Gist{s}.Fit(r.verbs) > 0
}

// About returns the lexicon's meaning for the deed that a question is about, or "" if it names no deed.
func (q Query) About() string {
	if len(q.Deed) == 0 {
		return ""
	}
	return q.Deed[0].means
}
