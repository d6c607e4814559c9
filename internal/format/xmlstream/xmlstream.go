// Package xmlstream reads untrusted XML an element at a time, in bounded memory, with a line and a column for every
// error. It refuses a file that declares entities, and never opens anything that a file refers to.
package xmlstream

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxTokenBytes bounds one tag, or one run of text.
const MaxTokenBytes = 256 << 20

// ErrEnd is what Child returns when the open element has no more children.
var ErrEnd = errors.New("the element has ended")

// Element is a start tag.
type Element struct {
	Name  string
	Attrs []xml.Attr
}

// Get returns an attribute, or "".
func (e Element) Get(name string) string {
	for _, a := range e.Attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// Stream is a file that is being read.
type Stream struct {
	decoder         *xml.Decoder
	source          *io.LimitedReader
	depth, maxDepth int
	line, column    int
}

// New starts reading a file whose elements may be nested at most maxDepth deep.
func New(r io.Reader, maxDepth int) *Stream {
	s := &Stream{
		maxDepth: maxDepth,
		source:   &io.LimitedReader{R: transform.NewReader(r, unicode.BOMOverride(transform.Nop))},
	}
	s.decoder = xml.NewDecoder(bufio.NewReaderSize(s.source, 1<<16))
	s.decoder.CharsetReader = func(name string, in io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(name), "utf") {
			return in, nil // its byte order mark has settled it
		}
		encoding, err := htmlindex.Get(name)
		if err != nil {
			return nil, errors.New("save the file as UTF-8")
		}
		return encoding.NewDecoder().Reader(in), nil
	}
	return s
}

func (s *Stream) token() (xml.Token, error) {
	s.source.N = MaxTokenBytes
	line, column := s.decoder.InputPos()
	t, err := s.decoder.Token()
	switch t := t.(type) {
	case xml.StartElement:
		s.depth++
		s.line = line
		s.column = column
		if s.depth > s.maxDepth {
			return nil, fmt.Errorf("elements are nested more than %d deep", s.maxDepth)
		}
	case xml.EndElement:
		s.depth--
	case xml.Directive:
		s.line = line
		s.column = column
		if bytes.Contains(t, []byte("ENTITY")) {
			return nil, errors.New("the file declares entities, which are not followed")
		}
	}
	if err == nil {
		return t, nil
	}
	s.line, s.column = s.decoder.InputPos()
	syntax := new(xml.SyntaxError)
	switch {
	case s.source.N <= 0:
		return nil, fmt.Errorf("a tag or a text is longer than %d MB", MaxTokenBytes>>20)
	case errors.Is(err, io.EOF), errors.As(err, &syntax) && syntax.Msg == "unexpected EOF":
		return nil, errors.New("the file ends too soon")
	case errors.As(err, &syntax):
		return nil, errors.New(syntax.Msg)
	}
	return nil, err
}

// Child opens the next child of the open element. The first call opens the root. The caller must read each element that
// it opens to its end, with Children, Skip or Text.
func (s *Stream) Child() (Element, error) {
	for {
		t, err := s.token()
		switch t := t.(type) {
		case nil:
			return Element{}, err
		case xml.StartElement:
			return Element{t.Name.Local, t.Attr}, nil
		case xml.EndElement:
			return Element{}, ErrEnd
		}
	}
}

// Children opens each child in turn.
func (s *Stream) Children(read func(Element) error) error {
	for {
		e, err := s.Child()
		if errors.Is(err, ErrEnd) {
			return nil
		}
		if err == nil {
			err = read(e)
		}
		if err != nil {
			return err
		}
	}
}

// Skip reads to the end of the open element.
func (s *Stream) Skip() error { return s.Children(func(Element) error { return s.Skip() }) }

// Text reads to the end of the open element, which must hold nothing but text.
func (s *Stream) Text() (text []byte, err error) {
	for {
		t, err := s.token()
		switch t := t.(type) {
		case nil:
			return nil, err
		case xml.CharData:
			text = append(text, t...)
			if len(text) > MaxTokenBytes {
				return nil, fmt.Errorf("a text is longer than %d MB", MaxTokenBytes>>20)
			}
		case xml.StartElement:
			return nil, fmt.Errorf("<%s> does not belong here", t.Name.Local)
		case xml.EndElement:
			return text, nil
		}
	}
}

// Place puts "line:column:" in front of an error. The position is that of the last start tag or, if the XML itself is
// malformed, that of the fault.
func (s *Stream) Place(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%d:%d: %w", s.line, s.column, err)
}
