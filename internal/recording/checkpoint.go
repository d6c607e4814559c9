package recording

import (
	"hash"
	"io"
	"slices"

	"hotwash/internal/format/mcap"
	"hotwash/internal/model/event"
)

// Checkpoint holds everything that a writer had recorded up to some frame, except the header. It is immutable. Any
// number of recordings can continue from it without encoding that data again.
type Checkpoint struct {
	chunks         []mcap.Packed
	events, frames hash.Hash
	last           *event.Frame
	nextKey        event.Tick
}

// Resume is like NewWriter, but the recording begins with a checkpoint's contents. The checkpoint may be nil. The
// writer also keeps what it writes in memory, so that it can make checkpoints of its own.
func Resume(out io.Writer, h Header, from *Checkpoint) (*Writer, error) {
	w, err := open(out, h)
	if err != nil {
		return nil, err
	}
	if from != nil {
		for _, chunk := range from.chunks {
			w.file.AddPacked(chunk)
		}
		w.kept = slices.Clip(from.chunks)
		w.digest = &digest{events: cloneOf(from.events), frames: cloneOf(from.frames)}
		w.last = from.last
		w.nextKey = from.nextKey
		if from.last != nil {
			w.digest.now.load(from.last)
		}
	}
	w.file.OnChunk = func(chunk mcap.Packed) { w.kept = append(w.kept, chunk) }
	go w.run()
	return w, nil
}

// Checkpoint returns what has been written so far. The writer must have come from Resume.
func (w *Writer) Checkpoint() *Checkpoint {
	reply := make(chan *Checkpoint)
	w.batches <- batch{checkpoint: reply}
	return <-reply
}

func (w *Writer) checkpoint() *Checkpoint {
	w.noteError(w.file.Flush())
	return &Checkpoint{
		chunks:  slices.Clip(w.kept),
		events:  cloneOf(w.digest.events),
		frames:  cloneOf(w.digest.frames),
		last:    w.last,
		nextKey: w.nextKey,
	}
}

func cloneOf(sum hash.Hash) hash.Hash {
	clone, _ := sum.(hash.Cloner).Clone() // SHA-256 can always be cloned
	return clone
}
