package game

import (
	"io"
	"slices"
	"time"

	"hotwash/game/sim"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// Why a run may end unfinished.
const (
	Interrupted    = "the run was interrupted"
	StoppedAsAsked = "the run was stopped at the time asked for"
)

// Peer is a link to other programs. The game loop calls it, so it must never wait.
type Peer interface {
	// Trade takes each frame of the true state, with its events. It returns the other programs' messages, which take
	// effect on the tick after that frame.
	Trade(*event.Frame, []event.Event) []event.Outside
	// Frozen reports whether the other programs have asked for the exercise to pause.
	Frozen() bool
}

// Exercise is a run that is being played and recorded. It serves one goroutine.
type Exercise struct {
	State    *sim.State
	Worker   *sim.Worker
	Recorder *recording.Writer
	Opponent *Opponent

	peers     []Peer
	recording time.Duration
}

// Spent is the wall time that each part of the engine has taken. Nothing in the simulation reads it.
type Spent struct {
	sim.Spent
	Recorder time.Duration
}

// Begin sets a run up, and starts its recording. An unattended run gets no inputs except those scheduled at the start.
func (b *Briefing) Begin(rules *sim.Rules, unattended bool, out io.Writer) (*Exercise, error) {
	worker, err := rules.NewWorker()
	if err != nil {
		return nil, err
	}
	header := b.Header(rules)
	header.Unattended = unattended
	recorder, err := recording.NewWriter(out, header)
	if err != nil {
		return nil, err
	}

	state := rules.Start()
	state.Unattended = unattended
	return &Exercise{
		State:    state,
		Worker:   worker,
		Recorder: recorder,
		Opponent: b.Opponent(rules, 0),
		peers:    b.setup.Peers,
	}, nil
}

// Step plays up to the next frame, records it, and returns it with its events.
func (e *Exercise) Step(inputs ...sim.Input) (*event.Frame, []event.Event) {
	events := e.Worker.StepFrame(e.State, inputs...)
	frame := e.State.Frame()

	began := time.Now()
	e.Recorder.Write(events, frame)
	e.recording += time.Since(began)

	e.Opponent.Follow(e.State)
	for _, peer := range e.peers {
		for _, said := range peer.Trade(frame, events) {
			e.State.Schedule(sim.Timed{Input: sim.Outside(said)})
		}
	}
	return frame, events
}

// Over reports whether the run has ended.
func (e *Exercise) Over() bool { return e.State.Ended() != nil }

func (e *Exercise) frozen() bool { return slices.ContainsFunc(e.peers, Peer.Frozen) }

func (e *Exercise) spent() Spent { return Spent{Spent: e.Worker.Spent, Recorder: e.recording} }
