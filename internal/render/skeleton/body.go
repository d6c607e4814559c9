package skeleton

import "hotwash/internal/render/geom3d"

// The heights of the built-in figure's joints, and how far its hips and shoulders are from its middle.
const (
	ankleM       = 0.08
	kneeM        = 0.49
	waistM       = 1.05
	neckM        = 1.53
	wristM       = 0.87
	elbowM       = 1.14
	shoulderM    = 1.44
	hipOutM      = 0.095
	shoulderOutM = 0.2
)

// Outfit is the colours of what the built-in figure wears. A colour of zero leaves that item off.
type Outfit struct {
	Flesh, Shirt, Trousers, Boots, Hair geom3d.Colour
	Helmet, Vest, Pack                  geom3d.Colour
	// Band goes round the head and the arms, and shows a side.
	Band geom3d.Colour
}

// figureBuilder builds a figure, one joint and its segment at a time.
type figureBuilder struct {
	Figure
	Outfit
	fine bool
}

// OurFigure returns Hotwash's own body: the 18 joints of H-Anim's first level of articulation, with rigid segments.
// Unless it is fine, it has a fifth of the triangles.
func OurFigure(o Outfit, fine bool) *Figure {
	t := &figureBuilder{Figure{Size: 1}, o, fine}
	root := t.add(-1, Root, "sacrum", v(0, HipM, 0), func() {})
	hips := t.add(root, pelvis, "pelvis", v(0, HipM, 0), func() {
		t.tube(o.Trousers, 0, girth{0.82, 0.15, 0.09, 0}, girth{0.93, 0.175, 0.115, -0.005}, girth{1.07, 0.15, 0.1, 0})
	})
	for _, s := range sides {
		t.leg(hips, s.prefix, s.x*hipOutM)
	}
	back := t.add(root, spine, "l5", v(0, waistM, 0), t.chest)
	t.add(back, skull, "skull", v(0, neckM, 0), t.head)
	for _, s := range sides {
		t.arm(back, s.prefix, s.x*shoulderOutM)
	}
	return &t.Figure
}

// add adds a joint, calls build to add the segment that moves with it, and returns the joint's index.
func (t *figureBuilder) add(parent int, name, segment string, centre geom3d.Vec, build func()) int {
	first := len(t.Skin.Points)
	t.Joints = append(t.Joints, Joint{Name: name, Segment: segment, Parent: parent, Centre: centre})
	build()
	t.Attach(len(t.Joints)-1, first)
	return len(t.Joints) - 1
}

// girth is a horizontal cross-section of a body part: its height, its half width and half depth, and how far forward
// its middle is.
type girth struct{ y, wide, deep, z float32 }

// tube adds a vertical body part at x, through a series of cross-sections.
func (t *figureBuilder) tube(col geom3d.Colour, x float32, cuts ...girth) {
	n := 6
	if !t.fine {
		n = 4
		cuts = []girth{cuts[0], cuts[max(1, len(cuts)-2)]}
		cuts[1].y += 0.05
	}
	var rings [][]geom3d.Vec
	for _, c := range cuts {
		rings = append(rings, geom3d.Ring(v(x, c.y, c.z), geom3d.X.Scale(0.9*c.wide), geom3d.Z.Scale(c.deep), n))
	}
	t.Skin.Loft(col, rings...)
}

// detail is tube for something that shows only from near by, and only if it has a colour.
func (t *figureBuilder) detail(col geom3d.Colour, x float32, cuts ...girth) {
	if t.fine && col != 0 {
		t.tube(col, x, cuts...)
	}
}

func (t *figureBuilder) leg(parent int, side string, x float32) {
	hip := t.add(parent, side+"hip", side+"thigh", v(x, HipM, 0), func() {
		t.tube(t.Trousers, x, girth{0.46, 0.065, 0.065, 0}, girth{0.82, 0.092, 0.092, 0}, girth{0.95, 0.07, 0.08, 0})
	})
	knee := t.add(hip, side+"knee", side+"calf", v(x, kneeM, 0), func() {
		t.tube(t.Trousers, x,
			girth{0.17, 0.052, 0.052, 0}, girth{0.4, 0.07, 0.072, -0.008}, girth{0.53, 0.055, 0.055, 0},
		)
	})
	ankle := t.add(knee, side+"talocrural", side+"talus", v(x, ankleM, 0), func() {
		t.detail(t.Boots, x, girth{0, 0.06, 0.1, 0.03}, girth{0.07, 0.058, 0.095, 0.028}, girth{0.2, 0.05, 0.052, 0})
	})
	t.add(ankle, side+"metatarsophalangeal_2", side+"tarsal_proximal_phalanx_2", v(x, 0.02, 0.11), func() {
		t.detail(t.Boots, x, girth{0, 0.055, 0.05, 0.15}, girth{0.06, 0.045, 0.04, 0.135})
	})
}

func (t *figureBuilder) arm(parent int, side string, x float32) {
	shoulder := t.add(parent, side+"shoulder", side+"upperarm", v(x, shoulderM, 0), func() {
		t.tube(t.Shirt, x, girth{1.11, 0.048, 0.048, 0}, girth{1.42, 0.062, 0.062, 0}, girth{1.49, 0.04, 0.04, 0})
		t.detail(t.Band, x, girth{1.29, 0.063, 0.063, 0}, girth{1.36, 0.066, 0.066, 0})
	})
	elbow := t.add(shoulder, side+"elbow", side+"forearm", v(x, elbowM, 0), func() {
		t.detail(t.Shirt, x, girth{0.9, 0.037, 0.037, 0}, girth{1.16, 0.05, 0.05, 0})
	})
	t.add(elbow, side+"radiocarpal", side+"carpal", v(x, wristM, 0), func() {
		t.detail(t.Flesh, x, girth{0.79, 0.025, 0.03, 0}, girth{0.85, 0.036, 0.045, 0}, girth{0.92, 0.028, 0.03, 0})
	})
}

func (t *figureBuilder) chest() {
	t.tube(t.Shirt, 0, girth{1.02, 0.155, 0.1, 0}, girth{1.42, 0.195, 0.115, 0}, girth{1.5, 0.11, 0.07, 0})
	t.detail(t.Vest, 0, girth{1.08, 0.18, 0.135, 0.005}, girth{1.36, 0.195, 0.145, 0.005}, girth{1.47, 0.14, 0.105, 0})
	t.detail(t.Pack, 0, girth{1.1, 0.15, 0.07, -0.2}, girth{1.38, 0.16, 0.085, -0.21}, girth{1.45, 0.12, 0.05, -0.19})
	for pouch := float32(-1); pouch <= 1 && t.fine && t.Vest != 0; pouch++ {
		t.Skin.Box(t.Vest.Times(0.8), v(0.085*pouch-0.034, 1.1, 0.1), v(0.085*pouch+0.034, 1.23, 0.18))
	}
}

func (t *figureBuilder) head() {
	t.detail(t.Flesh.Times(0.9), 0, girth{1.47, 0.05, 0.05, 0}, girth{1.56, 0.048, 0.048, 0})
	if !t.fine {
		col := t.Hair
		if t.Band != 0 { // from far off, his side's colour shows best on his head
			col = col.Mix(t.Band, 0.7)
		}
		t.tube(col, 0, girth{1.52, 0.09, 0.09, 0}, girth{1.7, 0.1, 0.1, 0})
		return
	}
	t.tube(t.Flesh, 0, girth{1.52, 0.05, 0.055, 0.035}, girth{1.59, 0.08, 0.09, 0.012}, girth{1.7, 0.082, 0.092, 0.008})
	for _, s := range sides {
		t.Skin.Sheet(
			0x23201E,
			geom3d.Z,
			v(0.016*s.x, 1.628, 0.103),
			v(0.04*s.x, 1.628, 0.103),
			v(0.04*s.x, 1.643, 0.103),
			v(0.016*s.x, 1.643, 0.103),
		)
	}
	if t.Helmet != 0 {
		t.tube(t.Helmet, 0, girth{1.66, 0.122, 0.128, 0}, girth{1.745, 0.108, 0.112, 0}, girth{1.79, 0.055, 0.06, 0})
		t.detail(t.Band, 0, girth{1.685, 0.122, 0.127, 0}, girth{1.708, 0.118, 0.123, 0})
		return
	}
	t.tube(t.Hair, 0, girth{1.6, 0.075, 0.06, -0.04}, girth{1.69, 0.092, 0.102, 0.002}, girth{1.76, 0.06, 0.07, 0})
	t.detail(t.Band, 0, girth{1.665, 0.096, 0.106, 0.002}, girth{1.72, 0.092, 0.102, 0.002})
}

// Weapon returns a rifle or a machine gun as it lies at rest in a right hand that is at the origin: muzzle down and
// sights forward.
func Weapon(heavy bool) *geom3d.Mesh {
	const (
		steel = 0x3B3E43
		stock = 0x54503F
	)
	m := &geom3d.Mesh{}
	muzzle := float32(-0.58)
	if heavy {
		muzzle = -0.74
		m.Box(stock, v(-0.06, -0.2, -0.09), v(0.06, -0.08, 0.03))
	}
	m.Box(stock, v(-0.018, 0.06, -0.02), v(0.018, 0.25, 0.075))
	m.Box(steel, v(-0.02, -0.17, 0.025), v(0.02, 0.07, 0.09))
	m.Rod(stock, v(0, -0.17, 0.058), v(0, -0.4, 0.058), 0.027, 0.023, 6)
	m.Rod(steel, v(0, -0.4, 0.062), v(0, muzzle, 0.062), 0.009, 0.009, 4)
	m.Box(steel, v(-0.013, -0.15, -0.1), v(0.013, -0.085, 0.03))
	m.Rod(steel, v(0, -0.01, 0.112), v(0, -0.12, 0.112), 0.016, 0.019, 6)
	return m
}
