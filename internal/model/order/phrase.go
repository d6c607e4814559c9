// Package order reads orders, which are plain phrases, and plans, which are
// tables of them.
package order

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hotwash/internal/base/text"
)

// Phrase is the way in which one task is ordered.
type Phrase struct {
	Task string
	// Synonyms are other words for it. They are not orders, but whoever types one is pointed here.
	Synonyms []string
	Help     string
	// Mounted is set for an order that is of use only to a side with vehicles.
	Mounted bool
	// Naval is set for one that exists only in a mission with ships.
	Naval bool

	parts []part
}

// part is a fixed word, a slot to fill, or a run of parts that may be left out.
type part struct {
	word     string
	slot     string
	kind     string   // of a slot that takes a name
	choices  []string // of a slot that takes a word
	many     bool     // the slot takes several names, joined by +
	optional []part
}

// The kinds of slot. A place is anything on the map but a route, and may be a unit or a vehicle.
const (
	kindPlace  = "place"
	kindRoute  = "route"
	kindCode   = "code"
	kindArea   = "area"
	kindLine   = "line"
	kindNumber = "number"
	kindTime   = "time"
	kindUnit   = "unit"
	// kindDirection is a point of the compass, or a place to take the bearing of.
	kindDirection = "direction"
	kindVehicle   = "vehicle"
	kindVehicles  = "vehicles"
	// kindWay is a street, a hedge or the like, which is a place and a route too.
	kindWay = "way"
	// KindShip is a ship, which is an area too.
	KindShip = "ship"
	// KindTrench is a trench, which is a route and an area too.
	KindTrench = "trench"
)

var (
	slotKinds = []string{
		kindPlace,
		"point",
		kindArea,
		"building",
		kindLine,
		kindRoute,
		kindCode,
		kindNumber,
		kindTime,
		kindUnit,
		kindDirection,
		kindVehicle,
		kindVehicles,
		KindShip,
	}
	phraseBit = regexp.MustCompile(`\{[^{}]*\}|[\[\]]|[^\s\[\]]+`)
	slotForm  = regexp.MustCompile(`^\{(\w+):([^{}:\s]+)\}$`)
)

// NewPhrase compiles a pattern such as "move to {target:place} [in {formation:wedge|line}]".
func NewPhrase(task, pattern string) (*Phrase, error) {
	p := &Phrase{Task: task}
	into := &p.parts
	for _, bit := range phraseBit.FindAllString(pattern, -1) {
		inBrackets := into != &p.parts
		switch {
		case bit == "[" && !inBrackets:
			p.parts = append(p.parts, part{optional: []part{}})
			into = &p.parts[len(p.parts)-1].optional
		case bit == "]" && inBrackets && len(*into) > 0:
			last := &(*into)[len(*into)-1]
			if !slices.ContainsFunc(*into, func(p part) bool { return p.slot != "" }) {
				last.slot = last.word // so that the task can tell that these words were said
			}
			into = &p.parts
		default:
			next, err := newPart(bit)
			if err != nil {
				return nil, err
			}
			*into = append(*into, next)
		}
	}
	if into != &p.parts || len(p.parts) == 0 || p.parts[0].word == "" {
		return nil, fmt.Errorf("the phrase %s must start with a word and close its brackets", text.Quote(pattern))
	}
	return p, nil
}

func newPart(bit string) (part, error) {
	m := slotForm.FindStringSubmatch(bit)
	switch {
	case m == nil && strings.ContainsAny(bit, "{}[]"):
		return part{}, fmt.Errorf("cannot read %s in the phrase; a slot looks like {target:place}", text.Quote(bit))
	case m == nil:
		return part{word: bit}, nil
	case strings.Contains(m[2], "|"):
		return part{slot: m[1], choices: strings.Split(m[2], "|")}, nil
	case m[2] == kindVehicles:
		return part{slot: m[1], kind: kindVehicle, many: true}, nil
	case !slices.Contains(slotKinds, m[2]):
		return part{}, text.Unknown("kind of slot", m[2], slotKinds)
	}
	return part{slot: m[1], kind: m[2]}, nil
}

// Usage shows the phrase to a trainee: "move to PLACE [in wedge|line]".
func (p *Phrase) Usage() string { return usage(p.parts) }

func usage(parts []part) string {
	var words []string
	for _, p := range parts {
		switch {
		case p.optional != nil:
			words = append(words, "["+usage(p.optional)+"]")
		case p.choices != nil:
			words = append(words, strings.Join(p.choices, "|"))
		case p.many:
			words = append(words, fmt.Sprintf("%[1]s [+ %[1]s]...", strings.ToUpper(p.kind)))
		case p.kind != "":
			words = append(words, strings.ToUpper(p.kind))
		default:
			words = append(words, p.word)
		}
	}
	return strings.Join(words, " ")
}

// leadingWords returns the fixed words that parts start with.
func leadingWords(parts []part) string {
	n := 0
	for n < len(parts) && parts[n].word != "" {
		n++
	}
	return usage(parts[:n])
}

// Orders that are not tasks. Their names hold a colon, so no task can take one.
const (
	Weapons    = ":weapons"
	ShiftFire  = ":shift fire"
	LiftFire   = ":lift fire"
	Rate       = ":rate"
	CeaseFire  = ":cease fire"
	CheckFire  = ":check fire"
	Report     = ":report"
	Rejoin     = ":rejoin"
	Resume     = ":resume"
	Go         = ":go"
	Mark       = ":mark"
	LandNow    = ":land now"
	WaveOff    = ":wave off"
	Sitrep     = ":sitrep"
	Amend      = ":amend"
	StartPhase = ":start"
)

// Standing returns the phrases of the orders that are not tasks.
func Standing() []*Phrase {
	return phrasesOf([][3]string{
		{
			Weapons,
			"weapons {state:hold|tight|free}",
			"Hold: fire only when fired on. Tight: at anyone seen armed. Free: at suspected places too.",
		},
		{LiftFire, "lift fire", "Stop suppressing the target, but still shoot at enemies in sight."},
		{ShiftFire, "shift fire", "With no place, this is the same as lift fire."},
		{
			Rate,
			"rate {rate:sustained|rapid}",
			"Fire at this rate until the next task. Rapid fire lasts about five minutes.",
		},
		{CeaseFire, "cease fire", "Stop all firing until the next task or weapons order."},
		{CheckFire, "check fire", "Stop the mortars or the artillery that the unit is firing, or has called for."},
		{Report, "report", "Ask for place, task, strength and ammunition."},
		{Sitrep, "send sitrep", "Report the phase, the strength and the known enemy to higher headquarters."},
		{Rejoin, "rejoin", "Return a detached unit to its parent."},
		{Resume, "resume", "Go back to the task in the matrix."},
		{Go, "go {code:code}", "Send a go code, which starts its phase at once."},
	})
}

// Signals returns the phrases of a landing officer.
func Signals() []*Phrase {
	return phrasesOf([][3]string{
		{Mark, "mark {deck:calm|rough}", "Note that you take the deck to be calm from now on, or no longer so."},
		{LandNow, "land now", "Call down the helicopter that is over the deck."},
		{WaveOff, "wave off", "Send it back alongside."},
	})
}

// synonyms gives what people may type for one of these orders.
var synonyms = map[string][]string{Weapons: {"hold fire", "hold your fire", "open fire", "fire at will"}}

func phrasesOf(table [][3]string) (phrases []*Phrase) {
	for _, s := range table {
		p, err := NewPhrase(s[0], s[1])
		if err != nil {
			panic(err)
		}
		p.Help = s[2]
		p.Synonyms = synonyms[p.Task]
		phrases = append(phrases, p)
	}
	return phrases
}
