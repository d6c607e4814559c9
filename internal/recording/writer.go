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

	file    *mcap.Writer
	digest  *digest
	nextKey event.Tick
	scratch []byte
}

type batch struct {
	events []event.Event
	lines  []Line
	frame  *event.Frame
}

// Line is an event as another recording had it.
type Line struct {
	Tick event.Tick
	JSON []byte
}

// NewWriter starts a recording, and writes its header at once.
func NewWriter(out io.Writer, h Header) (*Writer, error) {
	h.Format, h.ID = Format, rand.Text()
	header, err := json.Marshal(h)
	if err != nil {
		return nil, err
	}
	return start(out, h.Engine, header)
}

// NewCopy is NewWriter for a header as another recording had it.
func NewCopy(out io.Writer, header []byte) (*Writer, error) {
	var h Header
	if err := h.decode(header); err != nil {
		return nil, err
	}
	return start(out, h.Engine, header)
}

func start(out io.Writer, engine string, header []byte) (*Writer, error) {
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
	w := &Writer{batches: make(chan batch, 256), done: make(chan struct{}), file: file, digest: newDigest()}
	go w.run()
	return w, nil
}

// Write records a frame and the events since the last one. Neither may change afterwards.
func (w *Writer) Write(events []event.Event, frame *event.Frame) {
	w.batches <- batch{events: events, frame: frame}
}

// Copy is Write for events that are already encoded. The last of them need have no frame.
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

// Cut is Close for a copy of a recording that is not whole. It leaves the footer off, which says so.
func (w *Writer) Cut() (string, error) { return w.finish(w.file.Flush) }

func (w *Writer) finish(last func() error) (string, error) {
	close(w.batches)
	<-w.done
	w.note(last())
	return w.digest.sum(), w.Err()
}

func (w *Writer) note(err error) {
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
			w.note(w.file.Flush())
		}
	}
}

func (w *Writer) add(b batch) {
	if b.frame == nil {
		for _, line := range b.lines {
			w.addLine(line)
		}
		return
	}
	changes := w.digest.addFrame(b.frame)
	if b.frame.Tick >= w.nextKey {
		w.note(w.file.Flush()) // so that each keyframe starts a chunk
		w.nextKey = b.frame.Tick - b.frame.Tick%keyframeEvery + keyframeEvery
		w.scratch = w.digest.now.appendChanges(w.scratch[:0], keyframe, &tables{})
		changes = w.scratch
	}
	for _, e := range b.events {
		line, err := e.MarshalJSON()
		w.note(err)
		w.addLine(Line{e.Tick, line})
	}
	for _, line := range b.lines {
		w.addLine(line)
	}
	w.file.Add(frameChannel, mcap.Message{Time: nanoseconds(b.frame.Tick), Data: changes})
}

func (w *Writer) addLine(line Line) {
	w.digest.addEvent(line.JSON)
	w.file.Add(eventChannel, mcap.Message{Time: nanoseconds(line.Tick), Data: line.JSON})
}
