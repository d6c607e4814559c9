package lookup

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"hotwash/explain/ledger"
	"hotwash/explain/question"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
)

// This file finds what the record has that is nearest to a question which could not be read.

// entry is one sentence of the record.
type entry struct {
	words string
	row   *ledger.Row
	score float64
}

// Nearest returns the few sentences of the record that share the rarest words with a lookup. It is empty if none has
// more in common with it than a name.
func (d *Desk) Nearest(l question.Lookup) Reply {
	const most, nearly = 3, 0.7
	all := scored(d.entries(l), l.Words)
	if all == nil {
		return Reply{}
	}
	all = only(all[:min(len(all), most)], func(e entry) bool { return e.score >= nearly*all[0].score })

	var said []string
	for _, e := range all {
		said = append(said, e.words)
		if e.row != nil {
			d.Cite(e.row.Event)
		}
	}
	return Reply{Text: sentences(said)}
}

// entries words the record: the tasks, the messages, the losses, the phases and the order.
func (d *Desk) entries(l question.Lookup) (all []entry) {
	add := func(f ledger.Filter, word func(*ledger.Row) string) {
		f.Span = l.Span
		for _, r := range d.Ledger.Select(f, d.At) {
			if words := word(r); words != "" {
				all = append(all, entry{words: words, row: r})
			}
		}
	}
	timed := func(r *ledger.Row) string { return fmt.Sprintf("at %s, %s", r.Start(), d.deed(r)) }
	add(ledger.Filter{Deed: ledger.Task}, func(r *ledger.Row) string { return d.course(r) + d.drillBehind(r) })
	add(ledger.Filter{Deed: ledger.Casualty}, timed)
	add(ledger.Filter{Deed: ledger.Phase, By: ledger.SideParty(d.Own)}, timed)
	add(ledger.Filter{Deed: ledger.Message, By: ledger.SideParty(d.Own)}, func(r *ledger.Row) string {
		if r.Event.Body.(*event.Radio).Kind == event.RadioReadBack {
			return ""
		}
		return timed(r)
	})
	d.Evidence = nil // only what is quoted is evidence

	for _, o := range d.Header.ObjectivesAfter(d.Radio.Until(d.At)) {
		all = append(all, entry{words: d.ruling(o)})
	}
	for _, paragraph := range d.Header.Paragraphs {
		for _, p := range append([]scenario.Paragraph{paragraph}, paragraph.Parts...) {
			if p.Text != "" {
				all = append(all, entry{words: `the order says "` + strings.TrimSuffix(p.Text, ".") + `"`})
			}
		}
	}
	return all
}

// scored returns the entries that have any of some words, the likeliest first. A word counts for more the rarer it is.
func scored(entries []entry, words []string) []entry {
	stems := make([][]string, len(entries))
	for i, e := range entries {
		stems[i] = question.Stems(e.words)
	}
	for _, word := range words {
		wanted := question.Stems(word)
		has := func(all []string) bool {
			return wanted != nil &&
				!slices.ContainsFunc(wanted, func(stem string) bool { return !slices.Contains(all, stem) })
		}
		rarity := math.Log(float64(1+len(entries)) / float64(max(1, count(stems, has))))
		for i := range entries {
			if has(stems[i]) {
				entries[i].score += rarity
			}
		}
	}
	entries = only(entries, func(e entry) bool { return e.score > 0 })
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(b.score, a.score) })
	return entries
}

// likeliest keeps those of some rows whose words fit a question best, or all of them if none fits.
func (d *Desk) likeliest(rows []*ledger.Row, words []string) (kept []*ledger.Row) {
	var all []entry
	for _, r := range rows {
		switch body := r.Event.Body.(type) {
		case *event.Radio:
			all = append(all, entry{words: body.Text, row: r})
		case *event.Order:
			all = append(all, entry{words: body.Text, row: r})
		default:
		}
	}
	all = scored(all, words)
	for _, e := range all {
		if e.score == all[0].score {
			kept = append(kept, e.row)
		}
	}
	if kept == nil {
		return rows
	}
	return kept
}
