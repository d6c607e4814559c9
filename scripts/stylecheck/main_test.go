package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func faultsIn(t *testing.T, statement string) []string {
	t.Helper()
	faults, err := check("a.go", "package a\nfunc f() {\n"+statement+"\n}")
	require.NoError(t, err)
	return faults
}

func TestEachBadHabitIsReportedAtItsLine(t *testing.T) {
	for _, statement := range []string{
		`_ = map[bool]int{true: 1}[ok]`,
		`_ = map[[2]bool]int{}`,
		`if a = 1; b {}`,
		`if a++; b {}`,
		`switch f(); {}`,
		`switch a += 1; b.(type) {}`,
		`_ = "short"` + strings.Repeat(" + a", 30),
		`// ` + strings.Repeat("word ", 30),
	} {
		faults := faultsIn(t, statement)
		require.Len(t, faults, 1, statement)
		assert.Contains(t, faults[0], "a.go:3:")
	}
}

func TestPlainCodePasses(t *testing.T) {
	for _, statement := range []string{
		`_ = map[string]bool{}`,
		`if err := f(); err != nil {}`,
		`_ = "` + strings.Repeat("word ", 30) + `"`,
	} {
		assert.Empty(t, faultsIn(t, statement), statement)
	}
}
