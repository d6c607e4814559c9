package question

import (
	"slices"
	"strings"
)

// beforeAPlace lists the words after which numbers are read as a position on the map.
var beforeAPlace = strings.Fields("to at from near on toward towards into reach")

// takePosition replaces coordinates or a grid reference among the words with a placeholder, and sets q.Place. It does
// nothing if a place has already been named.
func (r *Reader) takePosition(q *Query, words []string) {
	const mostWords = 5
	for at := 1; at < len(words) && q.Place == nil; at++ {
		if !slices.Contains(beforeAPlace, words[at-1]) {
			continue
		}
		for end := min(len(words), at+mostWords); end > at; end-- {
			point, ok := r.ground.Positions().Read(strings.Join(words[at:end], " "))
			if !ok {
				continue
			}
			place, err := r.ground.PlaceAt(point.At)
			if err != nil {
				continue
			}
			clear(words[at:end])
			words[at] = aPlace
			q.Place = place
			break
		}
	}
}
