package shipbus

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/sea"
	"hotwash/internal/model/terrain"
	"hotwash/internal/net/connection"
)

// Numbers returns a client that prints each provider's position four times a second.
func Numbers(out io.Writer) Member {
	var shown time.Time
	return Member{Name: "numbers", Hear: func(f Frame) (err error) {
		if time.Since(shown) < time.Second/4 {
			return nil
		}
		shown = time.Now()
		for _, s := range f.States {
			v := s.Values
			_, err = fmt.Fprintf(
				out,
				"%9.2f s  %-12s surge %+6.2f  sway %+6.2f  heave %+6.2f m  roll %+6.2f  pitch %+6.2f  yaw %+6.2f°\n",
				s.T,
				text.Printable(s.Name),
				v[sea.Surge],
				v[sea.Sway],
				v[sea.Heave],
				v[sea.Roll]*geom.Degrees,
				v[sea.Pitch]*geom.Degrees,
				v[sea.Yaw]*geom.Degrees,
			)
		}
		return err
	}}
}

// rows returns a client that writes CSV at full precision, with a row for each state for which figures returns any
// numbers. If columns is nil, there is no header row.
func rows(name string, out io.Writer, columns []string, figures func(State) []float64) Member {
	w := csv.NewWriter(out)
	if columns != nil {
		_ = w.Write(append([]string{"n", "t", "name"}, columns...)) // Error reports it
	}
	return Member{Name: name, Hear: func(f Frame) error {
		for _, s := range f.States {
			row := []string{strconv.FormatInt(f.N, 10), strconv.FormatFloat(s.T, 'f', -1, 64), table.AsText(s.Name)}
			for _, v := range figures(s) {
				row = append(row, strconv.FormatFloat(v+0, 'g', -1, 64))
			}
			if len(row) > 3 {
				_ = w.Write(row)
				w.Flush()
			}
		}
		return w.Error()
	}}
}

// Logger returns a client that writes every value of every frame as CSV.
func Logger(out io.Writer) Member {
	var columns []string
	for _, suffix := range []string{"", "_vel", "_acc"} {
		for _, name := range sea.Names {
			columns = append(columns, name+suffix)
		}
	}
	return rows("log", out, columns, func(s State) []float64 { return s.Values })
}

// Energy returns a client that writes each ship's energy as CSV, in joules.
func Energy(out io.Writer) Member {
	return rows("energy", out, []string{"kinetic", "potential", "steady"}, func(s State) []float64 {
		if s.Type != "ship" {
			return nil
		}
		kinetic, potential := s.Ship().Energy(new(s.Motion()))
		return []float64{kinetic, potential, s.Ship().SteadyEnergy(s.SpeedMps)}
	})
}

// Sender returns a client that sends a line of CSV over TCP or UDP for each ship in each frame. The line has the
// accelerations at a point of her deck, then her angular rates and her angles. The point's axes are ahead, to port and
// up, and a nil point means her landing spot. A receiver that is slow or absent misses lines.
func Sender(ctx context.Context, to string, point *geom.Vec3) (Member, error) {
	network, address, _ := strings.Cut(to, "://")
	_, _, err := net.SplitHostPort(address)
	if err != nil || network != "tcp" && network != "udp" {
		return Member{}, errors.New("write where to send like udp://127.0.0.1:5000 or tcp://127.0.0.1:5000")
	}
	lines := make(lossy, 4096)
	go lines.carry(ctx, network, address)
	return rows("send", lines, nil, func(s State) []float64 {
		if s.Type != "ship" {
			return nil
		}
		m := s.Motion()
		spot := terrain.LandingSpotOf(s.Ship().Name)
		at := geom.Vec3{X: spot.Y, Y: -spot.X, Z: spot.Z}
		if point != nil {
			at = *point
		}
		a := m.Acc // the formulae below assume small angles
		accelerations := []float64{
			a[sea.Surge] + a[sea.Pitch]*at.Z - a[sea.Yaw]*at.Y,
			a[sea.Sway] + a[sea.Yaw]*at.X - a[sea.Roll]*at.Z,
			a[sea.Heave] + a[sea.Roll]*at.Y - a[sea.Pitch]*at.X,
		}
		return slices.Concat(accelerations, m.Vel[sea.Roll:], m.Pos[sea.Roll:])
	}), nil
}

// lossy is a writer that never blocks. It drops a line if its queue is full.
type lossy chan []byte

func (l lossy) Write(line []byte) (int, error) {
	select {
	case l <- append([]byte{}, line...):
	default:
	}
	return len(line), nil
}

// carry sends the queued lines to an address, and reconnects after a failure. It discards the lines that were queued
// while it could not connect.
func (l lossy) carry(ctx context.Context, network, address string) {
	for ; ctx.Err() == nil; time.Sleep(callEvery) {
		conn, err := net.DialTimeout(network, address, connection.Patience)
		if err != nil {
			for len(l) > 0 {
				<-l
			}
			continue
		}
		for err == nil || network == "udp" && ctx.Err() == nil {
			select {
			case <-ctx.Done():
				err = ctx.Err()
			case line := <-l:
				_, err = conn.Write(line)
			}
		}
		_ = conn.Close() // the connection has failed, or ctx is done
	}
}
