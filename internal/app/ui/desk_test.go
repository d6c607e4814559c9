package ui

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// platoonAttack is formatted with the time limit, where the enemy really is, and how far east the mines really are.
const platoonAttack = `mission "Farm" {
  map = map "Farm" {
    size = { 800, 400 },
    building "Farm" { at = { 600, 250 }, size = { 14, 10 } },
    building "Barn" { at = { 760, 360 }, size = { 12, 10 } },
    minefield "Mines" { { %[3]d, 120 }, { 780, 120 }, { 780, 160 }, { %[3]d, 160 }, known_to = "red" },
    point "Start" { 60, 200 },
    point "Knoll" { 350, 320 },
    point "Copse" { 560, 60 },
  },
  time_limit = %[1]q,
  opord = { enemy = { { at = "Farm", size = 4 } } },
  blue = { platoon "Platoon" { at = "Start", squads = 3 } },
  red = { weapons = "hold", cell "Guards" { at = %[2]q, size = 4 } },
  objectives = { objective "Win" { cleared = "Farm" } },
}`

func attacking(t *testing.T) *user {
	return planningFor(t, fmt.Sprintf(platoonAttack, "20:00", "Farm", 700))
}

// mouse works the screens of that mission, and counts its clicks.
type mouse struct {
	*user
	clicks int
}

func (m *mouse) click(at geom.Vec) {
	m.clicks++
	m.do(widget.Input{Mouse: at})
	m.do(widget.Input{Mouse: at, Pressed: true, Down: true})
}

func (m *mouse) drag(through ...geom.Vec) {
	m.clicks++
	m.pass(m.canvas, widget.Input{Mouse: through[0], Pressed: true, Down: true})
	for _, at := range through[1:] {
		m.pass(m.canvas, widget.Input{Mouse: at, Down: true})
	}
	m.do(widget.Input{Mouse: through[len(through)-1]})
}

// control returns the middle of the control whose id has some words in it.
func (m *mouse) control(words string) geom.Vec {
	i := slices.IndexFunc(m.frame.Controls, func(c widget.Control) bool { return strings.Contains(c.ID, words) })
	require.GreaterOrEqual(m.t, i, 0, "no control is called %s", words)
	return m.frame.Controls[i].Area.Centre()
}

// place returns where on the screen a point of the map is.
func (m *mouse) place(x, y float64) geom.Vec {
	m.do(widget.Input{})
	return m.screen.(interface{ ToScreen(geom.Vec) geom.Vec }).ToScreen(geom.V(x, y))
}

// order clicks a point of the map, and then the n-th order of the menu.
func (m *mouse) order(x, y float64, n int) {
	at := m.place(x, y)
	m.click(at)
	m.click(at.Add(geom.V(40, 50+28*float64(n))))
}

// cell returns the middle of a cell in the last row of the planning screen's matrix.
func cell(phase float64) geom.Vec { return geom.V(600+250*phase, 620) }

func TestAPlatoonAttackWithSupportIsPlannedInFifteenClicks(t *testing.T) {
	m := &mouse{user: attacking(t)}
	m.order(560, 60, 0)
	m.click(cell(2))
	m.order(600, 250, 1)
	m.click(cell(0))
	m.click(m.control("units:Platoon"))
	m.click(m.control("units:Platoon/1st Squad"))
	m.order(350, 320, 1)

	assert.LessOrEqual(t, m.clicks, 15)
	assert.Contains(
		t,
		m.saved(),
		"Platoon,move to Copse,,assault Farm\nPlatoon/1st Squad,support by fire Farm from Knoll,,\n",
	)
}

func TestADraggedRouteIsDrawnAndWrittenInOneStep(t *testing.T) {
	m := &mouse{user: attacking(t)}
	m.drag(m.place(60, 200), m.place(150, 130), m.place(240, 60), m.place(400, 60), m.place(560, 60))
	assert.Regexp(t, `(?s)Platoon,move to Copse along Route 1,.*Route 1,route,60 200 to 240 60 to 560 60\n`, m.saved())

	m.press("Ctrl+Z")
	assert.NotContains(t, m.saved(), "Route 1")
}

func TestCellsAreMovedCopiedAndPasted(t *testing.T) {
	m := &mouse{user: attacking(t)}
	m.do(widget.Input{Paste: "hold\twait 1:00\r\n"})
	m.drag(cell(1), cell(2))
	assert.Contains(t, m.saved(), "Platoon,hold,,wait 1:00\n")

	m.press("Ctrl+A")
	m.pass(m.canvas, widget.Input{Key: "Ctrl+C"})
	whole := m.frame.Copied
	assert.Contains(t, whole, "Platoon\thold\t\twait 1:00\n")

	m.do(widget.Input{Paste: strings.ReplaceAll(whole, "Prepare", "Shell") + "Platoon/2nd Squad\treport\n"})
	assert.Regexp(t, `(?s)^Unit,Approach,Shell,Attack.*Platoon/2nd Squad,report,,`, m.saved())
}

func TestWhatWasTypedInACellIsNeverLost(t *testing.T) {
	m := &mouse{user: attacking(t)}
	m.press("'wait 7:00", "Escape")
	assert.NotContains(t, m.saved(), "wait 7:00")
	m.press("Ctrl+Y")
	assert.Contains(t, m.saved(), "wait 7:00")

	m.press("Right", "'wait 8:00")
	m.click(m.place(350, 320))
	m.press("Escape")
	assert.Contains(t, m.saved(), "wait 8:00")
}

// fragos ends the exercise, and lists the orders that were sent in it.
func (m *mouse) fragos() (sent []string) {
	time.Sleep(500 * time.Millisecond) // for the next frame to take them
	m.press("Escape", "Ctrl+E", "Enter")
	files, err := filepath.Glob(filepath.Join(recording.Folder("recordings"), "*"+recording.Extension))
	require.NoError(m.t, err)
	require.Len(m.t, files, 1)
	recorded, err := os.ReadFile(files[0])
	require.NoError(m.t, err)
	review, err := explain.Read(recorded)
	require.NoError(m.t, err)

	told := review.Facts()
	for _, e := range told.Orders {
		if o := e.Body.(*event.Order); o.Source == event.FromFrago {
			unit := "all"
			if u := told.Unit(o.Unit); u != nil {
				unit = u.Name
			}
			sent = append(sent, unit+": "+o.Text)
		}
	}
	return sent
}

func (m *mouse) execute() {
	m.press("F5")
	require.Eventually(m.t, func() bool {
		m.do(widget.Input{})
		return slices.ContainsFunc(m.frame.Controls, func(c widget.Control) bool { return c.ID == "units:Platoon" })
	}, time.Minute, time.Millisecond)
}

func TestAFragmentaryOrderTakesThreeClicks(t *testing.T) {
	m := &mouse{user: attacking(t)}
	m.execute()
	m.click(m.control("units:Platoon").Sub(geom.V(0, 40)))
	m.order(350, 320, 0)

	assert.Equal(t, 3, m.clicks)
	assert.Equal(t, []string{"Platoon: move to Knoll"}, m.fragos())
}

func TestAnOrderIsNotSentToAllUnaskedNorIfItWouldBeRefused(t *testing.T) {
	m := &mouse{user: attacking(t)}
	m.execute()
	m.press("'/move to Knoll", "Enter", "Escape")
	m.press("Ctrl+A", "'1-0 fire on Farm", "Enter")
	m.press("Ctrl+A", "'1-2 move to Copse", "Enter")
	m.press("'/report", "Enter", "Enter")

	assert.Equal(t, []string{"Platoon/2nd Squad: move to Copse", "all: report"}, m.fragos())
}

func TestNothingThatTheTraineeSeesDependsOnAnEnemyWhomHeHasNotFound(t *testing.T) {
	seenWith := func(enemyAt string, minesFromX int) map[string][]byte {
		m := &mouse{user: planningFor(t, fmt.Sprintf(platoonAttack, "0:40", enemyAt, minesFromX))}
		seen := map[string][]byte{}
		look := func(at string) {
			m.pass(m.canvas, widget.Input{Now: time.Now().Add(time.Minute)}) // by when nothing is still moving
			seen[at] = bytes.Clone(m.canvas.Image.Pix)
		}

		m.press("'move to Knoll", "Enter", "Right", "'attack Farm", "Enter")
		look("the plan")
		m.click(m.place(745, 345))
		look("the orders for a place")
		m.press("Escape", "F3")
		look("the dead ground")
		m.press("Escape", "']]]]")
		look("the estimate")
		m.press("Ctrl+W")
		look("the walk")

		m.execute()
		m.press("'N")
		require.Eventually(t, func() bool {
			m.do(widget.Input{})
			return m.frame.Occupied() // by the dialog that says that time has run out
		}, time.Minute, time.Millisecond)
		m.press("Escape", "'1")
		look("the exercise")
		m.click(m.place(745, 345))
		look("the orders during it")
		return seen
	}

	first, second := seenWith("Farm", 700), seenWith("Barn", 640)
	for at := range first {
		assert.True(t, bytes.Equal(first[at], second[at]), at)
	}
	assert.False(t, bytes.Equal(first["the plan"], first["the estimate"]), "the pictures do show what differs")
}

func TestTypingGoesToTheSelectedUnitsCellWhileTheTreeHasTheFocus(t *testing.T) {
	u := attacking(t)
	u.tabTo("units:Platoon")
	u.tabTo("units:Platoon/2nd Squad")
	u.press("'hold", "Enter")
	assert.Contains(t, u.saved(), "Platoon/2nd Squad,hold,,")
}

func TestTheKeyboardAloneDrawsARouteAndReachesEveryPanel(t *testing.T) {
	u := planning(t)
	u.press("Ctrl+U", "Ctrl+Up", "Ctrl+Enter", "Ctrl+Right", "Ctrl+Shift+Right", "Ctrl+Enter", "Enter")
	assert.Regexp(t, `(?s)along Route 1.*Route 1,route,\d+ \d+ to \d+ \d+ to \d+ \d+`, u.saved())

	u.press("F6")
	first := slices.IndexFunc(u.frame.Controls, func(c widget.Control) bool { return u.frame.Focused(c.ID) })
	id := u.frame.Controls[first].ID
	const mostPanels = 7
	presses := 1
	for u.press("F6"); !u.frame.Focused(id) && presses <= mostPanels; u.press("F6") {
		presses++
	}
	assert.LessOrEqual(t, presses, mostPanels)
	u.press("F6", "Shift+F6")
	assert.True(t, u.frame.Focused(id))
}
