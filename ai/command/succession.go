package command

import (
	"slices"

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
		line := p.known.Fit(p.succession(u))
		if len(line) == 0 || fallen.Surrendered {
			continue
		}
		u.leader = line[0]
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

// succession lists a unit's people by seniority: its own, then its parts' leaders, then the rest.
func (p *Planner) succession(u *unit) []event.EntityID {
	line := slices.Clone(u.Own)
	for _, part := range u.Parts {
		line = append(line, p.unitOf(part).leader)
	}
	return append(line, u.People()...)
}
