package question

import (
	"regexp"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/model/event"
)

// This file finds a name that could be any of several units.

// Ambiguous is the error for a question with a name that is as likely to mean one unit as another.
type Ambiguous struct {
	Name string
	// Readings holds the question again, with each unit's full name in turn.
	Readings []string
}

func (a *Ambiguous) Error() string { return "more than one unit is called " + a.Name }

// checkAmbiguity returns an error if a question has a lone name that several of the nearest units go by.
func (p *parser) checkAmbiguity(all tokens, text string) error {
	names := slices.DeleteFunc(slices.Clone(all), func(t token) bool { return !t.is(nameClass) })
	if len(names) != 1 || all.has("side", "enemy") || !p.antecedent.IsAnyone() {
		return nil
	}

	asked := []facts.Subject{p.Asked}
	best := kinship(nearest(names[0].who, p.Asked), asked)
	typed := regexp.MustCompile(`(?i)` + regexp.QuoteMeta(names[0].typed))
	found := &Ambiguous{Name: names[0].typed}
	for _, n := range names[0].who {
		if n.who.Person == nil && kinship(n, asked) == best && n.who.Unit.Echelon != event.Element {
			full := strings.ReplaceAll(n.who.Name(), "/", " ")
			found.Readings = append(found.Readings, typed.ReplaceAllLiteralString(text, full))
		}
	}
	found.Readings = slices.Compact(found.Readings)
	if len(found.Readings) < 2 {
		return nil
	}
	return found
}
