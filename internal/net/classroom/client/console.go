package client

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"hotwash/explain"
	"hotwash/internal/base/text"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/net/classroom/protocol"
)

// ConsoleHelp lists what can be typed at a seat without a window.
const ConsoleHelp = `UNIT: ORDER                  order a unit, or with "all" everyone
plan UNIT: PHASE: ORDER      fill in a cell of the plan; plan alone shows it
say WORDS                    talk to your side
who                          list the seats
ask UNIT: QUESTION           ask at the review's time, which starts at 00:00
start, speed X, end          for the leader: run the exercise; speed 0 pauses it
at TIME, again               for the leader: set the review's time, or plan again
inject LUA                   for the instructor: step in
quit                         leave; the end of the input does not
`

// console runs a seat as a text interface.
type console struct {
	*Seat
	print func(line string)
	// shown is the room as it was last reported, and talk is the number of the last line of chat that was printed.
	shown  protocol.Room
	talk   int
	review *explain.Review
}

// Console runs the seat as a text interface, with no window. It reads commands from in, and passes each line of output
// to show. It returns at the command "quit", when ctx is done, or once the host has long been silent.
func (s *Seat) Console(ctx context.Context, in io.Reader, show func(line string)) error {
	const giveUpAfter = 30 * time.Second
	c := &console{Seat: s, print: show}
	lines := make(chan string)
	go func() {
		for typed := bufio.NewScanner(in); typed.Scan(); {
			lines <- typed.Text()
		}
	}()
	for heard := time.Now(); time.Since(heard) < giveUpAfter; {
		c.catchUp()
		if !s.Lost() {
			heard = time.Now()
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(protocol.NewsEvery):
		case line := <-lines:
			if text.Same(line, "quit") {
				return nil
			}
			if err := c.obey(strings.TrimSpace(line)); err != nil {
				c.print("Refused: " + err.Error())
			}
		}
	}
	return ErrNoHost
}

// catchUp prints what is new since the last call: radio messages, chat, and changes of stage or of the review's time.
func (c *console) catchUp() {
	room := c.Room()
	for _, e := range c.News().Events {
		m, said := e.Body.(*event.Radio)
		if said && m.Kind != event.RadioTalk {
			c.print(fmt.Sprintf("%s %s: %s", e.Tick, m.From, m.Text))
		}
	}
	for _, line := range c.Table().Talk {
		if line.N > c.talk {
			c.talk = line.N
			c.print(line.From + ": " + line.Text)
		}
	}
	if room.Stage != c.shown.Stage || room.Round != c.shown.Round {
		c.review = nil
		c.print(fmt.Sprintf("%s, as %s: %s.", room.Title, c.Name, room.Stage))
	}
	if room.Stage == protocol.Reviewing && c.review == nil {
		c.review, _ = c.Review()
		if c.review != nil { // otherwise the next call tries again
			s := c.review.Summary()
			c.print(fmt.Sprintf("%s: %s. Digest %s.", text.Capital(s.Outcome), s.Reason, s.Digest))
		}
	}
	if room.Stage == protocol.Reviewing && room.Review.Rate == 0 && room.Review != c.shown.Review {
		c.print("The review is at " + event.TickAt(room.Review.T).String() + ".")
	}
	c.shown = room
}

// obey carries out one typed command.
func (c *console) obey(line string) error {
	word, rest, _ := strings.Cut(line, " ")
	switch text.Key(word) {
	case "":
	case "help":
		c.print(strings.TrimSpace(ConsoleHelp))
	case "who":
		for _, place := range c.Room().Seats {
			c.print(place.Name + ": " + cmp.Or(strings.Join(place.People, ", "), "empty"))
		}
	case "say":
		return c.Say(rest)
	case "plan":
		return c.plan(rest)
	case "start":
		return c.Start()
	case "end":
		return c.Finish()
	case "again":
		return c.Again()
	case "inject":
		return c.Inject(rest)
	case "ask":
		return c.question(rest)
	case "speed":
		speed, err := strconv.ParseFloat(strings.TrimSpace(rest), 64)
		if err != nil || !(speed >= 0 && speed <= protocol.Fastest) {
			return fmt.Errorf("a speed is a number from 0 to %d", protocol.Fastest)
		}
		return c.Pace(speed)
	case "at":
		at, err := event.ParseTime(rest)
		if err != nil {
			return err
		}
		return c.Show(protocol.Clock{T: at.Seconds()})
	default:
		if unit, text, addressed := strings.Cut(line, ":"); addressed {
			return c.Order(unit, strings.TrimSpace(text))
		}
		return errors.New(`write UNIT: ORDER, or "help"`)
	}
	return nil
}

// plan handles the plan command. It prints the plan, or fills in one cell of it.
func (c *console) plan(typed string) error {
	base := c.Table().Plan
	parts := strings.SplitN(typed, ":", 3)
	if typed == "" {
		var out strings.Builder
		err := table.Write(&out, base.Cells())
		c.print(strings.TrimSpace(strings.TrimPrefix(out.String(), "\uFEFF")))
		return err
	}
	if len(parts) < 3 {
		return errors.New("write plan UNIT: PHASE: ORDER")
	}
	var phases []string
	for _, h := range base.Phases {
		phases = append(phases, h.Name)
	}
	m := base.Clone()
	phase := slices.IndexFunc(phases, func(name string) bool { return text.Same(name, parts[1]) })
	if phase < 0 {
		return text.Unknown("phase", strings.TrimSpace(parts[1]), phases)
	}
	row := slices.IndexFunc(m.Rows, func(r order.Row) bool { return text.Same(r.Unit, parts[0]) })
	if row < 0 {
		row = len(m.Rows)
		m.Rows = append(m.Rows, order.Row{Unit: strings.TrimSpace(parts[0]), Cells: make([]string, len(phases))})
	}
	m.Rows[row].Cells[phase] = strings.TrimSpace(parts[2])
	b, err := c.Brief()
	if err != nil {
		return err
	}
	_, problems := b.Read(m)
	i := slices.IndexFunc(problems, func(p order.Problem) bool { return p.Row == row })
	if i >= 0 {
		return problems[i].Cause
	}
	err = c.Propose(base, m)
	if err == nil {
		c.print("Planned.")
	}
	return err
}

func (c *console) question(text string) error {
	unit, question, addressed := strings.Cut(text, ":")
	if c.review == nil {
		return errors.New("questions are for the review")
	}
	if !addressed {
		unit, question = "", text
	}
	who, err := c.review.Find(unit)
	if err != nil {
		return err
	}
	shownAt := event.TickAt(max(0, c.Room().Review.T))
	answer, err := c.review.Ask(who, min(shownAt, c.review.Recording().End()), question)
	if err == nil {
		c.print(fmt.Sprintf("%s at %s: %s", answer.Unit, event.TickAt(answer.T), answer.Answer))
	}
	return err
}
