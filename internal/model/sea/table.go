package sea

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
)

// Table is a ship's response as it was computed or measured, at every combination of some frequencies, angles and
// speeds.
type Table struct {
	file                        string
	frequencies, angles, speeds axis
	entries                     [][freedoms]entry
}

// entry is one response in a table. Amplitude and phase are kept apart, so that interpolation does not shrink the
// amplitude where the phase changes fast. line is its line in the file.
type entry struct {
	amplitude float64
	phase     Phasor
	line      int
}

// axis is the sorted values that a table has along one of its dimensions.
type axis []float64

func axisOf(values []float64) axis { return slices.Compact(slices.Sorted(slices.Values(values))) }

func (a axis) last() float64 { return a[len(a)-1] }

// around returns the indexes of the two values that x lies between, and its share of the way from the first to the
// second. Beyond either end, both indexes are that of the end.
func (a axis) around(x float64) (at [2]int, share float64) {
	i := sort.SearchFloat64s(a, x)
	if i == 0 || i == len(a) {
		i = min(i, len(a)-1)
		return [2]int{i, i}, 0
	}
	return [2]int{i - 1, i}, (x - a[i-1]) / (a[i] - a[i-1])
}

func (t *Table) cell(frequency, angle, speed int) int {
	return (speed*len(t.angles)+angle)*len(t.frequencies) + frequency
}

// ReadTable reads a response table. Its axes are x aft, y to starboard and z up.
func ReadTable(file string, data []byte) (*Table, error) {
	s, err := readSheet(file, data, "omega_rad_s", "heading_deg", "speed_m_s", "dof", "amplitude", "phase_deg")
	if err != nil {
		return nil, err
	}
	var frequencies, angles, speeds, amplitudes, phases []float64
	columns := []struct {
		column
		into *[]float64
	}{
		{column{"omega_rad_s", 0, 100}, &frequencies},
		{column{"heading_deg", 0, 360}, &angles},
		{column{"speed_m_s", 0, 50}, &speeds},
		{column{"amplitude", 0, 1000}, &amplitudes},
		{column{"phase_deg", -1080, 1080}, &phases},
	}
	for _, c := range columns {
		*c.into, err = s.numbers(c.column)
		if err != nil {
			return nil, err
		}
	}

	t := &Table{file: file, frequencies: axisOf(frequencies), angles: axisOf(angles), speeds: axisOf(speeds)}
	if len(t.frequencies) < 2 {
		return nil, s.fault(s.header, errors.New("a table needs rows for at least two frequencies"))
	}
	filled := map[int]*[freedoms]entry{}
	motions := s.find("dof")
	for i, row := range s.Rows {
		motion := slices.IndexFunc(Names[:], func(name string) bool { return text.Same(name, row.Cell(motions)) })
		if motion < 0 {
			return nil, s.fault(row, text.Unknown("motion", row.Cell(motions), Names[:]))
		}
		cell := t.cell(
			sort.SearchFloat64s(t.frequencies, frequencies[i]),
			sort.SearchFloat64s(t.angles, angles[i]),
			sort.SearchFloat64s(t.speeds, speeds[i]),
		)
		if filled[cell] == nil {
			filled[cell] = new([freedoms]entry)
		}
		if first := filled[cell][motion].line; first != 0 {
			return nil, s.fault(row, fmt.Errorf("it repeats line %d: %s", first, t.describe(cell, motion)))
		}
		sin, cos := geom.SinCos(phases[i] / geom.Degrees)
		filled[cell][motion] = entry{
			amplitude: amplitudes[i],
			phase:     Phasor{Re: cos, Im: sin}.scale(axesReversed[motion]),
			line:      row.Line,
		}
	}
	return t, t.fill(filled, s.header.Line)
}

// axesReversed holds the sign that each motion takes when the file's axes (x aft) are converted to the ship's (x
// ahead). mirrored holds the sign that each takes when the waves come from the other side.
var (
	axesReversed = [freedoms]float64{-1, -1, 1, -1, -1, 1}
	mirrored     = [freedoms]float64{1, -1, 1, -1, 1, -1}
)

// fill copies the entries into the table in order. If one is missing, its error names that entry and the line that it
// should follow.
func (t *Table) fill(filled map[int]*[freedoms]entry, line int) error {
	for cell := range len(t.frequencies) * len(t.angles) * len(t.speeds) {
		for motion := range freedoms {
			if filled[cell] == nil || filled[cell][motion].line == 0 {
				return fmt.Errorf(
					"%s:%d: the table has a gap after this row: there is no %s",
					t.file,
					line,
					t.describe(cell, motion),
				)
			}
			line = filled[cell][motion].line
		}
		t.entries = append(t.entries, *filled[cell])
	}
	return nil
}

func (t *Table) describe(cell, motion int) string {
	rest := cell / len(t.frequencies)
	return fmt.Sprintf(
		"%s at %g rad/s, heading %g and %g m/s",
		Names[motion],
		t.frequencies[cell%len(t.frequencies)],
		t.angles[rest%len(t.angles)],
		t.speeds[rest/len(t.angles)],
	)
}

// side returns the angle to look up, and whether it is the mirror image of the one asked for.
func (t *Table) side(angleDeg float64) (float64, bool) {
	outside := func(deg float64) float64 { return max(t.angles[0]-deg, deg-t.angles.last(), 0) }
	if outside(360-angleDeg) < outside(angleDeg) {
		return 360 - angleDeg, true
	}
	return angleDeg, false
}

// At implements Response by trilinear interpolation. A wave shorter than any in the table causes no motion, and a wave
// longer than any is treated as the longest.
func (t *Table) At(frequency, angleDeg, speedMps float64) (r [freedoms]Phasor) {
	if frequency > t.frequencies.last() {
		return r
	}
	angleDeg, mirror := t.side(angleDeg)
	var at [3][2]int
	var shares [3]float64
	at[0], shares[0] = t.frequencies.around(frequency)
	at[1], shares[1] = t.angles.around(angleDeg)
	at[2], shares[2] = t.speeds.around(speedMps)
	var amplitudes [freedoms]float64
	// Each bit of corner picks the lower or the upper neighbour along one of the three axes.
	for corner := range 8 {
		weight := 1.0
		for side, share := range shares {
			weight *= [2]float64{1 - share, share}[corner>>side&1]
		}
		for i, e := range &t.entries[t.cell(at[0][corner&1], at[1][corner>>1&1], at[2][corner>>2])] {
			amplitudes[i] += geom.Mul(weight, e.amplitude)
			r[i] = r[i].plus(e.phase, weight*e.amplitude)
		}
	}
	for i, p := range r {
		if mirror {
			amplitudes[i] *= mirrored[i]
		}
		if size := p.Amplitude(); size > 0 {
			r[i] = p.scale(amplitudes[i] / size)
		}
	}
	return r
}

// Knots returns the least and the greatest speed that the table has.
func (t *Table) Knots() (least, most float64) {
	return t.speeds[0] / geom.Knot, t.speeds.last() / geom.Knot
}

// CheckSpeed refuses a speed that is outside the table, by more than its figures' rounding.
func (t *Table) CheckSpeed(knots float64) error {
	const slack = 0.02
	least, most := t.Knots()
	switch {
	case knots >= least-slack && knots <= most+slack:
		return nil
	case least == most:
		return fmt.Errorf(
			"%s: a speed of %g knots is outside the table, which has only %.3g knots",
			t.file,
			knots,
			least,
		)
	default:
		return fmt.Errorf(
			"%s: a speed of %g knots is outside the table, which runs from %.3g to %.3g knots",
			t.file,
			knots,
			least,
			most,
		)
	}
}

// CheckAngle refuses an angle to the waves that is outside the table, on either side of the ship.
func (t *Table) CheckAngle(angleDeg float64) error {
	const slack = 1e-3
	for _, side := range [...]float64{angleDeg, 360 - angleDeg} {
		if side >= t.angles[0]-slack && side <= t.angles.last()+slack {
			return nil
		}
	}
	return fmt.Errorf(
		"%s: a heading of %.4g to the waves is outside the table, which runs from %g to %g",
		t.file,
		angleDeg,
		t.angles[0],
		t.angles.last(),
	)
}

// Check refuses a course and speed on which any wave of a sea falls outside the table.
// It returns the share of the sea's energy that is at frequencies which the table lacks.
func (t *Table) Check(s *Surface, headingDeg, knots float64) (outside float64, err error) {
	all := 0.0
	for w := range s.Waves(0) {
		if err := t.CheckAngle(w.angleTo(headingDeg)); err != nil {
			return 0, err
		}
		energy := geom.Mul(w.AmplitudeM, w.AmplitudeM)
		all += energy
		if w.Frequency < t.frequencies[0] || w.Frequency > t.frequencies.last() {
			outside += energy
		}
	}
	return outside / max(all, 1e-12), t.CheckSpeed(knots)
}
