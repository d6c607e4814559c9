package connection

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
)

// Where says how to reach an exchange, or where to open one.
type Where struct {
	// URL is an existing server's, or several with commas between. With none, Address is an embedded server's.
	URL, Address string
	// Port is the one to use if Address has none.
	Port int
	// Code lets a user in, if the exchange has codes.
	Code string
}

// HostPort completes the address. With no host it is on loopback.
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

// Exposed reports whether other machines can reach it.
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

// Inward returns it as this machine reaches it, if it is listening on every address.
func (w Where) Inward() Where {
	host, port, _ := w.HostPort()
	if net.ParseIP(host).IsUnspecified() {
		w.Address = net.JoinHostPort("127.0.0.1", strconv.Itoa(port))
	}
	return w
}

// Outward returns the address to give to others. For one that is listening on every address, that is this machine's
// first beyond loopback.
func (w Where) Outward() string {
	host, port, _ := w.HostPort()
	own, _ := net.InterfaceAddrs() // with none, the address stands as it is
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
