package facts

import "hotwash/internal/model/event"

// FireMission holds the events of one call for mortars or artillery, which are its stages.
type FireMission struct{ Stages History }

// Called returns the event of the call.
func (m *FireMission) Called() *event.Event { return m.Stages[0] }

// Call returns what was called for.
func (m *FireMission) Call() *event.FireMission { return m.Called().Body.(*event.FireMission) }

// Reached returns the event in which it came to a stage, if it has by a time, or nil.
func (m *FireMission) Reached(stage event.FireStage, t event.Tick) *event.Event {
	for _, e := range m.Stages.Until(t) {
		if e.Body.(*event.FireMission).Stage == stage {
			return e
		}
	}
	return nil
}

// EndsBy returns when it ended, or a time if it had not ended by then.
func (m *FireMission) EndsBy(t event.Tick) event.Tick {
	if ended := m.Reached(event.FireEnded, t); ended != nil {
		return ended.Tick
	}
	return t
}

func (index *Index) fileFireStage(e *event.Event, stage *event.FireMission) {
	for _, m := range index.FireMissions {
		if call := m.Call(); call.Side == stage.Side && call.Mission == stage.Mission {
			m.Stages = append(m.Stages, e)
			return
		}
	}
	index.FireMissions = append(index.FireMissions, &FireMission{Stages: History{e}})
}
