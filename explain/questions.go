package explain

import (
	"fmt"
	"strings"

	"hotwash/explain/question"
	"hotwash/internal/base/text"
)

const plainWhy = "Why are you doing that?"

// Questions lists one question of each kind that can be asked.
func Questions() []string {
	return []string{
		plainWhy,
		"What is your mission?",
		"What is your mission status?",
		"How are you task organized?",
		"How many soldiers do you have?",
		"What is your ammo status?",
		"Why did you stop?",
		"Why did you fire?",
		"Why did you go that way?",
		"Why did you take cover?",
		"Why didn't you fire?",
		"Why didn't you use the road?",
		"Why secure the perimeter first?",
		"What did you know?",
		"Who knew of the enemy, and when?",
		"Who saw us?",
		"What took so long?",
		"Why were the mortars late?",
		"What are you waiting for?",
		"How was he hit?",
		"Why did the mission end as it did?",
		"Where are you?",
	}
}

// Unclear is the error for a question that is not understood.
type Unclear struct {
	Typed string
	// Reason is set if it could be read in more than one way.
	Reason string
	// Nearest lists similar questions that would be understood.
	Nearest []string
}

func (u *Unclear) Error() string {
	if u.Reason != "" {
		return fmt.Sprintf("%s; which do you mean?\n  %s", u.Reason, strings.Join(u.Nearest, "\n  "))
	}
	return fmt.Sprintf(
		"the question %s is not understood; the nearest are:\n  %s",
		text.Quote(u.Typed),
		strings.Join(u.Nearest, "\n  "),
	)
}

// plainWords holds a plain wording of each kind of question, and plainDeeds a plain wording of each deed that a "why"
// can ask about.
var (
	plainWords = map[question.Kind]string{
		question.Why:          plainWhy,
		question.WhyNot:       "Why didn't you fire?",
		question.Doctrine:     "Why secure the perimeter first?",
		question.Knowledge:    "What did you know?",
		question.WhoKnew:      "Who knew of the enemy, and when?",
		question.Seen:         "Who saw us?",
		question.Time:         "What took so long?",
		question.Waiting:      "What are you waiting for?",
		question.Harm:         "How was he hit?",
		question.Outcome:      "Why did the mission end as it did?",
		question.WhatIf:       "What if things had been otherwise?",
		question.Position:     "Where are you?",
		question.Mission:      "What is your mission?",
		question.Status:       "What is your mission status?",
		question.Organisation: "How are you task organized?",
		question.Strength:     "How many soldiers do you have?",
		question.Ammunition:   "What is your ammo status?",
	}
	plainDeeds = map[string]string{
		"fire":     "fire",
		"stop":     "stop",
		"move":     "move",
		"route":    "go that way",
		"road":     "use the road",
		"cover":    "take cover",
		"clear":    "clear the building",
		"withdraw": "withdraw",
		"smoke":    "use smoke",
		"grenade":  "throw a grenade",
	}
)

func unclear(typed string, nearest []question.Reading) *Unclear {
	u := &Unclear{Typed: typed}
	for _, reading := range nearest {
		worded := plainWords[reading.Kind]
		deed := plainDeeds[reading.About]
		switch {
		case deed != "" && reading.Kind == question.Why:
			worded = "Why did you " + deed + "?"
		case deed != "" && reading.Kind == question.WhyNot:
			worded = "Why didn't you " + deed + "?"
		}
		u.Nearest = append(u.Nearest, worded)
	}
	return u
}
