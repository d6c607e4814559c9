// Package pdu reads and writes the messages of Distributed Interactive Simulation (IEEE 1278.1, versions 5 to 7), and
// captures of them.
package pdu

import (
	"encoding/binary"
	"errors"
	"fmt"
	"time"
)

// Oldest and Newest are the range of protocol versions that can be read. Port is the usual UDP port, and MaxBytes is
// the size of the longest PDU.
const (
	Oldest   = 5
	Newest   = 7
	Port     = 3000
	MaxBytes = 8192

	headerBytes = 12
)

var order = binary.BigEndian

// Header starts every PDU.
type Header struct {
	Version, Exercise, Type, Family uint8
	Timestamp                       Timestamp
	Length                          uint16
	Status                          uint8
	_                               uint8
}

// Timestamp is a time past the hour. Its lowest bit is set if the sender's clock is synchronised.
type Timestamp uint32

// Stamp returns the timestamp of a time since any whole hour.
func Stamp(t time.Duration) Timestamp {
	return Timestamp(float64(t%time.Hour)/float64(time.Hour)*(1<<31)) << 1
}

// Seconds returns the time past the hour.
func (t Timestamp) Seconds() float64 { return float64(t>>1) * 3600 / (1 << 31) }

// Since returns the seconds from another timestamp to this, by the shorter way round the hour.
func (t Timestamp) Since(o Timestamp) float64 { return float64(int32(t-o)>>1) * 3600 / (1 << 31) }

// PDU is a protocol data unit, which is one message. Its Body is nil if this package does not read its type.
type PDU struct {
	Header
	Body Body
}

// Body is all of a PDU but its header.
type Body interface {
	// kind returns the numbers that the standard gives to the PDU's type and to its protocol family.
	kind() (pduType, family uint8)
	decode([]byte) error
	append([]byte) []byte
}

// newBody returns an empty body for a type of PDU, or nil if that type is not read.
func newBody(pduType uint8) Body {
	bodies := [...]Body{
		&EntityState{}, &Fire{}, &Detonation{}, &Collision{}, &StartResume{},
		&StopFreeze{}, &Comment{}, &Transmitter{}, &Signal{}, &IsPartOf{},
	}
	for _, b := range bodies {
		if t, _ := b.kind(); t == pduType {
			return b
		}
	}
	return nil
}

var errShort = errors.New("it is cut short")

// Decode reads each PDU that is bundled in a datagram. If one is malformed, it returns the PDUs before that one along
// with the error.
func Decode(datagram []byte) ([]PDU, error) {
	var all []PDU
	for rest := datagram; len(rest) > 0 || all == nil; {
		p, err := decodeOne(rest)
		if err != nil {
			return all, err
		}
		all = append(all, p)
		rest = rest[p.Length:]

		// Version 7 pads with zeros, so that each PDU starts at a multiple of eight bytes.
		for pad := -p.Length % 8; pad > 0 && len(rest) > 0 && rest[0] == 0; pad-- {
			rest = rest[1:]
		}
	}
	return all, nil
}

func decodeOne(data []byte) (PDU, error) {
	var p PDU
	if _, err := binary.Decode(data, order, &p.Header); err != nil {
		return p, errShort
	}
	size := int(p.Length)
	switch {
	case p.Version < Oldest || p.Version > Newest:
		return p, fmt.Errorf("it has version %d, and only %d to %d are read", p.Version, Oldest, Newest)
	case size < headerBytes || size > MaxBytes:
		return p, fmt.Errorf("it claims a length of %d", size)
	case size > len(data):
		return p, errShort
	}

	p.Body = newBody(p.Type)
	if p.Body != nil && p.Body.decode(data[headerBytes:size]) != nil {
		return p, errShort
	}
	return p, nil
}

// Append adds a PDU to a datagram. It fills in the type, the family and the length.
func (p PDU) Append(datagram []byte) []byte {
	datagram = append(datagram, make([]byte, -len(datagram)&7)...) // pad to a multiple of 8 bytes
	body := p.Body.append(nil)
	p.Type, p.Family = p.Body.kind()
	p.Length = uint16(headerBytes + len(body))
	return append(appendFixed(datagram, &p.Header), body...)
}

// decodeFixed reads a value of a fixed size, and returns the bytes that follow it.
func decodeFixed[T any](data []byte, into *T) ([]byte, error) {
	n, err := binary.Decode(data, order, into)
	return data[n:], err
}

func appendFixed[T any](out []byte, value *T) []byte {
	out, _ = binary.Append(out, order, value) // its size is fixed
	return out
}
