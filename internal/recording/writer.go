package recording

import (
	"crypto/rand"
	"encoding/json"
	"io"
	"sync/atomic"
	"time"

	"hotwash/internal/format/mcap"
	"hotwash/internal/model/event"
)

// flushEvery is the most wall time that a crash can lose.
const flushEvery = time.Second

const eventSchema = `{"type":"object","required":["id","t","type","cause"],"properties":{` +
	`"id":{"type":"integer"},"t":{"type":"number"},"type":{"type":"string"},"cause":{"type":["integer","null"]}}}`

// Writer records a run. It encodes, compresses and writes on a goroutine of its own.
type Writer struct {
	batches chan batch
	done    chan struct{}
	failure atomic.Pointer[error]

	// Only that goroutine uses the remaining fields.
	file    *mcap.Writer
	digest  *digest
	nextKey event.Tick
	scratch []byte
	// last is the last frame written, and kept holds the chunks written. Checkpoints need both.
	last *event.Frame
	kept []mcap.Packed
}

// batch is one item of work for the writer's goroutine. It is a frame with its events, which may be encoded already, or
// else a request for a checkpoint.
type batch struct {
	events     []event.Event
	lines      []Line
	frame      *event.Frame
	checkpoint chan<- *Checkpoint
}

// Line is an event that is already encoded as JSON, with its time.
type Line struct {
	Tick event.Tick
	JSON []byte
}

// NewWriter starts a recording, and writes its header at once.
func NewWriter(out io.Writer, h Header) (*Writer, error) {
	w, err := open(out, h)
	if err != nil {
		return nil, err
	}
	go w.run()
	return w, nil
}

// NewCopy is like NewWriter, but takes the encoded header of another recording and writes it unchanged.
func NewCopy(out io.Writer, header []byte) (*Writer, error) {
	var h Header
	if err := h.decode(header); err != nil {
		return nil, err
	}
	w, err := openEncoded(out, h.Engine, header)
	if err != nil {
		return nil, err
	}
	go w.run()
	return w, nil
}

// open writes a header, and returns a writer that is not yet running.
func open(out io.Writer, h Header) (*Writer, error) {
	h.Format = Format
	h.ID = rand.Text()
	header, err := json.Marshal(h)
	if err != nil {
		return nil, err
	}
	return openEncoded(out, h.Engine, header)
}

func openEncoded(out io.Writer, engine string, header []byte) (*Writer, error) {
	const framesWaiting = 256
	file, err := mcap.NewWriter(out, "hotwash "+engine, []mcap.Channel{
		headerChannel: {Topic: headerTopic, Encoding: "json", Schema: []byte(`{"type":"object"}`)},
		eventChannel:  {Topic: eventTopic, Encoding: "json", Schema: []byte(eventSchema)},
		frameChannel:  {Topic: frameTopic, Encoding: "hotwash.frame"},
	})
	if err != nil {
		return nil, err
	}
	file.Add(headerChannel, mcap.Message{Data: header})
	if err := file.Flush(); err != nil {
		return nil, err
	}
	return &Writer{
		batches: make(chan batch, framesWaiting),
		done:    make(chan struct{}),
		file:    file,
		digest:  newDigest(),
	}, nil
}

// Write records a frame and the events since the last one. Neither may change afterwards.
func (w *Writer) Write(events []event.Event, frame *event.Frame) {
	w.batches <- batch{events: events, frame: frame}
}

// Copy is like Write, for events that are already encoded. The frame may be nil, for events after the last frame.
func (w *Writer) Copy(lines []Line, frame *event.Frame) {
	w.batches <- batch{lines: lines, frame: frame}
}

// Err returns the first failure to write, if there has been one.
func (w *Writer) Err() error {
	if err := w.failure.Load(); err != nil {
		return *err
	}
	return nil
}

// Close finishes the file, and returns the run's digest.
func (w *Writer) Close() (string, error) { return w.finish(w.file.Close) }

// Cut is like Close, for a copy of a recording that is not whole. It omits the file's footer, which marks the copy as
// incomplete too.
func (w *Writer) Cut() (string, error) { return w.finish(w.file.Flush) }

func (w *Writer) finish(last func() error) (string, error) {
	close(w.batches)
	<-w.done
	w.noteError(last())
	return w.digest.sum(), w.Err()
}

// noteError keeps the writer's first error.
func (w *Writer) noteError(err error) {
	if err != nil {
		w.failure.CompareAndSwap(nil, &err)
	}
}

func (w *Writer) run() {
	defer close(w.done)
	timer := time.NewTicker(flushEvery)
	defer timer.Stop()
	for {
		select {
		case b, open := <-w.batches:
			if !open {
				return
			}
			w.add(b)
		case <-timer.C:
			w.noteError(w.file.Flush())
		}
	}
}

func (w *Writer) add(b batch) {
	if b.checkpoint != nil {
		b.checkpoint <- w.checkpoint()
		return
	}
	var changes []byte
	if b.frame != nil {
		changes = w.encodeFrame(b.frame)
	}
	for _, e := range b.events {
		line, err := e.MarshalJSON()
		w.noteError(err)
		w.addLine(Line{e.Tick, line})
	}
	for _, line := range b.lines {
		w.addLine(line)
	}
	if b.frame != nil {
		w.file.Add(frameChannel, mcap.Message{Time: nanoseconds(b.frame.Tick), Data: changes})
	}
}

// encodeFrame returns a frame's changes from the last one, or a keyframe when one is due.
func (w *Writer) encodeFrame(frame *event.Frame) []byte {
	w.last = frame
	changes := w.digest.addFrame(frame)
	if frame.Tick < w.nextKey {
		return changes
	}
	w.noteError(w.file.Flush()) // so that each keyframe starts a chunk
	w.nextKey = frame.Tick - frame.Tick%keyframeEvery + keyframeEvery
	w.scratch = w.digest.now.appendChanges(w.scratch[:0], keyframe, &tables{})
	return w.scratch
}

func (w *Writer) addLine(line Line) {
	w.digest.addEvent(line.JSON)
	w.file.Add(eventChannel, mcap.Message{Time: nanoseconds(line.Tick), Data: line.JSON})
}
