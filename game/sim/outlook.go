package sim

import (
	"slices"

	"hotwash/ai/knowledge"
	"hotwash/internal/format/table"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/terrain"
)

// This file is what a commander outside the simulation is told, and how his decisions come back.

// Outlook is all that a side's commander knows at one moment. It shares nothing that changes with the run.
type Outlook struct {
	Side event.Side
	Now  event.Tick
	// Members is in order of entity.
	Members  []knowledge.Member
	Contacts []knowledge.Contact
	Guns     []knowledge.Guns
	Barriers *terrain.Barriers
	// Rest is what is left of the plan, with its times counted from now. Its first phase is what each unit has in hand.
	Rest order.Matrix
}

// Outlook returns what a side's commander knows now.
func (s *State) Outlook(side event.Side) Outlook {
	s.awaitCommand()
	own := s.side(side)
	return Outlook{
		Side:     side,
		Now:      s.Now(),
		Members:  slices.Clone(own.known.Members),
		Contacts: slices.Clone(own.known.Pools[0].Contacts),
		Guns:     slices.Clone(own.known.Fires.Guns),
		Barriers: own.known.Barriers,
		Rest:     own.progress.Rest(own.planner.OrdersInHand()),
	}
}

// takeEstimate logs a commander's estimate, and passes on what he decided. His orders were read before he chose them.
func (s *State) takeEstimate(decided event.Estimate) {
	cause := s.journal.Add(&decided, event.First)
	vocabulary := s.rules.Plans[decided.Side].Vocabulary
	for _, frago := range decided.Orders {
		if addressed, err := vocabulary.Address(frago.Unit, frago.Text); err == nil {
			s.giveOrder(Order{Side: decided.Side, Addressed: addressed, Source: event.FromEstimate}, cause)
		}
	}

	var cells table.Table
	for i, row := range decided.Plan {
		cells.Add(i+1, row)
	}
	if matrix, err := order.ReadMatrix(cells); err == nil {
		plan, _ := vocabulary.Read(matrix)
		s.side(decided.Side).progress.Adopt(plan, cause)
	}
}
