package map2d

import (
	"math"
	"strconv"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// This file draws a large force from afar, where its men would be a smear. It shows units, and stacks those that
// would cover each other.

const (
	// A force of more than mostMenAfar is shown as units, at scales below minPxPerMForMen.
	mostMenAfar     = 500
	minPxPerMForMen = 0.4

	stackRadiusPx = 7.0
	// Units that are closer than this on the screen make one stack.
	stackApartPx = 30.0
)

// isAfar reports whether a frame is too large to show man by man at the current scale.
func (v *Map) isAfar(f *event.Frame) bool {
	return v.PxPerM < minPxPerMForMen && len(f.Poses) > mostMenAfar
}

// stack is one or more units of a side, which are close together on the screen.
type stack struct {
	at    geom.Vec // on the screen
	first *facts.Unit
	count int
}

func (v *Map) drawAfar(m Moment) {
	v.drawWorks(m.Works(v.ground))
	v.markShips(m)
	if m.Fire {
		v.drawFireAfar(m)
	}
	if !m.Truth {
		v.drawBlipsAfar(m.Frame)
	}
	v.drawBursts(m)
	v.drawFireMissions(m)
	v.drawReferences(m.Frame)

	var selected *facts.Unit
	if m.Selected.Unit != nil {
		selected = m.Selected.Unit.Top()
	}
	centres := m.centres()
	for _, s := range v.stackUnits(m.Facts.Units, centres, selected) {
		v.drawStack(s)
	}
	if centre, isShown := centres[selected]; isShown {
		v.drawUnit(selected, geom.Polygon{centre.mean()}, true)
	}
}

// centre sums some places.
type centre struct {
	sum   geom.Vec
	count int
}

func (c centre) with(p geom.Vec) centre { return centre{sum: c.sum.Add(p), count: c.count + 1} }

func (c centre) mean() geom.Vec { return c.sum.Scale(1 / float64(c.count)) }

// centres finds the middle of each platoon or the like that may be shown, and that has anyone left in the fight.
func (m Moment) centres() map[*facts.Unit]centre {
	centres := map[*facts.Unit]centre{}
	for _, pose := range m.Frame.Poses {
		who := m.Facts.Person(pose.Entity)
		if m.shows(who) && who.Side != event.Civilian && pose.Active() {
			top := who.Unit.Top()
			centres[top] = centres[top].with(pose.Flat())
		}
	}
	return centres
}

// stackUnits gathers the units that are in view, but for one, into stacks.
func (v *Map) stackUnits(units []*facts.Unit, centres map[*facts.Unit]centre, but *facts.Unit) []stack {
	var stacks []stack
	stackUp := func(u *facts.Unit, at geom.Vec) {
		for i, s := range stacks {
			if s.first.Side == u.Side && s.at.Within(at, stackApartPx) {
				stacks[i].count++
				return
			}
		}
		stacks = append(stacks, stack{at: at, first: u, count: 1})
	}

	for _, u := range units {
		centre, isShown := centres[u]
		if !isShown || u == but {
			continue
		}
		if at := v.ToScreen(centre.mean()); v.Area.Contains(at) {
			stackUp(u, at)
		}
	}
	return stacks
}

// drawStack draws a stack as its first unit, with its number beside it. A click selects that unit.
func (v *Map) drawStack(s stack) {
	u := s.first
	box := canvas.Around(s.at, 3*stackRadiusPx, 3*stackRadiusPx)
	theme.Unit{Side: u.Side, Echelon: u.Echelon, Arm: u.Arm}.Draw(v.canvas, s.at, stackRadiusPx)
	v.targets = append(v.targets, target{box, facts.Subject{Unit: u}})
	v.Reserve(box)
	if s.count > 1 {
		v.drawCount(s.at, s.count)
	}
}

// drawCount writes how many things a symbol stands for, at its lower right.
func (v *Map) drawCount(symbol geom.Vec, count int) {
	words := strconv.Itoa(count)
	corner := symbol.Add(geom.V(1.6*stackRadiusPx, stackRadiusPx))
	box := canvas.Around(corner, v.canvas.Width(theme.Tiny, words)+6, 13)
	v.canvas.Round(box, theme.Corner, theme.Window.Fade(0.92))
	v.canvas.Centred(corner, theme.Tiny, theme.Text, words)
}

// square is a part of the screen, in which things are drawn as one.
type square struct{ column, row int }

func (v *Map) squareOf(p geom.Vec, sidePx float64) square {
	at := p.Scale(v.PxPerM / sidePx) // from the map's corner, so that panning does not regroup anything
	return square{int(math.Floor(at.X)), int(math.Floor(at.Y))}
}

// drawBlipsAfar shows one contact in each square, with the number of enemy who are reported there.
func (v *Map) drawBlipsAfar(frame *event.Frame) {
	type group struct {
		centre
		noticed event.Tick
	}
	var groups []*group
	bySquare := map[square]*group{}
	for _, b := range frame.Blips {
		if b.Kind != event.BlipEnemy {
			continue
		}
		square := v.squareOf(b.Flat(), stackApartPx)
		g := bySquare[square]
		if g == nil {
			g = &group{}
			bySquare[square] = g
			groups = append(groups, g)
		}
		g.centre = g.with(b.Flat())
		g.noticed = max(g.noticed, b.Noticed)
	}

	for _, g := range groups {
		at := v.ToScreen(g.mean())
		v.drawContact(at, event.BlipEnemy, stackRadiusPx-3, frame.Tick-g.noticed)
		v.Reserve(canvas.Around(at, 2*stackRadiusPx, 2*stackRadiusPx))
		v.drawCount(at, g.count)
	}
}

// drawFireAfar draws one line for all the rounds that go the same way.
func (v *Map) drawFireAfar(m Moment) {
	const sameWayPx = 6
	drawn := map[[2]square]bool{}
	for _, e := range m.Facts.Fire.Between(m.Frame.Tick-tracerTicks, m.Frame.Tick) {
		round := e.Body.(*event.Fire)
		shooter := m.Facts.Person(round.Shooter)
		from, to := round.From.Flat(), round.To.Flat()
		way := [2]square{v.squareOf(from, sameWayPx), v.squareOf(to, sameWayPx)}
		if m.shows(shooter) && !drawn[way] {
			drawn[way] = true
			v.canvas.Line(v.ToScreen(from), v.ToScreen(to), 1, theme.Side(shooter.Side).Fade(0.5))
		}
	}
}
