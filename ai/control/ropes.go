package control

import (
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
)

const (
	// Men leave a hovering helicopter ropeEvery apart, and slide at ropeMps.
	ropeEvery = 3 * event.Second / 2
	ropeMps   = 5.0
)

// ropeDown starts the next rider down the rope of a hovering helicopter.
func (c *crew) ropeDown(foot geom.Pos) {
	h := &c.hatch
	if h.last != nil && !h.last.body().Roping {
		h.last = nil
	}
	if len(h.queue) == 0 || c.now()-h.leftAt < ropeEvery {
		return
	}
	p := h.queue[0]
	post, outward := c.placeInRing(foot)
	h.queue = h.queue[1:]
	h.out++
	h.last = p
	h.leftAt = c.now()

	doorZ := c.world.Map.Decks.From(foot.Vec, c.self.Pos.At(c.self.Z)).Z
	p.body().Roping = true
	p.stir()
	c.world.Alight(p.self, foot, doorZ-1, p.decided())
	c.world.SetStance(p.self, event.Standing)

	p.setDown = knowledge.Landing{At: post.Vec, For: c.reached()}
	p.work.final = post
	p.work.errands = nil
	p.watch = p.lookAlong(post.Vec, outward, 40)
	p.sendTo(post)

	p.newChoice().Offer(slideDown).Given(ropesDown, true)
	p.action = p.decide(actionTopic)
}

// placeInRing returns the next man's post about the foot of the rope, and the way that he faces there.
func (c *crew) placeInRing(foot geom.Pos) (post geom.Pos, outward geom.Vec) {
	const (
		ringM     = 7.0
		goldenDeg = 137.5 // which spreads any number of them evenly
	)
	out := c.hatch.out
	outward = geom.Dir(float64(out) * goldenDeg)
	ideal := foot.Along(outward, ringM-float64(out%3)).On(geom.Ground)
	post, _ = c.graph().Nearest(ideal, closeOnM, func(q geom.Pos) bool {
		taken := func(other *agent) bool { return other.post.Within(q.Vec, 1) }
		return c.graph().Connected(foot, q) && !slices.ContainsFunc(c.side.agents, taken)
	})
	return post, outward
}

// underRope returns whoever stands where he would land, or nil.
func (p *person) underRope() *person {
	for e := range p.world.Near(p.self.Pos.Vec, shoulderM) {
		if e != p.self && e.Afoot() && !e.Person.Roping && e.Pos.Surface == p.self.Pos.Surface {
			return p.ai.personOf(e)
		}
	}
	return nil
}

// slide is a stride down a rope. He hangs above anyone at its foot until that one has moved.
func (p *person) slide() {
	const headroomM = 1.8
	groundZ := p.world.Map.Z(p.self.Pos)
	z := max(groundZ, p.self.Z-ropeMps*strideS)
	below := p.underRope()
	if below != nil && z < groundZ+headroomM {
		below.shuffle(below.self.Facing, shuffleM)
		return
	}

	p.world.Put(p.self, p.self.Pos, z, p.decided())
	p.progressedAt = p.now()
	landed := z <= groundZ
	p.body().Roping = !landed
	if landed && p.self.Fit() && p.player == nil {
		p.thinkAtOnce()
	}
}
