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
	// Scale is the factor by which the whole interface is enlarged.
	Scale   float64 `json:"scale"`
	Quality Quality `json:"quality"`
	// PaperMaps draws maps in the colours of a printed map, in place of the dark theme's.
	PaperMaps bool `json:"paper_maps,omitempty"`
	// Volume runs from 0 to 1.
	Volume      float64 `json:"volume"`
	MouseSpeed  float64 `json:"mouse_speed"`
	InvertMouse bool    `json:"invert_mouse"`
	// PauseOnAlerts stops the clock at a refusal, a new contact, a stalled attack or a decision point.
	PauseOnAlerts bool `json:"pause_on_alerts,omitempty"`
	// Trainee is the trainee's name, which is stored in each new recording.
	Trainee string `json:"trainee,omitempty"`
	// Keys holds the key bindings that override the defaults in Bindings. An action with no entry keeps its default
	// key.
	Keys map[Action]string `json:"keys,omitempty"`
}

// Quality is the level of detail of the 3D view.
type Quality string

// The qualities.
const (
	Low    Quality = "low"
	Medium Quality = "medium"
	High   Quality = "high"
)

// Qualities lists the quality levels, from lowest to highest.
var Qualities = []Quality{Low, Medium, High}

// Defaults returns the settings of a new user.
func Defaults() Settings { return Settings{Scale: 1, Quality: Medium, Volume: 0.7, MouseSpeed: 1} }

// check returns an error for the first setting that is invalid. It also resolves clashes between key bindings.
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

// DataFolder returns the user's data folder, which holds the settings file and a subfolder for each kind of data, such
// as recordings and plans.
func DataFolder() string {
	const noSubfolder = ""
	return recording.Folder(noSubfolder)
}

func filePath() string { return filepath.Join(DataFolder(), "settings.json") }

// Load reads the settings file. It returns the defaults if there is no file, and the defaults with an error if the file
// is unreadable or invalid.
func Load() (Settings, error) {
	defaults := Defaults()
	data, err := os.ReadFile(filePath())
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
		return defaults, fmt.Errorf("%s: %w; the default settings are in use", filePath(), err)
	}
	return s, nil
}

// Save writes the settings file, replacing any earlier one.
func (s Settings) Save() error {
	if err := os.MkdirAll(filepath.Dir(filePath()), 0o755); err != nil {
		return err
	}
	const overwrite = true
	return atomicfile.Write(filePath(), overwrite, func(w io.Writer) error { return json.NewEncoder(w).Encode(s) })
}
