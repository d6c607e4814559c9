package map2d

import (
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const (
	// These are the scales from which squads get their own symbols, and from which every building shows its rooms.
	minPxPerMForSquads = 2.6
	minPxPerMForRooms  = 7.0
	// tracerTicks is how long a shot stays on the map.
	tracerTicks = 18
)

// Moment is a time in a run, and how to show it.
type Moment struct {
	Facts *facts.Index
	// The moment lies between two frames: Blend is the share of the way from Before to Frame. Before may be nil.
	Before, Frame *event.Frame
	Blend         float64
	Selected      facts.Subject
	// Truth shows everyone as they were. Without it, the map shows blue and what blue has reported.
	Truth bool
	Fire  bool
}

// figure is one person, ready to draw.
type figure struct {
	event.Pose
	who *facts.Person
	at  geom.Vec // on the map
}

// DrawMoment draws the people, their fire and their units. Call it from Draw's overlay.
func (v *Map) DrawMoment(m Moment) {
	if v.isAfar(m.Frame) {
		v.drawAfar(m)
		return
	}

	figures, vehicles := m.figures()
	v.drawBreaches(m)
	v.drawWorks(m.Works(v.ground))
	floors := v.drawInteriors(m, figures)
	v.markShips(m)
	v.drawRoutes(m)
	if m.Fire {
		v.drawFire(m)
	}
	if !m.Truth {
		v.drawBlips(m.Frame, m.Facts.Catalog)
	}
	v.drawPeople(m, figures, floors)
	v.drawBursts(m)
	v.drawFireMissions(m)
	v.drawVehicles(m, vehicles)
	v.drawFlags(m)
	v.drawReferences(m.Frame)
	if p := m.Selected.Person; p != nil {
		if i := slices.IndexFunc(figures, func(f figure) bool { return f.who == p }); i >= 0 {
			v.canvas.Ring(v.ToScreen(figures[i].at), v.figurePx()+6, 2, theme.Focus)
			v.Note(figures[i].at, 12, theme.Focus, fmt.Sprintf("%s · %s", p.Name, condition(figures[i].Pose)))
		}
	}
	v.drawUnits(m, figures)
}

// drawPeople draws those who are in view and on foot. floors has the one floor of each building that is shown.
func (v *Map) drawPeople(m Moment, figures []figure, floors map[*terrain.Building]*terrain.Floor) {
	selected := m.Selected.People()
	for _, hurt := range []bool{true, false} { // casualties lie beneath the rest
		for _, f := range figures {
			if f.Active() != hurt && f.Carrier == 0 && v.Area.Contains(v.ToScreen(f.at)) {
				floor := v.ground.Floor(f.Surface)
				onHiddenFloor := floor != nil && floors[floor.Building] != floor
				v.drawFigure(f, onHiddenFloor, slices.Contains(selected, f.who))
			}
		}
	}
}

// shows reports whether someone is drawn at all, where he truly is.
func (m Moment) shows(who *facts.Person) bool {
	return who != nil && who.Unit != nil && (m.Truth || who.Side == event.Blue)
}

// IsPacked reports whether a pose is that of a drone which its operator is carrying.
func (m Moment) IsPacked(pose event.Pose) bool {
	return m.Facts.Person(pose.Entity).IsDrone() && pose.Rotor == 0 && pose.Health == event.Fit
}

func condition(p event.Pose) string {
	switch {
	case p.Health == event.Wounded && p.Marks&event.Treated != 0:
		return "wounded, dressed"
	case p.Health != event.Fit:
		return p.Health.String()
	case p.Marks&event.Surrendered != 0:
		return "surrendered"
	case p.Carrier != 0:
		return "aboard"
	}
	return p.Stance.String()
}

func (m Moment) figures() (people, vehicles []figure) {
	decks := m.Decks()
	for _, pose := range m.Frame.Poses {
		who := m.Facts.Person(pose.Entity)
		if !m.shows(who) || who.IsShip() {
			continue
		}

		at, _ := m.Between(pose)
		f := figure{pose, who, decks.Flat(at.Flat())}
		if f.who.IsVehicle() {
			vehicles = append(vehicles, f)
		} else {
			people = append(people, f)
		}
	}
	return people, vehicles
}

// drawInteriors draws one floor of each building that has fighters in it, and returns those floors. It prefers the
// selected person's floor, then the highest with a fit blue soldier, and then the lowest with any fighter. Close up, it
// also draws the ground floor of every other building.
func (v *Map) drawInteriors(m Moment, figures []figure) map[*terrain.Building]*terrain.Floor {
	floors := map[*terrain.Building]*terrain.Floor{}
	weights := map[*terrain.Building]int{}
	for _, f := range figures {
		floor := v.ground.Floor(f.Surface)
		if floor == nil || f.who.Side == event.Civilian {
			continue
		}
		weight := terrain.MaxFloors - floor.Level
		if f.who == m.Selected.Person {
			weight = 3 * terrain.MaxFloors
		} else if f.who.Side == event.Blue && f.Health == event.Fit {
			weight = terrain.MaxFloors + 1 + floor.Level
		}
		if weight > weights[floor.Building] {
			floors[floor.Building] = floor
			weights[floor.Building] = weight
		}
	}
	entered := map[int]bool{}
	for _, e := range m.Facts.Entries.Until(m.Frame.Tick) {
		entry := e.Body.(*event.RoomEntered)
		if entry.Side == event.Blue {
			entered[entry.Room] = true
		}
	}
	buildings := v.ground.Buildings
	for _, s := range v.ground.Ships {
		if v.PxPerM >= minPxPerMForDecks {
			buildings = slices.Concat(buildings, s.Houses)
		}
	}
	for _, b := range buildings {
		if floors[b] == nil && v.PxPerM >= minPxPerMForRooms {
			floors[b] = b.Floors[0]
		}
		f := floors[b]
		if f != nil && v.seen(b.Place.Radius).Contains(v.decks.Flat(b.At)) {
			v.drawFloor(f, func(r *terrain.Room) bool { return entered[r.ID] })
			if len(b.Floors) > 1 && v.PxPerM >= minPxPerMForSquads {
				note := fmt.Sprintf("Floor %d of %d", f.Level+1, len(b.Floors))
				v.Note(b.At, b.Place.Radius*v.PxPerM*0.7, theme.Secondary, note)
			}
		}
	}
	return floors
}

// figurePx returns the radius of a person's symbol at the current scale.
func (v *Map) figurePx() float64 { return geom.Clamp(1.3+v.PxPerM*0.75, 2, max(4, 0.3*v.PxPerM)) }

// drawFigure draws a person in their side's shape. One on a floor that is not shown is faint.
func (v *Map) drawFigure(f figure, faint, selected bool) {
	c := v.canvas
	at := v.ToScreen(f.at)
	r := v.figurePx()
	col := theme.Side(f.who.Side)
	v.targets = append(v.targets, target{
		canvas.Around(at, 2*r+10, 2*r+10),
		facts.Subject{Unit: f.who.Unit, Person: f.who},
	})
	v.Reserve(canvas.Around(at, 2*r, 2*r))
	edge := theme.Window
	if selected {
		edge = theme.Focus
	}
	if faint {
		col = col.Fade(0.45)
		edge = edge.Fade(0.3)
	}
	shape := func(r float64, col canvas.Colour) {
		if f.who.Side == event.Blue {
			c.Disc(at, r, col)
		} else {
			c.Polygon(theme.Frame(f.who.Side, at, r*0.9), col)
		}
	}
	facing := geom.Dir(180 - float64(f.HeadingDeg)) // mirrored, because y runs down the screen
	switch {
	case f.Health == event.Killed:
		for _, d := range []geom.Vec{{X: r, Y: r}, {X: r, Y: -r}} {
			c.Line(at.Sub(d), at.Add(d), 1.8, col)
		}
		return
	case f.Health == event.Wounded:
		shape(r+1.5, col)
		shape(r, theme.Window)
		c.Line(at.Sub(geom.V(r/2, 0)), at.Add(geom.V(r/2, 0)), 1.2, col)
		c.Line(at.Sub(geom.V(0, r/2)), at.Add(geom.V(0, r/2)), 1.2, col)
		return
	case f.Marks&event.Surrendered != 0:
		shape(r+1.5, col)
		shape(r, theme.Text)
		return
	case r > 3 && f.Stance == event.Prone:
		c.Line(at, at.Along(facing, -max(r*1.7, 1.2*v.PxPerM)), r, col.Fade(0.7))
	}
	if r > 3 && f.who.Weapon != "" {
		c.Line(at, at.Along(facing, r*2), 1.2, theme.Text.Fade(float64(col.A)/255))
	}
	shape(r+1, edge)
	shape(r, col)
	if f.Suppression >= event.HeavySuppression {
		c.Ring(at, r+3, 1.2, theme.Caution)
	}
}

func (v *Map) drawFire(m Moment) {
	now := m.Frame.Tick
	for _, e := range m.Facts.Fire.Between(now-tracerTicks, now) {
		round := e.Body.(*event.Fire)
		shooter := m.Facts.Person(round.Shooter)
		if shooter == nil || shooter.Side != event.Blue && !m.Truth {
			continue
		}
		side := shooter.Side
		from := v.ToScreen(round.From.Flat())
		to := v.ToScreen(round.To.Flat())
		ageTicks := float64(now-e.Tick) + m.Blend*float64(event.TicksPerFrame)
		age := ageTicks / (tracerTicks + float64(event.TicksPerFrame)) // from 0 to 1
		v.canvas.Line(from, to, 1, theme.Side(side).Fade(0.32*(1-age)))
		tail := from.Lerp(to, age)
		head := tail.Along(from.Toward(to), min(12, tail.Dist(to)))
		v.canvas.Line(tail, head, 1.5, theme.Side(side).Mix(theme.Text, 0.6))
	}
}

// drawRoutes shows the way ahead of each of blue's units that is on the move.
func (v *Map) drawRoutes(m Moment) {
	var walk func(t *facts.Task)
	walk = func(t *facts.Task) {
		s := t.State(m.Frame.Tick)
		if s.Status != event.Active || s.InPosition {
			return
		}
		for _, step := range t.StepsAt(m.Frame.Tick) {
			walk(step)
		}
		e := t.Routes.Until(m.Frame.Tick).Last()
		at, ok := (facts.Subject{Unit: s.Unit}).Centre(m.Frame)
		if ok && e != nil && !e.Body.(*event.Route).Aboard {
			col := theme.Friendly.Fade(0.75)
			if m.Selected.Unit != nil && m.Selected.Unit.Top() == s.Unit.Top() {
				col = theme.Focus
			}
			v.drawArrow(e.Body.(*event.Route).Points.Path().From(at), col)
		}
	}
	for _, u := range m.Facts.Units {
		for _, t := range u.Tasks {
			if u.Side == event.Blue && t.Above == nil && t.Created.Tick <= m.Frame.Tick {
				walk(t)
			}
		}
	}
}

// drawArrow draws a dashed route with a head. The dashes are counted from the head, so they stand still as it shortens.
func (v *Map) drawArrow(route geom.Path, col canvas.Colour) {
	path := v.path(route)
	if path.Len() < 24 {
		return
	}
	slices.Reverse(path)
	tip := path.At(8)
	base := path.At(19)
	across := base.Toward(tip).Right().Scale(5)
	v.canvas.Dashed(path.From(base), 2, 6, 6, col)
	v.canvas.Polygon(geom.Polygon{tip, base.Add(across), base.Sub(across)}, col)
}

// DrawTrail draws where someone has been.
func (v *Map) DrawTrail(trail geom.Path, col canvas.Colour) {
	v.canvas.Path(v.path(trail), 1.6, col)
}

// DrawSight shades the ground that a person can see ahead of them. shut says which doors are closed.
func (v *Map) DrawSight(p event.Pose, shut []bool) {
	const (
		halfAngleDeg = 60.0
		rangeM       = 160.0
		stepM        = 4.0
	)
	m := v.ground.WithDoors(shut)
	at := p.Plan().Vec
	headingDeg := float64(p.HeadingDeg) - v.decks.Facing(at, geom.MapAxes.Forward).Heading()
	eye := m.BodyAt(at.On(p.Surface), p.Stance).Head()
	fan := geom.Polygon{at}
	for deg := -halfAngleDeg; deg <= halfAngleDeg; deg += 2 {
		dir := geom.Dir(headingDeg + deg)
		reach := 0.5
		for d := stepM; d <= rangeM; d += stepM {
			to := m.EyeAt(at.Along(dir, d).On(geom.Ground), 1.5)
			if eye.Floor != nil && eye.Floor.Building.Outline.Contains(to.Flat()) {
				to = terrain.Eye{Vec3: to.Flat().At(eye.Z), Floor: eye.Floor}
			}
			if m.Sight(eye, to) > 0 {
				reach = d
			}
		}
		fan = append(fan, at.Along(dir, reach))
	}
	v.canvas.Polygon(fan.Map(v.ToScreen), theme.Focus.Fade(0.12))
	v.canvas.Path(canvas.Closed(fan.Map(v.ToScreen)), 1, theme.Focus.Fade(0.45))
}
