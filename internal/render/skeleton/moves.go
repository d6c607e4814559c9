package skeleton

import (
	"maps"
	"strings"
	"sync"

	"github.com/g3n/engine/math32"

	"hotwash/internal/render/geom3d"
)

// OurMotions returns Hotwash's own repertoire, which the caller may change.
func OurMotions() Repertoire { return maps.Clone(ourMotions()) }

var ourMotions = sync.OnceValue(func() Repertoire {
	arms := []string{"shoulder", "elbow", "radiocarpal"}
	return Repertoire{
		Standing: sample(Motion{Seconds: 4, Loops: true}, 4, stand),
		Walking: gait{
			strideM: 1.25,
			planted: 0.55,
			hipsM:   0.86,
			bobM:    0.03,
			liftM:   0.1,
			leanDeg: 4,
			swingM:  0.17,
			handsM:  0.53,
		}.motion(),
		Running: gait{
			strideM: 2.4,
			planted: 0.3,
			hipsM:   0.82,
			bobM:    -0.025,
			liftM:   0.34,
			leanDeg: 15,
			swingM:  0.2,
			handsM:  0.3,
		}.motion(),
		Crouching: gait{
			strideM: 0.9,
			planted: 0.6,
			hipsM:   0.6,
			bobM:    0.01,
			liftM:   0.08,
			leanDeg: 38,
			swingM:  0.08,
			handsM:  0.4,
		}.motion(),
		Crawling: sample(Motion{Seconds: 1.2, StrideM: crawlM, Loops: true}, 16, crawl),
		Jumping:  sample(Motion{Seconds: 0.6}, 6, jump),
		Kneeling: sample(Motion{Seconds: 1}, 0, kneel),
		Lying:    sample(Motion{Seconds: 1}, 0, lie),
		Sitting:  sample(Motion{Seconds: 1}, 0, sit),
		Falling:  sample(Motion{Seconds: 0.9}, 8, fall),

		Carrying:     only(sample(Motion{Seconds: 1}, 0, carry), arms...),
		Aiming:       only(sample(Motion{Seconds: 1}, 0, aim), append(arms, spine, skull)...),
		Surrendering: only(sample(Motion{Seconds: 1}, 0, surrender), arms...),
		SignalOn: only(
			sample(Motion{Seconds: 0.75, Loops: true}, 8, waveOn),
			"l_shoulder",
			"l_elbow",
			"l_radiocarpal",
		),
		SignalHalt: only(sample(Motion{Seconds: 1}, 0, raiseFist), "l_shoulder", "l_elbow", "l_radiocarpal"),
	}
})

// sample fills in a motion's tracks with steps+1 evenly spaced keyframes, from a function that gives the posture at
// each fraction of the motion. Zero steps gives a single, fixed posture.
func sample(m Motion, steps int, at func(share float32) posture) *Motion {
	m.Turns = map[string]Track[geom3d.Turn]{}
	for i := range steps + 1 {
		share := float32(i) / float32(max(1, steps))
		at(share).record(&m, share)
	}
	return &m
}

// only makes a motion Partial, and keeps only the tracks of the joints whose names have one of the endings.
func only(m *Motion, endings ...string) *Motion {
	m.Partial = true
	maps.DeleteFunc(m.Turns, func(joint string, _ Track[geom3d.Turn]) bool {
		for _, ending := range endings {
			if strings.HasSuffix(joint, ending) {
				return false
			}
		}
		return true
	})
	return m
}

// gait is a way of going on two feet.
type gait struct {
	// planted is the share of a cycle that each foot is on the ground.
	strideM, planted            float32
	hipsM, bobM, liftM, leanDeg float32
	// The hands swing swingM forward and back, at handsM below the shoulders.
	swingM, handsM float32
}

// tread returns how far a foot is ahead of its mid position at a fraction of its cycle, and how far it is through its
// swing, from 0 to 1. While the foot is planted, it moves back exactly as fast as the body moves forward.
func tread(strideM, planted, at float32) (aheadM, swing float32) {
	at = math32.Mod(at, 1)
	half := strideM * planted / 2
	if at < planted {
		return half - strideM*at, 0
	}
	swing = (at - planted) / (1 - planted)
	return -half*geom3d.Cos(180*swing) - 0.1*strideM*(1-planted)*geom3d.Sin(360*swing), swing
}

func (g gait) motion() *Motion {
	return sample(Motion{Seconds: 1, StrideM: g.strideM, Loops: true}, 40, func(at float32) posture {
		p := upright(g.hipsM+g.bobM*geom3d.Cos(720*(at-g.planted/2)), g.leanDeg)
		p.chest = geom3d.About(geom3d.Y, 5*geom3d.Cos(360*at)).Times(p.chest)
		for i, s := range sides {
			ahead, swing := tread(g.strideM, g.planted, at+float32(i)/2)
			raised := geom3d.Sin(180*swing) * (1.3 - swing)
			p.legs[i].end = v(0.09*s.x, ankleM+g.liftM*raised, ahead)
			p.legs[i].turn = pitchForward(220 * g.liftM * raised * (1 - swing))
			p.arms[i].end = p.shoulder(i).Add(v(
				0.04*s.x,
				-g.handsM,
				0.7*(0.56-g.handsM)-s.x*g.swingM*geom3d.Cos(360*at),
			))
		}
		return p
	})
}

func stand(at float32) posture {
	p := upright(0.895, 2+geom3d.Sin(360*at))
	p.legs[0].end = v(0.14, ankleM, 0.07)
	p.legs[1].end = v(-0.14, ankleM, -0.06)
	p.head = geom3d.About(geom3d.Y, 9*geom3d.Sin(360*at))
	return p
}

func jump(at float32) posture {
	tuck := geom3d.Sin(180 * at)
	p := upright(0.78+0.1*tuck, 18)
	for i, s := range sides {
		p.legs[i].end = v(0.11*s.x, ankleM+0.3*tuck, 0.1*s.x*tuck)
		p.legs[i].turn = pitchForward(30 * tuck)
		p.arms[i].end = p.shoulder(i).Add(v(0.15*s.x, 0.3*tuck-0.45, 0.2))
	}
	return p
}

func kneel(float32) posture {
	p := upright(0.45, 8)
	p.hips.Z = -0.1
	p.legs = [2]limb{
		{v(0.14, ankleM, 0.28), v(0.2, 1, 1), geom3d.Still},
		{v(-0.12, 0.2, -0.36), v(-0.15, -0.3, 1), pitchForward(75)},
	}
	p.arms[0].end = v(0.16, 0.55, 0.25)
	p.arms[1].end = v(-0.2, 0.45, 0.05)
	return p
}

func sit(float32) posture {
	p := upright(0.42, 4)
	p.hips.Z = -0.12
	for i, s := range sides {
		p.legs[i].end = v(0.13*s.x, ankleM, 0.2)
		p.legs[i].bend = v(0.2*s.x, 1, 1)
		p.arms[i].end = v(0.15*s.x, 0.55, 0.2)
	}
	return p
}

// lie is the prone posture. The head is over the person's position, because that is where he sees from.
func lie(float32) posture {
	p := posture{hips: v(0, 0.13, -0.6), trunk: pitchForward(90), chest: pitchForward(72), head: pitchForward(12)}
	for i, s := range sides {
		p.legs[i] = limb{
			end:  v(0.26*s.x, 0.1, -1.4),
			bend: v(0.6*s.x, -1, 0),
			turn: geom3d.About(geom3d.Z, 50*s.x).Times(pitchForward(110)),
		}
	}
	p.hold(v(-0.09, 0.24, 0.14), geom3d.Z)
	p.arms[0].end.Z -= 0.06
	return p
}

const crawlM = 0.6

func crawl(at float32) posture {
	p := lie(0)
	for i, s := range sides {
		ahead, swing := tread(crawlM, 0.5, at+float32(i)/2)
		p.legs[i].end = v(0.24*s.x, 0.1, -1.26+ahead)
		p.legs[i].bend = v(s.x, -0.12, 0)
		p.arms[i].end = v(0.12*s.x, 0.1+0.05*geom3d.Sin(180*swing), 0.2-ahead)
		p.arms[i].bend = v(s.x, -0.3, 0)
	}
	return p
}

// fall buckles at the knees, and ends on his back.
func fall(at float32) posture {
	over := at * at
	p := posture{
		hips:  v(0, HipM-0.79*geom3d.Sin(90*at), -0.15*at),
		trunk: pitchForward(-90 * over),
		chest: pitchForward(25*geom3d.Sin(180*at) - 88*over),
	}
	p.head = geom3d.About(geom3d.Z, 35*over).Times(p.chest)
	for i, s := range sides {
		p.legs[i] = limb{
			end:  v((0.11+0.1*over)*s.x, ankleM, (0.58+0.08*s.x)*over),
			bend: v(0.8*s.x*over, over, 1-over),
			turn: geom3d.About(geom3d.Z, -35*s.x*over).Times(pitchForward(-65 * over)),
		}
		hand := p.shoulder(i).Add(v(0.05*s.x, -0.5, 0.1)).Lerp(v(0.55*s.x, 0.06, -0.55+0.3*s.x), over)
		p.arms[i] = limb{hand, v(s.x, 0, -0.1), p.chest}
	}
	return p
}

func carry(float32) posture {
	p := upright(HipM, 0)
	p.hold(v(-0.1, 1.16, 0.24), v(0.75, -0.3, 0.5))
	return p
}

func aim(float32) posture {
	p := upright(HipM, 0)
	p.chest = geom3d.About(geom3d.Y, -32).Times(pitchForward(7))
	p.head = geom3d.About(geom3d.Z, 9).Times(pitchForward(6))
	p.hold(v(-0.11, 1.43, 0.25), geom3d.Z)
	return p
}

func surrender(float32) posture {
	p := upright(HipM, 0)
	for i, s := range sides {
		p.arms[i] = limb{v(0.36*s.x, 1.82, 0.05), v(s.x, -1, 0), pitchForward(180)}
	}
	return p
}

// waveOn swings the arm from behind the head to the front.
func waveOn(at float32) posture {
	p := upright(HipM, 0)
	deg := 55 + 50*geom3d.Cos(360*at)
	wrist := p.shoulder(0).Along(v(0.15, geom3d.Sin(deg), geom3d.Cos(deg)), 0.53)
	p.arms[0] = limb{wrist, v(1, 0, 0), pitchForward(-90 - deg)}
	return p
}

func raiseFist(float32) posture {
	p := upright(HipM, 0)
	p.arms[0] = limb{v(0.46, 1.72, 0.08), v(1, -1, 0), pitchForward(180)}
	return p
}
