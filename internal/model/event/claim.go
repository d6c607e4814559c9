package event

// Claim is what a report on the radio asserts. Each part that is set can be checked against the rest of the recording.
type Claim struct {
	// Task and Stage say how a task stands.
	Task  TaskID `json:"task,omitempty"`
	Stage Stage  `json:"stage,omitempty"`
	// Because holds the measurements that are given as the reason.
	Because []Check `json:"because,omitempty"`

	// Fit is how many can act, Of all the unit's people.
	Fit int `json:"fit,omitempty"`
	Of  int `json:"of,omitempty"`
	// Casualties are those of its people who have just been hit, and Mishap what has stopped a vehicle.
	Casualties []EntityID `json:"casualties,omitempty"`
	Mishap     Mishap     `json:"mishap,omitempty"`
	// Ammunition gives the state of each weapon that is named.
	Ammunition map[string]AmmoState `json:"ammunition,omitempty"`

	// Enemies is how many have been seen together, and Prisoners how many have just given up.
	Enemies   int `json:"enemies,omitempty"`
	Prisoners int `json:"prisoners,omitempty"`

	// Sitrep is set for a situation report, and AsksForSitrep for higher headquarters' request for one.
	Sitrep        bool `json:"sitrep,omitempty"`
	AsksForSitrep bool `json:"asks_for_sitrep,omitempty"`
	// Assigns names an objective that higher headquarters adds to the mission, and Cancels one that it takes away.
	Assigns string `json:"assigns,omitempty"`
	Cancels string `json:"cancels,omitempty"`
}

// Stage is how far a unit says that it has got with a task.
type Stage string

// The stages. A unit that is not ready is at its posts, but cannot do the job from them.
const (
	StageAccepted   Stage = "accepted"
	StageWaiting    Stage = "waiting"
	StageNotReady   Stage = "not_ready"
	StageInPosition Stage = "in_position"
	StageFinished   Stage = "finished"
	StageNotNeeded  Stage = "not_needed"
	StageGivenUp    Stage = "given_up"
)

// Final reports whether there is nothing more to say of a task after a stage.
func (s Stage) Final() bool {
	return s == StageFinished || s == StageNotNeeded || s == StageGivenUp
}

// News is what a message is about, more finely than its kind says. A hint can wait for one.
type News string

// The sorts of news that are not simply a kind of message.
const (
	NewsSitrep     News = "sitrep"
	NewsInPosition News = "in_position"
	NewsFinished   News = "finished"
	NewsHeldUp     News = "held_up"
)

// AllNews lists the sorts of news, in the manual's order.
var AllNews = []News{
	News(RadioOrder), News(RadioReadBack), News(RadioUnable), News(RadioContact), News(RadioCasualty),
	NewsSitrep, NewsInPosition, NewsFinished, NewsHeldUp, News(RadioStatus), News(RadioMessage),
}

// News returns what the message is about.
func (r *Radio) News() News {
	switch {
	case r.Kind != RadioStatus || r.Claim == nil:
		return News(r.Kind)
	case r.Claim.Sitrep:
		return NewsSitrep
	case r.Claim.Stage == StageInPosition:
		return NewsInPosition
	case r.Claim.Stage == StageFinished:
		return NewsFinished
	case r.Claim.Stage == StageWaiting:
		return NewsHeldUp
	}
	return News(r.Kind)
}
