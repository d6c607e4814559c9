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

	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/text"
	"hotwash/internal/format/elevation"
	"hotwash/internal/format/osmfile"
	"hotwash/internal/format/table"
	"hotwash/internal/interop/mapgen"
	"hotwash/internal/interop/osm"
	"hotwash/missions"
)

func (a *app) maps() *cobra.Command {
	importer, generator := a.importMap(), a.generateMap()
	parent := group(&cobra.Command{
		Use:     "map",
		Short:   "Make maps",
		Example: generator.Example + "\n" + importer.Example,
	})
	parent.AddCommand(importer, generator)
	return parent
}

func (a *app) importMap() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "import FILE --out MAP.lua",
		Short:   "Make a map of OpenStreetMap data: XML, PBF, Overpass's JSON or GeoJSON, gzipped or not",
		Args:    takes(1, 1, "a file of map data"),
		Example: "  hotwash map import monaco.osm.pbf --elevation N43E007.hgt.zip --bbox 7.42,43.729,7.428,43.733 --out rock.lua",
	}
	flags := cmd.Flags()
	out := flags.String("out", "", "the map's Lua `FILE` to write")
	heights := flags.StringArray(
		"elevation",
		nil,
		"a `FILE` of heights: .hgt, GeoTIFF, DTED or .asc; give it once for each tile",
	)
	box := flags.String(
		"bbox",
		"",
		"the part to keep, in degrees: `WEST,SOUTH,EAST,NORTH` (default: the area that was downloaded)",
	)
	name := flags.String("name", "", "the map's `NAME` (default: that of its file)")
	asJSON := jsonFlag(cmd)
	force := forceFlag(cmd)
	cmd.RunE = a.abortable(func(args []string) (err error) {
		o := osm.Options{Name: cmp.Or(table.Tidy(*name), titleOf(*out))}
		if *out == "" {
			return usageError{errors.New("--out is needed")}
		}
		if *box != "" {
			o.Box, err = parseBox(*box)
			if err != nil {
				return usageError{err}
			}
			if err := osm.CheckBox(*o.Box); err != nil {
				return err
			}
		}
		made, err := importFiles(args[0], *heights, o)
		if err != nil {
			return err
		}
		if err := saveMap(*out, *force, made.Write); err != nil {
			return err
		}
		return result(a, *asJSON, made.Account, made.String())
	})
	return cmd
}

// saveMap writes a map's file, after checking that Hotwash can load it. A map that is too large fails that check.
func saveMap(path string, force bool, write func(io.Writer) error) error {
	var lua strings.Builder
	if err := write(&lua); err != nil {
		return err
	}
	if _, err := missions.ReadMap(path, lua.String()); err != nil {
		return fmt.Errorf("the map would not load, so cut a smaller part with --bbox: %w", err)
	}
	return atomicfile.Write(path, force, func(w io.Writer) error {
		_, err := io.WriteString(w, lua.String())
		return err
	})
}

func importFiles(path string, heights []string, o osm.Options) (*osm.Import, error) {
	for _, name := range heights {
		tile, err := readHeights(name)
		if err != nil {
			return nil, err
		}
		o.Heights = append(o.Heights, tile)
	}

	var file *osmfile.File
	err := withFile(path, func(r io.Reader) (err error) {
		file, err = osmfile.Read(path, r)
		return err
	})
	if err != nil {
		return nil, err
	}
	made, err := osm.Make(file, o)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return made, nil
}

func readHeights(path string) (tile *elevation.Grid, err error) {
	err = withFile(path, func(r io.Reader) error {
		data, err := io.ReadAll(io.LimitReader(r, elevation.MaxBytes+1))
		if err == nil {
			tile, err = elevation.Read(path, data)
		}
		return err
	})
	return tile, err
}

func (a *app) generateMap() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "generate --kind KIND --out MAP.lua",
		Short:   "Make up a map of farmland, forest, a village or a town",
		Args:    takes(0, 0, "no arguments"),
		Example: "  hotwash map generate --kind farmland --size 2000 --seed 7 --out farms.lua",
	}
	flags := cmd.Flags()
	kind := flags.String("kind", "", "the `KIND` of country: farmland, forest, village or town")
	sizeM := flags.Float64("size", 1500, "the map's side, in `METRES`")
	seed := flags.Int64("seed", 1, "the same `N` always gives the same map")
	out := flags.String("out", "", "the map's Lua `FILE` to write")
	asJSON := jsonFlag(cmd)
	force := forceFlag(cmd)
	cmd.RunE = a.abortable(func([]string) error {
		if *out == "" || *kind == "" {
			return usageError{errors.New("--kind and --out are needed")}
		}
		made, err := mapgen.Generate(mapgen.Kind(text.Key(*kind)), *sizeM, *seed)
		if err != nil {
			return usageError{err}
		}
		if err := saveMap(*out, *force, made.Write); err != nil {
			return err
		}
		summary := made.Summary()
		return result(a, *asJSON, summary, summary.String())
	})
	return cmd
}

// titleOf derives a title from a file's path: "maps/old-town.lua" gives "Old Town".
func titleOf(path string) string {
	words := strings.FieldsFunc(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), func(r rune) bool {
		return strings.ContainsRune("-_ ", r)
	})
	for i := range words {
		words[i] = text.Capital(words[i])
	}
	return strings.Join(words, " ")
}

// parseBox parses a bounding box that is written as WEST,SOUTH,EAST,NORTH in degrees.
func parseBox(typed string) (*orb.Bound, error) {
	var edges []float64
	for part := range strings.SplitSeq(typed, ",") {
		deg, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err == nil && math.Abs(deg) <= 180 {
			edges = append(edges, deg)
		}
	}
	if len(edges) != 4 || strings.Count(typed, ",") != 3 || edges[0] >= edges[2] || edges[1] >= edges[3] {
		return nil, fmt.Errorf(
			"--bbox must be four numbers of degrees, WEST,SOUTH,EAST,NORTH, not %s",
			text.Quote(typed),
		)
	}
	return &orb.Bound{Min: orb.Point{edges[0], edges[1]}, Max: orb.Point{edges[2], edges[3]}}, nil
}

func withFile(path string, read func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(read(file), file.Close())
}
