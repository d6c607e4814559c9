package order

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/position"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
)

// Vocabulary is everything that one side's orders can say.
type Vocabulary struct {
	Phrases []*Phrase
	Places  []Name
	Units   []Name // the kind of a unit is its echelon
	Codes   []string
	// Phases names those of the plan, if there is one.
	Phases []string
	// KindAt gives the kind of place at map coordinates, or says why there is none.
	KindAt func(geom.Vec) (string, error)
	// Positions reads coordinates and grid references.
	Positions position.Reader
	// Graphics lists what a plan can draw, each with the kind of place that it makes.
	Graphics []Name

	// indexed holds the places by their keys, in a plan's own vocabulary.
	indexed map[string]Name
}

func (v *Vocabulary) placesByKey() map[string]Name {
	if v.indexed != nil {
		return v.indexed
	}
	places := make(map[string]Name, len(v.Places))
	for _, name := range v.Places {
		places[text.Key(name.Text)] = name
	}
	return places
}

// Name is a name and the kind of thing that it names.
type Name struct {
	Text, Kind string
	At         geom.Vec
	// Yields is set if a graphic may take the name over.
	Yields bool
	// Commands is set for the unit that is only the commander himself.
	Commands bool
}

// Order is one or more commands, to be done one after the other.
type Order struct {
	// Text is the order with every name spelt as the mission spells it.
	Text     string
	Commands []Command
	// Change is set for an order that changes the matrix. Its one command says only which sort it is.
	Change *Change
}

// Command is one phrase with its slots filled.
type Command struct {
	*Phrase
	Args map[string]Arg
	// Words is its part of the order's text.
	Words string
}

// Arg fills a slot.
type Arg struct {
	Text  string
	Place bool
	// At is set for a place that was given by its coordinates.
	At       *geom.Vec
	Number   *float64
	Vehicles []string
}

// IsTask reports whether the command starts a task.
func (c Command) IsTask() bool { return !strings.HasPrefix(c.Task, ":") }

// IsSignal reports whether the order is a landing officer's signal, and nothing else.
func (o Order) IsSignal() bool {
	return len(o.Commands) == 1 && slices.Contains([]string{Mark, LandNow, WaveOff}, o.Commands[0].Task)
}

// HasTask reports whether the order replaces a unit's task.
func (o Order) HasTask() bool { return slices.ContainsFunc(o.Commands, Command.IsTask) }

const maxTokens = 200

var tokenForm = regexp.MustCompile(`"[^"]*"?|“[^”]*”?|\+|[^\s\x{a0}+]+`)

type token struct {
	text   string
	start  int
	quoted bool
}

// parser tries every phrase and every length of name, longest first. It notes
// what it looked for at each token, which gives both errors and completions.
type parser struct {
	*Vocabulary
	text     string
	tokens   []token
	places   map[string]Name
	wanted   []want
	hopeless map[int]bool // tokens at which no order starts
}

// want is something that would have let the parser go on at a token.
type want struct {
	at     int
	phrase *Phrase
	parts  []part
	first  bool // at the start of the phrase
}

// reading is an order so far. It is copied, never changed, so a dead end needs no undoing.
type reading struct {
	at       int
	said     []string
	commands []Command
	// begunAt is where in said the last command begins.
	begunAt int
}

func (v *Vocabulary) newParser(text string) *parser {
	p := &parser{Vocabulary: v, text: text, places: v.placesByKey(), hopeless: map[int]bool{}}
	for _, span := range tokenForm.FindAllStringIndex(text, maxTokens+1) {
		raw := text[span[0]:span[1]]
		bare := strings.Trim(raw, `"“”`)
		p.tokens = append(p.tokens, token{bare, span[0], bare != raw})
	}
	return p
}

// Parse reads an order. Its error says what was wrong, with the nearest valid name.
func (v *Vocabulary) Parse(text string) (Order, error) {
	p := v.newParser(text)
	if len(p.tokens) > maxTokens {
		return Order{}, errors.New("the order is too long")
	}
	if r, ok := p.order(reading{}); ok {
		return Order{Text: strings.Join(r.said, " "), Commands: r.commands}, nil
	}
	return Order{}, p.syntaxError()
}

func (p *parser) order(r reading) (reading, bool) {
	if p.hopeless[r.at] {
		return r, false
	}
	for _, phrase := range p.Phrases {
		next := r
		next.begunAt = len(r.said)
		next.commands = append(slices.Clip(r.commands), Command{Phrase: phrase})
		if done, ok := p.match(next, phrase.parts, true); ok {
			return done, true
		}
	}
	p.hopeless[r.at] = true
	return r, false
}

var thenPart = []part{{word: "then"}}

func (p *parser) match(r reading, parts []part, first bool) (reading, bool) {
	phrase := r.commands[len(r.commands)-1].Phrase
	if len(parts) == 0 {
		p.wanted = append(p.wanted, want{r.at, phrase, thenPart, false})
		r = r.endCommand()
		if p.isWord(r.at, "then") {
			return p.order(r.say("then", 1))
		}
		return r, r.at == len(p.tokens)
	}
	head, rest := parts[0], parts[1:]
	if head.optional != nil {
		return p.matchOptional(r, parts)
	}
	p.wanted = append(p.wanted, want{r.at, phrase, parts, first})
	if head.many {
		rest = append([]part{{optional: []part{{choices: []string{"+", "and"}}, head}}}, rest...)
	}
	for _, next := range p.readings(r, head) {
		if done, ok := p.match(next, rest, false); ok {
			return done, true
		}
	}
	return r, false
}

// matchOptional matches parts that start with some which may be left out. Those may come in any order.
func (p *parser) matchOptional(r reading, parts []part) (reading, bool) {
	const mostShuffled = 7
	n := 0
	for ; n < min(len(parts), mostShuffled) && parts[n].optional != nil; n++ {
		done, ok := p.match(r, slices.Concat(parts[n].optional, parts[:n], parts[n+1:]), false)
		if ok {
			return done, true
		}
	}
	return p.match(r, parts[n:], false)
}

func (p *parser) isWord(at int, word string) bool {
	return at < len(p.tokens) && !p.tokens[at].quoted && text.Same(strings.TrimRight(p.tokens[at].text, ",."), word)
}

// alsoSaid gives what people type for some of the small words in an order.
var alsoSaid = map[string]string{"along": "via", "on": "at"}

func (p *parser) isWordOrAlike(at int, word string) bool {
	alike, hasOne := alsoSaid[word]
	return p.isWord(at, word) || hasOne && p.isWord(at, alike)
}

// readings returns each way in which the next tokens can be one part, longest first.
func (p *parser) readings(r reading, head part) []reading {
	var all []reading
	for _, word := range append(slices.Clip(head.choices), head.word) {
		if word != "" && p.isWordOrAlike(r.at, word) {
			all = append(all, r.say(word, 1).fill(head.slot, Arg{Text: word}))
		}
	}
	n, isNumber := p.number(r.at)
	if isNumber && head.kind == kindNumber {
		all = append(all, r.say(p.tokens[r.at].text, 1).fill(head.slot, Arg{Number: &n}))
	}
	if head.kind == "" || head.kind == kindNumber {
		return all
	}
	if head.kind == kindTime {
		return p.times(r, head)
	}
	for n := min(len(p.tokens)-r.at, 12); n > 0; n-- {
		if n > 1 && slices.ContainsFunc(p.tokens[r.at:r.at+n], func(t token) bool { return t.quoted }) {
			continue // quotes hold a whole name
		}
		if arg, ok := p.name(p.span(r.at, r.at+n), head.kind); ok {
			said := arg.Text
			if p.tokens[r.at].quoted {
				said = `"` + said + `"`
			}
			all = append(all, r.say(said, n).fill(head.slot, arg))
		}
	}
	if point, n := p.position(r.at); n > 0 && head.kind != kindCode {
		kind, err := p.KindAt(point.At)
		if err == nil && fits(kind, head.kind) {
			text := table.Tidy(strings.ReplaceAll(strings.TrimRight(p.span(r.at, r.at+n), "."), ",", " "))
			all = append(all, r.say(text, n).fill(head.slot, Arg{Text: text, Place: true, At: &point.At}))
		}
	}
	if head.kind == kindDirection { // last, so that a place called East is that place
		all = append(all, p.compassPoints(r, head)...)
	}
	return all
}

func (p *parser) name(typed, kind string) (Arg, bool) {
	if kind == kindCode {
		i := slices.IndexFunc(p.Codes, func(code string) bool { return text.Same(code, typed) })
		if i < 0 {
			return Arg{}, false
		}
		return Arg{Text: p.Codes[i]}, true
	}
	name, known := p.place(typed)
	if kind == kindVehicle {
		return Arg{Text: name.Text, Vehicles: []string{name.Text}}, known && name.Kind == kind
	}
	return Arg{Text: name.Text, Place: true}, known && fits(name.Kind, kind)
}

// place looks a name up as it was typed, then without an article or closing punctuation, and last among the units.
func (p *parser) place(typed string) (Name, bool) {
	if name, known := p.places[text.Key(typed)]; known {
		return name, true
	}
	bare := strings.TrimPrefix(strings.ToLower(strings.TrimRight(typed, ",.")), "the ")
	if name, known := p.places[text.Key(bare)]; known {
		return name, true
	}
	return p.unitAsPlace(bare)
}

// fits reports whether a kind of name can go in a kind of slot.
func fits(kind, slot string) bool {
	switch slot {
	case kindPlace, kindDirection:
		return kind != kindRoute
	case kindRoute:
		return kind == kindRoute || kind == kindWay || kind == KindTrench
	case kindArea:
		return kind == kindArea || kind == KindShip || kind == KindTrench
	case kindUnit:
		return kind == kindUnit || kind == kindVehicle
	default:
		return kind == slot
	}
}

func (p *parser) span(from, to int) string {
	var words []string
	for _, t := range p.tokens[from:to] {
		words = append(words, t.text)
	}
	return strings.Join(words, " ")
}

var numberForm = regexp.MustCompile(`^-?\d+(\.\d+)?$`)

func (p *parser) number(at int) (float64, bool) {
	if at >= len(p.tokens) || !numberForm.MatchString(strings.TrimSuffix(p.tokens[at].text, ",")) {
		return 0, false
	}
	// Too large reads as infinity, which is off any map.
	n, _ := strconv.ParseFloat(strings.TrimSuffix(p.tokens[at].text, ","), 64)
	return n, true
}

// position reads coordinates or a grid reference, and returns how many tokens that took, or zero.
func (p *parser) position(at int) (position.Reading, int) {
	const mostTokens = 5
	for n := min(len(p.tokens)-at, mostTokens); n > 0; n-- {
		if reading, ok := p.Positions.Read(strings.TrimRight(p.span(at, at+n), ",.")); ok {
			return reading, n
		}
	}
	return position.Reading{}, 0
}

func (r reading) say(text string, tokens int) reading {
	r.at, r.said = r.at+tokens, append(slices.Clip(r.said), text)
	return r
}

func (r reading) endCommand() reading {
	r.commands = slices.Clone(r.commands)
	r.commands[len(r.commands)-1].Words = strings.Join(r.said[r.begunAt:], " ")
	return r
}

func (r reading) fill(slot string, arg Arg) reading {
	if slot == "" {
		return r
	}
	r.commands = slices.Clone(r.commands)
	last := &r.commands[len(r.commands)-1]
	args := map[string]Arg{}
	maps.Copy(args, last.Args)
	if arg.Vehicles != nil {
		arg.Vehicles = appendNew(slices.Clone(args[slot].Vehicles), arg.Vehicles...)
	}
	last.Args = args
	args[slot] = arg
	return r
}

// Unit returns the unit with a name, or an error that names the nearest.
func (v *Vocabulary) Unit(typed string) (Name, error) {
	for _, u := range v.Units {
		if text.Same(u.Text, typed) {
			return u, nil
		}
	}
	if alike := v.subUnitsCalled(typed); len(alike) > 0 {
		return Name{}, whoseIsMeant(typed, alike[0])
	}
	return Name{}, text.Unknown("unit", typed, texts(v.Units))
}

// subUnitsCalled lists those that have a name within their own units, such as "3rd Squad".
func (v *Vocabulary) subUnitsCalled(typed string) (alike []Name) {
	ending := "/" + text.Key(typed)
	for _, u := range v.Units {
		if strings.HasSuffix(text.Key(u.Text), ending) {
			alike = append(alike, u)
		}
	}
	return alike
}

func whoseIsMeant(typed string, example Name) error {
	return fmt.Errorf("say whose %s is meant, as in %s", text.Quote(typed), text.Quote(example.Text))
}

func texts(names []Name) []string {
	all := make([]string, len(names))
	for i, n := range names {
		all[i] = n.Text
	}
	return all
}
