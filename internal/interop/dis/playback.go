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
		events := r.Events()
		t.Relays = true
		for frame := range r.Frames() {
			var due []event.Event
			for ; len(events) > 0 && events[0].Tick <= frame.Tick; events = events[1:] {
				_, created := events[0].Body.(*event.EntityCreated)
				if created || events[0].Tick >= r.Start() {
					due = append(due, events[0])
				}
			}
			if !yield(frame.Tick, t.Tell(frame, due)) {
				return
			}
		}
		yield(r.End(), t.Stop(true))
	}
}

// WritePcap writes a recording as a capture, with one PDU in each datagram.
func WritePcap(w io.Writer, r *recording.Recording) error {
	out := bufio.NewWriter(w)
	capture, err := pdu.NewCapture(out)
	if err != nil {
		return err
	}
	for at, pdus := range Playback(UsualStation(), r) {
		for _, p := range pdus {
			err := capture.Write(pdu.Datagram{At: r.HHour().Add(at.Duration()), Data: p.Append(nil)})
			if err != nil {
				return err
			}
		}
	}
	return out.Flush()
}
