package control

import (
	"slices"

	"hotwash/ai/directive"
	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

const (
	// A man treads carefully from this share of what would tip him over, and at the whole of it goes at half his pace.
	carefulFrom = 0.4
	// A stumble costs him the first time, and he stays wary of a lurch for about the second.
	stumbleS = 1.5
	waryS    = 6.0
	// Men leave a hovering helicopter so far apart, and slide at this speed.
	ropeEvery = 3 * event.Second / 2
	ropeMps   = 5.0
)

// sailor is a person's state on a moving deck.
type sailor struct {
	// lurch is the worst that the deck has lately done to him, as a share of what would tip him over.
	lurch, tipped float64
	stumbledAt    event.Tick
}

// feelDeck is a stride of keeping his feet.
func (ai *AI) feelDeck(a *agent) {
	tipping := ai.world.Tipping(a.Entity)
	a.lurch = max(tipping, a.lurch*(1-strideS/waryS))
	if tipping >= 1 && a.Stance == event.Standing && !a.stumbling(ai.world.Now) {
		a.tipped = tipping
		a.stumbledAt = ai.world.Now
	}
}

func (a *agent) stumbling(now event.Tick) bool {
	return a.tipped > 0 && (now-a.stumbledAt).Seconds() < stumbleS
}

// seaLegs returns the share of his pace that he can keep up.
func (a *agent) seaLegs() float64 {
	if a.lurch < carefulFrom {
		return 1
	}
	return 1 - geom.Mul(0.5, min(1, a.lurch))
}

// tickShip is a ship's turn.
func (ai *AI) tickShip(v *agent) {
	ai.ballot.Begin()
	v.helm.Offer(&ai.ballot)
	choice, d := ai.settle(v, actionTopic, 0)
	if d != nil {
		d.About = v.helm.About(choice)
		ai.record(v, actionTopic, d)
	}
	v.helm.Take(choice, v.decided())
	v.arrived = v.helm.Arrived
	v.post = v.Pos
	v.progressedAt = v.helm.ProgressedAt
}

func directShip(v *agent, d *directive.Directive, post directive.Post) {
	switch {
	case d.Helm != nil:
		v.helm.Obey(d.Helm)
	case d.Halt || d.Steer != nil || d.Dismount != 0:
		v.helm.Steady()
	default:
		v.helm.SailTo(post.At.Vec)
	}
	v.arrived = v.helm.Arrived
	v.progressedAt = v.helm.ProgressedAt
}

// Call gives a landing officer's call to land or to wave off, and reports whether any helicopter is over his deck.
func (ai *AI) Call(land bool, order event.ID) bool { return ai.fleet.Call(land, order) }

// musterSpot returns a free place aboard a ship for someone who has just arrived, clear of her flight deck.
func (ai *AI) musterSpot(a *agent, ship *terrain.Ship) geom.Pos {
	const apartM = 1.2
	near := ship.Muster()
	if !a.Fit() {
		near = ship.Place.At // the crew carry him no further
	}
	at, _ := ai.graph.Nearest(near, closeOnM, func(p geom.Pos) bool {
		return !ai.world.Map.NearPortal(p) && !ai.world.Map.OnLandingArea(p) && ai.graph.Connected(near, p) &&
			!slices.ContainsFunc(a.side.agents, func(o *agent) bool {
				return o.Carrier == nil && o.post.Surface == p.Surface && o.post.Within(p.Vec, apartM)
			})
	})
	return at
}

// clearTheDeck sends anyone who is standing on the flight deck to the hangar, when a helicopter is over it.
func (ai *AI) clearTheDeck(v *agent) {
	ship := v.pilot.WantsDeck()
	if ship == nil {
		return
	}
	for _, a := range ai.agents {
		if a.Afoot() && a.avatar == nil && a.Pos.Berth() == ship.Plan.Berth() && ai.world.Map.OnLandingArea(a.post) {
			a.final = ai.musterSpot(a, ship.Plan)
			ai.sendTo(a, a.final)
		}
	}
}

// ropeDown starts the next rider down the rope of a hovering helicopter. Each goes to a place in a ring about its foot.
func (ai *AI) ropeDown(v *agent, foot geom.Pos) {
	const ringM = 7.0
	h, w := &v.hatch, ai.world
	if h.last != nil && !h.last.Roping {
		h.last = nil
	}
	if len(h.queue) == 0 || w.Now-h.leftAt < ropeEvery {
		return
	}
	a := h.queue[0]
	out := geom.Dir(float64(h.out) * 137.5)
	post, _ := ai.graph.Nearest(foot.Along(out, ringM-float64(h.out%3)).On(geom.Ground), closeOnM, func(p geom.Pos) bool {
		return ai.graph.Connected(foot, p) && !slices.ContainsFunc(a.side.agents, func(o *agent) bool {
			return o.post.Within(p.Vec, 1)
		})
	})
	h.queue = h.queue[1:]
	h.out++
	h.last = a
	h.leftAt = w.Now
	a.setDown = knowledge.Landing{At: post.Vec, For: v.reportVehicle().Reached}
	a.final = post
	a.errands = nil
	a.Roping = true
	w.Alight(a.Entity, foot, w.Map.Decks.From(foot.Vec, v.Pos.At(v.Z)).Z-1, a.decided())
	w.SetStance(a.Entity, event.Standing)
	a.watch = w.Map.EyeAt(post.Along(out, 40).On(geom.Ground), 1)
	ai.sendTo(a, post)
	ai.ballot.Begin()
	ai.ballot.Offer(slideDown).Given(ropesDown, true)
	var d *event.Decision
	a.action, d = ai.settle(a, actionTopic, 0)
	if d != nil {
		ai.record(a, actionTopic, d)
	}
}

// underRope returns whoever stands where a man on a rope would land, or nil.
func (ai *AI) underRope(a *agent) *agent {
	for p := range ai.world.Near(a.Pos.Vec, shoulderM) {
		if p != a.Entity && p.Afoot() && !p.Roping && p.Pos.Surface == a.Pos.Surface {
			return ai.agentOf(p)
		}
	}
	return nil
}

// slide is a stride down a rope. He hangs above anyone at its foot until that one has moved.
func (ai *AI) slide(a *agent) {
	const headroomM = 1.8
	w := ai.world
	z := max(w.Map.Z(a.Pos), a.Z-ropeMps*strideS)
	below := ai.underRope(a)
	if below != nil && z < w.Map.Z(a.Pos)+headroomM {
		ai.shuffle(below, below.Facing, shuffleM)
		return
	}
	w.Put(a.Entity, a.Pos, z, a.decided())
	a.progressedAt = w.Now
	a.Roping = z > w.Map.Z(a.Pos)
	if !a.Roping && a.Fit() && a.avatar == nil {
		ai.think(a)
	}
}
