package map2d

import (
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

// drawUnits puts a symbol beside each platoon and cell, and close up beside each squad that is on its own.
func (v *Map) drawUnits(m Moment, figures []figure) {
	const apartM = 25.0
	spots := map[*facts.Unit]geom.Polygon{}
	for _, f := range figures {
		for u := f.who.Unit; u != nil && f.Active(); u = u.Above {
			spots[u] = append(spots[u], f.at)
		}
	}
	for _, u := range m.Facts.Units {
		if spots[u] == nil || u.Side == event.Civilian {
			continue
		}
		selected := m.Selected.Unit == u && m.Selected.Person == nil
		isApart := u.Echelon == event.Squad && v.PxPerM >= minPxPerMForSquads &&
			spots[u].Mean().Dist(spots[u.Top()].Mean()) > apartM
		if u.IsTop() || isApart || u.State(m.Frame.Tick).Detached || selected && u.Echelon != event.Company {
			v.drawUnit(u, spots[u], selected)
		}
	}
}

func (v *Map) drawUnit(u *facts.Unit, people geom.Polygon, selected bool) {
	mean := people.Mean()
	at := v.ToScreen(slices.MinFunc(people, func(a, b geom.Vec) int { return int(a.Dist(mean)) - int(b.Dist(mean)) }))
	if !v.Area.Contains(at) {
		return
	}
	r := 9.0
	echelon := u.Echelon
	if !u.IsTop() {
		r = 7
	}
	if len(u.People) == 1 && u.People[0].Role == "commander" {
		echelon = event.Company
	}
	box, found := v.place(at, 14, 3*r+6, 2*r+14, preferAbove)
	if !found {
		box = canvas.Around(at.Add(geom.V(0, -34)), 3*r+6, 2*r+14)
	}
	centre := box.Centre().Add(geom.V(0, 4))
	col := theme.Side(u.Side).Mix(theme.Text, 0.55)
	if selected {
		col = theme.Focus
		v.canvas.Round(box.Inset(-3, -2), theme.Corner, theme.Window.Fade(0.6))
		v.canvas.Outline(box.Inset(-3, -2), theme.Corner, 2, theme.Focus)
	}
	v.drawStaff(at, centre, col)
	theme.Unit{Side: u.Side, Echelon: echelon, Arm: u.Arm}.Draw(v.canvas, centre, r)
	v.targets = append(v.targets, target{box, facts.Subject{Unit: u}})
	v.Label(v.ToMap(centre), 2*r, col, u.Short())
}

// drawStaff joins a symbol to the spot that it stands for. Both are on the screen.
func (v *Map) drawStaff(spot, symbol geom.Vec, col canvas.Colour) {
	v.canvas.Line(spot, symbol, 1, v.Style().Legible(col).Fade(0.7))
}

// How old a report is when its contact starts to fade, and when it becomes only a last known place.
const (
	fadesAfter = 8 * event.Second
	staleAfter = event.Minute
)

// sighting is a group of reported contacts that are alike and close together.
type sighting struct {
	event.Blip
	spots geom.Polygon
}

// drawBlips shows the commander's contacts, with a note on each group's number and age.
func (v *Map) drawBlips(frame *event.Frame, c *catalog.Catalog) {
	const togetherM = 30.0
	var groups []*sighting
	for _, b := range frame.Blips {
		if b.Kind == event.BlipReference || !v.seen(togetherM).Contains(v.decks.Flat(b.Flat())) {
			continue
		}
		v.drawBlip(b, frame.Tick-b.Noticed)
		i := slices.IndexFunc(groups, func(g *sighting) bool {
			return g.Kind == b.Kind && g.Model == b.Model && g.Flat().Within(b.Flat(), togetherM)
		})
		if i < 0 {
			i = len(groups)
			groups = append(groups, &sighting{Blip: b})
		}
		groups[i].spots = append(groups[i].spots, b.Flat())
		groups[i].Noticed = max(groups[i].Noticed, b.Noticed)
	}
	for _, g := range groups {
		age := frame.Tick - g.Noticed
		when := "now"
		at := g.spots.Mean()
		if age >= fadesAfter {
			when = age.Span() + " ago"
		}
		radius := max(10, g.spots.Bounds().Size().Len()*v.PxPerM/2)
		switch {
		case g.Kind == event.BlipEnemy:
			if age >= staleAfter {
				radius += min(30, age.Seconds()/10)
				v.canvas.Dashed(canvas.Circle(v.ToScreen(at), radius), 1, 3, 4, theme.Enemy.Fade(0.6))
			}
			what := fmt.Sprintf("%d enemy", len(g.spots))
			if model := c.Numbered(g.Model); model != nil {
				what = text.Count(len(g.spots), model.Name)
			}
			v.Note(at, radius, theme.Enemy.Mix(theme.Text, 0.45), what+" · "+when)
		case g.Kind == event.BlipHeard:
			v.Note(at, radius, theme.Unknown.Mix(theme.Text, 0.3), "Heard · "+when)
		case g.Kind == event.BlipCivilian && age < staleAfter && len(g.spots) > 2:
			v.Note(at, radius, theme.Text, text.Count(len(g.spots), "civilian"))
		}
	}
}

func (v *Map) drawBlip(b event.Blip, age event.Tick) {
	r := v.figurePx()
	if b.Model != 0 {
		r += 4
	}
	v.drawContact(v.ToScreen(b.Flat()), b.Kind, r, age)
}

// drawContact draws a report of some age, at a point on the screen.
func (v *Map) drawContact(at geom.Vec, kind event.BlipKind, r float64, age event.Tick) {
	c := v.canvas
	fade := 1.0
	if age >= fadesAfter {
		fade = 0.6
	}
	switch {
	case kind == event.BlipCivilian && age < staleAfter:
		c.Polygon(theme.Frame(event.Civilian, at, r*0.9), theme.Civilian.Fade(fade))
	case kind == event.BlipHeard:
		theme.Quatrefoil(c, at, r+3, theme.Unknown.Fade(fade))
	case kind == event.BlipEnemyDown:
		theme.Cross(c, at, theme.Enemy.Fade(0.7))
	case kind == event.BlipEnemy && age >= staleAfter:
		c.Dashed(canvas.Closed(theme.Diamond(at, r+4)), 1.3, 2, 3, theme.Enemy)
	case kind == event.BlipEnemy:
		c.Polygon(theme.Diamond(at, r+4), theme.Window)
		c.Polygon(theme.Diamond(at, r+3), theme.Window.Mix(theme.Enemy, fade))
	}
}
