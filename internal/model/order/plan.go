package order

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
)

// Plan is a matrix that has been read.
type Plan struct {
	Matrix   Matrix
	Phases   []Phase
	Formed   []Formed
	Graphics []Drawn
	// Vocabulary is the side's, with the units, places and go codes that the plan adds.
	Vocabulary *Vocabulary
}

// Phase is one column of the plan.
type Phase struct {
	Name   string
	Starts []Start
	Orders []Addressed
}

// Start is one of the things that can begin a phase.
type Start struct {
	Code  string // on CODE
	Ready bool   // when ready
	// Place is set for "when UNIT reaches PLACE", and with no Unit for "when enemy in PLACE".
	Unit, Place string
	At          event.Tick // at TIME, if it is none of those
}

// Timed reports whether the start is a set time.
func (s Start) Timed() bool { return s.Code == "" && s.Place == "" && !s.Ready }

// Addressed is an order with its unit. Without one it is for the whole side.
type Addressed struct {
	Unit string
	Order
}

// Formed is a unit that is made of others before the start.
type Formed struct {
	Name  string
	Parts []string
}

// Problem is a mistake in one cell of a matrix.
type Problem struct {
	// Row is -1 for the Starts row, and Phase is -1 for the unit's own cells.
	// For a graphic, Row is GraphicRow and Phase its place in the list.
	Row, Phase int
	Cause      error
	in         Matrix
}

// GraphicRow is the row of a problem with a graphic.
const GraphicRow = -9

// ProblemAt returns a problem with a unit's cell in a phase, or with no unit with the phase's start.
func (p *Plan) ProblemAt(unit string, phase int, cause error) Problem {
	return Problem{Row: slices.IndexFunc(p.Matrix.Rows, func(r Row) bool {
		return unit != "" && text.Same(r.Unit, unit)
	}), Phase: phase, Cause: cause, in: p.Matrix}
}

// Cell names the cell in words.
func (p Problem) Cell() string {
	if p.Row == GraphicRow {
		return cmp.Or(p.in.Graphics[p.Phase].Name, graphicHeaders[0])
	}
	name := startsLabel
	if p.Row >= 0 {
		name = p.in.Rows[p.Row].Unit
	}
	if p.Phase >= 0 {
		name += ", " + p.in.Phases[p.Phase].Name
	}
	return name
}

func (p Problem) Error() string {
	line := p.in.StartsLine
	if p.Row >= 0 {
		line = p.in.Rows[p.Row].Line
	} else if p.Row == GraphicRow {
		line = p.in.Graphics[p.Phase].Line
	}
	return fmt.Sprintf("%s:%d: %s: %v", p.in.File, line, text.Printable(p.Cell()), p.Cause)
}

// Problems is every mistake in a matrix.
type Problems []Problem

// Err joins the problems into one error, which is nil if there are none.
func (all Problems) Err() error {
	var errs []error
	for _, p := range all {
		errs = append(errs, p)
	}
	return errors.Join(errs...)
}

// Read reads every cell of a matrix. The plan leaves out those that have problems.
func (v *Vocabulary) Read(m Matrix) (*Plan, Problems) {
	own := *v
	own.Units = slices.Clone(v.Units)
	own.Places = slices.Clone(v.Places)
	own.Codes = nil
	own.Phases = nil
	own.indexed = maps.Clone(v.placesByKey())
	plan := &Plan{Matrix: m, Vocabulary: &own}
	var problems Problems
	note := func(row, phase int, err error) {
		if err != nil {
			problems = append(problems, Problem{row, phase, err, m})
		}
	}
	for i, g := range m.Graphics {
		note(GraphicRow, i, plan.draw(g))
	}
	for i, row := range m.Rows {
		if row.MadeOf != "" {
			note(i, -1, plan.form(row))
		}
	}
	for i, h := range m.Phases {
		note(-1, i, plan.addPhase(h))
	}
	for i, row := range m.Rows {
		unit, err := own.Unit(row.Unit)
		if slices.ContainsFunc(m.Rows[:i], func(r Row) bool { return text.Same(r.Unit, row.Unit) }) {
			err = errors.New("this unit has a row already")
		}
		note(i, -1, err)
		if err != nil {
			continue
		}
		for phase, cell := range row.Cells {
			note(i, phase, plan.addOrder(phase, unit.Text, cell))
		}
	}
	return plan, problems
}

func (p *Plan) addOrder(phase int, unit, cell string) error {
	if cell == "" || text.Same(cell, carryOn) {
		return nil
	}
	o, err := p.Vocabulary.Parse(cell)
	if err == nil {
		p.Phases[phase].Orders = append(p.Phases[phase].Orders, Addressed{unit, o})
	}
	return err
}

var orWord = regexp.MustCompile(`(?i)\s+or\s+`)

// addPhase reads a heading. A phase that does not say when it starts does so when ready.
func (p *Plan) addPhase(h Heading) error {
	p.Phases = append(p.Phases, Phase{Name: h.Name})
	p.Vocabulary.Phases = append(p.Vocabulary.Phases, h.Name)
	phase := &p.Phases[len(p.Phases)-1]
	if h.Starts == "" {
		h.Starts = "when ready"
	}
	for _, text := range orWord.Split(h.Starts, -1) {
		start, err := p.Vocabulary.parseStart(text)
		if err != nil {
			return err
		}
		if start.Code != "" {
			if slices.Contains(p.Vocabulary.Codes, start.Code) {
				return fmt.Errorf("%s starts another phase already", start.Code)
			}
			p.Vocabulary.Codes = append(p.Vocabulary.Codes, start.Code)
		}
		phase.Starts = append(phase.Starts, start)
	}
	return nil
}

var whenThere = regexp.MustCompile(
	`(?i)^when\s+(?:(?:the\s+)?enemy\s+(?:is\s+)?(?:in|at|reaches|crosses)|(.+?)\s+(?:reaches|crosses))\s+(.+)$`,
)

// parseArrival reads a start that waits for a unit, or with none for the enemy, to come to a named place.
func (v *Vocabulary) parseArrival(unit, place string) (start Start, err error) {
	if _, err := v.locate(place); err != nil {
		return start, err
	}
	name, named := v.newParser("").place(place)
	start.Place = name.Text
	if !named {
		return start, fmt.Errorf("a phase waits only at a place with a name; draw a decision point at %s", place)
	}
	if unit != "" {
		name, err = v.Unit(unit)
		start.Unit = name.Text
	}
	return start, err
}

func (v *Vocabulary) parseStart(typed string) (Start, error) {
	arrival := whenThere.FindStringSubmatch(strings.TrimSpace(typed))
	if arrival != nil {
		return v.parseArrival(arrival[1], arrival[2])
	}
	word, rest, _ := strings.Cut(table.Tidy(typed), " ")
	switch {
	case text.Same(typed, "when ready"):
		return Start{Ready: true}, nil
	case text.Same(word, "on") && rest != "":
		return Start{Code: strings.ToUpper(rest)}, nil
	case text.Same(word, "at"):
		at, err := event.ParseTime(rest)
		return Start{At: at}, err
	}

	at, err := event.ParseTime(typed)
	var ambiguous *event.AmbiguousTimeError
	if err == nil || errors.As(err, &ambiguous) {
		return Start{At: at}, err
	}
	const forms = `"at TIME", "on CODE", "when ready", "when UNIT reaches PLACE", "when enemy in PLACE"`
	return Start{}, fmt.Errorf(`cannot read %s; a phase starts %s, or several joined by "or"`, text.Quote(typed), forms)
}

// form reads a Made of cell. The parts keep their names.
func (p *Plan) form(row Row) error {
	v := p.Vocabulary
	_, err := v.Unit(row.Unit)
	if err == nil || row.Unit == "" {
		return errors.New("a unit that is made of others needs a new name")
	}
	v.Units = append(v.Units, Name{Text: row.Unit, Kind: string(event.Platoon)})
	formed := Formed{Name: row.Unit}
	for typed := range strings.SplitSeq(row.MadeOf, "+") {
		part, err := v.Unit(strings.TrimSpace(typed))
		if err != nil {
			return err
		}
		if part.Kind != string(event.Squad) && part.Kind != string(event.Team) {
			return fmt.Errorf("%s is a %s; a new unit is made of squads and teams", part.Text, part.Kind)
		}
		for _, other := range append(slices.Clip(p.Formed), formed) {
			if slices.ContainsFunc(other.Parts, func(name string) bool { return overlap(name, part.Text) }) {
				return fmt.Errorf("%s is part of %s already", part.Text, other.Name)
			}
		}
		formed.Parts = append(formed.Parts, part.Text)
	}
	p.Formed = append(p.Formed, formed)
	return nil
}

// overlap reports whether two units are the same, or one is inside the other.
func overlap(a, b string) bool {
	return strings.HasPrefix(a+"/", b+"/") || strings.HasPrefix(b+"/", a+"/")
}
