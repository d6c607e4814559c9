package pdu

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Any stands in a Pattern for a figure that can be anything.
const Any = -1

// Pattern is the seven figures of a Type, some of which may be Any.
type Pattern [7]int

// ParsePattern reads a type like 1.1.225.1.1.3.0. Any figure may be a *, and a last * stands for all that follow.
func ParsePattern(written string) (Pattern, error) {
	var pattern Pattern
	wrong := fmt.Errorf("%q is not a type; write seven numbers like 1.1.225.1.1.3.0", written)
	parts := strings.FieldsFunc(written, func(r rune) bool { return strings.ContainsRune(".: ", r) })
	if len(parts) == 0 || len(parts) > len(pattern) {
		return pattern, wrong
	}
	if len(parts) < len(pattern) && parts[len(parts)-1] != "*" {
		return pattern, wrong
	}

	for i, bits := range [...]int{8, 8, 16, 8, 8, 8, 8} {
		pattern[i] = Any
		if i >= len(parts) || parts[i] == "*" {
			continue
		}
		figure, err := strconv.ParseUint(parts[i], 10, bits)
		if err != nil {
			return pattern, wrong
		}
		pattern[i] = int(figure)
	}
	return pattern, nil
}

// ParseType is ParsePattern for a type with all of its figures.
func ParseType(written string) (Type, error) {
	pattern, err := ParsePattern(written)
	if err != nil {
		return Type{}, err
	}
	t, whole := pattern.Type()
	if !whole {
		return Type{}, fmt.Errorf("%q has a *, so it cannot be sent", written)
	}
	return t, nil
}

// Type returns the one type that the pattern matches. It reports false if it matches many.
func (p Pattern) Type() (Type, bool) {
	t := Type{
		Kind:        uint8(p[0]),
		Domain:      uint8(p[1]),
		Country:     uint16(p[2]),
		Category:    uint8(p[3]),
		Subcategory: uint8(p[4]),
		Specific:    uint8(p[5]),
		Extra:       uint8(p[6]),
	}
	return t, !slices.Contains(p[:], Any)
}

// Fit scores how specifically the pattern matches a type. Each figure that is not Any adds to the score, and earlier
// figures add slightly more. The score is negative if the pattern does not match.
func (p Pattern) Fit(t Type) int {
	figures := Pattern{
		int(t.Kind), int(t.Domain), int(t.Country), int(t.Category), int(t.Subcategory), int(t.Specific), int(t.Extra),
	}
	score := 0
	for i, wanted := range p {
		switch wanted {
		case Any:
		case figures[i]:
			score += 100 - i
		default:
			return -1
		}
	}
	return score
}
