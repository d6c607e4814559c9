// Package broker runs an embedded NATS server for Hotwash's own traffic, or connects to a server that is already
// running.
package broker

import (
	"cmp"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"math/big"
	"net"
	"strconv"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"hotwash/internal/net/connection"
)

// User is someone who may connect, and the subjects that they may use.
type User struct {
	Name, Code         string
	Publish, Subscribe []string
}

// Broker is a connection to a NATS server. If the server is embedded, the broker owns it.
type Broker struct {
	*nats.Conn
	// Where says how other programs reach the server.
	Where  connection.Where
	server *server.Server
}

// Options configures an embedded server.
type Options struct {
	// Users, if it is not empty, lists everyone who may connect. If they have codes, they must use TLS. Guest names the
	// user that a client becomes if it gives no name.
	Users []User
	Guest string
	// Store is a folder for JetStream, which is otherwise off.
	Store string
}

// owner is the NATS user that the broker itself connects as.
const owner = "host"

// Open starts an embedded server and connects to it. If w has a URL, it connects to that existing server instead.
func Open(w connection.Where, o Options) (*Broker, error) {
	if w.URL != "" {
		conn, err := connection.Dial(w, owner)
		return &Broker{Conn: conn, Where: w}, err
	}
	host, port, err := w.HostPort()
	if err != nil {
		return nil, err
	}
	options := &server.Options{
		Host:                host,
		Port:                cmp.Or(port, server.RANDOM_PORT),
		NoLog:               true,
		NoSigs:              true,
		NoFastProducerStall: true,
		MaxConn:             4096,
		JetStream:           o.Store != "",
		StoreDir:            o.Store,
		NoAuthUser:          o.Guest,
		TLSTimeout:          connection.Patience.Seconds(),
		AuthTimeout:         connection.Patience.Seconds(),
	}
	secret := connection.NewCode()
	if err := admit(options, o.Users, secret); err != nil {
		return nil, err
	}
	if w.Exposed() && options.TLSConfig == nil {
		return nil, errors.New("listening beyond loopback needs codes")
	}
	s, err := start(options)
	if err != nil {
		return nil, err
	}
	w.Address = net.JoinHostPort(host, strconv.Itoa(s.Addr().(*net.TCPAddr).Port))
	conn, err := nats.Connect(
		"",
		nats.InProcessServer(s),
		nats.UserInfo(owner, secret),
		nats.ErrorHandler(connection.Ignore),
	)
	if err != nil {
		s.Shutdown()
		return nil, err
	}
	return &Broker{conn, w, s}, nil
}

// admit adds the users to a server's options, with a TLS certificate for each user who has a code. secret is the
// owner's password.
func admit(options *server.Options, users []User, secret string) error {
	if len(users) == 0 {
		return nil
	}
	options.Users = []*server.User{{Username: owner, Password: secret}}
	certificates := map[string]*tls.Certificate{}
	for _, u := range users {
		rights := &server.Permissions{
			Publish:   &server.SubjectPermission{Allow: u.Publish},
			Subscribe: &server.SubjectPermission{Allow: u.Subscribe},
		}
		options.Users = append(options.Users, &server.User{Username: u.Name, Password: u.Code, Permissions: rights})
		if u.Code != "" {
			var err error
			certificates[connection.ServerName(u.Name)], err = certificateOf(u.Code)
			if err != nil {
				return err
			}
		}
	}
	if len(certificates) > 0 {
		options.TLSConfig = &tls.Config{
			MinVersion: tls.VersionTLS13,
			GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
				return certificates[hello.ServerName], nil
			},
		}
	}
	return nil
}

func start(options *server.Options) (*server.Server, error) {
	if options.Port > 0 { // try the port first, because the server would only log why it cannot listen
		trial, err := net.Listen("tcp", net.JoinHostPort(options.Host, strconv.Itoa(options.Port)))
		if err != nil {
			return nil, fmt.Errorf("%w; choose another with --listen", err)
		}
		if err := trial.Close(); err != nil {
			return nil, err
		}
	}
	s, err := server.NewServer(options)
	if err != nil {
		return nil, err
	}
	s.Start()
	if !s.ReadyForConnections(2 * connection.Patience) {
		s.Shutdown()
		return nil, fmt.Errorf("cannot listen on %s", options.Host)
	}
	return s, nil
}

// Close sends what is queued, and stops the server if it is ours.
func (e *Broker) Close() {
	_ = e.FlushTimeout(time.Second) // nothing can be done about a failure while closing
	e.Conn.Close()
	if e.server != nil {
		e.server.Shutdown()
		e.server.WaitForShutdown()
	}
}

// OpenToPeers is like Open, for users who all have the same permissions. Beyond loopback they share one code, which is
// generated if w has none.
func OpenToPeers(w connection.Where, store string) (*Broker, error) {
	o := Options{Store: store}
	if w.URL != "" {
		conn, err := connection.DialAsPeer(w)
		return &Broker{Conn: conn, Where: w}, err
	}
	if w.Code == "" && w.Exposed() {
		w.Code = connection.NewCode()
	}
	if w.Code != "" {
		if err := connection.CheckCode(w.Code); err != nil {
			return nil, err
		}
		everySubject := []string{">"}
		o.Users = []User{
			{Name: connection.Peer, Code: connection.Tidy(w.Code), Publish: everySubject, Subscribe: everySubject},
		}
	}
	return Open(w, o)
}

// certificateOf returns a self-signed certificate for the key that is derived from a code.
func certificateOf(code string) (*tls.Certificate, error) {
	key := connection.KeyOf(code)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Now().AddDate(1, 0, 0)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return &tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: key}, err
}
