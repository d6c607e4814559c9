package deepcopy

import "reflect"

// shape says where a type's references are. A type with none, for which a shallow copy is enough, has a nil shape.
type shape struct {
	typ reflect.Type
	// elem is the shape of what a pointer points to, or of the elements of an array, a slice or a map.
	elem *shape
	key  *shape
	// fields lists the fields of a struct that hold references or are to be zeroed.
	fields []field
	// custom copies a pointer that has a rule.
	custom func(reflect.Value) reflect.Value
}

type field struct {
	offset uintptr
	shape  *shape
	// zeroed is the field's type, if it is to be left zero.
	zeroed reflect.Type
}

func (c *Copier) shapeOf(t reflect.Type) *shape {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.analyse(t)
}

func (c *Copier) analyse(t reflect.Type) *shape {
	if s, known := c.shapes[t]; known {
		return s
	}
	// The shape is stored before it is filled, so that a recursive type finds it. A recursive type always has a
	// reference, so its shape is never replaced by nil below.
	s := &shape{typ: t}
	c.shapes[t] = s
	if !c.fill(s) {
		c.shapes[t] = nil
	}
	return c.shapes[t]
}

// fill works a shape out, and reports whether its type has any references.
func (c *Copier) fill(s *shape) bool {
	switch s.typ.Kind() {
	case reflect.Pointer:
		rule, special := c.rules[s.typ]
		if special {
			s.custom = rule.copy
			return rule.copy != nil
		}
		s.elem = c.analyse(s.typ.Elem())
		return true
	case reflect.Slice:
		s.elem = c.analyse(s.typ.Elem())
		return true
	case reflect.Map:
		s.key = c.analyse(s.typ.Key())
		s.elem = c.analyse(s.typ.Elem())
		return true
	case reflect.Array:
		s.elem = c.analyse(s.typ.Elem())
		return s.elem != nil
	case reflect.Struct:
		s.fields = c.fieldsOf(s.typ)
		return len(s.fields) > 0
	case reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return true
	default:
		return false
	}
}

func (c *Copier) fieldsOf(t reflect.Type) []field {
	var fields []field
	for f := range t.Fields() {
		if f.Tag.Get("copy") == "-" {
			fields = append(fields, field{offset: f.Offset, zeroed: f.Type})
			continue
		}
		if s := c.analyse(f.Type); s != nil {
			fields = append(fields, field{offset: f.Offset, shape: s})
		}
	}
	return fields
}
