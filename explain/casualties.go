package explain

import (
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
)

func (m *moment) latestCasualty(people []*facts.Person) *facts.Person {
	var last *facts.Person
	var lastHit *event.Event
	for _, p := range people {
		if hit := p.Casualties.Until(m.At).Last(); isLater(hit, lastHit) {
			last = p
			lastHit = hit
		}
	}
	return last
}

// harmTo answers how someone was hit: by whom, against what odds, and by which decisions both came to be there.
func (m *moment) harmTo(q question.Query) reply {
	people := q.Who.People()
	isAlive := func(p *facts.Person) bool { return p.Health(m.At) != event.Killed }
	killed := slices.DeleteFunc(slices.Clone(people), isAlive)
	p := m.latestCasualty(people)
	if q.Words.Has("kill") && len(killed) > 0 {
		p = m.latestCasualty(killed)
	}
	if p == nil {
		return m.unharmed(q.Who)
	}

	hurt := p.Casualties.Until(m.At).Last()
	opening := fmt.Sprintf("at %s, %s", hurt.Tick, m.Happening(hurt))
	strength := facts.StrengthOf(people, m.At)
	casualties := strength.Killed + strength.Wounded
	wronglyThoughtKilled := q.Words.Has("kill") && isAlive(p) && !p.IsVehicle()
	switch {
	case wronglyThoughtKilled && len(people) > 1:
		opening = "nobody of ours was killed: " + opening
	case wronglyThoughtKilled:
		opening = "he was not killed: " + opening
	case casualties > 1:
		opening = fmt.Sprintf("we have had %d casualties; %s", casualties, opening)
	}

	said := reply{read: "How was " + p.Name + " hit?", chain: m.Trace(hurt)}
	odds, shooter := m.odds(p, said.chain)
	firstHit := p.Casualties[0].Tick
	places := narrate.Clauses(m.placed(p, firstHit, &said), m.placed(shooter, firstHit, nil))
	said.text = narrate.Sentences(opening, odds, places)
	return said
}

func (m *moment) unharmed(who facts.Subject) reply {
	said := reply{read: "How was " + who.Name() + " hit?", text: narrate.Sentences(who.Name() + " has not been hit")}
	if len(who.People()) > 1 {
		said.read = "How was he hit?"
		said.text = narrate.Sentences("nobody of " + who.Name() + " has been hit")
	}
	if later := m.review.at(event.Latest).latestCasualty(who.People()); later != nil {
		said.hindsight = fmt.Sprintf("%s was hit at %s", later.Name, later.Casualties[0].Tick)
	}
	return said
}

func percent(chance float64) string {
	if chance < 0.095 {
		return fmt.Sprintf("%.1f%%", 100*chance)
	}
	return fmt.Sprintf("%.0f%%", 100*chance)
}

// odds describes the shot or the explosion in a casualty's chain of causes, with its chance of hitting. It also returns
// who fired, or nil.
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
			return fmt.Sprintf(
				"%s fired it; %.0f%% of his target was in cover, and the chance of a hit was %s",
				who,
				100*b.Cover,
				percent(b.Chance),
			), p
		case *event.Trigger:
			return "nobody did it; the mission's script ruled so", nil
		case *event.Order:
			if b.Source == event.FromInstructor {
				return "nobody did it; the instructor ruled so", nil
			}
		case *event.Detonation:
			i := slices.IndexFunc(b.Exposed, func(x event.Exposure) bool { return x.Entity == victim.Entity })
			from := m.Cause(link.Event)
			if i < 0 || from == nil || event.Is[*event.Fire](from) { // the shot that fired a shell comes next
				continue
			}
			chance := "the chance that it would hurt him was " + percent(b.Exposed[i].Chance)
			launch, wasLaunched := from.Body.(*event.Launch)
			switch {
			case !wasLaunched:
				return "it lay in the ground, and " + chance, nil
			case launch.Battery != "":
				who, p := name(launch.Entity)
				return fmt.Sprintf("it came from %s, on the call of %s, and %s", launch.Battery, who, chance), p
			default:
				who, p := name(launch.Entity)
				return fmt.Sprintf("it came from %s, and %s", who, chance), p
			}
		}
	}
	return "who did it is not known here", nil
}

// placed says what a person was doing at a time, and under which order. If said is not nil, it appends the causes of
// that to said.chain.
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

// tollOf reports whether a question asks for the number of enemy or civilian casualties, and returns that side.
func tollOf(q question.Query) (side event.Side, asked bool) {
	if q.Kind != question.Harm && q.Kind != question.Strength {
		return "", false
	}
	if q.Who.Person != nil && q.Who.Side() == event.Civilian {
		return "", false
	}

	countsHits := q.Words.Has("many") && (q.Words.Has("kill") || q.Words.Has("wound"))
	switch {
	case q.Words.Has("civilian"):
		return event.Civilian, true
	case !countsHits || !q.Words.Has("enemy"):
		return "", false
	case q.Who.Side() == event.Red:
		return event.Blue, true
	default:
		return event.Red, true
	}
}

// toll answers with the number of another side's casualties, and describes the latest.
func (m *moment) toll(side event.Side) reply {
	said := reply{read: "How many of the enemy were hit?"}
	if side == event.Civilian {
		said.read = "How many civilians were hit?"
	}
	people := slices.DeleteFunc(m.Side(side), func(p *facts.Person) bool {
		return p.IsVehicle() || p.Created.Tick > m.At
	})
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
		said.text = narrate.Sentences(
			fmt.Sprintf("the record shows %d killed and %d wounded, of %d", s.Killed, s.Wounded, s.Total),
			fmt.Sprintf("the latest was at %s, when %s", hurt.Tick, m.Happening(hurt)),
		)
	}
	return said
}

// aidTo answers whether a man's wound was dressed, and if not what his unit was doing.
func (m *moment) aidTo(p *facts.Person) reply {
	said := reply{read: "Why wasn't " + p.Name + " given aid?"}
	hurt := p.Casualties.Until(m.At)
	dressed := slices.IndexFunc(p.Fate.Until(m.At), event.Is[*event.Aid])
	m.Cite(hurt...)

	switch {
	case len(hurt) == 0:
		said.text = narrate.Sentences(p.Name + " has not been hit")
	case dressed >= 0:
		aid := p.Fate[dressed]
		said.chain = m.Trace(aid)
		said.text = narrate.Sentences(fmt.Sprintf("he was: at %s, %s", aid.Tick, m.Happening(aid)))
	case p.Health(hurt[0].Tick) == event.Killed:
		said.text = narrate.Sentences(fmt.Sprintf("%s was killed outright at %s", p.Name, hurt[0].Tick))
	default:
		said.text = narrate.Sentences(
			fmt.Sprintf("%s was hit at %s, and nobody has dressed the wound", p.Name, hurt[0].Tick),
			m.doing(facts.Subject{Unit: p.Unit.Top()}),
			m.drillFor(question.Query{Deed: question.GistOf("tend")}),
		)
	}
	return said
}
