package main

import "math"

// law is one of the things that a trainee should learn from the fight.
type law struct {
	number int
	title  string
	claims []claim
	// cause is what should bring the law about. With that switched off, one of the claims should fail.
	cause mechanism
}

// claim is a figure that some trials give, and the range that it must be in.
type claim struct {
	text        string
	trials      []*trial
	measure     func(runs [][]outcome) float64
	least, most float64
}

func (c claim) atLeast(least float64) claim {
	c.least, c.most = least, math.Inf(1)
	return c
}

func (c claim) atMost(most float64) claim {
	c.least, c.most = math.Inf(-1), most
	return c
}

func (c claim) within(limit float64) claim {
	c.least, c.most = -limit, limit
	return c
}

func (c claim) allows(value float64) bool { return value >= c.least && value <= c.most }

var laws = []law{
	{1, "No movement without fire", []claim{
		wins(flanking).atLeast(75),
		wins(ownAttack).atLeast(75),
		wins(walking).atMost(25),
		wins(charge).atMost(25),
		wins(bounding).atMost(25),
		lossRatio(walking, flanking).atLeast(2),
		lossRatio(bounding, flanking).atLeast(2),
	}, suppression},

	{2, "The defender has the edge", []claim{
		wins(oneToOne).atMost(15),
		wins(loneSquad).atMost(15),
		winGap(twoToOne, oneToOne).atLeast(-10),
		winGap(flanking, twoToOne).atLeast(-10),
		winGap(fiveToOne, flanking).atLeast(-10),
	}, preparedPosition},

	{3, "Use the ground", []claim{lossRatio(flanking, frontal).atMost(2.0 / 3)}, coveredWay},
	{4, "Mass", []claim{winGap(together, inTurn).atLeast(25)}, weightOfNumbers},
	{5, "Do not mask your fire", []claim{
		lossRatio(masked, flanking).atLeast(1.5),
		lossRatio(firedOnFromBehind, firedOnFromFlank).atLeast(1.5),
	}, linesOfFire},

	{6, "Smoke", []claim{
		lossRatio(smokeCrossing, bareCrossing).atMost(0.5),
		lossRatio(thermalCrossing, bareCrossing).atLeast(0.5),
	}, smoke},

	{7, "Site the defence", []claim{
		winGap(huddled, sited).atLeast(30),
		winGap(inTheFlank, fromTheFront).atLeast(10),
	}, mutualSupport},

	{8, "Units break", []claim{
		stopsInTime(walking, bounding).atLeast(50),
		wipedOut(walking, bounding, masked, together, ambushed).atMost(5),
	}, breaking},

	{9, "Surprise", []claim{
		exchange(ambushed).atLeast(3),
		lossRatio(scouted, ambushed).atMost(0.5),
	}, lyingInWait},

	{10, "Small changes are small", []claim{winGap(nudged, flanking).within(15)}, mechanism{}},

	{11, "Dig and spread out", []claim{
		lossRatio(shelledDugIn, shelledInTheOpen).atMost(0.2),
		lossRatio(shelledSpread, shelledBunched).atMost(0.5),
	}, smallBursts},

	{12, "Fire must be followed", []claim{lossRatio(onTheHeels, tooLate).atMost(2.0 / 3)}, daze},

	{13, "Cover the obstacle", []claim{
		lossRatio(beltUnderFire, beltUnwatched).atLeast(2),
		lossRatio(coveredBreach, bareBreach).atMost(0.5),
	}, coveringFire},

	{14, "Armour needs infantry", []claim{
		wins(tanksInTheOpen).atLeast(75),
		vehiclesLost.ratio(tanksAlone, tanksWithInfantry).atLeast(2),
	}, armour},

	{15, "See first", []claim{
		exchangeGain(droneInTheOpen, blindInTheOpen).atLeast(2),
		gainLeft("share of the drone's gain that is left in a wood",
			droneInTheOpen, blindInTheOpen, droneInAWood, blindInAWood).atMost(0.5),
		exchangeGain(withNightSights, inTheDark).atLeast(2),
	}, nightSights},

	{16, "Care for the wounded", []claim{
		diedOfWounds.ratio(woundedEvacuated, woundedLeft).atMost(0.5),
		timeTaken.ratio(woundedEvacuated, woundedLeft).atLeast(1.25),
		bearers.in(woundedEvacuated).atLeast(2),
	}, timeToSave},
}
