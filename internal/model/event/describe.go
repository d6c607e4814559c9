package event

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"hotwash/internal/base/text"
)

// Narrator knows the run around one event, and supplies the words that the event itself lacks.
type Narrator interface {
	// Name names a person or a vehicle.
	Name(EntityID) string
	// UnitName names a unit. No unit is "everyone".
	UnitName(UnitID) string
	// Station names a unit as a station on the radio net. It is empty for one that is not known.
	Station(UnitID) string
	// Task returns a task's wording and the name of the unit that has it. Both are empty for one that is not known.
	Task(TaskID) (wording, unit string)
	// Where words a place as it was at the time.
	Where(Location) string
	// Harm words what hurt someone, as the end of a sentence about it.
	Harm(EntityID) string
	// Choice words the event's decision, and Origin where its order came from.
	Choice() string
	Origin() string
	// AtStart reports whether the event is part of the mission's own beginning.
	AtStart() bool
}

// Describe words an event as an onlooker would, in the past tense.
func Describe(body Body, n Narrator) string {
	return cmp.Or(body.describe(n), "something happened that this version of Hotwash has no words for")
}

func (*Foreign) describe(Narrator) string { return "" }

func (*Mission) describe(Narrator) string { return "the mission began" }

func (b *End) describe(Narrator) string {
	outcome := string(b.Outcome)
	if b.Outcome == Unfinished {
		outcome = "no result"
	}
	return fmt.Sprintf("the mission ended in %s: %s", outcome, b.Reason)
}

func (b *Order) describe(n Narrator) string {
	switch {
	case b.Source == FromInstructor:
		return "the instructor stepped in with " + b.Text
	case b.Controls != nil:
		return "the trainee set his controls: " + b.Text
	default:
		return fmt.Sprintf(`%s got the order "%s", %s`, n.UnitName(b.Unit), b.Text, n.Origin())
	}
}

func (b *Phase) describe(Narrator) string {
	return fmt.Sprintf("%s's %s phase began, %s", b.Side, b.Name, b.Reason)
}

func (b *Radio) describe(Narrator) string {
	return fmt.Sprintf(`%s said "%s"`, b.From, strings.TrimSuffix(b.Text, "."))
}

func (b *Objective) describe(Narrator) string {
	if b.Met {
		return fmt.Sprintf("%s was met: %s", text.Quote(b.Name), b.Reason)
	}
	return fmt.Sprintf("%s was lost: %s", text.Quote(b.Name), b.Reason)
}

func (b *Trigger) describe(Narrator) string {
	return fmt.Sprintf("the trigger on line %d of the mission ran %s", b.Line, b.When)
}

func (b *Flag) describe(Narrator) string { return fmt.Sprintf("%s was %s", b.Name, b.State) }

func (*Dice) describe(Narrator) string { return "a what-if rolled the dice afresh" }

func (*Weather) describe(Narrator) string { return "the weather changed" }

func (b *Bookmark) describe(Narrator) string { return "the moment was marked: " + b.Text }

func (b *Jam) describe(n Narrator) string {
	whose := "all of " + string(b.Side)
	if b.Unit != 0 {
		whose = n.UnitName(b.Unit)
	}
	return fmt.Sprintf("the radio of %s failed for %s", whose, TickAt(b.Lasts).Span())
}

func (b *Outside) describe(Narrator) string {
	var what string
	switch b.Says {
	case SaysState:
		what = "where " + b.Name + " was"
	case SaysGone:
		what = "one that had gone"
	case SaysFire:
		what = "a shot"
	case SaysBurst:
		what = "a burst"
	case SaysCollision:
		what = "a collision"
	case SaysWords:
		what = "a message"
	}
	return "another program, whose reasons are not known, told of " + what
}

func (b *EntityCreated) describe(n Narrator) string {
	if b.Outside && !n.AtStart() {
		return b.Name + " appeared"
	}
	return fmt.Sprintf("the mission put %s on the map", b.Name)
}

func (b *Fire) describe(n Narrator) string {
	target := "a place"
	if b.Target != 0 {
		target = n.Name(b.Target)
	}
	result := "hit nobody"
	switch {
	case b.Aspect != "":
		result = "hit its " + string(b.Aspect)
	case b.Hit:
		result = "hit"
	}
	weapon := text.WithArticle(b.Weapon)
	return fmt.Sprintf("%s fired %s at %s, %.0f m off, and %s", n.Name(b.Shooter), weapon, target, b.Range, result)
}

func (b *Casualty) describe(n Narrator) string {
	return fmt.Sprintf("%s was %s%s", n.Name(b.Entity), b.Health, n.Harm(b.Entity))
}

func (b *Damage) describe(n Narrator) string {
	return fmt.Sprintf("%s was %s%s", n.Name(b.Entity), b.Kill.Result(), n.Harm(b.Entity))
}

func (b *Contact) describe(n Narrator) string {
	noticed := "saw"
	if b.Heard {
		noticed = "heard"
	}
	return fmt.Sprintf("%s %s someone %s", n.Name(b.Observer), noticed, n.Where(b.At))
}

func (b *Report) describe(n Narrator) string {
	station := n.Station(b.Unit)
	if station == "" {
		return ""
	}
	return fmt.Sprintf("word of an enemy %s reached %s", n.Where(b.At), station)
}

func (b *RoomEntered) describe(n Narrator) string {
	return fmt.Sprintf("%s went into a room of %s that his side had not yet entered", n.Name(b.Entity), b.Building)
}

func (b *Mount) describe(n Narrator) string {
	return n.Name(b.Entity) + " went aboard " + n.Name(b.Carrier)
}

func (b *Dismount) describe(n Narrator) string {
	return n.Name(b.Entity) + " left " + n.Name(b.Carrier)
}

func (b *Launch) describe(n Narrator) string {
	if b.Battery != "" {
		return fmt.Sprintf("%s fired %s for %s", b.Battery, text.WithArticle(b.Munition), n.Name(b.Entity))
	}
	return fmt.Sprintf("%s sent %s on its way", n.Name(b.Entity), text.WithArticle(b.Munition))
}

func (b *Detonation) describe(n Narrator) string {
	return fmt.Sprintf("%s went off %s", text.WithArticle(b.Munition), n.Where(b.At))
}

func (b *Ammunition) describe(n Narrator) string {
	if b.Rounds < 0 {
		return n.Name(b.Entity) + " gave up " + text.Count(-b.Rounds, "round")
	}
	return n.Name(b.Entity) + " was given " + text.Count(b.Rounds, "round")
}

func (b *Aid) describe(n Narrator) string {
	return fmt.Sprintf("%s dressed %s's wound", n.Name(b.By), n.Name(b.Entity))
}

func (b *Surrender) describe(n Narrator) string { return n.Name(b.Entity) + " gave himself up" }

func (b *Takeover) describe(n Narrator) string {
	return fmt.Sprintf("%s took over %s's %s", n.Name(b.Entity), n.Name(b.From), b.Weapon)
}

func (b *Escort) describe(n Narrator) string {
	if b.Over {
		return fmt.Sprintf("%s left his prisoner, %s", n.Name(b.Entity), n.Name(b.Prisoner))
	}
	return fmt.Sprintf("%s took %s in charge", n.Name(b.Entity), n.Name(b.Prisoner))
}

func (b *Door) describe(n Narrator) string {
	if b.Open {
		return n.Name(b.Entity) + " opened a door"
	}
	return n.Name(b.Entity) + " shut a door"
}

func (b *Decision) describe(n Narrator) string {
	if b.Entity != 0 {
		return fmt.Sprintf(`%s decided: "I am %s"`, n.Name(b.Entity), n.Choice())
	}
	return fmt.Sprintf("%s decided, in its leader's words: %s", n.UnitName(b.Unit), n.Choice())
}

func (b *UnitCreated) describe(Narrator) string { return b.Name + " was formed" }

func (b *UnitUpdated) describe(n Narrator) string {
	unit := n.UnitName(b.Unit)
	switch {
	case b.Dissolved:
		return unit + " was dissolved"
	case b.Leader != 0:
		return unit + " came under " + n.Name(b.Leader)
	case b.Detached != nil && *b.Detached:
		return unit + " was detached"
	case b.Detached != nil:
		return unit + " rejoined"
	case b.Purpose != nil && *b.Purpose != "":
		return unit + " became the " + *b.Purpose + " element"
	case b.Formation != "":
		return unit + " changed its formation to " + string(b.Formation)
	default:
		return unit + " went back to its own role"
	}
}

func (b *TaskCreated) describe(n Narrator) string {
	return fmt.Sprintf("%s took on the task to %s", n.UnitName(b.Unit), b.Text)
}

func (b *TaskUpdated) describe(n Narrator) string {
	task, _ := n.Task(b.Task)
	if task == "" {
		return ""
	}
	change := fmt.Sprintf("the task to %s was %s", task, b.Status)
	if b.Reason == "" {
		return change
	}
	return change + ": " + b.Reason
}

func (b *Route) describe(n Narrator) string {
	task, unit := n.Task(b.Task)
	if task == "" {
		return ""
	}
	return fmt.Sprintf("%s chose a way of %.0f m to %s", unit, b.Length, task)
}

func (b *Recovery) describe(n Narrator) string {
	landing := fmt.Sprintf("%s landed on %s with %.1f° of roll and %.1f° of pitch",
		n.Name(b.Entity), n.Name(b.Ship), math.Abs(b.RollDeg), math.Abs(b.PitchDeg))
	if b.Emergency {
		return landing + ", in an emergency"
	}
	return landing
}

func (b *Transfer) describe(n Narrator) string {
	if b.Lost {
		return fmt.Sprintf("a load from %s was lost on its way to %s", n.Name(b.Entity), n.Name(b.To))
	}
	return fmt.Sprintf("a load from %s reached %s", n.Name(b.Entity), n.Name(b.To))
}

func (b *Mark) describe(Narrator) string {
	if b.Calm {
		return "the landing officer marked the deck as calm"
	}
	return "the landing officer marked the deck as rough"
}

func (b *Sea) describe(Narrator) string {
	return fmt.Sprintf("the sea began to change to waves of %g m", b.HeightM)
}
