// Package assets holds the maps, tables and schemas that are built into the program.
package assets

import (
	"embed"
	"io/fs"
)

var (
	//go:embed values.csv
	values string
	//go:embed maps/kettleby.lua
	kettleby string
	//go:embed xml
	xml embed.FS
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

// XML returns the schema of a recording as XML, and the XSLT sheets for it.
func XML() fs.FS {
	files, _ := fs.Sub(xml, "xml") // the name is sound
	return files
}

//go:embed dis-types.csv
var disTypes string

// DISTypes returns the table of what each of DIS's entity types is here.
func DISTypes() string { return disTypes }

//go:embed catalog/*.lua
var catalog embed.FS

// Catalog returns the Lua files that declare the built-in weapons, munitions, sensors, platforms and unit types.
func Catalog() fs.FS {
	files, _ := fs.Sub(catalog, "catalog") // the name is sound
	return files
}
