package recording

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"runtime"
	"slices"
	"sort"
	"sync"

	"golang.org/x/sync/errgroup"

	"hotwash/internal/format/mcap"
	"hotwash/internal/model/event"
	"hotwash/internal/script/luacatalog"
)

// Recording is an open recording. It is not safe for concurrent use; see Fork.
type Recording struct {
	Header
	// Whole is false if the file was cut short or damaged. Missing then says what could not be read.
	Whole   bool
	Missing []string
	// Gapped is set if data is missing from the middle of the recording, and not only from its end.
	Gapped bool
	// Path is empty unless the recording was opened from a file. HeaderJSON is the header as it was recorded, with any
	// fields that this version does not know.
	Path       string
	HeaderJSON []byte

	// KnownDigest, if it is not empty, saves working the digest out again. Only whoever made the recording knows it.
	KnownDigest string

	eventChunks, frameChunks []mcap.Chunk
	events                   func() []event.Event
	spans                    [][]*event.Frame // a cache of decoded frames; each span runs from a keyframe to the next
}

// Open reads a recording from a file.
func Open(path string) (*Recording, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r, err := Read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	r.Path = path
	return r, nil
}

// At returns a function that opens the recording at a path.
func At(path string) func() (*Recording, error) {
	return func() (*Recording, error) { return Open(path) }
}

// Fork returns a copy of the recording that another goroutine can use. The two share their data.
func (r *Recording) Fork() *Recording {
	r.Events()
	fork := *r
	fork.spans = nil
	return &fork
}

// Read reads a recording from its bytes.
func Read(data []byte) (*Recording, error) {
	r := &Recording{}
	file, err := mcap.Scan(data)
	var header []mcap.Chunk
	r.Whole = err == nil && file.Whole
	if r.Whole {
		header = file.Chunks[headerTopic]
		r.eventChunks = file.Chunks[eventTopic]
		r.frameChunks = file.Chunks[frameTopic]
	} else {
		header = r.salvage(data)
		if header == nil && err != nil {
			return nil, errors.New("this is not a Hotwash recording")
		}
	}
	if err := r.readHeader(header); err != nil {
		return nil, err
	}
	r.events = sync.OnceValue(func() []event.Event { return r.EventsWithout() })
	return r, nil
}

func (r *Recording) readHeader(chunks []mcap.Chunk) error {
	if len(chunks) == 0 {
		return errors.New("this is not a Hotwash recording, or its header is cut off or damaged")
	}
	messages, err := chunks[0].Messages()
	if err != nil {
		return errors.New("the recording's header is damaged")
	}
	r.HeaderJSON = messages[0].Data
	return r.decode(r.HeaderJSON)
}

func (h *Header) decode(data []byte) error {
	err := json.Unmarshal(data, h)
	if h.Format > Format {
		const newer = "the recording has format version %d, and this Hotwash reads up to version %d; get a newer Hotwash"
		return fmt.Errorf(newer, h.Format, Format)
	}
	if err != nil || h.Map == nil {
		return errors.New("the recording's header is damaged")
	}
	h.BluePlan = h.BluePlan.FromRecord()
	h.RedPlan = h.RedPlan.FromRecord()
	if h.Catalog == nil {
		h.Catalog = luacatalog.BuiltIn()
	}
	return errors.Join(h.Map.Prepare(), h.Catalog.Check())
}

func messages(chunks []mcap.Chunk) iter.Seq[mcap.Message] {
	return func(yield func(mcap.Message) bool) {
		for _, c := range chunks {
			all, err := c.Messages()
			if err != nil {
				return
			}
			for _, m := range all {
				if !yield(m) {
					return
				}
			}
		}
	}
}

// Start returns the time of the first frame, which is H-hour unless the recording has been trimmed.
func (r *Recording) Start() event.Tick {
	if len(r.frameChunks) == 0 {
		return 0
	}
	return tickOf(r.frameChunks[0].Start)
}

// End returns the time of the last frame.
func (r *Recording) End() event.Tick {
	if len(r.frameChunks) == 0 {
		return 0
	}
	return tickOf(r.frameChunks[len(r.frameChunks)-1].End)
}

// EventLines yields each event as it was recorded, with any fields that this version does not know.
func (r *Recording) EventLines() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for m := range messages(r.eventChunks) {
			if !yield(m.Data) {
				return
			}
		}
	}
}

// Events returns every event in order. They are decoded when first asked for.
func (r *Recording) Events() []event.Event { return r.events() }

// EventsWithout decodes the events afresh, but for those of some types, which it passes over quickly.
func (r *Recording) EventsWithout(types ...string) []event.Event {
	parts := make([][]event.Event, len(r.eventChunks))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range parts {
		group.Go(func() (unreadable error) {
			for m := range messages(r.eventChunks[i : i+1]) {
				if event.HasType(m.Data, types) {
					continue
				}
				var e event.Event
				err := e.UnmarshalJSON(m.Data)
				if err != nil {
					unreadable = err
				} else {
					parts[i] = append(parts[i], e)
				}
			}
			return unreadable
		})
	}
	if group.Wait() != nil {
		r.Whole = false
		r.Gapped = true
		r.Missing = append(r.Missing, "some events that make no sense")
	}
	if r.Gapped {
		return withoutOrphans(slices.Concat(parts...))
	}
	return slices.Concat(parts...)
}

// Frames yields every frame in order.
func (r *Recording) Frames() iter.Seq[*event.Frame] { return decodeFrames(r.frameChunks) }

func decodeFrames(chunks []mcap.Chunk) iter.Seq[*event.Frame] {
	return func(yield func(*event.Frame) bool) {
		var state tables
		for m := range messages(chunks) {
			if state.apply(m.Data) != nil || !yield(state.frame(tickOf(m.Time))) {
				return
			}
		}
	}
}

// FrameAt returns the last frame at or before a time. It returns an empty frame if the recording has no frames.
func (r *Recording) FrameAt(t event.Tick) *event.Frame {
	t = max(r.Start(), min(t, r.End()))
	span := r.spanAt(t)
	last := sort.Search(len(r.frameChunks), func(i int) bool { return tickOf(r.frameChunks[i].Start) > t }) - 1
	if len(span) == 0 && last >= 0 {
		span = r.spanAt(tickOf(r.frameChunks[last].End)) // the time is in a gap
	}
	if len(span) == 0 {
		return &event.Frame{}
	}
	firstAfter := sort.Search(len(span), func(i int) bool { return span[i].Tick > t })
	return span[max(0, firstAfter-1)]
}

// spanAt returns the frames of the keyframe interval that holds a time. It caches the last few spans.
func (r *Recording) spanAt(t event.Tick) []*event.Frame {
	const kept = 4
	start := t - t%keyframeEvery
	for _, span := range r.spans {
		if span[0].Tick == max(start, r.Start()) {
			return span
		}
	}
	from := func(t event.Tick) int {
		return sort.Search(len(r.frameChunks), func(i int) bool { return tickOf(r.frameChunks[i].Start) >= t })
	}
	var span []*event.Frame
	for f := range decodeFrames(r.frameChunks[from(start):from(start+keyframeEvery)]) {
		span = append(span, f)
	}
	if len(span) > 0 {
		r.spans = append(r.spans[max(0, len(r.spans)-kept+1):], span)
	}
	return span
}

// Digest hashes the events and frames that can be read.
func (r *Recording) Digest() string {
	if r.KnownDigest != "" {
		return r.KnownDigest
	}
	d := newDigest()
	for line := range r.EventLines() {
		d.addEvent(line)
	}
	for f := range r.Frames() {
		d.addFrame(f)
	}
	return d.sum()
}
