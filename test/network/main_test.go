// Package network tests several programs together, on loopback.
package network

import (
	"testing"

	"hotwash/internal/testkit/program"
)

func TestMain(m *testing.M) { program.Main(m) }
