package parallel

import (
	"runtime"
	"sync/atomic"
)

// Team is like Each, for work that is over in a fraction of a millisecond and comes again at once. The caller works
// too, and never waits for a core that is busy with something else. It allocates nothing.
//
// One goroutine at a time may use a team. A nil team does all the work on the caller's.
type Team struct {
	job Job
	// untaken counts the pieces that nobody has begun, and unfinished those that are not yet done.
	untaken, unfinished atomic.Int64
	// help is the method work, bound once.
	help func()
}

// Job is work that comes in numbered pieces.
type Job interface{ Do(piece int) }

// Share does each piece of a job, in any order, and returns when all are done.
func (t *Team) Share(job Job, pieces int) {
	if t == nil {
		for piece := range pieces {
			job.Do(piece)
		}
		return
	}

	if t.help == nil {
		t.help = t.work
	}
	t.job = job
	t.unfinished.Store(int64(pieces))
	t.untaken.Store(int64(pieces))
	for range min(pieces, runtime.GOMAXPROCS(0)) - 1 {
		go t.help()
	}

	t.work()
	for t.unfinished.Load() > 0 { // to sleep and be woken would take longer than the last piece
		runtime.Gosched()
	}
}

// work does pieces until none is left. A helper that starts late finds none, or else helps with a later job.
func (t *Team) work() {
	for piece := t.untaken.Add(-1); piece >= 0; piece = t.untaken.Add(-1) {
		t.job.Do(int(piece))
		t.unfinished.Add(-1)
	}
}
