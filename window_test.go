package main

import (
	"bufio"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/event"
	"hotwash/internal/fixture"
	"hotwash/internal/record"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
)

// desk is a display of the test's own, with the program's window on it.
type desk struct {
	t    *testing.T
	env  []string
	data string
}

func openDesk(t *testing.T) *desk {
	for _, tool := range []string{"Xvfb", "xdotool", "import"} {
		_, err := exec.LookPath(tool)
		fixture.Need(t, err == nil, tool+", to drive the window")
	}
	d := &desk{t: t, data: t.TempDir()}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp")
	out, err := server.StdoutPipe()
	require.NoError(t, err)
	d.start(server)
	number, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	d.env = append(os.Environ(), "DISPLAY=:"+strings.TrimSpace(number), "XDG_DATA_HOME="+d.data)
	program := exec.Command("hotwash")
	program.Env, program.Stderr = d.env, os.Stderr
	d.start(program)
	d.until("the menu", func() bool { return d.count(look.Focus, image.Rect(0, 0, 1200, 900)) > 2500 })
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

func (d *desk) do(args ...string) { d.tool("xdotool", args...); time.Sleep(400 * time.Millisecond) }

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
	if folder := os.Getenv("HOTWASH_SCREENSHOTS"); folder != "" {
		d.tool("import", "-window", "root", "-strip", filepath.Join(folder, name+".png"))
	}
}

// count counts the pixels of a colour in part of the screen.
func (d *desk) count(col paint.Colour, area image.Rectangle) (n int) {
	path := filepath.Join(d.data, "screen.png")
	d.tool("import", "-window", "root", "-quality", "10", "PNG24:"+path)
	file, err := os.Open(path)
	require.NoError(d.t, err)
	img, err := png.Decode(file)
	require.NoError(d.t, err)
	require.NoError(d.t, file.Close())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			n += int(event.Truth(color.NRGBAModel.Convert(img.At(x, y)) == color.NRGBA(col)))
		}
	}
	return n
}

// atStage waits for the gold line under Plan, Execute or Review.
func (d *desk) atStage(n int) {
	d.until("the next screen", func() bool { return d.count(look.Focus, image.Rect(530+112*n, 45, 610+112*n, 47)) > 100 })
}

func (d *desk) recording() *record.Recording {
	paths, _ := filepath.Glob(filepath.Join(d.data, "hotwash", "recordings", "*.mcap"))
	require.Len(d.t, paths, 1)
	r, err := record.Open(paths[0])
	require.NoError(d.t, err)
	return r
}

func TestWindowPlaysTheSchoolhouseFromTheMenuToAnAnswer(t *testing.T) {
	if testing.Short() {
		t.Skip("this test plays a whole mission, and -short was given")
	}
	d := openDesk(t)
	d.click("1000", "150") // the second mission
	d.atStage(1)

	d.write("support by fire Sch")
	d.keys("Tab", "Tab")
	d.click("647", "205") // CP Ash
	d.keys("Down")
	d.click("939", "492") // CP Birch, and the first order in its menu
	d.keys("Return", "Right", "Right")
	d.write("clear schoolhouse")
	d.keys("Return", "Down")
	d.write("withdraw to Mill")
	d.keys("Return", "ctrl+z", "Left", "Left")
	d.write("secure Bakery")
	d.keys("Return", "Up", "Right", "Right")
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
		{"3rd Platoon", "secure Bakery", "", ""},
	}, r.BluePlan.Cells())
	review := explain.Of(r)
	assert.Equal(t, "success", review.Summary().Outcome)
	third, err := review.Find("3rd Platoon")
	require.NoError(t, err)
	assert.Equal(t, "report", third.Unit.Orders.Last().Body.(*event.Order).Text)

	answers := image.Rect(1110, 100, 1600, 690)
	assert.Zero(t, d.count(look.Card, answers), "no question has been asked")
	d.click("640", "722") // the timeline, while the assault waits
	d.keys("u")
	d.write("2nd Platoon")
	d.keys("Return", "w")
	d.do("mousemove", "690", "400", "click", "4", "click", "4", "mousemove", "300", "70")
	d.until("the chain of causes", func() bool { return d.count(look.Card, answers) > 20_000 })
	time.Sleep(2 * time.Second)
	d.keep("review")
}
