// Package assets holds the maps and tables that are built into the program.
package assets

import _ "embed"

var (
	//go:embed values.csv
	values string
	//go:embed maps/kettleby.lua
	kettleby string
)

// Values returns the table of game values as CSV, with the columns name, value and meaning.
func Values() string { return values }

// Map is a shipped map, which a mission can use by name.
type Map struct {
	Name string
	// Source is its Lua file.
	Source string
}

// Maps lists the shipped maps.
func Maps() []Map { return []Map{{"kettleby", kettleby}} }
