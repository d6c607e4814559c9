// Package seakeeping runs one ship on a steady course for the sea command. It writes her motion as a table or a plot,
// and draws her operating envelope.
package seakeeping

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/format/xlsx"
	"hotwash/internal/model/event"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/terrain"
)

// Trial describes the ship, the sea and the run.
type Trial struct {
	Hull *sea.Hull
	Sea  event.Sea
	// Seaway, Table and Record are the paths of optional files. Seaway lists waves, and replaces Sea. Table (response
	// amplitude operators) or Record (recorded motion) replaces the hull's own response, but not its mass.
	Seaway, Table, Record string
	// AngleDeg is the ship's angle to the waves.
	AngleDeg, Knots, Seconds, RateHz float64
	Seed                             int64
	Limits                           event.DeckLimits
	WindKnots                        float64

	ship sea.Ship
}

// read reads and parses a file. A workbook is first converted to CSV, from the sheet that has the given heading.
func read[T any](path, heading string, parse func(string, []byte) (T, error)) (parsed T, err error) {
	if info, err := os.Stat(path); err == nil && info.Size() > sea.MaxFileBytes {
		return parsed, fmt.Errorf("%s: the file is larger than %d MB", path, sea.MaxFileBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return parsed, err
	}
	data, err = xlsx.AsCSV(path, data, heading)
	if err != nil {
		return parsed, err
	}
	return parse(path, data)
}

// Load reads the trial's files, and checks that they cover the run. If Seconds is negative, Load sets it to the length
// of the recorded motion, or to defaultS if there is none. The warning is "" if there is nothing to warn of.
func (t *Trial) Load(defaultS float64) (warning string, err error) {
	if t.Seaway != "" {
		t.Sea, err = read(t.Seaway, "", sea.ReadSeaway)
		if err != nil {
			return "", err
		}
	}
	t.ship = sea.Ship{
		Hull:       t.Hull,
		HeadingDeg: math.Mod(t.Sea.FromDeg+t.AngleDeg+720, 360),
		SpeedMps:   t.Knots * geom.Knot,
	}
	if t.Record != "" {
		t.ship.Record, err = read(t.Record, sea.RecordHeading, sea.ReadRecord)
		if err != nil {
			return "", err
		}
		defaultS = t.ship.Record.Seconds()
		err = t.ship.Record.CheckLength(t.Seconds)
	}
	if t.Seconds < 0 {
		t.Seconds = defaultS
	}
	if t.Table == "" {
		return "", err
	}
	table, err := read(t.Table, sea.TableHeading, sea.ReadTable)
	if err != nil {
		return "", err
	}
	t.ship.Response = table
	outside, err := table.Check(sea.NewSurface(t.Sea, t.Seed), t.ship.HeadingDeg, t.Knots)
	const toleratedShare = 0.05
	if outside > toleratedShare {
		warning = fmt.Sprintf(
			"%s: %.0f%% of this sea's energy is at frequencies outside the table",
			t.Table,
			100*outside,
		)
	}
	return warning, err
}

func (t *Trial) launch() *sea.Ship {
	ship := t.ship
	ship.Surface = sea.NewSurface(t.Sea, t.Seed)
	return sea.Launch(ship)
}

// Ship returns the trial's ship at time zero.
func (t *Trial) Ship() *sea.Ship {
	s := t.launch()
	s.MakeTypical()
	return s
}

// spot returns the position of the ship's helicopter landing spot.
func (t *Trial) spot() geom.Vec3 {
	return terrain.LandingSpotOf(t.Hull.Name)
}

// steps yields the ship at each step, from time zero to the end.
func (t *Trial) steps() iter.Seq[*sea.Ship] {
	return func(yield func(*sea.Ship) bool) {
		s := t.Ship()
		for n := 1.0; yield(s) && n/t.RateHz <= t.Seconds+1e-9; n++ {
			s.Coast(n / t.RateHz)
		}
	}
}

// WriteCSV writes the ship's motion and energy, with one row for each step.
func (t *Trial) WriteCSV(ctx context.Context, w io.Writer) error {
	columns := []string{"t", "wave"}
	for _, suffix := range []string{"", "_vel", "_acc"} {
		for _, name := range sea.Names {
			columns = append(columns, name+suffix)
		}
	}
	columns = append(columns, "kinetic", "potential", "steady")
	out := bufio.NewWriter(w)
	_, _ = out.WriteString(strings.Join(columns, ",") + "\n") // the next write reports a failure

	var row []byte
	for s := range t.steps() {
		m := &s.Motion
		kinetic, potential := s.Energy(m)
		energies := []float64{kinetic, potential, s.SteadyEnergy(s.SpeedMps)}
		row = strconv.AppendFloat(row[:0], geom.Round(s.NowS, 6), 'f', -1, 64)
		for _, values := range [...][]float64{{m.WaveM}, m.Pos[:], m.Vel[:], m.Acc[:], energies} {
			for _, v := range values {
				row = strconv.AppendFloat(append(row, ','), v+0, 'g', -1, 64) // adding zero turns -0 into 0
			}
		}
		row = append(row, '\n')
		if _, err := out.Write(row); err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
	}
	return out.Flush()
}
