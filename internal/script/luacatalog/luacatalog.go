// Package luacatalog reads the catalog from Lua: the built-in files in assets/catalog, and a mission's own entries.
//
// An entry starts as a copy of the one that it is like, or else of the one with its own name that it replaces. Its
// own fields are then read over that.
package luacatalog

import (
	"io/fs"
	"slices"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"hotwash/assets"
	"hotwash/internal/base/text"
	"hotwash/internal/model/catalog"
	"hotwash/internal/script/sandbox"
)

// The Lua functions that declare entries.
const (
	weaponSort   = "weapon"
	munitionSort = "munition"
	sensorSort   = "sensor"
	platformSort = "platform"
	unitTypeSort = "unit_type"
)

// mostEntries bounds a mission's own entries. A frame numbers a platform in one byte.
const mostEntries = 200

// Reader collects the entries that some Lua files declare.
type Reader struct {
	declared map[string][]sandbox.Fields // by sort
	count    int
	built    bool
}

// Open gives a Lua state the functions that declare entries.
func Open(box *sandbox.Box) *Reader {
	r := &Reader{declared: map[string][]sandbox.Fields{}}
	for _, sort := range []string{weaponSort, munitionSort, sensorSort, platformSort, unitTypeSort} {
		box.L.SetGlobal(sort, box.Maker(sort, func(f sandbox.Fields) lua.LValue {
			r.declare(sort, f)
			return lua.LString(f.Name)
		}))
	}
	return r
}

func (r *Reader) declare(sort string, f sandbox.Fields) {
	f.Named()
	if r.built {
		f.Fail("it must come before the mission")
	}
	r.count++
	if r.count > mostEntries {
		f.Fail("a mission can add at most %d entries to the catalog", mostEntries)
	}
	for _, earlier := range r.declared[sort] {
		if text.Same(earlier.Name, f.Name) {
			f.Fail("it is declared on line %d already", earlier.Where.Line)
		}
	}
	r.declared[sort] = append(r.declared[sort], f)
}

// BuiltIn returns the catalog of a mission that adds nothing. It must not be changed.
var BuiltIn = sync.OnceValue(func() *catalog.Catalog {
	built, err := readBuiltIn()
	if err != nil {
		panic(err) // the files are part of the program, and its tests load them
	}
	return built
})

func readBuiltIn() (*catalog.Catalog, error) {
	box := sandbox.New(0)
	defer box.L.Close()
	r := Open(box)

	names, err := fs.Glob(assets.Catalog(), "*.lua")
	if err != nil {
		return nil, err
	}
	var sources []sandbox.File
	for _, name := range names {
		source, err := fs.ReadFile(assets.Catalog(), name)
		if err != nil {
			return nil, err
		}
		sources = append(sources, sandbox.File{Name: name, Source: source})
	}

	var built *catalog.Catalog
	err = box.RunAll(sources, func() { built = r.extend(&catalog.Catalog{}) })
	return built, err
}

// Build returns the built-in catalog with the declared entries. It must be called from Lua, while a file is loading.
// An entry with a mistake is left out, and the mistake is among the file's errors.
func (r *Reader) Build() *catalog.Catalog { return r.extend(BuiltIn()) }

// extend reads each sort after those that it can refer to.
func (r *Reader) extend(base *catalog.Catalog) *catalog.Catalog {
	r.built = true
	c := &catalog.Catalog{
		Weapons:   copies(base.Weapons),
		Munitions: copies(base.Munitions),
		Sensors:   copies(base.Sensors),
		Platforms: copies(base.Platforms),
		UnitTypes: copies(base.UnitTypes),
	}
	readAll(c, &c.Sensors, r.declared[sensorSort], readSensor)
	readAll(c, &c.Munitions, r.declared[munitionSort], readMunition)
	readAll(c, &c.Weapons, r.declared[weaponSort], readWeapon)
	readAll(c, &c.Platforms, r.declared[platformSort], readPlatform)
	readAll(c, &c.UnitTypes, r.declared[unitTypeSort], readUnitType)

	numberPlatforms(c)
	r.checkUnitTypes(c)
	return c
}

func copies[T any](entries []*T) []*T {
	copied := make([]*T, len(entries))
	for i, entry := range entries {
		copied[i] = new(*entry)
	}
	return copied
}

// entryReader reads an entry's own fields over a copy of the one that it inherits from, which may be nil.
type entryReader[E catalog.Entry] func(c *catalog.Catalog, f sandbox.Fields, parent E) E

// readAll reads the declarations of one sort into a list, each after the one that it is like.
func readAll[E catalog.Entry](c *catalog.Catalog, list *[]E, declared []sandbox.Fields, read entryReader[E]) {
	for _, f := range inOrderOfLikeness(declared) {
		f.Attempt(func() {
			sameName := func(entry E) bool { return text.Same(entry.EntryName(), f.Name) }
			replaced := slices.IndexFunc(*list, sameName)

			var parent E
			if replaced >= 0 {
				parent = (*list)[replaced]
				f.Name = parent.EntryName() // as other entries spell it
			}
			if f.Has("like") {
				parent = catalog.Find(*list, nameIn(f, "like", *list))
			}

			entry := read(c, f, parent)
			if replaced >= 0 {
				(*list)[replaced] = entry
			} else {
				*list = append(*list, entry)
			}
		})
	}
}

// inOrderOfLikeness puts each declaration after the one that it is like. It leaves out those that go round in a
// circle, and notes that as a mistake.
func inOrderOfLikeness(declared []sandbox.Fields) []sandbox.Fields {
	var ordered []sandbox.Fields
	for _, f := range declared {
		f.Attempt(func() {
			for _, ancestor := range slices.Backward(ancestry(f, declared)) {
				placed := slices.ContainsFunc(ordered, func(o sandbox.Fields) bool { return o.Name == ancestor.Name })
				if !placed {
					ordered = append(ordered, ancestor)
				}
			}
		})
	}
	return ordered
}

// ancestry lists a declaration, then the one that it is like, and so on for as long as those are declared here too.
func ancestry(first sandbox.Fields, declared []sandbox.Fields) []sandbox.Fields {
	line := []sandbox.Fields{first}
	names := []string{first.Name}
	for {
		like := line[len(line)-1].Text("like")
		i := slices.IndexFunc(declared, func(f sandbox.Fields) bool { return text.Same(f.Name, like) })
		if i < 0 {
			return line
		}
		parent := declared[i]
		if slices.Contains(names, parent.Name) {
			circle := strings.Join(append(names, parent.Name), ", which is like ")
			first.Field("like").Fail("like goes round in a circle: %s", circle)
		}
		line = append(line, parent)
		names = append(names, parent.Name)
	}
}

// numberPlatforms numbers those that can be contacts, in order.
func numberPlatforms(c *catalog.Catalog) {
	for _, platform := range c.Platforms {
		platform.Number = 0
	}
	for i, platform := range c.PlatformsOf(catalog.GroundVehicle, catalog.Helicopter, catalog.Drone) {
		platform.Number = uint8(i + 1)
	}
}

// checkUnitTypes runs once all are read, since a type may be declared before its parts.
// A type with unsound parts loses them, so that the rest of the mission can still be checked.
func (r *Reader) checkUnitTypes(c *catalog.Catalog) {
	declared := r.declared[unitTypeSort]
	for _, unitType := range c.UnitTypes {
		unitType.Parts = spelledAs(unitType.Parts, catalog.Names(c.UnitTypes))
		err := c.CheckParts(unitType)
		if err == nil {
			continue
		}
		// A built-in type can be spoilt only by a change to one of its parts, which then takes the blame.
		blamed := slices.IndexFunc(declared, func(f sandbox.Fields) bool { return text.Same(f.Name, unitType.Name) })
		if blamed < 0 {
			blamed = slices.IndexFunc(declared, func(f sandbox.Fields) bool {
				return slices.ContainsFunc(unitType.Parts, func(part string) bool { return text.Same(part, f.Name) })
			})
		}
		unitType.Parts = nil
		f := declared[max(0, blamed)]
		f.Attempt(func() { f.Field("parts").Check(err) })
	}
}

// spelledAs respells each name that is one of the valid ones but for its letter case and spacing.
func spelledAs(names, valid []string) []string {
	respelled := slices.Clone(names)
	for i, name := range names {
		found := slices.IndexFunc(valid, func(v string) bool { return text.Same(v, name) })
		if found >= 0 {
			respelled[i] = valid[found]
		}
	}
	return respelled
}
