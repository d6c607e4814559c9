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

// Binding is an action, its usual key, and what it does.
type Binding struct {
	Action    Action
	Key, Does string
}

// Bindings lists the actions. A key is named for where it is on an American keyboard.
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

// Key returns an action's key.
func (s *Settings) Key(a Action) string {
	return cmp.Or(s.Keys[a], Bindings[slices.IndexFunc(Bindings, func(b Binding) bool { return b.Action == a })].Key)
}

// bindable matches the keys that the execution screen has no use for.
var bindable = regexp.MustCompile(
	`^([A-UW-Z]|Shift|Control|Alt|Comma|Period|Semicolon|Quote|Backquote|Backslash|Insert|Delete|Home|End)$`,
)

// Bind gives an action a key. An action that had that key takes the first one's old key.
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

// checkKeys binds the keys of a file afresh, which settles any that clash.
func (s *Settings) checkKeys() error {
	var actions []string
	for _, b := range Bindings {
		actions = append(actions, string(b.Action))
	}
	read := s.Keys
	s.Keys = nil
	for _, a := range slices.Sorted(maps.Keys(read)) {
		if !slices.Contains(actions, string(a)) {
			return text.Unknown("action", string(a), actions)
		}
		if err := s.Bind(a, text.Capital(read[a])); err != nil {
			return fmt.Errorf("%s: %w", a, err)
		}
	}
	return nil
}
