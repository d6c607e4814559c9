package control

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/ai/tactics"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/model/world"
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
	// patient is the last casualty that he set out for. He does not try twice for one whom he could not reach.
	patient *person
	// hurries is set from then until he is back at his post.
	hurries bool
	// cutOffUntil is, for a casualty to whom there was no safe way, when one is next looked for.
	cutOffUntil event.Tick
}

func bleeding(e *world.Entity) bool {
	return e.Health == event.Wounded && !e.Person.Wound.Treated && !e.Surrendered && e.Outside == nil
}

// sendHelp finds someone for each casualty who has been left lying.
func (ai *AI) sendHelp() {
	for _, s := range ai.sides {
		errands := s.errandsInHand()
		for _, p := range s.people {
			if p.arrived && len(p.work.errands) == 0 {
				p.aid.hurries = false
			}
			forHim := func(errand directive.Errand) bool { return errand.Who == p.self.ID }
			if p.neglected() && !slices.ContainsFunc(errands, forHim) {
				p.callForHelp()
			}
		}
	}
}

// neglected reports whether he has lain bleeding for a while, in the quiet.
func (p *person) neglected() bool {
	if !bleeding(p.self) || p.self.Carrier != nil || p.body().Bearer != nil {
		return false
	}
	isQuiet := p.now()-p.self.Last.Threat.At >= quietFor
	return isQuiet && p.now()-p.body().Wound.At >= leftFor && p.now() >= p.aid.cutOffUntil
}

// callForHelp has the nearest man who can be spared come to dress his wound, if that man thinks it safe.
func (p *person) callForHelp() {
	const besideM = 3.0
	at, found := p.graph().Nearest(p.self.Pos, besideM, func(geom.Pos) bool { return true })
	if !found {
		return
	}

	var nearest *person
	nearestM := helpM
	for e := range p.world.All.Around(geom.Around(at.Vec, helpM), p.self.Friends()) {
		other := p.ai.personOf(e)
		if other == nil {
			continue
		}
		distM := other.self.Pos.Dist(at.Vec)
		if other.self.Is(catalog.Medic) && distM < helpM {
			distM /= 2 // he is worth waiting for
		}
		if distM >= nearestM || other.aid.patient == p {
			continue
		}
		if other.canBeSpared() && p.graph().Connected(other.self.Pos, at) {
			nearest, nearestM = other, distM
		}
	}
	if nearest == nil || nearest.thinksCovered(at) {
		return
	}
	if nearest.mustCrossFireTo(at) {
		p.aid.cutOffUntil = p.now() + leftFor
		return
	}

	nearest.aid = helper{patient: p, hurries: true}
	nearest.goFirst(directive.Errand{Job: directive.DressWound, At: at, Who: p.self.ID})
}

// canBeSpared reports whether a soldier is on foot under the AI, and neither fighting nor at other work.
// The commander stays at his own post.
func (p *person) canBeSpared() bool {
	if !p.self.Afoot() || p.body().Roping || p.self.Outside != nil {
		return false
	}
	if p.player != nil || p.steered.team != nil || p.flying != nil {
		return false
	}
	if p.side.known.Member(p.self.ID).Pool == 0 || p.conduct().Urgent {
		return false
	}
	if len(p.work.errands) > 0 || p.entry != nil || p.walk.crossing != nil || p.inHatchway() {
		return false
	}
	if p.mounting.boarding != nil && p.mounting.boarding.awaits(p) {
		return false
	}
	return p.now()-max(p.self.Last.Threat.At, p.self.Last.Shot) >= quietFor
}

// thinksCovered reports whether an enemy whom he knows of is near a spot, or could see a man kneel there.
func (p *person) thinksCovered(at geom.Pos) bool {
	m := p.world.Map
	head := m.BodyAt(at, event.Kneeling).Head()
	return slices.ContainsFunc(p.eyes.Pool.Contacts, func(c knowledge.Contact) bool {
		if !c.Dangerous(p.now()) || c.IsDrone() || !c.Pos.Within(at.Vec, helpM) {
			return false
		}
		threat := terrain.Threat{At: c.Pos.Vec, Building: c.Building}
		return c.Pos.Within(at.Vec, dangerM) || threat.Sight(m, head) > 0
	})
}

// mustCrossFireTo reports whether the enemies whom he knows of could see him on his way to a spot.
func (p *person) mustCrossFireTo(at geom.Pos) bool {
	known := tactics.Situation{
		Map: p.world.Map, Known: p.side.known, Pool: p.eyes.Pool, People: []event.EntityID{p.self.ID},
	}
	return p.finder().CrossesFire(p.self.Pos, at, known.Threats())
}

// withAid returns a soldier's part in a new directive. If he has set out to dress a wound, he does that first,
// unless he has other work or must get aboard.
func (p *person) withAid(post directive.Post, d *directive.Directive) directive.Post {
	patient := p.aid.patient
	onHisWay := patient != nil && len(p.work.errands) > 0 && p.work.errands[0].Who == patient.self.ID
	if !onHisWay {
		return post
	}
	needed := directive.Is[directive.Mount](d.Activity) || directive.Is[directive.Steer](d.Activity)
	if needed || len(post.Errands) > 0 || !bleeding(patient.self) {
		p.aid = helper{}
		return post
	}
	post.Errands = p.work.errands[:1]
	return post
}

// patientAboard returns the casualty whom a passenger is to dress, or nil. That falls to the first who is fit.
func (p *person) patientAboard() *world.Entity {
	riders := p.self.Carrier.Vehicle.Riders
	firstFit := slices.IndexFunc(riders, (*world.Entity).Fit)
	patient := slices.IndexFunc(riders, bleeding)
	if patient < 0 || riders[firstFit] != p.self {
		return nil
	}
	return riders[patient]
}

// dressAboard is half a second of a passenger's work on a wound.
func (p *person) dressAboard(patient *world.Entity) {
	p.work.worked += thinkEvery
	if p.work.worked >= jobs[directive.DressWound].takes {
		p.world.Dress(patient, p.self, p.decided())
		p.work.worked = 0
	}
}
