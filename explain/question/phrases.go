package question

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
)

// This file follows the rules of phrases.txt.

//go:embed phrases.txt
var phrasesText string

// rewrite is a turn of speech, and the plainer words for it.
type rewrite struct {
	pattern *regexp.Regexp
	plainer string
}

var loadedPhrases = sync.OnceValue(func() (all []rewrite) {
	for line := range strings.Lines(phrasesText) {
		if pattern, plainer, isRule := strings.Cut(line, " =>"); isRule && !strings.HasPrefix(line, "#") {
			all = append(all, rewrite{regexp.MustCompile("(?i)" + pattern), strings.TrimSpace(plainer)})
		}
	}
	return all
})

// plainly returns a question with plainer words for each of its turns of speech.
func plainly(text string) string {
	for _, p := range loadedPhrases() {
		text = p.pattern.ReplaceAllString(text, p.plainer)
	}
	return text
}
