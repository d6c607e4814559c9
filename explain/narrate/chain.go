package narrate

import (
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Cause returns the event that brought another about. A cause is always earlier, so following them ends.
func (m *Moment) Cause(e *event.Event) *event.Event {
	if e.Cause >= e.ID {
		return nil
	}
	return m.Event(e.Cause)
}

// TaskOf returns the task that an event is about, or nil.
func (m *Moment) TaskOf(e *event.Event) *facts.Task {
	switch b := e.Body.(type) {
	case *event.TaskCreated:
		return m.Task(b.Task)
	case *event.TaskUpdated:
		return m.Task(b.Task)
	case *event.Decision:
		return m.Task(b.Task)
	case *event.Route:
		return m.Task(b.Task)
	}
	return nil
}

// Follow walks the causes of an event back to an order or the mission. It cites
// every event on the way, and makes a link of each task and each choice that turned on something.
func (m *Moment) Follow(from *event.Event, speaker *facts.Unit) []facts.Link {
	var chain []facts.Link
	var told []*facts.Task
	for e := from; e != nil; e = m.Cause(e) {
		_, wrecked := e.Body.(*event.Damage)
		if wrecked { // what lies behind that is the enemy's story
			link, _ := m.Link(e)
			m.Cite(e)
			return append(append(chain, link), m.Follow(m.Event(event.First), speaker)...)
		}
		m.Cite(e)
		t := m.TaskOf(e)
		if t != nil && !slices.Contains(told, t) && m.HoldUp(t) == "" { // a wait is told by its decision
			told = append(told, t)
			typed, _, _ := strings.Cut(m.Progress(t, speaker), " because ")
			chain = append(chain, facts.Link{Event: t.State(m.At).Since, Text: text.Capital(typed)})
		}
		if link, ok := m.Link(e); ok {
			chain = append(chain, link)
		}
		if made := m.estimateBehind(e); made != nil {
			return append(chain, facts.Link{Event: made, Text: strings.TrimSuffix(m.Estimate(made), ".")})
		}
	}
	return chain
}

// Link words an event as one step in a chain of causes, and reports whether it is worth telling.
func (m *Moment) Link(e *event.Event) (facts.Link, bool) {
	link := facts.Link{Event: e}
	switch b := e.Body.(type) {
	case *event.Decision:
		if b.Entity != 0 {
			return m.decisionLink(e, "I am "+m.Activity(e)), true
		}
		return m.decisionLink(e, text.Capital(m.UnitChoice(e))), len(m.Telling(e)) > 0
	case *event.Order:
		link.Text = fmt.Sprintf("The order was \"%s\", %s", b.Text, m.source(e, b))
		if b.Controls != nil {
			link.Text = fmt.Sprintf("The trainee took me over at %s", e.Tick)
		}
	case *event.Trigger:
		link.Text = fmt.Sprintf("The trigger on line %d of the mission ran %s", b.Line, b.When)
	case *event.Damage:
		link.Text = fmt.Sprintf("%s was %s at %s", m.NameOf(b.Entity), b.Kill.Result(), e.Tick)
	case *event.Mission:
		link.Text = "The mission began"
	}
	return link, link.Text != ""
}

// Activity words a person's choice so that it follows "I am".
func (m *Moment) Activity(e *event.Event) string {
	d := e.Body.(*event.Decision)
	words := m.Words.Options[d.Choice].One
	if words != "" {
		return strings.ReplaceAll(words, "{about}", d.About)
	}
	return "choosing to " + d.Choice
}

// UnitChoice words a leader's choice.
func (m *Moment) UnitChoice(e *event.Event) string {
	d := e.Body.(*event.Decision)
	task := "go on"
	if t := m.Task(d.Task); t != nil {
		task = t.Text
	}
	switch {
	case d.Topic == event.TopicRoute:
		return "we took the " + d.Choice
	case d.Topic == event.TopicDrill:
		return "we decided to " + task
	case d.Topic == event.TopicMethod && d.Choice == "":
		return "we had no way left to " + task
	case d.Topic == event.TopicMethod:
		return fmt.Sprintf("we chose the method \"%s\"", d.Choice)
	case d.Choice == event.OptionStart:
		return "we were ready to begin"
	case d.Choice == event.OptionWait:
		return "we could not yet " + task
	case d.Choice == event.OptionDone:
		return "there was no need to " + task
	}
	return "we gave up trying to " + task
}

// Deciding returns the conditions that settled a decision: those of the option
// taken, or if it was a last resort or a wait, those that ruled out the others.
func Deciding(d *event.Decision) []event.Check {
	chosen, _ := d.Chosen()
	if len(chosen.Conditions) > 0 && d.Choice != event.OptionWait {
		return chosen.Conditions
	}
	var failed []event.Check
	for _, o := range d.Options {
		for _, c := range o.Failed() {
			if o.Name != event.OptionDone && !slices.ContainsFunc(failed, func(f event.Check) bool {
				return f.Condition == c.Condition
			}) {
				failed = append(failed, c)
			}
		}
	}
	return failed
}

// Telling returns the deciding conditions that are worth saying.
func (m *Moment) Telling(e *event.Event) []event.Check {
	d := DecisionOf(e)
	return slices.DeleteFunc(slices.Clone(Deciding(d)), func(c event.Check) bool { return m.goesWithoutSaying(d, c) })
}

func (m *Moment) goesWithoutSaying(d *event.Decision, c event.Check) bool {
	term := m.Words.Conditions[c.Condition]
	isMeasured := term.ShownAs != ""
	isDoctrines := term.Source != event.Origin{}

	chosen, _ := d.Chosen()
	isOrdinaryMethod := d.Topic == event.TopicMethod && d.Choice != "" && len(chosen.Conditions) == 0
	if isOrdinaryMethod && isDoctrines && !isMeasured {
		return true // the ordinary method needs no excuse for not being a special one
	}
	if !c.Holds() {
		return false
	}

	isPlannersOwn := d.Entity == 0 && !isDoctrines && d.Topic != event.TopicRoute
	isPlainYes := !isMeasured && term.Because == ""
	return isPlannersOwn || isPlainYes
}

// Because words why a decision went as it did, as a clause to add to a sentence.
func (m *Moment) Because(e *event.Event, who string) string {
	checks := m.Telling(e)
	mostReasons := 2
	if len(checks) == 0 {
		return ""
	}
	if checks[0].Fails() {
		mostReasons = len(checks) // each of these is enough by itself
	}
	link := " because "
	if checks[0].Fails() && e.Body.(*event.Decision).Topic == event.TopicAction {
		link = "; " // these say why he is doing nothing more urgent
	}
	return link + m.Words.FullList(checks[:min(len(checks), mostReasons)], who)
}

func (m *Moment) decisionLink(e *event.Event, text string) facts.Link {
	return m.linkWith(e, text, m.Telling(e))
}

// RefusalLink is a decision's link with every condition that ruled out some of its options.
func (m *Moment) RefusalLink(e *event.Event, text string, options ...string) facts.Link {
	failed := Refusals(DecisionOf(e), options...)
	if len(failed) > 0 {
		text, _, _ = strings.Cut(text, ": ")
		return m.linkWith(e, text, failed)
	}
	return m.decisionLink(e, text)
}

// linkWith makes a link of a decision. Each measured check becomes a gauge, and the rest are added to its words.
func (m *Moment) linkWith(e *event.Event, words string, checks []event.Check) facts.Link {
	d := DecisionOf(e)
	link := facts.Link{Event: e, Text: words}
	who := m.Decider(e)
	var plain []string
	for _, c := range checks {
		term := m.Words.Conditions[c.Condition]
		holdsLeaderUp := c.Fails() && d.Entity == 0
		if term.Because != "" && (link.Principle == "" || holdsLeaderUp) {
			link.Principle = term.Because
			link.Source = term.Source
		}

		switch {
		case c.Condition == event.UnitFree && len(checks) > 1: // its turn is beside the point while more is lacking
		case term.ShownAs == "":
			plain = append(plain, m.Words.Statement(c, who))
		default:
			link.Gauges = append(link.Gauges, m.gaugeOf(c, who))
		}
	}

	if len(plain) > 0 {
		link.Text += ": " + text.List(plain, "and")
	}
	if link.Source == (event.Origin{}) {
		chosen, _ := d.Chosen()
		link.Source = chosen.Source
	}
	return link
}

func (m *Moment) gaugeOf(c event.Check, who string) facts.Gauge {
	const headroom = 1.4
	full := max(c.Value, c.Threshold) * headroom
	if strings.Contains(m.Words.Conditions[c.Condition].ShownAs, "{percent}") {
		full = 1
	}
	return facts.Gauge{
		Check:  c,
		Label:  text.Capital(m.Words.Statement(c, who)),
		Amount: m.Words.Reading(c),
		Limit:  m.Words.Limit(c),
		Full:   max(full, 1e-9),
	}
}

// Served returns the task that a decision was made for, or nil.
func (m *Moment) Served(e *event.Event) *facts.Task {
	for ; e != nil; e = m.Cause(e) {
		if t := m.TaskOf(e); t != nil {
			return t
		}
	}
	return nil
}

// DecisionOf returns the body of an event that is known to be a decision.
func DecisionOf(e *event.Event) *event.Decision { return e.Body.(*event.Decision) }

// Refusals lists every condition that ruled out any of some options in a decision. With no names, it takes them all.
// Named options are ways of doing one thing, so a condition that several share counts only as the first found it.
func Refusals(d *event.Decision, options ...string) []event.Check {
	var failed []event.Check
	tested := map[string]bool{}
	for _, o := range d.Options {
		if options != nil && !slices.Contains(options, o.Name) {
			continue
		}
		for _, c := range o.Failed() {
			if !slices.Contains(failed, c) && !tested[c.Condition] {
				failed = append(failed, c)
			}
		}
		for _, c := range o.Conditions {
			tested[c.Condition] = options != nil
		}
	}
	return failed
}

// Decider is what stands for {unit} in the wording of a decision's conditions.
func (m *Moment) Decider(e *event.Event) string {
	if u := m.Unit(DecisionOf(e).Unit); u != nil {
		return u.Short()
	}
	return "I"
}
