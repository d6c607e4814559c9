package control

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

const (
	// From a wreck, the next man leaves when the last is this far out.
	scrambleM = 1.5
	// Nobody waits longer than this for the man ahead to get clear.
	hatchWaits = 20 * event.Second
)

// hatch is the traffic out of one vehicle.
type hatch struct {
	queue []*agent
	side  catalog.Side
	// total is how many places the half circle has, and out how many of them are taken.
	total, out int
	// last is whoever left last, until he is clear, and leftAt when.
	last   *agent
	leftAt event.Tick
}

func (h *hatch) busy() bool { return len(h.queue) > 0 || h.last != nil }

// queueToLeave has a rider get off in his turn.
func (ai *AI) queueToLeave(a *agent, side catalog.Side) {
	h := &ai.agentOf(a.Carrier).hatch
	if !h.busy() {
		*h = hatch{side: side}
	}
	a.arrived = false
	if !slices.Contains(h.queue, a) {
		h.queue = append(h.queue, a)
		h.total++
	}
}

// stayAboard takes a rider out of the queue to leave.
func (ai *AI) stayAboard(a *agent) {
	v := ai.agentOf(a.Carrier)
	if !v.Craft.Immobile {
		v.hatch.queue = slices.DeleteFunc(v.hatch.queue, func(o *agent) bool { return o == a })
		a.arrived = true
	}
}

// unload lets the next rider out of a vehicle that is at rest, once the last is clear. Everyone leaves one that is damaged.
func (ai *AI) unload(v *agent) {
	h := &v.hatch
	for _, p := range v.Craft.Riders {
		a := ai.agentOf(p)
		if v.Craft.Immobile && p.Health != event.Killed && !slices.Contains(h.queue, a) {
			a.directive = nil
			a.cause = v.Casualty
			ai.queueToLeave(a, catalog.Left)
		}
	}
	h.queue = slices.DeleteFunc(h.queue, func(a *agent) bool { return a.Health == event.Killed })
	foot, roping := v.pilot.RopeFoot()
	if roping {
		ai.ropeDown(v, foot)
	} else if h.last != nil && !v.pilot.AtRest() {
		h.last = nil
	}
	if !h.busy() || !v.pilot.AtRest() {
		return
	}
	if h.out == 0 {
		h.side = ai.usableSide(v, h.side)
	}
	if h.last != nil && ai.getClear(v) {
		h.last = nil
	}
	if len(h.queue) == 0 {
		return
	}
	// A fit man takes a wounded one out with him. The crew pass out any who are left over.
	pair := [...]int{slices.IndexFunc(h.queue, (*agent).Fit), slices.IndexFunc(h.queue, func(a *agent) bool {
		return !a.Fit()
	})}
	var next []*agent
	ready := h.last == nil
	for _, i := range pair {
		if i >= 0 {
			a := h.queue[i]
			a.Seat = h.side.Door()
			next = append(next, a)
			ready = ready && a.Offset == h.side.Door()
		}
	}
	if !ready {
		return
	}
	door := doorOf(v, h.side)
	for p := range ai.world.Near(door.Vec, elbowM) {
		if p.Afoot() {
			ai.shuffle(ai.agentOf(p), v.Pos.Toward(door.Vec), shuffleM)
			return
		}
	}
	ai.letOut(v, next)
}

// getClear reports whether the last to leave is out of the way. If he is wounded and has no bearer, the crew are carrying him.
func (ai *AI) getClear(v *agent) bool {
	h, w := &v.hatch, ai.world
	a, clearM := h.last, catalog.ClearM
	if a.Bearer == v.Entity {
		to := a.Pos.Step(a.post.Vec, w.Values.CarryMps*strideS).On(geom.Ground)
		a.progressedAt = w.Now
		if to == a.Pos || !ai.graph.Clear(a.Pos, to) || ai.barred(a, to) {
			a.Bearer = nil
			return true
		}
		w.Put(a.Entity, to, w.Map.Z(to), a.cause)
		return false
	}
	if v.Craft.Immobile {
		clearM = scrambleM
	}
	return !a.Fit() || a.Carrier != nil || a.arrived || !a.Pos.Within(doorOf(v, h.side).Vec, clearM) || w.Now-h.leftAt > hatchWaits
}

// inHatchway reports whether a man stands where others are waiting to get out. Even heavy fire must not stop him there.
func (a *agent) inHatchway() bool {
	return a.left != nil && !a.arrived && len(a.left.hatch.queue) > 0 && a.Pos.Within(doorOf(a.left, a.left.hatch.side).Vec, catalog.ClearM)
}

// postOutside returns where someone who gets off goes for a spot of the half circle. In a tight place, such as on a
// bridge, that is the nearest free spot that he can walk straight to, well clear of the door.
func (ai *AI) postOutside(v *agent, spot geom.Vec) geom.Pos {
	door := doorOf(v, v.hatch.side)
	open := func(p geom.Pos) bool { return ai.graph.Connected(door, p) && !ai.inHull(p.Vec, 0.5) }
	at := spot.On(geom.Ground)
	if open(at) && ai.graph.Clear(door, at) {
		return at
	}
	taken := func(p geom.Pos) bool {
		return slices.ContainsFunc(v.side.agents, func(o *agent) bool {
			return o.left == v && o.Carrier == nil && o.post.Within(p.Vec, 1)
		})
	}
	post, found := ai.graph.Nearest(spot.On(geom.Ground), closeOnM, func(p geom.Pos) bool {
		if !open(p) || p.Within(door.Vec, catalog.ClearM) || taken(p) {
			return false
		}
		return ai.graph.Clear(door, p) && !ai.hullsAcross(door.Vec, p.Vec)
	})
	if !found {
		post, _ = ai.graph.Nearest(spot.On(geom.Ground), closeOnM, open)
	}
	return post
}

// letOut puts one person, or a bearer and his patient, on the ground and on the way to the half circle.
func (ai *AI) letOut(v *agent, people []*agent) {
	h := &v.hatch
	w := ai.world
	first := people[0]
	door := doorOf(v, v.hatch.side)
	place := h.side.HalfCircle(min(h.out, h.total-1), h.total)
	if !first.Fit() {
		place = h.side.LineUp(h.out)
	}
	spot := v.Axes().ToMap(place)
	post := ai.postOutside(v, spot)
	if ship := w.Map.ShipAt(door.Vec); ship != nil {
		post = ai.musterSpot(first, ship)
	}
	for _, a := range people {
		h.queue = slices.DeleteFunc(h.queue, func(o *agent) bool { return o == a })
		a.setDown = knowledge.Landing{At: post.Vec, For: v.reportVehicle().Reached}
		a.left = v
		w.Alight(a.Entity, a.Pos, w.Map.Z(a.Pos), a.decided())
	}
	h.out++
	h.total = h.total + 1 - len(people)
	h.last = first
	h.leftAt = w.Now
	first.watch = w.Map.EyeAt(post.Along(v.Pos.Toward(spot), 40).On(geom.Ground), 1)
	first.final = post
	first.errands = nil
	switch {
	case !first.Fit():
		first.Bearer = v.Entity
	case len(people) > 1:
		first.lift(people[1])
		first.errands = []directive.Errand{{Job: directive.PutDown, At: post}}
	}
	ai.sendTo(first, post)
	if first.Fit() && first.avatar == nil {
		ai.think(first)
	}
}
