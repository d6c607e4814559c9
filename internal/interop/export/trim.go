package export

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// TrimTo trims a recording into a file. It copies the recording's notes too, with only the bookmarks in that span.
func TrimTo(path string, overwrite bool, r *recording.Recording, from, to event.Tick) error {
	notes, err := recording.ReadNotes(r.Owner())
	if err != nil {
		return err
	}
	err = atomicfile.Write(path, overwrite, func(w io.Writer) error { return Trim(w, r, from, to) })
	if err != nil || notes.Format == 0 {
		return err
	}

	clip, err := recording.Open(path)
	if err != nil {
		return err
	}
	outside := func(b recording.Bookmark) bool { return b.Tick() < from || b.Tick() > to }
	notes.Bookmarks = slices.DeleteFunc(notes.Bookmarks, outside)
	_, err = recording.ChangeNotes(clip.Owner(), func(n *recording.Notes) { *n = notes })
	return err
}

// Trim writes the part of a recording between two times. Events keep their ids and times, and any fields that this
// version does not know.
//
// Most events from before the span are kept too. The exceptions are each man's shots and his decisions on topics other
// than his action, such as fire and stance. Of those, it keeps only the last of each sort, the decisions of the last
// minute, and any that is a cause of a kept event. So a question about the span gets the same account of what was going
// on, and why.
func Trim(w io.Writer, r *recording.Recording, from, to event.Tick) error {
	from = max(from, r.Start())
	to = min(to, r.End())
	switch {
	case from > r.End() || to < r.Start():
		return fmt.Errorf("the recording runs only from %s to %s", r.Start(), r.End())
	case from > to:
		return fmt.Errorf("the span ends at %s, before it starts at %s", to, from)
	}
	from = r.FrameAt(from).Tick
	kept := eventsToKeep(r.Events(), from, to)

	header := r.Header
	header.Derived = recording.Clip
	header.FiredBefore = firedBefore(r, kept, to)
	out, err := recording.NewWriter(w, header)
	if err != nil {
		return err
	}

	lines := linesOf(r, kept)
	for t := from; t <= to; t += event.TicksPerFrame {
		isLast := t+event.TicksPerFrame > to
		due := 0
		for due < len(lines) && (isLast || lines[due].Tick <= t) {
			due++
		}
		frame := *r.FrameAt(t) // in a gap, this is the last frame before the gap
		frame.Tick = t
		out.Copy(lines[:due], &frame)
		lines = lines[due:]
	}

	if r.Gapped { // a copy of a recording with gaps is incomplete too
		_, err = out.Cut()
	} else {
		_, err = out.Close()
	}
	return err
}

// linesOf returns the wanted events of a recording, exactly as they were written.
func linesOf(r *recording.Recording, wanted map[event.ID]bool) []recording.Line {
	var lines []recording.Line
	for line := range r.EventLines() {
		var e struct {
			ID event.ID
			T  float64
		}
		if json.Unmarshal(line, &e) == nil && wanted[e.ID] {
			lines = append(lines, recording.Line{Tick: event.TickAt(e.T), JSON: slices.Clone(line)})
		}
	}
	return lines
}

// eventsToKeep returns the IDs of the events that a recording keeps when it is trimmed to a span. See Trim.
func eventsToKeep(events []event.Event, from, to event.Tick) map[event.ID]bool {
	type question struct {
		entity event.EntityID
		topic  event.Topic
		choice string
	}
	const recent = event.Minute // an answer may look this far back
	kept := map[event.ID]bool{}
	answered := map[question]bool{}
	for _, e := range slices.Backward(events) {
		if e.Tick > to {
			continue
		}
		wanted := true
		switch b := e.Body.(type) {
		case *event.Fire:
			q := question{entity: b.Shooter}
			if e.Tick < from {
				wanted = !answered[q]
				answered[q] = true
			}
		case *event.Decision:
			q := question{b.Entity, b.Topic, b.Choice}
			if e.Tick < from-recent && b.Entity != 0 && b.Topic != event.TopicAction {
				wanted = !answered[q]
				answered[q] = true
			}
		}
		kept[e.ID] = kept[e.ID] || wanted
		if kept[e.ID] {
			for _, id := range append([]event.ID{e.Cause}, e.Evidence...) {
				kept[id] = true
			}
		}
	}
	return kept
}

// firedBefore counts the rounds that are left out, so that everyone's ammunition still adds up.
func firedBefore(r *recording.Recording, kept map[event.ID]bool, to event.Tick) map[event.EntityID]int {
	fired := map[event.EntityID]int{}
	index := facts.New(r.Catalog, r.Events())
	maps.Copy(fired, r.FiredBefore)
	for _, e := range index.Fire.Until(to) {
		round := e.Body.(*event.Fire)
		if !kept[e.ID] && round.Shooter != 0 && round.Weapon == index.Person(round.Shooter).Weapon {
			fired[round.Shooter]++
		}
	}
	return fired
}
