// Package settings keeps the user's preferences.
package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"hotwash/internal/record"
	"hotwash/internal/safefile"
)

// Settings is the user's preferences.
type Settings struct {
	// Scale enlarges the whole interface.
	Scale float64 `json:"scale"`
}

func path() string { return filepath.Join(record.Folder(""), "settings.json") }

// Load reads the settings. With no file, or after an error, it gives the defaults.
func Load() (Settings, error) {
	defaults := Settings{Scale: 1}
	data, err := os.ReadFile(path())
	if errors.Is(err, fs.ErrNotExist) {
		return defaults, nil
	}
	s := defaults
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if err == nil && (s.Scale < 0.5 || s.Scale > 4) {
		err = errors.New("scale must be from 0.5 to 4")
	}
	if err != nil {
		return defaults, fmt.Errorf("%s: %w; the default settings are in use", path(), err)
	}
	return s, nil
}

// Save writes the settings.
func (s Settings) Save() error {
	if err := os.MkdirAll(filepath.Dir(path()), 0o755); err != nil {
		return err
	}
	return safefile.Write(path(), true, func(w io.Writer) error { return json.NewEncoder(w).Encode(s) })
}
