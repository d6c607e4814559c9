// Package mcap reads and writes the part of the MCAP format (https://mcap.dev)
// that a chunked, indexed file needs. The caller decides when a chunk closes,
// and each channel has chunks of its own, so one can be read without the rest.
package mcap

import "encoding/binary"

const magic = "\x89MCAP0\r\n"

// Record types.
const (
	opHeader       = 0x01
	opFooter       = 0x02
	opSchema       = 0x03
	opChannel      = 0x04
	opMessage      = 0x05
	opChunk        = 0x06
	opMessageIndex = 0x07
	opChunkIndex   = 0x08
	opStatistics   = 0x0B
	opDataEnd      = 0x0F
)

const (
	recordHeadBytes = 1 + 8
	footerBytes     = recordHeadBytes + 8 + 8 + 4
	compression     = "zstd"
)

// Channel is a named stream of messages.
type Channel struct {
	Topic    string
	Encoding string
	// Schema is a JSON Schema for the messages, if they have one.
	Schema []byte
}

// Message is some bytes at a time, in nanoseconds.
type Message struct {
	Time uint64
	Data []byte
}

var le = binary.LittleEndian

// fields builds the content of a record.
type fields []byte

func (f fields) u16(v uint16) fields      { return le.AppendUint16(f, v) }
func (f fields) u32(v uint32) fields      { return le.AppendUint32(f, v) }
func (f fields) u64(v uint64) fields      { return le.AppendUint64(f, v) }
func (f fields) sized(b []byte) fields    { return append(f.u32(uint32(len(b))), b...) }
func (f fields) text(s string) fields     { return f.sized([]byte(s)) }
func (f fields) record(op byte) fields    { return append(fields{op}.u64(uint64(len(f))), f...) }
func (f fields) followed(b []byte) fields { return append(f, b...) }

// cursor reads the fields of a record. A read past the end returns zeros and sets short.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) take(n uint64) []byte {
	if n > uint64(len(c.rest)) {
		c.rest = nil
		c.short = true
		return make([]byte, min(n, 8))
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) u16() uint16  { return le.Uint16(c.take(2)) }
func (c *cursor) u32() uint32  { return le.Uint32(c.take(4)) }
func (c *cursor) u64() uint64  { return le.Uint64(c.take(8)) }
func (c *cursor) text() string { return string(c.take(uint64(c.u32()))) }

// record reads the next record, and reports false if there is no whole one.
func (c *cursor) record() (op byte, content cursor, ok bool) {
	op = c.take(1)[0]
	content.rest = c.take(c.u64())
	return op, content, !c.short
}
