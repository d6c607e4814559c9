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

// This package has its own PBF reader because the usual Go one needs zlib's C headers on any machine that has a C
// compiler, which would break a plain go build.

// maxBlobBytes is the format's own limit.
const maxBlobBytes = 32 << 20

// The field numbers of the format's messages. Each name starts with the message that has the field.
const (
	blobHeaderType     = 1
	blobHeaderDataSize = 3

	blobRaw  = 1
	blobZlib = 3

	headerBox = 1

	blockStringTable = 1
	blockGroups      = 2
	blockGranularity = 17
	blockLatOffset   = 19
	blockLonOffset   = 20

	stringTableStrings = 1

	groupNodes      = 1
	groupDenseNodes = 2
	groupWays       = 3
	groupRelations  = 4

	// Nodes, ways and relations all have these.
	elementID     = 1
	elementKeys   = 2
	elementValues = 3

	nodeLat = 8
	nodeLon = 9

	denseIDs  = 1
	denseLats = 8
	denseLons = 9
	denseTags = 10

	wayNodes = 8

	relationRoles       = 8
	relationMemberIDs   = 9
	relationMemberTypes = 10
)

var errDamaged = errors.New("the data is damaged or cut short")

// message is a parsed protocol buffer. By field number, numbers holds its varints, and parts its strings, packed lists
// and nested messages.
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

// number returns a field's first number, or 0 if it has none.
func (m message) number(field protowire.Number) uint64 { return append(m.list(field), 0)[0] }

// sums reads a delta-coded list of signed numbers, and returns the running totals.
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
		body := unpack(next(header.number(blobHeaderDataSize)))
		blobType := string(header.bytes(blobHeaderType))
		if err == nil && blobType == "OSMHeader" {
			d.readHeader(parse(body, &err))
		}
		if err == nil && blobType == "OSMData" {
			d.readBlock(parse(body, &err))
			unpacked += len(body)
			if unpacked > MaxBytes {
				err = fmt.Errorf("the file unpacks to more than %d MB", MaxBytes>>20)
			}
		}
		if err != nil {
			return fmt.Errorf("block %d: %w", block, err)
		}
	}
}

func unpack(blob message) []byte {
	if blob.parts[blobZlib] == nil {
		if blob.parts[blobRaw] == nil {
			*blob.failure = cmp.Or(*blob.failure, errors.New("it is packed by a method other than zlib"))
		}
		return blob.bytes(blobRaw)
	}
	var data []byte
	r, err := zlib.NewReader(bytes.NewReader(blob.bytes(blobZlib)))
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
	e := element{id: int64(m.number(elementID)), tags: map[string]string{}}
	keys := m.list(elementKeys)
	values := m.list(elementValues)
	for i := range min(len(keys), len(values)) {
		e.tags[b.text(keys[i])] = b.text(values[i])
	}
	return e
}

func (d *data) readBlock(m message) {
	const defaultGranularity = 100
	stringTable := parse(m.bytes(blockStringTable), m.failure)
	b := block{message: m, strings: stringTable.parts[stringTableStrings]}
	// These three are in billionths of a degree.
	step := int64(cmp.Or(m.number(blockGranularity), defaultGranularity))
	south := int64(m.number(blockLatOffset))
	west := int64(m.number(blockLonOffset))
	node := func(e element, lat, lon int64) {
		b.fail(d.addNode(e, float64(west+step*lon)/1e9, float64(south+step*lat)/1e9))
	}
	each := func(parts [][]byte, read func(message)) {
		for i := 0; i < len(parts) && *m.failure == nil; i++ {
			read(parse(parts[i], m.failure))
		}
	}
	each(m.parts[blockGroups], func(group message) {
		each(group.parts[groupNodes], func(m message) {
			e := b.element(m)
			e.id = protowire.DecodeZigZag(m.number(elementID))
			node(e, protowire.DecodeZigZag(m.number(nodeLat)), protowire.DecodeZigZag(m.number(nodeLon)))
		})
		each(group.parts[groupDenseNodes], func(m message) { b.readDense(m, node) })
		each(group.parts[groupWays], func(m message) { b.fail(d.addWay(b.element(m), m.sums(wayNodes))) })
		each(group.parts[groupRelations], func(m message) {
			const way = 1
			e := b.element(m)
			roles := m.list(relationRoles)
			ids := m.sums(relationMemberIDs)
			kinds := m.list(relationMemberTypes)
			for i := range min(len(roles), len(ids), len(kinds)) {
				if kinds[i] == way {
					e.addMember(ids[i], b.text(roles[i]))
				}
			}
			b.fail(d.addRelation(e))
		})
	})
}

// readDense reads nodes that are stored as parallel lists. Their tags are in one list of key and value pairs, with a
// zero after each node's pairs.
func (b block) readDense(m message, node func(e element, lat, lon int64)) {
	ids := m.sums(denseIDs)
	lats := m.sums(denseLats)
	lons := m.sums(denseLons)
	pairs := m.list(denseTags)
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
	box := parse(header.bytes(headerBox), header.failure)
	degrees := func(field protowire.Number) float64 { return float64(protowire.DecodeZigZag(box.number(field))) / 1e9 }
	const left, right, top, bottom = 1, 2, 3, 4
	d.addBounds(degrees(left), degrees(bottom), degrees(right), degrees(top))
}
