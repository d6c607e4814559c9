package event

// Audience says which side's commander learns of an event while the exercise runs. One field of the first five is
// set. With none, the event is kept from both sides.
type Audience struct {
	Everyone bool
	Side     Side
	// An event about an entity, a unit or a task is for the side that it belongs to.
	Entity EntityID
	Unit   UnitID
	Task   TaskID
	// Reasoning is set for what that side is told only if the mission allows questions.
	Reasoning bool
}

var (
	everyone = Audience{Everyone: true}
	nobody   = Audience{}
)

// AudienceOf returns who learns of an event.
func AudienceOf(body Body) Audience { return body.audience() }

func (*Mission) audience() Audience    { return everyone }
func (*End) audience() Audience        { return everyone }
func (*Detonation) audience() Audience { return everyone }
func (*Flag) audience() Audience       { return everyone }
func (*Sea) audience() Audience        { return everyone }
func (*Weather) audience() Audience    { return everyone }

func (*Objective) audience() Audience       { return Audience{Side: Blue} }
func (*Mark) audience() Audience            { return Audience{Side: Blue} }
func (b *Order) audience() Audience         { return Audience{Side: b.Side} }
func (b *Phase) audience() Audience         { return Audience{Side: b.Side} }
func (b *Radio) audience() Audience         { return Audience{Side: b.Side} }
func (b *RoomEntered) audience() Audience   { return Audience{Side: b.Side} }
func (b *EntityCreated) audience() Audience { return Audience{Side: b.Side} }
func (b *UnitCreated) audience() Audience   { return Audience{Side: b.Side} }

func (b *Fire) audience() Audience       { return Audience{Entity: b.Shooter} }
func (b *Casualty) audience() Audience   { return Audience{Entity: b.Entity} }
func (b *Damage) audience() Audience     { return Audience{Entity: b.Entity} }
func (b *Mount) audience() Audience      { return Audience{Entity: b.Entity} }
func (b *Dismount) audience() Audience   { return Audience{Entity: b.Entity} }
func (b *Launch) audience() Audience     { return Audience{Entity: b.Entity} }
func (b *Ammunition) audience() Audience { return Audience{Entity: b.Entity} }
func (b *Aid) audience() Audience        { return Audience{Entity: b.Entity} }
func (b *Surrender) audience() Audience  { return Audience{Entity: b.Entity} }
func (b *Takeover) audience() Audience   { return Audience{Entity: b.Entity} }
func (b *Escort) audience() Audience     { return Audience{Entity: b.Entity} }
func (b *Recovery) audience() Audience   { return Audience{Entity: b.Entity} }
func (b *Transfer) audience() Audience   { return Audience{Entity: b.Entity} }

func (b *UnitUpdated) audience() Audience { return Audience{Unit: b.Unit} }
func (b *TaskCreated) audience() Audience { return Audience{Unit: b.Unit} }
func (b *TaskUpdated) audience() Audience { return Audience{Task: b.Task} }
func (b *Route) audience() Audience       { return Audience{Task: b.Task} }

func (b *Contact) audience() Audience { return Audience{Side: b.Side, Reasoning: true} }
func (b *Report) audience() Audience  { return Audience{Side: b.Side, Reasoning: true} }

func (b *Decision) audience() Audience {
	if b.Entity != 0 {
		return Audience{Entity: b.Entity, Reasoning: true}
	}
	return Audience{Unit: b.Unit, Reasoning: true}
}

// A door is seen only by someone who looks at it. The rest is the umpire's business.
func (*Door) audience() Audience     { return nobody }
func (*Trigger) audience() Audience  { return nobody }
func (*Dice) audience() Audience     { return nobody }
func (*Jam) audience() Audience      { return nobody }
func (*Bookmark) audience() Audience { return nobody }
func (*Outside) audience() Audience  { return nobody }
func (*Foreign) audience() Audience  { return nobody }
