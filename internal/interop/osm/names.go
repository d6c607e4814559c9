package osm

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/interop/mapfile"
	"hotwash/internal/model/terrain"
)

// nameOf returns an element's name, cleaned so that it can be typed in an order. It uses the English name if the local
// name is missing or in a script that the window cannot draw, and then returns the local name too.
func nameOf(tags map[string]string) (name, local string) {
	const longest = 45
	tidy := func(typed string) string {
		composed := norm.NFC.String(typed)
		runes := []rune(table.Tidy(strings.NewReplacer(`"`, "", "/", " ").Replace(text.Printable(composed))))
		return strings.TrimSpace(string(runes[:min(len(runes), longest)]))
	}
	name = tidy(tags["name"])
	foreign := strings.ContainsFunc(name, func(r rune) bool {
		return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic)
	})
	english := tidy(tags["name:en"])
	if english != "" && (foreign || name == "") {
		return english, name
	}
	return name, ""
}

// addPlaces adds the villages, and the hills that have names.
func (m *Import) addPlaces(all []element) {
	for e := range ofKind(all, terrain.FeatureVillage, terrain.FeatureHill) {
		p := mapfile.Place{At: mapfile.Tenths(m.place(e.Lines[0][0])), RadiusM: villageRadiusM[e.Tags["place"]]}
		p.Name, _ = nameOf(e.Tags)
		switch {
		case !m.bounds().Contains(p.At):
			m.skip(e.kind, e.ID, offTheMap)
		case p.Name == "":
			m.skip(e.kind, e.ID, "its name cannot be typed")
		default:
			m.keep(e.kind)
			m.file.Places = append(m.file.Places, p)
		}
	}
}

// settleNames makes every place's name unique. A second "Main Street" becomes "Main Street 2".
func (m *Import) settleNames() {
	taken := map[string]bool{}
	unique := func(name string, kind terrain.Feature) string {
		if name == "" {
			return ""
		}
		if !strings.ContainsFunc(name, unicode.IsLetter) { // so that it is not taken for coordinates
			name = text.Capital(string(kind)) + " " + name
		}
		free := name
		for n := 2; taken[text.Key(free)]; n++ {
			free = fmt.Sprint(name, " ", n)
		}
		taken[text.Key(free)] = true
		return free
	}

	for i := range m.file.Places {
		p := &m.file.Places[i]
		p.Name = unique(p.Name, terrain.FeatureVillage)
	}
	for i := range m.file.Buildings {
		b := &m.file.Buildings[i]
		b.Name = unique(b.Name, terrain.FeatureBuilding)
	}
	for _, pieces := range m.namesakes() {
		name := unique(pieces[0].Name, pieces[0].Feature)
		for _, piece := range pieces {
			piece.Name = name
		}
	}
}

// namesakes groups the shapes that are pieces of one thing. Such shapes have the same kind and name, and each is close
// to another in its group.
func (m *Import) namesakes() (groups [][]*mapfile.Shape) {
	const closeM = 100
	var left []*mapfile.Shape
	for i := range m.file.Shapes {
		if m.file.Shapes[i].Name != "" {
			left = append(left, &m.file.Shapes[i])
		}
	}
	for len(left) > 0 {
		group := []*mapfile.Shape{left[0]}
		left = left[1:]
		for i := 0; i < len(group); i++ {
			member := group[i]
			near := geom.Path(member.Points).Bounds().Grow(closeM)
			left = slices.DeleteFunc(left, func(s *mapfile.Shape) bool {
				isNamesake := s.Feature == member.Feature && s.Name == member.Name
				belongs := isNamesake && near.Overlaps(geom.Path(s.Points).Bounds())
				if belongs {
					group = append(group, s)
				}
				return belongs
			})
		}
		groups = append(groups, group)
	}
	return groups
}
