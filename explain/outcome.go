package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// outcome answers why the mission ended as it did: the objective, and the events that settled it.
func (m *moment) outcome(q question.Query) reply {
	said := reply{read: "Why did the mission end as it did?"}
	if m.End == nil || m.End.Tick > m.At {
		said.text = narrate.Sentences("the mission is not over", m.unmet())
		if m.End != nil {
			end := endOf(m.End)
			said.hindsight = fmt.Sprintf("it ended at %s in %s: %s", m.End.Tick, end.Outcome, end.Reason)
		} else if m.review.recording != nil {
			said.hindsight = "its end was not recorded"
		}
		return said
	}

	end := endOf(m.End)
	said.chain = m.Trace(m.End)
	settled := m.settled()
	said.text = narrate.Sentences(
		fmt.Sprintf("%s at %s, because %s", verdictFor(q, end), m.End.Tick, end.Reason),
		cmp.Or(settled, m.unmet()),
		cmp.Or(m.standingOf(q), m.setback(end)),
	)
	return said
}

// verdictFor says whether the side of whoever is asked won, and puts the asker right if he has that wrong.
func verdictFor(q question.Query, end *event.End) string {
	won := end.Outcome == event.Success
	if q.Who.Side() == event.Red {
		won = !won
	}
	assumes := q.Words.Has("why") && (q.Words.Has("win") || q.Words.Has("lose"))
	assumesWin := q.Words.Has("win") != q.Words.Has("not")
	isMistaken := assumes && assumesWin != won

	switch {
	case end.Outcome == event.Unfinished:
		return "we neither won nor failed: it ended unfinished"
	case won && isMistaken:
		return "we did not fail: we won"
	case won:
		return "we won"
	case isMistaken:
		return "we did not win: we failed"
	default:
		return "we failed"
	}
}

// settled describes the ruling that ended the mission, and its cause. It is empty if there was no such ruling.
func (m *moment) settled() string {
	ruling := m.Cause(m.End)
	if ruling == nil || ruling.ID == event.First || event.Is[*event.Radio](ruling) { // setback covers giving up
		return ""
	}
	told := m.Happening(ruling)
	if by := m.Cause(ruling); by != nil && by.ID != event.First {
		told += fmt.Sprintf("; what settled it was at %s, when %s", by.Tick, m.Happening(by))
	}
	return told
}

func endOf(e *event.Event) *event.End { return e.Body.(*event.End) }

// standingOf says that the objective for the place in a question was met, if it was and the mission still failed.
// Otherwise it is empty.
func (m *moment) standingOf(q question.Query) string {
	if q.Place == nil || endOf(m.End).Outcome == event.Success {
		return ""
	}
	for _, o := range m.Header.ObjectivesAfter(m.Radio.Until(m.At)) {
		ruling := m.Objective(o.Name, m.At)
		if ruling != nil && ruling.Met && strings.Contains(text.Key(o.Name), text.Key(q.Place.Name)) {
			return fmt.Sprintf("%s was not what failed: %s was met", q.Place.Spoken, text.Quote(o.Name))
		}
	}
	return ""
}

func (m *moment) unmet() string {
	var names []string
	for _, o := range m.Header.ObjectivesAfter(m.Radio.Until(m.At)) {
		ruling := m.Objective(o.Name, m.At)
		if !o.Optional && !o.IsLimit() && (ruling == nil || !ruling.Met) {
			name := text.Quote(o.Name)
			if ruling != nil {
				name += " (" + ruling.Reason + ")"
			}
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "still to be met: " + text.List(names, "and")
}

// setback describes the ordered task that blue last gave up, and where its casualties fell. It is empty if blue won.
func (m *moment) setback(end *event.End) string {
	if end.Outcome == event.Success {
		return ""
	}
	var lines []string
	for _, t := range slices.Backward(m.allTasks(event.Blue)) {
		s := t.State(m.At)
		if t.Above == nil && s.Status == event.Abandoned && len(lines) == 0 {
			m.Cite(s.Since)
			lines = append(
				lines,
				fmt.Sprintf("%s gave up %s at %s because %s", s.Unit.Name, t.Doing, s.Since.Tick, s.Reason),
			)
		}
	}
	var places []string
	for _, p := range m.Side(event.Blue) {
		hurt := p.Casualties.Until(m.At)
		if len(hurt) > 0 && !p.IsVehicle() {
			m.Cite(hurt[0])
			places = append(places, m.Where(hurt[0].Body.(*event.Casualty).At.Vec3, hurt[0].Tick))
		}
	}
	if len(places) > 0 {
		lines = append(lines, fmt.Sprintf("blue lost %d: %s", len(places), countByPlace(places)))
	}
	return strings.Join(lines, "; ")
}
