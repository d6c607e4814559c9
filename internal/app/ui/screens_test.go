package ui

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/game"
	"hotwash/internal/app/settings"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/screen/execute"
	"hotwash/internal/app/ui/screen/plan"
	"hotwash/internal/app/ui/screen/review"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/recording"
	"hotwash/internal/render/canvas"
	"hotwash/internal/testkit"
)

// user works the app without a display, at the smallest size that it supports.
type user struct {
	*app
	t      *testing.T
	canvas *canvas.Canvas
}

func planning(t *testing.T) *user {
	return planningFor(t, testkit.Drill(`
		opord = { mission = "Süd and Вяз take the House. Ωμέγα waits." },
		red = { cell "Guards" { at = "House", size = 3 } }, questions = true,
		sample_plan = matrix { { "Unit", "One", "Two" }, { "Starts", "at 0s", "on HAMMER" }, { "1st Platoon", "move to Flag", "clear House" } },
		objectives = { objective "Win" { cleared = "House" } },`))
}

func planningFor(t *testing.T, mission string) *user {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	b, err := game.Brief(game.Setup{Seed: 1, Mission: testkit.File(t, "drill.lua", mission)})
	require.NoError(t, err)
	u := &user{newApp(func(a *app) panel.Screen {
		return plan.New(a, b, order.Matrix{})
	}), t, canvas.NewCanvas(1280, 720, 1)}
	t.Cleanup(func() { assert.NoError(t, u.leave()) })
	u.do(widget.Input{})
	return u
}

// do makes one pass with an input, and then passes until the next screen has loaded.
func (u *user) do(in widget.Input) {
	in.Now = time.Now()
	for u.pass(u.canvas, in); u.loading != nil; time.Sleep(time.Millisecond) {
		u.pass(u.canvas, widget.Input{Now: in.Now})
	}
	u.pass(u.canvas, widget.Input{Now: in.Now, Mouse: in.Mouse})
}

// press takes keys by name, and types anything that starts with a quote.
func (u *user) press(keys ...string) {
	for _, key := range keys {
		text, typed := strings.CutPrefix(key, "'")
		if !typed {
			u.do(widget.Input{Key: key})
			continue
		}
		for _, char := range text {
			u.do(widget.Input{Char: char})
		}
	}
}

// tabTo moves the focus to a control by the keyboard alone, and presses it.
func (u *user) tabTo(id string) {
	for tries := 0; !u.frame.Focused(id); tries++ {
		require.Less(u.t, tries, 60, "Tab does not reach %s", id)
		u.press("Tab")
	}
	u.press("Enter")
}

func (u *user) saved() string {
	path := filepath.Join(u.t.TempDir(), "plan.csv")
	u.press("Ctrl+S", "Ctrl+A", "'"+path, "Enter")
	text, err := os.ReadFile(path)
	require.NoError(u.t, err)
	return string(text)
}

func TestAPlanIsTypedRegroupedUndoneAndSavedByKeyboard(t *testing.T) {
	u := planning(t)
	u.press(
		"'mo",
		"Tab",
		"'fl",
		"Tab",
		"Enter",
		"Down",
		"'hold",
		"Enter",
		"Ctrl+Z",
		"Right",
		"'secure yard",
		"Enter",
		"Ctrl+Z",
		"Ctrl+Y",
	)
	u.tabTo("units:1st Platoon")
	u.tabTo("units:1st Platoon/2nd Squad")
	u.tabTo("button:New unit")
	assert.Equal(t, `Unit,Made of,Approach,Prepare,Attack
Starts,,at H+00:00,when ready,when ready or on HAMMER
1st Platoon,,move to Flag,,
2nd Platoon,,,secure Yard,
Task Force,1st Platoon/2nd Squad,,,
`, u.saved())
}

func TestAPlanWithAMistakeKeepsItsTextAndCannotBeExecuted(t *testing.T) {
	u := planning(t)
	u.press("'clear Mil", "Enter", "Enter", "F5")
	assert.IsType(t, &plan.Screen{}, u.screen)
	assert.Contains(t, u.saved(), "1st Platoon,clear Mil,,")
}

func TestSavingAsksBeforeItReplacesAFile(t *testing.T) {
	u := planning(t)
	path := testkit.File(t, "precious.csv", "precious")
	read := func() string {
		text, _ := os.ReadFile(path)
		return string(text)
	}
	u.press("Ctrl+S", "Ctrl+A", "'"+path, "Enter")
	assert.Equal(t, "precious", read())
	u.press("Enter")
	assert.Contains(t, read(), "1st Platoon")
}

func TestAnUnsavedPlanIsKeptAsADraft(t *testing.T) {
	u := planning(t)
	u.press("'hold")
	require.NoError(t, u.leave())
	drafts, _ := filepath.Glob(filepath.Join(recording.Folder("plans"), "drill-draft-*.csv"))
	require.Len(t, drafts, 1)
	text, err := os.ReadFile(drafts[0])
	require.NoError(t, err)
	assert.Contains(t, string(text), "1st Platoon,hold")
}

func TestAnExerciseIsCommandedEndedSavedAndQuestioned(t *testing.T) {
	u := planning(t)
	u.press("Ctrl+L", "F5")
	require.IsType(t, &execute.Screen{}, u.screen)
	recordings, _ := filepath.Glob(filepath.Join(recording.Folder("recordings"), "*"))
	require.Len(t, recordings, 1)
	require.Eventually(t, func() bool {
		r, err := recording.Open(recordings[0])
		return err == nil && r.End() > 0
	}, time.Minute, 50*time.Millisecond)
	u.press("'2/move to Yard", "Enter", "Ctrl+1", "']]")
	ordered := func() (texts []string) {
		r, err := explain.Open(recordings[0])
		require.NoError(t, err)
		for _, e := range r.Facts().Radio.Until(r.Recording().End() - 5*event.Second) {
			m := e.Body.(*event.Radio)
			if m.Kind == event.RadioOrder {
				texts = append(texts, m.Text)
			}
		}
		return texts
	}
	require.Eventually(t, func() bool { return len(ordered()) == 2 }, time.Minute, 50*time.Millisecond)
	assert.Equal(t, []string{"2nd Platoon: move to Yard.", "All stations: go HAMMER."}, ordered())

	u.press("Ctrl+E", "Enter")
	require.IsType(t, &review.Screen{}, u.screen)
	u.press("End", "'u2nd pl", "Enter", "'w")
	assert.Contains(t, u.screen.(*review.Screen).Answer().Answer, `order was "move to Yard", given by the commander`)
	u.press("F5")
	assert.Contains(t, u.saved(), "1st Platoon,move to Flag,clear House", "planning again starts from the same plan")
}

func TestNoSequenceOfClicksAndKeysBreaksAScreen(t *testing.T) {
	if testing.Short() {
		t.Skip("this test draws thousands of frames, and -short was given")
	}
	keys := strings.Fields(
		"Enter Enter Escape Escape Tab Shift+Tab F6 F1 F3 F8 F12 Up Down Left Right Delete Backspace Home End Ctrl+Z Ctrl+Y Ctrl+P Ctrl+R Ctrl+L Ctrl+1 Ctrl+Left PageDown",
	)
	chars := []rune("0123456789 +-/[]<>wubgtfsrhoЖvvcx")
	cases := [][]string{
		nil,
		{"Ctrl+L", "F5", "']]]]"},
		{"Ctrl+L", "F5", "']]]]", "Ctrl+1", "'       ", "Ctrl+E", "Enter"},
	}
	for stage, prelude := range cases {
		u := planning(t)
		r := rand.New(rand.NewPCG(uint64(stage), 1))
		t.Chdir(t.TempDir())
		u.press(prelude...)
		screen := u.screen
		for range 900 {
			// Below the buttons that leave the screen.
			in := widget.Input{Mouse: geom.V(1280*r.Float64(), 50+670*r.Float64())}
			switch r.IntN(8) {
			case 4:
				in.Struck = []string{string("WASDCZEFGHJBQMIKL"[r.IntN(17)])}
				in.Held, in.Look = in.Struck, geom.V(300*r.NormFloat64(), 100*r.NormFloat64())
			case 0, 1:
				in.Key = keys[r.IntN(len(keys))]
			case 2:
				in.Char = chars[r.IntN(len(chars))]
			case 3:
				in.Wheel = float64(r.IntN(5) - 2)
			default:
				in.Pressed, in.Down = true, true
			}
			u.do(in)
			if u.screen != screen {
				break
			}
			require.Empty(t, u.failure)
		}
	}
}

// counted is the window, stopping after a benchmark's frames.
type counted struct {
	*window
	b *testing.B
}

func (c counted) Update() error {
	if !c.b.Loop() {
		return ebiten.Termination
	}
	c.passesOwed = 1
	return c.window.Update()
}

// BenchmarkWindow plays back the busiest part of company in a real window, after the keys in HOTWASH_KEYS. If
// HOTWASH_SECTORS is set, it plays the whole map of a brigade with so many instead. It can run once in a process.
func BenchmarkWindow(b *testing.B) {
	testkit.Need(b, os.Getenv("DISPLAY") != "", "a display")
	mission, run, from, zoom := "company", game.Run{}, 17*event.Minute, "++"
	if sectors, err := strconv.Atoi(os.Getenv("HOTWASH_SECTORS")); err == nil {
		mission, from, zoom = testkit.Brigade(b, sectors), 3*event.Minute, ""
		run.Until = new(4 * time.Minute)
	}
	recorded, err := game.RunInMemory(b.Context(), game.Setup{Mission: mission, Seed: 1}, run)
	require.NoError(b, err)
	r, err := recording.Read(recorded)
	require.NoError(b, err)
	a := newApp(func(a *app) panel.Screen { return review.New(a, explain.Of(r), from, nil) })
	for _, char := range cmp.Or(os.Getenv("HOTWASH_KEYS"), zoom) + " " { // and play
		a.pass(canvas.NewCanvas(defaultWidth, defaultHeight, 1), widget.Input{Now: time.Now(), Char: char})
	}
	configure()
	require.NoError(b, ebiten.RunGame(counted{&window{app: a}, b}))
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
	b.ReportMetric(a.kit.Timings.Resolution, "3D-resolution")
}

func (u *user) click(x, y float64) {
	u.do(widget.Input{Mouse: geom.V(x, y), Pressed: true, Down: true})
}

func TestAGraphicIsDrawnNamedUsedAndErased(t *testing.T) {
	u := planning(t)
	u.press("F7", "Enter")
	u.click(560, 250)
	u.click(700, 200)
	u.press("Enter", "'House", "Enter", "Ctrl+A", "'Back Lane", "Enter", "'move to Flag along back lane", "Enter")
	saved := u.saved()
	assert.Regexp(t,
		`(?s)1st Platoon,move to Flag along Back Lane,.*Graphic,Kind,Where.*\nBack Lane,route,\d+ \d+ to \d+ \d+`,
		saved,
	)
	u.press("F7", "Up", "Enter")
	assert.NotContains(t, u.saved(), "Graphic")
}

// recorded waits until the one recording that has been made is as a test wants it.
func (u *user) recorded(ready func(*explain.Review) bool) (r *explain.Review) {
	require.Eventually(u.t, func() bool {
		recordings, _ := filepath.Glob(filepath.Join(recording.Folder("recordings"), "*"))
		if len(recordings) != 1 {
			return false
		}
		var err error
		r, err = explain.Open(recordings[0])
		return err == nil && ready(r)
	}, time.Minute, 50*time.Millisecond)
	return r
}

func TestTheTeamPanelSteersAndLetsGo(t *testing.T) {
	u := planning(t)
	u.press("Ctrl+L", "F5", "F2", "'1", "Up", "Up", "Right")
	u.tabTo("button:Let go")
	var sent []string
	u.recorded(func(r *explain.Review) bool {
		sent = nil
		for _, e := range r.Recording().Events() {
			o, ok := e.Body.(*event.Order)
			if ok && o.Source == event.FromControls {
				sent = append(sent, o.Text)
			}
		}
		return len(sent) == 4
	})
	assert.Equal(t,
		[]string{"by hand speed 0.7 turn 0", "by hand speed 1.4 turn 0", "by hand speed 1.4 turn 5", "resume"},
		sent,
	)
}

func TestAForceOfAllArmsIsPlannedCommandedAndReviewed(t *testing.T) {
	u := planningFor(t, testkit.Drill(`blue = {
		unit "Tanks" { type = "tank platoon", at = { 150, 170 } }, unit "Mortars" { type = "mortar section", at = "Start" },
		unit "Riders" { type = "mechanised platoon", at = { 200, 30 } }, drone "Kite" { flown_by = "Mortars" },
	}, sample_plan = matrix { { "Unit", "One" }, { "Tanks", "move to Flag" }, { "Kite", "observe 280 180" } },`))
	for _, keys := range [][]string{{"Ctrl+L"}, {"F5", "']]"}, {"Ctrl+E", "Enter"}} {
		u.press(keys...)
		for y := 90.0; y < 400; y += 20 { // down the list of units, whichever side it is on
			u.click(120, y)
			u.click(1150, y)
			require.Empty(t, u.failure)
		}
		u.press("Escape")
	}
	assert.IsType(t, &review.Screen{}, u.screen)
}

func TestARehearsalOpensInReviewAndLeadsBackToThePlan(t *testing.T) {
	u := planning(t)
	u.press("Ctrl+L", "F4")
	require.IsType(t, &review.Screen{}, u.screen)
	u.press("F5")
	assert.Contains(t, u.saved(), "1st Platoon,move to Flag,clear House")
}

func TestAKeyIsReboundAndThenPointsAnOrderInFirstPerson(t *testing.T) {
	u := planning(t)
	u.press("F10")
	for !u.frame.Focused("keys:Order to this place") {
		u.press("Tab")
	}
	u.press("Enter")
	u.do(widget.Input{Struck: []string{"T"}})
	u.press("Escape")
	saved, err := settings.Load()
	require.NoError(t, err)
	require.Equal(t, "T", saved.Key(settings.Point))

	u.press("Ctrl+L", "F5")
	u.recorded(func(r *explain.Review) bool { return r.Recording().End() > 0 })
	u.press("'v2")
	u.recorded(func(r *explain.Review) bool {
		return len(r.Facts().Person(1).Controls.Until(r.Recording().End()-event.Second)) > 0
	}) // he has stood up
	u.do(widget.Input{Look: geom.V(0, 30)}) // at the ground, a way off
	u.do(widget.Input{Struck: []string{"T"}})
	u.press("Enter", "Enter")
	r := u.recorded(func(r *explain.Review) bool {
		second, _ := r.Find("2nd Platoon")
		return len(second.Unit.Orders) > 0
	})
	second, _ := r.Find("2nd Platoon")
	var at geom.Vec
	_, err = fmt.Sscanf(second.Unit.Orders.Last().Body.(*event.Order).Text, "move to %f %f", &at.X, &at.Y)
	require.NoError(t, err)
	assert.InDelta(t,
		1.6/math.Tan(3.6*math.Pi/180),
		at.Dist(geom.V(30, 60)),
		1.5,
		"where a line 3.6° down from his eye meets the ground",
	)
}
