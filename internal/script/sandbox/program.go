package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"sync"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"hotwash/internal/base/text"
)

// program is a file that has been compiled. It never changes, so any number of boxes may run it.
type program struct {
	code *lua.FunctionProto
	// constructors holds the position of each of its table constructors.
	constructors []*layout
	// widest is the length of its longest string.
	widest int
}

// programs saves compiling the doctrine and the mission again for each side of each run in a batch.
var programs = shelf{kept: map[sourceFile]*program{}}

// shelfBytes is how much source the programs that are kept may have come from.
const shelfBytes = 2 << 20

// shelf keeps the programs that were compiled last. Any goroutine may use it.
type shelf struct {
	mu    sync.Mutex
	kept  map[sourceFile]*program
	bytes int
}

type sourceFile struct{ name, text string }

// get returns a file's program, and compiles it if it must.
func (s *shelf) get(file string, source []byte) (*program, error) {
	key := sourceFile{name: file, text: string(source)}
	s.mu.Lock()
	compiled := s.kept[key]
	s.mu.Unlock()
	if compiled != nil {
		return compiled, nil
	}

	compiled, err := compile(file, source)
	if err == nil && len(source) <= shelfBytes {
		s.keep(key, compiled)
	}
	return compiled, err
}

func (s *shelf) keep(key sourceFile, compiled *program) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.bytes+len(key.text) > shelfBytes {
		clear(s.kept)
		s.bytes = 0
	}
	s.kept[key] = compiled
	s.bytes += len(key.text)
}

func compile(file string, source []byte) (*program, error) {
	if len(source) > MaxSourceBytes {
		return nil, &Error{file, 0, fmt.Sprintf("the file is larger than %d MB", MaxSourceBytes>>20)}
	}
	text, err := asUTF8(file, source)
	if err != nil {
		return nil, err
	}
	text = bytes.ReplaceAll(text, []byte("\u00a0"), []byte(" ")) // text pasted from a web page has no-break spaces
	chunk, err := parse.Parse(bytes.NewReader(text), file)
	syntax := new(parse.Error)
	if errors.As(err, &syntax) {
		return nil, syntaxError(file, text, syntax)
	}
	if err != nil {
		return nil, &Error{file, 0, err.Error()}
	}
	compiled := &program{}
	chunk, err = compiled.guard(file, chunk)
	if err != nil {
		return nil, err
	}
	compiled.code, err = lua.Compile(chunk, file)
	fault := new(lua.CompileError)
	if errors.As(err, &fault) {
		return nil, &Error{file, fault.Line, fault.Message}
	}
	if err != nil {
		return nil, &Error{file, 0, err.Error()}
	}
	return compiled, nil
}

func syntaxError(file string, typed []byte, e *parse.Error) error {
	if e.Pos.Line == parse.EOF {
		last := bytes.Count(bytes.TrimSpace(typed), []byte("\n")) + 1
		return &Error{file, last, "the file ends too soon; a closing }, ), quote or end is missing"}
	}
	if !utf8.ValidString(e.Token) {
		return &Error{file, e.Pos.Line, `Lua cannot read a character here; put names and text inside straight "quotes"`}
	}
	return &Error{file, e.Pos.Line, fmt.Sprintf("%s near %s", e.Message, text.Quote(e.Token))}
}
