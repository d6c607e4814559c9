package opengl_test

import (
	"bytes"
	"context"
	"image"
	"io"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/opengl"
	"hotwash/internal/render/scene3d"
	"hotwash/internal/render/software"
	"hotwash/internal/testkit"
)

func init() { runtime.LockOSThread() }

func TestMain(m *testing.M) {
	_, _ = opengl.Open() // on the main thread; whoever needs it asks again
	os.Exit(m.Run())
}

// run is a mission that has been played up to a time.
type run struct {
	*explain.Review
	*scene3d.Stage
}

func play(t testing.TB, mission string, until time.Duration) run {
	b, err := game.Brief(game.Setup{Mission: mission, Seed: 1})
	require.NoError(t, err)
	var out bytes.Buffer
	_, err = b.Run(context.Background(), game.Run{Until: &until, Record: func() (io.Writer, error) {
		return &out, nil
	}})
	require.NoError(t, err)
	r, err := recording.Read(out.Bytes())
	require.NoError(t, err)
	return run{explain.Of(r), scene3d.New(&r.Brief)}
}

type shot struct {
	unit string
	mode scene3d.Mode
}

func (r run) list(t testing.TB, s shot, at event.Tick, width, height int) *drawlist.List {
	who, err := r.Find(s.unit)
	require.NoError(t, err)
	frames := r.Recording()
	r.Set(map2d.Moment{
		Facts:    r.Facts(),
		Before:   frames.FrameAt(at - event.TicksPerFrame),
		Frame:    frames.FrameAt(at),
		Blend:    1,
		Selected: who,
		Truth:    true,
		Fire:     true,
	})
	return r.List(scene3d.View{
		Rig:    r.Framed(s.mode),
		Width:  width,
		Height: height,
		Detail: 1,
		Floors: scene3d.AtSelection,
		Marked: true,
	})
}

// differences returns the mean difference in a colour's parts, out of 255, and the share of pixels in which any differs
// by over 24.
func differences(a, b *image.RGBA) (mean, far float64) {
	for i := 0; i < len(a.Pix); i += 4 {
		most := 0.0
		for part := range 3 {
			d := float64(max(a.Pix[i+part], b.Pix[i+part]) - min(a.Pix[i+part], b.Pix[i+part]))
			mean, most = mean+d/3, max(most, d)
		}
		if most > 24 {
			far++
		}
	}
	return 4 * mean / float64(len(a.Pix)), 4 * far / float64(len(a.Pix))
}

func TestBothRenderersDrawTheSameScenesAlike(t *testing.T) {
	other, err := opengl.Open()
	if !opengl.Built {
		require.ErrorIs(t, err, opengl.ErrNotBuilt)
		return
	}
	testkit.Need(t, os.Getenv("DISPLAY") != "", "a display")
	require.NoError(t, err)
	var last *image.RGBA
	for _, c := range []struct {
		mission string
		at      time.Duration
		shots   []shot
	}{
		{
			"schoolhouse",
			10 * time.Minute,
			[]shot{
				{"", scene3d.Orbit},
				{"1st Platoon", scene3d.Ride},
				{"Guards", scene3d.Orbit},
				{"Guards", scene3d.Eyes},
			},
		},
		{"air-assault", 90 * time.Second, []shot{{"1st Platoon", scene3d.Orbit}, {"1st Platoon", scene3d.Eyes}}},
		{"night-raid", time.Minute, []shot{{"", scene3d.Eyes}}},
		{"room-clearing", 35 * time.Second, []shot{{"Alpha", scene3d.Eyes}, {"Alpha", scene3d.Orbit}}},
	} {
		r := play(t, c.mission, c.at)
		for _, s := range c.shots {
			list := r.list(t, s, r.Recording().End(), 640, 360)
			ours := image.NewRGBA(image.Rect(0, 0, 640, 360))
			theirs := image.NewRGBA(image.Rect(0, 0, 640, 360))
			require.NoError(t, new(software.Renderer).Draw(list, ours))
			require.NoError(t, other.Draw(list, theirs))
			mean, far := differences(ours, theirs)
			t.Logf("%s %v: mean %.2f, far %.3f%%", c.mission, s, mean, 100*far)
			assert.Less(t, mean, 1.5, "%s %v", c.mission, s)
			assert.Less(t, far, 0.005, "%s %v", c.mission, s)
			if last != nil {
				_, far = differences(last, theirs)
				assert.Greater(t, far, 0.05, "the measure tells one scene from another")
			}
			last = ours
		}
	}
}

// BenchmarkCompany draws the same frames of company's 18th minute with each renderer in turn.
func BenchmarkCompany(b *testing.B) {
	r := play(b, "company", 18*time.Minute)
	renderers := map[string]drawlist.Renderer{"default": &software.Renderer{}}
	if other, err := opengl.Open(); err == nil {
		renderers["g3n"] = other
	}
	img := image.NewRGBA(image.Rect(0, 0, 1280, 720))
	cases := []struct {
		name string
		shot
	}{
		{"company", shot{"", scene3d.Orbit}},
		{"platoon", shot{"3rd Platoon", scene3d.Orbit}},
		{"ride", shot{"2nd Platoon", scene3d.Ride}},
		{"eyes", shot{"3rd Platoon", scene3d.Eyes}},
	}
	for _, c := range cases {
		b.Run(c.name, func(b *testing.B) {
			spent := map[string]time.Duration{}
			n := 0
			faces := 0
			for ; b.Loop(); n++ {
				began := time.Now()
				list := r.list(b, c.shot, 17*event.Minute+event.Tick(n%600)*event.TicksPerFrame, 1280, 720)
				spent["list"] += time.Since(began)
				faces += list.Faces()
				for name, renderer := range renderers {
					began = time.Now()
					require.NoError(b, renderer.Draw(list, img))
					spent[name] += time.Since(began)
				}
			}
			for name, total := range spent {
				b.ReportMetric(1000*total.Seconds()/float64(n), name+"-ms")
			}
			b.ReportMetric(float64(faces/n), "triangles")
			b.ReportMetric(0, "ns/op")
		})
	}
}
