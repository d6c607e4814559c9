package osm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/internal/base/text"
	"hotwash/internal/interop/mapfile"
	"hotwash/internal/model/terrain"
)

// Account reports which elements of the source data an import kept, and which it skipped.
type Account struct {
	// Features counts the source's elements that were kept, by the kind of thing that each became.
	Features map[terrain.Feature]int `json:"features"`
	// Skips lists the elements that were not kept, grouped by kind and reason.
	Skips []Skip `json:"skips"`
	// Skipped counts the buildings that were not kept.
	Skipped   int `json:"skipped"`
	Buildings int `json:"buildings"`
	// Roads, Walls, Waters and Woods count the map's entries. An element that leaves the map and comes back makes two
	// entries.
	Roads  int `json:"roads"`
	Walls  int `json:"walls"`
	Waters int `json:"waters"`
	Woods  int `json:"woods"`
	// Voids counts the map's heights that had no source data, and were filled in from their neighbours.
	Voids int `json:"voids"`
	// Size is the map's width and height in metres.
	Size  [2]float64 `json:"size"`
	Notes []string   `json:"notes"`
}

// Skip lists the elements of one kind that were left out for one reason.
type Skip struct {
	Kind   terrain.Feature `json:"kind"`
	Reason string          `json:"reason"`
	IDs    []string        `json:"ids"`
}

// The reasons that more than one kind of element can have.
const (
	offTheMap   = "it is outside the map"
	incomplete  = "the file lacks some of its outline"
	underground = "it is underground"
)

func newAccount() Account {
	return Account{Features: map[terrain.Feature]int{}, Skips: []Skip{}, Notes: []string{}}
}

func (a *Account) keep(kind terrain.Feature) { a.Features[kind]++ }

func (a *Account) skip(kind terrain.Feature, id, reason string) {
	i := slices.IndexFunc(a.Skips, func(s Skip) bool { return s.Kind == kind && s.Reason == reason })
	if i < 0 {
		i = len(a.Skips)
		a.Skips = append(a.Skips, Skip{Kind: kind, Reason: reason})
	}
	a.Skips[i].IDs = append(a.Skips[i].IDs, id)
	if kind == terrain.FeatureBuilding {
		a.Skipped++
	}
}

func (a *Account) note(format string, args ...any) {
	a.Notes = append(a.Notes, fmt.Sprintf(format, args...))
}

// sumUp fills in the account's totals from the finished map, and sorts the skips with the largest group first.
func (a *Account) sumUp(file *mapfile.Map) {
	entries := map[terrain.Feature]int{}
	for _, shape := range file.Shapes {
		entries[shape.Feature]++
	}
	a.Buildings = a.Features[terrain.FeatureBuilding]
	a.Roads = entries[terrain.FeatureRoad]
	a.Walls = entries[terrain.FeatureWall]
	a.Waters = entries[terrain.FeatureWater]
	a.Woods = entries[terrain.FeatureTrees]
	a.Size = [2]float64{file.Size.X, file.Size.Y}
	slices.SortStableFunc(a.Skips, func(a, b Skip) int { return cmp.Compare(len(b.IDs), len(a.IDs)) })
}

// String returns the account as sentences for the user.
func (a Account) String() string {
	var words strings.Builder
	words.WriteString(mapfile.Summary{Size: a.Size, Features: a.Features}.String())
	outside := 0
	for _, s := range a.Skips {
		if s.Reason == offTheMap {
			outside += len(s.IDs)
		} else {
			fmt.Fprintf(&words, "Skipped %s: %s (%s).\n", s.Kind.Counted(len(s.IDs)), s.Reason, firstFew(s.IDs))
		}
	}
	if outside > 0 {
		fmt.Fprintf(&words, "Skipped %s outside the map.\n", text.Count(outside, "thing"))
	}
	for _, note := range a.Notes {
		fmt.Fprintln(&words, note)
	}
	return words.String()
}

func firstFew(ids []string) string {
	const most = 3
	named := slices.Clone(ids[:min(most, len(ids))])
	if len(ids) > most {
		named = append(named, fmt.Sprint(len(ids)-most, " more"))
	}
	return text.List(named, "and")
}
