package cli

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"hotwash/internal/net/broker"
	"hotwash/internal/net/connection"
)

// natsFlag adds --nats, which names an existing server. If other is not empty, it is a flag that cannot be given
// together with --nats.
func natsFlag(cmd *cobra.Command, w *connection.Where, other string) {
	cmd.Flags().StringVar(
		&w.URL,
		"nats",
		"",
		"the `URL` of a NATS server or cluster to meet at, in place of an embedded one",
	)
	if other != "" {
		cmd.MarkFlagsMutuallyExclusive("nats", other)
	}
}

// listenFlags adds the flags of a command that accepts connections.
func listenFlags(cmd *cobra.Command, port int) *connection.Where {
	w := &connection.Where{Port: port}
	cmd.Flags().StringVar(
		&w.Address,
		"listen",
		"",
		"the `ADDRESS` to listen on; 0.0.0.0 lets other machines in (default 127.0.0.1:"+strconv.Itoa(port)+")",
	)
	natsFlag(cmd, w, "listen")
	return w
}

// dialFlags adds the flags of a command that connects to another. The address is taken from the named flag. If flag is
// empty, the command takes the address as an argument; see addressFrom.
func dialFlags(cmd *cobra.Command, port int, flag string) *connection.Where {
	w := &connection.Where{Port: port}
	if flag != "" {
		cmd.Flags().StringVar(
			&w.Address,
			flag,
			"",
			"the `ADDRESS` of the bus's core (default 127.0.0.1:"+strconv.Itoa(port)+")",
		)
	}
	natsFlag(cmd, w, flag)
	cmd.Flags().StringVar(&w.Code, "code", "", "the `CODE` that lets you in, if one is needed")
	return w
}

// addressFrom sets the address to connect to from the command's argument, if it has one.
func addressFrom(args []string, w *connection.Where) error {
	if len(args) > 0 && w.URL != "" {
		return usageError{errors.New("--nats takes the place of the address; give only one of them")}
	}
	if len(args) > 0 {
		w.Address = args[0]
	}
	return nil
}

// peersFlags is listenFlags with --code added, for a bus or a work queue.
func peersFlags(cmd *cobra.Command, port int) *connection.Where {
	w := listenFlags(cmd, port)
	cmd.Flags().StringVar(
		&w.Code,
		"code",
		"",
		"the `CODE` that others must give (default: a fresh one beyond loopback, and otherwise none)",
	)
	return w
}

// announce prints the address and the code with which others can connect to an embedded server.
func (a *app) announce(server *broker.Broker) {
	switch {
	case server.Where.URL != "":
	case server.Where.Code != "":
		a.note("Listening on %s, with the code %s", server.Where.Outward(), connection.Tidy(server.Where.Code))
	default:
		a.note("Listening on %s", server.Where.Address)
	}
}
