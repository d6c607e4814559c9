package panel

import (
	"slices"
	"time"

	"hotwash/internal/app/ui/widget"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/canvas"
	"hotwash/internal/render/map2d"
	"hotwash/internal/render/theme"
)

// Map is a map that can be dragged, zoomed and clicked.
type Map struct {
	*map2d.Map
	Fog *map2d.Fog

	grip      Grip
	ping      geom.Vec
	pingUntil time.Time
	// byKeys is set from when the keyboard is used on the map until the mouse moves from where it was then.
	byKeys     bool
	mouseRests geom.Vec
}

// NewMap returns a map that has no fog.
func NewMap(m *terrain.Map) *Map { return &Map{Map: map2d.NewMap(m)} }

// Show brings a point into view, and highlights it with a ring for two seconds.
func (m *Map) Show(f *widget.Frame, at geom.Vec) {
	m.Reveal(at)
	m.ping = at
	m.pingUntil = f.Now.Add(2 * time.Second)
}

// UseKeys has the middle of the map stand for the pointer, until the mouse moves.
func (m *Map) UseKeys(f *widget.Frame) { m.byKeys, m.mouseRests = true, f.Mouse }

// Pointer returns the point of the screen that the user is pointing at, and whether that is the middle of the map for
// want of a mouse.
func (m *Map) Pointer(f *widget.Frame) (at geom.Vec, isMiddle bool) {
	m.byKeys = m.byKeys && f.Mouse == m.mouseRests
	if m.byKeys || !f.Hover(m.Area) {
		return m.Area.Centre(), true
	}
	return f.Mouse, false
}

const zoomStep = 1.3

// Draw draws the map with an overlay, and reports whether it was clicked without being dragged.
func (m *Map) Draw(f *widget.Frame, area canvas.Rect, overlay func()) (clicked bool) {
	const (
		panPx = 80
		// In a map that is narrower than this, the grid reference would lie on the scale.
		roomForReference = 520
		referenceW       = 150
		buttonsH         = 4 * buttonRowH
	)
	buttons := canvas.Rect{X: area.Right() - 44, Y: area.Bottom() - buttonsH - 10, W: theme.ControlHeight, H: buttonsH}
	m.Covered = buttons
	m.Paper = f.PaperMaps
	reference := canvas.Rect{X: buttons.X - theme.Gap - referenceW, Y: area.Bottom() - 44, W: referenceW}
	reference.H = theme.ControlHeight
	m.Map.Draw(f.Canvas, area, m.Fog, func() {
		m.Reserve(reference)
		overlay()
		if f.Now.Before(m.pingUntil) {
			m.Ping(m.ping)
			f.Busy = true
		}
	})
	m.drawButtons(f, buttons, area.Centre())
	if m.Legend {
		m.chooseGoing(f)
	}
	if (f.Hover(area) || m.byKeys) && area.W >= roomForReference {
		m.drawReference(f, reference)
	}

	if closer := f.Zoom(area, zoomStep); closer != 1 {
		m.Zoom(closer, f.Mouse)
	}
	f.List("Ctrl+arrows", "Move the map. With Shift, finely")
	if arrow := f.ControlArrow(); arrow != (geom.Vec{}) {
		m.Pan(geom.V(-arrow.X, arrow.Y).Scale(panPx))
		m.UseKeys(f)
		f.Busy = true
	}
	dragged, clicked := m.grip.Drag(f, "map", area)
	if m.grip.Sliding() {
		m.Pan(dragged)
	}
	return clicked
}

const buttonRowH = 34

func (m *Map) drawButtons(f *widget.Frame, column canvas.Rect, middle geom.Vec) {
	press := func(icon theme.Icon, key, help string) bool {
		button := widget.Button{Icon: icon, Key: key, Help: help}
		return f.Button(column.CutTop(buttonRowH).Tall(theme.ControlHeight), button)
	}
	if press(theme.Key, "Ctrl+K", "Show or hide the legend and the going") || m.closesLegend(f) {
		m.Legend = !m.Legend
		m.Going = ""
		f.Busy = true
	}
	if press(theme.Plus, "+", "Zoom in") || f.Take("=") {
		m.Zoom(zoomStep, middle)
	}
	if press(theme.Minus, "-", "Zoom out") {
		m.Zoom(1/zoomStep, middle)
	}
	if press(theme.Whole, "0", "Show the whole map") {
		m.FitAll()
	}
}

func (m *Map) closesLegend(f *widget.Frame) bool {
	return m.Legend && !f.Occupied() && f.Take("Escape")
}

// chooseGoing draws, above the legend, the choice of overlay that shows the going for feet, wheels or tracks.
func (m *Map) chooseGoing(f *widget.Frame) {
	legend := m.LegendBox()
	row := canvas.Rect{X: legend.X, Y: legend.Y - buttonRowH, W: legend.W, H: theme.ControlHeight}
	const help = "Tint the ground that slows them violet, and the ground that bars them red"
	was := slices.Index(map2d.Goings, m.Going)
	now := f.Choice(row, help, was, "Plain", "Feet", "Wheels", "Tracks")
	if now != was {
		m.Going = map2d.Goings[now]
		f.Busy = true
	}
	f.Click(legend) // consume a click on the legend, so that it does not reach the map beneath
}

// drawReference shows the grid reference of what is pointed at, at the right of some room.
func (m *Map) drawReference(f *widget.Frame, room canvas.Rect) {
	at, _ := m.Pointer(f)
	reference := m.ReferenceAt(at)
	box := room
	box.W = f.Width(theme.Figures, reference) + 16
	box.X = room.Right() - box.W
	f.Round(box, theme.Corner, theme.Window.Fade(0.92))
	f.Centred(box.Centre(), theme.Figures, theme.Secondary, reference)
}

// Grip tracks a mouse press, to distinguish a drag from a click.
type Grip struct {
	grabbed, last geom.Vec
	holding, slid bool
}

// Drag returns how far an area has been dragged since the last pass, and whether it was clicked without being dragged.
func (g *Grip) Drag(f *widget.Frame, id string, area canvas.Rect) (by geom.Vec, clicked bool) {
	const dragThresholdPx = 4
	if !f.Drag(id, area) {
		*g = Grip{}
		return by, false
	}
	if !g.holding {
		*g = Grip{grabbed: f.Mouse, last: f.Mouse}
	}
	g.slid = g.slid || f.Mouse.Dist(g.grabbed) > dragThresholdPx
	if g.slid {
		by = f.Mouse.Sub(g.last)
		g.last = f.Mouse
	}
	g.holding = f.Down
	return by, !f.Down && !g.slid
}

// Sliding reports whether a drag is going on.
func (g *Grip) Sliding() bool { return g.slid }

// Turn is Drag for a camera. It returns the degrees right and up that the mouse and the keys ask for.
func (g *Grip) Turn(f *widget.Frame, id string, area canvas.Rect) (turn geom.Vec, clicked bool) {
	const (
		degPerPx = 0.25
		keyDeg   = 10
	)
	dragged, clicked := g.Drag(f, id, area)
	f.List("Ctrl+arrows", "Turn the camera")
	turn = geom.V(dragged.X, -dragged.Y).Scale(degPerPx)
	return turn.Along(f.ControlArrow(), keyDeg), clicked
}
