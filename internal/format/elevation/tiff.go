package elevation

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/image/tiff/lzw"
)

// This package has its own TIFF reader because golang.org/x/image/tiff reads only unsigned integer samples, and heights
// are usually signed or floating-point.

// The tags that are read.
const (
	tagWidth           = 256
	tagHeight          = 257
	tagBitsPerSample   = 258
	tagCompression     = 259
	tagStripOffsets    = 273
	tagSamplesPerPixel = 277
	tagRowsPerStrip    = 278
	tagStripBytes      = 279
	tagPredictor       = 317
	tagTileWidth       = 322
	tagTileHeight      = 323
	tagTileOffsets     = 324
	tagTileBytes       = 325
	tagSampleFormat    = 339
)

// The formats of a sample.
const (
	unsigned = 1
	signed   = 2
	floating = 3
)

var errDamagedTIFF = errors.New("the TIFF file is damaged or cut short")

// tiff is the first image of a TIFF or BigTIFF file.
type tiff struct {
	data   []byte
	order  binary.ByteOrder
	fields map[int]field
}

// field is a tag's values, as they lie in the file.
type field struct {
	format, size int
	data         []byte
}

// fieldTypes gives the format and the size of each type of value that is read.
var fieldTypes = map[uint64]field{
	1:  {format: unsigned, size: 1},
	2:  {format: unsigned, size: 1}, // text
	3:  {format: unsigned, size: 2},
	4:  {format: unsigned, size: 4},
	11: {format: floating, size: 4},
	12: {format: floating, size: 8},
	16: {format: unsigned, size: 8},
}

func isTIFF(data []byte) bool {
	return len(data) >= 16 && slices.Contains([]string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}, string(data[:4]))
}

func openTIFF(data []byte) (*tiff, error) {
	t := &tiff{data: data, order: binary.LittleEndian, fields: map[int]field{}}
	if data[0] == 'M' {
		t.order = binary.BigEndian
	}
	// BigTIFF has wider offsets and counts.
	offsetBytes, countBytes := uint64(4), uint64(2)
	if t.order.Uint16(data[2:]) == '+' {
		offsetBytes, countBytes = 8, 8
	}

	directory := t.readUint(data[offsetBytes:][:offsetBytes])
	count := t.readUint(t.bytesAt(directory, countBytes))
	entryBytes := 4 + 2*offsetBytes
	entries := t.bytesAt(directory+countBytes, min(count, math.MaxUint16)*entryBytes)
	if len(entries) == 0 {
		return nil, errDamagedTIFF
	}
	for entry := range slices.Chunk(entries, int(entryBytes)) {
		f, known := fieldTypes[t.readUint(entry[2:4])]
		if !known {
			continue
		}
		size := min(t.readUint(entry[4:][:offsetBytes]), MaxBytes) * uint64(f.size)
		inline := entry[4+offsetBytes:]
		if size <= offsetBytes {
			f.data = inline[:size]
		} else {
			f.data = t.bytesAt(t.readUint(inline), size)
		}
		t.fields[int(t.readUint(entry[:2]))] = f
	}
	return t, nil
}

// bytesAt returns size bytes of the file from an offset, or nil if they run past its end.
func (t *tiff) bytesAt(offset, size uint64) []byte {
	if offset > uint64(len(t.data)) || size > uint64(len(t.data))-offset {
		return nil
	}
	return t.data[offset:][:size]
}

// readUint reads an unsigned integer of 1, 2, 4 or 8 bytes. It returns 0 for any other length.
func (t *tiff) readUint(data []byte) uint64 {
	switch len(data) {
	case 1:
		return uint64(data[0])
	case 2:
		return uint64(t.order.Uint16(data))
	case 4:
		return uint64(t.order.Uint32(data))
	case 8:
		return t.order.Uint64(data)
	default:
		return 0
	}
}

// valueOf interprets the bits of a sample that has a given format, and a size in bytes.
func valueOf(bits uint64, format, size int) float64 {
	switch {
	case format == floating && size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	case format == floating:
		return math.Float64frombits(bits)
	}
	unused := 64 - 8*size
	if format == signed {
		return float64(int64(bits<<unused) >> unused)
	}
	return float64(bits << unused >> unused)
}

func (t *tiff) numbers(tag int) (all []float64) {
	f := t.fields[tag]
	for at := 0; at < len(f.data); at += f.size {
		all = append(all, valueOf(t.readUint(f.data[at:at+f.size]), f.format, f.size))
	}
	return all
}

// number returns a tag's first value, or fallback if the tag is missing or the value is negative.
func (t *tiff) number(tag, fallback int) int {
	if all := t.numbers(tag); len(all) > 0 && all[0] >= 0 {
		return int(min(all[0], math.MaxInt32))
	}
	return fallback
}

func (t *tiff) text(tag int) string { return strings.Trim(string(t.fields[tag].data), "\x00 ") }

// samples returns the image row by row from the top, with each sample converted by the height function.
func (t *tiff) samples(height func(float64) float32) (all []float32, cols, rows int, err error) {
	cols = t.number(tagWidth, 0)
	rows = t.number(tagHeight, 0)
	size := t.number(tagBitsPerSample, 1) / 8
	format := t.number(tagSampleFormat, unsigned)
	if bands := t.number(tagSamplesPerPixel, 1); bands != 1 {
		return nil, 0, 0, fmt.Errorf("it has %d bands, as a picture does, and a file of heights has one", bands)
	}
	if cols*rows > MaxBytes/4 {
		return nil, 0, 0, fmt.Errorf(
			"it has more than %d million heights; cut out the part that you need",
			MaxBytes/4>>20,
		)
	}

	// A strip is a tile that is as wide as the image.
	offsets, lengths := t.numbers(tagTileOffsets), t.numbers(tagTileBytes)
	tileCols, tileRows := t.number(tagTileWidth, 0), t.number(tagTileHeight, 0)
	if offsets == nil {
		offsets, lengths = t.numbers(tagStripOffsets), t.numbers(tagStripBytes)
		tileCols, tileRows = cols, min(rows, t.number(tagRowsPerStrip, rows))
	}
	hasSamples := slices.Contains([]int{1, 2, 4, 8}, size) && (format != floating || size >= 4)
	if !hasSamples || min(cols, rows, tileCols, tileRows) < 1 || tileCols*tileRows > MaxBytes/4 {
		return nil, 0, 0, errDamagedTIFF
	}
	across := (cols + tileCols - 1) / tileCols
	count := across * ((rows + tileRows - 1) / tileRows)
	if len(offsets) < count || len(lengths) < count {
		return nil, 0, 0, errDamagedTIFF
	}

	all = slices.Repeat([]float32{void}, cols*rows)
	for i := range count {
		if lengths[i] == 0 { // a tile that is all void may be left out
			continue
		}
		left, top := i%across*tileCols, i/across*tileRows
		usedRows := min(tileRows, rows-top)
		tile, err := t.unpack(t.bytesAt(uint64(offsets[i]), uint64(lengths[i])), usedRows*tileCols*size)
		if err != nil {
			return nil, 0, 0, err
		}
		for y := range usedRows {
			row := t.unpredict(tile[y*tileCols*size:][:tileCols*size], size)
			for x := range min(tileCols, cols-left) {
				all[(top+y)*cols+left+x] = height(valueOf(row[x], format, size))
			}
		}
	}
	return all, cols, rows, nil
}

// unpack decompresses a tile, and returns its first size bytes.
func (t *tiff) unpack(packed []byte, size int) ([]byte, error) {
	const (
		uncompressed     = 1
		methodLZW        = 5
		methodDeflate    = 8
		methodPackBits   = 32773
		methodOldDeflate = 32946
		methodZstd       = 50000
	)
	var in io.Reader = bytes.NewReader(packed)
	var err error
	switch method := t.number(tagCompression, uncompressed); method {
	case uncompressed:
	case methodLZW:
		in = lzw.NewReader(in, lzw.MSB, 8)
	case methodDeflate, methodOldDeflate:
		in, err = zlib.NewReader(in)
	case methodPackBits:
		in = bytes.NewReader(unpackBits(packed, size))
	case methodZstd:
		var decoder *zstd.Decoder
		decoder, err = zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(MaxBytes))
		if err == nil {
			defer decoder.Close()
		}
		in = decoder
	default:
		const how = "gdal_translate -co COMPRESS=DEFLATE IN OUT.tif"
		return nil, fmt.Errorf(
			"it is compressed by TIFF's method %d, which cannot be read; convert it with: %s",
			method,
			how,
		)
	}
	if err != nil {
		return nil, errDamagedTIFF
	}
	data, _ := io.ReadAll(io.LimitReader(in, int64(size))) // a failure leaves it short
	if len(data) < size {
		return nil, errDamagedTIFF
	}
	return data, nil
}

// unpackBits decodes PackBits run-length encoding. A count n of zero or more is followed by n+1 literal bytes, and a
// negative count by one byte to repeat 1-n times.
func unpackBits(packed []byte, size int) (data []byte) {
	for len(packed) > 1 && len(data) < size {
		count := int(int8(packed[0]))
		packed = packed[1:]
		switch {
		case count >= 0:
			run := min(count+1, len(packed))
			data = append(data, packed[:run]...)
			packed = packed[run:]
		case count > math.MinInt8:
			data = append(data, bytes.Repeat(packed[:1], 1-count)...)
			packed = packed[1:]
		}
	}
	return data
}

// unpredict returns the bits of each sample of a row, which may have been stored as differences.
func (t *tiff) unpredict(row []byte, size int) []uint64 {
	const bySample, byByte = 2, 3
	bits := make([]uint64, len(row)/size)
	predictor := t.number(tagPredictor, 1)
	if predictor == byByte { // the row has every sample's highest byte, then every sample's next, and so on
		var sum byte
		for i, difference := range row {
			sum += difference
			bits[i%len(bits)] = bits[i%len(bits)]<<8 | uint64(sum)
		}
		return bits
	}
	for i := range bits {
		bits[i] = t.readUint(row[i*size:][:size])
		if predictor == bySample && i > 0 {
			bits[i] += bits[i-1]
		}
	}
	return bits
}
