// Package bench holds the benchmarks of whole commands and of the engine. scripts/bench runs them.
package bench

import (
	"testing"

	"hotwash/internal/testkit/program"
)

func TestMain(m *testing.M) { program.Main(m) }
