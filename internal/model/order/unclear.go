package order

import (
	"fmt"
	"strings"
)

// Unclear is a pair of numbers that is on the map both as metres and as a grid reference. It is taken for metres.
type Unclear struct {
	Pair string
	// AsMetres and AsGrid are the whole text with the pair written so that it has only that meaning.
	AsMetres, AsGrid string
}

func (u *Unclear) Error() string {
	return fmt.Sprintf(
		`%[1]s is taken for metres, but could be a grid reference; write "%[1]s m" or "grid %[1]s"`,
		u.Pair,
	)
}

// Unclear returns the first such pair in an order or a graphic, or nil.
func (v *Vocabulary) Unclear(text string) *Unclear {
	p := v.newParser(text)
	for at := 0; at < len(p.tokens); {
		point, n := p.position(at)
		if !point.OrGrid || p.tokens[at].quoted {
			at += max(1, n)
			continue
		}
		last := p.tokens[at+n-1]
		from := p.tokens[at].start
		to := last.start + len(strings.TrimRight(last.text, ",."))
		pair := strings.Join(strings.Fields(strings.ReplaceAll(text[from:to], ",", " ")), " ")
		return &Unclear{pair, text[:from] + pair + " m" + text[to:], text[:from] + "grid " + pair + text[to:]}
	}
	return nil
}

// Doubts lists the cells and graphics of a plan that have such a pair.
func (p *Plan) Doubts() Problems {
	var doubts Problems
	look := func(row, phase int, text string) {
		if unclear := p.Vocabulary.Unclear(text); unclear != nil {
			doubts = append(doubts, Problem{row, phase, unclear, p.Matrix})
		}
	}
	for i, row := range p.Matrix.Rows {
		for phase, cell := range row.Cells {
			look(i, phase, cell)
		}
	}
	for i, g := range p.Matrix.Graphics {
		look(GraphicRow, i, g.Where)
	}
	return doubts
}
