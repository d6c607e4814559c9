package scenario

import (
	"errors"
	"fmt"
	"slices"

	"hotwash/assets"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// Papers is all of a mission that one side may know, which is enough to plan it.
// It calls that side blue, whichever it is.
type Papers struct {
	Brief
	Forces    []ForceRow `json:"forces"`
	Batteries []Battery  `json:"batteries,omitempty"`
	// Doctrine holds the task files, Values the table of game values, and Changes the mission's changes to that.
	Doctrine []Source `json:"task_sources"`
	Values   Source   `json:"values"`
	Changes  []Value  `json:"changed_values,omitempty"`
}

// ForceRow is a Force without its links to the map and the catalog.
type ForceRow struct {
	Kind    ForceKind `json:"kind"`
	Name    string    `json:"name"`
	At      Location  `json:"at"`
	Size    int       `json:"size,omitempty"`
	Carries []string  `json:"carries,omitempty"`
	Aboard  string    `json:"aboard,omitempty"`
	// Type names a vehicle's platform, or the type of a Unit.
	Type    string `json:"type,omitempty"`
	Seats   int    `json:"seats,omitempty"`
	PartOf  string `json:"part_of,omitempty"`
	FlownBy string `json:"flown_by,omitempty"`
}

const opponentsMission = "You command the opposing force. " +
	"The matrix holds the plan that the mission's author wrote for it, which you may change."

// Papers returns a side's, without the doctrine.
func (s *Scenario) Papers(side event.Side) Papers {
	p := Papers{Brief: s.Brief, Values: ValuesTable(), Changes: s.Changes}
	p.Lesson = ""
	p.Objectives = s.ObjectivesAfter(nil)
	p.Map = s.Map.AsToldTo(side)
	p.Batteries = s.Sides[side].Batteries
	p.Hints = nil
	p.Findings = nil
	p.OwnFindings = false
	if side == event.Red {
		p.Suspected = nil
		p.Sketch = nil
		p.Objectives = nil
		p.Officer = nil
		p.Paragraphs = []Paragraph{{Heading: "Mission", Text: opponentsMission}}
	}

	for _, f := range s.Forces {
		if f.Side == side {
			p.Forces = append(p.Forces, rowOf(f))
		}
	}
	return p
}

// ValuesTable returns the built-in table of game values, as papers and recordings carry it.
func ValuesTable() Source { return Source{Name: "values.csv", Text: assets.Values()} }

func rowOf(f Force) ForceRow {
	row := ForceRow{
		Kind:    f.Kind,
		Name:    f.Name,
		At:      Location{Name: f.Place.Name, At: f.Place.At.Vec},
		Size:    f.Size,
		Carries: f.Carries,
		Aboard:  f.Aboard,
		Seats:   f.Seats,
		PartOf:  f.PartOf,
		FlownBy: f.FlownBy,
	}
	switch f.Kind {
	case Vehicle:
		row.Type = f.Platform.Name
	case Unit:
		row.Type = f.Type.Name
	}
	return row
}

// Scenario returns the mission as far as the papers tell it. They must have a catalog.
func (p Papers) Scenario() (*Scenario, error) {
	if p.Map == nil {
		return nil, errors.New("the papers have no map")
	}
	if err := errors.Join(p.Map.Prepare(), p.Catalog.Check()); err != nil {
		return nil, err
	}
	s := &Scenario{Brief: p.Brief, Values: catalog.UsualValues(), Changes: p.Changes}
	s.Sides = map[event.Side]Side{event.Blue: {Batteries: p.Batteries}}

	figures := s.Values.Figures()
	for _, change := range p.Changes {
		figure, inTable := figures[change.Name] // the others are in the catalog already
		if !inTable {
			continue
		}
		if err := figure.Set(change.Name, change.Value); err != nil {
			return nil, err
		}
	}

	for _, row := range p.Forces {
		f, err := s.forceOf(row)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", row.Name, err)
		}
		s.Forces = append(s.Forces, f)
	}
	return s, nil
}

// MostInAForce bounds the size of a force.
const MostInAForce = 500

func (s *Scenario) forceOf(row ForceRow) (Force, error) {
	f := Force{
		Kind:    row.Kind,
		Side:    event.Blue,
		Name:    row.Name,
		Size:    max(0, min(row.Size, MostInAForce)),
		Carries: row.Carries,
		Aboard:  row.Aboard,
		Seats:   row.Seats,
		PartOf:  row.PartOf,
		FlownBy: row.FlownBy,
	}
	switch row.Kind {
	case Vehicle:
		f.Platform = s.Catalog.Platform(row.Type)
	case Unit:
		f.Type = s.Catalog.UnitType(row.Type)
	default:
		f.Type = s.Catalog.Shorthand(string(row.Kind))
	}
	if f.Platform == nil && f.Type == nil {
		return f, errors.New("its type is not in the catalog")
	}

	if i := slices.IndexFunc(s.Map.Ships, func(ship *terrain.Ship) bool { return ship.Name == f.Name }); i >= 0 {
		f.Ship = s.Map.Ships[i]
	}
	var err error
	f.Place, err = row.At.On(s.Map)
	atSea := f.Ship != nil || err != nil && f.Platform != nil
	if atSea { // which may be off the map
		f.Place = terrain.Point(row.At.At.On(geom.Ground), f.Name)
		return f, nil
	}
	return f, err
}
