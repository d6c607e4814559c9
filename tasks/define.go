package tasks

import (
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"hotwash/ai/doctrine"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/script/sandbox"
)

// binding is one Lua state with the task API in it, and the library that its files define.
type binding struct {
	box     *sandbox.Box
	library *doctrine.Library
	// functions holds the library's, by number from 1.
	functions []function
	// links resolves names once every file has had its chance to define them.
	links []func() error
	call
}

func newBinding() *binding {
	b := &binding{box: sandbox.New(0), library: &doctrine.Library{}}
	for _, maker := range []struct {
		name  string
		build func(sandbox.Fields) lua.LValue
	}{
		{"condition", b.condition}, {"task", b.task}, {"method", b.method}, {"need", b.need}, {"drill", b.drill},
	} {
		b.box.L.SetGlobal(maker.name, b.box.Maker(maker.name, maker.build))
	}
	b.box.L.SetGlobal("step", b.box.L.NewFunction(b.step))
	b.openObjects()
	b.registerPrimitives()
	return b
}

func (b *binding) link() []error {
	var faults []error
	for _, link := range b.links {
		faults = append(faults, link())
	}
	b.links = nil
	return faults
}

func (b *binding) mustBeLoading(f sandbox.Fields) {
	f.Named()
	if b.calling {
		f.Fail("it must be defined when the file loads, not while a task runs")
	}
}

// define adds an item to a list, or overwrites the one with its name so that what refers to that follows.
func define[T any](list *[]*T, item *T, same func(*T) bool) *T {
	if i := slices.IndexFunc(*list, same); i >= 0 {
		*(*list)[i] = *item
		return (*list)[i]
	}
	*list = append(*list, item)
	return item
}

func (b *binding) condition(f sandbox.Fields) lua.LValue {
	const largest = 1e9
	b.mustBeLoading(f)
	f.Need("measure")
	if f.Has("at_least") && f.Has("at_most") {
		f.Fail("give at_least or at_most, not both")
	}

	c := &doctrine.Condition{
		Name:      f.Name,
		Test:      event.AtLeast,
		Threshold: f.Number("at_least", 1, -largest, largest),
		Term: event.Term{
			Says:    f.Text("says"),
			Fails:   f.Text("fails"),
			ShownAs: f.Text("shown_as"),
			Because: f.Text("because"),
			Source:  f.Origin(),
		},
	}
	if f.Has("at_most") {
		c.Test = event.AtMost
		c.Threshold = f.Number("at_most", 0, -largest, largest)
	}
	if c.ShownAs == "" && (f.Has("at_least") || f.Has("at_most")) {
		c.ShownAs = "{value}"
	}
	checkSlots(f, "says", "unit", "target")
	checkSlots(f, "fails", "unit", "target")
	checkSlots(f, "shown_as", "value", "percent", "metres", "degrees", "time")
	c.Measure = b.number(f, "measure")

	define(&b.library.Conditions, c, func(old *doctrine.Condition) bool { return text.Same(old.Name, c.Name) })
	return lua.LNil
}

var slotName = regexp.MustCompile(`\{([^{}]*)\}`)

// checkSlots refuses wording with a slot that would never be filled.
func checkSlots(f sandbox.Fields, key string, valid ...string) {
	for _, m := range slotName.FindAllStringSubmatch(f.Text(key), -1) {
		if !slices.Contains(valid, m[1]) {
			f.Field(key).Check(text.Unknown("slot", m[1], valid))
		}
	}
}

// conditionLater finds a condition by name once all files are loaded.
func (b *binding) conditionLater(at sandbox.Fields, name string, use func(*doctrine.Condition)) {
	b.links = append(b.links, func() error {
		var names []string
		for _, c := range b.library.Conditions {
			names = append(names, c.Name)
			if text.Same(c.Name, name) {
				use(c)
				return nil
			}
		}
		return at.Where.Errorf("%s: %v", at.What, text.Unknown("condition", name, names))
	})
}

func (b *binding) conditionsLater(f sandbox.Fields, key string, into *[]*doctrine.Condition) {
	for _, name := range f.Sub(key).Texts() {
		b.conditionLater(f.Field(key), name, func(c *doctrine.Condition) { *into = append(*into, c) })
	}
}

func (b *binding) task(f sandbox.Fields) lua.LValue {
	return b.defineTask(f, nil)
}

// drill defines a task that a unit takes up of its own accord.
func (b *binding) drill(f sandbox.Fields) lua.LValue {
	const usuallyEvery = 30 * event.Second
	f.Need("during", "when")
	d := &doctrine.Drill{Every: f.Time("every", usuallyEvery), Replaces: f.Flag("replaces"), Report: f.Text("report")}
	b.conditionsLater(f, "when", &d.When)
	for _, name := range f.Sub("during").Texts() {
		if name == doctrine.Idle || name == doctrine.AnyTask {
			d.During = append(d.During, name)
		} else {
			b.taskLater(f.Field("during"), name, func(t *doctrine.Task) { d.During = append(d.During, t.Name) })
		}
	}
	return b.defineTask(f, d)
}

// taskLater finds a task by name once all files are loaded.
func (b *binding) taskLater(at sandbox.Fields, name string, use func(*doctrine.Task)) {
	b.links = append(b.links, func() error {
		t, err := b.library.Find(name)
		if err != nil {
			return at.Where.Errorf("%s: %v", at.What, err)
		}
		use(t)
		return nil
	})
}

func (b *binding) defineTask(f sandbox.Fields, drill *doctrine.Drill) lua.LValue {
	b.mustBeLoading(f)
	t := &doctrine.Task{
		Name:      strings.TrimLeft(f.Name, ":"),
		Source:    f.Origin(),
		Endless:   f.Flag("endless"),
		Reactive:  f.Flag("reactive"),
		Mounted:   f.Flag("mounted") || f.Flag("dismounts"),
		Dismounts: f.Flag("dismounts"),
		Drill:     drill,
		InPlace:   f.Flag("in_place"),
		Fires:     f.Flag("fires"),
	}
	t.Methods = sandbox.Items[*doctrine.Method](f, "a method")
	if len(t.Methods) == 0 {
		f.Fail("it has no method")
	}
	echelons := []string{string(event.Platoon), string(event.Squad), string(event.Team), string(event.Vehicle)}
	for _, unit := range f.Sub("units").Texts() {
		if !slices.Contains(echelons, unit) {
			f.Field("units").Check(text.Unknown("kind of unit", unit, echelons))
		}
		t.Units = append(t.Units, event.Echelon(unit))
	}
	b.word(t, f)
	b.linkTask(t, f)
	b.links = append(b.links, func() error { // last, so that it copies a finished task
		define(&b.library.Tasks, t, func(old *doctrine.Task) bool { return old.Name == t.Name })
		return nil
	})
	define(&b.library.Tasks, &doctrine.Task{Name: t.Name}, func(old *doctrine.Task) bool { return old.Name == t.Name })
	return lua.LNil
}

// word gives a task its phrase and its wording. Without `says` it is worded by its phrase or its name.
func (b *binding) word(t *doctrine.Task, f sandbox.Fields) {
	t.Says = t.Name
	for _, kind := range []string{" building", " floor", " room", " area"} {
		if verb, found := strings.CutSuffix(t.Name, kind); found {
			t.Says = verb + " {target}"
		}
	}
	if f.Has("phrase") {
		phrase, err := order.NewPhrase(t.Name, f.Text("phrase"))
		f.Field("phrase").Check(err)
		t.Phrase = phrase
		t.Says = f.Text("phrase")
		phrase.Help = f.Text("help")
		phrase.Naval = f.Flag("naval")
		phrase.Synonyms = f.Sub("synonyms").Texts()
		phrase.Mounted = t.Mounted && !t.Endless // one that has no end, such as holding, is as good on foot
	}
	if f.Has("says") {
		t.Says = f.Text("says")
	}
	t.Doing = f.Text("doing")
	if t.Doing == "" {
		t.Doing = doctrine.Gerund(t.Says)
	}
}

func (b *binding) linkTask(t *doctrine.Task, f sandbox.Fields) {
	for _, entry := range f.Sub("needs").List() {
		n, detailed := sandbox.Unwrap[namedNeed](entry)
		if !detailed {
			n.name = lua.LVAsString(entry)
			if n.name == "" {
				f.Mismatch("needs", "a list of conditions", entry)
			}
		}
		if n.when != "" {
			b.conditionLater(f.Field("needs"), n.when, func(c *doctrine.Condition) { n.When = c })
		}
		b.conditionLater(f.Field("needs"), n.name, func(c *doctrine.Condition) {
			n.Condition = c
			t.Needs = append(t.Needs, n.Need)
		})
	}
	if f.Has("achieves") {
		b.conditionLater(f.Field("achieves"), f.Text("achieves"), func(c *doctrine.Condition) { t.Achieves = c })
	}
	if f.Has("not_needed_if") {
		b.conditionLater(f.Field("not_needed_if"), f.Text("not_needed_if"), func(c *doctrine.Condition) {
			t.NotNeededIf = c
		})
	}
	b.conditionsLater(f, "abandon_unless", &t.AbandonUnless)
	b.conditionsLater(f, "ready_when", &t.ReadyWhen)
	b.conditionsLater(f, "goal_parts", &t.GoalParts)
	if f.Has("fallback") {
		b.taskLater(f.Field("fallback"), f.Text("fallback"), func(fallback *doctrine.Task) { t.Fallback = fallback })
	}
}

type namedNeed struct {
	doctrine.Need
	name, when string
}

func (b *binding) need(f sandbox.Fields) lua.LValue {
	b.mustBeLoading(f)
	need := doctrine.Need{Wait: f.Time("wait", 0), About: b.number(f, "of")}
	return sandbox.Wrap(b.box, namedNeed{Need: need, name: f.Name, when: f.Text("when")})
}

func (b *binding) method(f sandbox.Fields) lua.LValue {
	b.mustBeLoading(f)
	if f.Has("steps") == f.Has("act") {
		f.Fail("give it either steps or act")
	}
	m := &doctrine.Method{Name: f.Name, Source: f.Origin(), Report: f.Text("report")}
	b.conditionsLater(f, "when", &m.When)
	b.conditionsLater(f, "waives", &m.Waives)
	m.Steps = b.number(f, "steps")
	m.Act = b.number(f, "act")
	return sandbox.Wrap(b.box, m)
}
