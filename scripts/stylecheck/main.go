// Command stylecheck is the linter for the habits that no stock linter knows. It reads the Go files beneath the
// current folder, and reports:
//
//   - a map with booleans for keys, which is a condition in disguise;
//   - an if or a switch whose initialiser does anything but declare a variable for it;
//   - a line past 120 columns, unless a long string makes it so.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

const (
	widestLine = 120
	tabWidth   = 4
	// longString is the length from which a string may push its line past the edge. A shorter one can go on a line
	// of its own.
	longString = 60
)

func main() {
	var faults []string
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "node_modules":
			return filepath.SkipDir
		case filepath.Ext(path) != ".go":
			return nil
		}
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		found, err := check(path, string(source))
		faults = append(faults, found...)
		return err
	})
	if err != nil {
		faults = append(faults, err.Error())
	}
	if len(faults) > 0 {
		fmt.Fprintln(os.Stderr, strings.Join(faults, "\n"))
		os.Exit(1)
	}
}

// check returns a file's faults, each as "path:line: what is wrong".
func check(path, source string) ([]string, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}

	var faults []string
	report := func(line int, fault string) {
		faults = append(faults, fmt.Sprintf("%s:%d: %s", path, line, fault))
	}
	lineOf := func(at token.Pos) int { return files.Position(at).Line }

	holdsLongString := map[int]bool{}
	for node := range ast.Preorder(file) {
		if keyedByBooleans(node) {
			report(lineOf(node.Pos()), "write a condition instead of a map with booleans for keys")
		}
		if hidesAStatement(node) {
			report(lineOf(node.Pos()), "put the initialiser on a line of its own")
		}
		literal, isLiteral := node.(*ast.BasicLit)
		if isLiteral && len(literal.Value) >= longString {
			for line := lineOf(node.Pos()); line <= lineOf(node.End()); line++ {
				holdsLongString[line] = true
			}
		}
	}

	for i, line := range strings.Split(source, "\n") {
		if width(line) > widestLine && !holdsLongString[i+1] {
			report(i+1, fmt.Sprintf("the line is wider than %d columns", widestLine))
		}
	}
	return faults, nil
}

func width(line string) int {
	return utf8.RuneCountInString(strings.ReplaceAll(line, "\t", strings.Repeat(" ", tabWidth)))
}

func keyedByBooleans(node ast.Node) bool {
	table, isMap := node.(*ast.MapType)
	if !isMap {
		return false
	}
	key := table.Key
	if array, isArray := key.(*ast.ArrayType); isArray {
		key = array.Elt
	}
	name, isName := key.(*ast.Ident)
	return isName && name.Name == "bool"
}

func hidesAStatement(node ast.Node) bool {
	var initialiser ast.Stmt
	switch statement := node.(type) {
	case *ast.IfStmt:
		initialiser = statement.Init
	case *ast.SwitchStmt:
		initialiser = statement.Init
	case *ast.TypeSwitchStmt:
		initialiser = statement.Init
	}
	if initialiser == nil {
		return false
	}
	assignment, assigns := initialiser.(*ast.AssignStmt)
	return !assigns || assignment.Tok != token.DEFINE
}
