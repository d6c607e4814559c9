package sim

import (
	"iter"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"hotwash/ai/command"
	"hotwash/ai/control"
	"hotwash/internal/base/parallel"
	"hotwash/internal/model/event"
	"hotwash/missions"
	"hotwash/tasks"
)

// Worker steps states that share one set of rules. It serves one goroutine at a time, and is never copied.
type Worker struct {
	// Spent is the wall time that each part of the engine has taken. Nothing in the simulation reads it.
	Spent Spent

	rules *Rules
	tools control.Tools
	// commanders is by side. They think on goroutines of their own, so wait on the field thinking before using them.
	commanders [len(FightingSides)]commander
	thinking   *sync.WaitGroup

	// triggers runs the mission's triggers, and is nil until one fires. Its Lua state cannot be copied into a fork, so
	// fired lists the calls that it has made. For a state that has made other calls, it is rebuilt by replaying those.
	triggers *missions.Triggers
	fired    []triggerCall
}

// Spent is how long each part of the engine has taken.
type Spent struct{ World, Command, Control time.Duration }

// commander is what one side's command AI thinks with.
type commander struct {
	tools   command.Tools
	scripts *tasks.Interpreter
}

// NewWorker returns a worker for the states that the rules start, and for their forks.
func (r *Rules) NewWorker() (*Worker, error) {
	w := &Worker{rules: r, tools: control.Tools{Team: &parallel.Team{}}}
	var loading errgroup.Group
	for i := range w.commanders {
		loading.Go(func() error {
			scripts, err := tasks.NewInterpreter(r.Doctrine)
			w.commanders[i] = commander{tools: command.Tools{Scripts: scripts}, scripts: scripts}
			return err
		})
	}
	return w, loading.Wait()
}

// KeepToOneCore has it do everything on the goroutine that calls it. That is quicker when every core has a run of its
// own, and changes nothing in the run.
func (w *Worker) KeepToOneCore() { w.tools.Team = nil }

// DoctrineKeepsState reports whether a task file has remembered anything between calls, which docs/doctrine.md forbids.
// A state that this worker has stepped would then go on differently under another.
func (w *Worker) DoctrineKeepsState() bool {
	w.awaitCommanders()
	return slices.ContainsFunc(w.commanders[:], func(c commander) bool { return c.scripts.KeepsState() })
}

func (w *Worker) awaitCommanders() {
	if w.thinking != nil {
		w.thinking.Wait()
	}
}

// Step is one tick of the engine loop, which takes some inputs as well as any that are due. At the tick of a frame, it
// returns the events since the last one.
func (w *Worker) Step(s *State, inputs ...Input) []event.Event {
	s.control.UseTools(&w.tools)
	for _, in := range inputs {
		s.Schedule(Timed{Input: in})
	}
	s.journal.now++
	s.world.Now = s.Now()

	clock := time.Now()
	s.advanceWorld()
	s.takeInputs()
	for _, own := range s.sides {
		own.progress.Advance()
	}
	clock = lap(&w.Spent.World, clock)

	if s.Now()%handOverEvery == 0 {
		w.handOver(s)
		clock = lap(&w.Spent.Command, clock)
	}

	s.control.Tick()
	lap(&w.Spent.Control, clock)

	if !s.AtFrame() {
		return nil
	}
	return w.endFrame(s)
}

// StepFrame steps to the next frame, and returns its events. The inputs are taken at the first tick.
func (w *Worker) StepFrame(s *State, inputs ...Input) []event.Event {
	events := w.Step(s, inputs...)
	for !s.AtFrame() {
		events = w.Step(s)
	}
	return events
}

// Rollout plays on, with no frames and no recording, until the run ends or a time comes.
// It yields each event, so that the caller can keep only what it needs.
func (w *Worker) Rollout(s *State, until event.Tick) iter.Seq[event.Event] {
	return func(yield func(event.Event) bool) {
		for s.ended == nil && s.Now() < until {
			for _, e := range w.StepFrame(s) {
				if !yield(e) {
					return
				}
			}
		}
	}
}

// lap adds the time since one moment to a total, and returns the moment now.
func lap(total *time.Duration, began time.Time) time.Time {
	now := time.Now()
	*total += now.Sub(began)
	return now
}

func (s *State) advanceWorld() {
	if s.Now()%event.Minute == 0 {
		s.setSky()
	}
	if s.AtFrame() {
		s.world.Advance()
	}
}

// endFrame runs the triggers and judges the mission. It returns the frame's events, and clears them from the journal.
func (w *Worker) endFrame(s *State) []event.Event {
	s.world.Follow()
	w.runTriggers(s)

	s.umpire.Note(s.journal.recent)
	s.umpire.Judge(s.stopping != "" || s.PlanDone(event.Blue))
	s.judgeStalemate()
	switch {
	case s.umpire.End != nil:
		s.end(*s.umpire.End, s.umpire.Cause)
	case s.stopping != "":
		s.end(event.End{Outcome: event.Unfinished, Reason: s.stopping}, event.First)
	}

	events := s.journal.recent
	s.journal.recent = nil
	return events
}

// Stop has the run end at its next frame: unfinished, unless that frame wins or loses it.
func (s *State) Stop(reason string) { s.stopping = reason }

func (s *State) end(how event.End, cause event.ID) {
	s.ended = &how
	s.journal.Add(s.ended, cause)
}
