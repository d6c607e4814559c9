package sea

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/interp"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// under returns a ship heading north, with the waves at an angle.
func under(s event.Sea, response Response, angleDeg, speedMps float64) *Ship {
	s.FromDeg = -angleDeg
	return Launch(Ship{Hull: Hulls[0], Response: response, Surface: NewSurface(s, 1), SpeedMps: speedMps})
}

// sampled returns the root mean square of all that a ship does in three hours.
func sampled(s *Ship) (rms Motion) {
	const (
		stepS = 0.9
		steps = 12_000
	)
	s.MakeTypical()
	for n := 1.0; n <= steps; n++ {
		s.AdvanceTo(n * stepS)
		rms.WaveM += s.Motion.WaveM * s.Motion.WaveM / steps
		for i := range freedoms {
			rms.Pos[i] += s.Motion.Pos[i] * s.Motion.Pos[i] / steps
			rms.Vel[i] += s.Motion.Vel[i] * s.Motion.Vel[i] / steps
		}
	}
	rms.WaveM = math.Sqrt(rms.WaveM)
	for i := range freedoms {
		rms.Pos[i] = math.Sqrt(rms.Pos[i])
		rms.Vel[i] = math.Sqrt(rms.Vel[i])
	}
	return rms
}

// integral works the same out from a table's rows and Bretschneider's formula, with none of the package's code.
func integral(t *testing.T, rows [][]string, hs, tp, angleDeg, speedMps float64) (rms Motion) {
	for i, name := range Names {
		var omegas, amplitudes []float64
		for _, row := range rows {
			if number(row[1]) == angleDeg && number(row[2]) == speedMps && row[3] == name {
				omegas = append(omegas, number(row[0]))
				amplitudes = append(amplitudes, number(row[4]))
			}
		}
		var curve interp.PiecewiseLinear
		require.NoError(t, curve.Fit(omegas, amplitudes))
		const dw = 0.0005
		for w, peak := omegas[0], 2*math.Pi/tp; w < omegas[len(omegas)-1]; w += dw {
			density := 5.0 / 16 * hs * hs * math.Pow(peak, 4) / math.Pow(w, 5) * math.Exp(-1.25*math.Pow(peak/w, 4))
			encounterFreq := w + w*w/9.81*speedMps*math.Cos(angleDeg*math.Pi/180)
			a := curve.Predict(w)
			rms.Pos[i] += density * a * a * dw
			rms.Vel[i] += density * a * a * encounterFreq * encounterFreq * dw
		}
		rms.Pos[i] = math.Sqrt(rms.Pos[i])
		rms.Vel[i] = math.Sqrt(rms.Vel[i])
	}
	return rms
}

func TestThreeHoursOfMotionMatchTheSpectralIntegral(t *testing.T) {
	for _, file := range []string{"rao-supply.csv", "rao-s175.csv"} {
		rows := rowsOf(t, file)
		table, err := ReadTable(file, shared(t, file))
		require.NoError(t, err)
		worst := 0.0
		for _, speed := range slices.Compact([]float64{table.speeds[len(table.speeds)/2], table.speeds.last()}) {
			var got, want []Motion
			var largest [freedoms]float64
			for _, angle := range []float64{0, 40, 90, 130, 180} {
				got = append(got, sampled(under(OfState(5, 0), table, angle, speed)))
				want = append(want, integral(t, rows, 3.25, 9.7, angle, speed))
				for i, v := range want[len(want)-1].Pos {
					largest[i] = max(largest[i], v)
				}
			}
			for n := range got {
				assert.InEpsilon(t, 3.25, 4*got[n].WaveM, 0.03)
				for i, name := range Names {
					if want[n].Pos[i] >= largest[i]/100 {
						assert.InEpsilon(t,
							want[n].Pos[i],
							got[n].Pos[i],
							0.05,
							"%s: %s at heading %d and %g m/s",
							file,
							name,
							n,
							speed,
						)
						assert.InEpsilon(t,
							want[n].Vel[i],
							got[n].Vel[i],
							0.05,
							"%s: %s's velocity at heading %d and %g m/s",
							file,
							name,
							n,
							speed,
						)
						worst = max(
							worst,
							math.Abs(got[n].Pos[i]/want[n].Pos[i]-1),
							math.Abs(got[n].Vel[i]/want[n].Vel[i]-1),
						)
					}
				}
				t.Logf("%s: Hs %.3f, worst so far %.2f%%", file, 4*got[n].WaveM, 100*worst)
			}
		}
	}
}

func TestClosedFormsGiveTheReferenceValues(t *testing.T) {
	supply := &Hull{
		LengthM:     82.8,
		BreadthM:    19.2,
		DraughtM:    6,
		Block:       0.65,
		Waterplane:  0.87,
		MetacentreM: 2.144,
		RollDamping: 0.1,
		PeriodS:     [freedoms]float64{Roll: 9.5},
	}
	rows := regexp.MustCompile(`(?m)^\| (\d+) \| (\d+) \| ([\d.]+) \| ([\d.]+) \| ([\d.]+) \| ([\d.]+) \|`).
		FindAllStringSubmatch(
			string(shared(t, "NOTES.md")),
			-1,
		)
	require.Len(t, rows, 15)
	for _, row := range rows {
		r := supply.At(number(row[3]), 180-number(row[2]), number(row[1]))
		for i, motion := range []int{Heave, Pitch, Roll} {
			want := number(row[4+i])
			// The frequencies are rounded.
			assert.InDelta(t, want, r[motion].Amplitude(), 1e-5+want/1000, "%s in %s", Names[motion], row[0])
		}
	}
}

// In a very long wave a ship goes with the water and lies along its slope.
func TestATableAndTheClosedFormsAgreeOnWhichWayAShipMoves(t *testing.T) {
	table, err := ReadTable("supply", shared(t, "rao-supply.csv"))
	require.NoError(t, err)
	for _, response := range []Response{table, Hulls[0]} {
		for _, angle := range []float64{40, 140, 220, 320} {
			s := under(event.Sea{Waves: []event.Wave{{FromDeg: -angle, Frequency: 0.3, AmplitudeM: 1}}}, response, 0, 0)
			assert.InDelta(t, 1, s.Motion.Pos[Heave], 0.1, "on the crest")
			runs := geom.Dir(-angle).Scale(-1)
			assert.Greater(t,
				geom.V(-s.Motion.Vel[Sway], s.Motion.Vel[Surge]).Unit().Dot(runs),
				0.95,
				"a crest carries her along",
			)
			s.AdvanceTo(math.Pi / 2 / 0.3)
			for _, end := range []geom.Vec{{X: 5}, {Y: 40}} {
				assert.Positive(t,
					(s.Deck().ToMap(end.At(0)).Z-s.Motion.Pos[Heave])*s.Surface.Height(end, s.NowS),
					"%T at %g: the end %v",
					response,
					angle,
					end,
				)
			}
		}
	}
}

func TestTheFrigateRollsFourToSixDegreesInBeamSeasAtSeaStateFive(t *testing.T) {
	s := under(OfState(5, 0), nil, 90, 5)
	rms := sampled(s).Pos[Roll]
	assert.InDelta(t, 5, rms*geom.Degrees, 1)
	spread, _ := s.Spread(0, 5, geom.Vec3{})
	assert.InEpsilon(t, rms, spread[Roll], 0.03)
}

func TestFollowingSeasStayFinite(t *testing.T) {
	for _, hull := range Hulls {
		// At 10 m/s she keeps pace with 0.981.
		for _, frequency := range []float64{0.9, 0.980999, 0.981, 0.981001, 1.2} {
			for _, angle := range []float64{180, 179.9, 150} {
				for i, p := range hull.At(frequency, angle, 10) {
					assert.Less(t, p.Amplitude(), 2.0, "%s: %s at %g", hull.Name, Names[i], frequency)
				}
			}
		}
	}
}

var smallTable = func() string {
	text := "omega_rad_s,heading_deg,speed_m_s,dof,amplitude,phase_deg\n"
	for _, speed := range []int{0, 4} {
		for _, heading := range []int{0, 90} {
			for _, omega := range []int{1, 2} {
				for _, name := range Names {
					text += fmt.Sprintf("%d,%d,%d,%s,%d.5,0\n", omega, heading, speed, name, omega+heading+speed)
				}
			}
		}
	}
	return text
}()

func TestATableIsInterpolatedInFrequencyHeadingAndSpeed(t *testing.T) {
	cases := []string{
		smallTable,
		"A title\r\n" + strings.ToUpper(strings.NewReplacer(",", ";", ".", ",", "\n", "\r\n").Replace(smallTable)),
	}
	for _, text := range cases {
		table, err := ReadTable("t.csv", []byte(text))
		require.NoError(t, err)
		assert.InDelta(t, 1.25+30+3+0.5, table.At(1.25, 30, 3)[Heave].Re, 1e-9)
		assert.InDelta(t, -table.At(1.25, 30, 3)[Roll].Re, table.At(1.25, 330, 3)[Roll].Re, 1e-9)
		require.NoError(t, table.CheckAngle(300))
		require.EqualError(t,
			table.CheckAngle(120),
			"t.csv: a heading of 120 to the waves is outside the table, which runs from 0 to 90",
		)
		require.EqualError(t,
			table.CheckSpeed(8),
			"t.csv: a speed of 8 knots is outside the table, which runs from 0 to 7.78 knots",
		)
	}
}

func TestABadTableNamesItsRow(t *testing.T) {
	const row = "2,0,0,sway,2.5,0\n"
	for with, want := range map[string]string{
		"":                    "t.csv:8: the table has a gap after this row: there is no sway at 2 rad/s, heading 0 and 0 m/s",
		row + row:             "t.csv:10: it repeats line 9: sway at 2 rad/s, heading 0 and 0 m/s",
		"2,0,0,swey,2.5,0\n":  `t.csv:9: unknown motion "swey"`,
		"2,0,0,sway,big,0\n":  `t.csv:9: amplitude is "big", which is not a number`,
		"2,0,0,sway,NaN,0\n":  `t.csv:9: amplitude is "NaN", which is not a number`,
		"2,0,0,sway,2.5\n":    "t.csv:9: phase_deg is missing",
		"2,0,0,sway,2,5,0\n":  "t.csv:9: the row has more values than the header's 6",
		"2,0,0,sway,-2.5,0\n": "t.csv:9: amplitude is -2.5, and must be from 0 to 1000",
	} {
		_, err := ReadTable("t.csv", []byte(strings.Replace(smallTable, row, with, 1)))
		assert.ErrorContains(t, err, want)
	}
}

func TestARecordIsPlayedBetweenItsRows(t *testing.T) {
	text := "t,surge,sway,heave,roll,pitch,yaw\n"
	for at := 100.0; at <= 130; at += 0.25 {
		text += fmt.Sprintf("%g,0,0,%g,0,0,0\n", at, math.Sin(at-100))
	}
	r, err := ReadRecord("r.csv", []byte(text))
	require.NoError(t, err)
	m := r.At(7.1)
	assert.InDelta(t, math.Sin(7.1), m.Pos[Heave], 0.001)
	assert.InDelta(t, math.Cos(7.1), m.Vel[Heave], 0.02)
	assert.InDelta(t, -math.Sin(7.1), m.Acc[Heave], 0.03)
	require.EqualError(t, r.CheckLength(31), "r.csv: the record lasts 30 s, and 31 s are needed")
	_, err = ReadRecord("r.csv", []byte(text+"129,0,0,0,0,0,0\n"))
	assert.EqualError(t, err, "r.csv:123: t is 129, which is not after the row before")
}
