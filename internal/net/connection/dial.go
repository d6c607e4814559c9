// Package connection dials a NATS server, and keeps the connection private with a code that both ends know.
package connection

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
)

// Patience is how long a peer may take to answer.
const Patience = 5 * time.Second

// Ignore keeps the library from printing what its callers count or recover from.
func Ignore(*nats.Conn, *nats.Subscription, error) {}

// The errors when a name or a code is wrong, and when there is no server.
var (
	ErrRefused = errors.New("the name or the code was refused")
	ErrAbsent  = errors.New("nothing is listening there")
)

// Dial connects as a user, who may be nobody. Once it has connected, it reconnects whenever it must.
func Dial(w Where, user string, more ...nats.Option) (*nats.Conn, error) {
	options := []nats.Option{
		nats.MaxReconnects(-1),
		nats.ReconnectWait(250 * time.Millisecond),
		nats.Timeout(Patience),
		nats.PingInterval(Patience),
		nats.ErrorHandler(Ignore),
	}
	if user != "" {
		options = append(options, nats.UserInfo(user, Tidy(w.Code)))
	}
	address := w.URL
	if address == "" {
		host, port, err := w.HostPort()
		address = net.JoinHostPort(host, strconv.Itoa(port))
		if err != nil {
			return nil, err
		}
		if w.Code != "" {
			options = append(options, nats.Secure(trusting(user, Tidy(w.Code))))
		}
	}
	conn, err := nats.Connect(address, append(options, more...)...)
	if u, bad := parseURL(address); bad == nil {
		address = u.Host // without its password
	}
	if err == nil {
		return conn, nil
	}
	handshakeFailed := w.URL == "" && strings.Contains(err.Error(), "tls")
	switch {
	case errors.Is(err, nats.ErrSecureConnWanted):
		return nil, fmt.Errorf("%s: it has no codes, so leave the code out", address)
	case errors.Is(err, nats.ErrAuthorization), errors.Is(err, ErrRefused), handshakeFailed && w.Code != "":
		return nil, fmt.Errorf("%s: %w", address, ErrRefused)
	case handshakeFailed:
		return nil, fmt.Errorf("%s: it needs a code", address)
	case errors.Is(err, nats.ErrNoServers):
		return nil, fmt.Errorf("%s: %w", address, ErrAbsent)
	}
	return nil, fmt.Errorf("%s: %w", address, err)
}

// Peer is the user that all who come to a bus or a work queue are.
const Peer = "peer"

// DialAsPeer is Dial for one of those. Without a code it connects as nobody.
func DialAsPeer(w Where) (*nats.Conn, error) {
	if w.Code == "" {
		return Dial(w, "")
	}
	return Dial(w, Peer)
}

// Await is DialAsPeer for a server that is yet to start. It returns nothing if ctx is done first.
func Await(ctx context.Context, w Where) (*nats.Conn, error) {
	for ; ctx.Err() == nil; time.Sleep(250 * time.Millisecond) {
		conn, err := DialAsPeer(w)
		if !errors.Is(err, ErrAbsent) {
			return conn, err
		}
	}
	return nil, nil
}
