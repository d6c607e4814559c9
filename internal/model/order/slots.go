package order

import (
	"regexp"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// This file reads what can fill a slot besides the name of a place: a length of time, a direction or a unit.

// times returns each way in which the next tokens can be a length of time, such as "5:00" or "2 min", longest first.
func (p *parser) times(r reading, head part) []reading {
	const mostTokens = 4
	var all []reading
	for n := min(len(p.tokens)-r.at, mostTokens); n > 0; n-- {
		typed := strings.TrimRight(p.span(r.at, r.at+n), ",.")
		if length, err := event.ParseTime(typed); err == nil {
			all = append(all, r.say(typed, n).fill(head.slot, Arg{Text: typed, Number: new(length.Seconds())}))
		}
	}
	return all
}

var notALetter = regexp.MustCompile(`[^a-z]`)

// compassPoints returns each way in which the next tokens can be a point of the compass, such as "the north east".
func (p *parser) compassPoints(r reading, head part) []reading {
	const mostTokens = 3
	var all []reading
	for n := min(len(p.tokens)-r.at, mostTokens); n > 0; n-- {
		typed := strings.TrimPrefix(strings.ToLower(p.span(r.at, r.at+n)), "the ")
		typed = notALetter.ReplaceAllString(typed, "")
		for _, point := range geom.CompassPoints {
			if typed == strings.ReplaceAll(point, "-", "") || typed == initials(point) {
				all = append(all, r.say(point, n).fill(head.slot, Arg{Text: point}))
			}
		}
	}
	return all
}

// initials turns "north-east" into "ne".
func initials(point string) string {
	var letters string
	for word := range strings.SplitSeq(point, "-") {
		letters += word[:1]
	}
	return letters
}

// unitsAsPlaces lists the side's units on foot, each of which is a place that moves with it.
func (v *Vocabulary) unitsAsPlaces() []Name {
	var places []Name
	for _, u := range v.Units {
		if isOnFoot(u) {
			places = append(places, Name{Text: u.Text, Kind: kindUnit})
		}
	}
	return places
}

func isOnFoot(unit Name) bool {
	return unit.Kind != string(event.Company) && unit.Kind != string(event.Vehicle)
}

// unitAsPlace looks a name up among those.
func (v *Vocabulary) unitAsPlace(typed string) (Name, bool) {
	for _, u := range v.Units {
		if isOnFoot(u) && text.Same(u.Text, typed) {
			return Name{Text: u.Text, Kind: kindUnit}, true
		}
	}
	return Name{}, false
}
