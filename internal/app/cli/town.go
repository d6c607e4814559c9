package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/paulmach/orb"
	"github.com/spf13/cobra"

	"hotwash/game"
	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/text"
	"hotwash/internal/format/elevation"
	"hotwash/internal/format/osmfile"
	"hotwash/internal/format/table"
	"hotwash/internal/interop/osm"
)

func (a *app) maps() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "import FILE --out MAP.lua",
		Short:   "Make a map of OpenStreetMap data: .osm, .osm.pbf or GeoJSON",
		Args:    takes(1, 1, "a file of map data"),
		Example: "  hotwash map import monaco.osm.pbf --elevation N43E007.hgt.zip --bbox 7.42,43.729,7.428,43.733 --out rock.lua",
	}
	flags := cmd.Flags()
	out := flags.String("out", "", "the map's Lua `FILE` to write")
	heights := flags.String("elevation", "", "a `FILE` of heights: .hgt, zipped or not, or .asc")
	box := flags.String(
		"bbox",
		"",
		"the part to keep, in degrees: `WEST,SOUTH,EAST,NORTH` (default: all of the buildings)",
	)
	name := flags.String("name", "", "the map's `NAME` (default: that of its file)")
	asJSON := jsonFlag(cmd)
	force := forceFlag(cmd)
	cmd.RunE = a.brisk(func(args []string) (err error) {
		o := osm.Options{Name: cmp.Or(table.Tidy(*name), titleOf(*out))}
		if *out == "" {
			return usageError{errors.New("--out is needed")}
		}
		if *box != "" {
			o.Box, err = parseBox(*box)
			if err != nil {
				return usageError{err}
			}
		}
		made, err := importTown(args[0], *heights, o)
		if err == nil {
			err = atomicfile.Write(*out, *force, made.Write)
		}
		if err != nil {
			return err
		}
		verdict := game.Check(game.Setup{Mission: *out}, "")
		if len(verdict.Errors) > 0 {
			a.warn(fmt.Sprintf("%s; cut a smaller part with --bbox", verdict.Errors[0]))
		}
		return result(a, *asJSON, made.Account, made.String())
	})
	parent := group(&cobra.Command{Use: "map", Short: "Make maps", Example: cmd.Example})
	parent.AddCommand(cmd)
	return parent
}

// titleOf makes "Old Town" of "maps/old-town.lua".
func titleOf(path string) string {
	words := strings.FieldsFunc(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), func(r rune) bool {
		return strings.ContainsRune("-_ ", r)
	})
	for i := range words {
		words[i] = text.Capital(words[i])
	}
	return strings.Join(words, " ")
}

func parseBox(typed string) (*orb.Bound, error) {
	var n []float64
	for part := range strings.SplitSeq(typed, ",") {
		deg, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err == nil && math.Abs(deg) <= 180 {
			n = append(n, deg)
		}
	}
	if len(n) != 4 || strings.Count(typed, ",") != 3 || n[0] >= n[2] || n[1] >= n[3] {
		return nil, fmt.Errorf(
			"--bbox must be four numbers of degrees, WEST,SOUTH,EAST,NORTH, not %s",
			text.Quote(typed),
		)
	}
	return &orb.Bound{Min: orb.Point{n[0], n[1]}, Max: orb.Point{n[2], n[3]}}, nil
}

func importTown(path, heights string, o osm.Options) (*osm.Town, error) {
	var features []osmfile.Feature
	err := withFile(path, func(r io.Reader) (err error) {
		features, err = osmfile.Read(path, r)
		return err
	})
	if err == nil && heights != "" {
		err = withFile(heights, func(r io.Reader) error {
			data, err := io.ReadAll(io.LimitReader(r, elevation.MaxBytes+1))
			if err == nil {
				o.Heights, err = elevation.Read(heights, data)
			}
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	made, err := osm.Make(features, o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return made, nil
}

func withFile(path string, read func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(read(file), file.Close())
}
