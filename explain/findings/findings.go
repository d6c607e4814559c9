// Package findings runs the Lua that looks through a recording for teaching points.
// docs/review.md is the manual for those files.
package findings

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/explain/facts"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/recording"
	"hotwash/internal/script/luaapi"
	"hotwash/internal/script/sandbox"
)

//go:embed library/*.lua
var library embed.FS

// mostEach is the most times that one rule may produce a finding in a run.
const mostEach = 50

// Finding is one teaching point in one run.
type Finding struct {
	Name string `json:"name"`
	// Good is set for something that was done well.
	Good bool `json:"good"`
	// Always is set for one that the coach reports whatever else it has to say.
	Always bool    `json:"always,omitempty"`
	Text   string  `json:"text"`
	Advice string  `json:"advice"`
	Unit   string  `json:"unit,omitempty"`
	T      float64 `json:"t"`
	// Cost ranks the finding. A casualty counts as ten, and a minute as one.
	Cost     float64    `json:"cost"`
	Evidence []event.ID `json:"evidence"`
}

// Rule is the declaration of a finding in Lua.
type Rule struct {
	Finding
	find *lua.LFunction
	// gauge is set if find returns a measurement. The measurement is reported whether or not it meets its threshold.
	gauge *gauge
}

// Read reads the declaration of a finding. A mistake in it raises a Lua error.
func Read(f sandbox.Fields) Rule {
	f.Named()
	if f.Has("measure") {
		return readGauge(f)
	}
	f.Need("advice", "find")
	return Rule{
		Finding: Finding{
			Name:   f.Name,
			Good:   f.Flag("good"),
			Always: f.Flag("always"),
			Advice: table.Tidy(f.Text("advice")),
		},
		find: f.Function("find"),
	}
}

// book collects the rules that some Lua files declare. A later rule replaces an earlier one with the same name.
type book struct {
	box   *sandbox.Box
	rules []Rule
}

func newBook(seed int64) *book {
	b := &book{box: sandbox.New(seed)}
	b.box.L.SetGlobal("finding", b.box.Maker("finding", func(f sandbox.Fields) lua.LValue {
		b.rules = slices.DeleteFunc(b.rules, func(r Rule) bool { return r.Name == f.Name })
		b.rules = append(b.rules, Read(f))
		return lua.LTrue
	}))
	return b
}

// readMission collects the findings that a mission file declares. It runs the file with every other mission function
// replaced by a stub.
func (b *book) readMission(sources []scenario.Source) error {
	b.box.OpenOneOf()
	b.box.OpenRequire(func(file string) (lua.LValue, error) {
		return b.box.Run(file, []byte(scenario.FindSource(sources[1:], file).Text))
	})
	for _, word := range luaapi.MissionWords() {
		if word != "finding" {
			b.box.L.SetGlobal(word, b.box.Maker(word, func(sandbox.Fields) lua.LValue { return lua.LTrue }))
		}
	}
	_, err := b.box.Run(sources[0].Name, []byte(sources[0].Text))
	return err
}

// Check loads a file of findings, and returns its mistakes.
func Check(source scenario.Source) error {
	_, err := newBook(1).box.Run(source.Name, []byte(source.Text))
	return err
}

// eventsPerAllowance scales a finding's budget of Lua instructions: it gets one more ordinary call's budget for every
// so many events in the run.
const eventsPerAllowance = 25_000

// Find looks through a run with the built-in findings and its mission's own. It lists the faults, costliest first, and
// then what was done well. A script that fails is left out, and named in the error.
func Find(r *recording.Recording, index *facts.Index) ([]Finding, error) {
	b := newBook(r.Seed)
	failures := b.load(r)

	q := inquest{Index: index, recording: r}
	hit, wrecked := q.casualties(), q.wrecks()

	var faults, good []Finding
	for _, rule := range b.rules {
		s := &study{inquest: q, box: b.box, hit: hit, wrecked: wrecked, template: rule.Finding}
		result, err := b.box.CallLong(1+len(r.Events())/eventsPerAllowance, rule.find, s.table())
		if err == nil && rule.gauge != nil {
			err = s.show(rule.gauge, result)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("the finding %q was stopped: %w", rule.Name, err))
			continue
		}
		for _, f := range s.found {
			if f.Good {
				good = append(good, f)
			} else {
				faults = append(faults, f)
			}
		}
	}

	costliestFirst := func(a, b Finding) int { return cmp.Compare(b.Cost, a.Cost) }
	slices.SortStableFunc(faults, costliestFirst)
	slices.SortStableFunc(good, costliestFirst)
	return append(faults, good...), errors.Join(failures...)
}

// load runs the built-in files of findings, and then the recording's own. It returns each file's error, which is nil if
// the file loaded.
func (b *book) load(r *recording.Recording) []error {
	var results []error
	names, _ := fs.Glob(library, "library/*.lua") // the pattern is sound
	for _, name := range names {
		source, err := library.ReadFile(name)
		if err == nil {
			_, err = b.box.Run(path.Base(name), source)
		}
		results = append(results, err)
	}
	for _, source := range r.Findings {
		_, err := b.box.Run(source.Name, []byte(source.Text))
		results = append(results, err)
	}
	if r.OwnFindings && len(r.Mission) > 0 {
		results = append(results, b.readMission(r.Mission))
	}
	return results
}
