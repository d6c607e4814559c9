package missions

import (
	"hotwash/internal/format/table"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/script/sandbox"
)

// This file reads a mission's operation order.

// section is a paragraph of the order, or a part of one, with the field that holds its text.
type section struct {
	key, heading string
	parts        []section
}

var sections = []section{
	{key: "situation", heading: "Situation", parts: []section{
		{key: "ground", heading: "Ground"},
		{key: "weather", heading: "Weather"},
		{key: "most_likely", heading: "Enemy's likely course"},
		{key: "most_dangerous", heading: "Enemy's most dangerous course"},
		{key: "friendly", heading: "Friendly forces"},
	}},
	{key: "mission", heading: "Mission"},
	{key: "execution", heading: "Execution", parts: []section{
		{key: "intent", heading: "Intent"},
		{key: "fires", heading: "Fires"},
		{key: "timings", heading: "Timings"},
	}},
	{key: "sustainment", heading: "Sustainment"},
	{key: "command", heading: "Command and signal"},
}

// readParagraphs reads those of some sections that have any text.
func readParagraphs(f sandbox.Fields, sections []section) (written []scenario.Paragraph) {
	for _, s := range sections {
		p := scenario.Paragraph{Heading: s.heading, Text: table.Tidy(f.Text(s.key)), Parts: readParagraphs(f, s.parts)}
		if p.Text != "" || p.Parts != nil {
			written = append(written, p)
		}
	}
	return written
}

func readOpord(s *scenario.Scenario, f sandbox.Fields) {
	f.As("Opord")
	s.Paragraphs = readParagraphs(f, sections)
	for _, v := range f.Sub("sketch").List() {
		s.Sketch = append(s.Sketch, readArrow(s, f.Table("each arrow", v)))
	}

	if f.Has("enemy") {
		for _, v := range f.Sub("enemy").List() {
			s.Suspected = append(s.Suspected, readSuspect(s, f.Table("each enemy", v)))
		}
		return
	}
	for _, o := range s.ObjectivesAfter(nil) {
		if o.Goal == scenario.Cleared {
			s.Suspected = append(s.Suspected, scenario.Suspect{Location: o.Place})
		}
	}
}

func readSuspect(s *scenario.Scenario, f sandbox.Fields) scenario.Suspect {
	f.As("Suspect")
	at, _ := location(s.Map, f, "at")
	suspect := scenario.Suspect{
		Location: at,
		Size:     f.Whole("size", 0, 0, maxPeople),
		Does:     f.Text("does"),
		Origin:   f.Origin(),
	}
	if f.Has("type") {
		suspect.Type = readPlatform(s, f, catalog.GroundVehicle, catalog.Helicopter).Name
		suspect.Size = f.Whole("size", 1, 1, maxVehicles)
	}
	return suspect
}

func readArrow(s *scenario.Scenario, f sandbox.Fields) scenario.Arrow {
	f.As("Arrow")
	f.Need("label", "from", "to")
	arrow := scenario.Arrow{
		Label: table.Tidy(f.Text("label")),
		Side:  event.Side(f.Word("side", string(event.Red), string(event.Blue))),
	}
	for _, key := range []string{"from", "by", "to"} {
		if f.Has(key) {
			_, place := location(s.Map, f, key)
			arrow.Path = append(arrow.Path, s.Map.Decks.Flat(place.At.Vec))
		}
	}
	return arrow
}

func readOpponent(s *scenario.Scenario, mission sandbox.Fields) {
	word := mission.Word("opponent", string(scenario.Scripted), string(scenario.Novice), string(scenario.Veteran))
	s.Opponent = scenario.Opponent(word)
	for _, v := range mission.Sub("red_expects").List() {
		s.RedExpects = append(s.RedExpects, readSuspect(s, mission.Table("each enemy", v)))
	}
}
