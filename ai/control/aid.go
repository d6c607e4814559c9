package control

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// A leader has his own wounded dressed when his unit is halted. This file is for those whom that misses:
// the nearest man who can be spared, of any unit, goes back to dress the wound and then catches up.

const (
	helpEvery = 2 * event.Second
	// leftFor is how long a leader is given to see to a casualty.
	leftFor = 40 * event.Second
	// quietFor is how long nobody must have fired at or from the spot.
	quietFor = 20 * event.Second
	// Nobody goes further than helpM, or to a casualty who is within dangerM of a known enemy.
	helpM   = 400.0
	dangerM = 30.0
)

// helper is a soldier's part in dressing wounds unasked.
type helper struct {
	// aiding is the last casualty that he set out for. He does not try twice for one whom he could not reach.
	aiding *agent
	// hurries is set from then until he is back at his post.
	hurries bool
}

func (a *agent) bleeding() bool {
	return a.Craft == nil && a.Health == event.Wounded && !a.Treated && !a.Surrendered && a.Outside == nil
}

// sendHelp finds someone for each casualty who has been left lying.
func (ai *AI) sendHelp() {
	for _, s := range ai.sides {
		for _, a := range s.agents {
			if a.arrived && len(a.errands) == 0 {
				a.hurries = false
			}
			if ai.neglected(a) {
				ai.sendHelpTo(a)
			}
		}
	}
}

func (ai *AI) neglected(patient *agent) bool {
	if !patient.bleeding() || patient.Carrier != nil || patient.Bearer != nil {
		return false
	}
	if ai.world.Now-patient.WoundedAt < leftFor || ai.world.Now-patient.Threat.At < quietFor {
		return false
	}
	forHim := func(e directive.Errand) bool { return e.Who == patient.ID }
	return !slices.ContainsFunc(patient.side.agents, func(a *agent) bool {
		return a.Fit() && slices.ContainsFunc(a.errands, forHim)
	})
}

func (ai *AI) sendHelpTo(patient *agent) {
	const besideM = 3.0
	at, found := ai.graph.Nearest(patient.Pos, besideM, func(geom.Pos) bool { return true })
	if !found {
		return
	}
	var nearest *agent
	nearestM := helpM
	for _, a := range patient.side.agents {
		distM := a.Pos.Dist(at.Vec)
		if distM < nearestM && a.aiding != patient && ai.canBeSpared(a) && ai.graph.Connected(a.Pos, at) {
			nearest, nearestM = a, distM
		}
	}
	if nearest == nil || ai.covered(nearest, at) {
		return
	}
	nearest.helper = helper{aiding: patient, hurries: true}
	nearest.march = nil
	nearest.final = nearest.post
	nearest.errands = []directive.Errand{{Job: directive.DressWound, At: at, Who: patient.ID}}
	ai.startErrand(nearest)
}

// canBeSpared reports whether a soldier is on foot under the AI, and neither fighting nor at other work.
// The commander stays at his own post.
func (ai *AI) canBeSpared(a *agent) bool {
	if a.Craft != nil || !a.Afoot() || a.Absent || a.Roping || a.Outside != nil || a.avatar != nil || a.team != nil {
		return false
	}
	if a.side.known.Member(a.ID).Pool == 0 || a.directive != nil && a.directive.Urgent {
		return false
	}
	if len(a.errands) > 0 || a.entry != nil || a.crossing != nil || a.inHatchway() {
		return false
	}
	if a.boarding != nil && a.boarding.awaits(a) {
		return false
	}
	return ai.world.Now-max(a.Threat.At, a.FiredAt) >= quietFor
}

// covered reports whether an enemy whom a soldier knows of is near a spot, or could see a man kneel there.
func (ai *AI) covered(a *agent, at geom.Pos) bool {
	m := ai.world.Map
	head := m.BodyAt(at, event.Kneeling).Head()
	return slices.ContainsFunc(a.eyes.Pool.Contacts, func(c knowledge.Contact) bool {
		if !c.Dangerous(ai.world.Now) || !c.Pos.Within(at.Vec, helpM) {
			return false
		}
		return c.Pos.Within(at.Vec, dangerM) || terrain.Threat{At: c.Pos.Vec, Building: c.Building}.Sight(m, head) > 0
	})
}

// withAid returns a soldier's part in a new directive. If he has set out to dress a wound, he does that first,
// unless he has other work or must get aboard.
func (a *agent) withAid(post directive.Post, d *directive.Directive) directive.Post {
	onHisWay := a.aiding != nil && len(a.errands) > 0 && a.errands[0].Who == a.aiding.ID
	if !onHisWay {
		return post
	}
	if len(post.Errands) > 0 || d.Mount != 0 || d.Steer != nil || !a.aiding.bleeding() {
		a.helper = helper{}
		return post
	}
	post.Errands = a.errands[:1]
	return post
}

// patientAboard returns the casualty whom a passenger is to dress, or nil. That falls to the first who is fit.
func (ai *AI) patientAboard(a *agent) *agent {
	var first, patient *agent
	for _, p := range a.Carrier.Craft.Riders {
		rider := ai.agentOf(p)
		if first == nil && p.Fit() {
			first = rider
		}
		if patient == nil && rider.bleeding() {
			patient = rider
		}
	}
	if first != a {
		return nil
	}
	return patient
}

// dressAboard is half a second of a passenger's work on a wound.
func (ai *AI) dressAboard(a, patient *agent) {
	a.worked += thinkEvery
	if a.worked >= jobs[directive.DressWound].takes {
		ai.world.Dress(patient.Entity, a.Entity, a.decided())
		a.worked = 0
	}
}
