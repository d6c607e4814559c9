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
	// First and Last are the sequence numbers of the chunk's first and last messages, counted from 1 within the
	// channel. Only Salvage sets them.
	First, Last uint32
	packed      []byte
	crc         uint32
	channel     uint16
}

// Scan finds the chunks in a file's bytes. It reads from the front and needs no
// index. If the file is not whole, Salvage finds more.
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
			id := content.u16()
			_ = content.u16() // the schema's id
			topics[id] = content.text()
		case op == opChunk && last == nil:
			last = scanChunk(content)
		case op == opMessageIndex && last != nil:
			id := content.u16()
			last.channel = id
			if topics[id] == "" || content.u32() != uint32(len(content.rest)) {
				return f, nil
			}
			f.Chunks[topics[id]] = append(f.Chunks[topics[id]], *last)
			last = nil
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
	_ = c.u64() // the uncompressed size
	chunk.crc = c.u32()
	_ = c.text() // the compression method
	chunk.packed = c.take(c.u64())
	return chunk
}

// Closed reports whether a file ends with the magic bytes that Writer.Close writes.
func Closed(data []byte) bool {
	return len(data) > len(magic) && bytes.HasSuffix(data, []byte(magic))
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
	found, messages := unpack(c.packed)
	if messages == nil || found.crc != c.crc {
		return nil, ErrDamaged
	}
	if found.channel != c.channel || found.Start != c.Start || found.End != c.End {
		return nil, ErrDamaged
	}
	return messages, nil
}

// unpack decompresses a chunk. It returns a Chunk filled in from the messages themselves, and those messages. The
// messages are nil if the chunk is damaged.
func unpack(packed []byte) (c Chunk, messages []Message) {
	d, err := decoder()
	if err != nil {
		return c, nil
	}
	plain, err := d.DecodeAll(packed, nil)
	if err != nil {
		return c, nil
	}
	c.packed = packed
	c.crc = crc32.ChecksumIEEE(plain)

	records := cursor{rest: plain}
	for len(records.rest) > 0 {
		op, content, ok := records.record()
		if !ok {
			return c, nil
		}
		if op != opMessage {
			continue
		}
		channel := content.u16()
		sequence := content.u32()
		logged := content.u64()
		content.u64() // the time that it was published, which is the same

		if messages == nil {
			c.channel = channel
			c.Start = logged
			c.First = sequence
		} else if channel != c.channel {
			return c, nil
		}
		c.End = logged
		c.Last = sequence
		messages = append(messages, Message{logged, content.rest})
	}
	return c, messages
}

// Salvage finds every intact chunk in a damaged file, however corrupt the bytes around it are. The result is keyed by
// channel number. It relies on the checksum that zstd puts in each chunk that a Writer compresses.
func Salvage(data []byte) map[int][]Chunk {
	const (
		frameMagic  = "\x28\xb5\x2f\xfd"
		lengthBytes = 8
	)
	found := map[int][]Chunk{}
	for at := lengthBytes; at < len(data); at++ {
		skip := bytes.Index(data[at:], []byte(frameMagic))
		if skip < 0 {
			break
		}
		at += skip
		size := le.Uint64(data[at-lengthBytes:])
		if size > uint64(len(data)-at) {
			continue
		}

		c, messages := unpack(data[at : at+int(size)])
		channel := int(c.channel)
		if messages != nil && c.follows(found[channel]) {
			found[channel] = append(found[channel], c)
			at += int(size) - 1
		}
	}
	return found
}

// follows reports whether a chunk can come next after some others of its channel.
func (c Chunk) follows(earlier []Chunk) bool {
	if len(earlier) == 0 {
		return true
	}
	last := earlier[len(earlier)-1]
	return c.First > last.Last && c.Start >= last.End
}
