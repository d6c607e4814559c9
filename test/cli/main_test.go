// Package cli tests the command line, and the examples in the manual.
package cli

import (
	"testing"

	"hotwash/internal/testkit/program"
)

func TestMain(m *testing.M) { program.Main(m) }
