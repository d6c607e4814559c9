package narrate

import (
	"fmt"
	"math"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Trace follows an event's causes to an order or the mission, and words each as an onlooker would. It skips the routine changes of a task on the way.
func (m *Moment) Trace(from *event.Event) (chain []facts.Link) {
	for e := from; e != nil; e = m.Cause(e) {
		link := facts.Link{Event: e}
		switch b := e.Body.(type) {
		case *event.TaskUpdated:
			if e != from && b.Status == event.Active {
				continue
			}
		case *event.Decision:
			link = m.decisionLink(e, "")
			if e != from && b.Entity == 0 && len(m.Telling(e)) == 0 {
				continue
			}
		}
		link.Text = text.Capital(m.Happening(e)) + link.Text
		chain = append(chain, link)
	}
	return chain
}

// UnitName names a unit. No unit is everyone.
func (m *Moment) UnitName(id event.UnitID) string {
	if u := m.Unit(id); u != nil {
		return u.Name
	}
	return "everyone"
}

// Happening words an event, in the past tense.
func (m *Moment) Happening(e *event.Event) string {
	for _, word := range []func(*event.Event) string{m.ofPeople, m.ofUnits, m.ofShips, m.ofRulings, m.ofExercise} {
		text := word(e)
		if text != "" {
			return text
		}
	}
	return "something happened that this version of Hotwash has no words for"
}

func (m *Moment) ofPeople(e *event.Event) string {
	switch b := e.Body.(type) {
	case *event.EntityCreated:
		if e.Cause != event.First && b.Outside {
			return b.Name + " appeared"
		}
		return fmt.Sprintf("the mission put %s on the map", b.Name)
	case *event.Fire:
		target := "a place"
		if b.Target != 0 {
			target = m.NameOf(b.Target)
		}
		return fmt.Sprintf("%s fired a %s at %s, %.0f m off, and %s", m.NameOf(b.Shooter), b.Weapon, target, b.Range, map[bool]string{true: "hit", false: "hit nobody"}[b.Hit])
	case *event.Casualty:
		return fmt.Sprintf("%s was %s%s", m.NameOf(b.Entity), b.Health, m.harm(m.Person(b.Entity), m.Cause(e)))
	case *event.Damage:
		return fmt.Sprintf("%s was %s%s", m.NameOf(b.Entity), KillWords[b.Kill], m.harm(m.Person(b.Entity), m.Cause(e)))
	case *event.Contact:
		return fmt.Sprintf("%s %s someone %s", m.NameOf(b.Observer), map[bool]string{true: "heard", false: "saw"}[b.Heard], m.Where(b.At, e.Tick))
	case *event.RoomEntered:
		return fmt.Sprintf("%s went into a room of %s that his side had not yet entered", m.NameOf(b.Entity), b.Building)
	case *event.Mount:
		return m.NameOf(b.Entity) + " went aboard " + m.NameOf(b.Carrier)
	case *event.Dismount:
		return m.NameOf(b.Entity) + " left " + m.NameOf(b.Carrier)
	case *event.Launch:
		return fmt.Sprintf("%s sent a %s on its way", m.NameOf(b.Entity), b.Munition)
	case *event.Detonation:
		return fmt.Sprintf("a %s went off %s", b.Munition, m.Where(b.At, e.Tick))
	case *event.Ammunition:
		return fmt.Sprintf("%s %s %s", m.NameOf(b.Entity), map[bool]string{true: "was given", false: "gave up"}[b.Rounds >= 0], text.Count(max(b.Rounds, -b.Rounds), "round"))
	case *event.Aid:
		return fmt.Sprintf("%s dressed %s's wound", m.NameOf(b.By), m.NameOf(b.Entity))
	case *event.Surrender:
		return m.NameOf(b.Entity) + " gave himself up"
	case *event.Door:
		return fmt.Sprintf("%s %s a door", m.NameOf(b.Entity), map[bool]string{true: "opened", false: "shut"}[b.Open])
	}
	return ""
}

func (m *Moment) ofUnits(e *event.Event) string {
	t := m.TaskOf(e)
	switch b := e.Body.(type) {
	case *event.Decision:
		if b.Entity != 0 {
			return fmt.Sprintf("%s decided: \"I am %s\"", m.NameOf(b.Entity), m.Activity(e))
		}
		return fmt.Sprintf("%s decided, in its leader's words: %s", m.UnitName(b.Unit), m.UnitChoice(e))
	case *event.UnitCreated:
		return b.Name + " was formed"
	case *event.UnitUpdated:
		return m.UnitName(b.Unit) + m.change(b)
	case *event.Report:
		if u := m.Unit(b.Unit); u != nil {
			return fmt.Sprintf("word of an enemy %s reached %s", m.Where(b.At, e.Tick), StationName(u))
		}
	case *event.TaskCreated:
		return fmt.Sprintf("%s took on the task to %s", m.UnitName(b.Unit), b.Text)
	case *event.TaskUpdated:
		if t != nil {
			return strings.TrimSuffix(fmt.Sprintf("the task to %s was %s: %s", t.Text, b.Status, b.Reason), ": ")
		}
	case *event.Route:
		if t != nil {
			return fmt.Sprintf("%s chose a way of %.0f m to %s", t.State(e.Tick).Unit.Name, b.Length, t.Text)
		}
	}
	return ""
}

func (m *Moment) ofRulings(e *event.Event) string {
	switch b := e.Body.(type) {
	case *event.Order:
		if b.Source == event.FromInstructor {
			return "the instructor stepped in with " + b.Text
		}
	case *event.Outside:
		return fmt.Sprintf("another program, whose reasons are not known, told of %s", map[event.Saying]string{
			event.SaysState: "where " + b.Name + " was", event.SaysGone: "one that had gone", event.SaysFire: "a shot", event.SaysBurst: "a burst", event.SaysCollision: "a collision", event.SaysWords: "a message",
		}[b.Says])
	case *event.Weather:
		return "the weather changed"
	case *event.Jam:
		return fmt.Sprintf("the radio of %s failed for %s", strings.Replace(m.UnitName(b.Unit), "everyone", "all of "+string(b.Side), 1), event.TickAt(b.Lasts).Span())
	case *event.Bookmark:
		return "the moment was marked: " + b.Text
	}
	return ""
}

func (m *Moment) ofShips(e *event.Event) string {
	switch b := e.Body.(type) {
	case *event.Recovery:
		return fmt.Sprintf("%s landed on %s with %.1f° of roll and %.1f° of pitch%s", m.NameOf(b.Entity), m.NameOf(b.Ship), math.Abs(b.RollDeg), math.Abs(b.PitchDeg),
			map[bool]string{true: ", in an emergency"}[b.Emergency])
	case *event.Transfer:
		return fmt.Sprintf("a load from %s %s %s", m.NameOf(b.Entity), map[bool]string{true: "was lost on its way to", false: "reached"}[b.Lost], m.NameOf(b.To))
	case *event.Mark:
		return "the landing officer marked the deck as " + map[bool]string{true: "calm", false: "rough"}[b.Calm]
	case *event.Sea:
		return fmt.Sprintf("the sea began to change to waves of %g m", b.HeightM)
	}
	return ""
}

func (m *Moment) ofExercise(e *event.Event) string {
	switch b := e.Body.(type) {
	case *event.Mission:
		return "the mission began"
	case *event.Order:
		if b.Controls != nil {
			return "the trainee set his controls: " + b.Text
		}
		return fmt.Sprintf("%s got the order \"%s\", %s", m.UnitName(b.Unit), b.Text, m.source(e, b))
	case *event.Phase:
		return fmt.Sprintf("%s's %s phase began, %s", b.Side, b.Name, b.Reason)
	case *event.Radio:
		return fmt.Sprintf("%s said \"%s\"", b.From, strings.TrimSuffix(b.Text, "."))
	case *event.Objective:
		if b.Met {
			return fmt.Sprintf("%s was met: %s", text.Quote(b.Name), b.Reason)
		}
		return fmt.Sprintf("%s was lost: %s", text.Quote(b.Name), b.Reason)
	case *event.Trigger:
		return fmt.Sprintf("the trigger on line %d of the mission ran %s", b.Line, b.When)
	case *event.Flag:
		return fmt.Sprintf("%s was %s", b.Name, b.State)
	case *event.Dice:
		return "a what-if rolled the dice afresh"
	case *event.End:
		return fmt.Sprintf("the mission ended in %s: %s", strings.Replace(string(b.Outcome), "unfinished", "no result", 1), b.Reason)
	}
	return ""
}

func (m *Moment) change(u *event.UnitUpdated) string {
	switch {
	case u.Dissolved:
		return " was dissolved"
	case u.Leader != 0:
		return " came under " + m.NameOf(u.Leader)
	case u.Detached != nil:
		return map[bool]string{true: " was detached", false: " rejoined"}[*u.Detached]
	case u.Purpose != nil && *u.Purpose != "":
		return " became the " + *u.Purpose + " element"
	case u.Formation != "":
		return " changed its formation to " + string(u.Formation)
	}
	return " went back to its own role"
}

// StationName names a unit as a station on the radio net, where the company is its commander.
func StationName(u *facts.Unit) string {
	if u.Echelon == event.Company {
		return "the commander"
	}
	return u.Name
}
