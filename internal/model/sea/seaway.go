package sea

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
)

const maxWaves = 2000

// seawayRecords lists the keywords that can start a line of a seaway file, apart from begin and end. Only
// componentPhase lines are used.
var seawayRecords = []string{"componentPhase", "label", "waterDensity", "sampleParams", "seawayOption"}

// ReadSeaway reads a sea that is listed wave by wave, in ShipMo3D's input format.
func ReadSeaway(file string, data []byte) (event.Sea, error) {
	typed, err := table.Decode(data)
	if err != nil {
		return event.Sea{}, fmt.Errorf("%s: this is not a text file", file)
	}
	var r seawayReader
	for i, line := range strings.Split(typed, "\n") {
		line, _, _ = strings.Cut(line, "#")
		if err := r.read(strings.Fields(line)); err != nil {
			return event.Sea{}, fmt.Errorf("%s:%d: %w", file, i+1, err)
		}
	}

	switch {
	case r.waves == nil:
		return event.Sea{}, fmt.Errorf("%s: it has no componentPhase lines, which list a seaway's waves", file)
	case r.open > 0:
		return event.Sea{}, fmt.Errorf("%s: it stops before its last end line, so waves may be missing", file)
	}
	return describe(r.waves), nil
}

type seawayReader struct {
	waves []event.Wave
	// open counts the blocks that have begun and not ended.
	open int
}

func (r *seawayReader) read(words []string) error {
	if len(words) == 0 {
		return nil
	}
	is := func(record string) bool { return text.Same(words[0], record) }
	switch {
	case is("begin"):
		r.open++
	case is("end"):
		r.open--
	case is("componentPhase") && len(r.waves) == maxWaves:
		return fmt.Errorf("a seaway has at most %d waves", maxWaves)
	case is("componentPhase"):
		w, err := readWave(words[1:])
		r.waves = append(r.waves, w)
		return err
	case !slices.ContainsFunc(seawayRecords, is):
		return text.Unknown("record", words[0], seawayRecords)
	}
	return nil
}

func readWave(words []string) (event.Wave, error) {
	columns := [...]column{
		{"heading", -360, 720},
		{"frequency", 0.01, 20},
		{"amplitude", 0, MaxHeightM},
		{"phase", -720, 720},
	}
	if len(words) != len(columns) {
		const wrong = "a wave has a heading, a frequency, an amplitude and a phase, and this has %s"
		return event.Wave{}, fmt.Errorf(wrong, text.Count(len(words), "value"))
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

// describe returns the sea that some waves make, with their significant height, the period of the highest, and their
// mean direction.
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
	return event.Sea{
		HeightM: geom.Round(4*math.Sqrt(variance), 3),
		PeriodS: geom.Round(2*math.Pi/highest.Frequency, 1),
		FromDeg: geom.Round(from.Heading(), 3),
		Waves:   waves,
	}
}
