// Package tasks holds the doctrine that units follow, which is written in Lua,
// and binds it to the planner. docs/doctrine.md is the manual for task files.
package tasks

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"hotwash/ai/doctrine"
	"hotwash/internal/model/scenario"
	"hotwash/internal/script/sandbox"
)

//go:embed library/*.lua
var builtIn embed.FS

// Files is the source of a task library.
type Files struct {
	sources []scenario.Source
	// paths gives where each of the user's own files is, by its name. They come last.
	paths map[string]string
}

// Read gathers the built-in task files and then, unless dir is empty, the
// .lua files in dir. A later task or condition replaces one of the same name.
func Read(dir string) (*Files, error) {
	library, err := fs.Sub(builtIn, "library")
	if err != nil {
		return nil, err
	}
	f := &Files{paths: map[string]string{}}
	f.sources, err = readAll(library)
	if err != nil || dir == "" {
		return f, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s: there is no such folder of task files", dir)
	}
	own, err := readAll(os.DirFS(dir))
	if err == nil && len(own) == 0 {
		err = errors.New("it has no .lua files")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	f.Add(dir, own)
	return f, nil
}

// Add adds some of the user's own files, which are in a folder.
func (f *Files) Add(dir string, own []scenario.Source) {
	for _, s := range own {
		f.sources = append(f.sources, s)
		f.paths[s.Name] = filepath.Join(dir, s.Name)
	}
}

// Restore returns the files that a recording kept.
func Restore(sources []scenario.Source) *Files { return &Files{sources: sources} }

func readAll(folder fs.FS) ([]scenario.Source, error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	var sources []scenario.Source
	for _, e := range entries {
		if e.IsDir() || strings.HasPrefix(e.Name(), ".") || !strings.EqualFold(filepath.Ext(e.Name()), ".lua") {
			continue
		}
		text, err := sandbox.ReadSource(folder, e.Name())
		if err != nil {
			return nil, err
		}
		sources = append(sources, scenario.Source{Name: e.Name(), Text: string(text)})
	}
	return sources, nil
}

// lastLoaded spares each run of a batch from loading the same files again. A library never changes.
var lastLoaded atomic.Pointer[doctrine.Library]

// Load runs the files, and returns the library that they define. Its error joins every mistake that it found.
func (f *Files) Load() (*doctrine.Library, error) {
	if last := lastLoaded.Load(); last != nil && slices.Equal(last.Sources, f.sources) {
		return last, nil
	}
	b, err := f.bind()
	if err != nil {
		return nil, err
	}
	lastLoaded.Store(b.library)
	return b.library, nil
}

// bind runs the files in a Lua state of their own.
func (f *Files) bind() (*binding, error) {
	b := newBinding()
	b.library.Sources = f.sources
	var faults []error
	for _, s := range f.sources {
		_, err := b.box.Run(s.Name, []byte(s.Text))
		faults = append(faults, err)
	}
	faults = append(faults, b.link()...)
	if err := errors.Join(faults...); err != nil {
		return nil, f.withFolder(err)
	}
	return b, nil
}

// withFolder gives each error the whole path of the user's file. Recordings keep only the name.
func (f *Files) withFolder(err error) error {
	lines := strings.Split(err.Error(), "\n")
	for i, line := range lines {
		name, rest, _ := strings.Cut(line, ":")
		if f.paths[name] != "" {
			lines[i] = f.paths[name] + ":" + rest
		}
	}
	return errors.New(strings.Join(lines, "\n"))
}

// stepCall matches a step whose task is named in plain quotes.
var stepCall = regexp.MustCompile(`^[^-]*?\bstep\([^,]+,\s*["']([^"']+)["']\s*[,)]`)

// Check checks one task file over the built-in ones.
func Check(path string) error {
	f, err := Read("")
	if err != nil {
		return err
	}
	err = f.AddFile(path)
	if err != nil {
		return err
	}
	return f.Check()
}

// Check loads the files. It also looks up the tasks that the user's steps name, which loading leaves until each step is
// made.
func (f *Files) Check() error {
	library, err := f.Load()
	if err != nil {
		return err
	}
	var faults []error
	for _, s := range f.sources[max(0, len(f.sources)-len(f.paths)):] {
		for i, line := range strings.Split(s.Text, "\n") {
			if m := stepCall.FindStringSubmatch(line); m != nil {
				if _, err := library.Find(m[1]); err != nil {
					faults = append(faults, &sandbox.Error{File: f.paths[s.Name], Line: i + 1, Text: err.Error()})
				}
			}
		}
	}
	return errors.Join(faults...)
}

// IsBuiltIn reports whether a name is that of a built-in file, and of none of the user's among some sources.
func IsBuiltIn(name string, sources []scenario.Source) bool {
	text, err := builtIn.ReadFile("library/" + name)
	usersOwn := func(s scenario.Source) bool { return s.Name == name && s.Text != string(text) }
	return err == nil && !slices.ContainsFunc(sources, usersOwn)
}

// AddFile adds one of the user's own files.
func (f *Files) AddFile(path string) error {
	text, err := sandbox.ReadSource(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return err
	}
	f.Add(filepath.Dir(path), []scenario.Source{{Name: filepath.Base(path), Text: string(text)}})
	return nil
}
