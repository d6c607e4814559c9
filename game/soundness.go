package game

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hotwash/game/sim/forces"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
	"hotwash/nav"
)

// check finds the mistakes that the loader cannot, because they turn on doctrine, units or the ground.
func (b *Briefing) check() (err error) {
	s := b.scenario
	blue := b.vocabulary[event.Blue]
	b.values, err = world.ReadValues(b.valuesTable())
	if err != nil {
		return err
	}
	var red order.Problems
	b.redPlan, red = b.vocabulary[event.Red].Read(s.RedPlan)
	_, sample := b.Read(s.SamplePlan)
	_, bad := b.Read(s.BadPlan)
	faults := []error{red.Err(), sample.Err(), bad.Err()}
	note := func(o event.Origin, err error) {
		if err != nil {
			faults = append(faults, fmt.Errorf("%s:%d: %w", o.File, o.Line, err))
		}
	}
	for _, v := range s.Values {
		note(v.Origin, b.values.Set(v.Name, v.Value))
	}
	for _, o := range s.Objectives {
		_, err := blue.Unit(o.Unit)
		if o.Unit != "" {
			note(o.Origin, err)
		}
		for _, name := range o.Units {
			_, err := b.vocabulary[event.Red].Unit(name)
			note(o.Origin, err)
		}
	}
	for _, enemy := range s.Suspected {
		_, err := blue.Parse(enemy.Does)
		if enemy.Does != "" {
			note(enemy.Origin, err)
		}
	}
	units := forces.Organise(s, map[event.Side]*order.Plan{event.Red: b.redPlan})
	for _, t := range s.Triggers {
		_, _, err := units.Lookup(t.Unit)
		if t.Unit != "" && !s.Rehearsal {
			note(t.Origin, err)
		}
	}
	b.graph = nav.Build(s.Map)
	return errors.Join(append(faults, b.checkGround())...)
}

// checkGround refuses a force with nowhere to stand, and doubts an objective that blue cannot walk to.
func (b *Briefing) checkGround() error {
	s := b.scenario
	var starts []geom.Pos
	flies := false
	for _, f := range s.Forces {
		at, found := forces.Footing(b.graph, f.Place)
		switch {
		case f.Model != nil:
			_, found := forces.Parking(b.graph, &f, func(geom.Vec) bool { return true })
			if !found {
				return fmt.Errorf("%s:%d: %s cannot start at %s: there is no clear ground for a %s there", f.Origin.File, f.Origin.Line, f.Name, f.Place.Spoken, f.Model.Kind())
			}
			flies = flies || f.Side == event.Blue && f.Model.Flies
			continue
		case f.Aboard != "":
			continue
		case !found:
			return fmt.Errorf("%s:%d: %s cannot start at %s: there is no dry ground there", f.Origin.File, f.Origin.Line, f.Name, f.Place.Spoken)
		case f.Place.Kind == terrain.KindPoint && s.Map.InWater(f.Place.At.Vec):
			s.Doubt(f.Origin, "%s is in water, so %s starts on the nearest bank", f.Place.Spoken, f.Name)
		}
		if f.Side == event.Blue {
			starts = append(starts, at)
		}
	}
	for _, o := range s.Objectives {
		if flies || o.Goal != scenario.Cleared && o.Goal != scenario.Reaches {
			continue
		}
		place, _ := o.Place.On(s.Map) // the loader has checked it
		goal, _ := forces.Footing(b.graph, place)
		if len(starts) > 0 && !slices.ContainsFunc(starts, func(from geom.Pos) bool {
			return b.graph.Connected(from, goal)
		}) {
			s.Doubt(o.Origin, "blue has no way to %s on foot", place.Spoken)
		}
	}
	return nil
}

func (b *Briefing) checkOutside() error {
	var vehicles []string
	for _, f := range b.scenario.Forces {
		if f.Model != nil {
			vehicles = append(vehicles, f.Name)
		}
	}
	for _, name := range b.setup.Outside {
		if !slices.ContainsFunc(vehicles, func(v string) bool { return text.Same(v, name) }) {
			return text.Unknown("vehicle or ship", name, vehicles)
		}
	}
	b.scenario.Outside = b.setup.Outside
	return nil
}

// withoutEchoes drops the errors that only follow from a place or force having been left out over another.
func (b *Briefing) withoutEchoes(err error) error {
	if err == nil {
		return nil
	}
	var kept []error
	for line := range strings.SplitSeq(err.Error(), "\n") {
		m := unknownName.FindStringSubmatch(line)
		if m == nil || !slices.ContainsFunc(b.scenario.Unread, func(name string) bool {
			return text.Same(name, m[1])
		}) {
			kept = append(kept, errors.New(line))
		}
	}
	return errors.Join(kept...)
}

var unknownName = regexp.MustCompile(`unknown [a-z ]+ "([^"/]+)`)
