package execute

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hotwash/explain/facts"
	"hotwash/internal/app/ui/panel"
	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/base/text"
	"hotwash/internal/model/event"
	"hotwash/internal/model/scenario"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

const chipW = 36.0

// drawStatus draws a card for each platoon, and the objectives.
func (s *Screen) drawStatus(f *widget.Frame, area canvas.Rect) {
	blue := facts.StrengthOf(s.facts.People, s.frame.Tick)
	f.Heading(&area, "Units", fmt.Sprintf("%d of %d fit", blue.Fit(), blue.Total))
	counting := s.brief.ObjectivesAfter(s.facts.Radio)
	objectives := area.CutBottom(min(area.H*0.36, 40+52*float64(len(counting))))
	columns := area.CutTop(18).Inset(theme.Pad, 0)
	if f.Hover(columns) {
		f.Help = "Ammunition: G is green, under 75% used. R is red, from 75%. B is black, none left."
	}
	for _, name := range []string{"MG", "Rifle", "Fit"} {
		f.Centred(columns.CutRight(chipW).Centre(), theme.Caption, theme.Secondary, name)
	}
	f.List("1-9", "Select a platoon")
	f.Scroll("units", area, func(cards *canvas.Rect) {
		for _, u := range s.topUnits() {
			s.drawCard(f, cards, u, strconv.Itoa(s.numberOf(u)))
		}
	})
	f.Rule(objectives)
	f.Heading(&objectives, "Objectives", "")
	f.Scroll("objectives", objectives, func(list *canvas.Rect) {
		for _, o := range counting {
			s.drawObjective(f, list, o)
		}
	})
}

// topUnits lists the units that report directly to the commander, in the order of their call signs.
func (s *Screen) topUnits() []*facts.Unit {
	topUnits := slices.DeleteFunc(slices.Clone(s.facts.Units), func(u *facts.Unit) bool {
		return !u.IsTop() || u.People[0].IsRound()
	})
	slices.SortStableFunc(topUnits, func(a, b *facts.Unit) int { return s.numberOf(a) - s.numberOf(b) })
	return topUnits
}

// numberOf returns the first figure of a unit's call sign, which is also its key. The commander's comes after all.
func (s *Screen) numberOf(u *facts.Unit) int {
	figure, _, _ := strings.Cut(s.force.CallSigns[u.Name], "-")
	number, err := strconv.Atoi(figure)
	if err != nil {
		return len(s.force.CallSigns) + 10
	}
	return number
}

func (s *Screen) drawCard(f *widget.Frame, cards *canvas.Rect, u *facts.Unit, key string) {
	doing, icon, col := s.doing(u)
	doing += s.bombsOf(u)
	height := 38 + f.Height(theme.Caption, doing, cards.W-64)
	notes := make([]string, len(u.Below))
	for i, part := range u.Below {
		height += 24
		if part.Duty(s.frame.Tick) != u.Duty(s.frame.Tick) {
			notes[i], _, _ = s.doing(part)
			height += 18
		}
	}
	card := cards.CutTop(height+6).Inset(theme.Gap, 3)
	fill := theme.Card
	ink := theme.Text
	if s.selected.Unit == u {
		fill, ink = theme.Selected, theme.Focus
		defer f.Outline(card, 6, 1, theme.Focus)
	}
	f.Round(card, 6, fill)
	if alert := s.watch.Concerning(u); alert != nil {
		icon, col = theme.Warning, theme.Caution
		f.Outline(card, 6, 1, theme.Caution)
	}
	body := card.Inset(theme.Gap, 4)
	head := body.CutTop(26)
	panel.Symbol(s.force, u.Name).Draw(f.Canvas, head.CutLeft(24).Centre().Add(geom.V(0, 2)), 6.5)
	head.CutLeft(theme.Gap)
	if len(key) == 1 {
		f.KeyCap(head.CutRight(20), key, theme.Secondary)
	}
	head.CutRight(f.Right(head.Inset(6, 0), theme.Body, theme.Text, s.fit(u)) + 12)
	f.Left(head, theme.Strong, ink, u.Name)
	margin := body.CutLeft(32)
	if icon != nil {
		icon(f.Canvas, geom.V(margin.X+12, margin.Y+9), col)
	}
	f.Paragraph(&body, theme.Caption, theme.Secondary, doing)
	for i, part := range u.Below {
		s.drawPart(f, &body, part, notes[i])
	}
	if f.Pressable("units:"+u.Name, card, "Select "+u.Name+" to give it an order.") || f.Take(key) {
		s.choose(f, u)
	}

	if s.selected.Unit != nil && s.selected.Unit.Top() == u {
		table := cards.Inset(theme.Pad, 2)
		panel.Holdings(f, &table, s.force.Reported(s.facts, s.selected.Unit, s.frame.Tick))
		cards.CutTop(table.Y - cards.Y)
	}
}

// bombsOf words what a unit has left for mortars or artillery, to follow its task. It is "" for one that has none.
func (s *Screen) bombsOf(u *facts.Unit) (words string) {
	if u.Name != s.force.Fires() {
		return ""
	}
	for _, held := range s.force.Reported(s.facts, u, s.frame.Tick).Stores {
		if held.IsForGuns {
			words += fmt.Sprintf(" · %s %d", held.Name, held.Left)
		}
	}
	return words
}

func (s *Screen) choose(f *widget.Frame, u *facts.Unit) {
	s.selectUnit(u)
	if s.instructing && namesUnit(s.actions[s.action].Fields[0]) {
		s.actions[s.action].Fields[0].Text = u.Name
	}
	if at, ok := s.selected.Centre(s.frame); ok {
		s.view.Reveal(at)
	}
	f.Busy = true
}

func (s *Screen) drawPart(f *widget.Frame, body *canvas.Rect, u *facts.Unit, note string) {
	whole := body.CutTop(24)
	row, ink := whole, theme.Text
	if s.selected.Unit == u {
		ink = theme.Focus
	}
	for _, automatic := range []bool{true, false} {
		at := row.CutRight(chipW).Centre()
		if stock, armed := facts.StockOf(u.People, automatic, s.frame.Tick); armed {
			panel.AmmoChip(f, at, stock.State())
		}
	}
	col := theme.Secondary
	strength := facts.StrengthOf(u.People, s.frame.Tick)
	if strength.Fit() < strength.Total {
		col = theme.Caution
	}
	f.Centred(row.CutRight(chipW).Centre(), theme.Caption, col, s.fit(u))
	f.Left(row, theme.Body, ink, u.Short())
	if note != "" {
		line := body.CutTop(18)
		line.Y -= 5
		f.Left(line, theme.Caption, theme.Secondary, note)
	}
	help := "Select " + u.Name + ". An order detaches it until you order \"rejoin\"."
	if note != "" {
		help = note + ". " + help
	}
	if f.Pressable("units:"+u.Name, whole, help) {
		s.choose(f, u)
	}
}

// fit returns a unit's fit and total strength, as in "7/9". It returns "" for a vehicle.
func (s *Screen) fit(u *facts.Unit) string {
	strength := facts.StrengthOf(u.People, s.frame.Tick)
	if u.Echelon == event.Vehicle {
		return ""
	}
	return fmt.Sprintf("%d/%d", strength.Fit(), strength.Total)
}

// doing describes what a unit is doing, with an icon if it has finished, is waiting or is in trouble.
func (s *Screen) doing(u *facts.Unit) (string, theme.Icon, canvas.Colour) {
	t := u.Duty(s.frame.Tick)
	health := u.People[0].Health(s.frame.Tick)
	if u.Echelon == event.Vehicle && health == event.Wounded {
		return "Immobilised", theme.Warning, theme.Caution
	}
	if u.Echelon == event.Vehicle && health == event.Killed {
		return "Destroyed", theme.Warning, theme.Caution
	}
	if facts.StrengthOf(u.People, s.frame.Tick).Fit() == 0 {
		return "Out of the fight", theme.Warning, theme.Caution
	}
	if user := s.facts.Borrower(u, s.frame.Tick); user != nil {
		return "With " + user.Name, nil, theme.Secondary
	}
	if t == nil {
		return "No task", nil, theme.Secondary
	}
	state := t.State(s.frame.Tick)
	switch {
	case state.InPosition:
		return text.Capital(t.Doing), theme.Tick, theme.Good
	case state.Status == event.Complete:
		return "Finished " + t.Doing, theme.Tick, theme.Good
	case state.Status == event.Abandoned:
		return "Gave up " + t.Doing, theme.Warning, theme.Caution
	case state.Status == event.Cancelled:
		return "No task", nil, theme.Secondary
	case state.Status == event.Waiting:
		return "Waiting to " + t.Text, theme.Pending, theme.Secondary
	}
	return text.Capital(t.Doing), nil, theme.Secondary
}

// drawObjective shows how far an objective has got, as far as blue can know.
func (s *Screen) drawObjective(f *widget.Frame, list *canvas.Rect, o scenario.Objective) {
	note := o.Terms(s.brief.TimeLimit)
	share := 0.0
	bar := theme.Good
	if side, isLimit := o.LimitsCasualties(); isLimit && side == event.Blue {
		blue := facts.StrengthOf(s.facts.People, s.frame.Tick)
		hurt := blue.Killed + blue.Wounded
		note = fmt.Sprintf("casualties: %d, at most %d", hurt, o.Count)
		share = float64(hurt) / float64(o.Count+1)
		bar = theme.Caution
	} else if place, err := o.Place.On(s.brief.Map); err == nil && o.Goal == scenario.Cleared {
		rooms := s.brief.Map.RoomsIn(place)
		entered := s.countEntered(rooms)
		if len(rooms) > 0 {
			note = fmt.Sprintf("%d of %d rooms entered", entered, len(rooms))
		}
		if len(rooms) > 0 && entered == len(rooms) && s.facts.Objective(o.Name, s.frame.Tick) == nil {
			note = "every room entered, but not yet known to be clear"
		}
		share = float64(entered) / float64(len(rooms)+1) // the last step is to beat whoever is left
	}

	ruling := s.facts.Objective(o.Name, s.frame.Tick)
	switch {
	case ruling != nil && !ruling.Met:
		panel.Objective(f, list, o.Name, note, theme.Cross, theme.Caution)
	case ruling != nil && !o.IsLimit():
		panel.Objective(f, list, o.Name, note, theme.Tick, theme.Good)
		share = 1
	case ruling != nil && s.facts.End != nil: // a limit can be broken until the end
		panel.Objective(f, list, o.Name, note, theme.Tick, theme.Good)
	default:
		panel.Objective(f, list, o.Name, note, theme.Pending, theme.Secondary)
	}

	track := list.CutTop(9).Inset(theme.Pad, 0)
	track.CutLeft(28)
	track.Y -= 3
	track.H = 4
	f.Bar(track, share, bar)
}

func (s *Screen) countEntered(rooms []*terrain.Room) int {
	entered := 0
	for _, e := range s.facts.Entries {
		room := s.brief.Map.Rooms()[e.Body.(*event.RoomEntered).Room]
		if slices.Contains(rooms, room) {
			entered++
		}
	}
	return entered
}
