package lookup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/facts"
	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
)

// This file answers about mortars and artillery: the calls for them, and what their rounds did.

// exposedTo lists each time that someone of a side was within reach of one of some bursts.
func (d *Desk) exposedTo(bursts []*ledger.Row, side event.Side) (all []event.Exposure) {
	for _, r := range bursts {
		if !r.HasEnded(d.At) {
			continue
		}
		for _, x := range r.End.Body.(*event.Detonation).Exposed {
			if who := d.Person(x.Entity); who != nil && who.Side == side {
				all = append(all, x)
			}
		}
	}
	return all
}

// reachOfBursts says where some bombs fell, and how much danger the other side was in from them.
func (d *Desk) reachOfBursts(bursts []*ledger.Row) string {
	const most = 2
	fell := "they fell " + listed(d.clusters(bursts, false), most, func(g group) string { return g.name })
	target := ledger.SideParty(enemyOf(bursts[0].Side))
	exposed := d.exposedTo(bursts, target.Side)
	if exposed == nil {
		return fmt.Sprintf("%s, where nobody of %s was within their reach", fell, target.Name)
	}
	var chances []float64
	for _, x := range exposed {
		chances = append(chances, x.Chance)
	}
	const seldom = "%s. A man was within reach of one %s, but cover and distance left his chance of a hit at about %.1f%%"
	return fmt.Sprintf(seldom, fell, text.Count(len(exposed), "time"), 100*median(chances))
}

// danger says whether a side's own men were within reach of its bombs.
func (d *Desk) danger(l question.Lookup) string {
	side := cmp.Or(l.Subject().Side, d.Own)
	fired := shotsBy(ledger.SideParty(side))
	fired.Means, fired.Span = l.Means, l.Span
	if l.Means == nil {
		fired.Means = []ledger.Means{ledger.Bomb}
	}
	bursts := d.rows(fired)
	exposed := d.exposedTo(bursts, side)
	d.rule(exposed != nil)
	switch {
	case bursts == nil:
		return d.denial(fired)
	case exposed == nil:
		return fmt.Sprintf("nobody of %s was within reach of any of its %d", fired.By.Name, len(bursts))
	}
	hit := count(exposed, func(x event.Exposure) bool { return x.Hit })
	const inReach = "a man of %s was within reach of its own %s, and %d were hit"
	return fmt.Sprintf(inReach, fired.By.Name, meansWords(fired.Means)+" "+text.Count(len(exposed), "time"), hit)
}

// underFlares says how many of each side were seen and hit while a party's flares were up.
func (d *Desk) underFlares(party ledger.Party, lit ledger.Span) string {
	var said []string
	for _, side := range []event.Side{party.Side, enemyOf(party.Side)} {
		seen := question.Clause{Topic: "see", Filter: ledger.Filter{Deed: ledger.Sighting, To: ledger.SideParty(side)}}
		lost := lossesOf(seen.To)
		seen.Span, lost.Span = &lit, &lit
		const fared = "%s was sighted %s and lost %d"
		said = append(said, fmt.Sprintf(fared, seen.To.Name, text.Count(len(d.rows(seen)), "time"), len(d.rows(lost))))
	}
	return "while they were up, " + strings.Join(said, "; ")
}

// lastLobbed returns the last flare or smoke round to go off in the minute up to a time, or nil.
func (d *Desk) lastLobbed(means ledger.Means, at event.Tick) *ledger.Row {
	isFresh := func(r *ledger.Row) bool { return r.HasEnded(at) && r.End.Tick > at-event.Minute }
	rows := d.Ledger.Select(ledger.Filter{Deed: ledger.Shot, Means: []ledger.Means{means}, Keep: isFresh}, at)
	if rows == nil {
		return nil
	}
	return rows[len(rows)-1]
}

// fireMissions tells of the calls for mortars or artillery.
func (d *Desk) fireMissions(l question.Lookup) string {
	const most = 3
	calls := d.callsForFire(l.Clause)
	d.rule(calls != nil)
	if calls == nil {
		return narrate.Sentences(cmp.Or(l.By.Name, "either side")+" made no call for fire", d.plannedFires(l))
	}
	var said []string
	for _, f := range calls[:min(len(calls), most)] {
		said = append(said, d.fireMission(f))
	}
	if len(calls) > most {
		said = append(said, fmt.Sprintf("there were %d more calls", len(calls)-most))
	}
	return sentences(said)
}

// callsForFire lists a side's. If any was on the place that a clause names, only those are meant.
func (d *Desk) callsForFire(c question.Clause) []*facts.FireMission {
	calls := only(d.FireMissions, func(f *facts.FireMission) bool {
		return f.Called().Tick <= d.At && (c.By.IsAnyone() || c.By.Side == f.Call().Side)
	})
	return preferring(
		calls,
		func(f *facts.FireMission) bool { return c.Place != nil && f.Call().Target == c.Place.Spoken },
	)
}

// plannedFires quotes what the order says of blue's mortars, or is empty.
func (d *Desk) plannedFires(l question.Lookup) string {
	if cmp.Or(l.By.Side, d.Own) != event.Blue {
		return ""
	}
	return d.Header.ParagraphPart("Fires")
}

func (d *Desk) fireMission(f *facts.FireMission) string {
	call := f.Call()
	d.Cite(f.Called())
	caller := ledger.SideParty(call.Side).Name
	if u := d.Unit(call.Unit); u != nil {
		caller = d.unitName(u)
		if at, isThere := (facts.Subject{Unit: u}).Centre(d.FrameAt(f.Called().Tick)); isThere {
			caller += ", " + d.spot(at, f.Called().Tick) + ","
		}
	}
	said := fmt.Sprintf("at %s, %s called for %ss on %s", f.Called().Tick, caller, call.Munition, call.Target)
	if waited := f.Reached(event.FireWaiting, d.At); waited != nil {
		said += ". It had to wait, as " + waited.Body.(*event.FireMission).Because.Spoken()
	}
	if landing := f.Reached(event.FireLanding, d.At); landing != nil {
		said += fmt.Sprintf(
			". They began to land at %s, %s later",
			landing.Tick,
			between(f.Called().Tick, landing.Tick),
		)
		if observer := d.Person(landing.Body.(*event.FireMission).Observer); observer != nil {
			said += ", with " + d.nameOf(observer) + " spotting"
		} else {
			said += ", with nobody spotting"
		}
	}
	if ended := f.Reached(event.FireEnded, d.At); ended != nil {
		last := ended.Body.(*event.FireMission)
		const over = ". It ended at %s after %s, as %s"
		said += fmt.Sprintf(over, ended.Tick, text.Count(last.Fired, "round"), last.Because.Spoken())
		if cause := d.Cause(ended); event.Is[*event.TaskUpdated](cause) {
			said += fmt.Sprintf(", when its task ended (%s)", d.TaskOf(cause).Root().State(cause.Tick).Reason)
		}
	}
	return said
}

func isLobbed(means []ledger.Means) bool {
	return slices.ContainsFunc(means, func(m ledger.Means) bool {
		return m == ledger.Bomb || m == ledger.Smoke || m == ledger.Flare
	})
}

// allotments says what each of blue's batteries off the map had left of one sort of round, or is empty.
func (d *Desk) allotments(party ledger.Party, sort ledger.Means) string {
	if party.Side != event.Blue {
		return ""
	}
	fired := d.Ledger.Select(ledger.Filter{Deed: ledger.Shot, By: party, Means: []ledger.Means{sort}}, d.At)
	return listed(d.Header.Batteries, mostNamed, func(b scenario.Battery) string {
		issued := map[ledger.Means]int{ledger.Bomb: b.Rounds, ledger.Smoke: b.Smoke, ledger.Flare: b.Flares}[sort]
		used := count(fired, func(r *ledger.Row) bool {
			launch, isLaunch := r.Event.Body.(*event.Launch)
			return isLaunch && launch.Battery == b.Name
		})
		return fmt.Sprintf(
			"%s had %d left of %s",
			b.Name,
			issued-used,
			text.Count(issued, nounOf([]ledger.Means{sort})),
		)
	})
}
