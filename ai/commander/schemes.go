package commander

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/text"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/script/sandbox"
)

//go:embed library/*.lua
var library embed.FS

// scheme is a scheme of manoeuvre, as a Lua file declares it.
type scheme struct {
	name, because string
	plans         *lua.LFunction
}

// Courses returns what the built-in schemes and some more make of a problem. A scheme replaces an earlier one of the
// same name.
func Courses(p *Problem, more []scenario.Source) ([]Course, error) {
	box := sandbox.New(1)
	schemes, err := loadSchemes(box, more)
	if err != nil {
		return nil, err
	}

	staff := &staff{
		survey: newSurvey(p),
		box:    box,
		names:  &gazetteer{ground: p.Map, places: map[string]*terrain.Place{}},
	}
	for _, s := range schemes {
		staff.following = s
		if _, err := box.Call(s.plans, staff.table()); err != nil {
			return nil, fmt.Errorf("the scheme %q was stopped: %w", s.name, err)
		}
	}
	return staff.courses, nil
}

func loadSchemes(box *sandbox.Box, more []scenario.Source) ([]scheme, error) {
	var schemes []scheme
	box.L.SetGlobal("scheme", box.Maker("scheme", func(f sandbox.Fields) lua.LValue {
		f.Named()
		f.Need("because", "plans")
		schemes = slices.DeleteFunc(schemes, func(s scheme) bool { return s.name == f.Name })
		schemes = append(schemes, scheme{f.Name, text.OneLine(f.Text("because")), f.Function("plans")})
		return lua.LTrue
	}))

	var faults []error
	for _, source := range append(builtIn(), more...) {
		_, err := box.Run(source.Name, []byte(source.Text))
		faults = append(faults, err)
	}
	return schemes, errors.Join(faults...)
}

func builtIn() (sources []scenario.Source) {
	names, _ := fs.Glob(library, "library/*.lua") // the pattern is sound
	for _, name := range names {
		source, _ := library.ReadFile(name) // which has just been listed
		sources = append(sources, scenario.Source{Name: path.Base(name), Text: string(source)})
	}
	return sources
}
