package command

import (
	"strings"

	"hotwash/ai/directive"
	"hotwash/ai/doctrine"
	"hotwash/ai/knowledge"
	"hotwash/internal/model/event"
)

// PlanOf returns a unit's plan as it stands. It must not be called during Think.
func (p *Planner) PlanOf(u *knowledge.Unit) directive.Plan {
	plan := directive.Plan{Leader: p.unitOf(u).leader}
	var todo []*task
	for _, other := range p.units {
		if other.duty != nil {
			todo = append(todo, other.duty.task)
		}
	}
	for ; len(todo) > 0; todo = append(todo[1:], todo[0].plan.steps...) {
		t := todo[0]
		if t.status != event.Active || t.group.Unit != u || t.group.Kind != doctrine.WholeUnit {
			continue
		}
		for _, s := range append([]*task{t}, t.plan.steps...) {
			if s.group.Kind != doctrine.Leaders {
				plan.Tasks = append(plan.Tasks, directive.PlannedTask{Text: s.text(), Status: s.status})
			}
		}
		break
	}
	return plan
}

// OrdersInHand lists what each unit has still to do of its order. It must not be called during Think.
func (p *Planner) OrdersInHand() (orders []event.Frago) {
	for _, u := range p.units {
		if u.duty == nil {
			continue
		}
		var left []string
		if u.duty.inHand != "" && !u.duty.task.status.Ended() {
			left = append(left, u.duty.inHand)
		}
		for _, command := range u.duty.rest {
			left = append(left, command.Text)
		}
		if left != nil {
			orders = append(orders, event.Frago{Unit: u.Name, Text: strings.Join(left, " then ")})
		}
	}
	return orders
}
