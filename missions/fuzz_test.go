package missions

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/internal/model/scenario"
	"hotwash/internal/testkit"
)

// willing lets a script do anything.
type willing struct{}

func (willing) State() scenario.ScriptState { return scenario.ScriptState{} }
func (willing) Do(scenario.Action) error    { return nil }

func FuzzLoad(f *testing.F) {
	f.Add(
		testkit.Drill(
			`red = { cell "G" { at = "House", size = 3 }, vehicle "V" { at = { 9, 9 } } }, graphics = { route "R" { "Start", { 50, 50 } } },
		red_plan = matrix { { "Unit", "A" }, { "G", "hold" } }, objectives = { objective "O" { cleared = "House" } },
		triggers = { trigger { at = "1:00", run = function(game) game:weather { rain = 1 } end } },`,
		),
	)
	f.Add(`game:jam("blue", "2:00") game:sea { state = 3 }`)
	path := filepath.Join(f.TempDir(), "m.lua")
	f.Fuzz(func(t *testing.T, text string) {
		_ = Inject(text, willing{})
		if m, err := LoadDraft(path, 1, map[string]string{path: text}); err == nil {
			assert.NotNil(t, m.Scenario().Map)
		}
	})
}
