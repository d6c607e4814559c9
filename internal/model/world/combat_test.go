package world

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"hotwash/internal/model/catalog"
	"hotwash/internal/model/event"
)

func TestTheChanceOfAHitIsTheProductOfItsFactors(t *testing.T) {
	v := &catalog.Values{
		Aim: [3]float64{0.5, 0.8, 1}, Target: [3]float64{1, 0.7, 0.4},
		AimMoving: 0.5, AimSuppressed: 0.2, AimArea: 0.25, TargetMoving: 0.5, CloseRangeM: 10,
		AimMovingRange: 0.5, AimHastyRange: 1.0 / 3, TargetRunning: 0.25, TargetFromFlank: 1.5,
	}
	chance := func(change func(*Shot)) float64 {
		s := Shot{Weapon: &catalog.Weapon{Accuracy: 0.8, HalfRangeM: 50}, Skill: 1, RangeM: 50, Shooter: event.Prone}
		change(&s)
		return s.Chance(v)
	}
	for want, change := range map[float64]func(*Shot){
		0.4:  func(*Shot) {},
		0.08: func(s *Shot) { s.RangeM = 150 },
		0.32: func(s *Shot) { s.Shooter = event.Kneeling },
		0.16: func(s *Shot) { s.Target = event.Prone },
		1: func(s *Shot) {
			s.Target = event.Prone
			s.RangeM = 0
		},
		0.04: func(s *Shot) {
			s.ShooterMoving = true // at two of his half ranges, not one
			s.TargetMoving = true
		},
		0.1: func(s *Shot) { s.TargetRunning = true },
		0.064: func(s *Shot) {
			s.Haste = 1 // at three of his half ranges
			s.Shooter = event.Kneeling
		},
		0.12: func(s *Shot) {
			s.Target = event.Prone
			s.SideOn = true
			s.Skill = 0.5
		},
		0.24: func(s *Shot) { s.Suppression = 0.5 },
		0.015: func(s *Shot) {
			s.Cover = 0.6 // what shows is also only half of what is easy to aim at
			s.Skill = 1.5
			s.AtArea = true
		},
	} {
		assert.InDelta(t, want, chance(change), 1e-9)
	}
}
