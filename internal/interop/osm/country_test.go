package osm

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/mgrs"
	"hotwash/internal/format/elevation"
	"hotwash/internal/format/osmfile"
	"hotwash/internal/model/terrain"
)

// download builds OSM XML of 600 by 400 m from points in metres. Ways that meet share their nodes.
type download struct {
	nodes    map[geom.Vec]int
	nodeTags map[geom.Vec]string
	body     strings.Builder
	ways     int
}

var testGrid = mgrs.At(50, 10)

func newDownload() *download {
	return &download{nodes: map[geom.Vec]int{}, nodeTags: map[geom.Vec]string{}}
}

func tagsAsXML(tags string) (xml string) {
	for tag := range strings.FieldsSeq(tags) {
		key, value, _ := strings.Cut(tag, "=")
		xml += fmt.Sprintf(`<tag k=%q v=%q/>`, key, value)
	}
	return xml
}

// way adds one through some pairs of coordinates, and returns its id.
func (d *download) way(tags string, xy ...float64) int {
	d.ways++
	fmt.Fprintf(&d.body, `<way id="%d">`, d.ways)
	for i := 0; i < len(xy); i += 2 {
		p := geom.V(xy[i], xy[i+1])
		d.nodes[p] = cmp.Or(d.nodes[p], len(d.nodes)+1)
		fmt.Fprintf(&d.body, `<nd ref="%d"/>`, d.nodes[p])
	}
	d.body.WriteString(tagsAsXML(tags) + "</way>\n")
	return d.ways
}

func (d *download) box(tags string, west, south, east, north float64) int {
	return d.way(tags, west, south, east, south, east, north, west, north, west, south)
}

// area adds a multipolygon. A member may be a way that the download lacks.
func (d *download) area(tags string, outer, inner []int) {
	d.body.WriteString(`<relation id="1">`)
	for _, id := range outer {
		fmt.Fprintf(&d.body, `<member type="way" ref="%d" role="outer"/>`, id)
	}
	for _, id := range inner {
		fmt.Fprintf(&d.body, `<member type="way" ref="%d" role="inner"/>`, id)
	}
	d.body.WriteString(tagsAsXML("type=multipolygon "+tags) + "</relation>\n")
}

func (d *download) xml() []byte {
	var out bytes.Buffer
	north, east := testGrid.ToEarth(geom.V(600, 400))
	fmt.Fprintf(&out, `<osm version="0.6"><bounds minlat="50" minlon="10" maxlat="%f" maxlon="%f"/>`, north, east)
	for p, id := range d.nodes {
		lat, lon := testGrid.ToEarth(p)
		fmt.Fprintf(&out, `<node id="%d" lat="%.7f" lon="%.7f">%s</node>`, id, lat, lon, tagsAsXML(d.nodeTags[p]))
	}
	out.WriteString(d.body.String() + "</osm>")
	return out.Bytes()
}

func (d *download) imported(t *testing.T) (*Import, *terrain.Map) {
	account := made(t, "d.osm", d.xml(), Options{})
	return account, loaded(t, account)
}

const absent = 999

func TestEveryFeatureOfTheCountryIsKeptOnTheAreaThatWasChosen(t *testing.T) {
	d := newDownload()
	lines := map[string]terrain.Feature{
		"waterway=stream":     terrain.FeatureStream,
		"waterway=ditch":      terrain.FeatureDitch,
		"barrier=hedge":       terrain.FeatureHedge,
		"barrier=fence":       terrain.FeatureFence,
		"man_made=embankment": terrain.FeatureBank,
		"natural=cliff":       terrain.FeatureCliff,
		"railway=rail":        terrain.FeatureRailway,
	}
	areas := map[string]terrain.Feature{
		"landuse=farmland": terrain.FeatureCrops,
		"natural=scrub":    terrain.FeatureScrub,
		"natural=wetland":  terrain.FeatureMarsh,
		"landuse=forest":   terrain.FeatureTrees,
	}
	at := map[terrain.Feature]geom.Vec{}
	for tags, f := range lines {
		at[f] = geom.V(float64(30+40*len(at)), 200)
		d.way(tags, at[f].X, 100, at[f].X, 300)
	}
	for tags, f := range areas {
		at[f] = geom.V(float64(30+40*len(at)), 200)
		d.box(tags, at[f].X-15, 100, at[f].X+15, 300)
	}
	d.way("natural=tree_row", 550, 100, 550, 300)
	d.way("power=line", 0, 10, 600, 10)

	account, m := d.imported(t)
	assert.InDelta(t, 600, m.Size.X, 2)
	assert.InDelta(t, 400, m.Size.Y, 2)
	for _, f := range lines {
		require.NotNil(t, m.LegAt(at[f]), f)
		assert.Equal(t, f, m.LegAt(at[f]).Feature)
	}
	for _, f := range areas {
		assert.Equal(t, f, m.GrowthAt(at[f]))
	}
	assert.True(t, m.Wooded(geom.V(550, 200)), "a row of trees")
	assert.Contains(t, account.String(), "a map has no feature for its power tag (way 13)")
}

func TestAWoodKeepsItsClearingAndWhatTheDownloadCut(t *testing.T) {
	d := newDownload()
	edge := d.way("", 300, -200, 320, 200, 300, 600)
	clearing := d.box("", 450, 150, 500, 250)
	d.box("building=yes", 100, 100, 112, 110)
	d.area("landuse=forest name=Tann", []int{edge, absent}, []int{clearing})

	account, m := d.imported(t)
	assert.True(t, m.Wooded(geom.V(400, 50)))
	assert.False(t, m.Wooded(geom.V(475, 200)), "the clearing")
	assert.False(t, m.Wooded(geom.V(200, 200)), "the side with the house")
	assert.Contains(t, account.String(), "The download cut the outline of 1 area")
	assert.NotNil(t, m.Named("Tann"))
}

func TestTheFarBankOfAnEstuaryIsLand(t *testing.T) {
	for name, addRiver := range map[string]func(*download){
		"whole": func(d *download) {
			d.way("natural=water", 500, 900, 500, 200, 500, -500, 100, -500, 100, 200, 100, 700, 500, 900)
		},
		"cut": func(d *download) {
			d.area("natural=water", []int{d.way("", 100, -500, 100, 700), absent}, nil)
		},
	} {
		d := newDownload()
		d.way("natural=coastline", 500, 900, 500, 200, 500, -500)
		addRiver(d)
		_, m := d.imported(t)
		assert.False(t, m.InWater(geom.V(50, 200)), name)
		assert.True(t, m.InWater(geom.V(300, 200)), name)
		assert.False(t, m.InWater(geom.V(550, 200)), name)
	}
}

func TestBuildingsHaveTheirPassagesPartsAndLevels(t *testing.T) {
	d := newDownload()
	d.box("building=yes", 50, 50, 110, 110)
	d.way("highway=service tunnel=building_passage", 50, 80, 110, 80)
	d.box("building=yes building:levels=12", 200, 50, 260, 110)
	d.box("building:part=yes building:levels=1", 200, 50, 250, 110)
	d.box("building:part=yes building:levels=12", 250, 50, 260, 110)
	d.box("building=yes layer=-1 building:levels=0", 300, 50, 320, 70)
	d.box("building=yes building:min_level=3 building:levels=4", 350, 50, 370, 70)

	account, m := d.imported(t)
	assert.Nil(t, m.BuildingAt(geom.V(80, 80)), "the passage")
	assert.NotNil(t, m.BuildingAt(geom.V(80, 60)))
	assert.NotNil(t, m.BuildingAt(geom.V(80, 100)))
	assert.Len(t, m.BuildingAt(geom.V(220, 80)).Floors, 1)
	assert.Len(t, m.BuildingAt(geom.V(255, 80)).Floors, 12)
	assert.Contains(t, account.String(), "it is underground")
	assert.Contains(t, account.String(), "it does not reach the ground")
}

func TestOnlyAnOpenGateOrARoadOnTheGroundMakesAGapInAWall(t *testing.T) {
	d := newDownload()
	d.way("barrier=wall", 50, 200, 100, 200, 200, 200, 550, 200)
	d.nodeTags[geom.V(100, 200)] = "barrier=gate"
	d.nodeTags[geom.V(200, 200)] = "barrier=gate locked=yes"
	d.way("highway=service", 300, 100, 300, 300)
	d.way("highway=primary bridge=yes layer=1", 400, 100, 400, 300)

	_, m := d.imported(t)
	for x, isOpen := range map[float64]bool{100: true, 200: false, 300: true, 400: false} {
		wall, _ := m.NearestWall(geom.V(x, 200))
		assert.Equal(t, isOpen, wall.Dist(geom.V(x, 200)) > 1, x)
	}
}

func TestNumbersDoNotDependOnTheOrderOfTheFile(t *testing.T) {
	houses := []geom.Vec{{X: 50, Y: 350}, {X: 300, Y: 350}, {X: 100, Y: 50}}
	for _, order := range [][]int{{0, 1, 2}, {2, 0, 1}} {
		d := newDownload()
		for _, i := range order {
			d.box("building=yes", houses[i].X-5, houses[i].Y-5, houses[i].X+5, houses[i].Y+5)
		}
		_, m := d.imported(t)
		for i, at := range houses {
			assert.Equal(t, terrain.NumberedName(i+1), m.BuildingAt(at).Place.Name)
		}
	}
}

func TestEachFormOfADownloadGivesTheSameWood(t *testing.T) {
	const (
		geomXML = `<osm version="0.6"><way id="1"><nd lat="50" lon="10"/><nd lat="50" lon="10.002"/>
			<nd lat="50.001" lon="10.002"/><nd lat="50" lon="10"/><tag k="natural" v="wood"/></way></osm>`
		geomJSON = `{"version":0.6,"elements":[{"type":"way","id":1,"tags":{"natural":"wood"},"geometry":
			[{"lat":50,"lon":10},{"lat":50,"lon":10.002},{"lat":50.001,"lon":10.002},{"lat":50,"lon":10}]}]}`
		nodesJSON = `{"elements":[{"type":"way","id":1,"nodes":[1,2,3,1],"tags":{"natural":"wood"}},
			{"type":"node","id":1,"lat":50,"lon":10},{"type":"node","id":2,"lat":50,"lon":10.002},
			{"type":"node","id":3,"lat":50.001,"lon":10.002}]}`
	)
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err := w.Write([]byte(geomXML))
	require.NoError(t, err)
	require.NoError(t, w.Close())

	want := loaded(t, made(t, "a.osm", []byte(geomXML), Options{})).Woods
	require.Len(t, want, 1)
	for _, form := range []string{geomJSON, nodesJSON, zipped.String()} {
		assert.Equal(t, want, loaded(t, made(t, "a", []byte(form), Options{})).Woods)
	}
}

func heightTile(t *testing.T, southDeg float64, rows string) *elevation.Grid {
	header := fmt.Sprintf(
		"ncols 2\nnrows 2\nxllcenter 10\nyllcenter %g\ndx 0.01\ndy 0.002\nNODATA_value -1\n",
		southDeg,
	)
	tile, err := elevation.Read("tile.asc", []byte(header+rows))
	require.NoError(t, err)
	return tile
}

func TestEveryTileOfHeightsIsUsedAndVoidsAreCounted(t *testing.T) {
	d := newDownload()
	d.way("highway=track", 0, 0, 600, 400)
	south, north := heightTile(t, 50, "120 120 100 100"), heightTile(t, 50.002, "160 -1 120 120")
	account := made(t, "d.osm", d.xml(), Options{Heights: []*elevation.Grid{south, north}})
	m := loaded(t, account)
	assert.InDelta(t, 110, m.Height(m.Grid().FromEarth(50.001, 10)), 0.5)
	assert.InDelta(t, 140, m.Height(m.Grid().FromEarth(50.003, 10)), 0.5)
	assert.Positive(t, account.Voids)

	file, err := osmfile.Read("d.osm", bytes.NewReader(d.xml()))
	require.NoError(t, err)
	_, err = Make(file, Options{Heights: []*elevation.Grid{heightTile(t, 40, "1 1 1 1")}})
	require.ErrorContains(t, err, "tile.asc misses the map")
	assert.ErrorContains(t, err, "N50E010")
}

func TestAnAreaPastTheLimitIsRefusedWithABoxThatFits(t *testing.T) {
	err := CheckBox(orb.Bound{Min: orb.Point{11, 49.9}, Max: orb.Point{11.6, 50.1}})
	require.ErrorContains(t, err, "at most 8 km a side")
	_, offered, _ := strings.Cut(err.Error(), "--bbox ")
	var box orb.Bound
	_, err = fmt.Sscanf(offered, "%g,%g,%g,%g", &box.Min[0], &box.Min[1], &box.Max[0], &box.Max[1])
	require.NoError(t, err)
	assert.NoError(t, CheckBox(box))
}
