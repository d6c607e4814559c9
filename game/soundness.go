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
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

func (b *Briefing) checkOutside() error {
	var vehicles []string
	for _, f := range b.scenario.Forces {
		if f.Platform != nil {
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

// check finds the mistakes that the loader cannot, because they depend on doctrine, units or the ground.
func (b *Briefing) check() error {
	var red order.Problems
	b.redPlan, red = b.vocabulary[event.Red].Read(b.scenario.RedPlan)
	_, sample := b.Read(b.scenario.SamplePlan)
	_, bad := b.Read(b.scenario.BadPlan)
	b.graph = nav.Build(b.scenario.Map)
	return errors.Join(red.Err(), sample.Err(), bad.Err(), b.checkNames(), b.checkGround())
}

// checkNames looks up each unit and order that the mission names outside its plans.
func (b *Briefing) checkNames() error {
	s := b.scenario
	var mistakes []error
	note := func(at event.Origin, err error) {
		if err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s:%d: %w", at.File, at.Line, err))
		}
	}

	for _, o := range s.Objectives {
		if o.Unit != "" {
			_, err := b.vocabulary[event.Blue].Unit(o.Unit)
			note(o.Origin, err)
		}
		for _, name := range o.Units {
			_, err := b.vocabulary[event.Red].Unit(name)
			note(o.Origin, err)
		}
	}
	for _, enemy := range slices.Concat(s.Suspected, s.RedExpects) {
		if enemy.Does != "" {
			_, err := b.vocabulary[event.Blue].Parse(enemy.Does)
			note(enemy.Origin, err)
		}
	}

	roster := forces.Organise(s, map[event.Side]*order.Plan{event.Red: b.redPlan})
	for _, t := range s.Triggers {
		if t.Unit() != "" && !s.Rehearsal {
			_, _, err := roster.Lookup(t.Unit())
			note(t.Origin, err)
		}
	}
	return errors.Join(mistakes...)
}

// checkGround refuses a force with nowhere to stand, and warns of an objective that blue cannot walk to.
func (b *Briefing) checkGround() error {
	for _, f := range b.scenario.Forces {
		if err := b.checkStart(&f); err != nil {
			return fmt.Errorf(
				"%s:%d: %s cannot start at %s: %w", f.Origin.File, f.Origin.Line, f.Name, f.Place.Spoken, err,
			)
		}
	}
	b.doubtObjectives()
	return nil
}

func (b *Briefing) checkStart(f *scenario.Force) error {
	s := b.scenario
	if f.Aboard != "" {
		return nil
	}
	if f.Platform != nil {
		anywhere := func(geom.Vec) bool { return true }
		if _, found := forces.Parking(b.graph, f, anywhere); !found {
			return fmt.Errorf("there is no clear ground for a %s there", f.Platform.Kind)
		}
		return nil
	}

	if _, found := forces.Footing(b.graph, f.Place); !found {
		return errors.New("there is no dry ground there")
	}
	if f.Place.Kind == terrain.KindPoint && s.Map.InWater(f.Place.At.Vec) {
		s.Doubt(f.Origin, "%s is in water, so %s starts on the nearest bank", f.Place.Spoken, f.Name)
	}
	return nil
}

// doubtObjectives warns of each place that blue must get to and cannot reach on foot. It does nothing if blue has a
// helicopter.
func (b *Briefing) doubtObjectives() {
	s := b.scenario
	var starts []geom.Pos
	for _, f := range s.Forces {
		switch {
		case f.Side != event.Blue:
		case f.Platform != nil && f.Platform.Kind == catalog.Helicopter:
			return
		case f.Platform == nil && f.Aboard == "":
			at, _ := forces.Footing(b.graph, f.Place)
			starts = append(starts, at)
		}
	}
	if len(starts) == 0 {
		return
	}

	for _, o := range s.Objectives {
		if o.Goal != scenario.Cleared && o.Goal != scenario.Reaches {
			continue
		}
		place, _ := o.Place.On(s.Map) // the loader has checked it
		goal, _ := forces.Footing(b.graph, place)
		if !slices.ContainsFunc(starts, func(from geom.Pos) bool { return b.graph.Connected(from, goal) }) {
			s.Doubt(o.Origin, "blue has no way to %s on foot", place.Spoken)
		}
	}
}

// withoutEchoes drops the "unknown name" errors about a place or force that the loader left out because of another
// mistake.
func (b *Briefing) withoutEchoes(err error) error {
	if err == nil {
		return nil
	}
	var kept []error
	for line := range strings.SplitSeq(err.Error(), "\n") {
		if !b.isEcho(line) {
			kept = append(kept, errors.New(line))
		}
	}
	return errors.Join(kept...)
}

func (b *Briefing) isEcho(message string) bool {
	match := unknownName.FindStringSubmatch(message)
	if match == nil {
		return false
	}
	return slices.ContainsFunc(b.scenario.Unread, func(name string) bool { return text.Same(name, match[1]) })
}

var unknownName = regexp.MustCompile(`unknown [a-z ]+ "([^"/]+)`)
