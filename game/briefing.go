// Package game loads a mission and plays it, with a trainee or without.
//
// A Briefing is a mission that has been loaded and checked, and a plan is read against it. Run then executes the plan
// flat out, and Start executes it in real time. Both make an Exercise, which is a simulation (package sim) with its
// recording. The same mission, plan, orders and seed always give the same run.
package game

import (
	"cmp"
	"errors"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"hotwash/ai/command"
	"hotwash/ai/control"
	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/game/sim"
	"hotwash/game/sim/forces"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/recording"
	"hotwash/internal/script/luacatalog"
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
	// Drafts holds texts to load in place of the files at their paths.
	Drafts map[string]string
	// Recorded, if not nil, holds the mission and the tasks in place of those files.
	Recorded *recording.Header

	Seed int64
	// Rehearsal plays against the enemy that the order describes, and never the true one.
	Rehearsal bool
	// Wary makes a rehearsal's enemy regulars on every odd seed, as an order does not say how good he is.
	Wary bool
	// Dangerous makes it do the worst that it might on two seeds in every four, as an order may be wrong.
	Dangerous bool
	// AsRed makes it a rehearsal for red's commander, in which his side is called blue.
	AsRed bool
	// Opponent, if not empty, takes the place of the mission's.
	Opponent scenario.Opponent
	// Questions lets the trainee ask his own side questions during the exercise, whatever the mission says.
	Questions bool
	// Trainee is a name for the recording to carry.
	Trainee string
	// Instructor lets the player see the true state of the world, and intervene in it.
	Instructor bool

	// Outside names the mission's vehicles and ships that other programs move. Peers holds the links to those programs.
	Outside []string
	Peers   []Peer

	// taskFile is one more file of tasks, which is being checked.
	taskFile string
}

// rehearse gives a mission the enemy that a rehearsal has on this seed.
func (s Setup) rehearse(mission *scenario.Scenario) {
	const pictures = 4
	enemy := mission.Suspected
	if s.Dangerous && s.Seed%pictures >= pictures/2 {
		enemy = mission.MostDangerous(int(s.Seed / pictures))
	}
	mission.Rehearse(enemy)
	if s.Wary && s.Seed%2 == 1 {
		mission.AssumeTheWorst()
	}
}

// ForRehearsal returns the setup for playing against the enemy that the order describes, with no other program.
func (s Setup) ForRehearsal() Setup {
	s.Rehearsal = true
	s.Outside = nil
	s.Peers = nil
	return s
}

// Briefing is a mission that is loaded and checked. Executing it does not change it.
type Briefing struct {
	setup Setup
	// mission is nil for a briefing from BriefFrom, which has only one side's papers.
	mission    *missions.Mission
	scenario   *scenario.Scenario
	graph      *nav.Graph
	doctrine   *doctrine.Library
	vocabulary map[event.Side]*order.Vocabulary
	redPlan    *order.Plan

	// finder is the path finder for sketching plans. doubts holds the warnings about the last plan file that was read.
	finder *nav.Finder
	doubts []string
}

// Brief loads a mission. Its error joins every mistake in the mission, each with its file and line.
func Brief(setup Setup) (*Briefing, error) {
	b, err := briefWithMistakes(setup)
	if err != nil {
		return nil, err
	}
	if setup.AsRed {
		b = b.seenBy(event.Red)
		b.rehearse()
		b.graph = nav.Build(b.scenario.Map)
	}
	return b, nil
}

// briefWithMistakes is like Brief, but even on an error it returns whatever could be loaded, so that a plan can be
// checked against it.
func briefWithMistakes(setup Setup) (*Briefing, error) {
	mission, mistakes := loadMission(setup)
	if mission == nil {
		return nil, mistakes
	}
	s := mission.Scenario()
	s.Questions = s.Questions || setup.Questions
	files, err := taskFiles(setup, s)
	if err != nil {
		return nil, err
	}
	if setup.Opponent != "" {
		s.Opponent = setup.Opponent
	}
	if !s.Opponent.Thinks() {
		s.Opponent = ""
	}
	if setup.Rehearsal && !setup.AsRed && mistakes == nil {
		setup.rehearse(s)
	}

	b := &Briefing{setup: setup, mission: mission, scenario: s}
	if err := b.loadDoctrine(files); err != nil {
		return nil, err
	}
	return b, b.withoutEchoes(errors.Join(mistakes, b.check(), b.checkOutside()))
}

// BriefFrom makes a briefing from a side's papers, which are the part of a mission that the side may know. The briefing
// therefore has no enemy and no triggers. Papers with no doctrine or no catalog get the built-in ones.
func BriefFrom(p scenario.Papers, setup Setup) (*Briefing, error) {
	if p.Catalog == nil {
		p.Catalog = luacatalog.BuiltIn()
	}
	s, err := p.Scenario()
	if err != nil {
		return nil, err
	}
	files := tasks.Restore(p.Doctrine)
	if p.Doctrine == nil {
		files, err = tasks.Read("")
		if err != nil {
			return nil, err
		}
	}

	b := &Briefing{setup: setup, scenario: s, graph: nav.Build(s.Map)}
	if err := b.loadDoctrine(files); err != nil {
		return nil, err
	}
	b.redPlan, _ = b.vocabulary[event.Red].Read(s.RedPlan) // red's plan is empty, so it has no problems
	return b, nil
}

func loadMission(setup Setup) (*missions.Mission, error) {
	if h := setup.Recorded; h != nil {
		return missions.Restore(h.Mission, &h.Brief, setup.Seed)
	}
	return missions.LoadDraft(setup.Mission, setup.Seed, setup.Drafts)
}

// taskFiles gathers the doctrine: the built-in files, the setup's and then the mission's own.
func taskFiles(setup Setup, s *scenario.Scenario) (*tasks.Files, error) {
	if setup.Recorded != nil {
		return tasks.Restore(setup.Recorded.Doctrine), nil
	}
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

// loadDoctrine loads the task files, and builds the vocabulary of each side's orders.
func (b *Briefing) loadDoctrine(files *tasks.Files) error {
	library, err := files.Load()
	if err != nil {
		return err
	}
	b.doctrine = library
	b.learnVocabularies()
	return nil
}

func (b *Briefing) learnVocabularies() {
	b.vocabulary = map[event.Side]*order.Vocabulary{}
	for _, side := range sim.FightingSides {
		b.vocabulary[side] = newVocabulary(b.scenario, b.doctrine, side)
	}
}

// Setup returns what the briefing was loaded from.
func (b *Briefing) Setup() Setup { return b.setup }

// Scenario returns the mission as plain data.
func (b *Briefing) Scenario() *scenario.Scenario { return b.scenario }

// Papers returns all of the mission that one side may know.
func (b *Briefing) Papers(side event.Side) scenario.Papers {
	p := b.scenario.Papers(side)
	p.Doctrine = b.doctrine.Sources
	return p
}

// PlayedBy returns a copy of the briefing with a trainee's name. A name that the setup already has is kept.
func (b *Briefing) PlayedBy(trainee string) *Briefing {
	named := *b
	named.setup.Trainee = cmp.Or(b.setup.Trainee, trainee)
	return &named
}

// Light returns how far blue's best-equipped force can see at H-hour, as a share of its daytime range.
func (b *Briefing) Light() float64 {
	light := b.scenario.Sky(0).Light()
	for _, f := range b.scenario.Forces {
		if f.Side == event.Blue {
			sight, _ := b.scenario.Catalog.SightWith(f.Carries)
			light = max(light, sight.Dark)
		}
	}
	return light
}

// Read reads blue's matrix. The plan can be executed only if there are no problems.
func (b *Briefing) Read(m order.Matrix) (*order.Plan, order.Problems) {
	return b.vocabulary[event.Blue].Read(m)
}

// Vocabulary returns the words of a side's orders.
func (b *Briefing) Vocabulary(side event.Side) *order.Vocabulary { return b.vocabulary[side] }

// Suits reports whether doctrine lets a unit of some size be given an order's task.
func (b *Briefing) Suits(task string, size event.Echelon) bool {
	def := b.doctrine.Task(task)
	return def == nil || def.Suits(size)
}

// Glossary returns the wording of the doctrine, which answers are made of.
func (b *Briefing) Glossary() event.Glossary {
	glossary := command.Glossary(b.doctrine)
	control.AddWords(&glossary)
	return glossary
}

// Ground returns the map with a plan's graphics drawn on it.
func (b *Briefing) Ground(plan *order.Plan) *terrain.Map { return b.scenario.Map.With(marksOf(plan)) }

func marksOf(plan *order.Plan) []terrain.Mark {
	var marks []terrain.Mark
	for _, g := range plan.Graphics {
		mark := terrain.Mark{
			Name:    g.Name,
			At:      g.Points.At(g.Points.Len() / 2),
			Radius:  g.RadiusM,
			Graphic: terrain.Graphic(strings.ReplaceAll(g.Kind, " ", "_")),
		}
		if len(g.Points) > 1 {
			mark.Path = g.Points
		}
		marks = append(marks, mark)
	}
	return marks
}

// Organisation returns blue's company as a plan organises it, with the vehicles appended to its sub-units. It also
// returns its people's names.
func (b *Briefing) Organisation(plan *order.Plan) (*knowledge.Unit, map[event.EntityID]string) {
	roster := forces.Organise(b.scenario, map[event.Side]*order.Plan{event.Blue: plan})
	names := map[event.EntityID]string{}
	for i, p := range roster.People {
		names[event.EntityID(i+1)] = p.Name
	}

	company := roster.Units[0]
	for _, u := range roster.Of(event.Blue) {
		if u.Echelon == event.Vehicle {
			u.Parent = company
			company.Parts = append(company.Parts, u)
		}
	}
	return company, names
}

// Rules returns the rules for a run with the given plans. If red is nil, red follows the mission's plan.
func (b *Briefing) Rules(blue, red *order.Plan) *sim.Rules {
	red = cmp.Or(red, b.redPlan)
	played := *b.scenario
	played.Map = b.Ground(blue)
	if red.Graphics != nil {
		played.Map = played.Map.With(marksOf(red))
	}

	plans := map[event.Side]*order.Plan{event.Blue: blue, event.Red: red}
	return &sim.Rules{
		Scenario: &played,
		Graph:    b.graph,
		Doctrine: b.doctrine,
		Plans:    plans,
		Roster:   forces.Organise(&played, plans),
		Seed:     b.setup.Seed,
		Triggers: b.mission.Triggers,
	}
}

// Header returns the header for the recording of a run with the given rules.
func (b *Briefing) Header(rules *sim.Rules) recording.Header {
	return recording.Header{
		Engine:    Version(),
		Recorded:  time.Now().UTC().Truncate(time.Second),
		Trainee:   text.OneLine(b.setup.Trainee),
		Seed:      rules.Seed,
		Brief:     rules.Scenario.Brief,
		BluePlan:  rules.Plans[event.Blue].Matrix.ToRecord(),
		RedPlan:   rules.Plans[event.Red].Matrix.ToRecord(),
		Glossary:  b.Glossary(),
		Batteries: rules.Scenario.Sides[event.Blue].Batteries,
		Mission:   rules.Scenario.Sources,
		Doctrine:  b.doctrine.Sources,
		Values:    scenario.ValuesTable(),
	}
}
