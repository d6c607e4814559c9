package world

import (
	"slices"

	"hotwash/internal/base/dice"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file is wire and mines: what they do, how a side finds them, and how they are laid and breached.

// obstacles is every obstacle and lane, and what each side knows of them.
type obstacles struct {
	all *terrain.Barriers
	// found gives, by side and then for each obstacle, how the side knows of it.
	found map[event.Side][]Finding
	known map[event.Side]*terrain.Barriers
}

// Finding is the event by which a side knows of an obstacle, or zero if it does not.
type Finding struct {
	Event event.ID
	// By found it. He is zero if the side laid it, or knew of it from the start.
	By event.EntityID
}

var mineRoll = dice.PurposeOf("mine")

// PlaceObstacles puts the map's obstacles into the world, and tells each side of those that it starts out knowing.
func (w *World) PlaceObstacles() {
	w.obstacles.found = map[event.Side][]Finding{}
	w.obstacles.known = map[event.Side]*terrain.Barriers{}
	for _, o := range w.Map.Obstacles {
		w.addObstacle(o)
	}

	for i, o := range w.Map.Obstacles {
		for _, side := range o.KnownTo {
			w.obstacles.found[side][i].Event = w.Log.Add(w.finding(side, i, o.Edge()[0]), event.First)
		}
	}
	w.chartObstacles()
}

// AssumeObstacles is PlaceObstacles for some others than the map's, which both sides know of.
func (w *World) AssumeObstacles(all *terrain.Barriers) {
	w.obstacles = obstacles{all: all, found: map[event.Side][]Finding{}, known: map[event.Side]*terrain.Barriers{}}
	for _, side := range event.Sides {
		w.obstacles.found[side] = slices.Repeat([]Finding{{Event: event.First}}, len(all.Obstacles()))
	}
	w.chartObstacles()
}

func (w *World) addObstacle(o *terrain.Obstacle) {
	b := &w.obstacles
	b.all = terrain.NewBarriers(append(slices.Clip(b.all.Obstacles()), o), b.all.Lanes())
	for _, side := range event.Sides {
		b.found[side] = append(b.found[side], Finding{})
	}
}

// chartObstacles brings what each side knows up to date. A lane is marked, so whoever knows the obstacle knows of it.
func (w *World) chartObstacles() {
	b := &w.obstacles
	for _, side := range event.Sides {
		var known []*terrain.Obstacle
		for i, o := range b.all.Obstacles() {
			if b.found[side][i].Event != 0 {
				known = append(known, o)
			}
		}

		old := b.known[side]
		if !slices.Equal(known, old.Obstacles()) || !slices.Equal(b.all.Lanes(), old.Lanes()) {
			b.known[side] = terrain.NewBarriers(known, b.all.Lanes())
		}
	}
}

// KnownBarriers returns the obstacles that a side knows of. The result is the same until it learns something new.
func (w *World) KnownBarriers(side event.Side) *terrain.Barriers { return w.obstacles.known[side] }

// FoundBy returns how a side knows of an obstacle.
func (w *World) FoundBy(side event.Side, o *terrain.Obstacle) Finding {
	return w.obstacles.found[side][slices.Index(w.obstacles.all.Obstacles(), o)]
}

// find tells an entity's side of an obstacle, unless it knows already.
func (w *World) find(e *Entity, o *terrain.Obstacle, cause event.ID) {
	i := slices.Index(w.obstacles.all.Obstacles(), o)
	if w.obstacles.found[e.Side][i].Event != 0 || e.Side == event.Civilian {
		return
	}

	found := w.finding(e.Side, i, o.Edge().Nearest(e.Pos.Vec))
	found.Entity = e.ID
	w.obstacles.found[e.Side][i] = Finding{Event: w.Log.Add(found, cause), By: e.ID}
	w.chartObstacles()
}

// finding returns the event in which a side comes upon the i-th obstacle at a point.
func (w *World) finding(side event.Side, i int, at geom.Vec) *event.ObstacleFound {
	o := w.obstacles.all.Obstacles()[i]
	return &event.ObstacleFound{
		Side:     side,
		Obstacle: i + 1,
		Feature:  string(o.Feature),
		At:       w.Locate(w.Map.EyeAt(at.On(geom.Ground), 0).Vec3),
		Points:   event.Track(o.Corners()),
	}
}

// lookForObstacles has everyone notice the wire that he can see, and engineers the mines that they are close to.
func (w *World) lookForObstacles() {
	const furthestM = 1000
	for i, o := range w.obstacles.all.Obstacles() {
		for e := range w.All.Around(o.Bounds().Grow(furthestM), ^Only(event.Civilian)) {
			isNews := e.Outside == nil && w.obstacles.found[e.Side][i].Event == 0
			if isNews && e.Fit() && e.Carrier == nil && !e.IsStowed() && w.notices(e, o) {
				w.find(e, o, e.Created)
			}
		}
	}
}

func (w *World) notices(e *Entity, o *terrain.Obstacle) bool {
	const (
		wireShowsM = 120.0
		minesShowM = 15.0
		underfootM = 3.0
	)
	distM := o.Dist(e.Pos.Vec)
	if !o.IsWire() {
		return e.Is(catalog.Engineer) && distM <= minesShowM
	}
	if distM <= underfootM {
		return true
	}

	nearest := o.Path.Nearest(e.Pos.Vec)
	if distM > wireShowsM*e.Sight.Magnifies*w.LightAt(e, nearest) {
		return false
	}
	eye, top := w.Eye(e), w.Map.EyeAt(nearest.On(geom.Ground), terrain.FeatureWire.Traits().HeightM)
	return w.Map.Sight(eye, top) > 0 && w.Haze(e, eye, top) > 0
}

// ObstacleUnder returns the wire or the mines that someone on foot is in, or nil.
func (w *World) ObstacleUnder(e *Entity) *terrain.Obstacle {
	if e.Pos.Surface != geom.Ground {
		return nil
	}
	return w.obstacles.all.At(e.Pos.Vec, terrain.Feet)
}

// IsWired reports whether a point is in wire, which stops wheels.
func (w *World) IsWired(at geom.Vec) bool {
	o := w.obstacles.all.At(at, terrain.Wheels)
	return o != nil && o.IsWire()
}

// Among mines that he knows of, a man feels his way at probingPace, and sets off a share of those that he otherwise
// would.
const (
	probingPace  = 0.2
	probingShare = 0.3
)

// goingAmongObstacles returns the most of his pace that obstacles leave someone on foot.
func (w *World) goingAmongObstacles(e *Entity) float64 {
	switch o := w.ObstacleUnder(e); {
	case o == nil:
		return 1
	case o.IsWire() && e.Person.Running: // he gets through no faster for being in a hurry
		return w.Values.WireGoing * w.Values.WalkMps / w.Values.RunMps
	case o.IsWire():
		return w.Values.WireGoing
	case w.FoundBy(e.Side, o).Event != 0:
		return probingPace
	default:
		return 1
	}
}

// MobilityOf returns how an entity gets over the ground.
func MobilityOf(e *Entity) terrain.Mobility {
	switch {
	case e.IsPerson():
		return terrain.Feet
	case e.Platform().Tracked:
		return terrain.Tracks
	default:
		return terrain.Wheels
	}
}

// tread is what a step to a position does to any obstacle there: tracks crush wire, and anyone may set off a mine.
func (w *World) tread(e *Entity, to geom.Pos, cause event.ID) {
	const longestStepM = 3.0
	stepM := e.Pos.Dist(to.Vec)
	walks := e.IsPerson() && e.Carrier == nil && e.Person.Bearer == nil && !e.Person.Roping
	drives := e.Kind == VehicleKind && !e.Platform().Flies()
	if !walks && !drives || e.Outside != nil || stepM > longestStepM || to.Surface != geom.Ground {
		return
	}

	if MobilityOf(e) == terrain.Tracks {
		w.crushWire(e, to.Vec, cause)
	}
	if o := w.obstacles.all.At(to.Vec, MobilityOf(e)); o != nil && !o.IsWire() {
		w.riskMine(e, o, stepM, cause)
	}
}

func (w *World) crushWire(v *Entity, at geom.Vec, cause event.ID) {
	for _, o := range w.obstacles.all.Obstacles() {
		if o.IsWire() && o.Dist(at) == 0 && !w.obstacles.all.IsOpened(o, at) {
			ahead := at.Along(v.Facing, 2*o.WidthM)
			w.openLane(v, terrain.Lane{Segment: geom.Segment{A: at, B: ahead}}, cause)
		}
	}
}

func (w *World) riskMine(e *Entity, field *terrain.Obstacle, stepM float64, cause event.ID) {
	const forAVehicle = 5
	chance := w.Values.MineChance * stepM
	switch {
	case !e.IsPerson():
		chance *= forAVehicle
	case w.FoundBy(e.Side, field).Event != 0:
		chance *= probingShare
	}
	if w.Dice.Roll(int(e.ID), mineRoll, int(w.Now)) >= chance {
		return
	}

	layer := event.Red
	if e.Side == event.Red {
		layer = event.Blue
	}
	w.inFlight = append(w.inFlight, munition{
		entry:    w.Catalog.UsualLoadout()[catalog.Mines],
		side:     layer,
		victim:   e,
		field:    field,
		at:       e.Pos,
		due:      w.Now,
		launched: cause,
	})
}

// layObstacle puts a piece of wire or of a minefield across the way from a soldier to a point.
func (w *World) layObstacle(e *Entity, entry *catalog.Munition, at geom.Vec, cause event.ID) {
	const minesDeepM = 20.0
	ahead := e.Pos.Toward(at)
	left := at.Along(ahead.Right(), -catalog.ObstaclePieceM/2).Round()
	right := at.Along(ahead.Right(), catalog.ObstaclePieceM/2).Round()
	o := &terrain.Obstacle{Feature: terrain.FeatureWire, Path: geom.Path{left, right}}
	o.WidthM = o.Feature.Traits().WidthM
	if entry.Forms == catalog.MineBarrier {
		outline := geom.Polygon{
			left,
			right,
			right.Along(ahead, minesDeepM).Round(),
			left.Along(ahead, minesDeepM).Round(),
		}
		o = &terrain.Obstacle{Feature: terrain.FeatureMinefield, Outline: outline, Against: terrain.AgainstBoth}
	}

	n := len(w.obstacles.all.Obstacles())
	points := event.Track(o.Corners())
	laid := w.Log.Add(
		&event.ObstacleLaid{Side: e.Side, Entity: e.ID, Obstacle: n + 1, Feature: string(o.Feature), Points: points},
		cause,
	)
	w.addObstacle(o)
	w.obstacles.found[e.Side][n].Event = laid
	w.chartObstacles()
}

// laneBlownBy returns the way that a charge opens, when it is laid from one point toward another.
func laneBlownBy(charge *catalog.Munition, from, toward geom.Vec) geom.Segment {
	lengthM := charge.ClearsM
	if lengthM == 0 {
		lengthM = from.Dist(toward) + charge.RadiusM
	}
	return geom.Segment{A: from.Round(), B: from.Along(from.Toward(toward), lengthM).Round()}
}

// openLane marks a lane, and reports whether it goes through anything. If it carries on from an earlier one, the two
// become one.
func (w *World) openLane(by *Entity, lane terrain.Lane, cause event.ID) bool {
	all := w.obstacles.all
	crossed := slices.DeleteFunc(slices.Clone(all.Obstacles()), func(o *terrain.Obstacle) bool {
		alone := terrain.NewBarriers([]*terrain.Obstacle{o}, nil)
		isCrossed := alone.Bars(lane.Segment, terrain.Feet) || alone.Bars(lane.Segment, terrain.Wheels)
		return !isCrossed || !o.IsWire() && !lane.ClearOfMines
	})
	if len(crossed) == 0 {
		return false
	}

	lanes := slices.Clone(all.Lanes())
	if i := slices.IndexFunc(lanes, lane.CarriesOn); i >= 0 {
		lane.A = lanes[i].A
		lanes = slices.Delete(lanes, i, i+1)
	}
	w.obstacles.all = terrain.NewBarriers(all.Obstacles(), append(lanes, lane))

	opened := w.Log.Add(&event.Lane{
		Side: by.Side, Entity: by.ID, From: w.LocateFlat(lane.A), To: w.LocateFlat(lane.B), Mines: lane.ClearOfMines,
	}, cause)
	for _, o := range crossed {
		w.find(by, o, opened)
	}
	w.chartObstacles()
	return true
}
