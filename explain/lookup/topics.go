package lookup

import (
	"hotwash/explain/question"
)

// This file lists the topics that the tables can answer on.

// topic is one of those in the reader's topics.txt.
type topic struct {
	// noun words it, for saying how a question was read.
	noun string
	// answer is nil if the rows of its table are enough.
	answer func(*Desk, question.Lookup) string
	// ignores holds the parts of a query that make no difference to its answer.
	ignores part
}

// part is some parts of a query.
type part int

const (
	itsPlace part = 1 << iota
	itsMeans
	itsPick
	itsSpan
)

const allParts = itsPlace | itsMeans | itsPick | itsSpan

// topics is a function because some of its answers refer back to it.
func topics() map[string]topic {
	return map[string]topic{
		"":      {noun: "the record", answer: (*Desk).withNoDeed, ignores: itsMeans},
		"story": {noun: "the story", answer: (*Desk).story},
		"doing": {noun: "the doings", answer: (*Desk).doing, ignores: itsPick},
		"save":  {noun: "the chance to save the life", answer: (*Desk).chanceToSave, ignores: itsPick},

		// Package explain answers these.
		"advice":   {noun: "the lessons"},
		"luck":     {noun: "the luck"},
		"school":   {noun: "the school solution"},
		"followed": {noun: "the keeping to the plan"},
		"know":     {noun: "the knowledge"},

		"fire":       {noun: "the fire"},
		"firefight":  {noun: "the fire"},
		"rounds":     {noun: "the rounds"},
		"incoming":   {noun: "the fire"},
		"miss":       {noun: "the misses"},
		"hits":       {noun: "the hits", answer: (*Desk).hits},
		"accuracy":   {noun: "the accuracy of the fire", answer: (*Desk).accuracy},
		"reply":      {noun: "the return fire", answer: (*Desk).returnFire},
		"effect":     {noun: "the effect of the fire", answer: (*Desk).effect, ignores: itsPick},
		"quiet":      {noun: "the breaks in the fire", answer: (*Desk).silence},
		"masked":     {noun: "the masking of the fire", answer: (*Desk).masking, ignores: itsPick},
		"discipline": {noun: "the fire discipline", answer: (*Desk).discipline, ignores: itsPlace},
		"mission":    {noun: "the calls for fire", answer: (*Desk).fireMissions},
		"danger":     {noun: "the danger from our own bombs", answer: (*Desk).danger, ignores: itsPick},
		"pinned":     {noun: "the pinning down", answer: (*Desk).pinned},
		"ammo":       {noun: "the ammunition", answer: (*Desk).ammunition, ignores: itsPlace},
		"dry":        {noun: "any shortage of ammunition", answer: (*Desk).shortage, ignores: itsPlace},
		"ace":        {noun: "the ammunition and the losses", answer: (*Desk).ace, ignores: allParts},
		"kit":        {noun: "the weapons and sights", answer: (*Desk).kit, ignores: itsPick},

		"hit":        {noun: "the casualties"},
		"inflict":    {noun: "the casualties"},
		"lose":       {noun: "the casualties"},
		"tally":      {noun: "the casualties and prisoners"},
		"civcas":     {noun: "the casualties"},
		"kill":       {noun: "the deaths"},
		"dead":       {noun: "the deaths"},
		"ekia":       {noun: "the deaths"},
		"bled":       {noun: "the deaths from wounds"},
		"wound":      {noun: "the wounded"},
		"wia":        {noun: "the wounded"},
		"urgent":     {noun: "the urgent wounds"},
		"fratricide": {noun: "the fratricide"},
		"aid":        {noun: "the first aid", answer: (*Desk).firstAid, ignores: itsMeans},
		"abandoned":  {noun: "the wounded who were left", answer: (*Desk).leftBehind, ignores: itsMeans | itsPick},
		"unhurt":     {noun: "the unhurt", answer: (*Desk).unhurt, ignores: itsPick | itsMeans},
		"escape":     {noun: "the escapes", answer: (*Desk).escapes, ignores: itsPick | itsMeans},
		"ratio":      {noun: "the exchange of losses", answer: (*Desk).ratio, ignores: allParts},
		"limit":      {noun: "the limit", answer: (*Desk).limit, ignores: allParts},
		"surrender":  {noun: "the prisoners"},
		"takeover":   {noun: "the weapons taken up"},
		"succeed":    {noun: "the changes of command", answer: (*Desk).changesOfCommand, ignores: itsPlace},
		"leader":     {noun: "the leader", answer: (*Desk).leadership, ignores: itsMeans},
		"left":       {noun: "the strength", answer: (*Desk).strength},
		"strength":   {noun: "the strength", answer: (*Desk).strength},
		"odds":       {noun: "the odds", answer: (*Desk).odds, ignores: allParts},
		"morale":     {noun: "the morale", answer: (*Desk).morale, ignores: itsMeans},

		"see":     {noun: "the sightings"},
		"appear":  {noun: "the sightings"},
		"contact": {noun: "the contact"},
		"exposed": {noun: "the sightings"},
		"hear":    {noun: "the sounds heard"},
		"intel":   {noun: "the intelligence, beside the truth", answer: (*Desk).intelligence},
		"course":  {noun: "the enemy's courses of action", answer: (*Desk).expectation},
		"weather": {noun: "the light and the weather", answer: (*Desk).weather, ignores: itsPlace},

		"task":      {noun: "the task", answer: (*Desk).tasks, ignores: itsMeans},
		"phase":     {noun: "the phases", answer: (*Desk).phases, ignores: itsPlace | itsMeans},
		"lane":      {noun: "the breach", answer: (*Desk).lanes},
		"dig":       {noun: "the digging"},
		"mount":     {noun: "the boarding"},
		"dismount":  {noun: "the getting off"},
		"enter":     {noun: "the entries"},
		"rooms":     {noun: "the rooms", answer: (*Desk).rooms},
		"floors":    {noun: "the floors", answer: (*Desk).floors},
		"sequence":  {noun: "the order in which places fell", answer: (*Desk).sequence, ignores: itsMeans},
		"reach":     {noun: "the arrival", answer: (*Desk).arrival, ignores: itsMeans},
		"past":      {noun: "the crossing", answer: (*Desk).crossing},
		"furthest":  {noun: "the furthest advance", answer: (*Desk).furthest, ignores: itsMeans},
		"heading":   {noun: "the destination", answer: (*Desk).heading, ignores: itsMeans},
		"route":     {noun: "the route", answer: (*Desk).routes, ignores: itsMeans},
		"open":      {noun: "the open ground", answer: (*Desk).openGround},
		"flank":     {noun: "the direction of attack", answer: (*Desk).directions, ignores: itsPick},
		"formation": {noun: "the formation", answer: (*Desk).formations, ignores: itsMeans},
		"facing":    {noun: "the facing", answer: (*Desk).facing, ignores: allParts},
		"march":     {noun: "the order of march", answer: (*Desk).orderOfMarch, ignores: itsMeans},
		"spread":    {noun: "the frontage", answer: (*Desk).frontage, ignores: itsMeans},
		"wait":      {noun: "the waits", answer: (*Desk).waits},
		"stop":      {noun: "the halts", answer: (*Desk).waits},
		"resume":    {noun: "the going on", answer: (*Desk).resumption, ignores: itsMeans | itsPlace | itsPick},
		"slow":      {noun: "the time taken", answer: (*Desk).slowness},
		"cover":     {noun: "the taking of cover"},

		"report": {noun: "the messages", answer: (*Desk).messages},
		"sitrep": {noun: "the sitreps", answer: (*Desk).sitreps, ignores: itsPlace | itsMeans},
		"help":   {noun: "the calls for help", answer: (*Desk).callsForHelp, ignores: itsMeans},
		"jam":    {noun: "the trouble on the radio", answer: (*Desk).radioTrouble, ignores: itsPlace | itsMeans},
		"delay":  {noun: "the time that a report took", answer: (*Desk).reportDelay, ignores: itsMeans},

		"order":     {noun: "the orders", answer: (*Desk).orders},
		"frago":     {noun: "the changes of orders", answer: (*Desk).fragos, ignores: itsMeans},
		"plan":      {noun: "the plan", answer: (*Desk).plan},
		"intent":    {noun: "the intent", answer: (*Desk).intent, ignores: allParts},
		"organised": {noun: "the organisation", answer: (*Desk).organisation, ignores: itsPlace | itsMeans},
		"outcome":   {noun: "the result", answer: (*Desk).outcome, ignores: itsMeans},
		"clock":     {noun: "the result", answer: (*Desk).outcome, ignores: itsMeans},
	}
}

// unheeded words each part of a lookup that its topic ignores.
func unheeded(l question.Lookup) (words []string) {
	ignores := topics()[l.Topic].ignores
	if ignores&itsPlace != 0 && l.Place != nil {
		words = append(words, l.Place.Name)
	}
	if ignores&itsMeans != 0 && l.Means != nil {
		words = append(words, meansWords(l.Means))
	}
	if ignores&itsPick != 0 && l.Pick != "" {
		words = append(words, l.Pick)
	}
	if ignores&itsSpan != 0 && (l.Span != nil || l.Anchor != nil) {
		words = append(words, "the time")
	}
	return words
}
