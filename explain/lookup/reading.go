package lookup

import (
	"cmp"
	"fmt"
	"strings"

	"hotwash/explain/ledger"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
)

// This file words a lookup, so that the asker can see how his question was taken.

var wordsOfWants = map[question.Want]string{
	question.WantWho:     "who",
	question.WantWhich:   "which",
	question.WantWhen:    "when",
	question.WantWhere:   "where",
	question.WantCount:   "how many",
	question.WantLength:  "how long",
	question.WantRange:   "how far",
	question.WantSpeed:   "how fast",
	question.WantWhy:     "why",
	question.WantHow:     "how",
	question.WantWhether: "was it so",
}

// Reading returns a lookup in plain words, such as "About the casualties of 1st Platoon before 05:00: how many?".
func Reading(l question.Lookup, now event.Tick) string {
	about := topicWords(l.Clause) + bounds(l.Clause, now)
	if l.Anchor != nil {
		about += fmt.Sprintf(", %s %s", l.Link, topicWords(*l.Anchor)+bounds(*l.Anchor, now))
	}
	if l.Rival != nil {
		about += ", beside " + difference(*l.Rival, l)
	}

	wanted := wordsOfWants[l.Want]
	switch {
	case l.IsSupposed:
		wanted = "what if"
	case l.IsNegated && wanted != "" && l.Want != question.WantWhether:
		wanted += " not"
	case l.Rival != nil:
		wanted = "which"
	case l.Pick == "most" || l.Pick == "least":
		wanted = strings.TrimSpace(wanted + " " + l.Pick)
	case wanted == "":
		return "About " + about
	}
	return fmt.Sprintf("About %s: %s?", about, wanted)
}

// difference names what sets one lookup apart from its rival.
func difference(l, rival question.Lookup) string {
	switch {
	case l.Subject().Name != rival.Subject().Name:
		return l.Subject().Name
	case l.By.Name != rival.By.Name:
		return l.By.Name
	case l.Place != nil && l.Place != rival.Place:
		return l.Place.Spoken
	case l.From != nil && l.From != rival.From:
		return l.From.Spoken
	case l.Means != nil && meansWords(l.Means) != meansWords(rival.Means):
		return "the " + meansWords(l.Means)
	case l.Anchor != nil:
		return topicWords(*l.Anchor)
	}
	return topicWords(l.Clause)
}

var (
	nounsOfSorts = map[string]string{
		"support":       "supporting fire",
		"withdraw":      "withdrawal",
		"disengage":     "breaking of contact",
		"defend":        "defence",
		"isolate":       "cordon",
		"observe":       "watch",
		"evacuate":      "evacuation",
		"reinforce":     "reinforcement",
		"consolidate":   "consolidation",
		"shift":         "change of position",
		"counterattack": "counter-attack",
	}
	singulars = strings.NewReplacer(
		"breaks in the fire",
		"break in the fire",
		"the fire",
		"the shot",
		"rounds",
		"round",
		"casualties",
		"casualty",
		"deaths",
		"death",
		"hits",
		"hit",
		"sightings",
		"sighting",
		"entries",
		"entry",
		"messages",
		"message",
		"phases",
		"phase",
	)
	nounsOfStages = map[string]string{
		"start": "the start of ", "set": "the readiness of ", "quit": "the giving up of ", "end": "the end of ",
	}
)

func topicWords(c question.Clause) string {
	words := topics()[c.Topic].noun
	switch {
	case c.Code != "":
		return c.Code
	case c.Phase != "" && c.Topic == "phase":
		return "the " + c.Phase + " phase"
	case c.Topic == "" && !c.Subject().IsAnyone():
		return c.Subject().Name
	case c.Topic == "task":
		words = nounsOfStages[c.Stage] + "the " + cmp.Or(nounsOfSorts[c.Sort], c.Sort, "task")
	}
	if c.Pick != "" && c.Pick != "most" && c.Pick != "least" {
		words = strings.Replace(singulars.Replace(words), "the ", "the "+c.Pick+" ", 1)
	}

	switch {
	case c.To.IsAnyone():
	case c.Deed == ledger.Shot:
		words += " at " + c.To.Name
	default:
		words += " of " + c.To.Name
	}
	switch {
	case c.By.IsAnyone():
	case c.Deed == "" || c.Deed == ledger.Surrender:
		words += " of " + c.By.Name
	default:
		words += " by " + c.By.Name
	}
	if c.Means != nil {
		words += " with " + meansWords(c.Means)
	}
	return words
}
