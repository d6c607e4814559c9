-- A company breaches wire and mines in front of a trench. The seed picks the militia's strength and post.
local neck = map "Sallow Neck" {
  size = { 900, 900 },
  origin = { lat = 53.42, lon = 12.71 },

  elevation {
    spacing = 100,
    { 2.4, 1.6, 1.6, 3, 4, 4.4, 3.8, 1.6, 1.2, 0.2 },
    { 0, 0, 0, 1.3, 2, 1.9, 2.3, 0, 0, 0 },
    { 0, 0, -0, 0, 0, 0, 0, 0, 0, 0 },
    { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 },
    { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 },
    { 0, 0, 0, 0, 0, 0, 0, 0, 3.1, 2.2 },
    { 4.2, 3.7, 2.8, 2.1, 1.4, 1.4, 2, 2, 3, 4.5 },
    { 9.1, 7.3, 4.8, 2.1, 1.2, 2, 2.8, 4.1, 6.7, 7.1 },
    { 9.4, 9.6, 6.2, 2.9, 0.4, 1.1, 4.3, 5, 10, 11.4 },
    { 7.8, 7.8, 7, 4.3, 2.8, 2.4, 3.3, 8.5, 10.8, 11.4 },
  },
  hill { at = { 480, 720 }, radius = 170, height = 5 },
  hill { at = { 570, 400 }, radius = 130, height = 7 },
  hill { at = { 190, 170 }, radius = 170, height = 12 },
  hill { at = { 770, 130 }, radius = 150, height = 9 },
  water "Sallow Mere" {
    { 0, 470 }, { 70, 455 }, { 150, 485 }, { 205, 535 }, { 228, 590 }, { 212, 660 }, { 160, 725 }, { 85, 760 }, { 0, 750 },
  },
  water "Long Water" {
    { 900, 500 }, { 815, 490 }, { 745, 525 }, { 705, 580 }, { 718, 650 }, { 770, 715 }, { 835, 790 }, { 900, 815 },
  },
  marsh { { 40, 452 }, { 75, 405 }, { 150, 420 }, { 195, 480 }, { 200, 524 }, { 152, 480 }, { 72, 450 } },
  stream "Mill Brook" { { 800, 495 }, { 775, 420 }, { 795, 345 }, { 850, 290 }, { 865, 210 }, { 900, 160 } },
  trees "Alder Holt" {
    { 300, 300 }, { 375, 285 }, { 420, 330 }, { 405, 410 }, { 375, 470 }, { 362, 525 }, { 325, 545 }, { 280, 528 },
    { 262, 460 }, { 275, 380 },
  },
  trees "Beacon Wood" {
    { 400, 310 }, { 470, 300 }, { 560, 318 }, { 640, 345 }, { 668, 400 }, { 645, 446 }, { 590, 456 }, { 535, 450 },
    { 480, 415 }, { 412, 385 },
  },
  trees { { 330, 815 }, { 410, 790 }, { 470, 812 }, { 485, 870 }, { 420, 895 }, { 345, 875 } },
  trees { { 120, 130 }, { 185, 105 }, { 250, 140 }, { 245, 205 }, { 180, 235 }, { 125, 200 } },
  crops { { 545, 130 }, { 660, 112 }, { 700, 190 }, { 685, 285 }, { 600, 272 }, { 552, 220 } },
  scrub { { 690, 380 }, { 745, 365 }, { 760, 430 }, { 730, 480 }, { 688, 455 } },
  hedge { { 535, 120 }, { 540, 225 }, { 595, 282 }, { 692, 296 }, gates = { { 538, 180 } } },
  hedge { { 265, 95 }, { 290, 190 }, { 270, 270 }, { 190, 320 }, { 90, 330 }, gates = { { 280, 230 } } },
  hedge { { 560, 790 }, { 640, 775 }, { 720, 800 }, { 760, 870 } },
  road "Neck Lane" { { 470, 0 }, { 490, 110 }, { 468, 210 }, { 445, 300 }, { 470, 350 }, { 452, 430 }, { 470, 500 }, width = 4 },
  road { { 585, 640 }, { 590, 720 }, { 535, 800 }, { 545, 900 }, width = 4 },
  road { { 490, 110 }, { 400, 85 }, { 310, 60 }, { 180, 55 }, { 0, 90 }, width = 4 },

  building "Sallow Farm" { at = { 425, 130 }, size = { 18, 10 }, floors = 2, facing = 15 },
  building { at = { 395, 150 }, size = { 9, 16 }, facing = 15 },

  trench "Viper" { { 425, 712 }, { 452, 700 }, { 480, 706 }, { 515, 698 } },
  fighting_position { at = { 548, 694 }, facing = 200 },
  fighting_position { at = { 560, 700 }, facing = 190 },
  wire "Wire" { { 205, 568 }, { 340, 572 }, { 470, 562 }, { 600, 570 }, { 730, 564 }, known_to = "both" },
  minefield "Mines" {
    { 205, 574 }, { 340, 578 }, { 470, 568 }, { 600, 576 }, { 730, 570 },
    { 730, 622 }, { 600, 628 }, { 470, 620 }, { 340, 632 }, { 205, 626 },
    known_to = "both",
  },

  point "Assembly" { 400, 255 },
  point "Beacon" { 585, 450 },
  point "Ride" { 560, 375 },
  point "Alders" { 322, 505 },
  point "Lane End" { 470, 500 },
  point "Gorse" { 715, 440 },
  point "West Gap" { 335, 572 },
  point "Centre Gap" { 470, 562 },
  point "East Gap" { 650, 568 },
  point "Pasture" { 395, 665 },
}

local post = one_of { { 440, 706 }, { 500, 701 }, { 553, 697 } }

mission "The Breach at Sallow Neck" {
  map = neck,
  start = "2026-09-17 07:40",
  time_limit = "40:00",
  course_step = 10,
  teaches = "Cover the obstacle",
  weather = { cloud = 0.6, wind_knots = 3, wind_from = 250 },

  opord = {
    situation = [[About two dozen men, regulars with machine guns and a few militia, hold the trench Viper
      and the pits beside it, behind the Wire and the Mines.]],
    ground = [[The belt is about sixty metres deep and runs from Sallow Mere to Long Water, so there is no way round.
      Alder Holt comes close to it, Beacon Wood looks over it, and everything north of them is bare pasture.]],
    weather = "Full daylight, with hardly a breath of wind from the west.",
    most_likely = "He stays in Viper, and shoots whoever is held up in the belt.",
    most_dangerous = "He kills our engineers before the lane is through, and comes forward to the Pasture to seal it.",
    friendly = "The battalion waits south of Sallow Farm to pass up Neck Lane. It has no more engineers to send.",
    mission = "The company breaches the belt and clears Viper by H+40:00, so that the battalion can pass north.",
    execution = [[One lane is enough: at West Gap, Centre Gap or East Gap. The Sappers must cut the Wire and then clear
      the Mines.]],
    intent = "I want Viper in our hands, and a marked lane behind it that others can use.",
    fires = "Battalion's mortars have thirty smoke bombs for us, and no high explosive.",
    timings = "H-hour is 0740. Allow five minutes to reach the edge of the woods, and about as long again to make a lane.",
    sustainment = "Only the Sappers have line charges. A rifleman's ammunition lasts about ten minutes of steady fire.",
    command = "The commander is at the Assembly. Battalion will want a report once the lane is open.",
    sketch = {
      { label = "Most likely: fire on the belt", from = "Viper", to = "Centre Gap", side = "red" },
      { label = "Most dangerous", from = "Viper", by = "Pasture", to = "West Gap", side = "red" },
      { label = "Our attack", from = "Assembly", to = "Lane End", side = "blue" },
    },
    enemy = { { at = "Viper", size = 24 } },
  },
  lesson = [[An obstacle does little by itself. It holds you still where the enemy's guns are laid, and they do the killing.
    So pin him and blind him first, then send the engineers, and have the assault close behind them to use the lane.]],

  blue = {
    mortars = { smoke = 30 },
    commander { at = "Assembly" },
    platoon "1st Platoon" { at = { 500, 270 }, squads = 3 },
    platoon "2nd Platoon" { at = { 350, 255 }, squads = 3, carries = { "grenades" } },
    unit "Sappers" { type = "engineer squad", at = { 330, 280 } },
  },
  red = {
    platoon "Garrison" { at = "Viper", squads = 2 },
    cell "Militia" { at = post, size = one_of { 2, 4, 6 } },
  },

  red_plan = matrix {
    { "Unit", "Hold" },
    { "Garrison", "defend Viper facing south" },
    { "Militia", "defend " .. post[1] .. " " .. post[2] .. " facing south" },
  },
  sample_plan = matrix {
    { "Unit", "Approach", "Breach", "Assault" },
    { "Starts", "at H+00:00", "when ready", "when ready" },
    { "1st Platoon", "support by fire Viper from Beacon", "", "" },
    { "Sappers", "move to Alders in column", "wait 0:45 then breach Wire at West Gap then breach Mines at West Gap", "" },
    { "2nd Platoon", "plan target Pasture then move to Alders in column", "fire smoke on Pasture for 5:00", "assault Viper" },
  },
  bad_plan = matrix {
    { "Unit", "Approach", "Breach", "Assault" },
    { "Starts", "at H+00:00", "when ready", "when ready" },
    { "1st Platoon", "move to Alders in column", "", "assault Viper" },
    { "Sappers", "move to Alders in column", "breach Wire at West Gap then breach Mines at West Gap", "" },
    { "2nd Platoon", "move to Alders in column", "", "assault Viper" },
  },

  objectives = { objective "Clear Viper" { cleared = "Viper" } },
  triggers = {
    trigger { unit = "2nd Platoon", enters = "Pasture", run = function(game) game:ask_for_sitrep("Battalion") end },
  },
}
