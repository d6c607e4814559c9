// Package text matches the names that people type, whatever their letter case
// and spacing, finds the nearest name to a mistyped one, and joins words.
package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// Key returns the form in which two spellings of a name are equal.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		r = unicode.ToLower(unicode.ToUpper(r)) // by way of upper case, so both Greek sigmas agree
		if i := slices.Index(accentedGreek, r); i >= 0 {
			return plainGreek[i]
		}
		return r
	}, norm.NFC.String(name))
}

// Greek drops its accents in capitals.
var (
	accentedGreek = []rune("άέήίόύώ")
	plainGreek    = []rune("αεηιουω")
)

// Same reports whether a and b spell the same name.
func Same(a, b string) bool { return a == b || !plainlyDiffer(a, b) && Key(a) == Key(b) }

// plainlyDiffer reports whether two names part ways while both are still in ASCII. Names are looked up far more often
// than they are found, and this saves making a key of most.
func plainlyDiffer(a, b string) bool {
	for {
		first, restOfA, isPlain := nextPlain(a)
		second, restOfB, isAlsoPlain := nextPlain(b)
		if !isPlain || !isAlsoPlain {
			return false
		}
		if first != second {
			return true
		}
		a, b = restOfA, restOfB
	}
}

// nextPlain returns a name's first character but for spaces, in lower case, if that is printable ASCII with no accent
// after it.
func nextPlain(name string) (char rune, rest string, isPlain bool) {
	for name != "" && name[0] == ' ' {
		name = name[1:]
	}
	if name == "" || name[0] < ' ' || name[0] >= utf8.RuneSelf || len(name) > 1 && name[1] >= utf8.RuneSelf {
		return 0, "", false
	}
	return unicode.ToLower(rune(name[0])), name[1:], true
}

// longestCompared keeps the quadratic comparison of a pasted page cheap.
const longestCompared = 200

// Distance returns the edit distance between two names. It is at most 2 if a has three or more bytes and is a prefix or
// a suffix of b.
func Distance(a, b string) int {
	a = Key(a)
	b = Key(b)
	a = a[:min(len(a), longestCompared)]
	b = b[:min(len(b), longestCompared)]
	d := levenshtein.ComputeDistance(a, b)
	if len(a) >= 3 && (strings.HasPrefix(b, a) || strings.HasSuffix(b, a)) {
		return min(d, 2)
	}
	return d
}

// IsSlip reports whether typed may be a mistyping of name: cut short, with its letters out of order, or with at most
// one letter in four wrong.
func IsSlip(typed, name string) bool {
	typed = Key(typed)
	name = Key(name)
	sorted := func(text string) []rune { return slices.Sorted(slices.Values([]rune(text))) }
	edits := Distance(typed, name)
	switch {
	case len(typed) >= 3 && strings.HasPrefix(name, typed):
		return true
	case edits <= 2 && slices.Equal(sorted(typed), sorted(name)):
		return true
	}
	return 4*edits <= max(len(typed), len(name))
}

// Nearest returns the valid name that is closest to the typed one, or "" if there are none.
func Nearest(typed string, valid []string) string {
	best, bestDist := "", 0
	for _, name := range valid {
		d := Distance(typed, name)
		if best == "" || d < bestDist {
			best, bestDist = name, d
		}
	}
	return best
}

// Unknown returns the error for a name that is not among the valid ones.
func Unknown(kind, typed string, valid []string) error {
	near := Nearest(typed, valid)
	if near != "" {
		return fmt.Errorf("unknown %s %s; the nearest is %s", kind, Quote(typed), Quote(near))
	}
	return fmt.Errorf("unknown %s %s", kind, Quote(typed))
}

// Quote shows typed text in a message: cut short if long, with control characters escaped.
func Quote(text string) string {
	if utf8.RuneCountInString(text) > 80 {
		text = string([]rune(text)[:77]) + "..."
	}
	return fmt.Sprintf("%q", text)
}

// List joins items as a sentence would: "a, b and c".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Capital gives text a capital first letter.
func Capital(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(r)) + text[size:]
}

// Count gives "1 soldier" or "3 soldiers".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, ok := strings.CutSuffix(noun, "ty"); ok {
		return fmt.Sprintf("%d %sties", n, stem)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// WithArticle puts "a" or "an" before a noun.
func WithArticle(noun string) string {
	if strings.IndexAny(noun, "aeiou") == 0 {
		return "an " + noun
	}
	return "a " + noun
}

// Ordinal gives "1st", "2nd", "11th" and so on.
func Ordinal(n int) string {
	suffix := "th"
	if n%10 >= 1 && n%10 <= 3 && n%100/10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[n%10-1]
	}
	return fmt.Sprint(n, suffix)
}

// Printable drops control characters, so that users' text cannot drive a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

// OneLine is Printable for a name or a title, which may not break a table's row either.
func OneLine(text string) string { return strings.Join(strings.Fields(Printable(text)), " ") }
