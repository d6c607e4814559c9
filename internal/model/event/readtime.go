package event

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
)

// TimeWithUnits is the pattern of a time such as "90s", "5 min" or "1 h 30 min", for finding one in a sentence.
const TimeWithUnits = `(?:` + amount + `\s*` + unit + `[\s,]*(?:and\s+)?)*` + amount + `\s*` + unit

const (
	// A decimal comma has one or two figures after it. With three it could part thousands.
	amount = `\d+(?:\.\d+|,\d\d?)?`
	unit   = `(?:hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s)`
)

var (
	afterHHour = regexp.MustCompile(`^h(?:[- ]?hour)? ?\+ ?`)
	atHHour    = regexp.MustCompile(`^h[- ]?hour$`)
	onTheClock = regexp.MustCompile(`^(?:(\d+) ?: ?)?(\d+) ?: ?([0-5]\d(?:\.\d+)?)$`)
	withUnits  = regexp.MustCompile(`^` + TimeWithUnits + `\.?$`)
	onePart    = regexp.MustCompile(`(` + amount + `) ?([hms])`)
	bareNumber = regexp.MustCompile(`^` + amount + `$`)
	// Some write 12:30 as 12.30, and some write an hour and a half as H+0130.
	dottedClock = regexp.MustCompile(`^(\d+)[.,]([0-5]\d)$`)
	fourFigures = regexp.MustCompile(`^0(\d)([0-5]\d)$`)
)

var secondsIn = map[string]float64{"h": 3600, "m": 60, "s": 1}

// AmbiguousTimeError is the error for a time that can be read in two ways.
type AmbiguousTimeError struct {
	Text string
	// Readings holds both ways, each written so that it has only one meaning.
	Readings [2]string
}

func (e *AmbiguousTimeError) Error() string {
	return fmt.Sprintf("%.40q could be %s or %s; write the one that you mean", e.Text, e.Readings[0], e.Readings[1])
}

// ParseTime reads a time, or a length of time, wherever a person writes one: 90s, 5 min, 1h 30m, 12:30 or 1:12:30.
// Any of those may follow H+, and a number alone after H+ is minutes.
func ParseTime(text string) (Tick, error) {
	seconds, err := secondsOf(text)
	if err != nil {
		return 0, err
	}
	if seconds > Latest.Seconds() {
		return 0, fmt.Errorf("%.40q is too late; times go up to %s", text, Latest)
	}
	return TickAt(seconds), nil
}

// ParseTimeOrSeconds is ParseTime for what a program may pass on. Hotwash gives programs their times as numbers of
// seconds, so a bare number is that.
func ParseTimeOrSeconds(text string) (Tick, error) {
	bare := strings.TrimSpace(text)
	if bareNumber.MatchString(bare) {
		return ParseTime(bare + "s")
	}
	return ParseTime(text)
}

func secondsOf(text string) (float64, error) {
	whole := strings.ToLower(strings.Join(strings.Fields(text), " "))
	rest := afterHHour.ReplaceAllString(whole, "")
	switch {
	case atHHour.MatchString(whole):
		return 0, nil
	case onTheClock.MatchString(rest):
		return clockSeconds(rest), nil
	case withUnits.MatchString(rest):
		return sumOfUnits(rest), nil
	case !bareNumber.MatchString(rest):
		return 0, fmt.Errorf("%.40q is not a time; write it like 90s, 5 min, 12:30, 1:12:30 or H+12:30", text)
	case numberOf(rest) == 0:
		return 0, nil
	}

	dotted := dottedClock.FindStringSubmatch(rest)
	if dotted != nil {
		return 0, &AmbiguousTimeError{text, [2]string{"H+" + dotted[1] + ":" + dotted[2], rest + " min"}}
	}
	if rest == whole {
		return 0, &AmbiguousTimeError{text, [2]string{rest + " min", rest + "s"}}
	}
	figures := fourFigures.FindStringSubmatch(rest)
	if figures != nil {
		minutesAndSeconds := figures[1] + ":" + figures[2]
		return 0, &AmbiguousTimeError{text, [2]string{"H+" + minutesAndSeconds + ":00", "H+0" + minutesAndSeconds}}
	}
	return geom.Mul(numberOf(rest), secondsIn["m"]), nil
}

func clockSeconds(text string) float64 {
	parts := onTheClock.FindStringSubmatch(text)
	hours := geom.Mul(numberOf(parts[1]), secondsIn["h"])
	minutes := geom.Mul(numberOf(parts[2]), secondsIn["m"])
	return hours + minutes + numberOf(parts[3])
}

func sumOfUnits(text string) float64 {
	seconds := 0.0
	for _, part := range onePart.FindAllStringSubmatch(text, -1) {
		seconds += geom.Mul(numberOf(part[1]), secondsIn[part[2]])
	}
	return seconds
}

// numberOf reads figures that a pattern has matched. None at all are zero.
func numberOf(figures string) float64 {
	n, _ := strconv.ParseFloat(strings.Replace(figures, ",", ".", 1), 64)
	return n
}
