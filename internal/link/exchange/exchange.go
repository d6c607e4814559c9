// Package exchange is where Hotwash's own traffic meets: a NATS server in this process, or one that is already running.
package exchange

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// Patience is how long a peer may take to answer.
const Patience = 5 * time.Second

// Where says how to reach an exchange, or where to open one.
type Where struct {
	// URL is an existing server's, or several with commas between. With none, Address is an embedded server's.
	URL, Address string
	// Port is the one to use if Address has none.
	Port int
	// Code lets a user in, if the exchange has codes.
	Code string
}

// hostPort completes the address. With no host it is on loopback.
func (w Where) hostPort() (host string, port int, err error) {
	host, digits, err := net.SplitHostPort(w.Address)
	if err != nil {
		host, digits = strings.Trim(w.Address, "[]"), strconv.Itoa(w.Port)
	}
	if port, err = strconv.Atoi(digits); err != nil || port < 0 || port > 65535 {
		return "", 0, fmt.Errorf("%s is not an address; write it like 192.168.1.20:%d", w.Address, w.Port)
	}
	return cmp.Or(host, "127.0.0.1"), port, nil
}

// Exposed reports whether other machines can reach it.
func (w Where) Exposed() bool {
	beyond := func(host string) bool { return host != "localhost" && !net.ParseIP(host).IsLoopback() }
	if w.URL == "" {
		host, _, _ := w.hostPort()
		return beyond(host)
	}
	for one := range strings.SplitSeq(w.URL, ",") {
		if u, err := parseURL(one); err != nil || beyond(u.Hostname()) {
			return true
		}
	}
	return false
}

// Inward returns it as this machine reaches it, if it is listening on every address.
func (w Where) Inward() Where {
	if host, port, _ := w.hostPort(); net.ParseIP(host).IsUnspecified() {
		w.Address = net.JoinHostPort("127.0.0.1", strconv.Itoa(port))
	}
	return w
}

// Outward returns the address to give to others. For one that is listening on every address, that is this machine's first beyond loopback.
func (w Where) Outward() string {
	host, port, _ := w.hostPort()
	own, _ := net.InterfaceAddrs() // with none, the address stands as it is
	for _, a := range own {
		if ip, isIP := a.(*net.IPNet); isIP && net.ParseIP(host).IsUnspecified() && ip.IP.To4() != nil && ip.IP.IsGlobalUnicast() {
			host = ip.IP.String()
		}
	}
	return net.JoinHostPort(host, strconv.Itoa(port))
}

func parseURL(text string) (*url.URL, error) {
	if text = strings.TrimSpace(text); !strings.Contains(text, "://") {
		text = "nats://" + text
	}
	return url.Parse(text)
}

// User is someone who may connect, and the subjects that they may use.
type User struct {
	Name, Code         string
	Publish, Subscribe []string
}

// Exchange is the connection of whoever opened it.
type Exchange struct {
	*nats.Conn
	// Where is how others reach it.
	Where  Where
	server *server.Server
}

// Options is what an embedded server is opened with.
type Options struct {
	// Users, if there are any, are all who may connect. If they have codes, they must use TLS. Guest names the one who needs no name.
	Users []User
	Guest string
	// Store is a folder for JetStream, which is otherwise off.
	Store string
}

const owner = "host"

// Open starts a server, or connects to the existing one.
func Open(w Where, o Options) (*Exchange, error) {
	if w.URL != "" {
		conn, err := Dial(w, owner)
		return &Exchange{Conn: conn, Where: w}, err
	}
	host, port, err := w.hostPort()
	if err != nil {
		return nil, err
	}
	options := &server.Options{
		Host: host, Port: cmp.Or(port, server.RANDOM_PORT), NoLog: true, NoSigs: true, NoFastProducerStall: true, MaxConn: 4096,
		JetStream: o.Store != "", StoreDir: o.Store, NoAuthUser: o.Guest, TLSTimeout: Patience.Seconds(), AuthTimeout: Patience.Seconds(),
	}
	secret := NewCode()
	if err := admit(options, o.Users, secret); err != nil {
		return nil, err
	} else if w.Exposed() && options.TLSConfig == nil {
		return nil, errors.New("listening beyond loopback needs codes")
	}
	s, err := start(options)
	if err != nil {
		return nil, err
	}
	w.Address = net.JoinHostPort(host, strconv.Itoa(s.Addr().(*net.TCPAddr).Port))
	conn, err := nats.Connect("", nats.InProcessServer(s), nats.UserInfo(owner, secret), nats.ErrorHandler(ignore))
	if err != nil {
		s.Shutdown()
		return nil, err
	}
	return &Exchange{conn, w, s}, nil
}

func admit(options *server.Options, users []User, secret string) error {
	if len(users) == 0 {
		return nil
	}
	options.Users = []*server.User{{Username: owner, Password: secret}}
	certificates := map[string]*tls.Certificate{}
	for _, u := range users {
		rights := &server.Permissions{Publish: &server.SubjectPermission{Allow: u.Publish}, Subscribe: &server.SubjectPermission{Allow: u.Subscribe}}
		if options.Users = append(options.Users, &server.User{Username: u.Name, Password: u.Code, Permissions: rights}); u.Code != "" {
			var err error
			if certificates[serverName(u.Name)], err = certificateOf(u.Code); err != nil {
				return err
			}
		}
	}
	if len(certificates) > 0 {
		options.TLSConfig = &tls.Config{MinVersion: tls.VersionTLS13, GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			return certificates[hello.ServerName], nil
		}}
	}
	return nil
}

func start(options *server.Options) (*server.Server, error) {
	if options.Port > 0 { // the server would only log why it cannot listen
		trial, err := net.Listen("tcp", net.JoinHostPort(options.Host, strconv.Itoa(options.Port)))
		if err != nil {
			return nil, fmt.Errorf("%w; choose another with --listen", err)
		} else if err := trial.Close(); err != nil {
			return nil, err
		}
	}
	s, err := server.NewServer(options)
	if err != nil {
		return nil, err
	}
	if s.Start(); !s.ReadyForConnections(2 * Patience) {
		s.Shutdown()
		return nil, fmt.Errorf("cannot listen on %s", options.Host)
	}
	return s, nil
}

// ignore keeps the library from printing what its callers count or recover from.
func ignore(*nats.Conn, *nats.Subscription, error) {}

// Close sends what is queued, and stops the server if it is ours.
func (e *Exchange) Close() {
	_ = e.FlushTimeout(time.Second) // it is too late to do anything about it
	if e.Conn.Close(); e.server != nil {
		e.server.Shutdown()
		e.server.WaitForShutdown()
	}
}

// The errors when a name or a code is wrong, and when there is no server.
var (
	ErrRefused = errors.New("the name or the code was refused")
	ErrAbsent  = errors.New("nothing is listening there")
)

// Dial connects as a user, who may be nobody. Once it has connected, it reconnects whenever it must.
func Dial(w Where, user string, more ...nats.Option) (*nats.Conn, error) {
	options := []nats.Option{nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond), nats.Timeout(Patience), nats.PingInterval(Patience), nats.ErrorHandler(ignore)}
	if user != "" {
		options = append(options, nats.UserInfo(user, Tidy(w.Code)))
	}
	address := w.URL
	if address == "" {
		host, port, err := w.hostPort()
		if address = net.JoinHostPort(host, strconv.Itoa(port)); err != nil {
			return nil, err
		} else if w.Code != "" {
			options = append(options, nats.Secure(trusting(user, Tidy(w.Code))))
		}
	}
	conn, err := nats.Connect(address, append(options, more...)...)
	if u, bad := parseURL(address); bad == nil {
		address = u.Host // without its password
	}
	switch {
	case err == nil:
		return conn, nil
	case errors.Is(err, nats.ErrSecureConnWanted):
		return nil, fmt.Errorf("%s: it has no codes, so leave the code out", address)
	case errors.Is(err, nats.ErrAuthorization), w.URL == "" && w.Code != "" && strings.Contains(err.Error(), "tls"), errors.Is(err, ErrRefused):
		return nil, fmt.Errorf("%s: %w", address, ErrRefused)
	case w.URL == "" && strings.Contains(err.Error(), "tls"):
		return nil, fmt.Errorf("%s: it needs a code", address)
	case errors.Is(err, nats.ErrNoServers):
		return nil, fmt.Errorf("%s: %w", address, ErrAbsent)
	}
	return nil, fmt.Errorf("%s: %w", address, err)
}

// peer is the user that all who come to a bus or a work queue are.
const peer = "peer"

// OpenToPeers is Open for users who are all alike. Beyond loopback they share a code, which is made if none is given.
func OpenToPeers(w Where, store string) (*Exchange, error) {
	o := Options{Store: store}
	if w.URL != "" {
		conn, err := DialAsPeer(w)
		return &Exchange{Conn: conn, Where: w}, err
	} else if w.Code == "" && w.Exposed() {
		w.Code = NewCode()
	}
	if w.Code != "" {
		if err := CheckCode(w.Code); err != nil {
			return nil, err
		}
		o.Users = []User{{peer, Tidy(w.Code), []string{">"}, []string{">"}}}
	}
	return Open(w, o)
}

// DialAsPeer is Dial for one of those.
func DialAsPeer(w Where) (*nats.Conn, error) {
	return Dial(w, map[bool]string{true: peer}[w.Code != ""])
}

// Await is DialAsPeer for a server that is yet to start. It returns nothing if ctx is done first.
func Await(ctx context.Context, w Where) (*nats.Conn, error) {
	for ; ctx.Err() == nil; time.Sleep(250 * time.Millisecond) {
		if conn, err := DialAsPeer(w); !errors.Is(err, ErrAbsent) {
			return conn, err
		}
	}
	return nil, nil
}
