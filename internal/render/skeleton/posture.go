package skeleton

import (
	"github.com/g3n/engine/math32"

	"hotwash/internal/render/geom3d"
)

var v = geom3d.V

// posture describes a pose by where the hips, ankles and wrists are. The built-in motions are written as postures, and
// the joints' rotations follow by inverse kinematics, which keeps a planted foot still.
type posture struct {
	hips geom3d.Vec
	// These rotations are relative to the rest pose, and not to the parent joint.
	trunk, chest, head geom3d.Turn
	legs, arms         [2]limb // left, right
}

// limb is where an ankle or a wrist is, the way that its knee or elbow points, and how its foot or hand is turned.
type limb struct {
	end, bend geom3d.Vec
	turn      geom3d.Turn
}

// sides gives the prefix of each side's joints, and the sign of x there.
var sides = [2]struct {
	prefix string
	x      float32
}{{"l_", 1}, {"r_", -1}}

// pitchForward returns a rotation that tips something forward and down.
func pitchForward(deg float32) geom3d.Turn { return geom3d.About(geom3d.X, deg) }

// upright is a body with its hips at a height, leaning forward, with its arms hanging.
func upright(hipsM, leanDeg float32) posture {
	p := posture{
		hips:  v(0, hipsM, 0),
		trunk: geom3d.Still,
		chest: pitchForward(leanDeg),
		head:  pitchForward(leanDeg / 5),
	}
	for i, s := range sides {
		p.legs[i] = limb{v(0.11*s.x, ankleM, 0), v(0.1*s.x, 0, 1), geom3d.Still}
		p.arms[i] = limb{p.shoulder(i).Add(v(0.05*s.x, -0.55, 0.05)), v(0.2*s.x, 0, -1), geom3d.Still}
	}
	return p
}

func (p *posture) shoulder(side int) geom3d.Vec {
	waist := p.hips.Add(p.trunk.Of(v(0, waistM-HipM, 0)))
	fromWaist := v(shoulderOutM*sides[side].x, shoulderM-waistM, 0)
	return waist.Add(p.chest.Of(fromWaist))
}

// hold puts both hands on a rifle that has its grip at a point.
func (p *posture) hold(grip, toward geom3d.Vec) {
	const foreEndM = 0.26
	toward = toward.Unit()
	turn := geom3d.Facing(geom3d.Y.Cross(toward).Unit(), toward.Scale(-1))
	p.arms = [2]limb{{grip.Along(toward, foreEndM), v(0.5, -1, 0), turn}, {grip, v(-0.8, -1, -0.2), turn}}
}

// record adds the posture to a motion's tracks.
func (p posture) record(m *Motion, key float32) {
	m.Shifts.Add(key, p.hips.Sub(v(0, HipM, 0)))
	m.AddTurn(Root, key, p.trunk)
	m.AddTurn(spine, key, p.trunk.Back().Times(p.chest))
	m.AddTurn(skull, key, p.chest.Back().Times(p.head))
	const kneeForward, elbowBackward = 1, -1
	for i, s := range sides {
		hip := p.hips.Add(p.trunk.Of(v(hipOutM*s.x, 0, 0)))
		leg := p.legs[i].solve(hip, p.trunk, HipM-kneeM, kneeM-ankleM, kneeForward)
		arm := p.arms[i].solve(p.shoulder(i), p.chest, shoulderM-elbowM, elbowM-wristM, elbowBackward)
		for n, joint := range [...]string{"hip", "knee", "talocrural"} {
			m.AddTurn(s.prefix+joint, key, leg[n])
		}
		for n, joint := range [...]string{"shoulder", "elbow", "radiocarpal"} {
			m.AddTurn(s.prefix+joint, key, arm[n])
		}
	}
}

// solve returns the rotations of a limb's three joints, by two-bone inverse kinematics. The limb starts at from, and
// its bones are upperM and lowerM long. At rest it hangs straight down. front is 1 if its middle joint points forward,
// like a knee, and -1 if it points backward, like an elbow.
func (l limb) solve(from geom3d.Vec, parent geom3d.Turn, upperM, lowerM, front float32) [3]geom3d.Turn {
	dir := l.end.Sub(from).Unit()
	reach := min(l.end.Dist(from), upperM+lowerM-1e-4)
	out := l.bend.Along(dir, -l.bend.Dot(dir)).Unit()
	along := (upperM*upperM - lowerM*lowerM + reach*reach) / (2 * reach)
	middle := dir.Scale(along).Along(out, math32.Sqrt(max(0, upperM*upperM-along*along)))
	hinge := out.Scale(front).Cross(dir)
	upper := geom3d.Facing(hinge, middle.Scale(-1).Unit())
	lower := geom3d.Facing(hinge, middle.Along(dir, -reach).Unit())
	return [3]geom3d.Turn{parent.Back().Times(upper), upper.Back().Times(lower), lower.Back().Times(l.turn)}
}
