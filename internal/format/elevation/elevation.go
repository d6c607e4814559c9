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

// Read tells the format from the contents. An .hgt file's place is in its name.
func Read(file string, data []byte) (*Grid, error) {
	g, err := read(filepath.Base(file), data)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", file, err)
	}
	g.File = file
	return g, nil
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
		return nil, fmt.Errorf(" the file is larger than %d MB", MaxBytes>>20)
	case isTIFF(data):
		return readGeoTIFF(data)
	case bytes.HasPrefix(data, []byte("UHL1")):
		return readDTED(data)
	}
	if typed, err := text.Decode(data); err == nil && asciiHeader.Match(typed) {
		return readASCII(string(typed))
	}
	return readHGT(name, data)
}

func gunzip(data []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(r, MaxBytes+1))
	}
	if err != nil {
		return nil, errors.New(" the gzip file is damaged")
	}
	return data, nil
}

// extensions lists those of the files that are looked for in a zip file.
var extensions = []string{".hgt", ".asc", ".tif", ".tiff", ".dt0", ".dt1", ".dt2"}

func unzip(data []byte) (name string, inside []byte, err error) {
	damaged := errors.New(" the zip file is damaged")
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
		return "", nil, fmt.Errorf(" the zip file must hold one file of heights, and has %d", len(files))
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
