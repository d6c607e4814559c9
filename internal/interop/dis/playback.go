package dis

import (
	"bufio"
	"io"
	"iter"

	"hotwash/internal/format/pdu"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// Playback yields a recording's PDUs, a frame at a time.
func Playback(s Station, r *recording.Recording) iter.Seq2[event.Tick, []pdu.PDU] {
	return func(yield func(event.Tick, []pdu.PDU) bool) {
		t := NewTeller(s, r.Map.Grid())
		t.Relays = true
		events := r.Events()
		for frame := range r.Frames() {
			var due []event.Event
			for len(events) > 0 && events[0].Tick <= frame.Tick {
				e := events[0]
				events = events[1:]
				// Of the events before the start of a trimmed recording, only those that create entities are sent.
				if _, created := e.Body.(*event.EntityCreated); created || e.Tick >= r.Start() {
					due = append(due, e)
				}
			}
			if !yield(frame.Tick, t.Tell(frame, due)) {
				return
			}
		}
		const ended = true
		yield(r.End(), t.Stop(ended))
	}
}

// WritePcap writes a recording as a capture, with one PDU in each datagram.
func WritePcap(w io.Writer, r *recording.Recording) error {
	out := bufio.NewWriter(w)
	capture, err := pdu.NewCapture(out)
	if err != nil {
		return err
	}
	for at, pdus := range Playback(UsualStation(r.Catalog), r) {
		for _, p := range pdus {
			err := capture.Write(pdu.Datagram{At: r.HHour().Add(at.Duration()), Data: p.Append(nil)})
			if err != nil {
				return err
			}
		}
	}
	return out.Flush()
}
