// Package findings runs the Lua that looks through a recording for teaching points.
// docs/review.md is the manual for those files.
package findings

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/event"
	"hotwash/internal/format/table"
	"hotwash/internal/ledger"
	"hotwash/internal/record"
	"hotwash/internal/sandbox"
	"hotwash/internal/scenario"
)

//go:embed library/*.lua
var library embed.FS

// mostEach bounds how often one finding may be made in a run.
const mostEach = 50

// Finding is one teaching point in one run.
type Finding struct {
	Name string `json:"name"`
	// Good is set for something that was done well.
	Good   bool    `json:"good"`
	Text   string  `json:"text"`
	Advice string  `json:"advice"`
	Unit   string  `json:"unit,omitempty"`
	T      float64 `json:"t"`
	// Cost ranks it: ten for a casualty, and one for a minute.
	Cost     float64    `json:"cost"`
	Evidence []event.ID `json:"evidence"`
}

type rule struct {
	Finding
	find *lua.LFunction
}

// book is the findings that some files declare. A later one replaces an earlier of its name.
type book struct {
	box   *sandbox.Box
	rules []rule
}

func newBook() *book {
	b := &book{box: sandbox.New(1)}
	b.box.L.SetGlobal("finding", b.box.Maker("finding", func(f sandbox.Fields) lua.LValue {
		f.Named()
		f.Allow("good", "advice", "find")
		f.Need("advice", "find")
		b.rules = slices.DeleteFunc(b.rules, func(r rule) bool { return r.Name == f.Name })
		b.rules = append(b.rules, rule{Finding{Name: f.Name, Good: f.Flag("good"), Advice: table.Tidy(f.Text("advice"))}, f.Function("find")})
		return lua.LNil
	}))
	return b
}

// Check loads a file of findings, and returns its mistakes.
func Check(source scenario.Source) error {
	_, err := newBook().box.Run(source.Name, []byte(source.Text))
	return err
}

// Find looks through a run with the built-in findings and its mission's own. It lists the faults, costliest first, and then what was done well.
// A script that fails is left out, and named in the error.
func Find(r *record.Recording, l *ledger.Ledger) (found []Finding, err error) {
	b := newBook()
	var faults []error
	names, _ := fs.Glob(library, "library/*.lua") // the pattern is sound
	for _, name := range names {
		text, err := library.ReadFile(name)
		if err == nil {
			_, err = b.box.Run(name[len("library/"):], text)
		}
		faults = append(faults, err)
	}
	for _, source := range r.Findings {
		_, err := b.box.Run(source.Name, []byte(source.Text))
		faults = append(faults, err)
	}
	for _, rule := range b.rules {
		s := &study{Ledger: l, recording: r, box: b.box, rule: rule.Finding}
		if _, err := b.box.Call(rule.find, s.table()); err != nil {
			faults = append(faults, fmt.Errorf("the finding %q was stopped: %w", rule.Name, err))
		} else {
			found = append(found, s.found...)
		}
	}
	slices.SortStableFunc(found, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(event.Truth(a.Good), event.Truth(b.Good)), cmp.Compare(b.Cost, a.Cost))
	})
	return found, errors.Join(faults...)
}
