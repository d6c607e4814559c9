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
	"slices"

	"hotwash/internal/base/atomicfile"
	"hotwash/internal/base/text"
	"hotwash/internal/recording"
)

// Settings is the user's preferences.
type Settings struct {
	// Scale enlarges the whole interface.
	Scale   float64 `json:"scale"`
	Quality Quality `json:"quality"`
	// PaperMaps asks for a printed map's colours.
	PaperMaps bool `json:"paper_maps,omitempty"`
	// Volume runs from 0 to 1.
	Volume      float64 `json:"volume"`
	MouseSpeed  float64 `json:"mouse_speed"`
	InvertMouse bool    `json:"invert_mouse"`
	// Trainee is the name that new recordings carry.
	Trainee string `json:"trainee,omitempty"`
	// Keys holds any that are not the usual ones.
	Keys map[Action]string `json:"keys,omitempty"`
}

// Quality is how much the 3D view draws.
type Quality string

// The qualities.
const (
	Low    Quality = "low"
	Medium Quality = "medium"
	High   Quality = "high"
)

// Qualities lists them from the lowest.
var Qualities = []Quality{Low, Medium, High}

// Defaults returns the settings of a new user.
func Defaults() Settings { return Settings{Scale: 1, Quality: Medium, Volume: 0.7, MouseSpeed: 1} }

func (s *Settings) check() error {
	switch {
	case s.Scale < 0.5 || s.Scale > 4:
		return errors.New("scale must be from 0.5 to 4")
	case !slices.Contains(Qualities, s.Quality):
		return errors.New("quality must be low, medium or high")
	case s.Volume < 0 || s.Volume > 1:
		return errors.New("volume must be from 0 to 1")
	case s.MouseSpeed < 0.25 || s.MouseSpeed > 4:
		return errors.New("mouse_speed must be from 0.25 to 4")
	}
	return s.checkKeys()
}

func path() string { return filepath.Join(recording.Folder(""), "settings.json") }

// Load reads the settings. With no file, or after an error, it gives the defaults.
func Load() (Settings, error) {
	defaults := Defaults()
	data, err := os.ReadFile(path())
	if errors.Is(err, fs.ErrNotExist) {
		return defaults, nil
	}
	s := defaults
	if err == nil {
		data, err = text.Decode(data)
	}
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if err == nil {
		err = s.check()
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
	return atomicfile.Write(path(), true, func(w io.Writer) error { return json.NewEncoder(w).Encode(s) })
}
