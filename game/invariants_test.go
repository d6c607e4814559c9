package game

import (
	"fmt"
	"math"
	"slices"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/ledger"
	"hotwash/internal/terrain"
)

// checkInvariants checks what must hold in every run. It reads only the recording, and none of the navigation code.
func (p played) checkInvariants() {
	p.t.Helper()
	p.checkCauses()
	p.checkProgress(p.checkMovement())
}

func (p played) checkCauses() {
	for i, e := range p.Recording().Events() {
		require.Equal(p.t, event.ID(i+1), e.ID)
		o, isOrder := e.Body.(*event.Order)
		isRoot := e.ID == missionEvent || isOrder && o.Source != event.FromScript
		if isRoot != (e.Cause == 0) || e.Cause < 0 || e.Cause >= e.ID || slices.ContainsFunc(e.Evidence, func(id event.ID) bool { return id < 1 || id >= e.ID }) {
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

// checkMovement returns, by entity, the times at which each was more than a few metres from where it had last been noted.
func (p played) checkMovement() map[event.EntityID][]event.Tick {
	m, moves, noted := p.Recording().Map, map[event.EntityID][]event.Tick{}, map[event.EntityID]geom.Vec3{}
	var before *event.Frame
	overlaps := 0
	for frame := range p.Recording().Frames() {
		for i, now := range frame.Poses {
			if before == nil || before.Poses[i].Spot == now.Spot {
				continue
			}
			was := before.Poses[i]
			if fault := stepFault(m, was, now); fault != "" {
				p.t.Fatalf("at %s entity %d %s, from %+v to %+v", frame.Tick, now.Entity, fault, was, now)
			}
			if now.Metres().Dist(noted[now.Entity]) > 3 {
				moves[now.Entity], noted[now.Entity] = append(moves[now.Entity], frame.Tick), now.Metres()
			}
			for _, other := range frame.Poses {
				if dx, dy := other.X-now.X, other.Y-now.Y; dx*dx < 400 && dy*dy < 400 && other.Entity != now.Entity && other.Health == event.Fit && other.Metres().Dist(now.Metres()) < 0.2 {
					if overlaps++; overlaps%10 == 1 {
						p.t.Logf("at %s, %+v walked into %+v", frame.Tick, now, other)
					}
				}
			}
		}
		before = frame
	}
	assert.Zero(p.t, overlaps, "steps that ended within 20 cm of someone")
	return moves
}

func stepFault(m *terrain.Map, was, now event.Pose) string {
	step := geom.Segment{A: was.Flat(), B: now.Flat()}
	switch {
	case was.Metres().Dist(now.Metres()) > 1:
		return "moved more than 1 m"
	case was.Health != event.Fit:
		return "moved as a casualty"
	case !m.Bounds().Contains(step.B):
		return "left the map"
	case now.Surface == geom.Ground && m.InWater(step.B):
		return "walked into water"
	}
	for _, s := range []geom.Surface{was.Surface, now.Surface} {
		if f := m.Floor(s); f != nil && crossesRoomWall(f, step) || f == nil && crossesWallOutdoors(m, step, was.Surface == now.Surface) {
			return "crossed a wall"
		}
	}
	return ""
}

func crossesRoomWall(f *terrain.Floor, step geom.Segment) bool {
	for _, r := range f.Rooms {
		for wall := range r.Outline.Edges() {
			t, crossed := step.Crosses(wall)
			if crossed && !slices.ContainsFunc(f.Doors, func(d geom.Vec) bool { return d.Within(step.A.Lerp(step.B, t), terrain.DoorWidthM/2) }) {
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

// checkProgress holds that no task is active for two minutes without one of its people
// getting anywhere or one of its steps changing, unless it is in position; and that none waits without saying why.
func (p played) checkProgress(moves map[event.EntityID][]event.Tick) {
	for _, task := range p.tasks("") {
		signs := signsOfLife(task)
		for _, id := range task.State(event.Latest).Members {
			signs = append(signs, moves[id]...)
		}
		slices.Sort(signs)
		signs = append(signs, p.Recording().End())
		for i, at := range signs[:len(signs)-1] {
			s := task.State(at)
			if signs[i+1]-at <= 2*event.Minute || at < task.Created.Tick || s.Status.Ended() || s.InPosition || s.Status == event.Waiting && s.Reason != "" {
				continue
			}
			if !slices.ContainsFunc(task.StepsAt(at), func(step *ledger.Task) bool { s := step.State(at); return s.Status == event.Waiting && s.Reason != "" }) {
				p.t.Errorf("%s's task to %s made no progress from %s to %s", s.Unit.Name, task.Text, at, signs[i+1])
			}
		}
	}
}

func signsOfLife(task *ledger.Task) []event.Tick {
	signs := []event.Tick{task.Created.Tick}
	for _, e := range task.Updates {
		if s := e.Body.(*event.TaskUpdated); s.Status != event.Active || s.Reason == "started" || s.InPosition {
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
		y.hits, y.expected, y.variance = y.hits+event.Truth(round.Hit), y.expected+round.Chance, y.variance+round.Chance*(1-round.Chance)
	}
}

func (y *tally) deviations() float64 { return math.Abs(y.hits-y.expected) / math.Sqrt(y.variance) }

func (y *tally) String() string { return fmt.Sprintf("%.0f hits, %.1f expected", y.hits, y.expected) }
