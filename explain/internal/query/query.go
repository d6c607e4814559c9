// Package query reads a question that is typed in the asker's own words.
//
// It takes out the times and names, mends typing errors, turns what is left into
// a few dozen words of its own by lexicon.txt, and tries rules on those in order.
// The same question always reads the same way.
package query

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"hotwash/internal/event"
	"hotwash/internal/ledger"
	"hotwash/internal/terrain"
)

// Kind is what a question asks for.
type Kind string

// The kinds. A question that is not understood has none.
const (
	Why          Kind = "why"
	WhyNot       Kind = "why_not"
	Deeper       Kind = "deeper"
	Doctrine     Kind = "doctrine"
	Knowledge    Kind = "knowledge"
	WhoKnew      Kind = "who_knew"
	Time         Kind = "time"
	Waiting      Kind = "waiting"
	Harm         Kind = "harm"
	Outcome      Kind = "outcome"
	WhatIf       Kind = "what_if"
	Position     Kind = "position"
	Mission      Kind = "mission"
	Status       Kind = "status"
	Organisation Kind = "organisation"
	Strength     Kind = "strength"
	Ammunition   Kind = "ammunition"
)

// Query is a question as it was read.
type Query struct {
	Kind Kind
	// Who is asked, or is the casualty. Other is anyone else who is named.
	Who, Other ledger.Subject
	Place      *terrain.Place
	// At is nil unless the question names a time.
	At *event.Tick
	// Deed is what a why, a why-not or a question of doctrine is about. For a plain why it is empty.
	Deed Gist
	// Words is the whole question, as the rules know it.
	Words Gist
}

// Reader reads questions about one run.
type Reader struct {
	ledger *ledger.Ledger
	names  []name
	// spelt lists the words of the doctrine, and doings the gist of everything that it lets anyone do.
	spelt  []string
	doings []Gist
}

// NewReader returns a reader that knows a run's names and its doctrine's words.
func NewReader(l *ledger.Ledger, m *terrain.Map, words event.Glossary) *Reader {
	r, texts := &Reader{ledger: l, names: namesIn(l, m)}, slices.Sorted(maps.Keys(words.Options))
	for _, name := range slices.Sorted(maps.Keys(words.Tasks)) {
		texts = append(append(texts, name+" "+words.Tasks[name].Says), words.Tasks[name].Methods...)
	}
	for _, text := range texts {
		r.spelt, r.doings = append(r.spelt, lowered(text)...), append(r.doings, GistOf(text))
	}
	slices.Sort(r.spelt)
	r.spelt = slices.Compact(r.spelt)
	return r
}

// rule gives a kind to a question whose words match one pattern, and not another.
type rule struct {
	kind          Kind
	match, unless *regexp.Regexp
}

func when(kind Kind, match, unless string) rule {
	whole := func(pattern string) *regexp.Regexp {
		return regexp.MustCompile(`\b(?:` + strings.NewReplacer("~", `\b.*\b`, "WHO", "(?:you|your|he|they|UNIT|PERSON|platoon|squad|team|company|men|anyone)").Replace(pattern) + `)\b`)
	}
	if unless == "" {
		return rule{kind, whole(match), nil}
	}
	return rule{kind, whole(match), whole(unless)}
}

// In a pattern, ~ is any words between two others, and WHO is anyone.
var rules = []rule{
	when(Deeper, `^(why|how|more|you more|report more|why more|more why|because|why happen|what behind|what cause|cause)$`, ""),
	when(WhatIf, `what if|what happen if|if~(win|lose|better|different|differently)|(win|lose|better|different)~if`, ""),
	when(Ammunition, `ammo`, `not fire|why (WHO )*(not )?(fire|redistribute|resupply|share|draw)|wound|kill|enemy`),
	when(Knowledge, `many enemy|enemy (strength|position|men)|where~enemy`, `kill|wound|why|^who|^when`),
	when(Strength, `many~(men|kill|wound|lose|loss|strength|you|UNIT move)|^(WHO |what )*(loss|wound|kill wound)( report| status| many)?$|(wound|loss) (report|status|many)|strength|how (big|large)|size|^men$|men (move|remain)$`, `why|time|long|know|see|enemy|squad|team|platoon you`),
	when(Time, `(where|what|how)~time|time~(move|spend|spent|lose|eat|ate|waste)`, `what time|know|see|hear|report|kill|wound|win`),
	when(Harm, `(lose|loss) (many |your )*(PERSON|men|he|UNIT|vehicle)|why~loss|happen (PERSON|he|your men|vehicle)$`, `not lose`),
	when(Outcome, `win|lose|outcome|objective~(meet|met|complete|miss|missed)|(meet|met|complete|miss|missed|not)~objective|(why|how) (mission|exercise) (end|ended|finish|move)|^how you$|how mission move`, ""),
	when(WhoKnew, `(who|when|anyone|what (UNIT|platoon|squad|time)|how long|how soon)~(know|see|hear|report)|(gun|enemy|vehicle|see)~report|report~(reach|reached|commander|hq|net|gun|enemy|vehicle|see)|(commander|hq|headquarters)~(know|hear)`, `^why (WHO )+(fire|stop|move)|^who (you )?(fire|kill|wound)|status`),
	when(WhyNot, `why~not (WHO )*(kill|wound)`, ""),
	when(Why, `why (you|UNIT) kill (he|they|enemy|PERSON|civilian)`, ""),
	when(Harm, `kill|wound|who fire (he|you|PERSON|UNIT|your)|(how|why|where) (PERSON|he) fire$`, `aid|evacuate|help|why (WHO )*not (WHO )*(stop|cover|move|fire|carry)|^who fire~first`),
	when(Doctrine, `doctrine|first|why~must|must~why|what must|must~(secure|clear|support)`, `wait|^(who|when)|not~fire|why~(stop|cover|lie)|(fire|see|know) first`),
	when(Knowledge, `know|see|hear|what enemy|enemy PLACE$`, `why (WHO )*(fire|stop|move|cover|clear|route|withdraw|not (fire|move|clear))|mission|status|what you know~doing`),
	when(Time, `long`, `wait|route`),
	when(Waiting, `wait|why not (you|UNIT|they)$|what~(must|need)~(move|clear)`, `why (WHO )*not wait`),
	when(WhyNot, `why~not|not~why|^(WHO )*not`, `why (WHO )*(fire|stop|cover|route|move route|move PLACE|withdraw)\b.* not`),
	when(Why, `why|^(what|who) (WHO )*(doing|fire)|^what happen$|^(what|how) (WHO )*(move )?route|what~for$`, ""),
	when(Organisation, `organised|leads|(many|what) (squad|team|platoon|unit)|who~(team|squad|platoon|you)$`, ""),
	when(Status, `status|how (WHO )*(doing|mission|move|things)|(finish|finished|complete|completed|ready|set)|^report$|^(WHO )+position$|PLACE (clear|secure)$`, ""),
	when(Mission, `mission|objective|plan`, ""),
	when(Position, `where|position`, ""),
	when(Why, `^(WHO )+(fire|stop|cover|lie|clear|secure|withdraw|quit|surrender|mount|dismount|land|grenade|smoke|road)`, ""),
}

// Read reads a question that is put to someone. An error is for a unit or a time that it names and the run does not have.
func (r *Reader) Read(text string, asked ledger.Subject) (Query, error) {
	const mostWords = 60
	q := Query{Who: asked}
	text, at, err := takeTime(glued.ReplaceAllString(text[:min(len(text), 20*mostWords)], "$1 $2"))
	if q.At = at; err != nil {
		return q, err
	}
	typed := split(text)
	typed = typed[:min(len(typed), mostWords)]
	words := make([]string, len(typed))
	for i, word := range typed {
		words[i] = strings.ToLower(word)
	}
	words = callSigns(words)
	named := r.takeNames(&q, words, typed)
	if err := r.strangeUnit(words, typed); err != nil {
		return q, err
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	for i, word := range words {
		if word == strings.ToLower(word) {
			words[i] = mend(word, r.spelt)
		}
	}
	q.Words = senses(words)
	var line []string
	for _, s := range q.Words {
		line = append(line, s.means)
	}
	line = slices.Compact(line)
	for _, rule := range rules {
		if text := strings.Join(line, " "); rule.match.MatchString(text) && (rule.unless == nil || !rule.unless.MatchString(text)) {
			q.Kind = rule.kind
			break
		}
	}
	r.cast(&q, line, named)
	r.findDeed(&q)
	return q, nil
}

// takeNames puts a stand-in for each name among the words, and returns the units and people, in order.
func (r *Reader) takeNames(q *Query, words, typed []string) (named []ledger.Subject) {
	found := r.find(words, typed)
	for i := 0; i < len(found); i++ {
		m := found[i]
		n, end := nearest(m.any, q.Who), m.at+m.length
		for ; i+1 < len(found) && found[i+1].at <= end+1 && n.place == nil; i++ { // "2nd Platoon, 1st Squad", or "Team A of 1st Squad"
			next := nearest(found[i+1].any, n.who, q.Who)
			if between := strings.Join(words[end:found[i+1].at], ""); next.place != nil || between != "" && between != "of" && between != "in" && between != "from" {
				break
			}
			if n = nearest(m.any, next.who, q.Who); len(next.who.People()) < len(n.who.People()) {
				n, m.any = next, found[i+1].any
			}
			end = found[i+1].at + found[i+1].length
		}
		clear(words[m.at:end])
		switch {
		case n.place != nil:
			if words[m.at] = aPlace; q.Place == nil {
				q.Place = n.place
			}
		case n.who.Person != nil:
			words[m.at], named = aPerson, append(named, n.who)
		default:
			words[m.at], named = aUnit, append(named, n.who)
		}
	}
	return named
}

// cast settles who is asked: whoever is named before any "you", and before what he is said to do.
func (r *Reader) cast(q *Query, line []string, named []ledger.Subject) {
	first := slices.IndexFunc(line, func(word string) bool { return word == aUnit || word == aPerson })
	before := line[:max(0, first)]
	object := slices.Contains(before, "you") && q.Kind != Harm && !slices.Equal(before[max(0, len(before)-2):], []string{"you", "why"}) ||
		slices.ContainsFunc(before, func(word string) bool {
			return slices.Contains(deeds, word) && q.Kind != Harm && q.Kind != Time && q.Kind != Waiting
		})
	switch {
	case len(named) > 0 && (object || q.Kind == WhoKnew && named[0].Side() != q.Who.Side()):
		q.Other = named[0]
	case len(named) > 0:
		if q.Who = named[0]; len(named) > 1 {
			q.Other = named[1]
		}
	case len(line) > 1 && line[1] == "enemy" && q.Kind != WhoKnew && q.Kind != Harm && line[0] != "where" || len(line) > 2 && line[1] == "not" && line[2] == "enemy":
		if i := slices.IndexFunc(r.ledger.Units, func(u *ledger.Unit) bool { return u.Side.Opposes(q.Who.Side()) }); i >= 0 {
			q.Who = ledger.Subject{Unit: r.ledger.Units[i]}
		}
	case len(line) > 1 && slices.Contains(line[:min(3, len(line))], "platoon") && q.Kind != WhoKnew:
		q.Who = ledger.Subject{Unit: q.Who.Unit.Top()}
	}
}

// deeds lists the rules' words for things that are done, and framing those that only make the question.
var (
	deeds   = strings.Fields("fire stop move route road cover lie kneel stand clear secure support withdraw quit surrender mount dismount land grenade smoke aid evacuate mortar help see know")
	framing = strings.Fields("why not what how who when where you your he they anyone enemy men platoon squad team company doing happen doctrine first must more many time say says said UNIT PERSON PLACE")
)

// findDeed picks out what a why is about. If that is nothing that anyone here can do, the question is not understood after all.
func (r *Reader) findDeed(q *Query) {
	if q.Kind != Why && q.Kind != WhyNot && q.Kind != Doctrine && q.Kind != Time {
		return
	}
	q.Deed = slices.DeleteFunc(slices.Clone(q.Words), func(s sense) bool { return slices.Contains(framing, s.means) || s.means == "long" })
	doable := func(s sense) bool {
		return slices.Contains(deeds, s.means) || slices.ContainsFunc(r.doings, func(doing Gist) bool { return Gist{s}.Fit(doing) > 0 })
	}
	someone := slices.ContainsFunc(q.Words, func(s sense) bool { return slices.Contains([]string{"you", "he", "they", aUnit, aPerson}, s.means) })
	if first := slices.IndexFunc(q.Deed, doable); first >= 0 {
		q.Deed = q.Deed[first:]
	} else if len(q.Deed) > 0 && (q.Kind == Why || q.Kind == WhyNot && !someone) {
		q.Kind = ""
	}
}

// Closeness says how near a question that was not understood is to one that would be.
func (q Query) Closeness(other string) (shared int) {
	for _, s := range GistOf(other) {
		shared += int(event.Truth(q.Words.Has(s.means) && s.means != "you" && s.means != "your"))
	}
	return shared
}
