package testkit

import (
	_ "embed" // for the mission's source
	"fmt"
	"testing"
)

//go:embed brigade.lua
var brigade string

// Brigade writes a mission of some sectors, and returns its path. Each sector has 200 people, and a third of the
// sectors are in contact.
func Brigade(t testing.TB, sectors int) string {
	return File(t, "brigade.lua", fmt.Sprintf("local sectors = %d\n%s", sectors, brigade))
}
