package coach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"hotwash/ai/commander"
	"hotwash/explain"
	"hotwash/game"
	"hotwash/game/experiment"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
)

// This file is the lessons about the plan. Their games start from H-hour on new seeds, so that they cover all that the
// trainee could not have known, such as which of two places the enemy would hold.

// testSeeds is how far apart the seeds of two coaches begin. It keeps them clear of those of their searches.
const testSeeds = 10_000_000_000

// setup loads the run's mission, with red following its plan.
func (c *Coach) setup() game.Setup {
	setup := c.replay.Setup()
	setup.Opponent = scenario.Scripted
	setup.Seed = c.Seed
	return setup
}

func (c *Coach) search(effort int) experiment.Search {
	return experiment.Search{Setup: c.setup(), Schemes: c.Books, Effort: effort, Pool: c.Pool}
}

// trialOf returns the games of a plan, with some orders by radio.
func (c *Coach) trialOf(plan order.Matrix, said []order.Timed) *trial {
	return &trial{play: func(ctx context.Context, skipped, runs int) ([]game.Score, error) {
		trials, err := experiment.Batch{
			Setup:       c.setup(),
			Plans:       []string{""},
			Matrices:    []order.Matrix{plan},
			OrdersTable: Lesson{Said: said}.OrdersTable(),
			Runs:        runs,
			Skipped:     c.Seed*testSeeds + int64(skipped),
			Pool:        c.Pool,
		}.Run(ctx)
		if err != nil {
			return nil, err
		}
		return trials[0].Scores, nil
	}}
}

// saidWith lists what was said by radio, less any order that makes no sense beside another plan.
func (c *Coach) saidWith(plan *order.Plan) (kept []order.Timed) {
	for _, said := range c.replay.Radio() {
		if _, err := plan.Vocabulary.Address(said.Unit, said.Text); err == nil || said.Action != "" {
			kept = append(kept, said.Timed)
		}
	}
	return kept
}

// remedy is each way of putting one thing right.
type remedy []commander.Course

// doubt is a remedy whose gain might have been chance.
type doubt struct {
	commander.Course
	gain float64
}

// remedies lists those that fit the plan, or else its merits. Any whose finding the run showed comes first.
func (c *Coach) remedies(good bool) (all []remedy, b *game.Briefing, err error) {
	if c.run.header.Outside != nil { // another program moved some of it, and will not again
		return nil, nil, nil
	}
	setup := c.setup().ForRehearsal()
	setup.Seed = c.run.header.Seed
	b, err = game.Brief(setup)
	if err != nil {
		return nil, nil, err
	}
	plan, _ := b.Read(c.replay.Plan().Matrix) // which has been played
	courses, err := commander.Courses(b.Problem(plan), commander.Remedies, c.Books)

	for _, course := range courses {
		if _, problems := b.Read(course.Plan); problems != nil || course.Good != good {
			continue
		}
		if last := len(all) - 1; last >= 0 && all[last][0].Scheme == course.Scheme {
			all[last] = append(all[last], course)
		} else {
			all = append(all, remedy{course})
		}
	}
	slices.SortStableFunc(all, func(a, b remedy) int { return c.placeOf(a[0].Finding) - c.placeOf(b[0].Finding) })
	return all, b, err
}

// placeOf returns where a finding comes among the run's. One that it did not show comes last.
func (c *Coach) placeOf(name string) int {
	for i, f := range c.run.findings {
		if f.Name == name {
			return i
		}
	}
	return len(c.run.findings)
}

// mendPlan tests each remedy that fits the plan.
func (c *Coach) mendPlan(ctx context.Context) error {
	const gamesEach, share = 6, 0.4
	c.asPlanned = c.trialOf(c.replay.Plan().Matrix, c.saidWith(c.replay.Plan()))
	remedies, b, err := c.remedies(false)
	if err != nil {
		return err
	}

	for i, ways := range remedies {
		c.report("Testing the plan: "+ways[0].Finding, share*float64(i)/float64(len(remedies)))
		best := ways[0]
		if len(ways) > 1 && len(b.Scenario().Suspected) > 0 {
			found, err := c.search(gamesEach*len(ways)).Among(ctx, ways)
			if err != nil {
				return err
			}
			best = found.Ranking[0].Course
		}

		plan, _ := b.Read(best.Plan)
		d, err := c.testPlan(ctx, best, c.saidWith(plan))
		if err != nil {
			return err
		}
		if !d.isClear() {
			c.doubted = append(c.doubted, doubt{best, d.gain})
		}
	}
	return nil
}

// testPlan teaches a plan if it is clearly better than the trainee's.
func (c *Coach) testPlan(ctx context.Context, better commander.Course, said []order.Timed) (comparison, error) {
	d, err := c.compare(ctx, c.asPlanned, c.trialOf(better.Plan, said))
	if err != nil || !d.isClear() {
		return d, err
	}

	l := d.lesson(better.Finding, 0)
	l.Matrix = &better.Plan
	l.Said = said
	c.teach(c.worded(l, better, c.run.planOrders()))
	return d, nil
}

// replan looks for a whole new plan, if the trainee's was unlikely to win and no one change has made it likely to.
func (c *Coach) replan(ctx context.Context) error {
	const likely, gamesToARun = 0.65, 5
	isMended := func(l Lesson) bool { return l.After.Wins >= likely }
	if c.run.header.Outside != nil || c.curve[0].Chance >= likely || slices.ContainsFunc(c.lessons, isMended) {
		return nil
	}
	c.report("Looking for another plan", 0.6)
	scores, err := c.asPlanned.upTo(ctx, c.Runs)
	if err != nil || figuresOf(scores).Wins >= likely {
		return err
	}

	found, err := c.search(gamesToARun * c.Runs).Run(ctx)
	if errors.Is(err, experiment.ErrNoEnemy) || errors.Is(err, experiment.ErrNoScheme) {
		return nil
	}
	if err != nil {
		return err
	}

	best := found.Ranking[0].Course
	better := c.chiefFault()
	better.Plan = best.Plan
	const afresh = "No one change was enough, so here is a new plan, by the scheme %q. %s %s"
	better.Idea = fmt.Sprintf(afresh, best.Scheme, best.Because, best.Idea)
	if better.Because == best.Because {
		better.Because = ""
	}
	instructors := slices.DeleteFunc(c.saidWith(c.replay.Plan()), func(o order.Timed) bool { return o.Action == "" })
	_, err = c.testPlan(ctx, better, instructors)
	return err
}

// chiefFault names what was most wrong with a plan that no one remedy would mend, apart from what has been taught.
func (c *Coach) chiefFault() commander.Course {
	faults := slices.DeleteFunc(c.run.faults(), func(f explain.Finding) bool { return c.hasTaught(f.Name) })
	switch {
	case len(c.doubted) > 0 && c.run.finding(c.doubted[0].Finding) != nil:
		return c.doubted[0].Course
	case len(c.doubted) > 0:
		return slices.MaxFunc(c.doubted, func(a, b doubt) int { return cmp.Compare(a.gain, b.gain) }).Course
	case len(faults) > 0:
		return commander.Course{Finding: faults[0].Name, Because: faults[0].Advice}
	}
	return commander.Course{Finding: "The plan had little chance"}
}

// praisePlan tests the plan without each of its merits, if there is room for another lesson.
func (c *Coach) praisePlan(ctx context.Context) error {
	merits, b, err := c.remedies(true)
	if err != nil || len(c.ranked()) == MostLessons {
		return err
	}
	for _, ways := range merits {
		c.report("Testing what was done well", 0.95)
		plan, _ := b.Read(ways[0].Plan)
		d, err := c.compare(ctx, c.trialOf(ways[0].Plan, c.saidWith(plan)), c.asPlanned)
		if err != nil {
			return err
		}
		if d.isClear() {
			l := d.lesson(ways[0].Finding, 0)
			l.Grade = Good
			c.teach(c.worded(l, ways[0], c.run.planOrders()))
		}
	}
	return nil
}
