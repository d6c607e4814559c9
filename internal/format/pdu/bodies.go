package pdu

import (
	"bytes"
	"fmt"
)

// ID names an entity, or an event.
type ID struct{ Site, Application, Number uint16 }

// All is every entity of every application.
var All = ID{0xFFFF, 0xFFFF, 0xFFFF}

func (id ID) String() string { return fmt.Sprintf("%d:%d:%d", id.Site, id.Application, id.Number) }

// Sender returns the ID of the application that owns the entity or the event.
func (id ID) Sender() ID { return ID{id.Site, id.Application, 0} }

// Type says what sort of thing an entity or a munition is.
type Type struct {
	Kind, Domain                           uint8
	Country                                uint16
	Category, Subcategory, Specific, Extra uint8
}

// State is the fixed-size part of an Entity State PDU. Locations are geocentric: metres from the centre of the Earth.
type State struct {
	Entity         ID
	Force, Records uint8
	Type, Guise    Type
	Velocity       [3]float32
	Location       [3]float64
	// Orientation is the Euler angles psi, theta and phi, in radians.
	Orientation        [3]float32
	Appearance         uint32
	Reckoning          uint8
	_                  [15]byte
	Acceleration, Spin [3]float32
	Charset            uint8
	Marking            [11]byte
	Capabilities       uint32
}

// Name returns the entity's marking as text.
func (s *State) Name() string {
	text, _, _ := bytes.Cut(s.Marking[:], []byte{0})
	return string(text)
}

// Record is one of an entity's variable parameters. The fields after Type are named for an association record, and mean
// other things in other types of record.
type Record struct {
	Type, Change, Status, Association uint8
	With                              ID
	_                                 [6]byte
}

// Associated is the type of a record that ties one entity to another.
const Associated = 4

// EntityState says where an entity is, and how it moves.
type EntityState struct {
	State
	Parameters []Record
}

// Munition describes what was fired.
type Munition struct {
	Type                          Type
	Warhead, Fuse, Quantity, Rate uint16
}

// Fire is a shot.
type Fire struct {
	Shooter, Target, Round, Event ID
	Mission                       uint32
	Location                      [3]float64
	Munition                      Munition
	Velocity                      [3]float32
	Range                         float32
}

// Detonation is the end of a shot. Its variable parameters are not read.
type Detonation struct {
	Shooter, Target, Round, Event ID
	Velocity                      [3]float32
	Location                      [3]float64
	Munition                      Munition
	OnTarget                      [3]float32
	Result, Records               uint8
	_                             uint16
}

// Some results of a detonation.
const (
	EntityImpact = 1
	GroundImpact = 3
	Burst        = 5
)

// Collision reports that an entity has run into another or, if With names no entity, into the ground.
type Collision struct {
	Entity, With, Event ID
	Type                uint8
	_                   uint8
	Velocity            [3]float32
	MassKg              float32
	Location            [3]float32
}

// Clock is a time: the whole hours since 1970, and the time past that hour.
type Clock struct {
	Hours int32
	Past  Timestamp
}

// StartResume starts or resumes an exercise.
type StartResume struct {
	From, To        ID
	Real, Simulated Clock
	Request         uint32
}

// StopFreeze pauses or ends an exercise.
type StopFreeze struct {
	From, To          ID
	Real              Clock
	Reason, Behaviour uint8
	_                 uint16
	Request           uint32
}

// Values of StopFreeze.Reason.
const (
	Recess      = 1
	Termination = 2
)

// Comment carries free text from one application to another.
type Comment struct {
	From, To ID
	Texts    []string
}

// Transmitter is the state of a radio. Its modulation's and its antenna's details are not read.
type Transmitter struct {
	Entity               ID
	Radio                uint16
	Type                 Type
	State, Input         uint8
	_                    uint16
	Antenna              [3]float64
	Offset               [3]float32
	Pattern, PatternSize uint16
	FrequencyHz          uint64
	BandwidthHz, PowerDB float32
	Modulation           [4]uint16
	Crypto, Key          uint16
	_                    [4]byte
}

// Carrier is the fixed-size part of a Signal PDU.
type Carrier struct {
	Entity                ID
	Radio, Encoding, Link uint16
	SampleRate            uint32
	Bits, Samples         uint16
}

// RawBinary is the encoding of a signal that is only bytes.
const RawBinary = 1 << 14

// Signal is what a radio sends.
type Signal struct {
	Carrier
	Data []byte
}

// IsPartOf attaches one entity to another. Location is in the host's axes: ahead, to the right and down.
type IsPartOf struct {
	Host, Part       ID
	Nature, Position uint16
	Location         [3]float32
	_                [2]uint16
	Type             Type
}

func (*Fire) kind() (uint8, uint8) { return 2, 2 }
func (b *Fire) decode(data []byte) error {
	_, err := decodeFixed(data, b)
	return err
}
func (b *Fire) append(out []byte) []byte { return appendFixed(out, b) }

func (*Collision) kind() (uint8, uint8) { return 4, 1 }
func (b *Collision) decode(data []byte) error {
	_, err := decodeFixed(data, b)
	return err
}
func (b *Collision) append(out []byte) []byte { return appendFixed(out, b) }

func (*StartResume) kind() (uint8, uint8) { return 13, 5 }
func (b *StartResume) decode(data []byte) error {
	_, err := decodeFixed(data, b)
	return err
}
func (b *StartResume) append(out []byte) []byte { return appendFixed(out, b) }

func (*StopFreeze) kind() (uint8, uint8) { return 14, 5 }
func (b *StopFreeze) decode(data []byte) error {
	_, err := decodeFixed(data, b)
	return err
}
func (b *StopFreeze) append(out []byte) []byte { return appendFixed(out, b) }

func (*Transmitter) kind() (uint8, uint8) { return 25, 4 }
func (b *Transmitter) decode(data []byte) error {
	_, err := decodeFixed(data, b)
	return err
}
func (b *Transmitter) append(out []byte) []byte { return appendFixed(out, b) }

func (*IsPartOf) kind() (uint8, uint8) { return 36, 7 }
func (b *IsPartOf) decode(data []byte) error {
	_, err := decodeFixed(data, b)
	return err
}
func (b *IsPartOf) append(out []byte) []byte { return appendFixed(out, b) }

func (*Detonation) kind() (uint8, uint8) { return 3, 2 }
func (b *Detonation) decode(data []byte) error {
	_, err := decodeFixed(data, b)
	return err
}
func (b *Detonation) append(out []byte) []byte { return appendFixed(out, b) }

func (*EntityState) kind() (uint8, uint8) { return 1, 1 }

func (b *EntityState) decode(data []byte) error {
	rest, err := decodeFixed(data, &b.State)
	for n := 0; n < int(b.Records) && err == nil; n++ {
		b.Parameters = append(b.Parameters, Record{})
		rest, err = decodeFixed(rest, &b.Parameters[n])
	}
	return err
}

func (b *EntityState) append(out []byte) []byte {
	state := b.State
	state.Records = uint8(len(b.Parameters))
	out = appendFixed(out, &state)
	for i := range b.Parameters {
		out = appendFixed(out, &b.Parameters[i])
	}
	return out
}

type commentHead struct {
	From, To        ID
	Fixed, Variable uint32
}

type datumHead struct{ ID, Bits uint32 }

func (*Comment) kind() (uint8, uint8) { return 22, 5 }

func (b *Comment) decode(data []byte) error {
	var head commentHead
	rest, err := decodeFixed(data, &head)
	b.From = head.From
	b.To = head.To
	for n := uint64(0); n < uint64(head.Fixed)+uint64(head.Variable) && err == nil; n++ {
		var datum datumHead
		rest, err = decodeFixed(rest, &datum)
		if n < uint64(head.Fixed) {
			continue
		}
		if int(datum.Bits/8) > len(rest) {
			return errShort
		}
		b.Texts = append(b.Texts, string(rest[:datum.Bits/8]))
		paddedBytes := int(datum.Bits+63) / 64 * 8 // a datum is padded to a multiple of 64 bits
		rest = rest[min(len(rest), paddedBytes):]
	}
	return err
}

func (b *Comment) append(out []byte) []byte {
	out = appendFixed(out, &commentHead{From: b.From, To: b.To, Fixed: 0, Variable: uint32(len(b.Texts))})
	for _, text := range b.Texts {
		out = appendFixed(out, &datumHead{ID: 1, Bits: uint32(8 * len(text))})
		out = append(out, text...)
		out = append(out, make([]byte, -len(text)&7)...) // pad to a multiple of 8 bytes
	}
	return out
}

func (*Signal) kind() (uint8, uint8) { return 26, 4 }

func (b *Signal) decode(data []byte) error {
	rest, err := decodeFixed(data, &b.Carrier)
	size := (int(b.Bits) + 7) / 8
	if err == nil && size <= len(rest) {
		b.Data = bytes.Clone(rest[:size])
		return nil
	}
	return errShort
}

func (b *Signal) append(out []byte) []byte {
	head := b.Carrier
	head.Bits = uint16(8 * len(b.Data))
	out = appendFixed(out, &head)
	out = append(out, b.Data...)
	return append(out, make([]byte, -len(b.Data)&3)...) // pad to a multiple of 4 bytes
}
