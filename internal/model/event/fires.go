package event

import (
	"fmt"

	"hotwash/internal/base/text"
)

// FireMission records each stage of a call for mortars or artillery. The first has the order for its cause, and each
// later one the stage before.
type FireMission struct {
	// Mission numbers the side's calls.
	Mission int       `json:"mission"`
	Side    Side      `json:"side"`
	Stage   FireStage `json:"stage"`
	// Because says what it waits for, or why it has ended.
	Because FireReason `json:"because,omitempty"`
	// Unit made the call. By names the mortars or the battery that have it.
	Unit UnitID `json:"unit"`
	By   string `json:"by"`
	// Observer is whoever can see the target, if anyone can.
	Observer EntityID `json:"observer,omitempty"`
	Munition string   `json:"munition"`
	Target   string   `json:"target"`
	At       Location `json:"at"`
	// Fired counts its rounds so far.
	Fired   int  `json:"fired,omitempty"`
	Planned bool `json:"planned,omitempty"`
	// DangerClose is set if the order accepted the risk to the side's own men.
	DangerClose bool `json:"danger_close,omitempty"`
}

// Type implements Body.
func (*FireMission) Type() string { return "fire.mission" }

// FireStage is how far a fire mission has got.
type FireStage string

// The stages, in order. A mission waits only if it must, and is adjusted only if someone sees its rounds fall wide.
const (
	FireCalled    FireStage = "called"
	FireWaiting   FireStage = "waiting"
	FireLaying    FireStage = "laying"
	FireAdjusting FireStage = "adjusting"
	FireForEffect FireStage = "for_effect"
	FireLanding   FireStage = "landing"
	FireEnded     FireStage = "ended"
)

// FireReason is why a fire mission waits, or has ended.
type FireReason string

// A mission waits for the first four reasons, and ends for the rest.
const (
	RadioHeldUp   FireReason = "radio"
	GunsBusy      FireReason = "busy"
	SettingUp     FireReason = "setting_up"
	CrewsPinned   FireReason = "pinned"
	RoundsFired   FireReason = "complete"
	FireChecked   FireReason = "checked"
	NoRounds      FireReason = "no_rounds"
	NoCrew        FireReason = "no_crew"
	OutOfRange    FireReason = "out_of_range"
	FriendsInside FireReason = "friends_close"
)

var fireReasons = map[FireReason]string{
	RadioHeldUp:   "the call was held up on the radio",
	GunsBusy:      "they were firing an earlier mission",
	SettingUp:     "the mortars were not set up",
	CrewsPinned:   "the crews were pinned down",
	RoundsFired:   "all its rounds had been fired",
	FireChecked:   "the fire was checked",
	NoRounds:      "the rounds ran out",
	NoCrew:        "nobody was left to fire the mortars",
	OutOfRange:    "the target was out of range",
	FriendsInside: "our own men were too close to the target",
}

// Spoken words the reason in the past tense.
func (r FireReason) Spoken() string { return fireReasons[r] }

func (b *FireMission) audience() Audience { return Audience{Side: b.Side} }

func (b *FireMission) describe(n Narrator) string {
	switch b.Stage {
	case FireCalled:
		return b.describeCall(n)
	case FireWaiting:
		return fmt.Sprintf("the fire on %s had to wait, as %s", b.Target, b.Because.Spoken())
	case FireLaying:
		return fmt.Sprintf("%s began to lay on %s", b.By, b.Target)
	case FireAdjusting:
		return fmt.Sprintf("%s began to adjust the fire on %s", n.Name(b.Observer), b.Target)
	case FireForEffect:
		return fmt.Sprintf("%s began to fire for effect on %s", b.By, b.Target)
	case FireLanding:
		return "the fire began to land on " + b.Target
	case FireEnded:
		return fmt.Sprintf(
			"the fire on %s ended after %s: %s",
			b.Target,
			text.Count(b.Fired, "round"),
			b.Because.Spoken(),
		)
	}
	return ""
}

func (b *FireMission) describeCall(n Narrator) string {
	call := fmt.Sprintf("%s called for fire on %s, by %s", n.UnitName(b.Unit), b.Target, b.By)
	if n.UnitName(b.Unit) == b.By {
		call = fmt.Sprintf("%s began a fire mission on %s", b.By, b.Target)
	}
	if b.DangerClose {
		return call + ", which the commander had ordered danger close"
	}
	return call
}
