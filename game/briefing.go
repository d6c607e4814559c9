// Package game runs the three phases: a Briefing is planned against, Run or
// Start executes the plan, and what they record is there to review.
//
// The same mission, plan, orders and seed always give the same run.
package game

import (
	"cmp"
	"errors"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/assets"
	"hotwash/game/sim/forces"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
	"hotwash/internal/recording"
	"hotwash/missions"
	"hotwash/nav"
	"hotwash/tasks"
)

// Version returns the engine's version, which recordings carry.
func Version() string {
	info, ok := debug.ReadBuildInfo()
	if ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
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
	recorded *recording.Header
	// taskFile is one more file of tasks, which is being checked.
	taskFile string
	// unattended is set if nobody can give an order once it has begun.
	unattended bool
	// derived marks the recordings of a what-if.
	derived recording.Derivation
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
	h := setup.recorded
	if h != nil {
		mission, faults = missions.Restore(h.Mission, &h.Brief, setup.Seed)
		files = tasks.Restore(h.Doctrine)
	} else {
		mission, faults = missions.LoadDraft(setup.Mission, setup.Seed, setup.Drafts)
		if mission != nil {
			files, err = taskFiles(setup, mission.Scenario())
		}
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
	b.doctrine = map[event.Side]*doctrine.Library{}
	b.vocabulary = map[event.Side]*order.Vocabulary{}
	for _, side := range fightingSides {
		b.doctrine[side], err = files.Load()
		if err != nil {
			return err
		}
		b.vocabulary[side] = b.newVocabulary(side)
	}
	return nil
}

func taskFiles(setup Setup, s *scenario.Scenario) (*tasks.Files, error) {
	files, err := tasks.Read(setup.Tasks)
	if err != nil {
		return nil, err
	}
	files.Add(filepath.Dir(setup.Mission), s.Tasks)
	if setup.taskFile != "" {
		err = files.AddFile(setup.taskFile)
	}
	return files, err
}

func (b *Briefing) newVocabulary(side event.Side) *order.Vocabulary {
	m := b.scenario.Map
	v := &order.Vocabulary{Phrases: b.doctrine[side].Phrases(), KindAt: func(at geom.Vec) (string, error) {
		place, err := m.PlaceAt(at)
		if err != nil {
			return "", err
		}
		return string(place.Kind), nil
	}}
	v.Phrases = slices.DeleteFunc(v.Phrases, func(p *order.Phrase) bool { return p.Naval && m.Ships == nil })
	if b.scenario.Officer != nil && side == event.Blue {
		v.Phrases = append(v.Phrases, order.Signals()...)
	}
	v.Positions = m.Positions()
	for _, g := range terrain.Graphics {
		v.Graphics = append(v.Graphics, order.Name{Text: g.Spoken(), Kind: string(g.Kind())})
	}
	for _, p := range m.Places() {
		v.Places = append(v.Places, order.Name{Text: p.Name, Kind: string(m.Meaning(p).Kind), At: m.Decks.Flat(p.At.Vec)})
		if p.Ship != nil {
			v.Places[len(v.Places)-1].Kind = order.KindShip
		}
	}
	for _, u := range forces.Organise(b.scenario, nil).Of(side) {
		v.Units = append(v.Units, order.Name{Text: u.Name, Kind: string(u.Echelon)})
		if u.Echelon == event.Vehicle && m.Named(u.Name) == nil { // a ship is a place already
			v.Places = append(v.Places, order.Name{Text: u.Name, Kind: string(terrain.KindVehicle)})
		}
	}
	return v
}

// Scenario returns the mission as plain data.
func (b *Briefing) Scenario() *scenario.Scenario { return b.scenario }

// Light returns the share of its daytime range at which blue can see at H-hour.
func (b *Briefing) Light() float64 {
	light := b.scenario.Sky(0).Light()
	if slices.ContainsFunc(b.scenario.Forces, func(f scenario.Force) bool {
		return f.Side == event.Blue && f.Has(scenario.NightVision)
	}) {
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
func (b *Briefing) Organisation(plan *order.Plan) (*knowledge.Unit, map[event.EntityID]string) {
	r := forces.Organise(b.scenario, map[event.Side]*order.Plan{event.Blue: plan})
	names := map[event.EntityID]string{}
	for i, p := range r.People {
		names[event.EntityID(i+1)] = p.Name
	}
	for _, u := range r.Of(event.Blue) {
		if u.Echelon == event.Vehicle {
			u.Parent = r.Units[0]
			r.Units[0].Parts = append(r.Units[0].Parts, u)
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

// PlayedBy returns the briefing under a trainee's name, unless it was given one from the start.
func (b *Briefing) PlayedBy(trainee string) *Briefing {
	named := *b
	named.setup.Trainee = cmp.Or(b.setup.Trainee, trainee)
	return &named
}
