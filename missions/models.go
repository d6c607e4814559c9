package missions

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/render/modelfile"
	"hotwash/internal/render/skeleton"
	"hotwash/internal/script/sandbox"
)

var modelKinds = []string{string(scenario.BodyModel), string(scenario.MotionModel), string(scenario.VehicleModel), string(scenario.PropModel)}

// maxModelBytes bounds all of a mission's model files together, since its recordings carry them.
const maxModelBytes = 48 << 20

// readModels keeps each model that loads. One that does not is a doubt, and the built-in one stands.
func (l *loader) readModels(s *scenario.Scenario, list sandbox.Fields) {
	type reading struct {
		use  scenario.ModelUse
		file string
	}
	faults, total := map[reading]error{}, 0
	l.each(list, modelKinds, func(e entry) {
		swap := readSwap(s, e)
		files := map[string][]byte{}
		err, tried := faults[reading{swap.Use, swap.File}]
		if !tried {
			_, err = modelfile.Load(swap, func(name string) (data []byte, err error) {
				data, err = l.readBeside(name)
				if total+len(data) > maxModelBytes {
					return nil, fmt.Errorf("a mission's models may take %d MB in all", maxModelBytes>>20)
				}
				files[name] = data
				total += len(data)
				return data, err
			})
		}
		faults[reading{swap.Use, swap.File}] = err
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

func readSwap(s *scenario.Scenario, e entry) scenario.ModelSwap {
	e.Named()
	swap := scenario.ModelSwap{Use: scenario.ModelUse(e.kind), File: path.Clean(strings.ReplaceAll(e.Name, `\`, "/"))}
	switch swap.Use {
	case scenario.BodyModel:
		if e.Has("side") {
			swap.For = e.Word("side", string(event.Blue), string(event.Red), string(event.Civilian))
		}
	case scenario.MotionModel:
		var moves []string
		for move := range skeleton.OurMotions() {
			moves = append(moves, string(move))
		}
		slices.Sort(moves)
		e.Need("as")
		swap.For, swap.StrideM = e.Word("as", moves...), float32(e.Number("stride", 0, 0.1, 10))
	case scenario.VehicleModel:
		e.Need("type")
		swap.For = e.Word("type", modelNames("")...)
	case scenario.PropModel:
		at, _ := location(s.Map, e.Fields, "at")
		swap.At, swap.HeightM = [2]float32{float32(at.At.X), float32(at.At.Y)}, float32(e.Number("height", 0, 0.01, 500))
	}
	swap.TurnDeg = float32(e.Number("facing", 0, -720, 720))
	if e.Has("colour") {
		text := e.Text("colour")
		rgb, err := strconv.ParseUint(strings.TrimPrefix(text, "#"), 16, 24)
		if err != nil || len(text) != len("#RRGGBB") {
			e.Mismatch("colour", `written like "#6B7350"`, e.Get("colour"))
		}
		swap.Colour = uint32(max(1, rgb))
	}
	return swap
}
