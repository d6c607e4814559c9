package commander

import (
	"reflect"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/order"
	"hotwash/internal/script/luaapi"
	"hotwash/internal/script/sandbox"
)

// This file takes down the courses that Lua proposes.

// mostCourses is how many all the entries of a book together may propose.
const mostCourses = 500

func (s *staff) propose(L *lua.LState) int {
	f := s.box.Fields("a proposal", L.Get(2))
	f.Allow(luaapi.ClassNamed("Proposal").Keys...)
	f.Need("idea", "phases", "rows")

	plan := order.Matrix{Phases: readHeadings(f)}
	rows := f.Sub("rows")
	for _, entry := range rows.List() {
		plan.Rows = append(plan.Rows, readRow(rows.Table("each row", entry), len(plan.Phases)))
	}
	plan.Graphics = s.names.graphicsFor(plan.Rows)
	if s.following.book == Remedies {
		s.keepOrganisation(&plan)
	}

	course := s.following.template
	course.Plan = plan
	s.takeDown(course, f)
	return 0
}

func readHeadings(f sandbox.Fields) (headings []order.Heading) {
	starts := f.Sub("starts").Texts()
	for i, name := range f.Sub("phases").Texts() {
		heading := order.Heading{Name: name, Starts: "when ready"}
		switch {
		case i < len(starts):
			heading.Starts = starts[i]
		case i == 0:
			heading.Starts = "at H+00:00"
		}
		headings = append(headings, heading)
	}
	return headings
}

func readRow(f sandbox.Fields, phases int) order.Row {
	texts := f.Texts()
	if len(texts) == 0 || len(texts) > 1+phases {
		f.Fail("a row is a unit's name, and then at most one order for each phase")
	}
	row := order.Row{Unit: texts[0], MadeOf: f.Text("made_of"), Cells: make([]string, phases)}
	copy(row.Cells, texts[1:])
	return row
}

func (s *staff) order(L *lua.LState) int {
	f := s.box.Fields("some orders", L.Get(2))
	f.Allow(luaapi.ClassNamed("Orders").Keys...)
	f.Need("idea", "orders")
	if !s.UnderWay {
		f.Fail("only a reaction or an impulse gives orders; a plan is proposed")
	}

	course := s.following.template
	orders := f.Sub("orders")
	for _, entry := range orders.List() {
		texts := orders.Table("each order", entry).Texts()
		if len(texts) != 2 {
			f.Fail("each order is a unit's name, and then what it is to do")
		}
		course.Orders = append(course.Orders, event.Frago{Unit: texts[0], Text: texts[1]})
	}
	if course.Orders != nil {
		s.takeDown(course, f)
	}
	return 0
}

// takeDown words a course and keeps it, unless the same has been proposed already.
func (s *staff) takeDown(course Course, f sandbox.Fields) {
	if len(s.courses) == mostCourses {
		f.Fail("the schemes may propose at most %d courses in all", mostCourses)
	}
	course.Idea = s.names.locate(s.names.speak(text.OneLine(f.Text("idea"))))
	course.Fault = s.names.locate(s.names.speak(text.OneLine(f.Text("fault"))))

	isSame := func(c Course) bool {
		isRival := s.following.book == Schemes || c.Scheme == course.Scheme
		return isRival && reflect.DeepEqual(c.Plan.Cells(), course.Plan.Cells()) &&
			slices.Equal(c.Orders, course.Orders)
	}
	if !slices.ContainsFunc(s.courses, isSame) {
		s.courses = append(s.courses, course)
	}
}
