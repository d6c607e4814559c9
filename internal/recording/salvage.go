package recording

import (
	"fmt"
	"reflect"
	"slices"

	"hotwash/internal/base/text"
	"hotwash/internal/format/mcap"
	"hotwash/internal/model/event"
)

// salvage recovers what it can from a file that is cut short or damaged, and records what is missing. It returns the
// header's chunks.
func (r *Recording) salvage(data []byte) (header []mcap.Chunk) {
	found := mcap.Salvage(data)
	r.eventChunks = found[eventChannel]
	for _, c := range found[frameChannel] { // a delta is of no use without the frame before it
		n := len(r.frameChunks)
		if n > 0 && r.frameChunks[n-1].Last+1 == c.First || startsWithKeyframe(c) {
			r.frameChunks = append(r.frameChunks, c)
		}
	}
	r.noteGaps("events", r.eventChunks)
	r.noteGaps("positions", r.frameChunks)
	if !mcap.Closed(data) {
		r.Missing = append(r.Missing, "anything after "+r.End().String())
	} else if r.Missing == nil {
		r.Missing = []string{"its index, or the last few seconds"}
	}
	return found[headerChannel]
}

func startsWithKeyframe(c mcap.Chunk) bool {
	all, err := c.Messages()
	return err == nil && len(all[0].Data) > 0 && all[0].Data[0] == keyframe
}

func (r *Recording) noteGaps(what string, chunks []mcap.Chunk) {
	var before mcap.Chunk
	for _, c := range chunks {
		if c.First != before.Last+1 {
			r.Gapped = true
			r.Missing = append(
				r.Missing,
				fmt.Sprintf("the %s from %s to %s", what, tickOf(before.End), tickOf(c.Start)),
			)
		}
		before = c
	}
}

// withoutOrphans drops the events that name an entity, a unit or a task whose creation has been lost.
func withoutOrphans(events []event.Event) []event.Event {
	type name struct {
		kind reflect.Type
		id   int64
	}
	nameOf := func(id reflect.Value) name { return name{id.Type(), id.Int()} }
	kinds := []reflect.Type{
		reflect.TypeFor[event.EntityID](),
		reflect.TypeFor[event.UnitID](),
		reflect.TypeFor[event.TaskID](),
	}
	created := map[name]bool{}
	var known func(v reflect.Value) bool
	known = func(v reflect.Value) bool {
		switch v.Kind() {
		case reflect.Pointer:
			return v.IsNil() || known(v.Elem())
		case reflect.Struct:
			for i := range v.NumField() {
				if !known(v.Field(i)) {
					return false
				}
			}
		case reflect.Slice:
			for i := range v.Len() {
				if !known(v.Index(i)) {
					return false
				}
			}
		}
		return !slices.Contains(kinds, v.Type()) || v.Int() == 0 || created[nameOf(v)]
	}
	return slices.DeleteFunc(events, func(e event.Event) bool {
		var own name
		switch b := e.Body.(type) {
		case *event.EntityCreated:
			own = nameOf(reflect.ValueOf(b.Entity))
		case *event.UnitCreated:
			own = nameOf(reflect.ValueOf(b.Unit))
		case *event.TaskCreated:
			own = nameOf(reflect.ValueOf(b.Task))
		}
		created[own] = true
		created[own] = known(reflect.ValueOf(e.Body))
		return !created[own]
	})
}

// Lacks returns a sentence that lists a recording's Missing parts.
func Lacks(missing []string) string {
	return "the recording was cut short or damaged, and lacks " + text.List(missing, "and")
}
