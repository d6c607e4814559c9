package findings

import (
	"cmp"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/recording"
	"hotwash/internal/script/luaapi"
	"hotwash/internal/script/sandbox"
)

// The costs that a script is charged, in Lua instructions, for work that Go does on its behalf.
const (
	// eventsPerInstruction is how many events Go looks through for the cost of one instruction.
	eventsPerInstruction = 8
	// frameCost is the cost of fetching one frame from the recording.
	frameCost = 500
)

// noResults is what a Go function returns to Lua when it has pushed no results. The script then sees nil.
const noResults = 0

// study is the run as one finding's script sees it. Its methods that take a Lua state implement the methods of the
// script's run object. Their first argument is that object, and they return how many results they have pushed.
type study struct {
	*facts.Index
	recording *recording.Recording
	box       *sandbox.Box
	// template holds what the rule declares, such as its name and advice. Each finding starts as a copy of it.
	template Finding
	found    []Finding
	// consulted lists the events that a gauge has asked about, which become its evidence.
	consulted []event.ID
}

type fields = map[string]lua.LValue

func (s *study) row(f fields) *lua.LTable {
	t := s.box.L.NewTable()
	for key, value := range f {
		t.RawSetString(key, value)
	}
	return t
}

// at builds a row from some fields, to which it adds an event's id and time and a position.
func (s *study) at(e *event.Event, p geom.Vec, f fields) *lua.LTable {
	f["event"] = lua.LNumber(e.ID)
	f["t"] = lua.LNumber(e.Tick.Seconds())
	f["x"] = lua.LNumber(p.X)
	f["y"] = lua.LNumber(p.Y)
	return s.row(f)
}

func timeOf(e *event.Event) lua.LValue {
	if e == nil {
		return lua.LNil
	}
	return lua.LNumber(e.Tick.Seconds())
}

// table builds the run object that is passed to the script.
func (s *study) table() *lua.LTable {
	won := s.End != nil && s.End.Body.(*event.End).Outcome == event.Success
	run := s.row(fields{
		"start":      lua.LNumber(s.recording.Start().Seconds()),
		"duration":   lua.LNumber(s.recording.End().Seconds()),
		"won":        lua.LBool(won),
		"units":      s.units(),
		"tasks":      s.tasks(),
		"casualties": s.casualties(),
		"reports":    s.reports(),
		"orders":     s.orders(),
		"bursts":     s.bursts(),
	})
	methods := map[string]lua.LGFunction{
		"note":       s.note,
		"blocked":    s.blocked,
		"shots":      s.shots,
		"incoming":   s.incoming,
		"spacing":    s.spacing,
		"ammunition": s.ammunition,
		"clock":      clock,
		"time_of":    s.timeOfFirst,
		"share_on":   s.shareOn,
	}
	for _, m := range luaapi.ClassNamed("Run").Methods {
		run.RawSetString(m.Name, s.box.L.NewFunction(methods[m.Name]))
	}
	return run
}

func (s *study) units() *lua.LTable {
	list := s.box.L.NewTable()
	for _, u := range s.Units {
		if u.Side == event.Blue && u.IsTop() {
			list.Append(s.row(fields{
				"name":    lua.LString(u.Name),
				"echelon": lua.LString(u.Echelon),
				"size":    lua.LNumber(len(u.People)),
				"event":   lua.LNumber(u.Created.ID),
				"drones":  s.dronesOf(u),
				"out":     s.timeOut(u),
			}))
		}
	}
	return list
}

// dronesOf lists the names of those that a unit flies.
func (s *study) dronesOf(u *facts.Unit) *lua.LTable {
	names := s.box.L.NewTable()
	for _, drone := range s.Vehicles {
		if slices.Contains(u.People, s.Person(drone.Operator)) {
			names.Append(lua.LString(drone.Name))
		}
	}
	return names
}

// timeOut returns when the last of a unit was hit or gave up, or nil if any is still fit.
func (s *study) timeOut(u *facts.Unit) lua.LValue {
	var last event.Tick
	for _, p := range u.People {
		out := cmp.Or(p.Casualties[:min(1, len(p.Casualties))].Last(), p.Surrender(event.Latest))
		if out == nil {
			return lua.LNil
		}
		last = max(last, out.Tick)
	}
	return lua.LNumber(last.Seconds())
}

// tasks lists blue's ordered tasks and drills, each followed by its direct steps.
func (s *study) tasks() *lua.LTable {
	list := s.box.L.NewTable()
	for _, u := range s.Units {
		for _, root := range u.Tasks {
			if u.Side != event.Blue || root.Above != nil {
				continue
			}
			for _, t := range append([]*facts.Task{root}, root.Steps...) {
				end := t.State(event.Latest)
				f := fields{
					"name":    lua.LString(t.Name),
					"text":    lua.LString(t.Text),
					"unit":    lua.LString(u.Top().Name),
					"target":  lua.LString(root.Target),
					"step":    lua.LBool(t != root),
					"status":  lua.LString(end.Status),
					"started": timeOf(end.Started),
				}
				if end.Status.Ended() {
					f["ended"] = timeOf(end.Since)
				}
				i := slices.IndexFunc(t.Updates, func(e *event.Event) bool {
					return e.Body.(*event.TaskUpdated).InPosition
				})
				if i >= 0 {
					f["in_position"] = timeOf(t.Updates[i])
				}
				// A task with no place gets one far off the map, so that it is near nothing.
				place := geom.V(-1e6, -1e6)
				if root.At != nil {
					place = root.At.Vec
				}
				list.Append(s.at(t.Created, place, f))
			}
		}
	}
	return list
}

func (s *study) casualties() *lua.LTable {
	list := s.box.L.NewTable()
	for _, e := range s.Casualties {
		c := e.Body.(*event.Casualty)
		p := s.Person(c.Entity)
		if p.Casualties[0] != e || p.Unit == nil {
			continue
		}
		f := fields{
			"name":   lua.LString(p.Name),
			"unit":   lua.LString(p.Unit.Top().Name),
			"side":   lua.LString(p.Side),
			"killed": lua.LBool(p.Health(event.Latest) == event.Killed),
		}
		f["prisoner"] = lua.LBool(p.Surrender(e.Tick) != nil)
		i := slices.IndexFunc(p.Fate, func(e *event.Event) bool { return e.Body.Type() == "aid" })
		if i >= 0 {
			f["dressed"] = timeOf(p.Fate[i])
		}
		if cause := s.Event(e.Cause); cause != nil {
			switch b := cause.Body.(type) {
			case *event.Fire:
				f["by"] = lua.LString(s.Person(b.Shooter).Side)
				f["from_x"] = lua.LNumber(b.From.X)
				f["from_y"] = lua.LNumber(b.From.Y)
			case *event.Detonation:
				f["by"] = lua.LString(b.Side)
			}
		}
		list.Append(s.at(e, c.At.Flat(), f))
	}
	return list
}

func (s *study) reports() *lua.LTable {
	list := s.box.L.NewTable()
	for _, e := range s.Radio {
		r := e.Body.(*event.Radio)
		if r.Side == event.Blue && r.Kind == event.RadioContact && r.At != nil {
			list.Append(s.at(e, r.At.Vec, fields{"unit": lua.LString(r.From), "text": lua.LString(r.Text)}))
		}
	}
	return list
}

func (s *study) orders() *lua.LTable {
	list := s.box.L.NewTable()
	for _, e := range s.Orders {
		o := e.Body.(*event.Order)
		if o.Side == event.Blue {
			f := fields{
				"text":   lua.LString(o.Text),
				"source": lua.LString(o.Source),
				"event":  lua.LNumber(e.ID),
				"t":      timeOf(e),
			}
			if u := s.Unit(o.Unit); u != nil {
				f["unit"] = lua.LString(u.Top().Name)
			}
			list.Append(s.row(f))
		}
	}
	return list
}

func (s *study) bursts() *lua.LTable {
	list := s.box.L.NewTable()
	for _, e := range s.Detonations {
		d := e.Body.(*event.Detonation)
		civilians, prisoners := 0, 0
		for _, x := range d.Exposed {
			p := s.Person(x.Entity)
			switch {
			case p == nil:
			case p.Side == event.Civilian:
				civilians++
			case p.Side != d.Side && p.Surrender(e.Tick) != nil:
				prisoners++
			}
		}
		list.Append(s.at(e, d.At.Flat(), fields{
			"munition": lua.LString(d.Munition), "side": lua.LString(d.Side),
			"civilians": lua.LNumber(civilians), "prisoners": lua.LNumber(prisoners),
		}))
	}
	return list
}

// people returns the members of the blue unit that a method's first argument after the run names, and charges the
// script for the work.
func (s *study) people(L *lua.LState) []*facts.Person {
	var names []string
	for _, u := range s.Units {
		names = append(names, u.Name)
		if u.Side == event.Blue && text.Same(u.Name, L.CheckString(2)) {
			s.box.Spend(len(u.People))
			return u.People
		}
	}
	L.RaiseError("%v", text.Unknown("unit of blue's", L.CheckString(2), names))
	return nil
}

func tickAt(L *lua.LState, n int) event.Tick {
	return event.TickAt(geom.Clamp(float64(L.CheckNumber(n)), -1, event.Latest.Seconds()))
}

// pushNumbers pushes some results for Lua, and returns how many it pushed.
func pushNumbers(L *lua.LState, xs ...float64) int {
	for _, x := range xs {
		L.Push(lua.LNumber(x))
	}
	return len(xs)
}

func clock(L *lua.LState) int {
	L.Push(lua.LString(tickAt(L, 2).String()))
	return 1
}

// blocked gives the man-seconds for which a condition kept a unit's men from firing, and the time and event of the
// first such decision.
func (s *study) blocked(L *lua.LState) int {
	condition := L.CheckString(3)
	total := event.Tick(0)
	var first *event.Event
	for _, p := range s.people(L) {
		made := p.Decisions[event.TopicFire]
		until := s.recording.End()
		s.box.Spend(len(made) / eventsPerInstruction)
		if len(p.Casualties) > 0 {
			until = p.Casualties[0].Tick
		}
		for _, e := range slices.Backward(made) {
			d := e.Body.(*event.Decision)
			chosen, _ := d.Chosen()
			if len(chosen.Conditions) == 0 && slices.ContainsFunc(d.Options, func(o event.Option) bool {
				return slices.ContainsFunc(o.Conditions, func(c event.Check) bool {
					return c.Condition == condition && c.Fails()
				})
			}) {
				total += max(0, until-e.Tick)
				if first == nil || e.ID < first.ID {
					first = e
				}
			}
			until = min(until, e.Tick)
		}
	}
	if first == nil {
		return pushNumbers(L, 0)
	}
	return pushNumbers(L, total.Seconds(), first.Tick.Seconds(), float64(first.ID))
}

func (s *study) shots(L *lua.LState) int {
	n := 0
	from := tickAt(L, 3)
	to := tickAt(L, 4)
	for _, p := range s.people(L) {
		n += len(p.Shots.Between(from, to))
	}
	return pushNumbers(L, float64(n))
}

// incoming counts the enemy's rounds that were aimed at a unit's men between two times, or passed close to them. It
// also gives the event of the first such round.
func (s *study) incoming(L *lua.LState) int {
	const nearM = 5
	people := s.people(L)
	rounds := s.Fire.Between(tickAt(L, 3), tickAt(L, 4))
	n := 0.0
	first := 0.0
	s.box.Spend(len(rounds) / eventsPerInstruction)
	for _, e := range slices.Backward(rounds) {
		round := e.Body.(*event.Fire)
		shooter := s.Person(round.Shooter)
		if shooter == nil || shooter.Side == event.Blue {
			continue
		}
		if slices.ContainsFunc(people, func(p *facts.Person) bool {
			if round.Target != 0 {
				return round.Target == p.Entity
			}
			pose, present := s.recording.FrameAt(e.Tick / event.Second * event.Second).Pose(p.Entity)
			return present && geom.Segment{A: round.From.Flat(), B: round.To.Flat()}.Dist(pose.Flat()) < nearM
		}) {
			n, first = n+1, float64(e.ID)
		}
	}
	return pushNumbers(L, n, first)
}

// spacing gives the median distance from each of a unit's men in the open to the nearest friend, and how many they are.
func (s *study) spacing(L *lua.LState) int {
	people := s.people(L)
	frame := s.recording.FrameAt(tickAt(L, 3))
	s.box.Spend(frameCost)
	inTheOpen := func(people []*facts.Person) (poses []event.Pose) {
		for _, p := range people {
			pose, ok := frame.Pose(p.Entity)
			if ok && pose.Active() && pose.Surface == geom.Ground {
				poses = append(poses, pose)
			}
		}
		return poses
	}
	spots := inTheOpen(people)
	friends := inTheOpen(s.Side(event.Blue))
	gaps := []float64{1e6}
	for _, a := range spots {
		nearest := 1e6
		for _, b := range friends {
			if a.Entity != b.Entity {
				nearest = min(nearest, a.Flat().Dist(b.Flat()))
			}
		}
		gaps = append(gaps, nearest)
	}
	slices.Sort(gaps)
	return pushNumbers(L, gaps[len(spots)/2], float64(len(spots)))
}

// ammunition gives the share of its rounds that a unit has left for the weapon that is shortest of them, and that
// weapon's name.
func (s *study) ammunition(L *lua.LState) int {
	people := s.people(L)
	least := 1.0
	weapon := ""
	for _, p := range people {
		s.box.Spend(len(p.Shots) / 16)
	}
	for _, stock := range facts.StocksOf(people, tickAt(L, 3)) {
		if share := float64(stock.Left) / float64(max(1, stock.Issued)); share < least {
			least, weapon = share, stock.Weapon
		}
	}
	L.Push(lua.LNumber(least))
	L.Push(lua.LString(weapon))
	return 2
}

// note implements run:note, with which a script reports a finding. Its evidence must be events of the recording.
func (s *study) note(L *lua.LState) int {
	const (
		mostText     = 1000
		mostEvidence = 20
	)
	t := L.CheckTable(2)
	words, worded := t.RawGetString("text").(lua.LString)
	evidence, listed := t.RawGetString("evidence").(*lua.LTable)
	if !worded || !listed || evidence.Len() == 0 || len(words) > mostText {
		L.RaiseError("a note needs a text of at most %d bytes, and evidence, which is a list of events", mostText)
	}

	finding := s.template
	for i := 1; i <= min(evidence.Len(), mostEvidence); i++ {
		id := event.ID(lua.LVAsNumber(evidence.RawGetInt(i)))
		if s.Event(id) == nil {
			L.RaiseError("evidence %d is not an event of this recording", i)
		}
		finding.Evidence = append(finding.Evidence, id)
	}
	finding.T = s.Event(finding.Evidence[0]).Tick.Seconds()
	if at, given := t.RawGetString("t").(lua.LNumber); given {
		finding.T = float64(at)
	}
	finding.Text = string(words)
	finding.Unit = lua.LVAsString(t.RawGetString("unit"))
	finding.Cost = float64(lua.LVAsNumber(t.RawGetString("cost")))

	isOrdinary := math.Abs(finding.Cost)+math.Abs(finding.T) < 1e9 // false for NaN
	if !isOrdinary {
		L.RaiseError("a note's cost and time must be ordinary numbers")
	}
	finding.Cost = geom.Round(finding.Cost, 1)
	if len(s.found) < mostEach {
		s.found = append(s.found, finding)
	}
	return noResults
}
