package game

import (
	"fmt"

	"hotwash/internal/event"
	"hotwash/internal/record"
)

// openReplay opens a recording whose inputs are to be given again, and makes sure that they fit.
func (b *Briefing) openReplay(path string) (*record.Recording, error) {
	r, err := record.Open(path)
	switch {
	case err != nil:
		return nil, err
	case r.Title != b.scenario.Title:
		return nil, fmt.Errorf("%s is a recording of %q, not of %q", path, r.Title, b.scenario.Title)
	case r.Seed != b.setup.Seed:
		return nil, fmt.Errorf("%s was played with seed %d, not %d; add --seed %d", path, r.Seed, b.setup.Seed, r.Seed)
	}
	return r, nil
}

// replay queues all that came from outside in a recording, each for the tick that took it.
func (e *exercise) replay(r *record.Recording) error {
	for _, was := range r.Events() {
		switch b := was.Body.(type) {
		case *event.End:
			if b.Outcome == event.Unfinished {
				e.stopAt, e.stopFor = was.Tick, b.Reason
			}
		case *event.Order:
			if b.Source != event.FromFrago && b.Source != event.FromControls {
				continue
			}
			in := input{due: was.Tick, side: b.Side, source: b.Source, controls: b.Controls}
			if b.Controls == nil {
				var unit string
				var err error
				if b.Unit > 0 && int(b.Unit) <= len(e.roster.Units) {
					unit = e.roster.Units[b.Unit-1].Name
				}
				if in.order, err = e.forceOf(b.Side).plan.Vocabulary.Address(unit, b.Text); err != nil {
					return fmt.Errorf("the recording's order at %s: %w", was.Tick, err)
				}
			}
			e.inputs.push(in)
		}
	}
	return nil
}
