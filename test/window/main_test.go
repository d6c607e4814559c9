// Package window plays the window under Xvfb, with a real mouse and keyboard.
package window

import (
	"testing"

	"hotwash/internal/testkit/program"
)

func TestMain(m *testing.M) { program.Main(m) }
