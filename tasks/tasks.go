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
	dir     string
	own     int // how many of the sources, at the end, came from dir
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
func (f *Files) Load() (*doctrine.Library, error) {
	b := newBinding()
	b.library.Sources = f.sources
	for i, s := range f.sources {
		if _, err := b.box.Run(s.Name, []byte(s.Text)); err != nil {
			return nil, f.withFolder(err, i >= len(f.sources)-f.own)
		}
	}
	if err := b.link(); err != nil {
		return nil, f.withFolder(err, f.own > 0)
	}
	return b.library, nil
}

// withFolder gives an error in one of the user's files its whole path. Recordings keep only the name.
func (f *Files) withFolder(err error, own bool) error {
	if placed := new(sandbox.Error); own && errors.As(err, &placed) {
		return &sandbox.Error{File: filepath.Join(f.dir, placed.File), Line: placed.Line, Text: placed.Text}
	}
	return err
}
