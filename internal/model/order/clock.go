package order

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hotwash/internal/model/event"
)

// A spreadsheet takes 12:30 for half past twelve, and saves it as 12:30:00, 12:30:00 PM, 1899-12-30 12:30:00 or
// 0.520833.

var (
	timeOfDay = regexp.MustCompile(
		`(?i)^(?:(\S*1(?:899|900)\S*?)[ T])?(\d{1,3})[:.](\d\d)(?:[:.](\d\d)(?:[.,]0+)?)? ?(?:([ap])\.? ?m\.?)?$`,
	)
	dayShare  = regexp.MustCompile(`^\d[.,]\d{5,}$`)
	dayInYear = regexp.MustCompile(`^(?:1900\D0?1\D0?(\d)|0?1\D0?(\d)\D1900|0?(\d)\D0?1\D1900)$`)
)

// clock is a cell in one of those forms.
type clock struct {
	hours, minutes, seconds int
	// marked is set if only a spreadsheet would write it so.
	marked bool
}

func readClock(text string) (clock, bool) {
	if dayShare.MatchString(text) {
		days, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64) // it is digits
		s := int(math.Round(days * 86400))
		return clock{s / 3600, s / 60 % 60, s % 60, true}, true
	}
	m := timeOfDay.FindStringSubmatch(text)
	if m == nil || m[1]+m[4]+m[5] == "" {
		return clock{}, false
	}
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits) // a part left out is zero
		return n
	}
	c := clock{hours: number(m[2]), minutes: number(m[3]), seconds: number(m[4]), marked: m[1]+m[5] != ""}
	if m[5] != "" {
		c.hours %= 12
	}
	if strings.EqualFold(m[5], "p") {
		c.hours += 12
	}
	if day := dayInYear.FindStringSubmatch(m[1]); day != nil {
		c.hours += 24 * number(day[1]+day[2]+day[3])
	}
	return c, true
}

func (c clock) literal() string {
	return fmt.Sprintf("%d:%02d:%02d", c.hours, c.minutes, c.seconds)
}
func (c clock) typed() string { return fmt.Sprintf("%d:%02d", c.hours, c.minutes) }

func (c clock) after(limit event.Tick) bool {
	return c.seconds == 0 && float64(c.hours*3600+c.minutes*60) > limit.Seconds()
}

// restored is a time as it was typed. A doubt says how it was read, if it could have been read otherwise.
type restored struct {
	text, doubt string
	err         error
}

// restoreTimes undoes that for the cells of one file. They were minutes and seconds if, as hours and minutes, any would
// be past the time limit.
func restoreTimes(cells []string, limit event.Tick) []restored {
	untouched := slices.ContainsFunc(cells, func(text string) bool {
		_, isClock := readClock(text)
		return !isClock && strings.Count(text, ":") == 1 && text[0] <= '9'
	})
	overrun := slices.ContainsFunc(cells, func(text string) bool {
		c, isClock := readClock(text)
		return isClock && c.after(limit)
	})
	all := make([]restored, len(cells))
	for i, text := range cells {
		const advice = "; write H+ before a time, and a spreadsheet leaves it alone"
		c, isClock := readClock(text)
		switch {
		case !isClock:
			all[i].text = text
		case c.seconds != 0 || c.hours+c.minutes == 0:
			all[i].text = c.literal()
		case overrun && (!untouched || c.hours >= 24 || c.marked):
			all[i] = restored{
				text:  c.typed(),
				doubt: fmt.Sprintf("%s is read as %s, in minutes and seconds%s", text, c.typed(), advice),
			}
		case c.marked:
			all[i].err = fmt.Errorf(
				"a spreadsheet has made a time of day of %q, which may have been %s or %s%s",
				text,
				c.typed(),
				c.literal(),
				advice,
			)
		case untouched:
			all[i].text = text
		default:
			all[i] = restored{
				text:  text,
				doubt: fmt.Sprintf("%s is read as hours, minutes and seconds, not as %s%s", text, c.typed(), advice),
			}
		}
	}
	return all
}

// RestoreTimes rewrites each phase's start that is a bare time which a spreadsheet has reformatted. It returns its
// doubts, each with its line.
func (m Matrix) RestoreTimes(limit event.Tick) (doubts []string, err error) {
	var cells []string
	for _, h := range m.Phases {
		cells = append(cells, h.Starts)
	}
	for i, r := range restoreTimes(cells, limit) {
		place := fmt.Sprintf("%s:%d: %s, %s: ", m.File, m.StartsLine, startsLabel, m.Phases[i].Name)
		if r.err != nil {
			return nil, fmt.Errorf("%s%w", place, r.err)
		}
		m.Phases[i].Starts = r.text
		if r.doubt != "" {
			doubts = append(doubts, place+r.doubt)
		}
	}
	return doubts, nil
}
