// Package stl reads STL models, as text or binary.
package stl

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Triangle is three corners, each x, y and z.
type Triangle [3][3]float32

const (
	headerBytes   = 84
	triangleBytes = 50
)

// Read reads a file, which may be text or binary.
func Read(data []byte) ([]Triangle, error) {
	if isText(data) {
		return readText(string(data))
	}
	if len(data) < headerBytes {
		return nil, errors.New("it is cut short, or is not STL")
	}
	count := int64(binary.LittleEndian.Uint32(data[headerBytes-4:]))
	held := int64(len(data)-headerBytes) / triangleBytes
	if count > held {
		return nil, fmt.Errorf("it is cut short: it promises %d triangles and holds %d", count, held)
	}

	const normalBytes = 3 * 4
	triangles := make([]Triangle, count)
	for i := range triangles {
		corners := data[headerBytes+triangleBytes*i+normalBytes:]
		for n := range 9 {
			triangles[i][n/3][n%3] = math.Float32frombits(binary.LittleEndian.Uint32(corners[4*n:]))
		}
	}
	return triangles, nil
}

// isText reports whether a file is text STL. Some binary files also begin with "solid", so it checks for zero bytes
// too.
func isText(data []byte) bool {
	const word = "solid"
	start := bytes.TrimLeft(data, "\uFEFF \t\r\n")
	if len(start) < len(word) || !bytes.EqualFold(start[:len(word)], []byte(word)) {
		return false
	}
	return !bytes.Contains(data[:min(len(data), 1024)], []byte{0})
}

func readText(text string) (triangles []Triangle, err error) {
	var next Triangle
	lineNumber := 0
	corners := 0
	ended := false
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToLower(text))) {
		lineNumber++
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		ended = words[0] == "endsolid"
		switch {
		case words[0] == "endloop" && corners != 3:
			return nil, fmt.Errorf("line %d: a facet has %d corners, not 3", lineNumber, corners)
		case words[0] == "endloop":
			triangles = append(triangles, next)
			corners = 0
		case words[0] == "vertex":
			next[corners%3], err = corner(words[1:])
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", lineNumber, err)
			}
			corners++
		}
	}
	if !ended {
		return nil, fmt.Errorf("line %d: it is cut short, before endsolid", lineNumber)
	}
	return triangles, nil
}

func corner(words []string) (p [3]float32, err error) {
	if len(words) != 3 {
		return p, fmt.Errorf("a vertex has %d numbers, not 3; the file may be cut short", len(words))
	}
	for i, word := range words {
		number, err := strconv.ParseFloat(word, 32)
		if err != nil {
			return p, fmt.Errorf("%.20q is not a number", word)
		}
		p[i] = float32(number)
	}
	return p, nil
}
