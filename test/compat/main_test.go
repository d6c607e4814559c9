// Package compat tests that what users have stored still opens, even if it is damaged.
package compat

import (
	"testing"

	"hotwash/internal/testkit/program"
)

func TestMain(m *testing.M) { program.Main(m) }
