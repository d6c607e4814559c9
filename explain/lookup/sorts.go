package lookup

import (
	"regexp"

	"hotwash/explain/question"
)

// This file checks that an answer has the sort of thing that was asked for.

// wanted holds what each of some questions asks for, and how that looks in an answer.
var wanted = map[question.Want]struct {
	noun string
	form *regexp.Regexp
}{
	question.WantRange:  {"a distance", regexp.MustCompile(`\d k?m\b`)},
	question.WantLength: {"a length of time", regexp.MustCompile(`\d s\b|\b[1-9]\d*:\d\d|\d to \d`)},
	question.WantWhen:   {"a time", regexp.MustCompile(`\d:\d\d`)},
}

// isOfItsSort reports whether an answer has what a question wants. It does if that could take any form.
func isOfItsSort(want question.Want, answer string) bool {
	sort, hasAForm := wanted[want]
	return !hasAForm || sort.form.MatchString(answer)
}
