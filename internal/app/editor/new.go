package editor

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"hotwash/game"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/geom"
	"hotwash/internal/format/luatext"
	"hotwash/internal/model/terrain"
	"hotwash/nav"
)

//go:embed template.lua
var templateText string

var missionTemplate = template.Must(template.New("mission").Parse(templateText))

// blanks holds the values that fill in the template. All but File are Lua source.
type blanks struct {
	File, Title, Map, Start, Target, Defend, Attack string
	// Position is where the enemy is on a map that has no building for him.
	Position string
}

// New writes a small mission that can be played as it stands. If ground is empty, the mission has a small map of its
// own. Otherwise ground is the name of a shipped map, or a map's file in the mission's folder.
func New(path, title, ground string, overwrite bool) error {
	b := blanks{
		File:  strings.Join(strings.Fields(filepath.Base(path)), " "),
		Title: luatext.Quote(title),
		Start: "{ 30, 60 }",
	}
	b.aimAt(`"Farm"`, "Farm")
	if ground != "" {
		if err := b.place(path, ground); err != nil {
			return err
		}
	}
	return atomicfile.Write(path, overwrite, func(w io.Writer) error { return missionTemplate.Execute(w, b) })
}

// aimAt sets the place that the enemy defends and blue must attack, given as Lua and as an order would name it.
func (b *blanks) aimAt(lua, spoken string) {
	b.Target = lua
	b.Defend = luatext.Quote("defend " + spoken)
	b.Attack = luatext.Quote("attack " + spoken)
}

// place puts the enemy in a small building near the middle of a map, and blue's start a few minutes' walk away.
func (b *blanks) place(path, ground string) error {
	name, err := mapName(path, ground)
	if err != nil {
		return err
	}
	b.Map = luatext.Quote(name)
	probe := `mission "New" { map = ` + b.Map + `, blue = { helicopter "?" { over = { 1, 1 } } } }`
	briefing, err := game.Brief(game.Setup{Mission: path, Drafts: texts{path: probe}})
	if err != nil {
		return err
	}
	m := briefing.Scenario().Map
	graph := nav.Build(m)
	house := hideout(m)
	if house == nil {
		return b.placeInTheOpen(graph)
	}

	if name := house.Place.Name; name != "" {
		b.aimAt(luatext.Quote(name), name)
	} else {
		b.aimAt(luatext.Point(house.At.Round()), terrain.Coordinates(house.At))
	}
	b.Start = luatext.Point(startFor(graph, house.Exits[0].Ends[0], terrain.Threat{Building: house}))
	return nil
}

// placeInTheOpen puts the enemy on the largest connected area of dry ground, as near to the middle of the map as
// possible.
func (b *blanks) placeInTheOpen(graph *nav.Graph) error {
	const divisions = 40.0 // the map is sampled on a grid of this many cells a side
	m := graph.Map()
	areaFrom := graph.OpenGround()
	var dry []geom.Pos
	for y := 1.0; y < divisions; y++ {
		for x := 1.0; x < divisions; x++ {
			p := geom.V(math.Round(m.Size.X*x/divisions), math.Round(m.Size.Y*y/divisions)).On(geom.Ground)
			if graph.Free(p) {
				dry = append(dry, p)
			}
		}
	}
	if len(dry) == 0 {
		return errors.New("the map has no dry ground for the template's enemy")
	}
	middle := m.Bounds().Centre()
	at := slices.MinFunc(dry, func(p, q geom.Pos) int {
		return cmp.Or(cmp.Compare(areaFrom(q), areaFrom(p)), cmp.Compare(p.Dist(middle), q.Dist(middle)))
	})

	b.aimAt(`"Position"`, "Position")
	b.Position = luatext.Point(at.Vec)
	b.Start = luatext.Point(startFor(graph, at, terrain.Threat{At: at.Vec}))
	return nil
}

// mapName returns what the mission at a path must call a map, given its file or the name of a shipped one.
func mapName(path, ground string) (string, error) {
	if !strings.HasSuffix(ground, ".lua") {
		return ground, nil
	}
	folder, _ := filepath.Abs(filepath.Dir(path)) // without a working folder, Rel fails
	file, _ := filepath.Abs(ground)
	beside, err := filepath.Rel(folder, file)
	if err != nil || !filepath.IsLocal(beside) || beside == filepath.Base(path) {
		return "", fmt.Errorf("%s: a map must be in its mission's folder, under a name of its own", ground)
	}
	return strings.TrimSuffix(filepath.ToSlash(beside), ".lua"), nil
}

// hideout returns the building that best suits the template's enemy, or nil if none has a door.
func hideout(m *terrain.Map) *terrain.Building {
	const (
		idealRooms = 8
		// Each penalty counts as this many metres of extra distance from the middle of the map.
		roomCost     = 15
		namelessCost = 80
	)
	houses := slices.DeleteFunc(slices.Clone(m.Buildings), func(h *terrain.Building) bool { return len(h.Exits) == 0 })
	if len(houses) == 0 {
		return nil
	}
	costOf := func(h *terrain.Building) float64 {
		cost := h.At.Dist(m.Bounds().Centre()) + roomCost*math.Abs(float64(len(m.RoomsIn(h.Place))-idealRooms))
		if h.Name == "" {
			cost += namelessCost
		}
		return cost
	}
	return slices.MinFunc(houses, func(a, b *terrain.Building) int { return cmp.Compare(costOf(a), costOf(b)) })
}

// startFor chooses blue's start: open ground that has a route to the enemy's door, is about wantedM away from it, and
// is out of the enemy's sight if possible.
func startFor(graph *nav.Graph, door geom.Pos, enemy terrain.Threat) geom.Vec {
	const (
		wantedM    = 300.0
		stepM      = 10.0
		clearanceM = 6.0 // the free space wanted on each side of the start
		eyeHeightM = 1.5
		// Each penalty counts as this many metres of error in the distance.
		blockedCost = 30
		seenCost    = 400
	)
	m := graph.Map()
	best := door.Round()
	bestCost := math.Inf(1)
	near := geom.Box{Min: door.Vec, Max: door.Vec}.Grow(2 * wantedM)
	for y := max(stepM, math.Round(near.Min.Y)); y < min(m.Size.Y-stepM, near.Max.Y); y += stepM {
		for x := max(stepM, math.Round(near.Min.X)); x < min(m.Size.X-stepM, near.Max.X); x += stepM {
			p := geom.V(x, y).On(geom.Ground)
			cost := math.Abs(p.Dist(door.Vec) - wantedM)
			if cost > bestCost || !graph.Connected(door, p) {
				continue
			}
			for deg := 0.0; deg < 360; deg += 90 {
				cost += blockedCost * (1 - graph.Reach(p, p.Along(geom.Dir(deg), clearanceM)))
			}
			cost += seenCost * enemy.Sight(m, m.EyeAt(p, eyeHeightM))
			if cost < bestCost {
				best, bestCost = p.Vec, cost
			}
		}
	}
	return best
}
