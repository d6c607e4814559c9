package desk

import (
	"fmt"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// Concern is a sort of alert. Its value is the alert's heading.
type Concern string

// The concerns.
const (
	Refused    Concern = "Unable"
	NewContact Concern = "Contact"
	Stalled    Concern = "Stalled"
	Losses     Concern = "Losses"
	Decision   Concern = "Decision point"
	FromHigher Concern = "From higher"
)

// Alert is something that the commander must not miss.
type Alert struct {
	Concern Concern
	Tick    event.Tick
	// Unit is the one that it is about, or nil. At is where to look, or nil.
	Unit *facts.Unit
	At   *geom.Vec
	Text string
	// Answer is an order that would deal with it, or "".
	Answer string
}

// Watch raises alerts from what a side is told.
type Watch struct {
	// Unseen holds those that the commander has not dismissed, the oldest first.
	Unseen []Alert
	// Ground is the map with the decision points.
	Ground *terrain.Map

	told     *facts.Index
	progress *Progress
	heard    int
	// contacts lists where the enemy has been alerted to, and decided the decision points and go codes that have.
	contacts []geom.Vec
	decided  map[string]bool
	advances map[*facts.Unit]*advance
	// quartersLost gives how many quarters of each unit have been said to be down.
	quartersLost map[*facts.Unit]int
}

// advance is how a unit is getting on with a task.
type advance struct {
	task *facts.Task
	// at is where it was when it last gained ground, which was since.
	at    geom.Vec
	since event.Tick
	// isAlerted is set once it has been said to have stalled there.
	isAlerted bool
}

// NewWatch returns one that has raised nothing yet.
func NewWatch(told *facts.Index, ground *terrain.Map, progress *Progress) *Watch {
	return &Watch{
		told:         told,
		Ground:       ground,
		progress:     progress,
		decided:      map[string]bool{},
		advances:     map[*facts.Unit]*advance{},
		quartersLost: map[*facts.Unit]int{},
	}
}

// Update looks over the latest frame and the messages that have come with it. It reports whether it raised an alert.
func (w *Watch) Update(frame *event.Frame) bool {
	before := len(w.Unseen)
	for _, e := range w.told.Radio[w.heard:] {
		w.hear(e.Tick, e.Body.(*event.Radio))
	}
	w.heard = len(w.told.Radio)

	for _, u := range w.told.Units {
		if u.IsTop() || u.State(frame.Tick).Detached {
			w.watchAdvance(u, frame)
			w.watchLosses(u, frame.Tick)
		}
	}
	w.watchDecisionPoints(frame)
	if code := w.progress.AwaitedCode(frame.Tick); code != "" && !w.decided["go "+code] {
		w.decided["go "+code] = true
		words := "Everyone is ready, and the next phase waits for " + code + "."
		w.Unseen = append(w.Unseen, Alert{Concern: Decision, Tick: frame.Tick, Text: words, Answer: "go " + code})
	}
	return len(w.Unseen) > before
}

// MostPressing returns the index of the alert to show, which is the latest of the most urgent. It is -1 if there is
// none.
func (w *Watch) MostPressing() int {
	most := -1
	for i, a := range w.Unseen {
		if most < 0 || a.urgency() >= w.Unseen[most].urgency() {
			most = i
		}
	}
	return most
}

// urgency puts first an alert that wants an answer, and last a mere contact.
func (a Alert) urgency() int {
	switch {
	case a.Answer != "":
		return 2
	case a.Concern != NewContact:
		return 1
	}
	return 0
}

// Dismiss takes the i-th alert off the list.
func (w *Watch) Dismiss(i int) { w.Unseen = slices.Delete(w.Unseen, i, i+1) }

// Concerning returns the latest unseen alert about a unit or any part of it, or nil.
func (w *Watch) Concerning(u *facts.Unit) *Alert {
	for i, a := range slices.Backward(w.Unseen) {
		if a.Unit != nil && (a.Unit == u || a.Unit.Top() == u) {
			return &w.Unseen[i]
		}
	}
	return nil
}

func (w *Watch) hear(at event.Tick, m *event.Radio) {
	alert := Alert{Tick: at, Unit: w.told.Unit(m.Unit), Text: m.Text}
	if m.At != nil {
		alert.At = &m.At.Vec
	}

	switch {
	case m.Kind == event.RadioUnable:
		alert.Concern = Refused
	case m.Kind == event.RadioMessage:
		alert.Concern = FromHigher
		alert.Text = m.From + ": " + m.Text
		if m.Claim != nil && m.Claim.AsksForSitrep {
			alert.Answer = "send sitrep"
		}
	case isSighting(m) && w.isNewEnemy(m.At.Vec):
		alert.Concern = NewContact
		w.contacts = append(w.contacts, m.At.Vec)
	default:
		return
	}
	w.Unseen = append(w.Unseen, alert)
}

func (w *Watch) isNewEnemy(at geom.Vec) bool {
	const sameM = 200.0
	return !slices.ContainsFunc(w.contacts, func(known geom.Vec) bool { return known.Within(at, sameM) })
}

// watchAdvance alerts to a unit that has somewhere to get to, is under fire, and has long gained no ground.
func (w *Watch) watchAdvance(u *facts.Unit, frame *event.Frame) {
	const (
		gainsM   = 15.0
		patience = 90 * event.Second
	)
	task := u.Duty(frame.Tick)
	at, isOnMap := facts.Subject{Unit: u}.Centre(frame)
	if task == nil || !isOnMap {
		return
	}

	state := task.State(frame.Tick)
	isGoing := state.Status == event.Active && !state.InPosition && task.At != nil
	last := w.advances[u]
	if last == nil || last.task != task || !isGoing || !last.at.Within(at, gainsM) {
		w.advances[u] = &advance{task: task, at: at, since: frame.Tick}
		return
	}

	held := frame.Tick - last.since
	if held >= patience && !last.isAlerted && isUnderFire(u, frame) {
		last.isAlerted = true
		words := fmt.Sprintf("Under fire while %s, and no ground gained for %s.", task.Doing, held.Span())
		w.Unseen = append(w.Unseen, Alert{Concern: Stalled, Tick: frame.Tick, Unit: u, At: &at, Text: words})
	}
}

// watchLosses alerts each time that another quarter of a unit on foot is known to be down.
func (w *Watch) watchLosses(u *facts.Unit, now event.Tick) {
	strength := facts.StrengthOf(u.People, now)
	if u.Echelon == event.Vehicle || strength.Total == 0 {
		return
	}
	down := strength.Total - strength.Fit()
	if quarters := 4 * down / strength.Total; quarters > w.quartersLost[u] {
		w.quartersLost[u] = quarters
		words := fmt.Sprintf("%d of its %d are out of the fight.", down, strength.Total)
		w.Unseen = append(w.Unseen, Alert{Concern: Losses, Tick: now, Unit: u, Text: words})
	}
}

func isUnderFire(u *facts.Unit, frame *event.Frame) bool {
	const shakenTenths = 3
	return slices.ContainsFunc(u.People, func(p *facts.Person) bool {
		pose, _ := frame.Pose(p.Entity)
		return pose.Health == event.Fit && pose.Suppression >= shakenTenths
	})
}

// watchDecisionPoints alerts once to each, when a friend or a reported enemy first comes to it.
func (w *Watch) watchDecisionPoints(frame *event.Frame) {
	const nearM = 30.0
	for _, point := range w.Ground.Places() {
		if point.Graphic != terrain.DecisionPoint || w.decided[point.Name] {
			continue
		}

		friend := slices.IndexFunc(frame.Poses, func(p event.Pose) bool {
			return p.Flat().Within(point.At.Vec, nearM) && !w.told.Person(p.Entity).IsDrone()
		})
		hasEnemy := slices.ContainsFunc(frame.Blips, func(b event.Blip) bool {
			return b.Kind == event.BlipEnemy && b.Flat().Within(point.At.Vec, nearM)
		})
		alert := Alert{Concern: Decision, Tick: frame.Tick, At: &point.At.Vec}
		switch {
		case hasEnemy:
			alert.Text = "The enemy is reported at " + point.Name + "."
		case friend >= 0:
			alert.Unit = w.told.Person(frame.Poses[friend].Entity).Unit.Top()
			alert.Text = "We have reached " + point.Name + "."
		default:
			continue
		}
		w.decided[point.Name] = true
		w.Unseen = append(w.Unseen, alert)
	}
}
