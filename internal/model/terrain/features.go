package terrain

import (
	"fmt"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
)

// Feature is a kind of thing on the map. Most are also the name of the Lua function that makes one.
type Feature string

// The features.
const (
	FeatureStream  Feature = "stream"
	FeatureDitch   Feature = "ditch"
	FeatureHedge   Feature = "hedge"
	FeatureFence   Feature = "fence"
	FeatureBank    Feature = "bank"
	FeatureCliff   Feature = "cliff"
	FeatureRailway Feature = "railway"
	FeatureTrench  Feature = "trench"

	FeatureCrops Feature = "crops"
	FeatureScrub Feature = "scrub"
	FeatureMarsh Feature = "marsh"
	FeatureTrees Feature = "trees"
	FeatureWater Feature = "water"

	FeatureBunker           Feature = "bunker"
	FeatureFightingPosition Feature = "fighting_position"
	FeatureWire             Feature = "wire"
	FeatureMinefield        Feature = "minefield"

	FeatureRoad     Feature = "road"
	FeatureGate     Feature = "gate"
	FeatureWall     Feature = "wall"
	FeatureBuilding Feature = "building"
	FeatureHill     Feature = "hill"
	FeatureVillage  Feature = "village"
)

// LineFeatures lists the features that a Line can be, and PatchFeatures those that a Patch can be.
var (
	LineFeatures = []Feature{
		FeatureStream, FeatureDitch, FeatureHedge, FeatureFence, FeatureBank, FeatureCliff, FeatureRailway,
		FeatureTrench,
	}
	PatchFeatures = []Feature{FeatureCrops, FeatureScrub, FeatureMarsh}
)

// Mobility is a means of moving over the ground: on foot, on wheels or on tracks.
type Mobility uint8

// The mobilities, followed by their count.
const (
	Feet Mobility = iota
	Wheels
	Tracks
	mobilities
)

// Traits is what a feature does to sight, to bullets and to movement.
type Traits struct {
	// WidthM and HeightM are the default width and height of a line. For vegetation, HeightM is how tall it grows.
	WidthM, HeightM float64
	// Sunken is set if the height is a depth, and Raised if it is earth that can be walked over.
	Sunken, Raised bool
	// Hides is set for a line that stops sight, and Shields for anything that stops bullets.
	Hides, Shields bool
	// SeenThroughM is how far anyone can see through what grows on a patch.
	SeenThroughM float64
	// Going gives, for each mobility, its speed here as a share of its speed on open ground. Zero means impassable.
	Going [mobilities]float64
}

// goingByMobility is the type of Traits.Going.
type goingByMobility = [mobilities]float64

// traits holds each feature's traits. A feature with no Going is impassable.
var traits = map[Feature]*Traits{
	FeatureStream: {
		WidthM:  3,
		HeightM: 0.7,
		Sunken:  true,
		Shields: true,
		Going:   goingByMobility{Feet: 0.2, Wheels: 0.2, Tracks: 0.4},
	},
	FeatureDitch: {
		WidthM:  3,
		HeightM: 1.3,
		Sunken:  true,
		Shields: true,
		Going:   goingByMobility{Feet: 0.7, Wheels: 0, Tracks: 0.3},
	},
	FeatureTrench: {
		WidthM:  2.6,
		HeightM: 1.3,
		Sunken:  true,
		Shields: true,
		Going:   goingByMobility{Feet: 0.8, Wheels: 0, Tracks: 0.3},
	},
	FeatureHedge: {WidthM: 2, HeightM: 2, Hides: true, Going: goingByMobility{Feet: 0.12, Wheels: 0, Tracks: 0.3}},
	FeatureFence: {WidthM: 1.5, HeightM: 1.2, Going: goingByMobility{Feet: 0.15, Wheels: 0, Tracks: 0.7}},
	FeatureBank: {
		WidthM:  4,
		HeightM: 1.3,
		Raised:  true,
		Hides:   true,
		Shields: true,
		Going:   goingByMobility{Feet: 0.5, Wheels: 0, Tracks: 0.3},
	},
	FeatureCliff: {WidthM: 4, HeightM: 8},
	FeatureRailway: {
		WidthM:  5,
		HeightM: 0.5,
		Raised:  true,
		Hides:   true,
		Shields: true,
		Going:   goingByMobility{Feet: 0.8, Wheels: 0.3, Tracks: 0.6},
	},

	FeatureCrops: {HeightM: 1.2, SeenThroughM: 4, Going: goingByMobility{Feet: 0.85, Wheels: 0.7, Tracks: 0.9}},
	FeatureScrub: {HeightM: 1.8, SeenThroughM: 15, Going: goingByMobility{Feet: 0.6, Wheels: 0.3, Tracks: 0.6}},
	FeatureMarsh: {HeightM: 0.7, SeenThroughM: 8, Going: goingByMobility{Feet: 0.4, Wheels: 0, Tracks: 0.25}},
	FeatureTrees: {
		HeightM:      CanopyM,
		SeenThroughM: 35,
		Shields:      true,
		Going:        goingByMobility{Feet: 0.75, Wheels: 0, Tracks: 0},
	},
	FeatureWater: {},

	FeatureRoad:             {WidthM: 5, Going: goingByMobility{Feet: 1, Wheels: 1, Tracks: 1}},
	FeatureGate:             {WidthM: 5, Going: goingByMobility{Feet: 1, Wheels: 1, Tracks: 1}},
	FeatureWall:             {HeightM: 2, Hides: true, Shields: true},
	FeatureBunker:           {Shields: true},
	FeatureFightingPosition: {Shields: true},
	FeatureWire:             {WidthM: 3, HeightM: 1},
	FeatureBuilding:         {Shields: true},
	FeatureHill:             {Shields: true},
}

// CanopyM is the height of trees.
const CanopyM = 12.0

// Traits returns what the feature does.
func (f Feature) Traits() Traits {
	if t := traits[f]; t != nil {
		return *t
	}
	return Traits{}
}

// Line is a stream, a ditch, a hedge, a fence, a bank, a cliff, a railway or a trench. A road that crosses one
// makes a gap in it.
type Line struct {
	Feature Feature   `json:"feature"`
	Path    geom.Path `json:"path"`
	Width   float64   `json:"width"`
	// Height is a depth for a stream or a ditch. A cliff falls by this much toward the right of its path.
	Height float64 `json:"height"`
	// Gates are points on it at which people and vehicles pass as they would by a road.
	Gates []geom.Vec `json:"gates,omitempty"`
}

// NewLine returns a line of the usual width and height.
func NewLine(f Feature, path geom.Path) Line {
	return Line{Feature: f, Path: path, Width: f.Traits().WidthM, Height: f.Traits().HeightM}
}

func (l Line) wellFormed() bool {
	const widestM = 200
	return slices.Contains(LineFeatures, l.Feature) && len(l.Path) >= 2 && l.Width > 0 && l.Width <= widestM
}

// Patch is an area of crops, scrub or marsh.
type Patch struct {
	Feature Feature      `json:"feature"`
	Outline geom.Polygon `json:"outline"`
}

func (p Patch) wellFormed() bool {
	return slices.Contains(PatchFeatures, p.Feature) && !isDegenerate(p.Outline)
}

// Leg is a short, straight piece of a line, a wall or a road. A gate is a leg too, which runs across its line.
type Leg struct {
	geom.Segment
	Feature Feature
	// Traits has the leg's own width and height.
	*Traits
}

// Holds reports whether a point is within the leg's width.
func (l *Leg) Holds(p geom.Vec) bool { return l.Nearest(p).Within(p, geom.Mul(0.5, l.WidthM)) }

// Area is a patch, a wood or a body of water.
type Area struct {
	Patch
	Bounds geom.Box
}

// Gap is where a road or a gate passes through a line.
type Gap struct {
	At geom.Vec
	// In is the feature of the line that the gap is in.
	In Feature
}

// AsShelter describes the position of someone whom the feature shields or hides, such as "behind the hedge".
func (f Feature) AsShelter() string {
	switch f {
	case FeatureHill:
		return "behind the crest"
	case FeatureStream:
		return "in the stream bed"
	case FeatureFightingPosition:
		return "in a fighting position"
	case FeatureDitch, FeatureTrench, FeatureBunker, FeatureTrees, FeatureCrops, FeatureScrub, FeatureMarsh:
		return "in the " + string(f)
	default:
		return "behind the " + string(f)
	}
}

// IsArea reports whether the feature has an outline.
func (f Feature) IsArea() bool {
	return f == FeatureTrees || f == FeatureWater || f == FeatureMinefield || slices.Contains(PatchFeatures, f)
}

// Counted returns a number with the feature's noun, such as "3 hedges".
func (f Feature) Counted(n int) string {
	nouns := map[Feature][2]string{
		FeatureDitch:  {"ditch", "ditches"},
		FeatureTrench: {"trench", "trenches"},
		FeatureMarsh:  {"marsh", "marshes"},
		FeatureCrops:  {"field of crops", "fields of crops"},
		FeatureScrub:  {"patch of scrub", "patches of scrub"},
		FeatureTrees:  {"wood", "woods"},
	}
	noun, isIrregular := nouns[f]
	switch {
	case !isIrregular:
		return text.Count(n, string(f))
	case n == 1:
		return "1 " + noun[0]
	default:
		return fmt.Sprint(n, " ", noun[1])
	}
}
