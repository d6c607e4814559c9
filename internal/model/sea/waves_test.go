package sea

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

func shared(t testing.TB, name string) []byte {
	data, err := os.ReadFile(testkit.Shared(t, "data/ship/"+name))
	require.NoError(t, err)
	return data
}

func rowsOf(t *testing.T, name string) [][]string {
	rows, err := csv.NewReader(strings.NewReader(string(shared(t, name)))).ReadAll()
	require.NoError(t, err)
	return rows[1:]
}

func number(text string) float64 {
	v, _ := strconv.ParseFloat(text, 64)
	return v
}

func heights(s *Surface, at geom.Vec, to, step float64) (z []float64) {
	for t := 0.0; t < to; t += step {
		z = append(z, s.Height(at, t))
	}
	return z
}

func TestSeaStatesAreThoseOfTheNATOTable(t *testing.T) {
	for _, row := range rowsOf(t, "sea-states.csv")[1:8] {
		n := int(number(row[0]))
		assert.InDelta(t, number(row[3]), States[n].HeightM, 1e-9, row[0])
		assert.InDelta(t, number(row[6]), States[n].PeriodS, 1e-9, row[0])
		assert.InDelta(t, (number(row[4])+number(row[5]))/2, States[n].WindKnots, 1e-9, row[0])
		assert.Equal(t, n, StateOf(number(row[2])))
	}
}

// The mean periods are the textbook's: 0.772 of the modal one for Bretschneider, and 0.834 for JONSWAP.
func TestEachSpectrumHasItsHeightAndMeanPeriod(t *testing.T) {
	for spectrum, ratio := range map[event.Spectrum]float64{event.Bretschneider: 0.772, event.JONSWAP: 0.834} {
		for _, spread := range []float64{0, 90} {
			s := NewSurface(event.Sea{HeightM: 4, PeriodS: 10, Spectrum: spectrum, SpreadDeg: spread}, 7)
			assert.InEpsilon(t, 4, 4*stat.StdDev(heights(s, geom.V(50, 80), 3*3600, 1), nil), 0.03)
			var m0, m1 float64
			for w := range s.Waves(0) {
				m0 += w.AmplitudeM * w.AmplitudeM
				m1 += w.AmplitudeM * w.AmplitudeM * w.Frequency
			}
			assert.InEpsilon(t, 10*ratio, 2*math.Pi*m0/m1, 0.015, spectrum)
		}
	}
}

func TestOnlyALongCrestedSeaIsTheSameAlongItsCrests(t *testing.T) {
	along := func(spread float64) float64 {
		s := NewSurface(event.Sea{HeightM: 3, PeriodS: 9, Spectrum: event.Bretschneider, SpreadDeg: spread}, 1)
		return stat.Correlation(heights(s, geom.V(0, 0), 3000, 1), heights(s, geom.V(300, 0), 3000, 1), nil)
	}
	assert.InDelta(t, 1, along(0), 1e-9)
	assert.InDelta(t, 0, along(90), 0.3)
}

func TestTheSeaDoesNotRepeatInThreeHours(t *testing.T) {
	const window = 1200 // five minutes
	z := heights(NewSurface(OfState(5, 0), 1), geom.Vec{}, 3*3600+300, 0.25)
	for lag := 120; lag+window <= len(z); lag++ {
		require.Less(t, stat.Correlation(z[:window], z[lag:lag+window], nil), 0.7, "after %d s", lag/4)
	}
}

func TestWavesRunAwayFromWhereTheyComeFrom(t *testing.T) {
	s := NewSurface(event.Sea{Waves: []event.Wave{{FromDeg: 270, Frequency: 0.981, AmplitudeM: 1}}}, 1)
	assert.InDelta(t, 1, s.Height(geom.V(30, 5), 3), 1e-6, "a crest goes east at g/ω = 10 m/s")
}

func TestTheSharedSeawayHasItsPublishedHeight(t *testing.T) {
	s, err := ReadSeaway("ss5.inp", shared(t, "seaway-ss5.inp"))
	require.NoError(t, err)
	assert.Len(t, s.Waves, 33)
	assert.InDelta(t, 3.225, s.HeightM, 0.001)
	assert.InDelta(t, 330, s.FromDeg, 0.001)
}

func TestABadSeawayNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"label x\ncomponentPhase 330 0.5 tall 10": `s.inp:2: amplitude is "tall", which is not a number`,
		"componentPhase 330 0.5 1":                "s.inp:1: a wave has a heading, a frequency, an amplitude and a phase, and this has 3 values",
		"componentPhaze 330 0.5 1 2":              `s.inp:1: unknown record "componentPhaze"`,
		"begin x\ncomponentPhase 330 0.5 1 2":     "stops before its last end",
		"label nothing":                           "no componentPhase lines",
	} {
		_, err := ReadSeaway("s.inp", []byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func FuzzReaders(f *testing.F) {
	f.Add([]byte(smallTable))
	f.Add([]byte("begin a\ncomponentPhase 330 0.5 1 2\nend a"))
	f.Add([]byte("t,surge,sway,heave,roll,pitch,yaw\n0,0,0,1,0,0,0\n1,0,0,2,0,0,0\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		ship := Ship{Hull: Hulls[0], Surface: NewSurface(OfState(4, 30), 1)}
		if s, err := ReadSeaway("f", data); err == nil {
			ship.Surface = NewSurface(s, 1)
		}
		if table, err := ReadTable("f", data); err == nil {
			ship.Response = table
		}
		if record, err := ReadRecord("f", data); err == nil {
			ship.Record = record
		}
		s := Launch(ship)
		s.AdvanceTo(0.5)
		kinetic, potential := s.Energy(&s.Motion)
		assert.False(t, math.IsNaN(kinetic+potential))
	})
}
