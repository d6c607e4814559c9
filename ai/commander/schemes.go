package commander

import (
	"cmp"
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

//go:embed library
var library embed.FS

// scheme is an entry of one of the books, as a Lua file declares it.
type scheme struct {
	book Book
	// template holds what all its courses share.
	template Course
	plans    *lua.LFunction
}

// Courses returns what a book makes of a problem. Some more files may add to it, and an entry replaces an earlier one
// of the same name.
func Courses(p *Problem, book Book, more []scenario.Source) ([]Course, error) {
	box := sandbox.New(1)
	schemes, err := loadSchemes(box, more)
	if err != nil {
		return nil, err
	}

	staff := &staff{
		survey: newSurvey(p),
		box:    box,
		names:  &gazetteer{ground: p.Map, places: map[string]*terrain.Place{}, drawsNothing: p.UnderWay},
	}
	for _, s := range schemes {
		if s.book != book {
			continue
		}
		staff.following = s
		if _, err := box.Call(s.plans, staff.table()); err != nil {
			return nil, fmt.Errorf("the %s %q was stopped: %w", book, s.template.Scheme, err)
		}
	}
	return staff.courses, nil
}

func loadSchemes(box *sandbox.Box, more []scenario.Source) ([]scheme, error) {
	var schemes []scheme
	for _, book := range []Book{Schemes, Remedies, Reactions, Impulses} {
		box.L.SetGlobal(string(book), box.Maker(string(book), func(f sandbox.Fields) lua.LValue {
			read := readScheme(book, f)
			isReplaced := func(s scheme) bool { return s.book == book && s.template.Scheme == f.Name }
			schemes = append(slices.DeleteFunc(schemes, isReplaced), read)
			return lua.LTrue
		}))
	}
	box.OpenRequire(func(file string) (lua.LValue, error) {
		source, err := library.ReadFile(path.Join("library", file))
		if err != nil {
			return nil, errors.New("a file of schemes stands alone")
		}
		return box.Run(file, source)
	})

	var faults []error
	for _, source := range append(builtIn(), more...) {
		_, err := box.Run(source.Name, []byte(source.Text))
		faults = append(faults, err)
	}
	return schemes, errors.Join(faults...)
}

func readScheme(book Book, f sandbox.Fields) scheme {
	f.Named()
	f.Need("because", "plans")
	template := Course{
		Scheme:  f.Name,
		Because: text.OneLine(f.Text("because")),
		Finding: cmp.Or(text.OneLine(f.Text("finding")), f.Name),
		Good:    f.Flag("good"),
	}
	return scheme{book: book, template: template, plans: f.Function("plans")}
}

func builtIn() (sources []scenario.Source) {
	names, _ := fs.Glob(library, "library/*.lua") // the pattern is sound
	for _, name := range names {
		source, _ := library.ReadFile(name) // which has just been listed
		sources = append(sources, scenario.Source{Name: path.Base(name), Text: string(source)})
	}
	return sources
}
