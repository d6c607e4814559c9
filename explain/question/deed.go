package question

import (
	"slices"
	"strings"
)

// deeds lists the reader's words for things that are done, and framing those that only make the question.
var (
	deeds = strings.Fields(
		"fire stop move route road cover lie kneel stand clear secure support withdraw quit surrender mount dismount land launch waveoff stumble turn grenade smoke aid evacuate mortar help see know",
	)
	framing = strings.Fields(
		"why not what how who when where you your he they anyone enemy men platoon squad team company doing happen doctrine first must more many time long cause say says said UNIT PERSON PLACE",
	)
)

// findDeed picks out what a why is about: one of the deeds that the examples teach, or else whatever the run's doctrine
// has a word for. If it is neither, the question is not understood after all.
func (r *Reader) findDeed(q *Query, taught guess) {
	if !slices.Contains([]Kind{Why, WhyNot, Doctrine, Time}, q.Kind) {
		return
	}
	words := slices.DeleteFunc(slices.Clone(q.Words), func(s sense) bool { return slices.Contains(framing, s.means) })
	first := slices.IndexFunc(words, r.isDeed)
	startsWithOwnVerb := len(words) > 0 && r.isOwnVerb(words[0]) && !words.Has(taught.label)

	// With no word for a deed, and one that is not in the dictionary, the classifier must be surer than usual.
	needed := sureEnough
	unheardOf := slices.ContainsFunc(words, func(s sense) bool { return !spelt(s.typed) && s.means == s.typed })
	if first < 0 && unheardOf && taught.label != otherDeed {
		needed = (1 + sureEnough) / 2
	}

	switch {
	case q.Kind == Doctrine || q.Kind == Time:
		q.Deed = words[max(0, first):]
	case first >= 0 && (startsWithOwnVerb || taught.label == otherDeed):
		q.Deed = words[first:]
	case taught.sure < needed:
		q.Kind = ""
	case taught.label == otherDeed:
		q.Deed = words
		if q.Kind == Why {
			q.Kind = ""
		}
	case taught.label != noDeed:
		q.Deed = startingWith(taught.label, words)
	}
}

// isDeed reports whether a word is one of the usual deeds, or is in the wording of one of the doctrine's.
func (r *Reader) isDeed(word sense) bool {
	fits := func(doing Gist) bool { return Gist{word}.Fit(doing) > 0 }
	return slices.Contains(deeds, word.means) || slices.ContainsFunc(r.doings, fits)
}

// startingWith returns some words from a deed on, or with the deed put before them if they do not have it.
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
	_, listed := known().means[s.means]
	return !listed && Gist{s}.Fit(r.verbs) > 0
}

// About returns the reader's word for what a question is about, or nothing if it names no deed.
func (q Query) About() string {
	if len(q.Deed) == 0 {
		return ""
	}
	return q.Deed[0].means
}
