-- A company with mortars attacks a trench on a ridge. The seed picks how many militia help to hold it, and from where.
local downs = map "Raven Ridge" {
  size = { 1000, 850 },
  origin = { lat = 50.12, lon = 2.71 },

  elevation {
    spacing = 100,
    { 1.6, 0, 1.6, 6.5, 7.3, 8.1, 9.4, 6.5, 6.5, 5.9, 8 },
    { 0.5, 1.6, 4.1, 5.1, 7.2, 8.2, 6.8, 6.7, 5.4, 4.8, 4.4 },
    { 4.6, 3.3, 4.2, 4.3, 3.9, 4.7, 4, 3.5, 2.9, 3.6, 3.7 },
    { 5.9, 4.8, 3.6, 3, 0, 0, 0, 0, 1.6, 1.1, 1 },
    { 9.4, 7.9, 4.1, 2.3, 0, 0, 0, 0, 1.9, 2.3, 2.2 },
    { 9.6, 6.7, 1.9, 1.2, 0, 0, 0, 0, 2.6, 2.3, 4.3 },
    { 7, 3.5, 1, 0.5, 0, 0, 0, 0, 3.3, 5.1, 6.3 },
    { 4.3, 2.5, 1.9, 0.4, 0.4, 1.9, 2.6, 3.6, 5.6, 5.5, 3.6 },
    { 1.1, 1.3, 0.7, 0.9, 0.9, 1.1, 1.6, 2.1, 2.2, 1.9, 1.3 },
    { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 },
  },
  hill { at = { 520, 640 }, radius = 230, height = 14 },
  hill { at = { 270, 690 }, radius = 170, height = 9 },
  hill { at = { 780, 670 }, radius = 180, height = 10 },
  hill { at = { 800, 230 }, radius = 150, height = 12 },
  hill { at = { 150, 200 }, radius = 140, height = 8 },
  trees "Hazel Wood" {
    { 395, 290 }, { 470, 262 }, { 560, 280 }, { 600, 345 }, { 592, 425 }, { 560, 468 }, { 505, 476 }, { 455, 462 },
    { 425, 410 }, { 388, 355 },
  },
  trees "Clump" { { 765, 215 }, { 810, 195 }, { 848, 225 }, { 838, 275 }, { 790, 292 }, { 758, 262 } },
  trees { { 130, 700 }, { 200, 670 }, { 270, 715 }, { 280, 790 }, { 195, 820 }, { 135, 775 } },
  scrub { { 820, 520 }, { 885, 495 }, { 940, 540 }, { 915, 605 }, { 845, 595 } },
  crops { { 130, 330 }, { 250, 305 }, { 330, 345 }, { 340, 430 }, { 245, 465 }, { 145, 425 } },
  crops { { 610, 60 }, { 720, 45 }, { 735, 120 }, { 690, 175 }, { 615, 165 } },
  stream "Winter Bourne" {
    { 0, 70 }, { 110, 45 }, { 220, 80 }, { 320, 55 }, { 420, 75 }, { 520, 35 }, { 640, 22 }, { 800, 45 },
    { 900, 25 }, { 1000, 60 },
  },
  hedge { { 110, 315 }, { 250, 290 }, { 345, 335 }, { 358, 440 }, gates = { { 300, 314 } } },
  hedge { { 640, 330 }, { 740, 365 }, { 850, 355 }, { 960, 390 }, gates = { { 795, 360 } } },
  hedge { { 595, 50 }, { 600, 175 }, { 695, 190 }, gates = { { 598, 120 } } },
  road "Chalk Lane" {
    { 460, 0 }, { 475, 120 }, { 560, 215 }, { 635, 300 }, { 650, 430 }, { 690, 560 }, { 670, 700 }, { 700, 850 },
  },
  road { { 475, 120 }, { 370, 165 }, { 250, 250 }, { 100, 290 }, { 0, 285 }, width = 4 },

  building "Bourne Farm" { at = { 425, 112 }, size = { 18, 10 }, floors = 2, facing = -20 },
  building { at = { 395, 125 }, size = { 12, 8 }, facing = -20 },

  trench "Raven" { { 488, 592 }, { 508, 585 }, { 528, 590 }, { 548, 584 } },

  point "Assembly" { 490, 305 },
  point "Wood Edge" { 510, 440 },
  point "Lookout" { 783, 283 },
  point "Barley" { 315, 425 },
  point "Lane Bend" { 650, 430 },
  point "Mortar Line" { 480, 215 },
}

local militia = one_of {
  { at = "Raven", does = "defend Raven facing south" },
  { at = { 560, 700 }, does = "stand in reserve" },
}

mission "Raven Ridge" {
  map = downs,
  start = "2026-07-21 06:20",
  time_limit = "40:00",
  course_step = 8,
  teaches = "Fire must be followed",
  weather = { cloud = 0.3, wind_knots = 8, wind_from = 240 },

  opord = {
    situation = "About twenty men with machine guns hold the trench Raven, just under the crest. A few more may be behind it.",
    ground = [[Raven looks down Chalk Lane and over all the valley. Hazel Wood reaches to about a hundred metres from it,
      and the rest of the slope is bare turf.]],
    weather = "A clear morning, with a light wind from the south-west.",
    most_likely = "He keeps his head down while he is shelled, and mans the parapet again when it stops.",
    most_dangerous = "He holds his fire until we are all out of Hazel Wood, and then catches us on the slope.",
    friendly = "The battalion advances up Chalk Lane as soon as the ridge is ours. The other companies cannot help us.",
    mission = "The company seizes Raven by H+40:00, so that the battalion can cross the ridge.",
    execution = [[We attack from the south with both platoons, the Gun Team and our own Mortars. The timing of fire and
      movement is yours.]],
    intent = "I want the trench cleared from end to end, with our men in it.",
    fires = [[The Mortars have 42 bombs, and will get no more. Few will fall in the trench itself.
      They stop when friends are within a hundred metres of the target, unless you order danger close.]],
    timings = "H-hour is 0620. Wood Edge is about two minutes from the Assembly. All the bombs can be fired in two or three.",
    sustainment = "Both platoons have grenades. Wounded go back to Bourne Farm.",
    command = "The commander is at the Assembly. The Mortars cannot see Raven, and need an observer or a planned target.",
    sketch = {
      { label = "Most likely: fire on the lane", from = "Raven", to = "Lane Bend", side = "red" },
      { label = "Most dangerous", from = "Raven", to = "Wood Edge", side = "red" },
      { label = "Our attack", from = "Mortar Line", to = "Hazel Wood", side = "blue" },
    },
    enemy = { { at = "Raven", size = 22 } },
  },
  lesson = [[Bombs kill few men who are dug in. They daze them, and that wears off in a few minutes. Get the assault
    as close as is safe before the first bomb falls, and send it in on the heels of the last.
    Fire that nobody follows is only a warning.]],

  blue = {
    commander { at = "Assembly" },
    platoon "1st Platoon" { at = { 460, 325 }, squads = 2, carries = { "grenades" } },
    platoon "2nd Platoon" { at = { 535, 325 }, squads = 2, carries = { "grenades" } },
    team "Gun Team" { at = { 800, 255 } },
    unit "Mortars" { type = "mortar section", at = "Mortar Line" },
  },
  red = {
    platoon "Garrison" { at = "Raven", squads = 2 },
    cell "Militia" { at = militia.at, size = one_of { 3, 4, 6 } },
  },

  red_plan = matrix {
    { "Unit", "Hold" },
    { "Garrison", "defend Raven facing south" },
    { "Militia", militia.does },
  },
  sample_plan = matrix {
    { "Unit", "Close up", "Shell", "Assault" },
    { "Starts", "at H+00:00", "when ready", "when ready" },
    { "Mortars", "plan target Raven", "fire 42 rounds on Raven", "" },
    { "Gun Team", "", "support by fire Raven from Lookout", "" },
    { "1st Platoon", "move to Wood Edge", "", "assault Raven" },
    { "2nd Platoon", "move to Wood Edge", "", "assault Raven" },
  },
  bad_plan = matrix {
    { "Unit", "Shell", "Close up", "Assault" },
    { "Starts", "at H+00:00", "at H+08:00", "when ready" },
    { "Mortars", "plan target Raven then fire 42 rounds on Raven", "", "" },
    { "Gun Team", "", "support by fire Raven from Lookout", "" },
    { "1st Platoon", "", "move to Wood Edge", "assault Raven" },
    { "2nd Platoon", "", "move to Wood Edge", "assault Raven" },
  },

  objectives = { objective "Seize Raven" { cleared = "Raven" } },
}
