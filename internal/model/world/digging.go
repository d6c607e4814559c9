package world

import (
	"math"
	"slices"

	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// stageDepthsM gives the depth of a fighting position at each stage: a scrape, one to kneel in, and one to stand in.
var stageDepthsM = [...]float64{0.4, 0.85, terrain.FullDepthM}

// CanDig reports whether there is soft ground where someone stands, with no finished fieldwork in it.
func (w *World) CanDig(e *Entity) bool {
	at := e.Pos
	if at.Surface != geom.Ground || at.Berth() != geom.Ashore || w.Map.OnRoad(at.Vec) || w.Map.InDitch(at.Vec) {
		return false
	}
	pit := w.Map.PitAt(at.Vec)
	return w.Map.GrowthAt(at.Vec) != terrain.FeatureMarsh && (pit == nil || pit.DepthM < terrain.FullDepthM)
}

// DigStageS returns how long someone takes over one stage.
func (w *World) DigStageS(e *Entity) float64 {
	if e.Is(catalog.Engineer) {
		return w.Values.DigS / 2
	}
	return w.Values.DigS
}

// Dig finishes the next stage of the fighting position that someone is in, or the first of a new one.
func (w *World) Dig(e *Entity, cause event.ID) {
	pit := terrain.Pit{At: e.Pos.Round(), RadiusM: terrain.OneManPitM, FacingDeg: math.Round(e.Facing.Heading())}
	if begun := w.Map.PitAt(e.Pos.Vec); begun != nil {
		pit = *begun
	}

	stage := slices.IndexFunc(stageDepthsM[:], func(depthM float64) bool { return depthM > pit.DepthM })
	pit.DepthM = stageDepthsM[stage]
	w.Map = w.Map.Dug(pit)

	at := event.Location{Vec3: pit.At.At(w.Map.Height(pit.At)).Round()}
	w.Log.Add(&event.Dig{Entity: e.ID, At: at, Stage: stage + 1, Depth: pit.DepthM}, cause)
	for near := range w.Near(pit.At, pit.RadiusM) {
		if near.IsPerson() && near.Carrier == nil {
			near.Z = w.Map.Z(near.Pos)
			near.Last.Change = w.Now
		}
	}
}
