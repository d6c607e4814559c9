// Package recording writes and reads recordings. docs/recordings.md describes the format.
package recording

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
)

// Format is the version of the file format that this program writes.
const Format = 1

// Extension ends a recording's file name.
const Extension = ".mcap"

// The channels, in the order that they are declared.
const (
	headerChannel = iota
	eventChannel
	frameChannel
)

const (
	headerTopic = "hotwash/header"
	eventTopic  = "hotwash/events"
	frameTopic  = "hotwash/frames"
)

// Header holds everything that a run was made from, so that its recording is self-contained.
type Header struct {
	Format   int       `json:"format"`
	Engine   string    `json:"engine"`
	Recorded time.Time `json:"recorded"`
	// ID identifies the recording uniquely, whatever its file is called. Recordings from the first release have no ID.
	ID string `json:"id,omitempty"`
	// Derived is set if the recording was made from another recording, and not played afresh.
	Derived Derivation `json:"derived,omitempty"`
	// Unattended is set if all the run's orders were known at the start.
	Unattended bool `json:"unattended,omitempty"`
	// Trainee is the name of whoever played the run, if that was given.
	Trainee string `json:"trainee,omitempty"`
	Seed    int64  `json:"seed"`
	scenario.Brief
	BluePlan order.Matrix   `json:"blue_plan"`
	RedPlan  order.Matrix   `json:"red_plan"`
	Glossary event.Glossary `json:"glossary"`
	// Batteries lists blue's guns that are off the map.
	Batteries []scenario.Battery `json:"batteries,omitempty"`
	// Mission holds the mission's files, Doctrine the task files, and Values the table of game values.
	Mission  []scenario.Source `json:"mission_sources"`
	Doctrine []scenario.Source `json:"task_sources"`
	Values   scenario.Source   `json:"values"`
	// FiredBefore counts, for each entity, the rounds from its own weapon that were trimmed off the start of the
	// recording.
	FiredBefore map[event.EntityID]int `json:"fired_before,omitempty"`
}

// Derivation is how one recording was made from another.
type Derivation string

// The ways of deriving a recording.
const (
	WhatIf Derivation = "what-if"
	Clip   Derivation = "clip"
)

// Identity returns a string that a recording shares only with its copies. It is the ID, or a hash if there is no ID.
func (r *Recording) Identity() string {
	if r.ID != "" {
		return r.ID
	}
	sum := sha256.Sum256(fmt.Append(slices.Clone(r.HeaderJSON), r.Start(), r.End()))
	return hex.EncodeToString(sum[:16])
}

func nanoseconds(t event.Tick) uint64 { return uint64(t.Duration()) }

func tickOf(nanos uint64) event.Tick { return event.TickAt(float64(nanos) / float64(time.Second)) }
