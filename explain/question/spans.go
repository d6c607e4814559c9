package question

import (
	"slices"
	"strings"

	"hotwash/explain/ledger"
	"hotwash/internal/model/event"
)

// This file reads when a question is asked of: a time, a span, a phase, or the time of another event.

// takeTimes cuts the times out of a question. Each is the moment asked of, or one end of a span.
func takeTimes(all tokens) (rest tokens, at *event.Tick, span *ledger.Span) {
	for i := 0; i < len(all); i++ {
		t, before := all[i], all.at(i-1)
		if !t.is(timeClass) {
			rest = append(rest, t)
			continue
		}
		if before.is("link") {
			rest = rest[:len(rest)-1]
		}
		switch other := all.at(i + 2); {
		case other.is(timeClass) && all.at(i+1).is("link"):
			span = &ledger.Span{From: t.at, To: other.at + event.Second - 1}
			i += 2
		case all.at(i + 1).is(timeClass):
			span = &ledger.Span{From: t.at, To: all[i+1].at + event.Second - 1}
			i++
		case before.is("link", "before", "until"):
			span = &ledger.Span{To: t.at - 1}
		case before.is("link", "after", "from"):
			span = &ledger.Span{From: t.at, To: event.Latest}
		default:
			at = &all[i].at
		}
	}
	return rest, at, span
}

// takeMinutes cuts out "the first minute" or "the last five minutes", and notes that time.
func (l *Lookup) takeMinutes(all tokens) tokens {
	pick, unit := all.index("pick", "first", "last"), all.index("group", "minute")
	count := 1
	if unit == pick+2 {
		count = number(strings.ToLower(all.at(pick + 1).typed))
	}
	if pick < 0 || unit <= pick || unit > pick+2 || count <= 0 || all[unit].typed == "moment" {
		return all
	}
	if length := event.Tick(count) * event.Minute; all[pick].value == "first" {
		l.Span = &ledger.Span{To: length}
	} else {
		l.Closing = length
	}
	return slices.Concat(all[:pick], all[unit+1:])
}

// withPhases makes a token of each code word, and of a phase's name that has the word "phase" beside it.
func (p *parser) withPhases(all tokens) tokens {
	all = slices.Clone(all)
	for i, t := range all {
		code := strings.ToUpper(t.typed)
		if phase, isCode := p.codes[code]; isCode && (t.class == "" || t.typed == code) {
			all[i] = token{class: "phase", value: phase, typed: code}
		}
	}
	for i := 1; i < len(all); i++ {
		if phase := p.phaseCalled(all[i-1].typed); all[i].is("group", "phase") && phase != "" {
			all[i-1] = token{class: "phase", value: phase, typed: all[i-1].typed}
			all = slices.Delete(all, i, i+1)
		}
	}
	return all
}

func (p *parser) phaseCalled(typed string) string {
	for _, r := range p.ledger.Rows(ledger.Phase) {
		name := r.Event.Body.(*event.Phase).Name
		if typed != "" && root(strings.ToLower(name)) == root(strings.ToLower(typed)) {
			return name
		}
	}
	return ""
}

// splitAnchor cuts off a clause that says when, such as "before the assault went in". For a length of time it may come
// first, as in "how long after the last bomb did they attack" and "how long from the breach to the first entry".
func (p *parser) splitAnchor(all tokens, want Want) (main, anchor tokens, link Link) {
	isEvent := func(t token) bool { return t.isAny("deed", "task", "means", "phase", "stage") }
	isEpisode := func(t token) bool { return t.is("task", "assault", "withdraw", "move", "ambush", "breach") }
	if from := all.index("link", "from", "between"); want == WantLength && from >= 0 {
		to := from + 1 + all[from+1:].index("link", "to", "until", "and")
		isOfOneTask := all.at(from+1).is("stage") && to == from+2 // "from start to finish"
		hasTwoEvents := to > from && slices.ContainsFunc(all[from:to], isEvent) &&
			slices.ContainsFunc(all[to:], isEvent)
		if hasTwoEvents && !isOfOneTask {
			return all[to+1:], all[from+1 : to], After
		}
	}

	for i := 1; i+1 < len(all); i++ {
		switch t := all[i]; {
		case t.is("link", "before", "until"):
			link = Before
		case t.is("link", "after"):
			link = After
		case t.is("link", "during") || t.is("ask", "when") && i > 2:
			link = During
		case t.is("link", "in") && all[i+1].is("phase"):
			link = During
		case t.is("link", "in", "at") && isEpisode(all[i+1]) && slices.ContainsFunc(all[:i], isEvent):
			link = During
		default:
			continue
		}
		main, anchor = all[:i], all[i+1:]
		if resumes := slices.IndexFunc(anchor, func(t token) bool { return t.is("verb", "do") }); resumes > 0 {
			main, anchor = slices.Concat(main, anchor[resumes:]), anchor[:resumes]
		}
		if slices.ContainsFunc(anchor, isEvent) {
			return main, anchor, link
		}
	}
	return all, nil, ""
}
