package host

import (
	"encoding/json"
	"time"

	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/net/classroom/protocol"
	"hotwash/internal/recording"
)

// feed is the stream of events and frames for one viewpoint. It keeps every event, for seats that join late or miss a
// message.
type feed struct {
	events []json.RawMessage
	// sent counts the events that have been published or left for seats to fetch, and n counts the messages.
	sent   int
	n      int
	frames recording.Stream
	// last is the last frame sent, and keyframeAt is when the last keyframe was sent.
	last       *event.Frame
	keyframeAt time.Time
}

// page returns as many events as fit in one message, starting at index from.
func (f *feed) page(from int) []json.RawMessage {
	from = max(0, min(from, len(f.events)))
	to := from
	for size := 0; to < len(f.events) && size < protocol.PageBytes; to++ {
		size += len(f.events[to])
	}
	return f.events[from:to]
}

// news adds events to the feed, and returns the next message and whether it is worth sending. If everyFrame is false,
// the feed carries only its periodic keyframes.
func (f *feed) news(latest *event.Frame, events []event.Event, everyFrame bool) (protocol.Message, bool) {
	for _, e := range events {
		if line, err := e.MarshalJSON(); err == nil { // the recorder reports an event that cannot be encoded
			f.events = append(f.events, line)
		}
	}
	m := protocol.Message{First: f.sent, Events: f.page(f.sent)}
	f.sent += len(m.Events)
	if f.sent < len(f.events) { // there are too many events for one message, so the seats must fetch them
		m = protocol.Message{First: len(f.events)}
		f.sent = len(f.events)
	}
	whole := time.Since(f.keyframeAt) >= protocol.WholeEvery
	if latest != nil && (whole || everyFrame && latest != f.last) {
		m.Frame = &protocol.Frame{Tick: latest.Tick, Whole: whole, Data: f.frames.Encode(latest, whole)}
		f.last = latest
		if whole {
			f.keyframeAt = time.Now()
		}
	} else if len(events) == 0 {
		return m, false
	}
	f.n++
	m.N = f.n
	return m, true
}

// tellNews publishes the exercise's news. A side's feed comes from its commander's seat, and the truth from the
// instructor's. Each seat also has a feed of what its own soldier sees.
func (h *Host) tellNews() {
	const everyFrame = true
	for _, c := range h.chairs {
		news := c.live.News()
		switch c.Role {
		case scenario.Commanding, scenario.Opposing:
			side := string(c.Side())
			if m, worth := h.feeds[side].news(news.Frame, news.Events, everyFrame); worth {
				m.Afloat = skippedShips(news.Afloat)
				h.tell(side, m)
			}
		case scenario.Instructing:
			if m, worth := h.feeds[protocol.Truth].news(news.Truth.Frame, news.Truth.Events, everyFrame); worth {
				h.tell(protocol.Truth, m)
			}
		}

		own := protocol.UserOf(c.Name)
		isInPerson := c.driver != nil
		if m, worth := h.feeds[own].news(news.Sight.Frame, news.Sight.Events, isInPerson); worth {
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

// skippedShips encodes each frame of ships' poses but the last as a keyframe. The last is in the message's own frame.
func skippedShips(afloat []event.Frame) []protocol.Frame {
	var sent []protocol.Frame
	for _, f := range afloat[:max(0, len(afloat)-1)] {
		const whole = true
		sent = append(sent, protocol.Frame{Tick: f.Tick, Whole: whole, Data: new(recording.Stream).Encode(&f, whole)})
	}
	return sent
}
