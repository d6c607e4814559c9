// Package report formats reviews, comparisons, catalogs and plans for people to read.
package report

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"hotwash/explain"
	"hotwash/internal/app/attempts"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
)

// Result gives the outcome, the objectives and each side's losses.
func Result(s explain.Summary) string {
	var page strings.Builder
	fmt.Fprintf(
		&page,
		"%s, seed %d\n%s at %s: %s.\n",
		s.Mission,
		s.Seed,
		text.Capital(s.Outcome),
		event.TickAt(s.Duration),
		s.Reason,
	)
	if !s.Whole {
		page.WriteString(text.Capital(recording.Lacks(s.Missing)) + ".\n")
	}
	var rows []string
	for _, o := range s.Objectives {
		state, name := "not met", o.Name
		if o.Met {
			state = "met"
		}
		if o.Optional {
			name += " (optional)"
		}
		rows = append(rows, state+"\t"+name)
	}
	section(&page, "Objectives", rows)
	rows = []string{"side\tstrength\tkilled\twounded\tshots\thits"}
	for _, side := range event.Sides {
		t := s.Sides[string(side)]
		rows = append(
			rows,
			fmt.Sprintf("%s\t%d\t%d\t%d\t%d\t%d", side, t.Strength, t.Killed, t.Wounded, t.Shots, t.Hits),
		)
	}
	section(&page, "Forces", rows)
	section(&page, "Prisoners and vehicles", otherLosses(s))
	section(&page, "At sea", s.AtSea.Lines())
	section(&page, "Orders not carried out", s.Refusals)
	section(&page, "Script faults", s.Faults)
	return page.String()
}

func otherLosses(s explain.Summary) []string {
	var rows []string
	for _, side := range event.Sides {
		t := s.Sides[string(side)]
		if t.Surrendered > 0 {
			rows = append(rows, fmt.Sprintf("%s\t%d surrendered", side, t.Surrendered))
		}
		if t.Vehicles > 0 {
			kills := fmt.Sprintf("%d immobilised, %d destroyed", t.MobilityKills, t.OperationalKills)
			rows = append(rows, fmt.Sprintf("%s\t%s: %s", side, text.Count(t.Vehicles, "vehicle"), kills))
		}
	}
	return rows
}

// Full is Result with the key events and the teaching point.
func Full(s explain.Summary) string {
	var page strings.Builder
	page.WriteString(Result(s))
	var rows []string
	for _, k := range s.KeyEvents {
		rows = append(rows, event.TickAt(k.T).String()+"\t"+k.Text)
	}
	section(&page, "Key events", rows)
	if s.Lesson != "" {
		section(&page, "Teaching point", []string{s.Lesson})
	}
	return page.String()
}

// Review is a run's summary, together with the findings and what became of each cell of the plan.
type Review struct {
	explain.Summary
	Cells     []explain.Cell       `json:"cells,omitempty"`
	Findings  []explain.Finding    `json:"findings,omitempty"`
	Bookmarks []recording.Bookmark `json:"bookmarks,omitempty"`
	// Injects holds order events. Only those that the instructor injected are printed.
	Injects []*event.Event  `json:"-"`
	Units   []explain.Tally `json:"unit_summaries,omitempty"`
	Each    []explain.Tally `json:"entity_summaries,omitempty"`
}

func (r Review) String() string {
	var cells, bookmarks, injects []string
	for _, c := range r.Cells {
		cells = append(cells, strings.Join([]string{c.Unit, c.Phase, c.Order, c.Actual()}, "\t"))
	}
	for _, b := range r.Bookmarks {
		bookmarks = append(bookmarks, b.Tick().String()+"\t"+b.Text)
	}
	for _, e := range r.Injects {
		if words := e.Body.(*event.Order).Injected(); words != "" {
			injects = append(injects, e.Tick.String()+"\t"+words)
		}
	}

	var page strings.Builder
	page.WriteString(Full(r.Summary))
	section(&page, "Planned against actual", cells)
	const faults, doneWell = false, true
	section(&page, "Findings, costliest first", r.findingRows(faults))
	section(&page, "Done well", r.findingRows(doneWell))
	section(&page, "Bookmarks", bookmarks)
	section(&page, "The instructor's actions", injects)
	section(&page, "Units", tallyRows(r.Units))
	section(&page, "Entities", tallyRows(r.Each))
	return page.String()
}

// findingRows lists the findings of what was done well if good is set, and otherwise the faults. Advice follows only
// the first finding of each name.
func (r Review) findingRows(good bool) []string {
	var rows []string
	for i, f := range r.Findings {
		if f.Good != good {
			continue
		}
		rows = append(rows, event.TickAt(f.T).String()+"\t"+f.Name+". "+f.Text)
		if slices.IndexFunc(r.Findings, func(other explain.Finding) bool { return other.Name == f.Name }) == i {
			rows = append(rows, "\t"+f.Advice)
		}
	}
	return rows
}

func tallyRows(all []explain.Tally) []string {
	if len(all) == 0 {
		return nil
	}
	rows := []string{"id\tname\tside\tcreated\tshots\tgrenades\thits\tmobility kills\toperational kills"}
	for _, t := range all {
		who := fmt.Sprintf("%d\t%s\t%s\t%s", t.ID, t.Name, t.Side, event.TickAt(t.Created))
		rows = append(rows, cells(who, t.Shots, t.Grenades, t.Hits, t.MobilityKills, t.OperationalKills))
	}
	return rows
}

// section writes a title, and tab-separated rows as an aligned table. It writes nothing if there are no rows.
func section(page *strings.Builder, title string, rows []string) {
	if len(rows) == 0 {
		return
	}
	page.WriteString("\n" + title + "\n")
	const minWidth, tabWidth, padding, flags = 0, 0, 3, 0
	table := tabwriter.NewWriter(page, minWidth, tabWidth, padding, ' ', flags)
	_, _ = table.Write([]byte("  " + strings.Join(rows, "\n  ") + "\n")) // a Builder cannot fail
	_ = table.Flush()
}

// Attempts lists recordings, a line each.
func Attempts(all []attempts.Attempt) string {
	rows := []string{"recorded\ttrainee\tmission\tattempt\toutcome\ttime\tobjectives\tcasualties"}
	for _, a := range all {
		who := strings.Join([]string{a.When(), a.Trainee, a.Mission}, "\t")
		objectives := fmt.Sprintf("%d of %d", a.Met, a.Objectives)
		rows = append(rows, cells(who, a.Number, a.Outcome, event.TickAt(a.Duration), objectives, a.Friendly))
	}
	var page strings.Builder
	section(&page, text.Count(len(all), "recording"), rows)
	return page.String()
}
