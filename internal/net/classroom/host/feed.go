package host

import (
	"encoding/json"
	"time"

	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/net/classroom/protocol"
	"hotwash/internal/recording"
)

// feed is what one viewpoint has been told. It keeps every event, for those who come late or miss some.
type feed struct {
	events []json.RawMessage
	told   int
	n      int
	frames recording.Stream
	last   *event.Frame
	whole  time.Time
}

// page returns as many events as one message takes, from one on.
func (f *feed) page(from int) []json.RawMessage {
	from = max(0, min(from, len(f.events)))
	to := from
	for size := 0; to < len(f.events) && size < protocol.PageBytes; to++ {
		size += len(f.events[to])
	}
	return f.events[from:to]
}

// news returns the next message, and whether it is worth sending. Unless the frames are wanted, it has only the whole
// ones.
func (f *feed) news(latest *event.Frame, events []event.Event, wanted bool) (protocol.Message, bool) {
	for _, e := range events {
		if line, err := e.MarshalJSON(); err == nil { // the recorder reports one that fails
			f.events = append(f.events, line)
		}
	}
	m := protocol.Message{First: f.told, Events: f.page(f.told)}
	f.told += len(m.Events)
	if f.told < len(f.events) { // too many to push, so the seats fetch them
		m = protocol.Message{First: len(f.events)}
		f.told = len(f.events)
	}
	whole := time.Since(f.whole) >= protocol.WholeEvery
	if latest != nil && (whole || wanted && latest != f.last) {
		m.Frame = &protocol.Frame{Tick: latest.Tick, Whole: whole, Data: f.frames.Encode(latest, whole)}
		f.last = latest
		if whole {
			f.whole = time.Now()
		}
	} else if len(events) == 0 {
		return m, false
	}
	f.n++
	m.N = f.n
	return m, true
}

// tellNews sends each seat's news on the feeds that it is the source of.
func (h *Host) tellNews() {
	for _, c := range h.chairs {
		news := c.live.News()
		switch c.Role {
		case scenario.Commanding, scenario.Opposing:
			side := string(c.Side())
			if m, worth := h.feeds[side].news(news.Frame, news.Events, true); worth {
				m.Afloat = skippedShips(news.Afloat)
				h.tell(side, m)
			}
		case scenario.Instructing:
			if m, worth := h.feeds[protocol.Truth].news(news.Truth.Frame, news.Truth.Events, true); worth {
				h.tell(protocol.Truth, m)
			}
		}

		own := protocol.UserOf(c.Name)
		if m, worth := h.feeds[own].news(news.Sight.Frame, news.Sight.Events, c.driver != nil); worth {
			m.Grenades = news.Sight.Grenades
			m.Smoke = news.Sight.Smoke
			h.tell(own, m)
		}
	}
}

func (h *Host) tell(feed string, m protocol.Message) {
	m.Feed = feed
	m.Round = h.room.Round
	h.publish(h.subjects.Feed(feed), m)
}

// skippedShips encodes all but the last of some frames of ships. The last is in the message's own frame.
func skippedShips(afloat []event.Frame) []protocol.Frame {
	var sent []protocol.Frame
	for _, f := range afloat[:max(0, len(afloat)-1)] {
		sent = append(sent, protocol.Frame{Tick: f.Tick, Whole: true, Data: new(recording.Stream).Encode(&f, true)})
	}
	return sent
}
