// Package elevation reads grids of heights: SRTM's .hgt, GeoTIFF, DTED and Esri's ASCII grid, each of which may be
// zipped.
package elevation

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"hotwash/internal/base/text"
)

// MaxBytes is the size of the largest file, once it is unzipped. A tile at one arc second is a tenth of that.
const MaxBytes = 256 << 20

// Read reads a grid, and detects its format from the contents. An .hgt file has no header, so its position comes from
// the file's name. An error reads "file: message", or "file:line: message" if it is about one line.
func Read(file string, data []byte) (*Grid, error) {
	g, err := read(filepath.Base(file), data)
	var atLine *lineError
	if errors.As(err, &atLine) {
		return nil, fmt.Errorf("%s:%d: %w", file, atLine.line, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	g.File = file
	return g, nil
}

// lineError is an error on one line of a text file. Read puts the line's number in front of the message.
type lineError struct {
	line    int
	message string
}

func (e *lineError) Error() string { return e.message }

func errorAtLine(line int, format string, args ...any) error {
	return &lineError{line: line, message: fmt.Sprintf(format, args...)}
}

var asciiHeader = regexp.MustCompile(`^(?i)\s*(ncols|nrows)`)

func read(name string, data []byte) (*Grid, error) {
	var err error
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		name, data, err = unzip(data)
	case bytes.HasPrefix(data, []byte("\x1f\x8b\x08")):
		data, err = gunzip(data)
	}
	switch {
	case err != nil:
		return nil, err
	case len(data) > MaxBytes:
		return nil, fmt.Errorf("the file is larger than %d MB", MaxBytes>>20)
	case isTIFF(data):
		return readGeoTIFF(data)
	case bytes.HasPrefix(data, []byte("UHL1")):
		return readDTED(data)
	}
	decoded, err := text.Decode(data)
	if err == nil && asciiHeader.Match(decoded) {
		return readASCII(string(decoded))
	}
	return readHGT(name, data)
}

func gunzip(data []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(r, MaxBytes+1))
	}
	if err != nil {
		return nil, errors.New("the gzip file is damaged")
	}
	return data, nil
}

// extensions lists the file extensions that unzip looks for.
var extensions = []string{".hgt", ".asc", ".tif", ".tiff", ".dt0", ".dt1", ".dt2"}

func unzip(data []byte) (name string, inside []byte, err error) {
	damaged := errors.New("the zip file is damaged")
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return "", nil, damaged
	}
	var files []*zip.File
	for _, f := range archive.File {
		extension := strings.ToLower(filepath.Ext(f.Name))
		isHidden := strings.HasPrefix(filepath.Base(f.Name), ".")
		if !isHidden && slices.Contains(extensions, extension) {
			files = append(files, f)
		}
	}
	if len(files) != 1 {
		return "", nil, fmt.Errorf("the zip file must hold one file of heights, and has %d", len(files))
	}

	r, err := files[0].Open()
	if err != nil {
		return "", nil, damaged
	}
	inside, err = io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return "", nil, damaged
	}
	return filepath.Base(files[0].Name), inside, nil
}
