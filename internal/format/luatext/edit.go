package luatext

import (
	"slices"
	"strings"
)

// Edit replaces a range of a file's bytes with new text.
type Edit struct {
	start, end int
	text       string
}

// Apply returns the file's text with the edits made. If two edits overlap, only the one that starts first is made.
func (f *File) Apply(edits ...Edit) string {
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.start - b.start })
	var out strings.Builder
	done := 0
	for _, e := range edits {
		if e.start >= done {
			if strings.Contains(f.Text, "\r\n") {
				e.text = strings.ReplaceAll(e.text, "\n", "\r\n")
			}
			out.WriteString(f.Text[done:e.start] + e.text)
			done = e.end
		}
	}
	return out.String() + f.Text[done:]
}

// Source returns a value as it is written.
func (f *File) Source(n *Node) string { return f.Text[n.Start:n.End] }

// Line returns the line that a value starts on, from 1.
func (f *File) Line(n *Node) int { return 1 + strings.Count(f.Text[:n.Start], "\n") }

func (f *File) lineStart(at int) int { return strings.LastIndexByte(f.Text[:at], '\n') + 1 }

func (f *File) indent(at int) string {
	line := f.Text[f.lineStart(at):at]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// Replace changes a value.
func Replace(n *Node, text string) Edit { return Edit{n.Start, n.End, text} }

// Rename sets the label of a call, as in kind "name" { ... }. An empty name removes the label.
func Rename(call *Node, name string) Edit {
	e := Edit{start: call.Start + len(call.Text), end: call.Start + len(call.Text)}
	if call.Label != nil {
		e.end = call.Label.End
	}
	if name != "" {
		e.text = " " + Quote(name)
	}
	return e
}

// Add puts an entry at the end of a table, or a statement at the end of a function. The entry gets a line of its own if
// the closing brace or "end" starts a line, or if ownLine is set and there are no other entries.
func (f *File) Add(to *Node, text string, ownLine bool) []Edit {
	comma := ","
	indent := f.indent(to.closing)
	if to.Kind == Function {
		comma = ""
	}
	var edits []Edit
	var last *Node
	if len(to.Items) > 0 {
		last = to.Items[len(to.Items)-1]
		if last.itemEnd == last.End {
			edits = append(edits, Edit{last.End, last.End, comma})
		}
	}
	inner := indent + "  "
	before := len(strings.TrimRight(f.Text[:to.closing], " \t"))
	if last != nil && f.lineStart(last.itemStart) > to.Start {
		inner = f.indent(last.itemStart)
	}
	lines := inner + strings.ReplaceAll(text, "\n", "\n"+inner) + comma + "\n"
	switch {
	case before == f.lineStart(to.closing):
		return append(edits, Edit{before, before, lines})
	case last == nil && ownLine:
		return append(edits, Edit{before, to.closing, "\n" + lines + indent})
	}
	return append(edits, Edit{before, to.closing, " " + strings.ReplaceAll(text, "\n", "\n"+indent) + " "})
}

// Remove takes an entry out of its table or function. It removes the whole line if nothing else is on it.
func (f *File) Remove(from, n *Node) Edit {
	start := n.itemStart
	end := len(f.Text) - len(strings.TrimLeft(f.Text[n.itemEnd:], " \t"))
	rest := strings.TrimPrefix(f.Text[end:], "\r")
	startsLine := f.lineStart(start)+len(f.indent(start)) == start
	if startsLine && strings.HasPrefix(rest, "\n") {
		return Edit{f.lineStart(start), len(f.Text) - len(rest) + 1, ""}
	}

	// An entry with no comma after it takes the comma before it away instead.
	i := slices.Index(from.Items, n)
	hasNoComma := n.itemEnd == n.End && from.Kind != Function
	if i > 0 && hasNoComma {
		before := from.Items[i-1].End
		if strings.Trim(f.Text[before:start], ", ") == "" {
			return Edit{before, n.End, ""}
		}
	}
	return Edit{start, end, ""}
}
