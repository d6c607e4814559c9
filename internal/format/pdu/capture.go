package pdu

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"
)

// MaxCaptureBytes is the size of the largest capture that is read.
const MaxCaptureBytes = 1 << 30

// snapBytes is the snapshot length of a capture: the size of the longest packet that it may hold.
const snapBytes = 1 << 18

// Datagram is a captured UDP payload, with the time of its capture.
type Datagram struct {
	At   time.Time
	Data []byte
}

// IsCapture reports whether a file starts as pcap or pcapng does.
func IsCapture(start []byte) bool {
	// A pcap file's times are in microseconds or nanoseconds, and its bytes are in either order.
	magics := []string{"\xd4\xc3\xb2\xa1", "\xa1\xb2\xc3\xd4", "\x4d\x3c\xb2\xa1", "\xa1\xb2\x3c\x4d", pcapngMagic}
	return slices.ContainsFunc(magics, func(magic string) bool { return bytes.HasPrefix(start, []byte(magic)) })
}

const pcapngMagic = "\n\r\r\n"

type packets interface {
	ReadPacketData() ([]byte, gopacket.CaptureInfo, error)
	LinkType() layers.LinkType
}

func openCapture(r io.Reader) (packets, error) {
	in := bufio.NewReader(r)
	start, _ := in.Peek(4)
	if string(start) == pcapngMagic {
		return pcapgo.NewNgReader(in, pcapgo.DefaultNgReaderOptions)
	}
	file, err := pcapgo.NewReader(in)
	if err == nil {
		file.SetSnaplen(snapBytes) // so that no length in the file can ask for more
	}
	return file, err
}

// ReadCapture returns the UDP datagrams of a pcap or pcapng file, on any port. If a packet is damaged, it returns the
// datagrams before that packet along with the error.
func ReadCapture(r io.Reader) ([]Datagram, error) {
	limited := &io.LimitedReader{R: r, N: MaxCaptureBytes + 1}
	file, err := openCapture(limited)
	if err != nil {
		return nil, errors.New("this is not a pcap or pcapng file")
	}

	var all []Datagram
	for n := 1; ; n++ {
		data, info, err := file.ReadPacketData()
		switch {
		case limited.N == 0:
			return nil, fmt.Errorf("the capture is larger than %d MB", MaxCaptureBytes>>20)
		case errors.Is(err, io.EOF) && info.CaptureLength == 0:
			return all, nil
		case err != nil:
			return all, fmt.Errorf("packet %d is cut short or damaged", n)
		}
		packet := gopacket.NewPacket(data, file.LinkType(), gopacket.DecodeOptions{Lazy: true, NoCopy: true})
		if udp, isUDP := packet.TransportLayer().(*layers.UDP); isUDP {
			all = append(all, Datagram{info.Timestamp, udp.Payload})
		}
	}
}

// Capture writes a pcap file.
type Capture struct {
	file   *pcapgo.Writer
	packet gopacket.SerializeBuffer
}

// NewCapture starts a pcap file by writing its header.
func NewCapture(w io.Writer) (*Capture, error) {
	c := &Capture{pcapgo.NewWriter(w), gopacket.NewSerializeBuffer()}
	return c, c.file.WriteFileHeader(snapBytes, layers.LinkTypeEthernet)
}

// Write adds a datagram, from and to the usual port on loopback.
func (c *Capture) Write(d Datagram) error {
	zeroMAC := make(net.HardwareAddr, 6)
	loopback := net.IPv4(127, 0, 0, 1)
	ip := &layers.IPv4{Version: 4, TTL: 64, Protocol: layers.IPProtocolUDP, SrcIP: loopback, DstIP: loopback}
	udp := &layers.UDP{SrcPort: Port, DstPort: Port}
	if err := udp.SetNetworkLayerForChecksum(ip); err != nil {
		return err
	}
	ethernet := &layers.Ethernet{SrcMAC: zeroMAC, DstMAC: zeroMAC, EthernetType: layers.EthernetTypeIPv4}
	options := gopacket.SerializeOptions{FixLengths: true, ComputeChecksums: true}
	err := gopacket.SerializeLayers(c.packet, options, ethernet, ip, udp, gopacket.Payload(d.Data))
	if err != nil {
		return err
	}
	size := len(c.packet.Bytes())
	return c.file.WritePacket(
		gopacket.CaptureInfo{Timestamp: d.At, CaptureLength: size, Length: size},
		c.packet.Bytes(),
	)
}
