package forces

import (
	"fmt"
	"slices"
	"strconv"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
)

// raising makes units and people from their types. The people are numbered as they are made, and again once their
// units have been regrouped.
type raising struct {
	catalog *catalog.Catalog
	people  []Recruit
}

// outfit is what everyone of a unit has in common.
type outfit struct {
	force    *scenario.Force
	training catalog.TrainingName
	carries  []string
}

func (r *raising) force(f *scenario.Force) *knowledge.Unit {
	return r.unit(f.Name, f.Type, f.Size, outfit{force: f, carries: f.Carries})
}

// unit raises a unit of a type. Its size is as for catalog.Strength.
func (r *raising) unit(name string, t *catalog.UnitType, size int, o outfit) *knowledge.Unit {
	o.training = t.Training
	o.carries = slices.Concat(o.carries, t.Carries)

	u := &knowledge.Unit{Name: name, Side: o.force.Side, Echelon: t.Echelon, Arm: t.Arm}
	for _, member := range t.People {
		r.enlist(u, member, o)
	}
	for _, part := range r.catalog.PartsOf(t, size) {
		adopt(u, r.unit(nextPartName(u, part.Echelon), part, 0, o))
	}
	if len(t.Fill) > 0 {
		r.fill(u, t, size-len(t.People), o)
	}
	return u
}

// fill adds so many people from a type's pattern, in teams if it has those and there are more than one team's worth.
func (r *raising) fill(u *knowledge.Unit, t *catalog.UnitType, count int, o outfit) {
	inTeams := t.TeamSize > 0 && count > t.TeamSize
	into := u
	for i := range count {
		if inTeams && i%t.TeamSize == 0 {
			into = &knowledge.Unit{Name: nextPartName(u, event.Team), Side: u.Side, Echelon: event.Team}
			adopt(u, into)
		}
		r.enlist(into, t.Fill[i%len(t.Fill)], o)
	}
}

// nextPartName names squads "1st Squad" and so on, and teams "Team A" to "Team Z" and then "Team A2".
func nextPartName(parent *knowledge.Unit, echelon event.Echelon) string {
	const letters = 26
	before := 0
	for _, part := range parent.Parts {
		if part.Echelon == echelon {
			before++
		}
	}
	if echelon == event.Squad {
		return parent.Name + "/" + text.Ordinal(before+1) + " Squad"
	}

	name := fmt.Sprintf("%s/Team %c", parent.Name, 'A'+before%letters)
	if before >= letters {
		name += strconv.Itoa(before/letters + 1)
	}
	return name
}

func (r *raising) enlist(u *knowledge.Unit, member catalog.Member, o outfit) {
	r.people = append(r.people, Recruit{
		Name:     nameOf(member.Rank, len(r.people)),
		Force:    o.force,
		Member:   member,
		Training: o.training,
		Carries:  o.carries,
		Place:    len(u.Own),
	})
	u.Own = append(u.Own, event.EntityID(len(r.people)))
}
