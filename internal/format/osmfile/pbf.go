package osmfile

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"google.golang.org/protobuf/encoding/protowire"
)

// The usual Go reader of this format needs zlib's C headers wherever there is a C compiler, which would stop a plain go
// build.

// maxBlobBytes is the format's own limit.
const maxBlobBytes = 32 << 20

var errDamaged = errors.New("the data is damaged or cut short")

// message is a protocol buffer: by field, its numbers, and its strings or messages.
type message struct {
	numbers map[protowire.Number][]uint64
	parts   map[protowire.Number][][]byte
	// failure is shared by all the messages of a block.
	failure *error
}

func parse(data []byte, failure *error) message {
	m := message{map[protowire.Number][]uint64{}, map[protowire.Number][][]byte{}, failure}
	for len(data) > 0 {
		field, kind, size := protowire.ConsumeField(data)
		if size < 0 {
			*failure = errDamaged
			break
		}
		_, _, tag := protowire.ConsumeTag(data)
		switch kind {
		case protowire.VarintType:
			n, _ := protowire.ConsumeVarint(data[tag:])
			m.numbers[field] = append(m.numbers[field], n)
		case protowire.BytesType:
			part, _ := protowire.ConsumeBytes(data[tag:])
			m.parts[field] = append(m.parts[field], part)
		}
		data = data[size:]
	}
	return m
}

func (m message) bytes(field protowire.Number) []byte { return bytes.Join(m.parts[field], nil) }

// list reads a repeated number, packed or not.
func (m message) list(field protowire.Number) []uint64 {
	all := m.numbers[field]
	for data := m.bytes(field); len(data) > 0; {
		n, size := protowire.ConsumeVarint(data)
		if size < 0 {
			*m.failure = errDamaged
			break
		}
		all = append(all, n)
		data = data[size:]
	}
	return all
}

func (m message) number(field protowire.Number) uint64 { return append(m.list(field), 0)[0] }

// sums reads a list of signed differences.
func (m message) sums(field protowire.Number) (all []int64) {
	var sum int64
	for _, n := range m.list(field) {
		sum += protowire.DecodeZigZag(n)
		all = append(all, sum)
	}
	return all
}

func (d *data) readPBF(in io.Reader) error {
	for block, unpacked := 1, 0; ; block++ {
		var size uint32
		if err := binary.Read(in, binary.BigEndian, &size); errors.Is(err, io.EOF) {
			return nil
		}
		var err error
		next := func(size uint64) message {
			data, _ := io.ReadAll(io.LimitReader(in, int64(min(size, maxBlobBytes)))) // a failure leaves it short
			if size == 0 || uint64(len(data)) != size {
				err = errDamaged
			}
			return parse(data, &err)
		}
		header := next(uint64(size))
		body := unpack(next(header.number(3)))
		if err == nil && string(header.bytes(1)) == "OSMHeader" {
			d.readHeader(parse(body, &err))
		}
		if err == nil && string(header.bytes(1)) == "OSMData" {
			d.readBlock(parse(body, &err))
			unpacked += len(body)
			if unpacked > MaxBytes {
				err = fmt.Errorf("the file unpacks to more than %d MB", MaxBytes>>20)
			}
		}
		if err != nil {
			return fmt.Errorf(" block %d: %w", block, err)
		}
	}
}

func unpack(blob message) []byte {
	if blob.parts[3] == nil {
		if blob.parts[1] == nil {
			*blob.failure = cmp.Or(*blob.failure, errors.New("it is packed by a method other than zlib"))
		}
		return blob.bytes(1)
	}
	var data []byte
	r, err := zlib.NewReader(bytes.NewReader(blob.bytes(3)))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(r, maxBlobBytes+1))
	}
	if err != nil || len(data) > maxBlobBytes {
		*blob.failure = errDamaged
	}
	return data
}

// block is one part of the file, with the table of its strings.
type block struct {
	message
	strings [][]byte
}

func (b block) text(i uint64) string {
	if i >= uint64(len(b.strings)) {
		b.fail(errDamaged)
		return ""
	}
	return string(b.strings[i])
}

func (b block) fail(err error) { *b.failure = cmp.Or(*b.failure, err) }

func (b block) element(m message) element {
	e := element{id: int64(m.number(1)), tags: map[string]string{}}
	keys := m.list(2)
	values := m.list(3)
	for i := range min(len(keys), len(values)) {
		e.tags[b.text(keys[i])] = b.text(values[i])
	}
	return e
}

func (d *data) readBlock(m message) {
	b := block{m, parse(m.bytes(1), m.failure).parts[1]}
	step := int64(cmp.Or(m.number(17), 100))
	south := int64(m.number(19))
	west := int64(m.number(20))
	node := func(e element, lat, lon int64) {
		b.fail(d.addNode(e, float64(west+step*lon)/1e9, float64(south+step*lat)/1e9))
	}
	each := func(parts [][]byte, read func(message)) {
		for i := 0; i < len(parts) && *m.failure == nil; i++ {
			read(parse(parts[i], m.failure))
		}
	}
	each(m.parts[2], func(group message) {
		each(group.parts[1], func(m message) {
			e := b.element(m)
			e.id = protowire.DecodeZigZag(m.number(1))
			node(e, protowire.DecodeZigZag(m.number(8)), protowire.DecodeZigZag(m.number(9)))
		})
		each(group.parts[2], func(m message) { b.readDense(m, node) })
		each(group.parts[3], func(m message) { b.fail(d.addWay(b.element(m), m.sums(8))) })
		each(group.parts[4], func(m message) {
			const way = 1
			e := b.element(m)
			roles := m.list(8)
			ids := m.sums(9)
			kinds := m.list(10)
			for i := range min(len(roles), len(ids), len(kinds)) {
				if kinds[i] == way {
					e.addMember(ids[i], b.text(roles[i]))
				}
			}
			b.fail(d.addRelation(e))
		})
	})
}

func (b block) readDense(m message, node func(e element, lat, lon int64)) {
	ids := m.sums(1)
	lats := m.sums(8)
	lons := m.sums(9)
	pairs := m.list(10)
	if len(lats) != len(ids) || len(lons) != len(ids) {
		b.fail(errDamaged)
	}
	for i := 0; i < len(ids) && *b.failure == nil; i++ {
		e := element{id: ids[i], tags: map[string]string{}}
		for ; len(pairs) > 1 && pairs[0] != 0; pairs = pairs[2:] {
			e.tags[b.text(pairs[0])] = b.text(pairs[1])
		}
		pairs = pairs[min(1, len(pairs)):]
		node(e, lats[i], lons[i])
	}
}

// readHeader takes the file's box, which is in billionths of a degree.
func (d *data) readHeader(header message) {
	box := parse(header.bytes(1), header.failure)
	degrees := func(field protowire.Number) float64 { return float64(protowire.DecodeZigZag(box.number(field))) / 1e9 }
	const left, right, top, bottom = 1, 2, 3, 4
	d.addBounds(degrees(left), degrees(bottom), degrees(right), degrees(top))
}
