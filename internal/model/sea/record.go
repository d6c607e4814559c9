package sea

import (
	"errors"
	"fmt"

	"hotwash/internal/base/geom"
)

// Record is a ship's motion as it was recorded. Its time runs from its first row.
type Record struct {
	file    string
	times   axis
	motions []Motion
}

// ReadRecord reads a table with columns for the time t and the six motions. Velocities and accelerations that have no
// column are found by finite differences.
func ReadRecord(file string, data []byte) (*Record, error) {
	s, err := readSheet(file, data, append([]string{"t"}, Names[:]...)...)
	if err != nil {
		return nil, err
	}
	r := &Record{file: file, motions: make([]Motion, len(s.Rows))}
	r.times, err = s.numbers(column{"t", -1e10, 1e10})
	if err != nil {
		return nil, err
	}
	if len(r.times) < 2 {
		return nil, s.fault(s.header, errors.New("a record needs at least two rows"))
	}
	for i := 1; i < len(r.times); i++ {
		if r.times[i]-r.times[i-1] < 1e-4 {
			return nil, s.fault(s.Rows[i], fmt.Errorf("t is %g, which is not after the row before", r.times[i]))
		}
	}
	// read fills one field of every motion from a column of the file. If the column is missing, it uses the rate of
	// change of the values in of, unless those are nil.
	read := func(c column, of []float64, into func(*Motion) *float64) (values []float64) {
		switch {
		case err != nil:
		case s.find(c.name) >= 0:
			values, err = s.numbers(c)
		case of != nil:
			values = r.rates(of)
		}
		for i, v := range values {
			*into(&r.motions[i]) = v
		}
		return values
	}
	read(column{"wave", -100, 100}, nil, func(m *Motion) *float64 { return &m.WaveM })
	for i, name := range Names {
		most := 100.0
		if i >= Roll {
			most = 1.5 // in radians, so that a column in degrees is refused
		}
		pos := read(column{name, -most, most}, nil, func(m *Motion) *float64 { return &m.Pos[i] })
		vel := read(column{name + "_vel", -100, 100}, pos, func(m *Motion) *float64 { return &m.Vel[i] })
		read(column{name + "_acc", -100, 100}, vel, func(m *Motion) *float64 { return &m.Acc[i] })
	}
	return r, err
}

func (r *Record) rates(values []float64) []float64 {
	rates := make([]float64, len(values))
	for i := range rates {
		before := max(0, i-1)
		after := min(i+1, len(values)-1)
		rates[i] = (values[after] - values[before]) / (r.times[after] - r.times[before])
	}
	return rates
}

// Seconds returns how long the record lasts.
func (r *Record) Seconds() float64 { return r.times.last() - r.times[0] }

// CheckLength returns an error if the record is shorter than the given time.
func (r *Record) CheckLength(seconds float64) error {
	if seconds > r.Seconds()+1e-6 {
		return fmt.Errorf("%s: the record lasts %g s, and %g s are needed", r.file, r.Seconds(), seconds)
	}
	return nil
}

// At returns the motion at a time. Between two rows, positions follow a cubic Hermite curve, and the rest is
// interpolated linearly.
func (r *Record) At(t float64) (m Motion) {
	at, s := r.times.around(r.times[0] + t)
	a := &r.motions[at[0]]
	b := &r.motions[at[1]]
	step := r.times[at[1]] - r.times[at[0]]
	m.WaveM = geom.Lerp(a.WaveM, b.WaveM, s)
	for i := range freedoms {
		gap := b.Pos[i] - a.Pos[i]
		bow := geom.Lerp(geom.Mul(a.Vel[i], step)-gap, gap-geom.Mul(b.Vel[i], step), s)
		m.Pos[i] = geom.Lerp(a.Pos[i], b.Pos[i], s) + geom.Mul(s*(1-s), bow)
		m.Vel[i] = geom.Lerp(a.Vel[i], b.Vel[i], s)
		m.Acc[i] = geom.Lerp(a.Acc[i], b.Acc[i], s)
	}
	return m
}
