package game

import (
	"errors"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/sea"
)

func (e *exercise) changeSea(to *event.Sea, cause event.ID) {
	e.world.Sea.Change(*to, e.now().Seconds())
	e.journal.Add(to, max(cause, event.First))
}

// signal carries out a landing officer's mark or call.
func (e *exercise) signal(f *force, c order.Command, id event.ID) {
	if c.Task == order.Mark {
		e.journal.Add(&event.Mark{Calm: c.Args["deck"].Text == "calm"}, id)
	} else if !e.control.Call(c.Task == order.LandNow, id) {
		f.plan.Announce(event.RadioUnable, id, "No helicopter is over the deck.")
	}
}

var errNoShips = errors.New("the mission has no ships")

// SetWaves has the sea build or ease to a significant height, with the period that goes with that.
func (l *Live) SetWaves(heightM float64) error {
	now := l.exercise.scenario.Sea
	if len(l.exercise.scenario.Map.Ships) == 0 {
		return errNoShips
	}
	heightM = geom.Round(geom.Clamp(heightM, 0, sea.MaxHeightM), 2)
	to := sea.OfState(sea.StateOf(heightM), now.FromDeg)
	to.HeightM, to.SpreadDeg = heightM, now.SpreadDeg
	if now.Spectrum != "" {
		to.Spectrum = now.Spectrum
	}
	l.exercise.inputs.push(input{sea: &to})
	return nil
}
