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
		case before.says("around") && t.at != event.Latest:
			span = &ledger.Span{From: max(0, t.at-event.Minute), To: t.at + event.Minute}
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
	unit := all.index("group", "minute")
	pick, count := unit-1, 1
	if n := number(strings.ToLower(all.at(pick).typed)); n > 0 && !all.at(pick).is("pick") {
		pick, count = pick-1, n
	}
	if !all.at(pick).is("pick", "first", "last") || all[unit].says("moment") {
		return all
	}
	if length := event.Tick(count) * event.Minute; all[pick].value == "first" {
		l.Span = &ledger.Span{To: length}
	} else {
		l.Closing = length
	}
	return all.replaced(pick, unit+1)
}

// withPhases makes a token of each code word, and of a phase's name that has the word "phase" beside it.
func (p *parser) withPhases(all tokens) tokens {
	all = slices.Clone(all)
	for i, t := range all {
		code := strings.ToUpper(t.typed)
		if phase, isCode := p.Codes[code]; isCode && (t.class == "" || t.typed == code) {
			all[i] = token{class: codeClass, value: phase, typed: code}
		}
	}
	for i := 1; i < len(all); i++ {
		if phase := p.phaseCalled(all[i-1].typed); all[i].is("group", "phase") && phase != "" {
			all = all.replaced(i-1, i+1, token{class: phaseClass, value: phase, typed: all[i-1].typed})
		}
	}
	return all
}

func (p *parser) phaseCalled(typed string) string {
	for _, r := range p.Ledger.Rows(ledger.Phase) {
		name := r.Event.Body.(*event.Phase).Name
		if typed != "" && root(strings.ToLower(name)) == root(strings.ToLower(typed)) {
			return name
		}
	}
	return ""
}

// splitAnchor cuts off a clause that says when, such as "before the assault went in". For a length of time it may come
// first, as in "how long after the last bomb did they attack" and "how long from the breach to the first entry".
func splitAnchor(all tokens, want Want) (main, anchor tokens, link Link) {
	if from, to := twoEnds(all); want == WantLength && to > 0 {
		return all[to+1:], all[from+1 : to], After
	}

	for i := 1; i < len(all); i++ {
		link, skipped := linkAt(all, i)
		if link == "" {
			continue
		}
		main, anchor = all[:i], all[i+skipped:]
		if resumes := anchor.index("verb", "do"); resumes > 0 {
			main, anchor = slices.Concat(main, anchor[resumes:]), anchor[:resumes]
		}
		if anchor.hasEvent() || anchor.has(placeClass) && anchor.has("verb") {
			return main, anchor, link
		}
	}
	return all, nil, ""
}

// twoEnds finds the "from" and the "to" of a question that asks the time from one event to another. The second is zero
// if it does not.
func twoEnds(all tokens) (from, to int) {
	from = all.index("link", "from", "between")
	for i, t := range all {
		if t.is("ask", "long") && (strings.HasSuffix(t.typed, "between") || t.says("time from")) {
			from = i
		}
	}
	if from < 0 {
		return 0, 0
	}
	to = from + 1 + all[from+1:].index("link", "to", "until", "and")
	if to > from && all[from:to].hasEvent() && (all[to:].hasEvent() || all[to:].has("pick")) {
		return from, to
	}
	return 0, 0
}

// linkAt says whether a clause of time begins at the i-th token, and how many tokens only introduce it.
func linkAt(all tokens, i int) (link Link, skipped int) {
	t, next := all[i], all.at(i+1)
	hasVerb := slices.ContainsFunc(all[:i], func(t token) bool { return t.isAny("deed", "means") })
	isEpisode := next.is("task", "assault", "withdraw", "move", "ambush", "breach", "lift") || next.is(phaseClass)
	isAdjunct := t.is("task") && !t.isNoun && !t.is("task", "support", "defend") &&
		(strings.Contains(t.typed, "ing") || strings.HasPrefix(t.typed, "on ") || t.says("en route"))
	isWithinAnEpisode := isEpisode && (hasVerb || next.is(phaseClass)) && !all.at(i+2).is("group")
	isAimedAt := t.says("at") && all[i-1].says("shot", "fired") && strings.HasPrefix(next.typed, "on ")
	switch {
	case t.is("link", "before", "until"):
		return Before, 1
	case t.is("link", "after"):
		return After, 1
	case t.is("ask", "when") && i > 1 && !all[i-1].is("link", "from", "by", "after", "until", "to", "and"):
		return When, 1
	case t.is("link", "during") || t.is("link", "as") && hasVerb && len(all) > i+2:
		return During, 1
	case t.is("link", "in", "at") && !isAimedAt && isWithinAnEpisode:
		return During, 1
	case isAdjunct && hasVerb && !all[i-1].is("deed", "stop", "slow", "wait", "doing"):
		return During, 0
	}
	return "", 0
}
