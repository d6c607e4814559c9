// Package scenario is a mission as plain data: what the loader makes of a Lua
// file, what the game sets up from, and what a recording keeps of it.
package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/weather"
)

// Scenario is a loaded mission.
type Scenario struct {
	Brief
	Forces  []Force
	RedPlan order.Matrix
	// RedExpects is the enemy that red's commander has been told of.
	RedExpects []Suspect
	// Standing is nil, except in a run that a commander imagines.
	Standing *Standing
	// BadPlan is the one that a trainee is tempted by.
	SamplePlan, BadPlan order.Matrix
	Triggers            []Trigger
	Sides               map[event.Side]Side
	Flags               []Flag
	// Changes lists the game values that it sets. They are in Values and in the catalog already.
	Changes []Value
	Values  *catalog.Values
	// Unread names the places and forces that were left out over a mistake.
	Unread []string
	// Doubts lists what is allowed but probably a mistake, each with its file and line.
	Doubts []string
	// Sources holds the mission file, and then its modules and its map's. Tasks holds its task files.
	Sources, Tasks []Source
}

// PlatformOf returns the platform of blue's vehicle of a name, or nil if it has none.
func (s *Scenario) PlatformOf(name string) *catalog.Platform {
	i := slices.IndexFunc(s.Forces, func(f Force) bool { return f.Side == event.Blue && f.Name == name })
	if i >= 0 {
		return s.Forces[i].Platform
	}
	return nil
}

// IsDrill reports whether the trainee is one of a team, and not the commander.
func (s *Scenario) IsDrill() bool {
	return slices.ContainsFunc(s.Forces, func(f Force) bool { return f.Trainee })
}

// Doubt notes something that is allowed but probably a mistake.
func (s *Scenario) Doubt(at event.Origin, format string, args ...any) {
	s.Doubts = append(s.Doubts, fmt.Sprintf("%s:%d: %s", at.File, at.Line, fmt.Sprintf(format, args...)))
}

// Side is what a side has besides its forces.
type Side struct {
	// Weapons is its rule at the start: hold, tight or free.
	Weapons   string
	Batteries []Battery
	Supplies  []*terrain.Place
}

// Battery is mortars or artillery off the map, which reach all of it.
type Battery struct {
	Name     string           `json:"name"`
	Delivery catalog.Delivery `json:"delivery"`
	// Rounds, Smoke and Flares are its allotment.
	Rounds int `json:"rounds"`
	Smoke  int `json:"smoke"`
	Flares int `json:"illumination"`
	// DelayS is the time from a call to its first round, or zero for the usual.
	DelayS float64 `json:"delay,omitempty"`
}

// Allotment returns its rounds by use.
func (b Battery) Allotment() catalog.Kit {
	return catalog.Kit{catalog.Bomb: b.Rounds, catalog.SmokeBomb: b.Smoke, catalog.Flare: b.Flares}
}

// Flag is a side's flag, and the field where it stands.
type Flag struct {
	Name string
	Side event.Side
	Home *terrain.Place
}

// Hint is one step of a guide.
type Hint struct {
	Title string `json:"title"`
	Text  string `json:"text"`
	// Stage is plan, execute or review.
	Stage string `json:"stage"`
	// Until, if not empty, is words that end the step when they appear in the matrix, on the radio or in a question.
	Until string `json:"until,omitempty"`
	// Awaits, if not empty, is a sort of message that ends the step when it is heard.
	Awaits event.News `json:"awaits,omitempty"`
	// Pause stops the exercise when the step comes up.
	Pause bool `json:"pause,omitempty"`
}

// Value is one game value that a mission changes.
type Value struct {
	Name   string
	Value  float64
	Origin event.Origin
}

// CompanyName is the unit that all of blue belongs to.
const CompanyName = "Company"

// Brief is what the trainee is told.
type Brief struct {
	Title string `json:"title"`
	// Start is H-hour in local solar time, kept as if it were UTC.
	Start      time.Time       `json:"start"`
	TimeLimit  event.Tick      `json:"time_limit_ticks"`
	Map        *terrain.Map    `json:"map"`
	Paragraphs []Paragraph     `json:"opord"`
	Suspected  []Suspect       `json:"suspected"`
	Sketch     []Arrow         `json:"sketch,omitempty"`
	Objectives []Objective     `json:"objectives"`
	Weather    weather.Weather `json:"weather,omitzero"`
	// Catalog is what it is fought with. The first release recorded none, and had the built-in one.
	Catalog *catalog.Catalog `json:"catalog,omitempty"`
	// Lesson is the teaching point, which the review shows.
	Lesson string `json:"lesson,omitempty"`
	// CourseStep is its place in a course, from 1, or zero if it is in none. Teaches names the principle that it is
	// about.
	CourseStep int    `json:"course_step,omitempty"`
	Teaches    string `json:"teaches,omitempty"`
	// Hints guide a trainee through the window.
	Hints []Hint `json:"hints,omitempty"`
	// Findings holds the mission's own files of them.
	Findings []Source `json:"finding_sources,omitempty"`
	// OwnFindings is set if the mission file declares some itself.
	OwnFindings bool `json:"own_findings,omitempty"`
	// Questions lets the trainee ask his own side questions during the exercise.
	Questions bool `json:"questions,omitempty"`
	// DoorsOpen is set if doors start open.
	DoorsOpen bool     `json:"doors_open,omitempty"`
	Models    ModelSet `json:"models,omitzero"`
	// Sea is set if there are ships, and with SeaSeed gives its every wave. Tables holds the files of their responses
	// and motions, and of the seaway.
	Sea     *event.Sea `json:"sea,omitempty"`
	SeaSeed int64      `json:"sea_seed,omitempty"`
	Tables  []Source   `json:"tables,omitempty"`
	// Officer is set if the trainee is a ship's landing officer.
	Officer *Officer `json:"landing_officer,omitempty"`
	// Outside names the vehicles and ships that other programs move.
	Outside []string `json:"outside,omitempty"`
	// Opponent is empty for a scripted one.
	Opponent Opponent `json:"opponent,omitempty"`
	// Rehearsal is set if the enemy is only the one that the order describes.
	Rehearsal bool `json:"rehearsal,omitempty"`
}

// Officer is the trainee as a landing officer.
type Officer struct {
	// Berth is his ship's. Blind is set if he is to judge her deck without the display.
	Berth int  `json:"berth"`
	Blind bool `json:"blind,omitempty"`
}

// HHour returns the start by the clock of the world, and not of the sun at the map.
func (b *Brief) HHour() time.Time {
	return b.Start.Add(-time.Duration(b.Map.Origin.Lon / 15 * float64(time.Hour)))
}

// Sky returns the light at a time, in the weather that the mission starts with.
func (b *Brief) Sky(at event.Tick) weather.Sky { return b.SkyIn(b.Weather, at) }

// SkyIn is Sky in any weather.
func (b *Brief) SkyIn(w weather.Weather, at event.Tick) weather.Sky {
	return weather.At(b.Map.Origin.Lat, b.Map.Origin.Lon, float64(b.Start.Unix())+at.Seconds(), w)
}

// Source is a file that a run was made from.
type Source struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// FindSource returns the file with a name, or one with none.
func FindSource(sources []Source, name string) Source {
	if i := slices.IndexFunc(sources, func(s Source) bool { return s.Name == name }); i >= 0 {
		return sources[i]
	}
	return Source{}
}

// Paragraph is one part of the operation order.
type Paragraph struct {
	Heading string `json:"heading"`
	Text    string `json:"text"`
	// Parts holds its sub-paragraphs, such as the intent.
	Parts []Paragraph `json:"parts,omitempty"`
}

// ParagraphPart returns what the order says under one of its sub-headings, as a sentence, or "".
func (b *Brief) ParagraphPart(heading string) string {
	for _, paragraph := range b.Paragraphs {
		for _, part := range paragraph.Parts {
			if part.Heading == heading {
				return `the order says "` + strings.TrimSuffix(part.Text, ".") + `"`
			}
		}
	}
	return ""
}

// Arrow is a movement on the order's sketch.
type Arrow struct {
	Label string     `json:"label"`
	Side  event.Side `json:"side"`
	Path  geom.Path  `json:"path"`
}

// Location is a place by name, or by its coordinates if it has no name.
type Location struct {
	Name string   `json:"name,omitempty"`
	At   geom.Vec `json:"at"`
}

// String writes it as an order would.
func (l Location) String() string { return cmp.Or(l.Name, terrain.Coordinates(l.At)) }

// On finds the location on its map.
func (l Location) On(m *terrain.Map) (*terrain.Place, error) {
	if l.Name != "" {
		return m.Find(l.Name)
	}
	return m.PlaceAt(l.At)
}

// Suspect is an enemy that the order warns of. Size is zero if it does not say how many.
type Suspect struct {
	Location
	Size int `json:"size,omitempty"`
	// Type is a model of vehicle, or empty for people. Does is the order that he is expected to follow.
	Type   string       `json:"type,omitempty"`
	Does   string       `json:"does,omitempty"`
	Origin event.Origin `json:"-"`
}

// SuspectedPlaces returns where the order says that the enemy is.
func (s *Scenario) SuspectedPlaces() []*terrain.Place {
	var places []*terrain.Place
	for _, enemy := range s.Suspected {
		if place, err := enemy.On(s.Map); err == nil { // the loader has checked it
			places = append(places, place)
		}
	}
	return places
}
