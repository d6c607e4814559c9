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
	m := into.Even()
	base = base.Even()
	edited = edited.Even()
	phase := func(h Heading) string { return h.Name }
	unit := func(r Row) string { return r.Unit }
	editedPhase := align(base.Phases, edited.Phases, phase)
	ownPhase := align(base.Phases, m.Phases, phase)
	editedRow := align(base.Rows, edited.Rows, unit)
	ownRow := align(base.Rows, m.Rows, unit)
	take := func(own *string, was, now string) {
		if was != now {
			*own = now
		}
	}
	// from gives, for each phase of the result, the edited matrix's, or -1.
	from := slices.Repeat([]int{-1}, len(m.Phases))
	for j, was := range base.Phases {
		e, own := editedPhase[j], ownPhase[j]
		if e >= 0 && own >= 0 {
			take(&m.Phases[own].Name, was.Name, edited.Phases[e].Name)
			take(&m.Phases[own].Starts, was.Starts, edited.Phases[e].Starts)
			from[own] = e
		}
	}
	for own := len(m.Phases) - 1; own >= 0; own-- {
		if from[own] < 0 && slices.Contains(ownPhase, own) {
			m.RemovePhase(own)
			from = slices.Delete(from, own, own+1)
		}
	}
	for e, heading := range edited.Phases {
		at := min(e, len(m.Phases))
		if !slices.Contains(editedPhase, e) {
			m.AddPhase(at, heading)
			from = slices.Insert(from, at, e)
		}
	}
	mergeRow := func(own *Row, was, now Row) {
		take(&own.Unit, was.Unit, now.Unit)
		take(&own.MadeOf, was.MadeOf, now.MadeOf)
		for j, e := range from {
			before := slices.Index(editedPhase, e)
			if e >= 0 && before >= 0 {
				take(&own.Cells[j], was.Cells[before], now.Cells[e])
			} else if e >= 0 {
				own.Cells[j] = now.Cells[e]
			}
		}
	}
	var kept []Row
	for own, row := range m.Rows {
		i := slices.Index(ownRow, own)
		if i >= 0 && editedRow[i] >= 0 {
			mergeRow(&row, base.Rows[i], edited.Rows[editedRow[i]])
		}
		if i < 0 || editedRow[i] >= 0 {
			kept = append(kept, row)
		}
	}
	for e, now := range edited.Rows {
		row := Row{Cells: make([]string, len(m.Phases))}
		if !slices.Contains(editedRow, e) {
			mergeRow(&row, Row{Cells: make([]string, len(base.Phases))}, now)
			kept = slices.Insert(kept, min(e, len(kept)), row)
		}
	}
	m.Rows, m.Graphics = kept, mergeGraphics(m.Graphics, base.Graphics, edited.Graphics)
	return m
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

// align returns where each of some rows or phases has got to in a later list, or -1. One that has gone while a stranger has its place was renamed.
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
