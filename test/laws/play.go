package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"hotwash/game"
	"hotwash/game/sim"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// stage is somewhere that trials are played: a generated ground, or a site.
type stage interface {
	fmt.Stringer
	scene(*trial, mechanism) scene
	// seeds lists those to play, given how many each ground is to have.
	seeds(count int) []int
}

// set is the grounds that were drawn from one starting number, or one site, and the runs that have been played there.
type set struct {
	name    string
	grounds []stage
	seeds   int
	// folder is where its missions and plans are written.
	folder string
	// played holds the runs of each trial, by ground and then by seed.
	played map[variant][][]outcome
}

// variant is a trial with a mechanism switched off, or with none.
type variant struct {
	trial *trial
	off   mechanism
}

func newSet(first, grounds, seeds int, folder string) *set {
	s := &set{name: fmt.Sprint("From ", first), seeds: seeds, folder: folder, played: map[variant][][]outcome{}}
	for i := range grounds {
		s.grounds = append(s.grounds, newGround(first+i))
	}
	return s
}

func newSiteSet(at *site, maps string, seeds int, folder string) *set {
	s := &set{name: at.name, folder: folder, played: map[variant][][]outcome{}}
	for i := range seeds {
		s.grounds = append(s.grounds, visit{site: at, maps: maps, seed: i + 1})
	}
	return s
}

// runsOf plays a variant on every ground, unless it has been played already.
func (s *set) runsOf(v variant) ([][]outcome, error) {
	if runs := s.played[v]; runs != nil {
		return runs, nil
	}
	runs := make([][]outcome, len(s.grounds))
	var playing errgroup.Group
	playing.SetLimit(runtime.NumCPU())
	for i, g := range s.grounds {
		playing.Go(func() (err error) {
			runs[i], err = s.playOn(g, v)
			if err != nil {
				return fmt.Errorf("%s, on ground %s: %w", v.trial.name, g, err)
			}
			return nil
		})
	}
	if err := playing.Wait(); err != nil {
		return nil, err
	}
	s.played[v] = runs
	return runs, nil
}

func (s *set) playOn(g stage, v variant) ([]outcome, error) {
	setup, run, err := s.write(g, v)
	if err != nil {
		return nil, err
	}
	briefing, err := game.Brief(setup)
	if err != nil {
		return nil, err
	}
	rules, _, err := briefing.ReadRun(&run)
	if err != nil {
		return nil, err
	}
	worker, err := rules.NewWorker()
	if err != nil {
		return nil, err
	}

	var runs []outcome
	for _, seed := range g.seeds(s.seeds) {
		seeded := *rules
		seeded.Seed = int64(seed)
		played, err := playOut(worker, seeded.Start(), v.trial)
		if err != nil {
			return nil, fmt.Errorf("seed %d: %w", seed, err)
		}
		runs = append(runs, played)
	}
	return runs, nil
}

// write saves a variant as ordinary files, which "hotwash run" can play too.
func (s *set) write(g stage, v variant) (game.Setup, game.Run, error) {
	folder := filepath.Join(s.folder, recording.Slug(fmt.Sprint(g, " ", v.trial.name, " ", v.off.name)))
	setup := game.Setup{Mission: filepath.Join(folder, "mission.lua")}
	run := game.Run{Plan: filepath.Join(folder, "plan.csv")}
	scene := g.scene(v.trial, v.off)
	files := map[string]string{
		setup.Mission: v.trial.mission(scene, v.off),
		run.Plan:      scene.names.Replace(v.trial.plan),
	}
	if scene.mapFile != "" {
		mapLua, err := os.ReadFile(scene.mapFile)
		if err != nil {
			return setup, run, err
		}
		files[filepath.Join(folder, filepath.Base(scene.mapFile))] = string(mapLua)
	}
	if v.off.tasks != "" {
		setup.Tasks = filepath.Join(folder, "tasks")
		files[filepath.Join(setup.Tasks, "off.lua")] = v.off.tasks
	}

	for path, text := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return setup, run, err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return setup, run, err
		}
	}
	return setup, run, nil
}

// playOut plays a run to its end. It saves time by stopping once blue's plan is over and the firing has died away,
// or a beaten unit has had time to get clear.
func playOut(worker *sim.Worker, state *sim.State, t *trial) (outcome, error) {
	const aftermath = 6 * event.Minute
	quietFor := 2 * event.Minute
	if t.onlyMoves {
		quietFor = 30 * event.Second
	}
	state.Unattended = true
	var lastStirred, lastAtWork event.Tick
	goesOn := func() bool {
		if t.lasts > 0 {
			return state.Now() < t.lasts
		}
		return state.Now()-lastStirred < quietFor && state.Now()-lastAtWork < aftermath
	}

	o := outcome{bearers: map[event.EntityID]bool{}}
	wounded := map[event.EntityID]bool{}
	for state.Ended() == nil && goesOn() {
		for e := range worker.Rollout(state, state.Now()+event.Second) {
			switch body := e.Body.(type) {
			case *event.Fire:
				lastStirred = state.Now()
			case *event.Casualty:
				if wounded[body.Entity] && state.World().Entity(body.Entity).Side == event.Blue {
					o.diedOfWounds++
				}
				wounded[body.Entity] = true
			case *event.Decision:
				if body.Choice == "carry" {
					o.bearers[body.Entity] = true
				}
			case *event.TaskUpdated:
				if body.Fault != "" {
					return outcome{}, fmt.Errorf("a fault in doctrine: %s", body.Fault)
				}
			default:
			}
		}
		if !state.PlanDone(event.Blue) {
			lastAtWork = state.Now()
			lastStirred = state.Now()
		}
	}

	o.tookS = lastAtWork.Seconds()
	o.countAtTheEnd(state)
	return o, nil
}

func (o *outcome) countAtTheEnd(state *sim.State) {
	o.won = state.Ended() != nil && state.Ended().Outcome == event.Success
	for _, person := range state.World().People {
		isHit := person.Health != event.Fit
		switch {
		case person.Side == event.Blue && isHit:
			o.strength++
			o.lost++
		case person.Side == event.Blue:
			o.strength++
		case isHit:
			o.enemyLost++
		}
	}
	for _, vehicle := range state.World().Vehicles {
		if vehicle.Side == event.Blue && vehicle.Health != event.Fit {
			o.vehiclesLost++
		}
	}
}
