package findings

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// This file works out how each man and vehicle came to be lost, which is what most findings go by.

// loss is the first hit on a person or a vehicle, with its circumstances as a script sees them.
type loss struct {
	who    *facts.Person
	hit    *event.Event
	at     geom.Vec
	fields fields
}

// inquest looks into the losses of one run.
type inquest struct {
	*facts.Index
	recording *recording.Recording
}

func (q inquest) casualties() (all []loss) {
	for _, e := range q.Casualties {
		c := e.Body.(*event.Casualty)
		p := q.Person(c.Entity)
		if p.Casualties[0] != e || p.Unit == nil {
			continue
		}
		l := q.lossOf(p, e, c.At.Flat())
		l.fields["killed"] = lua.LBool(p.Health(event.Latest) == event.Killed)
		l.fields["prisoner"] = lua.LBool(p.Surrender(e.Tick) != nil)
		l.fields["sheltered"] = lua.LBool(q.isSheltered(p, e.Tick))
		l.fields["dressed"] = timeOf(firstOf[*event.Aid](p.Fate))
		l.fields["evacuated"] = timeOf(firstOf[*event.Mount](p.Rides.Between(e.Tick, event.Latest)))
		if _, ofAWound := q.causeOf(p.Casualties.Last()).(*event.Casualty); ofAWound {
			l.fields["bled_out"] = timeOf(p.Casualties.Last())
		}
		all = append(all, l)
	}
	return all
}

// wrecks lists blue's ground vehicles that the enemy hit.
func (q inquest) wrecks() (all []loss) {
	for _, e := range q.Damage {
		d := e.Body.(*event.Damage)
		v := q.Person(d.Entity)
		if v.Side != event.Blue || v.Casualties[0] != e || v.Unit == nil || v.Platform().Flies() {
			continue
		}
		l := q.lossOf(v, e, d.At.Flat())
		l.fields["armoured"] = lua.LBool(v.Platform().Armoured)
		l.fields["escort"] = lua.LNumber(q.nearestOnFootM(l.at, e.Tick))
		all = append(all, l)
	}
	return all
}

func firstOf[T event.Body](h facts.History) *event.Event {
	for _, e := range h {
		if _, is := e.Body.(T); is {
			return e
		}
	}
	return nil
}

func (q inquest) causeOf(e *event.Event) event.Body {
	if cause := q.Event(e.Cause); cause != nil {
		return cause.Body
	}
	return nil
}

func (q inquest) lossOf(p *facts.Person, hit *event.Event, at geom.Vec) loss {
	l := loss{who: p, hit: hit, at: at, fields: fields{
		"name": lua.LString(p.Name),
		"unit": lua.LString(p.Unit.Top().Name),
		"side": lua.LString(p.Side),
	}}
	switch cause := q.causeOf(hit).(type) {
	case *event.Fire:
		q.addShot(l, cause)
	case *event.Detonation:
		l.fields["by"] = lua.LString(cause.Side)
		l.fields["means"] = lua.LString(meansOf(q.Catalog.Munition(cause.Munition)))
	}
	return l
}

// meansOf names the kind of a munition, which may be nil.
func meansOf(m *catalog.Munition) string {
	switch {
	case m == nil:
		return "blast"
	case m.MakesSmoke():
		return "smoke"
	case m.Lights:
		return "flare"
	case m.Forms == catalog.MineBarrier:
		return "mine"
	case m.Delivery == catalog.Mortar || m.Delivery == catalog.Artillery:
		return "bomb"
	}
	return "blast"
}

func (q inquest) addShot(l loss, round *event.Fire) {
	from := round.From.Flat()
	l.fields["by"] = lua.LString(q.Person(round.Shooter).Side)
	l.fields["means"] = lua.LString("shot")
	l.fields["from_x"] = lua.LNumber(from.X)
	l.fields["from_y"] = lua.LNumber(from.Y)
	l.fields["range"] = lua.LNumber(round.Range)
	l.fields["cover"] = lua.LNumber(round.Cover)
	if l.who.Side == event.Blue {
		l.fields["support"] = lua.LNumber(q.supportingRounds(l, from))
		l.fields["known"] = q.firstWordOf(from, l.hit.Tick)
	}
}

// supportingRounds counts those that blue had lately put near a shooter, from well away from his victim.
func (q inquest) supportingRounds(l loss, shooter geom.Vec) (rounds int) {
	const (
		lately        = 30 * event.Second
		nearM, apartM = 40, 70
	)
	for _, e := range q.Fire.Between(l.hit.Tick-lately, l.hit.Tick) {
		round := e.Body.(*event.Fire)
		isSupport := round.To.Flat().Within(shooter, nearM) && !round.From.Flat().Within(l.at, apartM)
		if isSupport && q.isBlue(round.Shooter) {
			rounds++
		}
	}
	return rounds
}

func (q inquest) isBlue(id event.EntityID) bool {
	p := q.Person(id)
	return p != nil && p.Side == event.Blue
}

// firstWordOf returns when blue first had word of an enemy near a place, by his order or his own eyes. It is nil if he
// had none by some time.
func (q inquest) firstWordOf(place geom.Vec, by event.Tick) lua.LValue {
	const seenWithinM, toldWithinM = 60, 120
	for _, suspect := range q.recording.Suspected {
		if at, err := suspect.On(q.recording.Map); err == nil && at.Dist(place) < toldWithinM {
			return lua.LNumber(q.recording.Start().Seconds())
		}
	}
	contacts := q.Contacts.Until(by)
	i := slices.IndexFunc(contacts, func(e *event.Event) bool {
		c, isFirstHand := e.Body.(*event.Contact)
		return isFirstHand && c.Side == event.Blue && !c.Harmless && c.At.Flat().Within(place, seenWithinM)
	})
	if i < 0 {
		return lua.LNil
	}
	return timeOf(contacts[i])
}

// isSheltered reports whether a man was indoors, in a trench or in a hole, even one that he was still digging.
func (q inquest) isSheltered(p *facts.Person, t event.Tick) bool {
	pose, _ := q.recording.FrameAt(t).Pose(p.Entity)
	isHisHole := func(e *event.Event) bool {
		dig, isDig := e.Body.(*event.Dig)
		return isDig && dig.At.Flat().Within(pose.Flat(), 2)
	}
	return pose.Surface != geom.Ground || q.recording.Map.IsDugIn(pose.Flat()) ||
		slices.ContainsFunc(q.Works.Until(t), isHisHole)
}

// nearestOnFootM returns how far a place was from blue's nearest man who could fight on foot.
func (q inquest) nearestOnFootM(place geom.Vec, t event.Tick) float64 {
	nearestM := farOffM
	for _, pose := range q.recording.FrameAt(t).Poses {
		isAfoot := pose.Active() && pose.Carrier == 0 && !q.Person(pose.Entity).IsVehicle()
		if isAfoot && q.isBlue(pose.Entity) {
			nearestM = min(nearestM, pose.Flat().Dist(place))
		}
	}
	return nearestM
}
