package narrate

import (
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// whyHurt answers for a casualty or a damaged vehicle: what did it, and what it had been doing.
func (m *Moment) whyHurt(p *facts.Person, hurt, action *event.Event) (string, []facts.Link) {
	first := p.Casualties[0]
	if action.ID > first.ID { // a damaged vehicle goes on deciding
		if earlier := p.Decisions[event.TopicAction].Until(first.Tick - 1).Last(); earlier != nil {
			action = earlier
		}
	}
	text := "I was wounded"
	before := "I had been " + m.Activity(action)
	damage, ok := hurt.Body.(*event.Damage)
	if ok {
		text = p.Name + " was " + damage.Kill.Result()
	} else if p.Health(m.At) == event.Killed {
		text = p.Name + " was killed"
		before = fmt.Sprintf("His last word was \"I am %s\"", m.Activity(action))
	}
	m.Cite(hurt)
	text += " at " + hurt.Tick.String() + m.harm(p, m.Cause(hurt))
	chain := append([]facts.Link{{Event: hurt, Text: text}}, m.Follow(action, p.Unit)...)
	chain[1].Text = before
	return Sentences(Clauses(text, m.care(p)), before, m.Origin(chain)), chain
}

// harm words what hurt someone, as a clause that follows the time.
func (m *Moment) harm(p *facts.Person, e *event.Event) string {
	if e == nil || p == nil {
		return ""
	}
	m.Cite(e)
	ours := func(side event.Side) string {
		if side == p.Side {
			return ", from our own side"
		}
		return ""
	}
	switch b := e.Body.(type) {
	case *event.Fire:
		round := fmt.Sprintf(
			" by %s round from %.0f m %s",
			text.WithArticle(b.Weapon),
			b.Range,
			b.To.Flat().Toward(b.From.Flat()).Compass(),
		)
		if shooter := m.Person(b.Shooter); shooter != nil {
			round += ours(shooter.Side)
		}
		return round
	case *event.Detonation:
		return fmt.Sprintf(" by %s%s", text.WithArticle(b.Munition), ours(b.Side))
	case *event.Order:
		return " by the instructor's ruling"
	case *event.Trigger:
		return " by the mission's script"
	case *event.Launch:
		return " when it struck its target"
	case *event.Decision:
		return ownMishap(p)
	case *event.Casualty:
		wound := "a wound that nobody dressed"
		if slices.ContainsFunc(p.Fate, event.Is[*event.Aid]) {
			wound = "a wound that was dressed but needed a surgeon"
		}
		return fmt.Sprintf(" by %s, made at %s%s", wound, e.Tick, m.harm(p, m.Cause(e)))
	case *event.Damage:
		cause := m.Cause(e)
		if cause != nil && cause.Body.Type() == "decision" && b.Entity == p.Entity {
			return " in the crash, after its fuel ran out"
		}
		if b.Entity == p.Entity {
			return " in the crash, after being hit" + m.harm(p, m.Cause(e))
		}
		return fmt.Sprintf(" when %s was %s", m.NameOf(b.Entity), b.Kill.Result())
	}
	return ""
}

// ownMishap words what stopped a vehicle that nobody hit.
func ownMishap(vehicle *facts.Person) string {
	for _, e := range vehicle.Casualties {
		if damage, ok := e.Body.(*event.Damage); ok && damage.Mishap == event.LinkLost {
			return " when its link was jammed"
		}
	}
	if vehicle.IsDrone() {
		return " when its battery ran out"
	}
	return " when its fuel ran out"
}

// care says who dressed a wound, if anyone has.
func (m *Moment) care(p *facts.Person) string {
	if p.IsVehicle() || p.Health(m.At) != event.Wounded {
		return ""
	}
	for _, e := range p.Fate.Until(m.At) {
		if aid, ok := e.Body.(*event.Aid); ok {
			m.Cite(e)
			return fmt.Sprintf("%s dressed the wound at %s", m.NameOf(aid.By), e.Tick)
		}
	}
	return "nobody has dressed the wound"
}

// whyPrisoner answers for someone who has given himself up.
func (m *Moment) whyPrisoner(p *facts.Person, yielded *event.Event) (string, []facts.Link) {
	text := "I gave myself up at " + yielded.Tick.String()
	chain := m.Follow(yielded, p.Unit)
	for _, link := range chain {
		d, ok := link.Event.Body.(*event.Decision)
		if ok && d.Topic == event.TopicDrill {
			text += m.Because(link.Event, p.Unit.Top().Name)
			break
		}
	}
	return Sentences(text, m.Origin(chain)), chain
}
