package missions

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/render/modelfile"
	"hotwash/internal/render/skeleton"
	"hotwash/internal/script/sandbox"
)

var modelKinds = []string{
	string(scenario.BodyModel),
	string(scenario.MotionModel),
	string(scenario.VehicleModel),
	string(scenario.PropModel),
}

// maxModelBytes bounds all of a mission's model files together, since its recordings carry them.
const maxModelBytes = 48 << 20

// modelReader loads each of a mission's model files once for each use.
type modelReader struct {
	loader *loader
	faults map[modelUse]error
	bytes  int
}

type modelUse struct {
	use  scenario.ModelUse
	file string
}

// readModels keeps each model that loads. A model that fails to load gives a warning, and the built-in model is used in
// its place. A prop that fails is left out.
func (l *loader) readModels(s *scenario.Scenario, list sandbox.Fields) {
	r := &modelReader{loader: l, faults: map[modelUse]error{}}
	l.each(list, modelKinds, func(e entry) {
		swap := readSwap(s, e)
		files, err := r.load(swap)
		if err != nil {
			instead := "the built-in one is used"
			if swap.Use == scenario.PropModel {
				instead = "it is left out"
			}
			s.Doubt(e.Origin(), "%v; %s", err, instead)
			return
		}

		s.Models.Swaps = append(s.Models.Swaps, swap)
		if s.Models.Files == nil {
			s.Models.Files = map[string][]byte{}
		}
		maps.Copy(s.Models.Files, files)
	})
}

// load tries to load a model, and returns the files that it is made of. For a model that was tried before, it returns
// only the earlier error, if any.
func (r *modelReader) load(swap scenario.ModelSwap) (map[string][]byte, error) {
	use := modelUse{swap.Use, swap.File}
	if err, tried := r.faults[use]; tried {
		return nil, err
	}

	files := map[string][]byte{}
	_, err := modelfile.Load(swap, func(name string) ([]byte, error) {
		data, err := r.loader.readBeside(name)
		if r.bytes+len(data) > maxModelBytes {
			return nil, fmt.Errorf("a mission's models may take %d MB in all", maxModelBytes>>20)
		}
		files[name] = data
		r.bytes += len(data)
		return data, err
	})
	r.faults[use] = err
	return files, err
}

func readSwap(s *scenario.Scenario, e entry) scenario.ModelSwap {
	e.Named()
	swap := scenario.ModelSwap{Use: scenario.ModelUse(e.kind), File: path.Clean(strings.ReplaceAll(e.Name, `\`, "/"))}
	switch swap.Use {
	case scenario.BodyModel:
		if e.Has("side") {
			swap.For = e.Word("side", string(event.Blue), string(event.Red), string(event.Civilian))
		}
	case scenario.MotionModel:
		e.Need("as")
		swap.For = e.Word("as", motionNames()...)
		swap.StrideM = float32(e.Number("stride", 0, 0.1, 10))
	case scenario.VehicleModel:
		e.Need("type")
		swap.For = readPlatform(s, e.Fields, catalog.GroundVehicle, catalog.Helicopter).Name
	case scenario.PropModel:
		place, _ := location(s.Map, e.Fields, "at")
		swap.At = [2]float32{float32(place.At.X), float32(place.At.Y)}
		swap.HeightM = float32(e.Number("height", 0, 0.01, 500))
	}

	swap.TurnDeg = float32(readDegrees(e.Fields, "facing", 0))
	if e.Has("colour") {
		swap.Colour = readColour(e.Fields)
	}
	return swap
}

func motionNames() []string {
	var names []string
	for move := range skeleton.OurMotions() {
		names = append(names, string(move))
	}
	slices.Sort(names)
	return names
}

// readColour reads a colour that is written like "#6B7350". Zero means no colour, so black is returned as 1.
func readColour(f sandbox.Fields) uint32 {
	typed := f.Text("colour")
	rgb, err := strconv.ParseUint(strings.TrimPrefix(typed, "#"), 16, 24)
	if err != nil || len(typed) != len("#RRGGBB") {
		f.Mismatch("colour", `written like "#6B7350"`, f.Get("colour"))
	}
	return uint32(max(1, rgb))
}
