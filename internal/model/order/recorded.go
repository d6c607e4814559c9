package order

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hotwash/internal/model/event"
)

// The first release took H+5, and a bare 5, for seconds, and its recordings hold such starts as they were typed.
// No later recording holds either form, so the form alone says which meaning a start has.
var startWithoutUnit = regexp.MustCompile(`(?i)^\s*(?:at\s+)?(?:h\s*\+\s*)?(\d+(?:\.\d+)?)\s*$`)

// ToRecord returns a matrix that has been read, with a start such as H+5 written out as H+05:00.
func (m Matrix) ToRecord() Matrix { return m.withStartsIn("min") }

// FromRecord returns a recording's matrix, with a start that the first release took for seconds written out as those.
func (m Matrix) FromRecord() Matrix { return m.withStartsIn("s") }

func (m Matrix) withStartsIn(unit string) Matrix {
	m.Phases = slices.Clone(m.Phases)
	for i, phase := range m.Phases {
		m.Phases[i].Starts = spellOut(phase.Starts, unit)
	}
	return m
}

func spellOut(starts, unit string) string {
	each := orWord.Split(starts, -1)
	changed := false
	for i, start := range each {
		number := startWithoutUnit.FindStringSubmatch(start)
		if number == nil {
			continue
		}
		at, err := event.ParseTime(number[1] + unit)
		if err != nil {
			continue
		}
		each[i] = "at H+" + at.String()
		if at%event.Second != 0 {
			each[i] = fmt.Sprintf("at H+%gs", at.Seconds())
		}
		changed = true
	}
	if !changed {
		return starts
	}
	return strings.Join(each, " or ")
}
