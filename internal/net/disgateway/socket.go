package disgateway

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"hotwash/internal/format/pdu"
	"hotwash/internal/interop/dis"
	"hotwash/internal/recording"
)

// bundleBytes keeps a datagram within one Ethernet frame.
const bundleBytes = 1400

// Addresses says where to listen and where to send. Either may be empty, and either may be a broadcast or a multicast
// address.
type Addresses struct {
	Listen, To string
	// Interface names the network interface for multicast. Bundle packs several PDUs into each datagram.
	Interface string
	Bundle    bool
}

// Socket sends and receives datagrams. Sending never waits.
type Socket struct {
	in, out *net.UDPConn
	to      *net.UDPAddr
	bundle  bool
	queue   chan []pdu.PDU
	sent    chan struct{}
}

func resolve(address string) (*net.UDPAddr, error) {
	if _, _, err := net.SplitHostPort(address); err != nil {
		address = net.JoinHostPort(address, fmt.Sprint(pdu.Port))
	}
	return net.ResolveUDPAddr("udp4", address)
}

// Dial opens a socket on the given addresses.
func Dial(a Addresses) (*Socket, error) {
	s := &Socket{bundle: a.Bundle, queue: make(chan []pdu.PDU, 256), sent: make(chan struct{})}
	var iface *net.Interface
	var err error
	if a.Interface != "" {
		iface, err = net.InterfaceByName(a.Interface)
		if err != nil {
			return nil, fmt.Errorf("interface %s: %w", a.Interface, err)
		}
	}
	if a.Listen != "" {
		err = s.listen(a.Listen, iface)
	}
	if a.To != "" && err == nil {
		err = s.aim(a.To, iface)
	}
	go s.transmit()
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Socket) listen(address string, iface *net.Interface) error {
	at, err := resolve(address)
	if err == nil && at.IP.IsMulticast() {
		s.in, err = net.ListenMulticastUDP("udp4", iface, at)
	} else if err == nil {
		s.in, err = net.ListenUDP("udp4", at)
	}
	if err != nil {
		return err
	}
	_ = s.in.SetReadBuffer(4 << 20) // on failure, the smaller buffer only drops more of a burst
	return nil
}

// aim opens the connection that sends to an address.
func (s *Socket) aim(address string, iface *net.Interface) (err error) {
	s.to, err = resolve(address)
	if err != nil {
		return err
	}
	from := &net.UDPAddr{}
	if s.to.IP.IsLoopback() {
		from.IP = net.IPv4(127, 0, 0, 1)
	} else if iface != nil {
		own, _ := iface.Addrs() // on failure, the system picks the address
		for _, a := range own {
			ip, isIP := a.(*net.IPNet)
			if isIP && ip.IP.To4() != nil {
				from.IP = ip.IP
			}
		}
	}
	s.out, err = net.ListenUDP("udp4", from)
	return err
}

// Address returns the address that the socket listens on.
func (s *Socket) Address() string { return s.in.LocalAddr().String() }

// Send queues PDUs for sending. If the queue is full they are dropped, as any datagram may be.
func (s *Socket) Send(pdus []pdu.PDU) {
	if s.out != nil && len(pdus) > 0 {
		select {
		case s.queue <- pdus:
		default:
		}
	}
}

func (s *Socket) transmit() {
	defer close(s.sent)
	for pdus := range s.queue {
		var datagram []byte
		for i, p := range pdus {
			datagram = p.Append(datagram)
			if !s.bundle || i == len(pdus)-1 || len(pdus[i+1].Append(datagram)) > bundleBytes {
				_, _ = s.out.WriteToUDP(datagram, s.to) // it is no error if nobody is listening
				datagram = datagram[:0]
			}
		}
	}
}

func (s *Socket) receive(hear func([]byte)) {
	for datagram := make([]byte, 1<<16); s.in != nil; {
		n, err := s.in.Read(datagram)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil {
			hear(datagram[:n])
		}
	}
}

// Close sends what is queued, and then closes the socket.
func (s *Socket) Close() (err error) {
	close(s.queue)
	<-s.sent
	for _, c := range [...]*net.UDPConn{s.in, s.out} {
		if c != nil {
			err = errors.Join(err, c.Close())
		}
	}
	return err
}

// Play sends a recording at speed times real time, and returns the number of PDUs sent.
func (s *Socket) Play(ctx context.Context, station dis.Station, r *recording.Recording, speed float64) (sent int) {
	began := time.Now()
	for at, pdus := range dis.Playback(station, r) {
		due := began.Add(time.Duration((at - r.Start()).Seconds() / speed * float64(time.Second)))
		select {
		case <-ctx.Done():
			return sent
		case <-time.After(time.Until(due)):
		}
		s.queue <- pdus
		sent += len(pdus)
	}
	return sent
}
