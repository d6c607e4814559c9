package missions

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/text"
	"hotwash/internal/model/scenario"
	"hotwash/internal/render/modelfile"
	"hotwash/internal/script/sandbox"
)

var errNotBeside = errors.New("there is no such file beside the mission")

// runBeside runs a Lua file in the mission's folder, or the recording's copy of it.
func (l *loader) runBeside(name string) (lua.LValue, error) {
	kept := scenario.FindSource(l.kept, name)
	if kept.Name != "" {
		return l.run(name, name, []byte(kept.Text))
	}
	typed, err := l.readBeside(name)
	if err != nil && !errors.Is(err, errNotBeside) {
		err = fmt.Errorf("%s: %w", text.Quote(name), err)
	}
	if err != nil {
		return nil, err
	}
	return l.run(filepath.Join(l.folder, name), name, typed)
}

// readTasks reads the task files that the mission names into the scenario. A recording stores them with its doctrine.
func (l *loader) readTasks(s *scenario.Scenario, mission sandbox.Fields) {
	for _, name := range mission.Sub("tasks").Texts() {
		typed, err := l.readBeside(name)
		if err != nil {
			mission.Field("tasks").Fail("%s: %v", text.Quote(name), err)
		}
		s.Tasks = append(s.Tasks, scenario.Source{Name: filepath.ToSlash(name), Text: string(typed)})
	}
}

// readBeside reads a file in the mission's folder.
func (l *loader) readBeside(name string) ([]byte, error) {
	outside := errors.New("it must be a file in the mission's own folder")
	draft, given := l.drafts[filepath.Join(l.folder, name)]
	if given {
		return []byte(draft), nil
	}
	if l.folder == "" {
		return nil, errNotBeside
	}
	if strings.Contains(name, ":") {
		return nil, outside
	}
	root, err := os.OpenRoot(l.folder) // so that neither .. nor a link leads out of the folder
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // it was only read
	info, err := root.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errNotBeside
	case err != nil || !info.Mode().IsRegular():
		return nil, outside
	case info.Size() > modelfile.MaxFileBytes:
		return nil, fmt.Errorf("it is larger than %d MB", modelfile.MaxFileBytes>>20)
	}
	return root.ReadFile(name)
}
