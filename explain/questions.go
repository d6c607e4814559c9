package explain

import (
	"cmp"
	"fmt"
	"strings"

	"hotwash/explain/internal/query"
	"hotwash/internal/spell"
)

const why = "Why are you doing that?"

// Questions lists one question of each kind that can be asked.
func Questions() []string {
	return []string{
		why, "What is your mission?", "What is your mission status?", "How are you task organized?", "How many soldiers do you have?", "What is your ammo status?",
		"Why did you stop?", "Why did you fire?", "Why did you go that way?", "Why did you take cover?", "Why didn't you fire?", "Why didn't you use the road?",
		"Why secure the perimeter first?", "What did you know?", "Who knew of the enemy, and when?", "What took so long?", "What are you waiting for?",
		"How was he hit?", "Why did the mission end as it did?", "Where are you?",
	}
}

// Unclear is the error for a question that is not understood.
type Unclear struct {
	Typed string
	// Nearest lists some that would be.
	Nearest []string
}

func (u *Unclear) Error() string {
	return fmt.Sprintf("the question %s is not understood; the nearest are:\n  %s", spell.Quote(u.Typed), strings.Join(u.Nearest, "\n  "))
}

// plainWords holds a plain wording of each kind of question, and plainDeeds of what a why can be about.
var (
	plainWords = map[query.Kind]string{
		query.Why: why, query.WhyNot: "Why didn't you fire?", query.Doctrine: "Why secure the perimeter first?", query.Knowledge: "What did you know?",
		query.WhoKnew: "Who knew of the enemy, and when?", query.Time: "What took so long?", query.Waiting: "What are you waiting for?",
		query.Harm: "How was he hit?", query.Outcome: "Why did the mission end as it did?", query.WhatIf: "What if things had been otherwise?",
		query.Position: "Where are you?", query.Mission: "What is your mission?", query.Status: "What is your mission status?",
		query.Organisation: "How are you task organized?", query.Strength: "How many soldiers do you have?", query.Ammunition: "What is your ammo status?",
	}
	plainDeeds = map[string]string{
		"fire": "fire", "stop": "stop", "move": "move", "route": "go that way", "road": "use the road", "cover": "take cover",
		"clear": "clear the building", "withdraw": "withdraw", "smoke": "use smoke", "grenade": "throw a grenade",
	}
)

func unclear(typed string, nearest []query.Reading) *Unclear {
	u := &Unclear{Typed: typed}
	for _, reading := range nearest {
		opening, worded := map[query.Kind]string{query.Why: "Why did you ", query.WhyNot: "Why didn't you "}[reading.Kind], ""
		if deed := plainDeeds[reading.About]; opening != "" && deed != "" {
			worded = opening + deed + "?"
		}
		u.Nearest = append(u.Nearest, cmp.Or(worded, plainWords[reading.Kind]))
	}
	return u
}
