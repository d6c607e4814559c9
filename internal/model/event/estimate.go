package event

import "fmt"

// Estimate is one time that the computer, as a side's commander, thought about what to do. It holds what he believed,
// the courses that he weighed, and the orders that he gave.
type Estimate struct {
	Side Side `json:"side"`
	// Commander is novice or veteran.
	Commander string `json:"commander"`
	// Since is the time in seconds at which he began to think. He knew nothing later.
	Since    float64  `json:"since"`
	Believed []Belief `json:"believed"`
	// Courses has the one that he chose first. A novice weighs no others.
	Courses []Weighed `json:"courses"`
	// He gave Orders, or a new Plan with its cells as they are in a file. With neither, he carried on.
	Orders []Frago    `json:"orders,omitempty"`
	Plan   [][]string `json:"plan,omitempty"`
}

// Belief is a body of the enemy, as a commander pictures it.
type Belief struct {
	At   Location `json:"at"`
	Size int      `json:"size"`
	// Type is a model of vehicle, or empty for people.
	Type string `json:"vehicle,omitempty"`
	// Reported is set if it has been seen or heard. Otherwise he only expects it.
	Reported bool `json:"reported,omitempty"`
}

// Weighed is a course of action, with how it did in a commander's war-games.
type Weighed struct {
	Scheme  string `json:"scheme"`
	Idea    string `json:"idea"`
	Because string `json:"because"`
	Games   int    `json:"games"`
	// Wins is a share. Lost and Inflicted are the mean casualties of his own side and of the enemy.
	Wins      float64 `json:"wins"`
	Lost      float64 `json:"lost"`
	Inflicted float64 `json:"inflicted"`
}

// Frago is an order to a unit, as it would be typed.
type Frago struct {
	Unit string `json:"unit"`
	Text string `json:"text"`
}

// Changes reports whether he did anything but carry on.
func (b *Estimate) Changes() bool { return b.Orders != nil || b.Plan != nil }

// Type implements Body.
func (*Estimate) Type() string { return "estimate" }

func (b *Estimate) audience() Audience { return Audience{Side: b.Side} }

func (b *Estimate) describe(Narrator) string {
	if !b.Changes() || len(b.Courses) == 0 {
		return fmt.Sprintf("%s's commander decided to carry on", b.Side)
	}
	return fmt.Sprintf("%s's commander chose %q", b.Side, b.Courses[0].Scheme)
}
