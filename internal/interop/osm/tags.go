package osm

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/base/geom"
	"hotwash/internal/format/osmfile"
	"hotwash/internal/model/terrain"
)

// These kinds of element do not become features of a map, but the importer uses or counts them.
const (
	kindPart      terrain.Feature = "building part"
	kindCoastline terrain.Feature = "coastline"
	kindOther     terrain.Feature = "other thing"
)

// element is one feature of the OpenStreetMap file, with what it stands for on a map.
type element struct {
	osmfile.Feature
	meaning
}

// meaning is what a tag stands for on a map. A size of zero means the default for the kind.
type meaning struct {
	kind            terrain.Feature
	widthM, heightM float64
	// strip is set for an area that the data gives only as its centre line.
	strip bool
}

func road(widthM float64) meaning { return meaning{kind: terrain.FeatureRoad, widthM: widthM} }

// meanings maps each key=value tag that makes a line or an area to its meaning.
var meanings = map[string]meaning{
	"highway=motorway":       road(12),
	"highway=trunk":          road(10),
	"highway=primary":        road(9),
	"highway=secondary":      road(8),
	"highway=tertiary":       road(7),
	"highway=residential":    road(5.5),
	"highway=unclassified":   road(5),
	"highway=living_street":  road(5),
	"highway=road":           road(5),
	"highway=busway":         road(6),
	"highway=motorway_link":  road(5),
	"highway=trunk_link":     road(5),
	"highway=primary_link":   road(5),
	"highway=secondary_link": road(5),
	"highway=tertiary_link":  road(5),
	"highway=pedestrian":     road(4),
	"highway=service":        road(3.5),
	"highway=track":          road(3),
	"highway=footway":        road(2),
	"highway=path":           road(2),
	"highway=cycleway":       road(2),
	"highway=bridleway":      road(2),
	"highway=steps":          road(2),

	"railway=rail":         {kind: terrain.FeatureRailway},
	"railway=light_rail":   {kind: terrain.FeatureRailway},
	"railway=narrow_gauge": {kind: terrain.FeatureRailway},
	"railway=preserved":    {kind: terrain.FeatureRailway},
	"railway=disused":      {kind: terrain.FeatureRailway},

	"waterway=river":         {kind: terrain.FeatureWater, widthM: 8, strip: true},
	"waterway=canal":         {kind: terrain.FeatureWater, widthM: 8, strip: true},
	"waterway=riverbank":     {kind: terrain.FeatureWater},
	"waterway=dock":          {kind: terrain.FeatureWater},
	"waterway=stream":        {kind: terrain.FeatureStream},
	"waterway=tidal_channel": {kind: terrain.FeatureStream},
	"waterway=ditch":         {kind: terrain.FeatureDitch},
	"waterway=drain":         {kind: terrain.FeatureDitch},

	"barrier=wall":           {kind: terrain.FeatureWall, heightM: 2},
	"barrier=city_wall":      {kind: terrain.FeatureWall, heightM: 6},
	"barrier=retaining_wall": {kind: terrain.FeatureWall, heightM: 1},
	"barrier=fence":          {kind: terrain.FeatureFence},
	"barrier=wire_fence":     {kind: terrain.FeatureFence},
	"barrier=guard_rail":     {kind: terrain.FeatureFence, heightM: 0.8},
	"barrier=hedge":          {kind: terrain.FeatureHedge},
	"barrier=hedge_bank":     {kind: terrain.FeatureHedge, heightM: 3},
	"barrier=ditch":          {kind: terrain.FeatureDitch},

	"man_made=embankment": {kind: terrain.FeatureBank},
	"man_made=dyke":       {kind: terrain.FeatureBank, heightM: 2},
	"embankment=yes":      {kind: terrain.FeatureBank},

	"natural=coastline":  {kind: kindCoastline},
	"natural=water":      {kind: terrain.FeatureWater},
	"natural=wood":       {kind: terrain.FeatureTrees},
	"natural=tree_row":   {kind: terrain.FeatureTrees, widthM: 5, strip: true},
	"natural=scrub":      {kind: terrain.FeatureScrub},
	"natural=heath":      {kind: terrain.FeatureScrub},
	"natural=wetland":    {kind: terrain.FeatureMarsh},
	"natural=marsh":      {kind: terrain.FeatureMarsh},
	"natural=mud":        {kind: terrain.FeatureMarsh},
	"natural=cliff":      {kind: terrain.FeatureCliff},
	"natural=earth_bank": {kind: terrain.FeatureBank},
	"natural=gully":      {kind: terrain.FeatureDitch},

	"landuse=forest":    {kind: terrain.FeatureTrees},
	"landuse=orchard":   {kind: terrain.FeatureTrees},
	"landuse=farmland":  {kind: terrain.FeatureCrops},
	"landuse=farm":      {kind: terrain.FeatureCrops},
	"landuse=vineyard":  {kind: terrain.FeatureScrub},
	"landuse=reservoir": {kind: terrain.FeatureWater},
	"landuse=basin":     {kind: terrain.FeatureWater},
}

// mainKeys lists the tag keys that say what a line or an area is, in order of precedence.
var mainKeys = []string{"highway", "railway", "waterway", "natural", "landuse", "barrier", "man_made", "embankment"}

// classify pairs each of a file's features with its meaning.
func classify(features []osmfile.Feature) (all []element) {
	for _, f := range features {
		e := element{f, meaningOf(f)}
		all = append(all, e)

		// The outline of a wood or a field may be its fence too.
		edge, isFenced := meanings["barrier="+f.Tags["barrier"]]
		if isFenced && e.kind.IsArea() {
			all = append(all, element{f, edge})
		}
	}
	return all
}

func meaningOf(f osmfile.Feature) meaning {
	if len(f.Lines) == 1 && len(f.Lines[0]) == 1 {
		return meaningOfPoint(f.Tags)
	}
	if isSet(f.Tags["building"]) {
		return meaning{kind: terrain.FeatureBuilding}
	}
	if isSet(f.Tags["building:part"]) {
		return meaning{kind: kindPart}
	}
	for _, key := range mainKeys {
		if m, known := meanings[key+"="+f.Tags[key]]; known {
			return m
		}
	}
	return meaning{kind: kindOther}
}

// villageRadiusM gives the size of each sort of settlement that is a place.
var villageRadiusM = map[string]float64{
	"town":              600,
	"suburb":            400,
	"quarter":           300,
	"village":           250,
	"neighbourhood":     200,
	"hamlet":            120,
	"isolated_dwelling": 50,
	"farm":              50,
}

func meaningOfPoint(tags map[string]string) meaning {
	switch {
	case isSet(tags["barrier"]) || tags["entrance"] != "":
		return meaning{kind: terrain.FeatureGate}
	case tags["name"] != "" && villageRadiusM[tags["place"]] > 0:
		return meaning{kind: terrain.FeatureVillage}
	case tags["name"] != "" && tagged(tags, "natural", "peak", "hill"):
		return meaning{kind: terrain.FeatureHill}
	default:
		return meaning{kind: kindOther}
	}
}

// ofKind yields the elements of some kinds.
func ofKind(all []element, kinds ...terrain.Feature) iter.Seq[element] {
	return func(yield func(element) bool) {
		for _, e := range all {
			if slices.Contains(kinds, e.kind) && !yield(e) {
				return
			}
		}
	}
}

// accountForTheRest records as skipped the elements that a map has no feature for, grouped by their main tag key.
func (m *Import) accountForTheRest(all []element) {
	keys := slices.Concat(mainKeys, []string{"building", "leisure", "amenity", "power", "place", "boundary"})
	for e := range ofKind(all, kindOther) {
		reason := "a map has no feature for it"
		if i := slices.IndexFunc(keys, func(key string) bool { return e.Tags[key] != "" }); i >= 0 {
			reason = "a map has no feature for its " + keys[i] + " tag"
		}
		if !m.touches(e) {
			reason = offTheMap
		}
		m.skip(kindOther, e.ID, reason)
	}
}

// isSet reports whether a tag says yes. Exports from a GIS write null for a tag that is not there.
func isSet(value string) bool { return value != "" && value != "no" && value != "null" }

// tagged reports whether a key has one of some values.
func tagged(tags map[string]string, key string, values ...string) bool {
	return slices.Contains(values, tags[key])
}

func isPassage(tags map[string]string) bool { return tags["tunnel"] == "building_passage" }

func isBuried(tags map[string]string) bool {
	inTunnel := isSet(tags["tunnel"]) && !isPassage(tags)
	return inTunnel || tags["location"] == "underground" || tags["indoor"] == "yes"
}

var measure = regexp.MustCompile(`^\s*(\d+(?:[.,]\d+)?)\s*(?:(ft|feet|')\s*(\d+)?)?`)

// number parses a tag such as "12", "12.5 m" or `40'6"`, and converts feet to metres. It returns zero if the tag is not
// a number.
func number(tag string) float64 {
	const footM = 0.3048
	m := measure.FindStringSubmatch(tag)
	if m == nil {
		return 0
	}
	n, _ := strconv.ParseFloat(strings.Replace(m[1], ",", ".", 1), 64) // the pattern matched only a number
	if m[2] == "" {
		return n
	}
	inches, _ := strconv.ParseFloat(m[3], 64) // zero if the tag gives no inches
	return (n + inches/12) * footM
}

// taggedMetres returns a tag's length in metres, or the default length if the tag has none. It clamps the length to a
// range and rounds it to a tenth. With neither a tag nor a default, it returns zero.
func taggedMetres(tag string, usual, least, most float64) float64 {
	metres := cmp.Or(number(tag), usual)
	if metres == 0 {
		return 0
	}
	return geom.Round(geom.Clamp(metres, least, most), 1)
}
