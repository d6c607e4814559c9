package missions

import (
	"hotwash/internal/format/table"
	"hotwash/internal/format/xlsx"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/sea"
	"hotwash/internal/script/sandbox"
)

// readSea reads the waves. It also sets the wind to match them, unless the mission's weather gives the wind.
func (l *loader) readSea(s *scenario.Scenario, mission sandbox.Fields) {
	const usualState = 2
	f := mission.Sub("sea")
	if !mission.Has("sea") && s.Map.Ships == nil {
		return
	}

	var waves event.Sea
	if f.Has("seaway") {
		f.Allow("seaway")
		var err error
		waves, err = sea.ReadSeaway(l.readTable(s, f, "seaway", sea.TableHeading))
		f.Check(err)
	} else {
		waves = readWaves(f, sea.OfState(usualState, s.Weather.WindFromDeg))
	}
	s.Sea = &waves
	s.SeaSeed = l.seed

	weather := mission.Sub("weather")
	if !weather.Has("wind_knots") {
		s.Weather.WindKnots = sea.States[sea.StateOf(waves.HeightM)].WindKnots
	}
	if !weather.Has("wind_from") {
		s.Weather.WindFromDeg = waves.FromDeg
	}
}

// readWaves reads changes to a sea.
func readWaves(f sandbox.Fields, waves event.Sea) event.Sea {
	f.As("Waves")
	if f.Has("state") {
		state := sea.States[f.Whole("state", 0, 0, len(sea.States)-1)]
		waves.HeightM = state.HeightM
		waves.PeriodS = state.PeriodS
	}
	waves.HeightM = f.Number("height", waves.HeightM, 0, sea.MaxHeightM)
	if f.Has("height") && !f.Has("state") {
		waves.PeriodS = sea.States[sea.StateOf(waves.HeightM)].PeriodS
	}
	if f.Has("spectrum") || waves.Spectrum == "" {
		waves.Spectrum = event.Spectrum(f.Word("spectrum", string(event.Bretschneider), string(event.JONSWAP)))
	}
	waves.PeriodS = f.Number("period", waves.PeriodS, sea.MinPeriodS, sea.MaxPeriodS)
	waves.FromDeg = readDegrees(f, "waves_from", waves.FromDeg)
	waves.SpreadDeg = f.Number("spread", waves.SpreadDeg, 0, 90)
	waves.Waves = nil
	return waves
}

// readTable reads the file that a field names, and keeps a copy for the recording. From a workbook, it takes the sheet
// that has the given heading.
func (l *loader) readTable(s *scenario.Scenario, f sandbox.Fields, key, heading string) (name string, data []byte) {
	name = f.Text(key)
	if l.keptBrief != nil {
		s.Tables = l.keptBrief.Tables
	}
	if kept := scenario.FindSource(s.Tables, name); kept.Name != "" {
		return name, []byte(kept.Text)
	}

	data, err := l.readBeside(name)
	if err != nil {
		f.Field(key).Fail("%s: %v", name, err)
	}
	data, err = xlsx.AsCSV(name, data, heading)
	f.Check(err)
	decoded, _ := table.Decode(data) // the caller's parser reports a file that is not text
	s.Tables = append(s.Tables, scenario.Source{Name: name, Text: decoded})
	return name, data
}
