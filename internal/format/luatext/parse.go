package luatext

import (
	"slices"
	"strconv"

	"hotwash/internal/base/geom"
)

// Kind is the sort of a value.
type Kind int

// The kinds. Figure is a number literal, and Code is any expression whose value is unknown until it is run.
const (
	Code Kind = iota
	Figure
	String
	Name
	Table
	// Call is like kind "name" { ... }, or in a function like game:radio("a", "b").
	Call
	Function
)

// maxDepth is how deep values are read. Anything deeper is Code.
const maxDepth = 64

// Node is a value, and where it is in the text.
type Node struct {
	Kind Kind
	// Key is the value's field name in the table that holds it, or "" if it has none.
	Key string
	// Text is a string's contents, a number, a name, the name of the function that a call calls, or the name of a
	// function's first parameter.
	Text string
	// Label is a call's name, or nil.
	Label *Node
	// Items holds the entries of a table or of a call's table, a method's arguments, or the methods that a function
	// calls at its top level.
	Items []*Node

	// The value runs from Start to End. As an entry it runs from itemStart to itemEnd, with its key and its comma.
	Start, End, itemStart, itemEnd int
	// closing is the offset of the closing bracket or the "end", or zero if there is none.
	closing int
}

// File is the values that stand at the top level of a text.
type File struct {
	Text  string
	Calls []*Node
	// Locals holds the value of each variable that is set only once.
	Locals map[string]*Node
}

type parser struct {
	tokens []token
	at     int
}

func (p *parser) peek(n int) token {
	if p.at+n >= len(p.tokens) || p.at+n < 0 {
		return token{}
	}
	return p.tokens[p.at+n]
}

func (p *parser) more() bool { return p.at < len(p.tokens) }

// Parse reads any text, and never fails. A value that is not valid Lua has the kind Code.
func Parse(text string) *File {
	f := &File{Text: text, Locals: map[string]*Node{}}
	p := &parser{tokens: tokens(text)}
	times := map[string]int{}
	for p.more() {
		name := p.peek(0)
		switch {
		case name.kind == Name && p.peek(1).is("="):
			p.at += 2
			value := p.simple(0)
			times[name.text]++
			if value == nil || times[name.text] > 1 || p.continues() {
				delete(f.Locals, name.text)
			} else {
				f.Locals[name.text] = value
				if value.Kind == Call {
					f.Calls = append(f.Calls, value)
				}
			}
		case p.startsCall():
			f.Calls = append(f.Calls, p.simple(0))
		default:
			p.skip()
		}
	}
	return f
}

var reserved = []string{
	"and", "or", "not", "return", "then", "else", "do", "in", "if", "elseif", "while", "until", "end", "function",
	"repeat", "for", "local",
}

// startsCall reports whether the next tokens are like name { or name "Title" {.
func (p *parser) startsCall() bool {
	t := p.peek(0)
	isField := p.peek(-1).is(".") || p.peek(-1).is(":")
	if t.kind != Name || isField || slices.Contains(reserved, t.text) {
		return false
	}
	return p.peek(1).is("{") || p.peek(1).kind == String && p.peek(2).is("{")
}

// continues reports whether the expression goes on.
func (p *parser) continues() bool {
	t := p.peek(0)
	isOperator := t.kind == Code && p.more() && !t.is(";")
	return isOperator || t.kind == String || t.is("and") || t.is("or")
}

// skip advances past one token. If the token opens a bracket or a block, it advances past the matching close.
func (p *parser) skip() {
	for depth := 0; p.more(); {
		t := p.peek(0)
		switch {
		case t.kind == String:
		case slices.Contains([]string{"(", "[", "{", "function", "if", "do", "repeat"}, t.text):
			depth++
		case slices.Contains([]string{")", "]", "}", "end", "until"}, t.text):
			depth--
		}
		p.at++
		if depth <= 0 {
			return
		}
	}
}

// simple reads a value that can be known without running it, if one starts here.
func (p *parser) simple(depth int) *Node {
	t := p.peek(0)
	n := &Node{Kind: t.kind, Text: t.text, Start: t.start}
	switch {
	case depth > maxDepth:
		return nil
	case t.is("{"):
		n.Kind = Table
		p.entries(n, "}", depth)
	case t.is("function"):
		p.function(n, depth)
	case p.startsCall():
		n.Kind = Call
		p.at++
		if p.peek(0).kind == String {
			n.Label = p.simple(0)
		}
		p.entries(n, "}", depth)
	case t.is("-") && p.peek(1).kind == Figure:
		n.Kind = Figure
		n.Text = "-" + p.peek(1).text
		p.at += 2
	case t.kind == Code || t.kind == Name && slices.Contains(reserved, t.text):
		return nil
	default:
		p.at++
	}
	n.End = p.peek(-1).end
	return n
}

// entries reads a list of entries into a node, from the opening bracket to the closing one.
func (p *parser) entries(into *Node, closing string, depth int) {
	ends := func() bool { return !p.more() || p.peek(0).is(closing) || p.peek(0).is(",") || p.peek(0).is(";") }
	for p.at++; p.more() && !p.peek(0).is(closing); {
		first := p.peek(0)
		key := ""
		if first.kind == Name && p.peek(1).is("=") {
			key = first.text
			p.at += 2
		} else if first.is("[") && p.peek(2).is("]") && p.peek(3).is("=") {
			key = "[" + p.peek(1).text + "]"
			p.at += 4
		}
		start := max(p.peek(0).start, p.peek(-1).end)
		n := p.simple(depth + 1)
		if n == nil || !ends() {
			n = &Node{Start: start}
			for !ends() {
				p.skip()
			}
			n.End = max(start, p.peek(-1).end)
		}
		if p.more() && !p.peek(0).is(closing) {
			p.at++
		}
		n.Key = key
		n.itemStart = first.start
		n.itemEnd = max(n.End, p.peek(-1).end)
		into.Items = append(into.Items, n)
	}
	if p.more() {
		into.closing = p.peek(0).start
		p.at++
	}
}

// function reads a function. Its items are the statements that call a method of its first parameter.
func (p *parser) function(n *Node, depth int) {
	n.Kind = Function
	n.Text = p.peek(2).text
	p.at++
	p.skip()
	for p.more() && !p.peek(0).is("end") {
		if p.startsMethodCall(n.Text) {
			n.Items = append(n.Items, p.methodCall(depth+1))
		} else {
			p.skip()
		}
	}
	if p.more() {
		n.closing = p.peek(0).start
		p.at++
	}
}

// startsMethodCall reports whether the next tokens are a statement like object:method( or object:method {.
func (p *parser) startsMethodCall(object string) bool {
	t, before := p.peek(0), p.peek(-1)
	if t.kind != Name || t.text != object || !p.peek(1).is(":") {
		return false
	}
	isValue := before.is("=") || before.is("return")
	return !isValue && (p.peek(3).is("(") || p.peek(3).is("{"))
}

func (p *parser) methodCall(depth int) *Node {
	start := p.peek(0).start
	call := &Node{Kind: Call, Text: p.peek(2).text, Start: start, itemStart: start}
	p.at += 3
	if p.peek(0).is("(") {
		p.entries(call, ")", depth)
	} else if table := p.simple(depth); table != nil {
		call.Items = []*Node{table}
	}
	call.End = p.peek(-1).end
	call.itemEnd = call.End
	return call
}

// Field returns the entry with a key. It returns nil if there is none, or if n is nil.
func (n *Node) Field(key string) *Node {
	if n == nil {
		return nil
	}
	for _, item := range slices.Backward(n.Items) {
		if item.Key == key {
			return item
		}
	}
	return nil
}

// List returns the entries without keys.
func (n *Node) List() []*Node {
	if n == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(n.Items), func(item *Node) bool { return item.Key != "" })
}

// Holds reports whether entries can be added to the node, which needs a closing bracket or an "end".
func (n *Node) Holds() bool { return n != nil && n.closing > 0 }

// Number reads a number.
func (n *Node) Number() (float64, bool) {
	if n == nil || n.Kind != Figure {
		return 0, false
	}
	v, err := strconv.ParseFloat(n.Text, 64)
	return v, err == nil
}

// Point reads { x, y }.
func (n *Node) Point() (geom.Vec, bool) {
	list := n.List()
	if len(list) != 2 {
		return geom.Vec{}, false
	}
	x, isX := list[0].Number()
	y, isY := list[1].Number()
	return geom.V(x, y), isX && isY
}
