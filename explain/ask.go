package explain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"hotwash/internal/event"
	"hotwash/internal/ledger"
	"hotwash/internal/spell"
)

// Answer is the reply to a question.
type Answer struct {
	// Question is the question as it was read.
	Question string `json:"question"`
	Answer   string `json:"answer"`
	// Evidence lists the ids of the events that the answer rests on.
	Evidence []event.ID `json:"evidence"`
	// Speaker is the soldier who answers, and Unit whom the answer is about.
	Speaker string `json:"speaker"`
	Unit    string `json:"unit"`
	// Chain is the causes behind a "why", from the nearest back to the order.
	Chain []ledger.Link `json:"-"`
}

const why = "Why are you doing that?"

// A question has its usual wording first, and then others that are taken for it.
type question struct {
	wordings []string
	answer   func(*moment, *ledger.Unit) string
}

var questions = []question{
	{wordings: []string{why, "Why?", "Why are you doing this?", "What are you doing?", "What are you doing and why?"}},
	{[]string{"What is your mission?", "Mission", "What is your task?"}, (*moment).mission},
	{[]string{"What is your mission status?", "Status", "Mission status", "What is your status?", "Sitrep"}, (*moment).status},
	{[]string{"How are you task organized?", "Organization", "Task organization", "How are you organized?", "What is your task organization?"}, (*moment).organisation},
	{[]string{"How many soldiers do you have?", "Strength", "Soldiers", "How many men do you have?", "What is your strength?"}, (*moment).strength},
	{[]string{"What is your ammo status?", "Ammo", "Ammo status", "How much ammo do you have?"}, (*moment).ammunition},
}

// Questions lists what can be asked.
func Questions() []string {
	var all []string
	for _, q := range questions {
		all = append(all, q.wordings[0])
	}
	return all
}

var (
	notWords = regexp.MustCompile(`[^\pL\pN ]+`)
	// whyYou matches "why are you waiting" and its like, which the answer to "why" covers.
	whyYou  = regexp.MustCompile(`^why(are|arent|did|have)you`)
	asAsked = strings.NewReplacer(
		"is the platoon ", "are you ", "does the platoon", "do you", "the platoons", "your", "your platoons", "your",
		"whats", "what is", "organis", "organiz", "ammunition", "ammo",
	)
)

// plain strips a question of its case, its punctuation and its choice of spelling.
func plain(text string) string {
	return spell.Key(asAsked.Replace(notWords.ReplaceAllString(strings.Join(strings.Fields(strings.ToLower(text)), " "), "")))
}

// understand finds the question that was typed. It forgives one slip in about ten letters.
func understand(typed string) (question, error) {
	text := plain(typed)
	if whyYou.MatchString(text) {
		return questions[0], nil
	}
	distance := func(q question) int {
		nearest := len(text) + 100
		if q.answer == nil && strings.HasPrefix(text, "why") && len(text) > 3 {
			nearest = 3 // too far to be taken for it, but first among the suggestions
		}
		for _, w := range q.wordings {
			nearest = min(nearest, levenshtein.ComputeDistance(text[:min(len(text), 200)], plain(w)))
		}
		return nearest
	}
	ranked := slices.Clone(questions)
	slices.SortStableFunc(ranked, func(a, b question) int { return distance(a) - distance(b) })
	if distance(ranked[0]) <= min(2, len(text)/10) {
		return ranked[0], nil
	}
	var nearest []string
	for _, q := range ranked[:3] {
		nearest = append(nearest, "\n  "+q.wordings[0])
	}
	return question{}, fmt.Errorf("the question %s is not understood; the nearest are:%s", spell.Quote(typed), strings.Join(nearest, ""))
}

// Ask puts a question to a unit or a soldier at a time. A soldier answers "why" for himself, and the rest for his platoon.
func (r *Review) Ask(who ledger.Subject, at event.Tick, typed string) (Answer, error) {
	q, err := understand(typed)
	if err != nil {
		return Answer{}, err
	}
	if err := r.CheckTime(at); err != nil {
		return Answer{}, err
	}
	if strings.Contains(strings.ToLower(typed), "platoon") || who.Person != nil && q.answer != nil {
		who = ledger.Subject{Unit: who.Unit.Top()}
	}
	m := &moment{Ledger: r.ledger, words: r.recording.Glossary, header: &r.recording.Header, at: at}
	a := Answer{Question: q.wordings[0], Unit: who.Name(), Speaker: who.Name()}
	if leader := m.Person(who.Unit.State(at).Leader); who.Person == nil && leader != nil {
		a.Speaker = leader.Name
	}
	switch {
	case q.answer != nil:
		a.Answer = q.answer(m, who.Unit)
	case who.Person != nil:
		a.Answer, a.Chain = m.whyPerson(who.Person)
	default:
		a.Answer, a.Chain = m.whyUnit(who.Unit)
	}
	if who.Person == nil && who.Unit.Echelon != event.Vehicle && ledger.StrengthOf(who.Unit.People, at).Fit() == 0 {
		a.Answer, a.Speaker = "Nobody is left on his feet to answer; this is from the record. "+a.Answer, who.Name()
	}
	if len(m.evidence) == 0 {
		m.cite(who.Unit.Created)
	}
	a.Evidence = m.evidence
	return a, nil
}

// sentences joins those that are not empty, each with a capital and a full stop.
func sentences(parts ...string) string {
	var all []string
	for _, s := range parts {
		if s != "" {
			all = append(all, spell.Capital(strings.TrimSuffix(s, "."))+".")
		}
	}
	return strings.Join(all, " ")
}
