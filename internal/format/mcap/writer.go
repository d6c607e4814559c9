package mcap

import (
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/zstd"
)

// Writer writes a file. After the first failure it writes nothing more, and every method returns that error.
type Writer struct {
	out     io.Writer
	err     error
	offset  uint64
	crc     uint32
	zstd    *zstd.Encoder
	open    []chunk // by channel
	summary fields  // the schemas and channels, again
	indexes fields
	stats   struct {
		schemas    uint16
		chunks     uint32
		start, end uint64
	}
}

// chunk is a channel's messages that are not yet on disk.
type chunk struct {
	records, index fields
	start, end     uint64
	written        uint64 // the channel's messages so far
}

// NewWriter starts a file with its channels, which Add then names by their position.
func NewWriter(out io.Writer, library string, channels []Channel) (*Writer, error) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20))
	if err != nil {
		return nil, err
	}
	w := &Writer{out: out, zstd: encoder, open: make([]chunk, len(channels))}
	var schemas, declared fields
	for i, c := range channels {
		var schema uint16
		if c.Schema != nil {
			w.stats.schemas++
			schema = w.stats.schemas
			schemas = schemas.followed(fields{}.u16(schema).text(c.Topic).text("jsonschema").sized(c.Schema).record(opSchema))
		}
		declared = declared.followed(fields{}.u16(uint16(i)).u16(schema).text(c.Topic).text(c.Encoding).sized(nil).record(opChannel))
	}
	w.summary = schemas.followed(declared)
	w.write(fields(magic).followed(fields{}.text("").text(library).record(opHeader)).followed(w.summary))
	return w, w.err
}

func (w *Writer) write(b []byte) {
	if w.err == nil {
		_, w.err = w.out.Write(b)
		w.offset += uint64(len(b))
		w.crc = crc32.Update(w.crc, crc32.IEEETable, b)
	}
}

// Add puts a message into a channel's open chunk. Times must not go back.
func (w *Writer) Add(channel int, m Message) {
	c := &w.open[channel]
	if len(c.records) == 0 {
		c.start = m.Time
	}
	c.end = m.Time
	c.written++
	c.index = c.index.u64(m.Time).u64(uint64(len(c.records)))
	const headBytes = 2 + 4 + 8 + 8
	c.records = append(c.records, opMessage).u64(uint64(headBytes + len(m.Data))).
		u16(uint16(channel)).u32(uint32(c.written)).u64(m.Time).u64(m.Time).followed(m.Data)
}

// Flush compresses every open chunk and writes it, with its checksum and index.
func (w *Writer) Flush() error {
	for channel := range w.open {
		c := &w.open[channel]
		if len(c.records) == 0 {
			continue
		}
		packed := w.zstd.EncodeAll(c.records, nil)
		plainBytes := uint64(len(c.records))
		record := fields{}.u64(c.start).u64(c.end).u64(plainBytes).u32(crc32.ChecksumIEEE(c.records)).
			text(compression).u64(uint64(len(packed))).followed(packed).record(opChunk)
		index := fields{}.u16(uint16(channel)).sized(c.index).record(opMessageIndex)
		w.indexes = w.indexes.followed(fields{}.u64(c.start).u64(c.end).u64(w.offset).u64(uint64(len(record))).
			sized(fields{}.u16(uint16(channel)).u64(w.offset + uint64(len(record)))).u64(uint64(len(index))).
			text(compression).u64(uint64(len(packed))).u64(plainBytes).record(opChunkIndex))
		w.write(record.followed(index))
		w.stats.chunks++
		if w.stats.chunks == 1 {
			w.stats.start = c.start
		}
		w.stats.start, w.stats.end = min(w.stats.start, c.start), max(w.stats.end, c.end)
		c.records = c.records[:0]
		c.index = c.index[:0]
	}
	return w.err
}

// Close writes what is open, the summary and the footer. It does not close the underlying writer.
func (w *Writer) Close() error {
	if err := w.Flush(); err != nil {
		return err
	}
	w.write(fields{}.u32(w.crc).record(opDataEnd))
	var total uint64
	var counts fields
	for channel, c := range w.open {
		total += c.written
		counts = counts.u16(uint16(channel)).u64(c.written)
	}
	stats := fields{}.u64(total).u16(w.stats.schemas).u32(uint32(len(w.open))).u32(0).u32(0).
		u32(w.stats.chunks).u64(w.stats.start).u64(w.stats.end).sized(counts).record(opStatistics)
	tail := w.summary.followed(stats).followed(w.indexes)
	tail = append(tail, opFooter).u64(footerBytes - recordHeadBytes).u64(w.offset).u64(0)
	w.write(tail.u32(crc32.ChecksumIEEE(tail)).followed([]byte(magic)))
	return w.err
}
