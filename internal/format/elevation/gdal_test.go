package elevation

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/testkit"
)

// gdal runs one of GDAL's programs, and returns the words that it prints.
func gdal(t *testing.T, input, program string, args ...string) []string {
	cmd := exec.Command(testkit.Program(t, program), args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	require.NoError(t, err, "%s %v", program, args)
	return strings.Fields(string(out))
}

func readFile(path string) (*Grid, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Read(path, data)
}

// checkAgainstGDAL compares heights at the middles of random cells, since gdallocationinfo does not interpolate.
func checkAgainstGDAL(t *testing.T, path string) {
	const samples = 300
	g, err := readFile(path)
	require.NoError(t, err)
	if strings.HasSuffix(path, ".hgt.zip") {
		path = "/vsizip/" + path + "/" + strings.TrimSuffix(filepath.Base(path), ".zip")
	}

	dice := rand.New(rand.NewPCG(1, 2))
	var cells, points strings.Builder
	for range samples {
		fmt.Fprintln(&cells, float64(dice.IntN(g.cols))+0.5, float64(dice.IntN(g.rows))+0.5)
	}
	places := gdal(t, cells.String(), "gdaltransform", "-t_srs", "EPSG:4326", "-output_xy", path)
	require.Len(t, places, 2*samples)
	for i := range samples {
		fmt.Fprintln(&points, places[2*i], places[2*i+1])
	}
	heights := gdal(t, points.String(), "gdallocationinfo", "-wgs84", "-valonly", path)
	require.Len(t, heights, samples)

	number := func(word string) float64 {
		n, err := strconv.ParseFloat(word, 64)
		require.NoError(t, err)
		return n
	}
	compared, worstM := 0, 0.0
	for i, word := range heights {
		const voidBelow = -9000
		got := g.At(number(places[2*i+1]), number(places[2*i]))
		if number(word) < voidBelow {
			assert.True(t, got.Filled, "a void is counted")
			continue
		}
		worstM = max(worstM, math.Abs(got.HeightM-number(word)))
		compared++
	}
	t.Logf("%d heights, at worst %.3f m apart", compared, worstM)
	assert.Greater(t, compared, samples/2)
	assert.Less(t, worstM, 1.0)
}

func TestRealFilesAgreeWithGDAL(t *testing.T) {
	for _, name := range []string{"N50E011.hgt.zip", "n00_e006_3arc_v2.dt1", "elev.tif"} {
		t.Run(name, func(t *testing.T) {
			checkAgainstGDAL(t, testkit.Shared(t, "data/osm/elevation/"+name))
		})
	}
}

// warped has GDAL write some of the hills near Bayreuth in another form.
func warped(t *testing.T, name, options string) string {
	source := "/vsizip/" + testkit.Shared(t, "data/osm/elevation/N50E011.hgt.zip") + "/N50E011.hgt"
	path := filepath.Join(t.TempDir(), name)
	args := strings.Fields("-q -te_srs EPSG:4326 -te 11.5 50.01 11.6 50.08 " + options)
	gdal(t, "", "gdalwarp", append(args, source, path)...)
	return path
}

func TestEveryFormThatGDALWritesAgreesWithIt(t *testing.T) {
	testkit.Slow(t)
	for name, options := range map[string]string{
		"degrees.tif":    "",
		"deflate.tif":    "-ot Float32 -r cubic -tr 0.0003 0.0002 -co COMPRESS=DEFLATE -co PREDICTOR=3 -co TILED=YES",
		"utm.tif":        "-t_srs EPSG:32632 -co COMPRESS=LZW -co PREDICTOR=2",
		"etrs.tif":       "-t_srs EPSG:25832 -ot Float64 -co ENDIANNESS=BIG",
		"mercator.tif":   "-t_srs EPSG:3857 -ot UInt16 -dstnodata 0 -co BIGTIFF=YES",
		"cloud.tif":      "-t_srs EPSG:3857 -of COG -ot Float32",
		"oblong.asc":     "-of AAIGrid -tr 0.0015 0.001",
		"square.asc":     "-of AAIGrid -tr 0.001 0.001",
		"as-a-point.tif": "-t_srs EPSG:32632 -ot Int32",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkAgainstGDAL(t, warped(t, name, options))
		})
	}
}

func TestAnUnknownProjectionIsRefusedWithWhatItIsAndWhatWouldWork(t *testing.T) {
	_, err := readFile(warped(t, "lambert.tif", "-t_srs EPSG:3035"))
	require.ErrorContains(t, err, "EPSG:3035")
	assert.ErrorContains(t, err, "gdalwarp -t_srs EPSG:4326")
}
