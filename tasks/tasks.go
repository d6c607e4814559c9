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
	"strings"

	"hotwash/internal/doctrine"
	"hotwash/internal/sandbox"
	"hotwash/internal/scenario"
)

//go:embed library/*.lua
var builtIn embed.FS

// Files is the source of a task library.
type Files struct {
	sources []scenario.Source
	// own counts the user's files, which come last and are in dir.
	own int
	dir string
}

// Read gathers the built-in task files and then, unless dir is empty, the
// .lua files in dir. A later task or condition replaces one of the same name.
func Read(dir string) (*Files, error) {
	library, err := fs.Sub(builtIn, "library")
	if err != nil {
		return nil, err
	}
	f := &Files{dir: dir}
	if f.sources, err = readAll(library); err != nil || dir == "" {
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
	f.sources, f.own = append(f.sources, own...), len(own)
	return f, nil
}

// Restore returns the files that a recording kept.
func Restore(sources []scenario.Source) *Files { return &Files{sources: sources, dir: "."} }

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

// Load runs the files in a Lua state of their own. The library serves one goroutine at a time.
// Its error joins every mistake that it found.
func (f *Files) Load() (*doctrine.Library, error) {
	b := newBinding()
	b.library.Sources = f.sources
	var faults []error
	for _, s := range f.sources {
		_, err := b.box.Run(s.Name, []byte(s.Text))
		faults = append(faults, err)
	}
	if err := errors.Join(append(faults, b.link()...)...); err != nil {
		return nil, f.withFolder(err)
	}
	return b.library, nil
}

// withFolder gives each error the whole path of the user's file. Recordings keep only the name.
func (f *Files) withFolder(err error) error {
	folder := ""
	if f.dir != "." {
		folder = filepath.Clean(f.dir) + string(filepath.Separator)
	}
	return errors.New(folder + strings.ReplaceAll(err.Error(), "\n", "\n"+folder))
}

// stepCall matches a step whose task is named in plain quotes.
var stepCall = regexp.MustCompile(`^[^-]*?\bstep\([^,]+,\s*["']([^"']+)["']\s*[,)]`)

// Check checks one task file over the built-in ones.
func Check(path string) error {
	f, err := Read("")
	if err != nil {
		return err
	}
	text, err := sandbox.ReadSource(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return err
	}
	f.dir, f.sources = filepath.Dir(path), append(f.sources, scenario.Source{Name: filepath.Base(path), Text: string(text)})
	f.own = 1
	return f.Check()
}

// Check loads the files. It also looks up the tasks that the user's steps name, which loading leaves until each step is made.
func (f *Files) Check() error {
	library, err := f.Load()
	if err != nil {
		return err
	}
	var faults []error
	for _, s := range f.sources[len(f.sources)-f.own:] {
		for i, line := range strings.Split(s.Text, "\n") {
			if m := stepCall.FindStringSubmatch(line); m != nil {
				if _, err := library.Find(m[1]); err != nil {
					faults = append(faults, &sandbox.Error{File: filepath.Join(f.dir, s.Name), Line: i + 1, Text: err.Error()})
				}
			}
		}
	}
	return errors.Join(faults...)
}
