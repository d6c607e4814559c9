package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/internal/query"
	"hotwash/internal/event"
	"hotwash/internal/ledger"
	"hotwash/internal/spell"
)

// outcome answers why the mission ended as it did: the objective, and the events that settled it.
func (m *moment) outcome(q query.Query) reply {
	said := reply{read: "Why did the mission end as it did?"}
	if m.End == nil || m.End.Tick > m.at {
		if said.text = sentences("the mission is not over", m.unmet()); m.End != nil {
			said.hindsight = fmt.Sprintf("it ended at %s in %s: %s", m.End.Tick, endOf(m.End).Outcome, endOf(m.End).Reason)
		} else if m.review.recording != nil {
			said.hindsight = "its end was not recorded"
		}
		return said
	}
	end := endOf(m.End)
	won := (end.Outcome == event.Success) == (q.Who.Side() != event.Red)
	opening, assumed := map[bool]string{true: "we won", false: "we failed"}[won], q.Words.Has("win") != q.Words.Has("not")
	switch {
	case end.Outcome == event.Unfinished:
		opening = "we neither won nor failed: it ended unfinished"
	case (q.Words.Has("win") || q.Words.Has("lose")) && assumed != won && q.Words.Has("why"):
		opening = map[bool]string{true: "we did not fail: we won", false: "we did not win: we failed"}[won]
	}
	said.chain = m.trace(m.End)
	settled := ""
	if ruling := m.cause(m.End); ruling != nil && ruling.ID != event.First {
		settled = m.happening(ruling)
		if by := m.cause(ruling); by != nil && by.ID != event.First {
			settled += fmt.Sprintf("; what settled it was at %s, when %s", by.Tick, m.happening(by))
		}
	}
	said.text = sentences(fmt.Sprintf("%s at %s, because %s", opening, m.End.Tick, end.Reason), cmp.Or(settled, m.unmet()), m.setback(end))
	return said
}

func endOf(e *event.Event) *event.End { return e.Body.(*event.End) }

func (m *moment) unmet() string {
	var names []string
	for _, o := range m.header.Objectives {
		if ruling := m.Objective(o.Name, m.at); !o.Optional && !o.IsLimit() && (ruling == nil || !ruling.Met) {
			names = append(names, spell.Quote(o.Name))
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "still to be met: " + spell.List(names, "and")
}

// setback tells of the order that blue last gave up, or else of where most of its casualties fell.
func (m *moment) setback(end *event.End) string {
	if end.Outcome == event.Success {
		return ""
	}
	var lines []string
	for _, t := range slices.Backward(m.allTasks(event.Blue)) {
		if s := t.State(m.at); t.Above == nil && s.Status == event.Abandoned && len(lines) == 0 {
			m.cite(s.Since)
			lines = append(lines, fmt.Sprintf("%s gave up %s at %s because %s", s.Unit.Name, t.Doing, s.Since.Tick, s.Reason))
		}
	}
	var places []string
	for _, p := range m.Side(event.Blue) {
		if hurt := p.Casualties.Until(m.at); len(hurt) > 0 && !p.IsVehicle() {
			m.cite(hurt[0])
			places = append(places, m.where(hurt[0].Body.(*event.Casualty).At))
		}
	}
	if len(places) > 0 {
		lines = append(lines, fmt.Sprintf("blue lost %d: %s", len(places), tallied(places)))
	}
	return strings.Join(lines, "; ")
}

func (m *moment) latestCasualty(people []*ledger.Person) (last *ledger.Person) {
	for _, p := range people {
		if e := p.Casualties.Until(m.at).Last(); e != nil && (last == nil || e.ID > last.Casualties.Until(m.at).Last().ID) {
			last = p
		}
	}
	return last
}

// harmTo answers how someone was hit: by whom, against what odds, and by which decisions both came to be there.
func (m *moment) harmTo(q query.Query) reply {
	people := q.Who.People()
	killed := slices.DeleteFunc(slices.Clone(people), func(p *ledger.Person) bool { return p.Health(m.at) != event.Killed })
	p := m.latestCasualty(people)
	if q.Words.Has("kill") && len(killed) > 0 {
		p = m.latestCasualty(killed)
	}
	if p == nil {
		said := reply{read: "How was " + q.Who.Name() + " hit?", text: sentences(q.Who.Name() + " has not been hit")}
		if len(people) > 1 {
			said.read, said.text = "How was he hit?", sentences("nobody of "+q.Who.Name()+" has been hit")
		}
		if later := m.review.at(event.Latest).latestCasualty(people); later != nil {
			said.hindsight = fmt.Sprintf("%s was hit at %s", later.Name, later.Casualties[0].Tick)
		}
		return said
	}
	hurt := p.Casualties.Until(m.at).Last()
	opening := fmt.Sprintf("at %s, %s", hurt.Tick, m.happening(hurt))
	if s := ledger.StrengthOf(people, m.at); q.Words.Has("kill") && p.Health(m.at) != event.Killed && !p.IsVehicle() {
		opening = map[bool]string{true: "nobody of ours was killed: ", false: "he was not killed: "}[len(people) > 1] + opening
	} else if s.Killed+s.Wounded > 1 {
		opening = fmt.Sprintf("we have had %d casualties; %s", s.Killed+s.Wounded, opening)
	}
	said := reply{read: "How was " + p.Name + " hit?", chain: m.trace(hurt)}
	odds, shooter := m.odds(p, said.chain)
	said.text = sentences(opening, odds, clauses(m.placed(p, p.Casualties[0].Tick, &said), m.placed(shooter, p.Casualties[0].Tick, nil)))
	return said
}

func percent(chance float64) string {
	if chance < 0.095 {
		return fmt.Sprintf("%.1f%%", 100*chance)
	}
	return fmt.Sprintf("%.0f%%", 100*chance)
}

// odds words the round or the burst in a chain, and returns whose it was.
func (m *moment) odds(victim *ledger.Person, chain []ledger.Link) (string, *ledger.Person) {
	name := func(id event.EntityID) (string, *ledger.Person) {
		if p := m.Person(id); p != nil && p.Unit != nil {
			return p.Name + " of " + p.Unit.Top().Name, p
		}
		return "someone", nil
	}
	for _, link := range chain {
		switch b := link.Event.Body.(type) {
		case *event.Fire:
			who, p := name(b.Shooter)
			return fmt.Sprintf("%s fired it; %.0f%% of his target was in cover, and the chance of a hit was %s", who, 100*b.Cover, percent(b.Chance)), p
		case *event.Detonation:
			i, launch := slices.IndexFunc(b.Exposed, func(x event.Exposure) bool { return x.Entity == victim.Entity }), m.cause(link.Event)
			if i < 0 || launch == nil || launch.Body.Type() != "launch" {
				continue
			}
			who, p := name(launch.Body.(*event.Launch).Entity)
			return fmt.Sprintf("it came from %s, and the chance that it would hurt him was %s", who, percent(b.Exposed[i].Chance)), p
		}
	}
	return "who did it is not known here", nil
}

// placed says which task and order had put someone where he was just before a time, and may add that to a reply's chain.
func (m *moment) placed(p *ledger.Person, at event.Tick, said *reply) string {
	if p == nil || p.Decisions[event.TopicAction].Until(at).Last() == nil {
		return ""
	}
	then, e := m.review.at(at), p.Decisions[event.TopicAction].Until(at).Last()
	chain := then.follow(e, p.Unit)
	m.cite(e, chain[len(chain)-1].Event)
	if said != nil {
		chain[0].Text = p.Name + " says \"" + chain[0].Text + "\""
		said.chain = append(said.chain, chain...)
	}
	text := fmt.Sprintf("%s says \"I was %s\"", p.Name, m.activity(e))
	if o, ordered := chain[len(chain)-1].Event.Body.(*event.Order); ordered && o.Controls == nil {
		text += fmt.Sprintf(", under the order \"%s\"", o.Text)
	}
	return text
}
