// Package game runs the three phases: a Briefing is planned against, Run or
// Start executes the plan, and what they record is there to review.
//
// The same mission, plan, orders and seed always give the same run.
package game

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"hotwash/assets"
	"hotwash/internal/record"

	"hotwash/game/internal/muster"
	"hotwash/game/internal/roster"

	"hotwash/internal/doctrine"
	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/known"
	"hotwash/internal/order"
	"hotwash/internal/scenario"
	"hotwash/internal/spell"
	"hotwash/internal/terrain"
	"hotwash/internal/world"
	"hotwash/missions"
	"hotwash/nav"
	"hotwash/tasks"
)

// Version returns the engine's version, which recordings carry.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "development"
}

// Setup says what to load.
type Setup struct {
	// Mission is a shipped mission's name or a path.
	Mission string
	// Tasks is a folder of task files that add to the built-in ones or replace them. It may be empty.
	Tasks string
	Seed  int64
	// Rehearsal plays against the enemy that the order describes, and never the true one.
	Rehearsal bool
	// Questions lets the trainee ask his own side questions during the exercise, whatever the mission says.
	Questions bool
	// Trainee is a name for the recording to carry. Instructor lets whoever is at the window see the truth and step in.
	Trainee    string
	Instructor bool
	// Drafts holds texts to load in place of the files at their paths.
	Drafts map[string]string
	// Outside names vehicles and ships of the mission that other programs move, and Peers links the run to those programs.
	Outside []string
	Peers   []Peer
	// recorded, if not nil, holds the mission, the tasks and the values in place of their files.
	recorded *record.Header
}

// Peer is a link to other programs. The game loop calls it, so it must never wait.
type Peer interface {
	// Trade is given each frame of the truth with its events. It returns what the others have said, as of the tick after that frame.
	Trade(*event.Frame, []event.Event) []event.Outside
	// Frozen reports whether they have asked for the exercise to stand still.
	Frozen() bool
}

// Briefing is a mission that is loaded and checked, and can be executed once.
type Briefing struct {
	setup    Setup
	mission  *missions.Mission
	scenario *scenario.Scenario
	graph    *nav.Graph
	values   *world.Values
	// Each side has its own copy of the doctrine, as each has its own goroutine.
	doctrine   map[event.Side]*doctrine.Library
	vocabulary map[event.Side]*order.Vocabulary
	redPlan    *order.Plan
	finder     *nav.Finder
	executed   bool
	// doubts are about the last plan file that was read.
	doubts []string
}

var fightingSides = [...]event.Side{event.Blue, event.Red}

// Brief loads a mission. Its error joins every mistake in the mission, each with its file and line.
func Brief(setup Setup) (*Briefing, error) {
	b, err := brief(setup)
	if err != nil {
		return nil, err
	}
	return b, nil
}

// brief is Brief, but along with an error it returns whatever could be loaded, for checking a plan against.
func brief(setup Setup) (*Briefing, error) {
	var mission *missions.Mission
	var files *tasks.Files
	var faults, err error
	if h := setup.recorded; h != nil {
		mission, faults = missions.Restore(h.Mission, &h.Brief, setup.Seed)
		files = tasks.Restore(h.Doctrine)
	} else if mission, faults = missions.LoadDraft(setup.Mission, setup.Seed, setup.Drafts); mission != nil {
		files, err = taskFiles(setup, mission.Scenario())
	}
	if mission == nil || err != nil {
		return nil, cmp.Or(err, faults)
	}
	mission.Scenario().Questions = mission.Scenario().Questions || setup.Questions
	b := &Briefing{setup: setup, mission: mission, scenario: mission.Scenario()}
	if setup.Rehearsal && faults == nil {
		b.scenario.Rehearse()
	}
	if err := b.learn(files); err != nil {
		return nil, err
	}
	return b, b.withoutEchoes(errors.Join(faults, b.check(), b.checkOutside()))
}

// learn loads each side's doctrine.
func (b *Briefing) learn(files *tasks.Files) (err error) {
	b.doctrine, b.vocabulary = map[event.Side]*doctrine.Library{}, map[event.Side]*order.Vocabulary{}
	for _, side := range fightingSides {
		if b.doctrine[side], err = files.Load(); err != nil {
			return err
		}
		b.vocabulary[side] = b.newVocabulary(side)
	}
	return nil
}

func (b *Briefing) checkOutside() error {
	var vehicles []string
	for _, f := range b.scenario.Forces {
		if f.Model != nil {
			vehicles = append(vehicles, f.Name)
		}
	}
	for _, name := range b.setup.Outside {
		if !slices.ContainsFunc(vehicles, func(v string) bool { return spell.Same(v, name) }) {
			return spell.Unknown("vehicle or ship", name, vehicles)
		}
	}
	b.scenario.Outside = b.setup.Outside
	return nil
}

func taskFiles(setup Setup, s *scenario.Scenario) (*tasks.Files, error) {
	files, err := tasks.Read(setup.Tasks)
	if err == nil {
		files.Add(filepath.Dir(setup.Mission), s.Tasks)
	}
	return files, err
}

// withoutEchoes drops the errors that only follow from a place or force having been left out over another.
func (b *Briefing) withoutEchoes(err error) error {
	if err == nil {
		return nil
	}
	var kept []error
	for line := range strings.SplitSeq(err.Error(), "\n") {
		m := unknownName.FindStringSubmatch(line)
		if m == nil || !slices.ContainsFunc(b.scenario.Unread, func(name string) bool { return spell.Same(name, m[1]) }) {
			kept = append(kept, errors.New(line))
		}
	}
	return errors.Join(kept...)
}

var unknownName = regexp.MustCompile(`unknown [a-z ]+ "([^"/]+)`)

func (b *Briefing) newVocabulary(side event.Side) *order.Vocabulary {
	m, grid := b.scenario.Map, b.scenario.Map.Grid()
	v := &order.Vocabulary{Phrases: b.doctrine[side].Phrases(), KindAt: func(at geom.Vec) (string, error) {
		place, err := m.PlaceAt(at)
		if err != nil {
			return "", err
		}
		return string(place.Kind), nil
	}}
	if v.Phrases = slices.DeleteFunc(v.Phrases, func(p *order.Phrase) bool { return p.Naval && m.Ships == nil }); b.scenario.Officer != nil && side == event.Blue {
		v.Phrases = append(v.Phrases, order.Signals()...)
	}
	v.Reference = func(text string) (geom.Vec, bool) { return grid.Parse(text, m.Bounds().Centre()) }
	for _, g := range terrain.Graphics {
		v.Graphics = append(v.Graphics, order.Name{Text: g.Spoken(), Kind: string(g.Kind())})
	}
	for _, p := range m.Places() {
		v.Places = append(v.Places, order.Name{Text: p.Name, Kind: string(p.Kind), At: m.Decks.Flat(p.At.Vec)})
		if p.Ship != nil {
			v.Places[len(v.Places)-1].Kind = order.KindShip
		}
	}
	for _, u := range roster.Organise(b.scenario, nil).Of(side) {
		v.Units = append(v.Units, order.Name{Text: u.Name, Kind: string(u.Echelon)})
		if _, notAShip := m.Find(u.Name); u.Echelon == event.Vehicle && notAShip != nil {
			v.Places = append(v.Places, order.Name{Text: u.Name, Kind: string(terrain.KindVehicle)})
		}
	}
	return v
}

// check finds the mistakes that the loader cannot, because they turn on doctrine, units or the ground.
func (b *Briefing) check() (err error) {
	s, blue := b.scenario, b.vocabulary[event.Blue]
	if b.values, err = world.ReadValues(b.valuesTable()); err != nil {
		return err
	}
	var red order.Problems
	b.redPlan, red = b.vocabulary[event.Red].Read(s.RedPlan)
	_, sample := b.Read(s.SamplePlan)
	_, bad := b.Read(s.BadPlan)
	faults := []error{red.Err(), sample.Err(), bad.Err()}
	note := func(o event.Origin, err error) {
		if err != nil {
			faults = append(faults, fmt.Errorf("%s:%d: %w", o.File, o.Line, err))
		}
	}
	for _, v := range s.Values {
		note(v.Origin, b.values.Set(v.Name, v.Value))
	}
	for _, o := range s.Objectives {
		if _, err := blue.Unit(o.Unit); o.Unit != "" {
			note(o.Origin, err)
		}
		for _, name := range o.Units {
			_, err := b.vocabulary[event.Red].Unit(name)
			note(o.Origin, err)
		}
	}
	for _, enemy := range s.Suspected {
		if _, err := blue.Parse(enemy.Does); enemy.Does != "" {
			note(enemy.Origin, err)
		}
	}
	units := roster.Organise(s, map[event.Side]*order.Plan{event.Red: b.redPlan})
	for _, t := range s.Triggers {
		if _, _, err := units.Lookup(t.Unit); t.Unit != "" && !s.Rehearsal {
			note(t.Origin, err)
		}
	}
	b.graph = nav.Build(s.Map)
	return errors.Join(append(faults, b.checkGround())...)
}

// checkGround refuses a force with nowhere to stand, and doubts an objective that blue cannot walk to.
func (b *Briefing) checkGround() error {
	s := b.scenario
	var starts []geom.Pos
	flies := false
	for _, f := range s.Forces {
		at, found := muster.Footing(b.graph, f.Place)
		switch {
		case f.Model != nil:
			if _, found := muster.Parking(b.graph, &f, func(geom.Vec) bool { return true }); !found {
				return fmt.Errorf("%s:%d: %s cannot start at %s: there is no clear ground for a %s there", f.Origin.File, f.Origin.Line, f.Name, f.Place.Spoken, f.Model.Kind())
			}
			flies = flies || f.Side == event.Blue && f.Model.Flies
			continue
		case f.Aboard != "":
			continue
		case !found:
			return fmt.Errorf("%s:%d: %s cannot start at %s: there is no dry ground there", f.Origin.File, f.Origin.Line, f.Name, f.Place.Spoken)
		case f.Place.Kind == terrain.KindPoint && s.Map.InWater(f.Place.At.Vec):
			s.Doubt(f.Origin, "%s is in water, so %s starts on the nearest bank", f.Place.Spoken, f.Name)
		}
		if f.Side == event.Blue {
			starts = append(starts, at)
		}
	}
	for _, o := range s.Objectives {
		if flies || o.Goal != scenario.Cleared && o.Goal != scenario.Reaches {
			continue
		}
		place, _ := o.Place.On(s.Map) // the loader has checked it
		if goal, _ := muster.Footing(b.graph, place); len(starts) > 0 && !slices.ContainsFunc(starts, func(from geom.Pos) bool { return b.graph.Connected(from, goal) }) {
			s.Doubt(o.Origin, "blue has no way to %s on foot", place.Spoken)
		}
	}
	return nil
}

// Scenario returns the mission as plain data.
func (b *Briefing) Scenario() *scenario.Scenario { return b.scenario }

// Light returns the share of its daytime range at which blue can see at H-hour.
func (b *Briefing) Light() float64 {
	light := b.scenario.Sky(0).Light()
	if slices.ContainsFunc(b.scenario.Forces, func(f scenario.Force) bool { return f.Side == event.Blue && f.Has(scenario.NightVision) }) {
		return max(light, b.values.NightVision)
	}
	return light
}

// Read reads blue's matrix. The plan can be executed only if there are no problems.
func (b *Briefing) Read(m order.Matrix) (*order.Plan, order.Problems) {
	return b.vocabulary[event.Blue].Read(m)
}

// Vocabulary returns the words of a side's orders.
func (b *Briefing) Vocabulary(side event.Side) *order.Vocabulary { return b.vocabulary[side] }

// Ground returns the map with a plan's graphics drawn on it.
func (b *Briefing) Ground(plan *order.Plan) *terrain.Map {
	var marks []terrain.Mark
	for _, g := range plan.Graphics {
		mark := terrain.Mark{Name: g.Name, At: g.Points.At(g.Points.Len() / 2), Radius: g.RadiusM, Graphic: terrain.Graphic(strings.ReplaceAll(g.Kind, " ", "_"))}
		if len(g.Points) > 1 {
			mark.Path = g.Points
		}
		marks = append(marks, mark)
	}
	return b.scenario.Map.With(marks)
}

// Organisation returns blue's company as a plan organises it, with the vehicles as its last parts, and its people's names by entity.
func (b *Briefing) Organisation(plan *order.Plan) (*known.Unit, map[event.EntityID]string) {
	r, names := roster.Organise(b.scenario, map[event.Side]*order.Plan{event.Blue: plan}), map[event.EntityID]string{}
	for i, p := range r.People {
		names[event.EntityID(i+1)] = p.Name
	}
	for _, u := range r.Of(event.Blue) {
		if u.Echelon == event.Vehicle {
			r.Units[0].Parts, u.Parent = append(r.Units[0].Parts, u), r.Units[0]
		}
	}
	return r.Units[0], names
}

// Setup returns what the briefing was loaded from.
func (b *Briefing) Setup() Setup { return b.setup }

func (b *Briefing) valuesTable() string {
	if b.setup.recorded != nil {
		return b.setup.recorded.Values.Text
	}
	return assets.Values()
}
