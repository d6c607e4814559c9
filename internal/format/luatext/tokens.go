package luatext

import (
	"regexp"
	"strconv"
	"strings"
)

// token is a word, a number, a string or punctuation. The text of a string is its contents, with escapes decoded.
type token struct {
	kind       Kind
	text       string
	start, end int
}

func (t token) is(text string) bool { return t.kind != String && t.text == text }

var (
	longOpen = regexp.MustCompile(`^\[=*\[`)
	number   = regexp.MustCompile(`^(?:0[xX][0-9a-fA-F]+|\d*\.?\d+\.?(?:[eE][-+]?\d+)?)`)
	escape   = regexp.MustCompile(`(?s)\\(\d{1,3}|\r\n|.)`)
)

func isLetter(c byte) bool { return c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return c >= '0' && c <= '9' }

// tokens splits Lua source into tokens, and leaves out white space and comments. A string or a comment that is never
// closed runs to the end of the text.
func tokens(text string) (all []token) {
	const longest = 64 // of a number, or of the marks that open a long string
	for i := 0; i < len(text); {
		t, rest := token{start: i}, text[i:]
		size := 1
		head := rest[:min(len(rest), longest)]
		c := rest[0]
		switch {
		case c <= ' ' || c >= 0x80:
			i++
			continue
		case strings.HasPrefix(rest, "--") && longOpen.MatchString(head[2:]):
			_, size = longString(rest[2:])
			i += 2 + size
			continue
		case strings.HasPrefix(rest, "--"):
			i += strings.IndexAny(rest, "\r\n")
			if i < t.start {
				i = len(text)
			}
			continue
		case c == '"' || c == '\'':
			t.kind = String
			t.text, size = quotedString(rest)
		case c == '[' && longOpen.MatchString(head):
			t.kind = String
			t.text, size = longString(rest)
		case isLetter(c):
			for size < len(rest) && (isLetter(rest[size]) || isDigit(rest[size])) {
				size++
			}
			t.kind, t.text = Name, rest[:size]
		case (isDigit(c) || c == '.') && number.MatchString(head):
			t.kind, t.text = Figure, number.FindString(head)
			size = len(t.text)
		case strings.HasPrefix(rest, "==") || strings.HasPrefix(rest, ".."):
			t.text = rest[:2]
			size = 2
		default:
			t.text = rest[:1]
		}
		i += size
		t.end = i
		all = append(all, t)
	}
	return all
}

// longString reads a string like [[text]] or [==[text]==]. It returns the contents, and the length in the source.
func longString(rest string) (text string, size int) {
	open := longOpen.FindString(rest)
	text, _, closed := strings.Cut(rest[len(open):], strings.ReplaceAll(open, "[", "]"))
	if !closed {
		return text, len(rest)
	}
	return text, len(text) + 2*len(open)
}

// quotedString reads a string in single or double quotes. It returns the contents, and the length in the source.
func quotedString(rest string) (text string, size int) {
	for size = 1; size < len(rest) && rest[size] != rest[0]; size++ {
		if rest[size] == '\\' {
			size++
		}
	}
	size = min(size, len(rest))
	return escape.ReplaceAllStringFunc(rest[1:size], func(e string) string {
		if n, err := strconv.Atoi(e[1:]); err == nil {
			return string([]byte{byte(n)})
		}
		return strings.NewReplacer("n", "\n", "t", "\t", "r", "\r").Replace(e[1:])
	}), min(size+1, len(rest))
}
