package order

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// This file is whom an order is for.

// everyone is the name that addresses a whole side.
const everyone = "all"

// Address reads an order for a unit, or with no unit for the whole side.
func (v *Vocabulary) Address(unit, typed string) (Addressed, error) {
	var to Name
	var err error
	if unit != "" && !text.Same(unit, everyone) {
		to, err = v.Unit(unit)
		if err != nil {
			return Addressed{}, err
		}
	}

	o, changesPlan, err := v.parseChange(typed)
	if !changesPlan {
		o, err = v.Parse(typed)
	}
	if err == nil && o.Commands[0].Task == Amend && to.Text == "" {
		err = errors.New("say whose cell of the matrix is to change")
	}
	return Addressed{to.Text, o}, err
}

// Addressee takes a unit's name or call sign, or "all", off the start of what was typed. Text that reads as an order as
// it stands names nobody, unless the name is followed by a colon.
func (v *Vocabulary) Addressee(typed string) (unit, rest string, isNamed bool) {
	if name, after, hasColon := strings.Cut(typed, ":"); hasColon {
		if unit, known := v.station(name); known {
			return unit, strings.TrimLeft(after, " "), true
		}
	}
	if _, err := v.Parse(typed); err == nil {
		return "", typed, false
	}

	tokens := v.newParser(typed).tokens
	for n := len(tokens); n > 0; n-- { // the longest name wins
		end := len(typed)
		if n < len(tokens) {
			end = tokens[n].start
		}
		if unit, known := v.station(strings.TrimRight(typed[:end], ", ")); known {
			return unit, typed[end:], true
		}
	}
	return "", typed, false
}

// station returns the unit that has a name or a call sign. It is "" for the whole side.
func (v *Vocabulary) station(typed string) (unit string, known bool) {
	if text.Same(typed, everyone) || text.Same(typed, "all stations") {
		return "", true
	}
	if name, err := v.Unit(typed); err == nil {
		return name.Text, true
	}
	if alike := v.subUnitsCalled(typed); len(alike) == 1 {
		return alike[0].Text, true
	}
	for unit, sign := range v.CallSigns() {
		if sign == strings.TrimSpace(typed) {
			return unit, true
		}
	}
	return "", false
}

// CommandersCallSign is that of whoever gives a side its orders.
const CommandersCallSign = "Zero"

// CallSigns gives each unit's, by its name. The first under the commander is 1-0, its second squad 1-2, and the first
// team of that squad 1-2-1. Vehicles are numbered after those on foot.
func (v *Vocabulary) CallSigns() map[string]string {
	isVehicle := func(u Name) bool { return u.Kind == string(event.Vehicle) }
	onFoot := slices.DeleteFunc(slices.Clone(v.Units), isVehicle)
	vehicles := slices.DeleteFunc(slices.Clone(v.Units), func(u Name) bool { return !isVehicle(u) })

	signs := map[string]string{}
	parts := map[string]int{}
	for _, u := range slices.Concat(onFoot, vehicles) {
		if u.Kind == string(event.Company) || u.Commands {
			continue
		}
		parent := u.Text[:max(0, strings.LastIndex(u.Text, "/"))]
		if signs[parent] == "" {
			parent = ""
		}
		parts[parent]++
		signs[u.Text] = fmt.Sprintf("%d-0", parts[parent])
		if parent != "" {
			signs[u.Text] = fmt.Sprintf("%s-%d", strings.TrimSuffix(signs[parent], "-0"), parts[parent])
		}
	}
	return signs
}
