package order

import "slices"

// Even gives every row a cell for each phase, as a matrix from elsewhere may not have.
func (m Matrix) Even() Matrix {
	m = m.Clone()
	for i, row := range m.Rows {
		m.Rows[i].Cells = append(row.Cells, make([]string, len(m.Phases))...)[:len(m.Phases)]
	}
	return m
}

// Merge makes in one matrix the edits that turned a base into another. Where both changed a cell, the edit wins.
func Merge(into, base, edited Matrix) Matrix {
	m := merging{result: into.Even(), base: base.Even(), edited: edited.Even()}
	m.mergePhases()
	m.mergeRows()
	m.result.Graphics = mergeGraphics(m.result.Graphics, m.base.Graphics, m.edited.Graphics)
	return m.result
}

// merging is one call of Merge. In its lists, -1 stands for a phase that has no counterpart.
type merging struct {
	result, base, edited Matrix
	// editedPhase gives the edited matrix's phase for each of the base's, and source does so for each of the result's.
	editedPhase, source []int
}

// takeEdit changes a text if the edit has.
func takeEdit(own *string, was, now string) {
	if was != now {
		*own = now
	}
}

func (m *merging) mergePhases() {
	name := func(h Heading) string { return h.Name }
	m.editedPhase = align(m.base.Phases, m.edited.Phases, name)
	ownPhase := align(m.base.Phases, m.result.Phases, name)

	m.source = slices.Repeat([]int{-1}, len(m.result.Phases))
	for i, was := range m.base.Phases {
		e, own := m.editedPhase[i], ownPhase[i]
		if e >= 0 && own >= 0 {
			takeEdit(&m.result.Phases[own].Name, was.Name, m.edited.Phases[e].Name)
			takeEdit(&m.result.Phases[own].Starts, was.Starts, m.edited.Phases[e].Starts)
			m.source[own] = e
		}
	}

	for own := len(m.result.Phases) - 1; own >= 0; own-- {
		wasRemoved := m.source[own] < 0 && slices.Contains(ownPhase, own)
		if wasRemoved {
			m.result.RemovePhase(own)
			m.source = slices.Delete(m.source, own, own+1)
		}
	}

	for e, heading := range m.edited.Phases {
		if wasAdded := !slices.Contains(m.editedPhase, e); wasAdded {
			at := min(e, len(m.result.Phases))
			m.result.AddPhase(at, heading)
			m.source = slices.Insert(m.source, at, e)
		}
	}
}

func (m *merging) mergeRows() {
	unit := func(r Row) string { return r.Unit }
	editedRow := align(m.base.Rows, m.edited.Rows, unit)
	ownRow := align(m.base.Rows, m.result.Rows, unit)

	var kept []Row
	for own, row := range m.result.Rows {
		i := slices.Index(ownRow, own)
		switch {
		case i < 0: // the edit knows nothing of it
			kept = append(kept, row)
		case editedRow[i] >= 0:
			kept = append(kept, m.mergeRow(row, m.base.Rows[i], m.edited.Rows[editedRow[i]]))
		}
	}

	blank := func(phases []Heading) Row { return Row{Cells: make([]string, len(phases))} }
	for e, now := range m.edited.Rows {
		if wasAdded := !slices.Contains(editedRow, e); wasAdded {
			kept = slices.Insert(kept, min(e, len(kept)), m.mergeRow(blank(m.result.Phases), blank(m.base.Phases), now))
		}
	}
	m.result.Rows = kept
}

func (m *merging) mergeRow(own, was, now Row) Row {
	takeEdit(&own.Unit, was.Unit, now.Unit)
	takeEdit(&own.MadeOf, was.MadeOf, now.MadeOf)
	for phase, e := range m.source {
		if e < 0 {
			continue
		}
		if before := slices.Index(m.editedPhase, e); before >= 0 {
			takeEdit(&own.Cells[phase], was.Cells[before], now.Cells[e])
		} else {
			own.Cells[phase] = now.Cells[e]
		}
	}
	return own
}

func mergeGraphics(into, base, edited []Graphic) []Graphic {
	has := func(all []Graphic, g Graphic) bool {
		return slices.ContainsFunc(all, func(o Graphic) bool {
			return o.Name == g.Name && o.Kind == g.Kind && o.Where == g.Where
		})
	}
	into = slices.DeleteFunc(into, func(g Graphic) bool { return has(base, g) && !has(edited, g) })
	for _, g := range edited {
		if !has(base, g) && !has(into, g) {
			into = append(into, g)
		}
	}
	return into
}

// align returns where each of some rows or phases has got to in a later list, or -1. One that has gone while a stranger
// has its place was renamed.
func align[T any](base, later []T, name func(T) string) []int {
	places := slices.Repeat([]int{-1}, len(base))
	for i, was := range base {
		for j, now := range later {
			if places[i] < 0 && name(now) == name(was) && !slices.Contains(places, j) {
				places[i] = j
			}
		}
	}
	for i := range places {
		if places[i] < 0 && len(later) == len(base) && !slices.Contains(places, i) {
			places[i] = i
		}
	}
	return places
}

// AddPhase inserts an empty column.
func (m *Matrix) AddPhase(at int, h Heading) {
	m.Phases = slices.Insert(m.Phases, at, h)
	for i := range m.Rows {
		m.Rows[i].Cells = slices.Insert(m.Rows[i].Cells, at, "")
	}
}

// RemovePhase removes a column.
func (m *Matrix) RemovePhase(at int) {
	m.Phases = slices.Delete(m.Phases, at, at+1)
	for i := range m.Rows {
		m.Rows[i].Cells = slices.Delete(m.Rows[i].Cells, at, at+1)
	}
}
