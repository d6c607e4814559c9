package order

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTwoPeoplesEditsBothSurvive(t *testing.T) {
	base := Matrix{
		Phases: []Heading{{Name: "One"}, {Name: "Two"}},
		Rows:   []Row{{Unit: "A", Cells: []string{"a1", "a2"}}, {Unit: "B", Cells: []string{"b1", "b2"}}},
	}
	fill := func(m *Matrix) { m.Rows[1].Cells[1] = "mine" }
	for want, theirs := range map[string]func(*Matrix){
		"A theirs,a2 B b1,mine": func(m *Matrix) { m.Rows[0].Cells[0] = "theirs" },
		"A a1,a2 B b1,mine":     func(m *Matrix) { m.Phases[1].Name = "Renamed" },
		"A ,a1,a2 B ,b1,mine":   func(m *Matrix) { m.AddPhase(0, Heading{Name: "Before"}) },
		"A a2 B mine":           func(m *Matrix) { m.RemovePhase(0) },
		"A a1 B b1":             func(m *Matrix) { m.RemovePhase(1) },
		"B b1,mine":             func(m *Matrix) { m.Rows = m.Rows[1:] },
		"C c, A a1,a2 B b1,mine": func(m *Matrix) {
			m.Rows = append([]Row{{Unit: "C", Cells: []string{"c"}}}, m.Rows...)
		},
	} {
		one := base.Clone()
		other := base.Clone()
		fill(&one)
		theirs(&other)
		for _, merged := range []Matrix{Merge(other, base, one), Merge(one, base, other)} {
			var rows []string
			for _, r := range merged.Rows {
				rows = append(rows, r.Unit, strings.Join(r.Cells, ","))
			}
			assert.Equal(t, want, strings.Join(rows, " "))
			assert.Equal(t, other.Phases, merged.Phases)
		}
	}
}
