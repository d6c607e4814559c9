package question

import (
	"cmp"
	"regexp"
	"strings"

	"hotwash/internal/model/event"
)

// timeCues finds a time in a question. Whichever of its groups matches holds the time, for event.ParseTime to read.
var timeCues = regexp.MustCompile(`(?i)` + strings.Join([]string{
	`\b((?:h\s*\+\s*)?\d+:\d\d(?::\d\d)?)\b`,
	`\b(h\s*\+\s*(?:` + event.TimeWithUnits + `|\d+(?:\.\d+)?))\b`,
	`\b(?:at|after|around|by) (?:about )?(` + event.TimeWithUnits + `)\b(?: in\b)?`,
	`\b(\d+ ?(?:mins?|minutes?)) in\b`,
	`\bminute (?P<minute>\d+)\b`,
	`\bat (\d+(?:\.\d+)?)[\s?.!]*$`,
	`\bat (?:the )?(?:very )?(?:(?P<start>start|beginning|outset|h.?hour)|(?P<end>end))\b`,
}, "|"))

// takeTime cuts the time out of a question, if it names one. "At the end" is event.Latest.
func takeTime(text string) (rest string, at *event.Tick, err error) {
	found := timeCues.FindStringSubmatch(text)
	if found == nil {
		return text, nil, nil
	}
	rest = strings.Replace(text, found[0], " ", 1)
	written := cmp.Or(found[1:]...)
	switch {
	case found[timeCues.SubexpIndex("end")] != "":
		return rest, new(event.Latest), nil
	case found[timeCues.SubexpIndex("start")] != "":
		return rest, new(event.Second), nil // orders are given at H-hour, and taken up a moment later
	case found[timeCues.SubexpIndex("minute")] != "":
		written += " min"
	}
	t, err := event.ParseTime(written)
	return rest, &t, err
}
