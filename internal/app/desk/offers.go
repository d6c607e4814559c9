package desk

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/terrain"
)

// Spot is what the commander has pointed at.
type Spot struct {
	// Name is how an order names it.
	Name string
	// Feature is what sort of ground it is, if it is a named feature.
	Feature terrain.Feature
	// IsHeld is set if the enemy is known or suspected to be there. If not, Facing may name the nearest place that he
	// is.
	IsHeld bool
	Facing string
	// IsFriend is set for one of the side's own units.
	IsFriend bool
	// Routes names those that end at it.
	Routes []string
}

// SpotNamed describes a place, given where the enemy is known or thought to be.
func SpotNamed(m *terrain.Map, name string, enemies []geom.Vec) Spot {
	const heldWithinM = 25.0
	place, err := m.Find(name)
	if err != nil {
		return Spot{Name: name}
	}
	if place.Kind == terrain.KindRoute {
		return endOf(m, place)
	}
	spot := Spot{Name: name, Feature: place.Feature, Routes: routesTo(m, place)}
	if len(enemies) == 0 {
		return spot
	}

	nearest := slices.MinFunc(enemies, func(a, b geom.Vec) int { return cmp.Compare(place.Dist(a), place.Dist(b)) })
	spot.IsHeld = place.Dist(nearest) <= heldWithinM
	if !spot.IsHeld {
		spot.Facing = NameAt(m, nearest)
	}
	return spot
}

// endOf describes where a route leads, as pointing at one means to take it.
func endOf(m *terrain.Map, route *terrain.Place) Spot {
	return Spot{Name: NameAt(m, route.Path[len(route.Path)-1]), Routes: []string{route.Name}}
}

func routesTo(m *terrain.Map, place *terrain.Place) (names []string) {
	const endsWithinM = 40.0
	for _, route := range m.Places() {
		if route.Kind == terrain.KindRoute && place.Dist(route.Path[len(route.Path)-1]) <= endsWithinM {
			names = append(names, route.Name)
		}
	}
	return names
}

// NameAt returns how an order would name where an enemy is: by his building or his trench, by a named point or area
// that he is at, or else by coordinates.
func NameAt(m *terrain.Map, at geom.Vec) string {
	const nearM = 15.0
	if b := m.BuildingAt(at); b != nil {
		return cmp.Or(b.Place.Name, terrain.Coordinates(b.At))
	}

	var best *terrain.Place
	for _, p := range m.Places() {
		isPosition := p.IsTrench() || p.Feature == "" && p.Path == nil && p.Kind != terrain.KindVehicle
		if isPosition && p.Name != "" && p.Dist(at) <= nearM && (best == nil || p.Dist(at) < best.Dist(at)) {
			best = p
		}
	}
	if best == nil {
		return terrain.Coordinates(at)
	}
	return best.Name
}

// Offer is an order to choose.
type Offer struct {
	Text string
	// NeedsPlace is set if the text must be finished with one more place.
	NeedsPlace bool
	// Note is a word or two to go beside it, and Help says what the order does.
	Note, Help string
}

// In a pattern for an order, these stand for the spot and for the enemy whom it faces.
const (
	here  = "{here}"
	enemy = "{enemy}"
)

var patternsForGuns = []string{
	"fire on {here}",
	"fire 24 rounds on {here}",
	"fire on {here} for 3:00",
	"fire on {here} for 3:00 danger close",
	"fire smoke on {here} for 5:00",
	"fire illumination on {here}",
	"plan target {here}",
}

// Variations are offered with the rest, when the first orders for a spot are of their kind.
var (
	variationsForGuns = []string{
		"fire 6 rounds on {here}", "fire 12 rounds on {here}", "fire 48 rounds on {here}",
		"fire on {here} for 1:00", "fire on {here} for 5:00", "fire on {here} for 10:00",
		"fire smoke on {here} for 2:00", "fire smoke on {here} for 10:00",
	}
	variationsOfAMove = []string{
		"move to {here} in column", "move to {here} in line", "move to {here} by bounds",
		"defend {here} facing ", "dig in at {here} facing ",
	}
)

// Offers lists the orders that a unit could be given about a spot: the few that make most sense, and then the rest.
// With no unit, it goes by what suits riflemen.
func (f *Force) Offers(u *knowledge.Unit, spot Spot) (first, rest []Offer) {
	likeliest := f.patternsFor(u, spot)
	var others []string
	switch likeliest[0] {
	case patternsForGuns[0]:
		others = slices.Clone(variationsForGuns)
	case "move to {here}":
		others = slices.Clone(variationsOfAMove)
	}
	for _, start := range f.vocabulary.Complete("") {
		others = append(others, strings.TrimSpace(start.Text)+" "+here)
	}

	for _, route := range spot.Routes {
		if offer, isOrder := f.offer(u, f.going(u)+spot.Name+" along "+route); isOrder {
			first = append(first, offer)
		}
	}
	first = append(first, f.offersOf(u, spot, namedEnemyFirst(likeliest, spot))...)
	rest = slices.DeleteFunc(f.offersOf(u, spot, others), func(o Offer) bool { return slices.Contains(first, o) })
	slices.SortFunc(rest, func(a, b Offer) int { return strings.Compare(a.Text, b.Text) })
	return first, slices.Compact(rest)
}

// namedEnemyFirst moves the patterns about the enemy to the end, if he is known only by his coordinates. An attack on
// him is then not what the place was made for.
func namedEnemyFirst(patterns []string, spot Spot) []string {
	if strings.ContainsFunc(spot.Facing, unicode.IsLetter) {
		return patterns
	}
	var others, onHim []string
	for _, pattern := range patterns {
		if strings.Contains(pattern, enemy) && !strings.Contains(pattern, "facing") {
			onHim = append(onHim, pattern)
		} else {
			others = append(others, pattern)
		}
	}
	return append(others, onHim...)
}

// offersOf fills in some patterns for a spot, and keeps those that are orders for a unit.
func (f *Force) offersOf(u *knowledge.Unit, spot Spot, patterns []string) (offers []Offer) {
	fill := strings.NewReplacer(here, spot.Name, enemy, spot.Facing)
	for _, pattern := range patterns {
		offer, isOrder := f.offer(u, fill.Replace(pattern))
		if strings.Contains(pattern, enemy) {
			offer.Note = "on the nearest enemy"
		}
		if isOrder {
			offers = append(offers, offer)
		}
	}
	return offers
}

// OffersInPlace lists the orders that a unit could be given with no place.
func (f *Force) OffersInPlace(u *knowledge.Unit) (offers []Offer) {
	orders := []string{
		"report", "hold", "resume", "lift fire", "break contact", "consolidate", "weapons hold", "weapons free",
	}
	switch {
	case u == nil:
	case u.Arm == event.Mortars || f.IsCommander(u):
		orders = []string{"report", "check fire", "final protective fire", "resume"}
	case u.ActsAs() == event.Vehicle && f.Platform(u).IsDrone():
		orders = []string{"report", "come back", "resume"}
	case u.IsSubUnit():
		orders = append(orders, "rejoin")
	}

	for _, words := range orders {
		if offer, isOrder := f.offer(u, words); isOrder {
			offers = append(offers, offer)
		}
	}
	return offers
}

// offer reports whether some words are an order that suits a unit, or would be with one more place. Words that end in
// a space want one, and others may take one after "from".
func (f *Force) offer(u *knowledge.Unit, words string) (Offer, bool) {
	const anyPlace = "1 1"
	offer := Offer{Text: words}
	read, err := f.vocabulary.Parse(words)
	if err != nil {
		offer.NeedsPlace = true
		if !strings.HasSuffix(words, " ") {
			offer.Text += " from "
		}
		read, err = f.vocabulary.Parse(offer.Text + anyPlace)
	}
	if err != nil {
		return Offer{}, false
	}

	first := read.Commands[0]
	offer.Help = first.Help
	return offer, u == nil || f.briefing.Suits(first.Task, u.ActsAs())
}

func (f *Force) patternsFor(u *knowledge.Unit, spot Spot) []string {
	isObstacle := spot.Feature == terrain.FeatureWire || spot.Feature == terrain.FeatureMinefield
	switch {
	case spot.IsFriend:
		return []string{"mount {here}", "follow {here}", "keep station on {here}"}
	case u != nil && u.ActsAs() == event.Vehicle:
		return f.patternsForVehicle(u, spot)
	case isObstacle:
		return []string{"breach {here}", "smoke {here}"}
	case u != nil && (u.Arm == event.Mortars || f.IsCommander(u) && f.hasGuns()):
		return patternsForGuns
	case spot.IsHeld:
		return f.patternsAgainst(u)
	}

	patterns := []string{"move to {here}"}
	if spot.Facing != "" {
		patterns = append(patterns, "support by fire {enemy} from {here}", "assault {enemy} from {here}")
	}
	if u != nil && u.Arm == event.Engineers {
		patterns = append(patterns, "lay wire at {here}", "lay mines at {here}")
	}
	return append(patterns, "defend {here}", "dig in at {here}", "withdraw to {here}")
}

// patternsAgainst lists the orders for people on foot about a place that the enemy holds.
func (f *Force) patternsAgainst(u *knowledge.Unit) []string {
	patterns := []string{"attack {here}", "assault {here}", "clear {here}", "seize {here}", "support by fire {here}"}
	switch {
	case u == nil:
	case u.Arm == event.HeavyWeapons:
		patterns = []string{"support by fire {here}", "suppress {here}", "shift fire to {here}"}
	case u.Arm == event.Scouts:
		patterns = []string{"recon {here}", "observe {here}", "direct fire on {here}"}
	}
	if f.hasGuns() {
		patterns = append(patterns, "fire on {here}", "fire smoke on {here}")
	}
	return patterns
}

func (f *Force) patternsForVehicle(u *knowledge.Unit, spot Spot) []string {
	platform := f.Platform(u)
	switch {
	case platform.IsDrone() && platform.Warhead != "":
		return []string{"strike {here}", "observe {here}"}
	case platform.IsDrone() && f.hasGuns():
		return []string{"observe {here}", "direct fire on {here}"}
	case platform.IsDrone():
		return []string{"observe {here}"}
	case platform.Floats():
		return []string{"sail to {here}"}
	case spot.IsHeld && platform.Gun != "":
		return []string{"support by fire {here}", "suppress {here}", "attack {here}"}
	case platform.Flies():
		return []string{"fly to {here}", "land at {here}"}
	case spot.Facing != "" && platform.Gun != "":
		return []string{"drive to {here}", "support by fire {enemy} from {here}", "defend {here}"}
	default:
		return []string{"drive to {here}", "defend {here}"}
	}
}

// hasGuns reports whether the side has mortars or artillery to call on.
func (f *Force) hasGuns() bool { return f.Fires() != "" }

// Fires returns the unit whose row of the plan is for fires: the mortars, or the commander if the guns are off the map.
// It returns "" if the side has none.
func (f *Force) Fires() string {
	units := f.roster.Of(event.Blue)
	i := slices.IndexFunc(units, func(u *knowledge.Unit) bool { return u.Arm == event.Mortars })
	if i < 0 && len(f.batteries()) > 0 {
		i = max(0, slices.IndexFunc(units, f.IsCommander))
	}
	if i < 0 {
		return ""
	}
	return units[i].Name
}

// IsForAll reports whether an order is by its nature for the whole side, as a go code is.
func IsForAll(o order.Order) bool {
	return o.IsSignal() || slices.Contains([]string{order.Go, order.StartPhase, order.Sitrep}, o.Commands[0].Task)
}

// Station returns a unit's name with its call sign, if it has one.
func (f *Force) Station(unit string) string {
	return text.OneLine(f.CallSigns[unit] + " " + unit)
}
