// Package event defines what a run is made of: events, each naming its cause,
// and frames, which say where everyone is.
package event

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
)

// Identifiers start at 1. Zero means none, and is null in JSON.
type (
	// ID identifies an event. Ids rise with time.
	ID int32
	// EntityID identifies a person or a vehicle.
	EntityID int32
	// UnitID identifies a unit.
	UnitID int32
	// TaskID identifies a task.
	TaskID int32
)

// First is the id of the mission event, with which every run begins.
const First ID = 1

// MarshalJSON writes none as null.
func (id ID) MarshalJSON() ([]byte, error) { return idJSON(int32(id)), nil }

// MarshalJSON writes none as null.
func (id EntityID) MarshalJSON() ([]byte, error) { return idJSON(int32(id)), nil }

// MarshalJSON writes none as null.
func (id UnitID) MarshalJSON() ([]byte, error) { return idJSON(int32(id)), nil }

// MarshalJSON writes none as null.
func (id TaskID) MarshalJSON() ([]byte, error) { return idJSON(int32(id)), nil }

func idJSON(id int32) []byte {
	if id == 0 {
		return []byte("null")
	}
	return strconv.AppendInt(nil, int64(id), 10)
}

// Event is one thing that happened. It never changes once it is logged.
type Event struct {
	ID   ID
	Tick Tick
	// Cause is the earlier event that brought this one about. Only the mission
	// and orders from a person or a plan have none.
	Cause ID
	// Evidence lists other earlier events that bore on it.
	Evidence []ID
	Body     Body
}

// Body is the part of an event that depends on its type. Each type declares its name, who learns of it and how it is
// worded. The linter checks that a switch on a Body has every type, or a default.
//
//sumtype:decl
type Body interface {
	Type() string
	audience() Audience
	describe(Narrator) string
}

// BodyOrNil returns the body of an event that may be nil.
func (e *Event) BodyOrNil() Body {
	if e == nil {
		return nil
	}
	return e.Body
}

// Log takes events as they happen and gives each its id.
type Log interface {
	Add(body Body, cause ID, evidence ...ID) ID
}

// Foreign is the body of an event whose type this version does not know.
type Foreign struct {
	Name string `json:"-"`
}

// Type returns the name that the event was recorded under.
func (f *Foreign) Type() string { return f.Name }

type envelope struct {
	ID       ID      `json:"id"`
	T        float64 `json:"t"`
	Type     string  `json:"type"`
	Cause    ID      `json:"cause"`
	Evidence []ID    `json:"evidence,omitempty"`
}

// MarshalJSON writes the event as one flat object.
func (e Event) MarshalJSON() ([]byte, error) {
	head, err := json.Marshal(envelope{
		ID:       e.ID,
		T:        e.Tick.Seconds(),
		Type:     e.Body.Type(),
		Cause:    e.Cause,
		Evidence: e.Evidence,
	})
	if err != nil {
		return nil, err
	}
	body, err := json.Marshal(e.Body)
	if err != nil || bytes.Equal(body, []byte("{}")) {
		return head, err
	}
	head[len(head)-1] = ','
	return append(head, body[1:]...), nil
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (e *Event) UnmarshalJSON(data []byte) error {
	var head envelope
	if err := json.Unmarshal(headOf(data), &head); err != nil {
		return err
	}
	*e = Event{ID: head.ID, Tick: TickAt(head.T), Cause: head.Cause, Evidence: head.Evidence, Body: newBody(head.Type)}
	err := json.Unmarshal(data, e.Body)
	if err != nil {
		return fmt.Errorf("event %d (%s): %w", head.ID, head.Type, err)
	}
	if d, decided := e.Body.(*Decision); decided {
		d.compact()
	}
	return nil
}

// HasType reports whether an event, as MarshalJSON wrote it, is of one of some types.
func HasType(data []byte, types []string) bool {
	_, rest, _ := bytes.Cut(data, []byte(`,"type":"`))
	name, _, _ := bytes.Cut(rest, []byte(`"`))
	return slices.ContainsFunc(types, func(t string) bool { return t == string(name) })
}

// headOf returns an event's envelope alone if it comes first, as MarshalJSON writes it, which saves reading the body
// twice.
func headOf(data []byte) []byte {
	rest := data
	for _, key := range [...]string{`{"id":`, `,"t":`, `,"type":`, `,"cause":`} {
		value, found := bytes.CutPrefix(rest, []byte(key))
		end := bytes.IndexAny(value, `,\{[`)
		if !found || end < 0 || value[end] != ',' {
			return data
		}
		rest = value[end:]
	}
	if bytes.HasPrefix(rest, []byte(`,"evidence":[`)) {
		rest = rest[bytes.IndexByte(rest, ']')+1:]
	} else if bytes.Contains(rest, []byte(`"evidence"`)) {
		return data
	}
	return append(slices.Clip(data[:len(data)-len(rest)]), '}')
}

var bodies = map[string]func() Body{}

func register[T any, P interface {
	*T
	Body
}]() {
	bodies[P(new(T)).Type()] = func() Body { return P(new(T)) }
}

func newBody(name string) Body {
	if create, ok := bodies[name]; ok {
		return create()
	}
	return &Foreign{name}
}

func init() {
	register[Mission]()
	register[Order]()
	register[Phase]()
	register[Radio]()
	register[Objective]()
	register[Trigger]()
	register[End]()
	register[EntityCreated]()
	register[Fire]()
	register[Casualty]()
	register[Contact]()
	register[RoomEntered]()
	register[UnitCreated]()
	register[UnitUpdated]()
	register[TaskCreated]()
	register[TaskUpdated]()
	register[Route]()
	register[Decision]()
	register[Mount]()
	register[Dismount]()
	register[Damage]()
	register[Flag]()
	register[Launch]()
	register[Detonation]()
	register[Ammunition]()
	register[Aid]()
	register[Surrender]()
	register[Door]()
	register[Report]()
	register[Dice]()
	register[Sea]()
	register[Mark]()
	register[Recovery]()
	register[Transfer]()
	register[Weather]()
	register[Jam]()
	register[Bookmark]()
	register[Estimate]()
	register[Outside]()
	register[FireMission]()
	register[Dig]()
	register[ObstacleFound]()
	register[ObstacleLaid]()
	register[Lane]()
	register[Takeover]()
	register[Escort]()
}

// Is reports whether an event has a body of some type. It is false for no event.
func Is[B Body](e *Event) bool {
	if e == nil {
		return false
	}
	_, is := e.Body.(B)
	return is
}
