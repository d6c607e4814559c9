package cli

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"hotwash/internal/net/broker"
	"hotwash/internal/net/connection"
)

// natsFlag adds the flag for an existing server. The other names the flag that it takes the place of, if there is one.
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

// listenFlags are those of a command that others come to.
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

// dialFlags are those of a command that goes to another, whose address is the named flag or else an argument.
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

func addressFrom(args []string, w *connection.Where) error {
	if len(args) > 0 && w.URL != "" {
		return usageError{errors.New("--nats takes the place of the address; give only one of them")}
	}
	if len(args) > 0 {
		w.Address = args[0]
	}
	return nil
}

// peersFlags is listenFlags for a bus or a work queue.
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

// announce says how others reach an exchange.
func (a *app) announce(e *broker.Broker) {
	switch {
	case e.Where.URL != "":
	case e.Where.Code != "":
		a.note("Listening on %s, with the code %s", e.Where.Outward(), connection.Tidy(e.Where.Code))
	default:
		a.note("Listening on %s", e.Where.Address)
	}
}
