package widget

import (
	"hotwash/internal/base/geom"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/theme"
)

type scroll struct {
	area            canvas.Rect
	offset, content float64 // how far it is scrolled, and the height of its content
}

// scrollSuffix ends the id by which a whole list takes the focus.
const scrollSuffix = ":scroll"

// endless is the height that a scrolling panel's content is given to cut from.
const endless = 1e6

// Scroll draws content that may be taller than its area. The content cuts what it needs off the top of the rectangle
// that it is given.
func (f *Frame) Scroll(id string, area canvas.Rect, content func(*canvas.Rect)) {
	const follow = false
	f.scroll(id, area, follow, content)
}

// Log is Scroll for content that grows, and stays at its end until it is scrolled back.
func (f *Frame) Log(id string, area canvas.Rect, content func(*canvas.Rect)) {
	const follow = true
	f.scroll(id, area, follow, content)

	s := f.scrolls[id]
	latest := Button{ID: id + ":latest", Label: "Latest", Help: "Go back to the end, where new messages come."}
	if !s.isAtEnd() && f.ButtonRight(new(area.CutBottom(40).Inset(theme.Pad, 0)), latest) {
		s.offset = s.content - s.area.H
		f.Busy = true
	}
}

func (s *scroll) isAtEnd() bool { return s.offset >= s.content-s.area.H-1 }

func (f *Frame) scroll(id string, area canvas.Rect, follow bool, content func(*canvas.Rect)) {
	const wheelPx = 48
	if f.scrolls == nil {
		f.scrolls = map[string]*scroll{}
	}
	if f.scrolls[id] == nil {
		f.scrolls[id] = &scroll{}
	}
	s, outer := f.scrolls[id], f.scrolling
	follow = follow && s.isAtEnd() // by its size as it was, which may have changed
	s.area = area
	f.scrolling = s
	before := s.offset
	f.dragBar(id, s)
	rest := canvas.Rect{X: area.X, Y: area.Y - before, W: area.W, H: endless}
	first := len(f.Controls)
	f.Within(area, func() { content(&rest) })
	hasFocus := f.focusedAt() >= first
	s.content = endless - rest.H
	f.scrolling = outer
	if f.Hover(area) {
		s.offset -= f.Wheel * wheelPx
		f.Wheel = 0
	}
	if s.content > area.H {
		thumb := canvas.Rect{
			X: area.Right() - 6,
			Y: area.Y + before*area.H/s.content,
			W: 4,
			H: area.H * area.H / s.content,
		}
		f.Round(thumb, 2, theme.Raised)
		if hasFocus && (f.Key == "PageUp" || f.Key == "PageDown") {
			f.focus = id + scrollSuffix // or the row that has it would be scrolled back into view
		}
		if f.Focusable(id+scrollSuffix, area) || f.Hover(area) {
			s.offset += f.pageKeys(area.H)
		}
	}
	if follow && s.offset >= before {
		s.offset = s.content
	}
	s.offset = geom.Clamp(s.offset, 0, max(0, s.content-area.H))
	f.Busy = f.Busy || s.offset != before
}

func (f *Frame) dragBar(id string, s *scroll) {
	track := s.area
	if s.content > s.area.H && f.Drag(id+":bar", track.CutRight(10)) {
		s.offset = (f.Mouse.Y-s.area.Y)*s.content/s.area.H - s.area.H/2
	}
}

func (f *Frame) pageKeys(height float64) float64 {
	switch {
	case f.Take("PageDown"):
		return height * 0.8
	case f.Take("PageUp"):
		return -height * 0.8
	}
	return 0
}

// ScrollTo brings an area of the content that is being drawn into view.
func (f *Frame) ScrollTo(r canvas.Rect) {
	s := f.scrolling
	if s != nil && r.H <= s.area.H {
		s.offset += min(0, r.Y-s.area.Y) + max(0, r.Bottom()-s.area.Bottom())
	}
}

// Rewind scrolls a panel back to its top.
func (f *Frame) Rewind(id string) { delete(f.scrolls, id) }
