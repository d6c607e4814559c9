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
	// drawsNothing has such points go by their coordinates instead.
	drawsNothing bool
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
	if g.drawsNothing {
		g.places[where] = p
		return where
	}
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

var coordinates = regexp.MustCompile(`-?\d+ -?\d+ m\b`)

// speak says where each point is that some words give by its coordinates, as a soldier would.
func (g *gazetteer) speak(words string) string {
	return coordinates.ReplaceAllStringFunc(words, func(name string) string {
		if g.places[name] == nil {
			return name
		}
		return g.ground.Call(g.places[name].At)
	})
}

// locate says after the name of each drawn point, at its first use in some words, where it is.
func (g *gazetteer) locate(words string) string {
	for _, point := range g.drawn {
		if at := regexp.MustCompile(`\b` + point.Name + `\b`).FindStringIndex(words); at != nil {
			words = fmt.Sprintf("%s (%s)%s", words[:at[1]], g.ground.Locate(g.places[point.Name].At), words[at[1]:])
		}
	}
	return words
}
