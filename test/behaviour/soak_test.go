package behaviour

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/explain"
	"hotwash/explain/facts"
	"hotwash/game"
	"hotwash/internal/model/event"
	"hotwash/internal/testkit"
)

// whim is a trainee, or an author, who may say anything that can be said.
type whim struct {
	*rand.Rand
	// landmarks holds places of the map's own, if it has any.
	landmarks []string
}

func newWhim(seed int) whim { return whim{Rand: rand.New(rand.NewPCG(uint64(seed), 7))} }

func (w whim) pick(options ...string) string { return options[w.IntN(len(options))] }

func (w whim) place() string {
	if w.landmarks != nil && w.IntN(3) == 0 {
		return w.pick(w.landmarks...)
	}
	return w.pick("Target", "Support", "Attack", "Assembly", fmt.Sprint(150+w.IntN(300), 150+w.IntN(300)))
}

func (w whim) task() string {
	pick, place := w.pick, w.place
	return pick(
		"move to "+place()+pick("", " in line", " in column", " by bounds"),
		"clear Target",
		"secure "+place(),
		"defend "+place(),
		"withdraw to "+place(),
		"hold",
		"break contact",
		"shoot and scoot "+place(),
		pick(
			"give aid",
			"redistribute ammunition",
			"evacuate casualties to "+place(),
			"smoke "+place(),
			"call for fire on "+place(),
			"reinforce "+place(),
		),
		pick("stand in reserve", "evacuate casualties to "+pick("Truck", "Bird")),
		pick("mount Truck", "dismount", "lift to "+place()+" by "+pick("Truck", "Bird", "Bird + Truck")),
		pick("support by fire ", "ambush ", "observe ")+place()+" from "+place(),
	)
}

// mission adds transport to a generated one, and may add a second enemy and darkness.
func (w whim) mission(n int) string {
	more := w.pick(
		"",
		`cell "Others" { at = "Support", size = 3 },`,
		`cell "Others" { at = "Attack", size = 4, uniform = false },`,
	)
	return strings.NewReplacer(
		"blue = {",
		`blue = { vehicle "Truck" { at = "Assembly" }, helicopter "Bird" { over = "Assembly" }, mortars = { bombs = 12, smoke = 12 },`,
		`size = 5 } },`,
		fmt.Sprintf(`size = %d } },`, 1+w.IntN(12)),
		"red = {",
		"red = { "+more,
		"time_limit",
		w.pick("", "", `start = "2026-01-10 23:00", `)+"time_limit",
	).Replace(testkit.Generated(n))
}

// plan returns a file, or for one run in three nothing, which is the sample.
func (w whim) plan(t *testing.T) string {
	if w.IntN(3) == 0 {
		return ""
	}
	plan := fmt.Sprintf(
		"Unit,One,Two,Three\nStarts,at 0s,when ready or at %ds,when ready or on HAMMER\n",
		60+w.IntN(300),
	)
	for _, unit := range []string{"Base", "Assault", "Reserve"} {
		plan += fmt.Sprintf("%s,%s,%s,%s\n", unit, w.task(), w.pick("", w.task()), w.pick("", w.task()))
	}
	return testkit.File(t, "plan.csv", plan)
}

func (w whim) orders(t *testing.T) string {
	pick := w.pick
	task := w.task
	orders := "Time,Unit,Order\n"
	for range w.IntN(40) {
		unit := pick("Base", "Assault", "Reserve") + pick("", "", "/1st Squad", "/1st Squad/Team B")
		text := pick(
			task(),
			task(),
			task()+" then "+task(),
			"rejoin",
			"resume",
			"report",
			pick("cease fire", "shift fire", "by hand speed 2 turn 5 in wedge"),
			"weapons "+pick("hold", "free"),
			task()+" then rejoin",
		)
		if w.IntN(8) == 0 {
			unit = pick("Truck", "Bird")
			text = pick("drive to "+w.place(), "fly to "+w.place(), "hold", "rejoin", "by hand speed 5 turn 10 climb 1")
		}
		orders += fmt.Sprintf("%ds,%s,%s\n", w.IntN(600), pick(unit, unit, unit, unit, unit, "", "Commander"), text)
	}
	return testkit.File(t, "orders.csv", orders)
}

// exercise makes up an attack for an even seed, and a crossing for an odd one.
func (w whim) exercise(t *testing.T, n int) (game.Setup, game.Run) {
	setup := game.Setup{Seed: int64(n)}
	run := game.Run{Until: new(15 * time.Minute)}
	if n%2 == 0 {
		setup.Mission = testkit.File(t, "generated.lua", w.mission(n))
		run.Plan, run.Orders = w.plan(t), w.orders(t)
		return setup, run
	}
	mission, orders := w.crossing()
	setup.Mission = testkit.File(t, "generated.lua", mission)
	run.Orders = testkit.File(t, "orders.csv", orders)
	return setup, run
}

// allArms makes up a fight among fieldworks, between two forces of all arms.
func allArms(t *testing.T, n int) (game.Setup, game.Run) {
	mission, orders := testkit.CombinedArms(n)
	setup := game.Setup{Seed: int64(n), Mission: testkit.File(t, "arms.lua", mission)}
	return setup, game.Run{Until: new(12 * time.Minute), Orders: testkit.File(t, "orders.csv", orders)}
}

// TestSoak plays the seed in HOTWASH_SOAK, or else the first few. scripts/soak plays many.
func TestSoak(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	first, last := 1, 8
	if seed, err := strconv.Atoi(os.Getenv("HOTWASH_SOAK")); err == nil {
		first, last = seed, seed
	}
	for n := first; n <= last; n++ {
		t.Run(fmt.Sprint("range/", n), func(t *testing.T) {
			setup, run := newWhim(n).exercise(t, n)
			p := soak(t, n, setup, run)
			if n%2 == 1 {
				p.checkTraffic()
			}
		})
		t.Run(fmt.Sprint("arms/", n), func(t *testing.T) {
			setup, run := allArms(t, n)
			soak(t, n, setup, run)
		})
		t.Run(fmt.Sprint("country/", n), func(t *testing.T) {
			setup, run := newWhim(n).inCountry(t, n)
			soak(t, n, setup, run)
		})
	}
}

func TestRareFightsThatTheSoakHasFoundKeepTheInvariants(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for what, n := range map[string]int{
		"two tanks that are already close start across each other's way": 385,
		"a vehicle is fired on while a casualty is being carried to it":  188,
		"a vehicle is wrecked with its door against another":             556,
	} {
		t.Run(what, func(t *testing.T) {
			setup, run := allArms(t, n)
			play(t, setup, run).checkInvariants()
		})
	}
}

// soak plays a run, checks its invariants, and asks some of its people every question.
func soak(t *testing.T, n int, setup game.Setup, run game.Run) played {
	if keep := os.Getenv("HOTWASH_KEEP"); keep != "" {
		for _, path := range []string{setup.Mission, run.Plan, run.Orders} {
			if path != "" {
				require.NoError(t, os.CopyFS(keep, os.DirFS(filepath.Dir(path))))
			}
		}
	}
	p := play(t, setup, run)
	p.checkInvariants()
	assert.Empty(t, p.Summary().Faults)
	for i, who := range p.Facts().Subjects() {
		if i%5 == n%5 {
			p.checkAnswers(who, p.Recording().End()*event.Tick(i%17)/16)
		}
	}
	return p
}

var unfilled = regexp.MustCompile(`[{}%]!|[{}]|<nil>|  | \.|^$`)

func (p played) checkAnswers(who facts.Subject, at event.Tick) {
	for _, question := range explain.Questions() {
		a, err := p.Ask(who, at, question)
		require.NoError(p.t, err)
		require.NotRegexp(p.t, unfilled, a.Answer, "%s at %s: %s", who.Name(), at, question)
		for _, id := range a.Evidence {
			require.LessOrEqual(p.t, p.Facts().Event(id).Tick, at, "an answer uses nothing from after its time")
		}
		if len(a.Chain) > 0 && a.Kind == "why" {
			require.Zero(p.t, a.Chain[len(a.Chain)-1].Event.Cause, "a why ends at an order or the mission")
		}
	}
}
