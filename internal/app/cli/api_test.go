package cli

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"hotwash/internal/interop/export"
	"hotwash/internal/net/classroom/host"
	"hotwash/internal/script/luaapi"
	"hotwash/internal/testkit"
	"hotwash/missions"
)

var update = flag.Bool("update", false, "add any new names to docs/api.txt")

const apiHeading = "# Every name that is promised to users' programs and files. Lines are only ever added: go test ./internal/app/cli -update\n"

func eachCommand(cmd *cobra.Command, visit func(*cobra.Command)) {
	visit(cmd)
	for _, sub := range cmd.Commands() {
		eachCommand(sub, visit)
	}
}

// promises is some names, each after its kind.
type promises []string

func (p *promises) add(kind string, name ...string) {
	*p = append(*p, kind+" "+strings.Join(name, ""))
}

func (p *promises) match(kind, pattern, text string) {
	for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		p.add(kind, m[1:]...)
	}
}

func (p *promises) addLua() {
	class := ""
	for line := range strings.Lines(luaapi.Stubs()) {
		words := strings.Fields(line)
		if len(words) > 1 && words[0] == "---@class" {
			class = strings.TrimSuffix(words[1], ":")
		} else if len(words) > 1 && words[0] == "---@field" && words[1][0] != '[' {
			p.add("lua", class, ".", strings.TrimSuffix(words[1], "?"))
		}
		p.match("lua", `^function ([\w.:]+)`, line)
	}
}

// addJSON adds the JSON fields of a file's types.
func (p *promises) addJSON(file *ast.File, pkg string) {
	for node := range ast.Preorder(file) {
		spec, isType := node.(*ast.TypeSpec)
		if !isType {
			continue
		}
		if pkg == "game/experiment" && !spec.Name.IsExported() {
			continue // a study passes only between engines of one version
		}
		for part := range ast.Preorder(spec.Type) {
			field, isField := part.(*ast.Field)
			if isField && field.Tag != nil {
				p.match("json "+spec.Name.Name, `json:"(\w+)`, field.Tag.Value)
			}
		}
	}
}

// protocols names the network protocol that each package defines.
var protocols = map[string]string{
	"internal/net/shipbus":            "bus",
	"internal/net/classroom/protocol": "class",
	"internal/net/workqueue":          "work",
}

func promised(t *testing.T) (p promises) {
	eachCommand((&app{}).root(), func(cmd *cobra.Command) {
		p.add("command", cmd.CommandPath())
		cmd.Flags().VisitAll(func(f *pflag.Flag) { p.add("command", cmd.CommandPath(), " --", f.Name) })
	})
	p.addLua()
	root := os.DirFS(testkit.Root())
	require.NoError(t, fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		isGo := path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go")
		if err != nil || !isGo && path.Dir(name) != "tasks/library" {
			return err
		}
		text, err := fs.ReadFile(root, name)
		require.NoError(t, err)
		if !isGo {
			p.match("task", `(?m)^task "(.*?)"`, string(text))
			p.match("order", `phrase = "(.*?)"`, joinedStrings.ReplaceAllString(string(text), ""))
			p.match("order", `phrase = "([^"[]*)(?: \[[^]]*])+"`, string(text)) // the same without its optional parts
			return nil
		}
		p.match("event", `\) Type\(\) string +\{ return "([a-z.]+)" }`, string(text))
		if protocol, found := protocols[path.Dir(name)]; found {
			p.match(
				"subject "+protocol,
				`(?:string\(s\) \+ |Subject +=.*?|, )"((?:hotwash\.work\.)[a-z.]+)"|string\(s\) \+ "([a-z.]+)"`,
				string(text),
			)
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, 0)
		p.addJSON(file, path.Dir(name))
		return err
	}))
	for _, name := range missions.Names() {
		p.add("mission", name)
	}
	for _, format := range export.Formats() {
		p.add("format", format.Name)
	}
	for _, name := range host.Asks {
		p.add("ask", name)
	}
	slices.Sort(p)
	return slices.Compact(p)
}

// joinedStrings matches what stands between the two halves of a long string in Lua.
var joinedStrings = regexp.MustCompile(`"\s*\.\. "`)

// formsOf lists an order's phrase with each of its optional parts left as it is, required, or left out.
func formsOf(phrase string) (forms []string) {
	before, rest, found := strings.Cut(phrase, " [")
	if !found {
		return []string{phrase}
	}
	part, after, _ := strings.Cut(rest, "]")
	for _, ending := range formsOf(after) {
		forms = append(forms, before+" ["+part+"]"+ending, before+" "+part+ending, before+ending)
	}
	return forms
}

func TestEveryPromisedNameIsKeptAndListed(t *testing.T) {
	page := filepath.Join(testkit.Root(), "docs", "api.txt")
	text, err := os.ReadFile(page)
	require.NoError(t, err)
	listed := strings.Split(strings.TrimSpace(string(text)), "\n")[1:]
	now := []string(promised(t))
	for _, name := range slices.Clone(now) { // an order that has gained an optional part still keeps its promise
		now = append(
			now,
			slices.DeleteFunc(formsOf(name), func(form string) bool { return !slices.Contains(listed, form) })...)
	}
	slices.Sort(now)
	now = slices.Compact(now)
	without := func(all, others []string) []string {
		return slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(others, name) })
	}
	require.Empty(t, without(listed, now), "a promised name has gone")
	if *update {
		require.NoError(t, os.WriteFile(page, []byte(apiHeading+strings.Join(now, "\n")+"\n"), 0o644))
	} else {
		assert.Empty(t,
			without(now, listed),
			"if these are meant to be promised, run: go test ./internal/app/cli -update",
		)
	}
}

func TestEveryCommandHasAnExampleOfItself(t *testing.T) {
	eachCommand((&app{}).root(), func(cmd *cobra.Command) { assert.Contains(t, cmd.Example, cmd.CommandPath()) })
}
