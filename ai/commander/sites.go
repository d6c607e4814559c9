package commander

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hotwash/internal/model/order"
	"hotwash/internal/model/terrain"
)

// gazetteer gives every place that a scheme may use a name that an order can hold.
type gazetteer struct {
	ground *terrain.Map
	places map[string]*terrain.Place
	// drawn holds the points that are not on the map, and so must be drawn in a plan that uses them.
	drawn []order.Graphic
}

// ofPlace returns the name of one of the map's places. One that has none is drawn, and called by what it is for.
func (g *gazetteer) ofPlace(p *terrain.Place, purpose string) string {
	if p.Name == "" {
		return g.draw(p, purpose)
	}
	g.places[p.Name] = p
	return p.Name
}

func (g *gazetteer) ofSpot(s spot, purpose string) string {
	if s.named != nil {
		return g.ofPlace(s.named, purpose)
	}
	return g.draw(terrain.Point(s.at, ""), purpose)
}

// draw numbers a new point, unless one has been drawn there for the same purpose.
func (g *gazetteer) draw(p *terrain.Place, purpose string) string {
	where := terrain.Coordinates(p.At.Vec) + " m"
	for _, old := range g.drawn {
		if old.Where == where && strings.HasPrefix(old.Name, purpose) {
			return old.Name
		}
	}

	for n := 1; ; n++ {
		name := fmt.Sprint(purpose, " ", n)
		if g.places[name] == nil && g.ground.Named(name) == nil {
			g.places[name] = p
			g.drawn = append(g.drawn, order.Graphic{Name: name, Kind: string(terrain.Checkpoint), Where: where})
			return name
		}
	}
}

// graphicsFor lists the drawn points that some orders name.
func (g *gazetteer) graphicsFor(rows []order.Row) []order.Graphic {
	var cells []string
	for _, row := range rows {
		cells = append(cells, row.Cells...)
	}
	words := strings.Join(cells, "\n")
	return slices.DeleteFunc(slices.Clone(g.drawn), func(point order.Graphic) bool {
		return !regexp.MustCompile(`\b` + point.Name + `\b`).MatchString(words)
	})
}
