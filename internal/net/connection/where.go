package connection

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
)

// Where says how to reach a NATS server, or where to start one.
type Where struct {
	// URL is the URL of an existing server, or several URLs separated by commas. If it is empty, Address is the address
	// of an embedded server.
	URL, Address string
	// Port is the port to use if Address has none.
	Port int
	// Code is the user's access code, if the server has codes.
	Code string
}

// HostPort splits Address into a host and a port. The host defaults to loopback, and the port to w.Port.
func (w Where) HostPort() (host string, port int, err error) {
	host, digits, err := net.SplitHostPort(w.Address)
	if err != nil {
		host = strings.Trim(w.Address, "[]")
		digits = strconv.Itoa(w.Port)
	}
	port, err = strconv.Atoi(digits)
	if err != nil || port < 0 || port > 65535 {
		return "", 0, fmt.Errorf("%s is not an address; write it like 192.168.1.20:%d", w.Address, w.Port)
	}
	return cmp.Or(host, "127.0.0.1"), port, nil
}

// Exposed reports whether the server's address is beyond loopback, so that other machines may reach it.
func (w Where) Exposed() bool {
	beyond := func(host string) bool { return host != "localhost" && !net.ParseIP(host).IsLoopback() }
	if w.URL == "" {
		host, _, _ := w.HostPort()
		return beyond(host)
	}
	for one := range strings.SplitSeq(w.URL, ",") {
		u, err := parseURL(one)
		if err != nil || beyond(u.Hostname()) {
			return true
		}
	}
	return false
}

// Inward returns how this machine reaches the server. If the server listens on every address, that is by loopback.
func (w Where) Inward() Where {
	host, port, _ := w.HostPort()
	if net.ParseIP(host).IsUnspecified() {
		w.Address = net.JoinHostPort("127.0.0.1", strconv.Itoa(port))
	}
	return w
}

// Outward returns the address to give to other machines. If the server listens on every address, that is this machine's
// first IPv4 address beyond loopback.
func (w Where) Outward() string {
	host, port, _ := w.HostPort()
	own, _ := net.InterfaceAddrs() // on failure, the address is returned unchanged
	for _, a := range own {
		ip, isIP := a.(*net.IPNet)
		if isIP && net.ParseIP(host).IsUnspecified() && ip.IP.To4() != nil && ip.IP.IsGlobalUnicast() {
			host = ip.IP.String()
		}
	}
	return net.JoinHostPort(host, strconv.Itoa(port))
}

func parseURL(text string) (*url.URL, error) {
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "://") {
		text = "nats://" + text
	}
	return url.Parse(text)
}
