package main

import (
	"fmt"

	"hotwash/internal/base/geom"
)

// This file is the parts of a ground that only the trials of combined arms have. None of them rolls the ground's dice,
// so each is the same in every trial.

// rearLine returns a line well behind the screen, out of the enemy's sight, and a point in the middle of it.
func (g *ground) rearLine(kind string) []string {
	y := -g.openM - 130
	return []string{
		fmt.Sprintf(`%s "Line" { %s }`, kind, g.points(-45, y, 45, y)),
		fmt.Sprintf(`point "Field" %s`, g.points(0, y+12)),
	}
}

func (g *ground) rearFence() []string  { return g.rearLine("fence") }
func (g *ground) rearTrench() []string { return g.rearLine("trench") }

// belt returns wire with mines behind it, right across the open ground, and the place where it is to be breached.
func (g *ground) belt() []string {
	const left, right = -650, 650
	return []string{
		fmt.Sprintf(`wire "Wire" { %s, known_to = "both" }`, g.points(left, -135, right, -135)),
		fmt.Sprintf(
			`minefield "Mines" { %s, known_to = "both" }`,
			g.points(left, -130, right, -130, right, -112, left, -112),
		),
		fmt.Sprintf(`point "Breach" %s`, g.points(0, -135)),
		fmt.Sprintf(`point "Beyond" %s`, g.points(0, -95)),
		fmt.Sprintf(`point "Away" %s`, g.points(0, 320)),
	}
}

// bareField returns a position that has no cover at all.
func (g *ground) bareField() []string {
	return []string{
		fmt.Sprintf(`point "Position" %s`, g.points(0, 0)),
		fmt.Sprintf(`area "Objective" { at = %s, radius = 30 }`, g.points(0, 0)),
	}
}

// village returns two rows of houses along a street, which the attack comes up.
func (g *ground) village() []string {
	const house = `building { at = %s, size = { 11, 9 }, floors = 2, facing = %.0f }`
	parts := []string{
		fmt.Sprintf(`area "Position" { at = %s, radius = 25 }`, g.points(0, 15)),
		fmt.Sprintf(`area "Objective" { at = %s, radius = 40 }`, g.points(0, 0)),
	}
	for _, at := range []geom.Vec{{X: -15, Y: -20}, {X: 15, Y: -20}, {X: -15, Y: 15}, {X: 15, Y: 15}} {
		parts = append(parts, fmt.Sprintf(house, g.points(at.X, at.Y), g.axes.Forward.Heading()))
	}
	return parts
}

// behindAHedge returns a wide field that cannot be seen into from the ground, with the enemy somewhere in it.
func (g *ground) behindAHedge() []string {
	return []string{
		fmt.Sprintf(`hedge { %s, height = 3.5 }`, g.points(-150, 120, -150, -100, g.wayM+60, -100)),
		fmt.Sprintf(`point "Position" %s`, g.points(g.lurks.X, g.lurks.Y)),
		fmt.Sprintf(`area "Objective" { at = %s, radius = 95 }`, g.points(0, 0)),
	}
}

// inAWood returns the same field, grown over.
func (g *ground) inAWood() []string {
	return append(g.behindAHedge(), fmt.Sprintf("trees { %s }", g.points(-110, -98, 110, -98, 110, 110, -110, 110)))
}

// tankPark returns a place in front of the screen, which a tank could not get through.
func (g *ground) tankPark() []string {
	return []string{fmt.Sprintf(`point "Tank Park" %s`, g.points(-190, 25-g.openM))}
}

// aidPost returns the places of a march behind the screen.
func (g *ground) aidPost() []string {
	y := -g.openM - 110
	return []string{
		fmt.Sprintf(`point "Field" %s`, g.points(0, y)),
		fmt.Sprintf(`point "Aid Post" %s`, g.points(-120, y)),
		fmt.Sprintf(`point "Next Bound" %s`, g.points(250, y)),
	}
}
