package mcap

import (
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/zstd"
)

// Writer writes an MCAP file whose chunks each hold one channel's messages, compressed.
type Writer struct {
	// OnChunk, if not nil, is given each chunk as it is written.
	OnChunk func(Packed)

	out     io.Writer
	err     error
	offset  uint64
	crc     uint32
	zstd    *zstd.Encoder
	open    []chunk // by channel
	summary fields  // the schemas and channels, again
	indexes fields
	stats   statistics
}

type statistics struct {
	schemas    uint16
	chunks     uint32
	start, end uint64
}

// Packed is a compressed chunk, exactly as it is stored in a file. AddPacked can write it to another file that has the
// same channels, without compressing it again.
type Packed struct {
	channel    int
	start, end uint64
	// written counts the channel's messages, up to and including the last in this chunk.
	written                 uint64
	plainBytes, packedBytes uint64
	record, index           fields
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
		var schemaID uint16
		if c.Schema != nil {
			w.stats.schemas++
			schemaID = w.stats.schemas
			schema := fields{}.u16(schemaID).text(c.Topic).text("jsonschema").sized(c.Schema)
			schemas = schemas.followed(schema.record(opSchema))
		}
		channel := fields{}.u16(uint16(i)).u16(schemaID).text(c.Topic).text(c.Encoding).sized(nil)
		declared = declared.followed(channel.record(opChannel))
	}
	w.summary = schemas.followed(declared)

	header := fields{}.text("").text(library).record(opHeader)
	w.write(fields(magic).followed(header).followed(w.summary))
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
	const headBytes = 2 + 4 + 8 + 8 // the channel, the sequence number, the log time and the publish time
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
		w.AddPacked(w.pack(channel, c))
		c.records = c.records[:0]
		c.index = c.index[:0]
	}
	return w.err
}

func (w *Writer) pack(channel int, c *chunk) Packed {
	compressed := w.zstd.EncodeAll(c.records, nil)
	p := Packed{
		channel:     channel,
		start:       c.start,
		end:         c.end,
		written:     c.written,
		plainBytes:  uint64(len(c.records)),
		packedBytes: uint64(len(compressed)),
		index:       fields{}.u16(uint16(channel)).sized(c.index).record(opMessageIndex),
	}
	head := fields{}.u64(p.start).u64(p.end).u64(p.plainBytes).u32(crc32.ChecksumIEEE(c.records))
	p.record = head.text(compression).u64(p.packedBytes).followed(compressed).record(opChunk)
	return p
}

// AddPacked writes a chunk. Its channel must have no messages waiting that come before it.
func (w *Writer) AddPacked(p Packed) {
	recordBytes := uint64(len(p.record))
	indexAt := fields{}.u16(uint16(p.channel)).u64(w.offset + recordBytes)
	entry := fields{}.u64(p.start).u64(p.end).u64(w.offset).u64(recordBytes).
		sized(indexAt).u64(uint64(len(p.index))).
		text(compression).u64(p.packedBytes).u64(p.plainBytes)
	w.indexes = w.indexes.followed(entry.record(opChunkIndex))

	w.write(p.record)
	w.write(p.index)
	w.open[p.channel].written = p.written

	if w.stats.chunks == 0 {
		w.stats.start = p.start
	}
	w.stats.chunks++
	w.stats.start = min(w.stats.start, p.start)
	w.stats.end = max(w.stats.end, p.end)
	if w.OnChunk != nil {
		w.OnChunk(p)
	}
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
	// The two zeros are the counts of attachments and of metadata records.
	stats := fields{}.u64(total).u16(w.stats.schemas).u32(uint32(len(w.open))).u32(0).u32(0).
		u32(w.stats.chunks).u64(w.stats.start).u64(w.stats.end).sized(counts).record(opStatistics)
	tail := w.summary.followed(stats).followed(w.indexes)
	// The footer has the offset of the summary, and a zero because there is no section of summary offsets.
	tail = append(tail, opFooter).u64(footerBytes - recordHeadBytes).u64(w.offset).u64(0)
	w.write(tail.u32(crc32.ChecksumIEEE(tail)).followed([]byte(magic)))
	return w.err
}
