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
	// done is told of the end of each job.
	done chan struct{}
	// help is the method work, bound once.
	help func()
}

// Job is work that comes in numbered pieces.
type Job interface{ Do(piece int) }

// Share does each piece of a job, in any order, and returns when all are done.
func (t *Team) Share(job Job, pieces int) {
	if t == nil || pieces == 0 {
		for piece := range pieces {
			job.Do(piece)
		}
		return
	}

	if t.help == nil {
		t.help = t.work
		t.done = make(chan struct{}, 1)
	}
	t.job = job
	t.unfinished.Store(int64(pieces))
	t.untaken.Store(int64(pieces))
	for range min(pieces, runtime.GOMAXPROCS(0)) - 1 {
		go t.help()
	}

	t.work()
	t.await()
}

// await waits for the last piece. That usually takes less time than to sleep and be woken, so it first stays awake.
func (t *Team) await() {
	const patience = 100_000 // looks, which take about a tenth of a millisecond
	for range patience {
		if t.unfinished.Load() == 0 {
			break
		}
	}
	<-t.done
}

// work does pieces until none is left. A helper that starts late finds none, or else helps with a later job.
func (t *Team) work() {
	for piece := t.untaken.Add(-1); piece >= 0; piece = t.untaken.Add(-1) {
		t.job.Do(int(piece))
		if t.unfinished.Add(-1) == 0 {
			t.done <- struct{}{}
		}
	}
}
