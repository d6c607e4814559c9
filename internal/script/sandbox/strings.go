package sandbox

import (
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/pm"
)

func (b *Box) stringLibrary() functions {
	fns := stock(lua.OpenString)
	delete(fns, "dump")
	delete(fns, "gfind")
	for _, name := range []string{"upper", "lower", "reverse", "sub"} {
		fns.before(name, func(L *lua.LState) { b.allocateString(len(L.CheckString(1))) })
	}
	fns.before("byte", func(L *lua.LState) {
		length := len(L.CheckString(1))
		place := func(i int) int {
			if i < 0 {
				i += length
			}
			return max(0, min(length, i))
		}
		first := L.OptInt(2, 1)
		if L.GetTop() == 1 {
			L.Push(lua.LNumber(first)) // without an end index, gopher-lua would return every byte
		}
		b.returning(place(L.OptInt(3, first)) - place(first))
	})
	fns.before("char", func(L *lua.LState) { b.allocateString(L.GetTop()) })
	fns.before("rep", func(L *lua.LState) {
		length := float64(len(L.CheckString(1))) * max(0, float64(L.CheckNumber(2)))
		b.allocateString(int(min(length, maxStringBytes+1)))
	})
	fns.before("format", b.checkFormat)
	fns.before("find", func(L *lua.LState) {
		isPlain := lua.LVAsBool(L.Get(4)) // a plain search has no pattern to pay for
		if !isPlain {
			b.payForMatch(L)
		}
	})
	fns.before("match", b.payForMatch)
	fns.before("gsub", b.payForReplacing)
	fns["gmatch"] = b.gmatch
	return fns
}

var wideFormat = regexp.MustCompile(`%[-+ #0.\d]*(\d{3}|[*\[p])`)

func (b *Box) checkFormat(L *lua.LState) {
	format := L.CheckString(1)
	if wideFormat.MatchString(strings.ReplaceAll(format, "%%", "")) {
		L.ArgError(1, "invalid format")
	}
	length := len(format) + 100*strings.Count(format, "%")
	for i := 2; i <= L.GetTop(); i++ {
		if L.Get(i).Type() > lua.LTString {
			L.Replace(i, describe(L.Get(i)))
		}
		length += len(L.Get(i).String())
	}
	b.allocateString(length)
}

// gmatch finds every match at once, and hands them out one by one.
func (b *Box) gmatch(L *lua.LState) int {
	b.payForMatch(L)
	text := L.CheckString(1)
	b.Allocate(fieldBytes * len(text))
	matches, err := pm.Find(L.CheckString(2), []byte(text), 0, -1)
	if err != nil {
		L.RaiseError("%v", err)
	}
	L.Push(L.NewFunction(func(L *lua.LState) int {
		if len(matches) == 0 {
			return 0
		}
		m := matches[0]
		matches = matches[1:]
		for i := min(2, m.CaptureLength()-2); i < m.CaptureLength(); i += 2 {
			if m.IsPosCapture(i) {
				L.Push(lua.LNumber(m.Capture(i)))
			} else {
				L.Push(lua.LString(text[m.Capture(i):m.Capture(i+1)]))
			}
		}
		return max(1, m.CaptureLength()/2-1)
	}))
	return 1
}

// payForReplacing charges gsub, which copies the whole text for each match.
func (b *Box) payForReplacing(L *lua.LState) {
	b.payForMatch(L)
	text := L.CheckString(1)
	with := L.Get(3)
	b.Allocate(fieldBytes * len(text))
	matches, _ := pm.Find(L.CheckString(2), []byte(text), 0, -1) // gsub itself reports a bad pattern
	length := len(text)
	grow := func(bytes int) {
		length += bytes
		b.Spend(length >> 8)
		if length > maxStringBytes {
			b.allocateString(length)
		}
		b.widest = max(b.widest, length)
		b.Allocate(bytes)
	}
	if lua.LVCanConvToString(with) {
		for _, m := range matches {
			grow(len(with.String()) + strings.Count(with.String(), "%")*(m.Capture(1)-m.Capture(0)))
		}
		return
	}
	L.Replace(3, L.NewFunction(func(L *lua.LState) int {
		if with.Type() == lua.LTTable {
			L.Push(L.GetTable(with, L.Get(1)))
		} else {
			L.Insert(with, 1)
			L.Call(L.GetTop()-1, 1)
		}
		grow(len(lua.LVAsString(L.Get(-1))))
		return 1
	}))
}

// patternItem splits a Lua pattern into captures and into single items with their quantifiers.
var patternItem = regexp.MustCompile(`(?s)[()]|%b..|%[1-9]|(\[\^?\]?(?:%.|[^\]])*\]|%.|.)([*+?-]?)`)

// payForMatch charges for the most steps that matching could take.
//
// The matcher backtracks and cannot be interrupted, so the cost is worked out
// first: ways[i] counts the ways in which the pattern so far can end at byte i,
// and each way is a step that the matcher may try.
func (b *Box) payForMatch(L *lua.LState) {
	text := L.CheckString(1)
	pattern := L.CheckString(2)
	b.Spend(10*len(pattern) + len(text))
	ways := make([]float64, len(text)+1)
	pattern, anchored := strings.CutPrefix(pattern, "^")
	for i := range ways {
		if i == 0 || !anchored {
			ways[i] = 1
		}
	}
	steps := 0.0
	for _, item := range patternItem.FindAllStringSubmatch(asLatin1(pattern), -1) {
		class, quantifier := item[1], item[2]
		if class == "%f" {
			L.RaiseError("the frontier pattern %%f is not available")
		}
		if len(item[0]) == 1 && class == "" {
			continue
		}
		if class == "" { // a balanced pair or a back-reference can span anything
			class, quantifier = ".", "*"
		}
		b.Spend(len(text) / 8)
		steps += advance(ways, text, b.classTest(class), quantifier)
	}
	if steps > float64(b.left.steps) {
		b.halt("the pattern could take too long to match")
	}
	b.Spend(int(steps))
}

// asLatin1 turns each byte into one rune, because Lua's patterns work on bytes.
func asLatin1(s string) string {
	runes := make([]rune, len(s))
	for i := range len(s) {
		runes[i] = rune(s[i])
	}
	return string(runes)
}

// classTest returns a test of one byte against one item of a pattern.
func (b *Box) classTest(class string) func(byte) bool {
	pattern := []byte("()") // keeps a leading ^ from reading as an anchor
	for _, r := range class {
		pattern = append(pattern, byte(r))
	}
	var tested, passes [256]bool
	return func(c byte) bool {
		if !tested[c] {
			b.Spend(20 + len(pattern))
			found, err := pm.Find(string(pattern)+"()", []byte{c}, 0, 1)
			tested[c] = true
			passes[c] = err != nil || len(found) > 0
		}
		return passes[c]
	}
}

// advance updates ways (see payForMatch) for one more item of the pattern, and returns the new total of ways.
func advance(ways []float64, text string, matches func(byte) bool, quantifier string) (total float64) {
	optional := quantifier != "" && quantifier != "+"
	repeats := quantifier != "" && quantifier != "?"
	carried := 0.0 // the ways that have just matched the byte before
	for i, before := range ways {
		ways[i] = carried
		if optional {
			ways[i] += before
		}
		total += ways[i]
		if repeats {
			before += carried
		}
		carried = 0
		if i < len(text) && before > 0 && matches(text[i]) {
			carried = before
		}
	}
	return total
}
