package window

import (
	"bufio"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
	"hotwash/internal/testkit"
)

// desk is a display of the test's own, with the program's window on it.
type desk struct {
	t    *testing.T
	env  []string
	data string
}

func openDesk(t *testing.T, args ...string) *desk {
	for _, tool := range []string{"Xvfb", "xdotool", "import"} {
		testkit.Program(t, tool)
	}
	d := &desk{t: t, data: t.TempDir()}
	server := exec.Command("Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp")
	out, err := server.StdoutPipe()
	require.NoError(t, err)
	d.start(server)
	number, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	d.env = append(os.Environ(), "DISPLAY=:"+strings.TrimSpace(number), "XDG_DATA_HOME="+d.data)
	program := exec.Command("hotwash", args...)
	program.Env = d.env
	program.Stderr = os.Stderr
	d.start(program)
	d.until("the first screen", func() bool { return d.count(theme.Focus, image.Rect(0, 0, 1600, 900)) > 2500 })
	d.do("search", "--sync", "--onlyvisible", "--name", "Hotwash", "windowfocus", "--sync")
	return d
}

func (d *desk) start(cmd *exec.Cmd) {
	require.NoError(d.t, cmd.Start())
	d.t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
}

func (d *desk) tool(name string, args ...string) {
	cmd := exec.Command(name, args...)
	cmd.Env = d.env
	out, err := cmd.CombinedOutput()
	require.NoError(d.t, err, string(out))
}

func (d *desk) do(args ...string) {
	d.tool("xdotool", args...)
	time.Sleep(400 * time.Millisecond)
}

func (d *desk) click(x, y string) {
	d.do("mousemove", x, y, "sleep", "0.3", "mousedown", "1", "sleep", "0.2", "mouseup", "1")
}

func (d *desk) keys(keys ...string) {
	for _, key := range keys {
		d.do("key", key)
	}
}

func (d *desk) write(text string) { d.do("type", "--delay", "40", text) }

func (d *desk) until(what string, ready func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !ready(); time.Sleep(200 * time.Millisecond) {
		require.True(d.t, time.Now().Before(deadline), "waiting for %s", what)
	}
}

// keep saves a screenshot if scripts/screenshots asked for them.
func (d *desk) keep(name string) {
	folder := os.Getenv("HOTWASH_SCREENSHOTS")
	if folder != "" {
		d.tool("import", "-window", "root", "-strip", filepath.Join(folder, name+".png"))
	}
}

// count counts the pixels of a colour in part of the screen.
func (d *desk) count(col canvas.Colour, area image.Rectangle) int {
	return d.countIf(area, func(c color.NRGBA) bool { return c == color.NRGBA(col) })
}

func (d *desk) countIf(area image.Rectangle, counts func(color.NRGBA) bool) (n int) {
	path := filepath.Join(d.data, "screen.png")
	d.tool("import", "-window", "root", "-quality", "10", "PNG24:"+path)
	file, err := os.Open(path)
	require.NoError(d.t, err)
	img, err := png.Decode(file)
	require.NoError(d.t, err)
	require.NoError(d.t, file.Close())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if counts(color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA)) {
				n++
			}
		}
	}
	return n
}

// atStage waits for the gold line under Plan, Execute or Review.
func (d *desk) atStage(n int) {
	d.until("the next screen", func() bool {
		return d.count(theme.Focus, image.Rect(530+112*n, 45, 610+112*n, 47)) > 100
	})
}

func (d *desk) recording() *recording.Recording {
	paths, _ := filepath.Glob(filepath.Join(d.data, "hotwash", "recordings", "*.mcap"))
	require.Len(d.t, paths, 1)
	r, err := recording.Open(paths[0])
	require.NoError(d.t, err)
	return r
}

func TestWindowOpensAMissionOfTheCourseFromTheMenu(t *testing.T) {
	d := openDesk(t)
	d.do("mousemove", "825", "220", "sleep", "1") // the second mission's button
	d.keep("menu")
	d.click("825", "220")
	d.atStage(1)
}

func TestWindowPlaysTheSchoolhouseFromItsPlanToAnAnswer(t *testing.T) {
	testkit.Slow(t)
	d := openDesk(t, "play", "schoolhouse")
	d.atStage(1)

	d.write("support by fire Sch")
	d.keys("Tab", "Tab")
	d.click("658", "234") // CP Ash
	d.keys("Down")
	d.click("930", "501") // CP Birch, and the first order in its menu
	d.keys("Return", "Right", "Right")
	d.write("clear schoolhouse")
	d.keys("Return", "Down")
	d.write("withdraw to Mill")
	d.keys("Return", "ctrl+z", "Left")
	d.write("secure Bakery")
	d.keys("Return", "Up", "Right")
	d.keep("plan")

	d.keys("F5")
	d.atStage(2)
	d.keys("3", "slash")
	d.write("report")
	d.keys("Return", "bracketright", "bracketright", "bracketright", "bracketright")
	d.until("the assault", func() bool { return d.recording().End() > 6*event.Minute })
	d.keys("bracketleft", "bracketleft", "2")
	d.do("mousemove", "880", "400", "click", "4")
	d.keep("execute")
	d.keys("bracketright", "bracketright")
	d.until("the end of the mission", func() bool { return d.recording().Whole })
	time.Sleep(time.Second)
	d.keys("Return")
	d.atStage(3)

	r := d.recording()
	assert.Equal(t, [][]string{
		{"Unit", "Approach", "Prepare", "Attack"},
		{"Starts", "at H+00:00", "when ready", "when ready or on HAMMER"},
		{"1st Platoon", "support by fire Schoolhouse from CP Ash", "", ""},
		{"2nd Platoon", "move to CP Birch", "", "clear Schoolhouse"},
		{"3rd Platoon", "", "secure Bakery", ""},
	}, r.BluePlan.Cells())
	review := explain.Of(r)
	assert.Equal(t, "success", review.Summary().Outcome)
	third, err := review.Find("3rd Platoon")
	require.NoError(t, err)
	assert.Equal(t, "report", third.Unit.Orders[0].Body.(*event.Order).Text)

	assert.Positive(t, d.count(theme.Card, image.Rect(1110, 100, 1600, 250)), "it opens on the coach's card")
	answers := image.Rect(1110, 480, 1600, 690)
	assert.Zero(t, d.count(theme.Card, answers), "no question has been asked")
	d.click("830", "722") // the timeline, while the assault closes in
	d.keys("u")
	d.write("2nd Platoon")
	d.keys("Return", "w")
	d.do("mousemove", "690", "400", "click", "4", "click", "4", "mousemove", "300", "70")
	d.until("the chain of causes", func() bool { return d.count(theme.Card, answers) > 20_000 })
	time.Sleep(2 * time.Second)
	d.keep("review")
	d.keys("v", "v")
	d.until("the 3D view beside the map", func() bool {
		return d.count(theme.Ground, image.Rect(0, 130, 500, 700)) > 0
	})
	d.keep("both")
}

// hold keeps a key down until the recording shows that it has done its work.
func (d *desk) hold(key, what string, done func(event.Pose) bool) {
	d.do("keydown", key)
	d.until(what, func() bool { return done(d.commander()) })
	d.do("keyup", key)
}

func (d *desk) commander() event.Pose {
	pose, _ := d.recording().FrameAt(event.Latest).Pose(1)
	return pose
}

// The commander starts facing the middle of the map, so the door and the stairs are straight ahead of him.
const lodge = `mission "Lodge" {
  map = map "Park" {
    size = { 200, 200 },
    building "Lodge" {
      at = { 100, 100 }, size = { 8, 10 }, floors = 2,
      rooms = { room "the hall" { { -4, -5 }, { 4, -5 }, { 4, 5 }, { -4, 5 } }, room "the loft" { { -4, -5 }, { 4, -5 }, { 4, 5 }, { -4, 5 }, floor = 2 } },
      doors = { { 0, -5 } }, windows = { { 0, 5, floor = 2 }, { 4, 0 } }, stairs = { { { 0, -2 }, { 0, 2 } } },
    },
    building "Barn" { at = { 100, 150 }, size = { 16, 10 }, floors = 2 },
  },
  blue = { commander { at = { 100, 90 } }, squad "Ours" { at = { 80, 120 } }, weapons = "hold" },
  red = { cell "Watcher" { at = { 106, 135 }, size = 1 }, weapons = "hold" },
}`

func TestWindowWalksUpstairsGivesAnOrderAndReviewsItThroughAnEnemysEyes(t *testing.T) {
	testkit.Slow(t)
	d := openDesk(t, "play", testkit.File(t, "lodge.lua", lodge))
	d.keys("F5")
	d.atStage(2)
	d.until("the exercise", func() bool { return d.commander().Entity != 0 })
	d.keys("v")
	d.hold("w", "the door", func(p event.Pose) bool { return p.Y > 9400 })
	assert.Equal(t, geom.Ground, d.commander().Surface, "the door is shut")
	d.keys("e")
	d.hold("w", "the window upstairs", func(p event.Pose) bool { return p.Z == 300 && p.Y > 10400 })
	d.keys("1", "q", "Return")
	d.until("the order", func() bool {
		ours, _ := explain.Of(d.recording()).Find("Ours")
		return len(ours.Unit.Orders) > 0 && d.recording().End() > ours.Unit.Orders[0].Tick+5*event.Second
	})
	d.keys("ctrl+e", "Return")
	d.atStage(3)

	review := explain.Of(d.recording())
	ours, _ := review.Find("Ours")
	assert.Equal(t,
		"attack Barn",
		ours.Unit.Orders[0].Body.(*event.Order).Text,
		"the order is about what he saw through the window",
	)
	view := image.Rect(0, 130, 1100, 700)
	d.keys("End", "u")
	d.write("Watcher")
	d.keys("Return", "v", "c", "c")
	d.until("the badge that says whose eyes these are", func() bool {
		return d.count(theme.Enemy, view) > 20 && d.count(theme.Ground, view) == 0
	})
	assert.Greater(t, d.countIf(view, func(c color.NRGBA) bool {
		return c.B > 180 && c.B > c.R+40
	}), 50_000, "he sees the sky")
}

func TestWindowStartsADrillInFirstPerson(t *testing.T) {
	d := openDesk(t, "play", "room-clearing")
	d.keys("F5")
	d.atStage(2)
	d.until("the sky", func() bool {
		return d.countIf(image.Rect(0, 60, 1100, 300), func(c color.NRGBA) bool {
			return c.B > 180 && c.B > c.R+40
		}) > 30_000
	})
	d.keep("person")
}

func TestWindowTakesALandingOfficersMarkAndCall(t *testing.T) {
	d := openDesk(t, "play", "deck-landing")
	d.keys("F5")
	d.atStage(2)
	d.keys("bracketright", "bracketright", "bracketright")
	d.until("a helicopter over the deck", func() bool { return d.recording().End() > 50*event.Second })
	d.keys("bracketleft", "bracketleft", "bracketleft", "c")
	d.keep("deck")
	d.keys("x")
	var sent []string
	d.until("the calls", func() bool {
		sent = nil
		for _, e := range d.recording().Events() {
			o, ok := e.Body.(*event.Order)
			if ok && o.Source == event.FromControls {
				sent = append(sent, o.Text)
			}
		}
		return len(sent) == 2
	})
	assert.Equal(t, []string{"mark calm", "wave off"}, sent)
}

func TestWindowBuildsAMissionWithTheMouseAndPlaysIt(t *testing.T) {
	testkit.Slow(t)
	const blank = `mission "Blank" { map = map "Field" { size = { 400, 300 } }, -- by hand
  blue = { commander { at = { 20, 20 } } },
}
`
	path := testkit.File(t, "blank.lua", blank)
	d := openDesk(t, "edit", path)
	for _, clicks := range [][]string{
		// A building, a platoon, fighters and an objective.
		{"65", "127", "800", "380"},
		{"65", "411", "560", "480"},
		{"65", "554", "800", "380"},
		{"65", "643", "800", "380"},
		{"65", "157", "430", "300", "750", "330", "1050", "250", "1050", "250"}, // a road
	} {
		for pair := range slices.Chunk(clicks, 2) {
			d.click(pair[0], pair[1])
		}
	}
	d.click("450", "756") // the sample plan
	d.click("700", "845")
	d.write("clear House 1")
	d.keys("Return")
	d.click("1420", "23") // Save
	d.until("the saved file", func() bool {
		text, _ := os.ReadFile(path)
		return strings.Contains(string(text), `"clear House 1"`)
	})
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	cases := []string{
		"-- by hand",
		`building "House 1"`,
		"road {",
		`cell "Cell 1" { at = "House 1"`,
		`cleared = "House 1"`,
	}
	for _, want := range cases {
		assert.Contains(t, string(text), want)
	}

	d.click("1520", "23") // Try it
	d.atStage(2)
	d.keys("b", "bracketright", "bracketright", "bracketright", "bracketright")
	d.until("the end of the mission", func() bool { return d.recording().Whole })
	review := explain.Of(d.recording())
	assert.Equal(t, "success", review.Summary().Outcome)
	assert.Len(t, review.Facts().Bookmarks, 1)
}
