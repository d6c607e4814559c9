package osm

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protowire"

	"hotwash/internal/format/elevation"
	"hotwash/internal/format/osmfile"
	"hotwash/internal/model/terrain"
	"hotwash/internal/testkit"
	"hotwash/missions"
)

func shared(t testing.TB, name string) []byte {
	data, err := os.ReadFile(testkit.Shared(t, "data/osm/"+name))
	require.NoError(t, err)
	return data
}

func made(t *testing.T, file string, data []byte, o Options) *Import {
	features, err := osmfile.Read(file, bytes.NewReader(data))
	require.NoError(t, err)
	o.Name = "Town"
	town, err := Make(features, o)
	require.NoError(t, err)
	return town
}

func loaded(t *testing.T, town *Import) *terrain.Map {
	var text strings.Builder
	require.NoError(t, town.Write(&text))
	m, err := missions.ReadMap("town.lua", text.String())
	require.NoError(t, err)
	return m
}

func TestEveryBuildingOfEachExtractIsKeptOrSkippedWithAReason(t *testing.T) {
	var expected map[string]struct {
		Ways      int `json:"building_ways"`
		Relations int `json:"building_relations"`
	}
	require.NoError(t, json.Unmarshal(shared(t, "expected.json"), &expected))
	require.NotEmpty(t, expected)
	for file, want := range expected {
		town := made(t, file, shared(t, file), Options{})
		explained := 0
		for _, s := range town.Skips {
			if s.Kind == terrain.FeatureBuilding {
				explained += len(s.IDs)
			}
		}
		assert.Equal(t, want.Ways+want.Relations, town.Buildings+town.Skipped, file)
		assert.Equal(t, town.Skipped, explained, file)
		assert.GreaterOrEqual(t, town.Buildings, 9*town.Skipped, file)
		m := loaded(t, town)
		assert.GreaterOrEqual(t,
			len(m.Buildings), town.Buildings, "%s, where a passage or a part may make two of one", file,
		)
		assert.Contains(t, m.Credit, "OpenStreetMap")
	}
}

func TestMonacoHasItsHeightFromEitherFile(t *testing.T) {
	const (
		lat = 43.7311
		lon = 7.4225
	) // SOURCES.md gives 70 m for the nearest sample. The point is 32% of the way from that to one of 48 m.
	for _, file := range []string{"N43E007.hgt.zip", "monaco.asc"} {
		heights, err := elevation.Read(file, shared(t, "elevation/"+file))
		require.NoError(t, err)
		m := loaded(t,
			made(t, "m.osm.pbf", shared(t, "mc-monaco-rock.osm.pbf"), Options{Heights: []*elevation.Grid{heights}}),
		)
		sample := heights.At(math.Round(lat*1200)/1200, lon).HeightM
		assert.InDelta(t, 70, sample, 0.05, file)
		assert.InDelta(t, 70-0.32*(70-48), m.Height(m.Grid().FromEarth(lat, lon)), 2, file)
	}
}

// block is a building 36 m by 33 m around a courtyard, and a shed 150 m east of it.
const block = `<osm version="0.6">
<node id="1" lat="50" lon="8"/><node id="2" lat="50" lon="8.0005"/><node id="3" lat="50.0003" lon="8.0005"/><node id="4" lat="50.0003" lon="8"/>
<node id="5" lat="50.0001" lon="8.00015"/><node id="6" lat="50.0001" lon="8.00035"/><node id="7" lat="50.0002" lon="8.00035"/><node id="8" lat="50.0002" lon="8.00015"/>
<node id="9" lat="50" lon="8.002"/><node id="10" lat="50" lon="8.0021"/><node id="11" lat="50.0001" lon="8.0021"/><node id="12" lat="50.0001" lon="8.002"/>
<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="4"/><nd ref="1"/></way>
<way id="2"><nd ref="5"/><nd ref="6"/><nd ref="7"/><nd ref="8"/><nd ref="5"/></way>
<way id="3"><nd ref="9"/><nd ref="10"/><nd ref="11"/><nd ref="12"/><nd ref="9"/><tag k="building" v="shed"/></way>
<relation id="1"><member type="way" ref="1" role="outer"/><member type="way" ref="2" role="inner"/>
<tag k="type" v="multipolygon"/><tag k="building" v="yes"/><tag k="building:levels" v="3"/><tag k="name" v="Hof &quot;]]\ 北"/></relation>
</osm>`

func TestABuildingKeepsItsCourtyardFloorsAndName(t *testing.T) {
	m := loaded(t, made(t, "b.osm", []byte(block), Options{}))
	require.Len(t, m.Buildings, 2)
	b := m.BuildingAt(m.Grid().FromEarth(50.00005, 8.00025))
	require.NotNil(t, b)
	assert.Contains(t, b.Name, `]]\ 北`)
	assert.Len(t, b.Floors, 3)
	assert.Nil(t, m.BuildingAt(m.Grid().FromEarth(50.00015, 8.00025)), "the courtyard is open")
}

func TestABoxKeepsWhatIsInIt(t *testing.T) {
	town := made(t,
		"b.osm",
		[]byte(block),
		Options{Box: &orb.Bound{Min: orb.Point{7.9997, 49.9997}, Max: orb.Point{8.001, 50.0006}}},
	)
	assert.Equal(t, 1, town.Buildings)
	assert.InDelta(t, 0.0013*111_320*0.6428, town.Size[0], 4)
}

func TestABadFileIsRefusedWithItsPlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"<osm>\n<node id=\"1\" lat=\"north\" lon=\"8\"/></osm>":                               "f:2:",
		`<!DOCTYPE osm [<!ENTITY x SYSTEM "file:///etc/passwd">]><osm><node id="&x;"/></osm>`: "f:1:",
		"<osm>" + strings.Repeat("<a>", 100):                                                  "f:1:",
		`{"type":"FeatureCollection","features":[{`:                                           "f:",
		"just words": "f:",
	} {
		_, err := osmfile.Read("f", strings.NewReader(text))
		assert.ErrorContains(t, err, want, text)
	}
}

func FuzzImport(f *testing.F) {
	f.Add([]byte(block))
	f.Add(
		[]byte(
			`{"type":"FeatureCollection","features":[{"type":"Feature","properties":{"building":"yes","height":"9 m"},"geometry":{"type":"Polygon","coordinates":[[[8,50],[8.0002,50],[8.0002,50.0001],[8,50]]]}},
		{"type":"Feature","properties":{"highway":"primary"},"geometry":{"type":"LineString","coordinates":[[8,49.9999],[8.001,49.9999]]}}]}`,
		),
	)
	f.Add(smallPBF())
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := osmfile.Read("f", bytes.NewReader(data))
		if err != nil {
			return
		}
		if town, err := Make(file, Options{Name: "Town"}); err == nil {
			require.NoError(t, town.Write(io.Discard))
		}
	})
}

// smallPBF is a triangular building, in blocks that are not compressed, so that a fuzzer can get inside them.
func smallPBF() (file []byte) {
	field := func(n protowire.Number, parts ...[]byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, n, protowire.BytesType), bytes.Join(parts, nil))
	}
	zigzags := func(n protowire.Number, values ...int64) []byte {
		var packed []byte
		for _, v := range values {
			packed = protowire.AppendVarint(packed, protowire.EncodeZigZag(v))
		}
		return field(n, packed)
	}
	words := field(1, field(1), field(1, []byte("building")), field(1, []byte("yes")))
	nodes := field(2, field(2, zigzags(1, 1, 1, 1), zigzags(8, 500_000_000, 0, 2000), zigzags(9, 80_000_000, 3000, 0)))
	way := field(2, field(3, []byte{8, 1}, field(2, []byte{1}), field(3, []byte{2}), zigzags(8, 1, 1, 1, -2)))
	for i, blob := range [][]byte{field(1, field(4, []byte("DenseNodes"))), field(1, words, nodes, way)} {
		head := protowire.AppendVarint(
			append(field(1, []byte([]string{"OSMHeader", "OSMData"}[i])), 3<<3),
			uint64(len(blob)),
		)
		file = slices.Concat(binary.BigEndian.AppendUint32(file, uint32(len(head))), head, blob)
	}
	return file
}

func TestBlocksNeedNotBeCompressed(t *testing.T) {
	assert.Equal(t, 1, made(t, "b.osm.pbf", smallPBF(), Options{}).Buildings)
}
