package event

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
)

// Glossary holds the words for every condition and soldier's option. It is
// stored in the recording, so answers outlive the doctrine that they describe.
type Glossary struct {
	Conditions map[string]Term `json:"conditions"`
	// Options words each of a person's choices.
	Options map[string]Activity `json:"options"`
	Tasks   map[string]Doctrine `json:"tasks,omitempty"`
}

// Doctrine is what a task needs and achieves, by the names of those conditions.
type Doctrine struct {
	// Says words it, with its slots in braces. Ordered is set if it can be given as an order.
	Says     string   `json:"says"`
	Ordered  bool     `json:"ordered,omitempty"`
	Needs    []string `json:"needs,omitempty"`
	Achieves string   `json:"achieves,omitempty"`
	Methods  []string `json:"methods"`
	// When lists the conditions that set a drill off.
	When   []string `json:"when,omitempty"`
	Source Origin   `json:"source"`
}

// Activity words a person's choice.
type Activity struct {
	// One follows "I am", with {about} for what it is aimed at.
	One string `json:"one"`
	// Many follows "five of us are". It is empty for what is too ordinary for a leader to mention.
	Many string `json:"many,omitempty"`
}

// Term is the wording of one condition. Says and Fails may hold {unit} and {target}.
type Term struct {
	Says  string `json:"says"`
	Fails string `json:"fails,omitempty"`
	// ShownAs words the value, with one of {value}, {percent}, {metres}, {degrees} or {time}.
	// It is empty for a plain yes or no.
	ShownAs string `json:"shown_as,omitempty"`
	Because string `json:"because,omitempty"`
	Source  Origin `json:"source,omitzero"`
}

var valueSlot = regexp.MustCompile(`\{(value|percent|metres|degrees|time)\}`)

// Statement says, of a unit, that the check holds or that it does not.
func (g Glossary) Statement(c Check, unit string) string {
	term := g.Conditions[c.Condition]
	text := term.Says
	if text == "" {
		text = c.Condition
	}
	if c.Fails() {
		text = term.denial(text)
	}
	return strings.NewReplacer("{unit}", unit, "{target}", c.Target).Replace(text)
}

func (t Term) denial(says string) string {
	if t.Fails != "" {
		return t.Fails
	}
	for _, verb := range [][2]string{{" is ", " is not "}, {" are ", " are not "}, {" can ", " cannot "}} {
		if strings.Contains(says, verb[0]) {
			return strings.Replace(says, verb[0], verb[1], 1)
		}
	}
	return "it is not so that " + says
}

// Reading words the measured value, such as "50% of its exits watched". It is empty for a yes or no.
func (g Glossary) Reading(c Check) string {
	return valueSlot.ReplaceAllLiteralString(g.Conditions[c.Condition].ShownAs, g.Amount(c, c.Value))
}

// Amount words a number in the unit of a check, with enough figures that a near miss does not read as the threshold.
func (g Glossary) Amount(c Check, v float64) string {
	const mostPlaces = 4
	miss := math.Abs(v - c.Threshold)
	scale, places, unit := 1.0, 2, ""
	switch valueSlot.FindString(g.Conditions[c.Condition].ShownAs) {
	case "{percent}":
		scale, places, unit = 100, 0, "%"
	case "{metres}":
		places, unit = 0, " m"
		if v < 20 {
			places = 1
		}
	case "{degrees}":
		places, unit = 1, "°"
	case "{time}":
		if v == c.Threshold || miss >= 1 {
			return TickAt(v).Span()
		}
		places, unit = 1, " s"
	}

	for v != c.Threshold && places < mostPlaces && miss*scale < geom.Pow(10, float64(-places)) {
		places++
	}
	return number(v*scale, places) + unit
}

// Limit words the threshold, such as "at least 75%".
func (g Glossary) Limit(c Check) string {
	return strings.ReplaceAll(string(c.Test), "_", " ") + " " + g.Amount(c, c.Threshold)
}

// Full gives the statement with its reading, and its threshold unless that is just "any at all".
func (g Glossary) Full(c Check, unit string) string {
	statement := g.Statement(c, unit)
	reading := g.Reading(c)
	switch {
	case reading == "":
		return statement
	case c.Threshold == 0 || g.Amount(c, c.Threshold) == "1":
		return fmt.Sprintf("%s (%s)", statement, reading)
	}
	return fmt.Sprintf("%s (%s; the threshold is %s)", statement, reading, g.Amount(c, c.Threshold))
}

// Spoken words some checks for the radio. It gives the reading of each that fails, and no thresholds.
func (g Glossary) Spoken(checks []Check, unit string) string {
	var parts []string
	for _, c := range checks {
		words := g.Statement(c, unit)
		if reading := g.Reading(c); reading != "" && c.Fails() {
			words += " (" + reading + ")"
		}
		parts = append(parts, words)
	}
	return text.List(parts, "and")
}

// FullList joins the full wording of several checks.
func (g Glossary) FullList(checks []Check, unit string) string {
	var parts []string
	for _, c := range checks {
		parts = append(parts, g.Full(c, unit))
	}
	return text.List(parts, "and")
}

func number(v float64, places int) string {
	return strconv.FormatFloat(geom.Round(v, places), 'f', -1, 64)
}
