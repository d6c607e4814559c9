package export

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/format/x3d"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/skeleton"
	"hotwash/internal/testkit"
)

func play(t testing.TB, mission string, until time.Duration) *recording.Recording {
	b, err := game.Brief(game.Setup{Mission: mission, Seed: 1})
	require.NoError(t, err)
	require.Empty(t, b.Scenario().Doubts)
	var out bytes.Buffer
	_, err = b.Run(context.Background(), game.Run{Until: &until, Record: func() (io.Writer, error) {
		return &out, nil
	}})
	require.NoError(t, err)
	r, err := recording.Read(out.Bytes())
	require.NoError(t, err)
	return r
}

func trimmed(t *testing.T, r *recording.Recording, from, to event.Tick) *recording.Recording {
	var out bytes.Buffer
	require.NoError(t, Trim(&out, r, from, to))
	cut, err := recording.Read(out.Bytes())
	require.NoError(t, err)
	return cut
}

func TestATrimmedRecordingHasTheSameFramesAndAnswers(t *testing.T) {
	whole := play(t, "tutorial", 10*time.Minute)
	from := event.TickAt(244.5)
	to := event.TickAt(301)
	cut := trimmed(t, trimmed(t, whole, from-event.Minute, to+event.Second), from, to)
	require.True(t, cut.Whole)
	assert.Equal(t, [2]event.Tick{from, to}, [2]event.Tick{cut.Start(), cut.End()})
	assert.Less(t, len(cut.Events()), len(whole.Events())*2/3)
	before := explain.Of(whole)
	after := explain.Of(cut)
	for _, e := range cut.Events() {
		require.Equal(t, *before.Facts().Event(e.ID), e)
		require.True(t, e.Cause == 0 || after.Facts().Event(e.Cause) != nil, "the cause of %d is kept", e.ID)
	}
	for at := from; at <= to; at += 337 {
		require.Equal(t, whole.FrameAt(at), cut.FrameAt(at))
		for i, who := range after.Facts().Subjects()[:len(after.Facts().Units)] {
			for _, pair := range [][2]int{{i, i}, {len(before.Facts().Units) + i, len(after.Facts().Units) + i}} {
				if who.Unit.Created.Tick > at || pair[1] >= len(after.Facts().Subjects()) {
					continue
				}
				for _, question := range explain.Questions() {
					want, _ := before.Ask(before.Facts().Subjects()[pair[0]], at, question)
					got, _ := after.Ask(after.Facts().Subjects()[pair[1]], at, question)
					require.Equal(t, want.Answer, got.Answer)
				}
			}
		}
	}
	assert.Equal(t, whole.Digest(), trimmed(t, whole, 0, event.Latest).Digest())
	require.ErrorContains(t, after.CheckTime(from-1), "trimmed to start at 04:04")
	require.ErrorContains(t, Trim(io.Discard, cut, 0, event.Minute), "runs only from 04:04 to 05:01")
	require.ErrorContains(t, Trim(io.Discard, whole, to, from), "before it starts")
}

// withModels is a mission with every kind of model, a vehicle, and a name that XML must escape.
func withModels(t *testing.T) string {
	path := testkit.File(t, "m.lua", testkit.Airfield(`
		blue = { squad "<A & \"B\">" { at = { 200, 240 } }, helicopter "Bird" { at = "Pad" }, vehicle "Truck" { at = "Park" } },
		red = { cell "Far" { at = "Depot", size = 2 } }, civilians = { crowd "Folk" { at = "LZ", size = 2 } },
		sample_plan = matrix { { "Unit", "Go" }, { "<A & \"B\">", "move to 230 240" } },
		models = {
			body "JoeKick.x3d" { side = "red" }, body "JinLOA1.x3d" { side = "civilian" }, motion "LOA1_KneelAnimation.x3d" { as = "kneel" },
			hull "Moon-binary.stl" { type = "truck" }, prop "OrientationTest.glb" { at = "LZ", height = 2 },
		},`))
	cases := []string{
		"hanim/JoeKick.x3d",
		"hanim/JinLOA1.x3d",
		"hanim/LOA1_KneelAnimation.x3d",
		"models/stl/Moon-binary.stl",
		"models/gltf/OrientationTest.glb",
	}
	for _, file := range cases {
		data, err := os.ReadFile(testkit.Shared(t, "data/"+file))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(path), filepath.Base(file)), data, 0o644))
	}
	return path
}

func TestTheX3DExportValidates(t *testing.T) {
	testkit.Program(t, "xmllint")
	cases := []*recording.Recording{play(t, "room-clearing", time.Minute), play(t, withModels(t), time.Minute)}
	for _, r := range cases {
		var out bytes.Buffer
		require.NoError(t, writeX3D(&out, r))
		said, err := exec.Command(
			"xmllint",
			"--noout",
			"--nonet",
			"--schema",
			testkit.Shared(t, "data/hanim/schema/x3d-4.0.xsd"),
			testkit.File(t, "a.x3d", out.String()),
		).CombinedOutput()
		assert.NoError(t, err, "%.2000s", said)
	}
}

func TestTheX3DExportMovesEachFigureAsTheRecordingDoes(t *testing.T) {
	r := play(t, "room-clearing", time.Minute)
	var out bytes.Buffer
	require.NoError(t, writeX3D(&out, r))
	doc, err := x3d.Read(out.Bytes())
	require.NoError(t, err)
	assert.Len(t, slices.Collect(doc.All("HAnimHumanoid")), len(r.FrameAt(0).Poses))
	for route := range doc.All("ROUTE") {
		require.NotNil(t, doc.Named[route.Text("fromNode")])
		require.NotNil(t, doc.Named[route.Text("toNode")])
	}
	curve := func(name string, group int) (track skeleton.Track[geom3d.Vec]) {
		keys, _ := doc.Named[name].Numbers("key", 1)
		values, _ := doc.Named[name].Numbers("keyValue", group)
		require.Len(t, values, group*len(keys))
		require.True(t, slices.IsSorted(keys))
		for i, key := range keys {
			v := append(slices.Clone(values[group*i:group*(i+1)]), 0, 0)
			track.Add(key, geom3d.V(v[0], v[1], v[2]))
		}
		return track
	}
	for id := range r.FrameAt(0).Poses {
		place := curve(fmt.Sprintf("Entity%d_translation", id+1), 3)
		for frame := range r.Frames() {
			want := frame.Poses[id].Metres()
			require.Less(t,
				place.At(
					float32(frame.Tick)/float32(r.End()),
					geom3d.Vec.Lerp,
				).Dist(geom3d.V(float32(want.X), float32(want.Z), float32(-want.Y))),
				float32(0.15),
			)
		}
	}
	reel := curve("Entity1_reel", 1)
	hips := curve("Entity1_humanoid_root_translation", 3)
	for frame := range r.Frames() {
		pose := frame.Poses[0]
		next := r.FrameAt(frame.Tick + event.TicksPerFrame).Poses[0]
		if pose.Stance == next.Stance && pose.Active() && frame.Tick < r.End() {
			lowered := -hips.At(reel.At(float32(frame.Tick+1)/float32(r.End()), geom3d.Vec.Lerp).X, geom3d.Vec.Lerp).Y
			require.Equal(t, pose.Stance != event.Standing, lowered > 0.25, "at %s he is %s", frame.Tick, pose.Stance)
		}
	}
}
