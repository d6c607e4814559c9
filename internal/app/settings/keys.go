package settings

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"hotwash/internal/base/text"
)

// Action is something that a key does in first person.
type Action string

// The actions.
const (
	Forward    Action = "forward"
	Back       Action = "back"
	Left       Action = "left"
	Right      Action = "right"
	Run        Action = "run"
	Jump       Action = "jump"
	Kneel      Action = "kneel"
	Lie        Action = "lie"
	Use        Action = "use"
	Fire       Action = "fire"
	Grenade    Action = "grenade"
	Smoke      Action = "smoke"
	Binoculars Action = "binoculars"
	Point      Action = "point"
	Map        Action = "map"
)

// Binding is an action with its default key and a description for the user.
type Binding struct {
	Action    Action
	Key, Does string
}

// Bindings lists every action with its default key. Keys are named by their position on a US keyboard.
var Bindings = []Binding{
	{Forward, "W", "Walk forward"},
	{Back, "S", "Walk back"},
	{Left, "A", "Step left"},
	{Right, "D", "Step right"},
	{Run, "Shift", "Run"},
	{Jump, "J", "Jump"},
	{Kneel, "C", "Kneel or stand"},
	{Lie, "Z", "Lie down or stand"},
	{Use, "E", "Door, or vehicle"},
	{Fire, "F", "Fire"},
	{Grenade, "G", "Throw a grenade"},
	{Smoke, "H", "Throw smoke"},
	{Binoculars, "B", "Binoculars"},
	{Point, "Q", "Order to this place"},
	{Map, "M", "Map at hand"},
}

// Key returns the key that is bound to an action: the user's choice, or else the default.
func (s *Settings) Key(a Action) string {
	i := slices.IndexFunc(Bindings, func(b Binding) bool { return b.Action == a })
	return cmp.Or(s.Keys[a], Bindings[i].Key)
}

// bindable matches the keys that can be bound, which are those that the execution screen does not already use.
var bindable = regexp.MustCompile(
	`^([A-UW-Z]|Shift|Control|Alt|Comma|Period|Semicolon|Quote|Backquote|Backslash|Insert|Delete|Home|End)$`,
)

// Bind binds a key to an action. If another action has that key, the two actions swap keys. Afterwards Keys has an
// entry for every action.
func (s *Settings) Bind(a Action, key string) error {
	if !bindable.MatchString(key) {
		return fmt.Errorf(
			"the key %s has another job; choose a letter other than V, or Shift, Control or Alt",
			text.Quote(key),
		)
	}
	keys := map[Action]string{}
	for _, b := range Bindings {
		keys[b.Action] = s.Key(b.Action)
		if keys[b.Action] == key {
			keys[b.Action] = s.Key(a)
		}
	}
	s.Keys = keys
	keys[a] = key
	return nil
}

// checkKeys validates the bindings that were read from the file. It applies them again one by one with Bind, so that no
// two actions end up with the same key.
func (s *Settings) checkKeys() error {
	var actions []string
	for _, b := range Bindings {
		actions = append(actions, string(b.Action))
	}
	fromFile := s.Keys
	s.Keys = nil
	for _, a := range slices.Sorted(maps.Keys(fromFile)) {
		if !slices.Contains(actions, string(a)) {
			return text.Unknown("action", string(a), actions)
		}
		if err := s.Bind(a, text.Capital(fromFile[a])); err != nil {
			return fmt.Errorf("%s: %w", a, err)
		}
	}
	return nil
}
