package scene3d

import (
	"math"
	"slices"

	"hotwash/explain/facts"
	"hotwash/internal/base/geom"
	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
	"hotwash/internal/model/terrain"
	"hotwash/internal/render/drawlist"
	"hotwash/internal/render/geom3d"
	"hotwash/internal/render/meshes"
	"hotwash/internal/render/skeleton"
)

// The scales, in pixels a metre, from which a person is drawn in detail, and from which he is drawn at all.
const (
	minPxPerMForFineFigure = 14
	minPxPerMForFigure     = 0.7
)

// shows reports whether an actor belongs in the picture. He does not if he is the viewer, is on a floor that has been
// lifted off, or is out of the viewer's sight.
func (s *Stage) shows(a *actor) bool {
	floor := s.ground.Floor(a.Surface)
	switch {
	case a == s.viewer:
		return false
	case floor != nil && s.lifted[floor.Building] > 0 && floor.Level >= s.lifted[floor.Building]:
		return false
	case s.viewer == nil || a.who.IsVehicle() || a.Carrier != 0:
		return true
	}
	// The picture must agree with the simulation's line of sight, even where a gap in the meshes would show an elbow.
	// The exception is a friend on another floor, who is shown while he or the viewer is on the stairs.
	body := terrain.Body{Feet: terrain.Eye{Vec3: a.plan, Floor: floor}, Stance: min(a.Stance, event.Prone)}
	onAnotherFloor := floor != nil && s.eye.Floor != nil && floor != s.eye.Floor
	if a.who.Side == s.viewer.who.Side && onAnotherFloor && body.Feet.Building() == s.eye.Building() {
		return math.Abs(body.Feet.Z-floor.Z) > 0.1 || math.Abs(s.viewer.plan.Z-s.eye.Floor.Z) > 0.1
	}
	return s.ground.Shown(s.eye, body) > 0
}

func (s *Stage) addActors() {
	const (
		personM  = 2.5
		vehicleM = 14
	)
	for _, a := range s.present {
		c := &s.list.Camera
		switch {
		case a.who.IsShip(), s.IsPacked(a.Pose):
		case a.who.IsVehicle():
			if a.Marks&event.Roping != 0 {
				s.addRope(a)
			}
			if c.Sees(a.at, vehicleM+a.at.Z-s.land.On(a.Flat()).Z) && a != s.viewer {
				s.addVehicle(a)
			}
		case c.Sees(a.at, personM) && s.pxPerM(a.at, 0) > minPxPerMForFigure && s.shows(a):
			s.addPerson(a)
		}
	}
	v := s.viewer
	if v != nil && !v.who.IsVehicle() && v.Carrier == 0 && Armed(v.Pose, v.who.EntityCreated) && !s.Binoculars() {
		s.addOwnWeapon(v)
	}
}

func (a *actor) lighting() drawlist.Lighting {
	if a.Surface != geom.Ground {
		return drawlist.Indoors
	}
	return drawlist.Outdoors
}

func (a *actor) weapon() *geom3d.Mesh {
	if arm := a.who.Arm(); arm != nil && arm.Mesh == catalog.MachineGunMesh {
		return meshes.MachineGun
	}
	return meshes.Rifle
}

func (s *Stage) addPerson(a *actor) {
	const shoulderM = 1.3
	grade := 1
	at := a.at
	heading := a.facingDeg
	px := s.pxPerM(a.at, 0)
	isMissionsBody := a.figures[0].Skin.TwoSided // only an imported body is two-sided; it is shown from further off
	if px > minPxPerMForFineFigure || px > minPxPerMForFineFigure/4 && isMissionsBody {
		grade = 0
	}
	if a.Marks&event.Carried != 0 {
		at.Z += shoulderM
	} else if a.Stance == event.Prone {
		heading += a.legsDeg
	}
	pose := a.pose(s, grade)
	place := skeleton.Stand(at, heading)
	// He lies along the slope.
	if a.Surface == geom.Ground && a.Stance == event.Prone && a.Carrier == 0 && a.Aboard == (event.Spot{}) {
		behind := s.land.On(a.at.Along(geom3d.Bearing(heading, 0), -1.2).OnMap().Flat())
		tiltDeg := (behind.Z - a.at.Z) / 1.2 * 180 / math.Pi
		place = place.Times(geom3d.Placed(geom3d.Vec{}, geom3d.About(geom3d.X, tiltDeg), 1))
	}
	pose.Shape(&a.skins[grade])
	sunlit := a.Carrier == 0 && a.Surface == geom.Ground
	s.addStanding(drawlist.Item{Mesh: &a.skins[grade], Place: place, Lighting: a.lighting()}, sunlit, a.at)
	hand := pose.Joint(skeleton.RightHand)
	if grade == 0 && hand >= 0 && Armed(a.Pose, a.who.EntityCreated) {
		held := place.Times(pose.Places[hand]).Times(geom3d.Placed(pose.Joints[hand].Centre, geom3d.Still, 1))
		weapon := drawlist.Item{Mesh: a.weapon(), Place: held, Lighting: a.lighting()}
		outdoors := a.Surface == geom.Ground
		s.addStanding(weapon, outdoors, a.at)
	}
	s.addCrewServed(a)
}

// addCrewServed stands a gunner's mortar or missile launcher beside him, while he is halted out of doors.
func (s *Stage) addCrewServed(a *actor) {
	const besideM = 0.8
	heavy := s.brief.Catalog.Weapon(a.who.HeavyWeapon)
	if heavy == nil || heavy.SetUpS == 0 || a.speedMps > 0 || a.Carrier != 0 || a.Surface != geom.Ground {
		return
	}
	mesh := meshes.Launcher
	if heavy.Indirect {
		mesh = meshes.Mortar
	}
	at := a.at.Along(geom3d.Bearing(a.facingDeg+60, 0), besideM)
	s.addStanding(drawlist.Item{Mesh: mesh, Place: geom3d.Heading(at, a.facingDeg)}, inSunlight, at)
}

// inSunlight is the argument of addStanding for something that always casts a shadow.
const inSunlight = true

// addStanding adds a solid item. If sunlit is set, it also adds the item's shadow on the ground or deck below over.
func (s *Stage) addStanding(item drawlist.Item, sunlit bool, over geom3d.Vec) {
	const shadowPx = 2.5
	s.list.Add(drawlist.Solid, item)
	if sunlit && s.pxPerM(over, 0)*item.Mesh.Size().Len() >= 2*shadowPx {
		s.addFlatShadow(item, s.floorUnder(over))
	}
}

// addFlatShadow adds an item's shadow, projected on to the horizontal plane at the height z.
func (s *Stage) addFlatShadow(item drawlist.Item, z float32) {
	sun := s.shadows.toSun
	if s.shadowed() {
		lean := geom3d.V(-sun.X/sun.Z, -sun.Y/sun.Z, 0)
		item.Place = geom3d.Axes(geom3d.X, geom3d.Y, lean, lean.Scale(-z).Along(geom3d.Z, z)).Times(item.Place)
		s.list.Add(drawlist.Shadow, item)
	}
}

func (s *Stage) addVehicle(a *actor) {
	const (
		rotorDegS      = 1150
		noseDownPerMps = 0.22
	)
	vehicle := s.wardrobe.Vehicle(a.who.Platform(), a.who.Side, a.Health == event.Killed)
	ahead := geom3d.Bearing(a.facingDeg, 0)
	right := geom3d.Bearing(a.facingDeg+90, 0)
	n := a.plan.Flat().Berth()
	switch {
	case n != geom.Ashore && n < len(s.decks):
		ahead = geom3d.At(s.decks[n].Ahead)
		right = geom3d.At(s.decks[n].Starboard)
	case a.who.Platform().Flies():
		ahead = geom3d.Bearing(a.facingDeg, -min(9, a.speedMps*noseDownPerMps))
	default:
		on := func(dir geom3d.Vec, m float32) geom3d.Vec { return s.land.On(a.at.Along(dir, m).OnMap().Flat()) }
		ahead = on(ahead, 2.5).Sub(on(ahead, -2.5)).Unit()
		right = on(right, 1).Sub(on(right, -1)).Unit()
	}
	place := geom3d.Axes(right, ahead, right.Cross(ahead), a.at)
	s.addStanding(drawlist.Item{Mesh: vehicle.Hull, Place: place}, inSunlight, a.at)
	if vehicle.Rotor == nil {
		return
	}
	turned := float32(math.Mod(s.nowS*rotorDegS*float64(a.Rotor)/10, 360)) + 45
	mainRotor := place.Times(geom3d.Placed(vehicle.Hub, geom3d.About(geom3d.Z, turned), 1))
	tailRotor := place.Times(geom3d.Placed(vehicle.TailHub, geom3d.About(geom3d.X, 3*turned), 1))
	s.addStanding(drawlist.Item{Mesh: vehicle.Rotor, Place: mainRotor}, inSunlight, a.at)
	s.list.Add(drawlist.Solid, drawlist.Item{Mesh: vehicle.TailRotor, Place: tailRotor})
	if a.Rotor > 5 {
		blur := place.Times(geom3d.Placed(vehicle.Hub, geom3d.Still, float32(a.who.Platform().RotorM)))
		s.list.Add(drawlist.Veil, drawlist.Item{Mesh: disc, Place: blur, Opacity: 0.12})
	}
}

// ownArm is a sleeve and a hand under the fore-end of a weapon, in the weapon's axes.
var ownArm = func() *geom3d.Mesh {
	m := &geom3d.Mesh{}
	m.Rod(0x3B3A33, geom3d.V(0.005, -0.33, 0.03), geom3d.V(0.03, -0.24, 0.005), 0.03, 0.034, 6)
	m.Rod(0x6F7350, geom3d.V(0.03, -0.25, 0.005), geom3d.V(0.24, 0.05, -0.16), 0.036, 0.055, 6)
	return m
}()

// addOwnWeapon puts the viewer's weapon at the edge of his view. It is small and close, so that it pierces no wall.
func (s *Stage) addOwnWeapon(a *actor) {
	const scale = 0.25
	c := &s.list.Camera
	var kick float32
	if shot := a.who.Shots.Until(s.Frame.Tick).Last(); shot != nil {
		kick = float32(geom.Clamp(1-(s.nowS-shot.Tick.Seconds())/0.12, 0, 1))
	}
	sway := min(1, a.speedMps) * 0.002
	grip := c.Eye.Along(c.Right, 0.052+sway*geom3d.Sin(360*a.cycle))
	grip = grip.Along(c.Down, 0.072+sway*geom3d.Cos(720*a.cycle))
	grip = grip.Along(c.Ahead, 0.115-0.008*kick)
	place := geom3d.Axes(c.Right.Scale(-scale), c.Ahead.Scale(-scale), c.Down.Scale(-scale), grip)
	s.list.Add(drawlist.Solid, drawlist.Item{Mesh: a.weapon(), Place: place, Lighting: a.lighting()})
	s.list.Add(drawlist.Solid, drawlist.Item{Mesh: ownArm, Place: place, Lighting: a.lighting()})
}

// At returns whoever is drawn at a point of the last picture, given in shares of its width and height.
func (s *Stage) At(share geom.Vec) (who facts.Subject, found bool) {
	const slackPx = 10
	c := &s.list.Camera
	nearest := math.Inf(1)
	for _, a := range s.present {
		middle := a.at.Along(geom3d.Z, a.eyeM*0.6)
		on, inView := c.Project(middle)
		off := geom.V((on.X-share.X)*float64(c.Width), (on.Y-share.Y)*float64(c.Height)).Len()
		reachPx := slackPx + float64(c.PxPerM(middle, 0)*a.eyeM*0.6)
		if !inView || off >= min(nearest, reachPx) {
			continue
		}
		if a.who.Unit != nil && s.shows(a) && !s.roofed(a) {
			who = facts.Subject{Unit: a.who.Unit, Person: a.who}
			found = true
			nearest = off
		}
	}
	return who, found
}

// roofed reports whether someone is out of the camera's sight in a building that has not been opened.
func (s *Stage) roofed(a *actor) bool {
	floor := s.ground.Floor(a.Surface)
	if floor == nil || s.lifted[floor.Building] == floor.Level+1 {
		return false
	}
	from := s.ground.EyeIn(s.decks.From(a.plan.Flat(), s.list.Camera.Eye.OnMap()))
	return !slices.ContainsFunc([]float32{a.eyeM, a.eyeM / 2}, func(z float32) bool {
		return s.ground.Sight(from, terrain.Eye{Vec3: a.plan.Along(geom3d.Z.OnMap(), float64(z)), Floor: floor}) > 0
	})
}
