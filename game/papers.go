package game

import (
	"cmp"

	"hotwash/assets"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/world"
	"hotwash/internal/recording"
	"hotwash/nav"
	"hotwash/tasks"
)

// Papers returns all of the mission that one side may know.
func (b *Briefing) Papers(side event.Side) scenario.Papers {
	p := b.scenario.Papers(side)
	p.Doctrine, p.Values = b.doctrine[side].Sources, scenario.Source{Name: "values.csv", Text: b.valuesTable()}
	return p
}

// BriefFrom is Brief from a side's papers, so it knows of no enemy and no triggers. Papers with no doctrine or values take the built-in ones.
func BriefFrom(p scenario.Papers, setup Setup) (*Briefing, error) {
	s, err := p.Scenario()
	if err != nil {
		return nil, err
	}
	files := tasks.Restore(p.Doctrine)
	if p.Doctrine == nil {
		files, err = tasks.Read("")
		if err != nil {
			return nil, err
		}
	}
	setup.recorded = &recording.Header{Values: scenario.Source{Text: cmp.Or(p.Values.Text, assets.Values())}}
	b := &Briefing{setup: setup, scenario: s, graph: nav.Build(s.Map)}
	b.values, err = world.ReadValues(b.valuesTable())
	if err == nil {
		err = b.learn(files)
	}
	for _, v := range s.Values {
		err = cmp.Or(err, b.values.Set(v.Name, v.Value))
	}
	if err != nil {
		return nil, err
	}
	b.redPlan, _ = b.vocabulary[event.Red].Read(s.RedPlan) // it is empty
	return b, nil
}
