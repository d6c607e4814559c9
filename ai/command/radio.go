package command

import (
	"fmt"
	"slices"

	"hotwash/ai/doctrine"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

// holdUpAfter is how long a hold-up lasts before it is reported.
const holdUpAfter = 20 * event.Second

// say sends a message that reports nothing, such as a read-back.
func (p *Planner) say(u *unit, kind event.RadioKind, cause event.ID, format string, args ...any) event.ID {
	return p.send(u, &event.Radio{Kind: kind, Text: fmt.Sprintf(format, args...)}, cause)
}

// send puts a unit's message on the radio, from where the unit is.
func (p *Planner) send(u *unit, message *event.Radio, cause event.ID) event.ID {
	return p.sendAbout(u, message, p.situationOf(u).Centre().Vec, cause)
}

// sendAbout is send for a message about another place. For a unit with nobody fit, headquarters reports its silence.
func (p *Planner) sendAbout(u *unit, message *event.Radio, at geom.Vec, cause event.ID) event.ID {
	message.Side = u.Side
	message.From = u.Name
	message.Unit = u.ID

	if !p.canSpeak(u) {
		if u.silentAt != 0 && p.known.Now-u.silentAt < newsEvery {
			return cause
		}
		u.silentAt = p.known.Now
		message.From = event.Headquarters
		message.Text = u.Name + " does not answer."
		message.Claim = nil
	}

	id := p.emit(message, cause)
	p.lastEmitted().At = &at
	return id
}

// canSpeak reports whether a unit has anyone to use its radio. A drone's operator speaks for it.
func (p *Planner) canSpeak(u *unit) bool {
	return slices.ContainsFunc(u.People(), func(id event.EntityID) bool {
		m := p.known.Member(id)
		return m.Fit() || m.Vehicle.Drone.Operator != 0
	})
}

// reportTask tells the commander when a duty's task starts, is held up, takes position or ends.
func (p *Planner) reportTask(d *duty) {
	stage, t := p.stageOf(d)
	if stage == "" || stage == d.told {
		return
	}
	d.told = stage
	message := &event.Radio{Kind: event.RadioStatus, Text: p.wordStage(t, stage)}
	message.Claim = &event.Claim{Task: t.id, Stage: stage, Because: t.grounds.checks}
	cause := t.last
	switch stage {
	case event.StageAccepted:
		message.Kind = event.RadioReadBack
		message.Claim.Because = nil
		cause = t.created
	case event.StageGivenUp, event.StageNotReady:
		message.Kind = event.RadioUnable
	}
	p.send(d.unit, message, cause)
}

// stageOf returns what there is to tell of a duty, if anything, and the task or step that it is about.
func (p *Planner) stageOf(d *duty) (event.Stage, *task) {
	t := d.task
	switch {
	case t.fallback || t.status == event.Cancelled || d.told.Final():
		return "", nil
	case t.status == event.Abandoned:
		return event.StageGivenUp, t
	case d.quiet:
		return "", nil
	case t.status == event.Complete && !t.started:
		return event.StageNotNeeded, t
	case d.told == "":
		return event.StageAccepted, t
	case t.status == event.Complete:
		return event.StageFinished, t
	case t.unready:
		return event.StageNotReady, t
	case t.holding():
		return event.StageInPosition, t
	case d.told != event.StageAccepted:
		return "", nil
	case t.status == event.Waiting && p.known.Now-t.changedAt > holdUpAfter:
		return event.StageWaiting, t
	}
	if s := heldUpStep(t); s != nil {
		return event.StageWaiting, s
	}
	if s := p.awaitingVehicle(t); s != nil {
		return event.StageWaiting, s
	}
	return "", nil
}

// heldUpStep returns a step of a task that has long been waiting, or nil. It looks inside a step that is all there is
// left of the task.
func heldUpStep(t *task) *task {
	left := slices.DeleteFunc(slices.Clone(t.plan.steps), func(s *task) bool { return s.status.Ended() })
	for _, s := range left {
		if s.status == event.Waiting && s.wait.waited > holdUpAfter {
			return s
		}
	}
	if len(left) == 1 {
		return heldUpStep(left[0])
	}
	return nil
}

// awaitingVehicle returns a step, at any depth, that has long been kept from a vehicle by another's use of it, or nil.
func (p *Planner) awaitingVehicle(t *task) *task {
	kept := slices.ContainsFunc(t.wait.blockers, func(c event.Check) bool { return c.Condition == vehicleFree })
	if t.status == event.Waiting && kept && p.known.Now-t.changedAt > holdUpAfter {
		return t
	}
	for _, s := range t.plan.steps {
		if found := p.awaitingVehicle(s); found != nil {
			return found
		}
	}
	return nil
}

func (p *Planner) wordStage(t *task, stage event.Stage) string {
	doing := t.args.Fill(t.def.Doing)
	why := t.grounds.onTheRadio()
	switch stage {
	case event.StageAccepted:
		return fmt.Sprintf("Wilco, %s.", doing)
	case event.StageWaiting:
		return fmt.Sprintf("Waiting to %s: %s.", t.text(), why)
	case event.StageNotReady:
		return fmt.Sprintf("Unable to %s as we are: %s. We are staying where we were sent.", t.text(), why)
	case event.StageInPosition:
		return fmt.Sprintf("In position, %s.", doing)
	case event.StageNotNeeded:
		return fmt.Sprintf("No need to %s: %s.", t.text(), why)
	case event.StageGivenUp:
		return fmt.Sprintf("Unable to %s: %s.", t.text(), why)
	}
	return p.wordFinish(t)
}

// wordFinish says that a task is done, and how if that is not as its order words it.
func (p *Planner) wordFinish(t *task) string {
	const nearM = 40.0
	doing := t.args.Fill(t.def.Doing)
	target := t.args[doctrine.Target].Place
	if t.plan.method.Report != "" && t.grounds.checks != nil {
		return fmt.Sprintf("Finished: %s.", t.grounds.onTheRadio())
	}
	if t.plan.method.Report != "" && t.def.InPlace {
		return fmt.Sprintf("Finished %s, as far as we could.", doing)
	}
	if t.duty.improvised && target != nil && !t.def.InPlace {
		if shortM := p.situation(t.group).DistanceTo(target); shortM > nearM {
			return fmt.Sprintf("Finished %s, but we are %.0f m from it.", doing, geom.Round(shortM, -1))
		}
	}
	return fmt.Sprintf("Finished %s.", doing)
}

// announce says on the radio what a task is about to do, and why, unless it has said so already.
func (p *Planner) announce(t *task, report string, why grounds) {
	if report == "" {
		return
	}
	text := t.args.Fill(report)
	d := t.duty
	from := t.duty.unit
	if t.group.Unit.Echelon == event.Vehicle {
		from = p.unitOf(t.group.Unit)
	}
	if t.def.Drill == nil && slices.Contains(d.announced, from.Name+text) {
		return
	}
	d.announced = append(d.announced, from.Name+text)
	d.improvised = d.improvised || t.def.Drill == nil
	if d.told == "" && d.task.status == event.Active {
		p.reportTask(d) // the order is read back first
	}

	if why.text == "" {
		why.checks = slices.DeleteFunc(slices.Clone(why.checks), p.goesWithoutSaying)
		why.text = p.words.Spoken(why.checks, "the "+string(t.group.Unit.Echelon))
	}
	if why.text != "" {
		text += ": " + why.onTheRadio()
	}
	claim := &event.Claim{Task: t.id, Because: why.checks}
	p.send(from, &event.Radio{Kind: event.RadioStatus, Text: text + ".", Claim: claim}, t.last)
}

// goesWithoutSaying reports whether a check holds and has neither a figure nor a principle to offer.
func (p *Planner) goesWithoutSaying(c event.Check) bool {
	term := p.words.Conditions[c.Condition]
	return c.Holds() && term.ShownAs == "" && term.Because == ""
}
