package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"hotwash/explain"
	"hotwash/game/experiment/coach"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
)

// Coaching words all that the coach found. folder is where the lessons' files are, if they were saved.
func Coaching(c coach.Coaching, folder string) string {
	var page strings.Builder
	paragraph := func(words string) {
		if words != "" {
			page.WriteString(wrap(words) + "\n")
		}
	}
	findings := func(all []explain.Finding) {
		for _, f := range all {
			fmt.Fprintf(&page, "\n%s, at %s\n", f.Name, event.TickAt(f.T))
			paragraph(f.Text + " " + f.Advice)
		}
	}

	page.WriteString("The result\n")
	paragraph(c.Result)
	paragraph(c.Verdict)
	if c.Stopped {
		paragraph("The coach was stopped, so this is only what it had found so far.")
	}
	if c.Untested != "" {
		paragraph("No better choice could be tested, so these are only the findings. " + text.Capital(c.Untested) + ".")
		findings(c.Findings)
		return page.String()
	}

	findings(c.Harm)
	for i, l := range c.Lessons {
		fmt.Fprintf(&page, "\n%d. %s\n", i+1, l.Heading())
		paragraph(l.Text)
		paragraph(filesOf(l, folder))
	}
	for _, turn := range c.Turns {
		page.WriteString("\n")
		paragraph(turn.Text)
	}

	rows := []string{"time\tchance\t"}
	for _, p := range c.Curve {
		const wide = 20
		bar := strings.Repeat("#", int(p.Chance*wide+0.5))
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s", event.TickAt(p.T), wins.show(p.Chance), bar))
	}
	if len(c.Curve) > 0 {
		section(&page, "The chance of success", rows)
	}
	return page.String()
}

// filesOf gives the flags that play a lesson's better choice.
func filesOf(l coach.Lesson, folder string) string {
	orders := "--orders " + filepath.Join(folder, l.Orders)
	switch {
	case l.Orders == "":
		return ""
	case l.Plan != "":
		return fmt.Sprintf("Play it with batch --plan %s %s", filepath.Join(folder, l.Plan), orders)
	}
	for _, id := range l.Withdraw {
		orders += fmt.Sprint(" --withdraw ", id)
	}
	return "Play it with whatif " + orders
}
