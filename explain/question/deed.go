package question

import (
	"slices"
	"strings"
)

// deeds lists the reader's words for things that are done, and framing those that only make the question.
var (
	deeds   = strings.Fields("fire stop move route road cover lie kneel stand clear secure support withdraw quit surrender mount dismount land launch waveoff stumble turn grenade smoke aid evacuate mortar help see know")
	framing = strings.Fields("why not what how who when where you your he they anyone enemy men platoon squad team company doing happen doctrine first must more many time long cause say says said UNIT PERSON PLACE")
)

// findDeed picks out what a why is about: one of the deeds that the examples teach, or else whatever the run's doctrine has a word for.
// If it is neither, the question is not understood after all.
func (r *Reader) findDeed(q *Query, taught guess) {
	if q.Kind != Why && q.Kind != WhyNot && q.Kind != Doctrine && q.Kind != Time {
		return
	}
	words := slices.DeleteFunc(slices.Clone(q.Words), func(s sense) bool { return slices.Contains(framing, s.means) })
	inDoctrine := func(s sense) bool {
		return slices.ContainsFunc(r.doings, func(doing Gist) bool { return Gist{s}.Fit(doing) > 0 })
	}
	first := slices.IndexFunc(words, func(s sense) bool { return slices.Contains(deeds, s.means) || inDoctrine(s) })
	own := len(words) > 0 && r.isOwnVerb(words[0]) && !words.Has(taught.label)
	unheardOf := slices.ContainsFunc(words, func(s sense) bool { return !spelt(s.typed) && s.means == s.typed })
	switch {
	case q.Kind == Doctrine || q.Kind == Time:
		q.Deed = words[max(0, first):]
	case first >= 0 && (own || taught.label == otherDeed):
		q.Deed = words[first:]
	case taught.sure < sureEnough || first < 0 && unheardOf && taught.label != otherDeed && taught.sure < (1+sureEnough)/2:
		q.Kind = ""
	case taught.label == otherDeed:
		q.Deed = words
		if q.Kind == Why {
			q.Kind = ""
		}
	case taught.label != noDeed:
		at := slices.IndexFunc(words, func(s sense) bool { return s.means == taught.label })
		if at >= 0 {
			q.Deed = words[at:]
		} else {
			q.Deed = append(GistOf(taught.label), words...)
		}
	}
}

// isOwnVerb reports whether a word that the lexicon lacks begins the name of a task, such as one that an instructor wrote.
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
