package command

import (
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/internal/model/event"
)

// takeoverTime is how long a unit starts nothing new after losing its leader.
const takeoverTime = 8 * event.Second

// replaceLeaders gives each unit whose leader is down the most senior man left.
func (p *Planner) replaceLeaders() {
	for _, u := range p.units {
		if u.Echelon == event.Company || p.known.Member(u.leader).Fit() || p.known.Member(u.leader).Absent {
			continue
		}
		fallen := p.known.Member(u.leader)
		if fallen.Surrendered || !p.hasAnyoneFit(u.Unit) {
			continue
		}
		u.leader = p.known.Fit(p.succession(u))[0]
		u.ledFrom = p.known.Now + takeoverTime
		change := p.emit(&event.UnitUpdated{Unit: u.ID, Leader: u.leader}, fallen.Casualty)
		if u.Echelon != event.Team && !u.IsFleet() {
			p.say(
				u,
				event.RadioStatus,
				change,
				"%s is down. %s has taken command.",
				fallen.Name,
				p.known.Member(u.leader).Name,
			)
		}
	}
}

func (p *Planner) hasAnyoneFit(u *knowledge.Unit) bool {
	return p.known.FitCount(u.Own) > 0 || slices.ContainsFunc(u.Parts, p.hasAnyoneFit)
}

// succession lists a unit's people by seniority: its own, then its parts' leaders, then the rest.
func (p *Planner) succession(u *unit) []event.EntityID {
	line := slices.Clone(u.Own)
	for _, part := range u.Parts {
		line = append(line, p.unitOf(part).leader)
	}
	return append(line, u.People()...)
}
