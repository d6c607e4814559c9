// Package commander writes plans and orders. It reads the ground, has Lua turn what it finds into courses of action,
// and war-games those to choose one.
//
// It is given only what one side knows, and a function that plays a plan. It cannot import the world.
package commander

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

// Problem is what a commander has been told.
type Problem struct {
	Map   *terrain.Map
	Graph *nav.Graph
	// Barriers holds the wire and mines that he knows of.
	Barriers *terrain.Barriers

	Units      []Unit
	Objectives []Objective
	Enemy      []Enemy
	// Plan is the one that he has already. It may be empty.
	Plan *order.Plan
	// UnderWay is set once the fight has begun. He can then form no new units, and draws nothing on the map.
	UnderWay bool
	// Bombs and Smoke count the rounds that he can call for.
	Bombs, Smoke int

	TimeLimit event.Tick
	// SmallArmsM is how far the enemy's fire may reach, and WalkMps is the pace of a march.
	SmallArmsM, WalkMps float64
}

// Unit is one that can be given orders.
type Unit struct {
	Name    string
	Arm     event.Arm
	Echelon event.Echelon
	Kind    UnitKind
	// Size counts its people, or its vehicles, and Lost those who can no longer fight.
	Size, Lost int
	// Urgent counts its wounded who will die unless they are evacuated, and Seats the room in its vehicles.
	Urgent, Seats int
	UnderFire     bool
	At            geom.Pos
	Parts         []Unit
}

// UnitKind is how a unit gets about and fights.
type UnitKind string

// The kinds of unit.
const (
	OnFoot    UnitKind = "foot"
	Armed     UnitKind = "armed vehicles"
	Transport UnitKind = "transport"
	Drone     UnitKind = "drone"
	Commander UnitKind = "commander"
)

// Objective is one that must be met. Its place is nil if it has none.
type Objective struct {
	Goal  scenario.Goal
	Place *terrain.Place
	Unit  string
}

// Enemy is where some of them are thought to be.
type Enemy struct {
	Place *terrain.Place
	Size  int
	// Moves is set if they are expected to come on, and Mounted if they are in vehicles.
	Moves, Mounted bool
	// Reported is set if they have been seen or heard.
	Reported bool
}

// Course is a course of action.
type Course struct {
	// Scheme names what made it, and Because gives that scheme's principle.
	Scheme, Because string
	// Idea says in a sentence how this course differs from the scheme's others.
	Idea string
	// Finding names the mistake that it puts right, or for a Good one the merit that it leaves out. Fault says where
	// that is.
	Finding, Fault string
	Good           bool

	// It is a whole Plan, or else some Orders that interrupt the one that there is.
	Plan   order.Matrix
	Orders []event.Frago
}

// Book is a sort of declaration in Lua, each of which proposes courses.
type Book string

// The books. Each is named for the Lua function that declares its entries.
const (
	// Schemes make a plan from nothing.
	Schemes Book = "scheme"
	// Remedies each change one thing in a plan.
	Remedies Book = "remedy"
	// Reactions give orders in the middle of a fight, and Impulses are those of a beginner.
	Reactions Book = "reaction"
	Impulses  Book = "impulse"
)
