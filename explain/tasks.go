package explain

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// allTasks lists the tasks that a side has had so far.
func (m *moment) allTasks(side event.Side) (all []*facts.Task) {
	var add func(t *facts.Task)
	add = func(t *facts.Task) {
		if t.Created.Tick <= m.At {
			all = append(all, t)
			for _, step := range t.Steps {
				add(step)
			}
		}
	}
	for _, u := range m.Units {
		for _, t := range u.Tasks {
			if u.Side == side && t.Above == nil {
				add(t)
			}
		}
	}
	return all
}

// tasksOf lists the tasks that the subject has taken part in, or may yet be given.
func (m *moment) tasksOf(who facts.Subject) []*facts.Task {
	ours := map[event.EntityID]bool{}
	for _, p := range who.People() {
		ours[p.Entity] = true
	}
	return slices.DeleteFunc(m.allTasks(who.Side()), func(t *facts.Task) bool {
		s := t.State(m.At)
		if len(s.Members) == 0 {
			s.Members = s.Unit.Members
		}
		return !slices.ContainsFunc(s.Members, func(id event.EntityID) bool { return ours[id] })
	})
}

func (m *moment) gist(text string) question.Gist {
	if m.review.gists[text] == nil {
		m.review.gists[text] = question.GistOf(text)
	}
	return m.review.gists[text]
}

// about reports whether a task, or one above it, is about the place in a question.
func about(t *facts.Task, q question.Query) bool {
	if q.Place == nil {
		return true
	}
	for ; t != nil; t = t.Above {
		if strings.Contains(t.Text, q.Place.Spoken) {
			return true
		}
	}
	return false
}

var targetSlot = regexp.MustCompile(`\{target[^}]*\}`)

// named returns the task that best matches a question's deed, and the score of the match. Between tasks that match
// about equally, the higher rank wins, then the better match, the shallower task and the later one.
func (m *moment) named(q question.Query, among []*facts.Task, rank func(*facts.Task) int) (best *facts.Task, fit int) {
	var most []int
	for _, t := range among {
		f := q.Deed.Fit(m.gist(t.Name + " " + t.Text))
		if len(q.Deed) == 0 && q.Place != nil {
			f = 1
		}
		score := []int{f / 2, rank(t), f, -t.Depth, int(t.Task)}
		if f > 0 && about(t, q) && slices.Compare(score, most) > 0 {
			best = t
			fit = f
			most = score
		}
	}
	return best, fit
}

var slots = regexp.MustCompile(` ?\[[^]]*\]| ?(?:\b(?:to|from|on|at|by|in) )?\{[^}]*\}`)

// wording puts a question's deed into the doctrine's words, and reports whether the doctrine has such a task.
func (m *moment) wording(q question.Query) (words string, known bool) {
	words = q.Deed.String()
	var best []int
	for _, name := range slices.Sorted(maps.Keys(m.Words.Tasks)) {
		t := m.Words.Tasks[name]
		fit := q.Deed.Fit(m.gist(name + " " + t.Says))
		familiarity := 0 // a trainee knows the tasks that can be ordered
		if t.Ordered {
			familiarity = 1
		}
		score := []int{fit, familiarity, -len(name)}
		if fit > 0 && slices.Compare(score, best) > 0 {
			words = t.Says
			best = score
		}
	}

	switch {
	case q.Place == nil:
	case targetSlot.MatchString(words):
		words = targetSlot.ReplaceAllLiteralString(words, q.Place.Spoken)
	default:
		words = cmp.Or(words, "go to") + " " + q.Place.Spoken
	}
	return slots.ReplaceAllString(words, ""), best != nil
}

// choice is one option of a decision, with a score for how well the option's name matches a question.
type choice struct {
	decision *event.Event
	option   string
	fit      int
}

// The values of choiceOf's last argument.
const (
	optionTaken      = true
	optionPassedOver = false
)

// choiceOf returns the latest decision, by a leader or a soldier, in which the option that a question names was taken
// or, if taken is false, was passed over.
func (m *moment) choiceOf(q question.Query, tasks []*facts.Task, taken bool) choice {
	var best choice
	consider := func(e *event.Event, option string) {
		fit := q.Deed.Fit(m.gist(option))
		wasTaken := narrate.DecisionOf(e).Choice == option
		if fit <= 0 || wasTaken != taken {
			return
		}
		if fit > best.fit || fit == best.fit && isLater(e, best.decision) {
			best = choice{decision: e, option: option, fit: fit}
		}
	}

	for _, t := range tasks {
		e := t.Decision(event.TopicMethod, m.At)
		if e == nil || !about(t, q) {
			continue
		}
		for _, method := range m.Words.Tasks[t.Name].Methods {
			consider(e, method)
		}
	}
	for _, p := range q.Who.People() {
		for _, e := range p.Decisions[event.TopicAction].Until(m.At) {
			for _, o := range narrate.DecisionOf(e).Options {
				consider(e, o.Name)
			}
		}
	}
	return best
}

// allAlike is a rank for moment.named that prefers no task to another.
func allAlike(*facts.Task) int { return 0 }

// whyTask answers why a unit did a task, or took an option.
func (m *moment) whyTask(q question.Query) reply {
	tasks := m.tasksOf(q.Who)
	if q.Deed.Has("quit") {
		return m.whyGaveUp(q, tasks)
	}
	begun := slices.DeleteFunc(slices.Clone(tasks), func(t *facts.Task) bool { return t.State(m.At).Started == nil })
	t, fit := m.named(q, begun, allAlike)
	if taken := m.choiceOf(q, tasks, optionTaken); taken.fit > fit {
		return m.whyOption(q, taken)
	}
	if t == nil {
		said := m.whyNotTask(q)
		said.read = strings.Replace(said.read, "didn't", "did", 1)
		return said
	}

	u := q.Who.Unit
	started := t.State(m.At).Started
	chain := m.Follow(started, u)
	opening := narrate.Clauses(fmt.Sprintf("%s began %s at %s", m.Doer(t, u), t.Doing, started.Tick), m.PartOf(t, u))
	return reply{
		read:      "Why did you " + t.Text + "?",
		chain:     chain,
		text:      narrate.Sentences(opening, m.Choices(t), m.Origin(chain)),
		hindsight: m.fate(t),
	}
}

func (m *moment) whyOption(q question.Query, taken choice) reply {
	e := taken.decision
	chain := m.Follow(e, q.Who.Unit)
	behind := m.serving(e, q.Who.Unit)
	behind = cmp.Or(m.leadersReasons(e), behind)
	return reply{
		read:  fmt.Sprintf("Why did you choose %q?", taken.option),
		chain: chain,
		text:  narrate.Sentences(m.chose(q.Who, e), behind, m.Origin(chain)),
	}
}

// leadersReasons gives the choice of method behind a soldier's decision, if he had no reasons of his own.
func (m *moment) leadersReasons(e *event.Event) string {
	t := m.Served(e)
	if t == nil || narrate.DecisionOf(e).Entity == 0 || len(m.Telling(e)) > 0 {
		return ""
	}
	led := t.Decision(event.TopicMethod, e.Tick)
	if led == nil {
		return ""
	}
	refusals := narrate.Refusals(narrate.DecisionOf(led))
	if len(refusals) == 0 {
		return ""
	}
	m.Cite(led)
	return fmt.Sprintf("at %s, %s because %s", led.Tick, m.UnitChoice(led), m.Words.FullList(refusals, m.Decider(led)))
}

// chose describes a decision by a leader or a soldier, with its reasons.
func (m *moment) chose(who facts.Subject, e *event.Event) string {
	if narrate.DecisionOf(e).Entity != 0 {
		return m.quoted(who, e, 1, m.Because(e, "I"))
	}
	return fmt.Sprintf("at %s, %s%s", e.Tick, m.UnitChoice(e), m.Because(e, m.Decider(e)))
}

func (m *moment) whyGaveUp(q question.Query, tasks []*facts.Task) reply {
	var last *facts.Task
	var gaveUp *event.Event
	for _, t := range tasks {
		s := t.State(m.At)
		if s.Status == event.Abandoned && about(t, q) && isLater(s.Since, gaveUp) {
			last = t
			gaveUp = s.Since
		}
	}

	said := reply{read: "Why did you give up?"}
	people, u := q.Who.People(), q.Who.Unit
	switch {
	case last != nil:
		said.chain = m.Follow(gaveUp, u)
		said.text = narrate.Sentences(m.Progress(last, u), m.PartOf(last, u), m.Origin(said.chain))
	case len(people) > 0 && people[0].Surrender(m.At) != nil:
		return m.whyNow(facts.Subject{Unit: people[0].Unit, Person: people[0]})
	default:
		said.text = narrate.Sentences("we have not given up any task", m.doing(q.Who))
	}
	return said
}

// doing says what someone's task is now.
func (m *moment) doing(who facts.Subject) string {
	t := who.Unit.Duty(m.At)
	if t != nil && who.Unit.Echelon != event.Company {
		m.Cite(t.State(m.At).Since)
		return m.Progress(t, who.Unit)
	}
	return ""
}

// fate says, as hindsight, what later became of a task that is not yet over.
func (m *moment) fate(t *facts.Task) string {
	now := t.State(m.At)
	end := t.State(event.Latest)
	switch {
	case now.Status == event.Waiting && end.Started != nil:
		return "the wait ended at " + end.Started.Tick.String()
	case now.Status.Ended() || !end.Status.Ended():
		return ""
	}
	standing := strings.ReplaceAll(narrate.Standing(end), "is complete, since", "was complete at")
	return fmt.Sprintf("the task to %s %s", t.Text, standing)
}

// whyNotTask answers why a unit did not do a task or take an option: what ruled it out, what won, or that nobody
// ordered it.
func (m *moment) whyNotTask(q question.Query) reply {
	if patient := m.patientIn(q); patient != nil {
		return m.aidTo(patient)
	}
	tasks := m.tasksOf(q.Who)
	t, fit := m.named(q, tasks, m.heldUpFirst)
	if passedOver := m.choiceOf(q, tasks, optionPassedOver); passedOver.fit > fit {
		return m.whyNotOption(q, passedOver)
	}
	if t == nil {
		return m.unordered(q)
	}

	u := q.Who.Unit
	s := t.State(m.At)
	said := reply{read: "Why didn't you " + t.Text + "?", chain: m.Follow(m.Latest(t), u), hindsight: m.fate(t)}
	opening := m.Progress(t, u)
	held := m.heldIn(t, q.Who)
	switch {
	case s.Status == event.Waiting && m.HoldUp(t) == "":
		opening = "it is not yet its turn: " + cmp.Or(s.Reason, "another step comes first")
	case s.Status == event.Active && held != nil:
		opening = narrate.Clauses(opening, narrate.WithTargetAsIt(m.Progress(held, u), t))
		said.chain = m.Follow(m.Latest(held), u)
		said.hindsight = m.fate(held)
	case s.Status == event.Active:
		opening = "we have begun: " + opening
	case s.Status == event.Complete && s.Started != nil:
		opening = "we did: " + opening
	}
	said.text = narrate.Sentences(opening, m.PartOf(t, u), m.Origin(said.chain))
	return said
}

// patientIn returns the man whose first aid a question is about, or nil.
func (m *moment) patientIn(q question.Query) *facts.Person {
	switch {
	case q.About() != "aid":
		return nil
	case q.Other.Person != nil:
		return q.Other.Person
	case q.Who.Person != nil && q.Who.Person.Health(m.At) != event.Fit:
		return q.Who.Person
	}
	return nil
}

// heldUpFirst is a rank for moment.named. It prefers an ordered task, or a direct step of one, that is held up.
func (m *moment) heldUpFirst(t *facts.Task) int {
	if t.Depth <= 1 && m.HoldUp(t) != "" {
		return 1
	}
	return 0
}

func (m *moment) whyNotOption(q question.Query, passedOver choice) reply {
	e, option := passedOver.decision, passedOver.option
	said := reply{read: fmt.Sprintf("Why didn't you choose %q?", option), chain: m.Follow(e, q.Who.Unit)}
	reason := "doctrine puts another choice first, so it was not weighed"
	if failed := narrate.Refusals(narrate.DecisionOf(e), option); len(failed) > 0 {
		reason = m.Words.FullList(failed, m.Decider(e))
		said.chain = slices.Insert(said.chain, 0, m.RefusalLink(e, fmt.Sprintf("%q was ruled out", option), option))
	}

	opening := fmt.Sprintf("at %s we did not, because %s", e.Tick, reason)
	if taken := m.choiceOf(q, m.tasksOf(q.Who), optionTaken); taken.option == option {
		m.Cite(taken.decision)
		opening = fmt.Sprintf("we did at %s, but %s", taken.decision.Tick, opening)
	}
	instead := strings.Replace(m.chose(q.Who, e), "at "+e.Tick.String()+", ", "instead, ", 1)
	instead = strings.TrimSuffix(instead, " because "+reason) // which has just been said
	said.text = narrate.Sentences(opening, instead, m.serving(e, q.Who.Unit))
	return said
}

// unordered answers for something that was never a unit's task.
func (m *moment) unordered(q question.Query) reply {
	words, known := m.wording(q)
	said := reply{read: "Why didn't you " + words + "?"}
	if duty := q.Who.Unit.Duty(m.At); duty != nil {
		said.chain = m.Follow(m.Latest(duty), q.Who.Unit)
	}
	if given, part := m.orderedPart(q); given != nil {
		return m.neverBegun(q.Who, given, part)
	}
	whoseTask := ""
	if t, _ := m.named(q, m.allTasks(q.Who.Side()), allAlike); t != nil {
		m.Cite(t.Created)
		whoseTask = fmt.Sprintf("that was %s's task", t.State(m.At).Unit.Name)
	}

	v := voiceOf(q.Who)
	notOrdered := fmt.Sprintf("%s did not %s: nobody ordered %s to", v.i, words, v.me)
	namesOnlyAPlace := q.Place != nil && len(q.Deed) == 0
	phase, cell := m.plannedLater(q)
	later := m.doneLater(q)
	switch {
	case cell != "":
		m.tellPlannedLater(q.Who, phase, cell, &said)
	case later != nil:
		const cameLater = "the task to %s came at %s, so ask again from then"
		said.text = m.notYet(q)
		said.hindsight = fmt.Sprintf(cameLater, later.Text, later.Created.Tick)
	case m.drillFor(q) != "":
		const unrecorded = "its conditions are recorded only when they all hold"
		said.text = narrate.Sentences(notOrdered+", and the drill was not set off", m.drillFor(q), unrecorded)
	case known || namesOnlyAPlace:
		said.text = narrate.Sentences(notOrdered, whoseTask, m.doing(q.Who))
	default:
		const unheardOf = "the recording has no choice about %s: no task or option here has those words, and nobody ordered it"
		said.text = narrate.Sentences(fmt.Sprintf(unheardOf, text.Quote(words)), m.doing(q.Who))
	}
	return said
}

// notYet says what held back something that was done later: a drill's conditions, or else the task in hand.
func (m *moment) notYet(q question.Query) string {
	opening := fmt.Sprintf("%s had not yet, at %s", voiceOf(q.Who).i, m.At)
	if drill := m.drillFor(q); drill != "" {
		return narrate.Sentences(opening+", as the drill was not set off", drill)
	}
	return narrate.Sentences(opening, m.doing(q.Who))
}

// doneLater returns a task that a question asks about, and that was still to be given when it is asked, or nil.
func (m *moment) doneLater(q question.Query) *facts.Task {
	if len(q.Deed) == 0 {
		return nil
	}
	atTheEnd := m.review.at(m.review.end())
	earliest := func(t *facts.Task) int { return -int(t.Created.Tick) }
	t, _ := atTheEnd.named(q, atTheEnd.tasksOf(q.Who), earliest)
	return t
}

// tellPlannedLater answers that a cell of the plan is in a phase that is still to come.
func (m *moment) tellPlannedLater(who facts.Subject, index int, cell string, said *reply) {
	const later = "%s did not %s: it is in the plan for the %s phase, which has not begun"
	phase := m.plan(who.Side()).Phases[index]
	starts := "that starts " + cmp.Or(phase.Starts, "when ready")
	if index == m.nextPhase(who.Side()) {
		starts = m.awaitedPhase(who, said)
	}
	said.read = "Why didn't you " + cell + "?"
	said.text = narrate.Sentences(fmt.Sprintf(later, voiceOf(who).i, cell, phase.Name), starts, m.doing(who))
}

// drillFor says what sets off the drill that a question names. It is empty if the question names no drill.
func (m *moment) drillFor(q question.Query) string {
	for _, name := range slices.Sorted(maps.Keys(m.Words.Tasks)) {
		t := m.Words.Tasks[name]
		if len(t.When) > 0 && len(q.Deed) > 0 && q.Deed[:1].Fit(m.gist(name)) > 0 && m.gist(name)[:1].Fit(q.Deed) > 0 {
			var when []string
			for _, condition := range t.When {
				when = append(when, m.Words.Statement(event.Check{Condition: condition}, "the unit"))
			}
			return principle(
				fmt.Sprintf("doctrine has a unit %s unasked when %s", name, text.List(when, "and")),
				t.Source,
			)
		}
	}
	return ""
}
