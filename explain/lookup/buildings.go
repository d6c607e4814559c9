package lookup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hotwash/explain/ledger"
	"hotwash/explain/narrate"
	"hotwash/explain/question"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
)

// This file answers about the clearing of buildings: their rooms, their floors, and the order in which they fell.

func buildingOf(entry *ledger.Row) string { return entry.Event.Body.(*event.RoomEntered).Building }

// roomOf returns the room of an entry, or nil if the map has no such room.
func (d *Desk) roomOf(entry *ledger.Row) *terrain.Room {
	rooms, id := d.Header.Map.Rooms(), entry.Event.Body.(*event.RoomEntered).Room
	if id < 0 || id >= len(rooms) {
		return nil
	}
	return rooms[id]
}

func (d *Desk) rooms(l question.Lookup) string {
	entered := ledger.Filter{Deed: ledger.Entry, By: l.By.WithSide(d.Own), Place: l.Place, Span: l.Span}
	rows := d.Ledger.Select(entered, d.At)
	there := ""
	if place := cmp.Or(l.Place, d.Objective); place != nil {
		there = fmt.Sprintf("%s has %s", place.Spoken, text.Count(len(d.Header.Map.RoomsIn(place)), "room"))
	}
	if rows == nil {
		return narrate.Sentences(entered.By.Name+" entered no room", there)
	}
	d.show(rows...)
	const went = "%s entered %s, %s: %s"
	buildings := counted(groupBy(rows, buildingOf), mostNamed)
	said := fmt.Sprintf(went, entered.By.Name, text.Count(len(rows), "room"), period(rows), buildings)
	if len(rows) <= mostNamed && l.Want != question.WantCount {
		said += ". In order, they were " + listed(rows, mostNamed, func(r *ledger.Row) string {
			return fmt.Sprintf("%s (%s)", cmp.Or(d.roomOf(r), &terrain.Room{Name: "a room"}).Name, r.Start())
		})
	}
	if l.GroupBy != "" {
		doers := groupBy(rows, func(r *ledger.Row) string { return d.keyOf(l.GroupBy, r.By) })
		said = narrate.Sentences("the first into each were "+counted(doers, mostNamed), said)
	}
	return narrate.Sentences(said, there, d.firstOf(rows))
}

// floorRows returns the tasks of clearing the floor that a clause names, or any floor.
func (d *Desk) floorRows(c question.Clause) []*ledger.Row {
	f := ledger.Filter{Deed: ledger.Task, By: c.By.WithSide(d.Own), Tasks: []string{"clear floor"}, Place: c.Place}
	return only(d.Ledger.Select(f, d.At), func(r *ledger.Row) bool {
		isGround := strings.Contains(r.Task.Text, "ground floor")
		return c.Floor == "" || isGround == (c.Floor == question.GroundFloor)
	})
}

func (d *Desk) floors(l question.Lookup) string {
	if l.By.Side == d.enemy() {
		return ""
	}
	rows := d.floorRows(l.Clause)
	d.show(rows...)
	return cmp.Or(d.courses(rows), "nobody began to clear that floor")
}

// sequence gives the order in which places were taken, or in which vehicles were stopped.
func (d *Desk) sequence(l question.Lookup) string {
	if party := l.Subject(); isOfVehicles(party) {
		hit := d.rows(lossesOf(party))
		d.show(hit...)
		return cmp.Or(d.roll(hit), d.denial(lossesOf(party)))
	}

	f := ledger.Filter{Deed: ledger.Task, By: l.By.WithSide(d.Own), Tasks: question.TasksOf["assault"], WithSteps: true}
	done := only(d.Ledger.Select(f, d.At), func(r *ledger.Row) bool {
		return r.Task.State(d.At).Status == event.Complete && r.Task.Name != "clear area"
	})
	slices.SortStableFunc(done, func(a, b *ledger.Row) int { return cmp.Compare(a.End.Tick, b.End.Tick) })
	done = slices.CompactFunc(done, func(a, b *ledger.Row) bool { return a.Task.Target == b.Task.Target })
	if done == nil {
		f.Tasks = []string{"clear building", "assault"}
		tried := d.Ledger.Select(f, d.At)
		return narrate.Sentences(
			"no place was taken",
			cmp.Or(d.courses(tried), d.courses(d.taskRows(tasksOf("assault")))),
		)
	}
	d.show(done...)
	return "in order, they were " + listed(done, mostNamed, func(r *ledger.Row) string {
		const taken = "%s (%s to %s, %s, by %s)"
		return fmt.Sprintf(taken, r.Task.Target, r.Start(), r.End.Tick, between(r.Start(), r.End.Tick), d.doerOf(r))
	})
}

// wayIn says on which side, and by which room, a building was first entered.
func (d *Desk) wayIn(entry *ledger.Row) string {
	said := d.when([]*ledger.Row{entry})
	pose, isThere := d.FrameAt(entry.Start()).Pose(entry.By.Entity)
	room := d.roomOf(entry)
	if !isThere || room == nil || room.Floor.Building.Exits == nil {
		return said
	}
	door := slices.MinFunc(room.Floor.Building.Exits, func(a, b *terrain.Portal) int {
		return cmp.Compare(a.At.Dist(pose.Flat()), b.At.Dist(pose.Flat()))
	})
	side := door.Ends[1].Toward(door.Ends[0].Vec).Compass()
	return fmt.Sprintf("%s by its %s door, into %s", said, side, door.Rooms[1].Place.Spoken)
}
