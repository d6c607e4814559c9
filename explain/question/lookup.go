package question

import (
	"slices"

	"hotwash/explain/ledger"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// Lookup is a question as a typed query over the tables of facts.
type Lookup struct {
	Want Want
	Clause
	// Rival is the same question of a second party, place or weapon, that the first is compared with, or nil.
	Rival *Lookup
	// GroupBy names what the rows are sorted by: a side, an echelon, a soldier, a position, a place, a phase, a weapon
	// or a minute. IsBreakdown is set if every group is wanted, and not only the greatest.
	GroupBy     string
	IsBreakdown bool
	// Anchor, if not nil, is another event, and Link says how the rows stand to it in time. In a what-if, Link
	// says how the first of two places stands to the second.
	Anchor *Clause
	Link   Link
	// At is nil unless the question is asked of a moment. Closing is how much of the end it is asked of, as in "the
	// last five minutes", or zero.
	At      *event.Tick
	Closing event.Tick
	// Also is a second question that was asked in the same breath, or nil.
	Also *Lookup

	// IsSupposed is set for a what-if. Instead is whose place its party would have taken, if anyone's.
	IsSupposed bool
	Instead    ledger.Party

	// IsPlain is set if it is short and names one deed, so that there is little doubt of how it was read.
	IsPlain bool
	// IsAddressed is set if it says "you", and IsOfNow if it is in the present tense.
	IsAddressed, IsOfNow bool
	// Words holds those of the question that carry meaning, as they were typed.
	Words []string
	// Unused lists those that could not be used. Foreign lists those of them that the stock questions have no use for
	// either.
	Unused, Foreign []string
}

// About returns the lookup with a party as its subject.
func (l Lookup) About(party ledger.Party) Lookup {
	if l.AsksOfTarget {
		l.To = party
	} else if l.Want != WantWho || l.Deed == "" {
		l.By = party
	}
	return l
}

// Want is what a question asks for.
type Want string

// The wants.
const (
	WantWho     Want = "who"
	WantWhen    Want = "when"
	WantWhere   Want = "where"
	WantCount   Want = "many"
	WantLength  Want = "long"
	WantRange   Want = "far"
	WantSpeed   Want = "fast"
	WantWhich   Want = "which"
	WantWhy     Want = "why"
	WantHow     Want = "how"
	WantWhat    Want = "what"
	WantWhether Want = "whether"
)

// Link is how one event stands to another in time.
type Link string

// The links.
const (
	Before Link = "before"
	After  Link = "after"
	During Link = "during"
	When   Link = "at"
)

// Setting narrows casualties by where they were.
type Setting string

// The settings.
const (
	InTheOpen Setting = "in the open"
	Indoors   Setting = "indoors"
)

// The floors that a question may mean.
const (
	GroundFloor = "ground"
	UpperFloor  = "upper"
)

// Clause is one thing that happened, or one topic.
type Clause struct {
	// Topic is one of those in topics.txt, or is empty.
	Topic string
	ledger.Filter
	Setting Setting
	Floor   string
	// Sort is the class of its tasks, and Stage how far they have got.
	Sort, Stage string
	// Phase is the name of a phase. Code is set too if it was called by the code word that starts it.
	Phase, Code string
	// Pick is first, second, last, most, least, longest or shortest, or is empty.
	Pick string
	// AsksOfTarget is set if "who" or "which" means those that it was done to.
	AsksOfTarget bool
	// CountsDoers is set if "how many" is of those who did it, and not of what they did.
	CountsDoers bool
	// IsOfAll is set if it asks about every man, as in "did everyone get back?", and IsOfAny if about any at all.
	IsOfAll, IsOfAny bool
	// IsCrossing is set if its move is the one over open ground.
	IsCrossing bool
	IsNegated  bool
	// IsOpen is set if a plain yes or no might be taken the wrong way, as when it offers a choice.
	IsOpen bool
	// IsOfHigher is set if it names higher headquarters, and IsOfPraise if it asks only what went well.
	IsOfHigher, IsOfPraise bool
	// Places holds all that it names, of which the filter has the first. A move may name only the Origin that it left.
	Places []*terrain.Place
	Origin *terrain.Place
}

// IsAbout reports whether the clause has one of some topics.
func (c Clause) IsAbout(topics ...string) bool { return slices.Contains(topics, c.Topic) }

// Subject returns whom the clause is mainly about, which may be anyone.
func (c Clause) Subject() ledger.Party {
	if c.By.IsAnyone() || c.Deed == ledger.Casualty && !c.To.IsAnyone() {
		return c.To
	}
	return c.By
}

// TasksOf names the doctrine's tasks of each class in terms.txt.
var TasksOf = map[string][]string{
	"support": {
		"support by fire",
		"suppress",
		"attack by fire",
		"shift fire",
		"fire from hull-down",
		"cover the retreat",
	},
	"assault":       {"assault", "attack", "seize", "clear area", "clear building", "attack mounted"},
	"counterattack": {"counterattack"},
	"reinforce":     {"reinforce", "answer the call"},
	"withdraw": {
		"withdraw", "fall back and rally", "delay", "fall back", "give ground", "go to ground", "take cover", "rally",
	},
	"disengage":   {"break contact"},
	"breach":      {"breach"},
	"ambush":      {"ambush"},
	"defend":      {"defend", "block", "secure", "dig in"},
	"isolate":     {"isolate", "secure building perimeter"},
	"observe":     {"observe", "recon", "direct fire"},
	"lift":        {"lift", "fly", "land", "fast-rope"},
	"evacuate":    {"evacuate casualties"},
	"resupply":    {"resupply", "redistribute ammunition", "share out the ammunition"},
	"consolidate": {"consolidate", "reorganise"},
	"shift":       {"shift to the threat", "move to the alternate position"},
	"move":        {"move", "run", "crawl", "drive", "follow", "patrol"},
}
