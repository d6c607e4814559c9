package explain

import (
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
)

func (m *moment) latestCasualty(people []*facts.Person) (last *facts.Person) {
	for _, p := range people {
		e := p.Casualties.Until(m.At).Last()
		if e != nil && (last == nil || e.ID > last.Casualties.Until(m.At).Last().ID) {
			last = p
		}
	}
	return last
}

// harmTo answers how someone was hit: by whom, against what odds, and by which decisions both came to be there.
func (m *moment) harmTo(q question.Query) reply {
	people := q.Who.People()
	killed := slices.DeleteFunc(slices.Clone(people), func(p *facts.Person) bool {
		return p.Health(m.At) != event.Killed
	})
	p := m.latestCasualty(people)
	if q.Words.Has("kill") && len(killed) > 0 {
		p = m.latestCasualty(killed)
	}
	if p == nil {
		said := reply{read: "How was " + q.Who.Name() + " hit?", text: narrate.Sentences(q.Who.Name() + " has not been hit")}
		if len(people) > 1 {
			said.read, said.text = "How was he hit?", narrate.Sentences("nobody of "+q.Who.Name()+" has been hit")
		}
		if later := m.review.at(event.Latest).latestCasualty(people); later != nil {
			said.hindsight = fmt.Sprintf("%s was hit at %s", later.Name, later.Casualties[0].Tick)
		}
		return said
	}
	hurt := p.Casualties.Until(m.At).Last()
	opening := fmt.Sprintf("at %s, %s", hurt.Tick, m.Happening(hurt))
	s := facts.StrengthOf(people, m.At)
	if q.Words.Has("kill") && p.Health(m.At) != event.Killed && !p.IsVehicle() {
		opening = map[bool]string{true: "nobody of ours was killed: ", false: "he was not killed: "}[len(people) > 1] + opening
	} else if s.Killed+s.Wounded > 1 {
		opening = fmt.Sprintf("we have had %d casualties; %s", s.Killed+s.Wounded, opening)
	}
	said := reply{read: "How was " + p.Name + " hit?", chain: m.Trace(hurt)}
	odds, shooter := m.odds(p, said.chain)
	said.text = narrate.Sentences(opening, odds, narrate.Clauses(m.placed(p, p.Casualties[0].Tick, &said), m.placed(shooter, p.Casualties[0].Tick, nil)))
	return said
}

func percent(chance float64) string {
	if chance < 0.095 {
		return fmt.Sprintf("%.1f%%", 100*chance)
	}
	return fmt.Sprintf("%.0f%%", 100*chance)
}

// odds words the round or the burst in a chain, and returns whose it was.
func (m *moment) odds(victim *facts.Person, chain []facts.Link) (string, *facts.Person) {
	name := func(id event.EntityID) (string, *facts.Person) {
		p := m.Person(id)
		if p != nil && p.Unit != nil {
			return withUnit(p.Name, p.Unit.Top()), p
		}
		return "someone", nil
	}
	for _, link := range chain {
		switch b := link.Event.Body.(type) {
		case *event.Fire:
			who, p := name(b.Shooter)
			return fmt.Sprintf("%s fired it; %.0f%% of his target was in cover, and the chance of a hit was %s", who, 100*b.Cover, percent(b.Chance)), p
		case *event.Trigger:
			return "nobody did it; the mission's script ruled so", nil
		case *event.Order:
			if b.Source == event.FromInstructor {
				return "nobody did it; the instructor ruled so", nil
			}
		case *event.Detonation:
			i := slices.IndexFunc(b.Exposed, func(x event.Exposure) bool { return x.Entity == victim.Entity })
			launch := m.Cause(link.Event)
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
func (m *moment) placed(p *facts.Person, at event.Tick, said *reply) string {
	if p == nil || p.Decisions[event.TopicAction].Until(at).Last() == nil {
		return ""
	}
	then := m.review.at(at)
	e := p.Decisions[event.TopicAction].Until(at).Last()
	chain := then.Follow(e, p.Unit)
	m.Cite(e, chain[len(chain)-1].Event)
	if said != nil {
		chain[0].Text = p.Name + " says \"" + chain[0].Text + "\""
		said.chain = append(said.chain, chain...)
	}
	text := fmt.Sprintf("%s says \"I was %s\"", p.Name, m.Activity(e))
	o, ordered := chain[len(chain)-1].Event.Body.(*event.Order)
	if ordered && o.Controls == nil {
		text += fmt.Sprintf(", under the order \"%s\"", o.Text)
	}
	return text
}

// tollOf returns the side whose casualties a question counts, if that is not the asker's own.
func tollOf(q question.Query) (side event.Side, asked bool) {
	switch {
	case q.Kind != question.Harm && q.Kind != question.Strength || q.Who.Person != nil && q.Who.Side() == event.Civilian:
	case q.Words.Has("civilian"):
		return event.Civilian, true
	case q.Words.Has("enemy") && q.Words.Has("many") && (q.Words.Has("kill") || q.Words.Has("wound")):
		return map[bool]event.Side{true: event.Blue, false: event.Red}[q.Who.Side() == event.Red], true
	}
	return side, false
}

// toll counts another side's casualties, and tells of the latest.
func (m *moment) toll(side event.Side) reply {
	whom := map[bool]string{true: "civilians", false: "of the enemy"}[side == event.Civilian]
	people := slices.DeleteFunc(slices.Clone(m.Side(side)), func(p *facts.Person) bool {
		return p.IsVehicle() || p.Created.Tick > m.At
	})
	said := reply{read: "How many " + whom + " were hit?"}
	s := facts.StrengthOf(people, m.At)
	last := m.latestCasualty(people)
	switch {
	case m.review.recording == nil:
		said.text = "That will not be known until the review."
	case len(people) == 0:
		said.text = "There are none in this mission."
	case last == nil:
		said.text = fmt.Sprintf("The record shows none hit, of %d.", s.Total)
	default:
		hurt := last.Casualties.Until(m.At).Last()
		said.chain = m.Trace(hurt)
		said.text = narrate.Sentences(fmt.Sprintf("the record shows %d killed and %d wounded, of %d", s.Killed, s.Wounded, s.Total), fmt.Sprintf("the latest was at %s, when %s", hurt.Tick, m.Happening(hurt)))
	}
	return said
}

// aidTo answers whether a man's wound was dressed, and if not what his unit was doing.
func (m *moment) aidTo(p *facts.Person) reply {
	said := reply{read: "Why wasn't " + p.Name + " given aid?"}
	hurt := p.Casualties.Until(m.At)
	dressed := slices.IndexFunc(p.Fate.Until(m.At), func(e *event.Event) bool { return e.Body.Type() == "aid" })
	m.Cite(hurt...)
	switch {
	case len(hurt) == 0:
		said.text = narrate.Sentences(p.Name + " has not been hit")
	case dressed >= 0:
		said.chain = m.Trace(p.Fate[dressed])
		said.text = narrate.Sentences(fmt.Sprintf("he was: at %s, %s", p.Fate[dressed].Tick, m.Happening(p.Fate[dressed])))
	case p.Health(hurt[0].Tick) == event.Killed:
		said.text = narrate.Sentences(fmt.Sprintf("%s was killed outright at %s", p.Name, hurt[0].Tick))
	default:
		unit := facts.Subject{Unit: p.Unit.Top()}
		said.text = narrate.Sentences(fmt.Sprintf("%s was hit at %s, and nobody has dressed the wound", p.Name, hurt[0].Tick), m.doing(unit), m.drillFor(question.Query{Deed: question.GistOf("tend")}))
	}
	return said
}
