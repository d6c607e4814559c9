package game

import (
	"context"
	"image"
	"maps"
	"slices"

	"hotwash/ai/commander"
	"hotwash/game/sim"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/model/scenario"
)

// Opponent is the computer as red's commander. He sits outside the simulation, as a player does: he is told what red
// knows, and what he decides is an input. A nil one does nothing.
//
// He thinks while the run goes on, and his decision takes effect a set simulated time after he began. If he is late the
// run waits, so it never depends on how fast the machine is.
type Opponent struct {
	briefing *Briefing
	plan     *order.Plan
	// hasPlanned is set once he has weighed whole plans. After that he only reacts.
	hasPlanned bool
	// notBefore is when he may next begin to think.
	notBefore event.Tick

	// reported holds the squares in which he has thought about the enemy, and lost counts his casualties by then.
	reported map[image.Point]bool
	lost     int
	// isRestless is set when he has just changed something, and so may have more to change.
	isRestless bool
	// followed holds the impulses that a novice has acted on.
	followed map[string]bool

	// thought is not nil while he is thinking, and gives nil if he finds nothing to weigh.
	thought chan *event.Estimate
	due     event.Tick
	stop    context.CancelFunc
}

const (
	// lookEvery is how often he looks for news, and restFor the least time between a decision and his next thought.
	lookEvery = 5 * event.Second
	restFor   = 40 * event.Second
	// How long he takes with a company or less. A larger fight takes longer in proportion.
	planningTakes = 60 * event.Second
	reactingTakes = 20 * event.Second
	aCompanyFight = 200
)

// Opponent returns red's commander from a time on, or nil if red only follows its plan. If that is after H-hour, he
// takes over a plan that is already under way.
func (b *Briefing) Opponent(rules *sim.Rules, from event.Tick) *Opponent {
	if !b.scenario.Opponent.Thinks() || len(rules.Roster.Of(event.Red)) == 0 {
		return nil
	}
	return &Opponent{
		briefing:   b,
		plan:       rules.Plans[event.Red],
		hasPlanned: from > planningTakes,
		notBefore:  max(from, lookEvery),
		reported:   map[image.Point]bool{},
		followed:   map[string]bool{},
	}
}

// Recall has him remember a decision that he made before he took over.
func (o *Opponent) Recall(made *event.Estimate) {
	if o != nil && len(made.Courses) > 0 {
		o.followed[made.Courses[0].Scheme] = true
	}
}

// Follow is called after each frame of a run.
func (o *Opponent) Follow(s *sim.State) {
	switch {
	case o == nil:
	case s.Ended() != nil:
		o.Stop()
	case o.thought != nil:
		if s.Now() >= o.due {
			o.decide(s)
		}
	case s.Now() >= o.notBefore && s.Now()%lookEvery == 0:
		o.look(s.Outlook(event.Red))
	}
}

// Stop ends any thought that he has begun.
func (o *Opponent) Stop() {
	if o != nil && o.stop != nil {
		o.stop()
	}
}

func (o *Opponent) decide(s *sim.State) {
	estimate := <-o.thought
	o.thought = nil
	o.Stop()
	o.isRestless = estimate != nil && estimate.Changes()
	if estimate != nil {
		o.notBefore = s.Now() + restFor
		o.Recall(estimate)
		s.Schedule(sim.Timed{Input: sim.Estimate(*estimate)})
	}
}

// look starts him thinking, if he has a plan to make or has had news.
func (o *Opponent) look(outlook sim.Outlook) {
	book, takes := commander.Reactions, reactingTakes
	switch {
	case o.awaitsHisHour(outlook):
		return
	case !o.hasPlanned:
		book, takes = commander.Schemes, planningTakes
		o.hasPlanned = true
	case !o.takeNews(outlook) && !o.isRestless:
		return
	}
	if o.briefing.scenario.Opponent == scenario.Novice {
		book, takes = commander.Impulses, lookEvery
	}

	pictured := o.briefing.Imagine(o.plan, outlook, nil)
	o.due = outlook.Now + takes*event.Tick(1+pictured.People()/aCompanyFight)
	ctx, stop := context.WithCancel(context.Background())
	o.stop = stop
	o.thought = make(chan *event.Estimate, 1)
	go func(thought chan<- *event.Estimate, followed map[string]bool) {
		thought <- o.estimate(outlook.Now, pictured, weigh(ctx, pictured, book, followed))
	}(o.thought, maps.Clone(o.followed))
}

// awaitsHisHour reports whether his plan has him keep still until a set time that is some way off. A mission's order
// may have told blue of that time, so he keeps to it.
func (o *Opponent) awaitsHisHour(outlook sim.Outlook) bool {
	if o.hasPlanned || len(outlook.Rest.Phases) < 2 {
		return false
	}
	rest, _ := o.plan.Vocabulary.Read(outlook.Rest)
	for _, cell := range rest.Phases[0].Orders {
		for _, command := range cell.Commands {
			if !slices.Contains([]string{"hold", "wait", "plan target"}, command.Task) {
				return false
			}
		}
	}
	starts := rest.Phases[1].Starts
	return len(starts) == 1 && starts[0].Timed() && starts[0].At > planningTakes+lookEvery
}

// takeNews reports whether the enemy has been reported somewhere new, or he has lost many more, since he last thought.
func (o *Opponent) takeNews(outlook sim.Outlook) (isNews bool) {
	const squareM, oneIn = 150, 4
	for _, group := range gather(outlook) {
		square := image.Pt(int(group[0].Pos.X/squareM), int(group[0].Pos.Y/squareM))
		isNews = isNews || !o.reported[square]
		o.reported[square] = true
	}

	lost := 0
	for _, m := range outlook.Members {
		if !m.Fit() && !m.Absent {
			lost++
		}
	}
	if isNews || lost-o.lost > len(outlook.Members)/oneIn {
		o.lost = lost
		return true
	}
	return false
}

// budgets gives about how many games he plays for one thought. In a fight that is larger than a company's he plays down
// to half as many.
var budgets = map[commander.Book]int{commander.Schemes: 27, commander.Reactions: 12}

// weigh ranks what a book proposes, with the chosen course first. It is nil if there is nothing to weigh, or he was
// stopped. The built-in books are tested never to fail.
func weigh(ctx context.Context, pictured *Imagined, book commander.Book, followed map[string]bool) []commander.Tried {
	const gamesToACourse = 3
	// A plan that he was given, and that wins so often, is left alone.
	const gamesOfThePlan, goodEnough = 4, 1
	courses, err := pictured.Courses(book, nil)
	if book == commander.Impulses {
		courses = slices.DeleteFunc(courses, func(c commander.Course) bool { return followed[c.Scheme] })
	}
	switch {
	case err != nil || len(courses) == 0:
		return nil
	case book == commander.Impulses:
		return []commander.Tried{{Course: courses[0]}}
	}

	if book == commander.Schemes {
		outcomes, err := pictured.Play(ctx, []commander.Course{commander.CarryOn}, 0, gamesOfThePlan)
		if given := (commander.Tried{Course: commander.CarryOn, Outcomes: outcomes[0]}); err == nil &&
			given.Wins() >= goodEnough {
			return []commander.Tried{given}
		}
	}

	games := budgets[book]
	games = max(games/2, games*aCompanyFight/max(aCompanyFight, pictured.People()))
	courses = commander.FirstOfEach(courses, games/gamesToACourse)
	ranking, _ := commander.Challenge(ctx, courses, min(games, 2*gamesToACourse*len(courses)), pictured.Play)
	return ranking
}

func (o *Opponent) estimate(since event.Tick, pictured *Imagined, ranking []commander.Tried) *event.Estimate {
	if ranking == nil {
		return nil
	}
	e := &event.Estimate{
		Side:      event.Red,
		Commander: string(o.briefing.scenario.Opponent),
		Since:     since.Seconds(),
		Believed:  pictured.Believed,
		Orders:    ranking[0].Orders,
	}
	if ranking[0].Plan.Phases != nil {
		e.Plan = ranking[0].Plan.Cells()
	}
	for _, t := range ranking {
		e.Courses = append(e.Courses, event.Weighed{
			Scheme:    t.Scheme,
			Idea:      t.Idea,
			Because:   t.Because,
			Games:     len(t.Outcomes),
			Wins:      geom.Round(t.Wins(), 2),
			Lost:      geom.Round(t.Casualties(), 1),
			Inflicted: geom.Round(t.Inflicted(), 1),
		})
	}
	return e
}
