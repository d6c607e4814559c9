package behaviour

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// checkInvariants checks what must hold in every run. It reads only the recording, and none of the navigation code.
func (p played) checkInvariants() {
	p.t.Helper()
	p.checkCauses()
	p.checkProgress(p.checkMovement())
	p.checkRules()
	p.checkClaims()
}

func (p played) checkCauses() {
	for i, e := range p.Recording().Events() {
		require.Equal(p.t, event.ID(i+1), e.ID)
		o, isOrder := e.Body.(*event.Order)
		isRoot := e.ID == event.First || isOrder && o.Source != event.FromScript
		if isRoot != (e.Cause == 0) || e.Cause < 0 || e.Cause >= e.ID ||
			slices.ContainsFunc(e.Evidence, func(id event.ID) bool {
				return id < 1 || id >= e.ID
			}) {
			p.t.Fatalf("event %d (%s) has cause %d and evidence %v", e.ID, e.Body.Type(), e.Cause, e.Evidence)
		}
		if d, ok := e.Body.(*event.Decision); ok {
			replayed := ""
			if chosen := event.Choose(d.Options); chosen >= 0 {
				replayed = d.Options[chosen].Name
			}
			require.Equal(p.t, d.Choice, replayed, "decision %d follows from its recorded values", e.ID)
		}
	}
}

// checkMovement returns, by entity, the times at which each was more than a few metres from where it had last been
// noted.
func (p played) checkMovement() map[event.EntityID][]event.Tick {
	m := p.Recording().Map
	moves := map[event.EntityID][]event.Tick{}
	noted := map[event.EntityID]geom.Vec3{}
	works := terrain.Works{Obstacles: slices.Clone(m.Obstacles)}
	for _, e := range p.Facts().Works {
		works.Add(m, e.Body)
	}
	before := &event.Frame{}
	faults := 0
	fail := func(format string, args ...any) {
		p.t.Errorf(format, args...)
		if faults == 3 {
			p.t.FailNow()
		}
		faults++
	}
	for frame := range p.Recording().Frames() {
		for _, e := range p.Facts().Detonations.Between(frame.Tick-event.TicksPerFrame, frame.Tick) {
			d := e.Body.(*event.Detonation)
			if d.Munition == "charge" {
				m = m.Breached(d.At.Flat(), d.Radius)
			}
		}
		for _, now := range frame.Poses {
			was, present := before.Pose(now.Entity)
			if !present {
				continue
			}
			if was.Plan().Berth() == now.Plan().Berth() { // aboard a ship, it is movement over her deck that counts
				was = before.Berthed(was)
				now = frame.Berthed(now)
			}
			if was.Spot == now.Spot {
				continue
			}
			fault := p.moveFault(m, frame, was, now)
			if fault != "" {
				fail("at %s entity %d %s, from %+v to %+v", frame.Tick, now.Entity, fault, was, now)
			}
			if now.Metres().Dist(noted[now.Entity]) > headwayM(works, now.Flat()) {
				moves[now.Entity] = append(moves[now.Entity], frame.Tick)
				noted[now.Entity] = now.Metres()
			}
		}
		fault := p.hullFault(frame)
		if fault != "" {
			fail("at %s %s", frame.Tick, fault)
		}
		before = frame
	}
	return moves
}

// headwayM returns how far someone must go at a point to have got anywhere. In wire, that takes him a long time.
func headwayM(works terrain.Works, at geom.Vec) float64 {
	isIn := func(o *terrain.Obstacle) bool { return o.IsWire() && o.Dist(at) == 0 }
	if slices.ContainsFunc(works.Obstacles, isIn) {
		return 1
	}
	return 3
}

func (p played) moveFault(m *terrain.Map, frame *event.Frame, was, now event.Pose) string {
	if model := p.Facts().Person(now.Entity).Platform(); model != nil {
		return vehicleFault(m, model, was, now)
	}
	if now.Carrier != 0 {
		carrier, _ := frame.Pose(now.Carrier)
		if frame.Decks().Apart(carrier.Plan().Vec, now.Plan().Vec) > 1.52 {
			return "is more than 1.5 m from the vehicle that he is aboard"
		}
		return ""
	}
	if (was.Marks|now.Marks)&event.Roping != 0 || was.Aboard != now.Aboard {
		return ""
	}
	for i := range frame.Poses {
		other := &frame.Poses[i]
		if frame.Ships != nil {
			other = new(frame.Berthed(*other))
		}
		dx, dy := other.X-now.X, other.Y-now.Y
		if max(dx, -dx, dy, -dy) >= 20 || other.Entity == now.Entity || p.Facts().Person(other.Entity).IsDrone() {
			continue
		}
		if other.Active() && now.Active() && other.Metres().Dist(now.Metres()) < 0.2 {
			return fmt.Sprint("came within 20 cm of entity ", other.Entity)
		}
	}
	return stepFault(m, was, now)
}

func vehicleFault(m *terrain.Map, model *catalog.Platform, was, now event.Pose) string {
	at := now.Metres()
	b := m.BuildingAt(now.Flat())
	aloft := at.Z - min(m.Height(at.Flat()), m.Z(at.Flat().On(geom.Ground)))
	switch {
	case model.IsDrone() && was.Rotor == 0: // it is packed, and goes with whoever is its operator now
	case was.Metres().Dist(at) > 5.5:
		return "moved faster than 55 m/s"
	case model.IsDrone():
	case model.Floats() && !m.AtSea(at.Flat()):
		return "is aground"
	case model.Floats():
	case now.Health != event.Fit && model.Flies(): // it may come down anywhere
	case aloft < -0.02 || b != nil && at.Z < b.Top():
		return "is in the ground or a building"
	case aloft < 0.02 && m.InWater(at.Flat()),
		aloft < terrain.CanopyM && m.Wooded(at.Flat()) && (model.Flies() || !m.OnRoad(at.Flat())):
		return "is in water or trees"
	case !model.Flies() && crossesBarrier(m, geom.Segment{A: was.Flat(), B: at.Flat()}, mobilityOf(model)):
		return "crossed a line that bars it"
	case aloft < 1 && crossesWallOutdoors(m, geom.Segment{A: was.Flat(), B: at.Flat()}, true):
		return "crossed a wall"
	case model.Flies() && aloft > 0.02 && now.Rotor < 10:
		return "is flying without its rotor up to speed"
	}
	return ""
}

// hullFault looks for anyone inside a vehicle that he is not aboard or by a tail rotor, and for vehicles that touch.
func (p played) hullFault(frame *event.Frame) string {
	for _, vehicle := range p.Facts().Vehicles {
		v, _ := frame.Pose(vehicle.Entity)
		model := vehicle.Platform()
		if model.IsDrone() {
			continue
		}
		axes := geom.Axes{Origin: v.Flat(), Forward: geom.Dir(float64(v.HeadingDeg))}
		for _, o := range frame.Poses {
			if model.Floats() || p.Facts().Person(o.Entity).IsShip() || o.Entity == v.Entity || o.Carrier != 0 ||
				o.Marks&event.Roping != 0 ||
				!o.Flat().Within(v.Flat(), 20) ||
				v.Health == event.Killed && model.Flies() {
				continue
			}
			at := axes.ToLocal(o.Flat())
			above := math.Abs(float64(o.Z-v.Z)) / 100
			other := p.Facts().Person(o.Entity).Platform()
			switch {
			case other != nil && other.IsDrone():
			case other != nil && other.Flies() && model.Flies() && o.Health == event.Fit &&
				above < 6 && at.Len() < model.RotorM+other.RotorM:
				return fmt.Sprintf("the rotors of %s and entity %d overlap", vehicle.Name, o.Entity)
			case o.Surface != geom.Ground && frame.Ships == nil:
				// A turning vehicle's nose may overhang a wall, which shields whoever is behind it.
			case above > 2 || o.Health == event.Killed && other == nil:
			case math.Abs(at.X) < model.HalfWidthM-0.05 && at.Y < model.NoseM && at.Y > -model.TailM:
				return fmt.Sprintf("entity %d is inside %s, at %v", o.Entity, vehicle.Name, at)
			case model.Flies() && at.Within(geom.V(0, 1-model.TailM), 2):
				return fmt.Sprintf("entity %d is in the tail rotor of %s", o.Entity, vehicle.Name)
			}
		}
	}
	return ""
}

func stepFault(m *terrain.Map, was, now event.Pose) string {
	step := geom.Segment{A: was.Flat(), B: now.Flat()}
	movedM := was.Metres().Dist(now.Metres())
	jumpedDown := was.Carrier != 0 && was.Plan().Berth() == geom.Ashore
	if jumpedDown { // which is further than a step, where the ground falls away under the vehicle
		movedM = step.Len()
	}
	switch {
	case jumpedDown && math.Abs(now.Metres().Z-m.Z(step.B.On(now.Surface))) > 0.05:
		return "left a vehicle and is not on the ground"
	case movedM > 1:
		return "moved more than 1 m"
	case was.Health != event.Fit && was.Carrier == 0 && (was.Marks|now.Marks)&event.Carried == 0:
		return "moved as a casualty that nobody carries"
	case !m.Bounds().Contains(step.B) && (m.ShipAt(step.B) == nil || !m.ShipAt(step.B).Outline.Contains(step.B)):
		return "left the map"
	case now.Surface == geom.Ground && m.InWater(step.B):
		return "walked into water"
	case now.Surface == geom.Ground && crossesBarrier(m, step, terrain.Feet):
		return "walked over a cliff"
	}
	for _, s := range []geom.Surface{was.Surface, now.Surface} {
		f := m.Floor(s)
		if f != nil && crossesRoomWall(f, step) ||
			f == nil && crossesWallOutdoors(m, step, was.Surface == now.Surface) {
			return "crossed a wall"
		}
	}
	return ""
}

func mobilityOf(model *catalog.Platform) terrain.Mobility {
	if model.Tracked {
		return terrain.Tracks
	}
	return terrain.Wheels
}

// crossesBarrier reports whether a step goes over a line that a mobility cannot cross, other than at a gap.
func crossesBarrier(m *terrain.Map, step geom.Segment, by terrain.Mobility) bool {
	return slices.ContainsFunc(m.Within(step.Bounds()).Legs, func(leg *terrain.Leg) bool {
		_, crossed := step.Crosses(leg.Segment)
		return crossed && leg.Feature != terrain.FeatureWall && leg.Going[by] == 0 && !m.OnRoad(step.B)
	})
}

func crossesRoomWall(f *terrain.Floor, step geom.Segment) bool {
	for _, r := range f.Rooms {
		for wall := range r.Outline.Edges() {
			t, crossed := step.Crosses(wall)
			if crossed && !slices.ContainsFunc(f.Doors, func(d geom.Vec) bool {
				return d.Within(step.A.Lerp(step.B, t), terrain.DoorWidthM/2)
			}) {
				return true
			}
		}
	}
	return false
}

func crossesWallOutdoors(m *terrain.Map, step geom.Segment, bothOutdoors bool) bool {
	for _, w := range m.Walls {
		for leg := range w.Path.Legs() {
			if _, crossed := step.Crosses(leg); crossed {
				return true
			}
		}
	}
	b := m.BuildingAt(step.B)
	return bothOutdoors && b != nil && b.Outline.NearestEdge(step.B).Dist(step.B) > 0.02
}

// checkProgress holds that no task is active for two minutes without one of its people getting anywhere or one of its
// steps changing, unless it is in position or says that it is pinned; and that none waits without saying why.
func (p played) checkProgress(moves map[event.EntityID][]event.Tick) {
	for _, person := range p.Facts().People {
		for _, e := range person.Fate {
			if aid, ok := e.Body.(*event.Aid); ok {
				moves[aid.By] = append(moves[aid.By], e.Tick)
			}
		}
	}
	p.noteFireMissions(moves)
	p.noteLaying(moves)
	p.noteLoading(moves)
	for _, task := range p.tasks("") {
		signs := signsOfLife(task)
		for _, id := range involved(task) {
			signs = append(signs, moves[id]...)
		}
		slices.Sort(signs)
		signs = append(signs, p.Recording().End())
		for i, at := range signs[:len(signs)-1] {
			s := task.State(at)
			if signs[i+1]-at <= 2*event.Minute || at < task.Created.Tick || s.Status.Ended() || s.InPosition ||
				s.NotReady ||
				s.Status == event.Waiting && s.Reason != "" {
				continue
			}
			if !slices.ContainsFunc(task.StepsAt(at), func(step *facts.Task) bool { return p.waitsOpenly(step, at) }) {
				p.t.Errorf("%s's task to %s made no progress from %s to %s", s.Unit.Name, task.Text, at, signs[i+1])
			}
		}
	}
}

// noteFireMissions counts each minute of a fire mission as a move by those who called for it. Its own events say what
// it is waiting for.
func (p played) noteFireMissions(moves map[event.EntityID][]event.Tick) {
	for _, m := range p.Facts().FireMissions {
		for at := m.Called().Tick; at <= m.EndsBy(p.Recording().End()); at += event.Minute {
			for _, person := range p.Facts().Unit(m.Call().Unit).People {
				moves[person.Entity] = append(moves[person.Entity], at)
			}
		}
	}
}

// noteLaying counts each of the few minutes that a man takes over a piece of wire or mines as a move.
func (p played) noteLaying(moves map[event.EntityID][]event.Tick) {
	const longest = 5 * event.Minute
	for _, e := range eventsOf[*event.Decision](p) {
		d := e.Body.(*event.Decision)
		for at := e.Tick; strings.HasPrefix(d.Choice, "lay ") && at <= e.Tick+longest; at += event.Minute {
			moves[d.Entity] = append(moves[d.Entity], at)
		}
	}
}

// noteLoading counts the end of a vehicle's wait for its passengers as a move. The wait itself is held to two minutes.
func (p played) noteLoading(moves map[event.EntityID][]event.Tick) {
	for _, vehicle := range p.Facts().Vehicles {
		for _, decisions := range vehicle.Decisions {
			for i := 1; i < len(decisions); i++ {
				if decisions[i-1].Body.(*event.Decision).Choice == "wait for passengers" {
					moves[vehicle.Entity] = append(moves[vehicle.Entity], decisions[i].Tick)
				}
			}
		}
	}
}

// waitsOpenly reports whether a step waits and says why, or has one beneath it whose wait has been told on the radio.
func (p played) waitsOpenly(step *facts.Task, at event.Tick) bool {
	s := step.State(at)
	if s.Status == event.Waiting && s.Reason != "" {
		return true
	}
	return slices.ContainsFunc(p.Facts().Radio, func(e *event.Event) bool {
		claim := e.Body.(*event.Radio).Claim
		if claim == nil || claim.Stage != event.StageWaiting {
			return false
		}
		held := p.Facts().Task(claim.Task)
		return held.Root() == step.Root() && held.State(at).Status == event.Waiting
	})
}

// involved lists all who have been a task's people, and the vehicles of its steps.
func involved(task *facts.Task) []event.EntityID {
	all := slices.Clone(task.State(task.Created.Tick).Members)
	for _, e := range task.Updates {
		all = append(all, task.State(e.Tick).Members...)
	}
	for _, step := range task.Steps {
		all = append(all, involved(step)...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func signsOfLife(task *facts.Task) []event.Tick {
	signs := []event.Tick{task.Created.Tick}
	for _, e := range task.Updates {
		s := e.Body.(*event.TaskUpdated)
		if s.Status != event.Active || s.Reason == "started" || s.Reason == "carrying on" ||
			strings.Contains(s.Reason, "we are pinned down") ||
			s.InPosition ||
			s.NotReady {
			signs = append(signs, e.Tick)
		}
	}
	for _, step := range task.Steps {
		signs = append(signs, signsOfLife(step)...)
	}
	return signs
}

// tally adds up rounds, to compare hits with the chances that were recorded.
type tally struct{ hits, expected, variance float64 }

func (y *tally) add(p played) {
	for _, round := range bodies[*event.Fire](p) {
		if round.Hit {
			y.hits++
		}
		y.expected += round.Chance
		y.variance += round.Chance * (1 - round.Chance)
	}
}

func (y *tally) deviations() float64 { return math.Abs(y.hits-y.expected) / math.Sqrt(y.variance) }

func (y *tally) String() string {
	return fmt.Sprintf("%.0f hits, %.1f expected", y.hits, y.expected)
}
