// Package testkit gives tests their missions and shared data.
package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"
)

// Root returns the top of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Dir(filepath.Dir(filepath.Dir(file)))
}

// Need skips a test that lacks something, and says what. Under CI, which must run every test, it fails instead.
func Need(t testing.TB, present bool, what string) {
	t.Helper()
	switch {
	case present:
	case Thorough():
		t.Fatalf("this test needs %s", what)
	default:
		t.Skipf("this test needs %s", what)
	}
}

// Program returns the path of another program that a test needs.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		path, err = exec.LookPath("/usr/sbin/" + name) // where Debian puts servers
	}
	Need(t, err == nil, name)
	return path
}

// Shared returns the path of a file in the shared folder beside the checkout.
func Shared(t testing.TB, path string) string {
	t.Helper()
	full := filepath.Join(Root(), "..", "shared", filepath.FromSlash(path))
	_, err := os.Stat(full)
	Need(t, err == nil, "../shared/"+path)
	return full
}

// File writes a file in a new temporary folder, and returns its path.
func File(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

// Thorough reports whether the long checks are wanted, as they are under CI.
func Thorough() bool {
	return os.Getenv("HOTWASH_TEST_ALL") != ""
}

// Slow leaves a test to CI, so that the README's test command stays within five minutes.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() || !Thorough() {
		t.Skip("this test is slow; set HOTWASH_TEST_ALL=1 to run it")
	}
}

// Cases returns how many cases a test takes: a few in the README's command, and many under CI.
func Cases(few, many int) int {
	if Thorough() {
		return many
	}
	return few
}
