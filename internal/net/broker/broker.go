// Package broker runs the NATS server at which Hotwash's own traffic meets, or connects to one that is already running.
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

// Broker is the connection of whoever opened it.
type Broker struct {
	*nats.Conn
	// Where is how others reach it.
	Where  connection.Where
	server *server.Server
}

// Options is what an embedded server is opened with.
type Options struct {
	// Users, if there are any, are all who may connect. If they have codes, they must use TLS. Guest names the one who
	// needs no name.
	Users []User
	Guest string
	// Store is a folder for JetStream, which is otherwise off.
	Store string
}

const owner = "host"

// Open starts a server, or connects to the existing one.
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
	if options.Port > 0 { // the server would only log why it cannot listen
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
	_ = e.FlushTimeout(time.Second) // it is too late to do anything about it
	e.Conn.Close()
	if e.server != nil {
		e.server.Shutdown()
		e.server.WaitForShutdown()
	}
}

// OpenToPeers is Open for users who are all alike. Beyond loopback they share a code, which is made if none is given.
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
		o.Users = []User{{connection.Peer, connection.Tidy(w.Code), []string{">"}, []string{">"}}}
	}
	return Open(w, o)
}

func certificateOf(code string) (*tls.Certificate, error) {
	key := connection.KeyOf(code)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Now().AddDate(1, 0, 0)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return &tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: key}, err
}
