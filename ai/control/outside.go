package control

import (
	"hotwash/ai/control/gunnery"
	"hotwash/ai/control/perception"
	"hotwash/internal/model/event"
	"hotwash/internal/model/world"
)

// AdmitStranger is Admit for the latest entity, which another program has brought.
func (ai *AI) AdmitStranger(p *world.Entity) {
	if ai.strangers.finder == nil {
		ai.strangers.finder = ai.graph.NewFinder()
	}
	a := &agent{Entity: p, side: &ai.strangers, arrived: true, eyes: perception.NewObserver(ai.world, p)}
	a.gun = gunnery.New(a.eyes, &ai.ballot)
	ai.agents = append(ai.agents, a)
	a.side.agents = append(a.side.agents, a)
	ai.Admit(p)
}

// HearShot lets a round that an outside entity fired be heard.
func (ai *AI) HearShot(p *world.Entity, fired event.ID) {
	ai.sound(ai.agentOf(p), ai.world.Values.HearShotM, fired, true)
}

// tickOutsider is the turn of one that another program moves. It chooses nothing, but our people get off it, keep out of its way and hear it.
func (ai *AI) tickOutsider(v *agent) {
	if v.pilot == nil || v.Craft.Plain {
		return
	}
	v.pilot.Watch()
	v.followPilot()
	ai.clearTheWay(v)
	ai.unload(v)
	ai.soundEngine(v, max(v.Created, v.Outside.Event))
}
