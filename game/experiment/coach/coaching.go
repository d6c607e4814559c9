package coach

import (
	"cmp"
	"fmt"

	"hotwash/explain"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
)

// Coaching is all that the coach has to say of a run.
type Coaching struct {
	// Result says how the run ended and what it cost, and Verdict how much of that was luck.
	Result  string `json:"result"`
	Verdict string `json:"verdict,omitempty"`

	Curve   []Point  `json:"curve"`
	Lessons []Lesson `json:"lessons"`
	// Turns lists the falls of the curve that no lesson is about.
	Turns []Turn `json:"turns"`
	// Harm holds the findings about civilians and prisoners, which are reported whatever else is.
	Harm     []explain.Finding `json:"harm"`
	Findings []explain.Finding `json:"findings"`

	// Untested says why the run cannot be played again. It then has only its findings.
	Untested string `json:"untested,omitempty"`
	// Stopped is set if the coach was cut short.
	Stopped bool `json:"stopped,omitempty"`
}

// Advice returns the coaching as a question of advice is answered. It reports false if nothing could be tested.
func (c Coaching) Advice() (a explain.Advice, isTested bool) {
	a.Luck = c.Verdict
	for _, l := range c.Lessons {
		if l.isPraise() {
			a.Sustain = append(a.Sustain, l.Text)
		} else {
			a.Improve = append(a.Improve, l.Text)
		}
	}
	return a, c.Untested == ""
}

// Point is the chance of success at one time, with the orders that had been given by then. Low and High bound it with
// nine chances in ten.
type Point struct {
	T      float64 `json:"t"`
	Chance float64 `json:"chance"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`

	// worth is the mean of its games, which counts their cost too.
	worth float64
}

// Turn is a fall in the chance of success.
type Turn struct {
	T    float64 `json:"t"`
	Text string  `json:"text"`
}

// Grade is how much a decision mattered.
type Grade string

// The grades.
const (
	Inaccuracy Grade = "inaccuracy"
	Mistake    Grade = "mistake"
	Blunder    Grade = "blunder"
	Good       Grade = "good"
)

// Lesson is one decision, with a better choice that has been tested. For a Good one, Before is how things go without
// the decision, and there is no choice to play.
type Lesson struct {
	Name     string     `json:"name"`
	Grade    Grade      `json:"grade"`
	T        float64    `json:"t"`
	Text     string     `json:"text"`
	Evidence []event.ID `json:"evidence"`
	Runs     int        `json:"runs"`
	Before   Figures    `json:"before"`
	After    Figures    `json:"after"`
	// Plan and Orders name the better choice's files, once they have been saved.
	Plan     string     `json:"plan,omitempty"`
	Orders   string     `json:"orders,omitempty"`
	Withdraw []event.ID `json:"withdraw,omitzero"`

	// Matrix is the better plan, and is nil for a lesson about a later moment. Said holds the orders that go with it.
	Matrix *order.Matrix `json:"-"`
	Said   []order.Timed `json:"-"`

	// gain is in wins, as comparison.gain is. shown is set if the run has a finding of the lesson's name.
	gain  float64
	shown bool
}

// Figures is how a choice did. Wins is a share, and the others are means.
type Figures struct {
	Wins       float64 `json:"wins"`
	Casualties float64 `json:"casualties"`
	Killed     float64 `json:"killed"`
	Vehicles   float64 `json:"vehicles_lost,omitempty"`
}

// Heading gives a lesson's name, with its grade and the moment that it is about.
func (l Lesson) Heading() string {
	when := "in the plan"
	if l.T > 0 || l.Withdraw != nil {
		when = "at " + l.at().String()
	}
	return fmt.Sprintf("%s (%s, %s)", l.Name, l.Grade, when)
}

func (l Lesson) at() event.Tick { return event.TickAt(l.T) }

func (l Lesson) isPraise() bool { return l.Grade == Good }

// rank puts the costliest fault highest, and any praise below the least.
func (l Lesson) rank() float64 {
	if l.isPraise() {
		return -1 / l.gain
	}
	return l.gain
}

// OrdersCells lays the better choice's orders out as their file has them.
func (l Lesson) OrdersCells() [][]string {
	rows := [][]string{{"Time", "Unit", "Order"}}
	for _, o := range l.Said {
		row := []string{"H+" + o.At.String(), cmp.Or(o.Unit, "All"), o.Text}
		if o.Action != "" {
			row[1], row[2] = "Instructor", o.Action
		}
		rows = append(rows, row)
	}
	return rows
}

// OrdersTable is OrdersCells as the file would be read.
func (l Lesson) OrdersTable() *table.Table {
	t := &table.Table{File: "the coach's orders"}
	for i, row := range l.OrdersCells() {
		t.Add(i+1, row)
	}
	return t
}
