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

// Ignore is a NATS error handler that does nothing. It stops the library from printing errors that Hotwash counts or
// recovers from.
func Ignore(*nats.Conn, *nats.Subscription, error) {}

// The errors when a name or a code is wrong, and when there is no server.
var (
	ErrRefused = errors.New("the name or the code was refused")
	ErrAbsent  = errors.New("nothing is listening there")
)

// Dial connects as a user, or anonymously if user is "". Once connected, it reconnects whenever the connection is lost.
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

// Peer is the NATS user that every member of a bus or a work queue connects as.
const Peer = "peer"

// DialAsPeer connects as the user Peer, or anonymously if w has no code.
func DialAsPeer(w Where) (*nats.Conn, error) {
	if w.Code == "" {
		return Dial(w, "")
	}
	return Dial(w, Peer)
}

// Await is like DialAsPeer, but keeps trying until the server has started. It returns nil and no error if ctx is done
// first.
func Await(ctx context.Context, w Where) (*nats.Conn, error) {
	for ; ctx.Err() == nil; time.Sleep(250 * time.Millisecond) {
		conn, err := DialAsPeer(w)
		if !errors.Is(err, ErrAbsent) {
			return conn, err
		}
	}
	return nil, nil
}
