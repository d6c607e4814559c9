package game

import (
	"errors"
	"fmt"

	"hotwash/game/sim"
	"hotwash/internal/model/event"
)

// trialLasts is long enough for an order to be heard and answered.
const trialLasts = 2 * event.Second

// ErrWouldRefuse is wrapped by the error for an order that can be sent, but would be turned down.
var ErrWouldRefuse = errors.New("it would be refused")

// Try says what is wrong with an order, without sending it. It gives the order in a fork of the exercise, so whatever
// the unit would refuse it for is found.
func (l *Live) Try(unit, typed string) error {
	given, err := l.read(unit, typed, event.FromFrago)
	if err != nil {
		return err
	}
	given.By = sim.CommanderName // so that it is heard at once, whatever the radio does

	events, err := l.pacer.playAside(given)
	if err != nil {
		return err
	}
	if reason := refusalIn(events, given); reason != "" {
		return fmt.Errorf("%w. %s", ErrWouldRefuse, reason)
	}
	return nil
}

// playAside plays a fork a little way, with the inputs that are waiting and one more.
func (p *pacer) playAside(in sim.Input) (events []event.Event, err error) {
	p.stepping.Lock()
	defer p.stepping.Unlock()
	if p.aside == nil {
		worker, err := p.rules.NewWorker()
		if err != nil {
			return nil, err
		}
		p.aside = worker
	}

	fork := p.exercise.State.Fork()
	p.mu.Lock()
	for _, waiting := range p.inbox {
		fork.Schedule(sim.Timed{Input: waiting})
	}
	p.mu.Unlock()
	fork.Schedule(sim.Timed{Input: in})

	for e := range p.aside.Rollout(fork, fork.Now()+trialLasts) {
		events = append(events, e)
	}
	return events, nil
}

// refusalIn returns the first "unable" among some events that is an answer to an order, or "".
func refusalIn(events []event.Event, given sim.Order) string {
	follows := map[event.ID]bool{}
	for _, e := range events {
		o, isOrder := e.Body.(*event.Order)
		follows[e.ID] = follows[e.Cause] || isOrder && o.By == given.By && o.Text == given.Text
		message, isMessage := e.Body.(*event.Radio)
		if isMessage && follows[e.ID] && message.Kind == event.RadioUnable {
			return message.From + ": " + message.Text
		}
	}
	return ""
}
