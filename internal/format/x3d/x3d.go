// Package x3d reads and writes the XML encoding of X3D (ISO/IEC 19776-1) as a tree of nodes.
// It never follows a reference to another file or an address.
package x3d

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

// Limits on a file. A node counts once for each time that it is used.
const (
	MaxNodes = 200_000
	MaxDepth = 200
)

// Node is an XML element. An element that is reused through USE is the same *Node in each place.
type Node struct {
	Kind     string
	Fields   []Field
	Children []*Node
	Line     int

	// size and depth measure the subtree with every USE expanded. They are zero until the end tag has been read.
	size, depth int
}

// Field is an attribute.
type Field struct{ Name, Value string }

// New returns a node whose fields are given as name, value, name, value.
func New(kind string, fields ...string) *Node {
	n := &Node{Kind: kind}
	for i := 0; i+1 < len(fields); i += 2 {
		n.Fields = append(n.Fields, Field{fields[i], fields[i+1]})
	}
	return n
}

// Add appends children, and returns the node.
func (n *Node) Add(children ...*Node) *Node {
	n.Children = append(n.Children, children...)
	return n
}

// Text returns a field, or "" if it or the node is missing.
func (n *Node) Text(name string) string {
	if n != nil {
		for _, f := range n.Fields {
			if f.Name == name {
				return f.Value
			}
		}
	}
	return ""
}

// Words splits a field at spaces, commas and quotes.
func (n *Node) Words(name string) []string {
	return strings.FieldsFunc(n.Text(name), func(r rune) bool { return r <= ' ' || r == ',' || r == '"' })
}

// Numbers reads a field whose numbers come in groups of a size.
func (n *Node) Numbers(name string, group int) ([]float32, error) {
	words := n.Words(name)
	numbers := make([]float32, len(words))
	for i, word := range words {
		number, err := strconv.ParseFloat(word, 32)
		if err != nil || !(math.Abs(number) < 1e8) {
			return nil, n.Errorf("%s has %.20q where a number should be", name, word)
		}
		numbers[i] = float32(number)
	}
	if len(numbers)%group != 0 {
		return nil, n.Errorf("%s has %d numbers, which do not make groups of %d", name, len(numbers), group)
	}
	return numbers, nil
}

// Errorf returns an error that names the node and its line.
func (n *Node) Errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s: %s", n.Line, n.Kind, fmt.Sprintf(format, args...))
}

// All yields the node and all beneath it that are of a kind.
func (n *Node) All(kind string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.visit(kind, yield) }
}

func (n *Node) visit(kind string, yield func(*Node) bool) bool {
	if n.Kind == kind && !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.visit(kind, yield) {
			return false
		}
	}
	return true
}

// First returns the first node of a kind that All would yield, or nil.
func (n *Node) First(kind string) *Node {
	for found := range n.All(kind) {
		return found
	}
	return nil
}

// Document is a file that has been read.
type Document struct {
	*Node
	// Named holds the nodes that have a DEF.
	Named map[string]*Node
}

// Read reads a file.
func Read(data []byte) (*Document, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(name string, in io.Reader) (io.Reader, error) {
		encoding, err := htmlindex.Get(name)
		if err != nil {
			return nil, err
		}
		return encoding.NewDecoder().Reader(in), nil
	}
	doc := &Document{Named: map[string]*Node{}}
	open := []*Node{{}}
	for {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		syntax := new(xml.SyntaxError)
		switch {
		case errors.Is(err, io.EOF) && doc.Node != nil && doc.Kind == "X3D":
			return doc, nil
		case errors.Is(err, io.EOF):
			return nil, errors.New("it is not X3D in XML")
		case errors.As(err, &syntax) && strings.Contains(syntax.Msg, "EOF"):
			return nil, fmt.Errorf("line %d: it is cut short", line)
		case err != nil:
			return nil, err
		}
		switch t := token.(type) {
		case xml.StartElement:
			open = append(open, doc.begin(t, line))
			if len(open) > MaxDepth {
				return nil, fmt.Errorf("line %d: nodes are nested more than %d deep", line, MaxDepth)
			}
		case xml.EndElement:
			last := len(open) - 1
			doc.Node, err = doc.end(open[last], open[last-1])
			if err != nil {
				return nil, err
			}
			open = open[:last]
		}
	}
}

func (d *Document) begin(element xml.StartElement, line int) *Node {
	n := &Node{Kind: element.Name.Local, Line: line}
	for _, a := range element.Attr {
		n.Fields = append(n.Fields, Field{a.Name.Local, a.Value})
	}
	name := n.Text("DEF")
	if name != "" {
		d.Named[name] = n
	}
	return n
}

// end handles a node's end tag. It adds the node to its parent or, for a USE, adds the node that it refers to. It
// returns the node that it added.
func (d *Document) end(n, parent *Node) (*Node, error) {
	n.size = 1
	n.depth = 1
	for _, child := range n.Children {
		n.size = min(n.size+child.size, MaxNodes+1)
		n.depth = max(n.depth, child.depth+1)
	}
	used := n
	name := n.Text("USE")
	if name != "" {
		used = d.Named[name]
		if used == nil {
			return nil, n.Errorf("it uses %q, which nothing before it defines", name)
		}
		if used.size == 0 || used == n {
			return nil, n.Errorf("it uses %q, which holds it, so the model is cyclic", name)
		}
	}
	parent.Add(used)
	if n.size > MaxNodes || n.depth > MaxDepth || len(parent.Children) > MaxNodes {
		return nil, n.Errorf(
			"with every USE written out, there are more than %d nodes, or they are more than %d deep",
			MaxNodes,
			MaxDepth,
		)
	}
	return used, nil
}

// Write writes a whole file, whose root is a node.
func Write(w io.Writer, root *Node) error {
	out := bufio.NewWriter(w)
	encoder := xml.NewEncoder(out)
	encoder.Indent("", " ")
	if _, err := out.WriteString(xml.Header); err != nil {
		return err
	}
	return errors.Join(root.encode(encoder), encoder.Close(), out.WriteByte('\n'), out.Flush())
}

func (n *Node) encode(e *xml.Encoder) error {
	start := xml.StartElement{Name: xml.Name{Local: n.Kind}}
	for _, f := range n.Fields {
		start.Attr = append(start.Attr, xml.Attr{Name: xml.Name{Local: f.Name}, Value: f.Value})
	}
	err := e.EncodeToken(start)
	for i := 0; err == nil && i < len(n.Children); i++ {
		err = n.Children[i].encode(e)
	}
	return errors.Join(err, e.EncodeToken(start.End()))
}
