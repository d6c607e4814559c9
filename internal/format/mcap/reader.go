package mcap

import (
	"bytes"
	"errors"
	"hash/crc32"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// maxChunkBytes bounds what a damaged length can make the reader allocate.
const maxChunkBytes = 256 << 20

// Errors from reading.
var (
	ErrNotMCAP = errors.New("not an MCAP file")
	ErrDamaged = errors.New("a chunk is damaged")
)

// File is a file's chunks, still compressed.
type File struct {
	// Chunks lists each topic's chunks in order.
	Chunks map[string][]Chunk
	// Whole is true if the file has its footer and its checksums agree.
	Whole bool
}

// Chunk is some messages of one channel.
type Chunk struct {
	Start, End uint64
	packed     []byte
	crc        uint32
	channel    uint16
}

// Scan finds the chunks in a file's bytes. It reads from the front and needs no
// index, so a file that was cut short gives all that reached the disk.
func Scan(data []byte) (*File, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, ErrNotMCAP
	}
	f := &File{Chunks: map[string][]Chunk{}}
	topics := map[uint16]string{}
	var last *Chunk
	for c := (cursor{rest: data[len(magic):]}); ; {
		offset := len(data) - len(c.rest)
		op, content, ok := c.record()
		switch {
		case !ok:
			return f, nil
		case op == opChannel:
			id, _ := content.u16(), content.u16()
			topics[id] = content.text()
		case op == opChunk && last == nil:
			last = scanChunk(content)
		case op == opMessageIndex && last != nil:
			id := content.u16()
			if last.channel = id; topics[id] == "" || content.u32() != uint32(len(content.rest)) {
				return f, nil
			}
			f.Chunks[topics[id]], last = append(f.Chunks[topics[id]], *last), nil
		case last != nil || op == opMessageIndex:
			return f, nil // a chunk has been lost, and those after it may depend on it
		case op == opDataEnd:
			f.Whole = content.u32() == crc32.ChecksumIEEE(data[:offset]) && summaryIntact(c.rest)
			return f, nil
		}
	}
}

func scanChunk(c cursor) *Chunk {
	chunk := &Chunk{Start: c.u64(), End: c.u64()}
	_, chunk.crc, _ = c.u64(), c.u32(), c.text()
	chunk.packed = c.take(c.u64())
	return chunk
}

// summaryIntact checks all that follows the data against the footer's checksum.
func summaryIntact(tail []byte) bool {
	tail, closed := bytes.CutSuffix(tail, []byte(magic))
	if !closed || len(tail) < footerBytes {
		return false
	}
	return le.Uint32(tail[len(tail)-4:]) == crc32.ChecksumIEEE(tail[:len(tail)-4])
}

var decoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxChunkBytes))
})

// Messages unpacks the chunk and checks its checksum.
func (c Chunk) Messages() ([]Message, error) {
	d, err := decoder()
	if err != nil {
		return nil, err
	}
	plain, err := d.DecodeAll(c.packed, nil)
	if err != nil || crc32.ChecksumIEEE(plain) != c.crc {
		return nil, ErrDamaged
	}
	var messages []Message
	for records := (cursor{rest: plain}); len(records.rest) > 0; {
		op, content, ok := records.record()
		if !ok {
			return nil, ErrDamaged
		}
		if op == opMessage {
			channel, _, at, _ := content.u16(), content.u32(), content.u64(), content.u64()
			if messages = append(messages, Message{at, content.rest}); channel != c.channel {
				return nil, ErrDamaged
			}
		}
	}
	if len(messages) == 0 || messages[0].Time != c.Start || messages[len(messages)-1].Time != c.End {
		return nil, ErrDamaged
	}
	return messages, nil
}
