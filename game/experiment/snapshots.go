package experiment

import (
	"cmp"
	"context"
	"io"
	"slices"
	"sort"

	"hotwash/game"
	"hotwash/game/sim"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

const (
	// snapshotEvery is the interval between snapshots, and so the most that a what-if must replay once they exist.
	snapshotEvery = 30 * event.Second
	// The interval grows by snapshotEvery for every entitiesPerStep entities, so that the snapshots of a large mission
	// take no more memory.
	entitiesPerStep = 250
	// mostSnapshots bounds their memory however long the run is. Past it, they are kept further apart.
	mostSnapshots = 160
)

// snapshot is the original run at one frame. It is never stepped; a rerun steps a fork of it.
type snapshot struct {
	state *sim.State
	// recorded is nil before the first frame.
	recorded *recording.Checkpoint
	backlog  *game.Backlog
}

// branch is a run that goes on from a snapshot.
type branch struct {
	*game.Exercise
	backlog *game.Backlog
}

// resume starts a branch from state, which is a fork of the snapshot's state and may have been changed. The branch's
// recording includes everything before the snapshot.
func (s *snapshot) resume(state *sim.State, header recording.Header, out io.Writer) (*branch, error) {
	worker, err := state.Rules().NewWorker()
	if err != nil {
		return nil, err
	}
	recorder, err := recording.Resume(out, header, s.recorded)
	if err != nil {
		return nil, err
	}
	exercise := &game.Exercise{State: state, Worker: worker, Recorder: recorder}
	return &branch{Exercise: exercise, backlog: s.backlog.Fork()}, nil
}

// step plays a frame, and returns its events.
func (b *branch) step() []event.Event {
	frame, events := b.Step()
	b.backlog.Add(frame, events)
	return events
}

// snapshotBefore returns the last snapshot before a time. It plays the recording that far, if it has not yet.
func (r *Replay) snapshotBefore(ctx context.Context, t event.Tick, progress func(float64)) (*snapshot, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.snapshots == nil {
		r.snapshots = []*snapshot{r.start()}
	}

	last := min(t, r.end) - 1
	wanted := last - last%snapshotEvery
	from := r.latestBy(wanted)
	if wanted <= 0 || from.state.Now() == wanted || r.doctrineKeepsState {
		return from, nil
	}
	if err := r.playTo(ctx, from, wanted, progress); err != nil {
		return nil, err
	}
	return r.latestBy(wanted), nil
}

// Check plays the recording through, and says if it goes differently now.
func (r *Replay) Check(ctx context.Context) error {
	_, err := r.snapshotBefore(ctx, r.end, nil)
	return err
}

// start returns the snapshot of the run before its first tick.
func (r *Replay) start() *snapshot {
	state := r.rules.Start()
	state.Unattended = r.header.Unattended
	for _, in := range r.inputs {
		state.Schedule(in.Timed)
	}
	return &snapshot{state: state, backlog: game.NewBacklog(&r.rules.Scenario.Brief)}
}

// latestBy returns the last snapshot at or before a time, or else the first.
func (r *Replay) latestBy(t event.Tick) *snapshot { return r.snapshots[max(0, r.countBy(t)-1)] }

func (r *Replay) countBy(t event.Tick) int {
	return sort.Search(len(r.snapshots), func(i int) bool { return r.snapshots[i].state.Now() > t })
}

// playTo replays the original run from a snapshot until a time. It takes snapshots on the way, and one at that time.
func (r *Replay) playTo(ctx context.Context, from *snapshot, until event.Tick, progress func(float64)) error {
	b, err := from.resume(from.state.Fork(), recording.Header{}, io.Discard)
	if err != nil {
		return err
	}
	defer func() { _, _ = b.Recorder.Cut() }() // only its checkpoints are wanted

	steps := 1 + len(b.State.World().Entities())/entitiesPerStep
	spacing := snapshotEvery * event.Tick(steps)
	for b.State.Now() < until && !r.doctrineKeepsState {
		if err := cmp.Or(ctx.Err(), r.checkSame(b.step(), event.Latest)); err != nil {
			return err
		}
		if b.Over() {
			return nil
		}

		now := b.State.Now()
		r.report(progress, now)
		if now == until || now > 0 && now%spacing == 0 {
			r.keep(b)
		}
	}
	return nil
}

func (r *Replay) keep(b *branch) {
	r.doctrineKeepsState = b.Worker.DoctrineKeepsState()
	if r.doctrineKeepsState {
		return
	}
	kept := &snapshot{state: b.State.Fork(), recorded: b.Recorder.Checkpoint(), backlog: b.backlog.Fork()}
	r.snapshots = slices.Insert(r.snapshots, r.countBy(kept.state.Now()), kept)
	if len(r.snapshots) > mostSnapshots {
		r.dropLeastMissed(kept)
	}
}

// dropLeastMissed drops the snapshot that leaves the shortest gap. It spares the first, the last and one more.
func (r *Replay) dropLeastMissed(spared *snapshot) {
	least, leastGap := 0, event.Latest
	for i := 1; i+1 < len(r.snapshots); i++ {
		gap := r.snapshots[i+1].state.Now() - r.snapshots[i-1].state.Now()
		if r.snapshots[i] != spared && gap < leastGap {
			least, leastGap = i, gap
		}
	}
	r.snapshots = slices.Delete(r.snapshots, least, least+1)
}
