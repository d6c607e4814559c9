package question

import "slices"

// This file finds the parts of what was typed: a remark that leads up to the question, the question, a second one, and
// two things that it compares.

// sentence is what was typed. Only its question is sure to have any tokens.
type sentence struct {
	// premise is a remark such as "we won, but".
	premise, question, second tokens
	// options is set apart from the question by a comma, as in "who fired first, us or them?".
	options tokens
}

// asks reports whether some tokens begin as a question does.
func (all tokens) asks() bool {
	if all.at(0).is("link", "and", "from", "at", "in", "by", "to", "for") {
		all = all[1:]
	}
	first := all.at(0)
	return first.is("ask") || first.is("verb", "do", "be", "have", "can") || first.is("not") && !first.says("no")
}

func (all tokens) parts() (parts []tokens) {
	for len(all) > 0 {
		end := all.index(pauseClass)
		if end < 0 {
			end = len(all)
		}
		if end > 0 {
			parts = append(parts, all[:end])
		}
		all = all[min(len(all), end+1):]
	}
	return parts
}

func sentenceOf(all tokens) (s sentence) {
	parts := all.parts()
	main := max(0, slices.IndexFunc(parts, tokens.asks))
	var after tokens
	for i, part := range parts {
		switch {
		case i == main:
			s.question = part
		case i > main && part.asks() && s.second == nil:
			s.second = part
		case part.has("link", "or") && s.second == nil && !part.at(0).is("link", "or") && len(parts) == 2:
			s.options = part
		case i < main && !part[0].isAny("link", timeClass) && len(part) > 1:
			s.premise = slices.Concat(s.premise, part)
		case s.second != nil:
			s.second = slices.Concat(s.second, part)
		default:
			after = slices.Concat(after, part)
		}
	}
	s.question = slices.Concat(s.question, after)
	if s.second == nil {
		s.question, s.second = splitAtAnd(s.question)
	}
	if s.second.at(0).is("link", "and") {
		s.second = s.second[1:]
	}
	return s
}

// splitAtAnd parts two questions that are joined by "and". In "when and where was it?" the first takes the rest of the
// second. The second is nil if there is only one.
func splitAtAnd(all tokens) (first, second tokens) {
	for i := 1; i+1 < len(all); i++ {
		isOfTwoEnds := all[:i].has("link", "between")
		switch {
		case !all[i].is("link", "and") || !all[i+1:].asks() || isOfTwoEnds:
		case i == 1 && all[0].is("ask"):
			return slices.Concat(all[:1], all[3:]), all[2:]
		case all[i+1].is("link") && !all.at(i+2).is("ask"):
		default:
			return all[:i], all[i+1:]
		}
	}
	return all, nil
}

// extent is the tokens from one up to another that name a thing which can be compared. Its kind is empty for none.
type extent struct {
	kind     string
	from, to int
}

// kindOf says what sort of thing a token helps to name.
func kindOf(t token) string {
	switch {
	case t.isAny(nameClass, partyClass, "role", "vehicle") || t.is("side") && !t.is("side", "both"):
		return partyClass
	case t.isAny(placeClass, "means", "task", phaseClass):
		return t.class
	}
	return ""
}

// things lists what some tokens name that can be compared. An owner goes with what he owns, as in "their rifles".
func (all tokens) things() (found []extent) {
	for i, t := range all {
		kind, last := kindOf(t), len(found)-1
		isJoined := last >= 0 && found[last].to == i
		switch {
		case isJoined && (t.is("group") || kind == partyClass && found[last].kind == partyClass && !t.is("side")):
			found[last].to++
		case isJoined && kind == "means" && all[i-1].is("side") && t.isNoun:
			found[last].kind = kind
			found[last].to++
		case kind != "":
			found = append(found, extent{kind, i, i + 1})
		}
	}
	return found
}

// readings returns a question that compares two things as one question about each. The second is nil if it compares
// none.
func (s sentence) readings() (first, second tokens) {
	all := s.question
	if or := s.options.index("link", "or"); or > 0 {
		return withAnswer(all, s.options[:or]), withAnswer(all, s.options[or+1:])
	}

	things := all.things()
	saysCompare := all.says("compare", "comparison", "difference between")
	for i, t := range all {
		isBoth := saysCompare && t.is("link", "and", "with", "to")
		if !t.is("link", "or", "than") && !isBoth {
			continue
		}
		start := i + 1
		if all.at(start).is("link", "in", "at", "by", "from", "to") {
			start++
		}
		n := slices.IndexFunc(things, func(e extent) bool { return e.from == start })
		if n < 0 {
			continue
		}
		other := things[n]
		alike := slices.DeleteFunc(slices.Clone(things[:n]), func(e extent) bool { return e.kind != other.kind })
		rest := all.replaced(i, other.to)
		switch {
		case len(alike) > 0 && t.is("link", "or") && alike[len(alike)-1].to == i:
			one := alike[len(alike)-1]
			return rest, rest.replaced(one.from, one.to, all[other.from:other.to]...)
		case len(alike) > 0 && !t.is("link", "or"):
			return rest, rest.replaced(alike[0].from, alike[0].to, all[other.from:other.to]...)
		}
	}
	return all, nil
}

// withAnswer puts one of a question's options in the place of its "who" or its "which platoon".
func withAnswer(all, option tokens) tokens {
	ask := all.index("ask", "who", "which", "what")
	if ask < 0 {
		return slices.Concat(all, option)
	}
	end := ask + 1
	if all.at(end).is("group") {
		end++
	}
	if option[0].is("task") { // "which platoon, support or assault?"
		option = slices.Clone(option)
		option[0].isNoun = true
	}
	return all.replaced(ask, end, option...)
}
