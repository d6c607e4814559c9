package export

import (
	"bytes"
	stdxml "encoding/xml"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/interop/xml"
	"hotwash/internal/recording"
	"hotwash/internal/testkit"
	"hotwash/missions"
)

func tool(t *testing.T, name string, args ...string) []byte {
	testkit.Program(t, name)
	var log bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Dir = filepath.Join(testkit.Root(), "assets", "xml")
	cmd.Stderr = &log
	out, err := cmd.Output()
	require.NoError(t, err, "%.2000s", &log)
	return out
}

func asXML(t testing.TB, r *recording.Recording) string {
	var out strings.Builder
	require.NoError(t, xml.Write(&out, r))
	return out.String()
}

// xmlSpan is how much of each mission is converted. HOTWASH_WHOLE=1 takes them to their ends, which needs some minutes
// and 6 GB.
func xmlSpan(mission string) time.Duration {
	if mission == "battalion" { // whose every second is megabytes
		return 3 * time.Second
	}
	if os.Getenv("HOTWASH_WHOLE") != "" || mission == "room-clearing" {
		return 2 * time.Hour
	}
	return 20 * time.Second
}

func TestEveryMissionGoesToValidXMLAndBackUnchanged(t *testing.T) {
	allArms, _ := testkit.CombinedArms(1)
	for _, mission := range append(missions.Names(), testkit.File(t, "arms.lua", allArms)) {
		t.Run(filepath.Base(mission), func(t *testing.T) {
			r := play(t, mission, xmlSpan(mission))
			text := asXML(t, r)
			var out bytes.Buffer
			unchanged, err := xml.Read(&out, "f.xml", strings.NewReader(text))
			require.NoError(t, err)
			back, err := recording.Read(out.Bytes())
			require.NoError(t, err)
			assert.True(t, unchanged && back.Whole)
			assert.Equal(t, r.Digest(), back.Digest())
			assert.True(t,
				slices.EqualFunc(slices.Collect(r.EventLines()), slices.Collect(back.EventLines()), bytes.Equal),
			)
			assert.JSONEq(t, string(r.HeaderJSON), string(back.HeaderJSON))
			path := testkit.File(t, "f.xml", text)
			tool(t, "xmllint", "--noout", "--stream", "--huge", "--schema", "hotwash.xsd", path)
			checkSummaries(t, explain.Of(r), path)
		})
	}
}

func checkSummaries(t *testing.T, review *explain.Review, path string) {
	var got struct {
		Side, Entity []struct {
			Attrs []stdxml.Attr `xml:",any,attr"`
		}
	}
	require.NoError(t, stdxml.Unmarshal(tool(t, "xsltproc", "--huge", "summaries.xsl", path), &got))
	var want, have []string
	for _, side := range []string{"blue", "red", "civilian"} {
		s := review.Summary().Sides[side]
		want = append(want, fmt.Sprintln(side, s.Strength, s.Killed, s.Wounded, s.Shots, s.Hits))
	}
	_, entities := review.Tallies()
	for _, e := range entities {
		want = append(
			want,
			fmt.Sprintln(
				e.ID, e.Name, e.Side, e.Created, e.Shots, e.Grenades, e.Hits, e.MobilityKills, e.OperationalKills,
			),
		)
	}
	for _, row := range slices.Concat(got.Side, got.Entity) {
		var values []string
		for _, a := range row.Attrs {
			values = append(values, a.Value)
		}
		have = append(have, strings.Join(values, " ")+"\n")
	}
	assert.Equal(t, want, have)
}

func TestThePathsSheetFollowsEachEntity(t *testing.T) {
	r := play(t, "room-clearing", time.Minute)
	var got struct {
		Path []struct {
			Point []struct {
				X float64 `xml:"x,attr"`
			}
		}
	}
	require.NoError(t, stdxml.Unmarshal(tool(t, "xsltproc", "paths.xsl", testkit.File(t, "f.xml", asXML(t, r))), &got))
	require.Len(t, got.Path, len(r.FrameAt(0).Poses))
	points := got.Path[0].Point
	assert.InDelta(t, r.FrameAt(0).Poses[0].Flat().X, points[0].X, 0)
	assert.InDelta(t, r.FrameAt(r.End()).Poses[0].Flat().X, points[len(points)-1].X, 0)
	assert.True(t, len(points) > 2 && len(points) < 60, "thinned to %d points", len(points))
}

const pair = `mission "Pair" { map = map "M" { size = { 40, 40 }, origin = { lat = -33.9, lon = 18.4 } },
	blue = { team "A, \"B\" <C>" { at = { 20, 20 } } }, triggers = { trigger { at = "0s", run = function(game) game:radio("=HQ", "one, two\nthree|four") end } } }`

func TestBadXMLIsRefusedWithItsLineAndColumn(t *testing.T) {
	good := asXML(t, play(t, testkit.File(t, "pair.lua", pair), time.Second))
	for want, text := range map[string]string{
		`the x of <Update> is "east`:  strings.Replace(good, ` x="`, ` x="east`, 1),
		`the nearest is "Appearance"`: strings.Replace(good, "<Appearance", "<Apperance", 1),
		"not followed": strings.Replace(
			strings.Replace(good, "<Simulation", `<!DOCTYPE s [<!ENTITY x SYSTEM "secret.txt">]><Simulation`, 1),
			`mission="`,
			`mission="&x;`,
			1,
		),
		"not <Simulation>": "<osm/>",
		"":                 good[:len(good)/2],
	} {
		_, err := xml.Read(io.Discard, "f.xml", strings.NewReader(text))
		require.ErrorContains(t, err, want)
		assert.Regexp(t, `^f\.xml:\d+:\d+: `, err.Error())
	}
}

func FuzzXML(f *testing.F) {
	_, body, _ := strings.Cut(asXML(f, play(f, testkit.File(f, "pair.lua", pair), time.Second/5)), "</Start>")
	f.Add(`<Simulation><Start><Header>{"map":{"size":[40,40]}}</Header></Start>` + body)
	f.Fuzz(func(t *testing.T, text string) {
		var out bytes.Buffer
		if _, err := xml.Read(&out, "f.xml", strings.NewReader(text)); err == nil {
			r, err := recording.Read(out.Bytes())
			require.NoError(t, err)
			explain.Of(r).Summary()
		}
	})
}

func TestACMIPlacesEachEntityOnEarthAndKeepsTextsWhole(t *testing.T) {
	r := play(t, testkit.File(t, "pair.lua", pair), 2*time.Second)
	var out strings.Builder
	require.NoError(t, writeACMI(&out, r))
	text := out.String()
	assert.True(t, strings.HasPrefix(text, "FileType=text/acmi/tacview\nFileVersion=2.2\n"))
	assert.Contains(t, text, "0,ReferenceLongitude=18\n0,ReferenceLatitude=-34\n")
	assert.Contains(t, text, `,Group=A\, "B" <C>`)
	assert.Contains(t, text, "0,Event=Message|=HQ: one\\, two\\\nthree¦four\n")
	var east, north float64
	_, line, _ := strings.Cut(text, "\n1,T=")
	_, err := fmt.Sscanf(line, "%f|%f", &east, &north)
	require.NoError(t, err)
	at := r.FrameAt(0).Poses[0].Flat()
	assert.InDelta(t, at.X, (east-0.4)*92_490, 0.3, "a degree east is 92,490 m there")
	assert.InDelta(t, at.Y, (north-0.1)*110_920, 0.3)
}
