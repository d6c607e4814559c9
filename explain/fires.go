package explain

import (
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

// aboutFires answers a question about mortars or artillery from their missions, and reports whether it was one.
func (m *moment) aboutFires(q question.Query) (reply, bool) {
	isWhy := q.Kind == question.Why || q.Kind == question.WhyNot
	isAboutTime := q.Kind == question.Time || isWhy && q.Words.Has("long")
	isAboutMoving := q.Words.Has("move") || q.Words.Has("route")
	isAboutFiring := q.Words.Has("fire") || q.About() == "stop" || q.About() == "mortar"
	isAboutHisRifle := q.Who.Person != nil && q.Kind == question.WhyNot
	isOfGuns := q.Words.Has("mortar") || mortarsNamed(q) != nil && !isAboutMoving && !isAboutHisRifle
	missions := m.missionsMeant(q)

	switch {
	case !isOfGuns:
	case isAboutTime:
		return m.lateFire(q, missions), true
	case isWhy && isAboutFiring && (len(missions) > 0 || mortarsNamed(q) != nil):
		return m.latestFire(q, missions), true
	}
	return reply{}, false
}

// mortarsNamed returns the unit of mortars that a question is put to or names, or nil.
func mortarsNamed(q question.Query) *facts.Unit {
	for _, s := range []facts.Subject{q.Who, q.Other} {
		if s.Unit != nil && s.Unit.Top().Arm == event.Mortars {
			return s.Unit.Top()
		}
	}
	return nil
}

// missionsMeant lists the side's calls for fire so far, on any place and by any guns that a question names.
func (m *moment) missionsMeant(q question.Query) []*facts.FireMission {
	var delivery catalog.Delivery
	switch {
	case q.Words.Types("artillery", "arty"):
		delivery = catalog.Artillery
	case q.Words.Types("mortar", "mortars") || mortarsNamed(q) != nil:
		delivery = catalog.Mortar
	}

	return slices.DeleteFunc(slices.Clone(m.FireMissions), func(f *facts.FireMission) bool {
		call := f.Call()
		munition := m.Catalog.Munition(call.Munition)
		isOtherGuns := delivery != "" && munition != nil && munition.Delivery != delivery
		return isOtherGuns || f.Called().Tick > m.At || call.Side != q.Who.Side() || !near(q, call.At.Vec3)
	})
}

func (m *moment) noCallForFire(q question.Query) string {
	return narrate.Sentences("no such call for fire had been made", m.refusedFire(q.Who.Side()))
}

// latestFire answers why guns are firing, have stopped or have not fired, from the latest call on them.
func (m *moment) latestFire(q question.Query, missions []*facts.FireMission) reply {
	said := reply{read: "Why did the guns fire, or stop?"}
	if len(missions) == 0 {
		said.text = m.noCallForFire(q)
		return said
	}

	latest := missions[len(missions)-1]
	stage := latest.Stages.Until(m.At).Last()
	said.chain = m.Trace(stage)
	parts := []string{fmt.Sprintf("at %s, %s", latest.Called().Tick, m.Happening(latest.Called()))}
	if stage != latest.Called() {
		parts = append(parts, fmt.Sprintf("at %s, %s", stage.Tick, m.Happening(stage)))
	}
	said.text = narrate.Sentences(append(parts, m.Origin(said.chain))...)
	return said
}

// lateFire answers where the time went between a call for fire and its rounds, for the call that took longest.
func (m *moment) lateFire(q question.Query, missions []*facts.FireMission) reply {
	said := reply{read: "Why were the mortars late?"}
	if q.Words.Types("artillery", "arty") {
		said.read = "Why was the artillery late?"
	}
	if len(missions) == 0 {
		said.text = m.noCallForFire(q)
		return said
	}

	slowest := slices.MaxFunc(missions, func(a, b *facts.FireMission) int { return int(m.waitFor(a) - m.waitFor(b)) })
	stages := slowest.Stages.Until(slowest.Called().Tick + m.waitFor(slowest))
	said.chain = m.Trace(stages.Last())

	called := fmt.Sprintf("at %s, %s", slowest.Called().Tick, m.Happening(slowest.Called()))
	if len(missions) > 1 {
		const ofSeveral = "of %d calls, the slowest was at %s, when %s"
		called = fmt.Sprintf(ofSeveral, len(missions), slowest.Called().Tick, m.Happening(slowest.Called()))
	}
	said.text = narrate.Sentences(called, m.outcomeOf(slowest), m.spentOn(stages, slowest))
	return said
}

// waitFor returns how long a caller has had to wait: until the rounds for effect landed, or it was given up, or now.
func (m *moment) waitFor(f *facts.FireMission) event.Tick {
	if landing := f.Reached(event.FireLanding, m.At); landing != nil {
		return landing.Tick - f.Called().Tick
	}
	return f.EndsBy(m.At) - f.Called().Tick
}

func (m *moment) outcomeOf(f *facts.FireMission) string {
	ended := f.Reached(event.FireEnded, m.At)
	switch {
	case f.Reached(event.FireLanding, m.At) != nil:
		return fmt.Sprintf("the fire for effect began to land %s later", m.waitFor(f).Span())
	case ended != nil:
		return fmt.Sprintf("it never came, as %s at %s", ended.Body.(*event.FireMission).Because.Spoken(), ended.Tick)
	default:
		return fmt.Sprintf("after %s it has yet to land", m.waitFor(f).Span())
	}
}

// spentOn says how long each stage of a mission took, and what would have spared some of that.
func (m *moment) spentOn(stages facts.History, f *facts.FireMission) string {
	var parts []string
	for i, e := range stages {
		until := f.Called().Tick + m.waitFor(f)
		if i+1 < len(stages) {
			until = stages[i+1].Tick
		}
		if until-e.Tick >= event.Second {
			parts = append(parts, (until-e.Tick).Span()+" "+timeSpent(e.Body.(*event.FireMission)))
		}
	}
	if len(parts) == 0 {
		return ""
	}

	spent := "of that, " + text.List(parts, "and")
	if !f.Call().Planned {
		return narrate.Sentences(spent, "it was not a planned target, which is laid on sooner and needs no adjusting")
	}
	return spent
}

// timeSpent words a stage, to follow the time that it took.
func timeSpent(stage *event.FireMission) string {
	switch stage.Stage {
	case event.FireCalled:
		return "went on passing the call"
	case event.FireWaiting:
		return "was lost because " + stage.Because.Spoken()
	case event.FireLaying:
		return "went on laying the guns"
	case event.FireAdjusting:
		return "went on adjusting"
	default:
		return "was the rounds' time in the air"
	}
}

// refusedFire quotes the latest order for mortars or artillery that a side's unit said it could not carry out.
func (m *moment) refusedFire(side event.Side) string {
	for _, e := range slices.Backward(m.Radio.Until(m.At)) {
		r := e.Body.(*event.Radio)
		if r.Side != side || r.Claim == nil || r.Claim.Stage != event.StageGivenUp {
			continue
		}
		if task := m.Task(r.Claim.Task); task != nil && slices.Contains(callsForFire, task.Name) {
			m.Cite(e)
			return fmt.Sprintf("at %s, %s said \"%s\"", e.Tick, r.From, r.Text)
		}
	}
	return ""
}

// callsForFire lists the shipped tasks that do nothing else.
var callsForFire = []string{"fire", "call for fire", "final protective fire", "direct fire"}

// strike answers why a one-way drone struck what it did, and reports whether that is the question.
func (m *moment) strike(q question.Query) (reply, bool) {
	people := q.Who.People()
	if q.Kind != question.Why || len(people) != 1 || !people[0].IsDrone() {
		return reply{}, false
	}
	lost := people[0].Casualties.Until(m.At).Last()
	if lost == nil || lost.Body.(*event.Damage).Mishap != event.Spent {
		return reply{}, false
	}

	said := reply{read: "Why did you strike?", chain: m.Trace(m.Cause(lost))}
	where := m.Where(lost.Body.(*event.Damage).At.Vec3, lost.Tick)
	said.text = narrate.Sentences(
		fmt.Sprintf("at %s, %s struck %s", lost.Tick, q.Who.Name(), where),
		m.Origin(said.chain),
	)
	return said, true
}
