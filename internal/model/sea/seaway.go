package sea

import (
	"fmt"
	"math"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
)

const maxWaves = 2000

// ReadSeaway reads a sea that is listed wave by wave, in ShipMo3D's input format.
func ReadSeaway(file string, data []byte) (event.Sea, error) {
	typed, err := table.Decode(data)
	if err != nil {
		return event.Sea{}, fmt.Errorf("%s: this is not a text file", file)
	}
	var waves []event.Wave
	open := 0
	for i, line := range strings.Split(typed, "\n") {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		switch {
		case len(words) == 0:
		case text.Same(words[0], "begin"):
			open++
		case text.Same(words[0], "end"):
			open--
		case text.Same(words[0], "componentPhase"):
			w, err := readWave(words[1:])
			waves = append(waves, w)
			if len(waves) > maxWaves {
				err = fmt.Errorf("a seaway has at most %d waves", maxWaves)
			}
			if err != nil {
				return event.Sea{}, fmt.Errorf("%s:%d: %w", file, i+1, err)
			}
		case !text.Same(words[0], "label") && !text.Same(words[0], "waterDensity") && !text.Same(words[0], "sampleParams") && !text.Same(words[0], "seawayOption"):
			return event.Sea{}, fmt.Errorf("%s:%d: %w", file, i+1, text.Unknown("record", words[0], []string{"componentPhase", "label", "waterDensity", "sampleParams", "seawayOption"}))
		}
	}
	switch {
	case waves == nil:
		return event.Sea{}, fmt.Errorf("%s: it has no componentPhase lines, which list a seaway's waves", file)
	case open > 0:
		return event.Sea{}, fmt.Errorf("%s: it stops before its last end line, so waves may be missing", file)
	}
	return describe(waves), nil
}

func readWave(words []string) (event.Wave, error) {
	columns := [...]column{{"heading", -360, 720}, {"frequency", 0.01, 20}, {"amplitude", 0, MaxHeightM}, {"phase", -720, 720}}
	if len(words) != len(columns) {
		return event.Wave{}, fmt.Errorf("a wave has a heading, a frequency, an amplitude and a phase, and this has %s", text.Count(len(words), "value"))
	}
	var values [len(columns)]float64
	for i, c := range columns {
		var err error
		values[i], err = c.read(words[i])
		if err != nil {
			return event.Wave{}, err
		}
	}
	return event.Wave{FromDeg: values[0], Frequency: values[1], AmplitudeM: values[2], PhaseDeg: values[3]}, nil
}

// describe returns the sea that some waves make.
func describe(waves []event.Wave) event.Sea {
	var from geom.Vec
	variance, highest := 0.0, waves[0]
	for _, w := range waves {
		share := geom.Mul(w.AmplitudeM/2, w.AmplitudeM)
		variance += share
		from = from.Along(geom.Dir(w.FromDeg), share)
		if w.AmplitudeM > highest.AmplitudeM {
			highest = w
		}
	}
	return event.Sea{HeightM: geom.Round(4*math.Sqrt(variance), 3), PeriodS: geom.Round(2*math.Pi/highest.Frequency, 1), FromDeg: geom.Round(from.Heading(), 3), Waves: waves}
}
