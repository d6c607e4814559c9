package scene3d

import (
	"math"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/skeleton"
)

const (
	// A motion fades in over blendS seconds. turnsPerS is the rate at which a body eases toward its heading.
	blendS    = 0.25
	turnsPerS = 12.0
	// A jump in time longer than this is a cut, as in a film: actors snap to their new poses with no blending.
	cutS = 1.0
)

// actor is a person or a vehicle, between two frames.
type actor struct {
	event.Pose
	who     *facts.Person
	onStage bool
	// at is where the actor is drawn on the map. plan is the same point on the plan of the ship that he is aboard, or
	// on the map if he is ashore.
	at   geom3d.Vec
	plan geom.Vec3

	// facingDeg follows his heading smoothly, and legsDeg is how far his legs are turned from that, clockwise.
	facingDeg, legsDeg float32
	eyeM, speedMps     float32
	// cycle is how far he is through one cycle of his gait, from 0 to 1. It advances with the distance that he covers,
	// so that his feet do not slide.
	cycle   float32
	playing []play

	// These are indexed by level of detail: 0 for near, and 1 for far.
	figures [2]*skeleton.Figure
	poses   [2]*skeleton.Pose
	skins   [2]geom3d.Mesh
}

// play is a motion that is playing on an actor: its weight in his pose, and the time at which it began.
type play struct {
	move   skeleton.Move
	weight float32
	sinceS float64
}

// updateActors advances an actor for everyone in the frame by the elapsed time, and takes the rest off the stage.
func (s *Stage) updateActors(elapsedS float64) {
	leaving := slices.Clone(s.present)
	s.present = s.present[:0]
	for _, pose := range s.Frame.Poses {
		who := s.Facts.Person(pose.Entity)
		if who == nil || !s.Truth && who.Side != event.Blue {
			continue
		}
		a := s.actors[pose.Entity]
		if a == nil {
			a = &actor{who: who, figures: s.wardrobe.Figures(who.EntityCreated), cycle: float32(pose.Entity%7) / 7}
			s.actors[pose.Entity] = a
		}
		isCut := !a.onStage || math.Abs(elapsedS) > cutS
		a.advance(s, pose, float32(elapsedS), isCut)
		s.present = append(s.present, a)
	}
	for _, a := range leaving {
		a.onStage = false
	}
	for _, a := range s.present {
		a.onStage = true
	}
}

// turnTo returns the least turn from one heading to another.
func turnTo(fromDeg, toDeg float32) float32 {
	return float32(math.Remainder(float64(toDeg-fromDeg), 360))
}

func (a *actor) advance(s *Stage, pose event.Pose, elapsedS float32, cut bool) {
	was := a.plan
	plan, velocity := s.Between(pose)
	a.plan = plan
	a.at = geom3d.At(s.decks.ToMap(s.raisedFromDitch(plan, pose.Stance)))
	velocity = s.decks.Facing(plan.Flat(), velocity)
	a.Pose = pose
	span := max(elapsedS, -elapsedS)
	ease := min(1, span*turnsPerS)
	fade := span / blendS
	if cut {
		ease = 1
		fade = 1
		was = a.plan
	}
	heading := float32(pose.HeadingDeg)
	legsDeg := float32(0)
	forward := float32(math.Copysign(1, float64(elapsedS)))
	a.speedMps = float32(velocity.Len())
	if a.speedMps > 0 && pose.Marks&event.Carried != 0 {
		heading = float32(velocity.Heading()) + 90
	} else if a.speedMps > 0 && pose.Active() {
		legsDeg = turnTo(heading, float32(velocity.Heading()))
		if max(legsDeg, -legsDeg) > 100 { // he is moving backward
			legsDeg = turnTo(180, legsDeg)
			forward = -forward
		}
	}
	a.facingDeg += ease * turnTo(a.facingDeg, heading)
	a.legsDeg += ease * (legsDeg - a.legsDeg)
	a.eyeM += ease * (a.eyeHeightM(s) - a.eyeM)
	if a.who.IsVehicle() {
		return
	}
	moves := MovesOf(pose, a.speedMps, a.who.EntityCreated)
	if strideM := s.wardrobe.Motions[moves[0]].StrideM; strideM > 0 {
		a.cycle += forward * float32(s.decks.Apart(a.plan.Flat(), was.Flat())) / (strideM * a.figures[0].Size)
		a.cycle -= float32(math.Floor(float64(a.cycle)))
	}
	a.fade(s, moves, fade, cut)
}

// raisedFromDitch lifts a man who is in a ditch or a hole until his head is above the ground. The ground's mesh has
// neither cut in it, so it would otherwise hide him.
func (s *Stage) raisedFromDitch(at geom.Vec3, stance event.Stance) geom.Vec3 {
	const showingM = 0.45
	if !s.ground.InDitch(at.Flat()) && s.ground.PitAt(at.Flat()) == nil {
		return at
	}
	body := s.ground.BodyAt(at.Flat().On(geom.Ground), min(stance, event.Prone))
	deepestM := max(0, body.Head().Z-body.Feet.Z-showingM)
	at.Z = max(at.Z, s.ground.Height(at.Flat())-deepestM)
	return at
}

func (a *actor) eyeHeightM(s *Stage) float32 {
	const cabM = 2.6
	model := a.who.Platform()
	switch {
	case model != nil && model.IsDrone():
		return 0
	case model != nil && model.Flies():
		return 1.9
	case model != nil:
		return cabM
	}
	body := s.ground.BodyAt(geom.Pos{}, min(a.Stance, event.Prone))
	return float32(body.Head().Z - body.Feet.Z)
}

// MovesOf chooses a person's motions by his speed and stance. The first is for his whole body, and any others are
// layered over it.
func MovesOf(p event.Pose, speedMps float32, who *event.EntityCreated) []skeleton.Move {
	const (
		movingMps  = 0.15
		runningMps = 2.1
	)
	stance := min(p.Stance, event.Prone)
	still := [...]skeleton.Move{skeleton.Standing, skeleton.Kneeling, skeleton.Lying}
	moving := [...]skeleton.Move{skeleton.Walking, skeleton.Crouching, skeleton.Crawling}
	moves := []skeleton.Move{still[stance]}
	switch {
	case p.Health != event.Fit:
		return []skeleton.Move{skeleton.Falling}
	case p.Carrier != 0:
		moves[0] = skeleton.Sitting
	case p.Marks&event.Surrendered != 0:
		return []skeleton.Move{skeleton.Kneeling, skeleton.Surrendering}
	case p.Marks&event.Roping != 0:
		return []skeleton.Move{skeleton.Standing, skeleton.Surrendering} // both hands are above his head
	case p.Marks&event.Jumping != 0:
		moves[0] = skeleton.Jumping
	case speedMps > runningMps && stance == event.Standing:
		moves[0] = skeleton.Running
	case speedMps > movingMps:
		moves[0] = moving[stance]
	}
	switch {
	case moves[0] == skeleton.Lying || moves[0] == skeleton.Crawling:
		return moves
	case p.Marks&event.Aiming != 0:
		return append(moves, skeleton.Aiming)
	case Armed(p, who):
		moves = append(moves, skeleton.Carrying)
	}
	if p.Marks&event.WavingOn != 0 {
		moves = append(moves, skeleton.SignalOn)
	} else if p.Marks&event.Halting != 0 {
		moves = append(moves, skeleton.SignalHalt)
	}
	return moves
}

// Armed reports whether a person shows a weapon.
func Armed(p event.Pose, who *event.EntityCreated) bool {
	if p.Marks&event.Aiming != 0 {
		return true
	}
	carriesOpenly := who.Weapon != "" && !who.NoUniform
	handsFree := p.Marks&(event.Surrendered|event.Roping) == 0
	return carriesOpenly && handsFree && p.Health == event.Fit
}

// fade raises the weights of the moves that the actor should be making, and lowers the weights of the rest.
func (a *actor) fade(s *Stage, moves []skeleton.Move, by float32, cut bool) {
	for _, move := range moves {
		if !slices.ContainsFunc(a.playing, func(p play) bool { return p.move == move }) {
			a.playing = append(a.playing, play{move: move, sinceS: s.nowS})
		}
	}
	for i := range a.playing {
		p := &a.playing[i]
		p.weight -= by
		if slices.Contains(moves, p.move) {
			p.weight = min(1, p.weight+2*by)
		}
		if p.move == skeleton.Falling && len(a.who.Casualties) > 0 {
			p.sinceS = a.who.Casualties[0].Tick.Seconds()
		} else if cut {
			p.sinceS = math.Inf(-1)
		}
	}
	a.playing = slices.DeleteFunc(a.playing, func(p play) bool {
		return p.weight <= 0 && !slices.Contains(moves, p.move)
	})
}

// pose returns the actor's pose with his motions blended, at a level of detail: 0 for near, and 1 for far.
func (a *actor) pose(s *Stage, grade int) *skeleton.Pose {
	if a.poses[grade] == nil {
		a.poses[grade] = a.figures[grade].NewPose()
	}
	pose := a.poses[grade]
	total := float32(0)
	for _, partial := range []bool{false, true} { // whole-body motions first, and then those layered over them
		for _, p := range a.playing {
			m := s.wardrobe.Motions[p.move]
			weight := p.weight
			if m.Partial != partial || weight <= 0 {
				continue
			}
			if !partial {
				total += weight
				weight /= total
			}
			pose.Blend(m, a.share(s, m, p), weight)
		}
	}
	if a.Stance != event.Prone {
		pose.Twist(-a.legsDeg)
	}
	pose.Settle()
	return pose
}

// share returns how far through a motion the actor is, from 0 to 1.
func (a *actor) share(s *Stage, m *skeleton.Motion, p play) float32 {
	switch {
	case m.StrideM > 0:
		return a.cycle
	case m.Loops:
		return float32(math.Mod(s.nowS/float64(m.Seconds)+float64(a.Entity)*0.37, 1))
	}
	return float32(geom.Clamp((s.nowS-p.sinceS)/float64(m.Seconds), 0, 1))
}
