package coach

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"hotwash/ai/commander"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// This file is what the coach says.

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// worded gives a lesson its text and its evidence: what was done, what came of it, the principle, the better choice and
// the figures. The run's own finding is the evidence if there is one, and otherwise some events are.
func (c *Coach) worded(l Lesson, choice commander.Course, evidence []event.ID) Lesson {
	var cameOfIt string
	l.Evidence = evidence
	if f := c.run.finding(l.Name); f != nil {
		l.shown = true
		l.Evidence = f.Evidence
		cameOfIt = f.Text
	}
	if l.Evidence == nil {
		l.Evidence = []event.ID{event.First}
	}

	if l.shown && l.Matrix != nil { // the finding says the same, and what came of it
		choice.Fault = ""
	}
	sentences := []string{
		choice.Fault,
		cameOfIt,
		choice.Because,
		choice.Idea,
		wordFigures(l, "Played so", l.After, l.Before),
	}
	if l.isPraise() {
		sentences = []string{
			cmp.Or(cameOfIt, choice.Fault),
			choice.Because,
			wordFigures(l, choice.Idea, l.Before, l.After),
		}
	}
	if l.Matrix == nil && !l.isPraise() && !strings.HasPrefix(choice.Fault, "At ") {
		sentences[0] = fmt.Sprintf("It is %s. %s", l.at(), choice.Fault)
	}
	l.Text = strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
	return l
}

// wordFigures sets how another choice did beside how the trainee's did. It leaves out what hardly differs.
func wordFigures(l Lesson, lead string, other, own Figures) string {
	const aWin, aMan = 0.05, 0.5
	var changes []string
	if math.Abs(other.Wins-own.Wins) >= aWin {
		const wins = "you win %s of the time instead of %s"
		changes = append(changes, fmt.Sprintf(wins, percent(other.Wins), percent(own.Wins)))
	}
	switch {
	case math.Abs(other.Casualties-own.Casualties) >= aMan:
		const hit = "%.1f of your men are hit instead of %.1f"
		changes = append(changes, fmt.Sprintf(hit, other.Casualties, own.Casualties))
	case math.Abs(other.Killed-own.Killed) >= aMan:
		changes = append(changes, fmt.Sprintf("%.1f of your men die instead of %.1f", other.Killed, own.Killed))
	}
	if math.Abs(other.Vehicles-own.Vehicles) >= aMan || changes == nil {
		changes = append(changes, fmt.Sprintf("%.1f vehicles are lost instead of %.1f", other.Vehicles, own.Vehicles))
	}
	return fmt.Sprintf("%s, over %d games, %s.", lead, l.Runs, text.List(changes, "and"))
}

func wordOrders(given volley) string {
	var orders []string
	for _, said := range given {
		orders = append(orders, fmt.Sprintf(`%s "%s"`, cmp.Or(said.Unit, "everyone"), said.Text))
	}
	return fmt.Sprintf("At %s you told %s.", given[0].At, text.List(orders, "and"))
}

// wordFall blames the dice for a fall in the chance, unless the plan has been shown to be at fault.
func (c *Coach) wordFall(s span) string {
	cause := "That was the dice: no order that was tried would clearly have done better."
	if slices.ContainsFunc(c.lessons, func(l Lesson) bool { return l.Matrix != nil && l.Grade != Inaccuracy }) {
		cause = "By then it was too late: no order that was tried would clearly have made up for the plan."
	}
	from, to := event.TickAt(s.from.T), event.TickAt(s.to.T)
	const fell = "Between %s and %s the chance fell from %s to %s. %s"
	return fmt.Sprintf(fell, from, to, percent(s.from.Chance), percent(s.to.Chance), cause)
}

// verdict says how much of the result was luck, and says so if nothing better was found.
func (c *Coach) verdict() string {
	if c.untested != nil {
		return ""
	}
	var said []string
	if luck := c.luck(); luck != "" {
		said = append(said, luck)
	}
	if !slices.ContainsFunc(c.lessons, func(l Lesson) bool { return !l.isPraise() }) {
		said = append(said, "Nothing that was tried would clearly have done better.")
		if len(c.doubted) > 0 && c.run.finding(c.doubted[0].Finding) != nil {
			said = append(said, c.doubted[0].Fault, "Against this enemy, putting that right made no clear difference.")
		}
	}
	if c.run.header.Opponent.Thinks() {
		said = append(said, "In these games the enemy's commander does not think afresh.")
	}
	return strings.Join(said, " ")
}

// luck sets the result beside the chance that there was once the trainee had given his last order.
func (c *Coach) luck() string {
	const likely, unlikely = 0.7, 0.35
	settled, since := c.curve[0], "This plan"
	if given := c.decisions(0); len(given) > 0 {
		last := given[len(given)-1].At
		i := slices.IndexFunc(c.curve, func(p Point) bool { return p.T > last.Seconds() && p.Low < p.High })
		if i < 0 {
			return ""
		}
		settled = c.curve[i]
		since = fmt.Sprintf("From %s, with your last order given, this", event.TickAt(settled.T))
	}
	odds := fmt.Sprintf("%s wins %s of the time against the enemy as he was here", since, percent(settled.Chance))

	won := c.run.score().Won()
	switch {
	case !c.run.isFinished():
		return odds + "."
	case won && settled.Chance >= likely:
		return odds + ", so the win was not luck."
	case won && settled.Chance <= unlikely:
		return odds + ", so you were lucky."
	case !won && settled.Chance >= likely:
		return odds + ", so you were unlucky."
	case !won && settled.Chance <= unlikely:
		return odds + ", so the loss was not bad luck."
	}
	return odds + ", so it could have gone either way."
}
