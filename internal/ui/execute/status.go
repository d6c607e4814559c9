package execute

import (
	"fmt"
	"slices"
	"strconv"

	"hotwash/internal/event"
	"hotwash/internal/geom"
	"hotwash/internal/ledger"
	"hotwash/internal/scenario"
	"hotwash/internal/scene/look"
	"hotwash/internal/scene/paint"
	"hotwash/internal/spell"
	"hotwash/internal/ui/panel"
	"hotwash/internal/ui/widget"
)

const chipW = 36.0

// drawStatus draws a card for each platoon, and the objectives.
func (s *Screen) drawStatus(f *widget.Frame, area paint.Rect) {
	blue := ledger.StrengthOf(s.ledger.People, s.frame.Tick)
	f.Heading(&area, "Units", fmt.Sprintf("%d of %d fit", blue.Fit(), blue.Total))
	objectives := area.CutBottom(min(area.H*0.36, 40+52*float64(len(s.brief.Objectives))))
	columns := area.CutTop(18).Inset(look.Pad, 0)
	if f.Hover(columns) {
		f.Help = "Ammunition: G is green, under 75% used. R is red, from 75%. B is black, none left."
	}
	for _, name := range []string{"MG", "Rifle", "Fit"} {
		f.Centred(columns.CutRight(chipW).Centre(), look.Caption, look.Secondary, name)
	}
	f.List("1-9", "Select a platoon")
	f.Scroll("units", area, func(cards *paint.Rect) {
		for i, u := range s.tops() {
			s.drawCard(f, cards, u, strconv.Itoa(i+1))
		}
	})
	f.Rule(objectives)
	f.Heading(&objectives, "Objectives", "")
	f.Scroll("objectives", objectives, func(list *paint.Rect) {
		for _, o := range s.brief.Objectives {
			s.drawObjective(f, list, o)
		}
	})
}

// tops lists the units that report to the commander, in the order of their keys.
func (s *Screen) tops() []*ledger.Unit {
	tops := slices.DeleteFunc(slices.Clone(s.ledger.Units), func(u *ledger.Unit) bool { return !u.IsTop() || u.People[0].Role == "munition" })
	slices.SortStableFunc(tops, func(a, b *ledger.Unit) int { return min(2, len(b.People)) - min(2, len(a.People)) })
	return tops
}

func (s *Screen) drawCard(f *widget.Frame, cards *paint.Rect, u *ledger.Unit, key string) {
	doing, icon, col := s.doing(u)
	height := 38 + f.Height(look.Caption, doing, cards.W-64)
	notes := make([]string, len(u.Below))
	for i, part := range u.Below {
		if height += 24; part.Duty(s.frame.Tick) != u.Duty(s.frame.Tick) {
			notes[i], _, _ = s.doing(part)
			height += 18
		}
	}
	card, fill, ink := cards.CutTop(height+6).Inset(look.Gap, 3), look.Card, look.Text
	if s.selected.Unit == u {
		fill, ink = look.Selected, look.Focus
		defer f.Outline(card, 6, 1, look.Focus)
	}
	f.Round(card, 6, fill)
	body := card.Inset(look.Gap, 4)
	head := body.CutTop(26)
	look.Unit(f.Canvas, head.CutLeft(24).Centre().Add(geom.V(0, 2)), 6.5, event.Blue, look.Kind(u.Echelon, u.People[0].Model()), false)
	if head.CutLeft(look.Gap); len(key) == 1 {
		f.KeyCap(head.CutRight(20), key, look.Secondary)
	}
	head.CutRight(f.Right(head.Inset(6, 0), look.Body, look.Text, s.fit(u)) + 12)
	f.Left(head, look.Strong, ink, u.Name)
	if margin := body.CutLeft(32); icon != nil {
		icon(f.Canvas, geom.V(margin.X+12, margin.Y+9), col)
	}
	f.Paragraph(&body, look.Caption, look.Secondary, doing)
	for i, part := range u.Below {
		s.drawPart(f, &body, part, notes[i])
	}
	if f.Pressable("units:"+u.Name, card, "Select "+u.Name+" to give it an order.") || f.Take(key) {
		s.choose(f, u)
	}
}

func (s *Screen) choose(f *widget.Frame, u *ledger.Unit) {
	if s.selected = (ledger.Subject{Unit: u}); s.instructing && namesUnit(s.actions[s.action].Fields[0]) {
		s.actions[s.action].Fields[0].Text = u.Name
	}
	if at, ok := s.selected.Centre(s.frame); ok {
		s.view.Reveal(at)
	}
	f.Busy = true
}

func (s *Screen) drawPart(f *widget.Frame, body *paint.Rect, u *ledger.Unit, note string) {
	whole := body.CutTop(24)
	row, ink := whole, look.Text
	if s.selected.Unit == u {
		ink = look.Focus
	}
	stocks := ledger.StocksOf(u.People, s.frame.Tick)
	for _, weapon := range []string{"machine gun", "rifle"} {
		at := row.CutRight(chipW).Centre()
		if i := slices.IndexFunc(stocks, func(s ledger.Stock) bool { return s.Weapon == weapon }); i >= 0 {
			panel.AmmoChip(f, at, stocks[i].State())
		}
	}
	col := look.Secondary
	if strength := ledger.StrengthOf(u.People, s.frame.Tick); strength.Fit() < strength.Total {
		col = look.Caution
	}
	f.Centred(row.CutRight(chipW).Centre(), look.Caption, col, s.fit(u))
	f.Left(row, look.Body, ink, u.Short())
	if note != "" {
		line := body.CutTop(18)
		line.Y -= 5
		f.Left(line, look.Caption, look.Secondary, note)
	}
	if f.Pressable("units:"+u.Name, whole, "Select "+u.Name+". An order detaches it until you order \"rejoin\".") {
		s.choose(f, u)
	}
}

func (s *Screen) fit(u *ledger.Unit) string {
	strength := ledger.StrengthOf(u.People, s.frame.Tick)
	if u.Echelon == event.Vehicle {
		return ""
	}
	return fmt.Sprintf("%d/%d", strength.Fit(), strength.Total)
}

// doing words what a unit is doing, with an icon if it is done or in trouble.
func (s *Screen) doing(u *ledger.Unit) (string, look.Icon, paint.Colour) {
	t := u.Duty(s.frame.Tick)
	if health := u.People[0].Health(s.frame.Tick); u.Echelon == event.Vehicle && health != event.Fit {
		return map[event.Health]string{event.Wounded: "Immobilised", event.Killed: "Destroyed"}[health], look.Warning, look.Caution
	}
	if user := s.ledger.Borrower(u, s.frame.Tick); user != nil {
		return "With " + user.Name, nil, look.Secondary
	}
	if t == nil {
		return "No task", nil, look.Secondary
	}
	switch state := t.State(s.frame.Tick); {
	case state.InPosition:
		return spell.Capital(t.Doing), look.Tick, look.Good
	case state.Status == event.Complete:
		return "Finished " + t.Doing, look.Tick, look.Good
	case state.Status == event.Abandoned:
		return "Gave up " + t.Doing, look.Warning, look.Caution
	case state.Status == event.Cancelled:
		return "No task", nil, look.Secondary
	case state.Status == event.Waiting:
		return "Waiting to " + t.Text, look.Pending, look.Secondary
	}
	return spell.Capital(t.Doing), nil, look.Secondary
}

// drawObjective shows how far an objective has got, as far as blue can know.
func (s *Screen) drawObjective(f *widget.Frame, list *paint.Rect, o scenario.Objective) {
	note, share, bar := o.Terms(s.brief.TimeLimit), 0.0, look.Good
	if side, isLimit := o.LimitsCasualties(); isLimit && side == event.Blue {
		blue := ledger.StrengthOf(s.ledger.People, s.frame.Tick)
		hurt := blue.Killed + blue.Wounded
		note, share, bar = fmt.Sprintf("casualties: %d, at most %d", hurt, o.Limit), float64(hurt)/float64(o.Limit+1), look.Caution
	} else if place, err := o.Place.On(s.brief.Map); err == nil && o.Goal == scenario.Cleared {
		rooms, entered := s.brief.Map.RoomsIn(place), 0
		for _, e := range s.ledger.Entries {
			entered += int(event.Truth(slices.Contains(rooms, s.brief.Map.Rooms()[e.Body.(*event.RoomEntered).Room])))
		}
		note, share = fmt.Sprintf("%d of %d rooms entered", entered, len(rooms)), float64(entered)/float64(max(1, len(rooms)))
	}
	icon, col := look.Icon(look.Pending), look.Secondary
	if ruling := s.ledger.Objective(o.Name, s.frame.Tick); ruling != nil && !ruling.Met {
		icon, col = look.Cross, look.Caution
	} else if ruling != nil && !o.IsLimit() {
		icon, col, share = look.Tick, look.Good, 1
	} else if ruling != nil && s.ledger.End != nil {
		icon, col = look.Tick, look.Good
	}
	panel.Objective(f, list, o.Name, note, icon, col)
	track := list.CutTop(9).Inset(look.Pad, 0)
	track.CutLeft(28)
	track.Y, track.H = track.Y-3, 4
	f.Bar(track, share, bar)
}
