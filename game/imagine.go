package game

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"hotwash/ai/commander"
	"hotwash/ai/knowledge"
	"hotwash/game/sim"
	"hotwash/internal/base/parallel"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
)

// Imagined is the rest of a fight, as one side's commander pictures it. It is a mission of its own, in which he is
// blue. It is made only from his papers and his Outlook, so no game of it can give the truth away.
type Imagined struct {
	Problem  *commander.Problem
	Believed []event.Belief

	briefing *Briefing
	// rest is the plan that he carries on with.
	rest *order.Plan
}

// How far ahead a commander looks, when the sides have met and before.
const (
	fightLasts    = 7 * event.Minute
	approachLasts = 9 * event.Minute
)

// imaginedSeeds is where the seeds of imagined games begin. They are the same whatever the run's own.
const imaginedSeeds = 5_000_000

// seenBy returns the briefing that a side's commander has, with that side called blue, and no enemy yet.
func (b *Briefing) seenBy(side event.Side) *Briefing {
	seen := *b
	seen.scenario = b.scenario.SeenBy(side)
	seen.finder = nil
	if side == event.Red && seen.scenario.Suspected == nil {
		seen.scenario.Suspected = guessAtBlue(seen.scenario, b.redPlan)
	}
	return &seen
}

// rehearse gives a briefing from seenBy the enemy that it suspects.
func (b *Briefing) rehearse() {
	b.setup.rehearse(b.scenario)
	b.learnVocabularies()
	b.redPlan, _ = b.vocabulary[event.Red].Read(b.scenario.RedPlan) // an enemy with no order stays where he is
}

// Imagine pictures the rest of a fight. The plan is the one that the side began with. If objectives is not nil, it
// holds those that count now.
func (b *Briefing) Imagine(plan *order.Plan, o sim.Outlook, objectives []scenario.Objective) *Imagined {
	mind := b.seenBy(o.Side)
	s := mind.scenario
	bodies := believe(s, o)
	if objectives != nil {
		s.Objectives = objectives
	}
	mind.moveOnTo(o, bodies)
	mind.rehearse()
	s.AssumeTheWorst()

	im := &Imagined{briefing: mind}
	im.rest, _ = mind.Read(organisedAs(plan, o.Rest)) // a cell that names what is gone is left out
	im.Problem = mind.problemAt(im.rest, &o)
	for i, enemy := range bodies {
		im.Problem.Enemy[i].Reported = enemy.reported
		at := event.Location{Vec3: s.Map.EyeAt(im.Problem.Enemy[i].Place.At, 0).Round()}
		belief := event.Belief{At: at, Size: enemy.Size, Type: enemy.Type, Reported: enemy.reported}
		im.Believed = append(im.Believed, belief)
	}
	return im
}

// moveOnTo makes a briefing from seenBy begin at a later moment.
func (b *Briefing) moveOnTo(o sim.Outlook, enemy []body) {
	s := b.scenario
	s.Suspected = nil
	for _, next := range enemy {
		if _, err := next.On(s.Map); err != nil {
			next.Location = scenario.Location{At: s.Map.Bounds().Centre()}
		}
		s.Suspected = append(s.Suspected, next.Suspect)
	}

	s.Objectives = slices.DeleteFunc(s.ObjectivesAfter(nil), func(goal scenario.Objective) bool {
		isThere := func(suspect scenario.Suspect) bool {
			return b.placeOf(goal.Place).Dist(b.placeOf(suspect.Location).At.Vec) == 0
		}
		isTaken := goal.Goal == scenario.Cleared && occupies(o, b.placeOf(goal.Place))
		return isTaken && !slices.ContainsFunc(s.Suspected, isThere) || goal.IsLimit() && goal.Goal != scenario.Holds
	})
	for i := range s.Objectives {
		s.Objectives[i].After = ""
	}
	lasts := fightLasts
	isToClear := func(goal scenario.Objective) bool { return goal.Goal == scenario.Cleared }
	isAttack := slices.ContainsFunc(s.Objectives, isToClear)
	if isAttack || !slices.ContainsFunc(enemy, func(next body) bool { return next.reported }) {
		lasts += approachLasts
	}
	s.Start = s.Start.Add(o.Now.Duration())
	s.TimeLimit = min(lasts, s.TimeLimit-o.Now)

	s.Standing = standingOf(o)
	own := s.Sides[event.Blue]
	own.Batteries = withRoundsLeft(own.Batteries, o.Guns)
	s.Sides[event.Blue] = own
	for i := range s.Forces {
		s.Forces[i].Late = false
		if !slices.ContainsFunc(o.Members, func(m knowledge.Member) bool { return m.Carrier != 0 }) {
			s.Forces[i].Aboard = ""
		}
	}
}

func standingOf(o sim.Outlook) *scenario.Standing {
	standing := &scenario.Standing{Barriers: o.Barriers}
	for _, m := range o.Members {
		standing.Members = append(standing.Members, scenario.Footing{
			Out:   !m.Fit(),
			At:    m.Pos,
			Ammo:  m.Ammo,
			Kit:   m.Kit,
			DugIn: m.DugIn && m.Hole.Within(m.Pos.Vec, 1),
		})
	}
	return standing
}

func withRoundsLeft(batteries []scenario.Battery, guns []knowledge.Guns) []scenario.Battery {
	batteries = slices.Clone(batteries)
	for i := range batteries {
		for _, g := range guns {
			if g.Name == batteries[i].Name {
				batteries[i].Rounds = g.Stock[catalog.Bomb]
				batteries[i].Smoke = g.Stock[catalog.SmokeBomb]
				batteries[i].Flares = g.Stock[catalog.Flare]
			}
		}
	}
	return batteries
}

// organisedAs gives a matrix the graphics of a plan, and the units that it makes of others.
func organisedAs(plan *order.Plan, m order.Matrix) order.Matrix {
	m = m.Clone()
	m.Graphics = plan.Matrix.Graphics
	var rows []order.Row
	for _, formed := range plan.Formed { // in the same order, which numbers their people
		row := order.Row{Unit: formed.Name, Cells: make([]string, len(m.Phases))}
		if i := slices.IndexFunc(m.Rows, func(r order.Row) bool { return r.Unit == formed.Name }); i >= 0 {
			row = m.Rows[i]
			m.Rows = slices.Delete(m.Rows, i, i+1)
		}
		row.MadeOf = strings.Join(formed.Parts, " + ")
		rows = append(rows, row)
	}
	m.Rows = append(rows, m.Rows...)
	return m
}

// Courses returns what a book proposes, less any course with an order that cannot be read.
func (im *Imagined) Courses(book commander.Book, more []scenario.Source) ([]commander.Course, error) {
	courses, err := commander.Courses(im.Problem, book, more)
	return slices.DeleteFunc(courses, func(c commander.Course) bool {
		_, _, isRead := im.read(c)
		return !isRead
	}), err
}

// read returns the plan that a course follows, and the orders that interrupt it.
func (im *Imagined) read(c commander.Course) (plan *order.Plan, orders []sim.Input, isRead bool) {
	plan = im.rest
	if c.Plan.Phases != nil {
		var problems order.Problems
		plan, problems = im.briefing.Read(organisedAs(im.rest, c.Plan))
		if problems != nil {
			return nil, nil, false
		}
	}
	for _, frago := range c.Orders {
		addressed, err := plan.Vocabulary.Address(frago.Unit, frago.Text)
		if err != nil {
			return nil, nil, false
		}
		orders = append(orders, sim.Order{Side: event.Blue, Addressed: addressed, Source: event.FromFrago})
	}
	return plan, orders, true
}

// People counts those on both sides, which is what a game costs.
func (im *Imagined) People() (count int) {
	for _, f := range im.briefing.scenario.Forces {
		count += max(1, im.briefing.scenario.People(f))
	}
	return count
}

// Play is a commander.Umpire. It plays on all of this machine's cores.
func (im *Imagined) Play(
	ctx context.Context,
	courses []commander.Course,
	skipped, games int,
) ([][]commander.Outcome, error) {
	playing, ctx := errgroup.WithContext(ctx)
	playing.SetLimit(parallel.Cores(ctx))
	outcomes := make([][]commander.Outcome, len(courses))
	for i, c := range courses {
		plan, orders, _ := im.read(c) // as Courses has
		rules := im.briefing.Rules(plan, nil)
		outcomes[i] = make([]commander.Outcome, games)
		for game := range games {
			seeded := *rules
			seeded.Seed = int64(imaginedSeeds + skipped + game)
			playing.Go(func() (err error) {
				outcomes[i][game], err = playImagined(ctx, &seeded, orders)
				return err
			})
		}
	}
	return outcomes, playing.Wait()
}

func playImagined(ctx context.Context, rules *sim.Rules, orders []sim.Input) (commander.Outcome, error) {
	worker, err := rules.NewWorker()
	if err != nil {
		return commander.Outcome{}, err
	}
	state := rules.Start()
	state.Unattended = true
	for _, o := range orders {
		state.Schedule(sim.Timed{Input: o})
	}

	score, err := PlayOut(ctx, worker, state, nil, nil)
	return commander.Outcome{
		Won:        score.Won(),
		Casualties: score.Casualties[event.Blue],
		Inflicted:  score.Casualties[event.Red],
	}, err
}
