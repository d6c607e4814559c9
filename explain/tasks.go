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

// tasksOf lists those that someone has had a part in, or may yet be given.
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
	return q.Place == nil || t != nil && (strings.Contains(t.Text, q.Place.Spoken) || about(t.Above, q))
}

// named returns the task among some that a question's deed best names, and how well. Rank settles a tie, and then the later wins.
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
func (m *moment) wording(q question.Query) (text string, known bool) {
	var most []int
	text = q.Deed.String()
	for _, name := range slices.Sorted(maps.Keys(m.Words.Tasks)) {
		t := m.Words.Tasks[name]
		score := []int{q.Deed.Fit(m.gist(name + " " + t.Says)), int(event.Truth(t.Ordered)), -len(name)}
		if score[0] > 0 && slices.Compare(score, most) > 0 {
			text, most = t.Says, score
		}
	}
	if q.Place != nil {
		target := regexp.MustCompile(`\{target[^}]*\}`)
		if target.MatchString(text) {
			text = target.ReplaceAllLiteralString(text, q.Place.Spoken)
		} else {
			text = cmp.Or(text, "go to") + " " + q.Place.Spoken
		}
	}
	return slots.ReplaceAllString(text, ""), most != nil
}

// choiceOf returns the latest decision, by a leader or a soldier, in which an option that a question names was taken, or else was passed over.
func (m *moment) choiceOf(q question.Query, tasks []*facts.Task, taken bool) (found *event.Event, option string, fit int) {
	consider := func(e *event.Event, name string) {
		f := q.Deed.Fit(m.gist(name))
		if f > 0 && (narrate.DecisionOf(e).Choice == name) == taken && (f > fit || f == fit && e.ID > found.ID) {
			found = e
			option = name
			fit = f
		}
	}
	for _, t := range tasks {
		for _, method := range m.Words.Tasks[t.Name].Methods {
			e := t.Decision(event.TopicMethod, m.At)
			if e != nil && about(t, q) {
				consider(e, method)
			}
		}
	}
	for _, p := range q.Who.People() {
		for _, e := range p.Decisions[event.TopicAction].Until(m.At) {
			for _, o := range narrate.DecisionOf(e).Options {
				consider(e, o.Name)
			}
		}
	}
	return found, option, fit
}

// whyTask answers why a unit did a task, or took an option.
func (m *moment) whyTask(q question.Query) reply {
	tasks := m.tasksOf(q.Who)
	begun := slices.DeleteFunc(slices.Clone(tasks), func(t *facts.Task) bool { return t.State(m.At).Started == nil })
	if q.Deed.Has("quit") {
		return m.whyGaveUp(q, tasks)
	}
	t, fit := m.named(q, begun, func(*facts.Task) int { return 0 })
	if e, option, better := m.choiceOf(q, tasks, true); better > fit {
		chain := m.Follow(e, q.Who.Unit)
		behind := m.serving(e, q.Who.Unit)
		t := m.Served(e)
		if t != nil && narrate.DecisionOf(e).Entity != 0 && len(m.Telling(e)) == 0 { // the reasons are his leader's
			led := t.Decision(event.TopicMethod, e.Tick)
			if led != nil && len(narrate.Refusals(narrate.DecisionOf(led))) > 0 {
				m.Cite(led)
				behind = fmt.Sprintf("at %s, %s because %s", led.Tick, m.UnitChoice(led), m.Words.FullList(narrate.Refusals(narrate.DecisionOf(led)), m.Decider(led)))
			}
		}
		return reply{read: fmt.Sprintf("Why did you choose %q?", option), chain: chain, text: narrate.Sentences(m.chose(q.Who, e), behind, m.Origin(chain))}
	}
	if t == nil {
		said := m.whyNotTask(q)
		said.read = strings.Replace(said.read, "didn't", "did", 1)
		return said
	}
	s := t.State(m.At)
	chain := m.Follow(s.Started, q.Who.Unit)
	opening := narrate.Clauses(fmt.Sprintf("%s began %s at %s", m.Doer(t, q.Who.Unit), t.Doing, s.Started.Tick), m.PartOf(t, q.Who.Unit))
	return reply{read: "Why did you " + t.Text + "?", chain: chain, text: narrate.Sentences(opening, m.Choices(t), m.Origin(chain)), hindsight: m.fate(t)}
}

// chose words a decision by a leader or a soldier, with its reasons.
func (m *moment) chose(who facts.Subject, e *event.Event) string {
	if narrate.DecisionOf(e).Entity != 0 {
		return m.quoted(who, e, 1, m.Because(e, "I"))
	}
	return fmt.Sprintf("at %s, %s%s", e.Tick, m.UnitChoice(e), m.Because(e, m.Decider(e)))
}

func (m *moment) whyGaveUp(q question.Query, tasks []*facts.Task) reply {
	var last *facts.Task
	for _, t := range tasks {
		s := t.State(m.At)
		if s.Status == event.Abandoned && about(t, q) && (last == nil || s.Since.ID > last.State(m.At).Since.ID) {
			last = t
		}
	}
	p := q.Who.People()
	if last == nil && len(p) > 0 && p[0].Surrender(m.At) != nil {
		return m.whyNow(facts.Subject{Unit: p[0].Unit, Person: p[0]})
	}
	if last == nil {
		return reply{read: "Why did you give up?", text: narrate.Sentences("we have not given up any task", m.doing(q.Who))}
	}
	chain := m.Follow(last.State(m.At).Since, q.Who.Unit)
	return reply{read: "Why did you give up?", chain: chain, text: narrate.Sentences(m.Progress(last, q.Who.Unit), m.PartOf(last, q.Who.Unit), m.Origin(chain))}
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

// fate says how a task that is not over would end.
func (m *moment) fate(t *facts.Task) string {
	now := t.State(m.At)
	end := t.State(event.Latest)
	switch {
	case now.Status == event.Waiting && end.Started != nil:
		return "the wait ended at " + end.Started.Tick.String()
	case now.Status.Ended() || !end.Status.Ended():
		return ""
	}
	return fmt.Sprintf("the task to %s %s", t.Text, strings.NewReplacer("is complete, since", "was complete at").Replace(narrate.Standing(end)))
}

// whyNotTask answers why a unit did not do a task or take an option: what ruled it out, what won, or that nobody ordered it.
func (m *moment) whyNotTask(q question.Query) reply {
	patient := cmp.Or(q.Other.Person, q.Who.Person)
	if q.About() == "aid" && patient != nil && (q.Other.Person != nil || patient.Health(m.At) != event.Fit) {
		return m.aidTo(patient)
	}
	tasks := m.tasksOf(q.Who)
	u := q.Who.Unit
	t, fit := m.named(q, tasks, func(t *facts.Task) int { return int(event.Truth(t.Depth <= 1 && m.HoldUp(t) != "")) })
	if e, option, better := m.choiceOf(q, tasks, false); better > fit {
		return m.whyNotOption(q, e, option)
	}
	if t == nil {
		return m.unordered(q)
	}
	s := t.State(m.At)
	said := reply{read: "Why didn't you " + t.Text + "?", chain: m.Follow(m.Latest(t), u), hindsight: m.fate(t)}
	opening := m.Progress(t, u)
	held := m.heldIn(t, q.Who)
	switch {
	case s.Status == event.Waiting && m.HoldUp(t) == "":
		opening = fmt.Sprintf("it is not yet its turn: %s", cmp.Or(s.Reason, "another step comes first"))
	case s.Status == event.Active && held != nil:
		opening, said.chain, said.hindsight = narrate.Clauses(opening, narrate.Again(m.Progress(held, u), t)), m.Follow(m.Latest(held), u), m.fate(held)
	case s.Status == event.Active || s.Status == event.Complete && s.Started != nil:
		opening = "we did: " + opening
	}
	said.text = narrate.Sentences(opening, m.PartOf(t, u), m.Origin(said.chain))
	return said
}

func (m *moment) whyNotOption(q question.Query, e *event.Event, option string) reply {
	said := reply{read: fmt.Sprintf("Why didn't you choose %q?", option), chain: m.Follow(e, q.Who.Unit)}
	reason := "doctrine puts another choice first, so it was not weighed"
	failed := narrate.Refusals(narrate.DecisionOf(e), option)
	if len(failed) > 0 {
		reason = m.Words.FullList(failed, m.Decider(e))
		said.chain = slices.Insert(said.chain, 0, m.RefusalLink(e, fmt.Sprintf("%q was ruled out", option), option))
	}
	did := ""
	if taken, same, _ := m.choiceOf(q, m.tasksOf(q.Who), true); same == option {
		m.Cite(taken)
		did = fmt.Sprintf("we did at %s, but ", taken.Tick)
	}
	said.text = narrate.Sentences(fmt.Sprintf("%sat %s we did not, because %s", did, e.Tick, reason), strings.Replace(m.chose(q.Who, e), "at "+e.Tick.String()+", ", "instead, ", 1), m.serving(e, q.Who.Unit))
	return said
}

// unordered answers for something that was never a unit's task.
func (m *moment) unordered(q question.Query) reply {
	typed, known := m.wording(q)
	said := reply{read: "Why didn't you " + typed + "?"}
	v := voiceOf(q.Who)
	if duty := q.Who.Unit.Duty(m.At); duty != nil {
		said.chain = m.Follow(m.Latest(duty), q.Who.Unit)
	}
	if given, part := m.orderedPart(q); given != nil {
		return m.neverBegun(q.Who, given, part)
	}
	other := ""
	if t, _ := m.named(q, m.allTasks(q.Who.Side()), func(*facts.Task) int { return 0 }); t != nil {
		m.Cite(t.Created)
		other = fmt.Sprintf("that was %s's task", t.State(m.At).Unit.Name)
	}
	phase, cell := m.plannedLater(q)
	switch {
	case cell != "":
		said.read = "Why didn't you " + cell + "?"
		starts := "that starts " + cmp.Or(m.plan(q.Who.Side()).Phases[phase].Starts, "when ready")
		if phase == m.nextPhase(q.Who.Side()) {
			starts = m.awaitedPhase(q.Who, &said)
		}
		said.text = narrate.Sentences(fmt.Sprintf("%s did not %s: it is in the plan for the %s phase, which has not begun", v.i, cell, m.plan(q.Who.Side()).Phases[phase].Name), starts, m.doing(q.Who))
	case m.drillFor(q) != "":
		said.text = narrate.Sentences(fmt.Sprintf("%s did not %s: nobody ordered %s to, and the drill was not set off", v.i, typed, v.me), m.drillFor(q), "its conditions are recorded only when they all hold")
	case known || q.Place != nil && len(q.Deed) == 0:
		said.text = narrate.Sentences(fmt.Sprintf("%s did not %s: nobody ordered %s to", v.i, typed, v.me), other, m.doing(q.Who))
	default:
		said.text = narrate.Sentences(fmt.Sprintf("the recording has no choice about %s: no task or option here has those words, and nobody ordered it", text.Quote(typed)), m.doing(q.Who))
	}
	return said
}

// drillFor says what sets off the drill that a question names, if it names one.
func (m *moment) drillFor(q question.Query) string {
	for _, name := range slices.Sorted(maps.Keys(m.Words.Tasks)) {
		t := m.Words.Tasks[name]
		if len(t.When) > 0 && len(q.Deed) > 0 && q.Deed[:1].Fit(m.gist(name)) > 0 && m.gist(name)[:1].Fit(q.Deed) > 0 {
			var when []string
			for _, condition := range t.When {
				when = append(when, m.Words.Statement(event.Check{Condition: condition}, "the unit"))
			}
			return principle(fmt.Sprintf("doctrine has a unit %s unasked when %s", name, text.List(when, "and")), t.Source)
		}
	}
	return ""
}
